// kronorus: the effects on action points, damage, rolls and stats.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("No face is special, and an attack hits on reaching dodge") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe dodge=21
        dice 20 1
        roll attack kor foe damage=3 => success=no
        roll attack kor foe bonus=20 damage=3 => success=yes crit=no dealt=3
        apply kor clairvoyant stacks=2
        dice 11
        roll attack foe kor => success=no
    )");
}

TEST_CASE("Dazed and Hastened count toward unconsciousness, and Slimed does not") {
    require_script_passes({"kronorus"}, R"(
        add rat str=2 dex=4 end=2
        apply rat dazed stacks=2
        apply rat slimed stacks=4
        show rat => max-ap=0 lacks=unconscious cannot=action,move
        apply rat dazed
        show rat => has=unconscious
        apply rat hastened
        show rat => lacks=unconscious max-ap=0
    )");
}

TEST_CASE("At 0 action points a creature cannot act, but can be scraped or take shed-void") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor slimed stacks=6
        apply kor void stacks=2
        start kor foe => turn=kor
        do kor scrape => done=no
        do kor action cost=0 => done=no
        ask attack kor foe => allowed=no
        do kor shed-void => done=yes
        show kor => ap=30 max-ap=30
        next
        do foe scrape kor => done=yes
        show foe => ap=50
        show kor => stacks.slimed=5
    )");
}

TEST_CASE("shed-void adds to the remaining action points, on the creature's own turn only") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor void
        apply foe void
        start kor foe
        do kor action cost=40
        do kor shed-void
        show kor => ap=20 hp.left-arm=15
        do foe shed-void => done=no
        do kor shed-void => done=no
    )");
}

TEST_CASE("Bound allows only an escape against its DC") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor bound => error=dc
        apply kor bound dc=12
        apply kor void
        start kor foe
        move kor 5 => done=no
        do kor shed-void => done=no
        do kor action => done=no
        dice 11 12
        do kor escape => done=yes success=no
        do kor escape => success=yes
        show kor => ap=25 lacks=bound
    )");
}

TEST_CASE("Turned allows only moves that are not toward its source") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor turned => error=from
        apply kor turned from=foe
        apply kor void
        move kor 5 toward=foe => done=no
        move kor 5 => done=yes
        do kor action => done=no
        do kor shed-void => done=no
        ask attack kor foe => allowed=no
    )");
}

TEST_CASE("Charmed forbids nothing") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor charmed from=foe
        ask attack kor foe => allowed=yes
    )");
}

TEST_CASE("Damage applies Rhythmic, Weak, Arcane Diminishment, then the target's multiplier") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe hp=50
        apply kor rhythmic stacks=2
        apply kor arcane-diminishment
        apply kor weak stacks=3
        apply foe arcane-sensitivity stacks=2
        apply foe vulnerable
        dice 15 15
        roll attack kor foe damage=8 spell=yes => dealt=9
        roll attack kor foe damage=8 => dealt=10
    )");
}

TEST_CASE("Luck raises each die, and Exhausted rolls the whole expression twice") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe hp=50
        apply kor luck stacks=2
        dice 8 5 1
        roll attack kor foe damage=2d6+1 => total=10 dealt=10
        apply kor exhausted
        apply kor exhausted
        show kor => stacks.exhausted=1
        dice 15 9 6 1 2 2
        roll attack kor foe damage=2d6 => total=11 dealt=8
        rest kor short
        show kor => has=exhausted
    )");
}

TEST_CASE("Blinded's miss chance is rolled after a hit, and ignores Luck and Exhausted") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor blinded
        apply kor luck stacks=3
        apply kor exhausted
        show kor => cannot=see
        dice 2 2
        roll attack kor foe damage=3 => success=no
        dice 15 15 3
        roll attack kor foe damage=3 => success=no dealt=0
        ask attack foe kor => mode=normal
    )");
}

TEST_CASE("Fortified negates one whole application for one stack") {
    require_script_passes({"kronorus"}, R"(
        add kor
        apply kor fortified
        choose fortified
        apply kor fortified => applied=yes
        damage kor 20
        show kor => has=unconscious stacks.fortified=2
        apply kor poison stacks=5 at=head => applied=no
        show kor => stacks.fortified=1 lacks=poison
        apply kor weak => applied=yes
    )");
}

TEST_CASE("Health increases and decreases with END") {
    require_script_passes({"kronorus"}, R"(
        add kor
        damage kor 5 at=head
        apply kor cursed stacks=3
        show kor => max-hp.head=17 hp.head=12 hp.torso=17
        remove kor cursed
        apply kor blessed stacks=2
        show kor => max-hp.head=22 hp.head=17 wis=12 max-ap=68
    )");
}

TEST_CASE("Cursed clamps stats at 0") {
    require_script_passes({"kronorus"}, R"(
        add kor
        apply kor cursed stacks=15
        show kor => str=0 max-ap=20 max-hp.torso=10
        remove kor cursed
        show kor => str=10 hp.torso=20
    )");
}

TEST_CASE("A drain is kept for each source and stat") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add a
        add b
        apply kor drained stat=str => error=from
        apply kor drained stat=str from=a stacks=2
        apply kor drained stat=str from=a
        apply kor drained stat=str from=b
        apply kor drained stat=end from=a stacks=2
        show kor => str=6 end=8 max-hp.head=18 stacks.drained=6
        show a => str=13 end=12 max-hp.head=22
        remove kor drained from=a
        show kor => str=9 end=10
        show a => str=10 end=10
        show b => str=11
    )");
}

TEST_CASE("A drain ends when its bearer or source is unconscious, dies or leaves, or its clock expires") {
    require_script_passes({"kronorus"}, R"(
        add a
        add b
        add c
        add d
        add foe
        apply a drained stat=dex from=foe
        apply b drained stat=dex from=foe
        apply c drained stat=dex from=foe
        apply d drained stat=dex from=foe rounds=1
        show foe => dex=14
        damage a 20
        kill b
        leave c
        show foe => dex=11
        start d foe
        show foe => dex=10
        apply d drained stat=dex from=foe
        kill foe
        show d => dex=10
        show foe => dex=10
    )");
}

TEST_CASE("A drain that ends while its bearer is Time Warped returns its points") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor drained stat=wis from=foe stacks=3
        apply kor time-warped
        remove kor drained stacks=1
        show foe => wis=12
        damage foe 20
        show foe => wis=10
        show kor => wis=10
    )");
}

TEST_CASE("Pain counts once, on checks only, and is never a bonus") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add ox end-bonus=12
        apply kor pain at=head
        apply kor pain at=head
        apply kor pain at=left-arm
        apply ox pain at=head
        ask check kor => modifier=-10
        ask attack kor ox => modifier=0
        ask check ox => modifier=0
        show kor => stacks.pain.head=1 dodge=10 parry=10
    )");
}

TEST_CASE("Pain ends with healing of its location, or a long rest") {
    require_script_passes({"kronorus"}, R"(
        add kor
        damage kor 5 at=head
        show kor => lacks=pain
        apply kor pain at=head
        apply kor pain at=left-arm
        apply kor pain at=left-leg
        heal kor 1 at=head
        show kor => stacks.pain.head=0 stacks.pain=2
        heal kor 1 at=left-arm => healed=0
        show kor => stacks.pain=1
        rest kor long
        show kor => lacks=pain
    )");
}

TEST_CASE("The health per point of END is configurable") {
    require_script_passes({"kronorus"}, R"(
        add kor health-per-end=3
        apply kor cursed stacks=2
        show kor => max-hp.torso=14 hp.torso=14
    )");
}

}  // namespace BESET_TEST_FILE
