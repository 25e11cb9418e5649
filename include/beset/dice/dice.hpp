// A dice expression as a flat value: a number plus a few terms, and the operations on those terms.
#pragma once

#include <beset/detail/dice/operation.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace beset {

/// The largest magnitude of any number in play: hit points, damage, the constant of a dice expression.
inline constexpr int max_amount = 1'000'000'000;

/// How the dice of a term count: all of them, the highest or lowest `keep`, or with each top face rolled again and
/// added.
enum class DiceMode : std::uint8_t { sum, keep_highest, keep_lowest, ace };

/// `NdM`, `NdMkhK`, `NdMklK` or `NdM!`, added or subtracted. In `Dice` with operations, `mode` is the last modifier.
struct Term {
    //! The inclusive limits of `count` and `sides`.
    static constexpr int max_count = 1000;
    static constexpr int max_sides = 10'000;

    std::uint16_t count;  ///< How many dice, from 1.
    std::uint16_t sides;  ///< From 1, or from 2 if the dice ace.
    std::uint16_t keep;   ///< Zero unless the mode keeps.
    DiceMode mode;        ///< Which of the dice count.
    bool subtracted;      ///< Whether the term is negated in the sum.

    friend constexpr bool operator==(const Term&, const Term&) = default;
};

namespace detail {
class DiceEditor;
}

/// The terms and `flat` are the whole expression only if it has no `operations()`. `flat` is outside every operation.
class Dice {
public:
    //! The capacities of one expression.
    static constexpr int max_terms = 8;
    static constexpr int max_operations = 12;

    /// The constant 0.
    constexpr Dice() = default;
    /// A constant, or one term with no constant.
    constexpr Dice(int number) : flat{number} {}           // NOLINT(google-explicit-constructor)
    constexpr Dice(Term term) : size_{1}, terms_{term} {}  // NOLINT(google-explicit-constructor)
    template <std::floating_point T>
    Dice(T) = delete;  // Amounts are integers: round the argument first.

    /// The terms, from left to right.
    [[nodiscard]] constexpr const Term* begin() const { return terms_; }
    /// One past the last term.
    [[nodiscard]] constexpr const Term* end() const { return terms_ + size_; }
    /// The number of terms; the constant is not one.
    [[nodiscard]] constexpr int size() const { return size_; }
    /// Whether there are no terms, so that every roll gives `flat`.
    [[nodiscard]] constexpr bool is_constant() const { return size_ == 0; }

    /// In postfix order: by last term, and a term's modifiers before the arithmetic that ends with that term.
    [[nodiscard]] constexpr std::span<const DiceOperation> operations() const {
        return {operations_, std::size_t{operation_count_}};
    }
    /// Whether `operations()` is not empty.
    [[nodiscard]] constexpr bool has_operations() const { return operation_count_ != 0; }

    /// How many dice are rolled, before any ace or reroll.
    [[nodiscard]] constexpr int count() const {
        int die_count = 0;
        for (const Term& term : *this) die_count += term.count;
        return die_count;
    }

    /// Sets `flat` to `number` and the terms to the first `count` of `terms`, without a branch. Requires
    /// `is_constant()`, `count <= 2`, and that each unused element of `terms` is all zeros.
    void set_simple(int number, int count, const Term (&terms)[2]) {
        flat = number;
        size_ = static_cast<std::uint16_t>(count);
        std::memcpy(terms_, terms, sizeof terms);
    }

    /// Appends a term; returns false, with no change, if there are already `max_terms`. Does not validate `term`.
    [[nodiscard]] constexpr bool push(Term term) {
        if (size_ == max_terms) return false;
        terms_[size_++] = term;
        return true;
    }

    /// Compares the stored form, not the distribution: `1d4+1d6` differs from `1d6+1d4`.
    friend constexpr bool operator==(const Dice&, const Dice&) = default;

    int flat = 0;  ///< The constant that is added to the terms.

private:
    friend class detail::DiceEditor;

    std::uint16_t size_ = 0;
    std::uint16_t operation_count_ = 0;
    Term terms_[max_terms]{};
    DiceOperation operations_[max_operations]{};
};

/// `d(2, 6)` is 2d6. A number out of range gives a term that `is_valid` rejects.
constexpr Term d(int count, int sides, DiceMode mode = DiceMode::sum, int keep = 0) {
    const auto narrow = [](int number) {
        return static_cast<std::uint16_t>(number < 0 || number > 0xffff ? 0xffff : number);
    };
    return {narrow(count), narrow(sides), narrow(keep), mode, false};
}

template <class Count, class Sides>
requires std::floating_point<Count> || std::floating_point<Sides>
void d(Count, Sides) = delete;  // The count and the sides are integers.

void operator+(Dice, std::floating_point auto) = delete;  // The constant is an integer.
void operator-(Dice, std::floating_point auto) = delete;  // The constant is an integer.

/// Adds to the constant, as in `d(2, 6) + 3`. The sum must fit in an `int`; `is_valid` checks its limit.
constexpr Dice operator+(Dice dice, int number) {
    dice.flat += number;
    return dice;
}

/// Subtracts from the constant, as `operator+` adds to it.
constexpr Dice operator-(Dice dice, int number) {
    dice.flat -= number;
    return dice;
}

/// Whether every part is within its limit and can be rolled. Operations are validated when they are added.
constexpr bool is_valid(const Dice& dice) {
    for (const Term& term : dice) {
        const bool keeps = term.mode == DiceMode::keep_highest || term.mode == DiceMode::keep_lowest;
        if (term.count < 1 || term.count > Term::max_count || term.sides > Term::max_sides) return false;
        if (term.sides < (term.mode == DiceMode::ace ? 2 : 1)) return false;
        if (keeps ? term.keep < 1 || term.keep > term.count : term.keep != 0) return false;
    }
    return dice.flat >= -max_amount && dice.flat <= max_amount;
}

}  // namespace beset
