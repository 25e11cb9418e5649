// The spells of the pack `abilities` that heal, protect or strengthen, each with the condition that it leaves.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/spellcasting.hpp>

namespace beset::abilities::definitions {

inline constexpr auto support_spells = rulebook(
    spell("aid", 2)
        .summary("Three creatures gain 5 hit points and as much maximum, and 5 more for each level above the second.")
        .range(30)
        .targets(3)
        .does(gain("aid").value(5 + 5 * extra_levels).to(targets)),
    condition("aid")
        .summary("Its hit points and their maximum are higher by its value.")
        .default_value(5)
        .lasts(rounds(8 * hours))
        .effect(modify(stats::max_hp, value))
        .on(applied, heal(value)),

    spell("barkskin", 2, CastingTime::bonus_action)
        .summary("Hardens a creature's skin.")
        .range(touch)
        .does(gain("barkskin").to(other)),
    condition("barkskin")
        .summary("Its armor class is at least 17.")
        .lasts(rounds(1 * hours))
        .effect(at_least(stats::ac, 17)),

    spell("bless", 1)
        .summary("Three creatures, and one more for each level above the first, add a d4 to attacks and saves.")
        .range(30)
        .targets(3 + extra_levels)
        .concentration()
        .does(gain("blessed").value(dice(1, 4)).lasts(rounds(1 * minute)).to(targets)),

    spell("blur", 2).summary("Blurs the caster's outline.").targets(0).concentration().does(gain("blur")),
    condition("blur")
        .summary("Attacks on it have disadvantage, unless the attacker has true sight of it.")
        .lasts(rounds(1 * minute))
        .effect(disadvantage(attack).against_bearer().unless(Flag::sensed)),

    spell("cure-wounds", 1)
        .summary("Heals 2d8 for each level, plus the casting modifier.")
        .range(touch)
        .does(heal(dice(2 * spell_level, 8) + casting_modifier).to(other)),

    spell("death-ward", 4)
        .summary("Wards a creature against one fall.")
        .range(touch)
        .does(gain("death-ward").to(other)),
    condition("death-ward")
        .summary("The first time it would drop to 0 hit points, it drops to 1 instead.")
        .stacking(Stacking::exclusive)
        .lasts(rounds(8 * hours))
        .on(events::before_fall, priority(-1), cancel(), end_this())
        .note("It also negates an effect that kills without damage.")
        .ruling("It stops massive damage."),

    spell("divine-favor", 1, CastingTime::bonus_action)
        .summary("Makes the caster's weapons radiant.")
        .targets(0)
        .does(gain("divine-favor")),
    condition("divine-favor")
        .summary("Its weapon hits deal a further 1d4 radiant damage.")
        .lasts(rounds(1 * minute))
        .on(dealing_damage, when(is_weapon_hit), add_damage(dice(1, 4)).type(radiant)),

    spell("guidance", 0)
        .summary("Guides a creature in the skill that is given.")
        .range(touch)
        .concentration()
        .does(gain("guidance").tag(stated_skill).to(other)),
    condition("guidance")
        .summary("Adds a d4 to every check with its skill.")
        .takes(Input::skill)
        .lasts(rounds(1 * minute))
        .effect(modify(ability_check, dice(1, 4)).when(stated_skill == tag)),

    spell("haste", 3)
        .summary("Quickens a creature.")
        .like("by-sight")
        .range(30)
        .concentration()
        .does(gain("haste").to(other)),
    condition("haste")
        .summary(
            "Has double speed, +2 armor class, advantage on Dexterity saves and one more attack. It leaves lethargic.")
        .lasts(rounds(1 * minute))
        .uses(1, Period::round)
        .effect(twice(stats::speed), modify(stats::ac, 2), advantage(save).with(dex))
        .on(ended, gain("lethargic"))
        .offers(action("haste-attack")
                    .summary("Makes one more attack in its turn.")
                    .needs(main_action)
                    .spends_uses("haste")
                    .makes(attack))
        .note("The further action can instead be to dash, disengage, hide or use an object."),
    condition("lethargic")
        .summary("Incapacitated and at speed 0 until the end of its next turn.")
        .lasts(until_end_of_next_turn(bearer))
        .includes("incapacitated")
        .effect(zero(stats::speed)),

    spell("healing-word", 1, CastingTime::bonus_action)
        .summary("Heals 2d4 for each level, plus the casting modifier.")
        .like("by-sight")
        .range(60)
        .does(heal(dice(2 * spell_level, 4) + casting_modifier).to(other)),

    spell("heroism", 1)
        .summary("Emboldens one creature for each level.")
        .range(touch)
        .targets(spell_level)
        .concentration()
        .does(gain("heroism").to(targets)),
    condition("heroism")
        .summary("Cannot be frightened, and gains its value in temporary hit points as its turn starts.")
        .default_value(most(casting_modifier.of(source), 0))
        .lasts(rounds(1 * minute))
        .immune_to("frightened")
        .on(turn_start, shield(value)),

    spell("mage-armor", 1)
        .summary("Armors a creature that wears none.")
        .range(touch)
        .does(gain("mage-armor").to(other)),
    condition("mage-armor")
        .summary("Its base armor class is 13 plus its Dexterity modifier.")
        .lasts(rounds(8 * hours))
        .effect(replace(stats::ac, most(sheet_stat(stats::ac), 13 + get_modifier(stat(stats::dex)))))
        .note("Donning armor ends it.")
        .ruling("A higher armor class on the sheet stays."),

    spell("shield", 1, CastingTime::reaction)
        .summary("Raises a barrier around the caster.")
        .targets(0)
        .does(gain("shield")),
    condition("shield")
        .summary("Has +5 armor class, and takes no damage from Magic Missile, until its next turn starts.")
        .lasts(until_start_of_next_turn(bearer))
        .effect(modify(stats::ac, 5), immunity().when(caused_by("magic-missile"))),
    feature("shield-reaction")
        .summary("May cast Shield when an attack hits it or Magic Missile targets it.")
        .granted_by("shield")
        .on(after_dice_against, when(rolling(attack) && success), take("shield").choice(can_turn(-5) && !has("shield")))
        .on(targeted, when(doing("magic-missile")), take("shield").choice(!has("shield"))),

    spell("shield-of-faith", 1, CastingTime::bonus_action)
        .summary("Shields a creature.")
        .range(60)
        .concentration()
        .does(gain("shield-of-faith").to(other)),
    condition("shield-of-faith").summary("Has +2 armor class.").lasts(rounds(10 * minute)).effect(modify(stats::ac, 2)),

    spell("stoneskin", 4)
        .summary("Makes a creature's skin as hard as stone.")
        .range(touch)
        .concentration()
        .does(gain("stoneskin").to(other)),
    condition("stoneskin")
        .summary("Resists bludgeoning, piercing and slashing damage.")
        .lasts(rounds(1 * hours))
        .effect(resistance().with(bludgeoning, piercing, slashing)));

}  // namespace beset::abilities::definitions
