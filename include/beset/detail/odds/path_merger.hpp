// Merges the paths of one step that reach the same state with the same hook queue. Only the first is resolved further.
#pragma once

#include <array>
#include <beset/detail/engine/command_context.hpp>
#include <beset/detail/odds/markov_chain.hpp>
#include <beset/play/position.hpp>
#include <bit>

namespace beset::detail {

/// Two queues that append the same words to `key` have the same effect.
inline void append_queue_key(CacheKey& key, const EventQueue<CreatureId>& queue, bool hooks_read_totals) {
    const auto encode = [](std::optional<CreatureId> id) { return id ? index_of(*id) + 1 : 0; };
    for (const Job<CreatureId>& job : queue.jobs) {
        // The bindings name every member, so that a new one is a compile error here.
        const auto& [kind, event, scene, dealer, amount, first_call, last_call, outcome, args] = job;
        const auto& [bearer, other, toward, origin, third, action, origin_action, borrowed_args, flags, distance,
                     end_distance, other_types, roll, ability, skill, type, at, has_damage, dice_count, applying,
                     ignoring] = scene;
        const auto& [allowed, success, critical, fumble, total, natural, raises, dealt, target_number, other_natural,
                     is_decided] = outcome;
        append_fields(key, kind, event, encode(dealer), amount, last_call - first_call, bearer, encode(other),
                      encode(toward), encode(origin), encode(third), action, origin_action, flags.bits, distance,
                      end_distance, roll.index, ability, skill, type, at, has_damage, dice_count, other_types, applying,
                      ignoring, allowed, success, critical, fumble, raises, dealt);
        if (hooks_read_totals) append_fields(key, total, natural, target_number, other_natural, is_decided);
        for (const auto word : std::bit_cast<std::array<std::uint32_t, sizeof args / 4>>(args)) key.push_back(word);
    }
    for (const HookCall<CreatureId>& call : queue.calls) {
        for (const auto word : std::bit_cast<std::array<std::uint32_t, sizeof call.instance / 4>>(call.instance))
            key.push_back(word);
        append_fields(key, call.node, call.root, call.slot, call.index, call.is_detached, call.has_run);
    }
}

class PathMerger {
public:
    /// Adds a path with that `key`. Returns whether it is the first, which must then be resolved.
    bool add_path(const CacheKey& key, double probability) {
        const std::uint32_t index = keys_.intern(key);
        const bool is_first = index == groups_.size();
        if (is_first) groups_.push_back({probability, 0});
        groups_[index].total_probability += probability;
        return is_first;
    }

    /// Records that the transition at `index` continues the latest path for which `add_path` returned true.
    void add_transition(std::size_t index) { transition_groups_.emplace_back(index, groups_.size() - 1); }

    /// Adds the probability of the merged paths to `transitions`, and resets this object.
    void finish(std::vector<Transition>& transitions) {
        for (const auto& [index, group] : transition_groups_)
            transitions[index].probability *= groups_[group].total_probability / groups_[group].first_probability;
        if (!groups_.empty()) *this = {};
    }

private:
    struct Group {
        double first_probability;
        double total_probability;
    };

    KeyTable keys_;
    std::vector<Group> groups_;  ///< By key index.
    std::vector<std::pair<std::size_t, std::size_t>> transition_groups_;
};

}  // namespace beset::detail
