// Rules read the world's distance between the creatures that they name.
#include <beset/dice/scripted.hpp>
#include <beset/play/referee.hpp>
#include <beset/rulesets/srd52.hpp>

#include "test.hpp"
#include "turn_world.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

namespace book {
using namespace beset::dsl;
using namespace beset::d20;

constexpr auto auras = rulebook(
    condition("protected")
        .effect(modify(save, 3).when(within(10).of(source)), modify(stats::ac, 1).when(is(Flag::adjacent).of(source))),
    condition("tethered").lasts_while(within(10).of(source)), condition("leashed").lasts_while(within(10)),
    condition("flanking").effect(modify(attack, 2).when(within(5).of(source).of(other))),
    condition("rallying").on(turn_start, each_ally(branch(within(30), gain("poisoned")))));

constexpr const auto& rules = registry<System, "auras", definitions::base, definitions::srd, auras>;
}  // namespace book

using turn_world::Host;

struct LineWorldFixture {
    static constexpr Host::Id ana = 0;
    static constexpr Host::Id paladin = 1;
    static constexpr Host::Id orc = 2;

    Host world;
    Referee<d20::System, Host> referee{book::rules, world};

    LineWorldFixture() {
        world.members = {{ana, {}}, {paladin, {}}, {orc, {}}};
        world.offsets = {{ana, 0}, {paladin, 0}, {orc, 0}};
        for (const Host::Id id : {ana, paladin, orc}) referee.enter(id).value();
    }
};

}  // namespace

TEST_CASE_METHOD(LineWorldFixture, "An aura counts only within its distance of its source") {
    REQUIRE(referee.apply(ana, "protected", {.from = paladin})->done());
    REQUIRE(referee.apply(paladin, "protected", {.from = paladin})->done());
    const int distance = GENERATE(0, 5, 10, 11, 95);
    world.offsets[paladin] = distance;

    CHECK(referee.ask(d20::save(ana))->modifier() == (distance <= 10 ? 3 : 0));
    CHECK(referee.ask(d20::save(ana, orc).from(60))->modifier() == (distance <= 10 ? 3 : 0));
    CHECK(*referee.stat(ana, d20::stats::ac) == (distance <= 5 ? 11 : 10));
    CHECK(referee.ask(d20::save(paladin, orc).from(60))->modifier() == 3);
}

TEST_CASE_METHOD(LineWorldFixture, "Nested roles read the distance between the two creatures that they name") {
    REQUIRE(referee.apply(ana, "flanking", {.from = paladin})->done());
    world.offsets[orc] = 50;
    CHECK(referee.ask(d20::attack(ana, orc))->modifier() == 0);
    world.offsets[paladin] = 55;
    CHECK(referee.ask(d20::attack(ana, orc))->modifier() == 2);
}

TEST_CASE_METHOD(LineWorldFixture, "A step on another creature reads its distance from the bearer") {
    REQUIRE(referee.apply(paladin, "rallying")->done());
    world.offsets[orc] = 35;
    world.current_turn = paladin;
    REQUIRE(*referee.begin_turn(paladin));
    CHECK(*referee.has(ana, "poisoned"));
    CHECK_FALSE(*referee.has(orc, "poisoned"));
}

TEST_CASE_METHOD(LineWorldFixture,
                 "A condition limited by distance ends at the next reported move, action or turn boundary") {
    const char* name = GENERATE("tethered", "leashed");
    world.current_turn = orc;
    REQUIRE(referee.apply(ana, name, {.from = paladin})->done());
    referee.report_move(ana).value();
    REQUIRE(*referee.has(ana, name));

    world.offsets[paladin] = 95;
    SECTION("the bearer's move") { referee.report_move(ana).value(); }
    SECTION("the source's move") { referee.report_move(paladin).value(); }
    SECTION("the source's action") {
        world.current_turn = paladin;
        REQUIRE(referee.move(paladin, 30)->done());
    }
    SECTION("the start of a turn") { referee.begin_turn(orc).value(); }
    SECTION("the end of a turn") {
        world.offsets[paladin] = 0;
        referee.begin_turn(orc).value();
        REQUIRE(*referee.has(ana, name));
        world.offsets[paladin] = 95;
        referee.end_turn(orc).value();
    }
    CHECK_FALSE(*referee.has(ana, name));
    CHECK_FALSE(referee.apply(ana, name, {.from = paladin})->done());
}

}  // namespace BESET_TEST_FILE
