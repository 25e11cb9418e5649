// The actions that end a condition in several d20 rulesets: standing up and escaping.
// This work includes material from the System Reference Documents 5.1 and 5.2 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/d20/base.hpp>

namespace beset::d20::definitions {

constexpr ActionDefinition make_stand_action(const Amount& cost) {
    return action("stand")
        .summary("Stands up, for some of the turn's movement.")
        .demands(stat(stats::upright_speed) > 0, "its speed is 0")
        .spends(move, cost)
        .does(shed("prone"));
}

/// A check that names no ability uses that of its skill, or Strength if it has no skill.
inline constexpr Test uses_strength = with(str) || (with(Ability::none) && with(Skill::none, skills::athletics));
inline constexpr Test uses_dexterity = with(dex) || (with(Ability::none) && with(skills::acrobatics));

/// One check by the actor, against the highest DC of `condition_name`. It is refused with `refusal_text` unless
/// `is_valid_check` holds.
constexpr ActionDefinition make_escape_action(const char* condition_name,
                                              const Test& is_valid_check = uses_strength || uses_dexterity,
                                              const char* refusal_text = "it takes a Strength or Dexterity check") {
    constexpr Local escape_dc{0};
    return action("escape")
        .summary("A check against the highest DC; a success ends the condition.")
        .demands(is_valid_check, refusal_text)
        .spends(main_action)
        .does(let(escape_dc, choose(dc > 0, dc, 10)), on(other, roll(ability_check).dc(escape_dc).as_asked()),
              branch(success, shed(condition_name)));
}

}  // namespace beset::d20::definitions
