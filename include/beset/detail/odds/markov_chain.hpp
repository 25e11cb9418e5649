// Propagates probability through a graph of states. Each state is expanded once, when it is first reached.
#pragma once

#include <beset/detail/odds/path_enumerator.hpp>

namespace beset::detail {

struct Transition {
    double probability;
    std::uint32_t target;
    bool is_tick;  ///< It advances the time that is being counted: rounds or turns.
};

class MarkovChain {
public:
    /// Lists a state's transitions, with repeats allowed; a terminal state has none. Returns the pruned probability.
    using Expand = std::function<double(std::uint32_t state, std::vector<Transition>& transitions)>;
    /// Called for a state that is visited more than `max_visits` times within one tick.
    using OnCycle = std::function<void(std::uint32_t state)>;
    static constexpr std::uint32_t max_visits = 1000;

    void add_initial_state(std::uint32_t state, double probability) {
        reserve_state(state);
        add_mass(2 * state, probability);
    }

    /// Propagates for `tick_count` ticks, or until `paths` fails.
    void propagate(int tick_count, PathEnumerator& paths, const Expand& expand, const OnCycle& on_cycle) {
        for (int tick = 0; tick < tick_count && !queues_[0].empty(); ++tick) {
            terminated_by_tick.push_back(0);
            while (!queues_[0].empty()) {
                batch_.swap(queues_[0]);
                queues_[0].clear();
                for (const std::uint32_t state : batch_) {
                    if (paths.failed()) return;
                    const double mass = std::exchange(masses_[2 * std::size_t{state}], 0);
                    if (mass < min_mass) {
                        residual += mass;
                        continue;
                    }
                    if (!nodes_[state].is_expanded) expand_node(state, expand);
                    Node& node = nodes_[state];
                    node.visit_count = std::exchange(node.visit_tick, tick) == tick ? node.visit_count + 1 : 1;
                    if (node.visit_count == max_visits + 1) on_cycle(state);
                    distribute_mass(node, mass);
                    if (work_ >= work_per_replay) paths.charge(std::exchange(work_, 0) / work_per_replay);
                }
            }
            queues_[0].swap(queues_[1]);
            for (const std::size_t state : queues_[0]) std::swap(masses_[2 * state], masses_[2 * state + 1]);
        }
    }

    /// Calls `visit(state, probability, is_terminal)` for each state that holds probability after `propagate`.
    template <class Visit>
    void visit_results(Visit visit) const {
        for (std::uint32_t state = 0; state < nodes_.size(); ++state) {
            const Node& node = nodes_[state];
            if (node.begin == node.end && node.visited_mass > 0) visit(state, node.visited_mass, true);
            if (masses_[2 * std::size_t{state}] > 0) visit(state, masses_[2 * std::size_t{state}], false);
        }
    }

    /// The mean number of times that the step of `state`, which must have been expanded, is made.
    [[nodiscard]] double get_visits(std::size_t state) const { return nodes_[state].visited_mass; }

    std::vector<double> terminated_by_tick;  ///< The probability of reaching a terminal state in each tick.
    double residual = 0;                     ///< The probability that was pruned.

private:
    static constexpr double min_mass = 1e-16;
    static constexpr std::int64_t work_per_replay = 64;

    struct Node {
        std::uint32_t begin = 0;  ///< Its range of `transitions_`.
        std::uint32_t end = 0;
        std::uint32_t last_incoming = 0;  ///< The index of the latest transition to this state.
        std::uint32_t visit_count = 0;    ///< In `visit_tick`.
        int visit_tick = 0;
        bool is_expanded = false;
        double pruned_probability = 0;
        double visited_mass = 0;
    };

    BESET_INLINE void add_mass(std::uint32_t index, double mass) {
        const double previous = std::exchange(masses_[index], masses_[index] + mass);
        if (previous <= 0) queues_[index % 2].push_back(index / 2);
    }

    void reserve_state(std::uint32_t state) {
        if (state < nodes_.size()) return;
        nodes_.resize(std::size_t{state} + state / 2 + 64);
        masses_.resize(2 * nodes_.size());
    }

    BESET_OUTLINE void expand_node(std::uint32_t state, const Expand& expand) {
        unmerged_.clear();
        const double pruned_probability = expand(state, unmerged_);
        const auto begin = static_cast<std::uint32_t>(transitions_.size());
        std::uint32_t end = begin;
        for (const Transition& transition : unmerged_) {
            reserve_state(transition.target);
            const std::uint32_t mass_index = 2 * transition.target + (transition.is_tick ? 1 : 0);
            std::uint32_t& index = nodes_[transition.target].last_incoming;
            if (index < begin || index >= end || transitions_[index].target != mass_index) {
                index = end++;
                transitions_.push_back({0, mass_index, transition.is_tick});
            }
            transitions_[index].probability += transition.probability;
        }
        nodes_[state] = {.begin = begin, .end = end, .is_expanded = true, .pruned_probability = pruned_probability};
    }

    BESET_INLINE void distribute_mass(Node& node, double mass) {
        node.visited_mass += mass;
        if (node.begin == node.end) terminated_by_tick.back() += mass;
        for (const Transition& transition : std::span{transitions_}.subspan(node.begin, node.end - node.begin))
            add_mass(transition.target, mass * transition.probability);
        residual += mass * node.pruned_probability;
        work_ += node.end - node.begin + 4;
    }

    std::vector<Node> nodes_;
    std::vector<Transition> transitions_;  ///< Merged, and with an index into `masses_` as each `target`.
    std::vector<Transition> unmerged_;
    std::vector<double> masses_;            ///< Two for each state: its probability in this tick and in the next.
    std::vector<std::uint32_t> queues_[2];  ///< The states with mass in those ticks, in order of arrival.
    std::vector<std::uint32_t> batch_;
    std::int64_t work_ = 0;
};

}  // namespace beset::detail
