// The exact distribution of a dice expression, or of a roll request.
#pragma once

#include <algorithm>
#include <beset/base/numbers.hpp>
#include <beset/base/result.hpp>
#include <beset/detail/dice/expression_chances.hpp>
#include <beset/dice/chance.hpp>
#include <beset/dice/notation.hpp>
#include <beset/dice/roll.hpp>
#include <vector>

namespace beset {

/// The probability of each total. The probabilities and the residual add up to 1.
class Distribution {
public:
    /// One possible total.
    struct Entry {
        //! The probability of exactly `total`, which is above 0.
        int total;
        double probability;
    };

    /// `chances[i]` is the probability of `lowest + i`. Precondition: `chances` is not empty.
    Distribution(int lowest, const std::vector<double>& chances, double residual = 0)
        : lowest_{lowest}, highest_{lowest + (static_cast<int>(chances.size()) - 1)}, residual_{residual} {
        if (chances.empty()) detail::broken_precondition("a distribution with no totals");
        entries_.reserve(chances.size());
        for (std::size_t i = 0; i < chances.size(); ++i) {
            if (chances[i] != 0) entries_.push_back({lowest + static_cast<int>(i), chances[i]});
        }
    }

    /// The totals with a nonzero probability, in ascending order.
    [[nodiscard]] auto begin() const { return entries_.begin(); }
    /// One past the highest total.
    [[nodiscard]] auto end() const { return entries_.end(); }

    //! The inclusive bounds of the totals. Pruned runs of aces may exceed the highest.
    [[nodiscard]] int lowest() const { return lowest_; }
    [[nodiscard]] int highest() const { return highest_; }

    /// The chance of the runs of aces that were pruned; zero if no die aces.
    [[nodiscard]] double residual() const { return residual_; }

    //! The probability of a total that compares so with `total`. The residual is not included.
    [[nodiscard]] double exactly(int total) const { return between(total, total); }
    [[nodiscard]] double at_least(int total) const { return between(total, highest()); }
    [[nodiscard]] double at_most(int total) const { return between(lowest_, total); }

    /// The chance of a total from `first` to `last`, both included.
    [[nodiscard]] double between(int first, int last) const {
        double sum = 0;
        auto entry = std::partition_point(begin(), end(), [&](const Entry& other) { return other.total < first; });
        for (; entry != end() && entry->total <= last; ++entry) sum += entry->probability;
        return lesser(sum, 1.0);
    }

    /// The expected total. It is too low by the pruned runs of aces.
    [[nodiscard]] double mean() const {
        double excess = 0;
        for (const auto [total, probability] : entries_) excess += probability * (total - lowest_);
        // A symmetric distribution, such as that of 4dF, must not report a rounding error as its mean.
        const double sum = lowest_ + excess;
        return (sum < 0 ? -sum : sum) < 1e-13 * excess ? 0 : sum;
    }

    /// The mean squared deviation from `mean()`.
    [[nodiscard]] double variance() const {
        const double centre = mean();
        double sum = 0;
        for (const auto [total, probability] : entries_) sum += probability * (total - centre) * (total - centre);
        return sum;
    }

    /// The lowest total that at least `share` of rolls don't exceed: `quantile(0.5)` is the median.
    [[nodiscard]] int quantile(double share) const {
        constexpr double rounding = 1e-13;  // An exact tie, such as half of a d6, must not fall to the next total.
        if (share <= 0) return lowest();
        if (share >= 1) return highest();
        double sum = 0;
        for (const auto [total, probability] : entries_) {
            sum += probability;
            if (sum >= share * (1 - rounding)) return total;
        }
        return highest();
    }

private:
    std::vector<Entry> entries_;
    int lowest_;
    int highest_;
    double residual_;
};

/// The most steps that a distribution may take; a step updates the chance of one total for one die.
inline constexpr std::int64_t max_distribution_work = 200'000'000;

/// The distribution of `roll_total` over fair dice. Fails for invalid dice, and for a request that would take more
/// than `max_work` steps.
[[nodiscard]] inline Result<Distribution> distribution_of(const RollRequest& request,
                                                          std::int64_t max_work = max_distribution_work) {
    const Dice& dice = request.dice;
    if (!is_valid(dice)) return make_error(Errc::bad_value, {"the dice ", to_string(dice), " can't be rolled"});
    detail::WorkBudget budget{max_work};
    detail::Chances sum = detail::compute_chances(dice, detail::clamp_times(request.times), request.boost, budget);
    if (budget.is_exceeded()) {
        const bool is_span = budget.is_span_exceeded();
        const std::int64_t limit = is_span ? static_cast<std::int64_t>(detail::WorkBudget::max_span) : max_work;
        return make_error(Errc::limit, {"the exact distribution of ", to_string(dice), " would pass the limit of ",
                                        std::to_string(limit), is_span ? " totals from lowest to highest" : " steps"});
    }
    // Totals beyond ±`max_amount` are clamped, as they are when rolled.
    if (sum.lowest < -max_amount || sum.lowest + std::ssize(sum.p) - 1 > max_amount)
        sum.map_totals(detail::clamp_total);
    return Distribution{static_cast<int>(sum.lowest), sum.p, sum.residual};
}

[[nodiscard]] inline Result<Distribution> distribution_of(const Dice& dice,
                                                          std::int64_t max_work = max_distribution_work) {
    return distribution_of(RollRequest{dice}, max_work);
}

}  // namespace beset
