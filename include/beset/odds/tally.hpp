// The results of fights, as probabilities and as counts.
#pragma once

#include <algorithm>
#include <beset/base/numbers.hpp>
#include <beset/base/result.hpp>
#include <beset/play/position.hpp>
#include <cmath>
#include <vector>

namespace beset {

/// The probability of each result, and each creature's means.
struct FightOdds {
    std::vector<int> sides;           ///< In the order of their first creatures.
    std::vector<double> wins;         ///< For each of `sides`.
    std::vector<double> dead;         ///< By id.
    double draws = 0;                 ///< No side survived, or the round limit was reached.
    int first_round = 1;              ///< The number of the round in which the fight starts or continues.
    std::vector<double> last_round;   ///< The probability of ending in round `first_round + index`.
    double residual = 0;              ///< The probability that exact odds pruned. No other member includes it.
    std::vector<double> down = {};    ///< By id: that it is ever dead or without health, the start included.
    std::vector<double> health = {};  ///< By id: the mean final `System::health`, which is 0 for the dead.
    std::vector<double> dealt = {};   ///< By id: the mean damage that it and its conditions deal, with any overkill.

    /// Zero if `side` is not in the fight.
    [[nodiscard]] double wins_of(int side) const {
        const auto found = std::find(sides.begin(), sides.end(), side);
        return found == sides.end() ? 0 : wins[static_cast<std::size_t>(found - sides.begin())];
    }

    /// The mean number of the round in which it ends.
    [[nodiscard]] double rounds() const {
        double sum = 0;
        for (std::size_t i = 0; i < last_round.size(); ++i) sum += last_round[i] * static_cast<double>(i);
        return first_round + sum;
    }
};

/// A 95% confidence interval.
struct Interval {
    //! Its bounds, from 0 to 1.
    double low;
    double high;
};

namespace detail {
inline constexpr double z95 = 1.959963984540054;
}

/// Half the width of the normal-approximation 95% interval around a share of `trials`.
inline double margin_of(double share, std::uint64_t trials) {
    return trials == 0 ? 1 : detail::z95 * std::sqrt(share * (1 - share) / static_cast<double>(trials));
}

/// Wilson's interval, which is also valid for a share near 0 or 1.
inline Interval interval_of(double share, std::uint64_t trials) {
    if (trials == 0) return {0, 1};
    const double correction = detail::z95 * detail::z95 / static_cast<double>(trials);
    const double centre = share + correction / 2;
    const double half_width = std::hypot(margin_of(share, trials), correction / 2);
    return {greater((centre - half_width) / (1 + correction), 0.0),
            lesser((centre + half_width) / (1 + correction), 1.0)};
}

/// The 95% margin of a share. With fewer than 10 successes or failures `margin_of` is too narrow, so the result
/// is then the distance to the further end of Wilson's interval.
inline double estimate_margin(double share, std::uint64_t trials) {
    if (lesser(share, 1 - share) * static_cast<double>(trials) > 9.5) return margin_of(share, trials);
    const Interval interval = interval_of(share, trials);
    return greater(share - interval.low, interval.high - share);
}

/// The members are those of `FightOdds`, as counts and as sums.
struct Tally {
    std::uint64_t fights = 0;  ///< How many were played.
    //! The member of `FightOdds` with that name. A probability or a mean is here a sum over all `fights`.
    std::vector<int> sides;
    std::vector<std::uint64_t> wins;
    std::vector<std::uint64_t> dead;
    std::uint64_t draws = 0;
    int first_round = 1;
    std::vector<std::uint64_t> last_round;
    std::vector<std::uint64_t> down = {};
    std::vector<std::uint64_t> health = {};
    std::vector<std::uint64_t> dealt = {};

    /// Adds another shard of the same fight. Fails, with no change, if its sides, creatures or first round differ.
    Result<> merge(const Tally& other) {
        if (sides.empty()) {
            *this = other;
            return Done{};
        }
        if (sides != other.sides || dead.size() != other.dead.size() || first_round != other.first_round)
            return make_error(Errc::bad_value, {"these tallies are of different fights"});
        const auto add = [](std::vector<std::uint64_t>& sum, const std::vector<std::uint64_t>& counts) {
            sum.resize(greater(sum.size(), counts.size()));
            for (std::size_t i = 0; i < counts.size(); ++i) sum[i] += counts[i];
        };
        fights += other.fights;
        draws += other.draws;
        add(wins, other.wins);
        add(dead, other.dead);
        add(last_round, other.last_round);
        add(down, other.down);
        add(health, other.health);
        add(dealt, other.dealt);
        return Done{};
    }

    /// The counts divided by `fights`.
    [[nodiscard]] FightOdds shares() const {
        const auto total = static_cast<double>(greater<std::uint64_t>(fights, 1));
        const auto normalize = [&](const std::vector<std::uint64_t>& counts) {
            std::vector<double> result(counts.size());
            for (std::size_t i = 0; i < counts.size(); ++i) result[i] = static_cast<double>(counts[i]) / total;
            return result;
        };
        return {.sides = sides,
                .wins = normalize(wins),
                .dead = normalize(dead),
                .draws = static_cast<double>(draws) / total,
                .first_round = first_round,
                .last_round = normalize(last_round),
                .down = normalize(down),
                .health = normalize(health),
                .dealt = normalize(dealt)};
    }

    /// The widest 95% margin of any side's share of wins.
    [[nodiscard]] double margin() const {
        double widest = 0;
        for (const double share : shares().wins) widest = greater(widest, estimate_margin(share, fights));
        return widest;
    }

    friend bool operator==(const Tally&, const Tally&) = default;
};

}  // namespace beset
