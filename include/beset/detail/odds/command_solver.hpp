// The exact odds of one command, for each creature. The paths of several targets multiply, so each target is first
// enumerated with the others left out; those that edit what another reads or edits are then enumerated together.
#pragma once

#include <beset/detail/odds/creature_sums.hpp>
#include <beset/detail/odds/replay_context.hpp>
#include <beset/play/commands.hpp>

namespace beset::detail {

/// What the commands of all paths have in common.
struct CommandSummary {
    Refusal refusal;  ///< The first reason, if every command is an action that is not legal.
    bool has_legal_command = false;
    bool has_several_commands = false;  ///< On one path.
};

/// The commands and queries of an encounter, on the current path of a `ReplayContext`.
template <GameSystem System, unsigned Capacity>
class ReplayedEncounter : public Commands<ReplayedEncounter<System, Capacity>, System, CreatureId> {
public:
    using Id = CreatureId;

    /// Borrows its arguments.
    ReplayedEncounter(ReplayContext<System, Capacity>& replay, CommandSummary& summary)
        : replay_{replay}, summary_{summary} {}

    [[nodiscard]] Evaluator<System, Position<System, Capacity>> get_evaluator() const {
        return {replay_.rules, replay_.position};
    }

private:
    friend class Commands<ReplayedEncounter, System, CreatureId>;

    /// `run_command` copies its source of chance.
    struct PathChance {
        PathEnumerator* paths;

        [[nodiscard]] std::optional<int> roll(const RollRequest& request) const { return paths->roll(request); }
        [[nodiscard]] bool choose(const ChoiceRequest& request) const { return paths->choose(request); }
        [[nodiscard]] Error error() const { return paths->error(); }
    };

    auto transact(auto command) {
        PathEnumerator& paths = replay_.paths;
        summary_.has_several_commands |= std::exchange(has_run_command_, true);
        const auto run = [&](auto& context) {
            context.tallies = replay_.tallies.data();
            context.counts_raises = false;
            return command(context);
        };
        PathChance chance{&paths};
        std::int64_t work = 0;
        const auto run_with = [&](auto& trace) {
            return run_command<MergingSystem<System>>(replay_.rules, replay_.transaction, chance, trace, run, &work);
        };
        CommandObserver* const observer = replay_.transaction.observer;
        auto result = observer != nullptr ? run_with(*observer) : run_with(replay_.trace);
        replay_.charge_work(work);
        if (!result) paths.fail(result.error());
        Refusal refusal;
        if constexpr (requires { result->is_paid(); }) {
            if (result && !result->is_paid()) refusal = result->refusal;
        }
        summary_.has_legal_command |= !refusal;
        if (!summary_.refusal || summary_.has_legal_command)
            summary_.refusal = summary_.has_legal_command ? Refusal{} : refusal;
        return result;
    }

    ReplayContext<System, Capacity>& replay_;
    CommandSummary& summary_;
    bool has_run_command_ = false;
};

template <GameSystem System, unsigned Capacity>
class CommandSolver : public ReplayContext<System, Capacity> {
public:
    using Context = ReplayContext<System, Capacity>;
    using Command = std::function<void(ReplayedEncounter<System, Capacity>&)>;
    using Context::paths;

    /// Borrows `start` and `setup`.
    CommandSolver(const Rules& ruleset, const Position<System, Capacity>& start, const ReplaySetup& setup,
                  Command command)
        : Context{ruleset, start, 1e-14, setup}, start_{start}, command_{std::move(command)} {
        this->replay_allowance += PathEnumerator::work_per_replay * std::ssize(start.creatures);
    }

    /// By id. The result is unspecified if `paths.failed()`.
    std::vector<CreatureSums> solve() {
        TargetGroup base = enumerate(0);
        std::vector<TargetGroup> groups;
        if (base.visited != 0 && (base.edits != 0 || std::has_single_bit(base.visited) || summary.has_several_commands))
            base = enumerate(~std::uint64_t{0});
        else
            groups = enumerate_independent_groups(base.visited);
        const Evaluator<System, Position<System, Capacity>> evaluator{this->rules, start_};
        std::vector<CreatureSums> results;
        for (std::size_t i = 0; i < start_.creatures.size() && !paths.failed(); ++i) {
            const auto id = static_cast<CreatureId>(i);
            const auto editor = std::ranges::find_if(
                groups, [&](const TargetGroup& group) { return (group.edits & get_creature_bit(id)) != 0; });
            TargetGroup& group = editor != groups.end() ? *editor : base;
            CreatureSums& sums = results.emplace_back(std::move(group.sums[i]));
            if (sums.state_count != group.path_count)
                sums.add_state(evaluator, id, greater(group.probability - sums.probability, 0.0));
            sums.residual = group.residual;
        }
        return results;
    }

