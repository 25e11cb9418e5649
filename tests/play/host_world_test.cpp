// A host's world that has a map and leaves the order of turns to its referee.
#include <beset/dice/scripted.hpp>
#include <beset/play/component.hpp>
#include <beset/play/history.hpp>
#include <beset/play/snapshot.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/text/narration.hpp>

#include "grid_world.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using grid_world::Fixture;
using grid_world::Handle;

namespace {

template <class Id>
const ConditionStatus<Id>& get_status(const std::vector<ConditionStatus<Id>>& statuses, std::string_view name) {
    const auto found = std::ranges::find_if(statuses, [&](const auto& status) { return status.name == name; });
    REQUIRE(found != statuses.end());
    return *found;
}

const LegalAction<Handle>& get_action(const std::vector<LegalAction<Handle>>& actions, std::string_view name) {
    return *std::ranges::find_if(actions, [&](const auto& action) { return action.name == name; });
}

}  // namespace

TEST_CASE_METHOD(Fixture, "A referee keeps the order of turns for a world that has none") {
    CHECK(referee.start({knight, orc, mage})->who == knight);
    referee.apply(knight, "poisoned", {.until = end_of_turn(orc)}).value();
    referee.leave(orc).value();
    world.units.erase(label(orc));
    CHECK(referee.next()->who == mage);
    CHECK_FALSE(*referee.has(knight, "poisoned"));

    const Handle wolf = world.add_unit({}, {5, 5});
    referee.enter(wolf).value();
    referee.enter(wolf).value();
    CHECK(referee.next()->who == wolf);
    CHECK(referee.next()->round == 2);
    referee.end().value();
    CHECK(referee.next().error().code == Errc::wrong_time);
}

TEST_CASE_METHOD(Fixture, "A move goes through the world's walls and sets its coordinates") {
    world.wall_x = 12;
    CHECK(std::string{referee.move_to(mage, {20, 0})->refusal.text} == "the way is blocked");
    CHECK(referee.move_to(mage, {10, 5})->done());
    CHECK(world.get_coordinates(mage) == Coordinates{10, 5});
    CHECK_FALSE(referee.act("hold-person", by(mage, orc))->done());
}

TEST_CASE_METHOD(Fixture, "Attacks, areas and auras do not pass a solid wall") {
    world.wall_x = 28;
    world.is_wall_solid = true;
    CHECK_THAT(referee.act("attack", d20::attack(knight, orc))->refusal.text, contains("in the way"));
    CHECK_FALSE(referee.check_action("fireball", by(mage), {.centre = Coordinates{30, 0}})->done());
    CHECK(referee.check_action("fireball", by(mage), {.centre = Coordinates{25, 0}})->targets == std::vector{knight});
    CHECK(referee.check_action("lightning-bolt", by(mage), {.centre = Coordinates{5, 0}})->targets ==
          std::vector{knight});
    referee.act("spirit-guardians", by(knight)).value();
    CHECK_FALSE(*referee.has(orc, "among-spirit-guardians"));
    auto snapshot = *take_snapshot(referee);
    CHECK_FALSE(snapshot.act("attack", snapshot.convert(d20::attack(knight, orc)))->done());
}

TEST_CASE_METHOD(Fixture, "A reported move raises entered for a zone") {
    referee.act_on("web", by(mage), {.centre = Coordinates{0, 50}}).value();
    referee.apply(orc, "paralyzed").value();
    world.set_coordinates(orc, {0, 45});
    referee.report_move(orc).value();
    CHECK(*referee.has(orc, "restrained"));
}

TEST_CASE_METHOD(Fixture, "Legal actions have their targets, costs and reasons") {
    referee.start({mage, knight, orc}).value();
    world.wall_x = 28;
    const auto actions = *referee.list_actions(mage);
    const LegalAction<Handle>& hold = get_action(actions, "hold-person");
    CHECK(hold.targets == std::vector{knight});
    CHECK(hold.range == 60);
    CHECK(hold.max_targets == 1);
    CHECK(std::ranges::any_of(hold.costs, [](const ActionCost& cost) {
        return std::string{cost.name} == "slots" && cost.level == 2 && cost.amount == 1;
    }));
    CHECK(get_action(actions, "fireball").radius == 20);
    CHECK(get_action(actions, "web").needs_centre);
    CHECK((get_action(actions, "shield").is_listed && !hold.is_listed));
    CHECK(to_string(get_action(actions, "stoneskin").refusal, referee.rules()) == "not enough slots left");
    CHECK(std::string{referee.check_action("hold-person", by(mage, orc))->refusal.text} == "it cannot see the target");
    CHECK(referee.check_action("fireball", by(mage), {.centre = Coordinates{30, 0}})->targets ==
          std::vector{knight, orc});
}

