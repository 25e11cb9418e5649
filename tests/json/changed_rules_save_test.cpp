// `reload_rules`, and the policy for what the new rules lack.
#include <beset/json/reload.hpp>
#include <beset/play/history.hpp>

#include "homebrew_rules.hpp"
#include "play/grid_world.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using homebrew_rules::get_original_rules;
using homebrew_rules::get_permuted_rules;
using homebrew_rules::get_reduced_rules;
using json::Missing;
using Kind = json::Dropped::Kind;

namespace {

struct HomebrewFixture : grid_world::Fixture {
    HomebrewFixture() { json::reload_rules(referee, get_original_rules()).value(); }
};

Attack make_jinxing_attack(const Rules& rules) {
    Attack attack{d(1, 6), {.type = rules.find_type("void")}};
    attack.situation.args.set(rules.find_arg("power"), 4);
    attack.inflicts.condition = rules.find("jinxed");
    return attack;
}

}  // namespace

TEST_CASE_METHOD(HomebrewFixture, "A reload keeps each condition and word by its name or alias") {
    referee.apply(orc, "jinxed").value();
    referee.apply(orc, "lantern", {.flags = referee.rules().find_flag("lit")}).value();
    referee.set_profile(orc, {.features = std::vector<Profile::Feature>{{"keen"}}, .values = {{"faction", {2}}}})
        .value();
    CHECK(json::reload_rules(referee, get_permuted_rules())->dropped.empty());
    CHECK(&referee.rules() == &get_permuted_rules());
    CHECK((*referee.has(orc, "unlucky") && *referee.has(orc, "swift")));
    CHECK(*referee.stat(orc, d20::stats::ac) == 12);
    CHECK(*referee.stat(orc, referee.rules().find_stat("faction")) == 1);
}

TEST_CASE_METHOD(HomebrewFixture, "By default, a condition that the new rules lack is an error that changes nothing") {
    referee.apply(orc, "jinxed").value();
    const std::uint64_t checksum = referee.compute_checksum();
    const Error error = json::reload_rules(referee, get_reduced_rules()).error();
    CHECK(error.code == Errc::unknown_name);
    CHECK_THAT(error.message, contains("the world does not fit the new rules") &&
                                  contains("unknown condition 'jinxed'") &&
                                  contains("(creature '" + json::format_key(orc) + "')"));
    CHECK(&referee.rules() == &get_original_rules());
    CHECK(referee.compute_checksum() == checksum);
}

TEST_CASE_METHOD(HomebrewFixture, "A reload whose store fails leaves the old rules in use") {
    referee.apply(mage, "jinxed").value();
    world.refusing_id = orc;
    CHECK(json::reload_rules(referee, get_permuted_rules()).error().code == Errc::io);
    CHECK(&referee.rules() == &get_original_rules());
    CHECK(*referee.has(mage, "jinxed"));
}

TEST_CASE_METHOD(HomebrewFixture, "Dropping removes and lists all that the new rules lack, and runs no hook") {
    referee.apply(orc, "jinxed").value();
    referee.apply(orc, "lantern", {.flags = referee.rules().find_flag("lit")}).value();
    referee
        .set_profile(orc, {.features = std::vector<Profile::Feature>{{"stubborn"}},
                           .actions = std::vector<Key>{"shout", "bless"},
                           .immune = std::vector<Key>{"quickened"},
                           .values = {{"grit", {2}}, {"faction", {2}}, {"focus", {3}}},
                           .remainders = {{"stubborn", 1}}})
        .value();
    const std::string key = json::format_key(orc);
    const std::vector<json::Dropped> expected{
        {Kind::immunity, "quickened", key}, {Kind::action, "shout", key},     {Kind::word, "lit", key},
        {Kind::condition, "jinxed", key},   {Kind::feature, "stubborn", key}, {Kind::word, "guild", key},
        {Kind::word, "grit", key},          {Kind::word, "focus", key},       {Kind::uses, "stubborn", key}};
    CHECK(json::reload_rules(referee, get_reduced_rules(), Missing::drop)->dropped == expected);
    CHECK(*referee.has(orc, "lantern"));
    CHECK(*referee.stat(orc, d20::stats::ac) == 13);
    CHECK(referee.sheet(orc)->hp == 60);
}

