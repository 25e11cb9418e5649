// The features of the pack `abilities`.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/vocabulary.hpp>

namespace beset::abilities::definitions {

inline constexpr Test is_evading = is(Flag::save_halves) && with(dex) && is_able;
inline constexpr Test is_in_own_aura = is_able && (other_is_bearer || ally(other));

inline constexpr auto features = rulebook(
    feature("adamantine-armor")
        .summary("A critical hit on it is an ordinary hit.")
        .effect(deny_critical(attack).against_bearer()),

    feature("aura-of-courage")
        .summary("Unless it is incapacitated, it and its allies within 10 feet cannot be frightened.")
        .gives(aura("in-aura-of-courage", 10).when(is_in_own_aura)),
    condition("in-aura-of-courage")
        .summary("Cannot become frightened, and fear that it already has does nothing.")
        .is(Trait::internal)
        .immune_to("frightened"),

    feature("aura-of-protection")
        .summary("Unless it is incapacitated, it and its allies within 10 feet add its Charisma modifier, at least 1, "
                 "to saves.")
        .gives(aura("in-aura-of-protection", 10).when(is_in_own_aura).value(most(1, get_modifier(stat(stats::cha)))))
        .ruling("Of several, the best applies."),
    condition("in-aura-of-protection")
        .summary("Adds its value to saves.")
        .is(Trait::internal)
        .effect(modify({save, death_save}, value)),

    feature("brave")
        .summary("Has advantage on saves to avoid or end being frightened.")
        .effect(advantage(save).when(against("frightened"))),

    feature("cutting-words")
        .summary(
            "As a reaction, takes its dice from a successful attack or check by a foe that it sees within 60 feet.")
        .takes(Input::dice)
        .on(after_dice, watching(60),
            when(rolling(attack, ability_check) && success && natural > 0 && !ally(other) && other_in_sight),
            choice(can_turn(-value)), spending(reaction), boost(-value))
        .note("It spends a use of Bardic Inspiration, and can lower a damage roll instead."),

    feature("evasion")
        .summary("Unless it is incapacitated, a Dexterity save for half gives no damage if made, and half if failed.")
        .effect(zero(damage_taken).when(is_evading&& is(Flag::save_made)),
                scale(damage_taken, 1, 2).when(is_evading && !is(Flag::save_made))),

    feature("great-weapon-fighting")
        .summary("With a melee weapon in two hands, a 1 or a 2 on a damage die counts as 3.")
        .effect(min_face(damage_dealt, 3).when(is_weapon_hit&& is("two-handed") && !is(Flag::ranged)))
        .ruling("It covers the attack's own dice, and no rider."),

    feature("halfling-luck")
        .summary("Rerolls one d20 that shows 1, once, and keeps the new face.")
        .effect(reroll_low(d20_tests, 1)),

    feature("improved-critical")
        .summary("A weapon attack is critical on a 19 too.")
        .effect(widen_critical(attack, 1).unless(Flag::spell)),

    feature("legendary-resistance")
        .summary("May turn a failed save into a success, as often as its value between long rests.")
        .uses(value)
        .on(after_dice, when(rolling(save, death_save) && !success), priority(1), choice(always), spending_uses(1),
            succeed())
        .ruling("It answers an automatic failure too, and comes after the creature's other choices."),

    feature("magic-resistance")
        .summary("Has advantage on saves against spells and other magic.")
        .effect(advantage(save).when(Flag::magical)),

    feature("pack-tactics")
        .summary("Has advantage on an attack if an ally that is not incapacitated is within 5 feet of the target.")
        .effect(advantage(attack).when(has_ally_by_target)),

    feature("parry")
        .summary("As a reaction to a melee hit, adds its value to its armor class against that attack.")
        .on(after_dice_against, when(rolling(attack) && success && !is(Flag::ranged)), choice(can_turn(-value)),
            spending(reaction), raise_target(value))
        .note("It must hold a weapon."),

    feature("regeneration")
        .summary("Regains its value as its turn starts, if it has at least 1 hit point.")
        .on(turn_start, when(sheet_stat(stats::hp) > 0), heal(value)),

    feature("reliable-talent")
        .summary("On a check in which it is proficient, a d20 below 10 counts as 10.")
        .effect(min_face(ability_check, 10).when(is("proficient"))),

    feature("sneak-attack")
        .summary(
            "Once a turn, adds its dice to a hit with a finesse or ranged weapon that had advantage, or that had no "
            "disadvantage and an able ally within 5 feet of the target.")
        .takes(Input::dice)
        .uses(1, Period::turn)
        .on(dealing_damage, when(is_weapon_hit && (is("finesse") || is(Flag::ranged))),
            when(is(Flag::rolled_advantage) || (!is(Flag::rolled_disadvantage) && has_ally_by_target)),
            spending_uses(1), add_damage(value))
        .ruling("It comes on the first hit of any turn that qualifies. Out of combat it comes on each."),

    feature("uncanny-dodge")
        .summary("As a reaction, halves the damage of a hit by an attacker that it sees.")
        .on(before_damage, when(is(Flag::from_attack) && other_in_sight), choice(always), spending(reaction),
            set_amount(amount / 2))
        .ruling("It halves the total, after resistance."),

    feature("undead-fortitude")
        .summary(
            "When damage would take it to 0 hit points, a Constitution save against 5 plus the damage leaves it at 1, "
            "unless the damage is radiant or critical.")
        .on(events::before_fall, unless(with(radiant) || is(Flag::critical_hit) || is(Flag::loss)),
            roll(save).with(con).dc(5 + amount), branch(success, cancel()))
        .ruling("The DC counts overkill, and any radiant part defeats it."));

}  // namespace beset::abilities::definitions
