// savage's base rules: trait rolls, attacks, damage, Soak, incapacitation and injuries.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("The trait die and its aces come before the wild die and its aces") {
    require_script_passes({"savage"}, R"(
        add red smarts=d4
        dice 4 4 1 6 6 2
        roll trait red trait=smarts => total=14 raises=2
        dice 3 2
        roll trait red trait=smarts bonus=1 => total=4 success=yes raises=0
    )");
}

TEST_CASE("A critical failure fails regardless of the total") {
    require_script_passes({"savage"}, R"(
        add red
        add thug wild-card=no
        dice 1 1
        roll trait red trait=vigor bonus=9 => success=no fumble=yes
        dice 1 1
        roll trait thug trait=vigor bonus=9 => success=no fumble=yes
        dice 1 2
        roll trait thug trait=vigor bonus=3 => success=yes fumble=no
        dice 2
        roll trait thug trait=vigor => success=no fumble=no
    )");
}

TEST_CASE("An untrained skill rolls d4-2") {
    require_script_passes({"savage"}, R"(
        add red healing=none fighting=none
        dice 4 1 3
        roll trait red trait=healing => total=3 success=no
        show red => parry=2
    )");
}

TEST_CASE("Each additional action subtracts 2 from every action of the turn") {
    require_script_passes({"savage"}, R"(
        add red
        add thug
        ask attack red thug actions=3 => modifier=-4
        start red thug
        dice 5 1 5 1
        do red attack thug actions=2 => total=3
        do red attack thug => total=3
        do red action => done=no
        next
        do thug action => done=yes
        do thug action => done=no
    )");
}

TEST_CASE("Melee targets Parry and ranged attacks 4") {
    require_script_passes({"savage"}, R"(
        add red shooting=d10
        add thug fighting=d10 vigor=d8 armor=2 wild-card=no
        show thug => parry=7 toughness=8 pace=6 bennies=0
        dice 5 2
        roll attack red thug => success=no
        dice 8 2
        roll attack red thug ranged=yes => success=yes raises=1
    )");
}

TEST_CASE("A raise adds one acing d6 to damage, which aces") {
    require_script_passes({"savage"}, R"(
        add red
        add thug armor=30
        dice 6 6 1 2 6 2 3 6 1
        roll attack red thug damage=2d6+1 => raises=2 dealt=19
    )");
}

TEST_CASE("Gang Up is capped at 4, and cover subtracts its value") {
    require_script_passes({"savage"}, R"(
        add red
        add thug
        ask attack red thug gang-up=2 => modifier=2
        ask attack red thug gang-up=7 => modifier=4
        ask attack red thug ranged=yes cover=6 => modifier=-6
    )");
}

TEST_CASE("The Drop adds 4 to attack and damage") {
    require_script_passes({"savage"}, R"(
        add red
        add thug armor=10
        apply thug stunned
        dice 1 2 3
        roll attack red thug damage=1d6 => total=6 success=yes dealt=7
        damage thug 3 from=red => dealt=3
    )");
}

TEST_CASE("Each 4 over Toughness is a Wound, and the Shaken take at least one") {
    require_script_passes({"savage"}, R"(
        add red
        add bo
        damage red 13
        show red => has=shaken stacks.wounded=2
        apply bo shaken
        damage bo 4
        show bo => stacks.wounded=0
        damage bo 12
        show bo => stacks.wounded=1
    )");
}

TEST_CASE("Soak rolls without the new Wounds, and each raise cancels another") {
    require_script_passes({"savage"}, R"(
        add red vigor=d10
        apply red wounded
        choose soak
        dice 9 1
        damage red 19
        show red => stacks.wounded=2 has=shaken bennies=2
    )");
}

TEST_CASE("A failed Soak still costs the Benny") {
    require_script_passes({"savage"}, R"(
        add red
        choose soak
        dice 3 2
        damage red 9
        show red => stacks.wounded=1 has=shaken bennies=2
    )");
}

TEST_CASE("Soaking the Wound of a second Shaken ends the first") {
    require_script_passes({"savage"}, R"(
        add red
        apply red shaken
        choose soak
        dice 4 1
        damage red 5
        show red => stacks.wounded=0 lacks=shaken
    )");
}

