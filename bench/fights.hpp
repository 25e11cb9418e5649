// The simulated fights. Each system has its own source file, so that it is compiled as a consumer's would be.
#pragma once

#include <beset/odds/simulate.hpp>
#include <beset/play/encounter.hpp>
#include <beset/systems/d20.hpp>

#include "row.hpp"

namespace beset::bench {

/// A workload of fights/baseline_fights.cpp. The script fights/NAME.beset is the same fight.
struct FightWorkload {
    const char* name;
    int baseline_fight_count;  ///< How many fights one run of the baseline simulates.
};

inline constexpr FightWorkload duel_workload{"duel", 10'000'000};

/// The CPU time of one fight in the baseline program.
Measurement measure_baseline_fights(FightWorkload workload);

/// An error unless `win_rate`, of the first side, is within sampling error of the baseline program's.
Result<> check_win_rate(FightWorkload workload, double win_rate);

/// The fight of `duel_workload`.
Fight<d20::System> make_duel();

/// One iteration is one fight, in calls to `simulate` of `batch_size` fights.
template <class System>
Result<> time_simulation(benchmark::State& state, const Fight<System>& fight, int batch_size,
                         unsigned thread_count = 1) {
    const auto fight_count = static_cast<std::uint64_t>(batch_size);
    for (std::uint64_t seed = 1; state.KeepRunningBatch(batch_size); ++seed) {
        const auto tally = simulate(fight, {.fights = fight_count, .seed = seed, .threads = thread_count});
        if (!tally) return tally.error();
    }
    return Done{};
}

/// Four against four. Each has `sheet`, `attack`, and the three conditions of `apply_conditions(encounter,
/// creature_id)`.
template <class System, class ApplyConditions>
Result<> time_afflicted_melee(benchmark::State& state, const Registry<System>& rules, typename System::Sheet sheet,
                              const Attack& attack, ApplyConditions apply_conditions) {
    Encounter encounter{rules, Rng{1}, NoTrace{}};
    std::vector<CreatureId> turn_order;
    for (int index = 0; index < 8; ++index) {
        sheet.side = index % 2;
        turn_order.push_back(*encounter.add(sheet));
    }
    (void)*encounter.start(turn_order);
    for (const CreatureId creature_id : turn_order) {
        apply_conditions(encounter, creature_id);
        if (encounter.position().load(creature_id).conditions.size() < 3)
            return make_error(Errc::bad_value, {"a creature has fewer than three conditions"});
    }
    return time_simulation(state, Fight{encounter, std::vector<Routine>(turn_order.size(), {attack})}, 200);
}

}  // namespace beset::bench
