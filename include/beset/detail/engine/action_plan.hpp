// The first two stages of taking an action. `prepare_action` derives what depends on the request alone, so a simulator
// does it once. `validate_action` selects the definition and checks all that it needs, and changes nothing.
#pragma once

#include <beset/detail/engine/action_targets.hpp>
#include <beset/detail/engine/application_pipeline.hpp>
#include <beset/detail/engine/removal_check.hpp>

namespace beset::detail {

template <class Id>
struct ActionPlan {
    struct Cost {
        Permit budget;
        int amount;
    };

    struct CounterCost {
        CounterKey key;
        int amount;
    };
    const Roll<Id>* request = nullptr;
    const Aim<Id>* aim = nullptr;  ///< Null if the request has all that there is.
    bool is_triggered = false;     ///< A step takes it, so it need not be the actor's turn unless it has `costs`.
    Scene<Id> scene = {};          ///< Of the request. Its `action` is the first of the name.
    bool is_spaceless = false;     ///< The scene would be the same for any target.

    // The results of `validate_action`.
    bool is_constant = false;  ///< These results hold in every state.
    bool makes_roll = false;
    bool has_steps = false;
    const ActionInfo* info = nullptr;
    Instance<Id> instance = no_instance<Id>;  ///< A copy of the one that offers it.
    unsigned slot = 0;                        ///< The part of `instance` that offers it.
    SmallList<Cost, 4> costs = {};
    SmallList<CounterCost, 2> counter_costs = {};
    TargetList<Id> targets = {};  ///< Unless the action is plain and has no aim.
    Args args = {};               ///< The request's, with the action's presets.
    PreparedRoll<Id> roll{};      ///< Its scene is that of the request if the action makes no roll.

