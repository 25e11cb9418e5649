// The base rules of the d20 system: rolls, damage, concentration, speed and grapples.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("Any advantage with any disadvantage gives a normal roll") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        apply orc restrained
        apply orc blinded
        ask attack ana orc => mode=advantage
        ask attack ana orc mode=disadvantage => mode=normal
        dice 7
        roll attack ana orc mode=disadvantage => total=7
    )");
}

TEST_CASE("A natural 20 hits and is critical, and a natural 1 misses") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc hp=50 ac=30
        dice 20 3 4 1 2
        roll attack ana orc damage=1d8+1d4+2 => success=yes crit=yes dealt=12
        dice 1
        roll attack ana orc bonus=40 damage=5 => success=no dealt=0
    )");
}

TEST_CASE("Checks and saves have no special faces") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        dice 20 1
        roll check ana dc=21 => success=no
        roll save ana bonus=9 => success=yes
    )");
}

TEST_CASE("The sheet's bonus is the ability modifier, or to-hit on attacks") {
    require_script_passes(all_d20_rulesets, R"(
        add ana str=9 dex=17
        add orc to-hit=6 str=18
        dice 10 10 10 10 10
        roll attack ana orc => total=9 success=no
        roll attack ana orc ability=dex => total=13
        roll attack orc ana => total=16
        roll check orc => total=14
        roll attack orc ana bonus=1 => total=11
    )");
}

TEST_CASE("Blocked sight gives disadvantage to the viewer and advantage against it") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        sight ana orc blocked
        ask attack ana orc => mode=disadvantage
        ask attack orc ana => mode=advantage
        sight orc ana blocked
        ask attack ana orc => mode=normal
    )");
}

TEST_CASE("Initiative is a Dexterity check, and ties keep insertion order") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc dex=14
        add bo
        apply bo poisoned
        dice 12 10 19 13
        start => turn=bo
        next => turn=ana
        next => turn=orc
    )");
}

TEST_CASE("Immunity, resistance and vulnerability apply to damage in that order") {
    require_script_passes(all_d20_rulesets, R"(
        add ana hp=90 immune=fire resist=fire,cold vulnerable=fire,cold,acid
        damage ana 9 type=fire => dealt=0
        damage ana 9 type=cold => dealt=8
        damage ana 9 type=acid => dealt=18
        damage ana 9 => dealt=9
    )");
}

TEST_CASE("Two resistances halve once") {
    require_script_passes(all_d20_rulesets, R"(
        add ana hp=50 resist=cold
        apply ana petrified
        damage ana 11 type=cold => dealt=5
    )");
}

TEST_CASE("Temporary hit points absorb damage first, keep the larger value and are not healing") {
    require_script_passes(all_d20_rulesets, R"(
        add ana hp=10 max-hp=20
        heal ana 5 temp=yes
        heal ana 3 temp=yes
        show ana => temp=5 hp=10
        damage ana 7 => dealt=7
        show ana => temp=0 hp=8
        heal ana 30 => healed=12
    )");
}

TEST_CASE("Damage requires a concentration save at DC 10 or half the damage") {
    require_script_passes(all_d20_rulesets, R"(
        add cleric hp=90 con=12
        add ana
        apply ana poisoned from=cleric concentration=yes
        dice 9 11
        damage cleric 21
        damage cleric 25
        show ana => has=poisoned
        dice 10
        damage cleric 25
        show ana => lacks=poisoned
        show cleric => lacks=concentrating
    )");
}

TEST_CASE("Damage reduced to 0 requires no concentration save") {
    require_script_passes(all_d20_rulesets, R"(
        add cleric resist=fire immune=cold
        apply cleric invisible from=cleric concentration=yes
        damage cleric 1 type=fire => dealt=0
        damage cleric 9 type=cold => dealt=0
        show cleric => has=concentrating,invisible
    )");
}

TEST_CASE("Starting another concentration ends the first on every target") {
    require_script_passes(all_d20_rulesets, R"(
        add cleric
        add ana
        add bo
        apply ana poisoned from=cleric concentration=yes
        apply bo poisoned from=cleric concentration=same
        show ana => has=poisoned
        apply ana deafened from=cleric concentration=yes
        show ana => lacks=poisoned has=deafened
        show bo => lacks=poisoned
        show cleric => has=concentrating
    )");
}

