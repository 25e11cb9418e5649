// The mean damage that each creature deals in a fight: that of each state's step, times the visits to the state.
#pragma once

#include <beset/detail/engine/analysis_hooks.hpp>
#include <beset/detail/odds/markov_chain.hpp>

namespace beset::detail {

/// The functions that take the current path's damage reset it to zero.
class ExpectedDamage {
public:
    struct Entry {
        std::size_t index;  ///< Of a transition, or of a state.
        std::size_t dealer;
        double amount;
    };
    /// Pairs of a dealer and a mean.
    using Means = std::vector<std::pair<std::size_t, double>>;
    /// The state whose step is made once, before all others.
    static constexpr std::uint32_t initial_step = ~std::uint32_t{0};

    explicit ExpectedDamage(std::span<CreatureTally> tallies) : tallies_{tallies}, sums_(tallies.size()) {}

    [[nodiscard]] bool has_path_damage() const {
        return std::any_of(tallies_.begin(), tallies_.end(), [](const CreatureTally& each) { return each.dealt != 0; });
    }

    /// Takes the damage of the path so far, which has `probability`. Zero discards it.
    void add_path(double probability) {
        take_path_damage([&](std::size_t dealer, double amount) { sums_[dealer] += probability * amount; });
    }
    /// Takes the damage of a path that ends in the transition at `index`, whose probability may still change.
    BESET_INLINE void add_transition(std::size_t index) {
        take_path_damage([&](std::size_t dealer, double amount) { by_transition_.push_back({index, dealer, amount}); });
    }
    void add_means(const Means& means, double probability) {
        for (const auto& [dealer, mean] : means) sums_[dealer] += probability * mean;
    }

    /// The mean damage of the transitions from `begin` up to `end`, given an event that has `probability`.
    [[nodiscard]] Means compute_means(std::span<const Transition> transitions, std::size_t begin, std::size_t end,
                                      double probability) const {
        Means means;
        auto entry = std::partition_point(by_transition_.begin(), by_transition_.end(),
                                          [&](const Entry& each) { return each.index < begin; });
        for (; entry != by_transition_.end() && entry->index < end; ++entry) {
            if (means.empty() || means.back().first != entry->dealer) means.emplace_back(entry->dealer, 0);
            means.back().second += transitions[entry->index].probability * entry->amount / probability;
        }
        return means;
    }

    /// Call it after the paths of `state`, once `transitions` are final.
    void end_state(std::uint32_t state, std::span<const Transition> transitions) {
        for (const Entry& entry : by_transition_)
            sums_[entry.dealer] += transitions[entry.index].probability * entry.amount;
        by_transition_.clear();
        for (std::size_t dealer = 0; dealer < sums_.size(); ++dealer) {
            if (sums_[dealer] > 0) by_state_.push_back({state, dealer, std::exchange(sums_[dealer], 0)});
        }
    }

    /// By id, after `chain` has been propagated.
    [[nodiscard]] std::vector<double> compute_totals(const MarkovChain& chain) const {
        std::vector<double> totals(sums_.size());
        for (const Entry& entry : by_state_)
            totals[entry.dealer] += entry.amount * (entry.index == initial_step ? 1 : chain.get_visits(entry.index));
        return totals;
    }

private:
    template <class Add>
    BESET_INLINE void take_path_damage(Add add) {
        for (std::size_t dealer = 0; dealer < tallies_.size(); ++dealer) {
            if (tallies_[dealer].dealt != 0) add(dealer, static_cast<double>(std::exchange(tallies_[dealer].dealt, 0)));
        }
    }

    std::span<CreatureTally> tallies_;
    std::vector<double> sums_;  ///< By id, for the current state.
    std::vector<Entry> by_transition_;
    std::vector<Entry> by_state_;
};

}  // namespace beset::detail
