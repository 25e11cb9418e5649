// The `table` step, in C++ and in rule files.
#include <beset/dice/scripted.hpp>
#include <beset/json/rule_writer.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rules/registry.hpp>
#include <beset/systems/d20.hpp>
#include <beset/text/rules/description.hpp>
#include <beset/text/rules/difference.hpp>

#include "json/rule_text.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

constexpr auto mishaps = [] {
    using dsl::dice;
    using dsl::harm;
    using dsl::row;
    using dsl::table;
    return dsl::rulebook(dsl::condition("c").on(
        Event::applied, table(dice(1, 10) - 2, row(-1, 0, harm(1)), row(1, 1), row(2, 4, harm(2), harm(3)),
                              row(6, 7, table(dice(1, 4), row(1, 3, harm(7)), row(4, 4, harm(8)))))));
}();

constexpr const auto& mishap_rules = registry<d20::System, "mishaps", mishaps>;

/// Loads a condition whose hook has `step` at the start of line 3.
Result<LoadedRules> load_step(const std::string& step) {
    return parse_extension(define_condition_c("\"hooks\": {\"on\": \"applied\", \"do\":\n" + step + '}'));
}

Result<LoadedRules> load_table(const std::string& rows) {
    return load_step(R"({"table": "2d6", "rows": [)" + rows + "]}");
}

}  // namespace

TEST_CASE("A table rolls once and runs the row that contains the total, or none, also after export") {
    const LoadedRules exported =
        require_loaded(json::parse_rules(json::write_rules(mishap_rules), "f.json", make_shipped_library()));
    const Registry<d20::System> rules = GENERATE(false, true) ? exported.registry<d20::System>() : mishap_rules;
    const struct {
        std::vector<int> faces;
        int damage;
    } cases[] = {{{1}, 1}, {{2}, 1}, {{3}, 0}, {{4}, 5}, {{6}, 5}, {{7}, 0}, {{8, 3}, 7}, {{9, 4}, 8}, {{10}, 0}};
    for (const auto& [faces, damage] : cases) {
        Encounter fight{rules, ScriptedDice{}};
        const CreatureId creature_id = fight.add({.hp = 20}).value();
        for (const int face : faces) fight.chance().queue(face);
        REQUIRE(fight.apply(creature_id, "c").value().done());
        CHECK(fight.sheet(creature_id)->hp == 20 - damage);
        CHECK(fight.chance().faces_left() == 0);
    }
}

TEST_CASE("An invalid table in a rule file is an error at the row that causes it") {
    const std::string first_row = R"({"row": 2, "to": 6, "do": "end"}, )";
    const auto [second_row, expected_message] = GENERATE(Catch::Generators::table<std::string, std::string>({
        {R"({"row": 6, "to": 8, "do": "die"})", "table rows overlap"},
        {R"({"row": 0, "to": 1, "do": "die"})", "not in ascending order"},
        {R"({"row": 9, "to": 8, "do": "die"})", "starts above its end"},
        {R"({"row": 7, "to": "stacks", "do": "die"})", "must be literal numbers"},
        {R"({"row": "1d8", "to": 9, "do": "die"})", "must be literal numbers"},
        {R"("die")", "a step that is not a row"},
        {R"({"row": 7, "to": 8, "do": {"row": 1, "to": 2, "do": "die"}})", "a row is outside a table"},
    }));
    CHECK_THAT(get_error_message(load_table(first_row + second_row)),
               contains("f.json:3:") && contains("rows[1]") && contains(expected_message));
    CHECK_THAT(get_error_message(load_step(R"({"row": 1, "to": 2, "do": "die"})")),
               contains("a row is outside a table"));
}

TEST_CASE("Overlapping rows in a C++ definition are an error that names the condition") {
    constexpr auto book =
        dsl::rulebook(dsl::condition("c").on(Event::applied, dsl::table(dsl::stacks, dsl::row(1, 2), dsl::row(2, 3))));
    const Node* layers[] = {book.nodes};
    CHECK_THAT(get_error_message(LoadedRules::compile(d20::System::vocabulary, "test", layers)),
               contains("table rows overlap") && contains("'c'"));
}

TEST_CASE("An action is refused if its table can remove only a condition that another includes") {
    const LoadedRules loaded = require_loaded(parse_extension(R"("actions": {"recover": {"does":
        {"table": 1, "rows": {"row": 1, "to": 1, "do": {"remove": "incapacitated"}}}}})"));
    const auto rules = loaded.registry<d20::System>();
    Encounter fight{rules, ScriptedDice{}};
    const CreatureId creature_id = fight.add().value();
    fight.apply(creature_id, "stunned").value();
    CHECK(fight.act("recover", by(creature_id))->refusal.kind == Refusal::Kind::included);
}

TEST_CASE("A description lists the rows of a table, and a diff finds a changed bound or step") {
    const auto load_rows = [](const char* first_end, const char* second_step) {
        return require_loaded(load_table(std::string{R"({"row": 2, "to": )"} + first_end +
                                         R"(, "do": []}, {"row": 7, "to": 12, "do": )" + second_step + '}'));
    };
    const LoadedRules baseline = load_rows("6", R"("die")");
    CHECK_THAT(*describe(baseline.rules(), "c"), contains("2d6 selects a row") &&
                                                     contains("From 2 to 6: nothing happens.") &&
                                                     contains("From 7 to 12: it dies."));
    CHECK(differences(baseline.rules(), load_rows("6", R"([["die"]])").rules()).empty());
    CHECK_FALSE(differences(baseline.rules(), load_rows("5", R"("die")").rules()).empty());
    CHECK_FALSE(differences(baseline.rules(), load_rows("6", R"("end")").rules()).empty());
}

}  // namespace BESET_TEST_FILE
