// What a command changed in a `Position`, as it was before.
#pragma once

#include <algorithm>
#include <beset/detail/util/range_backup.hpp>
#include <beset/detail/util/small_list.hpp>
#include <beset/play/position.hpp>
#include <vector>

namespace beset {

/// What one command changed, as it was before. Restoring it undoes the command.
template <GameSystem System, unsigned Capacity = default_capacity>
class Journal {
public:
    using State = Position<System, Capacity>;

    void begin(const State& position) {
        for (std::size_t i = 0; i < saved_count_; ++i) is_saved_[index_of(creatures_[i].id)] = false;
        while (is_saved_.size() < position.creatures.size()) is_saved_.push_back(false);
        saved_count_ = 0;
        creature_count_ = position.creatures.size();
        progress_ = position.progress;
        order.clear();
        sights.clear();
    }

    /// Call it before the creature is changed.
    BESET_OUTLINE void save_creature(const State& position, CreatureId id) {
        if (index_of(id) >= creature_count_ || std::exchange(is_saved_[index_of(id)], true)) return;
        if (saved_count_ == creatures_.size()) creatures_.emplace();
        creatures_[saved_count_].id = id;
        creatures_[saved_count_++].creature.assign(position.load(id));
    }

    /// Whether `position` is now different from what it was at `begin`.
    [[nodiscard]] bool changed(const State& position) const {
        if (creature_count_ != position.creatures.size() || progress_ != position.progress) return true;
        for (std::size_t i = 0; i < saved_count_; ++i) {
            if (creatures_[i].creature != position.load(creatures_[i].id)) return true;
        }
        return order.differs_from(position.order) || sights.differs_from(position.sights);
    }

    /// `position` must be as the command left it.
    BESET_COLD void restore(State& position) const {
        if (position.creatures.size() != creature_count_)
            std::erase_if(position.links, [&](std::uint32_t key) { return (key & 0xffff) >= creature_count_; });
        while (position.creatures.size() > creature_count_) {
            position.creatures.back() = {};
            position.creatures.back().conditions.gone = true;
            position.update_indexes(static_cast<CreatureId>(position.creatures.size() - 1));
            position.creatures.pop_back();
        }
        for (std::size_t i = 0; i < saved_count_; ++i) {
            position.creatures[index_of(creatures_[i].id)].assign(creatures_[i].creature);
            position.link(creatures_[i].id);
        }
        position.progress = progress_;
        order.restore(position.order);
        sights.restore(position.sights);
    }

    /// A copy that is only good for `restore`, and holds nothing else: what an undo stack keeps.
    [[nodiscard]] Journal trimmed() const {
        Journal copy;
        copy.creatures_.resize(saved_count_);
        std::copy_n(creatures_.begin(), saved_count_, copy.creatures_.begin());
        copy.order = order;
        copy.sights = sights;
        copy.saved_count_ = saved_count_;
        copy.creature_count_ = creature_count_;
        copy.progress_ = progress_;
        return copy;
    }

    detail::RangeBackup<TurnOrderEntry> order;
    detail::RangeBackup<SightLine> sights;

private:
    struct SavedCreature {
        CreatureId id = {};
        typename State::Member creature = {};
    };

    SmallList<SavedCreature> creatures_;  ///< The first `saved_count_` are in use.
    SmallList<bool> is_saved_;            ///< By id.
    std::size_t saved_count_ = 0;
    std::size_t creature_count_ = 0;
    Progress progress_;
};

}  // namespace beset
