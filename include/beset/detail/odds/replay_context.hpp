// The engine, configured to be replayed for every path.
#pragma once

#include <beset/detail/odds/fight_runner.hpp>
#include <beset/detail/odds/tracking_transaction.hpp>

namespace beset::detail {

/// `System`, with the paths of each roll, damage roll and ranking merged into their distinct results.
template <GameSystem System>
struct MergingSystem : System {
    template <class Run, class Id>
    BESET_INLINE static Outcome roll(Run& run, const Trial<Id>& trial) {
        return run.get_transaction().paths.merge_outcomes(trial.exact, [&] { return System::roll(run, trial); });
    }

    template <class Run, class Id>
    BESET_INLINE static int roll_damage(Run& run, const Scene<Id>& scene, const Dice& dice, const Outcome* hit) {
        auto* cache = run.get_transaction().hit_cache;
        if (hit != nullptr && cache != nullptr && cache->try_reuse(scene, *hit, run.has_queued_jobs())) return 0;
        const auto roll_total = [&] { return Outcome{.total = System::roll_damage(run, scene, dice, hit)}; };
        return run.get_transaction().paths.merge_outcomes(true, roll_total).total;
    }

    template <class Run, class Id>
    static void rank(Run& run, std::span<Ranked<Id>> creatures) {
        if constexpr (System::has_stateless_rank)
            run.get_transaction().initiative_cache.template rank<System>(run, run.get_transaction().paths, creatures);
        else
            System::rank(run, creatures);
    }
};

/// What a replay borrows besides the rules and the position.
struct ReplaySetup {
    const Budget& budget;
    const std::vector<Routine>* routines = nullptr;  ///< The creatures' own attacks, for reactions.
    const ChoicePolicy* choice_policy = nullptr;
    std::span<const Fighter> fighters = {};  ///< Only in a fight.
};

/// A scratch position, and the objects that a runner on it borrows.
template <GameSystem System, unsigned Capacity>
struct ReplayContext {
    using Run = FightRunner<MergingSystem<System>, TrackingTransaction<System, Capacity>>;

    ReplayContext(const Rules& ruleset, const Position<System, Capacity>& start, double cutoff,
                  const ReplaySetup& setup)
        : rules{ruleset},
          position{start},
          paths{cutoff, setup.budget.branches, setup.budget.stop},
          victory{setup.fighters},
          tallies{make_initial_tallies(ruleset, start)},
          is_fight{!setup.fighters.empty()} {
        transaction.routines = setup.routines;
        if (setup.choice_policy == nullptr || !*setup.choice_policy) return;
        paths.choice_policy = setup.choice_policy;
        rules.hooks_read_totals = true;  // The policy may read the total of any roll.
    }
    ReplayContext(const ReplayContext&) = delete;
    ReplayContext& operator=(const ReplayContext&) = delete;

    BESET_INLINE Run make_runner() {
        return {rules, transaction, paths, trace, victory, is_fight ? tallies.data() : nullptr};
    }

    /// Ends the path of `run`. False if it was the last, or after a failure, which `paths` then holds.
    BESET_INLINE bool advance(const Run& run) {
        if (run.context.failed()) paths.fail(run.context.take_error());
        charge_work(run.context.get_work());
        return paths.advance();
    }

    /// A path that runs many hooks counts as several, and paths far above the usual work share one command's limit.
    BESET_INLINE void charge_work(std::int64_t path_work) {
        paths.charge(path_work / PathEnumerator::work_per_replay);
        excess_work = greater<std::int64_t>(excess_work + path_work - replay_allowance, 0);
        if (excess_work > max_work_units) paths.fail(make_budget_error(max_work_units, "work units"));
    }

    /// Undoes the edits of a path that began at `start`.
    void restore_creatures(const Position<System, Capacity>& start) {
        const std::uint64_t dirty = std::exchange(transaction.dirty, 0);
        for (std::size_t i = 0; dirty != 0 && i < start.creatures.size(); ++i) {
            if (!has_bit(dirty, i % 64)) continue;
            position.creatures[i].assign(start.creatures[i]);
            position.link(static_cast<CreatureId>(i));
        }
    }

    Rules rules;
    ReadTracker<System, Capacity> position;
    PathEnumerator paths;
    VictoryCheck victory;
    NoTrace trace;
    std::vector<CreatureTally> tallies;  ///< By id.
    bool is_fight;
    TrackingTransaction<System, Capacity> transaction{position, tallies, paths};
    std::int64_t replay_allowance = 2000;
    std::int64_t excess_work = 0;
};

}  // namespace beset::detail
