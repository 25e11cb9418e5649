// The conditions of the System Reference Document 5.2 that modular5e also uses; srd.hpp has the others. A comment names
// the heading in the rulebook's entry that the next clauses implement.
// This work includes material from the System Reference Document 5.2 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/d20/condition_actions.hpp>

namespace beset::d20::definitions {

inline constexpr Definition charmed =
    condition("charmed")
        .summary("Cannot attack, cast at or damage the charmer, who has the upper hand socially.")
        .effect(
            // Can't Harm the Charmer
            forbid(attack).when(other_is_source), forbid({cast, cantrip}).when(other_is_source),
            zero(damage_dealt).when(other_is_source && !is(Flag::area)),
            // Social Advantage
            advantage(ability_check).against_bearer().when(is(Flag::social) && other_is_source))
        .note("It also cannot aim any other harmful ability or magical effect at the charmer.")
        .ruling("Its areas, and the ticks of conditions that it caused, still damage the charmer.");

inline constexpr Definition deafened = condition("deafened")
                                           .summary("Cannot hear, and fails checks that need hearing.")
                                           // Can't Hear
                                           .effect(forbid(hear), auto_fail(ability_check).when(Flag::needs_hearing));

inline constexpr Definition exhaustion =
    condition("exhaustion")
        .alias("exhausted")
        .summary(
            "Each level takes 2 from every d20 roll and 5 feet from speed; the sixth kills. A long rest removes one, "
            "and so does revival.")
        // Exhaustion Levels
        .stacks(6)
        .on(applied, when(stacks >= 6), die())
        .effect(
            // D20 Tests Affected
            modify(d20_tests, -2 * stacks),
            // Speed Reduced
            modify(stats::speed, -5 * stacks))
        // Removing Exhaustion Levels
        .on(long_rest, restack(-1))
        // From the entry on death
        .on(revived, when(stacks >= 1), restack(-1));

inline constexpr Definition incapacitated =
    condition("incapacitated")
        .summary("Can take no action, bonus action or reaction, and cannot concentrate.")
        .effect(
            // Inactive
            forbid({main_action, bonus_action, reaction, interaction, cast, cantrip}), forbid(attack),
            // No Concentration
            forbid(Permit::concentrate),
            // Speechless
            forbid(speak),
            // Surprised
            disadvantage(initiative));

inline constexpr Definition invisible =
    condition("invisible")
        .summary("Cannot be seen without a special sense.")
        .effect(
            // Surprise
            advantage(initiative),
            // Concealed
            forbid(be_seen).unless(Flag::sensed),
            // Attacks Affected
            disadvantage(attack).against_bearer().unless(Flag::sensed), advantage(attack).unless(Flag::sensed))
        .note(
            "Effects that need to see their target cannot affect it, and what it wears and carries is concealed too.");

// The rulebook has these as two spells and a glossary term, not as conditions.

inline constexpr Definition baned =
    condition("baned")
        .summary("Subtracts its dice from attacks and saves.")
        .takes(Input::dice)
        .effect(modify(attacks_and_saves, -value))
        .ruling("Death saves count, and checks do not. It is rolled once, after any added dice.");

inline constexpr Definition blessed =
    condition("blessed")
        .summary("Adds its dice to attacks and saves.")
        .takes(Input::dice)
        .effect(modify(attacks_and_saves, value))
        .ruling("Death saves count, and checks do not. It is rolled once, however many d20s are.");

inline constexpr Definition bloodied = condition("bloodied")
                                           .summary("At half its hit points or fewer.")
                                           .derived(2 * sheet_stat(stats::hp) <= stat(stats::max_hp))
                                           .only_if(never)
                                           .ruling("It follows hit points, and cannot be applied or removed.");

}  // namespace beset::d20::definitions
