// Queries give correct answers for rules that exceed the capacity of the caches.
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rules/loaded.hpp>
#include <beset/systems/d20.hpp>
#include <deque>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

/// Builds a ruleset at run time.
class RulesetBuilder {
public:
    const char* store_name(const std::string& text) { return names_.emplace_back(text).c_str(); }

    void add_entry(const Entry& entry) {
        book_.insert(book_.end(), entry.nodes, entry.nodes + entry.nodes[0].size);
        book_[0].size = static_cast<std::uint32_t>(book_.size());
    }

    /// An encounter of creatures 0 and 1.
    Encounter<d20::System, ScriptedDice> make_encounter() {
        const Node* layers[] = {book_.data()};
        if (!loaded_) loaded_.emplace(*LoadedRules::compile(d20::System::vocabulary, "test", layers));
        rules_ = loaded_->registry<d20::System>();
        Encounter<d20::System, ScriptedDice> fight{rules_};
        REQUIRE((fight.add({.hp = 20}) && fight.add()));
        return fight;
    }

private:
    std::deque<std::string> names_;
    std::vector<Node> book_{dsl::rulebook().nodes[0]};
    std::optional<LoadedRules> loaded_;
    Registry<d20::System> rules_{};
};

constexpr CreatureId ana{0};
constexpr CreatureId orc{1};

}  // namespace

TEST_CASE("A mark applies under its own facts, however many different facts the ruleset tests") {
    constexpr Flag flags[] = {Flag::ranged, Flag::magical, Flag::needs_sight, Flag::needs_hearing};
    const bool is_against_bearer = GENERATE(false, true);
    RulesetBuilder builder;
    for (int i = 0; i < 24; ++i) {
        const Effect effect = dsl::disadvantage(d20::attack).with(static_cast<Ability>(i % 6 + 1)).when(flags[i / 6]);
        builder.add_entry(dsl::condition(builder.store_name(std::to_string(i)))
                              .effect(is_against_bearer ? effect.against_bearer() : effect));
    }
    for (int applied_index = 0; applied_index < 24; ++applied_index) {
        auto fight = builder.make_encounter();
        REQUIRE(fight.apply(is_against_bearer ? orc : ana, builder.store_name(std::to_string(applied_index)))->done());
        for (int queried = 0; queried < 24; ++queried) {
            const auto swing =
                d20::attack(ana, orc).with(static_cast<Ability>(queried % 6 + 1)).with(flags[queried / 6]);
            REQUIRE((fight.ask(swing)->mode() == Mode::disadvantage) == (queried == applied_index));
            REQUIRE(fight.explain(swing)->contributions.size() == (queried == applied_index ? 1U : 0U));
        }
    }
}

TEST_CASE("Modifiers too many to be summed in advance all count, and go one by one") {
    RulesetBuilder builder;
    for (const int sides : {4, 6, 8})
        builder.add_entry(dsl::condition(builder.store_name(std::to_string(sides)))
                              .effect(dsl::modify(d20::attack, dsl::dice(1, sides))));
    builder.add_entry(dsl::condition("idle"));
    auto fight = builder.make_encounter();
    for (const char* name : {"4", "6", "8", "idle"}) REQUIRE(fight.apply(ana, name)->done());
    CHECK(fight.ask(d20::attack(ana, orc))->added.size() == 3);
    REQUIRE(fight.remove(ana, "6")->done());
    CHECK(fight.ask(d20::attack(ana, orc))->added.size() == 2);
    REQUIRE(fight.remove(ana, "4")->done());
    const auto explanation = *fight.explain(d20::attack(ana, orc));
    CHECK(explanation.answer.added == Dice{d(1, 8)});
    REQUIRE(explanation.contributions.size() == 1);
    CHECK(explanation.contributions[0].amount() == Dice{d(1, 8)});
}

TEST_CASE("A ban on one permit leaves every other alone") {
    std::vector<Permit> permits{Permit::concentrate, Permit::turn, Permit::hooks};
    for (unsigned i = 0; i < d20::System::vocabulary.permits.size(); ++i) permits.push_back(static_cast<Permit>(i));
    for (const Permit forbidden : permits) {
        RulesetBuilder builder;
        builder.add_entry(dsl::condition("forbidding").effect(dsl::forbid(forbidden)));
        auto fight = builder.make_encounter();
        REQUIRE(fight.apply(ana, "forbidding")->done());
        for (const Permit queried : permits) REQUIRE(*fight.can(ana, queried) == (queried != forbidden));
    }
}

TEST_CASE("Harm counts as a change of conditions only if one comes or goes, wherever the ruleset defines it") {
    using namespace dsl;
    RulesetBuilder builder;
    for (int unused_count = GENERATE(0, 70); unused_count > 0; --unused_count)
        builder.add_entry(condition(builder.store_name(std::to_string(unused_count))));
    builder.add_entry(condition("winded"));
    builder.add_entry(
        condition("frail").includes("winded", when(stat(d20::stats::hp) < 10)).on(changed, tell("stirs")));
    auto fight = builder.make_encounter();
    REQUIRE(fight.apply(ana, "frail")->done());
    REQUIRE(fight.damage(ana, 5));
    CHECK_FALSE(fight.events().has_notice("stirs"));
    REQUIRE(fight.damage(ana, 10));
    CHECK(fight.events().has_notice("stirs"));
}

