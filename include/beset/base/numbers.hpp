// Small arithmetic that the rules share.
#pragma once

#include <bit>
#include <cstdint>

namespace beset {

/// Rounds down, also below zero. Dividing by zero gives zero.
constexpr std::int64_t floor_div(std::int64_t a, std::int64_t b) {
    if (b == 0) return 0;
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

/// As `std::min`, by value, and safe from the macro `min`.
template <class T>
constexpr T lesser(T a, T b) {
    return b < a ? b : a;
}

/// As `std::max`, by value, and safe from the macro `max`.
template <class T>
constexpr T greater(T a, T b) {
    return a < b ? b : a;
}

/// `number`, clamped between two `int`s.
constexpr int clamp_to_int(std::int64_t number, int minimum, int maximum) {
    return number < minimum ? minimum : number > maximum ? maximum : static_cast<int>(number);
}

/// `number`, clamped so that it and its negation fit an `int`. All arithmetic of the rules saturates here.
constexpr int saturate(std::int64_t number) {
    if (number >= -0x7fffffff && number <= 0x7fffffff) [[likely]]
        return static_cast<int>(number);
    return number < 0 ? -0x7fffffff : 0x7fffffff;
}

//! Bit operations, in which index 0 is the least significant. `index` must be below 64; the lowest bit of 0 is 64.
constexpr std::uint64_t bit(unsigned index) { return std::uint64_t{1} << index; }
constexpr bool has_bit(std::uint64_t mask, unsigned index) { return ((mask >> index) & 1) != 0; }
constexpr unsigned lowest_bit(std::uint64_t mask) { return static_cast<unsigned>(std::countr_zero(mask)); }

}  // namespace beset
