// Builds, combines and splits dice expressions. Every result is in the one form that its text parses to.
#pragma once

#include <beset/detail/dice/modifiers.hpp>
#include <cstdint>

namespace beset::detail {

/// A function that returns text returns null on success, and otherwise what was expected; the dice are then valid but
/// unspecified. The `first_term` of an arithmetic function selects the terms from that index to the end.
class DiceEditor {
public:
    constexpr explicit DiceEditor(Dice& dice) : dice_{dice} {}

    [[nodiscard]] constexpr const char* add_term(Term term) {
        return dice_.push(term) ? nullptr : "at most 8 terms with dice";
    }

    /// Appends `operation`, which is the next in postfix order, without validation. A term's last modifier is
    /// stored as its `mode` if it keeps or aces.
    [[nodiscard]] constexpr const char* add_operation(DiceOperation operation) {
        if (operation.is_arithmetic()) return push_operation(operation);
        const int index = operation.last_term();
        Term& term = dice_.terms_[index];
        if (term.mode != DiceMode::sum) {
            if (const char* expected = push_operation(get_mode_operation(term, index))) return expected;
            term.mode = DiceMode::sum;
            term.keep = 0;
        }
        if (!operation.is_keep() && operation.kind() != DiceOperator::ace) return push_operation(operation);
        term.mode = operation.kind() == DiceOperator::ace            ? DiceMode::ace
                    : operation.kind() == DiceOperator::keep_highest ? DiceMode::keep_highest
                                                                     : DiceMode::keep_lowest;
        term.keep = static_cast<std::uint16_t>(operation.operand());
        return nullptr;
    }

    /// Validates a modifier, and applies it to the last term.
    [[nodiscard]] constexpr const char* add_modifier(DiceOperator kind, std::int64_t operand) {
        const int index = dice_.size() - 1;
        const ModifiedTerm term{dice_, index};
        const DiceOperation modifier{kind, clamp_to_int(operand, -2, Term::max_sides + 1), index, index};
        if (const char* expected = validate_modifier(term, modifier)) return expected;
        return add_operation(modifier);
    }

    /// Appends the terms and operations of `other`, but not its constant.
    [[nodiscard]] constexpr const char* add_terms(const Dice& other) { return copy_terms(other, 0, other.size() - 1); }

    /// Appends terms `first_term` to `last_term` of `source`, with the operations that apply only to them.
    [[nodiscard]] constexpr const char* copy_terms(const Dice& source, int first_term, int last_term) {
        const int shift = dice_.size() - first_term;
        for (int index = first_term; index <= last_term; ++index) {
            if (const char* expected = add_term(source.begin()[index])) return expected;
        }
        for (const DiceOperation operation : source.operations()) {
            if (operation.first_term() < first_term || operation.last_term() > last_term) continue;
            const DiceOperation shifted{operation.kind(), operation.operand(), operation.first_term() + shift,
                                        operation.last_term() + shift};
            if (const char* expected = push_operation(shifted)) return expected;
        }
        return nullptr;
    }

    /// Negates the outermost quotients, and the terms that are in no quotient.
    constexpr void negate_terms(int first_term) {
        bool is_negated[Dice::max_terms] = {};
        for (int index = dice_.operation_count_ - 1; index >= 0; --index) {
            DiceOperation& operation = dice_.operations_[index];
            const int first = operation.first_term();
            if (operation.kind() != DiceOperator::divide || first < first_term || is_negated[first]) continue;
            operation = {DiceOperator::divide, -operation.operand(), first, operation.last_term()};
            for (int term = first; term <= operation.last_term(); ++term) is_negated[term] = true;
        }
        for (int index = first_term; index < dice_.size(); ++index) {
            if (!is_negated[index]) dice_.terms_[index].subtracted = !dice_.terms_[index].subtracted;
        }
    }

    /// The caller multiplies the constant that belongs to these terms.
    [[nodiscard]] constexpr const char* multiply_terms(int first_term, std::int64_t factor) {
        const int last_term = dice_.size() - 1;
        if (first_term > last_term) return nullptr;
        if (factor < 0) negate_terms(first_term);
        std::int64_t magnitude = factor < 0 ? -factor : factor;
        if (magnitude == 1) return nullptr;
        for (int index = first_term; index <= last_term; ++index) {
            if (magnitude > DiceOperation::max_operand / get_multiplier(index))
                return "multipliers whose product is at most 1000000";
        }
        if (dice_.has_operations()) {
            const DiceOperation previous = dice_.operations_[dice_.operation_count_ - 1];
            if (previous == DiceOperation{DiceOperator::multiply, previous.operand(), first_term, last_term}) {
                magnitude *= previous.operand();
                dice_.operations_[--dice_.operation_count_] = {};
            }
        }
        return push_operation({DiceOperator::multiply, static_cast<int>(magnitude), first_term, last_term});
    }

