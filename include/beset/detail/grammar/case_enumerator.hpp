// Reasoning about tests by trying every case that they can tell apart.
#pragma once

#include <beset/detail/grammar/canonical.hpp>
#include <unordered_map>

namespace beset::grammar {

/// A test over the variables of one `CaseEnumerator`.
struct Formula {
    enum class Kind : std::uint8_t { all, any, negation, between, among };

    Kind kind = Kind::all;
    std::vector<Formula> parts = {};
    std::size_t variable = 0;
    std::vector<std::int64_t> values = {};  ///< The two ends of `between`, or the members of `among`.
};

/// Different things that tests read are taken to be independent, so a case may be one that play cannot reach. Hence
/// "in no case" is certain, and "in some case" is only likely.
class CaseEnumerator {
public:
    static constexpr std::size_t max_cases = 1 << 12;

    /// The upper bound of `stacks`.
    int stack_limit = max_stacks;
    /// Whether the damage can be of several types at once, as it can in a hook.
    bool has_several_types = false;

    /// True when all of `tests` are. If `roll` is given, it is the only kind of roll being made.
    Formula add(std::span<const Node* const> tests, const English& english, std::string_view roll = {}) {
        Formula all;
        for (const Node* test : tests) all.parts.push_back(make_formula(*test, english, roll));
        return all;
    }

    /// Whether `predicate()` is true in some case; nothing if there are too many to try.
    template <class Predicate>
    std::optional<bool> has_case(Predicate predicate) {
        std::size_t count = 1;
        for (Variable& variable : variables_) {
            std::vector<std::int64_t>& values = variable.values;
            for (std::int64_t& value : values) value = std::clamp(value, variable.min_value, variable.max_value);
            std::sort(values.begin(), values.end());
            values.erase(std::unique(values.begin(), values.end()), values.end());
            count *= values.size();
            if (count > max_cases) return std::nullopt;
        }
        for (std::size_t number = 0; number < count; ++number) {
            std::size_t rest = number;
            for (Variable& variable : variables_) {
                variable.current = variable.values[rest % variable.values.size()];
                rest /= variable.values.size();
            }
            if (predicate()) return true;
        }
        return false;
    }

    /// In the case that `has_case` is trying.
    [[nodiscard]] bool evaluate(const Formula& formula) const {
        const auto evaluate_part = [&](const Formula& part) { return evaluate(part); };
        switch (formula.kind) {
            case Formula::Kind::all: return std::all_of(formula.parts.begin(), formula.parts.end(), evaluate_part);
            case Formula::Kind::any: return std::any_of(formula.parts.begin(), formula.parts.end(), evaluate_part);
            case Formula::Kind::negation: return !evaluate(formula.parts[0]);
            default: break;
        }
        const std::int64_t current = variables_[formula.variable].current;
        if (formula.kind == Formula::Kind::between) return formula.values[0] <= current && current <= formula.values[1];
        return std::find(formula.values.begin(), formula.values.end(), current) != formula.values.end();
    }

private:
    static constexpr std::int64_t lowest = INT64_MIN, highest = INT64_MAX;

    struct Variable {
        std::vector<std::int64_t> values;  ///< One for each range that the tests tell apart.
        std::int64_t min_value = lowest;
        std::int64_t max_value = highest;
        std::int64_t current = 0;
    };

    static Formula make_constant(bool value) { return {value ? Formula::Kind::all : Formula::Kind::any}; }
    static std::int64_t hash_name(std::string_view name) { return static_cast<std::int64_t>(name_hash(name)); }

    static bool is_named_by_like(const Rules& rules, const char* name) {
        const ActionId id = rules.find_action(name);
        for (const ActionInfo& action : std::span{rules.actions, rules.action_count}) {
            for (std::uint32_t index = action.first_option; index < action.first_clause; ++index) {
                const Node& clause = rules.code[rules.clauses[index]];
                if (clause.op == Op::like && clause.ref == id) return true;
            }
        }
        return false;
    }

    std::size_t get_variable_index(std::string_view description) {
        const auto [found, added] = indices_.try_emplace(std::string{description}, variables_.size());
        if (added) variables_.emplace_back();
        return found->second;
    }

    Formula make_boolean(std::string_view description) {
        const std::size_t index = get_variable_index(description);
        variables_[index].values = {0, 1};
        return {Formula::Kind::between, {}, index, {1, 1}};
    }

