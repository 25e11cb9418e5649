// The features of the pack `abilities` that a class or an origin limits by uses or points.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/vocabulary.hpp>

namespace beset::abilities::definitions {

inline constexpr Local reduction{0};
inline constexpr Amount focus_dc = 8 + get_modifier(stat(stats::wis)) + proficiency_bonus;
inline constexpr Test has_focus = uses_left("monks-focus") > 0;

inline constexpr auto class_features = rulebook(
    feature("action-surge")
        .summary("May take one more action in its turn, once between rests, or from level 17 twice.")
        .uses(choose(stat(stats::level) >= 17, 2, 1), Period::short_rest)
        .offers(action("action-surge")
                    .summary("Gains an action for this turn. It costs nothing else.")
                    .targets(0)
                    .demands(in_combat && !has("surging"), "it surges once in a turn of combat")
                    .spends_uses("action-surge")
                    .does(gain("surging")))
        .note("The further action cannot be magic."),
    condition("surging")
        .summary("Has one more action in this turn.")
        .lasts(this_turn())
        .effect(modify(stats::actions, 1)),

    feature("deflect-attacks")
        .summary("As a reaction, takes 1d10, its Dexterity modifier and its level from the damage of a hit that is in "
                 "part bludgeoning, piercing or slashing. If none is left, a focus point turns it on the attacker.")
        .on(taking_damage, when(is(Flag::from_attack) && with(bludgeoning, piercing, slashing)), choice(always),
            spending(reaction), let(reduction, dice(1, 10) + get_modifier(stat(stats::dex)) + stat(stats::level)),
            add_damage(-most(reduction, 0)),
            branch(reduction >= amount && has_focus && other_in_sight && distance <= choose(Flag::ranged, 60, 5),
                   ask("redirect-attack", in_order(spend_uses("monks-focus", 1),
                                                   deal(dice(2, 6 + 2 * least((stat(stats::level) + 1) / 6, 3)) +
                                                        get_modifier(stat(stats::dex)))
                                                       .as_incoming()
                                                       .to(other)
                                                       .save(dex)
                                                       .dc(focus_dc)
                                                       .save_negates()))
                       .by_default(always)))
        .ruling("It comes before resistance, and only the attack's own damage counts for the redirection.")
        .note("The redirected attack may go to another creature."),

    feature("indomitable")
        .summary(
            "May reroll a failed save and add its level: once between long rests, from level 13 twice, and from 17 "
            "three times.")
        .uses(choose(stat(stats::level) >= 17, 3, choose(stat(stats::level) >= 13, 2, 1)))
        .on(after_dice, when(rolling(save, death_save) && !success && natural > 0), choice(always), spending_uses(1),
            reroll(), boost(stat(stats::level))),

    feature("monks-focus")
        .summary("Has a focus point for each level, which any rest restores.")
        .uses(stat(stats::level), Period::short_rest),

    feature("relentless-endurance")
        .summary("Once between long rests, it may drop to 1 hit point in place of 0, unless it is killed outright.")
        .uses(1)
        .on(events::before_fall, when(amount - sheet_stat(stats::temp) - sheet_stat(stats::hp) < stat(stats::max_hp)),
            choice(always), spending_uses(1), cancel()),

    feature("stunning-strike")
        .summary("Once a turn, a focus point makes a melee hit stun until its next turn starts. A Constitution save "
                 "leaves the target reeling instead.")
        .uses(1, Period::turn)
        .on(rolled, when(rolling(attack) && success && !is(Flag::spell) && !is(Flag::ranged)),
            when(has_focus && !dead.of(other)), choice(!has("stunned").of(other)), spending_uses(1),
            spend_uses("monks-focus", 1),
            gain("stunned").to(other).save(con).dc(focus_dc).lasts(until_start_of_next_turn(bearer)),
            branch(success, gain("reeling").to(other)))
        .note("It needs a monk weapon or an unarmed strike."),
    condition("reeling")
        .summary("Has half its speed until the source's next turn starts, and the next attack on it has advantage.")
        .lasts(until_start_of_next_turn(source))
        .effect(halve(stats::speed), advantage(attack).against_bearer().when(scratch == 0))
        .on(was_hit, set_scratch(1))
        .on(was_missed, set_scratch(1)));

}  // namespace beset::abilities::definitions