TEST_CASE_METHOD(Fixture, "Statuses list what is applied, implied and suppressed") {
    referee.start({mage, knight, orc}).value();
    referee.apply(orc, "hold-person", {.from = mage, .save = RepeatSave{d20::wis, 15}}).value();
    referee.apply(orc, "frightened", {.from = knight, .until = end_of_turn(knight)}).value();
    referee.apply(orc, "heroism", {.from = mage}).value();
    const auto statuses = *referee.list_statuses(orc);

    const auto& hold = get_status(statuses, "hold-person");
    CHECK(hold.kind == StatusKind::applied);
    CHECK(hold.source == mage);
    CHECK(hold.clock.kind == ClockKind::rounds);
    CHECK(hold.clock.count == 10);
    CHECK(hold.repeat_save == RepeatSave{d20::wis, 15});
    const auto& incapacitated = get_status(statuses, "incapacitated");
    CHECK(incapacitated.kind == StatusKind::implied);
    CHECK(std::string{incapacitated.implied_by} == "paralyzed");
    CHECK(incapacitated.instance_index == hold.instance_index);
    const auto& frightened = get_status(statuses, "frightened");
    CHECK(frightened.is_suppressed);
    CHECK(std::string{frightened.suppressed_by} == "heroism");
    CHECK(frightened.clock == end_of_turn(knight));
}

TEST_CASE_METHOD(Fixture, "A host's adjustments change a roll, and are among its reasons") {
    const Adjustment adjustments[] = {{"high ground", 2}, {"rain", 0, Mode::disadvantage}, {"omen", d(1, 4)}};
    const auto request = d20::attack(knight, orc).with(d20::args::cover, 2).adjusted_by(adjustments);
    CHECK(referee.ask(request)->added == d(1, 4) + 2);
    CHECK(referee.ask(request)->mode() == Mode::disadvantage);
    CHECK(reason_lines(*referee.explain(request)) == std::vector<std::string>{"+2: high ground", "+1d4: omen",
                                                                              "disadvantage: rain",
                                                                              "number to beat: 15", "  +2: cover"});
    Referee scripted{referee.rules(), world, ScriptedDice{}};
    scripted.chance().queue({18, 5, 3});
    CHECK(scripted.roll(request)->total == 15);
}

TEST_CASE_METHOD(Fixture, "Undo restores the creatures, their coordinates and the turn") {
    beset::History<decltype(referee)> history;
    std::vector<std::uint64_t> checksums;
    const auto run = [&](auto command) {
        checksums.push_back(referee.compute_checksum());
        REQUIRE(command().ok());
        REQUIRE(history.record(referee));
        REQUIRE(referee.compute_checksum() != checksums.back());
    };
    run([&] { return referee.start({mage, knight, orc}); });
    run([&] { return referee.act("bless", by(mage, knight)); });
    run([&] { return referee.move_to(mage, {-20, 0}); });
    run([&] { return referee.next(); });
    run([&] { return referee.kill(mage); });
    CHECK(*history.undo(referee));
    checksums.pop_back();
    SECTION("what depends on a creature still follows it") {
        referee.kill(mage).value();
        CHECK_FALSE(*referee.has(knight, "blessed"));
    }
    SECTION("to the beginning") {
        for (; !checksums.empty(); checksums.pop_back()) {
            REQUIRE(*history.undo(referee));
            CHECK(referee.compute_checksum() == checksums.back());
        }
        CHECK_FALSE(*history.undo(referee));
    }
    SECTION("not for a creature that was deleted") {
        REQUIRE(*history.undo(referee));
        world.units.erase(label(mage));
        CHECK_THAT(history.undo(referee).error().message, contains("no longer has"));
    }
}

TEST_CASE("The checksum of a state is the same everywhere") {
    Encounter fight{modular5e::rules};
    const CreatureId ana = *fight.add({.hp = 30});
    const CreatureId orc = *fight.add({.hp = 15});
    fight.start({ana, orc}).value();
    fight.place(orc, Coordinates{5, -10}).value();
    fight.apply(orc, "bleeding", {.value = d(1, 4) + 1, .from = ana, .until = end_of_turn(ana)}).value();
    CHECK(fight.compute_checksum() == 0x17c3dbe95f7db8e0U);
}

TEST_CASE_METHOD(Fixture, "A snapshot plays on the world's map, and changes the world only when it is stored") {
    world.wall_x = 12;
    referee.start({mage, knight, orc}).value();
    const std::uint64_t checksum = referee.compute_checksum();
    auto snapshot = *take_snapshot(referee);
    CHECK(snapshot.get_host_id(*snapshot.turn().who) == mage);
    CHECK_FALSE(snapshot.act("hold-person", snapshot.convert(by(mage, orc)))->done());
    CHECK_FALSE(snapshot.move_to(snapshot.get_id(mage), {20, 0})->done());

    auto branch = snapshot;
    REQUIRE(branch.move_to(branch.get_id(mage), {10, 0})->done());
    REQUIRE(branch.act("bless", branch.convert(by(mage, knight)))->done());
    branch.next().value();
    CHECK(referee.compute_checksum() == checksum);

    branch.store(referee).value();
    CHECK(world.get_coordinates(mage) == Coordinates{10, 0});
    CHECK(referee.turn().who == knight);
    CHECK(*referee.has(knight, "blessed"));
    referee.kill(mage).value();
    CHECK_FALSE(*referee.has(knight, "blessed"));

    snapshot.store(referee).value();
    CHECK(referee.compute_checksum() == checksum);
    referee.enter(world.add_unit({}, {})).value();
    CHECK_THAT(snapshot.store(referee).error().message, contains("which the restored state lacks"));
}

