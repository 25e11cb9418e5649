// The arithmetic behind dice distributions. Probabilities are only ever added and multiplied, never subtracted, so
// the far tails keep their precision.
#pragma once

#include <beset/detail/util/compiler.hpp>
#include <beset/dice/roll.hpp>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace beset::detail {

/// The values of some faces of a die: each of `width` values from `first` once. A boost clamps further faces to the
/// first or the last value.
struct FaceValues {
    int first;
    int width;
    int extra_first;
    int extra_last;

    /// Faces 1 to `face_count` of a die with `sides`.
    static FaceValues from_faces(int face_count, int sides, int boost) {
        const int lowest = boost_face(1, sides, boost);
        const int value_count = boost_face(face_count, sides, boost) - lowest + 1;
        const int clamped_count = face_count - value_count;
        return {lowest, value_count, boost < 0 ? clamped_count : 0, boost < 0 ? 0 : clamped_count};
    }

    [[nodiscard]] int count_faces() const { return width + extra_first + extra_last; }
    [[nodiscard]] FaceValues get_negated() const { return {1 - first - width, width, extra_last, extra_first}; }
};

/// Adds a die to the `size` probabilities at `p`, in place; `width - 1` zeros must follow them. A window of `width`
/// probabilities is the end of one block plus the start of the next, so the cost does not depend on the width.
inline void convolve_die(double* p, std::size_t size, const FaceValues& die, double face_probability) {
    const auto width = static_cast<std::size_t>(die.width);
    const double extra_first = die.extra_first;
    const double extra_last = die.extra_last;
    for (std::size_t end = (size + width - 1) / width * width; end > 0; end -= width) {
        const std::size_t start = end - width;
        double sum = 0;
        for (std::size_t i = (end < size ? end : size) - 1; i > start; --i) {
            sum += p[i];
            p[i + width - 1] += (sum + extra_last * p[i]) * face_probability;
        }
        const double clamped_probability = extra_last * p[start] * face_probability;
        sum = 0;
        for (std::size_t i = start; i < end; ++i) {
            sum += p[i];
            p[i] = (sum + extra_first * p[i]) * face_probability;
        }
        p[end - 1] += clamped_probability;
    }
}

/// The largest probability that one acing die moves to the residual.
inline constexpr double ace_tolerance = 1e-15;

/// How many consecutive aces a distribution includes.
inline int compute_ace_depth(int sides) {
    int depth = 0;
    for (double probability = 1; probability > ace_tolerance / 2; ++depth) probability /= sides;
    return depth;
}

/// The probabilities of consecutive totals: `p[i]` is that of `lowest + i`.
struct Chances {
    std::int64_t lowest = 0;
    std::vector<double> p;
    double residual = 0;

    BESET_OUTLINE void negate() {
        lowest = 1 - lowest - static_cast<std::int64_t>(p.size());
        for (std::size_t i = 0; i < p.size() / 2; ++i) std::swap(p[i], p[p.size() - 1 - i]);
    }

    /// Adds `count` dice, each with `sides` faces, of which only those in `die` contribute.
    BESET_OUTLINE void add_dice(int count, const FaceValues& die, int sides) {
        const auto growth = static_cast<std::size_t>(die.width - 1);
        std::size_t size = p.size();
        p.resize(size + growth * static_cast<std::size_t>(count));
        for (int i = 0; i < count; ++i) {
            convolve_die(p.data(), size, die, 1.0 / sides);
            size += growth;
        }
        lowest += std::int64_t{die.first} * count;
    }

    /// An acing die is one of its lower faces, after any number of top faces.
    BESET_OUTLINE void add_acing_die(int sides, int boost) {
        add_dice(1, FaceValues::from_faces(sides - 1, sides, boost), sides);
        const auto top = static_cast<std::size_t>(boost_face(sides, sides, boost));
        const double ace_probability = 1.0 / sides;
        p.resize(p.size() + top * static_cast<std::size_t>(compute_ace_depth(sides)));
        for (std::size_t i = top; i < p.size(); ++i) p[i] += p[i - top] * ace_probability;

        double truncated = 0;
        for (std::size_t i = p.size() - top; i < p.size(); ++i) truncated += p[i] / (sides - 1);
        for (; truncated + p.back() < ace_tolerance; p.pop_back()) truncated += p.back();
        residual += truncated;
    }

