// What a save holds for the script language, under "host": sides, attacks, tactics and unmodelled abilities.
#pragma once

#include <beset/detail/json/save/routine.hpp>
#include <beset/detail/script/catalogue.hpp>
#include <beset/json/save.hpp>

namespace beset::script::detail {

inline json::Json write_strings(const std::vector<std::string>& strings) {
    json::Json list;
    for (const std::string& text : strings) list.push_back(text);
    return list;
}

inline void write_roster(json::Json& out, const Roster& roster, const Rules& rules) {
    json::Json attacks = json::make_object();
    json::Json unmodelled = json::make_object();
    json::Json tactics = json::make_object();
    for (const Roster::Member& member : roster.members()) {
        if (!member.present) continue;
        json::add_unless_empty(attacks, member.name, json::write_routine(member.attacks, rules));
        json::add_unless_empty(unmodelled, member.name, write_strings(member.unmodelled));
        json::add_unless_empty(tactics, member.name, write_strings(member.tactics));
    }
    json::add_unless_empty(out, "sides", write_strings(roster.labels()));
    json::add_unless_empty(out, "attacks", std::move(attacks));
    json::add_unless_empty(out, "unmodelled", std::move(unmodelled));
    json::add_unless_empty(out, "tactics", std::move(tactics));
}

/// Why a script could not have given this name, if it could not.
inline std::optional<Error> validate_saved_name(std::string_view name) {
    for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(character_size(rest))) {
        if (character_size(rest) == 0 || rest[0] == '"')
            return make_error(Errc::bad_value,
                              {"a script cannot name ", json::quote(json::detail::truncate_utf8(name))});
    }
    return validate_name(name);
}

/// Sides that the save only numbers keep their numbers as names, so that no new side takes one.
inline void name_numbered_sides(SessionFight& fight) {
    const std::span<const StatInfo> stats = fight.game->vocabulary().get_system()->stats;
    for (unsigned stat = 0; stat < stats.size(); ++stat) {
        for (std::size_t i = 0; stats[stat].notation == Notation::label && i < fight.roster.members().size(); ++i) {
            const int side = fight.game->get_base_stat(static_cast<CreatureId>(i), static_cast<Stat>(stat));
            for (auto next = fight.roster.labels().size() + 1;
                 std::cmp_less_equal(next, side) && next <= max_creatures;)
                fight.roster.intern(std::to_string(next++));
        }
    }
}

/// Calls `edit(member, value)` for each entry of the object `saved[key]`, whose keys name creatures.
template <class Edit>
void read_member_entries(json::Value saved, std::string_view key, Roster& roster, Edit edit) {
    if (!saved.find(key)) return;
    for (const json::Value entry : saved.at(key).members()) {
        const std::optional<CreatureId> creature_id = roster.find(entry.key());
        if (!creature_id) return entry.fail(roster.unknown(entry.key()), true);
        Roster::Member member = roster[*creature_id];
        edit(member, entry);
        roster.replace(*creature_id, std::move(member));
    }
}

/// Fills the empty roster of a fight whose game has been restored. `saved` may be absent.
inline std::optional<Error> read_roster(const json::Save& save, json::Value saved, SessionFight& fight) {
    Roster& roster = fight.roster;
    for (const std::string& name : save.names()) {
        const bool present = !fight.game->conditions(static_cast<CreatureId>(roster.members().size())).gone;
        if (auto error = validate_saved_name(name)) return error;
        if (present && roster.find(name))
            return make_error(Errc::bad_value, {"two creatures are called ", quote_input(name)});
        roster.add({.name = name, .present = present});
    }
    for (const json::Value side : json::optional_list(saved, "sides")) {
        if (const auto error = validate_saved_name(side.string())) side.fail(*error);
        const std::size_t before = roster.labels().size();
        if (std::cmp_less_equal(roster.intern(side.string()), before)) side.fail("this side's name is taken");
    }
    name_numbered_sides(fight);
    read_member_entries(saved, "attacks", roster, [&](Roster::Member& member, json::Value attacks) {
        member.attacks = json::read_routine(attacks, fight.game->rules());
    });
    read_member_entries(saved, "unmodelled", roster, [](Roster::Member& member, json::Value abilities) {
        for (const json::Value ability : abilities.elements()) member.unmodelled.emplace_back(ability.string());
    });
    read_member_entries(saved, "tactics", roster, [](Roster::Member& member, json::Value tactics) {
        for (const json::Value text : tactics.elements()) member.tactics.emplace_back(text.string());
        if (std::ssize(member.tactics) > max_tactics) tactics.fail("a creature has too many tactics");
    });
    return std::nullopt;
}

}  // namespace beset::script::detail
