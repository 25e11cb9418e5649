// Saves of unusual states, and saves that the current rules did not write.
#include <beset/json/round_trip.hpp>
#include <beset/systems/d20.hpp>
#include <beset/systems/kronorus.hpp>
#include <beset/systems/savage.hpp>

#include "rule_text.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

constexpr CreatureId first_id{0};
constexpr CreatureId second_id{1};

std::string read_fixture(const std::string& name) {
    return read_contents(BESET_SOURCE_DIR "/tests/json/saves/" + name);
}

std::string replace_first(std::string text, const std::string& old_text, const std::string& new_text) {
    const std::size_t index = text.find(old_text);
    REQUIRE(index != std::string::npos);
    return text.replace(index, old_text.size(), new_text);
}

/// The loaded encounter must itself survive a save and a load.
template <class System>
Encounter<System, ScriptedDice> load_text(const Registry<System>& rules, const std::string& text) {
    Encounter<System, ScriptedDice> fight{rules};
    REQUIRE(get_error_message(json::Save::parse(text).value().restore(fight)) == "accepted");
    CHECK((json::save_and_load(fight).value() == fight));
    return fight;
}

template <class Fight>
const auto& get_instances(const Fight& fight, CreatureId creature_id) {
    return fight.position().load(creature_id).conditions;
}

}  // namespace

TEST_CASE("A condition of one shared stack has one instance, even if its clocks cannot be compared") {
    const Registry<kronorus::System> rules{get_shipped_rules("kronorus")};
    Encounter fight{rules, ScriptedDice{}};
    fight.add().value();
    fight.add().value();
    fight.apply(first_id, "burning", {.until = end_of_turn(first_id)}).value();
    fight.apply(first_id, "burning", {.until = end_of_turn(second_id)}).value();
    REQUIRE(get_instances(fight, first_id).size() == 1);
    CHECK(get_instances(fight, first_id)[0].clock() == end_of_turn(first_id));
    CHECK((json::save_and_load(fight).value() == fight));

    fight.apply(second_id, "burning", {.until = end_of_turn(first_id)}).value();
    fight.apply(second_id, "burning", {.rounds = 10}).value();
    REQUIRE(get_instances(fight, second_id).size() == 1);
    CHECK(get_instances(fight, second_id)[0].clock_count == 10);
}

TEST_CASE("A version 1 save with one shared stack on two clocks loads both instances") {
    const Registry<kronorus::System> rules{get_shipped_rules("kronorus")};
    auto fight = load_text(rules, read_fixture("kronorus-two-clocks-v1.json"));
    REQUIRE(get_instances(fight, first_id).size() == 2);
    CHECK(get_instances(fight, first_id)[0].clock() == end_of_turn(first_id));
    CHECK(get_instances(fight, first_id)[1].clock() == end_of_turn(second_id));
    fight.remove(first_id, "burning").value();
    CHECK_FALSE(*fight.has(first_id, "burning"));
}

TEST_CASE("A version 1 save loads with the values that its rules produced") {
    const LoadedRules loaded = require_loaded(
        json::parse_rules(read_fixture("unusual-rules.json"), "unusual-rules.json", make_shipped_library()));
    const auto rules = loaded.registry<savage::System>();
    const auto fight = load_text(rules, read_fixture("unusual-v1.json"));
    CHECK(get_instances(fight, first_id).size() == 7);
    CHECK(get_instances(fight, first_id)[4].value() == Dice{d(1, 6)});
    CHECK(get_instances(fight, second_id)[0].value() == Dice{d(2, 4)});
    CHECK(*fight.has(second_id, "unarmored"));
    CHECK(fight.sheet(second_id)->agility == 5);
}

TEST_CASE("A load recomputes derived conditions under the current rules") {
    const Registry<d20::System> modular{get_shipped_rules("modular5e")};
    const auto fight = load_text(modular, read_fixture("srd51-v1.json"));
    CHECK(*fight.has(first_id, "bloodied"));

    const std::string text = json::save_text(fight).value();
    const Registry<d20::System> srd{get_shipped_rules("srd51")};
    REQUIRE(srd.find("bloodied") == no_id);
    CHECK(get_instances(load_text(srd, text), first_id).size() == 0);

    const LoadedRules edited =
        require_loaded(parse_extension(R"("name": "modular5e", "conditions": {"bloodied": {}})", "modular5e"));
    const auto underived = edited.registry<d20::System>();
    CHECK_FALSE(*load_text(underived, text).has(first_id, "bloodied"));
    CHECK_FALSE(*load_text(modular, replace_first(text, R"("hp": 8)", R"("hp": 20)")).has(first_id, "bloodied"));
}

TEST_CASE("A load ends an instance whose lasts-while fails, with its concentration, and runs no hooks") {
    const LoadedRules loaded = require_loaded(parse_extension(R"j("conditions": {
        "weary": {"derived": "hp < 10", "inflicts": "prone", "hooks": {"on": "onset", "do": {"harm": 1}}},
        "wary": {"derived": "has(weary)"},
        "hale": {"lasts-while": "not has(wary)", "hooks": {"on": "removed", "do": {"harm": 1}}}})j"));
    const auto rules = loaded.registry<d20::System>();
    Encounter original{rules, ScriptedDice{}};
    original.add({.hp = 20}).value();
    original.add({.hp = 30}).value();
    original.apply(first_id, "hale", {.from = second_id, .concentration = Concentration::yes}).value();
    REQUIRE(*original.has(second_id, "concentrating"));

    const auto fight = load_text(rules, replace_first(json::save_text(original).value(), R"("hp": 20)", R"("hp": 5)"));
    CHECK((*fight.has(first_id, "weary") && *fight.has(first_id, "wary")));
    CHECK_FALSE(*fight.has(first_id, "hale"));
    CHECK_FALSE(*fight.has(first_id, "prone"));
    CHECK_FALSE(*fight.has(second_id, "concentrating"));
    CHECK(fight.sheet(first_id)->hp == 5);
}

TEST_CASE("A load under another ruleset keeps hit points within its maximum") {
    const Registry<d20::System> saved_rules{get_shipped_rules("srd52")};
    Encounter original{saved_rules, ScriptedDice{}};
    original.apply(original.add({.hp = 20}).value(), "exhaustion", {.stacks = 4}).value();
    const Registry<d20::System> halving_rules{get_shipped_rules("srd51")};
    CHECK(load_text(halving_rules, json::save_text(original).value()).sheet(first_id)->hp == 10);
}

TEST_CASE("A load is refused if a derived condition never converges") {
    const LoadedRules loaded = require_loaded(parse_extension(define_condition_c(R"j("derived": "not has(c)")j")));
    const auto rules = loaded.registry<d20::System>();
    Encounter fight{rules, ScriptedDice{}};
    CHECK_THAT(get_error_message(json::Save::parse(read_fixture("srd51-v1.json")).value().restore(fight)),
               contains("never settles"));
}

TEST_CASE("A save keeps a pending roll for the creature that is being added") {
    const LoadedRules loaded = require_loaded(
        parse_extension(define_condition_c(R"("derived": true, "hooks": {"on": "onset", "do": {"shield": "1d4"}})")));
    const auto rules = loaded.registry<d20::System>();
    Encounter fight{rules, ScriptedDice{}};
    REQUIRE(fight.add().error().code == Errc::no_answer);
    CHECK(json::save_and_load(fight).value().chance() == fight.chance());
}

}  // namespace BESET_TEST_FILE
