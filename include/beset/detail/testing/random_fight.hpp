// One random fight of the conformance suite.
#pragma once

#include <beset/detail/testing/action_checks.hpp>
#include <beset/detail/testing/command_checker.hpp>
#include <beset/detail/testing/order_checks.hpp>
#include <beset/detail/testing/query_checker.hpp>

namespace beset::testing::detail {

struct FightOptions {
    std::int64_t fight_number;  ///< For the `case` line.
    std::uint64_t seed;
    int command_count;
};

/// Runs one randomly chosen check that leaves the encounter unchanged. The encounter must have a creature.
template <class System>
BESET_COLD void run_random_check(FightContext<System>& context) {
    CommandGenerator& generator = context.generator;
    QueryChecker<System> checker{context};
    const CreatureId creature_id = generator.pick_creature();
    switch (generator.random_index(9)) {
        case 0:
        case 1: checker.check_roll(generator.make_roll(creature_id)); break;
        case 2:
            checker.check_stats(creature_id);
            checker.check_permits(creature_id);
            check_capacity(context.log, context.encounter.position().load(creature_id).conditions);
            break;
        case 3:
        case 4: {
            TestCommand command = generator.make_damage(creature_id);
            command.request.damage = generator.random_between(0, 19);
            checker.check_damage(command);
            break;
        }
        case 5: {
            // In combat, most actions are legal only on the creature's own turn.
            const CreatureId current = context.encounter.position().turn().value_or(creature_id);
            check_legal_actions(context,
                                context.encounter.contains(current) && !generator.one_in(4) ? current : creature_id);
            break;
        }
        default: check_order_independence(context, creature_id);
    }
}

/// Executes random commands, with checks after each, until the first violation. `reference_rules` and `round_trip` may
/// be null.
template <GameSystem System>
BESET_COLD FightLog run_random_fight(const Registry<System>& rules, const Registry<System>* reference_rules,
                                     typename CommandChecker<System>::RoundTrip round_trip,
                                     const FightOptions& options) {
    FightContext<System> context{CommandGenerator{rules, get_default_stats<System>(), Rng{options.seed, 1}},
                                 TestEncounter<System>{rules, ScriptedDice{Rng{options.seed}}}};
    if (reference_rules != nullptr) context.reference_encounter.emplace(*reference_rules, context.encounter.chance());
    context.log.header =
        "case Fight " + std::to_string(options.fight_number) + "\nseed " + std::to_string(options.seed) + '\n';
    CommandChecker<System> checker{context, round_trip};
    context.generator.observe_state(context.encounter.position());
    for (int index = 0; index < options.command_count && !context.log.violation; ++index) {
        checker.execute_and_check(context.generator.generate_command());
        context.generator.observe_state(context.encounter.position());
        // The first three commands add the creatures.
        if (index >= 3 && context.generator.has_creatures() && !context.log.violation) run_random_check(context);
    }
    return std::move(context.log);
}

}  // namespace beset::testing::detail
