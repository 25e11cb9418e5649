// The actions and the weapon masteries of the pack `abilities`, each with the condition that it leaves.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/vocabulary.hpp>

namespace beset::abilities::definitions {

inline constexpr Test can_dodge = is_able && stat(stats::speed) > 0;
inline constexpr Test is_strength_attack = with(str) && !is(Flag::spell);
inline constexpr Amount rage_damage = choose(stat(stats::level) >= 16, 4, choose(stat(stats::level) >= 9, 3, 2));
inline constexpr Amount best_reroll = choose(Flag::rolled_disadvantage, other_natural, 20);
inline constexpr Test can_reroll_succeed =
    (total - natural + best_reroll >= target_number && (best_reroll > 1 || rolling(ability_check, save))) ||
    (best_reroll == 20 && rolling(attack, death_save));
inline constexpr Step extend_rage = set_scratch(1);

inline constexpr auto actions = rulebook(
    action("bardic-inspiration")
        .summary("Gives another creature a die: a d6, or from level 5 a d8, from 10 a d10 and from 15 a d12.")
        .like("on-another")
        .range(60)
        .spends(bonus_action)
        .does(gain("bardic-inspiration").value(dice(1, 6 + 2 * least(stat(stats::level) / 5, 3))).to(other))
        .note("Its uses are not counted."),
    condition("bardic-inspiration")
        .summary("Once in the next hour, it may add its dice to a d20 roll that has failed.")
        .takes(Input::dice)
        .default_value(dice(1, 6))
        .stacking(Stacking::exclusive)
        .lasts(rounds(1 * hours))
        .on(after_dice, when(is_failed_d20_roll), choice(can_turn(value)), boost(value), end_this()),

    action("disengage")
        .summary("Its moves in this turn offer no opportunity attack.")
        .targets(0)
        .spends(main_action)
        .does(gain("disengaged")),
    condition("disengaged")
        .summary("Its moves offer no opportunity attack.")
        .lasts(this_turn())
        .effect(forbid(permits::provoke)),
    rule("leaving-reach")
        .summary("A creature that moves out of a foe's reach offers it an opportunity attack.")
        .on(before_move, watching(5), when(end_distance > 5 && !ally(other) && may(permits::provoke).of(other)),
            take("opportunity-attack").to(other).choice(always))
        .ruling("Only the two ends of a move count, and the attack comes before it leaves."),

    action("dodge").summary("Dodges until its next turn starts.").targets(0).spends(main_action).does(gain("dodging")),
    condition("dodging")
        .summary("Attackers that it sees have disadvantage, and it has advantage on Dexterity saves, unless it is "
                 "incapacitated or at speed 0.")
        .lasts(until_start_of_next_turn(bearer))
        .effect(disadvantage(attack).against_bearer().when(can_dodge&& other_in_sight),
                advantage(save).with(dex).when(can_dodge)),

    action("help")
        .summary("Distracts a foe within 5 feet, for an ally's next attack on it.")
        .like("on-another")
        .range(5)
        .spends(main_action)
        .does(gain("helped-against").to(other)),
    end_on_next_attack(condition("helped-against")
                           .summary("The next attack on it by an ally of the source has advantage.")
                           .lasts(until_start_of_next_turn(source))
                           .effect(advantage(attack).against_bearer().when(ally(source).of(other))),
                       when(ally(source).of(other))),

    condition("heroic-inspiration")
        .summary("Once, it may reroll the d20 that counted in a roll that has failed.")
        .stacking(Stacking::exclusive)
        .on(after_dice, when(is_failed_d20_roll), choice(can_reroll_succeed), reroll(), end_this())
        .ruling("With advantage or disadvantage the other d20 stays, and may count instead."),

    action("rage")
        .summary("Enters a rage.")
        .targets(0)
        .spends(bonus_action)
        .does(gain("raging"))
        .note("Its uses are not counted."),
    condition("raging")
        .summary(
            "Resists weapon damage, has advantage on Strength checks and saves, and adds 2 to the damage of Strength "
            "attacks, or from level 9 3 and from 16 4. It cannot cast or concentrate. It ends after 10 minutes, or "
            "with a "
            "later turn in which it does not attack a foe, call for a save or extend it.")
        .stacking(Stacking::exclusive)
        .lasts(rounds(10 * minute))
        .lasts_while(is_able)
        .effect(resistance().with(bludgeoning, piercing, slashing), advantage({ability_check, save}).with(str),
                modify(damage_dealt, rage_damage).when(is(Flag::from_attack) && is_strength_attack),
                forbid({cast, cantrip, Permit::concentrate}))
        .on(rolled, when(rolling(attack) && own_turn && !ally(other)), extend_rage)
        .on(forced_save, when(own_turn && !ally(other)), extend_rage)
        .on(turn_end, branch(scratch == 0 && !fresh, end_this(), set_scratch(0)))
        .offers(
            action("rage").summary("Extends the rage by a round.").targets(0).spends(bonus_action).does(extend_rage))
        .note("Heavy armor ends it."),

    action("reckless-attack")
        .summary("Attacks recklessly until its next turn starts. It costs nothing.")
        .targets(0)
        .does(gain("reckless")),
    condition("reckless")
        .summary("Its Strength attacks have advantage, and so do attacks on it.")
        .lasts(until_start_of_next_turn(bearer))
        .effect(advantage(attack).when(is_strength_attack), advantage(attack).against_bearer()));

constexpr Guard when_attacking_with(Mastery mastery, const Test& test) {
    return when(is("mastery", mastery) && rolling(attack) && test);
}

inline constexpr auto masteries = rulebook(
    rule("graze-mastery")
        .summary("A miss still deals the modifier of the attack's ability, of the attack's type.")
        .on(rolled, when_attacking_with(Mastery::graze, !success && !has("diverted") && ability_modifier > 0),
            deal(ability_modifier).to(other).as_incoming()),

    condition("diverted")
        .summary("Its present attack hit something other than its target, and so is no miss.")
        .is(Trait::internal)
        .on(rolled, priority(1), end_this()),

    rule("sap-mastery")
        .summary("A hit spoils the target's next attack.")
        .on(rolled, when_attacking_with(Mastery::sap, success), gain("sapped").to(other)),
    condition("sapped")
        .summary("Its next attack before the source's next turn has disadvantage.")
        .accepts(Input::source)
        .lasts(until_start_of_next_turn(source))
        .effect(disadvantage(attack))
        .ends_on(rolled, when(rolling(attack))),

    rule("slow-mastery")
        .summary("A hit that deals damage takes 10 feet of speed.")
        .on(rolled, when_attacking_with(Mastery::slow, amount > 0), gain("hindered").to(other)),
    condition("hindered")
        .summary("Is 10 feet slower until the source's next turn starts, however often it is hit.")
        .accepts(Input::source)
        .lasts(until_start_of_next_turn(source))
        .effect(modify(stats::speed, -10)),

    rule("topple-mastery")
        .summary("A hit knocks the target prone, unless it makes a Constitution save against 8, the modifier of the "
                 "attack's "
                 "ability and the proficiency bonus.")
        .on(rolled, when_attacking_with(Mastery::topple, success && !dead.of(other)),
            gain("prone").to(other).save(con).dc(8 + ability_modifier + proficiency_bonus)),

    rule("vex-mastery")
        .summary("A hit that deals damage gives advantage to the attacker's next attack on that target.")
        .on(rolled, when_attacking_with(Mastery::vex, amount > 0), gain("vexed").to(other)),
    end_on_next_attack(
        condition("vexed")
            .summary("The source's next attack on it, before the end of the source's next turn, has advantage.")
            .lasts(until_end_of_next_turn(source))
            .effect(advantage(attack).against_bearer().when(other_is_source)),
        when(other_is_source)));

}  // namespace beset::abilities::definitions
