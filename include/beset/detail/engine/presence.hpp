// Whether a creature has a condition, in what strength, and whether it is immune to one.
#pragma once

#include <beset/dice/mean.hpp>
#include <beset/play/conditions.hpp>

namespace beset::detail {

/// Whether `condition` is on the path of includes from `root` to its part `slot`.
inline bool is_on_path(const Rules& rules, ConditionId root, unsigned slot, ConditionId condition) {
    for (; rules.part(root, slot).condition != condition; slot = rules.part(root, slot).parent) {
        if (slot == 0) return false;
    }
    return true;
}

/// Whether `root` is `condition`, or includes it by any path.
inline bool includes_condition(const Rules& rules, ConditionId root, ConditionId condition) {
    const Part* parts = &rules.part(root, 0);
    return std::any_of(parts, parts + rules[root].part_count,
                       [&](const Part& part) { return part.condition == condition; });
}

/// The value of `argument` for `action`, which may be `no_id`, when a request gives none.
inline int get_preset(const Rules& rules, ActionId action, Arg argument) {
    int value = rules.vocabulary->args[index_of(argument)].fallback;
    if (action == no_id) return value;
    for (std::uint32_t index = rules.actions[action].first_option; index < rules.actions[action].first_clause;
         ++index) {
        const Node* clause = rules.code + rules.clauses[index];
        if (clause->op == Op::preset && clause->value == index_of(argument)) value = static_cast<int>(clause[1].value);
    }
    return value;
}

/// The sum of the counters of `kind` over the levels of `budget`; nothing if it has none.
inline std::optional<int> sum_budget_counters(const Counters& counters, CounterKind kind, Permit budget) {
    std::optional<int> sum;
    for (unsigned index = 0; index < counters.size(); ++index) {
        const CounterKey key = counters.get_key(index);
        if (key.get_kind() == kind && key.get_budget() == budget)
            sum = saturate(std::int64_t{sum.value_or(0)} + counters.get_value(index));
    }
    return sum;
}

/// The slot of an unqualified part of `instance` that is `condition` and is in force, or -1.
template <class Id>
int find_part(const Rules& rules, const Instance<Id>& instance, ConditionId condition, ConditionId ignoring = no_id) {
    for (std::uint32_t rest = instance.parts; rest != 0; rest &= rest - 1) {
        const unsigned slot = lowest_bit(rest);
        const Part& part = rules.part(instance.id(), slot);
        if (part.condition != condition || part.qualified) continue;
        if (ignoring == no_id || !is_on_path(rules, instance.id(), slot, ignoring)) return static_cast<int>(slot);
    }
    return -1;
}

/// Zero if `condition` is not in force; otherwise the stacks of its own instances, and at least one.
template <class Id, unsigned Capacity>
BESET_OUTLINE int count_stacks(const Rules& rules, const Conditions<Id, Capacity>& conditions, ConditionId condition,
                               ConditionId ignoring) {
    bool is_present = false;
    int sum = 0;
    for (const Instance<Id>& instance : conditions) {
        is_present = is_present || find_part(rules, instance, condition, ignoring) >= 0;
        if (instance.id() == condition && instance.in_force()) sum += instance.stacks;
    }
    return is_present ? greater(sum, 1) : 0;
}

template <class Id, unsigned Capacity>
BESET_OUTLINE int count_tagged_stacks(const Conditions<Id, Capacity>& conditions, ConditionId condition, unsigned tag) {
    int sum = 0;
    for (const Instance<Id>& instance : conditions) {
        if (instance.id() == condition && instance.in_force() && instance.tag == tag) sum += instance.stacks;
    }
    return sum;
}

/// By mean value, then DC, then stacks.
template <class Id>
BESET_COLD bool is_stronger(const Instance<Id>& a, const Instance<Id>& b) {
    const double first = mean(a.value());
    const double second = mean(b.value());
    if (first > second || first < second) return first > second;
    return a.dc != b.dc ? a.dc > b.dc : a.stacks > b.stacks;
}

/// The strongest instance that brings `condition`, unqualified, or null. With `source`, only its instances count.
template <class Id, unsigned Capacity>
BESET_OUTLINE const Instance<Id>* find_strongest(const Rules& rules, const Conditions<Id, Capacity>& conditions,
                                                 ConditionId condition,
                                                 std::type_identity_t<std::optional<Id>> source = {}) {
    const Instance<Id>* strongest = nullptr;
    for (const Instance<Id>& instance : conditions) {
        if ((source && !instance.is_from(*source)) || find_part(rules, instance, condition) < 0) continue;
        if (strongest == nullptr || is_stronger(instance, *strongest)) strongest = &instance;
    }
    return strongest;
}

/// A condition in force that is immune to `condition`, or with `counts_suppression` suppresses it; or `no_id`.
template <class Id, unsigned Capacity>
BESET_OUTLINE ConditionId find_blocker(const Rules& rules, const Conditions<Id, Capacity>& conditions,
                                       ConditionId condition, bool counts_suppression) {
    for (const Instance<Id>& instance : conditions) {
        if ((rules[instance.id()].masks.blocked_conditions & get_filter_bit(condition)) == 0) continue;
        for (std::uint32_t rest = instance.parts; rest != 0; rest &= rest - 1) {
            const Part& part = rules.part(instance.id(), lowest_bit(rest));
            for (const std::uint32_t node : rules.get_clauses(part.condition)) {
                const Node& clause = rules.code[node];
                const bool blocks = clause.op == Op::immune_to || (counts_suppression && clause.op == Op::suppresses);
                if (blocks && clause.ref == condition && !part.qualified) return part.condition;
            }
        }
    }
    return no_id;
}

/// Whether an immunity refuses `condition`, or with `counts_suppression`, whether anything keeps it out of force.
template <class Id, unsigned Capacity>
BESET_OUTLINE bool is_blocked(const Rules& rules, const Conditions<Id, Capacity>& conditions, ConditionId condition,
                              bool counts_suppression = false) {
    return conditions.immunities.has(condition) ||
           find_blocker(rules, conditions, condition, counts_suppression) != no_id;
}

}  // namespace beset::detail
