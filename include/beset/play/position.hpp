// The whole state of an encounter, as a value that copies, compares and hashes.
#pragma once

#include <algorithm>
#include <beset/detail/engine/geometry.hpp>
#include <beset/detail/engine/spatial_index.hpp>
#include <beset/play/turn.hpp>
#include <vector>

namespace beset {

/// A creature of an encounter. Ids count up from 0 in the order of adding, and are never reused.
enum class CreatureId : std::uint16_t {};

using TurnOrderEntry = BasicTurnOrderEntry<CreatureId>;  ///< Of an encounter.
using Progress = BasicProgress<CreatureId>;              ///< Of an encounter.
using Turn = BasicTurn<CreatureId>;                      ///< Of an encounter.

/// A view that is not clear.
struct SightLine {
    CreatureId from = {};        ///< The viewer.
    CreatureId to = {};          ///< The creature that is viewed.
    Sight sight = Sight::clear;  ///< It does not apply in the reverse direction.

    friend constexpr bool operator==(const SightLine&, const SightLine&) = default;
};

namespace detail {

constexpr std::uint32_t make_pair_key(CreatureId a, CreatureId b) { return index_of(a) << 16 | index_of(b); }

/// The line from `from` to `to` in a sorted list, or the one that it would precede.
inline std::size_t find_sight_line(const std::vector<SightLine>& lines, CreatureId from, CreatureId to) {
    const auto is_before = [&](const SightLine& line) {
        return make_pair_key(line.from, line.to) < make_pair_key(from, to);
    };
    return static_cast<std::size_t>(std::partition_point(lines.begin(), lines.end(), is_before) - lines.begin());
}

}  // namespace detail

/// A `WorldView`. Edit it through an `Encounter`, which keeps its caches right.
template <GameSystem System, unsigned Capacity = default_capacity>
struct Position {
    /// An index in `creatures`.
    using Id = CreatureId;
    /// A sheet and a component.
    using Member = Creature<System, CreatureId, Capacity>;

    std::vector<Member> creatures;      ///< By id, including those that have left.
    std::vector<TurnOrderEntry> order;  ///< The order of turns in combat.
    std::vector<SightLine> sights;      ///< Sorted by `from`, then `to`.
    Progress progress;                  ///< The round and the current turn.
    /// A cache: sorted pairs of a creature and another that may bear an instance with it as source or on its clock.
    std::vector<std::uint32_t> links;
    detail::SpatialIndexes indexes;  ///< A cache.
    detail::GeometryHandle<CreatureId>
        geometry;  ///< In a snapshot, the distances, sight and facts of the host's world.

    /// Whether `who` was added and has not left.
    [[nodiscard]] BESET_INLINE bool contains(Id who) const {
        // In bytes, which spares a division.
        return index_of(who) * sizeof(Member) < creatures.size() * sizeof(Member) && !load(who).conditions.gone;
    }
    /// `who` must have been added.
    [[nodiscard]] BESET_INLINE const Member& load(Id who) const { return creatures[index_of(who)]; }
    /// Nothing unless both are placed.
    [[nodiscard]] BESET_INLINE std::optional<int> distance(Id from, Id to) const {
        if (!indexes.has_places) return std::nullopt;
        return measure(from, to);
    }
    /// The distance between two points, each of which may be that of a creature.
    [[nodiscard]] int get_distance(const Location<Id>& from, const Location<Id>& to) const {
        return geometry ? geometry->get_distance(from, to) : beset::get_distance(from, to);
    }
    /// False only if a host's world has something solid between the two points.
    [[nodiscard]] bool has_line_of_effect(const Location<Id>& from, const Location<Id>& to) const {
        return !geometry || geometry->has_line_of_effect(from, to);
    }
    /// Where a move toward `to` stops.
    [[nodiscard]] Coordinates get_move_end(const Location<Id>& from, Coordinates to) const {
        return geometry ? geometry->get_move_end(from, to) : to;
    }
    /// The value that a host's world gives to a declared stat.
    [[nodiscard]] std::optional<int> get_fact(Id id, std::string_view name) const {
        return geometry ? geometry->get_fact(id, name) : std::nullopt;
    }
    /// Whether distances are other than those of `beset::get_distance`.
    [[nodiscard]] bool has_own_distances() const { return static_cast<bool>(geometry); }
    //! Internal: what the spatial indexes have.
    [[nodiscard]] BESET_INLINE std::uint64_t get_watched_events() const { return indexes.watched_events; }
    [[nodiscard]] BESET_INLINE bool has_emitters() const { return !indexes.emitters.empty(); }

