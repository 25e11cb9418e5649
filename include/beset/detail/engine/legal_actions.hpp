// The actions that a creature may take, from `validate_action`, which changes nothing.
#pragma once

#include <beset/detail/engine/action_plan.hpp>

namespace beset::detail {

/// What `validate_action` needs of a context, on a world that is only read.
template <GameSystem S, WorldView View>
struct QueryContext : Evaluator<S, View> {
    using System = S;
    using Evaluator<S, View>::Evaluator;

    struct NoRandomSource {
        static constexpr bool reads_bands() { return false; }
    };
    static constexpr NoRandomSource random{};
    static constexpr bool explains_refusals = true;
};

/// Whether a target can matter to `action`.
inline bool takes_target(const Rules& rules, const ActionInfo& action) {
    if (action.max_targets != 0 && rules.code[action.max_targets + 1].op == Op::number)
        return rules.code[action.max_targets + 1].value != 0;
    const auto reads_target = [&](const Node& node) {
        const bool is_role = get_info(node.op).payload == Payload::role;
        return (get_info(node.op).reads & Reads::other) != 0 || (is_role && node.value >= index_of(Role::other)) ||
               (node.op == Op::makes && rules.vocabulary->is_attack(static_cast<unsigned>(node.value)));
    };
    const auto has_target_clause = [&](std::uint32_t node) {
        return node != 0 && contains_node(rules.code[node], reads_target);
    };
    return action.invited || action.max_targets != 0 || action.area != 0 ||
           (action.range != 0 && !action.needs_centre) || has_target_clause(action.node) ||
           has_target_clause(action.roll) ||
           std::any_of(rules.clauses + action.first_clause, rules.clauses + action.last_clause, has_target_clause);
}

/// The same for any action of the name of `first`.
inline bool takes_any_target(const Rules& rules, ActionId first) {
    for (ActionId id = first; id != no_id; id = rules.actions[id].next) {
        if (takes_target(rules, rules.actions[id])) return true;
    }
    return false;
}

/// Sets all but the targets of `result` from a plan that is legal.
template <class Context>
void describe_plan(const Context& context, const ActionPlan<IdOf<Context>>& plan, LegalAction<IdOf<Context>>& result) {
    const Rules& rules = context.rules();
    const ActionInfo& action = *plan.info;
    for (const auto& cost : plan.costs) {
        if (cost.amount > 0) result.costs.push_back({rules.vocabulary->name_of(cost.budget), cost.amount});
    }
    for (const auto& cost : plan.counter_costs) {
        const int level = cost.key.get_kind() == CounterKind::budget_spent ? cost.key.get_level() : 0;
        if (cost.amount > 0) result.costs.push_back({get_counter_name(rules, cost.key), cost.amount, level});
    }
    const auto evaluate_clause = [&](std::uint32_t node) -> std::optional<int> {
        if (node == 0) return std::nullopt;
        return context.evaluate(rules.code + node + 1, make_context(plan.roll.scene, plan.instance, plan.slot));
    };
    result.needs_centre = action.needs_centre;
    if (action.owner != no_id) result.offered_by = rules[action.owner].name;
    result.range = evaluate_clause(action.range);
    result.radius = evaluate_clause(action.area);
    result.max_targets = evaluate_clause(action.max_targets);
    if (!result.max_targets && action.area == 0)
        result.max_targets = !action.needs_centre && takes_target(rules, action) ? 1 : 0;
}

/// Whether the action of the name of `first` may be taken as requested, and on whom.
template <class Context>
LegalAction<IdOf<Context>> check_request(const Context& context, ActionId first, const Roll<IdOf<Context>>& request,
                                         const Aim<IdOf<Context>>& aim) {
    ActionPlan<IdOf<Context>> plan;
    plan.aim = &aim;
    prepare_action(context, first, request, aim.toward, plan);
    const bool is_valid = validate_action(context, plan);
    LegalAction<IdOf<Context>> result{{plan.result.refusal}, context.rules().actions[first].name};
    result.is_listed = context.conditions(request.actor).listed_actions.has(first);
    if (!is_valid) return result;
    describe_plan(context, plan, result);
    if (result.max_targets == 0) return result;
    for (const TargetResult<IdOf<Context>>& target : plan.targets) result.targets.push_back(target.id);
    return result;
}

/// Tries the action of the name of `first` with no target, and if it takes one, with each living creature.
template <class Context>
LegalAction<IdOf<Context>> check_action(const Context& context, ActionId first, IdOf<Context> actor) {
    using Id = IdOf<Context>;
    const Rules& rules = context.rules();
    LegalAction<Id> result{{}, rules.actions[first].name};
    const bool is_targeted = !rules.actions[first].needs_centre && takes_any_target(rules, first);
    result.is_listed = context.conditions(actor).listed_actions.has(first);
    bool is_legal = false;
    const auto try_target = [&](Id target) {
        const Roll<Id> request = by(actor, target);
        const Coordinates centre = get_coordinates(context, actor).value_or(Coordinates{});
        const Aim<Id> aim{{&target, 1}, rules.actions[first].needs_centre ? std::optional{centre} : std::nullopt};
        ActionPlan<Id> plan;
        plan.aim = &aim;
        prepare_action(context, first, request, {}, plan);
        const bool is_valid = validate_action(context, plan);
        // An attack on oneself is allowed, but is not listed.
        const bool is_self_attack = target == actor && is_valid && plan.makes_roll && plan.roll.is_attack;
        if (is_valid && !std::exchange(is_legal, true)) describe_plan(context, plan, result);
        if (is_valid && is_targeted && !is_self_attack) result.targets.push_back(target);
        // Without a target, the reason may be only that it needs one.
        const bool is_vague =
            result.refusal.kind == Refusal::Kind::unmet || result.refusal.kind == Refusal::Kind::unavailable;
        if (!is_valid && (!result.refusal || (is_vague && plan.result.refusal.kind != Refusal::Kind::unavailable)))
            result.refusal = plan.result.refusal;
    };
    try_target(actor);
    for (const Id target :
         is_targeted ? list_neighbours(context, Population::everyone, {actor}, max_amount) : IdList<Id>{}) {
        if (!(target == actor) && !context.conditions(target).dead && !context.failed()) try_target(target);
    }
    if (is_legal) result.refusal = {};
    return result;
}

/// One entry for each name, in definition order.
template <class Context>
std::vector<LegalAction<IdOf<Context>>> list_actions(const Context& context, IdOf<Context> actor) {
    const Rules& rules = context.rules();
    std::vector<LegalAction<IdOf<Context>>> actions;
    for (ActionId id = 0; id < rules.action_count && !context.failed(); ++id) {
        if (!rules.actions[id].is_abstract && rules.find_action(rules.actions[id].name) == id)
            actions.push_back(check_action(context, id, actor));
    }
    return actions;
}

}  // namespace beset::detail
