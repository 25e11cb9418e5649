// The optional members of a host's world that describe its map, each with its default.
#pragma once

#include <beset/detail/engine/geometry.hpp>

namespace beset::detail {

// These test a world that is not `const`, so that a member that should be `const` is a compile error and not ignored.
template <class Host>
concept HasCoordinates = requires(Host& host, typename Host::Id id) {
    host.get_coordinates(id);
};
template <class Host>
concept HasPairDistance = requires(Host& host, typename Host::Id id) {
    host.distance(id, id);
};
template <class Host>
concept HasPairSight = requires(Host& host, typename Host::Id id) {
    host.sight(id, id);
};
template <class Host>
concept HasMapDistance = requires(Host& host, const Location<typename Host::Id>& location) {
    host.get_distance(location, location);
};
template <class Host>
concept HasMapSight = requires(Host& host, const Location<typename Host::Id>& location) {
    host.get_sight(location, location);
};
template <class Host>
concept HasTurn = requires(Host& host) {
    host.turn();
};

/// Borrows the world. Every id that it is given must be in it.
template <class Host>
class HostGeometry {
    static_assert(
        HasCoordinates<Host> == requires(Host & host) { host.set_coordinates(typename Host::Id{}, Coordinates{}); },
        "a world has both get_coordinates(id) and set_coordinates(id, point), or neither");
    static_assert(!HasCoordinates<Host> || !HasPairDistance<Host>,
                  "a world with coordinates has get_distance(from, to) in place of distance(id, id)");
    static_assert(HasCoordinates<Host> || !(HasMapDistance<Host> || HasMapSight<Host>),
                  "get_distance(from, to) and get_sight(from, to) need get_coordinates(id)");

public:
    using Id = typename Host::Id;

    explicit HostGeometry(const Host& host) : host_{&host} {}

    [[nodiscard]] std::optional<Coordinates> get_coordinates([[maybe_unused]] Id id) const {
        if constexpr (HasCoordinates<Host>)
            return host_->get_coordinates(id);
        else
            return std::nullopt;
    }

    [[nodiscard]] std::optional<int> distance(const Placement<Id>& from, const Placement<Id>& to) const {
        if constexpr (HasPairDistance<Host>)
            return host_->distance(from.id, to.id);
        else
            return from.point && to.point ? std::optional{get_distance(from.get_location(), to.get_location())}
                                          : std::nullopt;
    }

    [[nodiscard]] Sight sight([[maybe_unused]] const Placement<Id>& from,
                              [[maybe_unused]] const Placement<Id>& to) const {
        if constexpr (HasMapSight<Host>) {
            if (from.point && to.point) return host_->get_sight(from.get_location(), to.get_location());
        }
        if constexpr (HasPairSight<Host>)
            return host_->sight(from.id, to.id);
        else
            return Sight::clear;
    }

    [[nodiscard]] bool all_in_sight() const {
        if constexpr (requires(Host & host) { host.all_in_sight(); })
            return host_->all_in_sight();
        else
            return !HasPairSight<Host> && !HasMapSight<Host>;
    }

    [[nodiscard]] int get_distance(const Location<Id>& from, const Location<Id>& to) const {
        if constexpr (HasMapDistance<Host>)
            return clamp_to_int(host_->get_distance(from, to), 0, max_amount);
        else
            return beset::get_distance(from, to);
    }

    [[nodiscard]] bool has_line_of_effect([[maybe_unused]] const Location<Id>& from,
                                          [[maybe_unused]] const Location<Id>& to) const {
        if constexpr (requires(Host & host) { host.has_line_of_effect(from, to); })
            return host_->has_line_of_effect(from, to);
        else
            return true;
    }

    [[nodiscard]] Coordinates get_move_end([[maybe_unused]] const Location<Id>& from, Coordinates to) const {
        if constexpr (requires(Host & host) { host.get_move_end(from, to); }) {
            const Coordinates end = host_->get_move_end(from, to);
            return {clamp_to_int(end.x, -max_coordinate, max_coordinate),
                    clamp_to_int(end.y, -max_coordinate, max_coordinate)};
        } else {
            return to;
        }
    }

    [[nodiscard]] std::optional<int> get_fact([[maybe_unused]] Id id, [[maybe_unused]] std::string_view name) const {
        if constexpr (requires(Host & host) { host.get_fact(id, name); })
            return host_->get_fact(id, name);
        else
            return std::nullopt;
    }

    /// Calls `visit(id)` for at least each creature that the world has within `radius` of `centre`. False, with no
    /// call, if the world cannot search.
    template <class Visit>
    bool visit_nearby([[maybe_unused]] const Location<Id>* centre, [[maybe_unused]] Id id, [[maybe_unused]] int radius,
                      [[maybe_unused]] Visit visit) const {
        if constexpr (HasCoordinates<Host>) {
            if constexpr (requires(Host & host) { host.visit_nearby(*centre, radius, visit); }) {
                if (centre != nullptr) host_->visit_nearby(*centre, radius, visit);
                return centre != nullptr;
            }
        } else if constexpr (requires(Host & host) { host.visit_nearby(id, radius, visit); }) {
            if (centre == nullptr) host_->visit_nearby(id, radius, visit);
            return centre == nullptr;
        }
        return false;
    }

private:
    const Host* host_;
};

}  // namespace beset::detail
