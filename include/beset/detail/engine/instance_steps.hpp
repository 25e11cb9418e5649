// The steps that apply, change and remove instances.
#pragma once

#include <beset/detail/engine/step_scope.hpp>

namespace beset::detail {

/// What `inflicts` and `inherit` take from the running instance. `inflicts` passes on the source, the value and the DC
/// only where they are needed.
template <class Id>
void inherit_from(const Instance<Id>& parent, const ConditionInfo& info, bool is_inflicted, Instance<Id>& instance) {
    instance.flags = parent.flags & info.get_allowed_flags() & 0xffU;
    if (is_inflicted) {
        if (info.needs(Input::source)) instance.set_from(parent.from());
        if (info.needs(Input::dc)) instance.dc = parent.dc;
        if (info.needs(Input::number) || info.needs(Input::dice)) (void)instance.set_value(parent.value());
        return;
    }
    instance.set_from(parent.from());
    instance.set_clock(parent.clock());
    instance.save_ability = parent.save_ability;
    instance.save_dc = parent.save_dc;
    instance.sustained = parent.sustained;
}

/// Sets the member of `instance` that `option` of an `apply` step gives, if it gives one.
template <class Context>
void read_instance_option(const StepScope<Context>& scope, const Node& option, Instance<IdOf<Context>>& instance) {
    const Rules& rules = scope.context.rules();
    const ConditionInfo& info = rules[instance.id()];
    const Node* amount = &option + 1;
    switch (option.op) {
        case Op::with_stacks:
            instance.stacks = static_cast<std::int16_t>(clamp_to_int(scope.roll_amount(amount), 0, max_value));
            return;
        case Op::with_dc:
            instance.dc = static_cast<std::uint8_t>(clamp_to_int(scope.roll_amount(amount), 0, max_dc));
            return;
        case Op::with_tag: instance.tag = static_cast<unsigned>(scope.roll_amount(amount)) & 127U; return;
        case Op::from: instance.set_from(scope.get_creature(option)); return;
        case Op::with_instance_flag: instance.flags = (instance.flags | 1U << option.value) & 0xffU; return;
        case Op::without: (void)scope.context.require(omit_part(rules, option.text, instance)); return;
        case Op::with_value: {
            Dice value;
            if (info.allows(Input::dice))
                scope.context.add_amount(value, amount, scope.evaluation);
            else
                value = scope.roll_amount(amount);
            if (!instance.set_value(value)) scope.context.fail(make_value_limit_error(info));
            return;
        }
        default:
            if (is_clock(option.op)) instance.set_clock(scope.evaluate_clock(option));
    }
}

/// The save of the option `op`, against the DC of `instance`; nothing if `step` has no such option.
template <class Context>
std::optional<RepeatSave> read_save_option(const StepScope<Context>& scope, const Node& step, Op op, int dc) {
    if (find_child(step, op) == nullptr) return std::nullopt;
    const RepeatSave save{scope.template roll_word<Ability>(step, op), greater(dc, 1)};
    return scope.require_known({save.ability}) ? std::optional{save} : std::nullopt;
}

/// What an `apply` step needs that only its action or its context can give.
template <class Context>
BESET_COLD void complete_instance(const StepScope<Context>& scope, IdOf<Context> id,
                                  Instance<IdOf<Context>>& instance) {
    const ConditionInfo& info = scope.context.rules()[instance.id()];
    if (info.is(Trait::feature)) scope.context.fail(make_feature_error(info));
    if (instance.tag == 0 && (info.needs(Input::ability) || info.needs(Input::skill)))
        scope.context.fail(Errc::missing_value,
                           {info.name, " needs ", info.needs(Input::skill) ? "a 'skill'" : "an 'ability'"});
    if ((info.masks.flags & CacheFlags::zone) == 0) return;
    const bool has_centre = scope.frame.action != nullptr && scope.frame.action->centre;
    instance.set_centre(has_centre ? scope.frame.action->centre : scope.context.conditions(id).coordinates);
}

/// An `apply` step, or an `inflicts` clause, for the creature `id`.
template <class Context>
BESET_OUTLINE void apply_to(const StepScope<Context>& scope, const Node& step, IdOf<Context> id) {
    using Id = IdOf<Context>;
    Context& context = scope.context;
    const ConditionInfo& info = context.rules()[step.ref];
    const Instance<Id>& parent = scope.frame.instance;
    Origin<Id> origin = scope.get_origin(id);
    origin.flags = origin.flags | scope.get_option_flags(step);
    origin.condition = step.ref;
    const Node* concentration = find_child(step, Op::with_concentration);
    const bool is_action_sustained = scope.frame.action != nullptr && scope.frame.action->info.concentrates;
    const bool is_sustained = concentration != nullptr ? scope.evaluate(concentration + 1) != 0 : is_action_sustained;
    Instance<Id> instance = make_blank_instance<Id>(context.rules(), step.ref);
    instance.magical = origin.flags.has(Flag::magical);
    instance.set_origin_action(origin.action);
    instance.origin_level = scope.get_origin_level() & 15U;
    if (is_sustained || find_child(step, Op::to) != nullptr) instance.set_from(origin.source);
    if (step.op == Op::inflicts || find_child(step, Op::inherit) != nullptr)
        inherit_from(parent, info, step.op == Op::inflicts, instance);
    for (const Node& option : children(step)) read_instance_option(scope, option, instance);
    if (info.has_defaults) fill_defaults(context, id, instance, find_child(step, Op::with_value) != nullptr);
    if (info.is(Trait::feature) || (info.required & tag_inputs) != 0 || (info.masks.flags & CacheFlags::zone) != 0)
        complete_instance(scope, id, instance);
    if (const auto save = read_save_option(scope, step, Op::with_repeat_save, instance.dc)) {
        instance.save_ability = index_of(save->ability) & 15U;
        instance.save_dc = static_cast<std::uint8_t>(save->dc);
    }
    const std::optional<RepeatSave> save = read_save_option(scope, step, Op::with_save, instance.dc);
    if (instance.stacks <= 0 || context.failed()) return;
    // An inherited concentration must be the same source's, and must not have ended.
    if (!instance.is_from(parent.source)) instance.sustained = 0;
    const bool is_source_present = instance.has_source != 0 && context.world().contains(instance.source);
    if (instance.sustained != 0 && !(is_source_present && context.has(instance.source, context.rules().sustaining)))
        return;
    if (is_sustained && is_source_present && context.rules().sustaining != no_id) instance.sustained = 1;
    // A step that has no action to end the former concentration ends it itself.
    const bool starts_concentration = is_sustained && !is_action_sustained;
    const Concentration mode = instance.sustained == 0 ? Concentration::no
                               : starts_concentration  ? Concentration::yes
                                                       : Concentration::same;
    Avoidance<Id> avoidance{save.value_or(RepeatSave{}), origin};
    (void)apply_instance(context, id, instance, mode, save ? &avoidance : nullptr);
    if (save) scope.report_target({{}, id, 0, avoidance.is_saved});
}

template <class Context>
BESET_OUTLINE void run_apply(const StepScope<Context>& scope, const Node& step) {
    const Node* recipient = find_child(step, Op::to);
    if (recipient == nullptr) return apply_to(scope, step, scope.self);
    if (scope.is_group(*recipient))
        return visit_targets(scope, {},
                             [&](const StepScope<Context>& inner) { apply_to(inner, step, *inner.frame.scene.other); });
    if (const auto id = scope.find_present(*recipient)) apply_to(scope, step, *id);
}

template <class Context>
BESET_OUTLINE void run_remove(const StepScope<Context>& scope, const Node& step) {
    Selection<IdOf<Context>> selection{.condition = step.ref,
                                       .stacks = scope.roll_option(step, Op::with_stacks, max_amount)};
    if (const Node* tag = find_child(step, Op::with_tag))
        selection.tag = static_cast<unsigned>(scope.roll_amount(tag + 1));
    const Node* from = find_child(step, Op::from);
    if (from != nullptr) selection.from = scope.get_creature(*from);
    if (selection.stacks > 0 && (from == nullptr || selection.from))
        remove_instances(scope.context, scope.self, selection);
}

/// The test and the steps read each instance as the origin of their scene. All are tested before any is erased.
template <class Context>
BESET_COLD void run_end_each(const StepScope<Context>& scope, const Node& step) {
    using Id = IdOf<Context>;
    Context& context = scope.context;
    SmallList<Instance<Id>, 8> candidates;
    for (const Instance<Id>& instance : context.conditions(scope.self)) {
        if (instance.is_removable()) candidates.push_back(instance);
    }
    SmallList<Instance<Id>, 8> selected;
    for (const Instance<Id>& instance : candidates) {
        Scene<Id> scene = scope.frame.scene;
        scene.flags.bits &= ~origin_flags.bits;
        get_origin(context.rules(), instance).mark_scene(scene);
        scene.origin = instance.from();
        EvaluationContext<Id> evaluation = scope.evaluation;
        evaluation.scene = &scene;
        evaluation.instance = &instance;
        evaluation.slot = 0;
        if (context.failed() || context.evaluate(&step + 1, evaluation) == 0) continue;
        if (after(&step + 1) != after(&step)) {
            scope.frame.registers.outcome = {};
            scope.run_children_in(step, scope.frame.scene, &instance);
            if (!scope.frame.registers.outcome.success) continue;
        }
        selected.push_back(instance);
    }
    Reads::Mask change = Change::none;
    for (const Instance<Id>& instance : selected) {
        const int index = find_instance(context.rules(), context.conditions(scope.self), instance, 0);
        if (index >= 0) change |= erase_instance(context, scope.self, static_cast<unsigned>(index));
    }
    update_derived_state(context, scope.self, change);
}

/// The index of the instance whose hook or action is running, or -1 if it has ended.
template <class Context>
BESET_INLINE int find_running_instance(const StepScope<Context>& scope) {
    const Frame<IdOf<Context>>& frame = scope.frame;
    if (frame.instance.stacks == 0 || scope.context.failed()) return -1;
    return find_instance(scope.context.rules(), scope.context.conditions(frame.scene.bearer), frame.instance,
                         frame.index);
}

/// The steps on the instance whose hook or action is running, whoever `self` is. A feature or an aura keeps its stacks.
template <class Context>
BESET_OUTLINE void change_instance(const StepScope<Context>& scope, Op op, int amount) {
    Context& context = scope.context;
    Frame<IdOf<Context>>& frame = scope.frame;
    const IdOf<Context> bearer = frame.scene.bearer;
    const int index = find_running_instance(scope);
    if (index < 0) return;
    frame.index = static_cast<unsigned>(index);
    Instance<IdOf<Context>>& instance = context.edit(bearer).conditions[frame.index];
    const ConditionInfo& info = context.rules()[instance.id()];
    if (op == Op::end || op == Op::restack) {
        if (instance.get_kind() != InstanceKind::applied) return;
        frame.instance = instance;
        frame.instance.stacks =
            static_cast<std::int16_t>(clamp_to_int(std::int64_t{instance.stacks} + amount, 0, info.stack_limit));
        const Reads::Mask change = change_stacks(context, bearer, frame.index, frame.instance.stacks - instance.stacks);
        return update_derived_state(context, bearer, frame.instance.derived != 0 ? Change::everything : change);
    }
    if (amount < -max_value || amount > max_value) return context.fail(make_value_limit_error(info));
    if (op == Op::set_scratch) {
        instance.scratch = static_cast<std::int16_t>(amount);
    } else {
        (void)instance.set_value(amount);
        context.record({.what = Happened::revalued, .who = bearer, .condition = instance.id(), .amount = amount});
    }
    frame.instance = instance;
    update_derived_state(context, bearer);
}

/// Makes the repeat save of the instance of `id` at `index`, which ends on a success.
template <class Context>
BESET_OUTLINE bool roll_repeat_save(Context& context, IdOf<Context> id, unsigned index, Flags flags = {}) {
    const Instance<IdOf<Context>> instance = context.conditions(id)[index];
    const ScopedValue cause{context.cause, {.reason = Reason::repeat_save, .root = instance.id()}};
    Origin<IdOf<Context>> origin = get_origin(context.rules(), instance);
    origin.flags = origin.flags | flags;
    if (!roll_save(context, id, {static_cast<Ability>(instance.save_ability), instance.save_dc}, origin).success)
        return false;
    const int current_index = find_instance(context.rules(), context.conditions(id), instance, index);
    if (current_index >= 0)
        update_derived_state(context, id, erase_instance(context, id, static_cast<unsigned>(current_index)));
    return true;
}

template <class Context>
BESET_COLD void run_save_again(const StepScope<Context>& scope, const Node& step) {
    const int index = find_running_instance(scope);
    if (index < 0 || scope.frame.instance.save_dc == 0) return;
    const Flags flags = Flags{}.set(Flag::with_advantage, step.op == Op::save_again_with_advantage);
    scope.frame.registers.outcome = {
        .success = roll_repeat_save(scope.context, scope.frame.scene.bearer, static_cast<unsigned>(index), flags)};
}

}  // namespace beset::detail
