// A source of chance that enumerates every sequence of results. The caller replays one computation for each path.
#pragma once

#include <beset/detail/odds/budget.hpp>
#include <beset/detail/odds/choice_policy.hpp>
#include <beset/detail/odds/key_table.hpp>
#include <beset/odds/distribution.hpp>
#include <beset/play/scene.hpp>
#include <tuple>

namespace beset::detail {

/// `do { compute(); use(get_probability()); } while (advance());` visits every path once. A roll forks into one total
/// for each of its `Bands`. The computation must be deterministic.
class PathEnumerator {
public:
    /// How many work units count as one replay.
    static constexpr std::int64_t work_per_replay = 200;

    /// Paths with a probability below `cutoff` are pruned.
    PathEnumerator(double cutoff, std::int64_t budget, StopFlag stop = nullptr)
        : cutoff_{cutoff}, budget_{budget}, stop_{stop} {}

    BESET_INLINE std::optional<int> roll(const RollRequest& request) {
        if (!is_replaying() && !fork_on_roll(request)) return std::nullopt;
        return follow_fork().total;
    }
    [[nodiscard]] bool choose(const ChoiceRequest& request) const {
        return choice_policy != nullptr ? (*choice_policy)(request) : request.is_recommended;
    }

    /// Forks into the distinct results of `compute`, which must have no side effects; later paths do not call it.
    /// Results that differ only in `total` and `natural` are merged unless `compares_totals`.
    template <class Compute>
    BESET_INLINE Outcome merge_outcomes(bool compares_totals, Compute compute) {
        if (!is_replaying()) fork_on_outcomes(compares_totals, compute);
        return follow_fork();
    }

    /// Whether `merge_outcomes` merges them when it does not compare totals.
    static bool is_alike(const Outcome& a, const Outcome& b) {
        return get_merge_key(a, false) == get_merge_key(b, false);
    }

    /// Forks into the distinct indices that `compute` returns. It requires `!is_replaying()`; call `follow_index` next.
    template <class Compute>
    void fork_on_indices(Compute compute) {
        fork_on_outcomes(true, [&] { return Outcome{.total = static_cast<int>(compute())}; });
    }
    std::size_t follow_index() { return static_cast<std::size_t>(follow_fork().total); }

    /// Forks into the indices of `probabilities`.
    std::size_t pick_index(std::span<const double> probabilities) {
        if (!is_replaying()) {
            const std::size_t first = branches_.size();
            for (std::size_t i = 0; i < probabilities.size(); ++i)
                branches_.push_back({get_probability() * probabilities[i], {.total = static_cast<int>(i)}});
            push_fork(first);
        }
        return follow_index();
    }

    /// Whether the path so far is a prefix of an earlier path.
    [[nodiscard]] bool is_replaying() const { return depth_ < forks_.size(); }
    /// The probability of the path so far.
    [[nodiscard]] double get_probability() const {
        return depth_ == 0 ? 1 : branches_[forks_[depth_ - 1].current].probability;
    }
    /// The number of forks on the path so far.
    [[nodiscard]] std::size_t get_depth() const { return depth_; }

    /// Selects the next path that shares the first `base_depth` forks. False if there is none, or after a failure.
    BESET_INLINE bool advance(std::size_t base_depth = 0) {
        charge(1);
        depth_ = base_depth;
        while (forks_.size() > base_depth) {
            if (++forks_.back().current != forks_.back().end && !failed()) return true;
            truncate(forks_.size() - 1);
        }
        return false;
    }

    /// Discards all but the first `depth` forks, with the paths that they have left.
    BESET_INLINE void truncate(std::size_t depth) {
        if (depth == forks_.size()) return;
        branches_.erase(branches_.begin() + static_cast<std::ptrdiff_t>(forks_[depth].begin), branches_.end());
        forks_.erase(forks_.begin() + static_cast<std::ptrdiff_t>(depth), forks_.end());
    }

    BESET_INLINE void charge(std::int64_t replay_count) {
        spent_ += replay_count;
        if (spent_ > budget_) fail(make_budget_error(budget_, "branches"));
        if (is_stop_requested(stop_)) fail(make_interrupt_error());
    }
    /// Fails early if the budget would be exceeded, assuming that every path forks as the current one did.
    void check_projected_path_count() {
        double path_count = 1;
        for (const Fork& fork : forks_) path_count *= static_cast<double>(fork.end - fork.begin);
        if (path_count > static_cast<double>(budget_)) fail(make_budget_error(budget_, "branches"));
    }
    [[nodiscard]] std::int64_t get_budget() const { return budget_; }

    [[nodiscard]] bool failed() const { return error_.has_value(); }
    [[nodiscard]] Error error() const { return error_.value_or(Error{}); }
    BESET_COLD void fail(Error error) {
        if (!error_) error_ = std::move(error);
    }

