// house5e: one table's changes to the fifth-edition conditions, with ten levels of exhaustion and rules for hunger.
#pragma once

#include <beset/detail/rulesets/d20/keys.hpp>
#include <beset/detail/rulesets/d20/srd.hpp>
#include <beset/rules/registry.hpp>

namespace beset::d20::definitions {

inline constexpr Local casting_roll{0};
inline constexpr Test is_well_fed = !has("short-rations") && !has("meals-owed");
inline constexpr Amount total_spent = spent(move) + spent(main_action) + spent(bonus_action) + spent(reaction);

/// Forbids `budget` once any other budget in `total_spent` has been spent.
constexpr Effect forbid_after_other_budget(Permit budget) { return forbid(budget).when(total_spent > spent(budget)); }

/// A `condition` is new or replaces that of 5.2, and an `amend` adds to it. A comment names the heading in the house
/// rules that a clause implements.
inline constexpr auto house5e_changes = rulebook(
    drop("baned"), drop("blessed"),

    condition("dazed")
        .summary("Does only one of moving, an action, a bonus action and a reaction, and is slow to defend itself.")
        .effect(
            // Daze
            forbid_after_other_budget(move), forbid_after_other_budget(main_action),
            forbid_after_other_budget(bonus_action), forbid_after_other_budget(reaction),
            // No Concentration
            forbid(Permit::concentrate),
            // Surprised
            disadvantage(initiative),
            // Saving Throws Affected
            disadvantage(save).with(str, dex),
            // Attacks Affected
            advantage(attack).against_bearer())
        // Speech Impaired
        .note("It can speak, but only falteringly.")
        .ruling("The one thing lasts from the start of its turn to the start of its next."),

    amend("invisible")
        // Unseen
        .note("It counts as heavily obscured for hiding, but noise and tracks can give it away."),

    amend("petrified")
        // Poison Immunity
        .effect(immunity().with(poison))
        .note("It is immune to disease; one that it has is suspended.")
        .ruling("It still sees and hears."),

    condition("slowed")
        .summary("Half speed, worse defences, one attack, no reaction, and an action or a bonus action. Spells may "
                 "take two turns.")
        .effect(
            // Slow
            forbid(main_action).when(spent(bonus_action) > 0), forbid(bonus_action).when(spent(main_action) > 0),
            // Attacks Affected
            forbid(attack).when(is(Flag::acting) && spent(strike) > 0),
            // No Reaction
            forbid(reaction),
            // Half Speed
            halve(stats::speed),
            // Lowered AC
            modify(stats::ac, -2),
            // Saving Throws Affected
            modify(save, -2).with(dex))
        // Casting Spell
        .on(before_action, when(doing("cast") && is(args::time, CastingTime::action)), let(casting_roll, dice(1, 20)),
            branch(casting_roll >= 11,
                   in_order(gain("casting").lasts(until_end_of_next_turn(bearer)), tell("delayed"), postpone())))
        .ruling("The casting d20 is unmodified."),
    condition("casting")
        .summary("Has a delayed spell, which takes its next turn's action or is lost.")
        .offers(action("finish-spell")
                    .summary("Completes the delayed spell; with damage, it is a spell attack.")
                    .demands(!fresh, "the spell is not ready until its next turn")
                    .needs(cast)
                    .spends(main_action)
                    .makes_spell(attack, when(has_damage))
                    .does(end_this())),

    condition("exhaustion")
        .alias("exhausted")
        .summary("Each level takes 1 from every d20 roll and from spell DC, and every second level 5 feet of speed; "
                 "the tenth kills.")
        .stacks(10)
        .effect(modify(d20_tests, -stacks), modify(stats::spell_dc, -stacks),
                modify(stats::speed, -5 * (stacks / 2)).when(stacks >= 2))
        .on(applied, when(stacks >= 10), die())
        .on(short_rest, when(is(args::spend) && is_well_fed && stat(stats::hit_dice) > 0),
            change_stat(stats::hit_dice, -1), restack(-1))
        .on(long_rest, when(is_well_fed), restack(choose(stat(stats::hit_dice) > 0, -2, -1)))
        .on(revived, when(stacks >= 10), restack(-1))
        .ruling("A hit die spent on a short rest removes one level and heals nothing. On a long rest, one that is left "
                "is not spent."),
    half_hit_dice_rest_rule,
    rule("recovering")
        .summary("Each recovery from 0 hit points costs a level of exhaustion.")
        .on(events::rose, gain("exhaustion")),
    condition("short-rations").summary("Cannot recover from exhaustion until a full day's food."),
    condition("meals-owed").summary("Cannot recover from exhaustion until a full day's food for each stack.").stacks(),
    condition("fasting")
        .summary("Days running with no food; from the fourth, each adds exhaustion.")
        .is(Trait::internal)
        .stacks()
        .on(applied, when(stacks > 3), gain("exhaustion")),
    rule("eating")
        .summary("Each day's food decides whether exhaustion can be recovered from.")
        .on(day, when(is(args::food, Food::full)), shed("fasting"), shed("short-rations"), shed("meals-owed").stacks(1))
        .on(day, when(is(args::food, Food::half)), shed("fasting"), gain("short-rations"))
        .on(day, when(is(args::food, Food::none)), gain("fasting"), gain("meals-owed"))
        .ruling("The fourth day running with no food adds a level, as does each one after. Half rations break the run "
                "but repay nothing."));

}  // namespace beset::d20::definitions

namespace beset::house5e {

/// The compiled ruleset, for an `Encounter` or a `Referee`. The keys of `d20::keys` are in this namespace too.
inline constexpr const auto& rules =
    registry<d20::System, "house5e", d20::definitions::base, d20::definitions::srd, d20::definitions::house5e_changes>;

using namespace d20::keys;

//! The key of a condition; docs/rulesets/house5e.md has its rules.
inline constexpr Key dazed{"dazed"};
inline constexpr Key slowed{"slowed"};

}  // namespace beset::house5e
