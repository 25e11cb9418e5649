// Helpers that load rule files from string literals.
#pragma once

#include <beset/json/rules.hpp>

#include "language.hpp"
#include "test.hpp"

inline beset::json::RuleLibrary make_shipped_library() {
    beset::json::RuleLibrary library{beset::cli::language().catalogue.rulesets()};
    library.packs = beset::cli::language().catalogue.packs();
    return library;
}

inline const beset::Rules& get_shipped_rules(std::string_view name) {
    return *beset::cli::language().catalogue.find(name);
}

/// `body` is the members of the file's object, and starts on line 2.
inline beset::Result<beset::LoadedRules> parse_extension(const std::string& body, const std::string& base = "srd52",
                                                         std::vector<std::string>* warnings = nullptr) {
    return beset::json::parse_rules(R"({"version": 1, "extends": ")" + base + "\",\n" + body + "}", "f.json",
                                    make_shipped_library(), warnings);
}

/// A body that defines the condition `c`.
inline std::string define_condition_c(const std::string& clauses) {
    return R"("conditions": {"c": {)" + clauses + "}}";
}

inline beset::LoadedRules require_loaded(beset::Result<beset::LoadedRules> loaded) {
    if (!loaded) FAIL(loaded.error().message);
    return *std::move(loaded);
}

template <class T>
std::string get_error_message(const beset::Result<T>& result) {
    return result ? "accepted" : result.error().message;
}
