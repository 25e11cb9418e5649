// A ruleset, or one of its conditions, described from its definitions.
#pragma once

#include <beset/detail/compiler/unknown.hpp>
#include <beset/detail/grammar/describer.hpp>
#include <beset/text/rules/attribution.hpp>

namespace beset {

namespace grammar::detail {

/// Mermaid reads `#35;` as that character, and nothing else in a quoted label as markup.
inline std::string quote_mermaid_label(std::string_view text) {
    std::string out{'"'};
    for (const char c : text) {
        const bool plain = is_letter(c) || is_digit(c) || c == ' ' || c == '-' || c == ',';
        out += plain ? std::string{c} : '#' + std::to_string(int{c}) + ';';
    }
    return out + '"';
}

/// The conditions for which `is_included` is true, and the links among them.
inline std::string write_mermaid(const Rules& rules, const std::vector<bool>& is_included) {
    const English english{rules};
    const auto get_node_id = [](unsigned id) { return 'c' + std::to_string(id); };
    std::string out = "flowchart LR\n";
    for (unsigned id = 0; id < rules.condition_count; ++id) {
        if (is_included[id]) out += "    " + get_node_id(id) + '[' + quote_mermaid_label(rules[id].name) + "]\n";
    }
    for (unsigned id = 0; id < rules.condition_count; ++id) {
        for (const Node& link : children(get_entry(rules, id))) {
            if (!is_included[id] || !is_link(link) || !is_included[link.ref]) continue;
            const bool part = link.op == Op::includes;
            const std::string label =
                part ? english.describe_guards(English::list_guards(link)) : get_form(link.op)->name;
            const bool is_aura = link.op == Op::aura || link.op == Op::zone;
            out += "    " + get_node_id(id) +
                   (part      ? " -->"
                    : is_aura ? " ==>"
                              : " -.->") +
                   (label.empty() ? "" : '|' + quote_mermaid_label(label) + '|') + ' ' + get_node_id(link.ref) + '\n';
        }
    }
    return out;
}

}  // namespace grammar::detail

/// Every condition, feature, standing rule, action and declared word of a ruleset, then its licence notices; without a
/// title. With `base`, only those that `base` lacks.
inline std::string describe(const Rules& rules, Markup markup = Markup::plain, const Rules* base = nullptr) {
    grammar::detail::Describer describer{rules, markup};
    for (std::size_t index = 0; index < std::size(grammar::detail::section_titles); ++index)
        describer.add_section(static_cast<grammar::detail::Section>(index), base);
    describer.add_declared_words(base);
    return describer.out + format_attributions(rules, markup);
}

/// One condition: its parts, effects, hooks, actions, notes and rulings, and what includes it. A standing rule or an
/// action can be named too. An action is shown with all that it inherits through `like`, with the features that it
/// grants, and with the condition of its name; without such a condition, with those that offer it.
inline Result<std::string> describe(const Rules& rules, std::string_view name, Markup markup = Markup::plain) {
    grammar::detail::Describer describer{rules, markup};
    const ConditionId condition = grammar::find_entry(rules, name);
    if (condition != no_id) describer.add_entry(grammar::get_entry(rules, condition));
    for (ActionId id = rules.find_action(name); id != no_id; id = rules.actions[id].next) {
        const ActionInfo& action = rules.actions[id];
        if (action.owner != no_id) {
            if (condition == no_id) describer.add_entry(grammar::get_entry(rules, action.owner));
            continue;
        }
        describer.add_entry(rules.code[action.node], condition != no_id ? " (the action)" : "");
        for (const std::string& feature : describer.get_granted_features(rules.code[action.node]))
            describer.add_entry(grammar::get_entry(rules, rules.find(std::string_view{feature})));
    }
    if (describer.out.empty()) return unknown_condition(rules, name);
    return std::move(describer.out);
}

/// A Mermaid flowchart of what includes (solid), inflicts and blocks (dotted) what, and of auras and zones (thick).
/// Conditions with no link are left out. With `base`, it starts only from the conditions that `base` lacks.
inline std::string graph(const Rules& rules, const Rules* base = nullptr) {
    std::vector<bool> linked(rules.condition_count);
    for (unsigned id = 0; id < rules.condition_count; ++id) {
        for (const Node& link : children(grammar::get_entry(rules, id))) {
            if (grammar::is_link(link) && !grammar::is_defined_in(base, grammar::get_entry(rules, id))) {
                linked[id] = true;
                linked[link.ref] = true;
            }
        }
    }
    return grammar::detail::write_mermaid(rules, linked);
}

/// The same for one condition, its parts, what it inflicts, blocks or gives, and all that includes or gives it.
inline Result<std::string> graph(const Rules& rules, std::string_view name) {
    const ConditionId selected = rules.find(name);
    if (selected == no_id) return unknown_condition(rules, name);
    std::vector<bool> related(rules.condition_count);
    for (unsigned id = 0; id < rules.condition_count; ++id) {
        for (unsigned slot = 0; slot < rules[id].part_count; ++slot) {
            const ConditionId part = rules.part(id, slot).condition;
            if (id == selected || part == selected) {
                related[id] = true;
                related[part] = true;
            }
        }
        for (const Node& clause : children(grammar::get_entry(rules, id))) {
            if ((clause.op == Op::aura || clause.op == Op::zone) && clause.ref == selected) related[id] = true;
        }
    }
    for (const Node& link : children(grammar::get_entry(rules, selected))) {
        if (grammar::is_link(link)) related[link.ref] = true;
    }
    return grammar::detail::write_mermaid(rules, related);
}

}  // namespace beset
