// What all the spells of the pack `abilities` share: the trait `spell`, slots, and the caster's numbers.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/vocabulary.hpp>
#include <beset/detail/rulesets/d20/shared_conditions.hpp>

namespace beset::abilities::definitions {

/// The level that the spell is cast at, and how far that is above its own.
inline constexpr Amount spell_level = arg(args::level);
inline constexpr Amount extra_levels = spell_level - default_of(args::level);

inline constexpr Amount spell_dc = stat(stats::spell_dc);
inline constexpr Amount spell_attack_bonus = sheet_stat(stats::spell_dc) - 8;
inline constexpr Amount casting_modifier = spell_attack_bonus - proficiency_bonus;
/// One die, and one more at each of the levels 5, 11 and 17.
inline constexpr Amount cantrip_dice = least(1 + (stat(stats::level) + 1) / 6, 4);
/// The DC of what is applied directly with none.
inline constexpr Amount source_dc = choose(has_source, spell_dc.of(source), 10);

inline constexpr Test pays_slot = spell_level > 0 && has_budget("slots");
inline constexpr Guard when_paying_slot = when(pays_slot);

constexpr ActionDefinition spell(const char* name, int level, CastingTime time = CastingTime::action) {
    const ActionDefinition definition = action(name).like("spell").by_default(args::level, level);
    return time == CastingTime::action ? definition : definition.by_default(args::time, time);
}

inline constexpr auto spellcasting =
    rulebook(action("spell")
                 .summary("A spell is cast at its own level or above. A sheet with slots pays one of that level, and "
                          "none for a cantrip.")
                 .as_trait()
                 .like("cast")
                 .is(Flag::spell)
                 .demands(extra_levels >= 0, "the level is below the spell's own")
                 .demands(spell_level == 0 || default_of(args::level) > 0, "a cantrip has no level")
                 .demands(!has_damage, "a spell has its own damage")
                 .demands(!pays_slot || uses_left("one-slot-a-turn") > 0, "it has already spent a slot in this turn")
                 .spends_at_level("slots", spell_level, when_paying_slot)
                 .spends_uses("one-slot-a-turn", 1, when_paying_slot),

             rule("one-slot-a-turn")
                 .summary("In combat a creature can spend one spell slot in each turn.")
                 .uses(1, Period::turn),

             baned.is(Trait::fallback), blessed.is(Trait::fallback));

}  // namespace beset::abilities::definitions
