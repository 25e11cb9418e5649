// kronorus: action points, durations, ticks, and skipped and extra turns.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("Action points derive from the stats, and a move or an attack costs 10") {
    require_script_passes({"kronorus"}, R"(
        add kor str=12 dex=7 end=3
        add foe
        start kor foe
        show kor => ap=45 max-ap=45
        move kor 30 => done=yes
        dice 10
        do kor attack foe damage=3 at=head => success=yes
        do kor action cost=20 => done=yes
        do kor action => done=no
        move kor 5 => done=no
        show kor => ap=5
        show foe => hp.head=17 hp.torso=20
        do foe action => done=no
    )");
}

TEST_CASE("A lower maximum clamps action points, and a higher one applies at the next refill") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        start kor foe
        do kor action cost=5
        apply kor dazed
        show kor => ap=50
        remove kor dazed
        apply kor hastened
        show kor => ap=50 max-ap=70
        apply kor void stacks=9
        show kor => ap=0 max-ap=0
    )");
}

TEST_CASE("A duration is not spent by the turn in which it was first gained") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor weak
        start kor foe
        apply kor vulnerable
        apply kor weak
        apply kor arcane-diminishment
        apply kor luck
        apply kor marked-for-death
        next
        show kor => stacks.vulnerable=1 stacks.weak=1 has=arcane-diminishment lacks=luck dead=no
        next
        next
        show kor => lacks=vulnerable,weak,arcane-diminishment dead=yes
    )");
}

TEST_CASE("Only turns spend durations, skipped ones too") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor blinded stacks=2
        apply kor intangible stacks=2
        apply kor arcane-sensitivity stacks=2
        apply kor stunned
        wait 5
        rest kor long
        start kor foe => turn=foe
        show kor => stacks.blinded=1 stacks.intangible=1 stacks.arcane-sensitivity=1 lacks=stunned
    )");
}

TEST_CASE("Sources share one instance, except for Turned and Charmed") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add a
        add b
        apply kor weak from=a stacks=2
        apply kor weak from=b stacks=2
        apply kor charmed from=a
        apply kor charmed from=b stacks=2
        apply kor turned from=a
        apply kor turned from=b stacks=2
        start kor a b
        next
        show kor => stacks.weak=3 stacks.charmed=1 stacks.turned=1
        next
        next
        move kor 5 toward=b => done=no
        move kor 5 toward=a => done=yes
    )");
}

TEST_CASE("Reapplying a condition that does not stack keeps the later expiry") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        start kor foe
        apply kor ensnared rounds=1
        apply kor ensnared rounds=2
        next
        next
        show kor => stacks.ensnared=1
        next
        next
        show kor => lacks=ensnared
    )");
}

TEST_CASE("A turn starts with Regeneration, Burning, Poison, Decay and Crumbling, then action points") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor crumbling
        apply kor decay
        apply kor poison stacks=2 at=head
        apply kor burning
        apply kor regeneration stacks=5
        apply kor inspired
        dice 4 6
        start kor foe => events=free-ability
        show kor => hp.head=13 hp.torso=15 cha=9 end=9 ap=58 has=pain,decay
    )");
}

TEST_CASE("Fuelled Burning lasts until it is removed") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor burning fuel=yes
        apply kor burning
        dice 2
        start kor foe
        next
        dice 3
        next
        show kor => hp.right-leg=15 stacks.burning=1
    )");
}

TEST_CASE("Objects take no turns and tick as the round starts") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add door object=yes
        add foe
        apply door burning fuel=yes
        dice 2
        start kor door foe => turn=kor
        show door => hp.torso=18
        next => turn=foe
        dice 3
        next => turn=kor round=2
        show door => hp.torso=15
    )");
}

TEST_CASE("Initiative is a d20") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        dice 7 8
        start => turn=foe
    )");
}

TEST_CASE("Ticks are neither physical nor magical, and are not the bearer's rolls") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply foe weak
        apply kor vulnerable
        apply kor arcane-sensitivity
        apply kor intangible
        apply kor luck
        apply kor exhausted
        apply kor burning from=foe
        apply kor poison stacks=4 at=head from=foe
        apply kor void
        dice 2
        start kor foe
        do kor shed-void
        show kor => hp.torso=13 hp.head=9
    )");
}

TEST_CASE("Poison is kept for each location") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor poison stacks=2 at=head
        apply kor poison at=head from=foe
        apply kor poison stacks=2 at=left-leg
        show kor => stacks.poison=5 stacks.poison.head=3
        start kor foe
        show kor => hp.head=17 hp.left-leg=18 stacks.poison=3 stacks.pain.left-leg=1
        remove kor poison at=head
        show kor => stacks.poison=1
    )");
}

