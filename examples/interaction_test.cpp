// Rule interactions as Catch2 tests. When a matcher fails, Catch2 prints the whole explanation.
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/testing/catch2.hpp>

using namespace beset;
using namespace beset::testing;

TEST_CASE("Being restrained cancels the advantage against a prone target") {
    Encounter fight{modular5e::rules, ScriptedDice{11, 6}};
    const auto ana = *fight.add({.hp = 30});
    const auto orc = *fight.add({.hp = 15, .ac = 13});
    const auto attack_roll = d20::attack(ana, orc).plus(4).dealing(d(1, 8) + 2);

    REQUIRE_THAT(fight.apply(orc, "prone"), is_done());
    CHECK_THAT(fight.explain(attack_roll), has_mode(Mode::advantage) && cites("prone"));

    REQUIRE_THAT(fight.apply(ana, "restrained"), is_done());
    CHECK_THAT(fight.explain(attack_roll), has_mode(Mode::normal) && cites("prone", Standing::cancelled));
    CHECK_THAT(fight.explain(ana, d20::stats::speed), comes_to(0));

    // One d20, then: the scripted 11 hits, and the 6 is the damage die.
    CHECK(fight.roll(attack_roll)->dealt == 8);
}

TEST_CASE("Immunity to one part of a condition leaves the rest") {
    Encounter fight{modular5e::rules, ScriptedDice{}};
    const auto eel = *fight.add({}, {"immobilised"});

    REQUIRE_THAT(fight.apply(eel, "restrained"), is_done());
    CHECK_THAT(fight.explain(eel, d20::stats::speed), comes_to(30) && cites("immobilised", Standing::suppressed));
    CHECK_THAT(fight.explain(d20::attack(eel)), has_mode(Mode::disadvantage));
}
