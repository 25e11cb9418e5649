// The omissions that an analysis reports, in each format.
#include "script/scripts.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

const std::string skirmish = "rules srd51\nbestiary \"" BESET_SOURCE_DIR R"(/tests/odds/monsters.json"
add "=Rex, Jr" like=bog-hound side=b hp=1
add ana side=a hp=1 damage=1
add bo side=a hp=1 damage=1
add crate side=a hp=1
start ana "=Rex, Jr"
)";
const std::string expected_keys = R"( => idle=bo "unmodelled.=Rex, Jr"="Mire Stride,swim speed")";

std::string get_output(const std::string& command) {
    const ScriptRun run = run_script(skirmish + command, cli::Report::everything);
    REQUIRE(run.counts.failed == 0);
    return run.output.substr(run.output.find('\n', run.output.rfind("test.beset:")));
}

}  // namespace

TEST_CASE("Each analysis of a fight names unmodelled abilities and armed creatures that take no turns") {
    const std::string command = GENERATE("simulate 5", "odds fight", "worth ana fights=5");
    require_passes(skirmish + command + expected_keys);
    CHECK_THAT(get_output(command), contains("warning: =Rex, Jr has unmodelled abilities") &&
                                        contains("Mire Stride, swim speed") &&
                                        contains("warning: bo was left out of 'start'"));
    CHECK_THAT(
        get_output(command + " format=json"),
        contains(R"("unmodelled":["=Rex, Jr"],"unmodelled.=Rex, Jr":["Mire Stride","swim speed"],"idle":["bo"])") &&
            !contains("warning"));
    CHECK_THAT(get_output(command + " format=csv"), contains(R"(,unmodelled,"unmodelled.=Rex, Jr",idle)") &&
                                                        contains(R"(,"'=Rex, Jr","Mire Stride,swim speed",bo)") &&
                                                        !contains("warning"));
}

TEST_CASE("The odds of a roll or of turns report only on the creatures that they concern") {
    CHECK_THAT(get_output(R"(odds attack ana "=Rex, Jr")"), contains("Mire Stride"));
    CHECK_THAT(get_output(R"(odds turns 1 "=Rex, Jr")"), contains("Mire Stride"));
    require_passes(skirmish + "odds attack ana bo => unmodelled=none\nodds turns 1 crate => idle=crate");
}

TEST_CASE("Unmodelled abilities survive a change of attacks, undo, and save and load") {
    const TemporaryDirectory directory;
    const std::string path = '"' + (directory / "fight.json").string() + '"';
    require_passes(skirmish + "set \"=Rex, Jr\" damage=2\nsimulate 1" + expected_keys +
                   "\nleave \"=Rex, Jr\"\nundo\nsimulate 1" + expected_keys + "\nsave " + path +
                   "\nrules srd51\nload " + path + "\nsimulate 1" + expected_keys);
}

TEST_CASE("A dead creature is not reported as an omission") {
    require_passes(skirmish + "kill bo\nkill \"=Rex, Jr\"\nodds fight => unmodelled=none idle=none");
}

}  // namespace BESET_TEST_FILE