TEST_CASE_METHOD(HomebrewFixture, "A concentration ends if all that it sustained is dropped") {
    referee.apply(orc, "jinxed", {.from = mage, .concentration = Concentration::yes}).value();
    referee.apply(mage, "jinxed", {.from = knight, .concentration = Concentration::yes}).value();
    referee.apply(orc, "poisoned", {.from = knight, .concentration = Concentration::same}).value();
    CHECK(json::reload_rules(referee, get_reduced_rules(), Missing::drop)->dropped.size() == 2);
    CHECK_FALSE(*referee.has(mage, "concentrating"));
    CHECK((*referee.has(knight, "concentrating") && *referee.has(orc, "poisoned")));
}

TEST_CASE_METHOD(HomebrewFixture, "What a dropped concentration sustained ends with it") {
    referee.apply(orc, "poisoned", {.from = mage, .concentration = Concentration::yes}).value();
    std::string text = json::save_text(referee).value();
    text.replace(text.find("concentrating"), 13, "meditating");
    CHECK(json::Save::parse(text)->restore(referee, {.missing = Missing::drop})->dropped.size() == 1);
    CHECK_FALSE(*referee.has(orc, "poisoned"));
}

TEST_CASE_METHOD(HomebrewFixture, "A command from before a reload cannot be undone") {
    beset::History<decltype(referee)> history;
    referee.apply(orc, "jinxed").value();
    history.record(referee);
    json::reload_rules(referee, get_permuted_rules()).value();
    CHECK(history.undo(referee).error().code == Errc::bad_rules);
}

TEST_CASE("A reload converts an encounter with its own attacks") {
    Encounter fight{get_original_rules(), Rng{3}};
    const CreatureId ana = fight.add({.hp = 20}).value();
    fight.arm(ana, {make_jinxing_attack(fight.rules())});
    fight.apply(ana, "lantern").value();

    CHECK_THAT(json::reload_rules(fight, get_reduced_rules()).error().message,
               contains("an attack does not fit the new rules") && contains("'void'") && contains("(creature '0')"));
    CHECK(&fight.rules() == &get_original_rules());

    CHECK(json::reload_rules(fight, get_permuted_rules())->dropped.empty());
    CHECK(&fight.rules() == &get_permuted_rules());
    CHECK_FALSE(fight.has_changed());
    CHECK(*fight.has(ana, "lantern"));
    CHECK(fight.chance() == Rng{3});
    const Attack converted = fight.get_routines()[0][0];
    CHECK(converted.inflicts.condition == fight.rules().find("unlucky"));
    CHECK(converted.situation.type == fight.rules().find_type("void"));
    CHECK(converted.situation.args.value_or(fight.rules().find_arg("power"), 0) == 4);

    const std::vector<json::Dropped> expected{
        {Kind::word, "void", "0"}, {Kind::word, "power", "0"}, {Kind::condition, "unlucky", "0"}};
    CHECK(json::reload_rules(fight, get_reduced_rules(), Missing::drop)->dropped == expected);
    CHECK(fight.get_routines()[0][0].inflicts.condition == no_id);
    CHECK(fight.get_routines()[0][0].damage == Dice{d(1, 6)});
}

TEST_CASE("A host converts its own attacks, or they stay as they are") {
    Attack attacks[] = {make_jinxing_attack(get_original_rules())};
    CHECK_FALSE(json::reload_attacks(attacks, get_original_rules(), get_reduced_rules()));
    CHECK(attacks[0].inflicts.condition == get_original_rules().find("jinxed"));
    CHECK_THAT(json::reload_attacks(attacks, srd52::rules, get_reduced_rules()).error().message,
               contains("not of 'srd52'"));
    json::reload_attacks(attacks, get_original_rules(), get_permuted_rules()).value();
    CHECK(attacks[0].inflicts.condition == get_permuted_rules().find("unlucky"));
}

TEST_CASE("A restore into an encounter drops what its rules lack only on request") {
    Encounter fight{get_original_rules()};
    const CreatureId ana = fight.add({.hp = 20}).value();
    fight.apply(ana, "jinxed").value();
    json::Save save = json::Save::parse(json::save_text(fight, {.names = {"ana"}}).value()).value();
    Encounter restored{get_reduced_rules()};
    CHECK_THAT(save.restore(restored).error().message, contains("'jinxed'") && contains("(creature 'ana')"));
    CHECK(save.restore(restored, {.missing = Missing::drop})->dropped ==
          std::vector<json::Dropped>{{Kind::condition, "jinxed", "ana"}});
    CHECK(restored.sheet(ana)->hp == 20);
}

}  // namespace BESET_TEST_FILE