    /// Divides the terms plus `constant` by `divisor`, rounding down. Sets `constant` to what remains outside them.
    [[nodiscard]] constexpr const char* divide_terms(int first_term, std::int64_t& constant, std::int64_t divisor) {
        constexpr int limit = DiceOperation::max_operand;
        const int last_term = dice_.size() - 1;
        if (divisor == 0) return "a divisor other than 0";
        if (first_term > last_term) {
            constant = floor_div(constant, divisor);
            return nullptr;
        }
        if (divisor < -limit || divisor > limit) return "a divisor within 1000000";
        if (divisor < 0) {
            negate_terms(first_term);
            constant = -constant;
            divisor = -divisor;
        }
        if (divisor == 1) return nullptr;
        if (constant < -limit || constant > limit) return "a dividend whose constant is within 1000000";
        if (constant != 0) {
            const DiceOperation offset{DiceOperator::offset, static_cast<int>(constant), first_term, last_term};
            if (const char* expected = push_operation(offset)) return expected;
            constant = 0;
        }
        return push_operation({DiceOperator::divide, static_cast<int>(divisor), first_term, last_term});
    }

    /// Appends `!` to each term that has at least 2 sides, is not `dF`, and neither keeps nor aces.
    constexpr void add_aces() {
        for (int index = 0; index < dice_.size(); ++index) {
            Term& term = dice_.terms_[index];
            if (term.mode != DiceMode::sum || term.sides < 2) continue;
            if (dice_.has_operations()) {
                const ModifiedTerm modified{dice_, index};
                if (modified.has_ace || modified.is_fate() || modified.find_keep() != modified.end()) continue;
            }
            term.mode = DiceMode::ace;
        }
    }

private:
    static_assert(Dice::max_terms == 8 && Dice::max_operations == 12 && DiceOperation::max_operand == 1'000'000 &&
                      Term::max_sides == 10'000,
                  "the messages of this class state these limits");

    static constexpr const char* validate_modifier(const ModifiedTerm& term, DiceOperation modifier) {
        if (modifier.is_keep()) {
            if (term.rolls_after_keep) return "no second keep or drop after kept dice are rerolled or ace";
            const bool is_in_range = modifier.operand() >= 1 && modifier.operand() <= term.kept_count;
            return is_in_range ? nullptr : "how many to keep, from 1 to the number of dice";
        }
        if (modifier.kind() == DiceOperator::ace) {
            if (term.is_fate()) return "no ! on dF, which cannot ace";
            if (term.has_ace) return "at most one ! on a term";
            return term.faces.sides > 1 ? nullptr : "at least 2 sides on a die that aces";
        }
        if (modifier.operand() < term.faces.lowest - 1 || modifier.operand() > Term::max_sides)
            return "a face value of at most 10000, and at least the lowest face";
        if (modifier.is_repeated_reroll() && term.faces.count_unmatched(modifier) == 0)
            return "a face that rr does not match, or it would reroll forever";
        return nullptr;
    }

    /// The product of the nonzero multipliers of the term at `index`.
    [[nodiscard]] constexpr int get_multiplier(int index) const {
        int product = 1;
        for (const DiceOperation operation : dice_.operations()) {
            if (operation.kind() == DiceOperator::multiply && operation.covers_term(index))
                product *= greater(operation.operand(), 1);
        }
        return product;
    }

    constexpr const char* push_operation(DiceOperation operation) {
        if (dice_.operation_count_ == Dice::max_operations) return "at most 12 modifiers, multipliers and divisors";
        dice_.operations_[dice_.operation_count_++] = operation;
        return nullptr;
    }

    Dice& dice_;
};

/// Calls `visit(const Dice&)` for each outermost summand but the constant: a term, a product or a quotient.
template <class Visit>
constexpr void for_each_summand(const Dice& dice, Visit visit) {
    for (int first_term = 0; first_term < dice.size();) {
        int last_term = first_term;
        for (const DiceOperation operation : dice.operations()) {
            if (operation.first_term() == first_term) last_term = greater(last_term, operation.last_term());
        }
        Dice summand;
        (void)DiceEditor{summand}.copy_terms(dice, first_term, last_term);
        visit(summand);
        first_term = last_term + 1;
    }
}

/// Whether a higher face on the first term lowers the total.
constexpr bool is_first_term_subtracted(const Dice& dice) {
    bool subtracted = dice.begin()->subtracted;
    for (const DiceOperation operation : dice.operations()) {
        if (operation.kind() == DiceOperator::divide && operation.covers_term(0) && operation.operand() < 0)
            subtracted = !subtracted;
    }
    return subtracted;
}

/// Calls `visit(DiceOperation)` for each operation whose last term is at `index`, including that term's `mode`, in the
/// order that `DiceEditor::add_operation` takes them.
template <class Visit>
constexpr void for_each_operation(const Dice& dice, int index, Visit visit) {
    const ModifiedTerm term{dice, index};
    if (term.is_fate()) visit(DiceOperation{DiceOperator::fate, 0, index, index});
    for (const DiceOperation modifier : term) visit(modifier);
    for (const DiceOperation operation : dice.operations()) {
        if (operation.is_arithmetic() && operation.last_term() == index) visit(operation);
    }
}

}  // namespace beset::detail
