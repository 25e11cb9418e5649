// The mechanisms of abilities from C++: on an encounter, and on a host's own world.
#include <beset/play/encounter.hpp>
#include <beset/play/referee.hpp>
#include <beset/rulesets/abilities.hpp>
#include <beset/rulesets/savage.hpp>
#include <beset/rulesets/srd52.hpp>
#include <set>

#include "grid_world.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

using grid_world::get_rules;
using grid_world::Handle;

/// `book` over the pack.
template <class Book>
Result<LoadedRules> compile_over_pack(const Book& book) {
    const Node* layers[] = {get_rules().code, book.nodes};
    return LoadedRules::compile(d20::System::vocabulary, "homebrew", layers);
}

/// Answers every choice with yes and every die with `face`, and keeps the choices.
struct RecordingChance {
    int face = 10;
    std::vector<ChoiceRequest> choices = {};

    [[nodiscard]] int die(int sides) const { return lesser(face, sides); }
    int roll(const RollRequest& request) { return roll_total(request, *this); }
    bool choose(const ChoiceRequest& request) {
        choices.push_back(request);
        return true;
    }
};

struct LineFixture {
    explicit LineFixture(const Registry<d20::System>& rules = get_rules()) : referee{rules, world} {
        referee.enter(ana).value();
        referee.enter(orc).value();
        referee.enter(paladin, {.features = {{{"aura-of-protection"}}}}).value();
    }

    grid_world::World world;
    Handle paladin = world.add_unit({.hp = 30, .cha = 16, .spell_dc = 15, .side = 1}, {0, 0});
    Handle ana = world.add_unit({.hp = 30, .side = 1}, {10, 0});
    Handle orc = world.add_unit({.hp = 30, .side = 2}, {15, 0});
    Referee<d20::System, grid_world::World, RecordingChance> referee;
};

}  // namespace

TEST_CASE_METHOD(LineFixture, "An aura follows the moves that a host reports") {
    CHECK(referee.ask(d20::save(ana))->modifier() == 3);
    CHECK(referee.ask(d20::save(orc))->modifier() == 0);
    world.get_unit(paladin).point.x = -5;
    referee.report_move(paladin).value();
    CHECK(referee.ask(d20::save(ana))->modifier() == 0);
}

TEST_CASE_METHOD(LineFixture, "A move on a host's world offers an opportunity attack with the host's own attack") {
    REQUIRE(referee.move_to(ana, {0, 0})->done());
    CHECK(world.load(ana).sheet.hp == 20);
    CHECK(world.get_unit(ana).point.x == 0);
    REQUIRE(referee.chance().choices.size() == 1);
    const ChoiceRequest& choice = referee.chance().choices[0];
    CHECK(std::string{choice.name} == "opportunity-attack");
    CHECK(std::string{choice.trigger} == "before-move");
    CHECK(choice.who == label(orc));
    CHECK(choice.other == label(ana));
}

TEST_CASE_METHOD(LineFixture, "Areas and zones use the host's distances to a point") {
    referee.chance().face = 2;
    const auto fireball = *referee.act_on("fireball", by(paladin), {.centre = Coordinates{35, 0}});
    REQUIRE(fireball.targets.size() == 1);
    CHECK(fireball.targets[0].id == orc);
    CHECK(fireball.targets[0].amount == 16);

    REQUIRE(referee.act_on("web", by(paladin), {.centre = Coordinates{40, 0}})->done());
    world.get_unit(orc).point.x = 30;
    referee.report_change(orc).value();
    CHECK_FALSE(*referee.has(orc, "restrained"));
    world.get_unit(ana).point.x = 35;
    referee.report_move(ana).value();
    CHECK(*referee.has(ana, "restrained"));
}

TEST_CASE_METHOD(LineFixture, "A choice after the dice is told the roll and the number to beat") {
    referee.set_profile(ana, {.actions = {{"shield"}}}).value();
    CHECK_FALSE(referee.roll(d20::attack(orc, ana).plus(4))->success);
    REQUIRE(referee.chance().choices.size() == 1);
    CHECK(referee.chance().choices[0].total == 14);
    CHECK(referee.chance().choices[0].target_number == 10);
    CHECK(referee.chance().choices[0].is_recommended);
}

TEST_CASE("A host's world answers a declared stat as a fact") {
    using namespace dsl;
    const auto loaded =
        *compile_over_pack(rulebook(declare(WordKind::stat, "sunlit").boolean(),
                                    rule("glare").effect(disadvantage(d20::attack).when(stat("sunlit") > 0))));
    const auto rules = loaded.registry<d20::System>();
    LineFixture fixture{rules};
    fixture.world.sunlit_id = fixture.orc;
    CHECK(fixture.referee.ask(d20::attack(fixture.orc, fixture.ana))->mode() == Mode::disadvantage);
    CHECK(fixture.referee.ask(d20::attack(fixture.ana, fixture.orc))->mode() == Mode::normal);
}

