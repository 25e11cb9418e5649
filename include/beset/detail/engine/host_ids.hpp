// The map between a host's ids and those of a `Position`, and the conversion of what holds ids.
#pragma once

#include <atomic>
#include <beset/detail/engine/effect_fold.hpp>
#include <beset/detail/engine/host_geometry.hpp>
#include <beset/detail/engine/host_indexes.hpp>
#include <beset/play/position.hpp>

namespace beset::detail {

/// An id that no position contains.
inline constexpr auto no_creature = static_cast<CreatureId>(max_creatures);

/// A host's ids, by `CreatureId`. They are in order, so both kinds of id break a tie alike.
template <class Id>
struct IdMap : SortedIds<Id> {
    /// `no_creature` if it is not in the map.
    [[nodiscard]] CreatureId get_id(Id host_id) const {
        const std::size_t index = this->find_index(host_id);
        return index < this->size() && (*this)[index] == host_id ? static_cast<CreatureId>(index) : no_creature;
    }
    [[nodiscard]] std::optional<Id> find_host_id(CreatureId id) const {
        return index_of(id) < this->size() ? std::optional{(*this)[index_of(id)]} : std::nullopt;
    }
};

template <class ToId, class FromId, class Convert>
Instance<ToId> convert_instance(const Instance<FromId>& from, Convert convert) {
    Instance<ToId> to{from.parts,
                      from.condition,
                      from.tag,
                      from.clock_kind,
                      from.save_ability,
                      from.has_source,
                      from.sustained,
                      from.fresh,
                      from.derived,
                      from.has_second_term,
                      from.has_centre,
                      from.flags,
                      from.omitted,
                      from.age,
                      from.origin_level,
                      from.centre,
                      from.has_source != 0 ? convert(from.source) : ToId{},
                      from.clock_kind != 0 ? convert(from.clock_owner) : ToId{},
                      from.clock_count,
                      from.clock_length,
                      from.origin_action,
                      from.magical,
                      from.kind_index,
                      from.stacks,
                      from.flat,
                      from.dice,
                      {},
                      from.scratch,
                      from.dc,
                      from.save_dc};
    std::copy(std::begin(from.extra_parts), std::end(from.extra_parts), to.extra_parts);
    return to;
}

/// Fills `to`, which must be new, with all of `from` but what a `Referee` keeps in it. `convert` maps an id.
template <class ToId, class FromId, unsigned Capacity, class Convert>
void convert_component(const Conditions<FromId, Capacity>& from, Conditions<ToId, Capacity>& to, Convert convert) {
    to.cache = from.cache;
    to.cache.sources = 0;
    for (const Instance<FromId>& original : from) {
        const Instance<ToId> instance = convert_instance<ToId>(original, convert);
        if (instance.has_source != 0) to.cache.sources |= bit(get_source_index(instance.source));
        (void)to.insert(instance);
    }
    to.dead = from.dead;
    to.gone = from.gone;
    to.in_extra_turn = from.in_extra_turn;
    to.owed_turn = from.owed_turn;
    to.has_round_spending = from.has_round_spending;
    to.has_turn_spending = from.has_turn_spending;
    to.spent = from.spent;
    if (from.has_turn_spending) to.turn_owner = convert(from.turn_owner);
    to.coordinates = from.coordinates;
    to.emission = from.emission;
    if (!from.immunities.empty()) to.immunities = from.immunities;
    if (!from.listed_actions.empty()) to.listed_actions = from.listed_actions;
    if (!from.counters.empty()) to.counters = from.counters;
}

template <class ToId, class FromId, class Convert>
Roll<ToId> convert_roll(const Roll<FromId>& from, Convert convert) {
    return {from.kind,      convert(from.actor), from.target ? std::optional{convert(*from.target)} : std::nullopt,
            from.situation, from.bonus,          from.dc,
            from.damage,    from.extra_damage,   from.adjustments};
}

/// The part of a `MappedGeometry` that does not depend on the type of the world.
template <class Id>
class GeometryWithIds : public Geometry<CreatureId> {
public:
    explicit GeometryWithIds(IdMap<Id> map) : ids{std::move(map)} {}

    void add_reference() const override { ++reference_count_; }
    void remove_reference() const override {
        if (--reference_count_ == 0) delete this;
    }

    const IdMap<Id> ids;

private:
    mutable std::atomic<std::size_t> reference_count_ = 0;
};

/// A host's geometry, by the ids of a position. It borrows the world. A creature that the world does not have, such as
/// one added to the position, is only a point on its map.
template <class Host>
class MappedGeometry final : public GeometryWithIds<typename Host::Id> {
public:
    using Id = typename Host::Id;

    MappedGeometry(const Host& host, IdMap<Id> map)
        : GeometryWithIds<Id>{std::move(map)}, host_{host}, geometry_{host} {}

    [[nodiscard]] std::optional<int> distance(const Placement<CreatureId>& from,
                                              const Placement<CreatureId>& to) const override {
        if (from.point && to.point) return get_distance(from.get_location(), to.get_location());
        const std::optional<Id> first = find_live_id(from.id);
        const std::optional<Id> second = find_live_id(to.id);
        return first && second ? geometry_.distance({*first, from.point}, {*second, to.point}) : std::nullopt;
    }
    [[nodiscard]] Sight sight(const Placement<CreatureId>& from, const Placement<CreatureId>& to) const override {
        const std::optional<Id> first = find_live_id(from.id);
        const std::optional<Id> second = find_live_id(to.id);
        if (first && second) return geometry_.sight({*first, from.point}, {*second, to.point});
        if constexpr (HasMapSight<Host>) {
            if (from.point && to.point)
                return host_.get_sight(Location<Id>{*from.point, first}, Location<Id>{*to.point, second});
        }
        return Sight::clear;
    }
    [[nodiscard]] bool all_in_sight() const override { return geometry_.all_in_sight(); }
    [[nodiscard]] int get_distance(const Location<CreatureId>& from, const Location<CreatureId>& to) const override {
        return geometry_.get_distance(convert_location(from), convert_location(to));
    }
    [[nodiscard]] bool has_line_of_effect(const Location<CreatureId>& from,
                                          const Location<CreatureId>& to) const override {
        return geometry_.has_line_of_effect(convert_location(from), convert_location(to));
    }
    [[nodiscard]] Coordinates get_move_end(const Location<CreatureId>& from, Coordinates to) const override {
        return geometry_.get_move_end(convert_location(from), to);
    }
    [[nodiscard]] std::optional<int> get_fact(CreatureId id, std::string_view name) const override {
        const std::optional<Id> host_id = find_live_id(id);
        return host_id ? geometry_.get_fact(*host_id, name) : std::nullopt;
    }

private:
    [[nodiscard]] std::optional<Id> find_live_id(CreatureId id) const {
        const std::optional<Id> host_id = this->ids.find_host_id(id);
        return host_id && host_.contains(*host_id) ? host_id : std::nullopt;
    }
    [[nodiscard]] Location<Id> convert_location(const Location<CreatureId>& location) const {
        return {{location.x, location.y}, location.creature ? find_live_id(*location.creature) : std::nullopt};
    }

    const Host& host_;
    HostGeometry<Host> geometry_;
};

}  // namespace beset::detail
