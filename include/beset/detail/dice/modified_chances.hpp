// The probabilities of the dice of a term that has modifiers.
#pragma once

#include <beset/detail/dice/convolution.hpp>
#include <beset/detail/dice/modifiers.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace beset::detail {

/// Counts the steps of a computation whose cost is not known in advance.
class WorkBudget {
public:
    /// The most totals, from the lowest to the highest, that one distribution may span.
    static constexpr double max_span = 1e7;

    explicit WorkBudget(std::int64_t max_work) : remaining_work_{static_cast<double>(max_work)} {}

    /// Call before taking `work` steps to compute `span` totals. False once either limit has been exceeded.
    bool spend_work(double work, double span = 0) {
        if (is_exceeded()) return false;
        remaining_work_ -= work;
        is_span_exceeded_ = span > max_span;
        return !is_exceeded();
    }

    /// Adds `addend` to `sum`, unless that exceeds a limit.
    void convolve(Chances& sum, const Chances& addend) {
        const double span = sum.get_span() + addend.get_span();
        if (spend_work(sum.count_possible() * addend.get_span() + span, span)) sum.add(addend);
    }

    [[nodiscard]] double get_remaining_work() const { return remaining_work_; }
    [[nodiscard]] bool is_exceeded() const { return remaining_work_ < 0 || is_span_exceeded_; }
    [[nodiscard]] bool is_span_exceeded() const { return is_span_exceeded_; }

private:
    double remaining_work_;
    bool is_span_exceeded_ = false;
};

/// One die of a term, through the modifiers before and after its first keep. The modifiers are linear in the
/// probabilities, so these need not add up to 1.
class ModifiedDie {
public:
    ModifiedDie(const ModifiedTerm& term, int boost) : term_{term}, boost_{boost} {}

    [[nodiscard]] Chances compute_before_keep() const {
        Chances die = compute_fresh_faces({});
        for (const DiceOperation* modifier = term_.begin(); modifier != term_.find_keep(); ++modifier)
            apply_modifier(modifier, die);
        return die;
    }

    /// Includes the boost, unless an ace has applied it.
    [[nodiscard]] Chances compute_after_keep(Chances die) const {
        for (const DiceOperation* modifier = term_.find_keep(); modifier != term_.end(); ++modifier) {
            if (!modifier->is_keep()) apply_modifier(modifier, die);
        }
        if (!term_.has_ace) apply_boost(die);
        return die;
    }

private:
    /// Equal probabilities for the faces that can end `reroll`.
    [[nodiscard]] Chances compute_fresh_faces(DiceOperation reroll) const {
        const DieFaces faces = term_.faces;
        const bool repeats = reroll.is_repeated_reroll();
        const double probability = 1.0 / (repeats ? faces.count_unmatched(reroll) : faces.sides);
        Chances die{faces.lowest, {}};
        for (int value = faces.lowest; value <= faces.get_highest(); ++value)
            die.p.push_back(repeats && reroll.matches_value(value) ? 0 : probability);
        die.trim_zeros();
        return die;
    }

    void apply_boost(Chances& die) const {
        if (boost_ == 0) return;
        die.map_totals([&](std::int64_t value) { return term_.faces.boost_value(static_cast<int>(value), boost_); });
    }

    [[nodiscard]] bool follows_ace(const DiceOperation* modifier) const {
        while (modifier != term_.begin()) {
            if ((--modifier)->kind() == DiceOperator::ace) return true;
        }
        return false;
    }

    void apply_modifier(const DiceOperation* modifier, Chances& die) const {
        const int sides = term_.faces.sides;
        if (modifier->is_reroll()) {
            const double matched =
                die.remove_totals([&](std::int64_t value) { return modifier->matches_value(value); });
            if (matched == 0) return;
            Chances replacement = compute_fresh_faces(*modifier);
            if (follows_ace(modifier)) apply_boost(replacement);
            die.add_weighted(replacement, matched);
        } else if (modifier->kind() == DiceOperator::ace) {
            const double aced = die.remove_totals([&](std::int64_t value) { return value == sides; });
            apply_boost(die);
            if (aced == 0) return;
            Chances chain{boost_face(sides, sides, boost_), {1.0}};
            chain.add_acing_die(sides, boost_);
            die.add_weighted(chain, aced);
        } else {
            die.map_totals([&](std::int64_t value) { return apply_operation(*modifier, value); });
        }
        die.trim_zeros();
    }

