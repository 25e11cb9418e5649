// Finds hooks that never run, and hooks that never stop running.
#pragma once

#include <beset/detail/text/lint/step_checker.hpp>

namespace beset::grammar::detail {

/// The first `op` among the steps of `parent` that runs on the bearer whatever any test yields; null if there is none.
inline const Node* find_unconditional_step(const Node& parent, Op op) {
    for (const Node& step : children(parent)) {
        if (step.op == op && acts_on_bearer(step, {})) return &step;
        const Node* nested = step.op == Op::sequence ? find_unconditional_step(step, op) : nullptr;
        if (nested != nullptr) return nested;
    }
    return nullptr;
}

/// Whether a step of `hook` may end its instance, or take its part out of force.
constexpr bool may_end_instance(const Node& hook) {
    return contains_node(hook, [](const Node& node) {
        return is_instance_step(node) || node.op == Op::remove || node.op == Op::end_each || node.op == Op::set_stat ||
               node.op == Op::call;
    });
}

/// Whether the entry that is being checked may end during an unbroken series of extra turns.
inline bool may_end_in_extra_turns(const LintState& state) {
    if (state.id != no_id && state.index[state.id].is_included) return true;
    for (const Node& clause : children(state.get_merged_entry())) {
        const bool is_turn_hook =
            clause.op == Op::hook && (state.contexts.get_hook_context(clause).facts & Facts::own_turn) != 0;
        if (clause.op == Op::lasts_while || clause.op == Op::derived || (is_turn_hook && may_end_instance(clause)))
            return true;
        // Extra turns do not count as rounds.
        if (clause.op == Op::lasts && (&clause)[1].op != Op::rounds) return true;
    }
    return false;
}

constexpr bool has_cost(const Node& hook) {
    return find_child(hook, Op::pays) != nullptr || find_child(hook, Op::with_uses) != nullptr;
}

/// Finds the steps of a hook with no guard that raise its own event every time.
inline void check_termination(LintState& state, const Node& hook, const Context& context) {
    const bool is_conditional =
        find_child(hook, Op::when) != nullptr || find_child(hook, Op::choice) != nullptr || has_cost(hook);
    if (is_conditional || context.has(Extras::watcher) || may_end_instance(hook)) return;
    const Node* grant = find_unconditional_step(hook, Op::grant_turn);
    if (grant != nullptr && (context.facts & Facts::own_turn) != 0 && !may_end_in_extra_turns(state))
        state.advise(*grant, R"(the extra turns never end: each runs this hook again; add "unless": "extra-turn")");

    constexpr std::pair<Op, Event> raised_events[] = {
        {Op::roll, Event::before_roll},   {Op::roll, Event::rolled},        {Op::kill, Event::before_death},
        {Op::harm, Event::before_damage}, {Op::harm, Event::damaged},       {Op::harm, Event::harmed},
        {Op::heal, Event::before_heal},   {Op::shield, Event::before_heal}, {Op::apply, Event::before_apply},
        {Op::deal, Event::before_damage}, {Op::deal, Event::damaged},       {Op::deal, Event::harmed},
        {Op::deal, Event::taking_damage}, {Op::harm, Event::taking_damage}, {Op::roll, Event::after_dice}};
    for (const auto& [op, event] : raised_events) {
        const Node* step = hook.value == index_of(event) ? find_unconditional_step(hook, op) : nullptr;
        if (step == nullptr || (is_health_step(op) && step[1].op != Op::number && step[1].op != Op::dice)) continue;
        if (op == Op::apply && state.rules[state.rules.find(step->text)].is(Trait::internal)) continue;
        state.advise(*step, state.quote(*step) + " raises " + state.get_vocabulary().name_of(event) +
                                " and so runs this hook again, without end; guard the hook with \"when\"");
    }
}

/// The dead, and those who are forbidden `Permit::hooks`, run only some hooks.
inline void check_runnable(LintState& state, const Node& hook, const Context& context) {
    const auto event = static_cast<Event>(hook.value);
    const bool is_exempt = (context.facts & Facts::dead) != 0 || state.index.allows_hooks() ||
                           (state.id != no_id && state.index[state.id].is_relentless);
    std::vector<Assumption> assumptions = list_assumptions(context.facts, state.location);
    if (!is_exempt)
        assumptions.push_back({Op::dead, false, "the dead run no hooks but died, except in a relentless condition"});
    std::vector<const Node*> tests = English::list_guards(hook);
    // A hook on `hit` is selected before the damage, and its guard is tested after it.
    const bool may_be_dead = !is_exempt && event == Event::was_hit;
    check_satisfiable(state, hook, tests, "this hook never runs",
                      std::span{assumptions}.first(assumptions.size() - (may_be_dead ? 1 : 0)));
    if (event == Event::entered && state.id != no_id && state.rules[state.id].emitter == no_id)
        state.report(hook, "this hook never runs: no aura or zone gives the condition");

    // These run when the condition is no longer in force.
    if (event == Event::removed || event == Event::ended) return;
    for (const Node& clause : children(state.get_merged_entry())) {
        if (!is_exempt && affects_hooks(clause, Op::forbid) && find_child(clause, Op::when) == nullptr)
            state.report(hook, "this hook never runs: its own entry forbids 'hooks', and is not relentless");
    }
    // A part does not bring its `lasts-while`.
    if (state.id == no_id || state.index[state.id].is_included) return;
    std::erase_if(assumptions, [](const Assumption& assumption) { return assumption.test != Op::dead; });
    for (const Node& clause : children(state.get_merged_entry())) {
        if (clause.op != Op::lasts_while || !has_op(clause, Op::dead) || assumptions.empty()) continue;
        const std::array test{&clause + 1};
        if (!is_satisfiable(state, clause, test, max_stacks, assumptions.data()))
            state.report(hook, "this hook never runs: the condition lasts only while " + state.quote(*test[0]) +
                                   ", and " + assumptions[0].cause);
    }
}

inline void check_hook(LintState& state, const Node& hook) {
    const auto event = static_cast<Event>(hook.value);
    const Context context = state.contexts.get_hook_context(hook);
    state.location = std::string{"a hook on "} + state.get_vocabulary().name_of(event);
    if (!has_cost(hook) &&
        !contains_node(hook, [](const Node& node) { return is_step(node) && node.op != Op::sequence; }))
        state.report(hook, "this hook has no steps");
    check_operands(state, hook, context);
    check_runnable(state, hook, context);
    StepChecker{state, hook, context}.check_steps(hook);
    check_termination(state, hook, context);
}

}  // namespace beset::grammar::detail
