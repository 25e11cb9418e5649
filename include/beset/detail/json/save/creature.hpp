// One creature in a save: its sheet, and all of its conditions component that is not a cache.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/save/counters.hpp>
#include <beset/detail/json/save/instance.hpp>

namespace beset::json::detail {

constexpr bool is_stored(const StatInfo& stat) {
    return stat.role != StatRole::derived && stat.role != StatRole::shorthand;
}

/// Defaults are written too, so that a save does not depend on them.
template <GameSystem System>
Json write_sheet(const typename System::Sheet& sheet, const Vocabulary& vocabulary) {
    Json out = make_object(std::size(System::fields));
    for (const auto& field : System::fields) {
        if (is_stored(field.info) && field.get(sheet) != unset)
            add_member(out, field.info.name, write_stat(field.info, field.get(sheet), vocabulary));
    }
    return out;
}

/// The stat that a member of a sheet sets, or nothing. The search starts at `start_index`: saves keep the sheet's
/// order.
inline std::optional<std::size_t> find_stat(Value member, const Vocabulary& vocabulary, std::size_t start_index) {
    const std::uint64_t hash = name_hash(member.key());
    for (std::size_t i = 0; i < vocabulary.stats.size(); ++i) {
        const std::size_t stat_index = (start_index + i) % vocabulary.stats.size();
        if (is_stored(vocabulary.stats[stat_index]) && name_hash(vocabulary.stats[stat_index].name) == hash)
            return stat_index;
    }
    std::vector<std::string_view> names;
    for (const StatInfo& stat : vocabulary.stats) names.emplace_back(is_stored(stat) ? stat.name : "");
    if (member.ok()) member.fail(unknown_among(member.key(), names, "key"), true);
    return std::nullopt;
}

/// `sheet` with the default in each stat that a step of `rules` can write. A version 1 save may have any
/// value in range there.
template <GameSystem System>
typename System::Sheet reset_writable_stats(typename System::Sheet sheet, const Rules& rules) {
    typename System::Sheet defaults{};
    System::complete(defaults);
    for (const Node& node : std::span{rules.code, rules.node_count}) {
        if (node.op == Op::call) return defaults;
        if (node.op != Op::set_stat || node.value >= std::ssize(System::fields)) continue;
        const auto& field = System::fields[static_cast<std::size_t>(node.value)];
        field.set(sheet, field.get(defaults));
    }
    return sheet;
}

template <GameSystem System>
typename System::Sheet read_sheet(Value saved, const Rules& rules, DropPolicy& policy) {
    typename System::Sheet sheet{};
    std::vector<std::pair<std::size_t, int>> saved_stats;
    std::size_t next = 0;
    for (const Value member : saved.members()) {
        const std::optional<std::size_t> stat_index = find_stat(member, System::vocabulary, next);
        if (!stat_index) break;
        saved_stats.push_back(
            {*stat_index, read_stat(member, System::fields[*stat_index].info, *rules.vocabulary, policy)});
        next = *stat_index + 1;
    }
    // Completing fills in what is missing, but may also reset what the rules keep.
    for (const auto& [stat_index, value] : saved_stats) System::fields[stat_index].set(sheet, value);
    System::complete(sheet);
    for (const auto& [stat_index, value] : saved_stats) System::fields[stat_index].set(sheet, value);
    // As its own predecessor: play may leave a sheet that a new creature could not start with.
    if (!sheet_problem<System>(sheet, &sheet)) return sheet;
    const typename System::Sheet unwritten = reset_writable_stats<System>(sheet, rules);
    if (const auto error = sheet_problem<System>(unwritten, &unwritten)) saved.fail(*error);
    return sheet;
}

template <unsigned Capacity>
void write_component(Json& out, const Conditions<CreatureId, Capacity>& conditions, const Rules& rules,
                     const CreatureKeyTable& creature_keys) {
    Json immune;
    for (const ConditionId id : conditions.immunities) immune.push_back(rules[id].name);
    Json actions;
    for (const ActionId id : conditions.listed_actions) actions.push_back(rules.actions[id].name);
    Json instances;
    for (const Instance<CreatureId>& instance : conditions)
        instances.push_back(write_instance(instance, rules, creature_keys));
    write_coordinates(out, conditions.coordinates);
    add_flag(out, "dead", conditions.dead);
    add_flag(out, "in-extra-turn", conditions.in_extra_turn);
    add_flag(out, "owed-turn", conditions.owed_turn);
    add_unless_empty(out, "immune", std::move(immune));
    add_unless_empty(out, "actions", std::move(actions));
    write_counters(out, conditions.spent, conditions.counters, rules);
    if (conditions.has_turn_spending) add_member(out, "spent-in-turn-of", creature_keys[conditions.turn_owner]);
    add_unless_empty(out, "conditions", std::move(instances));
}

/// Whether `first` and `second` cannot both be held. A version 1 save may hold a condition of at most one stack several
/// times, with separate clocks.
inline bool is_duplicate(const ConditionInfo& info, const Instance<CreatureId>& first,
                         const Instance<CreatureId>& second) {
    if (first.get_kind() == InstanceKind::feature && second.get_kind() == InstanceKind::feature)
        return first.id() == second.id();
    if (!first.can_merge(second, info.stacking)) return false;
    if (first.derived != 0) return true;
    const bool either_timed = first.clock_kind != 0 || second.clock_kind != 0;
    return info.adds_stacks() && !(info.stack_limit == 1 && either_timed);
}

/// The conditions, or with `are_actions` the actions, that the list `saved[key]` names.
inline IdSet read_id_set(Value saved, std::string_view key, const Rules& rules, bool are_actions, DropPolicy& policy) {
    IdSet ids;
    for (const Value name : optional_list(saved, key)) {
        const bool is_missing = (are_actions ? rules.find_action(name.string()) : rules.find(name.string())) == no_id;
        if (is_missing &&
            policy.drop_name(are_actions ? Dropped::Kind::action : Dropped::Kind::immunity, name.string()))
            continue;
        if (const std::uint16_t id = read_entry(name, rules, are_actions); id != no_id && !ids.add(id))
            name.fail(make_error(Errc::limit, {fmt::format("'{}' can list at most {} names", key, max_immunities)}));
    }
    return ids;
}

/// Leaves the caches and the spending flags stale.
template <unsigned Capacity>
void read_component(Value saved, Conditions<CreatureId, Capacity>& conditions, const Rules& rules,
                    const CreatureKeyTable& creature_keys, DropPolicy& policy) {
    conditions.dead = read_flag(saved, "dead");
    conditions.in_extra_turn = read_flag(saved, "in-extra-turn");
    conditions.owed_turn = read_flag(saved, "owed-turn");
    conditions.coordinates = read_coordinates(saved);
    conditions.immunities = read_id_set(saved, "immune", rules, false, policy);
    conditions.listed_actions = read_id_set(saved, "actions", rules, true, policy);
    if (const Value turn_owner = saved.find("spent-in-turn-of")) {
        conditions.has_turn_spending = true;
        conditions.turn_owner = creature_keys.find(turn_owner);
    }
    for (const Value entry : optional_list(saved, "conditions")) {
        if (is_obsolete_instance(entry, rules, conditions.listed_actions)) continue;
        if (drop_instance(entry, rules, creature_keys, policy)) continue;
        const std::optional<Instance<CreatureId>> instance = read_instance(entry, rules, creature_keys, policy);
        if (!instance) return;
        const ConditionInfo& info = rules[instance->id()];
        for (const Instance<CreatureId>& other : conditions) {
            if (is_duplicate(info, other, *instance))
                entry.fail(fmt::format("{} is listed twice, but is held as one instance", info.name));
        }
        if (conditions.insert(*instance) >= 0) continue;
        entry.fail(
            instance->get_kind() == InstanceKind::applied
                ? *beset::detail::make_capacity_error(info, Capacity)
                : *beset::detail::make_capacity_error(info, conditions.innate_capacity, "features, auras and zones"));
    }
    CounterReader{conditions.spent, conditions.counters, rules, policy}.read(saved);
}

template <GameSystem System, unsigned Capacity>
Json write_creature(const Creature<System, CreatureId, Capacity>& creature, std::string_view name, std::string_view key,
                    const Rules& rules, const CreatureKeyTable& creature_keys) {
    Json out = make_object();
    add_member(out, "name", name);
    if (key != name) add_member(out, "key", key);
    if (creature.conditions.gone) {
        add_member(out, "gone", true);
        return out;
    }
    add_member(out, "sheet", write_sheet<System>(creature.sheet, *rules.vocabulary));
    write_component(out, creature.conditions, rules, creature_keys);
    return out;
}

template <GameSystem System, unsigned Capacity>
void read_creature(Value saved, Creature<System, CreatureId, Capacity>& creature, const Rules& rules,
                   const CreatureKeyTable& creature_keys, DropPolicy& policy) {
    if (read_flag(saved, "gone")) {
        saved.only({"name", "key", "gone"});
        creature.conditions.dead = creature.conditions.gone = true;
        return;
    }
    saved.only({"name", "key", "gone", "sheet", "dead", "in-extra-turn", "owed-turn", "immune", "spent", "conditions",
                "x", "y", "actions", "declared", "used", "spent-in-turn-of"});
    creature.sheet = read_sheet<System>(saved.at("sheet"), rules, policy);
    read_component(saved, creature.conditions, rules, creature_keys, policy);
}

}  // namespace beset::json::detail
