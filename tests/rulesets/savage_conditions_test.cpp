// savage's twelve conditions and their recoveries.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("Bleeding Out continues after a success and ends on a raise") {
    require_script_passes({"savage"}, R"(
        add red vigor=d10
        add thug
        apply red incapacitated
        apply red bleeding-out
        dice 4 1
        start red thug => turn=red
        show red => has=bleeding-out
        next
        dice 8 1
        next
        show red => lacks=bleeding-out has=incapacitated
    )");
}

TEST_CASE("Stabilising applies both characters' Wound penalties, and not Vulnerable's bonus") {
    require_script_passes({"savage"}, R"(
        add red
        add doc healing=d8
        apply red wounded stacks=2
        apply red incapacitated
        apply red bleeding-out
        apply red vulnerable
        apply doc wounded
        ask trait doc red trait=healing => modifier=-3
        ask trait doc red trait=smarts => modifier=1
        dice 7 1
        do doc stabilise red => total=4 success=yes
        show red => lacks=bleeding-out has=incapacitated stacks.wounded=2
        do doc stabilise red => done=no
    )");
}

TEST_CASE("A turn starts with Bleeding Out, then Stunned, then Shaken") {
    require_script_passes({"savage"}, R"(
        add red vigor=d12 spirit=d8
        add thug
        apply red shaken
        apply red stunned
        apply red bleeding-out
        dice 6 1 7 1 5 1
        start red thug
        show red => has=bleeding-out,shaken,distracted lacks=stunned
    )");
}

TEST_CASE("An incapacitated creature rolls only for Bleeding Out") {
    require_script_passes({"savage"}, R"(
        add red
        add thug
        apply red shaken
        apply red stunned
        apply red incapacitated
        start red thug => turn=red
        show red => has=shaken,stunned cannot=action,move
        ask attack red thug => allowed=no
    )");
}

TEST_CASE("A successful daily Vigor roll ends Incapacitated") {
    require_script_passes({"savage"}, R"(
        add red vigor=d8
        apply red wounded stacks=2
        apply red incapacitated
        dice 5 1
        day red
        show red => has=incapacitated
        dice 6 1
        day red
        show red => lacks=incapacitated stacks.wounded=2
        day red
    )");
}

TEST_CASE("Bound forbids moving, standing and attacking") {
    require_script_passes({"savage"}, R"(
        add red
        add thug
        apply red bound
        apply red prone
        show red => has=distracted,vulnerable cannot=move
        ask attack red thug => allowed=no
        ask attack thug red => modifier=2
        do red stand => done=no
    )");
}

TEST_CASE("A device is broken with Strength, or Athletics at -2") {
    require_script_passes({"savage"}, R"(
        add red athletics=d10 strength=d12
        apply red bound
        dice 7 1
        do red break-free trait=athletics => total=3 success=no
        do red break-free trait=smarts => done=no
        dice 8 1
        do red break-free trait=athletics => success=yes
        show red => has=entangled lacks=bound can=action
        dice 6 1
        do red break-free trait=strength => success=yes
        show red => lacks=entangled,distracted can=move
    )");
}

TEST_CASE("A raise on break-free ends both Bound and Entangled") {
    require_script_passes({"savage"}, R"(
        add red strength=d12
        apply red bound
        apply red entangled
        dice 10 1
        do red break-free trait=strength => raises=1
        show red => lacks=bound,entangled
    )");
}

TEST_CASE("Breaking free of a captor requires 4 and more than the captor's total, which ignores Vulnerable") {
    require_script_passes({"savage"}, R"(
        add red athletics=d12
        add thug athletics=d8
        apply red bound from=thug
        dice 5 1 2 1
        do red break-free => total=3 success=no
        dice 7 1 5 1
        do red break-free => total=5 success=no
        dice 8 1 5 1
        do red break-free => success=yes raises=0
        show red => has=entangled lacks=bound
        kill thug
        show red => lacks=entangled
    )");
}

TEST_CASE("Against a captor a raise is 4 over the captor, and Strength is at -2") {
    require_script_passes({"savage"}, R"(
        add red strength=d12 athletics=d12
        add thug
        apply red bound from=thug
        dice 10 1 2 1
        do red break-free trait=strength => total=6 success=yes raises=1
        show red => lacks=bound,entangled
        apply red bound from=thug
        dice 6 1 1 1
        do red break-free => total=4 success=yes raises=0
        show red => has=entangled
    )");
}

