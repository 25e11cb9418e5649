// Merges the paths through a roll that hooks may revise. Such a roll forks on every face and its hooks change the
// position, but few of its paths differ in their effects.
#pragma once

#include <beset/detail/odds/path_merger.hpp>

namespace beset::detail {

template <GameSystem System, unsigned Capacity>
class RevisionMerger {
public:
    /// Borrows its arguments.
    RevisionMerger(Position<System, Capacity>& position, std::vector<CreatureTally>& tallies, PathEnumerator& paths)
        : position_{position}, tallies_{tallies}, paths_{paths} {}

    /// Call it before a creature is edited.
    BESET_INLINE void prepare_edit(CreatureId id) {
        if (BESET_UNLIKELY(start_ != nullptr)) save_creature(id);
    }

    /// Forks into the distinct effects of `compute`, which sets `outcome`; later paths do not call it. Outcomes that
    /// differ only in their numbers are merged unless `compares_totals`.
    template <class Context, class Compute>
    BESET_OUTLINE void merge(Context& context, Outcome& outcome, bool compares_totals, Compute compute) {
        const std::size_t depth = paths_.get_depth();
        if (!paths_.is_replaying()) {
            std::vector<Snapshot> results;
            Snapshot start{{}, {}, tallies_, context.queue};
            const ScopedValue recording{start_, &start};
            paths_.fork_on_indices([&] {
                const std::int64_t previous_work = context.get_work();
                compute();
                if (context.failed()) {
                    paths_.fail(context.take_error());
                    context.fail(paths_.error());
                }
                const std::size_t index = intern_result(results, outcome, compares_totals, context.queue);
                restore(start, context);
                paths_.charge((context.get_work() - previous_work) / PathEnumerator::work_per_replay);
                context.add_work(previous_work - context.get_work());
                return index;
            });
            results_.resize(greater(results_.size(), depth + 1));
            results_[depth] = std::move(results);
        }
        const Snapshot& result = results_[depth][paths_.follow_index()];
        for (const SavedCreature& saved : result.creatures) context.transaction.prepare_edit(saved.id);
        restore(result, context);
        outcome = result.outcome;
    }

private:
    using Member = typename Position<System, Capacity>::Member;

    struct SavedCreature {
        CreatureId id;
        Member creature;
    };

    /// All that a roll can change.
    struct Snapshot {
        Outcome outcome;
        std::vector<SavedCreature> creatures;  ///< Of the start, all that any path edited; of a result, the changed.
        std::vector<CreatureTally> tallies;
        EventQueue<CreatureId> queue;
        CacheKey queue_key = {};  ///< Empty if no job was added.

        [[nodiscard]] const Member* find_creature(CreatureId id) const {
            const auto found = std::ranges::find(creatures, id, &SavedCreature::id);
            return found != creatures.end() ? &found->creature : nullptr;
        }
    };

    BESET_OUTLINE void save_creature(CreatureId id) {
        if (start_->find_creature(id) == nullptr) start_->creatures.push_back({id, position_.load(id)});
    }

    template <class Context>
    void restore(const Snapshot& snapshot, Context& context) {
        for (const SavedCreature& saved : snapshot.creatures) {
            position_.creatures[index_of(saved.id)].assign(saved.creature);
            position_.link(saved.id);
        }
        tallies_ = snapshot.tallies;
        context.queue = snapshot.queue;
        context.watched_events |= position_.get_watched_events();
        ++context.change_count;
    }

    /// The index in `results` of the current state, which is appended if it is new.
    std::size_t intern_result(std::vector<Snapshot>& results, const Outcome& outcome, bool compares_totals,
                              const EventQueue<CreatureId>& queue) {
        CacheKey queue_key;
        if (queue.jobs.size() != start_->queue.jobs.size()) append_queue_key(queue_key, queue, compares_totals);
        const auto is_current = [&](const Snapshot& result) {
            const auto has_equal_creature = [&](const SavedCreature& original) {
                const Member* changed = result.find_creature(original.id);
                return position_.load(original.id) == (changed != nullptr ? *changed : original.creature);
            };
            return (compares_totals ? result.outcome == outcome : PathEnumerator::is_alike(result.outcome, outcome)) &&
                   result.queue_key == queue_key && result.tallies == tallies_ &&
                   std::ranges::all_of(start_->creatures, has_equal_creature);
        };
        const auto index = static_cast<std::size_t>(std::ranges::find_if(results, is_current) - results.begin());
        paths_.charge(static_cast<std::int64_t>(index / 64));
        if (index != results.size()) return index;
        results.push_back({outcome, {}, tallies_, queue, std::move(queue_key)});
        for (const SavedCreature& original : start_->creatures) {
            const Member& creature = position_.load(original.id);
            if (!(creature == original.creature)) results.back().creatures.push_back({original.id, creature});
        }
        return index;
    }

    Position<System, Capacity>& position_;
    std::vector<CreatureTally>& tallies_;
    PathEnumerator& paths_;
    Snapshot* start_ = nullptr;                   ///< Of the innermost roll whose paths are being enumerated.
    std::vector<std::vector<Snapshot>> results_;  ///< By the depth of their fork.
};

}  // namespace beset::detail