TEST_CASE("Concentration ends with the last instance that it sustains") {
    require_script_passes(all_d20_rulesets, R"(
        add cleric
        add ana
        add bo
        add cy
        apply ana poisoned from=cleric concentration=yes
        apply bo poisoned from=cleric concentration=same until=start:bo
        apply cy poisoned from=cleric concentration=same
        remove ana poisoned
        start bo ana
        show cleric => has=concentrating
        leave cy
        show cleric => lacks=concentrating
    )");
}

TEST_CASE("Concentration ends by removal, death and leaving") {
    require_script_passes(all_d20_rulesets, R"(
        add a
        add b
        add c
        add ana
        apply ana poisoned from=a concentration=yes
        apply ana deafened from=b concentration=yes
        apply ana blinded from=c concentration=yes
        apply ana blinded from=a
        remove a concentrating => done=yes
        kill b
        leave c
        show ana => lacks=poisoned,deafened has=blinded
        remove ana blinded from=a
        show ana => lacks=blinded
    )");
}

TEST_CASE("Paralysis ends and prevents concentration, and ends with the concentration that sustains it") {
    require_script_passes(all_d20_rulesets, R"(
        add mage
        add cleric
        add ana
        apply ana poisoned from=cleric concentration=yes
        apply cleric paralyzed from=mage concentration=yes
        show ana => lacks=poisoned
        apply ana poisoned from=cleric concentration=yes => applied=no
        apply mage stunned
        show cleric => lacks=paralyzed,concentrating can=concentrate
    )");
}

TEST_CASE("An application that immunity refuses still ends the former concentration") {
    require_script_passes(all_d20_rulesets, R"(
        add cleric
        add ana
        add ooze immune=prone
        apply ana poisoned from=cleric concentration=yes
        apply ooze prone from=cleric concentration=yes => applied=no
        show ana => lacks=poisoned
        show cleric => lacks=concentrating
    )");
}

TEST_CASE("Falling to 0 ends concentration without a save") {
    require_script_passes(all_d20_rulesets, R"(
        add cleric
        add ana
        apply ana poisoned from=cleric concentration=yes
        damage cleric 10
        show ana => lacks=poisoned
    )");
}

TEST_CASE("A flier falls when prone or at speed 0") {
    require_script_passes(all_d20_rulesets, R"(
        add imp flying=yes
        add bat flying=yes
        add owl flying=yes
        apply imp prone => events=falls
        apply bat restrained => events=falls
        damage owl 10 => events=falls
    )");
}

TEST_CASE("Each foot of crawling costs 2 feet of movement") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        apply ana prone
        start ana orc
        move ana 16 => done=no
        move ana 5 => done=yes
        do ana stand => done=yes
        show ana => movement=5
        move ana 6 => done=no
        move ana 5 => done=yes
        show ana => cannot=move
    )");
}

TEST_CASE("Standing requires enough movement, a nonzero speed and the creature's own turn") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        apply ana prone
        apply orc prone
        start ana orc
        do orc stand => done=no
        move ana 10
        do ana stand => done=no
        next
        apply orc grappled from=ana
        do orc stand => done=no
        remove orc grappled
        do orc stand => done=yes
        do orc stand => done=no
    )");
}

TEST_CASE("A grapple ends when its grappler is incapacitated, dies or leaves") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add a
        add b
        add c
        apply ana grappled from=a
        apply ana grappled from=b
        apply ana grappled from=c
        apply a paralyzed
        kill b
        remove a paralyzed
        show ana => has=grappled
        leave c
        show ana => lacks=grappled speed=30
    )");
}

TEST_CASE("One escape is one check against the highest DC, or 10") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        add ogre
        apply ana grappled from=orc dc=12
        apply ana grappled from=ogre dc=16
        dice 15 16
        do ana escape => done=yes success=no
        do ana escape ability=dex => success=yes
        show ana => lacks=grappled
        do ana escape => done=no
        apply ana grappled from=orc
        dice 9 10
        do ana escape => success=no
        do ana escape => success=yes
    )");
}

TEST_CASE("Each charmer and each source of fear counts separately") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add hag
        add lich
        add orc
        apply ana charmed from=hag
        apply ana charmed from=lich
        ask attack ana hag => allowed=no
        roll attack ana lich => allowed=no
        do ana cast lich damage=1d6 => done=no
        ask check lich ana social=yes => mode=advantage
        ask check lich ana => mode=normal
        apply ana frightened from=hag
        apply ana frightened from=lich
        sight ana hag blocked
        ask attack ana orc => mode=disadvantage why=frightened
        ask initiative ana => mode=disadvantage
        ask save ana ability=wis => mode=normal
        move ana 5 toward=hag => done=no
        leave lich
        ask check ana => mode=normal
    )");
}

