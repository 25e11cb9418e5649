// modular5e's primitive conditions, from Addled to Weakened.
#pragma once

#include <beset/detail/rulesets/d20/shared_conditions.hpp>

namespace beset::d20::definitions {

inline constexpr Subjects ability_rolls{attack, ability_check, initiative, save};

/// An action by the bearer or by someone next to it that ends `condition_name`.
constexpr ActionDefinition make_first_aid_action(const char* name, const char* condition_name, const char* summary) {
    return action(name)
        .summary(summary)
        .demands(within(5), "it must be within 5 feet")
        .spends(main_action)
        .does(shed(condition_name));
}

/// Immobilises the bearer until it has taken a total of `max_damage` damage for which `is_counted` holds.
constexpr Definition make_breakable_restraint(const char* name, const Test& is_counted, int max_damage) {
    return condition(name)
        .includes("immobilised", "defenceless")
        .on(damaged, when(is_counted), each_instance,
            branch(scratch + amount >= max_damage, end_this(), set_scratch(scratch + amount)))
        .ruling("The damage is a running total, after resistance and vulnerability. Whoever acts makes the check.");
}

inline constexpr auto modular5e_primitives = rulebook(
    condition("addled")
        .summary("Rolls that use the mind suffer.")
        .effect(disadvantage(ability_rolls).with(intel, wis, cha)),
    baned,
    condition("bewildered")
        .summary("Can cast only cantrips that take one action.")
        .effect(forbid(cast), forbid(cantrip).unless(is(args::time, CastingTime::action))),
    blessed, bloodied,
    condition("bleeding")
        .summary("Loses its value in hit points as each of its turns ends, until it regains any.")
        .takes(Input::dice)
        .on(turn_end, lose(value))
        .ends_on(healed)
        .invites(make_first_aid_action("staunch", "bleeding", "Ends the bleeding.").note("It takes a healer's kit."))
        .ruling("The loss is not damage: resistance, temporary hit points and concentration are untouched, and it "
                "never kills outright."),
    condition("burning")
        .summary("Takes its value as damage of its type as each of its turns ends.")
        .takes(Input::dice)
        .accepts(Input::type, fire)
        .on(turn_end, harm(value).type(tag))
        .invites(make_first_aid_action("extinguish", "burning", "Puts out all flames and scrapes off all acid."))
        .note("The host removes it when something else, such as water, douses it.")
        .ruling("The strongest of each damage type ticks. With no type it is fire."),
    condition("clumsy").summary("Its attacks have disadvantage.").effect(disadvantage(attack)),
    condition("dazed")
        .summary("Moves or acts but not both, and has no bonus action.")
        .effect(forbid(main_action).when(spent(move) > 0), forbid(move).when(spent(main_action) > 0),
                forbid(bonus_action))
        .ruling("Whichever it starts first rules out the other. It keeps its reaction."),
    condition("defenceless")
        .alias("defenseless")
        .summary("Attacks against it have advantage.")
        .effect(advantage(attack).against_bearer()),
    condition("distracted").summary("Has no reaction.").effect(forbid(reaction)),
    condition("enfeebled").summary("Rolls that use Strength suffer.").effect(disadvantage(ability_rolls).with(str)),
    make_breakable_restraint("entangled", with(fire, slashing), 10)
        .summary("Caught in vines or ropes, until freed or dealt 10 fire or slashing damage.")
        .invites(make_escape_action("entangled"))
        .ruling("One escape deals with one condition: entangled first, then frozen, then grappled."),
    make_breakable_restraint("frozen", with(bludgeoning, fire), 20)
        .summary("Locked in ice, until freed or dealt 20 bludgeoning or fire damage. Bludgeoning damage is doubled.")
        .effect(vulnerability().with(bludgeoning))
        .invites(make_escape_action("frozen", uses_strength, "it takes a Strength check"))
        .ruling("The doubling is vulnerability to a damage type, not the condition called vulnerable."),
    condition("immobilised")
        .alias("immobilized")
        .summary("Its speed is 0, whatever its bonuses.")
        .effect(zero(stats::speed), forbid(move)),
    condition("impaired").summary("Its ability checks have disadvantage.").effect(disadvantage(ability_checks)),
    condition("incorporeal")
        .summary("Resists nonmagical attacks.")
        .effect(resistance().when(is(Flag::from_attack) && !is(Flag::magical)))
        .note("It passes through objects and creatures, but must end its move in an empty space.")
        .ruling("Damage that is not from an attack, such as a tick or a fall, is not resisted."),
    condition("infested")
        .summary("Its value grows by 10 as each of its turns starts, and kills it on passing its hit points.")
        .includes("distracted", "slowed", "dazed")
        .on(turn_start, each_instance, set_value(value + 10))
        .on(changed, when(value > stat(stats::hp)), die())
        .on(health_changed, when(value > stat(stats::hp)), die())
        .invites(action("purge")
                     .summary("Ends the infestation, which then deals its value.")
                     .demands(direct, "another condition keeps it infested")
                     .spends(main_action)
                     .does(shed("infested"), harm(value)))
        .note("Restorative magic ends it harmlessly: the host removes it.")
        .ruling("Death is tested whenever the value or hit points change. A purge deals damage of no type."),
    condition("marked")
        .summary("Its attacks on anyone but the marker have disadvantage. A new mark replaces the old.")
        .stacking(Stacking::exclusive)
        .effect(disadvantage(attack).unless(other_is_source)),
    condition("off-balance").summary("Rolls that use Dexterity suffer.").effect(disadvantage(ability_rolls).with(dex)),
    condition("shocked")
        .summary("Drops what it holds, and needs an action to handle any object.")
        .includes("dazed", "defenceless")
        .effect(forbid(interaction))
        .on(onset, tell("drops-items")),
    condition("sickened").summary("Its Constitution saves have disadvantage.").effect(disadvantage(save).with(con)),
    condition("slowed").summary("Its speed is halved.").effect(halve(stats::speed)),
    condition("staggered")
        .summary("Makes at most one weapon attack on its own turn.")
        .effect(forbid(attack).when(is(Flag::acting) && !is(Flag::spell) && own_turn && spent(weapon_strike) > 0)),
    condition("vulnerable").summary("Every hit on it is critical.").effect(auto_critical(attack).against_bearer()),
    condition("weakened")
        .summary("Deals half damage.")
        .effect(scale(damage_dealt, 1, 2).when(is(Flag::spell) || !is(Flag::area)))
        .ruling("The halving comes before resistance. It does not touch the ticks of conditions that it caused, nor an "
                "area that is no spell."));

}  // namespace beset::d20::definitions
