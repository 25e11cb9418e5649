// Finds the creatures near a point without visiting the others.
#pragma once

#include <algorithm>
#include <beset/detail/util/compiler.hpp>
#include <beset/rules/situation.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace beset::detail {

/// The creatures that a search is among.
enum class Population : std::uint8_t {
    everyone,
    watchers,  ///< Those with a hook on the events of others.
    emitters,  ///< Those with an aura or a zone.
};

/// A set of 16-bit ids, each at a point or unplaced. The entries are sorted by horizontal strip and then by `x`, with
/// the unplaced first.
class SpatialIndex {
public:
    [[nodiscard]] bool empty() const { return entries_.empty(); }

    BESET_OUTLINE void set(unsigned id, std::optional<Coordinates> point) {
        const std::uint64_t entry = (point ? make_key(get_strip(point->y), point->x) : first_key) | id;
        if (entry_by_id_.size() <= id) entry_by_id_.resize(id + 1);
        const std::uint64_t previous = std::exchange(entry_by_id_[id], entry);
        if (previous == entry) return;
        const auto next = find_entry(entry);
        if (previous == 0) {
            entries_.insert(next, entry);
            return;
        }
        const auto current = find_entry(previous);
        *current = entry;
        if (current < next)
            std::rotate(current, current + 1, next);
        else
            std::rotate(next, current, current + 1);
    }

    void erase(unsigned id) {
        if (id < entry_by_id_.size() && entry_by_id_[id] != 0)
            entries_.erase(find_entry(std::exchange(entry_by_id_[id], 0)));
    }

    /// Calls `visit(id)`, until it returns true, for at least each id that is unplaced or within `radius` of `centre`.
    /// With no centre, that is every id.
    template <class Visit>
    void visit_near(std::optional<Coordinates> centre, int radius, Visit visit) const {
        const auto visit_until = [&](const std::uint64_t*& entry, std::uint64_t end_key) {
            for (; entry != entries_.data() + entries_.size() && *entry < end_key; ++entry) {
                if (visit(static_cast<unsigned>(*entry & 0xffff))) return true;
            }
            return false;
        };
        const std::uint64_t* entry = entries_.data();
        const std::uint64_t* const end = entry + entries_.size();
        if (visit_until(entry, centre ? make_key(1, -max_coordinate) : ~std::uint64_t{0}) || !centre) return;
        const auto add_radius = [radius](int coordinate, int sign) {
            return clamp_to_int(coordinate + std::int64_t{sign} * radius, -max_coordinate, max_coordinate);
        };
        const unsigned last_strip = get_strip(add_radius(centre->y, 1));
        for (unsigned strip = get_strip(add_radius(centre->y, -1)); entry != end && strip <= last_strip;) {
            entry = std::lower_bound(entry, end, make_key(strip, add_radius(centre->x, -1)));
            if (visit_until(entry, make_key(strip, add_radius(centre->x, 1) + 1))) return;
            if (entry != end) strip = greater(strip + 1, static_cast<unsigned>(*entry >> strip_shift));
        }
    }

private:
    static constexpr int strip_height = 32;
    static constexpr unsigned strip_shift = 40;
    static constexpr std::uint64_t first_key = bit(16);  ///< Not zero, which marks an absent id.

    /// At least 1.
    static constexpr unsigned get_strip(int y) {
        return static_cast<unsigned>((y + max_coordinate) / strip_height + 1);
    }
    static constexpr std::uint64_t make_key(unsigned strip, int x) {
        return std::uint64_t{strip} << strip_shift | static_cast<std::uint64_t>(x + max_coordinate) << 16;
    }
    std::vector<std::uint64_t>::iterator find_entry(std::uint64_t entry) {
        return std::lower_bound(entries_.begin(), entries_.end(), entry);
    }

    std::vector<std::uint64_t> entries_;
    std::vector<std::uint64_t> entry_by_id_;
};

/// The indexes of a position. They are empty, and cost nothing, until a creature is placed, watches or emits.
struct SpatialIndexes {
    SpatialIndex everyone;  ///< Filled once `has_places`.
    SpatialIndex watchers;
    SpatialIndex emitters;
    std::uint64_t watched_events = 0;  ///< At least those that any creature watches.
    int emission_radius = 0;           ///< At least the largest.
    bool has_places = false;
    bool has_host_sight = false;  ///< The geometry of the position may block a view.
    bool is_used = false;
};

}  // namespace beset::detail