    CommandSummary summary;

private:
    /// The result of all the paths that resolve only `targets`. The sets have the bits of `get_creature_bit`.
    struct TargetGroup {
        std::uint64_t targets;
        std::vector<CreatureSums> sums;  ///< By id, over the paths that edit that creature.
        std::uint64_t visited = 0;       ///< All the command's targets.
        std::uint64_t reads = 0;         ///< From the first target on.
        std::uint64_t edits = targets;
        std::int64_t path_count = 0;
        double probability = 0;
        double residual = 0;

        [[nodiscard]] bool conflicts_with(const TargetGroup& other) const {
            return (edits & (other.reads | other.edits)) != 0 || (reads & other.edits) != 0;
        }
    };

    /// Partitions `targets` so that no group edits a creature that another reads or edits.
    std::vector<TargetGroup> enumerate_independent_groups(std::uint64_t targets) {
        std::vector<TargetGroup> groups;
        for (; targets != 0 && !paths.failed(); targets &= targets - 1)
            groups.push_back(enumerate(bit(lowest_bit(targets))));
        for (std::size_t first = 0; first < groups.size() && !paths.failed();) {
            TargetGroup joined{groups[first].targets, {}, 0, groups[first].reads, groups[first].edits};
            const auto absorb = [&](const TargetGroup& group) {
                if (!joined.conflicts_with(group)) return false;
                joined.targets |= group.targets;
                joined.reads |= group.reads;
                joined.edits |= group.edits;
                return true;
            };
            if (std::ranges::count_if(groups, [&](const TargetGroup& group) { return joined.conflicts_with(group); }) ==
                1) {
                ++first;
                continue;
            }
            for (std::size_t size = 0; size != groups.size();) {
                size = groups.size();
                std::erase_if(groups, absorb);
            }
            groups.push_back(enumerate(joined.targets));
            first = 0;
        }
        return groups;
    }

    TargetGroup enumerate(std::uint64_t targets) {
        TargetGroup group{targets, std::vector<CreatureSums>(start_.creatures.size())};
        paths.has_pruned = false;
        if (this->transaction.observer != nullptr) this->transaction.observer->begin_enumeration();
        do {
            this->transaction.target_filter = TargetFilter{targets};
            ReplayedEncounter<System, Capacity> encounter{*this, summary};
            command_(encounter);
            if (group.path_count == 0) paths.check_projected_path_count();
            paths.charge(static_cast<std::int64_t>(paths.get_depth()));
            add_path(group);
        } while (paths.advance());
        if (paths.has_pruned) group.residual = greater(1 - group.probability, 0.0);
        return group;
    }

    /// Adds the current path to `group`, and restores the position.
    void add_path(TargetGroup& group) {
        auto& tracker = this->transaction;
        const double probability = paths.get_probability();
        if (tracker.observer != nullptr) tracker.observer->end_path(probability);
        ++group.path_count;
        group.probability += probability;
        group.visited |= tracker.target_filter->visited;
        for (std::size_t i = 0; i < this->tallies.size(); ++i)
            tracker.dirty |= this->tallies[i].taken != 0 ? bit(i % 64) : 0;
        if (tracker.target_filter->visited != 0) {
            group.reads |= this->position.creature_reads | this->position.condition_reads;
            group.edits |= tracker.has_edited_indexes ? ~std::uint64_t{0} : tracker.dirty;
        }
        tracker.dirty |= tracker.target_filter->earlier_edits;
        const Evaluator<System, Position<System, Capacity>> evaluator{this->rules, this->position};
        for (std::size_t i = 0; i < this->tallies.size(); ++i) {
            if (!has_bit(tracker.dirty, i % 64)) continue;
            group.sums[i].add_state(evaluator, static_cast<CreatureId>(i), probability, this->tallies[i].taken);
            this->tallies[i] = {};
        }
        this->restore_creatures(start_);
    }

    const Position<System, Capacity>& start_;
    Command command_;
};

}  // namespace beset::detail
