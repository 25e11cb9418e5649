// The conditions of the System Reference Document 5.2, which srd51 and house5e then change. A comment names the heading
// in the rulebook's entry that the next clauses implement. A bare name is a record of shared_conditions.hpp.
// This work includes material from the System Reference Document 5.2 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/d20/shared_conditions.hpp>

namespace beset::d20::definitions {

inline constexpr auto srd = rulebook(
    baned, blessed,

    condition("blinded")
        .summary("Cannot see, fails checks that need sight, attacks badly and is easy to hit.")
        .effect(
            // Can't See
            forbid(see).unless(Flag::sensing),
            auto_fail(ability_check).when(is(Flag::needs_sight) && !is(Flag::sensing)),
            // Attacks Affected
            advantage(attack).against_bearer().unless(Flag::sensing), disadvantage(attack).unless(Flag::sensing))
        .ruling("It sees a creature of which it has true sight, and attacks between the two are unaffected."),

    charmed, deafened, exhaustion,

    condition("frightened")
        .summary("Attacks and checks suffer while it can see a source of fear, and it cannot move toward one.")
        .effect(
            // Ability Checks and Attacks Affected
            disadvantage({ability_check, initiative, attack}).when(source_in_sight),
            // Can't Approach
            forbid(move).when(toward_source)),

    condition("grappled")
        .summary(
            "Held in place by a grappler, who may drag it along, until it escapes or the grappler is incapacitated, "
            "dead or gone.")
        .effect(
            // Speed 0
            zero(stats::speed),
            // Attacks Affected
            disadvantage(attack).unless(other_is_source),
            // Movable
            modify(stats::drag_cost, 1).when(other_is_source && !(is_tiny || is_two_sizes_smaller)))
        // From the entry on grappling
        .accepts(Input::dc)
        .invites(make_escape_action("grappled").when(other_is_bearer))
        .lasts_while(!(dead || has("incapacitated")).of(source))
        .note("The host removes it when something takes the bearer out of the grappler's reach.")
        .ruling("Each grappler counts separately. A grapple with no DC is escaped at 10."),

    incapacitated, invisible,

    condition("paralyzed")
        .alias("paralysed")
        .summary("Helpless and motionless; hits from next to it are critical.")
        // Incapacitated
        .includes("incapacitated")
        .effect(
            // Speed 0
            zero(stats::speed),
            // Saving Throws Affected
            auto_fail(save).with(str, dex),
            // Attacks Affected
            advantage(attack).against_bearer(),
            // Automatic Critical Hits
            auto_critical(attack).against_bearer().when(within(5))),

    condition("petrified")
        .summary("Turned to stone: helpless, but resistant to all damage and immune to being poisoned.")
        // Turned to Inanimate Substance
        .note("Its nonmagical gear turns with it; it weighs ten times as much and does not age.")
        // Incapacitated
        .includes("incapacitated")
        .effect(
            // Speed 0
            zero(stats::speed),
            // Attacks Affected
            advantage(attack).against_bearer(),
            // Saving Throws Affected
            auto_fail(save).with(str, dex),
            // Resist Damage
            resistance())
        // Poison Immunity
        .immune_to("poisoned"),

    condition("poisoned")
        .summary("Attacks and checks suffer.")
        // Ability Checks and Attacks Affected
        .effect(disadvantage({attack, ability_check, initiative})),

    condition("prone")
        .summary("On the ground: it crawls and attacks badly, and is easy to hit from next to it but hard from afar.")
        // Restricted Movement
        .offers(make_stand_action(stat(stats::speed) / 2))
        .effect(modify(stats::step_cost, 1),
                // Attacks Affected
                disadvantage(attack), advantage(attack).against_bearer().when(within(5)),
                disadvantage(attack).against_bearer().unless(within(5))),

    condition("restrained")
        .summary("Cannot move, attacks and dodges badly, and is easy to hit.")
        .effect(
            // Speed 0
            zero(stats::speed),
            // Attacks Affected
            advantage(attack).against_bearer(), disadvantage(attack),
            // Saving Throws Affected
            disadvantage(save).with(dex)),

    condition("stunned")
        .summary("Incapacitated and easy to hit, though it can still move.")
        // Incapacitated
        .includes("incapacitated")
        .effect(
            // Saving Throws Affected
            auto_fail(save).with(str, dex),
            // Attacks Affected
            advantage(attack).against_bearer()),

    condition("unconscious")
        .summary("Helpless, prone and unaware; hits from next to it are critical.")
        // Inert
        .includes("incapacitated", "prone")
        .inflicts("prone")
        .on(onset, tell("drops-items"))
        .effect(
            // Speed 0
            zero(stats::speed),
            // Attacks Affected
            advantage(attack).against_bearer(),
            // Saving Throws Affected
            auto_fail(save).with(str, dex),
            // Automatic Critical Hits
            auto_critical(attack).against_bearer().when(within(5)),
            // Unaware
            forbid({see, hear}), auto_fail(ability_check).when(is(Flag::needs_sight) || is(Flag::needs_hearing)))
        .ruling("It wakes prone. Being unaware, it fails checks that need sight or hearing."),

    amend("dying").includes("unconscious"));

}  // namespace beset::d20::definitions
