// `bestiary`, and `add WHO like=INDEX`.
#pragma once

#include <beset/detail/script/keys.hpp>
#include <beset/json/bestiary.hpp>
#include <beset/script/session.hpp>
#include <beset/systems/d20.hpp>

namespace beset::script {

namespace detail {

inline void read_bestiary(Call& call) {
    const std::string_view file = call.argument("a file");
    if (!call.ready()) return;
    const std::optional<std::string> path = call.take(call.session.resolve_input_path(file));
    std::optional<json::Bestiary> read = path ? call.take(json::Bestiary::read(*path)) : std::nullopt;
    if (!read) return;
    call.reply.add("monsters", read->monsters().size());
    call.session.get_state<json::Bestiary>().merge(std::move(*read));
}

inline CreatureTemplate make_monster_template(Call& call, std::string_view index) {
    const json::Bestiary& bestiary = call.session.get_state<json::Bestiary>();
    if (call.vocabulary().get_system() != &d20::System::vocabulary)
        call.fail(Errc::bad_value, {"a bestiary's monsters are for the d20 system, not ", call.vocabulary().system});
    if (bestiary.monsters().empty()) call.fail(Errc::wrong_time, {"'like' needs monsters; first run 'bestiary FILE'"});
    const std::optional<const json::Monster*> monster = call.take(bestiary.find(index));
    if (call.failed() || !monster) return {};

    json::MonsterSetup setup = (*monster)->under(call.rules());
    CreatureTemplate creature_template{{}, std::move(setup.immune), std::move(setup.routine), setup.unmodelled};
    for (std::size_t i = 0; i < d20::System::vocabulary.stats.size(); ++i) {
        const int value = read_stat<d20::System>(setup.sheet, static_cast<Stat>(i));
        if (call.vocabulary().stats[i].role < StatRole::derived && value != unset)
            creature_template.stats.push_back({static_cast<Stat>(i), value});
    }
    call.reply.add("unmodelled", std::move(setup.unmodelled));
    return creature_template;
}

}  // namespace detail

/// Adds `bestiary`, and the `like` key of `add`, for the d20 system.
inline void add_monster_commands(Language& language) {
    language.add({"bestiary", "bestiary FILE", "Read monsters in the 5e-bits format, for add's like=INDEX.", "",
                  detail::read_bestiary, false});
    language.like = detail::make_monster_template;
}

}  // namespace beset::script