TEST_CASE("Of two clocks the later stays, as creatures join and the order changes") {
    RulesetBuilder builder;
    builder.add_entry(dsl::condition("marked"));
    auto fight = builder.make_encounter();
    const auto get_later_clock_owner = [&](CreatureId first_owner, CreatureId second_owner) {
        REQUIRE((fight.remove(ana, "marked") && fight.apply(ana, "marked", {.until = end_of_turn(first_owner)}) &&
                 fight.apply(ana, "marked", {.until = end_of_turn(second_owner)})));
        REQUIRE(fight.position().load(ana).conditions.size() == 1);
        return fight.position().load(ana).conditions[0].clock_owner;
    };
    REQUIRE(fight.start({ana, orc}));
    CHECK(get_later_clock_owner(ana, orc) == ana);
    const CreatureId elf = *fight.add();
    CHECK(get_later_clock_owner(elf, orc) == elf);
    REQUIRE((fight.end() && fight.start({ana, elf, orc})));
    CHECK(get_later_clock_owner(elf, orc) == orc);
}

TEST_CASE("What lasts while something about the turn holds ends as soon as it does not") {
    using namespace dsl;
    using d20::permits::move;
    RulesetBuilder builder;
    builder.add_entry(action("move").spends(move, distance));
    const int kind = GENERATE(range(0, 7));
    CAPTURE(kind);
    const Test tests[] = {own_turn,  own_turn.of(source), may(d20::permits::speak),        stat(d20::stats::ac) > 10,
                          in_combat, spent(move) == 0,    stat(d20::stats::movement) == 30};
    builder.add_entry(condition("poised").accepts(Input::source).lasts_while(tests[kind]));
    builder.add_entry(rule("timing").effect(forbid(d20::permits::speak).unless(own_turn),
                                            modify(d20::stats::ac, 1).when(may(d20::permits::speak))));
    auto fight = builder.make_encounter();
    const CreatureId bearer_id = kind == 1 ? orc : ana;
    REQUIRE(fight.start({ana, orc}));
    REQUIRE(fight.apply(bearer_id, "poised", {.from = ana})->done());
    REQUIRE((kind < 4 ? fight.next().ok() : kind == 4 ? fight.end().ok() : fight.move(ana, 5)->done()));
    CHECK_FALSE(*fight.has(bearer_id, "poised"));
}

TEST_CASE("An effect that tests the source tells apart creatures whose ids are 64 apart") {
    RulesetBuilder builder;
    builder.add_entry(dsl::condition("rivalry")
                          .takes(Input::source)
                          .effect(dsl::advantage(d20::attack).when(dsl::other_is_source),
                                  dsl::disadvantage(d20::attack).against_bearer().unless(dsl::other_is_source)));
    auto fight = builder.make_encounter();
    for (int index = 0; index < 64; ++index) REQUIRE(fight.add());
    REQUIRE(fight.apply(ana, "rivalry", {.from = orc})->done());
    for (const CreatureId other : {orc, CreatureId{2}, CreatureId{65}}) {
        CHECK(fight.ask(d20::attack(ana, other))->mode() == (other == orc ? Mode::advantage : Mode::normal));
        CHECK(fight.ask(d20::attack(other, ana))->mode() == (other == orc ? Mode::normal : Mode::disadvantage));
    }
}

TEST_CASE("A derived comparison follows the effects on its stats, and each of several tests") {
    using namespace dsl;
    RulesetBuilder builder;
    builder.add_entry(condition("frail").effect(halve(d20::stats::max_hp)));
    builder.add_entry(condition("hurt").derived(2 * stat(d20::stats::hp) <= stat(d20::stats::max_hp)));
    builder.add_entry(condition("extreme").derived(stat(d20::stats::hp) < 5).derived(stat(d20::stats::hp) > 15));
    auto fight = builder.make_encounter();
    CHECK(*fight.has(ana, "extreme"));
    REQUIRE(fight.damage(ana, 10));
    CHECK((*fight.has(ana, "hurt") && !*fight.has(ana, "extreme")));
    REQUIRE(fight.apply(ana, "frail")->done());
    REQUIRE(fight.damage(ana, 4));
    CHECK_FALSE(*fight.has(ana, "hurt"));
    REQUIRE(fight.damage(ana, 2));
    CHECK((*fight.has(ana, "hurt") && *fight.has(ana, "extreme")));
}

TEST_CASE("A condition derived from the turn comes and goes with it") {
    RulesetBuilder builder;
    builder.add_entry(dsl::condition("active").derived(dsl::own_turn));
    auto fight = builder.make_encounter();
    REQUIRE(fight.start({ana, orc}));
    CHECK((*fight.has(ana, "active") && !*fight.has(orc, "active")));
    REQUIRE(fight.next());
    CHECK((!*fight.has(ana, "active") && *fight.has(orc, "active")));
    REQUIRE(fight.end());
    CHECK_FALSE(*fight.has(orc, "active"));
}

}  // namespace BESET_TEST_FILE
