#include "language.hpp"

#include <beset/json/rules.hpp>
#include <beset/script/commands.hpp>
#include <beset/script/runner.hpp>

namespace beset::cli {

json::RuleLibrary make_rule_library(const script::Catalogue& catalogue) {
    return {.rulesets = catalogue.rulesets(),
            .systems = catalogue.systems(),
            .file_scope = catalogue.file_scope,
            .packs = catalogue.packs()};
}

namespace {

Result<LoadedRules> load_overlay(const std::string& file, const script::Catalogue& catalogue, const Rules& base,
                                 std::span<const std::string> base_files) {
    json::RuleLibrary library = make_rule_library(catalogue);
    library.base = &base;
    library.base_files = base_files;
    return json::load_rules(file, library);
}

}  // namespace

const script::Language& language() {
    static const script::Language instance = [] {
        script::Language result = script::standard_language();
        add_systems(result);
        script::add_card_commands(result);
        result.catalogue.loader = [](const std::string& file, const script::Catalogue& catalogue) {
            return json::load_rules(file, make_rule_library(catalogue));
        };
        result.catalogue.overlay_loader = load_overlay;
        add_odds(result);
        add_saves(result);
        script::add_overview_command(result);
        return result;
    }();
    return instance;
}

}  // namespace beset::cli