TEST_CASE("Bound and Entangled end when their source is incapacitated or leaves") {
    require_script_passes({"savage"}, R"(
        add red
        add a
        add b
        apply red bound from=a
        apply red entangled from=b
        apply a fatigue stacks=3
        show red => lacks=bound has=entangled
        leave b
        show red => lacks=entangled
    )");
}

TEST_CASE("A Shaken creature cannot break free") {
    require_script_passes({"savage"}, R"(
        add red
        apply red entangled
        apply red shaken
        do red break-free => done=no
    )");
}

TEST_CASE("Applied Distracted and Vulnerable expire, but last while a parent includes them") {
    require_script_passes({"savage"}, R"(
        add red
        add thug
        apply red entangled
        apply red distracted
        apply red vulnerable
        start red thug
        next
        show red => has=distracted lacks=vulnerable
        remove red entangled
        show red => lacks=distracted
    )");
}

TEST_CASE("Fatigued adds a level and Exhausted two, and the third rolls nothing") {
    require_script_passes({"savage"}, R"(
        add red
        add bo
        apply red fatigued
        apply red fatigued
        show red => stacks.fatigue=2 has=exhausted
        apply bo fatigued
        apply bo exhausted
        show bo => stacks.fatigue=3 has=incapacitated lacks=bleeding-out
        ask trait bo trait=vigor => modifier=-2
    )");
}

TEST_CASE("The third level of Fatigue ends after 2d6 hours, and each other level after 1 hour") {
    require_script_passes({"savage"}, R"(
        add red
        apply red fatigue stacks=3
        dice 6 1
        wait 2
        wait 4
        show red => has=incapacitated
        wait 1
        show red => stacks.fatigue=2 lacks=incapacitated
        wait 2
        show red => lacks=fatigue,fatigued
    )");
}

TEST_CASE("Treatment removes the third level of Fatigue, and healing Wounds does not") {
    require_script_passes({"savage"}, R"(
        add red
        add doc
        apply red fatigue stacks=3
        apply red wounded
        heal red 1 => healed=1
        show red => has=incapacitated
        do doc treat red => done=yes
        show red => stacks.fatigue=2
        do doc treat red => done=no
    )");
}

TEST_CASE("Prone applies the larger of its penalty and cover, and subtracts 4 from area damage") {
    require_script_passes({"savage"}, R"(
        add red
        add thug
        apply red prone
        ask attack thug red ranged=yes distance=9 cover=6 => modifier=-6
        ask attack thug red ranged=yes distance=2 cover=2 => modifier=-2
        ask attack thug red distance=3 => modifier=0
        ask attack red thug ranged=yes => modifier=0
        ask trait red trait=fighting => modifier=-2
        damage red 8 area=yes => dealt=4
        show red => lacks=shaken
    )");
}

TEST_CASE("Falling prone is free, and standing costs 2 inches even when Shaken") {
    require_script_passes({"savage"}, R"(
        add red
        add thug
        start red thug
        apply red shaken
        do red drop-prone => done=yes
        do red stand => done=yes
        move red 3 => done=yes
        do red drop-prone
        do red stand => done=no
    )");
}

TEST_CASE("A successful Spirit roll ends Shaken and allows acting") {
    require_script_passes({"savage"}, R"(
        add red
        add thug bennies=0
        apply red shaken
        apply thug shaken
        dice 4 1
        start red thug
        do red action => done=yes
        do red spend-benny => done=no
        do thug spend-benny => done=no
    )");
}

TEST_CASE("Stunned recovers at -2, and a raise leaves only Prone") {
    require_script_passes({"savage"}, R"(
        add red vigor=d12
        add thug
        apply red stunned
        dice 5 1
        start red thug
        show red => has=stunned cannot=action,move
        next
        apply red vulnerable
        apply red distracted
        dice 10 1
        next
        show red => lacks=stunned,distracted,vulnerable has=prone can=action,move
    )");
}

}  // namespace BESET_TEST_FILE
