// Loading rule files.
//
//     const Rules* shipped[] = {&srd52::rules};
//     Result<LoadedRules> loaded = json::load_rules("homebrew.json", {shipped});
//     if (loaded) Encounter fight{loaded->registry<d20::System>(), Rng{7}};
#pragma once

#include <beset/detail/json/rule_loader.hpp>

namespace beset::json {

/// Compiles the rule file at `path`. `library` lists what the file may refer to: the `rulesets` for "extends", further
/// `systems`, the `packs`, the `natives`, and with `files` and `file_scope` other files. Its vocabularies and native
/// functions must outlive the result. An error message gives the file, line, column and cause.
inline Result<LoadedRules> load_rules(const std::filesystem::path& path, const RuleLibrary& library) {
    return detail::RuleLoader{library}.load(Document::read(path));
}

/// Also appends to `warnings`, unless it is null, each finding of `lint` in that file, prefixed with its location.
/// From version 2 of the format, the first finding is the error instead.
inline Result<LoadedRules> load_rules(const std::filesystem::path& path, const RuleLibrary& library,
                                      std::vector<std::string>* warnings) {
    return detail::RuleLoader{library}.load(Document::read(path), warnings);
}

/// As `load_rules`, for a file with the contents `text`. `name` is its path, for messages and for resolving "extends".
inline Result<LoadedRules> parse_rules(std::string text, std::string name, const RuleLibrary& library) {
    return detail::RuleLoader{library}.load(Document::parse(std::move(text), std::move(name)));
}

/// Also appends the findings of `lint` to `warnings`, unless it is null.
inline Result<LoadedRules> parse_rules(std::string text, std::string name, const RuleLibrary& library,
                                       std::vector<std::string>* warnings) {
    return detail::RuleLoader{library}.load(Document::parse(std::move(text), std::move(name)), warnings);
}

}  // namespace beset::json
