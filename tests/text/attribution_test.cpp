#include <beset/text/rules/difference.hpp>
#include <iostream>
#include <sstream>

#include "json/rule_text.hpp"
#include "subcommand.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

/// The block quotes of NOTICE.md: those of the d20 rulesets, and with `has_pack`, that of the pack too.
std::vector<std::string> read_srd_notices(bool has_pack = false) {
    std::istringstream file{read_contents(BESET_SOURCE_DIR "/NOTICE.md")};
    std::vector<std::string> notices;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("> This work")) notices.emplace_back(grammar::trimmed(line.substr(2)));
    }
    REQUIRE(notices.size() == 3);
    if (!has_pack) notices.pop_back();
    return notices;
}

std::string capture_subcommand(const std::string& name, cli::Arguments arguments) {
    for (const cli::Subcommand& subcommand : cli::subcommands()) {
        if (subcommand.name != name) continue;
        for (const cli::Parameter& parameter : subcommand.parameters)
            arguments.parameter_values.try_emplace(parameter.name);
        std::ostringstream output;
        std::streambuf* const original_buffer = std::cout.rdbuf(output.rdbuf());
        const int status = subcommand.run(arguments);
        std::cout.rdbuf(original_buffer);
        CHECK(status == 0);
        return output.str();
    }
    return "there is no subcommand " + name;
}

}  // namespace

TEST_CASE("Every export and description of an SRD ruleset, or of a file that extends one, has the notices") {
    const std::string rules = GENERATE(as<std::string>{}, "srd51", "srd52", "modular5e", "house5e", "abilities",
                                       BESET_SOURCE_DIR "/examples/homebrew/winter.json");
    std::vector<std::string> outputs{capture_subcommand("export", {{{"rules", {rules}}}})};
    for (unsigned options = 0; options < 8; ++options) {
        cli::Arguments arguments{{{"rules", {rules}}}};
        if (has_bit(options, 0)) arguments.parameter_values["--markdown"] = {"true"};
        if (has_bit(options, 1)) arguments.parameter_values["--graph"] = {"true"};
        if (has_bit(options, 2)) arguments.parameter_values["condition"] = {"prone"};
        outputs.push_back(capture_subcommand("describe", arguments));
    }
    for (const std::string& notice : read_srd_notices(rules == "abilities")) {
        CHECK_THAT(outputs[0], contains(json::quote(notice)));
        for (std::size_t index = 1; index < outputs.size(); ++index) CHECK_THAT(outputs[index], contains(notice));
    }
}

TEST_CASE("A ruleset that adapts no licensed material has no notices") {
    CHECK(format_attributions(get_shipped_rules("savage")).empty());
    CHECK(format_attributions(get_shipped_rules("kronorus")).empty());
    const LoadedRules bare =
        require_loaded(json::parse_rules(R"({"version": 1, "system": "d20"})", "srd52.json", make_shipped_library()));
    CHECK_THAT(json::write_rules(bare.rules()), !contains("attribution"));
}

TEST_CASE("A file's own notices follow those that it inherits, once each, and survive an export") {
    const std::vector<std::string> srd_notices = read_srd_notices();
    std::vector<std::string> warnings;
    const LoadedRules loaded = require_loaded(parse_extension(
        R"("attribution": ["prone", "prone", )" + json::quote(srd_notices[0]) + "]", "srd52", &warnings));
    const std::vector<std::string_view> expected{srd_notices[0], srd_notices[1], "prone"};
    CHECK(get_attributions(loaded.rules()) == expected);
    CHECK(warnings.empty());
    CHECK(differences(get_shipped_rules("srd52"), loaded.rules()).empty());
    const LoadedRules exported =
        require_loaded(json::parse_rules(json::write_rules(loaded.rules()), "f.json", make_shipped_library()));
    CHECK(get_attributions(exported.rules()) == expected);
}

TEST_CASE("A notice is escaped in Markdown and in Mermaid, and cannot be empty") {
    const LoadedRules loaded = require_loaded(parse_extension(R"("attribution": "<b>\n%%{init: {}}%%")", "savage"));
    CHECK(format_attributions(loaded.rules(), Markup::markdown) == "\n## Notices\n\n> \\<b\\> %%{init: {}}%%\n");
    CHECK(format_attribution_comments(loaded.rules()) == "%% <b> % %{init: {}}% %\n");
    CHECK_THAT(get_error_message(parse_extension(R"("attribution": " ")")),
               contains("attribution: an attribution cannot be empty"));
}

}  // namespace BESET_TEST_FILE
