// The member "source" of a saved instance: its kind, the action that it comes from, and its order among riders.
#pragma once

#include <beset/detail/json/document.hpp>
#include <beset/play/position.hpp>

namespace beset::json::detail {

/// By `InstanceKind`.
inline constexpr const char* instance_kind_names[] = {"applied", "feature", "aura"};

/// Actions that share a name differ in the condition that offers them, or else in their order.
inline void write_origin_action(Json& out, ActionId action, const Rules& rules) {
    const ActionInfo& info = rules.actions[action];
    add_member(out, "action", info.name);
    if (info.owner != no_id) add_member(out, "offered-by", rules[info.owner].name);
    int variant = 0;
    for (ActionId earlier = rules.find_action(info.name); earlier != action; earlier = rules.actions[earlier].next)
        variant += rules.actions[earlier].owner == info.owner ? 1 : 0;
    if (variant != 0) add_member(out, "variant", variant);
}

/// The first action of the saved name if `rules` lack the saved variant, and `no_id` if they lack the name: a condition
/// does not need the action that applied it.
inline ActionId read_origin_action(Value source, const Rules& rules) {
    const Value owner_name = source.find("offered-by");
    const Value saved_variant = source.find("variant");
    if (!source.find("action") && !owner_name && !saved_variant) return no_id;
    const ActionId first = rules.find_action(source.at("action").string());
    const ConditionId owner =
        owner_name ? rules.find_id(beset::detail::Namespace::condition, owner_name.string()) : no_id;
    int variant = saved_variant ? saved_variant.integer(0, max_value) : 0;
    for (ActionId action = first; action != no_id; action = rules.actions[action].next) {
        if (rules.actions[action].owner == owner && variant-- == 0) return action;
    }
    return first;
}

inline Json write_instance_source(const Instance<CreatureId>& instance, const Rules& rules) {
    Json out = make_object(0);
    if (instance.get_kind() != InstanceKind::applied) add_member(out, "kind", instance_kind_names[instance.kind_index]);
    if (instance.get_origin_action() != no_id) write_origin_action(out, instance.get_origin_action(), rules);
    if (instance.age != 0) add_member(out, "age", static_cast<int>(instance.age));
    if (instance.origin_level != 0) add_member(out, "level", static_cast<int>(instance.origin_level));
    return out;
}

/// `saved` is the whole instance.
inline InstanceKind read_instance_kind(Value saved) {
    const Value kind = saved.find("source").find("kind");
    return static_cast<InstanceKind>(kind ? kind.one_of(instance_kind_names, "kind of instance") : 0);
}

inline void read_instance_source(Value saved, const Rules& rules, Instance<CreatureId>& instance) {
    const Value source = saved.find("source");
    if (!source) return;
    source.only({"kind", "action", "offered-by", "variant", "age", "level"});
    instance.set_kind(read_instance_kind(saved));
    instance.set_origin_action(read_origin_action(source, rules));
    if (const Value age = source.find("age")) instance.age = age.integer(0U, 127U) & 127U;
    if (const Value level = source.find("level")) instance.origin_level = level.integer(0U, 15U) & 15U;
}

}  // namespace beset::json::detail
