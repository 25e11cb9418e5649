// The resolver's own rules, on conditions defined for these tests.
#include <beset/dice/scripted.hpp>
#include <beset/play/component.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rules/loaded.hpp>
#include <beset/systems/d20.hpp>
#include <deque>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using d20::attack;
namespace stats = d20::stats;

namespace test_rules {

using namespace dsl;

constexpr Native functions[] = {
    {"is-tall", [](NativeCall& call) { return int{call.stats[index_of(stats::size)] > 2}; }},
    {"toughen", [](NativeCall& call) { return call.stats[index_of(stats::ac)] += call.stacks; }},
};

constexpr auto book = rulebook(
    condition("shaky").effect(disadvantage(attack)), condition("keen").effect(advantage(attack)),
    condition("dizzy").includes("shaky"), condition("steady").suppresses("shaky"),
    condition("lucky").takes(Input::dice).effect(modify(attack, value)),
    condition("jinxed").takes(Input::dice).effect(modify(attack, -value)),
    condition("aided").effect(modify(attack, dice(1, 4))),
    condition("small-edge").effect(modify(attack, 2).group("edge")),
    condition("large-edge").effect(modify(attack, 4).group("edge")),
    condition("load").stacks(5).includes("shaky", when(stacks >= 3)).includes("noisy", when(stacks >= 3)),
    condition("noisy").on(onset, tell("clatter")).on(ended, tell("hush")),
    condition("early").on(turn_end, tell("early")), condition("late").on(turn_end, tell("late")),
    condition("urgent").on(turn_end, priority(-1), tell("urgent")),
    condition("armoured").on(before_damage, set_amount(amount - 3)), condition("echo").on(harmed, heal(1), harm(1)),
    condition("mirror").on(before_damage, harm(1)), condition("paradox").derived(has("trigger") && !has("paradox")),
    condition("trigger"), condition("vain").effect(modify(stats::speed, stat(stats::speed))),
    condition("giant-slayer").effect(advantage(attack).when(native("is-tall").of(other) > 0)),
    condition("hardening").stacks().on(turn_end, call("toughen")),
    condition("ticking").takes(Input::dice).on(turn_end, lose(value)),
    condition("tired")
        .effect(disadvantage(attack).when(spent(d20::permits::strike) > 0))
        .on(before_action, tell("sighs")),
    action("attack").spends(d20::permits::strike).makes(attack));

constexpr const auto& rules = registry<d20::System, "test", book, functions>;

}  // namespace test_rules

namespace {

struct EncounterFixture {
    Encounter<d20::System, ScriptedDice> fight{test_rules::rules};
    CreatureId ana = *fight.add({.hp = 50, .attacks = 2});
    CreatureId orc = *fight.add({.hp = 50});

    [[nodiscard]] std::string get_notices() const {
        std::string result;
        for (const auto& record : fight.events()) {
            if (record.what == Happened::notice) result += std::string{record.text} + " ";
        }
        return result;
    }

    [[nodiscard]] std::vector<Standing> get_standings() const {
        std::vector<Standing> result;
        const auto explanation = *fight.explain(attack(ana, orc));
        for (const auto& contribution : explanation.contributions) result.push_back(contribution.standing);
        return result;
    }

    [[nodiscard]] unsigned count_instances() const { return fight.position().load(ana).conditions.size(); }

    /// Requires that `command` fails and changes nothing. Returns its error message.
    template <class Command>
    std::string require_failure(Command command) {
        const auto before = fight.position();
        const std::size_t face_count = fight.chance().faces_left();
        const auto result = command();
        REQUIRE_FALSE(result.ok());
        CHECK(fight.position() == before);
        CHECK(fight.chance().faces_left() == face_count);
        CHECK(fight.events().empty());
        return result.error().message;
    }
};

}  // namespace

TEST_CASE("State is flat, and its size is pinned") {
    STATIC_REQUIRE(std::is_trivially_copyable_v<Conditions<CreatureId>>);
    STATIC_REQUIRE(sizeof(Instance<CreatureId>) == 48);
    STATIC_REQUIRE(sizeof(Creature<d20::System, CreatureId>) == 3648);
}

