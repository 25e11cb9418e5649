// The base layer of every d20 ruleset: sight, falling, death, concentration, rest and the ordinary actions.
#pragma once

#include <beset/detail/rulesets/d20/attribution.hpp>
#include <beset/rules/definition.hpp>
#include <beset/systems/d20.hpp>

namespace beset::d20::definitions {

using namespace dsl;
using permits::be_seen, permits::bonus_action, permits::cantrip, permits::cast, permits::hear, permits::interaction,
    permits::move, permits::reaction, permits::see, permits::speak, permits::strike, permits::weapon_strike;

inline constexpr Permit main_action = permits::action;

inline constexpr Subjects d20_tests{attack, ability_check, save, initiative, death_save};
/// Initiative is a Dexterity check.
inline constexpr Subjects ability_checks{ability_check, initiative};
/// A death save is a saving throw.
inline constexpr Subjects attacks_and_saves{attack, save, death_save};

constexpr Definition make_falling_rule(const Test& is_grounded, const char* summary) {
    return rule("falling")
        .summary(summary)
        .ruling("It is no longer flying until the host says so again.")
        .on(changed, when(sheet_stat(stats::flying) > 0 && is_grounded), set_stat(stats::flying, 0), tell("falls"));
}

constexpr Definition make_concentration_condition(const Amount& save_dc) {
    return condition("concentrating")
        .summary(
            "Sustains an effect. Damage calls for a Constitution save; when it ends, so does all that it sustains.")
        .is(Trait::sustaining)
        .lasts_while(may(Permit::concentrate))
        .on(harmed, when(stacks_of("failures") < 3), roll(save).with(con).dc(save_dc),
            branch(!success, shed("concentrating")))
        .ruling(
            "The save is made even when temporary hit points take all the damage. Starting to concentrate again ends "
            "it, even if the new effect is refused, and so does the end of the last thing it sustains.");
}

constexpr Definition make_long_rest_rule(const Amount& hit_dice_regained, const char* summary) {
    const Amount hit_dice = sheet_stat(stats::hit_dice);
    return rule("resting")
        .summary(summary)
        .on(before_long_rest, when(sheet_stat(stats::hp) == 0), cancel())
        .on(long_rest, priority(1), heal(stat(stats::max_hp)), set_stat(stats::temp, 0),
            set_stat(stats::hit_dice, most(hit_dice, least(stat(stats::level), hit_dice + hit_dice_regained))))
        .ruling(
            "It ends temporary hit points. One that is begun at 0 hit points gives nothing, though its hours pass.");
}

inline constexpr Definition half_hit_dice_rest_rule = make_long_rest_rule(
    most(1, stat(stats::level) / 2), "A long rest restores all hit points, and half the hit dice (at least one).");

inline constexpr Test is_massive_damage = amount >= stat(stats::max_hp) && !is(Flag::loss);
inline constexpr Step die_or_begin_dying = branch(is(stats::monster) || is_massive_damage, die(), gain("dying"));

constexpr Definition make_death_save_counter(const char* name, const char* summary) {
    return condition(name).summary(summary).is(Trait::internal).is(Trait::counter).stacks(3).lasts_while(has("dying"));
}

inline constexpr Test is_tiny = stat(stats::size) == 0;
/// The bearer is two or more sizes smaller than the source.
inline constexpr Test is_two_sizes_smaller = stat(stats::size) + 2 <= stat(stats::size).of(source);

inline constexpr Amount movement_cost = distance * (stat(stats::step_cost) + stat(stats::drag_cost).of(other));
inline constexpr Test may_drag = other_is_bearer || has_from_bearer("grappled").of(other);

inline constexpr auto base = rulebook(
    srd51_attribution, srd52_attribution,
    rule("line-of-sight")
        .summary("It is hard to hit what you cannot see, and easy to hit what cannot see you.")
        .effect(disadvantage(attack).when(Flag::unseeing), advantage(attack).when(Flag::unseen)),
    make_falling_rule(has("prone") || has("incapacitated") || stat(stats::speed) == 0,
                      "A flier falls when it is prone, incapacitated or at speed 0."),
    make_long_rest_rule(stat(stats::level), "A long rest restores all hit points and hit dice."),
    rule("zero-hit-points")
        .summary("Reaching 0 hit points kills a monster, and anyone whose leftover damage is their maximum or more. "
                 "Others begin dying.")
        .on(events::fell, die_or_begin_dying)
        .on(events::hurt_while_down, when(is(stats::monster) || !has("dying")), die_or_begin_dying)
        .on(events::max_hp_zero, unless(has("without-hit-points")), gain("without-hit-points"))
        .ruling("A maximum of 0 hit points kills. A monster never makes death saves."),
    condition("without-hit-points")
        .summary("Its maximum is 0 hit points, which kills it.")
        .is(Trait::internal)
        .lasts_while(stat(stats::max_hp) == 0 && !dead)
        .on(onset, die()),

    condition("dying")
        .summary("At 0 hit points, with a death save as each turn starts until healed, stable or dead.")
        .includes("death-blows")
        .lasts_while(!dead)
        .on(turn_start, unless(has("stable") || is(stats::monster)), priority(1), roll(death_save))
        .on(rolled, when(rolling(death_save) && !has("stable")),
            branch(critical, in_order(heal(1), shed("dying")),
                   branch(success, gain("successes"), gain("failures").stacks(choose(fumble, 2, 1)))))
        .ends_on(events::rose)
        .ends_on(healed)
        .ruling("The DC is 10. A natural 1 is two failures, and a natural 20 restores 1 hit point. Damage that "
                "temporary hit points absorb is still a failure."),
    condition("death-blows")
        .summary("Harm at 0 hit points is a failed death save, or two if critical, and ends stable.")
        .is(Trait::internal)
        .on(events::hurt_while_down,
            branch(is_massive_damage, die(),
                   in_order(shed("stable"), gain("failures").stacks(choose(Flag::critical_hit, 2, 1))))),
    make_death_save_counter("successes", "Death saves made. The third stabilises.")
        .on(applied, when(stacks >= 3), gain("stable")),
    make_death_save_counter("failures", "Death saves failed. The third kills.").on(applied, when(stacks >= 3), die()),
    condition("stable")
        .summary("Still dying, but makes no death saves until hurt again. Both counts start afresh. After 1d4 hours it "
                 "regains 1 hit point.")
        .lasts_while(has("dying"))
        .on(onset, shed("successes"), shed("failures"))
        .on(hour, branch(scratch == 0, set_scratch(dice(1, 4))), set_scratch(scratch - 1),
            branch(scratch == 0, heal(1)))
        .ruling("The hours are rolled when time first passes. Turns do not count, and the hours of a rest do."),
    make_concentration_condition(least(30, most(10, amount / 2))),

    action("action").summary("Spends the action on something that the rules here do not model.").spends(main_action),
    action("bonus-action").summary("Spends the bonus action.").spends(bonus_action),
    action("reaction").summary("Spends the reaction.").spends(reaction).anytime(),
    action("attack")
        .summary("Makes one attack; an action buys as many as the sheet's attacks.")
        .needs(main_action)
        .spends(strike)
        .makes(attack),
    action("opportunity-attack")
        .summary("Makes one attack as a reaction, on a target that it can see.")
        .demands(other_in_sight, "it cannot see the target")
        .spends(reaction)
        .anytime()
        .makes(attack),
    action("cast")
        .summary("Casts a spell of a level and a casting time; with damage, it is a spell attack.")
        .needs(cast, when(arg(args::level) > 0))
        .needs(cantrip, when(arg(args::level) == 0))
        .spends(main_action, 1, when(is(args::time, CastingTime::action)))
        .spends(bonus_action, 1, when(is(args::time, CastingTime::bonus_action)))
        .spends(reaction, 1, when(is(args::time, CastingTime::reaction)))
        .anytime(when(is(args::time, CastingTime::reaction)))
        .makes_spell(attack, when(has_damage))
        .reports("delayed"),
    action("interact")
        .summary("Draws, stows, picks up or uses an object: free once a turn, and otherwise an action.")
        .spends(interaction, 1, when(can(interaction)))
        .spends(main_action, 1, unless(can(interaction))),
    action("move")
        .summary("Moves a distance, dragging the target if there is one.")
        .demands(may_drag, "only a creature that it grapples can be dragged")
        .spends(move, movement_cost));

}  // namespace beset::d20::definitions
