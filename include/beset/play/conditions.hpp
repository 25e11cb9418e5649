// The conditions component: what a creature bears, and a cache of what that implies.
#pragma once

#include <algorithm>
#include <beset/base/result.hpp>
#include <beset/detail/engine/counters.hpp>
#include <beset/play/instance.hpp>

namespace beset {

/// How many applied instances a creature can have, unless its `Capacity` says otherwise.
inline constexpr unsigned default_capacity = 32;

/// How many conditions a creature's own nature can refuse, and how many actions it can list.
inline constexpr unsigned max_immunities = 80;

/// The ids of conditions or of actions, in ascending order.
class IdSet {
public:
    //! A read-only range, and a binary search in it.
    [[nodiscard]] constexpr const ConditionId* begin() const { return ids_; }
    [[nodiscard]] constexpr const ConditionId* end() const { return ids_ + size_; }
    [[nodiscard]] constexpr bool has(ConditionId id) const { return std::binary_search(begin(), end(), id); }

    /// False, with no change, past `max_immunities`.
    [[nodiscard]] constexpr bool add(ConditionId id) {
        if (has(id)) return true;
        if (size_ == max_immunities) return false;
        unsigned index = size_++;
        for (; index > 0 && ids_[index - 1] > id; --index) ids_[index] = ids_[index - 1];
        ids_[index] = id;
        return true;
    }

    /// Whether it has no id.
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    /// Whether both have the same ids.
    friend constexpr bool operator==(const IdSet& a, const IdSet& b) {
        return a.size_ == b.size_ && (a.empty() || std::equal(a.begin(), a.end(), b.begin()));
    }

private:
    std::uint16_t size_ = 0;
    ConditionId ids_[max_immunities] = {};
};

/// The conditions that a creature's own nature refuses.
using Immunities = IdSet;

/// How much of each budget has been used since it last refilled.
struct Spent {
    std::int16_t amounts[max_budgets] = {};  ///< By `Permit`.

    //! `budget` must be one of the first `max_budgets`. The stored amount is clamped from 0 to `max_value`.
    constexpr int operator[](Permit budget) const { return amounts[index_of(budget)]; }
    constexpr void set(Permit budget, std::int64_t amount) {
        if (static_cast<std::uint64_t>(amount) > max_value) [[unlikely]]
            amount = amount < 0 ? 0 : max_value;
        amounts[index_of(budget)] = static_cast<std::int16_t>(amount);
    }
    constexpr void add(Permit budget, int amount) { set(budget, std::int64_t{(*this)[budget]} + amount); }

    friend constexpr bool operator==(const Spent&, const Spent&) = default;
};

namespace detail {

/// Everything that follows from a creature's effect sources; see `build_cache`. Until it is built it filters nothing.
struct CreatureCache : EffectMasks {
    constexpr CreatureCache() : EffectMasks{make_full()} {}

    std::uint64_t rules_fingerprint = 0;  ///< Of the rules that it was built with; zero if it never was.
    std::uint64_t watched_events = 0;     ///< The filter bit of each event that its instances watch on others.
    std::uint64_t sources = 0;            ///< A bit for each instance's source; see `get_source_index`.

    /// The sum of the rows that are `is_presummed`, a number and up to two terms, and the kinds of roll that it is for.
    std::uint64_t summed_kinds = 0;
    std::int16_t summed_constant = 0;
    std::uint16_t summed_term_count = 0;
    Term summed_terms[2] = {};

    [[nodiscard]] BESET_INLINE constexpr bool may_have(ConditionId id) const {
        return (conditions & get_filter_bit(id)) != 0;
    }

