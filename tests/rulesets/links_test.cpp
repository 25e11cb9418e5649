// Rules common to every ruleset: links, immunity, instances and the dead.
#include "rulesets/ruleset_scripts.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("A part with two parents counts once and lasts until both are removed") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana prone
        apply ana infested 1
        show ana => speed=15 has=slowed
        remove ana prone
        show ana => speed=15 has=slowed lacks=clumsy
        remove ana infested
        show ana => speed=30 lacks=slowed
    )");
}

TEST_CASE("Removal deletes applied instances and keeps included parts") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana clumsy
        apply ana poisoned
        remove ana clumsy => done=yes
        show ana => has=clumsy
        remove ana clumsy => done=no
        remove ana poisoned
        show ana => lacks=clumsy
    )");
}

TEST_CASE("An inflicted condition is independent of its parent") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana unconscious
        remove ana prone => done=yes
        show ana => has=prone
        remove ana unconscious
        show ana => lacks=prone
    )");
}

TEST_CASE("Immunity to a part also excludes the parts that only it includes") {
    require_script_passes({"modular5e"}, R"(
        add ooze immune=prone,incapacitated
        add orc
        apply ooze unconscious => applied=yes
        show ooze => has=unconscious,defenceless,immobilised lacks=prone,slowed,clumsy,incapacitated can=action
        ask attack orc ooze => mode=advantage crit=yes
        remove ooze unconscious
        show ooze => lacks=prone
    )");
}

TEST_CASE("Immunity applies to a part included at depth 2") {
    require_script_passes({"modular5e"}, R"(
        add ana immune=slowed
        apply ana prone
        show ana => speed=30 has=prone,clumsy lacks=slowed
    )");
}

TEST_CASE("Immunity applies to a qualified part") {
    require_script_passes({"modular5e"}, R"(
        add ana immune=clumsy,vulnerable
        add lich
        apply ana frightened from=lich
        ask attack ana lich => mode=normal
        ask check ana => mode=disadvantage
        apply ana paralyzed
        ask attack lich ana => crit=no mode=advantage
    )");
}

TEST_CASE("Immunity gained after an application suppresses the condition until the immunity ends") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana restrained
        set ana immune=restrained
        show ana => lacks=restrained,immobilised,clumsy speed=30
        apply ana restrained => applied=no
        set ana immune=immobilised
        show ana => has=restrained,clumsy lacks=immobilised speed=30
        set ana immune=fire
        show ana => has=restrained,immobilised speed=0
    )");
}

TEST_CASE("A suppressed instance runs its clock but no hooks or saves") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=20
        add orc
        apply ana bleeding 1d4 save=con:10 rounds=3
        set ana immune=bleeding
        start ana orc
        next
        show ana => hp=20
        next
        next
        next
        set ana immune=fire
        show ana => hp=20 lacks=bleeding
    )");
}

TEST_CASE("A suppressed instance can be removed") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana poisoned
        apply ana petrified
        remove ana poisoned => done=yes
        remove ana petrified
        show ana => lacks=poisoned
    )");
}

TEST_CASE("Onset hooks run when suppression ends") {
    require_script_passes({"modular5e"}, R"(
        add imp flying=yes
        add ana
        apply ana shocked
        set ana immune=shocked
        set ana immune=fire => events=drops-items
        set imp immune=immobilised
        apply imp restrained
        apply ana blessed 1d4 from=imp concentration=yes
        set imp immune=incapacitated => events=falls
        apply imp stunned
        show ana => has=blessed
        set imp immune=fire
        show ana => lacks=blessed
    )");
}

TEST_CASE("Each application keeps its own source and clock") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        add ogre
        start ana orc ogre
        apply ana poisoned from=orc until=start:orc
        apply ana poisoned from=ogre until=end:ogre
        next
        show ana => has=poisoned
        remove ana poisoned from=orc => done=no
        next
        show ana => has=poisoned
        next
        show ana => lacks=poisoned
    )");
}

TEST_CASE("The strongest instance is the one with the highest mean") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana blessed 1d8
        apply ana blessed 2d4
        apply ana blessed 1d6
        ask save ana => dice=+2d4
        apply ana baned 1d4
        apply ana baned 1d6
        ask save ana => dice=+2d4-1d6
    )");
}

TEST_CASE("Reapplying keeps one instance with the later expiry") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        start ana orc
        apply ana clumsy rounds=2
        apply ana clumsy until=start:orc
        apply ana slowed until=start:orc
        apply ana slowed rounds=1
        apply ana impaired
        apply ana impaired rounds=1
        show ana => stacks.clumsy=1 stacks.slowed=1
        next
        show ana => has=clumsy,slowed
        next
        show ana => has=clumsy,impaired lacks=slowed
        next
        next
        show ana => has=impaired lacks=clumsy
    )");
}

TEST_CASE("A different DC or type is a different instance") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=30
        add orc
        apply ana burning 2 type=fire
        apply ana burning 2 type=acid
        remove ana burning type=fire => done=yes
        show ana => has=burning
        apply ana entangled dc=18 until=start:ana
        apply ana entangled dc=12
        start ana orc
        dice 12
        do ana escape => success=yes
    )");
}

TEST_CASE("A dead creature keeps its conditions, runs no hooks and cannot be healed") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=20
        add orc
        apply ana bleeding 1d4
        apply ana poisoned save=con:10
        start ana orc
        kill ana => events=dies
        next => turn=orc
        next => turn=orc round=2
        heal ana 5 => healed=0
        show ana => dead=yes has=bleeding,poisoned cannot=action,move,reaction,speak
        ask attack ana orc => allowed=no
    )");
}

TEST_CASE("Death removes dying and its parts") {
    require_script_passes({"modular5e"}, R"(
        add ana hp=20
        damage ana 20
        kill ana
        show ana => dead=yes lacks=dying,immobilised,distracted,impaired has=prone stacks.exhaustion=1
    )");
}

TEST_CASE("Condition names ignore case and separators, and accept both spellings") {
    require_script_passes({"modular5e"}, R"(
        add ana
        apply ana DEFENSELESS => applied=yes
        apply ana off_balance => applied=yes
        apply ana Paralysed => applied=yes
        apply ana exhausted stacks=2
        show ana => has=defenceless,defenseless,off-balance,paralyzed,immobilized,exhausted stacks.exhaustion=2 stacks.exhausted=2
        remove ana exhausted stacks=1 => done=yes
        show ana => stacks.exhaustion=1
    )");
}

TEST_CASE("A condition that reads a source, a value or a DC requires it") {
    require_script_passes({"modular5e"}, R"(
        add ana
        add orc
        apply ana charmed => error=from
        apply ana frightened => error=from
        apply ana grappled => error=from
        apply ana entangled => error=dc
        apply ana frozen => error=dc
        apply ana infested => error
        apply ana burning type=fire => error
        apply ana baned => error
        apply ana prone concentration=yes => error=from
        apply ana grappled from=orc => applied=yes
    )");
}

TEST_CASE("A condition of another ruleset is an error") {
    require_script_passes({"house5e"}, R"(
        add ana
        apply ana clumsy => error
        apply ana vulnerable => error
        apply ana blessed 1d4 => error
    )");
}

}  // namespace BESET_TEST_FILE
