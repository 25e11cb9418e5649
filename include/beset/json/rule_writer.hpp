// A ruleset as a rule file.
#pragma once

#include <beset/detail/json/rule_writer.hpp>
#include <beset/text/rules/lint.hpp>

namespace beset::json {

/// The latest version of the rule file format. In it a finding of `lint` is a load error; in version 1 it is not.
inline constexpr int rules_version = 2;

/// The text of a rule file that defines the whole of `rules`, and loads to a ruleset that behaves the same. Its
/// version is 1 if `lint` has a finding in `rules` that is not advice.
inline std::string write_rules(const Rules& rules) {
    const detail::RuleWriter writer{*rules.vocabulary};
    Output attributions = Output::list();
    Output actions = Output::object();
    for (const Node& entry : children(*rules.code)) {
        if (entry.op == Op::attribution)
            attributions.add(Output::string(entry.text));
        else if (entry.op == Op::action)
            actions.add(entry.text, writer.entry(entry));
    }
    Output file = Output::object();
    const std::vector<Warning> warnings = lint(rules, *rules.code);
    const bool is_all_advice =
        std::all_of(warnings.begin(), warnings.end(), [](const Warning& warning) { return warning.is_advice; });
    const int version = is_all_advice ? rules_version : 1;
    file.add("version", Output::number(version)).add("name", Output::string(rules.name));
    if (attributions.size() != 0) file.add("attribution", std::move(attributions));
    file.add("system", Output::string(rules.vocabulary->system));
    Output declarations = Output::object();
    for (const grammar::DeclaredWord& word : grammar::list_declared_words(*rules.vocabulary))
        declarations.add(word.name, detail::write_declaration(word));
    if (declarations.size() != 0) file.add("declare", std::move(declarations));
    Output continuations = detail::write_definitions(rules, writer, file);
    if (continuations.size() != 0) file.add("also", std::move(continuations));
    return file.add("actions", std::move(actions)).text();
}

}  // namespace beset::json
