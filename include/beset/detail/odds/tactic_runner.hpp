// Tries one entry of a creature's priority list.
#pragma once

#include <beset/detail/odds/fight_setup.hpp>

namespace beset::detail {

template <class Context>
class TacticRunner {
public:
    /// Borrows its arguments.
    TacticRunner(Context& context, FightSetup& setup, FightCursor& cursor, CreatureId actor)
        : context_{context}, setup_{setup}, cursor_{cursor}, actor_{actor} {}

    /// Takes the first entry that is legal and whose test holds. False if there is none.
    bool take_first_entry() {
        std::uint64_t entry_bit = 1;
        for (PreparedTactic& tactic : setup_.routines[index_of(actor_)].tactics) {
            if ((cursor_.spent_tactics & entry_bit) == 0 && !context_.failed() && try_entry(tactic, entry_bit))
                return true;
            entry_bit <<= 1U;
        }
        return false;
    }

private:
    bool try_entry(PreparedTactic& tactic, std::uint64_t entry_bit) {
        const bool is_routine = tactic.action == setup_.attack_action;
        PreparedAttack& attack =
            tactic.attacks[is_routine ? lesser<std::size_t>(cursor_.attack_count, tactic.attacks.size() - 1) : 0];
        Roll<CreatureId>& request = attack.request;
        const IdList<CreatureId> targets = select_targets(tactic, request);
        if (targets.empty()) return false;
        const Aim<CreatureId> aim = aim_request(tactic, {targets.begin(), targets.size()}, request);
        PendingAction<Context> action{context_, tactic.action, request, &aim};
        if (!action.is_legal() || !passes_test(tactic, action.plan, targets[0])) return false;
        if (is_free(action.plan)) cursor_.spent_tactics |= entry_bit;
        attack.plan.result = action.execute();
        attack.plan.roll.new_target = action.plan.roll.new_target;
        if (is_routine) ++cursor_.attack_count;
        if (request.target) setup_.latest_attack = &attack;
        return true;
    }

    /// The creatures that `targeting` chooses among, in order of preference.
    [[nodiscard]] IdList<CreatureId> list_candidates(Targeting targeting) const {
        const bool lists_allies = targeting == Targeting::weakest_ally || targeting == Targeting::allies;
        const int side = setup_.routines[index_of(actor_)].side;
        std::vector<std::pair<int, CreatureId>> ranked;
        for (const Fighter& fighter : setup_.fighters) {
            if ((fighter.side == side) != lists_allies || context_.conditions(fighter.id).dead) continue;
            const int health = get_health(context_, fighter.id);
            if (lists_allies || health > 0)
                ranked.emplace_back(targeting == Targeting::strongest_foe ? -health : health, fighter.id);
        }
        context_.add_work(std::ssize(setup_.fighters));
        std::sort(ranked.begin(), ranked.end());
        IdList<CreatureId> candidates;
        for (const auto& [rank, id] : ranked) candidates.push_back(id);
        return candidates;
    }

    /// A group has those at whom the action is legal, up to its limit.
    IdList<CreatureId> select_targets(const PreparedTactic& tactic, Roll<CreatureId>& request) const {
        IdList<CreatureId> targets;
        if (tactic.targeting == Targeting::self) {
            targets.push_back(actor_);
            return targets;
        }
        const bool is_group = tactic.targeting == Targeting::foes || tactic.targeting == Targeting::allies;
        int max_count = 1;
        for (const CreatureId& candidate : list_candidates(tactic.targeting)) {
            if (std::ssize(targets) >= max_count) break;
            if (is_group) {
                const Aim<CreatureId> aim = aim_request(tactic, {&candidate, 1}, request);
                const PendingAction<Context> trial{context_, tactic.action, request, &aim};
                if (trial.plan.result.refusal.kind == Refusal::Kind::spent) break;
                if (!trial.is_legal()) continue;
                max_count = evaluate_target_limit(trial.plan);
            }
            targets.push_back(candidate);
        }
        return targets;
    }

    /// Sets the target of `request`. The result borrows `targets`, which must not be empty.
    Aim<CreatureId> aim_request(const PreparedTactic& tactic, Group<CreatureId> targets,
                                Roll<CreatureId>& request) const {
        const bool is_self = tactic.targeting == Targeting::self;
        request.target = is_self ? std::nullopt : std::optional{targets[0]};
        const bool needs_centre = context_.rules().actions[tactic.action].needs_centre;
        return {is_self ? Group<CreatureId>{} : targets,
                needs_centre ? context_.conditions(targets[0]).coordinates : std::nullopt};
    }

    [[nodiscard]] int evaluate_target_limit(const ActionPlan<CreatureId>& plan) const {
        if (plan.info->max_targets == 0) return plan.info->area != 0 ? max_amount : 1;
        return context_.evaluate(context_.rules().code + plan.info->max_targets + 1,
                                 make_context(plan.roll.scene, plan.instance, plan.slot));
    }

    [[nodiscard]] bool passes_test(const PreparedTactic& tactic, const ActionPlan<CreatureId>& plan,
                                   CreatureId first_target) const {
        if (tactic.test.empty()) return true;
        const Scene<CreatureId> scene = make_scene_toward(context_, plan.roll.scene, first_target);
        return context_.evaluate(tactic.test.data(), make_context(scene, no_instance<CreatureId>)) != 0;
    }

    /// Whether it spends nothing that is limited.
    [[nodiscard]] bool is_free(const ActionPlan<CreatureId>& plan) const {
        const auto is_limited = [&](const auto& cost) {
            return cost.amount > 0 && Context::System::left(context_, actor_, cost.budget) < unlimited;
        };
        return std::none_of(plan.costs.begin(), plan.costs.end(), is_limited) &&
               std::none_of(plan.counter_costs.begin(), plan.counter_costs.end(),
                            [](const auto& cost) { return cost.amount > 0; });
    }

    Context& context_;
    FightSetup& setup_;
    FightCursor& cursor_;
    CreatureId actor_;
};

}  // namespace beset::detail
