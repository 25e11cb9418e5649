// What a `Referee` remembers of a host's world, so that a command need not look at every creature.
#pragma once

#include <algorithm>
#include <beset/play/conditions.hpp>
#include <beset/play/scene.hpp>
#include <map>
#include <vector>

namespace beset::detail {

/// A sorted list of distinct ids.
template <class Id>
struct SortedIds : std::vector<Id> {
    /// The index of `id`, or of the one that it would precede.
    [[nodiscard]] std::size_t find_index(Id id) const {
        return static_cast<std::size_t>(std::lower_bound(this->begin(), this->end(), id, IdOrder{}) - this->begin());
    }
    [[nodiscard]] bool contains(Id id) const { return std::binary_search(this->begin(), this->end(), id, IdOrder{}); }

    void add(Id id) {
        const auto next = std::lower_bound(this->begin(), this->end(), id, IdOrder{});
        if (next == this->end() || !(*next == id)) this->insert(next, id);
    }
    void remove(Id id) {
        if (contains(id)) this->erase(this->begin() + static_cast<std::ptrdiff_t>(find_index(id)));
    }
    /// Restores the invariant after ids were appended.
    void normalise() {
        std::sort(this->begin(), this->end(), IdOrder{});
        this->erase(std::unique(this->begin(), this->end()), this->end());
    }
};

/// Whether `owner` lists `id` among its dependents, or has too many to list.
template <class Id, unsigned Capacity>
bool lists_dependent(const Conditions<Id, Capacity>& owner, Id id) {
    if (owner.dependent_count > max_listed_dependents) return true;
    const Id* end = owner.dependents + owner.dependent_count;
    return std::find(owner.dependents, end, id) != end;
}

/// `id` must not be listed yet.
template <class Id, unsigned Capacity>
void add_dependent(Conditions<Id, Capacity>& owner, Id id) {
    unsigned index = owner.dependent_count++;
    if (index == max_listed_dependents) return;
    for (; index > 0 && IdOrder{}(id, owner.dependents[index - 1]); --index)
        owner.dependents[index] = owner.dependents[index - 1];
    owner.dependents[index] = id;
}

/// A creature stays in a list until it is deleted, so that the lists also cover any earlier state of the world.
template <class Id>
struct HostIndexes {
    /// Adds a creature to the lists that its component belongs in.
    template <unsigned Capacity>
    BESET_INLINE void add_creature(Id id, const Conditions<Id, Capacity>& conditions) {
        if (conditions.cache.watched_events != 0 || conditions.emission.radius >= 0) [[unlikely]]
            add_to_lists(id, conditions.cache, conditions.emission);
    }

    void remove_creature(Id id) {
        for (SortedIds<Id>* list : {&watchers, &aura_bearers, &zone_bearers}) list->remove(id);
    }

    SortedIds<Id> watchers;
    SortedIds<Id> aura_bearers;
    SortedIds<Id> zone_bearers;
    /// For some creatures that have left, at least those that have referred to each since. It lasts for one combat.
    std::map<Id, SortedIds<Id>, IdOrder> departed_dependents;
    std::uint64_t watched_events = 0;  ///< At least those that any creature watches.
    int aura_radius = 0;               ///< At least the largest.
    bool is_built = false;

private:
    BESET_OUTLINE void add_to_lists(Id id, const CreatureCache& cache, const Emission& emission) {
        if (cache.watched_events != 0) watchers.add(id);
        watched_events |= cache.watched_events;
        if (emission.radius < 0) return;
        const bool has_zone = (cache.flags & CacheFlags::zone) != 0;
        (has_zone ? zone_bearers : aura_bearers).add(id);
        if (!has_zone) aura_radius = greater(aura_radius, emission.radius);
    }
};

}  // namespace beset::detail
