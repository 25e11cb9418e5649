// The state that the checks of one random fight share. The checks are `BESET_COLD`, so that they call the engine
// instead of each inlining a copy of it.
#pragma once

#include <beset/detail/testing/command_generator.hpp>
#include <beset/detail/testing/fight_log.hpp>
#include <beset/dice/scripted.hpp>

namespace beset::testing::detail {

template <class System>
using TestEncounter = Encounter<System, ScriptedDice>;

template <class System>
std::vector<int> get_default_stats() {
    std::vector<int> stats;
    for (unsigned i = 0; i < std::size(System::fields); ++i)
        stats.push_back(read_stat<System>({}, static_cast<Stat>(i)));
    return stats;
}

template <class System>
struct FightContext {
    CommandGenerator generator;
    TestEncounter<System> encounter;
    std::optional<TestEncounter<System>> reference_encounter = {};  ///< The same fight padded, in reference mode.
    FightLog log = {};
};

/// Compares two states, including the caches that `==` ignores.
template <class State>
BESET_COLD bool is_same_state(const State& actual, const State& baseline) {
    if (!(actual == baseline) || actual.hash() != baseline.hash()) return false;
    for (std::size_t i = 0; i < actual.creatures.size(); ++i) {
        const auto& left = actual.creatures[i].conditions;
        const auto& right = baseline.creatures[i].conditions;
        if (left.cache != right.cache || left.emission != right.emission ||
            left.has_round_spending != right.has_round_spending)
            return false;
    }
    return true;
}

/// Compares the states and the random sources.
template <class System>
BESET_COLD bool is_same_encounter(const TestEncounter<System>& actual, const TestEncounter<System>& baseline) {
    return is_same_state(actual.position(), baseline.position()) && actual.chance() == baseline.chance();
}

inline bool is_termination_error(const Error& error) {
    return error.code == Errc::cascade || error.code == Errc::bad_rules;
}

/// False only if neither the creature nor a watcher has a hook on any of its `events`.
template <class System, class... Events>
bool has_hook(const TestEncounter<System>& encounter, CreatureId creature_id, Events... events) {
    const auto& position = encounter.position();
    const std::uint64_t watched = position.get_watched_events() | encounter.rules().standing_watched_events;
    return ((position.load(creature_id).conditions.cache.events | watched) &
            beset::detail::get_event_bits(events...)) != 0;
}

}  // namespace beset::testing::detail
