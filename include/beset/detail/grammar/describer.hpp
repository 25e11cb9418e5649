// The entries of a ruleset in English, under headings.
#pragma once

#include <beset/detail/grammar/declarations.hpp>
#include <beset/detail/grammar/english.hpp>
#include <beset/detail/grammar/entries.hpp>

namespace beset::grammar::detail {

/// The sections of a description, in order.
enum class Section : std::uint8_t { conditions, features, rules, actions, spells, action_traits, bookkeeping };
inline constexpr const char* section_titles[] = {
    "Conditions", "Features",          "Rules for everyone",    "Actions for everyone",
    "Spells",     "Traits of actions", "Bookkeeping conditions"};

class Describer {
public:
    Describer(const Rules& rules, Markup markup)
        : rules_{rules},
          english_{rules},
          markup_{markup},
          included_by_(rules.entry_count),
          applied_by_(rules.entry_count),
          emitted_by_(rules.entry_count),
          granted_features_(rules.action_count) {
        const auto add_name = [](std::vector<std::string>& names, const char* name) {
            if (names.empty() || names.back() != name) names.emplace_back(name);
        };
        for (unsigned id = 0; id < rules.condition_count; ++id) {
            for (unsigned slot = 1; slot < rules[id].part_count; ++slot)
                add_name(included_by_[rules.part(id, slot).condition], rules[id].name);
        }
        for (const Node& entry : children(*rules.code)) {
            for (const Node& node : std::span{&entry, entry.size}) {
                if (node.op == Op::apply || node.op == Op::inflicts || node.op == Op::stands_for)
                    add_name(applied_by_[node.ref], entry.text);
                if (node.op == Op::aura || node.op == Op::zone) add_name(emitted_by_[node.ref], entry.text);
                if (node.op == Op::granted_by) add_name(granted_features_[node.ref], entry.text);
            }
        }
    }

    void add_heading(std::string_view title, std::size_t level) {
        const std::string text = escaped(title, markup_);
        if (!out.empty()) out += '\n';
        if (markup_ == Markup::markdown)
            out.append(level, '#').append(" ").append(text) += "\n\n";
        else
            out += level < 3 ? text + '\n' + std::string(text.size(), '=') + '\n' : text + '\n';
    }

    /// `title_suffix` follows its name. Within a section, what its title says is left out, and so are the clauses of
    /// the actions that it is like.
    void add_entry(const Node& entry, std::string_view title_suffix = "", bool is_in_section = false) {
        add_heading(std::string{entry.text}.append(title_suffix), 3);
        Lines lines = entry.op == Op::action ? describe_action(entry, true, !is_in_section)
                                             : describe_clauses(entry, false, is_in_section);
        if (entry.op == Op::condition) add_relations(entry, lines);
        if (entry.op == Op::action && !get_granted_features(entry).empty())
            lines.push_back({"a creature that lists it has " + join_list(get_granted_features(entry), " and ")});
        if (find_child(entry, Op::summary) != nullptr) {
            out.append(markup_ == Markup::plain ? "  " : "").append(escaped(trimmed(lines[0].text), markup_)) += '\n';
            lines.erase(lines.begin());
            if (markup_ == Markup::markdown && !lines.empty()) out += '\n';
        }
        print_lines(out, lines, markup_, markup_ == Markup::plain ? 2 : 0);
    }

    /// The names of the features that are `granted-by` the action `entry`.
    [[nodiscard]] const std::vector<std::string>& get_granted_features(const Node& entry) const {
        return granted_features_[rules_.find_action(entry.text)];
    }

    /// Those that `base`, which may be null, lacks.
    void add_declared_words(const Rules* base) {
        Lines lines;
        for (const DeclaredWord& word : list_declared_words(*rules_.vocabulary)) {
            if (base == nullptr || !base->vocabulary->find_word(word.kind, word.name))
                lines.push_back({std::string{"'"} + word.name + "' is " + describe_declared_word(word)});
        }
        if (lines.empty()) return;
        add_heading("Declared words", 2);
        print_lines(out, lines, markup_, markup_ == Markup::plain ? 2 : 0);
    }

    /// The entries of `section` that `base`, which may be null, lacks.
    void add_section(Section section, const Rules* base) {
        std::vector<std::pair<std::string, const Node*>> entries;
        for (const Node& entry : children(*rules_.code)) {
            if (find_section(entry) == section && !is_defined_in(base, entry))
                entries.emplace_back(fold_text(entry.text), &entry);
        }
        if (entries.empty()) return;
        std::sort(entries.begin(), entries.end());
        add_heading(section_titles[index_of(section)], 2);
        if (markup_ == Markup::markdown) out.pop_back();
        for (const auto& entry : entries) add_entry(*entry.second, "", true);
    }

