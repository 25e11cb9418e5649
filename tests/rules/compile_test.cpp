#include <beset/rules/loaded.hpp>
#include <beset/systems/d20.hpp>
#include <deque>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using namespace beset::dsl;
using d20::attack;

namespace {

template <class... Books>
Result<LoadedRules> compile_layers(const Books&... books) {
    const Node* layers[] = {books.nodes...};
    return LoadedRules::compile(d20::System::vocabulary, "test", layers);
}

template <class... Entries>
std::string get_compile_error(const Entries&... entries) {
    const auto loaded = compile_layers(rulebook(entries...));
    return loaded ? "" : loaded.error().message;
}

constexpr auto base_layer = rulebook(condition("slow").alias("sluggish").effect(halve(d20::stats::speed)),
                                     condition("weak"), condition("ill").includes("slow", "weak"), action("nap"));

}  // namespace

TEST_CASE("A compile-time ruleset and a loaded one have the same tables") {
    const Rules& static_rules = registry<d20::System, "test", base_layer>;
    const LoadedRules loaded = *compile_layers(base_layer);
    REQUIRE(loaded.rules().condition_count == 3);
    for (unsigned id = 0; id < 3; ++id) {
        CHECK(std::string{loaded.rules()[id].name} == static_rules[id].name);
        CHECK(loaded.rules()[id].masks.conditions == static_rules[id].masks.conditions);
        CHECK(loaded.rules()[id].masks.stats == static_rules[id].masks.stats);
    }
    CHECK(static_rules[static_rules.find("ill")].masks.conditions == 0b111);
    CHECK(static_rules.find("Sluggish") == static_rules.find("slow"));
    CHECK(static_rules.find("nap") == no_id);
    CHECK(static_rules.find_action("nap") == 0);
}

TEST_CASE("A later layer replaces in place, amends, adds and drops") {
    const LoadedRules loaded = *compile_layers(
        base_layer,
        rulebook(condition("new"), condition("slow"), amend("weak").includes("new"), drop("ill"), drop_action("nap")));
    const Rules& rules = loaded.rules();
    CHECK(rules.find("slow") == 0);
    CHECK(rules[0].masks.stats == 0);
    CHECK(rules.find("sluggish") == no_id);
    CHECK(rules[rules.find("weak")].part_count == 2);
    CHECK(rules.find("ill") == no_id);
    CHECK(rules.find_action("nap") == no_id);
}

TEST_CASE("A compile error names its entry and its word") {
    CHECK(get_compile_error(condition("slow"), condition("ill").includes("slwo")) ==
          "in 'ill': unknown condition 'slwo'; did you mean 'slow'?");
    CHECK_THAT(get_compile_error(condition("a").includes("b"), condition("b").includes("a")),
               contains("cycle") && contains("'a'"));
    CHECK_THAT(get_compile_error(condition("a"), condition("A")), contains("duplicate"));
    CHECK_THAT(get_compile_error(condition("a"), condition("b").alias("a")), contains("duplicate"));
    CHECK_THAT(get_compile_error(amend("a")), contains("unknown condition 'a'"));
    CHECK_THAT(get_compile_error(condition("a").effect(forbid(attack).when(doing("jump")))),
               contains("unknown action 'jump'"));
    CHECK_THAT(get_compile_error(condition("a").on(turn_end, call("luck"))), contains("unknown function 'luck'"));
    CHECK_THAT(get_compile_error(condition("a").effect(advantage(d20::stats::speed))), contains("cannot apply"));
    CHECK_THAT(get_compile_error(condition("a").effect(zero(Stat{60}))), contains("lacks"));
    CHECK_THAT(get_compile_error(condition("a").on(turn_end, set_stat(d20::stats::movement, 1))), contains("derived"));
    CHECK_THAT(get_compile_error(rule("a").stacks()), contains("standing rule"));
}

TEST_CASE("Dice are allowed only in an amount that is rolled") {
    CHECK(get_compile_error(
              condition("a").effect(modify(attack, 1 - dice(1, 4))).on(turn_end, harm(choose(own_turn, dice(1, 6), 2))))
              .empty());
    CHECK_THAT(get_compile_error(condition("a").effect(modify(d20::stats::ac, dice(1, 4)))), contains("dice where"));
    CHECK_THAT(get_compile_error(condition("a").on(turn_end, when(dice(1, 4) > 2), end_this())),
               contains("dice where"));
    CHECK(get_compile_error(condition("a").on(turn_end, harm(2 * dice(1, 4) / 3))).empty());
    CHECK_THAT(get_compile_error(condition("a").on(turn_end, harm(dice(1, 4) * dice(1, 4)))), contains("dice where"));
}

TEST_CASE("An input that a condition or its parts read is required unless it is declared optional") {
    const LoadedRules loaded = *compile_layers(
        rulebook(condition("marked").effect(disadvantage(attack).unless(other_is_source)),
                 condition("hexed").includes("marked"), condition("held").accepts(Input::dc).on(turn_end, harm(dc))));
    const Rules& rules = loaded.rules();
    CHECK(rules[rules.find("hexed")].needs(Input::source));
    CHECK_FALSE(rules[rules.find("held")].needs(Input::dc));
    CHECK_FALSE(rules[rules.find("held")].allows(Input::number));
}

TEST_CASE("Includes that double at each level are refused at the part limit") {
    std::deque<std::string> names;
    std::vector<Node> book{rulebook().nodes[0]};
    for (int i = 0; i < 60; ++i) {
        Definition definition = condition(names.emplace_back("level-" + std::to_string(i)).c_str());
        if (i > 0) definition = definition.includes(names[names.size() - 2].c_str(), names[names.size() - 2].c_str());
        book.insert(book.end(), definition.nodes, definition.nodes + definition.nodes[0].size);
    }
    book[0].size = static_cast<std::uint32_t>(book.size());
    const Node* layers[] = {book.data()};
    CHECK_THAT(LoadedRules::compile(d20::System::vocabulary, "test", layers).error().message,
               contains("level-5") && contains("32 parts"));
}

}  // namespace BESET_TEST_FILE
