// A component by itself, for hosts that want only the bookkeeping and the queries. Stacking, includes, immunity and
// suppression apply, but no hook runs, no clock advances, and `derived` and `lasts_while` are not evaluated.
#pragma once

#include <beset/detail/compiler/unknown.hpp>
#include <beset/detail/engine/cache_builder.hpp>
#include <beset/detail/engine/stacking.hpp>

namespace beset {

namespace detail {

/// A world of one creature, which every id refers to.
template <GameSystem System, class IdType, unsigned Capacity>
struct SingleCreatureWorld {
    using Id = IdType;
    const Creature<System, Id, Capacity>& creature;

    static bool contains(Id /*id*/) { return true; }
    [[nodiscard]] const Creature<System, Id, Capacity>& load(Id /*id*/) const { return creature; }
    static Sight sight(Id /*from*/, Id /*to*/) { return Sight::clear; }
    static std::optional<int> distance(Id /*from*/, Id /*to*/) { return std::nullopt; }
    static std::optional<Id> turn() { return std::nullopt; }
};

/// Runs `edit(evaluator)`, and rebuilds the cache if that returns true. After an error the component is unchanged.
template <GameSystem System, class Id, unsigned Capacity, class Edit>
Result<bool> edit_component(const Rules& rules, Creature<System, Id, Capacity>& creature, ConditionId condition,
                            Edit edit) {
    if (!creature.conditions.is_for(rules)) return make_foreign_component_error(rules, "the creature");
    const SingleCreatureWorld<System, Id, Capacity> world{creature};
    const Evaluator<System, SingleCreatureWorld<System, Id, Capacity>> evaluator{rules, world};
    // Only gates and blocked conditions can make the rebuild fail.
    EffectMasks masks = creature.conditions.cache;
    const ConditionInfo& info = rules[rules[condition].stands_for != no_id ? rules[condition].stands_for : condition];
    masks.add(info.masks);
    SmallList<Conditions<Id, Capacity>, 1> backup;
    if (has_conditional_parts(masks)) backup.push_back(creature.conditions);
    const bool is_changed = edit(evaluator);
    if (is_changed)
        build_cache(evaluator, Id{}, creature.conditions, (info.masks.flags & CacheFlags::presummed_row) != 0);
    if (!evaluator.failed()) return is_changed;
    if (!backup.empty()) creature.conditions = backup[0];
    return evaluator.take_optional_error();
}

}  // namespace detail

/// Applies `condition`. The value is false if the creature is immune.
template <GameSystem System, class Id, unsigned Capacity>
Result<bool> attach(const Registry<System>& rules, Creature<System, Id, Capacity>& creature, Key condition,
                    const Application<std::type_identity_t<Id>>& options = {}) {
    const ConditionId id = rules.find(condition);
    if (id == no_id) return unknown_condition(rules, condition.name);
    Instance<Id> instance = detail::make_blank_instance<Id>(rules, id);
    if (OptionalError error = detail::fill_instance(rules, options, Id{}, instance)) return error;
    detail::resolve_stands_for(rules, instance);
    const ConditionInfo& info = rules[instance.id()];
    Conditions<Id, Capacity>& conditions = creature.conditions;
    return detail::edit_component(rules, creature, id, [&](const auto& evaluator) {
        if (detail::is_blocked(rules, conditions, instance.id())) return false;
        if (info.has_defaults) detail::fill_defaults(evaluator, Id{}, instance, options.value.has_value());
        if (evaluator.failed()) return false;
        for (unsigned index = conditions.size(); index-- > 0;) {
            if (detail::is_replaced_by(info, conditions[index], instance)) conditions.erase(index);
        }
        return detail::stack_instance(info, conditions, instance,
                                      [](Id, int) { return std::optional<std::int64_t>{}; }) >= 0 ||
               evaluator.require(detail::make_capacity_error(info, Capacity));
    });
}

/// Removes applied instances of `condition`. The value is false if there were none.
template <GameSystem System, class Id, unsigned Capacity>
Result<bool> detach(const Registry<System>& rules, Creature<System, Id, Capacity>& creature, Key condition,
                    const Removal<std::type_identity_t<Id>>& options = {}) {
    detail::Selection<Id> selection{rules.find(condition)};
    if (selection.condition == no_id) return unknown_condition(rules, condition.name);
    if (OptionalError error = detail::fill_selection(rules, options, selection)) return error;
    Conditions<Id, Capacity>& conditions = creature.conditions;
    return detail::edit_component(rules, creature, selection.condition, [&](const auto& evaluator) {
        return detail::take_selected(evaluator, Id{}, selection, [&](unsigned index, int stacks) {
            conditions[index].stacks = static_cast<std::int16_t>(conditions[index].stacks - stacks);
            if (conditions[index].stacks == 0) conditions.erase(index);
        });
    });
}

}  // namespace beset
