#include "charts.hpp"

#include <beset/detail/script/data_table.hpp>
#include <sstream>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

const std::string duel_script = BESET_SOURCE_DIR "/examples/duel.beset";

std::string render_chart(const std::string& file, const std::vector<std::string>& arguments,
                         const std::string& format) {
    std::ostringstream out;
    std::ostringstream errors;
    return cli::chart(file, arguments, format, out, errors) == 0 ? out.str() : "failed: " + out.str() + errors.str();
}

}  // namespace

TEST_CASE("Bars share one scale, on both sides of the axis") {
    CHECK(bar_chart({{"é", "-3", -3}, {"bb", "+1", 1, "note"}, {"c", "0", 0}}, 8) ==
          std::vector<std::string>{" é  -3 ######|", "bb  +1       |## note", " c   0       |"});
}

TEST_CASE("A histogram of a wide distribution groups totals into bins and merges each tail") {
    const std::vector<std::string> lines = histogram(*distribution_of(d(100, 20)));
    CHECK(lines.size() <= 42);
    CHECK_THAT(lines.front(), contains("<"));
    CHECK_THAT(lines[1], contains(".."));
    CHECK(histogram(*distribution_of(d(1, 2))).back() == "2  50.00% |" + std::string(40, '#'));
}

TEST_CASE("A bar's label names only totals that can occur") {
    const std::vector<std::string> lines = histogram(*distribution_of("1d10*10"_dice));
    REQUIRE(lines.size() == 10);
    CHECK_THAT(lines[1], contains(" 20  10.00%"));
}

TEST_CASE("A distribution can be written as CSV and as JSON") {
    CHECK(render_chart("", {"odds", "dice", "1d2+3"}, "csv") == "total,chance,at-least\n4,0.5,1\n5,0.5,0.5\n");
    CHECK(render_chart("", {"odds", "dice", "1d2", "at-least=2"}, "json") ==
          R"({"success":0.5,"mean":1.5,"deviation":0.5,"median":1,"residual":0,"distribution":[)"
          R"({"total":1,"chance":0.5,"at-least":1},{"total":2,"chance":0.5,"at-least":0.5}]})"
          "\n");
}

TEST_CASE("The CSV of a fight or a command is one rectangular table, with every result key in its first row") {
    using ArgumentList = std::vector<std::string>;
    const auto [arguments, expected_heading] = GENERATE(table<ArgumentList, std::string>({
        {{"odds", "fight", "round-limit=2"},
         "rounds,chance,at-least,wins.a,wins.b,draws,mean.rounds,dead.ana,dead.orc,down.ana,down.orc,hp.ana,hp.orc,"
         "dealt.ana,dealt.orc,residual"},
        {{"odds", "damage", "ana,orc", "1"},
         "creature,mean,hp,dead,total.mean,mean.ana,hp.ana,dead.ana,mean.orc,hp.orc,dead.orc,residual"},
        {{"simulate", "20"},
         "rounds,chance,at-least,fights,wins.a,wins.b,draws,mean.rounds,dead.ana,dead.orc,down.ana,down.orc,hp.ana,hp."
         "orc,"
         "dealt.ana,dealt.orc,margin,low.a,high.a,low.b,high.b"},
    }));
    std::istringstream csv{render_chart(duel_script, arguments, "csv")};
    std::string line;
    std::getline(csv, line);
    CHECK(line == expected_heading);
    int row_count = 0;
    for (; std::getline(csv, line); ++row_count) {
        CHECK(std::ranges::count(line, ',') == std::ranges::count(expected_heading, ','));
        CHECK((line.find(",,") == std::string::npos) == (row_count == 0));
    }
    CHECK(row_count > 0);
}

TEST_CASE("CSV cells escape formulas, commas and quotes") {
    CHECK(script::format_csv_cell(script::List{"@ana", "orc"}) == "\"'@ana,orc\"");
    CHECK(script::format_csv_cell(std::string{"=1+1"}) == "'=1+1");
    CHECK(script::format_csv_cell(std::string{"a,\"b\""}) == "\"a,\"\"b\"\"\"");
    CHECK(script::format_csv_cell(-0.5) == "-0.5");
}

TEST_CASE("worth lists the worst condition first, and prints no data after an error") {
    const std::string csv = render_chart(duel_script, {"worth", "ana", "fights=30"}, "csv");
    CHECK(csv.starts_with("condition,change,wins,margin,remark,exact\n"));
    CHECK(csv.find("\nstunned,-0.") < csv.find("\npoisoned,"));
    CHECK(csv.find("\nblessed,") < csv.find("\nstable,,,,not applied"));
    CHECK(csv.find("\npoisoned,") < csv.find("\nblessed,"));
    CHECK_THAT(render_chart(duel_script, {"worth", "anna"}, "json"), contains("failed: beset: ") && contains("'ana'"));
    CHECK_THAT(render_chart("no-such.beset", {"worth", "ana"}, "csv"), contains("failed: no-such.beset"));
}

}  // namespace BESET_TEST_FILE
