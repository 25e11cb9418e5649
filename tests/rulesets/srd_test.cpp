// The fifteen conditions of srd51 and srd52, and those that house5e shares.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("Blinded and Deafened fail the checks that need the sense") {
    require_script_passes({"house5e", "srd51", "srd52"}, R"(
        add ana
        add orc
        apply ana blinded
        apply orc deafened
        ask attack ana orc => mode=disadvantage
        ask attack orc ana distance=60 => mode=advantage
        ask check ana needs=sight => auto=fail
        ask check ana needs=hearing => auto=none
        ask check orc needs=hearing => auto=fail
        show ana => cannot=see can=hear
        show orc => cannot=hear can=see
    )");
}

TEST_CASE("Paralyzed forbids moving and acting, and hits from within 5 feet are critical") {
    require_script_passes({"house5e", "srd51", "srd52"}, R"(
        add ana
        add orc
        apply ana paralyzed
        show ana => has=incapacitated speed=0 cannot=move,speak,action,bonus-action,reaction can=see
        ask save ana ability=str => auto=fail
        ask save ana ability=wis => auto=none
        ask attack orc ana ranged=yes => mode=advantage crit=yes
        ask attack orc ana distance=10 => mode=advantage crit=no
    )");
}

TEST_CASE("Petrified resists all damage and suppresses Poisoned") {
    require_script_passes({"house5e", "srd51", "srd52"}, R"(
        add ana hp=50
        add orc
        apply ana poisoned
        apply ana petrified
        show ana => has=incapacitated lacks=poisoned speed=0 cannot=speak
        damage ana 7 type=radiant => dealt=3
        ask attack orc ana => mode=advantage crit=no
        ask save ana ability=dex => auto=fail
        remove ana petrified
        show ana => has=poisoned
    )");
}

TEST_CASE("Poisoned gives disadvantage on attacks and checks, but not on saves") {
    require_script_passes({"house5e", "srd51", "srd52"}, R"(
        add ana
        add orc
        apply ana poisoned
        ask attack ana orc => mode=disadvantage
        ask check ana => mode=disadvantage
        ask initiative ana => mode=disadvantage
        ask save ana ability=con => mode=normal
    )");
}

TEST_CASE("Prone's effect on attacks depends on distance, and standing costs half the speed") {
    require_script_passes({"house5e", "srd51", "srd52"}, R"(
        add ana speed=35
        add orc
        apply ana prone
        ask attack orc ana => mode=advantage
        ask attack orc ana distance=10 => mode=disadvantage
        ask attack ana orc => mode=disadvantage
        start ana orc
        show ana => speed=35
        do ana stand
        show ana => movement=18
    )");
}

TEST_CASE("Restrained gives disadvantage on Dexterity saves, but not on Dexterity checks") {
    require_script_passes({"house5e", "srd51", "srd52"}, R"(
        add ana
        add orc
        apply ana restrained
        show ana => speed=0 cannot=move can=action
        ask attack ana orc => mode=disadvantage
        ask attack orc ana => mode=advantage
        ask save ana ability=dex => mode=disadvantage
        ask save ana ability=str => mode=normal
        ask initiative ana => mode=normal
    )");
}

TEST_CASE("Stunned includes Incapacitated, and attacks on its bearer have advantage") {
    require_script_passes({"house5e", "srd51", "srd52"}, R"(
        add ana
        add orc
        apply ana stunned
        show ana => has=incapacitated cannot=action,bonus-action,reaction,concentrate
        ask save ana ability=dex => auto=fail
        ask attack orc ana => mode=advantage crit=no
    )");
}

TEST_CASE("An unconscious creature drops its items, and stays prone when the condition ends") {
    require_script_passes({"house5e", "srd51", "srd52"}, R"(
        add ana
        add orc
        apply ana unconscious => events=drops-items
        show ana => has=prone,incapacitated speed=0
        ask attack orc ana => mode=advantage crit=yes
        ask attack orc ana distance=10 => mode=normal crit=no
        ask save ana ability=str => auto=fail
        remove ana unconscious
        show ana => has=prone speed=30
    )");
}

