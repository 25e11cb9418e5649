// Checks of `Invariant::legal_actions`.
#pragma once

#include <beset/detail/testing/fight_context.hpp>
#include <beset/detail/testing/transcript.hpp>

namespace beset::testing::detail {

/// Takes `action` with no arguments, on a copy of `encounter`. Unless that is an error, it must be paid for exactly if
/// `is_listed`.
template <class System>
BESET_COLD void check_listing(FightLog& log, TestEncounter<System> encounter, const char* action, CreatureId actor,
                              CreatureId target, bool is_listed) {
    const Rules& rules = encounter.rules();
    TestCommand command{TestCommand::Kind::act, action, by(actor, target)};
    if (rules.actions[rules.find_action(action)].needs_centre)
        command.point = encounter.position().load(actor).conditions.coordinates.value_or(Coordinates{});
    const CommandResult result = execute_command(encounter, command);
    if (result.error) return;
    log.check_invariant(Invariant::legal_actions, ActionResult{{result.refusal}}.is_paid() == is_listed,
                        is_listed ? "it is listed, but refused: " : "it is not listed, but allowed: ",
                        format_command(*rules.vocabulary, command));
}

template <class System>
BESET_COLD void check_legal_action(FightLog& log, const TestEncounter<System>& encounter,
                                   const LegalAction<CreatureId>& action, CreatureId actor) {
    const Rules& rules = encounter.rules();
    const ActionId first = rules.find_action(action.name);
    const bool is_targeted = !rules.actions[first].needs_centre && beset::detail::takes_any_target(rules, first);
    if (!action.done() || !is_targeted) check_listing(log, encounter, action.name, actor, actor, action.done());
    if (!is_targeted) return;
    encounter.position().each([&](CreatureId target) {
        const bool is_listed = std::find(action.targets.begin(), action.targets.end(), target) != action.targets.end();
        // The list omits the dead, and an attack on the actor.
        if (is_listed || (target != actor && !encounter.position().load(target).conditions.dead))
            check_listing(log, encounter, action.name, actor, target, is_listed);
    });
}

/// Compares the list of `actor` with that in reference mode, and two of its entries with taking the action.
template <class System>
BESET_COLD void check_legal_actions(FightContext<System>& context, CreatureId actor) {
    using Action = LegalAction<CreatureId>;
    Result<std::vector<Action>> actions = context.encounter.list_actions(actor);
    const bool is_limit = !actions && actions.error().code == Errc::limit;
    if (!actions && !is_limit)
        context.log.check_invariant(
            is_termination_error(actions.error()) ? Invariant::termination : Invariant::legal_actions, false,
            "listing the actions failed: ", actions.error().message);
    if (!actions || actions->empty()) return;
    if (context.reference_encounter) {
        const Result<std::vector<Action>> reference = context.reference_encounter->list_actions(actor);
        const auto is_same = [](const Action& left, const Action& right) {
            return left.refusal.kind == right.refusal.kind && left.targets == right.targets;
        };
        context.log.check_invariant(
            Invariant::size_independence,
            reference && std::equal(actions->begin(), actions->end(), reference->begin(), reference->end(), is_same),
            "padding changed the legal actions of ", LineBuilder::format_creature_id(actor));
    }
    std::sort(actions->begin(), actions->end(),
              [](const Action& left, const Action& right) { return name_hash(left.name) < name_hash(right.name); });
    // A creature's own attack is an argument that the list does not give.
    TestEncounter<System> unarmed = context.encounter;
    unarmed.arm(actor, {});
    for (const Action& action : context.generator.pick_subset(*actions, 2))
        check_legal_action(context.log, unarmed, action, actor);
}

}  // namespace beset::testing::detail
