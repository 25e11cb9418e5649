// Finds includes whose part does less than it does by itself, or acts on its parent.
#pragma once

#include <beset/detail/text/lint/step_checker.hpp>

namespace beset::grammar::detail {

/// Whether the compiler made the test of `include`, in the condition that is being checked, a `Part::qualifier`.
inline bool has_qualifier(const LintState& state, const Node& include) {
    const Node* guard_option = find_child(include, Op::when);
    if (guard_option == nullptr) return false;
    const Node* test = guard_option + 1;
    const auto has_same_op = [](const Node& first, const Node& second) { return first.op == second.op; };
    for (unsigned slot = 1; slot < state.rules[state.id].part_count; ++slot) {
        const Part& part = state.rules.part(state.id, slot);
        if (part.parent != 0 || part.qualifier == 0 || part.condition != state.rules.find(include.text)) continue;
        const Node* qualifier = state.rules.code + part.qualifier;
        if (std::equal(test, after(test), qualifier, after(qualifier), has_same_op)) return true;
    }
    return false;
}

/// The first `end` or `restack` below `parent` that no test of `direct` guards; null if there is none.
inline const Node* find_step_on_parent(const Node& parent) {
    for (const Node& child : children(parent)) {
        if (child.op == Op::end || child.op == Op::restack) return &child;
        if (!is_step(child) && has_op(child, Op::direct)) return nullptr;
        if (const Node* step = is_step(child) ? find_step_on_parent(child) : nullptr) return step;
    }
    return nullptr;
}

/// `hook` belongs to `part`, which `include` brings. A step on the parent is taken to be intended if the part is
/// internal, if it restacks a parent that has stacks, or if the parent has such a step on the same event.
inline void check_part_hook(LintState& state, const Node& include, const ConditionInfo& part, const Node& hook) {
    const Node* step = part.is(Trait::internal) || !is_inherited(hook) ? nullptr : find_step_on_parent(hook);
    if (step == nullptr || hook.value == index_of(Event::ended) ||
        (step->op == Op::restack && state.index[state.id].stack_limit > 1))
        return;
    for (const Node& clause : children(state.get_merged_entry())) {
        if (clause.op == Op::hook && clause.value == hook.value && find_step_on_parent(clause) != nullptr) return;
    }
    const std::string event = state.get_vocabulary().name_of(static_cast<Event>(hook.value));
    state.advise(include, state.quote(*step) + " in the " + event + " hook of " + part.name + " acts on " +
                              state.entry->text +
                              R"( itself, whose instance a part shares; use "inflicts", or state it )" +
                              R"(with an "ends-on" for )" + event);
}

inline void check_include(LintState& state, const Node& include) {
    const ConditionId id = state.rules.find(include.text);
    const bool is_situational = has_qualifier(state, include);
    // With "always-present", the part is fully in force, and only its effects and hooks are subject to the test.
    const bool is_partial = is_situational && include.aux == 0;
    const std::optional<Context> context = is_situational ? state.contexts.find_part_context(id) : Context{};
    // Of several hooks that act on the parent, one that always does is the most useful to report.
    std::vector<std::pair<const ConditionInfo*, const Node*>> guarded_hooks;
    for (unsigned slot = 0; slot < state.rules[id].part_count; ++slot) {
        const ConditionId part_id = state.rules.part(id, slot).condition;
        const ConditionInfo& part = state.rules[part_id];
        for (const Node& clause : children(get_entry(state.rules, part_id))) {
            if (is_partial && (clause.op == Op::immune_to || clause.op == Op::suppresses)) {
                state.advise(include, state.quote(clause) + " of " + part.name +
                                          " does nothing under a test on the situation; cancel 'before-apply' instead");
            }
            if (is_partial && (clause.op == Op::aura || clause.op == Op::zone || clause.op == Op::uses))
                state.advise(include,
                             state.quote(clause) + " of " + part.name + " does nothing under a test on the situation");
            if (clause.op != Op::hook) continue;
            if (find_child(clause, Op::when) != nullptr)
                guarded_hooks.emplace_back(&part, &clause);
            else
                check_part_hook(state, include, part, clause);
        }
    }
    for (const auto& [part, hook] : guarded_hooks) check_part_hook(state, include, *part, *hook);
    state.location = std::string{"the situation of "} + state.rules[id].name;
    for (const Node& option : children(include)) {
        if (option.op == Op::with_value) {
            check_expressions(state, option, include, ContextTable::part_value_context);
            if (!takes_value(state.rules[id]))
                state.report(option, std::string{state.rules[id].name} + " has no use for a value");
        } else if (context) {
            check_expressions(state, option, include, *context);
        }
    }
    if (!context) {
        state.report(include, std::string{"a test on the situation applies only to a part's effects and hooks, and "} +
                                  state.rules[id].name + " has none");
    }
    check_satisfiable(state, include, English::list_guards(include), "this never applies");
}

}  // namespace beset::grammar::detail
