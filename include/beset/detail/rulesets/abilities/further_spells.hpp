// Further spells of the pack `abilities`: lines, rays, repeated attacks, a moving zone, and spells on spells.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/spellcasting.hpp>

namespace beset::abilities::definitions {

inline constexpr Local caster_modifier{0};

constexpr AttackStep make_spell_attack(const Amount& parts, DamageType type) {
    return make_attack(other).bonus(spell_attack_bonus).damage(parts).type(type);
}

constexpr Step drain_life(const Amount& dice_count_by_level) {
    return in_order(make_spell_attack(dice(dice_count_by_level, 6), necrotic), heal(amount / 2));
}

inline constexpr Step moonbeam_burns =
    deal(dice(most(origin_level, 2), 10)).type(radiant).save(con).dc(dc).is(Flag::area);

inline constexpr auto further_spells = rulebook(
    spell("burning-hands", 1)
        .summary("3d6 fire damage in a cone of 15 feet, and a die more for each level above the first. A Dexterity "
                 "save halves it.")
        .line(15, distance)
        .does(deal(dice(2 + spell_level, 6)).type(fire).to(targets).save(dex).dc(spell_dc)),

    spell("chill-touch", 0)
        .summary("A melee spell attack for 1d10 necrotic damage, and a die more at each of the levels 5, 11 and 17. A "
                 "hit prevents healing.")
        .like("on-another")
        .range(touch)
        .does(make_spell_attack(dice(cantrip_dice, 10), necrotic), branch(success, gain("chill-touch").to(other))),
    condition("chill-touch")
        .summary("Regains no hit points until the end of the source's next turn.")
        .accepts(Input::source)
        .lasts(until_end_of_next_turn(source))
        .on(before_heal, unless(Flag::temporary), cancel()),

    spell("dispel-magic", 3)
        .summary("Ends each spell on a creature that was cast at this level or below, and each higher one with a check "
                 "against 10 plus its level.")
        .range(120)
        .does(let(caster_modifier, casting_modifier),
              on(other, end_each(is(Flag::spell) && origin_level <= spell_level),
                 end_each(is(Flag::spell),
                          on(bearer, roll(ability_check).dc(10 + origin_level).modifier(caster_modifier)))))
        .note("An object or an area is dispelled through the creature that keeps its spell up."),

    spell("ice-knife", 1)
        .summary(
            "A ranged spell attack for 1d10 piercing damage. Then 2d6 cold damage within 5 feet of the target, and "
            "a die more for each level above the first, which a Dexterity save avoids.")
        .like("on-another")
        .is(Flag::ranged)
        .range(60)
        .does(make_spell_attack(dice(1, 10), piercing),
              deal(dice(1 + spell_level, 6)).type(cold).to(other).splash(5).save(dex).dc(spell_dc).save_negates()),

    spell("lightning-bolt", 3)
        .summary("8d6 lightning damage in a line of 100 feet, and a die more for each level above the third. A "
                 "Dexterity save halves it.")
        .line(100, 5)
        .does(deal(dice(5 + spell_level, 6)).type(lightning).to(targets).save(dex).dc(spell_dc)),

    spell("misty-step", 2, CastingTime::bonus_action)
        .summary("Teleports up to 30 feet.")
        .targets(0)
        .range(30)
        .does(teleport())
        .note("The destination must be free and in sight."),

    spell("moonbeam", 2)
        .summary("Calls down a beam with a radius of 5 feet.")
        .range(120)
        .concentration()
        .does(gain("moonbeam").dc(spell_dc)),
    condition("moonbeam")
        .summary("It keeps up a beam of light.")
        .default_dc(choose(has_source, spell_dc.of(source), spell_dc))
        .stacking(Stacking::exclusive)
        .lasts(rounds(1 * minute))
        .gives(zone("in-moonbeam", 5).dc(dc))
        .offers(action("move-moonbeam")
                    .summary("Moves the beam up to 60 feet, in a later turn.")
                    .targets(0)
                    .range_from_centre(60)
                    .demands(!fresh, "the beam moves only in a later turn")
                    .is(Flag::spell)
                    .spends(main_action)
                    .does(gain("moonbeam").dc(dc).inherit()))
        .note("It sheds dim light, and a shape-shifter that fails its save takes its true form."),
    condition("in-moonbeam")
        .summary("Once a turn, as it comes into the beam or ends its turn there, it takes 1d10 radiant damage for each "
                 "level, which a Constitution save halves.")
        .uses(1, Period::turn)
        .on(applied, spending_uses(1), moonbeam_burns)
        .on(turn_end, spending_uses(1), moonbeam_burns),

    spell("scorching-ray", 2)
        .summary("Three ranged spell attacks for 2d6 fire damage, and one more for each level above the second.")
        .like("on-another")
        .is(Flag::ranged)
        .range(120)
        .targets(1 + spell_level)
        .does(each_target_in_turn(1 + spell_level, make_spell_attack(dice(2, 6), fire))),

    spell("thunderwave", 1)
        .summary("2d8 thunder damage in a cube of 15 feet, and a die more for each level above the first, with a push "
                 "of 10 feet. A Constitution save halves the damage and avoids the push.")
        .line(15, 15)
        .does(deal(dice(1 + spell_level, 8)).type(thunder).to(targets).save(con).dc(spell_dc),
              each_target(branch(!success, on(other, push(10).from(bearer)))))
        .note("It pushes loose objects too, and is heard for 300 feet."),

    spell("vampiric-touch", 3)
        .summary("A melee spell attack for 1d6 necrotic damage for each level. The caster regains half of the damage.")
        .like("on-another")
        .range(touch)
        .concentration()
        .does(gain("vampiric-touch"), drain_life(spell_level)),
    condition("vampiric-touch")
        .summary("May repeat the attack of the spell.")
        .lasts(rounds(1 * minute))
        .offers(action("vampiric-attack")
                    .summary("Makes the attack again.")
                    .like("on-another")
                    .is(Flag::spell)
                    .range(touch)
                    .spends(main_action)
                    .does(drain_life(most(origin_level, 3)))));

}  // namespace beset::abilities::definitions
