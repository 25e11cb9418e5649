// A host's own world gets the same rules as an encounter.
#include <beset/play/referee.hpp>
#include <beset/rulesets/modular5e.hpp>

#include "test.hpp"
#include "turn_world.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

using turn_world::Host;

struct HostFixture {
    static constexpr Host::Id ana = 70;
    static constexpr Host::Id orc = 5'000'000'000;

    Host host;
    Referee<d20::System, Host> referee{modular5e::rules, host};

    HostFixture() { REQUIRE((referee.enter(ana) && referee.enter(orc))); }
};

}  // namespace

TEST_CASE_METHOD(HostFixture, "Distance comes from the host unless the request gives one") {
    referee.apply(orc, modular5e::paralyzed).value();
    CHECK_FALSE(referee.ask(d20::attack(ana, orc))->auto_critical());
    CHECK(referee.ask(d20::attack(ana, orc).from(5))->auto_critical());
}

TEST_CASE_METHOD(HostFixture, "A failed command stores nothing") {
    host.store_count = 0;
    CHECK_FALSE(referee.apply(ana, modular5e::blessed, {.from = orc}));
    CHECK(host.store_count == 0);
}

TEST_CASE_METHOD(HostFixture,
                 "A condition that depends on its source ends when the source is incapacitated or leaves") {
    referee.apply(ana, modular5e::blessed, {.value = d(1, 4), .from = orc, .concentration = Concentration::yes})
        .value();
    referee.apply(ana, modular5e::grappled, {.from = orc}).value();
    REQUIRE(*referee.has(orc, modular5e::concentrating));
    if (GENERATE(true, false))
        referee.apply(orc, modular5e::stunned).value();
    else
        referee.leave(orc).value();
    CHECK(host.load(ana).conditions.size() == 0);
}

TEST_CASE_METHOD(HostFixture, "The host's turns advance clocks, including those of a deleted creature") {
    referee.apply(ana, modular5e::clumsy, {.until = end_of_turn(orc)}).value();
    if (GENERATE(true, false)) {
        host.current_turn = orc;
        CHECK(*referee.begin_turn(orc));
        CHECK(*referee.has(ana, modular5e::clumsy));
        CHECK_FALSE(*referee.end_turn(orc));
    } else {
        referee.leave(orc).value();
        host.members.erase(orc);
        REQUIRE(referee.pass_place(orc));
    }
    CHECK_FALSE(*referee.has(ana, modular5e::clumsy));
}

TEST_CASE_METHOD(HostFixture, "A turn call that is out of order is an error") {
    CHECK_THAT(referee.begin_turn(ana).error().message, contains("the world's turn() must be creature 70"));
    host.current_turn = ana;
    CHECK_THAT(referee.end_turn(ana).error().message, contains("call begin_turn first"));
    REQUIRE(*referee.begin_turn(ana));
    CHECK_THAT(referee.begin_turn(ana).error().message, contains("call end_turn first"));
    CHECK(referee.pass_place(orc).error().code == Errc::wrong_time);
    CHECK(referee.begin_round(2).error().code == Errc::wrong_time);
    CHECK(referee.end_combat().error().code == Errc::wrong_time);
    host.current_turn = orc;
    CHECK_THAT(referee.begin_turn(orc).error().message, contains("the turn of creature 70 is still open"));
    CHECK_FALSE(Referee(modular5e::rules, host).begin_turn(orc).ok());
    CHECK_FALSE(referee.end_turn(ana).ok());
    host.current_turn = ana;
    CHECK(Referee(modular5e::rules, host).end_turn(ana).ok());
    host.current_turn = orc;
    CHECK(referee.begin_turn(orc).ok());
}

TEST_CASE_METHOD(HostFixture, "A round does not begin while a clock waits for a place that was not passed") {
    referee.apply(ana, modular5e::clumsy, {.until = start_of_turn(orc)}).value();
    referee.leave(orc).value();
    host.members.erase(orc);
    host.current_turn = ana;
    REQUIRE((referee.begin_round(1) && referee.begin_turn(ana).ok() && referee.end_turn(ana).ok()));
    CHECK_THAT(referee.begin_round(2).error().message, contains("call pass_place first"));
    REQUIRE((referee.pass_place(orc) && referee.begin_round(2)));
    CHECK_FALSE(*referee.has(ana, modular5e::clumsy));
}

TEST_CASE_METHOD(HostFixture, "A command may modify any number of the host's creatures") {
    for (Host::Id creature_id = 100; creature_id < 300; ++creature_id) {
        host.members[creature_id] = {};
        REQUIRE(referee.enter(creature_id));
        REQUIRE(
            referee.apply(creature_id, modular5e::slowed, {.from = orc, .concentration = Concentration::same})->done());
    }
    host.store_count = 0;
    REQUIRE(referee.kill(orc)->done());
    CHECK(host.store_count == 201);
    for (const auto& member : host.members) REQUIRE_FALSE(*referee.has(member.first, modular5e::slowed));
}

}  // namespace BESET_TEST_FILE
