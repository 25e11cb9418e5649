// Checks features, auras, zones and uses.
#pragma once

#include <beset/detail/text/lint/step_checker.hpp>

namespace beset::grammar::detail {

/// `clause` is the trait `feature`. A profile gives a feature a value and nothing else.
inline void check_feature_inputs(LintState& state, const Node& clause) {
    const ConditionInfo& info = state.rules[state.id];
    const char* input = info.needs(Input::source)           ? "a source"
                        : info.needs(Input::dc)             ? "a DC"
                        : (info.required & tag_inputs) != 0 ? "a tag"
                                                            : nullptr;
    if (input != nullptr)
        state.report(clause, std::string{"no creature can have this feature: it needs "} + input +
                                 ", and a feature takes only a value");
}

/// Finds the clauses of a feature that only an application reads.
inline void check_feature_clause(LintState& state, const Node& clause) {
    const bool is_part = state.index[state.id].can_be_applied;
    const bool is_unused_input =
        clause.op == Op::accepts && clause.size == 1 && (1U << clause.value & value_inputs) == 0;
    if (clause.op == Op::lasts || clause.op == Op::only_if || clause.op == Op::stands_for)
        state.report(clause, "this does nothing: a feature is never applied");
    else if (!is_part && (clause.op == Op::stacking || clause.op == Op::zone || is_unused_input))
        state.report(clause, "this does nothing: a feature has one stack, no centre, and no input but a value");
    else if (clause.op == Op::granted_by && needs_value(state.rules[state.id]))
        state.report(clause, R"(a granted feature gets no value; add "default-value")");
    else if (clause.op == Op::granted_by && state.get_vocabulary().action_lists.empty())
        state.advise(clause, "no sheet can list this action: the rules declare no action list");
}

inline void check_trait(LintState& state, const Node& clause) {
    if (clause.value == index_of(Trait::feature)) check_feature_inputs(state, clause);
    if (clause.value == index_of(Trait::decays) && state.rules[state.id].stack_limit == 1)
        state.report(clause, R"('decays' does nothing: the condition's stacks go up to 1; raise that with "stacks")");
}

/// `clause` is an aura or a zone. It passes on its bearer as the source, and the tag of its instance.
inline void check_emanation(LintState& state, const Node& clause) {
    state.location = "the radius of an aura or a zone";
    check_expressions(state, clause, clause, Context{});
    if (is_number_up_to((&clause)[1], -1)) state.advise(clause, "a negative radius acts as 0");
    state.location = "an aura or a zone";
    for (const Node& option : children(clause)) {
        if (is_option(option.op)) check_expressions(state, option, clause, ContextTable::emanation_context);
    }
    check_satisfiable(state, clause, English::list_guards(clause), "no creature is ever in this");

    const ConditionId id = state.rules.find(clause.text);
    const ConditionInfo& info = state.rules[id];
    check_given_inputs(state, clause, info, true);
    if (needs_tag(info) && !state.index[state.id].has_tag(tag_inputs))
        state.report(clause,
                     std::string{info.name} + " needs a tag, and " + state.entry->text + " has none to pass on");
    if (const Node* dc = find_child(clause, Op::with_dc); dc != nullptr && !state.index[id].reads_dc)
        state.advise(*dc, std::string{info.name} + " has no use for a DC");
}

inline void check_uses(LintState& state, const Node& clause) {
    state.location = "\"uses\"";
    check_operands(state, clause, Context{});
    if (is_number_up_to((&clause)[1], 0)) state.report(clause, "less than 1 use can never be spent");
    const Node* recharge = find_child(clause, Op::with_recharge);
    const Node* die = find_child(clause, Op::with_die);
    if (die != nullptr && recharge == nullptr) state.report(*die, R"("die" does nothing without "recharge")");
    if (recharge != nullptr && recharge[1].op == Op::number && (die == nullptr || die[1].op == Op::number) &&
        recharge[1].value > (die != nullptr ? die[1].value : 6))
        state.report(*recharge, "the recharge die never shows " + std::to_string(recharge[1].value));
    const ConditionId id = state.rules.find_id(beset::detail::Namespace::condition, state.entry->text);
    if (id != no_id && !state.index[id].has_spent_uses)
        state.advise(clause, "no hook, step or action spends these uses");
}

}  // namespace beset::grammar::detail
