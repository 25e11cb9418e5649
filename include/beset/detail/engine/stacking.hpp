// The stacking policies, and which instances a removal takes. These functions edit a component and leave its cache
// stale.
#pragma once

#include <beset/detail/engine/instance_builder.hpp>

namespace beset::detail {

BESET_COLD inline OptionalError make_capacity_error(const ConditionInfo& info, unsigned capacity,
                                                    const char* noun = "instances") {
    return make_optional_error(Errc::limit, {"cannot apply ", info.name, ": the creature is full, with ",
                                             std::to_string(capacity), " ", noun});
}

/// Turns an instance of a condition that stands for stacks of another into those stacks.
template <class Id>
constexpr void resolve_stands_for(const Rules& rules, Instance<Id>& instance) {
    const ConditionInfo& info = rules[instance.id()];
    if (info.stands_for == no_id) return;
    instance.condition = info.stands_for & 0xfffU;
    instance.stacks = static_cast<std::int16_t>(lesser(instance.stacks * info.stands_for_stacks, max_value));
}

/// Above zero if `a` ends after `b`, below if before, and nothing if only the order of turns could tell and
/// `turns_until(owner, count)`, the turns until its `count`th next, is nothing.
template <class Id, class TurnsUntil>
constexpr std::optional<std::int64_t> compare_ends(const Clock<Id>& a, const Clock<Id>& b, TurnsUntil turns_until) {
    if (a.kind == ClockKind::none || b.kind == ClockKind::none)
        return (a.kind == ClockKind::none ? 1 : 0) - (b.kind == ClockKind::none ? 1 : 0);
    const auto get_end = [&](const Clock<Id>& clock) -> std::optional<std::int64_t> {
        if (clock.kind == ClockKind::ending) return 1;
        const int count = greater<int>(clock.count, 1);
        const std::optional<std::int64_t> turns = a.owner == b.owner ? count : turns_until(clock.owner, count);
        if (!turns) return std::nullopt;
        return 2 * *turns + (clock.kind == ClockKind::end ? 1 : 0);
    };
    const auto first = get_end(a);
    const auto second = get_end(b);
    return first && second ? std::optional{*first - *second} : std::nullopt;
}

/// Merges `added` into `existing` by their stacking policy. False if both must stay, because their ends are not
/// ordered.
template <class Id, class TurnsUntil>
constexpr bool merge_instance(const ConditionInfo& info, Instance<Id>& existing, const Instance<Id>& added,
                              TurnsUntil turns_until) {
    if (info.adds_stacks() && info.stack_limit > 1) {
        existing.stacks = static_cast<std::int16_t>(lesser<int>(existing.stacks + added.stacks, info.stack_limit));
    } else {
        std::optional<std::int64_t> order = compare_ends(added.clock(), existing.clock(), turns_until);
        // These policies allow one instance only. It keeps its clock unless the new one counts more rounds.
        if (!order && info.adds_stacks()) order = added.clock_count > greater<int>(existing.clock_count, 1) ? 1 : -1;
        if (!order) return false;
        if (*order > 0 || (*order == 0 && existing.save_dc != 0)) {
            existing.set_clock(added.clock());
            existing.save_dc = added.save_dc;
            existing.save_ability = added.save_ability;
            existing.clock_length = added.clock_length;
            existing.origin_action = added.origin_action;
            existing.origin_level = added.origin_level;
        }
        existing.stacks = greater(existing.stacks, added.stacks);
    }
    existing.dc = greater(existing.dc, added.dc);
    existing.flags |= added.flags;
    return true;
}

/// Puts `instance` into `conditions` by its stacking policy, and returns its index, or -1 when they are full. The
/// instances that it replaces must be gone already.
template <class Id, unsigned Capacity, class TurnsUntil>
constexpr int stack_instance(const ConditionInfo& info, Conditions<Id, Capacity>& conditions, Instance<Id>& instance,
                             TurnsUntil turns_until) {
    if (instance.stacks > info.stack_limit) instance.stacks = static_cast<std::int16_t>(info.stack_limit);
    for (unsigned index = 0; index < conditions.size() && info.stacking != Stacking::cumulative; ++index) {
        if (conditions[index].can_merge(instance, info.stacking) &&
            merge_instance(info, conditions[index], instance, turns_until))
            return static_cast<int>(index);
    }
    return conditions.insert(instance);
}

/// Whether applying `added` ends `existing`.
template <class Id>
constexpr bool is_replaced_by(const ConditionInfo& info, const Instance<Id>& existing, const Instance<Id>& added) {
    return info.stacking == Stacking::exclusive && existing.condition == added.condition && existing.is_removable() &&
           !existing.can_merge(added, info.stacking);
}

/// Which instances a removal takes.
template <class Id>
struct Selection {
    ConditionId condition;
    std::optional<Id> from = {};
    std::optional<unsigned> tag = {};
    int stacks = max_amount;

    [[nodiscard]] constexpr bool matches(const Instance<Id>& instance) const {
        return instance.id() == condition && instance.is_removable() && (!from || instance.is_from(*from)) &&
               (!tag || instance.tag == *tag);
    }
};

/// Fills `selection` from `options`, or says what is wrong with them.
template <class Id>
OptionalError fill_selection(const Rules& rules, const Removal<Id>& options, Selection<Id>& selection) {
    if (rules[selection.condition].is(Trait::feature)) return make_feature_error(rules[selection.condition]);
    if (options.stacks && *options.stacks < 1) return check_range("stacks", 1, max_value, *options.stacks);
    if (const TagOptions tag{options.type, options.at, options.stat}; tag.has_any()) {
        if (OptionalError error = check_tag(rules, rules[selection.condition], tag)) return error;
        selection.tag = tag.get_tag();
    }
    selection.from = options.from;
    selection.stacks = options.stacks.value_or(max_amount);
    return {};
}

/// Calls `take(index, stacks)`, oldest instance first, until it has used up the selection. False if nothing matched.
template <class AnEvaluator, class Id, class Take>
bool take_selected(const AnEvaluator& evaluator, Id id, Selection<Id> selection, Take take) {
    if (const ConditionInfo& info = evaluator.rules()[selection.condition]; info.stands_for != no_id) {
        if (!evaluator.has(id, selection.condition)) return false;
        selection.stacks =
            (selection.stacks == max_amount ? 1 : lesser(selection.stacks, max_value)) * info.stands_for_stacks;
        selection.condition = info.stands_for;
    }
    const auto& conditions = evaluator.conditions(id);
    int remaining = selection.stacks;
    for (unsigned index = 0; index < conditions.size() && remaining > 0;) {
        if (!selection.matches(conditions[index])) {
            ++index;
            continue;
        }
        const int taken = lesser<int>(conditions[index].stacks, remaining);
        remaining -= taken;
        take(index, taken);
    }
    return remaining != selection.stacks;
}

}  // namespace beset::detail
