// Distances between any two creatures or to a point, and the creatures near either, on any world.
#pragma once

#include <beset/detail/engine/evaluation_context.hpp>
#include <beset/detail/engine/spatial_index.hpp>

namespace beset::detail {

/// The centre of a search: `point` if there is one, or else where `id` is.
template <class Id>
struct Locus {
    Id id;
    std::optional<Coordinates> point = {};
};

template <class Id, unsigned Capacity>
bool is_in_population(const Conditions<Id, Capacity>& conditions, Population population) {
    if (population == Population::watchers) return conditions.cache.watched_events != 0;
    return population == Population::emitters ? conditions.emission.radius >= 0 : !conditions.gone;
}

/// Calls `visit(id)`, until it returns true, for at least each creature of `population` within `radius` of `locus`; for
/// emitters, for at least each whose auras and zones contain it. `visit` must not change the world.
template <class View, class Visit>
void visit_neighbours(const View& world, Population population, const Locus<IdOf<View>>& locus, int radius,
                      Visit visit) {
    if constexpr (requires { world.indexes; }) {
        world.visit_near(population, locus.point ? locus.point : world.load(locus.id).conditions.coordinates, radius,
                         visit);
    } else if constexpr (requires { world.visit_around(population, locus, radius, visit); }) {
        world.visit_around(population, locus, radius, visit);
    }
}

template <class Id>
using IdList = SmallList<Id, 16>;

template <class List>
void sort_ids(List& ids) {
    std::sort(ids.begin(), ids.end(), IdOrder{});
}

/// What `visit_neighbours` visits, in the order of their ids.
template <class System, class View>
BESET_OUTLINE IdList<IdOf<View>> list_neighbours(const Evaluator<System, View>& evaluator, Population population,
                                                 const Locus<IdOf<View>>& locus, int radius) {
    IdList<IdOf<View>> ids;
    visit_neighbours(evaluator.world(), population, locus, radius, [&](IdOf<View> id) {
        ids.push_back(id);
        return false;
    });
    evaluator.add_work(ids.size());
    sort_ids(ids);
    return ids;
}

/// Two creatures with no known distance are within the system's reach.
template <class System, class View>
BESET_OUTLINE int measure_between(const Evaluator<System, View>& evaluator, IdOf<View> first, IdOf<View> second) {
    if (first == second) return 0;
    const std::optional<int> distance = evaluator.world().distance(first, second);
    if (!distance) evaluator.note_assumed_reach();
    return distance.value_or(System::vocabulary.reach);
}

/// Nothing if the creature is not placed.
template <class System, class View>
std::optional<Coordinates> get_coordinates(const Evaluator<System, View>& evaluator, IdOf<View> id) {
    if constexpr (requires { evaluator.world().get_coordinates(id); })
        return evaluator.world().get_coordinates(id);
    else
        return evaluator.conditions(id).coordinates;
}

/// Nothing if the creature is not placed.
template <class System, class View>
std::optional<int> measure_to_point(const Evaluator<System, View>& evaluator, IdOf<View> id, Coordinates point) {
    const std::optional<Coordinates> coordinates = get_coordinates(evaluator, id);
    if (!coordinates) return std::nullopt;
    if constexpr (requires { evaluator.world().get_distance({}, {}); })
        return evaluator.world().get_distance({*coordinates, id}, {point});
    else
        return get_distance(*coordinates, point);
}

/// Whether a host's world has something solid between `origin` and the creature `id`.
template <class System, class View>
BESET_INLINE bool is_obstructed(const Evaluator<System, View>& evaluator, const Locus<IdOf<View>>& origin,
                                IdOf<View> id) {
    if (!evaluator.world().has_own_distances()) return false;
    const std::optional<Coordinates> start = origin.point ? origin.point : get_coordinates(evaluator, origin.id);
    const std::optional<Coordinates> end = get_coordinates(evaluator, id);
    return start && end && start != end &&
           !evaluator.world().has_line_of_effect({*start, origin.point ? std::nullopt : std::optional{origin.id}},
                                                 {*end, id});
}

}  // namespace beset::detail
