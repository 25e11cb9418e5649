// Conditions that roll dice as they are applied.
#include <beset/odds/tally.hpp>

#include "script/scripts.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

/// Ana wins 20 / 29 of these duels, and none if she is paralyzed.
const std::string duel = "rules \"" BESET_SOURCE_DIR R"(/tests/odds/random_application.json"
add ana side=a hp=1 to-hit=0 damage=1
add orc side=b hp=1 to-hit=0 damage=1
start ana orc
)";

}  // namespace

TEST_CASE("An exact row of worth enumerates the dice of the application, whatever the seed") {
    // A save avoids the venom half the time, a 1 on a d4 cancels the curse, and a dose of 1 on a d4 paralyses.
    require_passes(duel + "worth ana value=1d4 seed=" + GENERATE("1", "2", "3") +
                   " => exact=yes worth.venom=-0.344828 worth.curse=-0.517241 worth.dose=-0.172414"
                   " exact.venom=yes margin.venom=0.000000");
}

TEST_CASE("A simulated row of worth rolls the dice of the application in each fight") {
    // The margin is 1.96 * sqrt((0.69 * 0.31 + 0.345 * 0.655) / 600).
    const std::string line = std::string{"worth ana fights=600 seed="} + GENERATE("1", "2");
    const ScriptRun run =
        run_script(duel + line + " format=json => exact.venom=no margin.venom=0.05", cli::Report::everything);
    REQUIRE(run.counts.failed == 0);
    const std::string key = R"("condition":"venom","change":)";
    const std::size_t offset = run.output.find(key);
    REQUIRE(offset != std::string::npos);
    CHECK_THAT(std::stod(run.output.substr(offset + key.size())), WithinAbs(-0.344828, 0.08));
}

TEST_CASE("An estimate has a margin above zero even if every fight has the same outcome") {
    CHECK_THAT(estimate_margin(0, 10), WithinAbs(0.27753, 1e-5));
    CHECK_THAT(estimate_margin(1, 10), WithinAbs(0.27753, 1e-5));
    CHECK(estimate_margin(0.5, 100) == margin_of(0.5, 100));
    require_passes(duel + "apply ana paralyzed\nsimulate 10 => wins.b=1 margin=0.27753");
}

}  // namespace BESET_TEST_FILE
