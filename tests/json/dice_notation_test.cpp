// The dice notation in rule files and saves.
#include "json/rule_text.hpp"
#include "script/scripts.hpp"
#include "temporary_directory.hpp"

#include <fstream>

namespace BESET_TEST_FILE {

namespace {

/// Runs `script` under rules whose condition `c` has `clauses`, with a creature `ana`.
void require_script_passes_with(const std::string& clauses, const std::string& script) {
    const TemporaryDirectory directory;
    std::ofstream{directory / "rules.json"} << R"({"version": 1, "extends": "srd52", )" << define_condition_c(clauses)
                                            << "}";
    const ScriptRun run = run_script("rules rules.json\nadd ana hp=100\n" + script, beset::cli::Report::failures,
                                     (directory / "test.beset").string());
    REQUIRE(run.output == "");
    REQUIRE(run.counts.passed > 0);
}

std::string make_harm_hook(const std::string& amount) {
    return R"("hooks": [{"on": "applied", "do": {"harm": ")" + amount + R"("}}])";
}

}  // namespace

TEST_CASE("A rule rolls dice with modifiers, labels and arithmetic") {
    const auto [amount, faces, expected_hp] = GENERATE(table<std::string, std::string, std::string>({
        {"4d6dl1", "1 2 3 4", "91"},
        {"2d6ro<3", "2 5 6", "89"},
        {"1d6[fire]", "4", "96"},
        {"2 * (1d6 + 1) / 3", "4", "97"},
        {"20 - 1d6 / 2", "3", "81"},
        {"20 + -1d6 / 2", "3", "82"},
        {"1d4 * (stacks + 2) + 4dF", "2 3 3 3 2", "91"},
    }));
    CAPTURE(amount);
    require_script_passes_with(make_harm_hook(amount),
                               "dice " + faces + "\napply ana c\nshow ana => hp=" + expected_hp);
}

TEST_CASE("A rule multiplies and divides a value that is dice") {
    require_script_passes_with(R"("takes": "dice", )" + make_harm_hook("3 * value / 2"),
                               "dice 1 4\napply ana c 1d6ro1+1\nshow ana => hp=93");
}

TEST_CASE("A rule cannot multiply dice by dice, divide by dice or compare dice") {
    for (const char* amount : {"1d6 * 1d4", "6 / 1d4", "if(1d6<3, 1, 2)", "min(1d6ro1, 3)"})
        CHECK_THAT(get_error_message(parse_extension(define_condition_c(make_harm_hook(amount)))),
                   contains("dice where nothing is rolled"));
}

TEST_CASE("A save keeps the operations of values and attacks, beside a scratch number") {
    require_script_passes_with(R"("takes": "dice", "hooks": [{"on": "applied", "do": {"set-scratch": 5}},
                                                             {"on": "removed", "do": {"harm": "value + scratch"}}])",
                               R"(
add orc damage=2*(1d6+1)/3 extra-damage=4dFro-1:fire
apply ana c 3d6ro1kh2*2-1
save fight.json
load fight.json
show orc => damage=2*(1d6+1)/3 extra-damage=4dFro-1:fire
dice 1 2 3 6
remove ana c
show ana => hp=78)");
}

}  // namespace BESET_TEST_FILE
