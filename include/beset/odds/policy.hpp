// Policies choose the actions in a `Fight`. `policy(actor)` is called repeatedly during a turn and takes at most one
// action in each call; the turn ends when it takes none. A creature's tactics come before the first call. Its choice
// must depend only on what `actor` returns, because threads share the policy and exact odds replay it.
#pragma once

#include <beset/detail/engine/action_pipeline.hpp>
#include <beset/detail/odds/fight_setup.hpp>
#include <beset/play/commands.hpp>

namespace beset {

/// A policy that takes more actions in one turn fails with `Errc::limit`.
inline constexpr int max_actions_per_turn = 10'000;

/// The queries that a policy may make, as on `Evaluator`. It omits the round number, which exact odds do not track. Ids
/// must be in the fight's position.
template <class Run>
class PolicyView {
public:
    /// Internal: `Actor::oracle` makes one.
    explicit PolicyView(const typename Run::Context& context) : context_{context} {}

    //! As the member of `Evaluator` with that name.
    [[nodiscard]] const Rules& rules() const { return context_.rules(); }
    [[nodiscard]] const auto& load(CreatureId id) const { return context_.load(id); }
    [[nodiscard]] const auto& conditions(CreatureId id) const { return context_.conditions(id); }
    [[nodiscard]] bool has(CreatureId id, ConditionId condition) const { return context_.has(id, condition); }
    [[nodiscard]] int stacks(CreatureId id, ConditionId condition) const { return context_.stacks(id, condition); }
    [[nodiscard]] int stat(CreatureId id, Stat which) const { return context_.stat(id, which); }
    [[nodiscard]] bool can(CreatureId id, Permit permit) const { return context_.can(id, permit); }
    /// Whether the line of sight and the permits of both creatures let `viewer` see `target`.
    [[nodiscard]] bool can_see(CreatureId viewer, CreatureId target) const {
        return detail::can_see(context_, viewer, target, no_id);
    }

private:
    const typename Run::Context& context_;
};

/// A policy's interface to the creature whose turn it is. It is valid for one call of the policy.
template <class Run>
class Actor {
public:
    /// The creature whose turn it is.
    [[nodiscard]] CreatureId who() const { return id_; }
    /// The queries on the present state. It borrows from the actor.
    [[nodiscard]] PolicyView<Run> oracle() const { return PolicyView<Run>{context_}; }
    /// By the policy, in this turn.
    [[nodiscard]] int actions_taken() const { return run_.cursor.action_count; }
    /// In this turn, with those of its tactics.
    [[nodiscard]] int attacks_made() const { return run_.cursor.attack_count; }
    /// In this call of the policy. A refused action does not count, unless its cost was paid.
    [[nodiscard]] bool has_acted() const { return run_.has_acted; }

    /// Calls `visit(foe, health)` for each living foe with health above 0, in order of id.
    template <class Visit>
    BESET_INLINE void each_foe(Visit visit) const {
        for (const detail::Fighter& fighter : setup_.fighters) {
            if (fighter.side == routine_.side) continue;
            if (const int health = detail::get_health(context_, fighter.id); health > 0) visit(fighter.id, health);
        }
    }

    /// Calls `visit(ally, health)` for each living creature of its side, itself included, in order of id.
    template <class Visit>
    void each_ally(Visit visit) const {
        for (const detail::Fighter& fighter : setup_.fighters) {
            if (fighter.side == routine_.side && !context_.conditions(fighter.id).dead)
                visit(fighter.id, detail::get_health(context_, fighter.id));
        }
    }

    /// False if its routine is empty, it is forbidden to attack any target, or the attack's budget is spent.
    [[nodiscard]] BESET_INLINE bool has_attack_left() const {
        const detail::CreatureCache& cache = conditions_.cache;
        return (!setup_.attack_budget || Run::System::left(context_, id_, *setup_.attack_budget) > 0) &&
               routine_.attack_count != 0 &&
               (cache.forbidden_permits & ~cache.conditional_permits & setup_.attack_permits) == 0;
    }

    /// Takes the ruleset's `attack` action with the next attack of its routine.
    BESET_INLINE Verdict attack(CreatureId target) {
        if (routine_.attack_count == 0 || !detail::require_creature(context_, target, "target") || !can_take_action())
            return {{Refusal::Kind::unavailable}};
        detail::PreparedAttack& next =
            routine_.attacks[lesser<std::uint32_t>(run_.cursor.attack_count, routine_.attack_count - 1)];
        setup_.latest_attack = &next;
        detail::retarget_action(context_, setup_.attack_action, target, next.request, next.plan);
        if (run_.run_action(next.plan)) [[likely]] {
            count_action();
            ++run_.cursor.attack_count;
        }
        return next.plan.result;
    }

