// Applying a condition, and adding and deleting creatures.
#pragma once

#include <beset/detail/engine/roll_pipeline.hpp>

namespace beset::detail {

/// The clock that a clock option stands for: see step_scope.hpp.
template <class Context>
Clock<IdOf<Context>> evaluate_clock(Context& context, const Node& option, Frame<IdOf<Context>>& frame);

/// The refusal that names the first `forbid` that counts among `reasons`. `subject` is the permit or the roll.
template <class Id>
Refusal make_forbidden_refusal(const Contributions<Id>& reasons, const char* subject) {
    for (const Contribution<Id>& reason : reasons) {
        if (reason.op() == Op::forbid && reason.standing == Standing::counted)
            return {Refusal::Kind::forbidden, reason.row->slot, reason.row->root, subject};
    }
    return {Refusal::Kind::forbidden, 0, no_id, subject};
}

template <class Context>
BESET_COLD Refusal explain_forbidden_permit(const Context& context, Permit permit, const Scene<IdOf<Context>>& scene) {
    Contributions<IdOf<Context>> reasons;
    if (context.explains_refusals) (void)context.may(scene.bearer, permit, &scene, &reasons);
    return make_forbidden_refusal(reasons, context.rules().vocabulary->name_of(permit));
}

/// Why `instance` cannot be applied: an immunity, an `only_if` or a `lasts_while`.
template <class Context>
BESET_OUTLINE Refusal check_preconditions(const Context& context, IdOf<Context> id,
                                          const Instance<IdOf<Context>>& instance) {
    if (is_blocked(context.rules(), context.conditions(id), instance.id()))
        return {Refusal::Kind::immune, 0, instance.id()};
    if (!context.rules()[instance.id()].has_precondition) return {};
    for (const Op kind : {Op::only_if, Op::lasts_while}) {
        if (!test_clauses(context, kind, make_pair_scene(context, id, instance.from()), instance))
            return {Refusal::Kind::unmet, 0, instance.id(), "what it depends on does not hold"};
    }
    return {};
}

/// Runs an application's before phase, which may change its stacks or cancel it.
template <class Context>
Refusal run_before_apply(Context& context, IdOf<Context> id, Instance<IdOf<Context>>& instance) {
    Phase phase{instance.stacks};
    Scene<IdOf<Context>> scene = make_pair_scene(context, id, instance.from());
    get_origin(context.rules(), instance).mark_scene(scene);
    dispatch_event(context, Event::before_apply, scene, &phase);
    instance.stacks = static_cast<std::int16_t>(lesser(phase.amount, max_value));
    if (phase.amount > 0 || phase.cancelled) return phase.cancelled;
    return {Refusal::Kind::unmet, 0, instance.id(), "no stacks are left of it"};
}

/// The former concentration ends here, even if the new application is then refused.
template <class Context>
Refusal begin_concentration(Context& context, IdOf<Context> source, Concentration concentration) {
    if (!context.may(source, Permit::concentrate))
        return explain_forbidden_permit(context, Permit::concentrate, {source});
    const Refusal refusal = check_preconditions(
        context, source, make_blank_instance<IdOf<Context>>(context.rules(), context.rules().sustaining));
    if (refusal || concentration != Concentration::yes) return refusal;
    end_sustained_instances(context, source);
    queue_update(context, JobKind::check_concentration, source);
    return {};
}

/// The next `Instance::age` among the riders that can be in one damage event with those of an instance on `id`.
template <class Context>
BESET_COLD unsigned find_next_age(Context& context, IdOf<Context> id, std::optional<IdOf<Context>> source) {
    unsigned age = 0;
    for (const IdOf<Context> owner : {id, source.value_or(id)}) {
        if (!context.world().contains(owner)) continue;
        for (const auto& instance : context.conditions(owner)) age = greater<unsigned>(age, instance.age);
        for (const IdOf<Context> dependent : find_dependents(context, owner)) {
            for (const auto& instance : context.conditions(dependent))
                age = greater<unsigned>(age, instance.is_from(owner) ? instance.age : 0U);
        }
    }
    return lesser(age + 1, 127U);
}

/// Ends the instances of the condition of `instance` that its source has on creatures other than `id`.
template <class Context>
BESET_COLD void end_on_other_bearers(Context& context, IdOf<Context> id, const Instance<IdOf<Context>>& instance) {
    auto bearers = find_dependents(context, instance.source);
    bearers.push_back(instance.source);
    const auto is_rival = [&](const auto& existing) {
        return existing.id() == instance.id() && existing.is_from(instance.source) && existing.is_removable();
    };
    for (const IdOf<Context> bearer : bearers) {
        if (!(bearer == id) && context.world().contains(bearer))
            update_derived_state(context, bearer, erase_instances_if(context, bearer, Reason::replaced, is_rival));
    }
}

/// Adds an instance that nothing refuses.
template <class Context>
BESET_OUTLINE void add_instance(Context& context, IdOf<Context> id, Instance<IdOf<Context>> instance) {
    const ConditionInfo& info = context.rules()[instance.id()];
    const int requested_stacks = instance.stacks;
    if (info.default_clock != 0 && instance.clock_kind == 0) {
        const Scene<IdOf<Context>> scene = make_pair_scene(context, id, instance.from());
        Frame frame{scene, instance, info.name, 0};
        instance.set_clock(evaluate_clock(context, context.rules().code[info.default_clock], frame));
    }
    if (context.own_turn(id)) instance.fresh = 1;
    if (info.is(Trait::decays)) instance.clock_length = instance.clock_count;
    if ((info.masks.flags & CacheFlags::rider) != 0) instance.age = find_next_age(context, id, instance.from()) & 127U;
    if (info.uses != 0 && static_cast<Period>(context.rules().code[info.uses].value) == Period::never) {
        write_counter(context, id, CounterKey::for_uses(instance.id()), std::nullopt);
        update_spending_flags(context, id);
    }
    if (info.is(Trait::unique) && instance.has_source != 0) end_on_other_bearers(context, id, instance);
    Reads::Mask change = Change::none;
    if (info.stacking == Stacking::exclusive)
        change = erase_instances_if(context, id, Reason::replaced,
                                    [&](const auto& existing) { return is_replaced_by(info, existing, instance); });
    unsigned index = 0;
    change |= store_instance(context, id, instance, index);
    instance = context.conditions(id)[index];
    update_derived_state(context, id, change);
    if (!context.failed()) raise_instance_event(context, Event::applied, id, instance, index, requested_stacks);
}

/// A save that avoids an application.
template <class Id>
struct Avoidance {
    RepeatSave save;
    Origin<Id> origin;
    std::optional<bool> is_saved = {};
};

/// The phases of an application, in order. With `avoidance`, the creature makes that save unless it is refused anyway.
template <class Context>
BESET_OUTLINE Refusal apply_instance(Context& context, IdOf<Context> id, Instance<IdOf<Context>> instance,
                                     Concentration concentration, Avoidance<IdOf<Context>>* avoidance = nullptr) {
    const Rules& rules = context.rules();
    Refusal refusal;
    if (concentration != Concentration::no) refusal = begin_concentration(context, instance.source, concentration);
    if (!refusal) refusal = check_preconditions(context, id, instance);
    if (!refusal && rules[instance.id()].stands_for != no_id) {
        resolve_stands_for(rules, instance);
        refusal = check_preconditions(context, id, instance);
    }
    if (!refusal && avoidance != nullptr && !context.failed() && !context.conditions(id).dead) {
        avoidance->is_saved = roll_avoiding_save(context, id, avoidance->save, avoidance->origin);
        if (*avoidance->is_saved) return {Refusal::Kind::saved, 0, instance.id()};
    }
    if (!refusal && has_listener(context, id, Event::before_apply) && !rules[instance.id()].is(Trait::internal))
        refusal = run_before_apply(context, id, instance);
    if (refusal || context.failed()) {
        context.record({.what = Happened::refused,
                        .who = id,
                        .other = instance.from(),
                        .condition = instance.id(),
                        .refusal = refusal});
        return refusal;
    }
    if (concentration != Concentration::no) {
        const ScopedValue cause{context.cause, {Reason::concentration}};
        if (!context.has(instance.source, rules.sustaining))
            add_instance(context, instance.source, make_blank_instance<IdOf<Context>>(rules, rules.sustaining));
        queue_update(context, JobKind::check_concentration, instance.source);
    }
    add_instance(context, id, instance);
    return {};
}

/// Validates `options`, whose creatures must be in the world, and applies `condition`.
template <class Context>
BESET_OUTLINE TargetResult<IdOf<Context>> apply_condition(Context& context, IdOf<Context> id, ConditionId condition,
                                                          const Application<IdOf<Context>>& options) {
    const Rules& rules = context.rules();
    auto instance = make_blank_instance<IdOf<Context>>(rules, condition);
    const IdOf<Context> timer = std::optional<IdOf<Context>>{context.world().turn()}.value_or(id);
    if (!context.require(fill_instance(rules, options, timer, instance))) return {};
    if (rules[condition].has_defaults) fill_defaults(context, id, instance, options.value.has_value());
    if (!options.unless) return {{apply_instance(context, id, instance, options.concentration)}, id};
    Avoidance<IdOf<Context>> avoidance{*options.unless, get_origin(rules, instance)};
    const Refusal refusal = apply_instance(context, id, instance, options.concentration, &avoidance);
    return {{refusal}, id, 0, avoidance.is_saved};
}

/// Lets the rules see a new creature.
template <class Context>
BESET_OUTLINE void enter_creature(Context& context, IdOf<Context> id) {
    Context::System::entered(context.for_system(), id);
    update_derived_state(context, id);
    if (!context.in_combat()) return;
    Context::System::refill(context.for_system(), id);
    report_budget_change(context, id);
}

/// Its own instances go without records or events; those that depend on it end as the rules say.
template <class Context>
BESET_COLD void delete_creature(Context& context, IdOf<Context> id) {
    SmallList<IdOf<Context>, 8> sources;
    for (const auto& instance : context.conditions(id)) {
        if (instance.sustained != 0) sources.push_back(instance.source);
    }
    auto& creature = context.edit(id);
    creature = {};
    creature.conditions.dead = true;
    creature.conditions.gone = true;
    context.transaction.update_indexes(id);
    end_sustained_instances(context, id);
    for (const IdOf<Context> bearer : find_dependents(context, id)) update_derived_state(context, bearer);
    if (context.rules().follows_sources) queue_dependent_reviews(context, id);
    for (const IdOf<Context> source : sources) queue_update(context, JobKind::check_concentration, source);
}

}  // namespace beset::detail
