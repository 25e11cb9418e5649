// The functions that add, change and erase a creature's instances, with the records and events of each. They leave the
// cache stale, and return the change mask that `update_derived_state` must be given before the creature is read again.
#pragma once

#include <beset/detail/engine/event_dispatcher.hpp>
#include <beset/detail/engine/stacking.hpp>

namespace beset::detail {

/// Change masks, which are compared with read sets. The world is the host's, so each includes all that is outside the
/// creature's own state.
struct Change {
    static constexpr Reads::Mask none = 0;
    static constexpr Reads::Mask sheet = ~Reads::own_state | Reads::sheet;
    /// Also its immunities and its life. `Reads::stat_effects` is added if it applies, as the cache is rebuilt.
    static constexpr Reads::Mask instances = ~(Reads::sheet | Reads::stat_effects | Reads::instance_value);
    static constexpr Reads::Mask everything = ~Reads::Mask{0};

    /// A change to an instance of the condition `info`.
    static constexpr Reads::Mask to(const ConditionInfo& info) {
        return (info.masks.flags & CacheFlags::presummed_row) != 0 ? instances | Reads::instance_value : instances;
    }
};

/// Appends the parts of `instance` that are in force and in `watched_parts`, unless `list` has them.
template <class Id>
BESET_INLINE void list_watched_parts(const Rules& rules, const Instance<Id>& instance,
                                     SmallList<ConditionId, 8>& list) {
    for (std::uint32_t rest = instance.parts & rules[instance.id()].watched_parts; rest != 0; rest &= rest - 1) {
        const ConditionId condition = rules.part(instance.id(), lowest_bit(rest)).condition;
        if (!list.contains(condition)) list.push_back(condition);
    }
}

/// Raises `applied` or `removed` for `instance`, which is at `index` unless the event is `removed`.
template <class Context>
BESET_INLINE void raise_instance_event(Context& context, Event event, IdOf<Context> id,
                                       const Instance<IdOf<Context>>& instance, unsigned index, int stacks) {
    if (!has_bit(context.rules()[instance.id()].own_events, index_of(event))) return;
    raise_own_event(context, event, id, instance.id(),
                    {instance, 0, 0, instance.id(), instance.id(), 0, static_cast<std::uint8_t>(index), true, true,
                     event == Event::removed},
                    stacks);
}

template <class Context>
BESET_INLINE void record_instance(Context& context, Happened what, IdOf<Context> id,
                                  const Instance<IdOf<Context>>& instance, int amount) {
    if (context.is_tracing())
        context.record(
            {.what = what, .who = id, .other = instance.from(), .condition = instance.id(), .amount = amount});
}

/// Adds `instance` by its stacking policy, and sets `index` to where it is.
template <class Context>
[[nodiscard]] Reads::Mask store_instance(Context& context, IdOf<Context> id, Instance<IdOf<Context>>& instance,
                                         unsigned& index) {
    const ConditionInfo& info = context.rules()[instance.id()];
    auto& conditions = context.edit(id).conditions;
    const unsigned previous_size = conditions.size();
    const int found = stack_instance(info, conditions, instance, [&](IdOf<Context> owner, int count) {
        return context.transaction.turns_until(owner, count);
    });
    if (found < 0) {
        context.fail(instance.get_kind() == InstanceKind::applied
                         ? make_capacity_error(info, conditions.capacity)
                         : make_capacity_error(info, conditions.innate_capacity, "features, auras and zones"));
        return Change::none;
    }
    index = static_cast<unsigned>(found);
    context.transaction.link(id, conditions[index]);
    const bool is_restacked = conditions.size() == previous_size && info.stack_limit > 1;
    record_instance(context, is_restacked ? Happened::restacked : Happened::applied, id, conditions[index],
                    conditions[index].stacks);
    return Change::to(info);
}

template <class Context>
[[nodiscard]] BESET_OUTLINE Reads::Mask erase_instance(Context& context, IdOf<Context> id, unsigned index) {
    auto& conditions = context.edit(id).conditions;
    Instance<IdOf<Context>> instance = conditions[index];
    const int stacks = std::exchange(instance.stacks, std::int16_t{0});
    list_watched_parts(context.rules(), instance, context.erased_conditions);
    conditions.erase(index);
    record_instance(context, Happened::removed, id, instance, 0);
    if (instance.in_force()) raise_instance_event(context, Event::removed, id, instance, 0, stacks);
    if (instance.sustained != 0) queue_update(context, JobKind::check_concentration, instance.source);
    return Change::to(context.rules()[instance.id()]);
}

/// Erases each instance for which `should_erase(instance)` is true, in order.
template <class Context, class Predicate>
[[nodiscard]] Reads::Mask erase_instances_if(Context& context, IdOf<Context> id, Reason reason,
                                             Predicate should_erase) {
    const ScopedValue cause{context.cause, {reason}};
    Reads::Mask change = Change::none;
    for (unsigned index = 0; index < context.conditions(id).size();) {
        if (should_erase(context.conditions(id)[index]))
            change |= erase_instance(context, id, index);
        else
            ++index;
    }
    return change;
}

/// Adds `difference` to the stacks of an instance, which ends at zero.
template <class Context>
[[nodiscard]] BESET_OUTLINE Reads::Mask change_stacks(Context& context, IdOf<Context> id, unsigned index,
                                                      int difference) {
    auto& instance = context.edit(id).conditions[index];
    if (instance.stacks + difference <= 0) return erase_instance(context, id, index);
    if (difference == 0) return Change::to(context.rules()[instance.id()]);
    instance.stacks = static_cast<std::int16_t>(instance.stacks + difference);
    record_instance(context, Happened::restacked, id, instance, instance.stacks);
    raise_instance_event(context, difference < 0 ? Event::removed : Event::applied, id, instance, index,
                         std::abs(difference));
    return Change::to(context.rules()[instance.id()]);
}

/// The other creatures that may bear an instance with `id` as its source or on its clock.
template <class Context>
BESET_OUTLINE SmallList<IdOf<Context>, 16> find_dependents(Context& context, IdOf<Context> id) {
    SmallList<IdOf<Context>, 16> dependents;
    context.transaction.visit_dependents(id, [&](IdOf<Context> bearer) {
        dependents.push_back(bearer);
        return false;
    });
    context.add_work(dependents.size());
    return dependents;
}

}  // namespace beset::detail
