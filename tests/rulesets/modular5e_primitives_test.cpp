// modular5e from Addled to Weakened.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("Addled, Enfeebled and Off-Balance qualify attacks, checks and saves alike") {
    require_script_passes({"modular5e"}, R"(
        add a
        add e
        add o
        apply a addled
        apply e enfeebled
        apply o off-balance
        ask attack a e ability=cha => mode=disadvantage
        ask check a ability=int => mode=disadvantage
        ask save a ability=con => mode=normal
        ask attack e a => mode=disadvantage
        ask attack e a ability=dex => mode=normal
        ask save e ability=str => mode=disadvantage
        ask death-save e => mode=normal
        ask attack o a ability=dex => mode=disadvantage
        ask check o skill=stealth => mode=disadvantage
        ask save o ability=str => mode=normal
        ask initiative e => mode=normal
    )");
}

TEST_CASE("Bewildered forbids levelled spells and cantrips cast as a reaction") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana bewildered
        show ana => cannot=cast can=action,concentrate
        do ana cast level=0 time=reaction => done=no
        do ana cast level=3 time=bonus-action => done=no
    )");
}

TEST_CASE("Bloodied is derived from current hit points alone") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=10 temp=20
        apply ana bloodied => applied=no
        set ana hp=5
        show ana => has=bloodied
        remove ana bloodied => done=no
        set ana max-hp=9
        show ana => lacks=bloodied
    )");
}

TEST_CASE("Bleeding is loss, not damage") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=30
        add orc
        apply ana suffering
        apply ana invisible from=ana concentration=yes
        apply orc weakened
        apply ana bleeding 1d4 from=orc
        apply ana bleeding 7 from=orc
        start ana orc
        next
        show ana => hp=23 has=concentrating
    )");
}

TEST_CASE("Bleeding ends only by regaining a hit point or by staunching") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add bo
        apply ana bleeding 2
        apply ana bleeding 3
        heal ana 5 => healed=0
        show ana => has=bleeding
        start bo ana
        do bo staunch ana distance=10 => done=no
        do bo staunch => done=no
        do bo staunch ana => done=yes
        show ana => lacks=bleeding
        show bo => cannot=action
    )");
}

TEST_CASE("Burning ticks once for each damage type, with the strongest instance") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=50 vulnerable=acid
        add orc
        apply ana burning 1d4 type=fire
        apply ana burning 2d6 type=fire
        apply ana burning 1d8 type=acid
        start ana orc
        dice 6 5 7
        next
        show ana => hp=25
        next
        do ana extinguish => done=yes
        next
        show ana => hp=25 lacks=burning
    )");
}

TEST_CASE("Burning is damage, so it affects temporary hit points, concentration and Entangled") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=30 temp=4
        add orc
        apply ana invisible from=ana concentration=yes
        apply ana entangled dc=15
        apply ana burning 10 type=fire
        start ana orc
        dice 9
        next
        show ana => hp=24 lacks=concentrating,entangled
    )");
}

TEST_CASE("Clumsy, Impaired, Sickened, Distracted and Defenceless each have one effect") {
    require_script_passes({"modular5e"}, R"(
        add c
        add i
        add s
        apply c clumsy
        apply i impaired
        apply i distracted
        apply s sickened
        apply s defenceless
        ask attack c i => mode=disadvantage
        ask check c => mode=normal
        ask check i ability=wis => mode=disadvantage
        ask initiative i => mode=disadvantage
        ask save i => mode=normal
        ask attack i s distance=60 => mode=advantage
        ask attack s i ability=con => mode=normal
        ask death-save s => mode=normal
        do i reaction => done=no
        show i => can=action,bonus-action
    )");
}

TEST_CASE("Dazed keeps reactions and a whole attack action, and standing is its move") {
    require_script_passes({"modular5e"}, R"(
        add ana attacks=2
        add orc
        apply ana dazed
        start ana orc
        dice 2 2
        do ana attack orc => done=yes
        do ana attack orc => done=yes
        show ana => cannot=move,bonus-action
        next
        do ana reaction => done=yes
        apply ana prone
        next
        do ana stand => done=yes
        do ana attack orc => done=no
    )");
}

TEST_CASE("Entangled counts damage after resistance, from when it was applied") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=90 resist=fire temp=20
        damage ana 9 type=slashing
        apply ana entangled dc=15
        damage ana 19 type=fire
        show ana => has=entangled
        damage ana 1 type=slashing
        show ana => lacks=entangled
        apply ana entangled dc=15
        damage ana 9 type=slashing
        show ana => has=entangled
    )");
}

