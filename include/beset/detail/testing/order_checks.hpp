// Checks of `Invariant::order_independence`.
#pragma once

#include <beset/detail/testing/fight_context.hpp>
#include <beset/detail/testing/transcript.hpp>

namespace beset::testing::detail {

/// Executes an `apply` command. Returns false if the application is not independent: it has hooks on its own lifecycle,
/// fails, or has any side effect other than on derived conditions.
template <class System>
BESET_COLD bool apply_independently(TestEncounter<System>& encounter, const TestCommand& command) {
    const Rules& rules = encounter.rules();
    const ConditionId id = rules.find(command.name);
    // A default value may read the state.
    if (id == no_id || rules[id].stands_for != no_id || rules[id].has_defaults || command.application.unless ||
        command.application.concentration != Concentration::no)
        return false;
    for (unsigned slot = 0; slot < rules[id].part_count; ++slot) {
        if (rules[rules.part(id, slot).condition].own_events != 0) return false;
    }
    const Node* clock = rules.code + rules[id].default_clock;
    if (clock->op == Op::rounds && clock[1].op != Op::number) return false;  // So may a default duration.
    const CreatureId bearer = command.request.actor;
    // Its age relative to a derived instance would depend on the order, and so would what a before phase reads.
    if (find_child(rules.code[rules[id].node], Op::derived) != nullptr ||
        has_hook(encounter, bearer, Event::before_apply))
        return false;
    const auto before = encounter.position().load(bearer);
    const std::optional<Rng> dice_before = encounter.chance().fallback();
    const CommandResult result = execute_command(encounter, command);
    for (const Record<CreatureId>& record : encounter.events()) {
        if (record.cause.reason != Reason::command && record.cause.reason != Reason::derived) return false;
    }
    const auto& after = encounter.position().load(bearer);
    return !result.error && !result.refusal && before.sheet == after.sheet &&
           before.conditions.spent == after.conditions.spent &&
           before.conditions.counters == after.conditions.counters && dice_before == encounter.chance().fallback();
}

/// Applies two random conditions in both orders, on copies of the encounter, and compares the states.
template <class System>
BESET_COLD void check_order_independence(FightContext<System>& context, CreatureId creature_id) {
    CommandGenerator& generator = context.generator;
    const TestCommand first = generator.make_application(creature_id);
    const TestCommand second =
        generator.make_application(generator.one_in(4) ? generator.pick_creature() : creature_id);
    const auto is_rider = [&rules = context.encounter.rules()](const TestCommand& command) {
        const ConditionId id = rules.find(command.name);
        return id != no_id && (rules[id].masks.flags & beset::detail::CacheFlags::rider) != 0;
    };
    // `Instance::age` keeps the order of riders.
    if (same_name(first.name, second.name) || (is_rider(first) && is_rider(second))) return;
    TestEncounter<System> in_order = context.encounter;
    if (!apply_independently(in_order, first) || !apply_independently(in_order, second)) return;
    TestEncounter<System> reversed = context.encounter;
    if (!apply_independently(reversed, second) || !apply_independently(reversed, first)) return;
    const Vocabulary& vocabulary = *context.encounter.rules().vocabulary;
    context.log.check_invariant(Invariant::order_independence, is_same_state(reversed.position(), in_order.position()),
                                "the order of these two matters:\n  ",
                                format_command(vocabulary, first) + "\n  " + format_command(vocabulary, second));
}

}  // namespace beset::testing::detail
