// How two rulesets differ in what they do. No difference is reported only if they play identically; a difference that
// is reported may be one that play never reaches.
#pragma once

#include <beset/detail/grammar/entry_comparer.hpp>
#include <beset/detail/grammar/order_comparer.hpp>
#include <tuple>

namespace beset {

namespace grammar::detail {

inline void add_inversion(Difference& difference, const Inversion& inversion) {
    for (std::size_t side = 0; side < 2; ++side) difference.only[side].push_back(inversion.lines[side]);
}

inline Difference describe_system_difference(const Rules& first, const Rules& second) {
    const auto describe_system = [](const Rules& rules) {
        return Lines{{std::string{"the "} + rules.vocabulary->system + " system"}};
    };
    return {"(system)", false, {true, true}, {describe_system(first), describe_system(second)}};
}

/// The declared words that one ruleset lacks, or that differ in any clause.
inline std::vector<Difference> compare_declared_words(const Rules& first, const Rules& second) {
    std::map<std::string, Difference> by_name;
    for (std::size_t side = 0; side < 2; ++side) {
        for (const DeclaredWord& word : list_declared_words(*(side == 0 ? first : second).vocabulary)) {
            Difference& difference = by_name[normalize_name(word.name)];
            difference.name = std::string{"the word "} + word.name;
            difference.present[side] = true;
            difference.only[side] = {{describe_declared_word(word)}};
        }
    }
    std::vector<Difference> result;
    for (auto& [name, difference] : by_name) {
        if (difference.present[0] != difference.present[1] || difference.only[0][0].text == difference.only[1][0].text)
            difference.only = {};
        if (!difference.is_empty()) result.push_back(std::move(difference));
    }
    return result;
}

}  // namespace grammar::detail

/// Everything that differs, in alphabetical order, then the declared words. Summaries, rulings, attributions, and the
/// order of clauses that commute do not count.
inline std::vector<Difference> differences(const Rules& first, const Rules& second) {
    grammar::detail::RulesetPair pair{first, second};
    grammar::detail::EntryComparer comparer{pair};
    const auto make_key = [](bool is_action, const char* name) {
        return std::tuple{is_action, grammar::fold_text(name), name_hash(name)};
    };
    std::map<decltype(make_key(false, "")), Difference> by_name;
    for (const Rules* rules : {&first, &second}) {
        for (const Node& entry : children(*rules->code)) {
            const bool is_action = entry.op == Op::action;
            const bool is_compared = rules != &first && !is_action && grammar::find_entry(first, entry.text) != no_id;
            const auto key = make_key(is_action, entry.text);
            if (entry.op == Op::attribution || entry.op == Op::declare || is_compared || by_name.contains(key))
                continue;
            by_name[key] = is_action ? comparer.compare_action(entry.text) : comparer.compare_entry(entry.text);
        }
    }
    std::vector<Difference> result;
    if (pair.is_same_system()) {
        for (const grammar::detail::Inversion& inversion : grammar::detail::OrderComparer{pair}.find_inversions())
            grammar::detail::add_inversion(by_name[make_key(false, inversion.entry_name)], inversion);
    } else {
        result.push_back(grammar::detail::describe_system_difference(first, second));
    }
    for (auto& entry : by_name) {
        if (!entry.second.is_empty()) result.push_back(std::move(entry.second));
    }
    for (Difference& word : grammar::detail::compare_declared_words(first, second)) result.push_back(std::move(word));
    return result;
}

/// The same for one name, which either ruleset must have. Its position among the definitions counts only where that
/// reorders its clauses against others. It includes the actions that it is like, and each word that both declare, but
/// differently.
inline Result<std::vector<Difference>> differences(const Rules& first, const Rules& second, std::string_view name) {
    grammar::detail::RulesetPair pair{first, second};
    grammar::detail::EntryComparer comparer{pair};
    const std::string entry_name{name};
    std::vector<Difference> result{comparer.compare_entry(entry_name.c_str()),
                                   comparer.compare_action(entry_name.c_str())};
    const auto is_known = [](const Difference& difference) { return difference.present[0] || difference.present[1]; };
    if (std::none_of(result.begin(), result.end(), is_known)) {
        NameSuggester suggester{name};
        for (const Rules* rules : {&first, &second}) {
            for (const Node& entry : children(*rules->code)) {
                if (entry.op != Op::attribution && entry.op != Op::declare) suggester.add_candidate(entry.text);
            }
        }
        return suggester.make_unknown_error("condition");
    }
    if (pair.is_same_system() && result[0].present[0] && result[0].present[1]) {
        for (const grammar::detail::Inversion& inversion :
             grammar::detail::OrderComparer{pair}.find_inversions(grammar::find_entry(first, name)))
            grammar::detail::add_inversion(result[0], inversion);
    }
    if (const Node* action = grammar::find_standing_action(first, name)) {
        for (const Node* trait : grammar::list_action_traits(first, *action))
            result.push_back(comparer.compare_action(trait->text));
    }
    for (Difference& word : grammar::detail::compare_declared_words(first, second)) {
        if (word.present[0] && word.present[1]) result.push_back(std::move(word));
    }
    std::erase_if(result, [](const Difference& difference) { return difference.is_empty(); });
    return result;
}

/// `first` and `second` are the titles of the rulesets.
inline std::string to_string(const std::vector<Difference>& difference_list, std::string_view first,
                             std::string_view second) {
    const std::string titles[] = {grammar::escaped(first, Markup::plain), grammar::escaped(second, Markup::plain)};
    std::string out;
    std::array<std::vector<std::string>, 2> exclusive_names;
    for (const Difference& difference : difference_list) {
        const std::string name =
            (difference.action ? "the action " : "") + grammar::escaped(difference.name, Markup::plain);
        if (difference.present[0] != difference.present[1]) {
            exclusive_names[difference.present[0] ? 0 : 1].push_back(name);
            continue;
        }
        out += name + '\n';
        for (std::size_t side = 0; side < 2; ++side) {
            if (difference.only[side].empty()) continue;
            out += "  only in " + titles[side] + ":\n";
            grammar::print_lines(out, difference.only[side], Markup::plain, 4);
        }
        out += '\n';
    }
    for (std::size_t side = 0; side < 2; ++side) {
        if (!exclusive_names[side].empty())
            out += "Only " + titles[side] + " has " + grammar::join_list(exclusive_names[side], " and ") + ".\n";
    }
    if (out.ends_with("\n\n")) out.pop_back();
    return difference_list.empty() ? "No difference in behaviour.\n" : out;
}

}  // namespace beset