    /// Calls `visit(id)`, until it returns true, for at least each creature of `population` that is within `radius` of
    /// `centre`, or not placed. For emitters it is each one whose auras and zones may contain `centre`.
    template <class Visit>
    void visit_near(detail::Population population, std::optional<Coordinates> centre, int radius, Visit visit) const {
        const auto visit_index = [&](unsigned index) { return visit(static_cast<Id>(index)); };
        const bool is_everyone = population == detail::Population::everyone;
        const bool is_emitters = population == detail::Population::emitters;
        if (indexes.has_places || !is_everyone)
            return (is_everyone   ? indexes.everyone
                    : is_emitters ? indexes.emitters
                                  : indexes.watchers)
                .visit_near(centre, is_emitters ? indexes.emission_radius : radius, visit_index);
        for (unsigned index = 0; index < creatures.size(); ++index) {
            if (!creatures[index].conditions.gone && visit_index(index)) return;
        }
    }

    /// Whose turn it is; nothing out of combat.
    [[nodiscard]] BESET_INLINE std::optional<Id> turn() const {
        return progress.round != 0 ? std::optional{progress.current} : std::nullopt;
    }
    /// Internal: false only if no instance refers to another creature.
    [[nodiscard]] BESET_INLINE bool may_have_dependents(const Conditions<Id, Capacity>& /*conditions*/) const {
        return !links.empty();
    }
    /// True while every view is clear.
    [[nodiscard]] BESET_INLINE bool all_in_sight() const { return sights.empty() && !indexes.has_host_sight; }
    /// The view that `from` has of `to`.
    [[nodiscard]] BESET_OUTLINE Sight sight(Id from, Id to) const {
        const std::size_t index = detail::find_sight_line(sights, from, to);
        if (index < sights.size() && sights[index].from == from && sights[index].to == to) return sights[index].sight;
        if (!geometry || !contains(from) || !contains(to)) return Sight::clear;
        return geometry->sight(get_placement(from), get_placement(to));
    }

    /// Calls `visit(id)` for each creature that has not left, in order of id.
    template <class Visit>
    void each(Visit visit) const {
        unsigned index = 0;
        for (const Member& creature : creatures) {
            if (!creature.conditions.gone) visit(static_cast<Id>(index));
            ++index;
        }
    }

    /// Notes whom an instance on `bearer` refers to.
    BESET_INLINE void link(Id bearer, const Instance<Id>& instance) {
        if (instance.has_source != 0 && instance.source != bearer) add_link(instance.source, bearer);
        if (instance.clock_kind != 0 && instance.clock_owner != bearer) add_link(instance.clock_owner, bearer);
    }

    /// Notes the creature whose turn restores a counter of `bearer`.
    void link_turn_owner(Id bearer) {
        const auto& conditions = load(bearer).conditions;
        if (conditions.has_turn_spending && conditions.turn_owner != bearer) add_link(conditions.turn_owner, bearer);
    }

    /// Call it after the coordinates, the watched events or the emission of a creature change, or it leaves.
    BESET_INLINE void update_indexes(Id id) {
        const auto& conditions = load(id).conditions;
        if (indexes.is_used || conditions.coordinates || conditions.cache.watched_events != 0 ||
            conditions.emission.radius >= 0)
            index_creature(id);
    }

    /// Updates every cache for `bearer`; for a creature that was put in place by hand.
    void link(Id bearer) {
        for (const Instance<Id>& instance : load(bearer).conditions) link(bearer, instance);
        link_turn_owner(bearer);
        update_indexes(bearer);
    }

    /// As `link` for every creature, in time that grows no faster than sorting them.
    void relink() {
        links.clear();
        each([&](Id bearer) {
            detail::visit_references(load(bearer).conditions, [&](Id owner) {
                if (owner != bearer) links.push_back(detail::make_pair_key(owner, bearer));
            });
            update_indexes(bearer);
        });
        std::sort(links.begin(), links.end());
        links.erase(std::unique(links.begin(), links.end()), links.end());
    }

