// The probabilities of the totals of a whole dice expression.
#pragma once

#include <beset/detail/dice/convolution.hpp>
#include <beset/detail/dice/modified_chances.hpp>
#include <utility>

namespace beset::detail {

/// Terms that keep come first: their cost grows with the totals so far times their own, the others' with the sum.
template <class Visit>
void for_each_term_by_cost(const Dice& dice, Visit visit) {
    for (const bool keeps : {true, false}) {
        for (const Term& term : dice) {
            if ((term.keep != 0) == keeps) visit(term);
        }
    }
}

/// Estimates the steps of `add_term` over all the terms, in constant time.
inline double estimate_distribution_work(const Dice& dice, int times) {
    double span = 1;
    double work = 0;
    for_each_term_by_cost(dice, [&](const Term& term) {
        const double sides = term.sides;
        if (term.keep != 0) {
            const double growth = term.keep * (sides - 1);
            work += sides * (term.count + growth * (term.keep - 1) / 4);
            work += times * (growth + 1) * (span + growth * (times - 1) / 2);
            span += times * growth;
            return;
        }
        const double count = term.count * times;
        const bool aces = term.mode == DiceMode::ace;
        const double tail = aces ? 2 * sides * compute_ace_depth(term.sides) : 0;
        const double growth = count * (aces ? sides + 3 : sides - 1);
        work += count * (span + tail + growth / 2);
        span += tail + growth;
    });
    return work;
}

inline Chances compute_kept_chances(const Term& term, int boost) {
    const FaceValues die = FaceValues::from_faces(term.sides, term.sides, boost);
    const bool keeps_lowest = term.mode == DiceMode::keep_lowest;
    Chances kept = KeptSum{term.count, term.keep, keeps_lowest ? die.get_negated() : die}.compute_sum();
    if (keeps_lowest) kept.negate();
    return kept;
}

inline void add_term(Chances& sum, const Term& term, int times, int boost) {
    if (term.subtracted) sum.negate();
    if (term.keep != 0) {
        const Chances kept = compute_kept_chances(term, boost);
        for (int i = 0; i < times; ++i) sum.add(kept);
    } else if (term.mode == DiceMode::ace) {
        for (int i = 0; i < term.count * times; ++i) sum.add_acing_die(term.sides, boost);
    } else {
        sum.add_dice(term.count * times, FaceValues::from_faces(term.sides, term.sides, boost), term.sides);
    }
    if (term.subtracted) sum.negate();
}

/// For dice with no operations, whose work is known in advance.
BESET_OUTLINE inline Chances compute_simple_chances(const Dice& dice, int times, int boost, WorkBudget& budget) {
    Chances sum{dice.flat, {1.0}};
    if (budget.spend_work(estimate_distribution_work(dice, times)))
        for_each_term_by_cost(dice, [&](const Term& term) { add_term(sum, term, times, boost); });
    return sum;
}

/// An evaluator for `evaluate_dice` that computes probabilities.
struct ChancesEvaluator {
    using Value = Chances;

    const Dice& dice;
    int times;
    int boost;
    WorkBudget& budget;

    [[nodiscard]] Value evaluate_term(int index) const {
        const ModifiedTerm modified{dice, index};
        if (modified.is_simple) return compute_simple_chances(modified.term, times, boost, budget);
        Chances sum = compute_modified_term(modified, times, boost, budget);
        if (modified.term.subtracted) sum.negate();
        return sum;
    }

    /// A convolution skips the impossible totals of its first operand, so the sparser one goes first.
    void add_value(Value& sum, Value& value) const {
        if (value.count_possible() * sum.get_span() < sum.count_possible() * value.get_span()) std::swap(sum, value);
        budget.convolve(sum, value);
    }

    void apply_arithmetic(DiceOperation operation, Value& value) const {
        const double stride = operation.kind() == DiceOperator::multiply ? operation.operand() : 1;
        const double span = (value.get_span() - 1) * stride + 1;
        if (budget.spend_work(value.get_span() + span, span))
            value.map_totals([&](std::int64_t total) { return apply_operation(operation, total); });
    }
};

/// The totals of valid `dice`, before they are clamped to ±`max_amount`. Unspecified if the budget is exceeded.
BESET_OUTLINE inline Chances compute_chances(const Dice& dice, int times, int boost, WorkBudget& budget) {
    if (!dice.has_operations()) return compute_simple_chances(dice, times, boost, budget);
    ChancesEvaluator evaluator{dice, times, boost, budget};
    Chances sum = evaluate_dice(dice, evaluator);
    sum.lowest += dice.flat;
    return sum;
}

}  // namespace beset::detail