    std::string out;

private:
    /// Nothing for a declaration or an attribution.
    [[nodiscard]] std::optional<Section> find_section(const Node& entry) const {
        if (entry.op == Op::rule) return Section::rules;
        if (entry.op == Op::condition) {
            const ConditionInfo& info = rules_[rules_.find(entry.text)];
            if (info.is(Trait::feature)) return Section::features;
            return info.is(Trait::internal) ? Section::bookkeeping : Section::conditions;
        }
        if (entry.op != Op::action) return std::nullopt;
        ActionId id = rules_.find_action(entry.text);
        while (rules_.actions[id].owner != no_id) id = rules_.actions[id].next;
        if (rules_.actions[id].is_abstract) return Section::action_traits;
        return has_bit(rules_.actions[id].flags, index_of(Flag::spell)) ? Section::spells : Section::actions;
    }

    /// Adds to the `lines` of the condition `entry` its required inputs, and the entries that put it in force.
    void add_relations(const Node& entry, Lines& lines) const {
        const ConditionId id = rules_.find(entry.text);
        const ConditionInfo& info = rules_[id];
        const std::ptrdiff_t summary_count = find_child(entry, Op::summary) != nullptr ? 1 : 0;
        const bool is_only_emitted = !emitted_by_[id].empty() && applied_by_[id].empty();
        if (const std::string inputs = describe_required_inputs(info); !inputs.empty() && !is_only_emitted)
            lines.insert(lines.begin() + summary_count,
                         {(info.is(Trait::feature) ? "the sheet must give it " : "must be applied with ") + inputs});
        const auto add_names = [&](const char* prefix, const std::vector<std::string>& names) {
            if (!names.empty()) lines.push_back({prefix + join_list(names, " and ")});
        };
        add_names("part of ", included_by_[id]);
        add_names("can be brought on by ", applied_by_[id]);
        add_names("given by the aura or zone of ", emitted_by_[id]);
    }

    /// Each action that it is like shows, below it, what it brings: its clauses with `expands_traits`, and otherwise
    /// its summary.
    [[nodiscard]] Lines describe_action(const Node& action, bool has_prose, bool expands_traits) const {
        return english_.describe_action(action, has_prose, [&](const Node& like) {
            const Node& trait = rules_.code[rules_.actions[like.ref].node];
            if (!expands_traits) {
                const Node* summary = find_child(trait, Op::summary);
                return summary != nullptr ? Lines{{summary->text}} : Lines{};
            }
            Lines lines = describe_action(trait, false, true);
            if (const Node* abstract = find_child(trait, Op::abstract)) {
                const std::string text = english_.describe_clause(*abstract).text;
                std::erase_if(lines, [&](const Line& line) { return line.text == text; });
            }
            return lines;
        });
    }

    [[nodiscard]] std::string describe_required_inputs(const ConditionInfo& info) const {
        std::vector<std::string> inputs;
        for (const Token& input : english_.lexicon()[SlotType::input]) {
            if (info.needs(static_cast<Input>(input.value))) inputs.emplace_back(input.english);
        }
        return join_list(inputs, " and ");
    }

    /// Each part shows, below it, what it brings.
    [[nodiscard]] Lines describe_clauses(const Node& entry, bool as_part, bool is_in_section) const {
        Lines lines;
        for (const Clause& clause : sort_clauses(entry)) {
            const Node& node = *clause.node;
            if (node.op == Op::takes || (as_part && (!is_inherited(node) || node.op == Op::note))) continue;
            if (is_in_section && is_feature_trait(node)) continue;
            Line& line = lines.emplace_back(english_.describe_clause(node));
            if (node.op == Op::includes)
                line.below = describe_clauses(get_entry(rules_, node.ref), true, is_in_section);
            if (!as_part && (node.op == Op::offers || node.op == Op::invites))
                line.below = describe_action((&node)[1], true, !is_in_section);
        }
        return lines;
    }

    const Rules& rules_;
    English english_;
    Markup markup_;
    std::vector<std::vector<std::string>> included_by_, applied_by_, emitted_by_;  ///< By condition.
    std::vector<std::vector<std::string>> granted_features_;                       ///< By action.
};

}  // namespace beset::grammar::detail
