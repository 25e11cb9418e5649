// The documented result of each script command, in the shipped rulesets.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("A d20 sheet has its defaults") {
    require_script_passes({"modular5e"}, R"(
        add ana
        show ana => hp=10 max-hp=10 temp=0 ac=10 speed=30 str=10 dex=10 con=10 int=10 wis=10 cha=10 level=1 hit-dice=1
        show ana => attacks=1 spell-dc=10 size=medium monster=no flying=no movement=30 successes=0 failures=0 dead=no
        show ana => can=action,bonus-action,reaction,move,speak,see,hear,cast,concentrate stacks.prone=0
        add bo level=5 side=party max-hp=20 hp=7
        show bo => hit-dice=5 side=party hp=7 has=bloodied
    )");
}

TEST_CASE("Setting a list replaces it, and one list holds conditions and damage types") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=40 immune=poison,poisoned resist=fire
        damage ana 8 type=poison => dealt=0
        apply ana poisoned => applied=no
        set ana immune=prone resist=cold
        damage ana 8 type=poison => dealt=8
        damage ana 8 type=fire => dealt=8
        apply ana poisoned => applied=yes
        set ana ac=12
        apply ana prone => applied=no
    )");
}

TEST_CASE("ask reports each result key and changes nothing") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        ask attack ana orc => allowed=yes mode=normal modifier=0 dice=none auto=none crit=no
        apply ana hidden
        apply ana exhaustion
        apply ana baned 1d4
        ask attack ana orc bonus=7 => modifier=-2 dice=-1d4 why=hidden,exhaustion,baned
        show ana => has=hidden
    )");
}

TEST_CASE("Damage that is not an attack is not doubled by crit") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=30
        dice 3 4
        damage ana 2d6 crit=yes => dealt=7
        dice 2
        heal ana 1d4+1 => healed=3
    )");
}

TEST_CASE("A critical hit rolls each term twice before the next term") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc hp=60
        dice 20 12 11 4 3
        roll attack ana orc damage=1d12+1d4+1 => dealt=31
    )");
}

TEST_CASE("Rolling costs nothing, and neither does acting out of combat") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        do ana action => done=yes
        do ana action => done=yes
        move ana 30 => done=yes
        move ana 30 => done=yes
        start ana orc
        dice 2 2
        roll attack ana orc
        roll attack orc ana => allowed=yes
        show ana => can=action movement=30
    )");
}

TEST_CASE("A forbidden action or roll consumes no dice and no budget") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add hag
        apply ana charmed from=hag
        start ana hag
        do ana attack hag damage=1d6 => done=no
        roll attack ana hag damage=1d6 => allowed=no
        do hag action => done=no
        show ana => can=action
    )");
}

TEST_CASE("A dc replaces the target's defence") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc ac=5
        dice 14
        roll attack ana orc dc=15 => success=no
    )");
}

TEST_CASE("remove can select some stacks, or the instances of one source") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana exhaustion stacks=3
        remove ana exhaustion stacks=2 => done=yes
        show ana => stacks.exhaustion=1
        remove ana exhaustion stacks=5
        show ana => lacks=exhaustion
        apply ana poisoned
        remove ana poisoned from=orc => done=no
    )");
}

TEST_CASE("Directly applied concentration requires a save on damage") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana concentrating => applied=yes
        dice 9
        damage ana 1
        show ana => lacks=concentrating
    )");
}

TEST_CASE("The name of a creature that has left is an error") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana marked from=orc
        leave orc
        show orc => error=orc
        show ana => has=marked
    )");
}

TEST_CASE("A savage sheet has its defaults") {
    require_script_passes({"savage"}, R"(
        add red
        show red => wild-card=yes agility=d6 healing=d6 armor=0 pace=6 bennies=3 parry=5 toughness=5 movement=6 stacks.wounded=0
        set red fighting=none vigor=d12
        show red => fighting=none toughness=8
    )");
}

TEST_CASE("Savage explains a roll by its conditions and their parents") {
    require_script_passes({"savage"}, R"(
        add red
        add thug
        apply red entangled
        apply red fatigued
        apply red wounded
        apply thug bound
        ask attack red thug => modifier=-2 why=entangled,distracted,fatigued,wounded,bound,vulnerable
        dice 5 1
        roll trait red trait=smarts dc=1 => total=1 success=yes
    )");
}

TEST_CASE("A kronorus sheet has its defaults, and the default hit location is the torso") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add ox hp=30
        show kor => hp.head=20 max-hp.right-leg=20 end=10 end-bonus=0 dodge=10 parry=10 object=no ap=60 max-ap=60
        damage ox 7
        heal ox 2
        show ox => hp.torso=25 hp.head=30 max-hp.torso=30
        set kor hp=5
        show kor => hp.left-arm=5 max-hp.left-arm=20
        dice 10
        roll check kor ability=str => total=10 success=yes
    )");
}

}  // namespace BESET_TEST_FILE