    /// Adds an independent sum.
    BESET_OUTLINE void add(const Chances& other) {
        std::vector<double> sum(p.size() + other.p.size() - 1);
        for (std::size_t i = 0; i < p.size(); ++i) {
            const double probability = p[i];
            if (probability == 0) continue;
            for (std::size_t j = 0; j < other.p.size(); ++j) sum[i + j] += probability * other.p[j];
        }
        p = std::move(sum);
        lowest += other.lowest;
        residual += other.residual;
    }

    /// How many totals there are from the lowest to the highest.
    [[nodiscard]] double get_span() const { return static_cast<double>(p.size()); }

    [[nodiscard]] double count_possible() const {
        double count = 0;
        for (const double probability : p) count += probability != 0 ? 1 : 0;
        return count;
    }

    /// Element `i` is the sum of `p` from index `i` on; the extra last element is zero.
    [[nodiscard]] BESET_OUTLINE std::vector<double> compute_tails() const {
        std::vector<double> tails(p.size() + 1);
        for (std::size_t i = p.size(); i > 0; --i) tails[i - 1] = tails[i] + p[i - 1];
        return tails;
    }

    /// The sum of each total times its probability.
    [[nodiscard]] double compute_mean() const {
        double sum = 0;
        std::int64_t total = lowest;
        for (const double probability : p) sum += probability * static_cast<double>(total++);
        return sum;
    }

    /// Adds `weight` times the probabilities of `other`, as one case of a mixture. `p` may be empty.
    BESET_OUTLINE void add_weighted(const Chances& other, double weight) {
        if (weight == 0) return;
        if (p.empty()) lowest = other.lowest;
        if (other.lowest < lowest) {
            p.insert(p.begin(), static_cast<std::size_t>(lowest - other.lowest), 0.0);
            lowest = other.lowest;
        }
        const auto offset = static_cast<std::size_t>(other.lowest - lowest);
        p.resize(greater(p.size(), offset + other.p.size()));
        for (std::size_t i = 0; i < other.p.size(); ++i) p[offset + i] += weight * other.p[i];
        residual += weight * other.residual;
    }

    /// Replaces each total with `function(total)`, which must be monotonic.
    template <class Function>
    void map_totals(Function function) {
        const std::int64_t first = function(lowest);
        const std::int64_t last = function(lowest + static_cast<std::int64_t>(p.size()) - 1);
        const std::int64_t mapped_lowest = lesser(first, last);
        std::vector<double> mapped(static_cast<std::size_t>(greater(first, last) - mapped_lowest) + 1);
        std::int64_t total = lowest;
        for (const double probability : p)
            mapped[static_cast<std::size_t>(function(total++) - mapped_lowest)] += probability;
        p = std::move(mapped);
        lowest = mapped_lowest;
    }

    /// Zeroes the probabilities of the totals that satisfy `predicate`, and returns their sum.
    template <class Predicate>
    double remove_totals(Predicate predicate) {
        double removed = 0;
        std::int64_t total = lowest;
        for (double& probability : p) {
            if (predicate(total++)) removed += std::exchange(probability, 0.0);
        }
        return removed;
    }

    /// Removes the impossible totals at both ends, but leaves at least one total.
    BESET_OUTLINE void trim_zeros() {
        while (p.size() > 1 && p.back() == 0) p.pop_back();
        auto first = p.begin();
        while (first + 1 != p.end() && *first == 0) ++first;
        lowest += first - p.begin();
        p.erase(p.begin(), first);
    }
};

/// The sum of the highest `keep` of `count` dice. Given the lowest kept value and how many dice exceed it, the sum is
/// `keep` times that value plus the excess of those dice, which are independent.
class KeptSum {
public:
    KeptSum(std::size_t count, std::size_t keep, const FaceValues& die)
        : count_{count},
          keep_{keep},
          die_{die},
          size_{keep * static_cast<std::size_t>(die.width - 1) + 1},
          storage_(table_count * (count + 1) + size_) {
        // No binomial coefficient of up to 1000 overflows a double, and a power that underflows is negligible.
        static_assert(Term::max_count <= 1000);
        double* count_binomial = get_table(count_binomials);
        double* dropped_binomial = get_table(dropped_binomials);
        count_binomial[0] = 1;
        dropped_binomial[0] = 1;
        for (std::size_t i = 1; i <= count; ++i)
            count_binomial[i] = count_binomial[i - 1] * compute_ratio(count - i + 1, i);
        for (std::size_t i = 1; i < keep; ++i)
            dropped_binomial[i] = dropped_binomial[i - 1] * compute_ratio(count - keep + i, i);
    }

