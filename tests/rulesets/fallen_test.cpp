// modular5e's Remembrance of the Fallen.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("Only a dead creature becomes fallen, once, until combat ends") {
    require_script_passes({"modular5e"}, R"(
        add ana side=a
        add bo side=a
        apply ana fallen => applied=no
        start bo ana
        kill ana
        next => turn=bo round=2
        apply ana fallen => applied=yes
        next => turn=ana
        show ana => dead=yes cannot=action,move
        do ana action => done=no
        end
        show ana => lacks=fallen
        apply ana fallen => applied=no
    )");
}

TEST_CASE("A Fallen Action is taken on one's own turn, for a living ally") {
    require_script_passes({"modular5e"}, R"(
        add ana side=a
        add bo side=a
        add cy side=a
        add orc side=b
        kill ana
        kill cy
        apply ana fallen
        start bo ana orc
        do ana suffering bo => done=no
        do bo suffering ana => done=no
        next
        do ana suffering orc => done=no
        do ana suffering cy => done=no
        do ana suffering => done=no
        do ana suffering bo => done=yes
    )");
}

TEST_CASE("The earlier conditions of a fallen creature have no effect") {
    require_script_passes({"modular5e"}, R"(
        add ana side=a
        add bo side=a
        apply ana burning 1d6 type=fire save=dex:10
        apply ana stunned
        kill ana
        apply ana fallen
        start ana bo => turn=ana
        do ana suffering bo => done=yes
        next => turn=bo
    )");
}

TEST_CASE("Remember Me gives a die by level") {
    require_script_passes({"modular5e"}, R"(
        add a level=4
        add b level=5
        add c level=14
        add d level=15
        add bo
        kill a
        kill b
        kill c
        kill d
        apply a fallen
        apply b fallen
        apply c fallen
        apply d fallen
        start a b c d bo
        do a remember-me bo
        show bo => value.inspiration=1d6
        next
        do b remember-me bo
        show bo => value.inspiration=1d8
        next
        do c remember-me bo
        show bo => value.inspiration=1d10
        next
        do d remember-me bo
        show bo => value.inspiration=1d12
    )");
}

TEST_CASE("An inspiration die is spent on one roll of the holder's choice") {
    require_script_passes({"modular5e"}, R"(
        add ana level=10
        add bo
        kill ana
        apply ana fallen
        start ana bo
        do ana remember-me bo
        apply bo baned 1d4
        dice 5
        roll check bo => total=5
        choose inspiration
        dice 5 2 10
        roll save bo => total=13
        choose inspiration
        dice 5
        roll check bo => total=5
    )");
}

TEST_CASE("Keep My Memory keeps the larger temporary hit points") {
    require_script_passes({"modular5e"}, R"(
        add ana level=3
        add bo temp=9
        kill ana
        apply ana fallen
        start ana bo
        dice 2
        do ana keep-my-memory bo => done=yes
        show bo => temp=9
    )");
}

TEST_CASE("Full Speed Ahead allows one off-turn move during that turn") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add bo
        kill ana
        apply ana fallen
        start ana bo
        move bo 5 => done=no
        do ana full-speed-ahead bo
        move bo 35 => done=no
        move bo 20 => done=yes
        move bo 5 => done=no
        next
        show bo => movement=30
        move bo 30
        next
        do ana full-speed-ahead bo
        apply bo immobilised
        move bo 5 => done=no
        remove bo immobilised
        move bo 30 => done=yes
    )");
}

TEST_CASE("An unused Full Speed Ahead ends with the turn") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc side=b
        add bo
        kill ana
        apply ana fallen
        start ana orc bo
        do ana full-speed-ahead bo
        next
        move bo 5 => done=no
    )");
}

TEST_CASE("Suffering resists all damage until the ally's next turn starts") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc side=b
        add bo hp=40
        kill ana
        apply ana fallen
        start ana orc bo
        do ana suffering bo
        next
        damage bo 9 type=psychic => dealt=4
        damage bo 9 => dealt=4
        next
        damage bo 9 => dealt=9
    )");
}

TEST_CASE("Not Sorry For Loving gives one extra action, and the fallen creature takes no more turns") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add bo attacks=2
        add orc side=b
        kill ana
        apply ana fallen
        start ana bo orc
        do ana not-sorry-for-loving bo
        next
        dice 2 2 2 2
        do bo attack orc => done=yes
        do bo attack orc => done=yes
        do bo attack orc => done=yes
        do bo attack orc => done=yes
        do bo attack orc => done=no
        next
        next => turn=bo round=2
        do bo action => done=yes
        do bo action => done=no
    )");
}

TEST_CASE("Last Laugh is one effect and one roll for all allies, once") {
    require_script_passes({"modular5e"}, R"(
        add ana level=2 side=a
        add bo side=a
        add cy side=a
        add orc side=b
        kill ana
        apply ana fallen
        start ana bo
        dice 7
        do ana last-laugh effect=keep-my-memory => done=yes
        do ana suffering bo => done=no
        show bo => temp=9
        show cy => temp=9
        show orc => temp=0
        next
        next
        do ana last-laugh effect=suffering => done=no
        do ana suffering bo => done=yes
    )");
}

TEST_CASE("Last Laugh's Suffering ends at each ally's own turn") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add bo
        add cy
        kill ana
        apply ana fallen
        start ana bo cy
        do ana last-laugh effect=suffering
        next
        show bo => lacks=suffering
        show cy => has=suffering
    )");
}

TEST_CASE("Last Laugh gives Remember Me or Full Speed Ahead to every ally") {
    require_script_passes({"modular5e"}, R"(
        add ana level=5
        add al
        add bo
        add cy
        kill ana
        kill al
        apply ana fallen
        apply al fallen
        start ana al bo cy
        do ana last-laugh effect=remember-me
        show cy => value.inspiration=1d8
        next
        do al last-laugh effect=full-speed-ahead
        move bo 30 => done=yes
        move cy 30 => done=yes
    )");
}

}  // namespace BESET_TEST_FILE
