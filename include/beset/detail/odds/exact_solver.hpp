// Builds the Markov chain of a fight, or of a sequence of turns, by replaying every path of each step.
#pragma once

#include <beset/detail/odds/path_merger.hpp>
#include <beset/detail/odds/replay_context.hpp>

namespace beset::detail {

/// The results are in `chain`, unless `paths.failed()`.
template <GameSystem System, unsigned Capacity>
class ExactSolver : public ReplayContext<System, Capacity> {
public:
    using Context = ReplayContext<System, Capacity>;
    using Context::paths;
    using Context::position;

    ExactSolver(const Rules& ruleset, const Position<System, Capacity>& start, const ReplaySetup& setup)
        : Context{ruleset, start, 1e-11, setup}, max_states_{setup.budget.states} {
        this->transaction.hit_cache = &hit_cache_;
    }

    /// A tick is one `Encounter::next`.
    void solve_turns(int turn_count) {
        const auto step = [](Run& run) {
            const bool is_tick = run.start_next_turn() != TurnStatus::paused;
            run.cursor = {};
            return is_tick;
        };
        chain.add_initial_state(0, 1);
        chain.propagate(
            turn_count, paths, [&](std::uint32_t state, Transitions& out) { return expand(state, out, step); },
            [&](std::uint32_t /*state*/) { paths.fail(make_skipped_round_error()); });
    }

    /// A tick is one round.
    template <class Policy>
    void solve_fight(const Fight<System, Capacity>& fight, FightSetup& setup, const Policy& policy) {
        Transitions initial;
        chain.residual += expand(0, initial, [&](Run& run) {
            if (fight.initial_application) run.apply_initial(*fight.initial_application);
            return false;
        });
        damage.end_state(ExpectedDamage::initial_step, initial);
        for (const Transition& transition : initial) chain.add_initial_state(transition.target, transition.probability);
        const auto expand_state = [&](std::uint32_t state, Transitions& out) {
            return expand_fight(state, out, setup, policy);
        };
        chain.propagate(fight.round_limit, paths, expand_state, [&](std::uint32_t state) {
            states.load(state);
            if (position.turn() && position.conditions(position.progress.current).in_extra_turn)
                paths.fail(make_extra_turn_error());
        });
    }

    /// Whether the fight is over in the loaded state.
    bool is_over() {
        return this->victory.is_over(Evaluator<System, Position<System, Capacity>>{this->rules, position});
    }

    StateTable<System, Capacity> states{position, this->tallies, this->transaction.dirty};
    ExpectedDamage damage{this->tallies};
    MarkovChain chain;

private:
    static_assert(MarkovChain::max_visits == max_extra_turns && MarkovChain::max_visits == max_skipped_rounds);

    using Run = typename Context::Run;
    using Transitions = std::vector<Transition>;

    template <class Policy>
    double expand_fight(std::uint32_t state, Transitions& transitions, FightSetup& setup, const Policy& policy) {
        const FightCursor start = states.load(state);
        if (start.pause == Pause::stalled || is_over()) return 0;
        hit_cache_.begin_state(setup, start, transitions);
        const double pruned_probability = expand(state, transitions, [&](Run& run) {
            const auto predicate = [&](const PreparedAttack* hit) { return should_resolve(run, hit); };
            if (run.call_policy(policy, setup, predicate)) return false;
            const bool starts_combat = !run.context.in_combat();
            run.final_round = 1;
            run.start_next_turn();
            if (starts_combat) paths.check_projected_path_count();
            if (run.cursor.pause == Pause::round_over && !run.is_over()) return true;
            return position.progress.round > 1 && start.pause != Pause::round_over;
        });
        damage.end_state(state, transitions);
        return pruned_probability;
    }

    /// Adds a transition for each path of `step`, which returns whether it is a tick. Returns the pruned probability.
    template <class Step>
    BESET_INLINE double expand(std::uint32_t state, Transitions& transitions, Step step) {
        paths.has_pruned = false;
        for (bool has_next = true; has_next;) {
            Run run = this->make_runner();
            run.cursor = states.load(state);
            is_path_grouped_ = is_path_merged_ = false;
            const bool is_tick = step(run);
            if (!is_path_merged_ && !hit_cache_.is_reused()) {
                if (is_path_grouped_) merger_.add_transition(transitions.size());
                damage.add_transition(transitions.size());
                transitions.push_back({paths.get_probability(), states.capture(run.cursor), is_tick});
            } else {
                damage.add_path(0);
            }
            if (hit_cache_.is_reused()) (void)run.context.take_optional_error();
            hit_cache_.end_path();
            if (states.get_weight() > max_states_) paths.fail(make_budget_error(max_states_, "states"));
            has_next = this->advance(run);
        }
        merger_.finish(transitions);
        hit_cache_.end_state();
        if (!paths.has_pruned) return 0;
        double total_probability = 0;
        for (const Transition& transition : transitions) total_probability += transition.probability;
        return greater(1 - total_probability, 0.0);
    }

    /// False if a cache or an earlier path accounts for the rest of this path.
    bool should_resolve(const Run& run, const PreparedAttack* hit) {
        if (hit_cache_.is_reused()) return false;
        // Merging pays only for acing dice, which have many totals with equal effects and always prune paths.
        if (!paths.is_replaying()) is_prefix_grouped_ = paths.has_pruned && !run.context.queue.jobs.empty();
        is_path_grouped_ = is_prefix_grouped_;
        if (!is_path_grouped_) return true;
        // The paths of a group differ in their damage so far, so that is counted once for each.
        damage.add_path(paths.is_replaying() ? 0 : paths.get_probability());
        if (paths.is_replaying()) return true;
        merge_key_ = states.update_key(run.cursor);
        merge_key_.push_back(hit != nullptr ? index_of(*hit->request.target) + 1 : 0);
        append_queue_key(merge_key_, run.context.queue, this->rules.hooks_read_totals);
        is_path_merged_ = !merger_.add_path(merge_key_, paths.get_probability());
        return !is_path_merged_;
    }

    std::uint32_t max_states_;
    HitOutcomeCache<System, Capacity> hit_cache_{this->rules, position, states, damage, paths};
    PathMerger merger_;
    CacheKey merge_key_;
    bool is_path_merged_ = false;     ///< The current path was merged into an earlier one.
    bool is_path_grouped_ = false;    ///< The current path continues one that was added to `merger_`.
    bool is_prefix_grouped_ = false;  ///< The latest path to complete an action without replaying was added.
};

}  // namespace beset::detail
