// The spells of the pack `abilities` that deal damage or add to it, each with the condition that it leaves.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/spellcasting.hpp>

namespace beset::abilities::definitions {

inline constexpr Guard when_hit_by_source = when(is(Flag::from_attack) && other_is_source);
inline constexpr Step guardians_strike = deal(value).type(radiant).save(wis).dc(dc).is(Flag::area);

inline constexpr auto damage_spells = rulebook(
    spell("fire-bolt", 0)
        .summary("A ranged spell attack for 1d10 fire damage, and a die more at each of the levels 5, 11 and 17.")
        .like("on-another")
        .is(Flag::ranged)
        .range(120)
        .does(make_attack(other).bonus(spell_attack_bonus).damage(dice(cantrip_dice, 10)).type(fire)),

    spell("fireball", 3)
        .summary("8d6 fire damage in a radius of 20 feet, and a die more for each level above the third. A Dexterity "
                 "save halves it.")
        .range(150)
        .area(20)
        .does(deal(dice(8 + extra_levels, 6)).type(fire).to(targets).save(dex).dc(spell_dc)),

    spell("guiding-bolt", 1)
        .summary("A ranged spell attack for 4d6 radiant damage, and a die more for each level above the first. A hit "
                 "lights the target.")
        .like("on-another")
        .is(Flag::ranged)
        .range(120)
        .does(make_attack(other).bonus(spell_attack_bonus).damage(dice(4 + extra_levels, 6)).type(radiant),
              branch(success, gain("guiding-bolt").to(other))),
    end_on_next_attack(condition("guiding-bolt")
                           .summary("The next attack on it, before the end of the source's next turn, has advantage.")
                           .accepts(Input::source)
                           .lasts(until_end_of_next_turn(source))
                           .effect(advantage(attack).against_bearer())),

    spell("hex", 1, CastingTime::bonus_action)
        .summary("Curses a creature, and the ability that is given, for 1 hour; at level 2 for 4, from 3 for 8 and "
                 "from 5 for 24.")
        .like("on-another", "by-sight")
        .range(90)
        .concentration()
        .does(gain("hex").tag(ability).lasts(rounds(lookup(extra_levels, 1, 4, 8, 8, 24) * hours)).to(other)),
    condition("hex")
        .summary("The source's hits on it deal a further 1d6 necrotic damage, and its checks with one ability have "
                 "disadvantage.")
        .accepts(Input::ability)
        .lasts(rounds(1 * hours))
        .effect(disadvantage(ability_checks).when(ability == tag))
        .on(taking_damage, when_hit_by_source, add_damage(dice(1, 6)).type(necrotic))
        .note("Once it drops to 0 hit points, the source may move the curse as a bonus action."),

    spell("hunters-mark", 1, CastingTime::bonus_action)
        .summary("Marks a creature for 1 hour; from level 3 for 8, and from 5 for 24.")
        .like("on-another", "by-sight")
        .range(90)
        .concentration()
        .does(gain("hunters-mark").lasts(rounds(lookup(extra_levels, 1, 1, 8, 8, 24) * hours)).to(other)),
    condition("hunters-mark")
        .summary("The source's hits on it deal a further 1d6 force damage, and the source has advantage on checks to "
                 "find it.")
        .lasts(rounds(1 * hours))
        .effect(
            advantage(ability_check).against_bearer().with(skills::perception, skills::survival).when(other_is_source))
        .on(taking_damage, when_hit_by_source, add_damage(dice(1, 6)).type(force))
        .note("Once it drops to 0 hit points, the source may move the mark as a bonus action."),

    spell("magic-missile", 1)
        .summary("Three darts of 1d4+1 force damage, and one more for each level above the first.")
        .like("on-another", "by-sight")
        .range(120)
        .targets(3 + extra_levels)
        .does(each_target_in_turn(3 + extra_levels, deal(dice(1, 4) + 1).type(force).to(other)))
        .ruling(
            "Each dart is rolled and dealt by itself, to the targets in turn. A target may be named more than once."),

    spell("spirit-guardians", 3)
        .summary("Spirits guard the caster, for 3d8 radiant damage and a die more for each level above the third.")
        .targets(0)
        .concentration()
        .does(gain("spirit-guardians").value(dice(spell_level, 8)).dc(spell_dc)),
    condition("spirit-guardians")
        .summary("Its spirits beset every creature within 15 feet that is not an ally.")
        .takes(Input::dice)
        .default_value(dice(3, 8))
        .default_dc(choose(has_source, spell_dc.of(source), spell_dc))
        .lasts(rounds(10 * minute))
        .gives(aura("among-spirit-guardians", 15).when(!other_is_bearer && !ally(other)).value(value).dc(dc))
        .ruling("Casting it calls for no save."),
    condition("among-spirit-guardians")
        .summary("Has half its speed. Once a turn, when a move brings it among them or it ends its turn there, it "
                 "takes their "
                 "damage, which a Wisdom save halves.")
        .takes(Input::dice)
        .uses(1, Period::turn)
        .effect(halve(stats::speed))
        .on(entered, spending_uses(1), guardians_strike)
        .on(turn_end, spending_uses(1), guardians_strike),

    spell("vicious-mockery", 0)
        .summary("1d6 psychic damage, and a die more at each of the levels 5, 11 and 17. A Wisdom save avoids it and "
                 "the insult.")
        .like("on-another")
        .range(60)
        .does(deal(dice(cantrip_dice, 6)).type(psychic).to(other).save(wis).dc(spell_dc).save_negates(),
              branch(!success, gain("vicious-mockery").to(other))),
    condition("vicious-mockery")
        .summary("Its next attack before the end of its next turn has disadvantage.")
        .lasts(until_end_of_next_turn(bearer))
        .effect(disadvantage(attack))
        .ends_on(rolled, when(rolling(attack))));

}  // namespace beset::abilities::definitions