TEST_CASE("A turn's budget is one action, one bonus action and one reaction") {
    require_script_passes(all_d20_rulesets, R"(
        add ana attacks=2
        add orc
        start ana orc
        dice 2 2
        do ana attack orc => done=yes
        do ana action => done=no
        do ana attack orc => done=yes
        do ana attack orc => done=no
        do ana cast time=bonus-action => done=yes
        do ana bonus-action => done=no
        next
        move ana 5 => done=no
        do ana reaction => done=yes
        do ana cast time=reaction => done=no
        next
        show ana => can=action,bonus-action,reaction,move
    )");
}

TEST_CASE("One object interaction is free, and the second is an action") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        add orc
        start ana orc
        do ana interact => done=yes
        show ana => can=action
        do ana interact => done=yes
        show ana => cannot=action
        do ana interact => done=no
    )");
}

TEST_CASE("Exhaustion stacks are shared by all sources, and a long rest restores hit points") {
    require_script_passes(all_d20_rulesets, R"(
        add ana hp=5 max-hp=20 hit-dice=0
        add orc
        apply ana exhaustion from=orc
        apply ana exhausted from=ana stacks=2
        show ana => stacks.exhaustion=3
        rest ana short
        show ana => stacks.exhaustion=3 hp=5
        rest ana long
        show ana => stacks.exhaustion=2 hp=20
    )");
}

TEST_CASE("An unconscious creature cannot see, hear, speak or act") {
    require_script_passes(all_d20_rulesets, R"(
        add ana
        apply ana unconscious
        show ana => cannot=see,hear,speak,action,cast,concentrate
        ask check ana ability=wis needs=sight => auto=fail
        ask check ana ability=wis needs=hearing => auto=fail allowed=yes
    )");
}

TEST_CASE("The concentration DC is capped at 30") {
    require_script_passes({"modular5e", "house5e", "srd52"}, R"(
        add cleric hp=200 con=30
        apply cleric invisible from=cleric concentration=yes
        dice 20
        damage cleric 100
        show cleric => has=concentrating
    )");
}

TEST_CASE("An incapacitated flier falls") {
    require_script_passes({"modular5e", "house5e", "srd52"}, R"(
        add imp flying=yes
        apply imp stunned => events=falls
    )");
}

TEST_CASE("Dragging costs double unless the target is tiny or two sizes smaller") {
    require_script_passes({"modular5e", "house5e", "srd52"}, R"(
        add orc speed=60
        add ogre size=large
        add ana
        add gnome size=small
        add rat size=tiny
        apply ana grappled from=orc
        apply rat grappled from=orc
        apply gnome grappled from=ogre
        start orc ogre
        move orc 10 dragging=ana => done=yes
        move orc 10 dragging=rat => done=yes
        move orc 5 dragging=gnome => done=no
        show orc => movement=30
        apply orc prone
        move orc 11 dragging=ana => done=no
        move orc 10 dragging=ana => done=yes
        next
        move ogre 30 dragging=gnome => done=yes
    )");
}

TEST_CASE("Invisibility has no effect on attacks by or against a creature that sees the bearer") {
    require_script_passes({"modular5e", "house5e", "srd52"}, R"(
        add ana
        add orc
        add seer
        apply ana invisible
        sight seer ana true
        ask attack ana orc => mode=advantage
        ask attack orc ana => mode=disadvantage
        ask attack ana seer => mode=normal
        ask attack seer ana => mode=normal
        ask initiative ana => mode=advantage
    )");
}

TEST_CASE("Faces are consumed by d20s, added dice, subtracted dice, damage, then triggered rolls") {
    require_script_passes({"modular5e", "srd51", "srd52"}, R"(
        add ana
        add orc hp=30 ac=12
        apply ana baned 1d6
        apply ana blessed 1d4
        apply orc blessed 1d8 from=orc concentration=yes
        dice 5 14 4 6 9 3 2 7
        roll attack ana orc mode=advantage damage=1d10+1d4 => total=12 success=yes dealt=12
        show orc => lacks=concentrating
    )");
}

TEST_CASE("Blessed and Baned apply to death saves, but not to checks or initiative") {
    require_script_passes({"modular5e", "srd51", "srd52"}, R"(
        add ana
        apply ana blessed 1d4
        apply ana baned 1d4
        ask death-save ana => dice=+1d4-1d4
        ask save ana => dice=+1d4-1d4
        ask initiative ana => dice=none
        ask check ana => dice=none
    )");
}

}  // namespace BESET_TEST_FILE
