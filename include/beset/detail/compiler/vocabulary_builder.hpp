// The pass before the others: a system's vocabulary and the declarations of all layers become the ruleset's vocabulary.
#pragma once

#include <algorithm>
#include <beset/detail/compiler/reserved_names.hpp>
#include <beset/detail/compiler/workspace.hpp>

namespace beset::detail {

/// Whether `name` is one token of an expression: a letter, then letters, digits, `_`, and `-` before a letter.
constexpr bool is_identifier(std::string_view name) {
    bool needs_letter = true;
    for (const char c : name) {
        const bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) > 127;
        if (!is_letter && (needs_letter || (c != '-' && c != '_' && (c < '0' || c > '9')))) return false;
        needs_letter = c == '-';
    }
    return !needs_letter;
}

/// Moves `list` into `storage`, with `item` at its end. Returns `overflow` if it is full, or else null.
template <class T, std::size_t Capacity>
constexpr const char* append_word(std::span<const T>& list, T (&storage)[Capacity], const T& item,
                                  const char* overflow) {
    if (list.size() >= Capacity) return overflow;
    for (std::size_t i = 0; i < list.size(); ++i) storage[i] = T{list[i]};
    storage[list.size()] = item;
    list = {storage, list.size() + 1};
    return nullptr;
}

/// `vocabulary` points into this object, which therefore cannot move, and borrows the text of the layers.
class VocabularyBuilder {
public:
    Vocabulary vocabulary;
    CompileError error;  ///< The first invalid declaration.

    constexpr VocabularyBuilder(const Vocabulary& system, std::span<const Node* const> layers) : vocabulary{system} {
        vocabulary.base = &system;
        for (const Node* layer : layers) {
            for (const Node& entry : children(*layer)) {
                const char* problem = entry.op == Op::declare && !error ? declare(entry) : nullptr;
                if (problem != nullptr) error = {problem, entry.text, entry.text};
            }
        }
    }
    VocabularyBuilder(const VocabularyBuilder&) = delete;
    VocabularyBuilder& operator=(const VocabularyBuilder&) = delete;

    /// Adds the word that `entry` declares, unless an equal declaration did. Returns why it cannot, or null.
    constexpr const char* declare(const Node& entry) {
        const auto kind = static_cast<WordKind>(entry.aux);
        const bool has_values = kind == WordKind::argument || kind == WordKind::stat;
        ArgInfo word{entry.text, 0, has_values || kind == WordKind::budget ? max_amount : 0};
        if (const char* problem = read_values(entry, word)) return problem;
        if (const char* problem = check_clauses(kind, entry, word)) return problem;
        if (!is_identifier(word.name)) return "a declared name must be letters, digits, '_' and '-' before a letter";
        if (is_reserved_name(word.name)) return "the declared name is reserved by the rule language";
        if (is_system_word(kind, word.name)) return "the declared name is already a word of the system";
        for (unsigned index = 0; index < word_kind_count; ++index) {
            const auto other_kind = static_cast<WordKind>(index);
            const std::optional<unsigned> earlier = vocabulary.find_word(other_kind, word.name);
            if (!earlier || *earlier < vocabulary.base->count_words(other_kind)) continue;
            const bool is_equal = other_kind == kind && has_same_values(vocabulary.get_word(kind, *earlier), word);
            return is_equal ? nullptr : "the declaration conflicts with an earlier one of this name";
        }
        value_name_count_ += word.words.size();
        return add_word(kind, word);
    }

private:
    constexpr const char* add_word(WordKind kind, const ArgInfo& word) {
        switch (kind) {
            case WordKind::argument: return append_word(vocabulary.args, args_, word, "more than 64 arguments");
            case WordKind::instance_flag:
                return append_word(vocabulary.instance_flags, instance_flags_, word.name, "more than 8 instance flags");
            case WordKind::stat:
                return append_word(vocabulary.stats, stats_,
                                   {word.name,
                                    word.minimum,
                                    word.maximum,
                                    StatRole::sheet,
                                    word.notation,
                                    word.words,
                                    {},
                                    word.fallback},
                                   "more than 64 stats, counting the system's");
            case WordKind::damage_type:
                return append_word(vocabulary.types, types_, word.name,
                                   "more than 28 damage types, counting the system's");
            case WordKind::action_list:
                return append_word(vocabulary.action_lists, action_lists_, word.name, "more than 1 action list");
            case WordKind::budget: break;
        }
        const char* problem = append_word(vocabulary.budgets, budgets_, word, "more than 32 declared budgets");
        return problem != nullptr
                   ? problem
                   : append_word(vocabulary.permits, permits_, word.name, "more than 61 permits and budgets");
    }

