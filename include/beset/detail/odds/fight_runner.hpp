// The steps of a fight, which the simulator samples and the exact solver enumerates.
#pragma once

#include <beset/detail/engine/action_pipeline.hpp>
#include <beset/detail/engine/in_place_transaction.hpp>
#include <beset/detail/engine/turn_order.hpp>
#include <beset/detail/odds/tactic_runner.hpp>
#include <beset/odds/policy.hpp>

namespace beset::detail {

class VictoryCheck {
public:
    /// With no fighters, the fight is never over.
    explicit VictoryCheck(std::span<const Fighter> fighters) : fighters_{fighters} {}

    /// While the two foes that it last found standing still stand, it reads nobody else.
    template <class Context>
    BESET_INLINE bool is_over(const Context& context) {
        if (has_foes_ && get_health(context, foes_[0]) > 0 && get_health(context, foes_[1]) > 0) return false;
        return !fighters_.empty() && !find_foes(context);
    }

    /// After `is_over` returned true: the index of the surviving side, or `no_side`.
    [[nodiscard]] int get_winner() const { return winner_; }

private:
    /// It searches from the last fighter, since ties in targeting go to the first.
    template <class Context>
    BESET_OUTLINE bool find_foes(const Context& context) {
        winner_ = no_side;
        has_foes_ = false;
        for (auto fighter = fighters_.rbegin(); fighter != fighters_.rend() && !has_foes_; ++fighter) {
            if (fighter->side == winner_ || get_health(context, fighter->id) <= 0) continue;
            has_foes_ = std::exchange(winner_, fighter->side) != no_side;
            foes_[has_foes_ ? 1 : 0] = fighter->id;
        }
        return has_foes_;
    }

    std::span<const Fighter> fighters_;
    CreatureId foes_[2] = {};
    bool has_foes_ = false;
    int winner_ = no_side;
};

/// A command that lasts for any number of steps of a fight.
template <GameSystem S, class Transaction>
class FightRunner {
public:
    using System = S;

    /// Borrows all its arguments. `tallies` may be null.
    template <Chance C>
    FightRunner(const Rules& rules, Transaction& transaction, C& chance, NoTrace& trace, VictoryCheck& victory,
                CreatureTally* tallies)
        : context{rules, transaction, chance, trace}, victory_{victory} {
        context.explains_refusals = false;
        context.counts_raises = false;
        context.tallies = tallies;
    }

    /// As `Encounter::apply`. A refusal is not an error.
    BESET_COLD void apply_initial(const InitialApplication& application) {
        Application<CreatureId> options = application.options;
        if (application.rolls_value)
            options.value =
                greater(context.throw_dice({*options.value, context.rules()[application.condition].name}), 0);
        (void)apply_condition(context, application.target, application.condition, options);
        run_queued_hooks(context);
    }

    /// Starts combat, or ends the open turn, and starts the next turn. It pauses when the fight is over, after a
    /// skipped turn, since those can repeat indefinitely, and as `final_round` says.
    BESET_INLINE TurnStatus start_next_turn() {
        const bool is_first = !context.in_combat();
        if (is_first) start_first_round(context, {});
        cursor = {};
        const TurnStatus status = advance_turn(context, is_first, [&](bool is_idle) {
            return (context.world().progress.round >= final_round && pause_after_round()) || is_idle || is_over();
        });
        run_queued_hooks(context);
        if (status == TurnStatus::began) [[likely]]
            cursor.is_past_tactics = skips_tactics;
        else if (status == TurnStatus::nobody_left)
            cursor.pause = Pause::stalled;
        return status;
    }

    /// Makes a step of the creature's tactics, or after them calls `policy` once. False if the turn is over. The
    /// action's queued hooks and infliction are resolved only if `should_resolve(hit)`, where `hit` is the attack if it
    /// has an infliction to apply, or null.
    template <class Policy, class Predicate>
    BESET_INLINE bool call_policy(const Policy& policy, FightSetup& setup, Predicate should_resolve) {
        if (BESET_UNLIKELY(!cursor.is_past_tactics) && !context.world().progress.turn_open) return false;
        if (!BESET_UNLIKELY(!cursor.is_past_tactics) || !follow_tactics(setup)) {
            has_acted = false;
            Actor<FightRunner> actor{*this, setup};
            policy(actor);
            if (!has_acted) return false;
        }
        PreparedAttack* hit = setup.latest_attack;
        if (hit != nullptr && (hit->infliction == nullptr || !resolve_hit_target(*hit))) hit = nullptr;
        if (!should_resolve(hit)) return true;
        run_queued_hooks(context);
        if (hit != nullptr) inflict(*hit->infliction, hit->request.actor, *hit->request.target);
        return true;
    }

