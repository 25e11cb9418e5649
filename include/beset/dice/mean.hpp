// The mean of a dice expression, which needs a distribution only for a dividend.
#pragma once

#include <beset/detail/dice/editor.hpp>
#include <beset/detail/dice/expression_chances.hpp>
#include <beset/detail/util/compiler.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace beset {
namespace detail {

/// The mean of the lesser of `cap` and the number of successes in `trials`. Weights are computed outwards from the
/// mode and normalised at the end, because the probability of an extreme count underflows.
constexpr double compute_capped_binomial_mean(int trials, double probability, int cap) {
    constexpr double negligible = 1e-20;
    const double odds = probability / (1 - probability);
    const int mode = static_cast<int>(trials * probability);
    double total_weight = 0;
    double sum = 0;
    const auto add_outcome = [&](int successes, double weight) {
        total_weight += weight;
        sum += weight * (successes < cap ? successes : cap);
    };
    add_outcome(mode, 1);
    double weight = 1;
    for (int n = mode + 1; n <= trials && weight > negligible; ++n) {
        weight *= odds * (trials - n + 1) / n;
        add_outcome(n, weight);
    }
    weight = 1;
    for (int n = mode - 1; n >= 0 && weight > negligible; --n) {
        weight *= (n + 1) / (odds * (trials - n));
        add_outcome(n, weight);
    }
    return sum / total_weight;
}

/// The kept dice add up to the number of them that reach 1, plus the number that reach 2, and so on.
BESET_OUTLINE constexpr double compute_keep_highest_mean(Term term) {
    double sum = term.keep;
    for (int face = 2; face <= term.sides; ++face) {
        sum += compute_capped_binomial_mean(term.count, static_cast<double>(term.sides - face + 1) / term.sides,
                                            term.keep);
    }
    return sum;
}

constexpr double compute_term_mean(Term term) {
    const double unmodified_mean = term.count * (term.sides + 1) / 2.0;
    switch (term.mode) {
        case DiceMode::sum: break;
        case DiceMode::ace: return unmodified_mean * term.sides / (term.sides - 1);
        case DiceMode::keep_highest: return compute_keep_highest_mean(term);
        case DiceMode::keep_lowest: return term.keep * (term.sides + 1) - compute_keep_highest_mean(term);
    }
    return unmodified_mean;
}

/// Applies the later modifiers to the expected number of kept dice that have each value.
inline double compute_modified_mean(const ModifiedTerm& modified) {
    const ModifiedDie die{modified, 0};
    const int count = modified.term.count;
    Chances kept_counts = die.compute_before_keep();
    if (modified.kept_count == count) return count * die.compute_after_keep(kept_counts).compute_mean();
    const int undropped_count = count - modified.dropped_lowest_count;
    const std::vector<double> tails = kept_counts.compute_tails();
    double higher_count = 0;
    for (std::size_t index = kept_counts.p.size(); index-- > 0;) {
        const double tail = tails[index] / tails[0];
        const double at_least_count =
            tail >= 1 ? modified.kept_count
                      : compute_capped_binomial_mean(count, tail, undropped_count) -
                            compute_capped_binomial_mean(count, tail, undropped_count - modified.kept_count);
        kept_counts.p[index] = at_least_count - higher_count;
        higher_count = at_least_count;
    }
    return die.compute_after_keep(kept_counts).compute_mean();
}

/// An evaluator for `evaluate_dice` that computes the mean.
struct MeanEvaluator {
    /// The maximum number of steps that the distribution of one dividend may take.
    static constexpr std::int64_t max_dividend_work = 20'000'000;

    struct Value {
        double mean = 0;
        Dice subexpression;
    };

    const Dice& dice;
    std::int64_t work = 0;  ///< Roughly how many steps have been taken.

    [[nodiscard]] Value evaluate_term(int index) {
        const ModifiedTerm modified{dice, index};
        const int value_count =
            modified.term.sides * (modified.has_ace ? 1 + compute_ace_depth(modified.term.sides) : 1);
        work += std::int64_t{value_count} * (1 + modified.term.count - modified.kept_count + modified.term.keep);
        const double magnitude =
            modified.is_simple ? compute_term_mean(modified.term) : compute_modified_mean(modified);
        Value value{modified.term.subtracted ? -magnitude : magnitude, d(modified.term.count, modified.term.sides)};
        DiceEditor editor{value.subexpression};
        if (modified.term.subtracted) editor.negate_terms(0);
        for_each_operation(dice, index, [&](DiceOperation operation) {
            if (!operation.is_arithmetic()) (void)editor.add_operation({operation.kind(), operation.operand()});
        });
        return value;
    }

    static void add_value(Value& sum, const Value& value) {
        sum.mean += value.mean;
        (void)DiceEditor{sum.subexpression}.add_terms(value.subexpression);
    }

    void apply_arithmetic(DiceOperation operation, Value& value) {
        const int operand = operation.operand();
        (void)DiceEditor{value.subexpression}.add_operation(
            {operation.kind(), operand, 0, value.subexpression.size() - 1});
        if (operation.kind() != DiceOperator::divide) {
            value.mean = operation.kind() == DiceOperator::offset ? value.mean + operand : value.mean * operand;
            return;
        }
        WorkBudget budget{max_dividend_work};
        const Chances quotient = compute_chances(value.subexpression, 1, 0, budget);
        work += max_dividend_work - static_cast<std::int64_t>(greater(budget.get_remaining_work(), 0.0));
        const double uniform_remainder = ((operand < 0 ? -operand : operand) - 1) / 2.0;
        value.mean = budget.is_exceeded() ? (value.mean - uniform_remainder) / operand : quotient.compute_mean();
    }
};

/// Adds the steps taken to `*work`, unless that is null.
BESET_COLD inline double compute_mean_with_operations(const Dice& dice, std::int64_t* work = nullptr) {
    MeanEvaluator evaluator{dice};
    const double result = dice.flat + evaluate_dice(dice, evaluator).mean;
    if (work != nullptr) *work += evaluator.work;
    return result;
}

}  // namespace detail

/// The expected total of valid dice, exact up to rounding, before a total is clamped to ±`max_amount`. A dividend
/// past `max_dividend_work` is taken to have equally likely remainders. Dice with operations are evaluated at run time.
[[nodiscard]] constexpr double mean(const Dice& dice) {
    if (dice.has_operations()) return detail::compute_mean_with_operations(dice);
    double sum = dice.flat;
    for (const Term& term : dice) sum += (term.subtracted ? -1 : 1) * detail::compute_term_mean(term);
    return sum;
}

}  // namespace beset
