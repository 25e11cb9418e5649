// The base rules that savage's conditions assume: situational modifiers, Wounds and Soak, Jokers, and injuries.
#pragma once

#include <beset/rules/definition.hpp>
#include <beset/systems/savage.hpp>

namespace beset::savage::definitions {

using namespace dsl;

inline constexpr Subjects trait_rolls{trait, attack};
inline constexpr Test is_wild_card = is(stats::wild_card);

inline constexpr Amount attackers_by_target = count_near(1, ally(bearer) && may(permits::gang_up)).of(other);

/// Restricts `effect` to requests that have arguments and satisfy `is_applicable`.
constexpr Effect require_arguments(const Effect& effect, const Test& is_applicable) {
    return effect.when(is(Flag::has_args) && is_applicable);
}

// The durations of an injury, which it stores as its value.
inline constexpr int permanent = 0;
inline constexpr int until_healed = 1;
inline constexpr int for_a_day = 2;

inline constexpr Local injury_duration{0};

constexpr Definition make_injury(const char* name, const char* summary) {
    return condition(name)
        .summary(summary)
        .accepts(Input::number)
        .stacking(Stacking::cumulative)
        .lasts_while(value != until_healed || has("wounded"));
}

constexpr Definition make_die_type_injury(const char* name, const char* summary, Stat stat_id) {
    return make_injury(name, summary).effect(modify(stat_id, -2).each());
}

/// Requires `injury_duration` to be set.
constexpr Step inflict_injury(const char* name) {
    return gain(name).value(injury_duration).lasts(rounds(choose(injury_duration == for_a_day, 24 * 600, 0)));
}

// clang-format off
inline constexpr Step roll_injury = table(dice(2, 6),
    row(2, 2),  // No effect on the rules
    row(3, 4, inflict_injury("injured-arm")),
    row(5, 9, table(dice(1, 6),
        row(1, 2, inflict_injury("injured-agility")),
        row(3, 4, inflict_injury("injured-vigor")),
        row(5, 6, inflict_injury("injured-strength")))),
    row(10, 11, inflict_injury("injured-leg")),
    row(12, 12, table(dice(1, 6),
        row(1, 3, inflict_injury("scarred")),
        row(4, 5, inflict_injury("injured-eye")),
        row(6, 6, inflict_injury("injured-smarts")))));
// clang-format on

inline constexpr auto base = rulebook(
    rule("multi-action")
        .summary("Each action declared beyond the first takes 2 from all of them.")
        .effect(require_arguments(modify(trait_rolls, -2 * (arg(args::actions) - 1)), arg(args::actions) > 1),
                modify(trait_rolls, -2 * (spent(permits::declared) - 1))
                    .when(is(Flag::acting) && spent(permits::declared) > 1 && arg(args::actions) == 1))
        .ruling("The turn's first action declares how many there are, three at most."),
    rule("gang-up")
        .summary("Each further attacker next to the target adds 1 to melee attacks, up to 4.")
        .effect(
            require_arguments(modify(attack, least(4, arg(args::gang_up))),
                              arg(args::gang_up) > 0 && !is(Flag::ranged)),
            modify(attack, least(4, attackers_by_target))
                .when(is(Flag::measured) && !is(Flag::ranged) && arg(args::gang_up) == 0 && attackers_by_target > 0))
        .ruling("Where the attacker and the target are placed, the attackers are its allies next to the target who may "
                "gang up. "
                "A number that the host gives replaces that count."),

    rule("cover")
        .summary("Cover takes its size from attacks.")
        .effect(require_arguments(modify(attack, -arg(args::cover)).group("cover"), arg(args::cover) > 0)),
    rule("wounding")
        .summary("Damage that reaches Toughness shakes, and each 4 over it is a Wound. A Benny buys a Vigor roll to "
                 "soak Wounds.")
        .on(events::before_wounds, when(amount > 0 && stat(stats::bennies) > 0), priority(1),
            ask("soak", in_order(change_stat(stats::bennies, -1), roll(trait).with(vigor),
                                 branch(success, set_amount(amount - 1 - raises)),
                                 branch(amount == 0, in_order(shed("shaken"), cancel()))))
                .by_default(always))
        .on(events::struck, gain("shaken"), gain("wounded").stacks(amount))
        .ruling("The Soak roll takes no penalty from the new Wounds. Its success and each raise cancel one, and "
                "cancelling all of them also ends shaken. Odds and simulation always soak."),
    rule("mending")
        .summary("Healing counts Wounds. Healing any ends incapacitation and bleeding out.")
        .on(before_heal,
            set_amount(least(amount, choose(!is_wild_card && stacks_of("fatigue") < 3 && has("incapacitated"), 1,
                                            stacks_of("wounded")))))
        .on(healed, shed("wounded").stacks(amount), shed("incapacitated"), shed("bleeding-out"))
        .ruling("The Wound that felled an Extra can be healed, though it is not kept as a stack."),
    rule("jokers").summary("A Joker's bonus lasts for its round.").on(events::drew_joker, gain("joker")),
    condition("joker")
        .summary("Adds 2 to trait and damage rolls this round.")
        .is(Trait::relentless)
        .effect(modify(trait_rolls, 2), modify(damage_dealt, 2))
        .ends_on(round_start)
        .ends_on(combat_end),
    condition("the-drop")
        .summary("Attacks on it add 4 to the roll and to the damage.")
        .effect(modify(attack, 4).against_bearer().group("opening"), modify(damage_taken, 4).when(Flag::from_attack)),

    make_injury("injured-arm", "An arm is out of use.")
        .note("The host picks the arm, and rules on what cannot be done without it."),
    make_die_type_injury("injured-agility", "Agility loses a die type.", stats::agility),
    make_die_type_injury("injured-vigor", "Vigor loses a die type.", stats::vigor),
    make_die_type_injury("injured-strength", "Strength loses a die type.", stats::strength),
    make_injury("injured-leg", "Pace falls by 1.").effect(modify(stats::pace, -1).each()),
    make_injury("scarred", "A wound to the head has left a scar.").note("The host rules on how others react."),
    make_injury("injured-eye", "An eye is blinded.").note("The host rules on what the loss of sight costs."),
    make_die_type_injury("injured-smarts", "Smarts loses a die type.", stats::smarts),

    action("action").summary("Spends an action on something that the rules here do not model.").spends(permits::action),
    action("attack").summary("Makes one attack.").spends(permits::action).makes(attack),
    action("move").summary("Moves some inches of Pace.").spends(permits::move, distance));

}  // namespace beset::savage::definitions