    static constexpr const char* check_clauses(WordKind kind, const Node& entry, const ArgInfo& word) {
        const bool has_budget_clause =
            find_child(entry, Op::level_count) != nullptr || find_child(entry, Op::period) != nullptr;
        if (kind == WordKind::argument || kind == WordKind::stat)
            return has_budget_clause ? "only a budget has levels and a period" : nullptr;
        if (kind == WordKind::instance_flag && entry.size > 1) return "an instance flag has no values and no default";
        if (kind != WordKind::budget)
            return entry.size > 1 ? "this kind of word has no values and no default" : nullptr;
        if (find_child(entry, Op::value_range) != nullptr || !word.words.empty())
            return "a budget has no range and no values";
        const bool is_in_range = word.level_count >= 0 && word.level_count <= static_cast<int>(max_budget_levels);
        return is_in_range ? nullptr : "a budget has from 1 to 15 levels";
    }

    /// Writes the names of the values after those in use, without reserving them.
    constexpr const char* read_values(const Node& entry, ArgInfo& word) {
        const char** names = value_names_ + value_name_count_;
        for (const Node& clause : children(entry)) {
            if (clause.op == Op::level_count) {
                word.level_count = static_cast<int>(clause.value);
            } else if (clause.op == Op::period) {
                word.period = static_cast<Period>(clause.value);
            } else if (clause.op == Op::value_range) {
                word.minimum = static_cast<int>((&clause)[1].value);
                word.maximum = static_cast<int>((&clause)[2].value);
                word.notation = static_cast<Notation>(clause.aux);
            } else if (clause.op == Op::value_name) {
                const std::size_t index = word.words.size();
                if (!is_identifier(clause.text)) return "a value must be letters, digits, '_' and '-' before a letter";
                if (find_name(word.words, clause.text)) return "two of its values have the same name";
                if (value_name_count_ + index == max_value_names) return "more than 256 declared values";
                names[index] = clause.text;
                word = {word.name, 0, static_cast<int>(index), 0, Notation::word, {names, index + 1}};
            }
        }
        if (word.minimum > word.maximum) return "its minimum is greater than its maximum";
        if (word.minimum < -max_amount || word.maximum > max_amount) return "its range exceeds 1000000000 either way";
        const Node* fallback = find_child(entry, Op::default_value);
        word.fallback =
            fallback != nullptr ? static_cast<int>(fallback->value) : clamp_to_int(0, word.minimum, word.maximum);
        return word.fallback < word.minimum || word.fallback > word.maximum ? "its default is out of range" : nullptr;
    }

    /// In an expression a stat would hide an argument, and as the subject of an effect a roll would hide a stat.
    [[nodiscard]] constexpr bool is_system_word(WordKind kind, const char* name) const {
        const Vocabulary& system = *vocabulary.base;
        if (system.find_word(kind, name) || system.find_word(WordKind::argument, name)) return true;
        if (kind == WordKind::instance_flag || kind == WordKind::damage_type) return false;
        if (system.find_word(WordKind::stat, name)) return true;
        return kind != WordKind::argument && (find_name(system.permits, name) || find_name(engine_permit_names, name) ||
                                              find_name(system.rolls, name));
    }

    static constexpr bool has_same_values(const ArgInfo& first, const ArgInfo& second) {
        return first.minimum == second.minimum && first.maximum == second.maximum &&
               first.fallback == second.fallback && first.notation == second.notation &&
               first.level_count == second.level_count && first.period == second.period &&
               std::equal(first.words.begin(), first.words.end(), second.words.begin(), second.words.end(), same_name);
    }

    ArgInfo args_[max_args]{};
    const char* instance_flags_[max_instance_flags]{};
    StatInfo stats_[max_stats]{};
    ArgInfo budgets_[32]{};
    const char* permits_[index_of(Permit::concentrate)]{};
    const char* types_[max_damage_types]{};
    const char* action_lists_[1]{};
    const char* value_names_[max_value_names]{};
    std::size_t value_name_count_ = 0;
};

}  // namespace beset::detail
