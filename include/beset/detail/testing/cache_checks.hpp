// Checks of `Invariant::cache_consistency`.
#pragma once

#include <beset/detail/testing/limit_checks.hpp>
#include <beset/detail/testing/space_checks.hpp>

namespace beset::testing::detail {

/// No instance outlasts what it depends on, and a derived condition is present exactly while its test holds.
template <class System, class State>
BESET_COLD void check_dependencies(FightLog& log, const Evaluator<System, State>& evaluator, CreatureId creature_id) {
    const Rules& rules = evaluator.rules();
    for (const Instance<CreatureId>& instance : evaluator.conditions(creature_id)) {
        const bool is_unsustained = instance.sustained != 0 && !evaluator.has(instance.source, rules.sustaining);
        if (is_unsustained || !beset::detail::test_clauses(
                                  evaluator, Op::lasts_while,
                                  beset::detail::make_pair_scene(evaluator, creature_id, instance.from()), instance))
            log.check_invariant(Invariant::cache_consistency, false, rules[instance.id()].name,
                                " outlasted what it depends on");
    }
    for (const ConditionId id : std::span{rules.derived, rules.derived_count}) {
        bool is_present = false;
        for (const Instance<CreatureId>& instance : evaluator.conditions(creature_id))
            is_present |= instance.id() == id && instance.derived != 0 && instance.kind_index == 0;
        auto blank = beset::detail::make_blank_instance<CreatureId>(rules, id);
        blank.derived = 1;
        if (is_present != beset::detail::test_clauses(evaluator, Op::derived, {creature_id}, blank))
            log.check_invariant(Invariant::cache_consistency, false, rules[id].name,
                                " disagrees with the test that derives it");
    }
}

/// Rebuilds every cache of `encounter` from its instances, and compares the result with the original. Then runs
/// the other checks that need only the state.
template <class System>
BESET_COLD void check_caches(FightLog& log, const TestEncounter<System>& encounter) {
    using State = typename TestEncounter<System>::State;
    State rebuilt = encounter.position();
    const Evaluator<System, State> evaluator{encounter.rules(), rebuilt};
    rebuilt.each([&](CreatureId creature_id) {
        auto& conditions = rebuilt.creatures[index_of(creature_id)].conditions;
        conditions.cache = {};
        for (Instance<CreatureId>& instance : conditions) instance.parts = 0;
        beset::detail::build_cache(evaluator, creature_id, conditions);
        rebuilt.link(creature_id);
    });
    log.check_invariant(Invariant::cache_consistency,
                        is_same_state(rebuilt, encounter.position()) && rebuilt.links == encounter.position().links,
                        "the cached state is not what its instances imply");
    rebuilt.each([&](CreatureId creature_id) {
        check_dependencies(log, evaluator, creature_id);
        check_aura_membership(log, evaluator, creature_id);
        check_counters(log, encounter.rules(), evaluator.conditions(creature_id), evaluator.in_combat());
    });
    check_spatial_indexes(log, encounter.position());
}

}  // namespace beset::testing::detail
