// A rule file is refused with a message, or else it can be described, written out, read back and played.
#include <beset/json/rule_writer.hpp>
#include <beset/json/rules.hpp>
#include <beset/text/rules/description.hpp>
#include <beset/text/rules/difference.hpp>

#include "conform.hpp"
#include "fuzz.hpp"
#include "language.hpp"

FUZZ_ENTRY int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace beset;
    const json::RuleLibrary library{.rulesets = cli::language().catalogue.rulesets(), .files = false};
    std::vector<std::string> warnings;
    const auto loaded = json::parse_rules(std::string{view_input(data, size)}, "in.json", library, &warnings);
    if (!loaded) {
        require_property(loaded.error().message.starts_with("in.json"), "an error names the file");
        return 0;
    }
    const Rules& rules = loaded->rules();
    (void)describe(rules);
    (void)graph(rules);

    const std::string written = json::write_rules(rules);
    const auto reloaded = json::parse_rules(written, "out.json", library);
    require_property(reloaded.ok(), reloaded ? "" : reloaded.error().message);
    require_property(differences(rules, reloaded->rules()).empty(), "written rules read back the same");

    // Arbitrary rules may violate the invariants, but must not crash the engine.
    (void)cli::conform(rules, {.seed = size, .fights = 1, .moves = 25});
    return 0;
}
