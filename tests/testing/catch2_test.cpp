#include <beset/detail/testing/test_world.hpp>
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/play/referee.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/testing/catch2.hpp>

#include "play/grid_world.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using namespace beset::testing;

TEST_CASE("Each matcher matches only its own result") {
    Encounter fight{modular5e::rules, ScriptedDice{}};
    const auto ana = *fight.add();
    const auto orc = *fight.add();
    REQUIRE_THAT(fight.apply(ana, "blessed", {.value = d(1, 4)}), is_done());
    REQUIRE_THAT(fight.apply(orc, "paralyzed"), is_done());

    const auto explanation = fight.explain(d20::attack(ana, orc));
    CHECK_THAT(explanation, has_mode(Mode::advantage) && adds(d(1, 4)) && makes_hits_critical() && is_allowed());
    CHECK_THAT(explanation, !has_mode(Mode::normal) && !adds(0) && !fails_automatically() && !is_forbidden());
    CHECK_THAT(explanation, !succeeds_automatically());
    CHECK_THAT(explanation, cites("Paralysed") && cites("defenceless") && !cites("prone"));
    CHECK_THAT(explanation, !cites("paralyzed", Standing::cancelled));
    CHECK_THAT(fight.explain(d20::save(orc).with(d20::dex)), fails_automatically() && !makes_hits_critical());
    CHECK_THAT(fight.explain(orc, d20::permits::action), is_forbidden() && !is_allowed());
    CHECK_THAT(*fight.explain(ana, d20::stats::speed), comes_to(30) && !comes_to(0));
}

TEST_CASE("An automatic success matches unless the roll also fails automatically") {
    Explanation<CreatureId> explanation;
    explanation.rules = &modular5e::rules;
    explanation.answer.marks.set(Op::auto_succeed);
    CHECK_THAT(explanation, succeeds_automatically() && !fails_automatically());
    explanation.answer.marks.set(Op::auto_fail);
    CHECK_THAT(explanation, !succeeds_automatically() && fails_automatically());
}

TEST_CASE("A failed matcher prints the explanation, or the error") {
    Encounter fight{modular5e::rules, ScriptedDice{}};
    const auto ana = *fight.add();
    REQUIRE_THAT(fight.apply(ana, "restrained"), is_done());

    const auto explanation = fight.explain(d20::attack(ana));
    CHECK_THAT(Catch::Detail::stringify(explanation), contains("is restrained → clumsy"));
    CHECK_THAT(Catch::Detail::stringify(Explained{explanation, {"ana"}}), contains("ana is restrained → clumsy"));

    const auto error_result = fight.explain(d20::attack(CreatureId{9}));
    CHECK_FALSE(has_mode(Mode::normal).match(error_result));
    CHECK_FALSE((!has_mode(Mode::normal)).match(error_result));
    CHECK_THAT(Catch::Detail::stringify(error_result), contains("unknown creature id"));
}

TEST_CASE("A failed matcher names a creature with a struct id by its label, or by a function") {
    grid_world::Fixture fixture;
    REQUIRE_THAT(fixture.referee.apply(fixture.orc, "prone"), is_done());
    const auto explanation = fixture.referee.explain(d20::attack(fixture.orc, fixture.knight));
    CHECK_THAT(Catch::Detail::stringify(explanation),
               contains("creature " + std::to_string(label(fixture.orc)) + " is prone"));
    const auto get_name = [&](grid_world::Handle id) { return id == fixture.orc ? "orc" : "knight"; };
    CHECK_THAT(Catch::Detail::stringify(Explained{explanation, get_name}), contains("orc is prone"));
    CHECK(fixture.referee.find_creature(label(fixture.orc)) == fixture.orc);
}

TEST_CASE("An id of 12 bytes is named by its to_string, and is found from the label of a pending request") {
    using testing::detail::to_host_id;
    testing::detail::TestWorld<d20::System> world;
    Referee referee{modular5e::rules, world, ScriptedDice{}};
    static_assert(sizeof(decltype(referee)::Id) == 12);
    for (std::uint16_t number = 0; number < 50; ++number) {
        world.members[to_host_id(CreatureId{number})] = {};
        referee.enter(to_host_id(CreatureId{number})).value();
    }
    for (const auto& member : world.members) {
        REQUIRE_FALSE(referee.roll(d20::save(member.first)).ok());
        CHECK((referee.find_creature(referee.chance().pending().value().who) == member.first));
    }
    CHECK_FALSE(referee.find_creature(nobody).has_value());

    const auto orc = to_host_id(CreatureId{41});
    REQUIRE_THAT(referee.apply(orc, "restrained"), is_done());
    CHECK_THAT(Catch::Detail::stringify(referee.explain(d20::attack(orc))),
               contains(" 41 is restrained") && !contains("creature"));
    CHECK_THAT(Catch::Detail::stringify(referee.apply(to_host_id(CreatureId{77}), "prone")),
               contains("unknown creature id 77 "));
}

TEST_CASE("An unknown name fails a matcher, however it is negated or combined") {
    Encounter fight{modular5e::rules, ScriptedDice{}};
    const auto ana = *fight.add();
    REQUIRE_THAT(fight.apply(ana, "poisoned"), is_done());
    const auto explanation = fight.explain(d20::attack(ana));

    for (const Expectation& matcher :
         {cites("posioned"), !cites("posioned"), !!cites("posioned"), cites("poisoned") || cites("posioned"),
          !(cites("prone") && cites("posioned"))}) {
        CHECK_FALSE(matcher.match(explanation));
        CHECK_THAT(matcher.describe(), contains("unknown condition 'posioned'; did you mean 'poisoned'?"));
    }
    CHECK_THAT(explanation, cites("prone") || cites("poisoned"));
}

TEST_CASE("A matcher fails on a subject of another kind, negated or not") {
    Encounter fight{modular5e::rules, ScriptedDice{}};
    const auto ana = *fight.add();
    const auto speed = fight.explain(ana, d20::stats::speed);

    for (const Expectation& matcher : {has_mode(Mode::advantage), adds(1), fails_automatically(), makes_hits_critical(),
                                       is_allowed(), is_forbidden(), is_done(), is_refused()}) {
        CHECK_FALSE(matcher.match(speed));
        CHECK_FALSE((!matcher).match(speed));
        CHECK_THAT(matcher.describe(), contains("applies only to"));
    }
    CHECK_FALSE((!comes_to(0)).match(fight.explain(d20::attack(ana))));
    CHECK_FALSE((!cites("prone")).match(fight.apply(ana, "poisoned")));
}

TEST_CASE("is_done and is_refused distinguish a completed command, a refusal and an error") {
    Encounter fight{modular5e::rules, Rng{1}};
    const auto ooze = *fight.add({}, {"prone"});

    CHECK_THAT(fight.apply(ooze, "poisoned"), is_done() && !is_refused());
    CHECK_THAT(fight.apply(ooze, "prone"), is_refused() && !is_done());
    CHECK_THAT(fight.act("stand", by(ooze)), is_refused());
    CHECK_THAT(fight.roll(d20::save(ooze)), is_done());
    CHECK_THAT(fight.wait(1), is_done());
    CHECK_THAT(Catch::Detail::stringify(fight.apply(ooze, "prone")), contains("refused: immune"));

    const auto error_result = fight.apply(ooze, "prome");
    for (const Expectation& matcher : {is_done(), !is_done(), is_refused(), !is_refused()})
        CHECK_FALSE(matcher.match(error_result));
}

}  // namespace BESET_TEST_FILE