TEST_CASE("Soak needs a Benny and a Wound") {
    require_script_passes({"savage"}, R"(
        add red bennies=0
        add bo
        choose soak
        damage red 9
        damage bo 5
        show red => stacks.wounded=1
        show bo => has=shaken bennies=3
    )");
}

TEST_CASE("Cards rank aces high and then by suit, and are dealt each round") {
    require_script_passes({"savage"}, R"(
        add red
        add thug
        dice 49 51
        start => turn=thug
        next => turn=red
        dice 49 48
        next => turn=red round=2
    )");
}

TEST_CASE("A Joker adds 2 to trait and damage rolls for its round") {
    require_script_passes({"savage"}, R"(
        add red
        add thug armor=10
        dice 54 1
        start => turn=red
        ask trait red trait=spirit => modifier=2
        dice 3 1 4
        roll attack red thug damage=1d6 => total=5 dealt=6
        next
        ask attack red thug => modifier=2
        dice 1 1
        next
        ask attack red thug => modifier=0
    )");
}

TEST_CASE("Wounds reduce Pace to a minimum of 1") {
    require_script_passes({"savage"}, R"(
        add red pace=3
        apply red wounded stacks=3
        show red => pace=1
        ask trait red trait=smarts => modifier=-3
    )");
}

TEST_CASE("A critical failure on incapacitation kills, with no injury") {
    require_script_passes({"savage"}, R"(
        add red
        dice 1 1
        damage red 21 => events=dies
    )");
}

TEST_CASE("A failure on incapacitation leaves a permanent injury") {
    require_script_passes({"savage"}, R"(
        add red agility=d8
        dice 3 2 3 4 1
        damage red 25
        show red => has=incapacitated,bleeding-out stacks.wounded=3 agility=d6
        heal red 9 => healed=3
        wait 48
        show red => lacks=incapacitated,bleeding-out agility=d6
    )");
}

TEST_CASE("A success on incapacitation leaves an injury until all Wounds heal") {
    require_script_passes({"savage"}, R"(
        add red vigor=d10
        dice 7 1 2 3 3
        damage red 23
        show red => has=incapacitated lacks=bleeding-out vigor=d8 toughness=6
        heal red 2
        show red => lacks=incapacitated vigor=d8
        heal red 1
        show red => vigor=d10
    )");
}

TEST_CASE("A raise on incapacitation leaves an injury for 24 hours") {
    require_script_passes({"savage"}, R"(
        add red vigor=d12
        dice 11 1 5 6
        damage red 24
        show red => pace=2
        wait 23
        show red => pace=2
        wait 1
        show red => pace=3
    )");
}

TEST_CASE("Each further Wound repeats the Vigor roll, and injuries add up to a floor of d4") {
    require_script_passes({"savage"}, R"(
        add red vigor=d10 strength=d8 smarts=d8
        dice 7 1 4 5 5
        damage red 23
        dice 7 1 4 5 6
        damage red 7
        dice 7 1 4 1 6
        damage red 7
        show red => strength=d4 stacks.wounded=3
        dice 7 1 6 6 6
        damage red 7
        show red => smarts=d6
    )");
}

TEST_CASE("The injury table gives no penalty, an injured arm, a scar or an injured eye for the matching rolls") {
    require_script_passes({"savage"}, R"(
        add red vigor=d10
        dice 7 1 1 1
        damage red 23
        show red => lacks=injured-arm,scarred,injured-eye
        dice 7 1 1 3 7 1 6 6 3 7 1 6 6 4
        damage red 7
        damage red 7
        damage red 7
        show red => has=injured-arm,scarred,injured-eye smarts=d6
    )");
}

TEST_CASE("An Extra keeps no Wounds and rolls nothing") {
    require_script_passes({"savage"}, R"(
        add thug wild-card=no
        damage thug 5
        show thug => has=shaken lacks=incapacitated
        damage thug 5
        damage thug 30
        show thug => has=incapacitated stacks.wounded=0 dead=no
    )");
}

}  // namespace BESET_TEST_FILE