TEST_CASE("Declared stats, budgets and damage types are named in C++ definitions") {
    using namespace dsl;
    const auto loaded = *compile_over_pack(rulebook(
        declare(WordKind::stat, "fury").range(0, 9),
        declare(WordKind::budget, "mana").by_default(3).per(Period::short_rest), declare(WordKind::damage_type, "void"),
        condition("warded").effect(modify("fury", 2), modify({d20::save, d20::stats::ac}, 1),
                                   resistance().when(with_type("void"))),
        action("drain").spends("mana", 2).does(deal(8 + stat("fury")).type(damage_type("void")).to(other))));
    const auto rules = loaded.registry<d20::System>();
    Encounter fight{rules};
    const auto mage = *fight.add({}, {.values = {{"fury", {4}}}});
    const auto orc = *fight.add({.hp = 30});
    fight.apply(orc, "warded").value();
    CHECK(*fight.stat(orc, rules.find_stat("fury")) == 2);
    CHECK(*fight.stat(orc, d20::stats::ac) == 11);
    CHECK(fight.ask(d20::save(orc))->modifier() == 1);

    CHECK(fight.act_on("drain", by(mage, orc), {})->targets[0].amount == 6);
    CHECK(fight.act("drain", by(mage, orc))->refusal.kind == Refusal::Kind::spent);
    fight.rest(mage, Rest::short_rest).value();
    CHECK(*fight.left(mage, rules.find_permit("mana")) == 3);
}

TEST_CASE("Rules that cannot work do not compile") {
    using namespace dsl;
    const auto get_message = [](const auto& book) { return compile_over_pack(book).error().message; };
    CHECK_THAT(
        get_message(rulebook(condition("first").gives(aura("second", 5)), condition("second").gives(aura("first", 5)))),
        contains("a cycle of auras"));
    CHECK_THAT(get_message(rulebook(action("first").like("second"), action("second").like("first"))),
               contains("a cycle of 'like'"));
    CHECK_THAT(get_message(rulebook(action("first").spends("slots"))), contains("a 'level' is needed"));
    CHECK_THAT(get_message(rulebook(action("first").spends_uses("prone"))), contains("no 'uses' clause in 'prone'"));
    CHECK_THAT(get_message(rulebook(condition("first").effect(modify("luck", 1)))), contains("undeclared word 'luck'"));
    CHECK_THAT(abilities::lay_over(savage::rules).error().message, contains("lies over a d20 ruleset"));
}

TEST_CASE("A roll's explanation has the number to beat, and says when it assumed the distance") {
    Encounter fight{get_rules()};
    const auto ana = *fight.add();
    const auto orc = *fight.add({.ac = 13});
    fight.apply(orc, "shield-of-faith").value();
    const auto plain = *fight.explain(d20::attack(ana, orc));
    CHECK(plain.target_number == 15);
    CHECK(plain.target_contributions.size() == 1);
    CHECK_FALSE(plain.assumes_reach);

    fight.apply(orc, "prone").value();
    CHECK(fight.explain(d20::attack(ana, orc))->assumes_reach);
    fight.place(ana, Coordinates{0, 0}).value();
    fight.place(orc, Coordinates{5, 0}).value();
    CHECK_FALSE(fight.explain(d20::attack(ana, orc))->assumes_reach);
}

TEST_CASE("Legal actions come with their targets, and refused ones with the reason") {
    Encounter fight{get_rules()};
    const auto cleric = *fight.add({}, {.values = {{"slots", {1}}}});
    const auto close_ally = *fight.add();
    const auto distant_ally = *fight.add();
    fight.place(cleric, Coordinates{0, 0}).value();
    fight.place(close_ally, Coordinates{5, 5}).value();
    fight.place(distant_ally, Coordinates{30, 0}).value();
    std::map<std::string, LegalAction<CreatureId>> actions;
    const auto listed = *fight.list_actions(cleric);
    for (const auto& entry : listed) actions[entry.name] = entry;

    CHECK(actions.at("cure-wounds").targets == std::vector{cleric, close_ally});
    CHECK(actions.at("fire-bolt").targets == std::vector{close_ally, distant_ally});
    CHECK((actions.at("dodge").done() && actions.at("dodge").targets.empty()));
    CHECK(actions.at("fireball").refusal.kind == Refusal::Kind::spent);
    CHECK(actions.at("stand").refusal.kind == Refusal::Kind::unavailable);
    CHECK_FALSE(actions.contains("spell"));
}

TEST_CASE("Features use none of a creature's instances") {
    Encounter fight{get_rules()};
    const auto ana = *fight.add({}, {.features = {{{"brave"}, {"evasion"}, {"aura-of-courage"}}}});
    for (int size = 1; size <= 32; ++size) fight.apply(ana, "aid", {.value = size}).value();
    CHECK(fight.apply(ana, "aid", {.value = 33}).error().code == Errc::limit);
    CHECK(fight.remove(ana, "brave").error().code == Errc::bad_value);
}

TEST_CASE("The spatial index finds every id within a radius, after any sequence of changes") {
    Rng rng{3};
    detail::SpatialIndex index;
    std::map<unsigned, std::optional<Coordinates>> expected;
    const auto pick_point = [&] { return Coordinates{rng.die(201) - 101, rng.die(201) - 101}; };
    for (int step = 0; step < 500; ++step) {
        const auto id = static_cast<unsigned>(rng.die(40) - 1);
        if (const int change = rng.die(8); change == 1) {
            index.erase(id);
            expected.erase(id);
        } else {
            expected[id] = change == 2 ? std::nullopt : std::optional{pick_point()};
            index.set(id, expected[id]);
        }
        const Coordinates centre = pick_point();
        const int radius = rng.die(80) - 1;
        std::multiset<unsigned> found;
        index.visit_near(centre, radius, [&](unsigned found_id) {
            found.insert(found_id);
            return false;
        });
        const auto is_missed = [&](const auto& entry) {
            return (!entry.second || get_distance(*entry.second, centre) <= radius) && found.count(entry.first) != 1;
        };
        REQUIRE(std::none_of(expected.begin(), expected.end(), is_missed));
        REQUIRE(
            std::all_of(found.begin(), found.end(), [&](unsigned found_id) { return expected.contains(found_id); }));
    }
}

}  // namespace BESET_TEST_FILE
