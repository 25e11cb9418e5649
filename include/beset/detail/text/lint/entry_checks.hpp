// Checks one condition, standing rule or action, clause by clause.
#pragma once

#include <beset/detail/text/lint/action_checks.hpp>
#include <beset/detail/text/lint/effect_checks.hpp>
#include <beset/detail/text/lint/feature_checks.hpp>
#include <beset/detail/text/lint/hook_checks.hpp>
#include <beset/detail/text/lint/include_checks.hpp>
#include <unordered_set>

namespace beset::grammar::detail {

/// `clause` is an `only_if`, a `lasts_while`, a `derived`, a `lasts`, or a default value or DC.
inline void check_lifetime(LintState& state, const Node& clause) {
    Context context = clause.op == Op::derived ? ContextTable::derived_context : ContextTable::instance_context;
    const bool is_test_clause = clause.op == Op::only_if || clause.op == Op::lasts_while || clause.op == Op::derived;
    if (clause.op == Op::only_if || !is_test_clause) context.facts |= Facts::new_instance;
    state.location = std::string{"\""} + get_form(clause.op)->name + '"';
    check_operands(state, clause, context);
    if (clause.op == Op::initial_value && !takes_value(state.rules[state.id]))
        state.advise(clause, "no rule reads the value of this condition");
    if (!is_test_clause) return;
    check_satisfiable(
        state, clause, std::array{&clause + 1},
        clause.op == Op::only_if ? "this condition can never be applied" : "this condition can never be in force");
}

/// `clause` is an `immune_to` or a `suppresses`.
inline void check_immunity(LintState& state, const Node& clause) {
    if (beset::detail::includes_condition(state.rules, state.id, state.rules.find(clause.text)))
        state.advise(clause, "this blocks the condition itself, or one of its own parts");
}

/// Finds the clauses about applied instances in a condition that never has one.
inline void check_has_instances(LintState& state, const Node& clause) {
    const bool is_about_application =
        clause.op == Op::lasts || (clause.op == Op::hook && clause.value == index_of(Event::applied));
    const bool is_about_instance =
        is_about_application || clause.op == Op::stacking || (clause.op == Op::hook && !is_inherited(clause));
    if (state.id == no_id || !is_about_instance) return;
    if (const ConditionId target = state.rules[state.id].stands_for; target != no_id) {
        state.report(clause, std::string{"this does nothing: applying the condition applies "} +
                                 state.rules[target].name + " instead");
    }
    // An aura or a zone raises `applied` too.
    const bool is_given_by_aura = clause.op == Op::hook && state.rules[state.id].emitter != no_id;
    if (is_about_application && !is_given_by_aura && is_never_applied(state.get_merged_entry()))
        state.report(clause, "this does nothing: the condition can never be applied");
}

inline void check_clause(LintState& state, const Node& clause) {
    if (state.id != no_id && state.rules[state.id].is(Trait::feature)) check_feature_clause(state, clause);
    check_has_instances(state, clause);
    switch (clause.op) {
        case Op::hook: check_hook(state, clause); break;
        case Op::includes: check_include(state, clause); break;
        case Op::inflicts: check_inflicts(state, clause); break;
        case Op::stands_for: check_applicable(state, clause); break;
        case Op::aura:
        case Op::zone: check_emanation(state, clause); break;
        case Op::uses: check_uses(state, clause); break;
        case Op::trait: check_trait(state, clause); break;
        case Op::offers:
        case Op::invites: check_action(state, (&clause)[1], clause.op == Op::invites); break;
        case Op::takes:
            if (clause.value >= first_flag_input) state.report(clause, R"(a flag is always optional; write "accepts")");
            break;
        case Op::immune_to:
        case Op::suppresses: check_immunity(state, clause); break;
        case Op::only_if:
        case Op::lasts_while:
        case Op::derived:
        case Op::initial_value:
        case Op::initial_dc:
        case Op::lasts: check_lifetime(state, clause); break;
        default:
            if (is_effect(clause.op)) check_effect(state, clause);
    }
}

constexpr bool is_fallback(const Node& node) { return node.op == Op::trait && node.value == index_of(Trait::fallback); }

/// Whether `rules` lack the condition, the uses or the action that `node` names.
inline bool is_dangling(const Rules& rules, const Node& node) {
    switch (get_info(node.op).payload) {
        case Payload::condition: return rules.find(node.text) == no_id;
        case Payload::counted: return rules.find_id(beset::detail::Namespace::condition, node.text) == no_id;
        case Payload::action: return rules.find_action(node.text) == no_id;
        default: return false;
    }
}

/// Whether a later layer has dropped `entry` or something that it names, or has made it a standing rule; or whether it
/// is a fallback that an earlier layer made needless.
inline bool is_superseded(const Rules& rules, const Node& entry) {
    const ConditionId id = entry.op != Op::action ? rules.find(entry.text) : no_id;
    const bool is_standing = entry.op != Op::action && id == no_id;
    if (id != no_id && contains_node(entry, is_fallback) && !contains_node(get_entry(rules, id), is_fallback))
        return true;
    return (is_standing && entry.op == Op::condition) || contains_node(entry, [&](const Node& node) {
               const bool is_rule_clause = node.op == Op::hook || node.op == Op::uses;
               return (is_standing && get_info(node.op).category == OpCategory::clause && !is_rule_clause) ||
                      is_dangling(rules, node);
           });
}

/// A host may read any declared word, and deals damage of a declared type.
inline void check_declaration(LintState& state, const Node& entry) {
    const auto kind = static_cast<WordKind>(entry.aux);
    const Vocabulary& vocabulary = state.get_vocabulary();
    const std::optional<unsigned> index =
        kind == WordKind::budget ? find_name(vocabulary.permits, entry.text) : vocabulary.find_word(kind, entry.text);
    if (kind != WordKind::damage_type && index && !state.index.is_word_read(kind, *index))
        state.advise(entry, std::string{"no rule reads the declared word '"} + entry.text + "'");
}

inline void check_entry(LintState& state, const Node& entry) {
    if (entry.op == Op::drop || entry.op == Op::drop_action || entry.op == Op::attribution) return;
    state.entry = &entry;
    if (entry.op == Op::declare) {
        check_declaration(state, entry);
        return;
    }
    if (is_superseded(state.rules, entry)) return;
    state.id = entry.op == Op::action ? no_id : state.rules.find(entry.text);
    if (entry.op == Op::action) {
        check_action(state, entry, false);
        return;
    }
    const bool is_referenced = state.id != no_id && state.index[state.id].is_referenced;
    if (entry.size == 1 && (entry.op == Op::amend || !is_referenced))
        state.advise(entry, "this is empty, so it does nothing");
    if (entry.op == Op::condition && state.rules[state.id].is(Trait::internal) && !is_referenced &&
        find_child(entry, Op::derived) == nullptr)
        state.advise(entry, "this condition is internal, and no rule refers to it");
    std::unordered_set<std::string> descriptions;
    const Node* stacking = nullptr;
    for (const Node& clause : children(entry)) {
        if (clause.op == Op::stacking && std::exchange(stacking, &clause) != nullptr)
            state.report(clause, R"(this overrides an earlier "stacks" or "stacking")");
        if ((is_effect(clause.op) || clause.op == Op::includes) &&
            !descriptions.insert(fold_text(state.english.describe_clause(clause).text)).second)
            state.advise(clause, "this repeats an earlier clause");
        check_clause(state, clause);
    }
}

}  // namespace beset::grammar::detail
