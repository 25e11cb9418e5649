// Combinations of clauses that no shipped ruleset has.
#include <beset/json/round_trip.hpp>
#include <beset/systems/d20.hpp>
#include <beset/systems/savage.hpp>

#include "json/rule_text.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

TEST_CASE("A damage effect with `each` applies once per instance") {
    const LoadedRules loaded = require_loaded(parse_extension(define_condition_c(
        R"("stacking": "cumulative", "effects": {"modify": "damage-taken", "by": 2, "each": true})")));
    const auto rules = loaded.registry<d20::System>();
    Encounter fight{rules, ScriptedDice{}};
    const CreatureId target_id = fight.add({.hp = 50}).value();
    fight.apply(target_id, "c").value();
    fight.apply(target_id, "c").value();
    CHECK(fight.damage(target_id, 5).value() == 9);
}

TEST_CASE("A step that sets a trait rounds it to a die size of the system") {
    const auto [written, expected] = GENERATE(table<int, int>({{5, 4}, {2, 4}, {0, 0}, {8, 8}, {99, 12}}));
    const LoadedRules loaded = require_loaded(
        parse_extension(define_condition_c(R"("hooks": {"on": "applied", "do": {"set": "agility", "to": )" +
                                           std::to_string(written) + "}}"),
                        "savage"));
    const auto rules = loaded.registry<savage::System>();
    Encounter fight{rules, ScriptedDice{}};
    const CreatureId creature_id = fight.add().value();
    fight.apply(creature_id, "c").value();
    CHECK(fight.sheet(creature_id)->agility == expected);
}

TEST_CASE("A test is re-evaluated when another creature changes its stat, through any number of creatures") {
    const LoadedRules loaded = require_loaded(parse_extension(R"j("conditions": {
        "leashed": {"effects": {"cap": "speed", "at": "speed of source"}},
        "slow": {"derived": "speed < 20"},
        "running": {"lasts-while": "speed >= 20"},
        "heavy": {"includes": {"condition": "deafened", "when": "speed < 20"}},
        "tethered": {"effects": {"cap": "dex", "at": "dex of source"}},
        "stiff": {"derived": "dex < 5 and side == 2"}})j"));
    const auto rules = loaded.registry<d20::System>();
    Encounter fight{rules, ScriptedDice{}};
    const CreatureId last_id = fight.add({.side = 2}).value();
    const CreatureId middle_id = fight.add().value();
    const CreatureId first_id = fight.add().value();
    for (const char* name : {"leashed", "tethered"}) {
        fight.apply(middle_id, name, {.from = first_id}).value();
        fight.apply(last_id, name, {.from = middle_id}).value();
    }
    fight.apply(last_id, "running").value();
    fight.apply(last_id, "heavy").value();
    REQUIRE(*fight.has(last_id, "running"));

    auto sheet = fight.sheet(first_id).value();
    sheet.dex = 3;
    fight.set_sheet(first_id, sheet).value();
    CHECK(*fight.has(last_id, "stiff"));

    fight.apply(first_id, "restrained").value();
    CHECK(*fight.has(last_id, "slow"));
    CHECK(*fight.has(last_id, "deafened"));
    CHECK_FALSE(*fight.has(last_id, "running"));
    CHECK((json::save_and_load(fight).value() == fight));
}

}  // namespace BESET_TEST_FILE