    Formula make_range(const Node& amount, const English& english, std::int64_t min_value, std::int64_t max_value) {
        const std::size_t index =
            get_variable_index(CanonicalWriter{english}.write_expression(amount, SlotType::amount));
        Variable& variable = variables_[index];
        if (min_value != lowest) variable.values.insert(variable.values.end(), {min_value - 1, min_value});
        if (max_value != highest) variable.values.insert(variable.values.end(), {max_value, max_value + 1});
        if (amount.op == Op::stacks) {
            variable.min_value = 0;
            variable.max_value = stack_limit;
        }
        if (amount.op == Op::distance || amount.op == Op::stacks_of || amount.op == Op::spent) variable.min_value = 0;
        if (amount.op == Op::arg) {
            const ArgInfo& info = english.rules().vocabulary->args[static_cast<std::size_t>(amount.value)];
            variable.min_value = info.minimum;
            variable.max_value = info.maximum;
        }
        return {Formula::Kind::between, {}, index, {min_value, max_value}};
    }

    Formula make_membership(const Node& mask, const English& english, std::string_view roll) {
        if (mask.op == Op::type_in && has_several_types) {
            Formula any_type{Formula::Kind::any};
            for (const Token* type : english.lexicon().list_tokens(mask))
                any_type.parts.push_back(make_boolean(std::string{"type "} + type->name));
            return any_type;
        }
        Formula formula{Formula::Kind::among};
        for (const Token* token : english.lexicon().list_tokens(mask)) formula.values.push_back(hash_name(token->name));
        if (mask.op == Op::roll_in && !roll.empty())
            return make_constant(std::find(formula.values.begin(), formula.values.end(), hash_name(roll)) !=
                                 formula.values.end());
        formula.variable = get_variable_index(get_form(mask.op)->slots()[0].key);
        std::vector<std::int64_t>& values = variables_[formula.variable].values;
        for (const Token* token : english.lexicon().list_tokens(beset::detail::node(mask.op, -1)))
            values.push_back(hash_name(token->name));
        if (mask.op == Op::roll_in) values.push_back(0);
        return formula;
    }

    Formula make_formula(const Node& test, const English& english, std::string_view roll) {
        const Node* a = &test + 1;
        switch (test.op) {
            case Op::number: return make_constant(test.value != 0);
            case Op::negate: return {Formula::Kind::negation, {make_formula(*a, english, roll)}};
            case Op::both:
            case Op::either: {
                Formula joined{test.op == Op::both ? Formula::Kind::all : Formula::Kind::any};
                for (const Node& side : children(test)) joined.parts.push_back(make_formula(side, english, roll));
                return joined;
            }
            case Op::roll_in:
            case Op::ability_in:
            case Op::skill_in:
            case Op::type_in: return make_membership(test, english, roll);
            case Op::arg_is: return make_range(beset::detail::node(Op::arg, test.value), english, test.aux, test.aux);
            case Op::doing: {
                // An action also counts as those that it is like, so their names exclude no other.
                if (english.is_action_trait(test)) break;
                // An action also counts as those that it is like, so only the other names exclude each other.
                if (is_named_by_like(english.rules(), test.text)) break;
                const std::size_t index = get_variable_index("the action");
                variables_[index].values.insert(variables_[index].values.end(), {0, test.value});
                return {Formula::Kind::among, {}, index, {test.value}};
            }
            case Op::flag:
                if (test.value != index_of(Flag::adjacent)) break;
                return make_range(beset::detail::node(Op::distance), english, lowest,
                                  english.rules().vocabulary->reach);
            case Op::equal:
            case Op::less:
            case Op::at_most: {
                const Node* b = after(a);
                const std::int64_t gap = test.op == Op::less ? 1 : 0;
                if (a->op == Op::number && b->op == Op::number)
                    return make_constant(test.op == Op::equal ? a->value == b->value : a->value + gap <= b->value);
                if (b->op == Op::number)
                    return make_range(*a, english, test.op == Op::equal ? b->value : lowest, b->value - gap);
                if (a->op == Op::number)
                    return make_range(*b, english, a->value + gap, test.op == Op::equal ? a->value : highest);
                break;
            }
            default: break;
        }
        return make_boolean("test " + CanonicalWriter{english}.write_expression(test, SlotType::test));
    }

    std::vector<Variable> variables_;
    std::unordered_map<std::string, std::size_t> indices_;
};

}  // namespace beset::grammar
