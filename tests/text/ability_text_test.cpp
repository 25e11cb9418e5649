// The narration and the explanations of spells, features, reactions and auras.
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/systems/d20.hpp>
#include <beset/text/format.hpp>

#include "json/rule_text.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

const Registry<d20::System>& get_rules() {
    static const LoadedRules loaded = require_loaded(json::parse_rules(
        R"json({"version": 2, "extends": "abilities",
            "features": {
              "decoy": {"hooks": {"on": "attacked", "within": 5, "do": {"retarget": "bearer"}}},
              "gust": {"uses": {"count": 1, "recharge": 5},
                       "action": {"spends-uses": "gust", "does": {"as": "other", "do": {"push": 10}}}},
              "sure": {"effects": {"auto-succeed": "check"}}}})json",
        "f.json", cli::make_rule_library(cli::language().catalogue)));
    static const Registry<d20::System> rules = loaded.registry<d20::System>();
    return rules;
}

struct AbilityTextFixture {
    Encounter<d20::System, ScriptedDice> fight{get_rules()};
    CreatureId ana = *fight.add({.hp = 30, .ac = 12, .cha = 16, .side = 1});
    CreatureId bo = *fight.add({.hp = 30, .ac = 10, .side = 1});
    CreatureId orc = *fight.add({.hp = 30, .ac = 13, .side = 2});
    Namer<CreatureId> namer{"ana", "bo", "orc"};

    void give_feature(CreatureId id, const char* name) { fight.set_profile(id, {.features = {{{name}}}}).value(); }
    std::string get_narration() { return narrate(fight, namer); }
};

}  // namespace

TEST_CASE_METHOD(AbilityTextFixture, "A reaction is narrated with its cost and with the result that it changed") {
    fight.set_profile(ana, {.actions = {{"shield"}}, .values = {{"slots", {2}}}}).value();
    CHECK(get_narration().empty());
    fight.chance().queue(14);
    fight.chance().queue_choice("shield");
    fight.roll(d20::attack(orc, ana)).value();
    CHECK_THAT(get_narration(), contains("ana has 1 left of slots at level 1\n") &&
                                    contains("orc's attack on ana, 14 against 12, becomes: 14 against 17, miss"));
    CHECK(to_string(*fight.explain(d20::attack(orc, ana)), namer) ==
          "normal\nnumber to beat: 17\n  +5: ana has shield");
}

TEST_CASE_METHOD(AbilityTextFixture, "A reason from an aura names its bearer, and an assumed distance is stated") {
    give_feature(ana, "aura-of-protection");
    CHECK(get_narration().empty());
    CHECK(to_string(*fight.explain(d20::save(bo)), namer) ==
          "+3: bo is within ana's aura-of-protection\nresult: normal, +3\n"
          "assumed: creatures that are not placed are within reach");
    fight.place(ana, Coordinates{0, 0}).value();
    fight.place(bo, Coordinates{10, 0}).value();
    CHECK_THAT(to_string(*fight.explain(d20::save(bo)), namer), contains("+3") && !contains("assumed"));
}

TEST_CASE_METHOD(AbilityTextFixture, "A save against a condition is narrated once") {
    fight.chance().queue(20);
    fight.act("hold-person", by(ana, orc)).value();
    CHECK_THAT(get_narration(), contains("orc's wis save: 20 against ") && !contains("makes the save"));
}

TEST_CASE_METHOD(AbilityTextFixture, "A rider and a change of target are narrated with their causes") {
    give_feature(bo, "decoy");
    fight.apply(orc, "divine-favor").value();
    fight.chance().queue({15, 3});
    fight.roll(d20::attack(orc, ana).dealing(5, d20::slashing)).value();
    CHECK_THAT(get_narration(),
               contains("orc's attack turns on bo (decoy, on attacked)\n") &&
                   contains("a further 3 radiant damage is rolled against bo (divine-favor, on dealing-damage)\n"));
}

TEST_CASE_METHOD(AbilityTextFixture, "A push, a move and the uses that are left are narrated") {
    give_feature(ana, "gust");
    fight.place(ana, Coordinates{0, 0}).value();
    fight.place(orc, Coordinates{5, 0}).value();
    fight.act("gust", by(ana, orc)).value();
    CHECK(get_narration() ==
          "ana acts: gust, on orc\nana has 0 left of gust\norc is pushed 10 away from ana\norc moves to 15,0");
}

TEST_CASE_METHOD(AbilityTextFixture, "An automatic success names the feature behind it") {
    give_feature(ana, "sure");
    fight.roll(d20::ability_check(ana)).value();
    CHECK(get_narration() == "ana's str check: automatic success\n  automatic success: ana has the feature sure");
}

}  // namespace BESET_TEST_FILE
