// Under `beset run`, a transcript of the conformance suite must reproduce the results of its commands.
#include "conform.hpp"
#include "language.hpp"
#include "script/scripts.hpp"

namespace BESET_TEST_FILE {

namespace {

template <class System>
void require_replay(const std::string& name) {
    const auto ruleset = beset::cli::language().catalogue.open(name);
    const beset::Registry<System> rules{*ruleset->rules};
    const auto report = beset::testing::conform(rules, {.fights = 6, .moves = 150, .keep_transcript = true});
    REQUIRE(report.error_count > 0);
    require_passes("rules " + name + '\n' + report.transcript);
}

}  // namespace

TEST_CASE("A transcript of random play runs as a script, with errors on the same lines") {
    require_replay<beset::d20::System>("modular5e+abilities");
    require_replay<beset::savage::System>("savage");
    require_replay<beset::kronorus::System>("kronorus");
}

}  // namespace BESET_TEST_FILE