    /// Takes the ruleset's `stand` action, if it is available.
    BESET_INLINE Verdict stand() {
        if (((conditions_.cache.conditions | 1) & setup_.stand_owners) == 0) [[likely]]
            return {{Refusal::Kind::unavailable}};
        for (ActionId action = setup_.stand_action; action != no_id; action = context_.rules().actions[action].next) {
            const ConditionId owner = context_.rules().actions[action].owner;
            if (owner == no_id || context_.has(id_, owner)) return {take_action(setup_.stand_action, by(id_)).refusal};
        }
        return {{Refusal::Kind::unavailable}};
    }

    /// Takes any action, as `Encounter::act` does. An unknown action or an invalid request fails the whole analysis.
    Verdict act(Key name, const Roll<CreatureId>& request) { return act_on(name, request, {}); }

    /// The same at several targets or at a point, as `Encounter::act_on` does.
    Verdict act_on(Key name, Roll<CreatureId> request, const Aim<CreatureId>& aim) {
        if (!aim.targets.empty()) request.target = aim.targets[0];
        const ActionId action = detail::find_requested_action(context_, name, request, aim);
        if (action == no_id) return {{Refusal::Kind::unavailable}};
        return {take_action(action, request, &aim).refusal};
    }

private:
    friend Run;

    BESET_INLINE Actor(Run& run, detail::FightSetup& setup)
        : run_{run},
          context_{run.context},
          setup_{setup},
          id_{context_.world().progress.current},
          routine_{setup.routines[index_of(id_)]},
          conditions_{context_.conditions(id_)} {}

    BESET_INLINE ActionResult take_action(ActionId action, const Roll<CreatureId>& request,
                                          const Aim<CreatureId>* aim = nullptr) {
        if (!can_take_action()) return {{Refusal::Kind::unavailable}};
        setup_.latest_attack = nullptr;
        const ActionResult result = detail::take_action(context_, action, request, aim);
        if (result.is_paid()) count_action();
        return result;
    }

    BESET_INLINE void count_action() {
        run_.has_acted = true;
        ++run_.cursor.action_count;
    }

    BESET_INLINE bool can_take_action() const {
        return (!has_acted() && actions_taken() != max_actions_per_turn) ||
               context_.require(make_limit_error(has_acted()));
    }

    BESET_COLD static OptionalError make_limit_error(bool has_acted) {
        if (has_acted)
            return make_optional_error(Errc::bad_value, {"a policy may take only one action each time it is called"});
        return make_optional_error(
            Errc::limit, {"limit of ", std::to_string(max_actions_per_turn),
                          " actions in one turn exceeded: an action costs nothing, or a hook refills its budget"});
    }

    Run& run_;
    typename Run::Context& context_;
    detail::FightSetup& setup_;
    CreatureId id_;
    detail::FightSetup::Routine& routine_;
    const typename Run::Context::Component& conditions_;
};

/// The default policy: stand up, then attack the valid target with the least health, or on a tie the lowest id.
struct WeakestFirst {
    /// Takes at most one action.
    template <class Run>
    BESET_INLINE void operator()(Actor<Run>& actor) const {
        if (actor.actions_taken() == 0)
            actor.stand();
        else if (!actor.has_attack_left())
            return;
        if (actor.has_acted()) return;
        Target weakest{INT32_MAX, actor.who()};
        actor.each_foe([&](CreatureId foe, int health) {
            if (health < weakest.first) weakest = {health, foe};
        });
        if (weakest.second == actor.who()) return;
        const Verdict verdict = actor.attack(weakest.second);
        if (!actor.has_acted() && verdict.refusal.kind != Refusal::Kind::spent && actor.has_attack_left())
            attack_another(actor, weakest.second);
    }

private:
    using Target = std::pair<int, CreatureId>;  ///< Its health and id.

    template <class Run>
    BESET_COLD static void attack_another(Actor<Run> actor, CreatureId refused) {
        std::vector<Target> targets;
        actor.each_foe([&](CreatureId foe, int health) { targets.emplace_back(health, foe); });
        std::sort(targets.begin(), targets.end());
        for (const auto& [health, foe] : targets) {
            if (foe != refused && !actor.has_acted()) actor.attack(foe);
        }
    }
};

}  // namespace beset
