// The modifiers and the arithmetic of a dice expression, each packed into one word.
#pragma once

#include <cstdint>

namespace beset {

enum class DiceOperator : std::uint8_t {
    none,
    // Modifiers, which apply to the dice of one term.
    fate,  ///< The faces 1, 2 and 3 have the values -1, 0 and 1. Always a term's first modifier.
    reroll_once_equal,
    reroll_once_less,
    reroll_once_greater,
    reroll_equal,
    reroll_less,
    reroll_greater,
    minimum,
    maximum,
    ace,
    keep_highest,
    keep_lowest,
    // Arithmetic, which applies to the sum of a range of terms.
    multiply,  ///< The operand is never negative.
    offset,    ///< Adds the constant of a dividend. A `divide` always follows.
    divide,    ///< Divides by the operand's magnitude and rounds down. A negative operand then negates the quotient.
};

/// An operator, its operand, and the indices of the first and last terms that it applies to.
class DiceOperation {
public:
    /// The largest magnitude of an operand, and the largest product of the multipliers of one term.
    static constexpr int max_operand = 1'000'000;

    constexpr DiceOperation() = default;
    constexpr DiceOperation(DiceOperator kind, int operand, int first_term = 0, int last_term = 0)
        : bits_{operand * 1024 + last_term * 128 + first_term * 16 + static_cast<int>(kind)} {}

    [[nodiscard]] constexpr DiceOperator kind() const { return static_cast<DiceOperator>(bits_ & 15); }
    [[nodiscard]] constexpr int first_term() const { return bits_ >> 4 & 7; }
    [[nodiscard]] constexpr int last_term() const { return bits_ >> 7 & 7; }
    [[nodiscard]] constexpr int operand() const { return bits_ >> 10; }

    [[nodiscard]] constexpr int to_bits() const { return bits_; }
    [[nodiscard]] static constexpr DiceOperation from_bits(int bits) {
        DiceOperation operation;
        operation.bits_ = bits;
        return operation;
    }

    [[nodiscard]] constexpr bool is_arithmetic() const { return kind() >= DiceOperator::multiply; }
    [[nodiscard]] constexpr bool is_keep() const {
        return kind() == DiceOperator::keep_highest || kind() == DiceOperator::keep_lowest;
    }
    [[nodiscard]] constexpr bool is_reroll() const {
        return kind() >= DiceOperator::reroll_once_equal && kind() <= DiceOperator::reroll_greater;
    }
    /// Whether it is `rr`, which repeats until the die does not match.
    [[nodiscard]] constexpr bool is_repeated_reroll() const {
        return kind() >= DiceOperator::reroll_equal && kind() <= DiceOperator::reroll_greater;
    }
    [[nodiscard]] constexpr bool covers_term(int index) const { return index >= first_term() && index <= last_term(); }

    /// Whether this reroll applies to a die whose value is `value`.
    [[nodiscard]] constexpr bool matches_value(std::int64_t value) const {
        switch (kind()) {
            case DiceOperator::reroll_once_less:
            case DiceOperator::reroll_less: return value < operand();
            case DiceOperator::reroll_once_greater:
            case DiceOperator::reroll_greater: return value > operand();
            default: return value == operand();
        }
    }

    friend constexpr bool operator==(const DiceOperation&, const DiceOperation&) = default;

private:
    std::int32_t bits_ = 0;
};

}  // namespace beset
