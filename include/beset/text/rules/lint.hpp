// Finds the clauses that compile, but can have no effect or an unintended one.
#pragma once

#include <beset/detail/text/lint/entry_checks.hpp>
#include <beset/detail/text/lint/linked_layer.hpp>

namespace beset {

/// One finding of `lint`.
struct Warning {
    const Node* node;             ///< The clause, step or word, in the layer that was checked.
    std::string message;          ///< In English, without the location.
    const char* entry_name = "";  ///< The condition, standing rule or action that has `node`.
    /// `node` is only likely to be a mistake: a host or a later layer may give it a use, or it has some effect as it
    /// is. Otherwise it is certain to do nothing in these rules, or to lack or misuse an input.
    bool is_advice = false;
};

/// Checks `layer`, which is one of the layers that `rules` was compiled from, or `*rules.code` for all of them.
/// A node gets at most one warning, and the warnings are in the order of the entries.
inline std::vector<Warning> lint(const Rules& rules, const Node& layer) {
    const std::vector<Node> linked_layer = grammar::detail::link_declared_words(rules, layer);
    grammar::detail::LintState state{rules, linked_layer[0]};
    for (const Node& entry : children(linked_layer[0])) grammar::detail::check_entry(state, entry);
    std::vector<Warning> warnings;
    warnings.reserve(state.findings.size());
    for (grammar::detail::Finding& finding : state.findings)
        warnings.push_back({&layer + (finding.node - linked_layer.data()), std::move(finding.message),
                            finding.entry->text, finding.is_advice});
    return warnings;
}

}  // namespace beset
