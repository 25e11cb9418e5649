// The keys that `odds`, `simulate` and `worth` share, and the conversion of a session's fight to their settings.
#pragma once

#include <beset/detail/script/commands/tactics.hpp>
#include <beset/detail/script/odds_backend.hpp>
#include <beset/script/session.hpp>
#include <thread>

namespace beset::script {

/// The options of `add_odds_commands`.
struct OddsOptions {
    std::vector<OddsBackend> systems;  ///< A `make_odds_backend<System>()` for each system that has odds.
    /// Called with the fraction of a long command that is done, ending with 1.
    std::function<void(double)> progress = {};
    StopFlag stop = nullptr;  ///< Cancels a long command.

    /// Null, once the call has failed, if the game's system has none.
    const OddsBackend* find(Call& call) const {
        if (call.session.fight() == nullptr) {
            call.fail(Errc::wrong_time, {"no rules are chosen; begin with a 'rules' line"});
            return nullptr;
        }
        for (const OddsBackend& backend : systems) {
            if (backend.system == call.vocabulary().get_system()) return &backend;
        }
        call.fail(Errc::bad_value, {"odds were not added for the ", call.vocabulary().system, " system"});
        return nullptr;
    }
};

namespace detail {

/// The maximum of `states=`. The branch limit is scaled in proportion.
inline constexpr int max_states = 20'000'000;

inline Budget read_budget(Call& call, StopFlag stop) {
    const Budget defaults{.stop = stop};
    const auto states = call.number_key("states", 1, max_states);
    if (!states) return defaults;
    return {static_cast<std::uint32_t>(*states),
            greater(defaults.branches, *states * (defaults.branches / defaults.states)), stop};
}

inline void add_tactics(Call& call, CreatureId creature_id, FightSettings& settings) {
    for (const std::string& text : call.roster()[creature_id].tactics) {
        const Result<std::shared_ptr<const OwningTactic>> entry = parse_tactic(call, creature_id, text);
        if (!entry)
            return call.fail(entry.error().code,
                             {"in the tactic ", quote_input(text), " of ", quote_input(call.roster().name(creature_id)),
                              ": ", entry.error().message});
        settings.tactics.emplace_back(*entry, &(*entry)->tactic);
    }
}

inline FightSettings read_fight_settings(Call& call, const OddsBackend& backend) {
    FightSettings settings{{}, call.number_key("round-limit", 1, max_round_limit).value_or(default_round_limit)};
    bool has_attacker = false;
    for (const Roster::Member& member : call.roster().members()) {
        const auto creature_id = static_cast<CreatureId>(settings.routines.size());
        const bool is_armed = has_damage(member.attacks);
        settings.routines.push_back(is_armed ? member.attacks : Routine{});
        if (!member.present || (!is_armed && member.tactics.empty())) continue;
        add_tactics(call, creature_id, settings);
        if (backend.side(call.game(), creature_id) == 0)
            call.fail(Errc::missing_value, {quote_input(member.name), " has ", is_armed ? "'damage'" : "a tactic",
                                            " but no 'side' to fight for"});
        has_attacker = true;
    }
    if (!has_attacker)
        call.fail(Errc::missing_value,
                  {"nobody can fight; a creature needs a 'side' and 'damage' on its sheet, or a tactic"});
    return settings;
}

/// With no `seed=`, the fights follow from where the script's own seed has got to, which they leave as it is.
inline Sweep read_sweep(Call& call, int fights, StopFlag stop) {
    const auto read_uint64 = [&](const char* name) -> std::optional<std::uint64_t> {
        const auto text = call.key(name);
        if (!text) return std::nullopt;
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), number);
        if (error != std::errc{} || end != text->data() + text->size())
            call.fail(Errc::bad_value,
                      {name, " must be a whole number from 0 to 18446744073709551615, not ", quote_input(*text)});
        return number;
    };
    const int cores = clamp_to_int(std::thread::hardware_concurrency(), 1, clamp_to_int(fights / 1000, 1, max_threads));
    return {.fights = static_cast<std::uint64_t>(fights),
            .seed = read_uint64("seed").value_or(call.game().dice().fallback().value_or(Rng{}).state()),
            .first = read_uint64("first").value_or(0),
            .threads = static_cast<unsigned>(call.number_key("threads", 1, max_threads).value_or(cores)),
            .stop = stop};
}

/// As `simulate`, but a long sweep of a fight that provably always lasts to the round limit is counted, not played.
/// Each creature's sums then come from its exact means.
inline Result<beset::Tally> run_sweep(const OddsBackend& backend, const Game& game, const FightSettings& settings,
                                      const Sweep& sweep) {
    if (sweep.fights <= 100) return backend.simulate(game, settings, sweep);
    Result<beset::Tally> first =
        backend.simulate(game, settings, {.fights = 1, .seed = sweep.seed, .first = sweep.first, .stop = sweep.stop});
    if (!first) return first;
    if (first->draws == 1 && std::ssize(first->last_round) == settings.round_limit) {
        const Result<FightOdds> odds = backend.fight(game, settings, {20'000, 1'000'000, sweep.stop});
        const auto is_certain = [](const std::vector<double>& chances) {
            return std::all_of(chances.begin(), chances.end(), [](double p) { return p == 0 || p > 1 - 1e-9; });
        };
        if (odds && odds->residual < 1e-12 && is_certain({odds->draws}) && is_certain(odds->dead) &&
            is_certain(odds->last_round)) {
            first->fights = first->draws = first->last_round.back() = sweep.fights;
            const auto scale = [&](double mean) {
                return static_cast<std::uint64_t>(lesser(std::round(mean * static_cast<double>(sweep.fights)), 1e19));
            };
            for (std::size_t i = 0; i < first->dead.size(); ++i) {
                first->dead[i] *= sweep.fights;
                first->down[i] = scale(odds->down[i]);
                first->health[i] = scale(odds->health[i]);
                first->dealt[i] = scale(odds->dealt[i]);
            }
            return first;
        }
    }
    return backend.simulate(game, settings, sweep);
}

}  // namespace detail
}  // namespace beset::script
