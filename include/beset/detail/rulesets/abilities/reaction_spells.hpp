// The spells of the pack `abilities` that answer an event, or that protect by answering one.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/spellcasting.hpp>

namespace beset::abilities::definitions {

inline constexpr Local counter_dc{0};
inline constexpr Local best_face{0};
inline constexpr Local face{1};
inline constexpr Test is_unholy =
    stat("kind").of(other) == static_cast<int>(Kind::fiend) || stat("kind").of(other) == static_cast<int>(Kind::undead);
inline constexpr Step test_attacker = in_order(on(other, roll(save).with(wis).dc(dc)), branch(!success, cancel()));

inline constexpr auto reaction_spells = rulebook(
    spell("counterspell", 3, CastingTime::reaction)
        .summary("A caster that fails a Constitution save wastes its spell, but keeps the slot.")
        .like("on-another", "by-sight")
        .range(60)
        .does(let(counter_dc, spell_dc), on(other, roll(save).with(con).dc(counter_dc)), report(!success, 0))
        .note("A spell with no components cannot be countered."),
    feature("counterspell-reaction")
        .summary("May cast Counterspell as one who is not an ally casts a spell.")
        .granted_by("counterspell")
        .on(before_action, watching(60), when(doing("cast") && !ally(other)),
            take("counterspell").to(other).upcast().choice(always).then(branch(success, in_order(refund(), cancel())))),

    spell("divine-smite", 1, CastingTime::bonus_action)
        .summary("Adds 2d8 radiant damage to a melee hit, a die more for each level above the first, and another "
                 "against a fiend or an undead.")
        .targets(0)
        .ruling("It does something only as the choice on a hit."),
    feature("divine-smite-reaction")
        .summary("May cast Divine Smite as it hits in melee.")
        .granted_by("divine-smite")
        .on(dealing_damage, when(is_weapon_hit && !is(Flag::ranged)),
            take("divine-smite")
                .upcast()
                .choice(always)
                .then(add_damage(dice(1 + spell_level + choose(is_unholy, 1, 0), 8)).type(radiant))),

    spell("hellish-rebuke", 1, CastingTime::reaction)
        .summary("2d10 fire damage, and a die more for each level above the first. A Dexterity save halves it.")
        .like("on-another", "by-sight")
        .range(60)
        .does(deal(dice(1 + spell_level, 10)).type(fire).to(other).save(dex).dc(spell_dc)),
    feature("hellish-rebuke-reaction")
        .summary("May cast Hellish Rebuke on a creature that damages it.")
        .granted_by("hellish-rebuke")
        .on(harmed, take("hellish-rebuke").to(other).upcast().choice(!ally(other))),

    spell("mirror-image", 2)
        .summary("Surrounds the caster with three duplicates.")
        .targets(0)
        .does(gain("mirror-image").stacks(3)),
    condition("mirror-image")
        .summary(
            "On a hit it rolls a d6 for each duplicate. With any 3 or more, the hit destroys one duplicate instead.")
        .stacks(3)
        .lasts(rounds(1 * minute))
        .on(after_dice_against, priority(1),
            when(rolling(attack) && success && !is(Flag::sensed) && !has("blinded").of(other)),
            repeat(stacks, let(face, dice(1, 6)), let(best_face, most(best_face, face))),
            branch(best_face >= 3, in_order(fail_roll(), on(other, gain("diverted")), restack(-1)))),

    spell("sanctuary", 1, CastingTime::bonus_action)
        .summary("Wards a creature that does no harm.")
        .range(30)
        .does(gain("sanctuary").dc(spell_dc).to(other)),
    condition("sanctuary")
        .summary("One who targets it with an attack or a damaging spell must make a Wisdom save, or lose that. It ends "
                 "once it attacks, casts or deals damage.")
        .default_dc(source_dc)
        .lasts(rounds(1 * minute))
        .on(attacked, unless(doing("spell")), test_attacker)
        .on(targeted, when(doing("spell") && deals_damage && !is(Flag::area)), test_attacker)
        .ends_on(rolled, when(rolling(attack)))
        .ends_on(before_action, when(doing("cast")))
        .ends_on(dealing_damage)
        .ruling("An attack that is turned away is spent.")
        .note("The attacker may choose another target instead."),

    spell("warding-bond", 2)
        .summary("Binds a creature to the caster.")
        .like("on-another")
        .range(touch)
        .does(gain("warding-bond").to(other)),
    condition("warding-bond")
        .summary(
            "Has +1 to armor class and saves, and resists all damage. Its source takes as much as it does. It ends "
            "if they are more than 60 feet apart, or the source drops to 0 hit points.")
        .is(Trait::unique)
        .stacking(Stacking::exclusive)
        .lasts(rounds(1 * hours))
        .lasts_while(sheet_stat(stats::hp).of(source) > 0)
        .effect(modify({stats::ac, save, death_save}, 1), resistance())
        .on(harmed, on(source, harm(amount)))
        // Hooks, because a `lasts_while` on distance would have every creature reviewed in each turn.
        .ends_on(moved, when(distance_to(source) > 60))
        .on(moved, watching(10'000), when(other_is_source&& distance > 60), end_this()));

}  // namespace beset::abilities::definitions
