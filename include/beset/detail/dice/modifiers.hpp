// The modifiers of one term in the order in which they apply, and what each deterministic operation computes.
#pragma once

#include <beset/base/numbers.hpp>
#include <beset/detail/util/compiler.hpp>
#include <beset/dice/dice.hpp>
#include <cstdint>
#include <utility>

namespace beset::detail {

/// The value of a die that shows `face`, after `boost`.
BESET_INLINE constexpr int boost_face(int face, int sides, int boost) {
    return boost == 0 ? face : clamp_to_int(std::int64_t{face} + boost, 1, sides);
}

/// The values on a die's faces: consecutive integers from `lowest`.
struct DieFaces {
    int lowest;
    int sides;

    [[nodiscard]] constexpr int get_highest() const { return lowest + sides - 1; }

    /// A value that an ace, `min` or `max` has put outside the faces is not boosted.
    [[nodiscard]] constexpr int boost_value(int value, int boost) const {
        if (value < lowest || value > get_highest()) return value;
        return boost_face(value - lowest + 1, sides, boost) + lowest - 1;
    }

    /// The faces that `reroll` does not match. The matching faces are consecutive, so that is all but one interval.
    [[nodiscard]] constexpr int count_unmatched(DiceOperation reroll) const {
        const int operand = reroll.operand();
        if (reroll.matches_value(operand - 1)) return clamp_to_int(get_highest() - operand + 1, 0, sides);
        if (reroll.matches_value(operand + 1)) return clamp_to_int(operand - lowest + 1, 0, sides);
        return operand >= lowest && operand <= get_highest() ? sides - 1 : sides;
    }

    /// The value of unmatched face `index`, counting from 0 in ascending order.
    [[nodiscard]] constexpr int get_unmatched(DiceOperation reroll, int index) const {
        const int value = lowest + index;
        if (reroll.matches_value(reroll.operand() + 1) || (value < reroll.operand() && !reroll.matches_value(lowest)))
            return value;
        return value + sides - count_unmatched(reroll);
    }
};

/// The `mode` of `term`, which is not `sum`, as an operation on the term at `index`.
constexpr DiceOperation get_mode_operation(const Term& term, int index) {
    const DiceOperator kind = term.mode == DiceMode::ace            ? DiceOperator::ace
                              : term.mode == DiceMode::keep_highest ? DiceOperator::keep_highest
                                                                    : DiceOperator::keep_lowest;
    return {kind, term.keep, index, index};
}

/// A term with its modifiers: those among the expression's operations, then its `mode`. `fate` is only in `faces`.
class ModifiedTerm {
public:
    constexpr ModifiedTerm(const Dice& dice, int index)
        : term{dice.begin()[index]}, faces{1, term.sides}, kept_count{term.count} {
        for (const DiceOperation operation : dice.operations()) {
            if (operation.is_arithmetic() || operation.last_term() != index) continue;
            is_simple = false;
            add_modifier(operation);
        }
        if (term.mode != DiceMode::sum) add_modifier(get_mode_operation(term, index));
    }

    [[nodiscard]] constexpr const DiceOperation* begin() const { return modifiers_; }
    [[nodiscard]] constexpr const DiceOperation* end() const { return modifiers_ + modifier_count_; }

    /// The first modifier that keeps, or `end()`.
    [[nodiscard]] constexpr const DiceOperation* find_keep() const {
        const DiceOperation* modifier = begin();
        while (modifier != end() && !modifier->is_keep()) ++modifier;
        return modifier;
    }
    [[nodiscard]] constexpr bool is_fate() const { return faces.lowest != 1; }

    Term term;
    DieFaces faces;
    int kept_count;
    int dropped_lowest_count = 0;
    bool is_simple = true;  ///< Whether `term` alone describes it.
    bool has_ace = false;
    bool rolls_after_keep = false;

private:
    constexpr void add_modifier(DiceOperation modifier) {
        if (modifier.kind() == DiceOperator::fate) {
            faces.lowest = -1;
            return;
        }
        const bool aces = modifier.kind() == DiceOperator::ace;
        has_ace = has_ace || aces;
        rolls_after_keep = rolls_after_keep || ((aces || modifier.is_reroll()) && find_keep() != end());
        if (modifier.kind() == DiceOperator::keep_highest) dropped_lowest_count += kept_count - modifier.operand();
        if (modifier.is_keep()) kept_count = modifier.operand();
        modifiers_[modifier_count_++] = modifier;
    }

    DiceOperation modifiers_[Dice::max_operations + 1] = {};
    int modifier_count_ = 0;
};

/// `value` after a `minimum`, a `maximum` or an arithmetic operation. Each is monotonic in `value`.
constexpr std::int64_t apply_operation(DiceOperation operation, std::int64_t value) {
    const std::int64_t operand = operation.operand();
    switch (operation.kind()) {
        case DiceOperator::minimum: return greater(value, operand);
        case DiceOperator::maximum: return lesser(value, operand);
        case DiceOperator::multiply: return value * operand;
        case DiceOperator::offset: return value + operand;
        case DiceOperator::divide: return operand < 0 ? -floor_div(value, -operand) : floor_div(value, operand);
        default: return value;
    }
}

/// Evaluates the terms and the arithmetic of `dice`, without the constant, from left to right. `evaluator` has a
/// `Value` whose default is an empty sum, `evaluate_term(index)`, `add_value(sum, value)` and
/// `apply_arithmetic(operation, value)`.
template <class Evaluator>
constexpr auto evaluate_dice(const Dice& dice, Evaluator& evaluator) {
    using Value = typename Evaluator::Value;
    // A stack of partial results, each with the index of its first term.
    Value values[Dice::max_terms] = {};
    int first_terms[Dice::max_terms] = {};
    int depth = 0;
    const auto add_down_to = [&](int first_term) {
        while (depth > 1 && first_terms[depth - 1] > first_term) {
            --depth;
            evaluator.add_value(values[depth - 1], values[depth]);
        }
    };
    for (int index = 0; index < dice.size(); ++index) {
        first_terms[depth] = index;
        values[depth++] = evaluator.evaluate_term(index);
        for (const DiceOperation operation : dice.operations()) {
            if (!operation.is_arithmetic() || operation.last_term() != index) continue;
            add_down_to(operation.first_term());
            evaluator.apply_arithmetic(operation, values[depth - 1]);
        }
    }
    add_down_to(0);
    return std::move(values[0]);
}

}  // namespace beset::detail