TEST_CASE("The acting creature makes the check to free another") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add bo str=18
        apply ana entangled dc=15
        apply ana poisoned
        start bo ana
        do bo escape ana ability=wis => done=no
        dice 11
        do bo escape ana => total=15 success=yes
        show ana => lacks=entangled can=action
        show bo => cannot=action
    )");
}

TEST_CASE("An escape ends Entangled, then Frozen, then Grappled") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana grappled from=orc dc=18
        apply ana frozen dc=14
        apply ana entangled dc=11
        dice 11
        do ana escape => success=yes
        show ana => lacks=entangled has=frozen,grappled
        do ana escape skill=acrobatics => done=no
        dice 14
        do ana escape skill=athletics => success=yes
        show ana => lacks=frozen has=grappled
    )");
}

TEST_CASE("Frozen ends at 20 damage, doubles bludgeoning once and causes no critical hits") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=90 vulnerable=bludgeoning
        add orc
        apply ana frozen dc=15
        show ana => has=immobilised,defenceless lacks=vulnerable
        ask attack orc ana => crit=no
        damage ana 5 type=bludgeoning => dealt=10
        damage ana 30 type=slashing
        damage ana 9 type=fire
        show ana => has=frozen
        damage ana 1 type=fire
        show ana => lacks=frozen
    )");
}

TEST_CASE("Incorporeal resists nonmagical attacks only") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=90
        add orc
        apply ana incorporeal
        dice 15 15 15
        roll attack orc ana damage=9 type=slashing => dealt=4
        roll attack orc ana damage=9 magical=yes => dealt=9
        roll attack orc ana damage=9 spell=yes => dealt=9
        damage ana 9 type=bludgeoning from=orc => dealt=9
        apply ana burning 8 type=fire
        start ana orc
        next
        show ana => hp=51
    )");
}

TEST_CASE("Infested kills whenever its value exceeds hit points") {
    require_script_passes({"modular5e"}, R"(
        add a hp=10 temp=50
        add b hp=10
        add c hp=10
        apply a infested 11 => events=dies
        apply b infested 10
        show b => dead=no
        set b hp=9
        show b => dead=yes
        apply c infested 10
        apply c bleeding 1
        start a b c
        show c => dead=yes
    )");
}

TEST_CASE("A purge ends the infestation before it deals its value, and removal deals none") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=20
        add bo hp=20
        apply ana infested 20
        do ana purge => done=yes
        show ana => hp=0 dead=no has=dying lacks=infested
        apply bo infested 15
        remove bo infested
        show bo => hp=20
    )");
}

TEST_CASE("A mark from the same creature is renewed, and affects only attacks") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        add ogre
        start ana orc ogre
        apply ana marked from=orc until=end:ogre
        apply ana marked from=orc until=start:orc
        next
        ask attack ana ogre => mode=disadvantage why=marked
        ask check ana => mode=normal
        apply ana marked from=ogre
        remove ana marked from=orc => done=no
    )");
}

TEST_CASE("Shocked makes handling an object an action") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana shocked
        start ana orc
        do ana interact => done=yes
        show ana => cannot=action,move
    )");
}

TEST_CASE("Speed applies flat modifiers, then one halving, then zero") {
    require_script_passes({"modular5e"}, R"(
        add ana speed=35
        apply ana exhaustion stacks=2
        apply ana slowed
        apply ana prone
        show ana => speed=12
        set ana speed=5
        show ana => speed=0 cannot=move
        do ana stand => done=no
    )");
}

TEST_CASE("Staggered does not restrict spell attacks, rolls or attacks on other turns") {
    require_script_passes({"modular5e"}, R"(
        add ana attacks=3
        add orc
        apply ana staggered
        start ana orc
        dice 2 2 2 2
        do ana attack orc => done=yes
        do ana attack orc => done=no
        do ana cast orc time=bonus-action damage=1 => done=yes
        roll attack ana orc => allowed=yes
        next
        do ana opportunity-attack orc => done=yes
    )");
}

TEST_CASE("Vulnerable makes any hit critical, at any range") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc hp=50
        apply orc vulnerable
        ask attack ana orc distance=100 => crit=yes mode=normal
        dice 9
        roll attack ana orc damage=1d6 => success=no crit=no
        dice 10 2 3
        roll attack ana orc damage=1d6+1 => crit=yes dealt=6
        damage orc 4 => dealt=4
    )");
}

TEST_CASE("Weakened halves the damage dealt before resistance, but not ticks") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc hp=50 vulnerable=fire
        apply ana weakened
        dice 15
        do ana cast orc damage=7 type=fire => dealt=6
        damage orc 7 from=ana => dealt=3
        apply orc burning 5 type=acid from=ana
        start orc ana
        next
        show orc => hp=36
    )");
}

}  // namespace BESET_TEST_FILE