    friend constexpr bool operator==(const CreatureCache&, const CreatureCache&) = default;
};

/// A square that contains all the auras and zones of a creature, by which they are found.
struct Emission {
    int radius = -1;                         ///< Negative if it has none.
    std::optional<Coordinates> centre = {};  ///< Without one, it may contain anyone.
    friend constexpr bool operator==(const Emission&, const Emission&) = default;
};

/// Where a creature is in the calls of a host that keeps its own order of turns.
enum class TurnState : std::uint8_t { none, open, skipped, extra_due };

/// How many dependents a component lists. A creature with more has them found by a scan of the world.
inline constexpr unsigned max_listed_dependents = 15;

}  // namespace detail

/// Trivially copyable, comparable and hashable. A default one is a living creature with no conditions. Instances are
/// kept in definition order, then oldest first, so the order in which different conditions came leaves no trace.
template <Identifier Id, unsigned Capacity = default_capacity>
class Conditions {
    static_assert(Capacity >= 1 && Capacity <= 255);

public:
    static constexpr unsigned capacity = Capacity;  ///< How many applied instances it can have.
    /// How many features, auras and zones it can have besides: 24 by default.
    static constexpr unsigned innate_capacity = lesser(Capacity * 3 / 4, 255 - Capacity);

    detail::CreatureCache cache;             ///< Internal: what the instances imply.
    bool dead = false;                       ///< Change it with `kill` and `revive`.
    bool gone = false;                       ///< It has left the world.
    bool in_extra_turn = false;              ///< Its present turn is an extra one.
    bool owed_turn = false;                  ///< It takes an extra turn after this one.
    bool has_round_spending = false;         ///< A counter may be restored as its own turn starts.
    bool has_turn_spending = false;          ///< A counter is restored as the turn of `turn_owner` ends.
    detail::TurnState turn_state = {};       ///< Kept by a `Referee`. It is not compared or hashed.
    std::uint8_t dependent_count = 0;        ///< Of `dependents`; past its size, the list is incomplete.
    Spent spent;                             ///< Of the system's budgets.
    Id turn_owner = {};                      ///< Has a meaning only with `has_turn_spending`.
    std::optional<Coordinates> coordinates;  ///< Where it is placed.
    detail::Emission emission;               ///< A cache.

    //! The instances, as a range; `index` must be below `size()`. Change them through commands, which update the cache.
    [[nodiscard]] constexpr unsigned size() const { return size_; }
    [[nodiscard]] constexpr const Instance<Id>* begin() const { return slots_; }
    [[nodiscard]] constexpr const Instance<Id>* end() const { return slots_ + size_; }
    constexpr Instance<Id>* begin() { return slots_; }
    constexpr Instance<Id>* end() { return slots_ + size_; }
    constexpr const Instance<Id>& operator[](unsigned index) const { return slots_[index]; }
    constexpr Instance<Id>& operator[](unsigned index) { return slots_[index]; }

    /// Adds `instance` as the newest of its condition and returns its index, or -1 when full. The cache goes stale.
    constexpr int insert(const Instance<Id>& instance) {
        const bool is_applied = instance.get_kind() == InstanceKind::applied;
        const unsigned limit = is_applied ? Capacity : innate_capacity;
        if (size_ >= limit && count_instances(is_applied) == limit) return -1;
        int index = size_++;
        for (; index > 0 && slots_[index - 1].condition > instance.condition; --index)
            slots_[index] = slots_[index - 1];
        slots_[index] = instance;
        return index;
    }

    /// The cache goes stale.
    constexpr void erase(unsigned index) {
        Instance<Id> moved;
        for (unsigned slot = size_--; slot-- > index;) std::swap(moved, slots_[slot]);
    }

    /// As `*this = other`, touching only the slots in use.
    constexpr void assign(const Conditions& other) {
        for (unsigned i = 0, used = greater(size_, other.size_); i < used; ++i) slots_[i] = other.slots_[i];
        if (!immunities.empty() || !other.immunities.empty()) immunities = other.immunities;
        if (!listed_actions.empty() || !other.listed_actions.empty()) listed_actions = other.listed_actions;
        if (!counters.empty() || !other.counters.empty()) counters = other.counters;
        if (dependent_count != 0 || other.dependent_count != 0)
            std::copy_n(other.dependents, detail::max_listed_dependents, dependents);
        dependent_count = other.dependent_count;
        turn_state = other.turn_state;
        cache = other.cache;
        dead = other.dead;
        gone = other.gone;
        in_extra_turn = other.in_extra_turn;
        owed_turn = other.owed_turn;
        has_round_spending = other.has_round_spending;
        has_turn_spending = other.has_turn_spending;
        spent = other.spent;
        turn_owner = other.turn_owner;
        coordinates = other.coordinates;
        emission = other.emission;
        size_ = other.size_;
    }

