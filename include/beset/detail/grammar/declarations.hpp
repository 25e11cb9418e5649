// The words that a ruleset adds to those of its system.
#pragma once

#include <beset/detail/grammar/lexicon.hpp>
#include <beset/detail/grammar/outline.hpp>
#include <beset/rules/vocabulary.hpp>
#include <string>
#include <vector>

namespace beset::grammar {

/// How rule files spell each `WordKind`.
inline constexpr const char* word_kind_names[word_kind_count] = {"argument", "instance-flag", "stat",
                                                                 "budget",   "damage-type",   "action-list"};

struct DeclaredWord : ArgInfo {
    WordKind kind;
};

/// By kind, and then in the order of declaration.
inline std::vector<DeclaredWord> list_declared_words(const Vocabulary& vocabulary) {
    std::vector<DeclaredWord> words;
    for (unsigned kind_index = 0; kind_index < word_kind_count; ++kind_index) {
        const auto kind = static_cast<WordKind>(kind_index);
        for (std::size_t i = vocabulary.get_system()->count_words(kind); i < vocabulary.count_words(kind); ++i)
            words.push_back({vocabulary.get_word(kind, i), kind});
    }
    return words;
}

/// The kind, the values and the default of `word`, in English.
inline std::string describe_declared_word(const DeclaredWord& word) {
    const std::string fallback = std::to_string(word.fallback);
    switch (word.kind) {
        case WordKind::instance_flag: return "a yes-or-no option of an application";
        case WordKind::damage_type: return "a damage type";
        case WordKind::action_list: return "the key under which a sheet lists actions";
        case WordKind::budget:
            return "a budget" +
                   (word.level_count != 0 ? " for each level from 1 to " + std::to_string(word.level_count) : "") +
                   ", by default " + fallback + ", which is restored " +
                   detail::period_descriptions[index_of(word.period)].english;
        default: break;
    }
    const std::string noun = word.kind == WordKind::stat ? "a stat" : "an argument";
    if (word.notation == Notation::boolean)
        return noun + " that is yes or no, by default " + (word.fallback != 0 ? "yes" : "no");
    if (word.notation == Notation::word)
        return noun + " that is " + join_list({word.words.begin(), word.words.end()}, " or ") + ", by default " +
               word.words[static_cast<std::size_t>(word.fallback)];
    return noun + " from " + std::to_string(word.minimum) + " to " + std::to_string(word.maximum) + ", by default " +
           fallback;
}

}  // namespace beset::grammar
