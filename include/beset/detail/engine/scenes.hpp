// Scenes: a situation with the world's distances and lines of sight filled in.
#pragma once

#include <beset/detail/engine/neighbours.hpp>

namespace beset::detail {

/// The flags that the line of sight from `viewer` to `target` sets in a scene whose bearer is `viewer`. True sight
/// needs the permit to see, which is folded with `Flag::sensing` set so that a condition can exempt it.
template <class System, class View>
BESET_OUTLINE Flags get_sight_flags(const Evaluator<System, View>& evaluator, IdOf<View> viewer, IdOf<View> target) {
    const Sight sight = evaluator.world().sight(viewer, target);
    if (sight == Sight::clear) return {};
    if (sight != Sight::piercing)
        return sight == Sight::sensed ? Flag::unseeing | Flag::locating : Flags{Flag::unseeing};
    constexpr std::optional<Permit> see = System::vocabulary.see;
    const Scene<IdOf<View>> scene{.bearer = viewer, .other = target, .flags = Flag::sensing | Flag::locating};
    return !see || evaluator.may(viewer, *see, &scene) ? scene.flags : Flags{};
}

/// The result borrows `situation.args`.
template <class System, class View>
BESET_INLINE Scene<IdOf<View>> make_scene(const Evaluator<System, View>& evaluator, IdOf<View> bearer,
                                          std::optional<IdOf<View>> other, const Situation& situation = {}) {
    const View& world = evaluator.world();
    const bool has_args = !situation.args.is_empty();
    const bool are_distinct = other && !(*other == bearer);
    const std::optional<int> measured =
        are_distinct ? std::optional<int>{world.distance(bearer, *other)} : std::nullopt;
    const int distance = situation.distance.value_or(measured.value_or(-1));
    Flags flags;
    flags.bits = situation.flags.bits & ~engine_flags.bits;
    flags = imply_magical(flags).set(Flag::has_args, has_args);
    flags.set(Flag::adjacent, distance <= System::vocabulary.reach).set(Flag::measured, measured.has_value());
    bool is_all_clear = false;
    if constexpr (requires { world.all_in_sight(); }) is_all_clear = world.all_in_sight();
    if (!is_all_clear && are_distinct)
        flags =
            flags | get_sight_flags(evaluator, bearer, *other) | get_sight_flags(evaluator, *other, bearer).mirrored();
    return {.bearer = bearer,
            .other = other,
            .args = has_args ? &situation.args : &no_args,
            .flags = flags,
            .distance = distance,
            .ability = situation.ability,
            .skill = situation.skill,
            .type = situation.type,
            .at = situation.at};
}

/// The scene of a roll or an action, before it has a roll kind.
template <class System, class View>
BESET_INLINE Scene<IdOf<View>> make_request_scene(const Evaluator<System, View>& evaluator,
                                                  const Roll<IdOf<View>>& request, std::optional<IdOf<View>> other) {
    Scene<IdOf<View>> scene = make_scene(evaluator, request.actor, other, request.situation);
    scene.has_damage = request.damage.has_value();
    for (const ExtraDamage& extra : request.extra_damage) scene.other_types |= 1U << index_of(extra.type) % 32;
    for (const Adjustment& adjustment : request.adjustments) {
        if (adjustment.mode != Mode::normal)
            scene.flags.set(adjustment.mode == Mode::advantage ? Flag::with_advantage : Flag::with_disadvantage);
    }
    return scene;
}

/// Sets `scene.kind` and the system's defaults for it, failing if something is missing.
template <class System, class View>
BESET_INLINE void set_roll_kind(const Evaluator<System, View>& evaluator, Scene<IdOf<View>>& scene, RollKind kind) {
    scene.kind = kind;
    if (const char* missing = System::prepare(scene)) evaluator.fail(Errc::missing_value, {missing});
}

template <class System, class View>
BESET_INLINE Scene<IdOf<View>> make_roll_scene(const Evaluator<System, View>& evaluator,
                                               const Roll<IdOf<View>>& request) {
    Scene<IdOf<View>> scene = make_request_scene(evaluator, request, request.target);
    set_roll_kind(evaluator, scene, request.kind);
    return scene;
}

/// The scene of two creatures with no request. `other` may have left the world.
template <class System, class View>
BESET_INLINE Scene<IdOf<View>> make_pair_scene(const Evaluator<System, View>& evaluator, IdOf<View> bearer,
                                               std::optional<IdOf<View>> other) {
    if (!other || !evaluator.world().contains(*other)) return {bearer, other};
    return make_scene(evaluator, bearer, other);
}

/// `scene` as `id` meets it, or a plain scene if it is null or `id` has no part in it.
template <class Id>
BESET_INLINE Scene<Id> get_scene_for(Id id, const Scene<Id>* scene) {
    if (scene == nullptr) return {id};
    if (scene->bearer == id) return *scene;
    return scene->other == id ? scene->seen_by(id) : Scene<Id>{.bearer = id, .ignoring = scene->ignoring};
}

/// The scene from `context.viewpoint` to `context.self`. It is the context's own scene if those are its two creatures,
/// since a request may give their distance. A creature that has left the world is out of every range and out of sight.
template <class System, class View>
BESET_OUTLINE Scene<IdOf<View>> get_spatial_scene(const Evaluator<System, View>& evaluator,
                                                  const EvaluationContext<IdOf<View>>& context) {
    const Scene<IdOf<View>>& scene = *context.scene;
    if (!context.viewpoint) return scene;
    const IdOf<View> viewpoint = *context.viewpoint;
    if (!evaluator.world().contains(viewpoint) || !evaluator.world().contains(context.self))
        return {.bearer = viewpoint, .flags = Flag::unseeing | Flag::unseen, .distance = max_amount};
    if (viewpoint == context.self) return {.bearer = viewpoint, .distance = 0};
    const bool is_same_pair = (scene.bearer == viewpoint && scene.other == context.self) ||
                              (scene.bearer == context.self && scene.other == viewpoint);
    return is_same_pair ? scene : make_scene(evaluator, viewpoint, context.self);
}

/// `scene` with `other` as its other creature. If that is a change, the distance and the sight are the world's.
template <class System, class View>
BESET_OUTLINE Scene<IdOf<View>> make_scene_toward(const Evaluator<System, View>& evaluator, Scene<IdOf<View>> scene,
                                                  IdOf<View> other) {
    if (scene.other == other) return scene;
    const Scene<IdOf<View>> pair = make_scene(evaluator, scene.bearer, other);
    scene.other = other;
    scene.distance = pair.distance;
    scene.flags.bits = (scene.flags.bits & ~spatial_flags.bits) | pair.flags.bits;
    return scene;
}

/// The event of `scene` as `watcher` meets it. `move_end` is the other end of a move.
template <class System, class View>
BESET_OUTLINE Scene<IdOf<View>> make_watcher_scene(const Evaluator<System, View>& evaluator, IdOf<View> watcher,
                                                   const Scene<IdOf<View>>& scene,
                                                   std::optional<Coordinates> move_end) {
    Scene<IdOf<View>> result = make_scene_toward(evaluator, scene, watcher).seen_by(watcher);
    result.third = scene.other;
    if (!scene.origin) result.origin = scene.other;
    if (move_end) result.end_distance = measure_to_point(evaluator, watcher, *move_end).value_or(-1);
    return result;
}

/// Whether `viewer` has line of sight to `target` and may see, and `target` may be seen.
template <class System, class View>
BESET_OUTLINE bool can_see(const Evaluator<System, View>& evaluator, IdOf<View> viewer,
                           std::optional<IdOf<View>> target, ConditionId ignoring) {
    constexpr std::optional<Permit> see = System::vocabulary.see;
    constexpr std::optional<Permit> be_seen = System::vocabulary.be_seen;
    if (!target || !evaluator.world().contains(viewer) || !evaluator.world().contains(*target)) return false;
    Scene<IdOf<View>> scene = make_scene(evaluator, viewer, target);
    scene.ignoring = ignoring;
    if (scene.flags.has(Flag::unseeing) || (see && !evaluator.may(viewer, *see, &scene))) return false;
    // Death forbids every permit, but the dead are visible unless an effect says otherwise.
    return !be_seen || viewer == *target || evaluator.is_allowed(*target, *be_seen, false, &scene);
}

}  // namespace beset::detail
