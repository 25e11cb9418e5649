// The meaning of the steps of hooks and actions: control flow here, and the others by subject in the *_steps headers.
#pragma once

#include <beset/detail/engine/instance_steps.hpp>
#include <beset/detail/engine/roll_steps.hpp>

namespace beset::detail {

/// The step `take`: see action_pipeline.hpp.
template <class Context>
void run_take(const StepScope<Context>& scope, const Node& step);

/// Runs the step of `parent` that is `index` after its first, if there is one.
template <class Context>
BESET_INLINE void run_alternative(const StepScope<Context>& scope, const Node& parent, std::int64_t index) {
    for (const Node& step : children(parent)) {
        if (get_info(step.op).category != OpCategory::step || index-- != 0) continue;
        if (!scope.context.failed()) run_step(scope, step);
        return;
    }
}

/// Runs the steps of the row of `table` whose range contains `total`, if there is one.
template <class Context>
void run_row(const StepScope<Context>& scope, const Node& table, int total) {
    scope.record(Happened::looked_up, total, "");
    for (const Node& row : Siblings{after(&table + 1), after(&table)}) {
        const Node* bounds = &row + 1;  // Two literal numbers.
        if (total >= bounds[0].value && total <= bounds[1].value) return scope.run_children(row);
    }
}

template <class Context>
BESET_OUTLINE void run_as(const StepScope<Context>& scope, const Node& step, std::optional<IdOf<Context>> id) {
    if (id && scope.context.world().contains(*id))
        StepScope<Context>{scope.context, scope.frame, *id}.run_children(step);
}

/// `each-target`, and `as` with the role `targets`. In a hook, the other creature is the only target.
template <class Context>
BESET_OUTLINE void run_for_targets(const StepScope<Context>& scope, const Node& step) {
    const Node* times = find_child(step, Op::with_times);
    const auto run_once = [&](const StepScope<Context>& inner) {
        run_as(inner, step, step.op == Op::on ? inner.frame.scene.other : inner.self);
    };
    if (scope.frame.action == nullptr) return run_once(scope);
    visit_targets(scope, times != nullptr ? std::optional{scope.roll_amount(times + 1)} : std::nullopt, run_once);
}

template <class Context>
BESET_COLD void run_for_allies(const StepScope<Context>& scope, const Node& step) {
    using Id = IdOf<Context>;
    Context& context = scope.context;
    const int side = Context::System::side(context.load(scope.self).sheet);
    IdList<Id> allies;
    context.transaction.each([&](Id id) {
        context.add_work(1);
        if (!(id == scope.self) && !context.conditions(id).dead &&
            Context::System::side(context.load(id).sheet) == side)
            allies.push_back(id);
    });
    for (const Id ally : allies) {
        if (++context.queue.hook_count > max_cascade)
            return context.fail(Errc::cascade, {scope.frame.name, " visits too many allies"});
        run_as(scope, step, ally);
    }
}

/// All the creatures are selected before the steps run for any.
template <class Context>
BESET_COLD void run_for_neighbours(const StepScope<Context>& scope, const Node& step) {
    using Id = IdOf<Context>;
    using Operations = Expressions<typename Context::System, typename Context::Transaction::View>;
    const int radius = scope.evaluate(&step + 1);
    const int max_count = scope.roll_option(step, Op::with_times, max_amount);
    IdList<Id> selected;
    for (const Id id : list_neighbours(scope.context, Population::everyone, {scope.self}, radius)) {
        EvaluationContext<Id> evaluation = scope.evaluation;
        if (std::ssize(selected) < max_count && Operations::focus_neighbour(scope.context, evaluation, id, radius) &&
            scope.context.test_guards(step, evaluation))
            selected.push_back(id);
    }
    for (const Id id : selected) run_as(scope, step, id);
}

template <class Context>
BESET_COLD void run_repeatedly(const StepScope<Context>& scope, const Node& step) {
    for (int count = scope.roll_amount(&step + 1); count > 0 && !scope.context.failed(); --count) {
        scope.context.charge_work(work_cost::step);
        scope.run_children(step);
    }
}

/// Along the line from the pusher; a pull stops at the system's reach. Only placed creatures change coordinates.
template <class Context>
BESET_COLD void run_push(const StepScope<Context>& scope, const Node& step) {
    Context& context = scope.context;
    const int length = clamp_to_int(scope.roll_amount(&step + 1), -2 * max_coordinate, 2 * max_coordinate);
    const Node* from = find_child(step, Op::from);
    const std::optional<IdOf<Context>> pusher =
        from != nullptr ? scope.get_creature(*from) : scope.get_origin(scope.self).source;
    if (length == 0 || context.failed() || !pusher || *pusher == scope.self || !context.world().contains(*pusher))
        return;
    context.record({.what = Happened::pushed, .who = scope.self, .other = pusher, .amount = length});
    const std::optional<Coordinates> start = context.conditions(scope.self).coordinates;
    const std::optional<Coordinates> pivot = context.conditions(*pusher).coordinates;
    const int distance = start && pivot ? get_distance(*start, *pivot) : 0;
    if (distance == 0) return;
    const int new_distance = greater(distance + length, lesser(distance, Context::System::vocabulary.reach));
    const auto scale = [&](int from_value, int to_value) {
        return clamp_to_int(from_value + std::int64_t{to_value - from_value} * new_distance / distance, -max_coordinate,
                            max_coordinate);
    };
    const Coordinates end{scale(pivot->x, start->x), scale(pivot->y, start->y)};
    relocate_creature(context, scope.self, context.world().get_move_end({*start, scope.self}, end), true);
}

/// A creature that is not placed stays so, and its host is told.
template <class Context>
BESET_COLD void run_teleport(const StepScope<Context>& scope) {
    const std::optional<Coordinates> centre = scope.frame.action != nullptr ? scope.frame.action->centre : std::nullopt;
    if (!centre) return;
    if (scope.context.conditions(scope.self).coordinates)
        return relocate_creature(scope.context, scope.self, centre, true);
    scope.context.record({.what = Happened::moved, .who = scope.self, .amount = centre->x, .rolled = centre->y});
}

template <class Context>
BESET_OUTLINE void run_step(const StepScope<Context>& scope, const Node& step) {
    Context& context = scope.context;
    Frame<IdOf<Context>>& frame = scope.frame;
    context.charge_work(work_cost::step);
    const Node* operand = &step + 1;
    switch (step.op) {
        case Op::sequence: return scope.run_children(step);
        case Op::branch: return run_alternative(scope, step, scope.evaluate(operand) != 0 ? 0 : 1);
        case Op::ask:
            return run_alternative(
                scope, step, ask_choice(context, step.text, find_child(step, Op::choice), frame, scope.self) ? 0 : 1);
        case Op::pick: return run_alternative(scope, step, std::int64_t{scope.roll_amount(operand)} - 1);
        case Op::table: return run_row(scope, step, scope.roll_amount(operand));
        case Op::on:
            return scope.is_group(step) ? run_for_targets(scope, step) : run_as(scope, step, scope.get_creature(step));
        case Op::each_ally: return run_for_allies(scope, step);
        case Op::each_target: return run_for_targets(scope, step);
        case Op::each_near: return run_for_neighbours(scope, step);
        case Op::repeat: return run_repeatedly(scope, step);
        case Op::take: return run_take(scope, step);
        case Op::let: frame.registers.locals[step.value] = scope.roll_amount(operand); return;
        case Op::harm:
        case Op::lose: return run_harm(scope, step);
        case Op::heal:
        case Op::shield: return run_heal(scope, step);
        case Op::deal: return run_deal(scope, step);
        case Op::add_damage: return run_add_damage(scope, step);
        case Op::inflicts:
        case Op::apply: return run_apply(scope, step);
        case Op::remove: return run_remove(scope, step);
        case Op::end: return change_instance(scope, step.op, -max_value);
        case Op::end_each: return run_end_each(scope, step);
        case Op::save_again:
        case Op::save_again_with_advantage: return run_save_again(scope, step);
        case Op::restack:
        case Op::set_value:
        case Op::set_scratch: return change_instance(scope, step.op, scope.roll_amount(operand));
        case Op::set_stat:
        case Op::call: return change_sheet(scope, step);
        case Op::kill: (void)kill_creature(context, scope.self, find_killer(scope)); return;
        case Op::revive: (void)revive_creature(context, scope.self, true); return;
        case Op::push: return run_push(scope, step);
        case Op::teleport: return run_teleport(scope);
        case Op::roll: return run_roll(scope, step);
        case Op::make_attack: return run_attack(scope, step);
        case Op::report:
            if (frame.action == nullptr || !frame.action->result.roll) return;
            frame.action->result.roll->success = scope.evaluate(operand) != 0;
            frame.action->result.roll->raises = scope.evaluate(after(operand));
            return;
        case Op::tell: return scope.record(Happened::notice, step.size > 1 ? scope.roll_amount(operand) : 0, step.text);
        case Op::cancel:
        case Op::postpone:
            if (frame.phase == nullptr || frame.phase->kind > Phase::Kind::before_dice) return;
            frame.phase->cancelled = {Refusal::Kind::cancelled, frame.slot, frame.root};
            frame.phase->postponed = step.op == Op::postpone;
            return;
        case Op::refund:
            if (frame.phase != nullptr) frame.phase->is_refunded = true;
            return;
        case Op::set_amount: frame.registers.amount = clamp_to_int(scope.roll_amount(operand), 0, max_amount); return;
        case Op::boost:
        case Op::grant_advantage:
        case Op::impose_disadvantage:
        case Op::retarget:
        case Op::reroll:
        case Op::reroll_keep_best:
        case Op::raise_target:
        case Op::shift_degree:
        case Op::succeed:
        case Op::fail: return change_roll(scope, step);
        case Op::spend: {
            const int amount = scope.roll_amount(operand);
            return spend_budget(context, scope.self, static_cast<Permit>(step.value),
                                scope.roll_option(step, Op::with_level, 0), amount);
        }
        case Op::spend_uses:
            return spend_counter(context, scope.self, CounterKey::for_uses(step.ref), scope.roll_amount(operand));
        case Op::refill:
            Context::System::refill(context.for_system(), scope.self);
            return report_budget_change(context, scope.self);
        case Op::grant_turn: context.edit(scope.self).conditions.owed_turn = context.in_combat(); return;
        default:
            return context.fail(Errc::bad_rules, {frame.name, " has something other than a step where one is needed"});
    }
}

template <class Context>
BESET_INLINE void run_steps(Context& context, const Node& clause, Frame<IdOf<Context>>& frame) {
    const StepScope<Context> scope{context, frame, frame.scene.bearer};
    if (clause.op == Op::inflicts)
        run_step(scope, clause);
    else
        scope.run_children(clause);
}

}  // namespace beset::detail
