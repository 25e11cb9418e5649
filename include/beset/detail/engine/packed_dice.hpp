// The terms and operations of an instance's value, as 16 bits each. No packed word is zero.
#pragma once

#include <beset/dice/dice.hpp>
#include <cstdint>

namespace beset {

inline constexpr int max_value_dice = 127;
inline constexpr int max_value_sides = 255;
inline constexpr int max_value_operand = 511;

namespace detail {

/// A term without its mode: a sign and a count in the high byte, and the sides in the low.
constexpr bool packs(const Term& term) { return term.count <= max_value_dice && term.sides <= max_value_sides; }
constexpr std::uint16_t pack(const Term& term) {
    return static_cast<std::uint16_t>((term.subtracted ? 0x80 | term.count : term.count) << 8 | term.sides);
}
constexpr Term unpack_term(std::uint16_t word) {
    return {static_cast<std::uint16_t>(word >> 8 & 0x7f), static_cast<std::uint16_t>(word & 0xff), 0, DiceMode::sum,
            word >> 15 != 0};
}

/// An operation on the first two terms: 10 bits of operand, 1 for each term index, and 4 for the operator.
constexpr bool packs(DiceOperation operation) {
    return operation.operand() >= -max_value_operand && operation.operand() <= max_value_operand;
}
constexpr std::uint16_t pack(DiceOperation operation) {
    return static_cast<std::uint16_t>(operation.operand() * 64 + operation.last_term() * 32 +
                                      operation.first_term() * 16 + static_cast<int>(operation.kind()));
}
constexpr DiceOperation unpack_operation(std::uint16_t word) {
    return {static_cast<DiceOperator>(word & 15), static_cast<std::int16_t>(word) >> 6, word >> 4 & 1, word >> 5 & 1};
}

}  // namespace detail
}  // namespace beset