    /// False if the action is not legal.
    BESET_OUTLINE bool run_action(ActionPlan<CreatureId>& plan) {
        if (!validate_action(context, plan)) return false;
        execute_action(context, plan);
        return true;
    }

    /// It reads the creatures only if one has changed since the last call.
    BESET_INLINE bool is_over() {
        if (context.change_count == checked_change_count_) [[likely]]
            return false;
        if (victory_.is_over(context)) return true;
        if (!context.rules().has_turn_stats) checked_change_count_ = context.change_count;
        return false;
    }

    using Context = CommandContext<System, Transaction>;
    Context context;
    FightCursor cursor;
    bool has_acted = false;  ///< In the present call of the policy.
    /// From this round on, it pauses at the end of a round if the start of the next could change a creature.
    int final_round = INT32_MAX;
    bool skips_tactics = false;  ///< It may be set if no creature has any.

private:
    /// Takes an entry of the present creature's list, or else hands the turn over to the policy. False if it has no
    /// list, so that the policy acts in the same step.
    BESET_OUTLINE bool follow_tactics(FightSetup& setup) {
        Actor<FightRunner> actor{*this, setup};
        cursor.is_past_tactics = setup.routines[index_of(actor.who())].tactics.empty();
        if (cursor.is_past_tactics) return false;
        has_acted = false;
        setup.latest_attack = nullptr;
        if (actor.can_take_action() && TacticRunner<Context>{context, setup, cursor, actor.who()}.take_first_entry())
            actor.count_action();
        else
            cursor = {.attack_count = cursor.attack_count, .is_past_tactics = true};
        return true;
    }

    /// Whether `attack` hit. Sets the target of its request to the creature that a hook turned it on, if one did.
    BESET_OUTLINE static bool resolve_hit_target(PreparedAttack& attack) {
        if (const auto target = std::exchange(attack.plan.roll.new_target, {})) attack.request.target = target;
        return attack.plan.result.roll && attack.plan.result.roll->success;
    }

    /// Call it after a turn has ended. Returns whether it set `Pause::round_over`.
    BESET_OUTLINE bool pause_after_round() {
        const auto& order = context.world().order;
        const auto has_turn = [&](TurnOrderEntry entry) { return takes_turns(context, entry); };
        const auto has_start_work = [&](TurnOrderEntry entry) {
            return has_turn_work(context, context.conditions(entry.who), CacheFlags::turn_start);
        };
        if (std::any_of(order.begin() + context.world().progress.index + 1, order.end(), has_turn)) return false;
        const bool has_round_hooks = (context.rules().hooked_events & get_event_bits(Event::round_start)) != 0;
        if (!has_round_hooks && std::none_of(order.begin(), order.end(), has_start_work)) return false;
        if (context.extra_turn_count != 0 || !is_anyone_left(context)) return false;
        cursor.pause = Pause::round_over;
        return true;
    }

    BESET_OUTLINE void inflict(const Infliction& infliction, CreatureId attacker, CreatureId target) {
        if (context.conditions(target).dead || context.failed()) return;
        if (const std::optional<RepeatSave>& save = infliction.unless) {
            const Flags flags = Flags{}.set(Flag::magical, infliction.how.magical);
            const bool is_saved =
                roll_save(context, target, *save, {attacker, no_id, infliction.condition, flags}).success;
            run_queued_hooks(context);
            if (is_saved) return;
        }
        Instance<CreatureId> instance;
        if (!context.require(fill_inflicted(context.rules(), infliction, attacker, target, instance))) return;
        (void)apply_instance(context, target, instance, infliction.how.concentration);
        run_queued_hooks(context);
    }

    VictoryCheck& victory_;
    unsigned checked_change_count_ = ~0U;
};

}  // namespace beset::detail