    BESET_OUTLINE Chances compute_sum() {
        Chances sum{die_.first * static_cast<std::int64_t>(keep_), std::vector<double>(size_)};
        int lower_count = 0;
        for (int value = 0; value < die_.width; ++value) {
            const int higher_values = die_.width - 1 - value;
            const int equal_count =
                1 + (value == 0 ? die_.extra_first : 0) + (higher_values == 0 ? die_.extra_last : 0);
            compute_weights(lower_count, equal_count);
            add_excess(&sum.p[keep_ * static_cast<std::size_t>(value)], {1, higher_values, 0, die_.extra_last});
            lower_count += equal_count;
        }
        return sum;
    }

private:
    enum Table : std::size_t {
        count_binomials,
        dropped_binomials,
        equal_powers,
        not_higher_powers,
        weights,
        table_count
    };

    template <class T>
    static double compute_ratio(T a, T b) {
        return static_cast<double>(a) / static_cast<double>(b);
    }

    double* get_table(Table table_id) { return &storage_[table_id * (count_ + 1)]; }

    /// Sets `weights[n]` to the probability that the lowest kept die shows one of `equal_count` faces of equal value,
    /// which have `lower_count` faces under them, and that exactly n dice are higher.
    void compute_weights(int lower_count, int equal_count) {
        const double lower_probability = compute_ratio(lower_count, lower_count + equal_count);
        const double equal_probability = compute_ratio(equal_count, lower_count + equal_count);
        const double not_higher_probability = compute_ratio(lower_count + equal_count, die_.count_faces());
        const double higher_probability =
            compute_ratio(die_.count_faces() - lower_count - equal_count, die_.count_faces());
        double* equal_power = get_table(equal_powers);
        double* not_higher_power = get_table(not_higher_powers);
        equal_power[0] = 1;
        not_higher_power[0] = 1;
        for (std::size_t i = 1; i <= count_; ++i) {
            equal_power[i] = equal_power[i - 1] * equal_probability;
            not_higher_power[i] = not_higher_power[i - 1] * not_higher_probability;
        }

        // The probability that, of the dice that are not higher, no more are lower than can be dropped.
        double droppable_probability = 0;
        double lower_power = 1;
        for (std::size_t n = 0; n <= count_ - keep_; ++n) {
            droppable_probability += get_table(count_binomials)[n] * lower_power * equal_power[count_ - n];
            lower_power *= lower_probability;
        }
        double higher_power = 1;
        for (std::size_t n = 0; n < keep_; ++n) {
            get_table(weights)[n] =
                get_table(count_binomials)[n] * higher_power * not_higher_power[count_ - n] * droppable_probability;
            droppable_probability +=
                get_table(dropped_binomials)[keep_ - 1 - n] * lower_power * equal_power[keep_ - 1 - n];
            higher_power *= higher_probability;
        }
    }

    /// Adds to `out` the mixture, by `weights`, of sums of n `higher` dice. By Horner's rule each n costs one die.
    void add_excess(double* out, const FaceValues& higher) {
        const double* weight = get_table(weights);
        if (higher.width == 0) {
            out[0] += weight[0];
            return;
        }
        const double face_probability = 1.0 / higher.count_faces();
        double* mixture = get_table(table_count) + (keep_ - 1);
        std::size_t size = 1;
        mixture[0] = weight[keep_ - 1];
        for (std::size_t n = keep_ - 1; n > 0; --n) {
            convolve_die(mixture, size, higher, face_probability);
            size += static_cast<std::size_t>(higher.width);
            --mixture;
            mixture[0] = weight[n - 1];
        }
        for (std::size_t i = 0; i < size; ++i) out[i] += std::exchange(mixture[i], 0.0);
    }

    std::size_t count_;
    std::size_t keep_;
    FaceValues die_;
    std::size_t size_;
    std::vector<double> storage_;  ///< The tables, then the mixture, which is all zeros between uses.
};

}  // namespace beset::detail
