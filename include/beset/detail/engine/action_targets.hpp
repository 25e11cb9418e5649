// Who the targets of an action are, and whether they are within its limits.
#pragma once

#include <beset/detail/engine/command_context.hpp>

namespace beset::detail {

constexpr Refusal make_target_refusal(const char* reason) { return {Refusal::Kind::unmet, 0, no_id, reason}; }

/// Whether `targets` has one creature twice.
template <class Id>
bool has_duplicate(std::span<const Id> targets) {
    IdList<Id> ids;
    for (const Id id : targets) ids.push_back(id);
    sort_ids(ids);
    return std::adjacent_find(ids.begin(), ids.end()) != ids.end();
}

/// Whether `point` is ahead of `start` in the direction of `end`, and within half of `width` of that axis.
constexpr bool is_in_strip(Coordinates start, Coordinates end, Coordinates point, int width) {
    const std::int64_t axis_x = end.x - start.x;
    const std::int64_t axis_y = end.y - start.y;
    const std::int64_t cross = axis_x * (point.y - start.y) - axis_y * (point.x - start.x);
    // The offset is along x or y, whichever is nearer to perpendicular, as on a grid.
    return axis_x * (point.x - start.x) + axis_y * (point.y - start.y) > 0 &&
           2 * greater(cross, -cross) <= std::int64_t{width} * get_distance(start, end);
}

/// As `find_area_targets`, for an area that has a width and a centre.
template <class AnEvaluator, class Id>
Refusal find_strip_targets(const AnEvaluator& evaluator, const Node& area, const EvaluationContext<Id>& evaluation,
                           std::span<const Id> named, Coordinates centre, int length, TargetList<Id>& targets) {
    const Id actor = evaluation.scene->bearer;
    const std::optional<Coordinates> start = get_coordinates(evaluator, actor);
    if (!start || *start == centre) return make_target_refusal("it needs a placed actor, and a centre elsewhere");
    const IdList<Id> neighbours =
        named.empty() ? list_neighbours(evaluator, Population::everyone, {actor}, length) : IdList<Id>{};
    for (const Id id : named.empty() ? std::span<const Id>{neighbours.begin(), neighbours.end()} : named) {
        const Scene<Id> scene = make_scene_toward(evaluator, *evaluation.scene, id);
        const EvaluationContext<Id> context = make_context(scene, *evaluation.instance, evaluation.slot);
        const std::optional<Coordinates> point = get_coordinates(evaluator, id);
        const bool is_inside = point
                                   ? measure_between(evaluator, actor, id) <= length &&
                                         is_in_strip(*start, centre, *point,
                                                     evaluator.evaluate(find_child(area, Op::with_width) + 1, context))
                                   : !named.empty();
        if (!is_inside && !named.empty()) return make_target_refusal("a target is outside the area");
        if (is_inside && !evaluator.conditions(id).dead && !is_obstructed(evaluator, {actor}, id) &&
            evaluator.test_guards(area, context))
            targets.push_back({{}, id});
    }
    return {};
}

/// Fills `targets`, which must be empty, with the living creatures of an area that pass its guard: those who are named,
/// or else those around the centre, or without a range, around the actor.
template <class AnEvaluator, class Id>
Refusal find_area_targets(const AnEvaluator& evaluator, const ActionInfo& action,
                          const EvaluationContext<Id>& evaluation, std::span<const Id> named,
                          std::optional<Coordinates> centre, int range, TargetList<Id>& targets) {
    const Node& area = evaluator.rules().code[action.area];
    const Id actor = evaluation.scene->bearer;
    const int radius = clamp_to_int(evaluator.evaluate(&area + 1, evaluation), 0, 2 * max_coordinate);
    const bool has_width = find_child(area, Op::with_width) != nullptr;
    if (has_width && centre) return find_strip_targets(evaluator, area, evaluation, named, *centre, radius, targets);
    if (named.empty() && !centre && (action.range != 0 || has_width))
        return make_target_refusal("it needs targets or a centre");
    if (centre && action.range == 0 && !action.needs_centre) return make_target_refusal("it takes no centre");
    const IdList<Id> neighbours =
        named.empty() ? list_neighbours(evaluator, Population::everyone, {actor, centre}, radius) : IdList<Id>{};
    for (const Id id : named.empty() ? std::span<const Id>{neighbours.begin(), neighbours.end()} : named) {
        const Scene<Id> scene = make_scene_toward(evaluator, *evaluation.scene, id);
        const bool is_inside =
            centre ? measure_to_point(evaluator, id, *centre).value_or(named.empty() ? max_amount : 0) <= radius
            : named.empty() ? !(id == actor) && measure_between(evaluator, actor, id) <= radius
                            : scene.distance <= std::int64_t{range} + radius;
        if (!is_inside && !named.empty()) return make_target_refusal("a target is out of range");
        // Without a centre, one that is named may be around a corner from the actor.
        const bool is_shielded = (centre || action.range == 0) && is_obstructed(evaluator, {actor, centre}, id);
        if (is_inside && !evaluator.conditions(id).dead && !is_shielded &&
            evaluator.test_guards(area, make_context(scene, *evaluation.instance, evaluation.slot)))
            targets.push_back({{}, id});
    }
    return {};
}

/// Fills `targets`, which must be empty. With no target and no area, the target is the actor.
template <class AnEvaluator, class Id>
BESET_OUTLINE Refusal find_targets(const AnEvaluator& evaluator, const ActionInfo& action,
                                   const EvaluationContext<Id>& evaluation, const Aim<Id>& aim,
                                   TargetList<Id>& targets) {
    const Scene<Id>& scene = *evaluation.scene;
    const auto evaluate_clause = [&](std::uint32_t node, int fallback) {
        return node != 0 ? evaluator.evaluate(evaluator.rules().code + node + 1, evaluation) : fallback;
    };
    const bool is_unnamed = aim.targets.empty() && scene.other == scene.bearer && action.area != 0;
    const std::span<const Id> named =
        is_unnamed || !aim.targets.empty() ? std::span<const Id>{aim.targets} : std::span<const Id>{&*scene.other, 1};
    const int range = evaluate_clause(action.range, action.area != 0 ? 0 : max_amount);
    if (!aim.centre && action.needs_centre) return make_target_refusal("it needs a centre");
    if (aim.centre && !action.needs_centre && action.area == 0) return make_target_refusal("it takes no centre");
    const bool is_from_centre =
        action.range != 0 && find_child(evaluator.rules().code[action.range], Op::from_centre) != nullptr;
    const std::optional<Coordinates> origin = is_from_centre ? evaluation.instance->get_centre() : std::nullopt;
    if (aim.centre && action.range != 0 &&
        (origin ? evaluator.world().get_distance({*origin}, {*aim.centre})
                : measure_to_point(evaluator, scene.bearer, *aim.centre).value_or(0)) > range)
        return make_target_refusal("the centre is out of range");
    if (aim.centre && action.range != 0 && !origin &&
        is_obstructed(evaluator, {scene.bearer, aim.centre}, scene.bearer))
        return make_target_refusal("something is in the way of the centre");
    if (!action.repeats_targets && has_duplicate(named)) return make_target_refusal("a target is named twice");
    if (action.area != 0) {
        if (const Refusal refusal = find_area_targets(evaluator, action, evaluation, named, aim.centre, range, targets))
            return refusal;
    } else {
        for (const Id id : named) {
            const int distance = origin ? measure_to_point(evaluator, id, *origin).value_or(0)
                                        : make_scene_toward(evaluator, scene, id).distance;
            if (distance > range && !(id == scene.bearer)) return make_target_refusal("a target is out of range");
            if (!(id == scene.bearer) && is_obstructed(evaluator, {scene.bearer, origin}, id))
                return make_target_refusal("something is in the way of a target");
            targets.push_back({{}, id});
        }
    }
    const int max_count = evaluate_clause(action.max_targets, action.area != 0 ? max_amount : 1);
    if (max_count == 0 && action.area == 0)
        return targets.size() == 1 && targets[0].id == scene.bearer
                   ? Refusal{}
                   : make_target_refusal("it can target only the actor");
    return std::ssize(targets) > max_count ? make_target_refusal("there are too many targets") : Refusal{};
}

}  // namespace beset::detail
