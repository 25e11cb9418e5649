// The last stage of taking an action: `execute_action` pays and acts, once the plan has been validated.
#pragma once

#include <beset/detail/engine/action_plan.hpp>
#include <beset/detail/engine/step_interpreter.hpp>

namespace beset::detail {

/// Runs an action's before phase, whose hooks may change what applies to its roll. False if they cancel or postpone it.
template <class Context>
BESET_OUTLINE bool run_before_action(Context& context, ActionPlan<IdOf<Context>>& plan) {
    Phase phase;
    const bool proceeds = dispatch_event(context, Event::before_action, plan.roll.scene, &phase);
    if (phase.cancelled && !phase.postponed) {
        plan.result.refusal = phase.cancelled;
        context.record(
            {.what = Happened::prevented, .who = plan.scene.bearer, .text = "action", .refusal = phase.cancelled});
    }
    if (phase.is_refunded) plan.counter_costs.clear();
    if (plan.makes_roll) plan.roll.fold(context);
    if (proceeds) return true;
    plan.result.roll.reset();
    plan.is_constant = false;
    return false;
}

/// Each target other than the actor has a before phase, and one that cancels it is left out of the steps.
template <class Context>
BESET_OUTLINE void run_targeted_phases(Context& context, ActionPlan<IdOf<Context>>& plan) {
    const Scene<IdOf<Context>>& scene = plan.roll.scene;
    for (auto* target = plan.targets.begin(); target != plan.targets.end(); ++target) {
        if (target->id == scene.bearer || !has_listener(context, target->id, Event::targeted)) continue;
        const auto* first =
            std::find_if(plan.targets.begin(), target, [&](const auto& earlier) { return earlier.id == target->id; });
        Phase phase;
        if (first == target)
            (void)dispatch_event(context, Event::targeted,
                                 make_scene_toward(context, scene, target->id).seen_by(target->id), &phase);
        target->refusal = first == target ? phase.cancelled : first->refusal;
        if (phase.cancelled)
            context.record(
                {.what = Happened::prevented, .who = target->id, .text = "targeting", .refusal = phase.cancelled});
    }
}

template <class Context>
BESET_OUTLINE void run_action_steps(Context& context, ActionPlan<IdOf<Context>>& plan) {
    using Id = IdOf<Context>;
    const ActionInfo& action = *plan.info;
    Scene<Id> scene = plan.roll.scene;
    if (plan.makes_roll && plan.roll.new_target) scene = make_scene_toward(context, scene, *plan.roll.new_target);
    if (plan.targets.empty() && action.area == 0) plan.targets.push_back({{}, *scene.other});
    if (action.concentrates) (void)begin_concentration(context, scene.bearer, Concentration::yes);
    run_targeted_phases(context, plan);
    if (action.area == 0 && plan.targets.size() == 1 && !plan.targets[0].done()) return;
    scene = get_holder_scene(action, scene);
    RunningAction<Id> running{*plan.request, action, plan.result, plan.targets,
                              plan.aim != nullptr ? plan.aim->centre : std::nullopt};
    Frame frame{scene, plan.instance, action.name, plan.slot};
    frame.reads_totals = action.reads_totals;
    frame.registers.outcome = plan.result.roll.value_or(Outcome{});
    frame.action = &running;
    frame.target = &scene.other;
    for (std::uint32_t index = action.first_step; index < action.last_clause; ++index)
        run_steps(context, context.rules().code[context.rules().clauses[index]], frame);
}

/// Runs the steps of an action that has made its roll, and raises `acted`.
template <class Context>
BESET_OUTLINE void finish_action(Context& context, ActionPlan<IdOf<Context>>& plan) {
    if (plan.has_steps) run_action_steps(context, plan);
    if (!has_listener(context, plan.scene.bearer, Event::acted)) return;
    const Outcome outcome = plan.result.roll.value_or(Outcome{});
    queue_hooks(context, Event::acted, plan.makes_roll ? get_outcome_scene(plan.roll, outcome) : plan.roll.scene, 0,
                outcome);
}

template <class Context>
BESET_OUTLINE void pay_counter_costs(Context& context, const ActionPlan<IdOf<Context>>& plan) {
    for (const auto& cost : plan.counter_costs) spend_counter(context, plan.scene.bearer, cost.key, cost.amount);
}

/// The phases of a legal action, in order.
template <class Context>
BESET_INLINE void execute_action(Context& context, ActionPlan<IdOf<Context>>& plan) {
    const IdOf<Context> actor = plan.scene.bearer;
    const CreatureCache& cache = context.conditions(actor).cache;
    context.charge_work(work_cost::step);
    const bool proceeds = !has_listener(context, cache, Event::before_action) || run_before_action(context, plan);
    // Paying comes after the fold, so that an effect on what was spent earlier does not see this action.
    if (context.in_combat()) [[likely]] {
        for (const auto& cost : plan.costs)
            Context::System::spend(context.for_system(), plan.roll.scene, cost.budget, cost.amount);
    }
    if (BESET_UNLIKELY(!plan.counter_costs.empty())) pay_counter_costs(context, plan);
    if (proceeds) [[likely]] {
        if (plan.makes_roll) execute_roll(context, plan.roll, cache, *plan.result.roll);
        if (BESET_UNLIKELY(plan.has_steps) || has_listener(context, cache, Event::acted)) finish_action(context, plan);
    }
    report_budget_change(context, actor);
}

/// An action that is prepared and validated once.
template <class Context>
class PendingAction {
    using Id = IdOf<Context>;

public:
    /// `first` is from `Rules::find_action`. It borrows its arguments; `aim` may be null.
    BESET_OUTLINE PendingAction(Context& context, ActionId first, const Roll<Id>& request, const Aim<Id>* aim,
                                bool is_triggered = false)
        : context_{context} {
        plan.roll.reasons = context.is_tracing() ? &reasons_ : nullptr;
        plan.aim = aim != nullptr && (!aim->targets.empty() || aim->centre) ? aim : nullptr;
        plan.is_triggered = is_triggered;
        prepare_action(context, first, request, aim != nullptr ? aim->toward : std::nullopt, plan);
        (void)validate_action(context, plan);
    }
    PendingAction(const PendingAction&) = delete;
    PendingAction& operator=(const PendingAction&) = delete;
    ~PendingAction() = default;

