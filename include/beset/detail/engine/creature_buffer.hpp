// The copies of a host's creatures that one command works on, and what it needs to be undone.
#pragma once

#include <beset/detail/util/numbering.hpp>
#include <beset/detail/util/range_backup.hpp>
#include <beset/play/turn.hpp>
#include <beset/play/world.hpp>
#include <vector>

namespace beset {

/// What one command of a `Referee` changed, as it was before. `Referee::restore` undoes the command with it.
template <GameSystem System, Identifier Id, unsigned Capacity = default_capacity>
struct HostJournal {
    std::vector<std::pair<Id, Creature<System, Id, Capacity>>> creatures;
    BasicProgress<Id> progress;
    detail::RangeBackup<BasicTurnOrderEntry<Id>> order;
};

namespace detail {

/// Its slots are kept between commands, and never move while one runs.
template <GameSystem System, class Id, unsigned Capacity>
class CreatureBuffer {
public:
    struct Slot {
        Id id = {};
        bool is_edited = false;
        bool is_in_world = false;  ///< The host had it when it was loaded.
        Creature<System, Id, Capacity> copy = {};
        Creature<System, Id, Capacity> original = {};  ///< If it is edited.
    };

    void clear() {
        entries_.clear();
        if (index_) index_.reset();
    }

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    Slot& operator[](std::size_t index) const { return *entries_[index].slot; }

    /// Null if it is not buffered.
    [[nodiscard]] BESET_INLINE Slot* find(Id id) {
        if (entries_.size() > max_linear_search) [[unlikely]]
            return find_in_index(id);
        for (const Entry& entry : entries_) {
            if (entry.id == id) return entry.slot;
        }
        return nullptr;
    }

    /// The slot's creatures are left from an earlier command.
    Slot& add(Id id) {
        if (entries_.size() == slots_.size()) slots_.emplace_back().emplace();
        Slot& slot = *slots_[entries_.size()].get();
        slot.id = id;
        slot.is_edited = false;
        entries_.push_back({id, &slot});
        return slot;
    }

    BasicProgress<Id> original_progress;
    RangeBackup<BasicTurnOrderEntry<Id>> original_order;
    bool is_in_use = false;

private:
    struct Entry {
        Id id;
        Slot* slot;
    };

    static constexpr std::size_t max_linear_search = 16;

    static std::uint64_t hash_id(Id id) {
        Hasher hasher;
        hasher.add_bytes(id);
        return hasher.value();
    }

    BESET_OUTLINE Slot* find_in_index(Id id) {
        if (!index_) index_.emplace();
        while (index_->size() < entries_.size())
            index_->number(hash_id(entries_[index_->size()].id), [](std::uint32_t) { return false; });
        const std::uint32_t found = index_->find(hash_id(id), [&](std::uint32_t i) { return entries_[i].id == id; });
        return found != Numbering::none ? entries_[found].slot : nullptr;
    }

    std::vector<Entry> entries_;
    std::vector<OwningPointer<Slot>> slots_;
    std::optional<Numbering> index_;
};

}  // namespace detail
}  // namespace beset
