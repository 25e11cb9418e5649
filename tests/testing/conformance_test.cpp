#include <beset/json/round_trip.hpp>
#include <beset/rulesets/abilities.hpp>
#include <beset/rulesets/house5e.hpp>
#include <beset/rulesets/kronorus.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/rulesets/savage.hpp>
#include <beset/rulesets/srd51.hpp>
#include <beset/rulesets/srd52.hpp>
#include <beset/testing/conformance.hpp>
#include <cstdlib>
#include <fstream>
#include <map>

#include "test.hpp"

namespace BESET_TEST_FILE {

namespace {

using namespace beset;
using testing::Invariant;

/// Returns the signature of `ruleset` in signatures.txt. If BESET_PIN is set, it first writes `actual` there.
std::uint64_t get_pinned_signature(const char* ruleset, std::uint64_t actual) {
    constexpr const char* path = BESET_SOURCE_DIR "/tests/testing/signatures.txt";
    std::map<std::string, std::uint64_t> signatures;
    std::ifstream in{path};
    for (std::string name; in >> name;) in >> std::hex >> signatures[name];
    if (std::getenv("BESET_PIN") == nullptr) return signatures[ruleset];
    signatures[ruleset] = actual;
    std::ofstream out{path};
    for (const auto& [name, signature] : signatures) out << name << ' ' << std::hex << signature << '\n';
    return actual;
}

template <class System>
void require_conformance(const Registry<System>& rules, std::uint64_t seed = 1) {
    const testing::Report report =
        testing::conform(rules, {.seed = seed, .fights = 4, .moves = 150}, json::save_and_load<System>);
    INFO(report.text());
    REQUIRE(report.passed());
    CHECK_FALSE(rules.follows_turns);  // It would cost a scan of every creature on each turn.
    CHECK_FALSE(rules.follows_sources);
    CHECK(report.refusal_count > 0);
    CHECK(report.error_count > 0);
    CHECK(report.refusal_count + report.error_count < report.command_count / 2);
    for (const std::int64_t check_count : report.check_counts) CHECK(check_count > 15);

    INFO("The signature changed. If that is intended, pin it again: BESET_PIN=1 ./run test testing");
    CHECK(report.signature == get_pinned_signature(rules.name, report.signature));
}

}  // namespace

TEST_CASE("modular5e satisfies every invariant and matches its pinned signature") {
    require_conformance(modular5e::rules);
}
TEST_CASE("house5e satisfies every invariant and matches its pinned signature") { require_conformance(house5e::rules); }
TEST_CASE("srd51 satisfies every invariant and matches its pinned signature") { require_conformance(srd51::rules); }
TEST_CASE("srd52 satisfies every invariant and matches its pinned signature") { require_conformance(srd52::rules); }
TEST_CASE("savage satisfies every invariant and matches its pinned signature") { require_conformance(savage::rules); }
TEST_CASE("kronorus satisfies every invariant and matches its pinned signature") {
    require_conformance(kronorus::rules);
}

TEST_CASE("The pack over each d20 ruleset satisfies every invariant and matches its pinned signature") {
    const Rules* base = GENERATE(as<const Rules*>{}, &modular5e::rules, &house5e::rules, &srd51::rules, &srd52::rules);
    const Result<LoadedRules> loaded = abilities::lay_over(*base);
    REQUIRE(loaded);
    CAPTURE(base->name);
    // Different seeds cover more of the pack.
    require_conformance(loaded->registry<d20::System>(), name_hash(base->name));
}

TEST_CASE("Random play with the pack uses features, auras, zones, reactions, choices and counters") {
    const Result<LoadedRules> loaded = abilities::lay_over(srd52::rules);
    const std::string transcript =
        testing::conform(loaded->registry<d20::System>(), {.fights = 3, .keep_transcript = true}).transcript;
    for (const char* text : {" feature ", " aura ", " centre=", " to=", "choose ", " answer=no", " spent.", " used.",
                             " age=", " saved", " without=", "]+"})
        CHECK_THAT(transcript, contains(text));
}

TEST_CASE("Padding gives every condition an id above 64") {
    const Result<LoadedRules> loaded = testing::detail::pad_rules(modular5e::rules);
    const Rules& rules = loaded->rules();
    const ConditionId first_id = rules.find(modular5e::rules[0].name);
    CHECK(first_id > 64);
}

namespace faulty {

using namespace beset::dsl;

constexpr auto recursive_hook_book = rulebook(condition("echoing").on(damaged, harm(1), heal(1)));
constexpr auto oscillating_book = rulebook(condition("up").derived(has("tipped") && !has("up")), condition("tipped"));

}  // namespace faulty

TEST_CASE("The suite finds an infinitely recursive hook, and gives a script that reproduces it") {
    const auto report =
        testing::conform(registry<d20::System, "echo", faulty::recursive_hook_book>, {.max_violations = 1});
    REQUIRE(report.violations.size() == 1);
    CHECK(report.violations[0].invariant == Invariant::termination);
    CHECK_THAT(report.violations[0].message, contains("echoing"));
    CHECK_THAT(report.violations[0].script, contains(" echoing"));
}

TEST_CASE("The suite finds a derived condition that never converges") {
    const auto report =
        testing::conform(registry<d20::System, "seesaw", faulty::oscillating_book>, {.max_violations = 1});
    CHECK_THAT(report.text(), contains("never settles"));
}

TEST_CASE("The suite finds a round trip that fails, or that loses state") {
    using Fight = Encounter<d20::System, ScriptedDice>;
    const auto get_report_text = [](testing::RoundTrip<d20::System> round_trip) {
        const auto report = testing::conform(srd51::rules, {.fights = 1}, round_trip);
        REQUIRE(report.violations.size() == 1);
        CHECK(report.violations[0].invariant == Invariant::round_trip);
        return report.text();
    };
    const auto refuse_save = [](const Fight& /*fight*/) -> Result<Fight> {
        return make_error(Errc::io, {"disk full"});
    };
    CHECK_THAT(get_report_text(refuse_save), contains("saving and loading failed: disk full"));
    const auto drop_creatures = [](const Fight& fight) -> Result<Fight> {
        return Fight{fight.rules(), fight.chance()};
    };
    CHECK_THAT(get_report_text(drop_creatures), contains("saving and loading changed the state"));
}

TEST_CASE("The suite finds a wrong aura instance, a stale index and an overspent budget") {
    const Result<LoadedRules> loaded = abilities::lay_over(srd52::rules);
    const Registry<d20::System> rules = loaded->registry<d20::System>();
    Encounter fight{rules, ScriptedDice{}};
    const auto paladin = *fight.add({}, Profile{.features = {{{"aura-of-protection"}}}, .values = {{"slots", {1}}}});
    REQUIRE(fight.place(paladin, Coordinates{}));
    const auto original = fight.position();
    const auto find_violation = [&](auto corrupt) {
        auto position = original;
        corrupt(position.creatures[0].conditions, position);
        fight.set_position(position);
        testing::detail::FightLog log;
        testing::detail::check_caches(log, fight);
        return log.violation ? std::optional{log.violation->invariant} : std::nullopt;
    };
    CHECK_FALSE(find_violation([](auto& /*conditions*/, auto& /*position*/) {}));
    CHECK(find_violation([](auto& conditions, auto& /*position*/) {
              for (auto& instance : conditions) instance.magical = instance.get_kind() == InstanceKind::aura;
          }) == Invariant::aura_membership);
    CHECK(find_violation([](auto& /*conditions*/, auto& position) { position.indexes.emitters.erase(0); }) ==
          Invariant::spatial_index);
    CHECK(find_violation([&](auto& conditions, auto& /*position*/) {
              REQUIRE(conditions.counters.set(CounterKey::for_spending(fight.rules().find_permit("slots"), 1), 2));
          }) == Invariant::creature_limits);
}

TEST_CASE("An explanation with a missing contribution or a wrong total is inconsistent") {
    Encounter fight{modular5e::rules, ScriptedDice{}};
    const auto ana = *fight.add();
    REQUIRE(fight.apply(ana, "clumsy")->done());
    REQUIRE(fight.apply(ana, "blessed", {.value = d(1, 4)})->done());
    const auto explanation = *fight.explain(d20::attack(ana));
    REQUIRE(testing::detail::is_answer_consistent(explanation));

    auto truncated = explanation;
    truncated.contributions.resize(1);
    CHECK_FALSE(testing::detail::is_answer_consistent(truncated));
    auto corrupted = explanation;
    corrupted.answer.added.flat += 1;
    CHECK_FALSE(testing::detail::is_answer_consistent(corrupted));
}

TEST_CASE("The signature depends on the seed and the rules") {
    const testing::Plan plan{.fights = 1, .moves = 60};
    const std::uint64_t signature = testing::conform(srd51::rules, plan).signature;
    CHECK(signature == testing::conform(srd51::rules, plan).signature);
    CHECK(signature != testing::conform(srd52::rules, plan).signature);
    CHECK(signature != testing::conform(srd51::rules, {.seed = 2, .fights = 1, .moves = 60}).signature);
}

}  // namespace BESET_TEST_FILE
