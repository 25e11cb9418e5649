// A host's world as queries read it, with the order of turns if the host keeps none.
#pragma once

#include <beset/detail/engine/host_geometry.hpp>
#include <beset/detail/engine/neighbours.hpp>
#include <beset/detail/engine/own_attack.hpp>
#include <beset/play/turn.hpp>
#include <vector>

namespace beset::detail {

/// A `WorldView` that borrows the world.
template <class Host>
struct HostView {
    using Id = typename Host::Id;
    static constexpr bool has_unchecked_components = true;
    /// Above this radius, a search visits everyone.
    static constexpr int max_search_radius = 2 * max_coordinate;

    static constexpr bool has_own_distances() { return true; }
    [[nodiscard]] const Host& get_host() const { return *host; }
    [[nodiscard]] HostGeometry<Host> get_geometry() const { return HostGeometry<Host>{*host}; }

    [[nodiscard]] BESET_INLINE bool contains(Id id) const { return get_host().contains(id) && !conditions(id).gone; }
    [[nodiscard]] BESET_INLINE decltype(auto) load(Id id) const { return get_host().load(id); }
    [[nodiscard]] BESET_INLINE const ConditionsOf<Host>& conditions(Id id) const {
        return load_conditions(get_host(), id);
    }
    [[nodiscard]] std::optional<Coordinates> get_coordinates(Id id) const { return get_geometry().get_coordinates(id); }
    [[nodiscard]] Placement<Id> get_placement(Id id) const { return {id, get_coordinates(id)}; }

    [[nodiscard]] BESET_INLINE std::optional<int> distance(Id from, Id to) const {
        return get_geometry().distance(get_placement(from), get_placement(to));
    }
    [[nodiscard]] Sight sight(Id from, Id to) const {
        return get_geometry().sight(get_placement(from), get_placement(to));
    }
    [[nodiscard]] BESET_INLINE bool all_in_sight() const { return get_geometry().all_in_sight(); }
    [[nodiscard]] int get_distance(const Location<Id>& from, const Location<Id>& to) const {
        return get_geometry().get_distance(from, to);
    }
    [[nodiscard]] bool has_line_of_effect(const Location<Id>& from, const Location<Id>& to) const {
        return get_geometry().has_line_of_effect(from, to);
    }
    [[nodiscard]] std::optional<int> get_fact(Id id, std::string_view name) const {
        return get_geometry().get_fact(id, name);
    }

    [[nodiscard]] BESET_INLINE std::optional<Id> turn() const {
        if constexpr (HasTurn<Host>)
            return get_host().turn();
        else
            return progress.round != 0 ? std::optional{progress.current} : std::nullopt;
    }

    [[nodiscard]] std::optional<std::int64_t> turns_until([[maybe_unused]] Id owner, [[maybe_unused]] int count) const {
        if constexpr (!HasTurn<Host>)
            return count_turns_until(progress, order.size(), find_order_index(order, owner), count);
        else if constexpr (requires(Host & world) { world.turns_until(owner, count); })
            return get_host().turns_until(owner, count);
        else
            return std::nullopt;
    }

    /// Null if it has none.
    [[nodiscard]] const Attack* find_own_attack([[maybe_unused]] Id id) const {
        if constexpr (requires(Host & world) { world.get_own_attack(id); })
            return get_host().get_own_attack(id);
        else
            return nullptr;
    }

    /// The failure that the world reports, if any.
    [[nodiscard]] BESET_INLINE OptionalError get_error() const {
        if constexpr (requires(Host & world) { world.get_error(); }) {
            if (const auto& error = get_host().get_error()) return OptionalError{Error{*error}};
        }
        return {};
    }

    template <class Visit>
    void each(Visit visit) const {
        get_host().each([&](Id id) {
            if (!conditions(id).gone) visit(id);
        });
    }

    /// In order, without those that have left.
    [[nodiscard]] std::vector<Id> list_creatures() const {
        std::vector<Id> ids;
        each([&](Id id) { ids.push_back(id); });
        if (!std::is_sorted(ids.begin(), ids.end(), IdOrder{})) sort_ids(ids);
        return ids;
    }

    /// As `HostGeometry::visit_nearby`, around `point`, or else around `origin`.
    template <class Visit>
    [[nodiscard]] bool visit_nearby(const Placement<Id>& origin, std::optional<Coordinates> point, int radius,
                                    Visit visit) const {
        if (radius > max_search_radius) return false;
        const bool is_at_origin = !point || point == origin.point;
        const std::optional<Coordinates> centre = point ? point : origin.point;
        const Location<Id> location{centre.value_or(Coordinates{}),
                                    is_at_origin ? std::optional{origin.id} : std::nullopt};
        return get_geometry().visit_nearby(centre ? &location : nullptr, origin.id, radius, visit);
    }

    /// As `visit_neighbours`, among everyone.
    template <class Visit>
    void visit_around(Population /*population*/, const Locus<Id>& locus, int radius, Visit visit) const {
        bool is_stopped = false;
        const auto consider = [&](Id id) { is_stopped = is_stopped || (!conditions(id).gone && visit(id)); };
        if (!visit_nearby(get_placement(locus.id), locus.point, radius, consider)) get_host().each(consider);
    }

    Host* host;
    /// If the host keeps the order, this follows its calls and `order` is empty.
    BasicProgress<Id> progress = {};
    std::vector<BasicTurnOrderEntry<Id>> order = {};
};

}  // namespace beset::detail