    /// Whether it may be used with `rules`: it is new, or was built with equal definitions.
    [[nodiscard]] BESET_INLINE constexpr bool is_for(const Rules& rules) const {
        return cache.rules_fingerprint == rules.fingerprint || cache.rules_fingerprint == 0;
    }

    /// Compares the state, and ignores the caches.
    friend constexpr bool operator==(const Conditions& a, const Conditions& b) {
        if (a.pack_header() != b.pack_header() || a.spent != b.spent || a.immunities != b.immunities) return false;
        if (a.coordinates != b.coordinates || a.counters != b.counters || a.listed_actions != b.listed_actions)
            return false;
        if (a.has_turn_spending && !(a.turn_owner == b.turn_owner)) return false;
        for (unsigned i = 0; i < a.size_; ++i) {
            if (!a.slots_[i].is_equal(b.slots_[i])) return false;
        }
        return true;
    }

    /// Equal components add equal words to `hasher`.
    void hash_into(Hasher& hasher) const {
        hasher.add(pack_header());
        for (const ConditionId id : immunities) hasher.add(id);
        for (const ActionId id : listed_actions) hasher.add(~std::uint64_t{id});
        counters.hash_into(hasher);
        if (coordinates) hasher.add_bytes(*coordinates);
        hasher.add_bytes(spent);
        for (const Instance<Id>& instance : *this) instance.hash_into(hasher);
    }

    /// Equal for equal components. To compare between processes, use a checksum.
    [[nodiscard]] std::uint64_t hash() const {
        Hasher hasher;
        hash_into(hasher);
        return hasher.value();
    }

private:
    [[nodiscard]] constexpr unsigned pack_header() const {
        return size_ | (dead ? 0x100U : 0) | (gone ? 0x200U : 0) | (in_extra_turn ? 0x400U : 0) |
               (owed_turn ? 0x800U : 0) | (has_turn_spending ? 0x1000U : 0) | (coordinates ? 0x2000U : 0);
    }

    [[nodiscard]] constexpr unsigned count_instances(bool is_applied) const {
        return static_cast<unsigned>(std::count_if(begin(), end(), [&](const Instance<Id>& instance) {
            return (instance.get_kind() == InstanceKind::applied) == is_applied;
        }));
    }

    std::uint8_t size_ = 0;
    Instance<Id> slots_[Capacity + innate_capacity] = {};

public:
    // Last, because they are large and seldom read.
    Immunities immunities;  ///< From its profile.
    IdSet listed_actions;   ///< The actions that its profile lists.
    Counters counters;      ///< Internal: declared stats, budgets and uses, which `stat`, `left` and `uses_left` read.
    /// A cache of a `Referee`, in order: the other creatures that may refer to this one.
    Id dependents[detail::max_listed_dependents] = {};
};

namespace detail {

/// Calls `visit(id)` for each creature that `refers_to` finds in `conditions`, some more than once.
template <class Id, unsigned Capacity, class Visit>
void visit_references(const Conditions<Id, Capacity>& conditions, Visit visit) {
    for (const Instance<Id>& instance : conditions) {
        if (instance.has_source != 0) visit(instance.source);
        if (instance.clock_kind != 0) visit(instance.clock_owner);
    }
    if (conditions.has_turn_spending) visit(conditions.turn_owner);
}

template <class Component>
inline constexpr Component blank_component{};

/// `owner` says whose component it is.
BESET_COLD inline OptionalError make_foreign_component_error(const Rules& rules, std::string_view owner) {
    return make_optional_error(Errc::bad_rules, {"the conditions of ", owner, " were built with other rules than '",
                                                 rules.name, "'; convert them with json::reload_rules or a save"});
}

}  // namespace detail

/// Whether any instance has `creature` as its source or on its clock, or a counter waits for the end of its turn.
template <class Id, unsigned Capacity>
constexpr bool refers_to(const Conditions<Id, Capacity>& conditions, Id creature) {
    for (const Instance<Id>& instance : conditions) {
        if (instance.is_from(creature) || instance.is_timed_by(creature)) return true;
    }
    return conditions.has_turn_spending && conditions.turn_owner == creature;
}

}  // namespace beset
