// Rules under which a command or an analysis would not terminate.
#include <csignal>

#include "conform.hpp"
#include "interrupt.hpp"
#include "language.hpp"
#include "play/console.hpp"
#include "script/scripts.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

/// Neither creature can harm the other, so only a limit ends the fight.
const std::string stalemate = "rules \"" BESET_SOURCE_DIR R"(/tests/odds/runaway.json"
seed 1
add ana side=a immune=fire damage=1 type=fire
add orc side=b immune=fire damage=1 type=fire
start ana orc
)";

std::string add_costly_allies(int ally_count) {
    std::string script;
    for (int i = 0; i < ally_count; ++i) {
        const std::string name = "ally" + std::to_string(i);
        script.append("add " + name + " side=a\n").append("apply " + name + " costly 127d6kh63\n");
    }
    return script;
}

}  // namespace

TEST_CASE("Unbounded extra turns are an error in every analysis of a fight") {
    require_passes(stalemate + R"(
apply ana endless-turns
simulate 1 => error="1000 consecutive extra turns"
odds fight => error="1000 consecutive extra turns"
worth ana => error="1000 consecutive extra turns"
next => turn=ana round=1
)");
}

TEST_CASE("Extra turns count towards the limit only while they are consecutive") {
    require_passes(stalemate + R"(
apply ana one-extra-turn
simulate 1 round-limit=1100 => draws=1 rounds=1100
odds fight round-limit=1100 => draws=1.000000
)");
}

TEST_CASE("Unbounded skipped extra turns are an error that changes nothing") {
    require_passes(stalemate + R"(
apply orc endless-turns
apply orc frozen
next => error="1000 consecutive extra turns"
odds turns 1 ana => error="1000 consecutive extra turns"
remove orc frozen
next => turn=orc round=1
)");
}

TEST_CASE("When every turn is skipped, odds turns fails with the same error as next") {
    require_passes(stalemate + R"(
apply ana frozen
apply orc frozen
next => error="skipped for 1000 rounds"
odds turns 1 ana => error="skipped for 1000 rounds"
)");
}

TEST_CASE("Actions that refill their budget are an error in a fight") {
    require_passes(stalemate + R"(
apply ana free-actions
simulate 1 => error="10000 actions in one turn"
simulate 100 => error="'free-actions' on event 'acted'"
)");
}

TEST_CASE("Hourly hooks share one work limit, and exceeding it does not advance time") {
    require_passes(stalemate + R"(
apply ana costly 127d6kh63
apply orc prone rounds=600
wait 87600 => error="work limit of 50000000 units exceeded; the last hook was 'costly' on event 'hour'"
show orc => has=prone
show ana => lacks=carrier
wait 24
show ana => has=carrier
)");
}

TEST_CASE("Rerolls count toward the work limit") {
    require_passes(stalemate + R"(
apply ana costly 127d100rr<100
wait 87600 => error="work limit"
)");
}

TEST_CASE("Exceeding the work limit over several rounds stops a simulation in its first fight") {
    require_passes(stalemate + add_costly_allies(30) + R"(
simulate 1 round-limit=3 => draws=1
simulate 100 round-limit=3 threads=1 => error="in fight 0: work limit"
simulate 100 round-limit=3 threads=3 => error="in fight 0: work limit"
)");
}

TEST_CASE("Hook calls in earlier turns and fights do not count toward the hook limit") {
    require_passes(stalemate + R"(
set ana attacks=100
apply ana watchful
simulate 1 round-limit=1100 => draws=1
)");
}

TEST_CASE("The conformance suite reports terminating hooks that exceed its work limit") {
    const auto ruleset = cli::language().catalogue.open(BESET_SOURCE_DIR "/tests/odds/countdown.json");
    const testing::Report report = cli::conform(*ruleset->rules, {.max_violations = 1});
    REQUIRE(report.violations.size() == 1);
    CHECK_THAT(report.violations[0].message, contains("work units"));
}

TEST_CASE("The interrupt flag fails each analysis, and the session continues") {
    const std::string command =
        GENERATE("simulate 1000000000", "worth ana", "worth ana fights=50", "odds fight", "odds turns 1000 ana");
    cli::interrupt_flag = true;
    const ScriptRun run = run_script(stalemate + command + " => error=interrupted\nnext => turn=orc\n");
    cli::interrupt_flag = false;
    CHECK(run.output == "");
    CHECK(run.counts.passed == 1);
}

TEST_CASE("At the prompt, SIGINT sets the interrupt flag and the process continues") {
    const auto previous_handler = std::signal(SIGINT, SIG_DFL);
    const auto console = cli::terminal_console("");
    const int status = std::raise(SIGINT);
    (void)std::signal(SIGINT, previous_handler);
    CHECK(status == 0);
    CHECK(cli::interrupt_flag.exchange(false));
}

}  // namespace BESET_TEST_FILE