TEST_CASE_METHOD(EncounterFixture, "Equal positions compare and hash equal, however they came about") {
    auto other = fight;
    for (const char* name : {"keen", "early", "dizzy"}) fight.apply(ana, name).value();
    fight.remove(ana, "early").value();
    CHECK_FALSE(fight == other);
    for (const char* name : {"dizzy", "keen"}) other.apply(ana, name).value();
    CHECK(fight == other);
    CHECK(fight.hash() == other.hash());
}

TEST_CASE_METHOD(EncounterFixture, "An explanation has each chain, with what was cancelled, outweighed or suppressed") {
    fight.apply(ana, "dizzy").value();
    const std::vector<ConditionId> chain = fight.explain(attack(ana, orc))->contributions[0].chain(fight.rules());
    CHECK(chain == std::vector{fight.rules().find("dizzy"), fight.rules().find("shaky")});
    fight.apply(ana, "keen").value();
    CHECK(get_standings() == std::vector{Standing::cancelled, Standing::cancelled});
    fight.apply(ana, "steady").value();
    CHECK(get_standings() == std::vector{Standing::counted, Standing::suppressed});
    for (const char* name : {"dizzy", "keen"}) fight.remove(ana, name).value();
    for (const char* name : {"small-edge", "large-edge"}) fight.apply(ana, name).value();
    CHECK(get_standings() == std::vector{Standing::outweighed, Standing::counted});
    CHECK(fight.ask(attack(ana, orc))->modifier() == 4);
}

TEST_CASE_METHOD(EncounterFixture, "A value keeps its dice, and modifiers of any length add up") {
    Dice two_terms = d(1, 6) + 1;
    (void)two_terms.push(d(2, 4));
    const Dice value = GENERATE_COPY(Dice{3}, d(1, 4) - 1, two_terms, Dice{d(4, 6, DiceMode::keep_highest, 3)},
                                     Dice{d(1, 6, DiceMode::ace)});
    fight.apply(ana, "lucky", {.value = value}).value();
    CHECK(*fight.value(ana, "lucky") == value);
    CHECK(fight.ask(attack(ana, orc))->added == value);
    fight.apply(ana, "jinxed", {.value = d(1, 8)}).value();
    fight.apply(ana, "aided").value();
    const Dice added = fight.ask(attack(ana, orc))->added;
    CHECK(added.size() == value.size() + 2);
    CHECK((added.end() - 1)->subtracted);
    CHECK(added == fight.explain(attack(ana, orc))->answer.added);
}

TEST_CASE_METHOD(EncounterFixture, "A test on state is settled as conditions change, so it counts for onset") {
    fight.apply(ana, "load", {.stacks = 2}).value();
    CHECK_FALSE(*fight.has(ana, "shaky"));
    fight.apply(ana, "load", {.stacks = 9}).value();
    CHECK(get_notices() == "clatter ");
    CHECK(*fight.stacks(ana, "load") == 5);
    fight.remove(ana, "load", {.stacks = 3}).value();
    CHECK(get_notices() == "hush ");
}

TEST_CASE_METHOD(EncounterFixture, "Hooks run by priority and then in definition order, and events name their cause") {
    for (const char* name : {"late", "urgent", "early"}) fight.apply(ana, name).value();
    fight.start({ana, orc}).value();
    fight.next().value();
    CHECK(get_notices() == "urgent early late ");
    const Cause cause = fight.events()[0].cause;
    CHECK(
        (cause.reason == Reason::hook && cause.event == Event::turn_end && cause.root == fight.rules().find("urgent")));
}

TEST_CASE_METHOD(EncounterFixture, "A before phase can reduce damage, and damage cut to nothing triggers nothing") {
    fight.apply(ana, "armoured").value();
    CHECK(*fight.damage(ana, 5) == 2);
    fight.apply(ana, "echo").value();
    CHECK(*fight.damage(ana, 3) == 0);
    CHECK(fight.sheet(ana)->hp == 48);
}

