// A hash of a world's state that depends only on the values of its fields, and not on their layout or byte order.
#pragma once

#include <beset/detail/engine/neighbours.hpp>
#include <beset/play/turn.hpp>
#include <initializer_list>

namespace beset::detail {

inline void hash_values(Hasher& hasher, std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) hasher.add(static_cast<std::uint64_t>(value));
}

template <class Id>
void hash_instance(Hasher& hasher, const Instance<Id>& instance) {
    hash_values(hasher, {instance.condition,
                         instance.tag,
                         instance.clock_kind,
                         instance.save_ability,
                         instance.has_source,
                         instance.sustained,
                         instance.fresh,
                         instance.derived,
                         instance.has_second_term,
                         instance.has_centre,
                         instance.flags,
                         instance.omitted,
                         instance.magical,
                         instance.kind_index,
                         instance.age,
                         instance.origin_level,
                         instance.centre.x,
                         instance.centre.y,
                         instance.has_source != 0 ? label(instance.source) : 0,
                         instance.clock_kind != 0 ? label(instance.clock_owner) : 0,
                         instance.clock_count,
                         instance.clock_length,
                         instance.origin_action,
                         instance.stacks,
                         instance.flat,
                         instance.dice,
                         instance.scratch,
                         instance.dc,
                         instance.save_dc});
    for (const std::uint16_t part : instance.extra_parts) hasher.add(part);
}

template <class Id, unsigned Capacity>
void hash_component(Hasher& hasher, const Conditions<Id, Capacity>& conditions) {
    hash_values(hasher, {conditions.size(), conditions.dead, conditions.in_extra_turn, conditions.owed_turn,
                         conditions.has_turn_spending, conditions.has_turn_spending ? label(conditions.turn_owner) : 0,
                         conditions.counters.size()});
    for (const std::int16_t amount : conditions.spent.amounts) hash_values(hasher, {amount});
    for (const IdSet* ids : {&conditions.immunities, &conditions.listed_actions}) {
        hash_values(hasher, {ids->end() - ids->begin()});
        for (const ConditionId id : *ids) hasher.add(id);
    }
    conditions.counters.hash_into(hasher);
    for (const Instance<Id>& instance : conditions) hash_instance(hasher, instance);
}

/// The result does not depend on the order in which `world` visits its creatures.
template <GameSystem System, class View, class Order>
Hasher hash_world(const View& world, const BasicProgress<IdOf<View>>& progress, const Order& order) {
    std::uint64_t sum = 0;
    world.each([&](IdOf<View> id) {
        const auto& creature = world.load(id);
        std::optional<Coordinates> point = creature.conditions.coordinates;
        if constexpr (requires { world.get_coordinates(id); }) point = world.get_coordinates(id);
        Hasher hasher;
        hash_values(hasher, {label(id), point.has_value(), point ? point->x : 0, point ? point->y : 0});
        for (const auto& field : System::fields) {
            if (field.info.role != StatRole::derived) hash_values(hasher, {field.get(creature.sheet)});
        }
        hash_component(hasher, creature.conditions);
        sum += hasher.value();
    });
    Hasher hasher;
    hasher.add(sum);
    const std::optional<IdOf<View>> turn = world.turn();
    hash_values(hasher, {turn.has_value(), turn ? label(*turn) : 0});
    if (order.empty()) return hasher;
    hash_values(hasher, {progress.round, progress.index, progress.turn_open, progress.redrawn});
    for (const auto& entry : order) hash_values(hasher, {label(entry.who), entry.acts});
    return hasher;
}

}  // namespace beset::detail
