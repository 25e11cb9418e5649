// Finds words of the wrong type. The engine holds an ability, a skill, a damage type and a place as an index, so it
// accepts any of them wherever it accepts a number.
#pragma once

#include <beset/detail/text/lint/lint_state.hpp>

namespace beset::grammar::detail {

/// `any` is a number that may be an index of any kind: a literal, a local, or what is stored for later.
enum class ValueType : std::uint8_t { any, quantity, ability, skill, damage_type, place, stat, argument_value };

constexpr const char* get_type_noun(ValueType type) {
    constexpr const char* nouns[] = {"",
                                     "a number",
                                     "an ability",
                                     "a skill",
                                     "a damage type",
                                     "a place",
                                     "a stat",
                                     "the index of an argument's value"};
    return nouns[index_of(type)];
}

/// `inputs` has a bit for each allowed `Input`.
constexpr ValueType get_tag_type(unsigned inputs) {
    switch (inputs & tag_inputs) {
        case get_input_bit(Input::type): return ValueType::damage_type;
        case get_input_bit(Input::place): return ValueType::place;
        case get_input_bit(Input::stat): return ValueType::stat;
        case get_input_bit(Input::ability): return ValueType::ability;
        case get_input_bit(Input::skill): return ValueType::skill;
        default: return ValueType::any;
    }
}

/// `node` is an `Op::arg`.
inline const ArgInfo& get_arg_info(const LintState& state, const Node& node) {
    return state.get_vocabulary().args[static_cast<std::size_t>(node.value)];
}

inline ValueType get_value_type(const LintState& state, const Node& amount) {
    switch (strip_suffixes(amount).op) {
        case Op::ability:
        case Op::ability_word: return ValueType::ability;
        case Op::stated_skill:
        case Op::skill_word: return ValueType::skill;
        case Op::incoming_type:
        case Op::type_word: return ValueType::damage_type;
        case Op::place:
        case Op::place_word: return ValueType::place;
        case Op::tag: return state.id != no_id ? get_tag_type(state.index[state.id].allowed_inputs) : ValueType::any;
        case Op::stat:
        case Op::sheet_stat: return ValueType::quantity;
        case Op::arg:
            return get_arg_info(state, strip_suffixes(amount)).words.empty() ? ValueType::any
                                                                             : ValueType::argument_value;
        default: return ValueType::any;
    }
}

/// Checks that `expression` is of the type `expected`, and that its operands fit it.
inline void check_type(LintState& state, const Node& expression, ValueType expected) {
    const Op op = expression.op;
    const ValueType actual = get_value_type(state, expression);
    if (expected == ValueType::argument_value) expected = ValueType::quantity;
    const bool is_index_as_number = actual == ValueType::argument_value && expected == ValueType::quantity;
    if (expected != ValueType::any && actual != ValueType::any && actual != expected && !is_index_as_number) {
        state.report(expression, state.quote(expression) + " is " + get_type_noun(actual) + ", where " +
                                     get_type_noun(expected) + " is expected");
        return;
    }
    const bool is_comparison = op == Op::equal || op == Op::less || op == Op::at_most;
    const bool is_selection = op == Op::least || op == Op::most;
    if ((is_comparison || is_selection) && state.id != no_id && state.rules[state.id].needs(Input::dice) &&
        find_child(expression, Op::value) != nullptr) {
        state.report(expression,
                     "the value is dice, which can only be added, subtracted, multiplied or divided by a number; "
                     "roll it first with \"let\"");
    }
    for (const Node& operand : children(expression)) {
        const bool is_first = &operand == &expression + 1;
        ValueType operand_type = expected;
        if (is_comparison)
            operand_type = is_first ? ValueType::any : get_value_type(state, (&expression)[1]);
        else if (op == Op::typed)
            operand_type = is_first ? ValueType::quantity : ValueType::damage_type;
        else if (op == Op::choose || op == Op::lookup)
            operand_type = is_first ? ValueType::any : expected;
        else if (op == Op::mix || (expected != ValueType::quantity && get_info(op).category != OpCategory::suffix))
            operand_type = ValueType::any;
        check_type(state, operand, operand_type);
    }
}

/// Finds each `typed` in `expression` that is not a summand of damage. `is_summand` says whether `expression` is one.
inline void check_typed_parts(LintState& state, const Node& expression, bool is_summand) {
    const Op op = expression.op;
    if (op == Op::typed && !is_summand) {
        state.report(expression,
                     "the type of " + state.quote(expression) +
                         R"( is ignored: only a summand of "deal", "add-damage" or an attack's "damage" has one)");
    }
    for (const Node& operand : children(expression)) {
        const bool is_first = &operand == &expression + 1;
        const bool keeps_type = op == Op::add || (op == Op::subtract && (is_first || operand.op == Op::typed)) ||
                                ((op == Op::choose || op == Op::lookup) && !is_first);
        check_typed_parts(state, operand, is_summand && keeps_type);
    }
}

/// The type of the operands of `holder`, which is a step, an effect or a clause, or an option of the step `step`.
inline ValueType get_operand_type(const LintState& state, const Node& holder, const Node& step) {
    switch (holder.op) {
        case Op::with_save:
        case Op::with_repeat_save:
        case Op::with_ability: return ValueType::ability;
        case Op::with_skill: return ValueType::skill;
        case Op::with_type: return ValueType::damage_type;
        case Op::with_place: return ValueType::place;
        case Op::with_tag: return get_tag_type(state.rules[state.rules.find(step.text)].allowed);
        case Op::let:
        case Op::pick:
        case Op::table:
        case Op::tell:
        case Op::set_value:
        case Op::set_scratch:
        case Op::with_value: return ValueType::any;
        case Op::set_stat: {
            const StatInfo& stat = state.get_vocabulary().stats[static_cast<std::size_t>(holder.value)];
            return stat.role == StatRole::internal ? ValueType::any : ValueType::quantity;
        }
        default: return ValueType::quantity;
    }
}

}  // namespace beset::grammar::detail
