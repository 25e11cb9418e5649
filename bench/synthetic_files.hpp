// Generated input files of any size.
#pragma once

#include <fmt/format.h>

#include <string>

namespace beset::bench {

/// A rule file in which each condition has a part, two effects and a hook.
inline std::string generate_rule_file(int count) {
    std::string text = R"({"version": 1, "system": "d20", "conditions": {)";
    for (int i = 0; i < count; ++i) {
        text += fmt::format(R"({}"c{}": {{)", i == 0 ? "" : ", ", i);
        if (i % 10 != 0) text += fmt::format(R"("includes": "c{}", )", i / 10 * 10);
        text += R"j("summary": "A condition generated for timing, with a part, two effects and a hook.", "stacks": 3,
            "effects": [{"disadvantage": "attack", "when": "within(5) and not ranged"}, {"modify": "speed", "by": "-5 * stacks"}],
            "hooks": {"on": "turn-end", "do": [{"roll": "save", "ability": "con", "dc": 12}, {"if": "success", "then": "end"}]}})j";
    }
    return text + "}}";
}

/// A bestiary of monsters `m0`, `m1` and so on, each with one attack.
inline std::string generate_bestiary(int count) {
    std::string text = "[";
    for (int i = 0; i < count; ++i) {
        text += fmt::format(R"({0}{{"index": "m{1}", "name": "M{1}", "hit_points": {2}, )", i == 0 ? "" : ", ", i,
                            5 + i % 90);
        text += R"j("size": "Small", "hit_dice": "2d6", "armor_class": [{"value": 12}], "speed": {"walk": "35 ft."},
            "strength": 13, "dexterity": 14, "constitution": 12, "intelligence": 4, "wisdom": 11, "charisma": 5,
            "actions": [{"name": "Bite", "attack_bonus": 3, "desc": "Melee Weapon Attack: +3 to hit. Hit: 4 (1d6 + 1) piercing damage.",
                         "damage": [{"damage_type": {"index": "piercing"}, "damage_dice": "1d6+1"}]}]})j";
    }
    return text + "]";
}

}  // namespace beset::bench
