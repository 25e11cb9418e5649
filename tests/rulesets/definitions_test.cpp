// Properties of each shipped ruleset: its constants, its coverage of the rule text, and its summaries.
#include <beset/rulesets/house5e.hpp>
#include <beset/rulesets/kronorus.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/rulesets/savage.hpp>
#include <beset/rulesets/srd51.hpp>
#include <beset/rulesets/srd52.hpp>
#include <fstream>
#include <sstream>
#include <string>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

struct ShippedRuleset {
    const Rules& rules;
    unsigned source_condition_count;  ///< The number of conditions in its source text.
};

const ShippedRuleset shipped_rulesets[] = {{modular5e::rules, 42}, {house5e::rules, 17}, {srd51::rules, 15},
                                           {srd52::rules, 15},     {savage::rules, 12},  {kronorus::rules, 34}};

}  // namespace

TEST_CASE("Each Key constant of a ruleset names one of its conditions") {
    for (const auto& [rules, source_condition_count] : shipped_rulesets) {
        const std::string directory = BESET_SOURCE_DIR "/include/beset/rulesets/";
        std::stringstream header;
        header << std::ifstream{directory + rules.name + ".hpp"}.rdbuf();
        if (rules.vocabulary->get_system() == &d20::System::vocabulary)
            header << std::ifstream{directory + "../detail/rulesets/d20/keys.hpp"}.rdbuf();
        unsigned constant_count = 0;
        for (std::string line; std::getline(header, line);) {
            if (!line.starts_with("inline constexpr Key ")) continue;
            const std::size_t start = line.find('"') + 1;
            const std::string name = line.substr(start, line.rfind('"') - start);
            INFO(rules.name << ": " << line);
            CHECK(rules.find(Key{name}) != no_id);
            ++constant_count;
        }
        CHECK(constant_count >= source_condition_count);
    }
}

TEST_CASE("Every condition, standing rule and action has a summary") {
    for (const auto& [rules, source_condition_count] : shipped_rulesets) {
        for (unsigned id = 0; id < rules.entry_count; ++id) {
            INFO(rules.name << ": " << rules[id].name);
            CHECK(find_child(rules.code[rules[id].node], Op::summary) != nullptr);
        }
        for (unsigned id = 0; id < rules.action_count; ++id) {
            INFO(rules.name << ": " << rules.actions[id].name);
            CHECK(find_child(rules.code[rules.actions[id].node], Op::summary) != nullptr);
        }
    }
}

TEST_CASE("A shipped ruleset has no native functions and at most 64 conditions") {
    for (const auto& [rules, source_condition_count] : shipped_rulesets) {
        INFO(rules.name);
        CHECK(rules.natives.empty());
        CHECK(rules.condition_count <= 64);
    }
}

}  // namespace BESET_TEST_FILE
