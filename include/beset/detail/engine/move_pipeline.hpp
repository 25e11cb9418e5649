// A move to coordinates: the ruleset's `move` action, with a before phase in which others may react.
#pragma once

#include <beset/detail/engine/action_pipeline.hpp>

namespace beset::detail {

/// The sources of the instances of `id` that `destination` is closer to.
template <class Context>
IdList<IdOf<Context>> list_approached_sources(const Context& context, IdOf<Context> id, Coordinates destination) {
    IdList<IdOf<Context>> sources;
    for (const auto& instance : context.conditions(id)) {
        const IdOf<Context> source = instance.source;
        if (instance.has_source == 0 || source == id || sources.contains(source) || !context.world().contains(source))
            continue;
        const std::optional<int> distance = measure_to_point(context, source, destination);
        if (distance && *distance < measure_between(context, id, source)) sources.push_back(source);
    }
    return sources;
}

/// A dragged creature keeps its offset, as far as the world lets it.
template <class Context>
BESET_OUTLINE ActionResult move_creature(Context& context, ActionId action, IdOf<Context> id, Coordinates destination,
                                         const Movement<IdOf<Context>>& options) {
    using Id = IdOf<Context>;
    const std::optional<int> distance = measure_to_point(context, id, destination);
    if (!distance) {
        context.fail(Errc::missing_value, {"the creature cannot move to coordinates before it is placed"});
        return {};
    }
    if (context.world().get_move_end({*context.conditions(id).coordinates, id}, destination) != destination)
        return {{{Refusal::Kind::unmet, 0, no_id, "the way is blocked"}}, action};
    const Roll<Id> request{.actor = id, .target = options.dragging, .situation = {.distance = distance}};
    Aim<Id> aim{.toward = options.toward};
    for (const Id source : list_approached_sources(context, id, destination)) {
        const Aim<Id> approach{.toward = source};
        if (const PendingAction<Context> trial{context, action, request, &approach}; !trial.is_legal())
            return trial.plan.result;
        if (!aim.toward) aim.toward = source;
    }
    if (has_listener(context, id, Event::before_move)) {
        if (const PendingAction<Context> trial{context, action, request, &aim}; !trial.is_legal())
            return trial.plan.result;
        const ScopedValue move_end{context.move_end, destination};
        Phase phase{*distance};
        (void)dispatch_event(context, Event::before_move, {.bearer = id, .toward = aim.toward}, &phase);
        run_queued_hooks(context);
        if (phase.cancelled)
            context.record({.what = Happened::prevented, .who = id, .text = "move", .refusal = phase.cancelled});
        if (phase.cancelled) return {{phase.cancelled}, action};
    }
    const ActionResult result = take_action(context, action, request, &aim);
    if (!result.is_paid() && has_listener(context, id, Event::before_move))
        return {{{Refusal::Kind::interrupted}}, action};
    const std::optional<Coordinates> start = context.conditions(id).coordinates;
    if (!result.done() || !start || context.failed()) return result;
    const std::optional<Coordinates> dragged =
        options.dragging ? context.conditions(*options.dragging).coordinates : std::nullopt;
    if (dragged && options.dragging != id) {
        const auto shift = [](int value, int change) {
            return clamp_to_int(value + change, -max_coordinate, max_coordinate);
        };
        // Both arrive before either is reviewed, so that what holds between them never lapses.
        context.edit(id).conditions.coordinates = destination;
        context.transaction.update_indexes(id);
        update_emission(context, id);
        const Coordinates end{shift(dragged->x, destination.x - start->x), shift(dragged->y, destination.y - start->y)};
        relocate_creature(context, *options.dragging, context.world().get_move_end({*dragged, options.dragging}, end),
                          true);
        context.edit(id).conditions.coordinates = start;
    }
    relocate_creature(context, id, destination, true);
    return result;
}

}  // namespace beset::detail