TEST_CASE_METHOD(Fixture, "A world that fails during a command has nothing stored") {
    const std::uint64_t checksum = referee.compute_checksum();
    const Rng chance = referee.chance();
    const auto cast = [&] { return referee.act_on("fireball", by(mage), {.centre = Coordinates{30, 0}}); };
    SECTION("by refusing to store") {
        world.refusing_id = orc;
        CHECK_THAT(cast().error().message, contains("could not store"));
    }
    SECTION("by reporting an error") {
        world.has_broken_map = true;
        CHECK(cast().error().message == "the map is not loaded");
        CHECK(referee.ask(d20::attack(knight, orc)).error().message == "the map is not loaded");
    }
    SECTION("by throwing") {
        world.throwing_id = orc;
        CHECK_THROWS_AS(cast(), std::runtime_error);
    }
    CHECK(referee.compute_checksum() == checksum);
    CHECK(referee.chance() == chance);
    CHECK(referee.events().empty());
    world.refusing_id = world.throwing_id = {};
    world.has_broken_map = false;
    world.error.reset();
    CHECK(cast()->done());
}

TEST_CASE_METHOD(Fixture, "A stale id is an error that names it") {
    const Handle stale{orc.index, orc.generation + 1};
    CHECK_THAT(referee.apply(stale, "prone").error().message, contains(std::to_string(label(stale))));
    CHECK_FALSE(referee.list_statuses(stale).ok());
    CHECK(referee.find_creature(label(orc)) == orc);
    CHECK(Namer<Handle>{}(orc) != Namer<Handle>{}(knight));
}

TEST_CASE_METHOD(Fixture, "A component that was built with other rules is an error") {
    referee.apply(orc, "haste").value();
    Referee other{modular5e::rules, world};
    CHECK_THAT(other.has(orc, "prone").error().message, contains("built with other rules"));
    CHECK(other.ask(d20::attack(knight, orc)).error().code == Errc::bad_rules);
    CHECK(other.damage(orc, 3).error().code == Errc::bad_rules);
    CHECK(take_snapshot(other).error().code == Errc::bad_rules);
    CHECK(attach(modular5e::rules, world.get_unit(orc).creature, "prone").error().code == Errc::bad_rules);
    CHECK(world.load(orc).sheet.hp == 60);
    CHECK_THAT(to_string(world.load(orc).conditions[0], srd52::rules), contains("other rules"));
    Encounter fight{modular5e::rules};
    CHECK(fight.set_position(take_snapshot(referee)->position()));
}

TEST_CASE_METHOD(Fixture, "A second enter keeps immunities, a name may be a string, and a referee can be copied") {
    referee.enter(orc, {"poisoned"}).value();
    referee.enter(orc).value();
    auto copy = referee;
    CHECK(copy.apply(orc, std::string{"poisoned"})->refusal.kind == Refusal::Kind::immune);
}

TEST_CASE_METHOD(Fixture, "A copy of the world may be put back under the same referee") {
    referee.act("spirit-guardians", by(mage)).value();
    referee.apply(knight, "blessed", {.value = d(1, 4), .from = orc, .concentration = Concentration::yes}).value();
    const auto units = world.units;
    referee.kill(orc).value();
    referee.kill(mage).value();
    referee.damage(orc, 1).value();
    world.units = units;
    referee.move_to(orc, {15, 20}).value();
    referee.move_to(orc, {15, 0}).value();
    CHECK(*referee.has(orc, "among-spirit-guardians"));
    referee.kill(orc).value();
    CHECK_FALSE(*referee.has(knight, "blessed"));
}

TEST_CASE_METHOD(Fixture, "An attack and a turn load no more creatures in a crowd") {
    const auto count_loads = [&] {
        referee.start({knight, orc}).value();
        referee.apply(orc, "poisoned", {.until = end_of_turn(orc)}).value();
        referee.chance() = Rng{3};
        world.load_count = 0;
        referee.act("attack", d20::attack(knight, orc).dealing(1)).value();
        referee.next().value();
        const int count = world.load_count;
        referee.end().value();
        return count;
    };
    const int alone_count = count_loads();
    for (int index = 0; index < 100; ++index) referee.enter(world.add_unit({}, {index, 5})).value();
    CHECK(count_loads() <= alone_count);
}

}  // namespace BESET_TEST_FILE
