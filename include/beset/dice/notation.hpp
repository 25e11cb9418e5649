// Dice to and from text.
#pragma once

#include <beset/base/result.hpp>
#include <beset/detail/dice/parser.hpp>
#include <cstddef>
#include <string>
#include <string_view>

namespace beset {
namespace detail {

/// An evaluator for `evaluate_dice` that writes the notation.
struct DiceFormatter {
    struct Value {
        std::string text;  ///< Starts with its sign.
        bool is_sum = false;
    };

    const Dice& dice;

    [[nodiscard]] Value evaluate_term(int index) const {
        // By `DiceOperator`, from the first reroll.
        static constexpr const char* spellings[] = {"ro",  "ro<", "ro>", "rr", "rr<", "rr>",
                                                    "min", "max", "!",   "kh", "kl"};
        const ModifiedTerm modified{dice, index};
        std::string text = modified.term.subtracted ? "-" : "+";
        text.append(std::to_string(modified.term.count)).append("d");
        text += modified.is_fate() ? "F" : std::to_string(modified.term.sides);
        for (const DiceOperation modifier : modified) {
            text += spellings[static_cast<int>(modifier.kind()) - static_cast<int>(DiceOperator::reroll_once_equal)];
            if (modifier.kind() != DiceOperator::ace) text += std::to_string(modifier.operand());
        }
        return {text};
    }

    static void add_value(Value& sum, const Value& value) {
        sum.text += value.text;
        sum.is_sum = true;
    }

    static std::string format_constant(int constant) {
        return std::string{constant < 0 ? "" : "+"}.append(std::to_string(constant));
    }

    static void apply_arithmetic(DiceOperation operation, Value& value) {
        const int operand = operation.operand();
        if (operation.kind() == DiceOperator::offset) {
            add_value(value, {format_constant(operand)});
            return;
        }
        const bool divides = operation.kind() == DiceOperator::divide;
        // A sign inside a dividend and a sign before the quotient round differently, so both get brackets.
        if (value.is_sum || (divides && value.text[0] == '-')) add_brackets(value, "+(");
        value.text.append(divides ? "/" : "*").append(std::to_string(operand < 0 ? -operand : operand));
        if (operand < 0) add_brackets(value, "-(");
    }

    static void add_brackets(Value& value, const char* prefix) {
        value = {std::string{prefix}.append(value.text, value.text[0] == '+' ? 1 : 0).append(")")};
    }
};

/// Not `constexpr`, so that a bad literal fails to compile with this name beside its text.
inline void malformed_dice_literal() {}

}  // namespace detail

/// Parses the whole of `text` into valid dice. Otherwise returns `Errc::bad_value`, with a message that gives the
/// expected token, the actual token and its column.
[[nodiscard]] inline Result<Dice> parse_dice(std::string_view text) {
    Result<Dice> result{Dice{}};
    detail::DiceParser parser{text, *result};
    if (!parser.parse_expression()) result = parser.make_parse_error();
    return result;
}

/// Formats valid `dice` with a sign before every part, as a modifier is written: `+1d4-1d6`, `+2`, `+0`.
[[nodiscard]] inline std::string to_signed_string(const Dice& dice) {
    detail::DiceFormatter formatter{dice};
    std::string text = detail::evaluate_dice(dice, formatter).text;
    if (dice.flat != 0 || dice.is_constant()) text += detail::DiceFormatter::format_constant(dice.flat);
    return text;
}

/// Formats valid `dice` as `2d6+3`, `-1d4` or `0`. `parse_dice` reads the text back as equal dice.
[[nodiscard]] inline std::string to_string(const Dice& dice) {
    std::string text = to_signed_string(dice);
    if (text.front() == '+') text.erase(0, 1);
    return text;
}

inline namespace literals {

/// `"2d6+3"_dice`, checked at compile time.
consteval Dice operator""_dice(const char* text, std::size_t size) {
    Dice dice;
    if (!detail::DiceParser{{text, size}, dice}.parse_expression()) detail::malformed_dice_literal();
    return dice;
}

}  // namespace literals
}  // namespace beset