TEST_CASE("5.1 Incapacitated allows speaking, moving and flying, and does not affect initiative") {
    require_script_passes({"srd51"}, R"(
        add imp flying=yes
        apply imp incapacitated
        show imp => can=speak,move cannot=bonus-action,concentrate flying=yes
        ask initiative imp => mode=normal
        apply imp stunned => events=falls
        show imp => can=speak speed=0
    )");
}

TEST_CASE("5.1 Invisible applies even against a creature that sees the bearer, and not to initiative") {
    require_script_passes({"srd51"}, R"(
        add ana
        add seer
        apply ana invisible
        sight seer ana true
        ask attack ana seer => mode=advantage
        ask attack seer ana => mode=disadvantage
        ask initiative ana => mode=normal
    )");
}

TEST_CASE("5.1 Petrified is unaware and immune to poison damage") {
    require_script_passes({"srd51"}, R"(
        add ana
        apply ana petrified
        show ana => cannot=see,hear
        damage ana 8 type=poison => dealt=0
    )");
}

TEST_CASE("5.1 concentration has no maximum DC") {
    require_script_passes({"srd51"}, R"(
        add cleric hp=200 con=30
        apply cleric invisible from=cleric concentration=yes
        dice 20
        damage cleric 62
        show cleric => lacks=concentrating
    )");
}

TEST_CASE("5.1 exhaustion has six cumulative levels") {
    require_script_passes({"srd51"}, R"(
        add ana hp=41
        add orc
        apply ana exhaustion
        ask initiative ana => mode=disadvantage
        show ana => speed=30
        apply ana exhaustion
        ask attack ana orc => mode=normal
        apply ana exhaustion
        ask attack ana orc => mode=disadvantage
        ask death-save ana => mode=disadvantage
        show ana => max-hp=41 speed=15
        apply ana exhaustion
        heal ana 5 => healed=0
        apply ana exhaustion
        show ana => speed=0 max-hp=20 dead=no
        remove ana exhaustion stacks=2
        show ana => hp=20 max-hp=41
        apply ana exhaustion stacks=3
        show ana => dead=yes
    )");
}

TEST_CASE("5.1 massive damage uses the halved hit point maximum") {
    require_script_passes({"srd51"}, R"(
        add ana hp=40
        apply ana exhaustion stacks=4
        damage ana 40
        show ana => dead=yes
    )");
}

TEST_CASE("5.1 rest removes a level only if fed, and then heals to the new maximum") {
    require_script_passes({"srd51"}, R"(
        add ana hp=40
        apply ana exhaustion stacks=4
        day ana food=none
        rest ana long
        show ana => stacks.exhaustion=4 hp=20
        day ana food=half
        rest ana long
        show ana => stacks.exhaustion=3 hp=40
    )");
}

TEST_CASE("5.2 Incapacitated forbids speaking and gives disadvantage on initiative") {
    require_script_passes({"srd52"}, R"(
        add ana
        apply ana incapacitated
        show ana => cannot=speak can=move
        ask initiative ana => mode=disadvantage
    )");
}

TEST_CASE("5.2 Petrified only resists poison damage") {
    require_script_passes({"srd52"}, R"(
        add ana
        apply ana petrified
        damage ana 8 type=poison => dealt=4
        show ana => can=see,hear
    )");
}

TEST_CASE("5.2 exhaustion kills at six, and rest needs no food") {
    require_script_passes({"srd52"}, R"(
        add ana
        apply ana exhaustion stacks=5
        ask death-save ana => modifier=-10
        day ana food=none
        rest ana long
        show ana => stacks.exhaustion=4 speed=10
        apply ana exhaustion stacks=2
        show ana => dead=yes
    )");
}

TEST_CASE("A grapple gives disadvantage on attacks against any creature but the grappler") {
    require_script_passes({"house5e", "srd52"}, R"(
        add ana
        add orc
        add ogre
        apply ana grappled from=orc
        ask attack ana orc => mode=normal
        ask attack ana ogre => mode=disadvantage
        apply ana grappled from=ogre
        ask attack ana orc => mode=disadvantage
    )");
}

}  // namespace BESET_TEST_FILE