    bool has_pruned = false;                      ///< Set when a path is pruned, as the tail of an acing die always is.
    const ChoicePolicy* choice_policy = nullptr;  ///< Without one, choices are answered as recommended.

private:
    struct Branch {
        double probability;  ///< Of the whole path up to and including this branch.
        Outcome outcome;
    };
    /// Indices into `branches_`.
    struct Fork {
        std::size_t begin;
        std::size_t current;
        std::size_t end;
    };

    BESET_INLINE const Outcome& follow_fork() { return branches_[forks_[depth_++].current].outcome; }

    /// Makes a fork of the branches from index `first`. The most probable is never pruned, so the computation can end.
    void push_fork(std::size_t first) {
        const auto begin = branches_.begin() + static_cast<std::ptrdiff_t>(first);
        const auto is_pruned = [cutoff = cutoff_](const Branch& branch) { return branch.probability < cutoff; };
        if (std::any_of(begin, branches_.end(), is_pruned)) {
            const Branch most_probable = *std::ranges::max_element(begin, branches_.end(), {}, &Branch::probability);
            branches_.erase(std::remove_if(begin, branches_.end(), is_pruned), branches_.end());
            if (branches_.size() == first) branches_.push_back(most_probable);
            has_pruned = true;
        }
        forks_.push_back({first, first, branches_.size()});
    }

    BESET_OUTLINE bool fork_on_roll(const RollRequest& request) {
        if (failed()) return false;
        roll_key_.clear();
        append_fields(roll_key_, request.dice.flat, request.times, request.boost, request.dice.size());
        for (const Term& term : request.dice)
            append_fields(roll_key_, term.count, term.sides, term.keep, term.mode, term.subtracted);
        for (const DiceOperation operation : request.dice.operations()) append_fields(roll_key_, operation.to_bits());
        const std::uint32_t index = roll_keys_.intern(roll_key_);
        if (index == distributions_.size()) distributions_.push_back(distribution_of(request));
        if (!distributions_[index]) fail(distributions_[index].error());
        if (failed()) return false;
        const Distribution& totals = *distributions_[index];
        const double path_probability = get_probability();
        const std::size_t first = branches_.size();
        std::int64_t previous_band = INT64_MIN;
        for (const auto [total, probability] : totals) {
            const std::int64_t band = request.bands.of(total);
            if (std::exchange(previous_band, band) != band) branches_.push_back({0, {.total = total}});
            branches_.back().probability += path_probability * probability;
        }
        has_pruned = has_pruned || totals.residual() > 0;
        charge((totals.highest() - totals.lowest()) / 32);
        push_fork(first);
        return true;
    }

    static std::tuple<int, int, int, int, unsigned> get_merge_key(const Outcome& outcome, bool compares_totals) {
        const unsigned flags = (outcome.allowed ? 8U : 0) | (outcome.critical ? 4U : 0) | (outcome.success ? 2U : 0) |
                               (outcome.fumble ? 0 : 1U);
        return {compares_totals ? outcome.total : 0, compares_totals ? outcome.natural : 0,
                compares_totals ? outcome.other_natural : 0, outcome.raises, flags};
    }

    /// Appends `branch` to `list`, or merges it into the last element if that is at or after index `first` and equal.
    BESET_INLINE static void append_merged(std::vector<Branch>& list, std::size_t first, const Branch& branch,
                                           bool compares_totals) {
        if (list.size() > first &&
            get_merge_key(list.back().outcome, compares_totals) == get_merge_key(branch.outcome, compares_totals))
            list.back().probability += branch.probability;
        else
            list.push_back(branch);
    }

    template <class Compute>
    BESET_OUTLINE void fork_on_outcomes(bool compares_totals, Compute compute) {
        const std::size_t base_depth = depth_;
        const std::size_t first_result = results_.size();
        do {
            const Outcome outcome = compute();
            append_merged(results_, first_result, {get_probability(), outcome}, compares_totals);
        } while (advance(base_depth));
        fork_on_results(first_result, compares_totals);
    }

    BESET_OUTLINE void fork_on_results(std::size_t first_result, bool compares_totals) {
        const std::span<Branch> results = std::span{results_}.subspan(first_result);
        const auto get_key = [=](const Branch& branch) { return get_merge_key(branch.outcome, compares_totals); };
        if (!std::ranges::is_sorted(results, {}, get_key)) std::ranges::sort(results, {}, get_key);
        const std::size_t first = branches_.size();
        for (const Branch& result : results) append_merged(branches_, first, result, compares_totals);
        results_.resize(first_result);
        push_fork(first);
    }

    double cutoff_;
    std::int64_t budget_;
    StopFlag stop_;
    std::int64_t spent_ = 0;
    std::size_t depth_ = 0;
    std::optional<Error> error_;
    std::vector<Fork> forks_;
    std::vector<Branch> branches_;
    std::vector<Branch> results_;  ///< Of the `merge_outcomes` calls in progress.
    CacheKey roll_key_;
    KeyTable roll_keys_;
    std::vector<Result<Distribution>> distributions_;  ///< By key index.
};

}  // namespace beset::detail
