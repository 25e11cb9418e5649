// Auras and zones. A creature inside one has an instance of the condition that it gives, so rolls never search for
// them: membership is reviewed after a move, and after a change to the emitter or the member.
#pragma once

#include <beset/detail/engine/instance_builder.hpp>
#include <beset/detail/engine/spending.hpp>

namespace beset::detail {

/// Calls `visit(clause, instance, slot)` for each aura and zone of `emitter` that is in force. The dead have no aura.
template <class Context, class Visit>
void visit_emanations(const Context& context, IdOf<Context> emitter, Visit visit) {
    const Rules& rules = context.rules();
    const auto& conditions = context.conditions(emitter);
    for (const auto& instance : conditions) {
        if ((rules[instance.id()].masks.flags & CacheFlags::emitter) == 0) continue;
        for (std::uint32_t rest = instance.parts; rest != 0; rest &= rest - 1) {
            const Part& part = rules.part(instance.id(), lowest_bit(rest));
            for (const std::uint32_t node : rules.get_clauses(part.condition)) {
                const Node& clause = rules.code[node];
                const bool is_active =
                    clause.op == Op::aura ? !conditions.dead : clause.op == Op::zone && instance.has_centre != 0;
                if (is_active && !part.qualified) visit(clause, instance, lowest_bit(rest));
            }
        }
    }
}

template <class Context>
int evaluate_radius(const Context& context, IdOf<Context> emitter, const Node& clause,
                    const Instance<IdOf<Context>>& instance, unsigned slot) {
    const Scene<IdOf<Context>> scene{emitter};
    return clamp_to_int(context.evaluate(&clause + 1, make_context(scene, instance, slot)), 0, 2 * max_coordinate);
}

template <class Context>
bool is_within_radius(const Context& context, IdOf<Context> emitter, const Node& clause,
                      const Instance<IdOf<Context>>& instance, unsigned slot, IdOf<Context> member) {
    const std::optional<int> distance = clause.op == Op::zone ? measure_to_point(context, member, instance.centre)
                                                              : measure_between(context, emitter, member);
    return distance && *distance <= evaluate_radius(context, emitter, clause, instance, slot);
}

/// Call it as soon as the auras or zones of `id` may have changed, because any review searches by the result.
template <class Context>
BESET_OUTLINE void update_emission(Context& context, IdOf<Context> id) {
    const auto& conditions = context.conditions(id);
    if (conditions.emission.radius < 0 && (conditions.cache.flags & CacheFlags::emitter) == 0) return;
    Emission emission;
    visit_emanations(context, id, [&](const Node& clause, const auto& instance, unsigned slot) {
        const std::optional<Coordinates> centre =
            clause.op == Op::zone ? instance.get_centre() : conditions.coordinates;
        if (emission.radius < 0 || !centre) emission.centre = centre;
        if (emission.centre != centre && context.world().has_own_distances()) emission.centre.reset();
        const int offset = emission.centre ? get_distance(*emission.centre, *centre) : 0;
        emission.radius = greater(emission.radius, offset + evaluate_radius(context, id, clause, instance, slot));
    });
    if (emission == conditions.emission) return;
    context.edit(id).conditions.emission = emission;
    context.transaction.update_indexes(id);
}

/// The instance that the aura or zone `clause` gives. The bearer of `evaluation` is the emitter, and its other
/// creature the member.
template <class Context>
Instance<IdOf<Context>> make_aura_instance(const Context& context, const Node& clause,
                                           const EvaluationContext<IdOf<Context>>& evaluation) {
    const ConditionInfo& info = context.rules()[clause.ref];
    const auto& parent = *evaluation.instance;
    auto instance = make_blank_instance<IdOf<Context>>(context.rules(), clause.ref);
    instance.set_kind(InstanceKind::aura);
    instance.set_from(evaluation.scene->bearer);
    instance.set_centre(clause.op == Op::zone ? parent.get_centre() : std::nullopt);
    instance.magical = parent.magical;
    instance.origin_action = parent.origin_action;
    instance.origin_level = parent.origin_level;
    if (parent.tag != 0 && (info.allowed & tag_inputs) != 0) instance.tag = parent.tag;
    if (const Node* dc = find_child(clause, Op::with_dc))
        instance.dc = static_cast<std::uint8_t>(clamp_to_int(context.evaluate(dc + 1, evaluation), 0, max_dc));
    Dice value;
    const Node* amount = find_child(clause, Op::with_value);
    if (amount != nullptr) context.add_amount(value, amount + 1, evaluation);
    if (!instance.set_value(value)) context.fail(make_value_limit_error(info));
    if (info.has_defaults) fill_defaults(context, *evaluation.scene->other, instance, amount != nullptr);
    return instance;
}

/// Appends the instances that the auras and zones of `emitter` give to `member`. Of those of one condition the
/// strongest stays, or with a stacking policy that keeps sources apart, the strongest of each source. One whose
/// `lasts_while` fails is not given.
template <class Context>
BESET_OUTLINE void list_aura_instances(Context& context, IdOf<Context> emitter, IdOf<Context> member,
                                       SmallList<Instance<IdOf<Context>>, 8>& expected) {
    using Id = IdOf<Context>;
    visit_emanations(context, emitter, [&](const Node& clause, const Instance<Id>& parent, unsigned slot) {
        context.charge_work(work_cost::query);
        const bool is_zone = clause.op == Op::zone;
        if (!is_within_radius(context, emitter, clause, parent, slot, member)) return;
        if (is_obstructed(context, {emitter, is_zone ? parent.get_centre() : std::nullopt}, member)) return;
        const Scene<Id> scene = make_scene(context, emitter, member);
        const EvaluationContext<Id> evaluation = make_context(scene, parent, slot);
        if (!context.test_guards(clause, evaluation)) return;
        const Instance<Id> instance = make_aura_instance(context, clause, evaluation);
        if (!test_clauses(context, Op::lasts_while, scene.seen_by(member), instance)) return;
        const Stacking stacking = context.rules()[clause.ref].stacking;
        const bool keeps_sources = stacking == Stacking::cumulative || stacking == Stacking::per_source;
        Instance<Id>* rival = std::find_if(expected.begin(), expected.end(), [&](const Instance<Id>& candidate) {
            return candidate.condition == instance.condition && candidate.tag == instance.tag &&
                   (!keeps_sources || candidate.source == emitter);
        });
        if (rival == expected.end())
            expected.push_back(instance);
        else if (is_stronger(instance, *rival))
            *rival = instance;
    });
}

/// Makes the aura instances of `member` agree with the auras and zones that contain it. With `is_moving`, each
/// condition that it gains raises `entered`.
template <class Context>
BESET_OUTLINE void update_membership(Context& context, IdOf<Context> member, bool is_moving) {
    using Id = IdOf<Context>;
    if (!context.world().contains(member) || context.failed()) return;
    SmallList<Instance<Id>, 8> expected;
    for (const Id emitter : list_neighbours(context, Population::emitters, {member}, 0))
        list_aura_instances(context, emitter, member, expected);
    Reads::Mask change = erase_instances_if(context, member, Reason::aura, [&](const Instance<Id>& instance) {
        if (instance.get_kind() != InstanceKind::aura) return false;
        Instance<Id>* match = std::find_if(expected.begin(), expected.end(), [&](const Instance<Id>& candidate) {
            return candidate.stacks != 0 && candidate.can_merge(instance, Stacking::separate) &&
                   candidate.has_centre == instance.has_centre && candidate.origin_action == instance.origin_action &&
                   candidate.origin_level == instance.origin_level;
        });
        if (match != expected.end()) match->stacks = 0;
        return match == expected.end();
    });
    const ScopedValue cause{context.cause, {Reason::aura}};
    unsigned index = 0;
    for (Instance<Id>& instance : expected) {
        if (instance.stacks != 0) change |= store_instance(context, member, instance, index);
    }
    if (change == Change::none) return;
    if (++context.queue.hook_count > max_cascade)
        context.fail(Errc::cascade, {"an aura never settles: who is in it depends on the condition that it gives"});
    update_derived_state(context, member, change);
    for (const Instance<Id>& instance : expected) {
        if (instance.stacks == 0 || context.failed()) continue;
        raise_instance_event(context, Event::applied, member, instance, 0, 1);
        if (is_moving) raise_instance_event(context, Event::entered, member, instance, 0, 1);
    }
}

/// Updates `id`, and then in the order of their ids exactly those that its auras and zones contain or contained, so
/// that the order does not depend on how a world searches.
template <class Context>
BESET_OUTLINE void review_auras(Context& context, IdOf<Context> id, bool is_moving) {
    using Id = IdOf<Context>;
    if (!context.world().contains(id)) return;
    update_emission(context, id);
    update_membership(context, id, is_moving);
    const Emission emission = context.conditions(id).emission;
    IdList<Id> members;
    if (emission.radius >= 0) {
        const bool has_zone = (context.conditions(id).cache.flags & CacheFlags::zone) != 0;
        const int radius = has_zone && !emission.centre ? max_amount : emission.radius;
        for (const Id candidate : list_neighbours(context, Population::everyone, {id, emission.centre}, radius)) {
            bool is_inside = false;
            visit_emanations(context, id, [&](const Node& clause, const Instance<Id>& parent, unsigned slot) {
                is_inside = is_inside || is_within_radius(context, id, clause, parent, slot, candidate);
            });
            if (is_inside && !(candidate == id)) members.push_back(candidate);
        }
    }
    const auto is_given = [&](const Instance<Id>& instance) {
        return instance.get_kind() == InstanceKind::aura && instance.is_from(id);
    };
    context.transaction.visit_dependents(id, [&](Id dependent) {
        if (std::any_of(context.conditions(dependent).begin(), context.conditions(dependent).end(), is_given))
            members.push_back(dependent);
        context.add_work(1);
        return false;
    });
    sort_ids(members);
    for (const Id member : std::span{members.begin(), std::unique(members.begin(), members.end())})
        update_membership(context, member, is_moving);
}

/// Brings up to date all that depends on where `id` is. `start` is where a move began, if that is known. Without
/// `is_moving` it was only placed, which raises no event.
template <class Context>
BESET_OUTLINE void report_relocation(Context& context, IdOf<Context> id, bool is_moving,
                                     std::optional<Coordinates> start = {}) {
    if (context.rules().has_auras) review_auras(context, id, is_moving);
    update_derived_state(context, id);
    const ScopedValue move_end{context.move_end, start};
    if (is_moving)
        raise_event(context, Event::moved, {id}, start ? measure_to_point(context, id, *start).value_or(0) : 0);
}

/// Sets the coordinates of a creature.
template <class Context>
BESET_OUTLINE void relocate_creature(Context& context, IdOf<Context> id, std::optional<Coordinates> point,
                                     bool is_moving) {
    const std::optional<Coordinates> start = std::exchange(context.edit(id).conditions.coordinates, point);
    context.transaction.update_indexes(id);
    if (is_moving) context.record({.what = Happened::moved, .who = id, .amount = point->x, .rolled = point->y});
    report_relocation(context, id, is_moving, start);
}

}  // namespace beset::detail
