// Checks of `Invariant::creature_limits`.
#pragma once

#include <beset/detail/testing/fight_context.hpp>

namespace beset::testing::detail {

/// Whether `value` is valid for the counter `key` among `counters`.
inline bool is_counter_in_range(const Rules& rules, const Counters& counters, CounterKey key, int value) {
    switch (key.get_kind()) {
        case CounterKind::stat: {
            const StatInfo& info = rules.vocabulary->stats[index_of(key.get_stat())];
            return value >= info.minimum && value <= info.maximum && value != info.fallback;
        }
        case CounterKind::budget_size: return value >= 0;
        case CounterKind::budget_spent: {
            const int default_size = rules.vocabulary->find_declared_budget(key.get_budget())->fallback;
            return value > 0 &&
                   value <=
                       counters.find(CounterKey::for_size(key.get_budget(), key.get_level())).value_or(default_size);
        }
        case CounterKind::uses_spent: break;
    }
    // A count that is not a literal may have fallen since the uses were spent.
    const Node& count = rules.code[rules[key.get_entry()].uses + 1];
    return value > 0 && (count.op != Op::number || value <= count.value);
}

/// Each counter is in its range, and what a turn restores is spent only in combat and is flagged for the scheduler.
template <class Component>
BESET_COLD void check_counters(FightLog& log, const Rules& rules, const Component& conditions, bool is_in_combat) {
    const Counters& counters = conditions.counters;
    bool is_valid = true;
    for (unsigned index = 0; index < counters.size(); ++index) {
        const CounterKey key = counters.get_key(index);
        const std::optional<Period> period = beset::detail::find_period(rules, key);
        is_valid &= is_counter_in_range(rules, counters, key, counters.get_value(index));
        if (period == Period::turn) is_valid &= is_in_combat && conditions.has_turn_spending;
        if (period == Period::round) is_valid &= is_in_combat && conditions.has_round_spending;
        if (beset::detail::find_recharge(rules, key) != nullptr) is_valid &= conditions.has_round_spending;
    }
    log.check_invariant(Invariant::creature_limits, is_valid,
                        "a declared stat, a budget or a count of uses is out of range, or will not be restored");
}

/// Fills a copy of `conditions`, which must then hold exactly its capacity of applied instances.
template <class Component>
BESET_COLD void check_capacity(FightLog& log, Component conditions) {
    while (conditions.insert({.condition = max_conditions - 1}) >= 0) continue;
    const auto applied_count = std::count_if(conditions.begin(), conditions.end(), [](const auto& instance) {
        return instance.get_kind() == InstanceKind::applied;
    });
    log.check_invariant(Invariant::creature_limits, applied_count == Component::capacity,
                        "features, auras or zones count against the capacity for applied instances");
}

/// The conditions of the instances of `conditions` that are features with no `lasts_while` or `only_if`.
template <class Component>
std::vector<ConditionId> list_lasting_features(const Rules& rules, const Component& conditions) {
    std::vector<ConditionId> features;
    for (const auto& instance : conditions) {
        if (instance.get_kind() == InstanceKind::feature && !rules[instance.id()].has_precondition)
            features.push_back(instance.id());
    }
    return features;
}

/// Only a command that gives a profile to a creature, or deletes it, changes its features.
template <class State>
BESET_COLD void check_features_persist(FightLog& log, const Rules& rules, const State& before, const State& after,
                                       const TestCommand& command) {
    const bool is_edit = command.kind == TestCommand::Kind::set || command.kind == TestCommand::Kind::leave;
    before.each([&](CreatureId creature_id) {
        if (is_edit && creature_id == command.request.actor) return;
        log.check_invariant(Invariant::creature_limits,
                            list_lasting_features(rules, before.load(creature_id).conditions) ==
                                list_lasting_features(rules, after.load(creature_id).conditions),
                            "the command changed the features of a creature");
    });
}

}  // namespace beset::testing::detail