    [[nodiscard]] bool is_legal() const { return plan.result.done() && !context_.failed(); }

    /// Takes it, if it is legal.
    BESET_OUTLINE const ActionResult& execute() {
        if (!is_legal()) return plan.result;
        const Roll<Id>& request = *plan.request;
        context_.record({.what = Happened::acted,
                         .who = request.actor,
                         .other = plan.targets.size() > 1 ? std::nullopt : request.target,
                         .text = plan.info->name});
        const ScopedValue cause{context_.cause, {.reason = Reason::action, .action = plan.result.action}};
        execute_action(context_, plan);
        return plan.result;
    }

    ActionPlan<Id> plan;

private:
    Context& context_;
    Contributions<Id> reasons_;
};

/// All three stages. With several targets in `aim`, which may be null, the request's target must be the first. Unless
/// `results` is null, it receives what the action did to each target.
template <class Context>
BESET_OUTLINE ActionResult take_action(Context& context, ActionId first, const Roll<IdOf<Context>>& request,
                                       const Aim<IdOf<Context>>* aim = nullptr,
                                       TargetList<IdOf<Context>>* results = nullptr) {
    PendingAction<Context> action{context, first, request, aim};
    const ActionResult result = action.execute();
    if (results == nullptr || !result.done()) return result;
    *results = action.plan.targets;
    if (results->empty() && request.target && action.plan.info->area == 0) results->push_back({{}, *request.target});
    if (action.plan.makes_roll && result.roll && !results->empty()) (*results)[0].amount += result.roll->dealt;
    return result;
}

/// Whether any action of the name of `first` is an attack that the creature's own attack can make.
inline bool makes_own_attack(const Rules& rules, ActionId first) {
    const auto is_own_attack = [&](std::uint32_t node) {
        const Node& clause = rules.code[node];
        return node != 0 && clause.op == Op::makes && clause.aux == 0 &&
               rules.vocabulary->is_attack(static_cast<unsigned>(clause.value));
    };
    for (ActionId id = first; id != no_id; id = rules.actions[id].next) {
        const ActionInfo& action = rules.actions[id];
        if (is_own_attack(action.roll) ||
            std::any_of(rules.clauses + action.first_clause, rules.clauses + action.first_step, is_own_attack))
            return true;
    }
    return false;
}

/// Sets the argument `level` of `request` by the options of a `take` step.
template <class Context>
BESET_OUTLINE void set_taken_level(const StepScope<Context>& scope, const Node& step, Roll<IdOf<Context>>& request,
                                   const Aim<IdOf<Context>>& aim) {
    const Rules& rules = scope.context.rules();
    const std::optional<Arg> argument = rules.find_level_argument();
    const bool is_upcast = find_child(step, Op::upcast) != nullptr;
    if (!argument || (!is_upcast && find_child(step, Op::with_level) == nullptr)) return;
    const ArgInfo& info = rules.vocabulary->args[index_of(*argument)];
    int level = clamp_to_int(scope.roll_option(step, Op::with_level, get_preset(rules, step.ref, *argument)),
                             info.minimum, info.maximum);
    for (const int last = clamp_to_int(std::int64_t{level} + 15, level, info.maximum);; ++level) {
        request.with(*argument, level);
        if (!is_upcast || level == last ||
            PendingAction<Context>{scope.context, step.ref, request, &aim, true}.is_legal())
            return;
    }
}

/// The action's consequences are resolved before the step's own steps run.
template <class Context>
BESET_OUTLINE void run_take(const StepScope<Context>& scope, const Node& step) {
    using Id = IdOf<Context>;
    Context& context = scope.context;
    const ScopedValue depth{context.queue.phase_depth, get_next_depth(context, "the action", step.text)};
    Roll<Id> request = by(scope.self);
    IdList<Id> targets;
    if (find_child(step, Op::to) != nullptr) {
        for (const TargetResult<Id>& recipient : scope.list_recipients(step)) targets.push_back(recipient.id);
        if (targets.empty()) return;
        request.target = targets[0];
    }
    if (makes_own_attack(context.rules(), step.ref)) use_own_attack(context, request);
    if (context.failed()) return;
    const Aim<Id> aim{{targets.begin(), targets.size() > 1 ? targets.size() : 0}};
    set_taken_level(scope, step, request, aim);
    PendingAction<Context> action{context, step.ref, request, &aim, true};
    const Node* choice = find_child(step, Op::choice);
    if (!action.is_legal() ||
        (choice != nullptr && !ask_choice(context, action.plan.info->name, choice, scope.frame, scope.self)))
        return;
    const std::uint32_t first_job = context.queue.jobs.size();
    const ActionResult result = action.execute();
    run_jobs(context, first_job);
    if (!result.done() || std::none_of(&step + 1, after(&step),
                                       [](const Node& node) { return get_info(node.op).category == OpCategory::step; }))
        return;
    scope.frame.registers.outcome = result.roll.value_or(Outcome{});
    Scene<Id> scene = scope.frame.scene;
    Args args = *scene.args;
    if (const std::optional<Arg> level = context.rules().find_level_argument(); level && action.plan.args.has(*level)) {
        scene.args = &args.set(*level, action.plan.args.value_or(*level, 0));
        scene.flags.set(Flag::has_args);
    }
    scope.run_children_in(step, scene, nullptr);
}

}  // namespace beset::detail
