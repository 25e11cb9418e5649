// Falling to 0 hit points in the d20 rulesets, and modular5e's limited actions.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("A monster dies at 0 hit points, and any creature dies if the excess damage reaches its maximum") {
    require_script_passes(all_d20_rulesets, R"(
        add imp monster=yes
        add ana hp=4 max-hp=10 temp=3
        add bo hp=4 max-hp=10 temp=3
        damage imp 10 => events=dies
        damage ana 16
        damage bo 17 => dealt=17 events=dies
        show ana => dead=no has=dying,prone failures=0
        damage ana 10
        show ana => dead=yes
    )");
}

TEST_CASE("Three successes stabilise and reset the counts") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        damage ana 10
        dice 12
        start ana orc
        next
        dice 5
        next
        dice 15 19
        roll death-save ana => success=yes
        show ana => successes=2 failures=1
        roll death-save ana
        show ana => has=stable,dying successes=0 failures=0 hp=0
        next
        next => turn=ana
    )");
}

TEST_CASE("A natural 1 is two failures and a natural 20 restores a hit point") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        damage ana 10
        dice 1
        start ana orc
        show ana => failures=2
        next
        dice 20
        next => turn=ana
        show ana => hp=1 failures=0 lacks=dying has=prone can=action,bonus-action
    )");
}

TEST_CASE("The third failure kills, and that turn is skipped") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        damage ana 10
        damage ana 1 crit=yes
        dice 9
        start ana orc => turn=orc events=dies
    )");
}

TEST_CASE("Damage at 0 is a failure and ends stable, even on temporary hit points") {
    require_script_passes(all_d20_rulesets, R"(
        add ana immune=fire
        damage ana 10
        apply ana stable => applied=yes
        heal ana 20 temp=yes
        damage ana 5 type=fire
        show ana => has=stable,dying
        damage ana 15
        show ana => lacks=stable failures=1 temp=5 dead=no
    )");
}

TEST_CASE("Healing ends dying and resets the counts") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        damage ana 10
        damage ana 1
        dice 15
        roll death-save ana
        heal ana 2 => healed=2
        show ana => lacks=dying,stable has=prone
        damage ana 2
        show ana => has=dying successes=0 failures=0
    )");
}

TEST_CASE("Setting hit points across 0 starts and ends dying") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        set ana hp=0
        show ana => has=dying
        set ana hp=3
        show ana => lacks=dying
        apply ana stable => applied=no
    )");
}

TEST_CASE("A dying creature is unconscious, so an adjacent hit is two failures") {
    require_script_passes({"house5e", "srd51", "srd52"}, R"(
        add ana
        add orc
        damage ana 10 => events=drops-items
        show ana => has=unconscious,incapacitated stacks.exhaustion=0
        dice 12 3
        roll attack orc ana damage=2 => crit=yes
        show ana => failures=2
        ask death-save ana => auto=none mode=normal
    )");
}

TEST_CASE("Each drop to 0 hit points adds Exhaustion, losing stable does not, and the sixth level kills") {
    require_script_passes({"modular5e"}, R"(
        add ana
        damage ana 10
        apply ana stable
        show ana => has=immobilised,distracted cannot=bonus-action
        damage ana 1
        show ana => stacks.exhaustion=1
        heal ana 1
        damage ana 1
        ask death-save ana => modifier=-4
        heal ana 1
        apply ana exhaustion stacks=3
        damage ana 1
        show ana => dead=yes
    )");
}

TEST_CASE("A dying creature takes only limited actions, which cost its action") {
    require_script_passes({"modular5e"}, R"(
        add ana attacks=3
        add orc
        damage ana 10
        dice 12
        start ana orc
        show ana => can=action,speak,see cannot=bonus-action,reaction,move,cast,concentrate
        do ana action => done=no
        do ana hide => done=no
        do ana stand => done=no
        move ana 5 => done=no
        do ana cast level=0 time=bonus-action => done=no
        dice 18 11
        do ana attack orc mode=advantage => done=yes total=9
        do ana attack orc => done=no
        next
        dice 12
        next
        do ana interact => done=yes
        show ana => cannot=action
    )");
}

TEST_CASE("Only a dying creature can take a limited action") {
    require_script_passes({"modular5e"}, R"(
        add ana
        do ana crawl => done=no
        do ana gather-strength => done=no
        do ana last-stand => done=no
        do ana find-item => done=no
    )");
}

TEST_CASE("Crawl ignores Dying's immobilised and no other") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        damage ana 10
        do ana crawl => done=yes
        apply ana grappled from=orc
        do ana crawl => done=no
        remove ana grappled
        apply ana immobilised
        do ana crawl => done=no
    )");
}

TEST_CASE("A dying cantrip of more than one die is halved, counting dice before a critical") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc hp=90
        damage ana 10
        dice 15 15 5 4
        do ana cast orc level=0 damage=2d6+2 => dealt=5
        dice 20 20 5 4
        do ana cast orc level=0 damage=1d10 => crit=yes dealt=9
        dice 15 15 5 4
        do ana attack orc damage=2d6 => dealt=9
    )");
}

TEST_CASE("Gather Strength widens one death save, by at least one face") {
    require_script_passes({"modular5e"}, R"(
        add ana con=8
        add bo con=14
        damage ana 10
        damage bo 10
        do ana gather-strength
        do bo gather-strength
        dice 19 17 18
        roll death-save ana
        roll death-save bo
        roll death-save bo
        show ana => hp=1
        show bo => hp=0 successes=2
    )");
}

