#include <beset/text/rules/description.hpp>

#include "json/rule_text.hpp"
#include "rule_files.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

std::string describe_clauses(const std::string& clauses) {
    return *describe(require_loaded(parse_extension(define_condition_c(clauses))).rules(), "c");
}

}  // namespace

TEST_CASE("The generated pages are up to date") {
    for (const cli::GeneratedPage& page : cli::generated_pages()) {
        std::string text = read_contents(BESET_SOURCE_DIR "/docs/" + page.path);
        std::erase(text, '\r');
        INFO("docs/" << page.path << " is stale. Regenerate it with: ./run beset reference docs");
        CHECK((text == page.text));
    }
}

TEST_CASE("A description lists parts with their effects, hooks, actions, the summary and notes") {
    CHECK(
        describe_clauses(
            R"j("summary": "Test.", "notes": "Judge it", "stacks": 3, "includes": {"condition": "poisoned", "when": "stacks >= 2"},
        "effects": {"modify": ["attack", "save"], "by": "-1d4", "unless": "ranged or other-is-source"},
        "hooks": {"on": "turn-end", "do": [{"roll": "save", "ability": "con", "dc": "dc"}, {"if": "success", "then": "end", "else": {"harm": "1d6", "type": "cold"}}]},
        "offers": {"shake": {"spends": "action", "does": {"as": "source", "do": {"apply": "prone"}}}})j") == R"(c
  Test.
  - Must be applied with a source and a DC.
  - Its stacks add, up to 3.
  - Includes poisoned when the stack count is at least 2:
    - Disadvantage on its attack, check and initiative rolls.
  - Changes its attack and save rolls by minus 1d4, when that is not ranged and the other creature is not the source.
  - As its turn ends:
    - It makes one save roll with con (DC: the DC).
    - If the roll succeeded: this ends.
    - Otherwise: it takes damage of 1d6 (type: cold).
  - It may take the action shake:
    - Spends from the action budget.
    - Then: the source gains prone.
  - For the host: Judge it.
)");
}

TEST_CASE("A description lists the parents of a condition, and can be looked up by alias, rule or action") {
    const Rules& rules = get_shipped_rules("modular5e");
    CHECK_THAT(*describe(rules, "Off Balance"), contains("Part of restrained."));
    CHECK(*describe(rules, "paralysed") == *describe(rules, "paralyzed"));
    CHECK(*describe(rules, "staunch") == *describe(rules, "bleeding"));
    CHECK(describe(rules, "line-of-sight")->starts_with("line-of-sight\n"));
    CHECK(get_error_message(describe(rules, "clumsey")) == "unknown condition 'clumsey'; did you mean 'clumsy'?");
}

TEST_CASE("A graph has a condition's parts and parents, and escapes user text") {
    const LoadedRules loaded =
        require_loaded(json::parse_rules(R"j({"version": 1, "system": "d20", "conditions": {"end": {}, "alone": {},
        "a\"] --> <b>": {"summary": "1. *x*\n# [y](z)", "includes": {"condition": "end", "when": "within(5)"}, "inflicts": "end"}}})j",
                                         "f.json", make_shipped_library()));
    const std::string chart =
        "flowchart LR\n    c0[\"end\"]\n    c2[\"a#34;#93; --#62; #60;b#62;\"]\n"
        "    c2 -->|\"when the distance is at most 5\"| c0\n    c2 -.->|\"inflicts\"| c0\n";
    CHECK(graph(loaded.rules()) == chart);
    CHECK(*graph(loaded.rules(), "end") == chart);
    CHECK(*graph(loaded.rules(), "alone") == "flowchart LR\n    c1[\"alone\"]\n");
    CHECK_THAT(describe(loaded.rules(), Markup::markdown),
               contains("### a\"\\] --\\> \\<b\\>\n\n1\\. \\*x\\* \\# \\[y\\](z)\n"));
}

TEST_CASE("A description names the two creatures of a distance test") {
    CHECK_THAT(describe_clauses(R"j("lasts-while": "within(10) of source")j"),
               contains("the distance is at most 10 (between it and the source)"));
}

}  // namespace BESET_TEST_FILE