TEST_CASE_METHOD(EncounterFixture, "An effect on what was spent does not see the action in hand") {
    fight.apply(ana, "tired").value();
    fight.start({ana, orc}).value();
    fight.chance().queue({15, 15, 3});
    CHECK(fight.act("attack", attack(ana, orc))->roll->total == 15);
    CHECK(fight.act("attack", attack(ana, orc))->roll->total == 3);
    CHECK(fight.act("attack", attack(ana, orc))->refusal.kind == Refusal::Kind::spent);
}

TEST_CASE_METHOD(EncounterFixture, "Applying again keeps one instance, with the later end") {
    fight.start({ana, orc}).value();
    fight.apply(ana, "keen", {.until = start_of_turn(ana)}).value();
    fight.apply(ana, "keen", {.until = end_of_turn(orc)}).value();
    CHECK(count_instances() == 1);
    CHECK(fight.position().load(ana).conditions[0].clock() == start_of_turn(ana));
    fight.apply(ana, "keen").value();
    fight.end().value();
    CHECK(*fight.has(ana, "keen"));
}

TEST_CASE_METHOD(EncounterFixture, "Registered functions are tests and steps") {
    const CreatureId ogre = *fight.add({.size = d20::Size::large});
    fight.apply(ana, "giant-slayer").value();
    fight.apply(ana, "hardening", {.stacks = 2}).value();
    CHECK(fight.ask(attack(ana, ogre))->mode() == Mode::advantage);
    CHECK(fight.ask(attack(ana, orc))->mode() == Mode::normal);
    fight.start({ana, orc}).value();
    fight.next().value();
    CHECK(*fight.stat(ana, stats::ac) == 12);
}

TEST_CASE_METHOD(EncounterFixture, "Bad input names its cause and changes nothing") {
    CHECK_THAT(require_failure([&] { return fight.apply(ana, "dizy"); }), contains("'dizzy'"));
    CHECK_THAT(require_failure([&] { return fight.apply(ana, "lucky"); }), contains("needs a value"));
    CHECK_THAT(require_failure([&] { return fight.apply(ana, "keen", {.value = 2}); }), contains("takes no value"));
    CHECK_THAT(require_failure([&] { return fight.apply(ana, "lucky", {.value = d(200, 6)}); }), contains("127 dice"));
    CHECK_THAT(require_failure([&] { return fight.apply(CreatureId{9}, "keen"); }), contains("unknown creature id"));
    CHECK_THAT(require_failure([&] { return fight.damage(ana, -1); }), contains("damage must be"));
    CHECK_THAT(require_failure([&] { return fight.add({.hp = 9, .max_hp = 5}); }), contains("max-hp"));
    CHECK_THAT(require_failure([&] { return fight.next(); }), contains("not started"));
    CHECK_THAT(require_failure([&] { return fight.start({ana, ana}); }), contains("twice"));
}

TEST_CASE_METHOD(EncounterFixture, "A full component refuses one more") {
    for (int value = 1; value <= 32; ++value) REQUIRE(fight.apply(ana, "lucky", {.value = value})->done());
    CHECK_THAT(require_failure([&] { return fight.apply(ana, "keen"); }), contains("full"));
    CHECK(fight.ask(attack(ana, orc))->modifier() == 32);
}

TEST_CASE_METHOD(EncounterFixture, "Rules that never end are an error") {
    fight.apply(ana, "echo").value();
    fight.apply(orc, "mirror").value();
    CHECK_THAT(require_failure([&] { return fight.damage(ana, 1); }),
               contains("hook limit of 100000") && contains("echo"));
    CHECK_THAT(require_failure([&] { return fight.damage(orc, 1); }), contains("nesting limit of 24"));
    CHECK_THAT(require_failure([&] { return fight.apply(ana, "trigger"); }), contains("never settles"));
    fight.apply(ana, "vain").value();
    CHECK_THAT(fight.stat(ana, stats::speed).error().message, contains("depends on itself"));
}