TEST_CASE("Playing dead is a Performance check at disadvantage that Insight contests") {
    require_script_passes({"modular5e"}, R"(
        add ana cha=16
        add orc
        damage ana 10
        dice 12
        start ana orc
        dice 18 13
        do ana play-dead => done=yes total=14
        do orc discern ana distance=20 => done=no
        dice 14
        do orc discern ana distance=15 => success=no
        show orc => cannot=reaction can=action
        next
        dice 15
        do orc discern ana => success=yes
        show orc => cannot=action
        dice 12
        next
        do ana crawl
        show ana => lacks=playing-dead
    )");
}

TEST_CASE("Using an item needs it found or given, and an impaired Constitution check of 12") {
    require_script_passes({"modular5e"}, R"(
        add ana con=14
        damage ana 10
        do ana use-item => done=no
        do ana find-item => done=yes
        dice 19 11
        do ana use-item => done=yes total=11 success=no events=drops-items
        do ana use-item => done=no
        dice 12 19
        do ana use-item given=yes => success=yes
        apply ana jostled
        do ana use-item given=yes => success=no
    )");
}

TEST_CASE("Bleeding at 0 is rolled, costs one failure, ends stable and never kills outright") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=5
        add orc
        apply ana bleeding 4d6
        start ana orc
        dice 6 6 6 6
        next
        show ana => hp=0 dead=no has=dying,bleeding failures=0
        apply ana stable
        next
        dice 6 6 6 6
        next
        show ana => dead=no lacks=stable failures=1
        dice 20
        next
        show ana => hp=1 lacks=bleeding
    )");
}

TEST_CASE("Bleeding that causes dying runs before Burning, which then adds a failure or kills") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=5
        add bo hp=5
        apply ana burning 2 type=fire
        apply ana burning 2 type=acid
        apply ana bleeding 5
        apply bo burning 5 type=fire
        apply bo bleeding 5
        start ana bo
        next
        show ana => failures=2 dead=no
        dice 15
        next
        show bo => dead=yes
    )");
}

TEST_CASE("An infested creature dies at 0 hit points") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=20
        apply ana infested 1
        damage ana 20 => events=dies
    )");
}

TEST_CASE("Last Stand removes every restriction except the one on self-healing") {
    require_script_passes({"modular5e"}, R"(
        add ana attacks=2
        add orc hp=50
        apply orc defenceless
        damage ana 10
        dice 15
        start ana orc
        do ana last-stand
        show ana => has=dying lacks=clumsy,impaired,distracted,slowed can=cast,concentrate,move movement=12 successes=1
        ask attack ana orc => mode=advantage
        ask attack orc ana => mode=normal
        ask save ana ability=con => mode=normal
        heal ana 5 from=ana => healed=0
        dice 2 3 2 3
        do ana attack orc => done=yes
        do ana attack orc => done=yes
        do ana last-stand => done=no
        heal ana 5 from=orc => healed=5
        show ana => lacks=dying,last-stand,prone speed=25
    )");
}

TEST_CASE("In a Last Stand three successes do not stabilise and any damage is one failure") {
    require_script_passes({"modular5e"}, R"(
        add ana
        damage ana 10
        do ana last-stand
        dice 15 15 15 15 15 15
        roll death-save ana
        roll death-save ana
        roll death-save ana
        show ana => lacks=stable successes=3
        damage ana 50 crit=yes
        show ana => dead=no failures=1
        dice 20 20
        roll death-save ana
        show ana => hp=1 lacks=last-stand,dying
    )");
}

TEST_CASE("Applying Last Stand directly removes stable, and removing it does not restore stable") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        damage ana 10
        apply ana stable
        apply ana last-stand => applied=yes
        show ana => lacks=stable,prone
        dice 1 15
        start ana orc
        show ana => failures=2
        remove ana last-stand
        show ana => lacks=stable has=immobilised
    )");
}

TEST_CASE("A mortally wounded creature makes no death saves, cannot recover, and dies when the host kills it") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        damage ana 10
        damage ana 1
        choose mortally-wounded
        dice 1
        start ana orc
        show ana => dead=no has=mortally-wounded,unconscious,incapacitated lacks=dying can=speak cannot=action
        next
        next
        apply ana stable => applied=no
        damage ana 1
        rest ana long
        show ana => hp=0 dead=no lacks=dying
        kill ana
        show ana => dead=yes cannot=speak
    )");
}

TEST_CASE("Only the third failure offers the choice") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add bo
        choose mortally-wounded
        damage ana 20
        show ana => dead=yes
        damage bo 10
        do bo last-stand
        damage bo 1
        damage bo 1
        damage bo 1
        show bo => dead=no has=mortally-wounded lacks=last-stand
    )");
}

TEST_CASE("The damage that ends a Last Stand requires no concentration save") {
    require_script_passes({"modular5e"}, R"(
        add ana
        damage ana 10
        do ana last-stand
        apply ana invisible from=ana concentration=yes => applied=yes
        dice 15 15
        damage ana 1
        damage ana 1
        damage ana 1 => events=dies
    )");
}

}  // namespace BESET_TEST_FILE
