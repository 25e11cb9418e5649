// What a `Referee` remembers of a host's world stays right after an undo, a deletion and a restored copy.
#include <beset/play/history.hpp>
#include <beset/play/snapshot.hpp>

#include "grid_world.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using grid_world::Fixture;

TEST_CASE_METHOD(Fixture, "A creature that leaves again after an undo ends the conditions that depend on it") {
    referee.start({mage, knight, orc}).value();
    beset::History<decltype(referee)> history;
    referee.leave(orc).value();
    REQUIRE(history.record(referee));
    REQUIRE(*history.undo(referee));
    REQUIRE(referee.apply(knight, "grappled", {.from = orc})->done());
    referee.leave(orc).value();
    CHECK_FALSE(*referee.has(knight, "grappled"));
}

TEST_CASE_METHOD(Fixture, "The clock of a deleted creature advances again in a restored copy of the world") {
    referee.start({mage, orc, knight}).value();
    REQUIRE(referee.apply(knight, "poisoned", {.until = start_of_turn(orc)})->done());
    referee.leave(orc).value();
    world.units.erase(label(orc));
    const grid_world::World original = world;
    for (int pass = 0; pass < 2; ++pass) {
        world = original;
        REQUIRE(*referee.has(knight, "poisoned"));
        for (int turn = 0; turn < 4; ++turn) referee.next().value();
        CHECK_FALSE(*referee.has(knight, "poisoned"));
    }
}

TEST_CASE_METHOD(Fixture, "Undoing the command that rebuilt the indexes keeps the dependents that it found") {
    REQUIRE(referee.apply(knight, "grappled", {.from = orc})->done());
    world.get_unit(orc).creature.conditions.dependent_count = 0;
    referee.reset_indexes();
    beset::History<decltype(referee)> history;
    REQUIRE(referee.apply(mage, "prone")->done());
    REQUIRE(history.record(referee));
    REQUIRE(*history.undo(referee));
    REQUIRE(referee.kill(orc)->done());
    CHECK_FALSE(*referee.has(knight, "grappled"));
}

TEST_CASE_METHOD(Fixture, "Leaving loads only the creatures that are involved") {
    for (int index = 0; index < 200; ++index) referee.enter(world.add_unit({.hp = 5}, {500, 10 * index})).value();
    REQUIRE(referee.apply(knight, "grappled", {.from = orc})->done());
    world.load_count = 0;
    referee.leave(orc).value();
    CHECK(world.load_count < 50);
    CHECK_FALSE(*referee.has(knight, "grappled"));
}

TEST_CASE_METHOD(Fixture, "A clear line of sight that is set on a snapshot overrides the world's wall") {
    world.wall_x = 10;
    auto snapshot = *take_snapshot(referee);
    REQUIRE(snapshot.position().sight(snapshot.get_id(mage), snapshot.get_id(orc)) == Sight::blocked);
    snapshot.set_sight(snapshot.get_id(mage), snapshot.get_id(orc), Sight::clear).value();
    CHECK(snapshot.position().sight(snapshot.get_id(mage), snapshot.get_id(orc)) == Sight::clear);
}

}  // namespace BESET_TEST_FILE
