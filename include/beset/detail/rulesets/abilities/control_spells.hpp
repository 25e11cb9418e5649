// The spells of the pack `abilities` that hinder creatures or fill an area, each with the condition that it leaves.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/spellcasting.hpp>
#include <beset/detail/rulesets/d20/condition_actions.hpp>

namespace beset::abilities::definitions {

inline constexpr Step web_catches = gain("web").from(source).save(dex).dc(dc);

inline constexpr auto control_spells = rulebook(
    spell("bane", 1)
        .summary("Three creatures, and one more for each level above the first, take a d4 from attacks and saves, "
                 "unless they "
                 "make a Charisma save.")
        .like("on-another", "by-sight")
        .range(30)
        .targets(3 + extra_levels)
        .concentration()
        .does(gain("baned").value(dice(1, 4)).lasts(rounds(1 * minute)).to(targets).save(cha).dc(spell_dc)),

    spell("faerie-fire", 1)
        .summary("Outlines those in a cube of 20 feet who fail a Dexterity save.")
        .range(60)
        .area(10)
        .concentration()
        .does(gain("faerie-fire").to(targets).save(dex).dc(spell_dc)),
    condition("faerie-fire")
        .summary("Gains nothing from being invisible, and attackers that see it have advantage.")
        .lasts(rounds(1 * minute))
        .suppresses("invisible")
        .effect(advantage(attack).against_bearer().when(sees(bearer).of(other))),

    spell("fog-cloud", 1)
        .summary("Fills a radius of 20 feet for each level with fog.")
        .range(120)
        .concentration()
        .does(gain("fog-cloud-zone").value(20 * spell_level)),
    condition("fog-cloud-zone")
        .summary("It keeps up a fog, whose radius is its value.")
        .default_value(20)
        .lasts(rounds(1 * hours))
        .gives(zone("fog-cloud", value))
        .note("A strong wind ends it."),
    condition("fog-cloud")
        .summary("In fog, it neither sees another creature nor is seen.")
        .effect(forbid(see).unless(Flag::sensing), forbid(be_seen).unless(Flag::sensed),
                auto_fail(ability_check).when(is(Flag::needs_sight) && !is(Flag::sensing)),
                auto_fail(ability_check).against_bearer().when(is(Flag::needs_sight) && !is(Flag::sensed)),
                disadvantage(attack).unless(Flag::sensing), advantage(attack).unless(Flag::sensed),
                advantage(attack).against_bearer().unless(Flag::sensing),
                disadvantage(attack).against_bearer().unless(Flag::sensed))
        .ruling("True sight reaches through it. Fog that is only between two creatures is the host's."),

    spell("hideous-laughter", 1)
        .summary("One creature for each level falls down laughing, until it makes a Wisdom save.")
        .like("on-another", "by-sight")
        .range(30)
        .targets(spell_level)
        .concentration()
        .does(gain("hideous-laughter").to(targets).save(wis).repeat_save(wis).dc(spell_dc)),
    condition("hideous-laughter")
        .summary("Prone and incapacitated. Damage gives it its repeat save at once, with advantage.")
        .lasts(rounds(1 * minute))
        .includes("incapacitated", "prone")
        .inflicts("prone")
        .on(harmed, each_instance, save_again_with_advantage())
        .ruling("It is still prone afterwards."),

    spell("hold-person", 2)
        .summary("Paralyzes a humanoid, and one more for each level above the second, until it makes a Wisdom save.")
        .like("on-another", "by-sight")
        .range(60)
        .targets(1 + extra_levels)
        .concentration()
        .demands(stat("kind").of(other) == static_cast<int>(Kind::humanoid), "the target is not a humanoid")
        .does(gain("hold-person").to(targets).save(wis).repeat_save(wis).dc(spell_dc)),
    condition("hold-person").summary("Paralyzed by the spell.").lasts(rounds(1 * minute)).includes("paralyzed"),

    spell("sleep", 1)
        .summary("Those in a radius of 5 feet who fail a Wisdom save grow drowsy.")
        .range(60)
        .area(5)
        .concentration()
        .does(gain("sleep").to(targets).save(wis).dc(spell_dc))
        .note("The caster may spare anyone, and a creature that does not sleep succeeds."),
    condition("sleep")
        .summary(
            "Incapacitated. As its next turn ends it saves again, and if it fails it is unconscious. Damage wakes it.")
        .default_dc(source_dc)
        .lasts(rounds(1 * minute))
        .includes("incapacitated")
        .includes("unconscious", when(scratch > 0))
        .on(turn_end, when(scratch == 0 && !fresh), each_instance, roll(save).with(wis).dc(dc),
            branch(success, end_this(), set_scratch(1)))
        .ends_on(harmed)
        .invites(action("wake").summary("Shakes the sleeper awake.").range(5).spends(main_action).does(shed("sleep"))),
    rule("sleepless")
        .summary("A creature that is immune to exhaustion makes every save against Sleep.")
        .effect(auto_succeed(save).when(against("sleep") && immune("exhaustion"))),

    spell("slow", 3)
        .summary("Slows six creatures in a cube of 40 feet, until each makes a Wisdom save.")
        .range(120)
        .area(20)
        .targets(6)
        .concentration()
        .does(gain("slow").to(targets).save(wis).repeat_save(wis).dc(spell_dc)),
    condition("slow")
        .summary("Has half its speed, -2 to armor class and Dexterity saves, no reaction, one attack, and an action or "
                 "a bonus "
                 "action but not both.")
        .lasts(rounds(1 * minute))
        .effect(halve(stats::speed), modify(stats::ac, -2), modify(save, -2).with(dex), forbid(reaction),
                cap(stats::attacks, 1), forbid(bonus_action).when(spent(main_action) > 0),
                forbid(main_action).when(spent(bonus_action) > 0))
        .note("A spell with a somatic component fails one time in four."),

    spell("web", 2)
        .summary("Fills a cube of 20 feet with webs.")
        .range(60)
        .concentration()
        .does(gain("web-zone").dc(spell_dc))
        .ruling("Casting it calls for no save."),
    condition("web-zone")
        .summary("It keeps up a cube of webs.")
        .default_dc(choose(has_source, spell_dc.of(source), spell_dc))
        .lasts(rounds(1 * hours))
        .gives(zone("in-webs", 10).dc(dc))
        .note("The webs are difficult terrain, obscure lightly, and burn."),
    condition("in-webs")
        .summary("The first time in a turn that it enters the webs, and as its turn starts there, it is caught unless "
                 "it makes a "
                 "Dexterity save.")
        .uses(1, Period::turn)
        .on(entered, unless(has("web")), spending_uses(1), web_catches)
        .on(turn_start, unless(has("web")), web_catches)
        .on(removed, shed("web").from(source)),
    condition("web")
        .summary("Restrained while it is in the webs, until it escapes with a Strength check.")
        .default_dc(source_dc)
        .includes("restrained")
        .invites(make_escape_action("web", uses_strength, "it takes a Strength check").when(other_is_bearer)));

}  // namespace beset::abilities::definitions