    ActionResult result = {};
};

/// `first` is from `Rules::find_action`. The plan borrows `request`.
template <class Context>
BESET_OUTLINE void prepare_action(const Context& context, ActionId first, const Roll<IdOf<Context>>& request,
                                  std::optional<IdOf<Context>> toward, ActionPlan<IdOf<Context>>& plan) {
    plan.request = &request;
    plan.scene = make_request_scene(context, request, request.target.value_or(request.actor));
    plan.scene.flags.set(Flag::acting);
    plan.scene.action = first;
    plan.scene.toward = toward;
    plan.is_constant = false;
}

/// Sets the target of `request`, and of the plan that was prepared from it or is still empty. Lines of sight must not
/// have changed since.
template <class Context>
BESET_INLINE void retarget_action(const Context& context, ActionId first, IdOf<Context> target,
                                  Roll<IdOf<Context>>& request, ActionPlan<IdOf<Context>>& plan) {
    if (plan.is_spaceless) [[likely]] {
        *request.target = *plan.scene.other = *plan.roll.scene.other = target;
        return;
    }
    request.target = target;
    prepare_action(context, first, request, {}, plan);
    plan.roll.scene = plan.scene;
    plan.is_spaceless = context.world().all_in_sight() && !context.conditions(request.actor).coordinates;
}

/// The scene as the holder of an action meets it: the actor, or for an invited one the target.
template <class Id>
Scene<Id> get_holder_scene(const ActionInfo& action, const Scene<Id>& scene) {
    return action.invited ? scene.seen_by(*scene.other) : scene;
}

/// The instance that puts `action` on offer, or null: the strongest, unless the actor bears one from its target.
template <class Context>
const Instance<IdOf<Context>>* find_offering_instance(const Context& context, const ActionInfo& action,
                                                      const Scene<IdOf<Context>>& scene) {
    if (action.owner == no_id) return &no_instance<IdOf<Context>>;
    const auto& conditions = context.conditions(action.invited ? *scene.other : scene.bearer);
    const bool has_target = !action.invited && scene.other != scene.bearer;
    const auto* from_target =
        has_target ? find_strongest(context.rules(), conditions, action.owner, scene.other) : nullptr;
    return from_target != nullptr ? from_target : find_strongest(context.rules(), conditions, action.owner);
}

/// Sets the plan to the first action of its name that is on offer, whose guard holds and that can have an effect.
template <class Context>
BESET_OUTLINE Refusal select_action(const Context& context, ActionPlan<IdOf<Context>>& plan) {
    const Rules& rules = context.rules();
    Refusal refusal{Refusal::Kind::unavailable, 0, plan.info->owner};
    for (ActionId& id = plan.result.action; id != no_id; id = rules.actions[id].next) {
        const ActionInfo& action = rules.actions[id];
        plan.info = &action;
        const auto* instance = find_offering_instance(context, action, plan.scene);
        if (instance == nullptr) continue;
        plan.instance = *instance;
        plan.slot = action.owner == no_id ? 0 : static_cast<unsigned>(find_part(rules, *instance, action.owner));
        plan.scene.origin_action = id;
        const auto scene = get_holder_scene(action, plan.scene);
        const auto evaluation = make_context(scene, plan.instance, plan.slot);
        if (!context.test_guards(rules.code[action.node], evaluation)) continue;
        Refusal blocked_removal;
        if (has_effective_step(context, rules.code[action.node], evaluation, blocked_removal) || !blocked_removal)
            return {};
        refusal = blocked_removal;
    }
    return refusal;
}

/// Adds a payment from a declared budget or from uses to `plan`, unless too little is left.
template <class Context>
BESET_OUTLINE Refusal add_counter_cost(const Context& context, ActionPlan<IdOf<Context>>& plan, const Node& clause,
                                       const EvaluationContext<IdOf<Context>>& evaluation) {
    const Node* level = find_child(clause, Op::with_level);
    const CounterKey key = clause.op == Op::spends_uses
                               ? CounterKey::for_uses(clause.ref)
                               : make_budget_key(static_cast<Permit>(clause.value),
                                                 level != nullptr ? context.evaluate(level + 1, evaluation) : 0);
    const int amount = greater(context.evaluate(&clause + 1, evaluation), 0);
    std::int64_t total = amount;
    for (const auto& cost : plan.counter_costs) total += cost.key == key ? cost.amount : 0;
    if (clause.op == Op::spends_uses && total > 0 && !context.rules().is_standing(clause.ref) &&
        !context.has(plan.scene.bearer, clause.ref))
        return {Refusal::Kind::unavailable, 0, clause.ref};
    if (count_counter_left(context, plan.scene.bearer, key) < total)
        return {Refusal::Kind::spent, 0, no_id, get_counter_name(context.rules(), key)};
    plan.counter_costs.emplace(key, amount);
    return {};
}

/// Checks the permits that the selected action always needs in `scene`, and evaluates its other clauses into `plan`.
template <class Context>
BESET_OUTLINE Refusal evaluate_clauses(const Context& context, ActionPlan<IdOf<Context>>& plan,
                                       const Scene<IdOf<Context>>& scene) {
    const Rules& rules = context.rules();
    const ActionInfo& action = *plan.info;
    if (context.conditions(scene.bearer).dead && (action.owner == no_id || !rules[action.owner].is(Trait::relentless)))
        return {Refusal::Kind::dead};
    for (std::uint64_t rest = action.permits; rest != 0; rest &= rest - 1) {
        const auto permit = static_cast<Permit>(lowest_bit(rest));
        if (!context.may(scene.bearer, permit, &scene)) return explain_forbidden_permit(context, permit, scene);
    }
    const auto holder_scene = get_holder_scene(action, scene);
    const auto evaluation = make_context(holder_scene, plan.instance, plan.slot);
    bool is_timely = !context.in_combat() || context.own_turn(scene.bearer);
    const Node* makes = action.roll != 0 ? rules.code + action.roll : nullptr;
    plan.costs.clear();
    plan.counter_costs.clear();
    if (action.cost > 0) plan.costs.emplace(action.budget, action.cost);
    for (const std::uint32_t node : std::span{rules.clauses + action.first_clause, rules.clauses + action.first_step}) {
        const Node& clause = rules.code[node];
        const auto permit = static_cast<Permit>(clause.value);
        if (clause.op == Op::demands) {
            if (context.evaluate(&clause + 1, evaluation) == 0)
                return {Refusal::Kind::unmet, 0, action.owner, clause.text};
        } else if (!context.test_guards(clause, evaluation)) {
            continue;
        } else if (clause.op == Op::anytime) {
            is_timely = true;
        } else if (clause.op == Op::makes) {
            makes = &clause;
        } else if (clause.op != Op::spends_uses && !context.may(scene.bearer, permit, &scene)) {
            return explain_forbidden_permit(context, permit, scene);
        } else if (clause.op == Op::spends_uses ||
                   (clause.op == Op::spends && index_of(permit) >= Context::System::vocabulary.permits.size())) {
            if (const Refusal refusal = add_counter_cost(context, plan, clause, evaluation)) return refusal;
        } else if (clause.op == Op::spends) {
            plan.costs.emplace(permit, greater(context.evaluate(&clause + 1, evaluation), 0));
        }
    }
    if (!is_timely && !(plan.is_triggered && plan.costs.empty())) return {Refusal::Kind::off_turn};
    plan.has_steps = action.first_step != action.last_clause || action.concentrates;
    plan.makes_roll = makes != nullptr;
    plan.roll.scene = scene;
    if (!plan.makes_roll) return {};
    plan.result.roll.emplace();
    if (makes->aux != 0) plan.roll.scene.flags.set(Flag::spell).set(Flag::magical);
    set_roll_kind(context, plan.roll.scene, RollKind{static_cast<std::uint8_t>(makes->value)});
    plan.roll.prepare(context, *plan.request, action.reads_totals);
    return {};
}

/// As `evaluate_clauses`, after giving the scene the action's flags and presets and finding its targets. An area is
/// evaluated with no target, and any other action with each.
template <class Context>
BESET_OUTLINE Refusal evaluate_aimed_action(const Context& context, ActionPlan<IdOf<Context>>& plan) {
    const Rules& rules = context.rules();
    const ActionInfo& action = *plan.info;
    Scene<IdOf<Context>> scene = plan.scene;
    if (action.is_abstract) return {Refusal::Kind::unmet, 0, no_id, "it is only a trait of other actions"};
    plan.args = *scene.args;
    for (const std::uint32_t node :
         std::span{rules.clauses + action.first_option, rules.clauses + action.first_clause}) {
        const auto argument = static_cast<Arg>(rules.code[node].value);
        if (rules.code[node].op == Op::preset && !scene.args->has(argument))
            plan.args.set(argument, get_preset(rules, scene.origin_action, argument));
    }
    if (!context.require(check_args(*rules.vocabulary, plan.args))) return {Refusal::Kind::unavailable};
    scene.args = &plan.args;
    scene.flags.bits |= action.flags;
    scene.flags.set(Flag::has_args, !plan.args.is_empty());
    const Aim<IdOf<Context>> aim = plan.aim != nullptr ? *plan.aim : Aim<IdOf<Context>>{};
    if (const Refusal refusal =
            find_targets(context, action, make_context(scene, plan.instance, plan.slot), aim, plan.targets))
        return refusal;
    if (action.area != 0) return evaluate_clauses(context, plan, make_scene_toward(context, scene, scene.bearer));
    for (std::uint32_t index = plan.targets.size(); index-- > 1;) {
        if (const Refusal refusal =
                evaluate_clauses(context, plan, make_scene_toward(context, scene, plan.targets[index].id)))
            return refusal;
    }
    return evaluate_clauses(context, plan, scene);
}

/// Selects the definition and evaluates its clauses. False if that refuses the action.
template <class Context>
BESET_OUTLINE bool evaluate_action(const Context& context, ActionPlan<IdOf<Context>>& plan) {
    const ActionInfo& first = context.rules().actions[plan.scene.action];
    plan.info = &first;
    plan.result = {{}, plan.scene.action};
    Refusal& refusal = plan.result.refusal;
    plan.scene.origin_action = plan.scene.action;
    plan.targets.clear();
    if (first.needs_selection) refusal = select_action(context, plan);
    const bool is_aimed = !plan.info->is_plain || plan.aim != nullptr;
    if (!refusal)
        refusal = is_aimed ? evaluate_aimed_action(context, plan) : evaluate_clauses(context, plan, plan.scene);
    if (!refusal && !is_aimed && is_obstructed(context, {plan.scene.bearer}, *plan.scene.other))
        refusal = make_target_refusal("something is in the way of a target");
    if (refusal) plan.result.roll.reset();
    plan.is_constant = !refusal && !is_aimed && !first.needs_selection && first.first_clause == first.first_step;
    return !refusal;
}

/// Always false, to be returned. `budget` is the one that is spent; without it, the roll is forbidden.
template <class Context>
BESET_COLD bool refuse_action(const Context& context, ActionPlan<IdOf<Context>>& plan, const Permit* budget) {
    const Vocabulary& vocabulary = *context.rules().vocabulary;
    Contributions<IdOf<Context>> reasons;
    if (Modifiers modifiers; budget == nullptr && context.explains_refusals)
        context.fold_roll(plan.roll.scene, modifiers, &reasons);
    plan.result.refusal = budget != nullptr
                              ? Refusal{Refusal::Kind::spent, 0, no_id, vocabulary.name_of(*budget)}
                              : make_forbidden_refusal(reasons, vocabulary.rolls[plan.roll.scene.kind.index]);
    plan.result.roll.reset();
    plan.is_constant = false;
    return false;
}

/// Completes `plan` for the present state. False if the action is not legal; `plan.result` then says why.
template <class Context>
BESET_INLINE bool validate_action(const Context& context, ActionPlan<IdOf<Context>>& plan) {
    const IdOf<Context> actor = plan.scene.bearer;
    const auto& conditions = context.conditions(actor);
    const bool is_evaluated =
        plan.is_constant && !conditions.dead && context.own_turn(actor) &&
        ((conditions.cache.forbidden_permits | conditions.cache.conditional_permits) & plan.info->permits) == 0;
    if (BESET_UNLIKELY(!is_evaluated) && !evaluate_action(context, plan)) return false;
    for (const auto& cost : plan.costs) {
        // Out of combat nothing is spent, but a budget of zero still affords nothing.
        const int left = Context::System::left(context, actor, cost.budget);
        if (left < cost.amount && (left <= 0 || context.in_combat())) [[unlikely]]
            return refuse_action(context, plan, &cost.budget);
    }
    if (!plan.makes_roll) return true;
    plan.roll.fold(context);
    return plan.roll.modifiers.allowed() || refuse_action(context, plan, nullptr);
}

}  // namespace beset::detail
