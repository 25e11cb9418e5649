// Clocks, repeat saves, and the order of events at the start and end of a turn.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("A clock runs to the first turn that starts after the application") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        start ana orc
        apply orc poisoned until=start:ana
        apply orc deafened until=end:ana
        apply ana poisoned until=start:orc
        apply ana deafened until=end:orc
        next
        show ana => lacks=poisoned has=deafened
        show orc => has=poisoned,deafened
        next
        show ana => lacks=deafened
        show orc => lacks=poisoned has=deafened
        next
        show orc => lacks=deafened
    )");
}

TEST_CASE("A clock set before combat runs to the first turn") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        apply ana poisoned until=start:ana
        apply ana deafened until=end:ana
        start ana orc
        show ana => lacks=poisoned has=deafened
        next
        show ana => lacks=deafened
    )");
}

TEST_CASE("Rounds are timed by the creature in whose turn the condition was applied") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        add bo
        start ana orc bo
        next
        apply ana poisoned from=bo rounds=2
        next
        next
        next
        next
        next => turn=ana round=3
        show ana => has=poisoned
        next => turn=orc
        show ana => lacks=poisoned
    )");
}

TEST_CASE("Rounds set out of combat are timed by the bearer") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        apply orc poisoned from=ana rounds=1
        start ana orc
        show orc => has=poisoned
        next
        show orc => lacks=poisoned
    )");
}

TEST_CASE("A dead creature's turn order entry still advances clocks") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        add bo
        start ana orc bo
        apply ana poisoned until=start:orc
        apply bo poisoned until=end:orc
        kill orc
        next => turn=bo
        show ana => lacks=poisoned
        show bo => lacks=poisoned
    )");
}

TEST_CASE("A round clock continues after the creature that times it leaves on its own turn") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        add bo
        start ana orc bo
        apply bo poisoned rounds=1
        leave ana
        next => turn=orc round=1
        next => turn=bo
        show bo => has=poisoned
        next => turn=orc round=2
        show bo => lacks=poisoned
    )");
}

TEST_CASE("A clock ends with the turn in which its owner dies or leaves") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        add bo
        apply bo poisoned until=end:ana
        apply bo deafened until=end:orc
        start ana orc bo
        kill ana
        next => turn=orc
        show bo => lacks=poisoned has=deafened
        leave orc
        next => turn=bo
        show bo => lacks=deafened
    )");
}

TEST_CASE("A creature added in combat is last in the turn order") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        start ana orc
        add bo
        apply ana poisoned until=start:bo
        next => turn=orc
        show ana => has=poisoned
        next => turn=bo round=1
        show ana => lacks=poisoned
        next => turn=ana round=2
    )");
}

TEST_CASE("Ending combat ends turn clocks, and round clocks continue with elapsed time") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        start ana orc
        apply ana poisoned until=end:orc
        apply ana deafened rounds=600
        apply ana blinded rounds=601
        end
        show ana => lacks=poisoned has=deafened,blinded
        wait 1
        show ana => lacks=deafened has=blinded
        wait 1
        show ana => lacks=blinded
    )");
}

TEST_CASE("Remaining rounds continue in the next combat") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        start ana orc
        apply orc poisoned rounds=3
        next
        next
        end
        start orc ana
        show orc => has=poisoned
        next
        next
        show orc => lacks=poisoned
    )");
}

TEST_CASE("A repeat save is rolled at the end of each of the bearer's turns until it succeeds") {
    require_script_passes(all_d20_rulesets, R"(
        add ana con=14
        add orc
        apply ana poisoned save=con:13
        start orc ana
        next
        dice 10
        next
        show ana => has=poisoned
        next
        dice 11
        next
        show ana => lacks=poisoned
    )");
}

TEST_CASE("A repeat save that fails automatically rolls nothing") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        apply ana paralyzed save=str:5
        start ana orc
        next
        show ana => has=paralyzed
    )");
}

TEST_CASE("Each instance has its own repeat save, oldest first") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        add ogre
        apply ana poisoned from=orc save=con:10
        apply ana poisoned from=ogre save=con:15
        start ana orc ogre
        dice 12 12
        next
        remove ana poisoned from=orc => done=no
        remove ana poisoned from=ogre => done=yes
    )");
}

TEST_CASE("Clocks expire before the hooks of a turn's start") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=15
        add orc
        apply ana infested 10 until=start:ana
        start ana orc
        show ana => dead=no lacks=infested
    )");
}

TEST_CASE("A turn ends with hooks, then repeat saves, then clocks") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=20
        add orc
        apply ana bleeding 1d4 save=con:10
        apply ana burning 1d6 type=fire until=end:ana
        start ana orc
        dice 3 5 10
        next
        show ana => hp=12 lacks=bleeding,burning
    )");
}

TEST_CASE("Hooks run in definition order, regardless of application order") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=30 resist=fire
        add orc
        apply ana burning 1d12 type=fire
        apply ana bleeding 1d4
        start ana orc
        dice 4 11
        next
        show ana => hp=21
    )");
}

TEST_CASE("A creature that dies of periodic damage makes no repeat save") {
    require_script_passes({"modular5e"}, R"(
        add imp hp=3 monster=yes
        add orc
        apply imp burning 5 type=fire save=dex:10
        start imp orc
        next => turn=orc events=dies
    )");
}

TEST_CASE("The turn of a creature that dies at its start is skipped") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=15
        add orc
        apply ana infested 10
        start ana orc => turn=orc round=1 events=dies
    )");
}

}  // namespace BESET_TEST_FILE