TEST_CASE("Decay lasts one turn per stack, and clamps stats at 0") {
    require_script_passes({"kronorus"}, R"(
        add kor int=1
        add foe
        apply kor decay stacks=2
        dice 4
        start kor foe
        next
        dice 4
        next
        next
        show kor => int=0 lacks=decay
    )");
}

TEST_CASE("Stunned in one's own turn loses no stack until a turn is skipped") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        start kor foe
        apply kor stunned
        apply kor mesmerized stacks=2
        do kor action => done=no
        move kor 5 => done=no
        next
        show kor => stacks.stunned=1 stacks.mesmerised=2
        next => turn=foe round=2
        show kor => lacks=stunned stacks.mesmerised=1
    )");
}

TEST_CASE("A turn is not skipped if damage at its start ends Mesmerised") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor mesmerised stacks=3
        apply kor intangible
        damage kor 5 => dealt=0
        show kor => has=mesmerised
        apply kor poison at=head
        start kor foe => turn=kor
        show kor => ap=60 can=action
    )");
}

TEST_CASE("An unconscious creature keeps its turns, and damage alone never kills") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        damage kor 99 at=head
        show kor => hp.head=0 lacks=unconscious
        damage kor 99 => dealt=99
        start kor foe => turn=kor
        show kor => hp.torso=0 has=unconscious dead=no cannot=action,move
        heal kor 1
        show kor => lacks=unconscious
    )");
}

TEST_CASE("Time Warped blocks damage, healing and other conditions, but not removal by the host") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        damage kor 5
        apply kor slimed
        apply kor weak
        apply kor time-warped
        heal kor 5 => healed=0
        damage kor 5 magical=yes => dealt=0
        apply kor blessed => applied=no
        apply kor time-warped => applied=yes
        do foe scrape kor => done=no
        remove kor weak => done=yes
        show kor => stacks.time-warped=2 cannot=action,move
    )");
}

TEST_CASE("Time Warped pauses the bearer's other hooks and clocks") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        start foe kor
        apply kor hastened rounds=1
        apply kor cursed until=end:kor
        apply kor stunned
        apply kor marked-for-death
        apply kor time-dilated
        apply kor burning
        apply kor luck
        apply foe blessed until=end:kor
        apply kor time-warped
        next => turn=foe round=2
        show kor => has=cursed,stunned,marked-for-death,time-dilated,burning,luck lacks=time-warped dead=no
        show foe => lacks=blessed
    )");
}

TEST_CASE("Time Warped pauses a clock that another creature times") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        start foe kor
        apply kor hastened rounds=1
        apply kor drained stat=str from=foe rounds=1
        apply kor time-warped stacks=2
        next => turn=foe round=2
        show kor => has=hastened,drained
    )");
}

TEST_CASE("An extra turn is a full turn, but does not advance round clocks") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        start kor foe
        apply kor time-dilated
        apply kor poison stacks=3 at=head
        apply kor hastened rounds=1
        apply kor blessed until=start:kor
        do kor action cost=60
        next => turn=kor round=1
        show kor => ap=70 hp.head=17 has=hastened lacks=time-dilated,blessed
        next => turn=foe
        next
        show kor => lacks=hastened
    )");
}

TEST_CASE("An extra turn spends durations") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor time-dilated
        apply kor weak stacks=3
        start kor foe
        next
        next => turn=foe
        show kor => stacks.weak=1
    )");
}

TEST_CASE("Marked for Death has no effect after removal") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        apply kor marked-for-death
        remove kor marked-for-death stacks=1
        start kor foe
        next
        show kor => dead=no
    )");
}

TEST_CASE("Rhythmic gained off-turn takes the next turn as its pattern, whatever the targets") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add a
        add b
        apply kor rhythmic
        start kor a b
        move kor 5
        dice 10
        do kor attack a damage=3 => dealt=4
        damage a 3 from=kor => dealt=3
        next
        show kor => stacks.rhythmic=1
        next
        next
        move kor 20
        dice 2
        do kor attack b
        next
        show kor => stacks.rhythmic=2
        next
        next
        move kor 5
        show kor => stacks.rhythmic=2
        next
        show kor => lacks=rhythmic
    )");
}

TEST_CASE("A skipped turn ends Rhythmic") {
    require_script_passes({"kronorus"}, R"(
        add kor
        add foe
        start kor foe
        do kor action name=slash
        apply kor rhythmic stacks=3
        next
        apply kor stunned
        next
        show kor => lacks=rhythmic
    )");
}

}  // namespace BESET_TEST_FILE
