// srd51: the conditions of the System Reference Document 5.1, as changes to those of 5.2.
// This work includes material from the System Reference Document 5.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/d20/keys.hpp>
#include <beset/detail/rulesets/d20/srd.hpp>
#include <beset/rules/registry.hpp>

namespace beset::d20::definitions {

/// A `condition` replaces that of 5.2, and an `amend` adds to it. The clauses follow the order of the 5.1 entry.
inline constexpr auto srd51_changes = rulebook(
    make_falling_rule(has("prone") || stat(stats::speed) == 0, "A flier falls when it is prone or at speed 0."),
    half_hit_dice_rest_rule, make_concentration_condition(most(10, amount / 2)).ruling("The DC has no upper limit."),

    condition("exhaustion")
        .alias("exhausted")
        .summary("Six cumulative levels, from worse checks to death. A long rest removes one, if fed.")
        .stacks(6)
        .effect(disadvantage(ability_checks),                       // Level 1
                halve(stats::speed).when(stacks >= 2),              // Level 2
                disadvantage(attacks_and_saves).when(stacks >= 3),  // Level 3
                halve(stats::max_hp).when(stacks >= 4),             // Level 4
                zero(stats::speed).when(stacks >= 5))               // Level 5
        .on(applied, when(stacks >= 6), die())                      // Level 6
        .on(long_rest, unless(has("unfed")), restack(-1))
        .on(revived, when(stacks >= 6), restack(-1)),
    condition("unfed").summary("Ate nothing on its latest day.").is(Trait::internal),
    rule("eating")
        .summary("A day without food keeps a long rest from removing exhaustion, until a day with some.")
        .on(day, branch(is(args::food, Food::none), gain("unfed"), shed("unfed"))),

    // Its attacks are unaffected, and being Tiny does not make it easier to drag.
    condition("grappled")
        .summary(
            "Held in place by a grappler, who may drag it along, until it escapes or the grappler is incapacitated, "
            "dead or gone.")
        .effect(zero(stats::speed))
        .lasts_while(!(dead || has("incapacitated")).of(source))
        .note("The host removes it when something takes the bearer out of the grappler's reach.")
        // From the rules for grappling
        .accepts(Input::dc)
        .invites(make_escape_action("grappled").when(other_is_bearer))
        .effect(modify(stats::drag_cost, 1).when(other_is_source && !is_two_sizes_smaller))
        .ruling("Each grappler counts separately. A grapple with no DC is escaped at 10."),

    // It can speak, and its initiative is unaffected.
    condition("incapacitated")
        .summary("Can take no action, bonus action or reaction, and cannot concentrate.")
        .effect(forbid({main_action, bonus_action, reaction, interaction, cast, cantrip, Permit::concentrate}),
                forbid(attack))
        .ruling("It forbids bonus actions too."),

    // Its initiative is unaffected, and a special sense does not cancel the effects on attacks.
    condition("invisible")
        .summary("Cannot be seen without a special sense.")
        .effect(forbid(be_seen).unless(Flag::sensed), disadvantage(attack).against_bearer(), advantage(attack))
        .note("Effects that need to see their target cannot affect it, and what it wears and carries is concealed too.")
        .note("It counts as heavily obscured for hiding, but noise and tracks can give it away.")
        .ruling("Its effects on attacks hold even against those who see it."),

    amend("paralyzed").effect(forbid(speak)),

    amend("petrified")
        .effect(forbid(speak),
                // Unaware of its surroundings
                forbid({see, hear}), auto_fail(ability_check).when(is(Flag::needs_sight) || is(Flag::needs_hearing)),
                // Immune to poison and disease
                immunity().with(poison))
        .note("It is immune to disease; one that it has is suspended."),

    // It cannot move.
    condition("stunned")
        .summary("Incapacitated, rooted to the spot and easy to hit.")
        .includes("incapacitated")
        .note("It can speak, but only falteringly.")
        .effect(zero(stats::speed), auto_fail(save).with(str, dex), advantage(attack).against_bearer()),

    amend("unconscious").effect(forbid(speak)));

}  // namespace beset::d20::definitions

namespace beset::srd51 {

/// The compiled ruleset, for an `Encounter` or a `Referee`. The keys of `d20::keys` are in this namespace too.
inline constexpr const auto& rules =
    registry<d20::System, "srd51", d20::definitions::base, d20::definitions::srd, d20::definitions::srd51_changes>;

using namespace d20::keys;

//! The key of a condition; docs/rulesets/srd51.md has its rules.
inline constexpr Key baned{"baned"};
inline constexpr Key blessed{"blessed"};

}  // namespace beset::srd51
