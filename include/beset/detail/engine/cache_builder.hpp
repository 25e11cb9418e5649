// Builds a creature's cache, and decides which parts of its instances are in force.
#pragma once

#include <beset/play/evaluator.hpp>

namespace beset::detail {

/// The masks that hold whichever parts are in force.
BESET_INLINE EffectMasks get_permanent_masks(const EffectMasks& masks) {
    return {masks.conditions,     masks.blocked_conditions, 0, 0, 0, 0, 0, 0, masks.flags, masks.gate_reads,
            masks.duration_reads, masks.derived_reads};
}

/// Sets the masks of the cache from the parts that are marked as in force.
template <class Id, unsigned Capacity>
BESET_OUTLINE void sum_part_masks(const Rules& rules, Conditions<Id, Capacity>& conditions) {
    EffectMasks masks = get_permanent_masks(conditions.cache);
    masks.add(rules.standing.masks);
    for (const Instance<Id>& instance : conditions) {
        for (std::uint32_t rest = instance.parts; rest != 0; rest &= rest - 1)
            masks.add(rules.part(instance.id(), lowest_bit(rest)).masks);
    }
    static_cast<EffectMasks&>(conditions.cache) = masks;
}

/// The parts of `instance` whose gates are open and that nothing blocks.
template <class System, class View>
std::uint32_t find_open_parts(const Evaluator<System, View>& evaluator, IdOf<View> id,
                              const Instance<IdOf<View>>& instance) {
    const Rules& rules = evaluator.rules();
    const auto& conditions = evaluator.conditions(id);
    const Scene<IdOf<View>> scene{id};
    std::uint32_t open_parts = 0;
    for (unsigned slot = 0; slot < rules[instance.id()].part_count; ++slot) {
        const Part& part = rules.part(instance.id(), slot);
        if (slot != 0 && (!has_bit(open_parts, part.parent) || part.condition == instance.get_omitted())) continue;
        if ((conditions.cache.blocked_conditions & get_filter_bit(part.condition)) != 0 &&
            is_blocked(rules, conditions, part.condition, true))
            continue;
        if (part.gate == 0 ||
            evaluator.evaluate(rules.code + part.gate, make_context(scene, instance, part.parent)) != 0)
            open_parts |= 1U << slot;
    }
    return open_parts;
}

/// Iterates from nothing in force to a fixed point, so that the result depends on the instances and not on their
/// history.
template <class System, class View>
BESET_OUTLINE void resolve_parts(const Evaluator<System, View>& evaluator, IdOf<View> id,
                                 ConditionsOf<View>& conditions) {
    const Rules& rules = evaluator.rules();
    const bool gates_read_cache = (conditions.cache.gate_reads & ~Reads::own_instance) != 0;
    const bool parts_interact =
        gates_read_cache || (conditions.cache.blocked_conditions & conditions.cache.conditions) != 0;
    for (auto& instance : conditions) instance.parts = 0;
    if (gates_read_cache) sum_part_masks(rules, conditions);
    for (unsigned pass = 0; !evaluator.failed(); ++pass) {
        const char* changed_name = nullptr;
        for (auto& instance : conditions) {
            const std::uint32_t open_parts = find_open_parts(evaluator, id, instance);
            if (open_parts == std::exchange(instance.parts, open_parts)) continue;
            changed_name = rules[instance.id()].name;
            if (gates_read_cache) sum_part_masks(rules, conditions);
        }
        if (changed_name == nullptr || !parts_interact) break;
        if (pass > conditions.size() + max_parts)
            evaluator.fail(Errc::cascade, {changed_name, " never settles: whether it is in force depends on itself"});
    }
    sum_part_masks(rules, conditions);
}

/// Folds the rows that are `is_presummed`. If their sum does not fit the cache, every roll needs the fold.
template <class System, class View>
BESET_OUTLINE void sum_modifiers(const Evaluator<System, View>& evaluator, IdOf<View> id,
                                 ConditionsOf<View>& conditions) {
    // An error in the sum belongs to the roll that needs it, so it goes to another evaluator.
    const Evaluator<System, View> scratch{evaluator.rules(), evaluator.world()};
    CreatureCache& cache = conditions.cache;
    cache.summed_kinds = ~std::uint64_t{0};
    const Scene<IdOf<View>> scene{id};
    EffectFold<System, View> fold{scratch, 0, {}, nullptr};
    visit_rows(scratch.rules(), conditions, QueryKind::own_roll, System::vocabulary.attack_rolls,
               [&](const Row& row, const auto& instance) {
                   if (!row.is_presummed || !instance.in_force(row.slot)) return;
                   fold.add_row(row, instance, scene);
                   cache.summed_kinds &= row.subjects;
               });
    Modifiers modifiers;
    fold.combine_modifiers(modifiers);
    evaluator.add_work(max_work_units - scratch.get_remaining_work());
    const Dice& sum = modifiers.added;
    if (scratch.failed() || sum.size() > 2 || sum.has_operations() || sum.flat < -max_value || sum.flat > max_value) {
        modifiers = {};
        cache.summed_kinds = 0;
    }
    cache.summed_constant = static_cast<std::int16_t>(sum.flat);
    cache.summed_term_count = static_cast<std::uint16_t>(sum.size());
    std::copy_n(sum.begin(), 2, cache.summed_terms);
}

/// Whether some part may be out of force.
BESET_INLINE bool has_conditional_parts(const EffectMasks& masks) {
    return masks.gate_reads != 0 || (masks.blocked_conditions & masks.conditions) != 0;
}

/// Sets `conditions.cache` and each instance's `parts` from the instances, the immunities and what gates read.
/// `conditions` must be the component that `evaluator` loads for `id`. `is_sum_stale` may be false if no instance with
/// a row that `is_presummed` has changed since the last call.
template <class System, class View>
BESET_INLINE void build_cache(const Evaluator<System, View>& evaluator, IdOf<View> id, ConditionsOf<View>& conditions,
                              bool is_sum_stale = true) {
    const Rules& rules = evaluator.rules();
    EffectMasks masks = rules.standing.masks;
    conditions.cache.rules_fingerprint = rules.fingerprint;
    conditions.cache.sources = 0;
    conditions.cache.watched_events = 0;
    for (auto& instance : conditions) {
        if (instance.has_source != 0) conditions.cache.sources |= bit(get_source_index(instance.source));
        const ConditionInfo& info = rules[instance.id()];
        instance.parts = info.all_parts;
        masks.add(info.masks);
        masks.flags |= (instance.clock_kind != 0 ? CacheFlags::clock : 0) |
                       (instance.save_dc != 0 ? CacheFlags::repeat_save : 0) |
                       (instance.fresh != 0 ? CacheFlags::fresh : 0);
        conditions.cache.watched_events |= info.watched_events;
        if ((instance.omitted | instance.kind_index) == 0) [[likely]]
            continue;
        if (instance.omitted != 0) masks.gate_reads |= Reads::instance;
        if (instance.get_kind() == InstanceKind::aura) masks.flags |= CacheFlags::in_aura;
    }
    for (const ConditionId immunity : conditions.immunities) masks.blocked_conditions |= get_filter_bit(immunity);
    is_sum_stale = is_sum_stale || has_conditional_parts(conditions.cache) || has_conditional_parts(masks);
    static_cast<EffectMasks&>(conditions.cache) = masks;
    if (has_conditional_parts(masks)) resolve_parts(evaluator, id, conditions);
    if (is_sum_stale) sum_modifiers(evaluator, id, conditions);
}

}  // namespace beset::detail
