// The phases around the dice of a roll: what hooks may do before them, and to the result after them.
#pragma once

#include <beset/detail/engine/event_dispatcher.hpp>

namespace beset::detail {

/// The phase of `before_roll` and `attacked`.
template <class Id>
struct BeforeDicePhase : Phase {
    BeforeDicePhase(Id roller_id, Modifiers& roll_modifiers) : roller{roller_id}, modifiers{roll_modifiers} {
        kind = Kind::before_dice;
    }
    Id roller;
    Modifiers& modifiers;
    bool can_retarget = false;
    std::optional<Id> new_target;
};

/// The phase of `after_dice` and `after_dice_against`. `outcome` follows from the other members.
template <class Id>
struct AfterDicePhase : Phase {
    AfterDicePhase(const Trial<Id>& roll_trial, const Outcome& initial)
        : trial{roll_trial}, dice{initial}, reported{initial} {
        kind = Kind::after_dice;
        outcome = initial;
    }
    const Trial<Id>& trial;
    Outcome dice;      ///< The result by the dice, with the rerolls and the boosts so far.
    Outcome reported;  ///< The result in the latest record.
    int target_change = 0;
    int degree_change = 0;
    std::optional<bool> forced_success;
};

/// The degrees of success are a fumble, a failure, a success, and a critical or a raise.
template <GameSystem System>
constexpr void shift_degree(Outcome& outcome, int change) {
    const bool is_highest = outcome.critical || outcome.raises > 0;
    const int degree = clamp_to_int(std::int64_t{change} + (outcome.success ? 2 + is_highest : !outcome.fumble), 0, 3);
    outcome.fumble = degree == 0;
    outcome.success = degree >= 2;
    outcome.critical = degree == 3 && !System::has_raises;
    outcome.raises = degree == 3 && System::has_raises ? greater(outcome.raises, 1) : 0;
}

constexpr void deny_critical(const Modifiers& modifiers, Outcome& outcome) {
    if (!modifiers.marks.has(Op::deny_critical)) return;
    outcome.critical = false;
    outcome.raises = 0;
}

/// Sets `phase.outcome`. The number to beat is read again, since a hook may have applied a condition that changes it.
template <class Context>
BESET_OUTLINE void update_outcome(Context& context, AfterDicePhase<IdOf<Context>>& phase) {
    using System = typename Context::System;
    const Trial<IdOf<Context>>& trial = phase.trial;
    Outcome outcome = phase.dice;
    if (outcome.natural != 0 && outcome.target_number != unset) {
        const int current = System::get_target_number(context.for_system(), trial.scene, trial.request,
                                                      static_cast<Contributions<IdOf<Context>>*>(nullptr));
        outcome.target_number =
            saturate(std::int64_t{current != unset ? current : outcome.target_number} + phase.target_change);
        System::judge(trial, outcome);
    }
    if (phase.forced_success && *phase.forced_success != outcome.success) {
        outcome = {true,
                   *phase.forced_success,
                   false,
                   false,
                   outcome.total,
                   outcome.natural,
                   0,
                   0,
                   outcome.target_number,
                   outcome.other_natural};
        if (outcome.success && trial.modifiers.auto_critical()) shift_degree<System>(outcome, 1);
    }
    outcome.is_decided |= phase.forced_success.has_value();
    if (phase.degree_change != 0) shift_degree<System>(outcome, phase.degree_change);
    deny_critical(trial.modifiers, outcome);
    phase.outcome = outcome;
}

template <class Context>
BESET_OUTLINE void finish_revision(Context& context, Phase& base) {
    auto& phase = static_cast<AfterDicePhase<IdOf<Context>>&>(base);
    update_outcome(context, phase);
    const Outcome previous = std::exchange(phase.reported, phase.outcome);
    if (previous == phase.outcome) return;
    const Scene<IdOf<Context>>& scene = phase.trial.scene;
    context.record({.what = Happened::revised,
                    .who = scene.bearer,
                    .other = scene.other,
                    .amount = previous.target_number,
                    .rolled = previous.total,
                    .kind = scene.kind,
                    .ability = scene.ability,
                    .outcome = phase.outcome});
}

/// Makes the attempt that counted again. The other attempt of an advantage or a disadvantage stays.
template <class Context>
BESET_OUTLINE void reroll_attempt(Context& context, AfterDicePhase<IdOf<Context>>& phase, bool keeps_best) {
    Outcome& dice = phase.dice;
    if (dice.natural == 0) return;
    const Trial<IdOf<Context>>& trial = phase.trial;
    const Modifiers single{.boost = trial.modifiers.boost, .min_face = trial.modifiers.min_face};
    const Outcome repeated = Context::System::roll(
        context.for_system(), Trial<IdOf<Context>>{trial.request, trial.scene, single, true, true, true});
    // A fumble is worse than any face.
    const int previous_rank = dice.fumble ? 0 : dice.natural;
    const int repeated_rank = repeated.fumble ? 0 : repeated.natural;
    if (keeps_best && repeated_rank <= previous_rank) return;
    const int other = dice.other_natural;
    const bool keeps_other =
        other >= 0 && (trial.modifiers.mode() == Mode::disadvantage ? other < repeated_rank : other > repeated_rank);
    const int natural = keeps_other ? greater(other, 1) : repeated.natural;
    if (keeps_other) dice.other_natural = repeated_rank;
    dice.fumble = keeps_other ? other == 0 : repeated.fumble;
    dice.total = saturate(std::int64_t{dice.total} + natural - std::exchange(dice.natural, natural));
}

}  // namespace beset::detail
