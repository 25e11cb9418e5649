// The steps that make a roll or an attack, and those that change a roll in the phases around its dice.
#pragma once

#include <beset/detail/engine/health_steps.hpp>
#include <beset/detail/engine/own_attack.hpp>

namespace beset::detail {

/// Makes the roll of a step, as part of its action if it has one, and keeps it as the latest result.
template <class Context>
BESET_OUTLINE void make_step_roll(const StepScope<Context>& scope, const Roll<IdOf<Context>>& request, int modifier) {
    Context& context = scope.context;
    Frame<IdOf<Context>>& frame = scope.frame;
    Scene<IdOf<Context>> scene = make_roll_scene(context, request);
    const bool is_attack = Context::System::vocabulary.is_attack(request.kind.index);
    if (is_attack || request.kind == Context::System::saving_roll) {
        const Origin<IdOf<Context>> origin = scope.get_origin(scope.self);
        origin.mark_scene(scene);
        if (!is_attack) scene.origin = origin.source;
    }
    if (frame.action != nullptr) {
        scene.action = frame.scene.action;
        scene.origin_action = frame.scene.origin_action;
        scene.flags.set(Flag::acting, scope.self == frame.action->request.actor);
    }
    const bool is_at_other = request.target == frame.scene.other;
    frame.registers.outcome =
        resolve_roll(context, request, scene, modifier, frame.reads_totals, is_at_other ? frame.target : nullptr);
    if (frame.action != nullptr && !frame.action->result.roll) frame.action->result.roll = frame.registers.outcome;
}

template <class Context>
BESET_OUTLINE void run_roll(const StepScope<Context>& scope, const Node& step) {
    Roll<IdOf<Context>> request{RollKind{static_cast<std::uint8_t>(step.value)}, scope.self};
    Situation& situation = request.situation;
    if (scope.frame.action != nullptr && find_child(step, Op::as_asked) != nullptr) {
        const Roll<IdOf<Context>>& asked = scope.frame.action->request;
        situation = asked.situation;
        request.bonus = asked.bonus;
        request.dc = asked.dc;
        request.adjustments = asked.adjustments;
    }
    int modifier = 0;
    for (const Node& option : children(step)) {
        if (option.op == Op::against) request.target = scope.find_present(option);
        if (option.size == 1) continue;
        const int number = scope.roll_amount(&option + 1);
        const auto index = static_cast<std::uint8_t>(clamp_to_int(number, 0, 255));
        if (option.op == Op::with_modifier) modifier = number;
        if (option.op == Op::with_dc && !request.dc)
            request.dc = clamp_to_int(number, -max_request_number, max_request_number);
        if (option.op == Op::with_ability && situation.ability == Ability::none)
            situation.ability = static_cast<Ability>(index);
        if (option.op == Op::with_skill && situation.skill == Skill::none) situation.skill = static_cast<Skill>(index);
    }
    situation.flags = situation.flags | scope.get_option_flags(step);
    if (scope.require_known(situation)) make_step_roll(scope, request, modifier);
}

/// Gives `request`, which borrows them, the damage and the keys of its actor's own attack, if it has one.
template <class Context>
void use_own_attack(const Context& context, Roll<IdOf<Context>>& request) {
    const Attack* attack = context.transaction.find_own_attack(request.actor);
    if (attack == nullptr) return;
    request.situation = attack->situation;
    request.bonus = attack->bonus;
    request.damage = attack->damage;
    request.extra_damage = attack->extra_damage;
    (void)validate_request(context, request);
}

/// One attack by `self` on `target`. In an action, the request's flags, arguments, bonus and distance apply to it.
template <class Context>
BESET_OUTLINE void attack_once(const StepScope<Context>& scope, const Node& step, IdOf<Context> target) {
    Context& context = scope.context;
    Frame<IdOf<Context>>& frame = scope.frame;
    if (context.conditions(target).dead) {
        frame.registers.outcome = {};
        return;
    }
    constexpr RollKind kind{static_cast<std::uint8_t>(lowest_bit(Context::System::vocabulary.attack_rolls) % 64)};
    Roll<IdOf<Context>> request{kind, scope.self, target};
    Situation& situation = request.situation;
    DamageParts parts;
    const auto type = scope.template roll_word<DamageType>(step, Op::with_type);
    if (const Node* damage = find_child(step, Op::with_damage)) {
        collect_parts(scope, damage + 1, type, parts);
        if (context.failed()) return;
        request.dealing(parts[0].amount, parts[0].type).extra_damage = {parts.begin() + 1, parts.end()};
    } else {
        use_own_attack(context, request);
        if (type != DamageType::none) situation.type = type;
    }
    if (find_child(step, Op::with_ability) != nullptr)
        situation.ability = scope.template roll_word<Ability>(step, Op::with_ability);
    if (const Node* bonus = find_child(step, Op::with_bonus))
        request.bonus = clamp_to_int(scope.roll_amount(bonus + 1), -max_request_number, max_request_number);
    situation.flags = situation.flags | scope.get_option_flags(step);
    if (frame.action != nullptr && scope.self == frame.action->request.actor) {
        const Roll<IdOf<Context>>& asked = frame.action->request;
        situation.flags = situation.flags | frame.scene.flags;
        situation.at = asked.situation.at;
        if (asked.bonus) request.bonus = asked.bonus;
        request.dc = asked.dc;
        request.adjustments = asked.adjustments;
        if (asked.target == target) situation.distance = asked.situation.distance;
    }
    if (!scope.require_known(situation)) return;
    const std::uint32_t first_job = context.queue.jobs.size();
    make_step_roll(scope, request, 0);
    scope.resolve_jobs(first_job);
    scope.report_target({{}, target, frame.registers.outcome.dealt});
    if (frame.action != nullptr) frame.registers.amount = frame.registers.outcome.dealt;
}

template <class Context>
BESET_OUTLINE void run_attack(const StepScope<Context>& scope, const Node& step) {
    if constexpr (Context::System::vocabulary.attack_rolls == 0)
        return scope.context.fail(Errc::bad_rules,
                                  {scope.frame.name, " attacks, but no roll of this system is an attack"});
    if (scope.is_group(step))
        return visit_targets(
            scope, {}, [&](const StepScope<Context>& inner) { attack_once(inner, step, *inner.frame.scene.other); });
    if (const auto target = scope.find_present(step)) attack_once(scope, step, *target);
}

template <class Context>
void change_roll_before_dice(const StepScope<Context>& scope, const Node& step, BeforeDicePhase<IdOf<Context>>& phase) {
    Context& context = scope.context;
    const Frame<IdOf<Context>>& frame = scope.frame;
    if (step.op == Op::grant_advantage) phase.modifiers.marks.set(Op::advantage);
    if (step.op == Op::impose_disadvantage) phase.modifiers.marks.set(Op::disadvantage);
    if (step.op == Op::retarget && phase.can_retarget && !phase.new_target) {
        phase.new_target = scope.find_present(step);
        if (!phase.new_target) return;
        phase.cancelled = {Refusal::Kind::cancelled, frame.slot, frame.root};
        context.record({.what = Happened::retargeted, .who = phase.roller, .other = phase.new_target});
    }
    if (step.op != Op::boost) return;
    Dice& added = phase.modifiers.added;
    const Dice previous = added;
    context.add_amount(added, &step + 1, scope.evaluation);
    context.record({.what = Happened::boosted,
                    .who = phase.roller,
                    .amount = added.flat - previous.flat,
                    .rolled = added.count() - previous.count()});
}

template <class Context>
void change_roll_after_dice(const StepScope<Context>& scope, const Node& step, AfterDicePhase<IdOf<Context>>& phase) {
    const auto add_operand = [&](int& number) {
        number = saturate(std::int64_t{number} + scope.roll_amount(&step + 1));
    };
    switch (step.op) {
        case Op::boost:
            if (phase.dice.natural != 0) add_operand(phase.dice.total);
            break;
        case Op::reroll:
        case Op::reroll_keep_best: reroll_attempt(scope.context, phase, step.op == Op::reroll_keep_best); break;
        case Op::raise_target: add_operand(phase.target_change); break;
        case Op::shift_degree: add_operand(phase.degree_change); break;
        case Op::succeed:
        case Op::fail: phase.forced_success = step.op == Op::succeed; break;
        default: return;
    }
    update_outcome(scope.context, phase);
    scope.frame.registers.outcome = phase.outcome;
}

/// A step that changes the roll of the phase that its hook is on.
template <class Context>
BESET_OUTLINE void change_roll(const StepScope<Context>& scope, const Node& step) {
    Phase* phase = scope.frame.phase;
    if (phase != nullptr && phase->kind == Phase::Kind::before_dice)
        change_roll_before_dice(scope, step, static_cast<BeforeDicePhase<IdOf<Context>>&>(*phase));
    if (phase != nullptr && phase->kind == Phase::Kind::after_dice)
        change_roll_after_dice(scope, step, static_cast<AfterDicePhase<IdOf<Context>>&>(*phase));
}

}  // namespace beset::detail
