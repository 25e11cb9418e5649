// The transaction of exact odds: it edits a position in place, and records what is read and written.
#pragma once

#include <beset/detail/engine/in_place_transaction.hpp>
#include <beset/detail/odds/command_observer.hpp>
#include <beset/detail/odds/hit_outcome_cache.hpp>
#include <beset/detail/odds/initiative_cache.hpp>
#include <beset/detail/odds/revision_merger.hpp>

namespace beset::detail {

/// Which of a command's targets one path resolves. The sets have the bits of `get_creature_bit`.
struct TargetFilter {
    std::uint64_t resolved = 0;
    std::uint64_t visited = 0;        ///< Those that the path has reached, whether resolved or not.
    std::uint64_t earlier_edits = 0;  ///< The creatures that were edited before the first of them.
};

/// Whether all that the action does is one step that deals damage or applies a condition, so that no later step reads
/// what it did to its targets.
inline bool has_only_target_step(const Rules& rules, const ActionInfo& action) {
    if (action.last_clause != action.first_step + 1) return false;
    int step_count = 0;
    for (const Node& node : children(rules.code[rules.clauses[action.first_step]])) {
        if (get_info(node.op).category != OpCategory::step) continue;
        if (++step_count > 1 || (node.op != Op::deal && node.op != Op::apply)) return false;
    }
    return true;
}

template <GameSystem System, unsigned Capacity>
class TrackingTransaction : public InPlaceTransaction<System, Capacity> {
public:
    using Base = InPlaceTransaction<System, Capacity>;
    using View = ReadTracker<System, Capacity>;

    TrackingTransaction(View& position, std::vector<CreatureTally>& tallies, PathEnumerator& enumerator)
        : Base{position}, paths{enumerator}, revision_merger{position, tallies, enumerator}, view_{position} {}

    [[nodiscard]] const View& view() const { return view_; }
    BESET_INLINE void prepare_edit(CreatureId id) {
        dirty |= get_creature_bit(id);
        revision_merger.prepare_edit(id);
    }

    /// An instance depends on its source from then on, so that counts as read.
    BESET_INLINE void link(CreatureId bearer, const Instance<CreatureId>& instance) {
        if (instance.has_source != 0) (void)view_.conditions(instance.source);
        Base::link(bearer, instance);
    }
    void update_indexes(CreatureId id) {
        has_edited_indexes = true;
        Base::update_indexes(id);
    }

    template <class Visit>
    BESET_INLINE void visit_dependents(CreatureId owner, Visit visit) {
        (void)view_.load(owner);
        Base::visit_dependents(owner, [&](CreatureId bearer) {
            (void)view_.load(bearer);
            return visit(bearer);
        });
    }
    [[nodiscard]] std::optional<std::int64_t> turns_until(CreatureId owner, int count) const {
        view_.has_read_indexes = true;
        return Base::turns_until(owner, count);
    }

    /// Applies `target_filter` to the command's own targets. From the first, reads and edits are recorded afresh.
    template <class Context>
    bool is_target_resolved(const Context& context, CreatureId id) {
        const Cause& cause = context.cause;
        if (!target_filter || context.queue.phase_depth != 0) return true;
        if (cause.reason == Reason::action
                ? !has_only_target_step(context.rules(), context.rules().actions[cause.action])
                : cause.reason != Reason::command)
            return true;
        if (target_filter->visited == 0) {
            target_filter->earlier_edits = std::exchange(dirty, 0);
            has_edited_indexes = false;
            view_.clear_reads();
        }
        target_filter->visited |= get_creature_bit(id);
        return (target_filter->resolved & get_creature_bit(id)) != 0;
    }

    std::uint64_t dirty = 0;  ///< The bit of each edited creature.
    bool has_edited_indexes = false;
    std::optional<TargetFilter> target_filter;  ///< Without one, every target is resolved.
    PathEnumerator& paths;
    RevisionMerger<System, Capacity> revision_merger;
    CommandObserver* observer = nullptr;
    InitiativeCache initiative_cache;
    HitOutcomeCache<System, Capacity>* hit_cache = nullptr;

private:
    const View& view_;
};

}  // namespace beset::detail
