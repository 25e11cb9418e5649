// Caches the outcomes of a hit, from its damage roll to the end of the step, so that states with an equal target share
// one enumeration. An entry is stored only if no path was pruned, and if the paths read nothing but the target and the
// attacker's conditions.
#pragma once

#include <beset/detail/odds/expected_damage.hpp>
#include <beset/detail/odds/read_tracker.hpp>
#include <beset/detail/odds/state_table.hpp>
#include <map>
#include <unordered_map>

namespace beset::detail {

template <GameSystem System, unsigned Capacity>
class HitOutcomeCache {
public:
    HitOutcomeCache(const Rules& rules, const ReadTracker<System, Capacity>& position,
                    StateTable<System, Capacity>& states, ExpectedDamage& damage, PathEnumerator& paths)
        : rules_{rules}, position_{position}, states_{states}, damage_{damage}, paths_{paths} {}

    /// Call it before the paths of a state in a fight.
    void begin_state(FightSetup& setup, FightCursor cursor, std::vector<Transition>& transitions) {
        // An action's own steps could read values from before the roll.
        bool is_cacheable = position_.creatures.size() <= 64;
        for (ActionId id = setup.attack_action; id != no_id; id = rules_.actions[id].next)
            is_cacheable = is_cacheable && rules_.actions[id].first_step == rules_.actions[id].last_clause;
        setup_ = is_cacheable ? &setup : nullptr;
        transitions_ = &transitions;
        next_cursor_ = cursor;
        next_cursor_.is_past_tactics = true;
        ++next_cursor_.action_count;
        ++next_cursor_.attack_count;
    }

    /// Call it before each damage roll of a hit; only that of an `Actor::attack` is cached. If it returns true,
    /// the cached transitions were added, and the rest of the path must be discarded.
    BESET_OUTLINE bool try_reuse(const Scene<CreatureId>& scene, const Outcome& hit, bool has_queued_hooks) {
        const PreparedAttack* attack = setup_ != nullptr ? setup_->latest_attack : nullptr;
        if (attack == nullptr || !attack->plan.result.roll || &hit != &*attack->plan.result.roll || has_queued_hooks ||
            paths_.has_pruned || damage_.has_path_damage())
            return false;
        if (!paths_.is_replaying())
            is_miss_ = !look_up(scene, attack - setup_->routines[index_of(*scene.other)].attacks.data(), hit);
        is_recording_ = is_miss_;
        position_.clear_reads();
        return is_reused();
    }

    [[nodiscard]] bool is_reused() const { return reuse_depth_.has_value(); }

    /// Call it after each path, once its transition is added.
    BESET_INLINE void end_path() {
        if (reuse_depth_) paths_.truncate(*reuse_depth_);
        reuse_depth_.reset();
        if (!std::exchange(is_recording_, false)) return;
        Recording& recording = recordings_.back();
        const std::uint64_t reads =
            position_.creature_reads | (position_.condition_reads & ~bit(index_of(recording.attacker)));
        if ((reads & ~bit(index_of(recording.target))) != 0 || position_.has_read_indexes)
            recording.is_cacheable = false;
        recording.end = transitions_->size();
    }

    /// Call it after the paths of a state.
    void end_state() {
        entries_.resize(keys_.size());
        for (const Recording& recording : recordings_) {
            if (!recording.is_cacheable || paths_.has_pruned) continue;
            std::map<std::uint32_t, double> outcomes;
            for (std::size_t i = recording.begin; i < recording.end; ++i) {
                const Transition& transition = (*transitions_)[i];
                outcomes[states_.get_creature_index(transition.target, recording.target)] +=
                    transition.probability / recording.probability;
            }
            entries_[recording.key_index] = {
                {outcomes.begin(), outcomes.end()},
                damage_.compute_means(*transitions_, recording.begin, recording.end, recording.probability)};
        }
        recordings_.clear();
    }

private:
    struct Entry {
        /// The target's possible creature indices, with probabilities. Empty if the hit is not cacheable.
        std::vector<std::pair<std::uint32_t, double>> outcomes;
        ExpectedDamage::Means damage;
    };

    struct Recording {
        CreatureId attacker;
        CreatureId target;
        std::uint32_t key_index;
        double probability;
        std::size_t begin;  ///< Its range of `transitions_`.
        std::size_t end = 0;
        bool is_cacheable = true;
    };

    [[nodiscard]] bool has_dependents(CreatureId id) const {
        for (std::size_t i = 0; !position_.links.empty() && i < position_.creatures.size(); ++i) {
            if (i != index_of(id) && refers_to(position_.creatures[i].conditions, id)) return true;
        }
        return false;
    }

    /// On a miss, starts a recording and returns false.
    bool look_up(const Scene<CreatureId>& scene, std::ptrdiff_t attack_index, Outcome hit) {
        const CreatureId attacker = *scene.other;
        const CreatureId target = scene.bearer;
        const auto conditions =
            condition_indices_.try_emplace(position_.conditions(attacker), condition_indices_.size());
        const std::uint32_t target_index = states_.update_key(next_cursor_)[index_of(target)];
        key_.clear();
        append_fields(key_, attacker, attack_index, conditions.first->second, target, target_index,
                      has_dependents(target), scene.flags.bits, scene.kind.index, hit.success, hit.critical, hit.fumble,
                      hit.raises);
        if (rules_.hooks_read_totals)
            append_fields(key_, hit.total, hit.natural, hit.target_number, hit.other_natural, hit.is_decided);
        // These decide whether the indexes are searched.
        const std::uint64_t watched_events = position_.get_watched_events();
        if (position_.indexes.is_used)
            append_fields(key_, watched_events, watched_events >> 32U, position_.has_emitters());
        const std::uint32_t key_index = keys_.intern(key_);
        const double path_probability = paths_.get_probability();
        if (key_index >= entries_.size()) {
            recordings_.push_back({attacker, target, key_index, path_probability, transitions_->size()});
            return false;
        }
        const Entry& entry = entries_[key_index];
        damage_.add_means(entry.damage, path_probability);
        for (const auto& [creature_index, probability] : entry.outcomes)
            transitions_->push_back(
                {path_probability * probability, states_.capture_with(target, creature_index), false});
        paths_.charge(std::ssize(entry.outcomes) / 8);
        if (!entry.outcomes.empty()) reuse_depth_ = paths_.get_depth();
        return true;
    }

    const Rules& rules_;
    const ReadTracker<System, Capacity>& position_;
    StateTable<System, Capacity>& states_;
    ExpectedDamage& damage_;
    PathEnumerator& paths_;
    std::unordered_map<Conditions<CreatureId, Capacity>, std::size_t, Hash> condition_indices_;
    CacheKey key_;
    KeyTable keys_;
    std::vector<Entry> entries_;  ///< By key index.

    FightSetup* setup_ = nullptr;  ///< Null if hits cannot be cached.
    std::vector<Transition>* transitions_ = nullptr;
    FightCursor next_cursor_;
    std::vector<Recording> recordings_;
    bool is_miss_ = false;       ///< The result of the latest lookup.
    bool is_recording_ = false;  ///< The current path belongs to the last of `recordings_`.
    std::optional<std::size_t> reuse_depth_;
};

}  // namespace beset::detail
