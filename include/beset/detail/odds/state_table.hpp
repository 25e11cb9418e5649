// Assigns indices to the states of a fight. Each distinct creature is stored once, and a state lists their indices.
#pragma once

#include <beset/detail/odds/fight_setup.hpp>
#include <beset/detail/odds/key_table.hpp>
#include <memory>

namespace beset::detail {

/// A state excludes the round number: a loaded position is in round 1, or out of combat. It includes each creature's
/// `CreatureTally::was_down`, as the lowest bit of the creature's index.
template <GameSystem System, unsigned Capacity>
class StateTable {
public:
    /// State 0 is the current `position`. An edit of a creature must set its bit, modulo 64, in `dirty`.
    StateTable(Position<System, Capacity>& position, std::span<CreatureTally> tallies, std::uint64_t& dirty)
        : position_{position}, tallies_{tallies}, dirty_{dirty}, count_{position.creatures.size()}, key_(count_ + 1) {
        dirty_ = ~std::uint64_t{0};
        (void)capture({});
    }

    /// The memory in use, in units of one state of a small fight.
    [[nodiscard]] std::size_t get_weight() const {
        return greater(greater((states_.size() + turn_states_.size()) * key_.size() / 32, 4 * creatures_.size()),
                       states_.size());
    }

    /// Sets the position to `state`.
    BESET_INLINE FightCursor load(std::uint32_t state) {
        const std::span<const std::uint32_t> key = states_.get_key(state);
        for (std::size_t i = 0; i < count_; ++i) {
            tallies_[i].was_down = key[i] % 2 != 0;
            if (std::exchange(key_[i], key[i]) == key[i] && !has_bit(dirty_, i % 64)) continue;
            position_.creatures[i].assign(*creatures_[key[i] / 2]);
            position_.link(static_cast<CreatureId>(i));
        }
        dirty_ = 0;
        const TurnState& turn = turn_states_[key[count_]];
        if (position_.order != turn.order) position_.order = turn.order;
        position_.progress = turn.progress;
        return turn.cursor;
    }

    /// Returns the key of the current position: the index of each creature, and then that of the turn state.
    BESET_INLINE const CacheKey& update_key(const FightCursor& cursor) {
        for (std::size_t i = 0; i < count_; ++i) {
            const std::uint32_t index = has_bit(dirty_, i % 64) ? intern_creature(i) : key_[i] / 2;
            key_[i] = 2 * index + (tallies_[i].was_down ? 1 : 0);
        }
        key_[count_] = intern_turn_state(cursor);
        return key_;
    }

    /// Returns the state of the current position.
    BESET_INLINE std::uint32_t capture(const FightCursor& cursor) {
        update_key(cursor);
        dirty_ = 0;
        return states_.intern(key_);
    }

    /// Returns the state of the last `update_key`, with the creature `id` replaced by that of `creature_index`.
    BESET_INLINE std::uint32_t capture_with(CreatureId id, std::uint32_t creature_index) {
        const std::uint32_t original = std::exchange(key_[index_of(id)], creature_index);
        const std::uint32_t state = states_.intern(key_);
        key_[index_of(id)] = original;
        return state;
    }

    [[nodiscard]] std::uint32_t get_creature_index(std::uint32_t state, CreatureId id) const {
        return states_.get_key(state)[index_of(id)];
    }

private:
    using Member = typename Position<System, Capacity>::Member;

    struct TurnState {
        std::vector<TurnOrderEntry> order;
        Progress progress;
        FightCursor cursor;
    };

    BESET_INLINE static bool is_equal(const Member& a, const Member& b) {
        if constexpr (std::has_unique_object_representations_v<typename System::Sheet>)
            return std::memcmp(&a.sheet, &b.sheet, sizeof a.sheet) == 0 && a.conditions == b.conditions;
        else
            return a == b;
    }

    BESET_OUTLINE std::uint32_t intern_creature(std::size_t i) {
        const Member& creature = position_.creatures[i];
        const auto is_match = [&](std::uint32_t index) { return is_equal(creature, *creatures_[index]); };
        // The acting creature often ends every path of a step in the same state.
        if (!creatures_.empty() && is_match(last_interned_[i])) return last_interned_[i];
        Hasher hasher;
        creature.hash_into(hasher);
        last_interned_[i] = creature_indices_.number(hasher.value(), is_match);
        if (last_interned_[i] == creatures_.size()) creatures_.push_back(std::make_unique<Member>(creature));
        return last_interned_[i];
    }

    BESET_OUTLINE std::uint32_t intern_turn_state(const FightCursor& cursor) {
        Progress progress = position_.progress;
        progress.round = lesser(progress.round, 1);
        Hasher hasher;
        hasher.add(index_of(progress.current) << 16 | cursor.action_count);
        for (const TurnOrderEntry& entry : position_.order) hasher.add(index_of(entry.who));
        const std::uint32_t index = turn_indices_.number(hasher.value(), [&](std::uint32_t candidate) {
            const TurnState& turn = turn_states_[candidate];
            return turn.cursor == cursor && turn.progress == progress && turn.order == position_.order;
        });
        if (index == turn_states_.size()) turn_states_.push_back({position_.order, progress, cursor});
        return index;
    }

    Position<System, Capacity>& position_;
    std::span<CreatureTally> tallies_;
    std::uint64_t& dirty_;
    std::size_t count_;  ///< Of creatures in the position.
    CacheKey key_;       ///< Of the position, except for its dirty parts.
    std::vector<std::uint32_t> last_interned_ = std::vector<std::uint32_t>(count_);  ///< By id.
    KeyTable states_;
    std::vector<std::unique_ptr<Member>> creatures_;
    std::vector<TurnState> turn_states_;
    Numbering creature_indices_, turn_indices_;
};

}  // namespace beset::detail