    /// Makes `host_geometry` the source of distances, sight and facts. Afterwards call `relink`.
    void set_geometry(detail::GeometryHandle<CreatureId> host_geometry) {
        geometry = std::move(host_geometry);
        indexes.is_used = true;
        indexes.has_places = true;
        indexes.has_host_sight = !geometry->all_in_sight();
    }

    /// An error if a creature was built with other rules.
    [[nodiscard]] OptionalError check_rules(const Rules& rules) const {
        for (const Member& creature : creatures) {
            if (!creature.conditions.is_for(rules)) return detail::make_foreign_component_error(rules, "the position");
        }
        return {};
    }

    /// As `*this = other`, but quicker when both have as many creatures.
    void assign(const Position& other) {
        if (creatures.size() != other.creatures.size()) creatures = other.creatures;
        for (std::size_t i = 0; i < creatures.size(); ++i) creatures[i].assign(other.creatures[i]);
        const auto copy = [](auto& to, const auto& from) {
            if (!to.empty() || !from.empty()) to = from;
        };
        copy(order, other.order);
        copy(sights, other.sights);
        copy(links, other.links);
        if (indexes.is_used || other.indexes.is_used) {
            indexes = other.indexes;
            geometry = other.geometry;
        }
        progress = other.progress;
    }

    /// Compares the state, and ignores the caches and the geometry.
    friend bool operator==(const Position& a, const Position& b) {
        return a.progress == b.progress && a.creatures == b.creatures && a.order == b.order && a.sights == b.sights;
    }

    /// Equal for equal positions. To compare between processes, use a checksum.
    [[nodiscard]] std::uint64_t hash() const {
        Hasher hasher;
        const int progress_fields[] = {progress.round, progress.index, static_cast<int>(progress.current),
                                       progress.turn_open, progress.redrawn};
        hasher.add_bytes(progress_fields);
        for (const Member& creature : creatures) creature.hash_into(hasher);
        for (const TurnOrderEntry& entry : order) hasher.add(index_of(entry.who) << 1 | unsigned{entry.acts});
        for (const SightLine& line : sights)
            hasher.add(std::uint64_t{detail::make_pair_key(line.from, line.to)} << 2 | index_of(line.sight));
        return hasher.value();
    }

private:
    [[nodiscard]] detail::Placement<Id> get_placement(Id id) const { return {id, load(id).conditions.coordinates}; }

    [[nodiscard]] BESET_OUTLINE std::optional<int> measure(Id from, Id to) const {
        const detail::Placement<Id> first = get_placement(from);
        const detail::Placement<Id> second = get_placement(to);
        if (geometry) return contains(from) && contains(to) ? geometry->distance(first, second) : std::nullopt;
        return first.point && second.point ? std::optional{beset::get_distance(*first.point, *second.point)}
                                           : std::nullopt;
    }

    BESET_OUTLINE void index_creature(Id id) {
        const auto& conditions = load(id).conditions;
        const auto update = [&](detail::SpatialIndex& index, bool is_member, std::optional<Coordinates> point) {
            if (geometry) point.reset();
            return is_member ? index.set(index_of(id), point) : index.erase(index_of(id));
        };
        indexes.is_used = true;
        if (conditions.coordinates && !std::exchange(indexes.has_places, true))
            each([&](Id each_id) { indexes.everyone.set(index_of(each_id), load(each_id).conditions.coordinates); });
        update(indexes.everyone, indexes.has_places && !conditions.gone, conditions.coordinates);
        update(indexes.watchers, conditions.cache.watched_events != 0, conditions.coordinates);
        update(indexes.emitters, conditions.emission.radius >= 0, conditions.emission.centre);
        indexes.watched_events |= conditions.cache.watched_events;
        indexes.emission_radius = greater(indexes.emission_radius, conditions.emission.radius);
    }

    BESET_OUTLINE void add_link(Id owner, Id bearer) {
        const std::uint32_t key = detail::make_pair_key(owner, bearer);
        const auto next = std::lower_bound(links.begin(), links.end(), key);
        if (next == links.end() || *next != key) links.insert(next, key);
    }
};

}  // namespace beset
