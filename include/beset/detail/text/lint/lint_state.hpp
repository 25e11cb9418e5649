// What the checks of `lint` share: the tables of the ruleset, the entry that is being checked, and the findings.
#pragma once

#include <beset/detail/text/lint/context_table.hpp>
#include <beset/detail/text/lint/ruleset_index.hpp>
#include <unordered_map>

namespace beset::grammar::detail {

struct Finding {
    const Node* node;
    const Node* entry;
    std::string message;
    bool is_advice;
};

/// The nodes of `layer` are not linked, so the checks find conditions by name and never by `Node::ref`.
struct LintState {
    LintState(const Rules& checked_rules, const Node& checked_layer)
        : rules{checked_rules}, layer{checked_layer}, english{rules}, index{rules}, contexts{rules} {}

    /// Keeps the first finding of each node, but one that is certain replaces advice.
    void report(const Node& node, std::string message, bool is_advice = false) {
        const auto [position, is_first] = finding_indexes.try_emplace(&node, findings.size());
        if (is_first)
            findings.push_back({&node, entry, std::move(message), is_advice});
        else if (findings[position->second].is_advice && !is_advice)
            findings[position->second] = {&node, entry, std::move(message), false};
    }

    /// See `Warning::is_advice`.
    void advise(const Node& node, std::string message) { report(node, std::move(message), true); }

    [[nodiscard]] const Vocabulary& get_vocabulary() const { return *rules.vocabulary; }

    /// Null in a standing rule and in an action for everyone.
    [[nodiscard]] const InstanceProfile* find_profile() const { return id != no_id ? &index[id] : nullptr; }

    /// The condition that is being checked with its amendments, or else the entry as it is in `layer`.
    [[nodiscard]] const Node& get_merged_entry() const { return id != no_id ? get_entry(rules, id) : *entry; }

    /// `'cancel'` for a step or an effect, and the whole text for an amount or a test.
    [[nodiscard]] std::string quote(const Node& node) const {
        if (!is_expression(node.op)) return std::string{"'"} + get_form(node.op)->name + "'";
        return "'" + write_expression(node, is_test(node) ? SlotType::test : SlotType::amount, english.lexicon()).text +
               "'";
    }

    /// Whether the system gives `op` no meaning.
    [[nodiscard]] bool is_ignored(Op op) const {
        const std::span<const Op> ignored = get_vocabulary().usage.ignored_ops;
        return std::find(ignored.begin(), ignored.end(), op) != ignored.end();
    }

    /// Reports `node` and returns true if its operation is ignored.
    bool report_if_ignored(const Node& node) {
        const bool has_declared_budget =
            get_info(node.op).payload == Payload::budget &&
            get_vocabulary().find_declared_budget(static_cast<Permit>(node.value)) != nullptr;
        if (!is_ignored(node.op) || has_declared_budget) return false;
        report(node, quote(node) + " has no meaning in the " + get_vocabulary().system + " system");
        return true;
    }

    const Rules& rules;
    const Node& layer;
    English english;
    RulesetIndex index;
    ContextTable contexts;

    const Node* entry = nullptr;
    ConditionId id = no_id;  ///< Of `entry`, if it is a condition.
    std::string location;    ///< The clause, as messages name it: "a hook on turn-end".

    std::vector<Finding> findings;
    std::unordered_map<const Node*, std::size_t> finding_indexes;
};

}  // namespace beset::grammar::detail
