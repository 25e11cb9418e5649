// A position that records which creatures are read, for the caches that rely on what a path did not read.
#pragma once

#include <beset/play/position.hpp>

namespace beset::detail {

/// The bit of `id` in a set of creatures. Ids that are equal modulo 64 share one.
constexpr std::uint64_t get_creature_bit(CreatureId id) { return bit(index_of(id) % 64); }

/// It hides each function of `Position` that reads the state of a creature.
template <GameSystem System, unsigned Capacity>
struct ReadTracker : Position<System, Capacity> {
    using Base = Position<System, Capacity>;

    [[nodiscard]] BESET_INLINE const auto& load(CreatureId id) const {
        creature_reads |= get_creature_bit(id);
        return this->creatures[index_of(id)];
    }
    [[nodiscard]] BESET_INLINE const auto& conditions(CreatureId id) const {
        condition_reads |= get_creature_bit(id);
        return this->creatures[index_of(id)].conditions;
    }
    [[nodiscard]] BESET_INLINE std::optional<int> distance(CreatureId from, CreatureId to) const {
        if (this->indexes.has_places) condition_reads |= get_creature_bit(from) | get_creature_bit(to);
        return Base::distance(from, to);
    }
    [[nodiscard]] BESET_INLINE Sight sight(CreatureId from, CreatureId to) const {
        if (this->geometry) condition_reads |= get_creature_bit(from) | get_creature_bit(to);
        return Base::sight(from, to);
    }
    template <class Visit>
    void visit_near(Population population, std::optional<Coordinates> centre, int radius, Visit visit) const {
        has_read_indexes = true;
        Base::visit_near(population, centre, radius, visit);
    }

    void clear_reads() const {
        creature_reads = condition_reads = 0;
        has_read_indexes = false;
    }

    mutable std::uint64_t creature_reads = 0;
    mutable std::uint64_t condition_reads = 0;
    mutable bool has_read_indexes = false;  ///< The result of a search also depends on those whom it did not visit.
};

}  // namespace beset::detail
