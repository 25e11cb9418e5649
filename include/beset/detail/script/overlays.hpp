// Lays rule files over a ruleset.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/document.hpp>
#include <beset/detail/script/catalogue.hpp>

namespace beset::script {

/// How many packs and rule files may lie over one ruleset.
inline constexpr std::size_t max_overlays = 64;

namespace detail {

inline bool is_same_file(const std::string& first, const std::string& second) {
    std::error_code ignored;
    return !first.empty() && (first == second || std::filesystem::equivalent(first, second, ignored));
}

inline bool contains_file(std::span<const std::string> files, const std::string& file) {
    return std::any_of(files.begin(), files.end(), [&](const std::string& item) { return is_same_file(item, file); });
}

/// The rule files that were named for `ruleset`, earliest first.
inline std::vector<std::string> list_rule_files(const Ruleset& ruleset) {
    std::vector<std::string> files;
    if (!ruleset.file.empty()) files.push_back(ruleset.file);
    for (const Overlay& overlay : ruleset.overlays) {
        if (!overlay.file.empty()) files.push_back(overlay.file);
    }
    return files;
}

/// The same, followed by the files that they extend.
inline std::vector<std::string> list_included_files(const Catalogue& catalogue, const Ruleset& ruleset) {
    std::vector<std::string> files = list_rule_files(ruleset);
    std::error_code ignored;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (!std::filesystem::is_regular_file(files[index], ignored)) continue;  // A pipe cannot be read again.
        const Result<json::Document> document = json::Document::read(files[index]);
        if (!document) continue;
        const json::Value extends = document->root().find("extends");
        if (!extends) continue;
        for (const std::string_view name :
             {extends.string(), split_rules_name(extends.string(), catalogue.packs()).base}) {
            if (catalogue.find(name) != nullptr) break;
            if (!catalogue.file_scope.contains_reference(files[index], name)) continue;
            std::string extended = json::resolve_reference(files[index], name).string();
            if (!std::filesystem::is_regular_file(extended, ignored)) continue;
            if (!contains_file(files, extended)) files.push_back(std::move(extended));
            break;
        }
    }
    return files;
}

}  // namespace detail

/// `ruleset` with the rule file at `path` over it; or `ruleset` itself, if it has that file already. `name` is the
/// file as the user or a save wrote it.
inline Result<Ruleset> add_rule_file(const Catalogue& catalogue, const Ruleset& ruleset, const std::string& path,
                                     std::string_view name) {
    if (!catalogue.overlay_loader)
        return make_error(Errc::io, {"cannot use ", quote_input(name), ": this program reads no rule files"});
    if (const Result<> allowed = catalogue.file_scope.require_access(path, name); !allowed) return allowed.error();
    const std::vector<std::string> base_files = detail::list_included_files(catalogue, ruleset);
    if (detail::contains_file(base_files, path)) return ruleset;
    if (ruleset.overlays.size() >= max_overlays)
        return make_error(Errc::limit, {fmt::format("at most {} packs and rule files can be in use", max_overlays)});
    Result<LoadedRules> combined = catalogue.overlay_loader(path, catalogue, *ruleset.rules, base_files);
    if (!combined) return combined.error();
    return add_overlay(ruleset, {"", path}, *std::move(combined));
}

/// As `add_rule_file`, but if `path` is an overlay already, every overlay is read again, in the same order.
inline Result<Ruleset> use_rule_file(const Catalogue& catalogue, const Ruleset& ruleset, const std::string& path,
                                     std::string_view name) {
    const auto is_named = [&](const Overlay& overlay) { return detail::is_same_file(overlay.file, path); };
    if (std::none_of(ruleset.overlays.begin(), ruleset.overlays.end(), is_named))
        return add_rule_file(catalogue, ruleset, path, name);
    Result<Ruleset> result = Ruleset{ruleset.base, ruleset.file};
    for (const Overlay& overlay : ruleset.overlays) {
        if (!result) break;
        const std::string file_name = std::filesystem::path{overlay.file}.filename().string();
        result = overlay.file.empty() ? add_pack(*result, *find_pack(catalogue.packs(), overlay.pack))
                                      : add_rule_file(catalogue, *result, overlay.file, file_name);
    }
    return result;
}

}  // namespace beset::script
