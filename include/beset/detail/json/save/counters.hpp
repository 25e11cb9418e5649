// A creature's numbers outside its sheet, in a save: declared stats and budget sizes, spent budgets and spent uses.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/save/named_values.hpp>
#include <beset/play/conditions.hpp>
#include <charconv>

namespace beset::json::detail {

/// The budgets whose spending is in `Spent`.
inline Names get_system_budget_names(const Rules& rules) {
    const Names permits = rules.vocabulary->get_system()->permits;
    return permits.first(lesser<std::size_t>(permits.size(), max_budgets));
}

/// A budget that has levels is an object with a member for each level.
inline void write_budget_counter(Json& out, CounterKey key, int value, const Vocabulary& vocabulary) {
    const char* name = vocabulary.name_of(key.get_budget());
    if (key.get_level() == 0) return add_member(out, name, value);
    if (!out.contains(name)) add_member(out, name, make_object());
    add_member(out.back(), std::to_string(key.get_level()), value);
}

/// Adds the members "declared", "spent" and "used" to `out`, each unless it is empty.
inline void write_counters(Json& out, const Spent& system_spent, const Counters& counters, const Rules& rules) {
    const Vocabulary& vocabulary = *rules.vocabulary;
    Json declared = make_object(0);
    Json spent = make_object(0);
    Json used = make_object(0);
    for (std::size_t index = 0; const char* budget : get_system_budget_names(rules)) {
        if (const int amount = system_spent.amounts[index++]; amount != 0) add_member(spent, budget, amount);
    }
    for (unsigned index = 0; index < counters.size(); ++index) {
        const CounterKey key = counters.get_key(index);
        const int value = counters.get_value(index);
        switch (key.get_kind()) {
            case CounterKind::stat: {
                const StatInfo& stat = vocabulary.stats[index_of(key.get_stat())];
                add_member(declared, stat.name, write_stat(stat, value, vocabulary));
                break;
            }
            case CounterKind::budget_size: write_budget_counter(declared, key, value, vocabulary); break;
            case CounterKind::budget_spent: write_budget_counter(spent, key, value, vocabulary); break;
            case CounterKind::uses_spent: add_member(used, rules[key.get_entry()].name, value); break;
        }
    }
    add_unless_empty(out, "declared", std::move(declared));
    add_unless_empty(out, "spent", std::move(spent));
    add_unless_empty(out, "used", std::move(used));
}

/// Reads what `write_counters` writes. An error fails the document.
class CounterReader {
public:
    CounterReader(Spent& system_spent, Counters& counters, const Rules& rules, DropPolicy& policy)
        : system_spent_{system_spent},
          counters_{counters},
          rules_{rules},
          vocabulary_{*rules.vocabulary},
          policy_{policy} {}

    void read(Value creature) {
        if (const Value declared = creature.find("declared")) read_declared(declared);
        if (const Value spent = creature.find("spent")) read_spent(spent);
        if (const Value used = creature.find("used")) read_used(used);
        // As in play, a default value has no counter.
        const Counters given = counters_;
        counters_.erase_if([&](CounterKey key) {
            if (key.get_kind() == CounterKind::stat)
                return given.find(key) == vocabulary_.stats[index_of(key.get_stat())].fallback;
            return key.get_kind() != CounterKind::budget_size && given.find(key) == 0;
        });
    }

private:
    using MakeKey = CounterKey (*)(Permit budget, int level);

    void add_counter(Value saved, CounterKey key, int value) {
        if (counters_.find(key)) saved.fail("this key is given twice");
        if (!counters_.set(key, value))
            saved.fail(make_error(Errc::limit, {fmt::format("a creature can have at most {} numbers under 'declared', "
                                                            "'spent' and 'used'",
                                                            max_counters)}));
    }

    /// Reads each member of `saved` that names a declared budget, and rejects any that is not among `other_keys`.
    void read_budgets(Value saved, std::vector<std::string_view> other_keys, MakeKey make_key) {
        for (const ArgInfo& info : vocabulary_.budgets) {
            const Value amounts = saved.find(other_keys.emplace_back(info.name));
            if (!amounts) continue;
            const Permit budget = rules_.find_permit(info.name);
            if (info.level_count == 0) {
                add_counter(amounts, make_key(budget, 0), amounts.integer(0, max_amount));
                continue;
            }
            for (const Value amount : amounts.members()) {
                if (const std::optional<int> level = read_level(amount, info))
                    add_counter(amount, make_key(budget, *level), amount.integer(0, max_amount));
            }
        }
        policy_.check_keys(saved, std::move(other_keys));
    }

    /// The key of `amount`, as a level of `budget`. Empty if it is dropped, and on failure.
    std::optional<int> read_level(Value amount, const ArgInfo& budget) {
        const std::string_view digits = amount.key();
        const char* end = digits.data() + digits.size();
        int level = 0;
        if (std::from_chars(digits.data(), end, level).ptr == end && level >= 1 && level <= budget.level_count)
            return level;
        if (level > budget.level_count &&
            policy_.drop_name(Dropped::Kind::word, fmt::format("{} {}", budget.name, level)))
            return std::nullopt;
        amount.fail(make_error(Errc::bad_value, {fmt::format("a level of {} is a whole number from 1 to {}",
                                                             budget.name, budget.level_count)}),
                    true);
        return std::nullopt;
    }

    void read_declared(Value saved) {
        std::vector<std::string_view> stat_names;
        for (std::size_t index = vocabulary_.get_system()->stats.size(); index < vocabulary_.stats.size(); ++index) {
            const StatInfo& stat = vocabulary_.stats[index];
            const Value value = saved.find(stat_names.emplace_back(stat.name));
            if (!value || (stat.notation == Notation::word && policy_.drop_unknown_word(value, stat.words))) continue;
            add_counter(value, CounterKey::for_stat(static_cast<Stat>(index)),
                        read_stat(value, stat, vocabulary_, policy_));
        }
        read_budgets(saved, std::move(stat_names), CounterKey::for_size);
    }

    void read_spent(Value saved) {
        const Names names = get_system_budget_names(rules_);
        read_budgets(saved, {names.begin(), names.end()}, CounterKey::for_spending);
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (const Value amount = saved.find(names[index]))
                system_spent_.amounts[index] = amount.integer<std::int16_t>(0, max_value);
        }
    }

    void read_used(Value saved) {
        for (const Value count : saved.members()) {
            const ConditionId entry = rules_.find_id(beset::detail::Namespace::condition, count.key());
            if (entry != no_id && rules_[entry].uses != 0)
                add_counter(count, CounterKey::for_uses(entry), count.integer(0, max_amount));
            else if (!policy_.drop_name(Dropped::Kind::uses, count.key()))
                return count.fail(make_uses_error(count.key()), true);
        }
    }

    [[nodiscard]] BESET_COLD Error make_uses_error(std::string_view name) const {
        NameSuggester suggester{name};
        for (unsigned entry = 0; entry < rules_.entry_count; ++entry) {
            if (rules_[entry].uses != 0) suggester.add_candidate(rules_[entry].name);
        }
        return suggester.make_unknown_error("entry with uses");
    }

    Spent& system_spent_;
    Counters& counters_;
    const Rules& rules_;
    const Vocabulary& vocabulary_;
    DropPolicy& policy_;
};

}  // namespace beset::json::detail
