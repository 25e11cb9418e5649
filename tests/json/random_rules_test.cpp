// Properties of seeded random rule files. BESET_RANDOM_FILES sets how many each test generates.
#include <beset/json/round_trip.hpp>
#include <beset/systems/d20.hpp>
#include <beset/text/rules/difference.hpp>
#include <cstdlib>

#include "conform.hpp"
#include "rule_mutator.hpp"
#include "rule_text.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

std::uint64_t get_file_count(std::uint64_t default_count) {
    const char* text = std::getenv("BESET_RANDOM_FILES");
    return text != nullptr ? std::strtoull(text, nullptr, 10) : default_count;
}

RuleJson generate_rule_file(std::uint64_t seed) {
    constexpr const char* base_names[] = {"modular5e", "savage", "kronorus", "srd51"};
    return RandomRules{get_shipped_rules(base_names[seed % std::size(base_names)]), seed}.generate_file();
}

Result<LoadedRules> parse_rule_file(const RuleJson& file) {
    return json::parse_rules(file.dump(), "random.json", make_shipped_library());
}

}  // namespace

TEST_CASE("Random rule files satisfy every invariant except termination, including the save round trip") {
    std::int64_t save_check_count = 0;
    const std::uint64_t file_count = get_file_count(16);
    for (std::uint64_t seed = 0; seed < file_count; ++seed) {
        const RuleJson file = generate_rule_file(seed);
        const LoadedRules loaded = require_loaded(parse_rule_file(file));
        testing::Report report = cli::conform(loaded.rules(), {.seed = seed, .fights = 1, .moves = 60});
        std::erase_if(report.violations, [](const testing::Violation& violation) {
            return violation.invariant == testing::Invariant::termination;
        });
        INFO("seed " << seed << '\n' << file.dump() << '\n' << report.text());
        CHECK(report.passed());
        save_check_count += report.check_counts[index_of(testing::Invariant::round_trip)];
    }
    CHECK(std::cmp_greater(save_check_count, 60 * file_count));
}

TEST_CASE(
    "A running count that a trait of an offered action sets, and uses that a new application restores, are saved") {
    const LoadedRules loaded = require_loaded(parse_extension(R"(
        "actions": {"tally": {"is-trait": true, "does": {"set-scratch": 3}}},
        "conditions": {"c": {"uses": {"count": 1, "per": "never", "recharge": 6},
                             "offers": {"mark": {"like": "tally", "spends-uses": {"of": "c"}}}}})"));
    const Registry<d20::System> rules = loaded.registry<d20::System>();
    Encounter fight{rules, ScriptedDice{}};
    const auto ana = *fight.add();
    REQUIRE(fight.apply(ana, "c")->done());
    REQUIRE(fight.act("mark", by(ana))->done());
    REQUIRE(fight.apply(ana, "c")->done());
    const auto reloaded = json::save_and_load(fight);
    REQUIRE(get_error_message(reloaded) == "accepted");
    CHECK(reloaded->position().load(ana).conditions[0].scratch == 3);
    CHECK(testing::detail::is_same_encounter(*reloaded, fight));
}

TEST_CASE("If diff finds no difference from a mutated rule file, their transcripts are equal") {
    std::uint64_t same_count = 0;
    std::uint64_t different_count = 0;
    const std::uint64_t file_count = get_file_count(4);
    for (std::uint64_t seed = 0; seed < file_count; ++seed) {
        const RuleJson file = generate_rule_file(seed);
        const LoadedRules original = require_loaded(parse_rule_file(file));
        const testing::Plan plan{.seed = seed, .fights = 1, .moves = 50, .keep_transcript = true};
        const std::string expected = cli::conform(original.rules(), plan).transcript;
        RuleMutator mutator{seed};
        for (int attempt = 0; attempt < 8; ++attempt) {
            const RuleJson mutated_file = mutator.mutate_file(file);
            const Result<LoadedRules> mutated = parse_rule_file(mutated_file);
            if (!mutated || mutated_file.dump() == file.dump()) continue;
            const bool is_same = differences(original.rules(), mutated->rules()).empty();
            ++(is_same ? same_count : different_count);
            INFO("seed " << seed << '\n' << file.dump() << '\n' << mutated_file.dump());
            if (is_same) CHECK((cli::conform(mutated->rules(), plan).transcript == expected));
        }
    }
    CHECK(same_count >= file_count);
    CHECK(different_count >= file_count);
}

TEST_CASE("A random rule file does not differ from its export") {
    for (std::uint64_t seed = 0; seed < get_file_count(8); ++seed) {
        const LoadedRules original = require_loaded(parse_rule_file(generate_rule_file(seed)));
        const LoadedRules exported = require_loaded(
            json::parse_rules(json::write_rules(original.rules()), "random.json", make_shipped_library()));
        CAPTURE(seed);
        CHECK(to_string(differences(original.rules(), exported.rules()), "a", "b") == "No difference in behaviour.\n");
    }
}

}  // namespace BESET_TEST_FILE
