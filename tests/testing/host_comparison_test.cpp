// A `Referee` on a host's world plays as an `Encounter` does. BESET_HOST_FIGHTS sets the fights of each case.
#include <beset/rulesets/abilities.hpp>
#include <beset/rulesets/house5e.hpp>
#include <beset/rulesets/kronorus.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/rulesets/savage.hpp>
#include <beset/rulesets/srd51.hpp>
#include <beset/rulesets/srd52.hpp>
#include <beset/testing/conformance.hpp>
#include <cstdlib>

#include "fixed_order_game.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

namespace {

using namespace beset;

int get_fight_count() {
    const char* text = std::getenv("BESET_HOST_FIGHTS");
    return text != nullptr ? static_cast<int>(std::strtol(text, nullptr, 10)) : 1;
}

template <class System>
void check_equal_play(const Registry<System>& rules, int creature_count = 3, int command_count = 150) {
    const auto report =
        testing::compare_with_host(rules, {name_hash(rules.name), get_fight_count(), command_count, creature_count});
    INFO(rules.name << '\n' << report.difference);
    REQUIRE(report.passed());
    CHECK(report.snapshot_count > 10);
    CHECK(report.undo_count > 10);
    CHECK(report.failure_count > 3);
}

}  // namespace

TEST_CASE("Each d20 ruleset plays on a host's world as in an encounter") {
    check_equal_play(*GENERATE(as<const Registry<d20::System>*>{}, &modular5e::rules, &house5e::rules, &srd51::rules,
                               &srd52::rules));
}

TEST_CASE("savage plays on a host's world as in an encounter") { check_equal_play(savage::rules); }
TEST_CASE("kronorus plays on a host's world as in an encounter") { check_equal_play(kronorus::rules); }

TEST_CASE("The pack over each d20 ruleset plays on a host's world as in an encounter") {
    const Rules* base = GENERATE(as<const Rules*>{}, &modular5e::rules, &house5e::rules, &srd51::rules, &srd52::rules);
    const LoadedRules loaded = *abilities::lay_over(*base);
    check_equal_play(loaded.registry<d20::System>());
}

TEST_CASE("A fight of 24 creatures plays on a host's world as in an encounter") {
    const LoadedRules loaded = *abilities::lay_over(srd52::rules);
    check_equal_play(loaded.registry<d20::System>(), 24, 80);
}

TEST_CASE("A host that keeps a fixed order of turns plays as an encounter does") {
    const LoadedRules loaded = *abilities::lay_over(srd52::rules);
    const auto report = testing::detail::compare_with_game<fixed_order::Game>(loaded.registry<d20::System>(),
                                                                              {.fight_count = 2 * get_fight_count()});
    INFO(report.difference);
    CHECK(report.passed());
}

TEST_CASE("The comparison finds a host that ignores lines of sight") {
    struct FaultyGame : testing::detail::HostGame<d20::System> {
        using HostGame::HostGame;
        Result<> set_sight(Id from, Id /*to*/, Sight /*sight*/) { return report_change(from); }
    };
    const auto report = testing::detail::compare_with_game<FaultyGame>(srd52::rules, {});
    CHECK_THAT(report.difference, contains("\nsight ") && contains("# differs: "));
}

}  // namespace BESET_TEST_FILE
