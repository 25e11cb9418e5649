// house5e's own Dazed, Slowed, exhaustion, rests and food.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("Dazed ends concentration and gives disadvantage on Strength saves, but not Constitution saves") {
    require_script_passes({"house5e"}, R"(
        add ana
        add orc
        apply orc poisoned from=ana concentration=yes
        apply ana dazed
        show orc => lacks=poisoned
        show ana => can=speak cannot=concentrate
        ask save ana ability=str => mode=disadvantage
        ask save ana ability=con => mode=normal
        ask attack ana orc => mode=normal
    )");
}

TEST_CASE("Dazed allows continuing only the first kind of activity in a turn") {
    require_script_passes({"house5e"}, R"(
        add ana attacks=2
        add orc
        apply ana dazed
        start ana orc
        show ana => can=move,action,bonus-action,reaction
        move ana 10 => done=yes
        move ana 10 => done=yes
        show ana => can=move cannot=action,bonus-action,reaction
        next
        next
        dice 2 2
        do ana attack orc => done=yes
        do ana attack orc => done=yes
        show ana => cannot=move,bonus-action,reaction
    )");
}

TEST_CASE("A dazed creature's off-turn reaction does not restrict its next turn") {
    require_script_passes({"house5e"}, R"(
        add ana
        add orc
        apply ana dazed
        start orc ana
        do ana reaction => done=yes
        next
        do ana action => done=yes
    )");
}

TEST_CASE("Slowed allows an action or a bonus action, and movement with either") {
    require_script_passes({"house5e"}, R"(
        add ana
        add orc ac=12
        apply ana slowed
        apply orc slowed
        start ana orc
        do ana bonus-action => done=yes
        do ana action => done=no
        move ana 15 => done=yes
        ask save ana ability=str => modifier=0
        ask check ana ability=dex => modifier=0
        dice 10
        roll attack ana orc => success=yes
    )");
}

TEST_CASE("Slowed's casting d20 is unmodified, and only for spells that take an action") {
    require_script_passes({"house5e"}, R"(
        add ana
        apply ana slowed
        apply ana poisoned
        apply ana exhaustion stacks=3
        dice 11
        do ana cast level=0 => delayed=yes
        do ana cast time=bonus-action => done=yes delayed=no
    )");
}

TEST_CASE("A delayed spell makes no attack until it is finished") {
    require_script_passes({"house5e"}, R"(
        add ana
        add orc
        apply ana slowed
        start ana orc
        dice 20
        do ana cast orc damage=4 => delayed=yes
        do ana finish-spell => done=no
        next
        do ana finish-spell => done=no
        remove ana slowed
        next
        dice 15
        do ana finish-spell orc damage=4 => done=yes dealt=4
    )");
}

TEST_CASE("A delayed spell that is not finished on the next turn is lost") {
    require_script_passes({"house5e"}, R"(
        add ana
        add orc
        apply ana slowed
        start ana orc
        dice 11
        do ana cast
        next
        next
        do ana action
        do ana finish-spell => done=no
        next
        next
        do ana finish-spell => done=no
    )");
}

TEST_CASE("Exhaustion costs 5 feet for every second level, and kills at ten") {
    require_script_passes({"house5e"}, R"(
        add ana spell-dc=15
        add orc
        apply ana exhaustion stacks=2
        show ana => speed=25
        apply ana exhaustion
        show ana => speed=25
        apply ana exhaustion stacks=6
        show ana => speed=10 spell-dc=6 dead=no
        ask attack ana orc => modifier=-9
        ask save ana => modifier=-9
        ask initiative ana => modifier=-9
        apply ana exhaustion => events=dies
    )");
}

TEST_CASE("Any return from 0 hit points adds a level, and stabilising does not") {
    require_script_passes({"house5e"}, R"(
        add ana
        damage ana 10
        apply ana stable
        show ana => stacks.exhaustion=0
        heal ana 1
        heal ana 1
        show ana => stacks.exhaustion=1
        damage ana 2
        dice 20
        roll death-save ana
        show ana => stacks.exhaustion=2
        set ana hp=0
        set ana hp=1
        show ana => stacks.exhaustion=3
    )");
}

TEST_CASE("A short rest spends one hit die on one level, and heals nothing") {
    require_script_passes({"house5e"}, R"(
        add ana hp=4 max-hp=10 level=3 hit-dice=1
        apply ana exhaustion stacks=3
        rest ana short
        show ana => stacks.exhaustion=3 hit-dice=1
        rest ana short spend=yes
        rest ana short spend=yes
        show ana => stacks.exhaustion=2 hit-dice=0 hp=4
    )");
}

TEST_CASE("A long rest counts hit dice before it returns half of them") {
    require_script_passes({"house5e"}, R"(
        add ana level=1 hit-dice=0
        add bo level=5 hit-dice=0
        apply ana exhaustion stacks=5
        rest ana long
        show ana => stacks.exhaustion=4 hit-dice=1
        rest ana long
        show ana => stacks.exhaustion=2 hit-dice=1
        rest bo long
        show bo => hit-dice=2
        rest bo long
        rest bo long
        show bo => hit-dice=5
    )");
}

TEST_CASE("Half rations block recovery until a full day") {
    require_script_passes({"house5e"}, R"(
        add ana hp=4 max-hp=10 level=4
        apply ana exhaustion stacks=3
        day ana food=half
        day ana food=half
        rest ana short spend=yes
        rest ana long
        show ana => stacks.exhaustion=3 hp=10 hit-dice=4
        day ana
        rest ana long
        show ana => stacks.exhaustion=1
    )");
}

TEST_CASE("Only days of full rations offset days without food") {
    require_script_passes({"house5e"}, R"(
        add ana hit-dice=0 level=1
        apply ana exhaustion stacks=3
        day ana food=none
        day ana food=none
        day ana food=half
        day ana food=full
        rest ana long
        show ana => stacks.exhaustion=3
        day ana food=full
        rest ana long
        show ana => stacks.exhaustion=1
    )");
}

TEST_CASE("Starvation counts consecutive days") {
    require_script_passes({"house5e"}, R"(
        add ana
        day ana food=none
        day ana food=none
        day ana food=none
        day ana food=half
        day ana food=none
        day ana food=none
        day ana food=none
        show ana => stacks.exhaustion=0
        day ana food=none
        day ana food=none
        show ana => stacks.exhaustion=2
    )");
}

}  // namespace BESET_TEST_FILE
