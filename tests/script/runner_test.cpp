#include <nlohmann/json.hpp>

#include "script/scripts.hpp"

namespace BESET_TEST_FILE {

namespace {

const std::string setup_script = "rules modular5e\ncase t\nadd ana hp=30\nadd orc\n";

/// The diagnostic for `lines` run after `setup_script`, without its source location and case title.
std::string get_diagnostic(const std::string& lines) {
    const ScriptRun run = run_script(setup_script + lines);
    CHECK(run.counts.failed == (run.output.empty() ? 0 : 1));
    if (run.output.empty()) return {};
    const std::size_t start = run.output.find(": ") + 2;
    return run.output.substr(start, run.output.find(" (case") - start);
}

std::vector<nlohmann::json> get_json_replies(const std::string& script) {
    std::istringstream lines{run_script(script, beset::cli::Report::json).output};
    std::vector<nlohmann::json> replies;
    for (std::string line; std::getline(lines, line);) replies.push_back(nlohmann::json::parse(line));
    return replies;
}

}  // namespace

TEST_CASE("A failure names its file, line and case, and the run continues") {
    const ScriptRun run = run_script(
        "rules srd52\n"
        "case One\nadd ana\nshow ana => hp=9 ac=10 speed=5\naply ana prone\n"
        "case Two\nadd ana\nshow ana => hp=10\n");
    CHECK(run.output ==
          "test.beset:4: expected hp=9, got hp=10 (case \"One\")\n"
          "test.beset:4: expected speed=5, got speed=30 (case \"One\")\n"
          "test.beset:5: error: unknown command 'aply'; did you mean 'apply'? (case \"One\")\n");
    CHECK(run.counts.passed == 1);
    CHECK(run.counts.failed == 1);
}

TEST_CASE("Lines before the first case count as a case only if they have an expectation or fail") {
    CHECK(run_script("rules srd52\nadd ana\ncase a\n").counts.passed == 1);
    CHECK(run_script("rules srd52\nadd ana\nshow ana => hp=10").counts.passed == 1);
    CHECK(run_script("rules srd53\ncase a\n").counts.failed == 1);
    CHECK_THAT(run_script("add ana").output, contains("no rules are chosen"));
}

TEST_CASE("A mismatched expectation fails, for every value type") {
    CHECK(get_diagnostic("show ana => dead=yes") == "expected dead=yes, got dead=no");
    CHECK(get_diagnostic("show ana => hp=-30") == "expected hp=-30, got hp=30");
    CHECK(get_diagnostic("show ana => hp=30.1") == "expected hp=30.1, got hp=30");
    CHECK(get_diagnostic("show ana => hp=lots") == "expected hp=lots, got hp=30");
    CHECK(get_diagnostic("show ana => size=large") == "expected size=large, got size=medium");
    CHECK(get_diagnostic("show ana => has=prone") == "expected has=prone, got has=none");
    CHECK(get_diagnostic("show ana => stacks.exhaustion=1") == "expected stacks.exhaustion=1, got stacks.exhaustion=0");
    CHECK_THAT(get_diagnostic("show ana => cannot=move"), contains("expected cannot=move, got can=action,"));
    CHECK_THAT(get_diagnostic("apply ana restrained\nshow ana => lacks=dazed,clumsy"),
               contains("expected lacks=clumsy,"));
    CHECK_THAT(get_diagnostic("apply ana prone\nshow ana => has=none"), contains("expected has=none"));
    CHECK(get_diagnostic("apply ana dazed => events=falls") == "expected events=falls, got events=none");
    CHECK(get_diagnostic("ask attack ana orc => why=prone") == "expected why=prone, got why=none");
    CHECK(get_diagnostic("apply ana baned 1d4\nask save ana => dice=+1d4") == "expected dice=+1d4, got dice=-1d4");
    CHECK(get_diagnostic("set ana resist=fire,cold\nshow ana => resist=fire") ==
          "expected resist=fire, got resist=cold,fire");
}

TEST_CASE("lacks and cannot accept a name that only another ruleset defines") {
    CHECK(get_diagnostic("show ana => lacks=shaken cannot=gang-up").empty());
    CHECK_THAT(get_diagnostic("show ana => has=shaken"), contains("unknown condition"));
}

TEST_CASE("A misspelt expectation fails") {
    CHECK(get_diagnostic("show ana => lacks=restraned") == "unknown condition 'restraned'; did you mean 'restrained'?");
    CHECK(get_diagnostic("show ana => cannot=reactoin") == "unknown permit 'reactoin'; did you mean 'reaction'?");
    CHECK(get_diagnostic("show ana => stacks.pron=0") == "unknown condition 'pron'; did you mean 'prone'?");
    CHECK(get_diagnostic("show ana => sped=30") == "unknown result key 'sped'; did you mean 'speed'?");
    CHECK_THAT(get_diagnostic("show ana => stacks.prone.head=0"), contains("unknown location 'head'"));
    CHECK_THAT(get_diagnostic("apply ana prone => lacks=dazed"), contains("unknown result key 'lacks'"));
}

TEST_CASE("An expected error must occur and contain the expected text") {
    CHECK(get_diagnostic("apply ana pron => error=PRONE").empty());
    CHECK(get_diagnostic("apply ana prone => error") == "expected an error, got applied=yes");
    CHECK_THAT(get_diagnostic("apply ana pron => error=dazed"), contains("expected an error with 'dazed'"));
    CHECK(get_diagnostic("apply ana pron => error applied=no") == "an error has no 'applied'");
}

TEST_CASE("Without a seed, the queued faces must be exactly those that are rolled") {
    CHECK_THAT(get_diagnostic("roll check ana"), contains("no face queued"));
    CHECK_THAT(get_diagnostic("roll check ana => error"), contains("no face queued"));
    CHECK_THAT(get_diagnostic("dice 21\nroll check ana"), contains("has no face 21"));
    CHECK(run_script(setup_script + "dice 4 5 6\nroll check ana\ncase next").output ==
          "test.beset:5: error: the case ends with faces left in the queue: '5 6' (case \"t\")\n");
    CHECK_THAT(get_diagnostic("dice 4\nrules srd52"), contains("faces left"));
    CHECK(get_diagnostic("seed 1\ndice 4 5\nroll check ana => total=4").empty());
    CHECK(run_script(setup_script + "seed 1\ncase next\nadd ana\nroll check ana").counts.failed == 1);
}

TEST_CASE("Decimals are rounded to the digits written") {
    using beset::script::detail::rounds_to;
    for (const char* text : {"0.564704", "0.5647", "0.56", ".6", "1", "+0.565"}) CHECK(rounds_to(0.5647043, text));
    for (const char* text : {"0.564705", "0.564", "0.5", "0", "-0.56", "", ".", "0.5.6", "56%"})
        CHECK_FALSE(rounds_to(0.5647043, text));
    CHECK((rounds_to(0.125, "0.12") && rounds_to(0.125, "0.13") && rounds_to(-2.5, "-2.50")));
}

TEST_CASE("Line endings and a byte order mark change neither results nor line numbers") {
    const std::string newline = GENERATE("\n", "\r\n", "\r");
    const std::string script = "\xef\xbb\xbfrules srd52" + newline + newline + "add ana" + newline + "show ana => hp=1";
    CHECK(run_script(script).output == "test.beset:4: expected hp=1, got hp=10\n");
}

TEST_CASE("Binary or oversized input gets one error") {
    CHECK(run_script(std::string{"\xff\xfer\0u\0\n\0a\0", 10}).output ==
          "test.beset:1: error: a zero byte: this is not text, or it is UTF-16; save it as UTF-8\n");
    CHECK(run_script(std::string(3 * beset::script::max_line_size, 'x')).output ==
          "test.beset:1: error: a line can be at most 1048576 bytes long\n");
}

TEST_CASE("JSON has one typed object for each command") {
    const auto replies = get_json_replies(setup_script +
                                          "# nothing\napply orc restrained\nask attack ana orc => mode=normal\n"
                                          "dice 3 15\nroll attack ana orc damage=12\nshow bob => error\n");
    REQUIRE(replies.size() == 9);
    CHECK(replies[5] == nlohmann::json::parse(R"({"command": "ask", "ok": true, "allowed": true, "mode": "advantage",
        "modifier": 0, "dice": "none", "auto": "none", "crit": false, "why": ["restrained", "defenceless"],
        "reroll": 0, "min-face": 0, "extra-rolls": 0, "dc": 10, "dc-why": [], "assumes-reach": false,
        "story": ["advantage: orc is restrained → defenceless"], "script": "test.beset", "line": 7, "passed": false,
        "unmet": ["expected mode=normal, got mode=advantage"]})"));
    CHECK(replies[7]["dealt"] == 12);
    CHECK(replies[8]["ok"] == false);
    CHECK(replies[8]["passed"] == true);
    CHECK(replies[8]["error"] == "unknown creature 'bob'");
}

TEST_CASE("User text is escaped in JSON") {
    const std::string name = "Zo\xc3\xab {0} %s \\ \t'";
    std::string accents = "x";
    for (int i = 0; i < 200; ++i) accents += "\xc3\xab";
    const auto replies =
        get_json_replies("rules srd52\nadd \"" + name + "\"\nstart \"" + name + "\"\nshow " + accents + "\n\xff\n");
    REQUIRE(replies.size() == 5);
    CHECK(replies[2]["turn"] == name);
}

TEST_CASE("A printed result passes as the expectation of its own line") {
    const std::string script = setup_script + "add \"Sir Bo\" side=\"old guard\" damage=1d6+1 immune=fire,prone\n";
    for (const std::string line :
         {"show \"sir bo\"", "ask attack ana orc", "start \"sir bo\" ana", "remove ana prone"}) {
        const std::string printed = run_script(script + line, beset::cli::Report::everything).output;
        const std::size_t arrow_offset = printed.rfind(" => ");
        require_passes(script + line + printed.substr(arrow_offset, printed.find('\n', arrow_offset) - arrow_offset));
    }
}

TEST_CASE("The command totals its files, and exits with 0 only if no case failed") {
    const std::string passing_path = BESET_SOURCE_DIR "/tests/script/commands.beset";
    std::ostringstream single_file_output;
    CHECK(beset::cli::run_files({passing_path}, beset::cli::Report::failures, single_file_output) == 0);
    const int case_count = std::stoi(single_file_output.str());
    CHECK(single_file_output.str() == std::to_string(case_count) + " passed, 0 failed\n");

    std::ostringstream out;
    CHECK(beset::cli::run_files({passing_path, "absent.beset", BESET_SOURCE_DIR, passing_path},
                                beset::cli::Report::failures, out) == 1);
    CHECK_THAT(out.str(), contains("absent.beset: error: cannot read it: "));
    CHECK_THAT(out.str(), contains("\n" + std::to_string(2 * case_count) + " passed, 2 failed\n"));
}

}  // namespace BESET_TEST_FILE
