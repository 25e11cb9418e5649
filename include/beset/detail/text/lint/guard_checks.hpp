// Finds tests that can never be true.
#pragma once

#include <beset/detail/grammar/case_enumerator.hpp>
#include <beset/detail/text/lint/lint_state.hpp>

namespace beset::grammar::detail {

/// A test with no operands whose result is known.
struct Assumption {
    Op test;
    bool result;
    std::string cause;
    std::int64_t payload = 0;  ///< The `Node::value` of the test.
};

/// What the `Facts` of an event imply. `location` names its hook.
inline std::vector<Assumption> list_assumptions(Facts::Mask facts, const std::string& location) {
    struct Implication {
        Facts::Mask fact;
        Op test;
        bool result;
        Role role = Role::self;
    };
    constexpr Implication implications[] = {{Facts::own_turn, Op::own_turn, true},
                                            {Facts::in_combat, Op::in_combat, true},
                                            {Facts::out_of_combat, Op::own_turn, false},
                                            {Facts::out_of_combat, Op::in_combat, false},
                                            {Facts::dead, Op::dead, true},
                                            {Facts::dead, Op::source_in_sight, false},
                                            {Facts::dead, Op::other_in_sight, false},
                                            {Facts::dead, Op::sees, false, Role::source},
                                            {Facts::dead, Op::sees, false, Role::other},
                                            {Facts::no_fumble, Op::fumble, false},
                                            {Facts::distinct_other, Op::other_is_bearer, false}};
    std::vector<Assumption> assumptions;
    for (const auto& [fact, test, result, role] : implications) {
        if ((facts & fact) == 0) continue;
        assumptions.push_back({test, result,
                               std::string{"'"} + get_form(test)->name +
                                   (result ? "' is always true in " : "' is never true in ") + location,
                               index_of(role)});
    }
    return assumptions;
}

/// False only if `tests`, which belong to `clause`, cannot all be true. `assumption` may be null.
inline bool is_satisfiable(const LintState& state, const Node& clause, std::span<const Node* const> tests,
                           int stack_limit, const Assumption* assumption = nullptr) {
    CaseEnumerator cases;
    cases.stack_limit = stack_limit;
    // `damaged` is raised, and an effect on damage is folded, once for each type.
    const bool is_on_damage =
        clause.aux == index_of(Scope::damage_dealt) || clause.aux == index_of(Scope::damage_taken);
    cases.has_several_types =
        is_effect(clause.op) ? !is_on_damage : clause.op != Op::hook || clause.value != index_of(Event::damaged);
    Formula alternatives{Formula::Kind::any};
    if (is_effect(clause.op) && clause.aux <= index_of(Scope::rolls_against)) {
        for (const Token* roll : state.english.lexicon().list_tokens(clause))
            alternatives.parts.push_back(cases.add(tests, state.english, roll->name));
    } else {
        alternatives.parts.push_back(cases.add(tests, state.english));
    }
    if (assumption == nullptr) return cases.has_case([&] { return cases.evaluate(alternatives); }).value_or(true);
    const Node assumed_test = beset::detail::node(assumption->test, assumption->payload);
    const Formula assumed = cases.add(std::array{&assumed_test}, state.english);
    return cases.has_case([&] { return cases.evaluate(alternatives) && cases.evaluate(assumed) == assumption->result; })
        .value_or(true);
}

/// Reports `clause`, with `consequence`, if `tests` cannot all be true. A plain `never` is taken to be intended.
inline void check_satisfiable(LintState& state, const Node& clause, std::span<const Node* const> tests,
                              const char* consequence, std::span<const Assumption> assumptions = {}) {
    if (tests.empty() || (tests.size() == 1 && tests[0]->op == Op::number)) return;
    const int stack_limit = state.id != no_id ? state.index[state.id].stack_limit : max_stacks;
    const auto report = [&](const std::string& cause) { state.report(clause, consequence + (": " + cause)); };
    if (!is_satisfiable(state, clause, tests, stack_limit)) {
        report(is_satisfiable(state, clause, tests, max_stacks)
                   ? "the condition's stacks go up to " + std::to_string(stack_limit) + "; raise that with \"stacks\""
                   : "its tests cannot all be true");
    }
    for (const Assumption& assumption : assumptions) {
        const bool is_tested =
            std::any_of(tests.begin(), tests.end(), [&](const Node* test) { return has_op(*test, assumption.test); });
        if (is_tested && !is_satisfiable(state, clause, tests, stack_limit, &assumption)) report(assumption.cause);
    }
}

}  // namespace beset::grammar::detail
