// Finds a step that does nothing with its operands or in its context, whatever steps come before it.
#pragma once

#include <beset/detail/text/lint/lint_state.hpp>

namespace beset::grammar::detail {

constexpr bool is_step(const Node& node) { return get_info(node.op).category == OpCategory::step; }

/// Whether `node` is a step that changes the instance whose hook or action is running.
constexpr bool is_instance_step(const Node& node) {
    return is_step(node) && (get_info(node.op).reads & Reads::instance) != 0;
}

constexpr bool is_health_step(Op op) {
    return op == Op::harm || op == Op::lose || op == Op::heal || op == Op::shield || op == Op::deal;
}

/// Whether `step` is certain to act on the bearer.
inline bool acts_on_bearer(const Node& step, const Context& context) {
    const Node* recipient = find_child(step, Op::to);
    return context.is_bearer(recipient != nullptr ? static_cast<Role>(recipient->value) : Role::self);
}

inline void report_no_effect(LintState& state, const Node& step, const std::string& cause) {
    state.report(step, state.quote(step) + " does nothing " + cause);
}

inline void check_step_amount(LintState& state, const Node& step) {
    const Op op = step.op;
    // A save is made even against no damage.
    const bool needs_positive = (is_health_step(op) && find_child(step, Op::with_save) == nullptr) || op == Op::repeat;
    if (needs_positive && is_number_up_to((&step)[1], 0))
        report_no_effect(state, step, "with an amount of less than 1");
    const bool needs_nonzero = op == Op::restack || op == Op::boost || op == Op::spend || op == Op::spend_uses ||
                               op == Op::push || op == Op::raise_target || op == Op::shift_degree ||
                               op == Op::add_damage;
    if (needs_nonzero && is_zero((&step)[1])) report_no_effect(state, step, "with an amount of 0");
}

/// Finds the steps that the `Facts` of their event make useless.
inline void check_step_timing(LintState& state, const Node& step, const Context& context) {
    const bool is_on_bearer = acts_on_bearer(step, context);
    const bool spends_turn_budget =
        step.op == Op::spend && state.get_vocabulary().find_declared_budget(static_cast<Permit>(step.value)) == nullptr;
    const std::string location = "in " + state.location;
    if (is_on_bearer && (context.facts & Facts::dead) != 0 && (is_health_step(step.op) || step.op == Op::kill))
        report_no_effect(state, step, location + ": the bearer is dead");
    if ((context.facts & Facts::out_of_combat) != 0 && (spends_turn_budget || step.op == Op::grant_turn))
        report_no_effect(state, step, location + ": combat is over");
    if (is_on_bearer && (context.facts & Facts::before_refill) != 0 && (spends_turn_budget || step.op == Op::refill))
        report_no_effect(state, step, location + ": the budget refills right after it; use turn-start");
}

/// Without a "dc", the save of a `deal` is against the DC of the running instance.
inline void check_deal(LintState& state, const Node& step) {
    const Node* save = find_child(step, Op::with_save);
    const Node* dc = find_child(step, Op::with_dc);
    if (save == nullptr) {
        if (dc != nullptr) state.report(*dc, R"("dc" does nothing without "save")");
        if (const Node* option = find_child(step, Op::save_negates))
            state.report(*option, R"("save-negates" does nothing without "save")");
    } else if (dc == nullptr && state.id == no_id) {
        state.report(*save, R"("save" needs a "dc")");
    } else if (dc == nullptr && !state.index[state.id].declares(Input::dc) && !state.index[state.id].is_given_dc) {
        state.advise(*save, R"("save" needs a "dc", or a condition that takes one)");
    }
}

/// A step gives an action no centre, and no targets but those of its "to".
inline void check_take(LintState& state, const Node& step, const Context& context) {
    const bool is_dead = context.is_about_bearer && (context.facts & Facts::dead) != 0;
    const char* cause = nullptr;
    for (ActionId id = state.rules.find_action(step.text); id != no_id; id = state.rules.actions[id].next) {
        const ActionInfo& action = state.rules.actions[id];
        const bool lacks_targets = action.area != 0 && action.range != 0 && find_child(step, Op::to) == nullptr;
        const bool is_relentless = action.owner != no_id && state.rules[action.owner].is(Trait::relentless);
        cause = is_dead && !is_relentless ? " cannot be taken by the dead"
                : action.is_abstract      ? " is only a trait of other actions"
                : action.needs_centre     ? " needs a centre, which a step cannot give"
                : lacks_targets           ? R"( is an area with a range, so it needs "to")"
                                          : nullptr;
        if (cause == nullptr) return;
    }
    if (cause != nullptr) state.report(step, std::string{"'take' does nothing: "} + step.text + cause);
}

/// Without "from", the pusher is the actor, or in a hook that pushes its bearer, the source of the instance.
inline void check_push(LintState& state, const Node& step, const Context& context) {
    const Node* pusher = find_child(step, Op::from);
    const bool has_other_pusher = context.has(Extras::action)
                                      ? context.has(Extras::invitation)
                                      : state.id != no_id && (context.facts & Facts::no_instance) == 0;
    const bool is_from_itself = pusher != nullptr ? context.is_self(static_cast<Role>(pusher->value))
                                                  : context.is_about_bearer && !has_other_pusher;
    if (is_from_itself)
        report_no_effect(state, step, R"(here: it needs another creature to push from; use "from" or "as")");
}

inline void check_step_in_context(LintState& state, const Node& step, const Context& context) {
    check_step_timing(state, step, context);
    check_step_amount(state, step);
    switch (step.op) {
        case Op::table:
            if (find_child(step, Op::row) == nullptr) report_no_effect(state, step, "with no rows");
            break;
        case Op::deal: check_deal(state, step); break;
        case Op::take: check_take(state, step, context); break;
        case Op::push: check_push(state, step, context); break;
        case Op::make_attack:
            if (state.get_vocabulary().attack_rolls == 0)
                state.report(step, "'attack' is an error in play: no roll of this system is an attack");
            break;
        case Op::teleport:
            if (!context.has(Extras::action)) report_no_effect(state, step, "outside an action: it has no centre");
            break;
        case Op::each_target:
            if (!context.has(Extras::action))
                state.advise(step, "'each-target' acts as a plain list of steps outside an action");
            break;
        case Op::retarget:
            if (!context.has(Extras::watcher) && context.is_bearer(static_cast<Role>(step.value)))
                state.report(step, "'retarget' names the creature that is already the target");
            break;
        default: break;
    }
}

}  // namespace beset::grammar::detail