TEST_CASE_METHOD(EncounterFixture, "A command that runs out of dice halfway is taken back whole, and can be replayed") {
    fight.apply(ana, "ticking", {.value = d(1, 4)}).value();
    fight.apply(ana, "shaky", {.save = RepeatSave{d20::con, 10}}).value();
    fight.start({ana, orc}).value();
    fight.chance().queue(3);
    CHECK_THAT(require_failure([&] { return fight.next(); }), contains("d20"));
    fight.chance().queue(12);
    CHECK(fight.next()->who == orc);
    CHECK(fight.sheet(ana)->hp == 47);
    CHECK(count_instances() == 1);
}

TEST_CASE("A component by itself keeps the same caches as one in an encounter") {
    Rng rng{GENERATE(1U, 2U, 3U)};
    EncounterFixture fixture;
    Creature<d20::System, CreatureId> standalone = fixture.fight.position().load(fixture.ana);
    const Key names[] = {"shaky", "dizzy", "steady", "lucky", "jinxed", "aided", "load"};
    for (int step = 0; step < 300; ++step) {
        const Key name = names[rng.die(std::size(names)) - 1];
        Application<CreatureId> options;
        if (name == "lucky" || name == "jinxed") options.value = d(1, 2 * rng.die(3));
        if (rng.die(3) > 1)
            CHECK(*attach(test_rules::rules, standalone, name, options) ==
                  fixture.fight.apply(fixture.ana, name, options)->done());
        else
            CHECK(*detach(test_rules::rules, standalone, name) == fixture.fight.remove(fixture.ana, name)->done());
        const auto& expected = fixture.fight.position().load(fixture.ana).conditions;
        REQUIRE((standalone.conditions == expected && standalone.conditions.cache == expected.cache));
    }
}

TEST_CASE("Conditions far into a large ruleset give the answers that their explanations add up to") {
    using namespace dsl;
    Rng rng{11};
    std::deque<std::string> names;
    std::vector<Node> book{rulebook().nodes[0]};
    for (int i = 0; i < 400; ++i) {
        const auto random_ability = static_cast<Ability>(rng.die(6));
        const Effect choices[] = {advantage(attack).with(random_ability),
                                  disadvantage(attack).unless(within(5)),
                                  auto_critical(attack).against_bearer().with(random_ability),
                                  modify(attack, rng.die(3)),
                                  modify(attack, -1).with(random_ability),
                                  advantage(attack).against_bearer()};
        Definition definition =
            condition(names.emplace_back("c" + std::to_string(i)).c_str()).effect(choices[rng.die(6) - 1]);
        const auto pick_earlier_name = [&] { return names[static_cast<std::size_t>(rng.die(i) - 1)].c_str(); };
        if (i > 0 && rng.die(3) == 1)
            definition =
                rng.die(4) == 1 ? definition.suppresses(pick_earlier_name()) : definition.includes(pick_earlier_name());
        book.insert(book.end(), definition.nodes, definition.nodes + definition.nodes[0].size);
    }
    book[0].size = static_cast<std::uint32_t>(book.size());
    const Node* layers[] = {book.data()};
    const LoadedRules loaded = *LoadedRules::compile(d20::System::vocabulary, "large", layers);
    const auto rules = loaded.registry<d20::System>();
    for (int trial = 0; trial < 300; ++trial) {
        Encounter<d20::System, ScriptedDice> fight{rules};
        const CreatureId pair[] = {*fight.add(), *fight.add()};
        for (int remaining_count = rng.die(8); remaining_count > 0; --remaining_count)
            fight.apply(pair[rng.die(2) - 1], names[static_cast<std::size_t>(rng.die(400) - 1)].c_str()).value();
        const auto swing = attack(pair[0], pair[1]).with(static_cast<Ability>(rng.die(6))).from(5 * rng.die(2));
        const auto explanation = *fight.explain(swing);
        Modifiers expected;
        for (const auto& contribution : explanation.contributions) {
            if (contribution.standing == Standing::suppressed || contribution.standing == Standing::outweighed)
                continue;
            REQUIRE(*fight.has(contribution.bearer, rules[contribution.row->root].name));
            if (is_mark(contribution.op())) expected.marks.set(contribution.op());
            expected.added.flat += contribution.number;
        }
        REQUIRE(*fight.ask(swing) == expected);
    }
}

}  // namespace BESET_TEST_FILE