    const ModifiedTerm& term_;
    int boost_;
};

/// The sum of the kept dice of a term. It assigns the values in ascending order: `rows_[n]` holds the sums of the kept
/// dice among the n lowest, given that exactly n dice have one of the values assigned so far.
class ModifiedKeptSum {
public:
    ModifiedKeptSum(const ModifiedTerm& term, const ModifiedDie& die, WorkBudget& budget)
        : die_{die},
          budget_{budget},
          count_{term.term.count},
          first_kept_{static_cast<std::size_t>(term.dropped_lowest_count)},
          end_kept_{first_kept_ + static_cast<std::size_t>(term.kept_count)},
          rows_(count_ + 1) {}

    /// Unspecified if the budget is exceeded.
    Chances compute_sum() {
        const Chances values = die_.compute_before_keep();
        const std::vector<double> tails = values.compute_tails();
        rows_[0] = {0, {1.0}};
        for (std::size_t index = 0; index < values.p.size() && !budget_.is_exceeded(); ++index) {
            if (values.p[index] == 0) continue;
            const Chances value{values.lowest + static_cast<std::int64_t>(index), {1.0}};
            assign_value(die_.compute_after_keep(value), values.p[index] / tails[index],
                         tails[index + 1] / tails[index]);
        }
        rows_[count_].residual += values.residual * static_cast<double>(count_);
        return rows_[count_];
    }

private:
    /// Each unassigned die has this value with `equal_probability`, and then adds `kept_die` if it is kept.
    void assign_value(const Chances& kept_die, double equal_probability, double higher_probability) {
        std::vector<double> higher_powers{1.0};
        while (higher_powers.size() <= count_) higher_powers.push_back(higher_powers.back() * higher_probability);
        std::vector<Chances> next_rows(count_ + 1);
        for (std::size_t assigned = 0; assigned <= count_; ++assigned) {
            Chances& sum = rows_[assigned];
            double combination_count = 1;
            double equal_power = 1;
            for (std::size_t end = assigned; end <= count_ && !sum.p.empty(); ++end) {
                if (end > assigned && end > first_kept_ && end <= end_kept_) budget_.convolve(sum, kept_die);
                if (!budget_.spend_work(sum.get_span() + row_overhead)) return;
                next_rows[end].add_weighted(sum, combination_count * equal_power * higher_powers[count_ - end]);
                combination_count *= static_cast<double>(count_ - end) / static_cast<double>(end - assigned + 1);
                equal_power *= equal_probability;
            }
        }
        rows_.swap(next_rows);
    }

    /// The fixed cost of updating a row, in steps.
    static constexpr double row_overhead = 10;

    const ModifiedDie& die_;
    WorkBudget& budget_;
    std::size_t count_;
    std::size_t first_kept_;  ///< The kept dice have the ranks from this up to, but not including, `end_kept_`.
    std::size_t end_kept_;
    std::vector<Chances> rows_;
};

/// The sum of `times` rolls of `term`, without its sign. Unspecified if the budget is exceeded.
inline Chances compute_modified_term(const ModifiedTerm& term, int times, int boost, WorkBudget& budget) {
    const ModifiedDie die{term, boost};
    const bool drops_dice = term.kept_count < term.term.count;
    const Chances addend = drops_dice ? ModifiedKeptSum{term, die, budget}.compute_sum()
                                      : die.compute_after_keep(die.compute_before_keep());
    const int addend_count = drops_dice ? times : times * term.term.count;
    const double span = addend.get_span() * addend_count;
    Chances sum{0, {1.0}};
    if (!budget.spend_work(span * (addend.get_span() * (addend_count - 1) / 2 + 1), span)) return sum;
    for (int index = 0; index < addend_count; ++index) sum.add(addend);
    return sum;
}

}  // namespace beset::detail
