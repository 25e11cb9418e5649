// A seeded random source that gives the same faces on every compiler and standard library.
#pragma once

#include <beset/detail/util/compiler.hpp>
#include <beset/dice/chance.hpp>
#include <beset/dice/dice.hpp>
#include <beset/dice/roll.hpp>
#include <cstdint>

namespace beset {
namespace detail {

/// The high half of a 128-bit product, for compilers with no such integer.
constexpr std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t low_mask = 0xffffffff;
    const std::uint64_t first = (a >> 32U) * (b & low_mask) + ((a & low_mask) * (b & low_mask) >> 32U);
    const std::uint64_t second = (a & low_mask) * (b >> 32U) + (first & low_mask);
    return (a >> 32U) * (b >> 32U) + (first >> 32U) + (second >> 32U);
}

/// The two halves of a 128-bit product, combined by XOR.
BESET_INLINE constexpr std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
#ifdef __SIZEOF_INT128__
    const __uint128_t product = __uint128_t{a} * b;
    return static_cast<std::uint64_t>(product >> 64U) ^ static_cast<std::uint64_t>(product);
#else
    return multiply_high(a, b) ^ (a * b);
#endif
}

}  // namespace detail

/// The wyrand generator, with Lemire's unbiased mapping from bits to faces. For games and simulation, not for secrets.
class Rng {
public:
    /// The generator of seed 0.
    constexpr Rng() : Rng{0} {}

    /// The streams of one seed are unrelated to each other: give each fight of a sweep its index.
    constexpr explicit Rng(std::uint64_t seed, std::uint64_t stream = 0)
        : state_{mix_bits(mix_bits(seed + increment) + stream)} {}

    /// The whole state. `from_state(rng.state())` produces the same sequence as `rng`.
    [[nodiscard]] constexpr std::uint64_t state() const { return state_; }
    /// The inverse of `state()`. Unlike a seed, `state` is not mixed.
    [[nodiscard]] static constexpr Rng from_state(std::uint64_t state) {
        Rng rng;
        rng.state_ = state;
        return rng;
    }

    /// Advances the state, and returns 64 random bits.
    BESET_INLINE constexpr std::uint64_t next() {
        state_ += increment;
        return detail::folded_product(state_, state_ ^ 0xe7037ed1a0b428db);
    }

    /// A uniformly distributed face from 1 to `sides`, which must be positive.
    BESET_INLINE constexpr int die(int sides) {
        const auto range = static_cast<std::uint32_t>(sides);
        for (;;) {
            const std::uint64_t scaled = (next() >> 32U) * range;
            const auto fraction = static_cast<std::uint32_t>(scaled);
            // Rejecting the lowest 2^32 mod `range` fractions leaves each face equally many draws.
            if (fraction >= range || fraction >= (0U - range) % range) [[likely]] {
                return static_cast<int>(scaled >> 32U) + 1;
            }
        }
    }

    /// The total of one roll, as `roll_total` defines it. The dice must be valid.
    BESET_INLINE constexpr int roll(const RollRequest& request) { return roll_total(request, *this); }
    BESET_INLINE constexpr int roll(const Dice& dice) { return roll(RollRequest{dice}); }

    /// Follows the recommendation of the rule that asks.
    static constexpr bool choose(const ChoiceRequest& request) { return request.is_recommended; }

    friend constexpr bool operator==(const Rng&, const Rng&) = default;

private:
    static constexpr std::uint64_t increment = 0xa0761d6478bd642f;

    /// SplitMix64's finaliser. It is one-to-one, so no two streams of a seed start at the same state.
    static constexpr std::uint64_t mix_bits(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

}  // namespace beset
