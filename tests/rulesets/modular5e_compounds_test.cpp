// modular5e from Blinded to Unconscious, and exhaustion.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("Blinded is defenceless and clumsy, and Deafened is neither") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana blinded
        apply orc deafened
        ask attack ana orc => mode=disadvantage why=blinded,clumsy
        ask attack orc ana => mode=advantage why=blinded,defenceless
        roll check orc needs=hearing dc=1 => success=no
        ask save orc needs=hearing => auto=none
        show orc => cannot=hear can=see
    )");
}

TEST_CASE("Qualified parts are not listed") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana frightened from=orc
        apply ana grappled from=orc
        show ana => has=immobilised lacks=clumsy,impaired
        ask check ana => why=frightened,impaired
        apply orc paralyzed
        show orc => lacks=vulnerable
    )");
}

TEST_CASE("Blindness hides a source of fear") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add lich
        apply ana frightened from=lich
        apply ana blinded
        ask check ana => mode=normal
    )");
}

TEST_CASE("A grapple continues while its grappler is dying") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana grappled from=orc
        damage orc 10
        show ana => has=grappled
    )");
}

TEST_CASE("Hiding is a DC 15 Dexterity check, with advantage if invisible") {
    require_script_passes({"modular5e"}, R"(
        add ana dex=14
        dice 12
        do ana hide => done=yes success=no
        show ana => lacks=hidden
        apply ana invisible
        ask check ana skill=stealth => mode=advantage
        ask check ana ability=dex => mode=normal
        dice 2 13
        do ana hide => success=yes
        show ana => has=hidden
    )");
}

TEST_CASE("Hidden ends on moving more than half one's speed in a turn") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana hidden
        start ana orc
        move ana 15
        next
        next
        move ana 10
        move ana 5
        show ana => has=hidden
        move ana 1 => done=yes
        show ana => lacks=hidden
    )");
}

TEST_CASE("Hidden ends after a missed attack or a spell attack, but not other rolls") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add bo
        add orc
        apply ana hidden
        apply bo hidden
        dice 10
        roll save ana
        do ana cast
        ask attack ana orc => mode=advantage why=hidden
        do ana attack bo => done=no
        show ana => has=hidden
        dice 2 3 2 3
        do ana attack orc => success=no
        do bo cast orc damage=1 => success=no
        show ana => lacks=hidden
        show bo => lacks=hidden
    )");
}

TEST_CASE("Revealing is free, at any time") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana hidden
        start orc ana
        do ana reveal => done=yes
        show ana => lacks=hidden can=action,reaction
    )");
}

TEST_CASE("Incapacitated forbids acting, speaking and concentrating, but not moving") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana incapacitated
        show ana => cannot=action,bonus-action,reaction,speak,cast,concentrate can=move,see,hear
        ask attack ana orc => allowed=no
        ask attack orc ana => mode=normal
        ask save ana ability=dex => allowed=yes auto=none
        ask initiative ana => mode=disadvantage
        do ana interact => done=no
    )");
}

TEST_CASE("Paralyzed fails Strength and Dexterity saves, and no others") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana paralyzed
        show ana => has=incapacitated,immobilised,defenceless speed=0
        ask save ana ability=str => auto=fail why=paralyzed
        ask save ana ability=con => auto=none
        ask check ana ability=str => auto=none
    )");
}

TEST_CASE("Petrified resists poison damage and is immune to Poisoned") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=40
        add orc
        apply ana poisoned
        apply ana petrified
        show ana => has=incapacitated,immobilised,defenceless lacks=poisoned,clumsy,impaired
        apply ana poisoned => applied=no
        damage ana 9 type=poison => dealt=4
        ask attack orc ana => crit=no
        ask save ana ability=dex => auto=fail
    )");
}

TEST_CASE("Prone is defenceless at any range") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply orc prone
        ask attack ana orc distance=100 ranged=yes => mode=advantage why=prone,defenceless
    )");
}

TEST_CASE("Crawling and standing are charged against the speed without Prone") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add gnome speed=10
        apply ana slowed
        apply ana prone
        apply gnome prone
        start ana gnome
        move ana 8 => done=no
        do ana stand => done=yes
        show ana => movement=0 speed=15
        next
        do gnome stand => done=yes
        show gnome => movement=0 speed=10
    )");
}

TEST_CASE("Stunned allows movement") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana stunned
        start ana orc => turn=ana
        move ana 30 => done=yes
        show ana => has=incapacitated,defenceless lacks=immobilised
        ask save ana ability=dex => auto=fail
        ask attack orc ana => crit=no
    )");
}

TEST_CASE("Surprised in one's own turn lasts through the next") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        start ana orc
        apply ana surprised
        next
        do ana reaction => done=no
        next
        show ana => has=surprised
        next
        show ana => lacks=surprised
    )");
}

TEST_CASE("Attacks on an unconscious creature have advantage at any range, and hits within 5 feet are critical") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana unconscious
        ask attack orc ana => crit=yes why=unconscious,vulnerable
        ask attack orc ana distance=6 => crit=no mode=advantage
        ask save ana ability=str => auto=fail
    )");
}

TEST_CASE("Each level of Exhaustion subtracts 2 from every d20 roll and 5 feet from speed") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana exhaustion stacks=5
        ask attack ana orc => modifier=-10
        ask save ana => modifier=-10
        ask check ana => modifier=-10
        show ana => speed=5 spell-dc=10 dead=no
        apply ana exhaustion => events=dies
    )");
}

}  // namespace BESET_TEST_FILE
