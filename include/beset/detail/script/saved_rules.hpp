// How a save identifies its rules: a built-in ruleset or a pack by its name, and a rule file by its path.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/file_reference.hpp>
#include <beset/detail/script/overlays.hpp>
#include <beset/json/save.hpp>
#include <beset/script/session.hpp>

namespace beset::script {

/// The member of a save's "host" that belongs to the script language.
inline constexpr std::string_view script_host_key = "beset-script";
/// The member that holds the settings of an autosave.
inline constexpr std::string_view play_host_key = "beset-play";

namespace detail {

/// Identifies a file without showing its path: the FNV-1a hash of the resolved path, in decimal.
inline std::string hash_path(const std::string& file) {
    std::error_code error;
    const std::string resolved = json::resolve_path(file, error).generic_string();
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char byte : error ? file : resolved) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
    return std::to_string(hash);
}

/// Names `file`, unless it is empty, relative to `save_path`; or by a hash, if `save_path` is empty.
inline void write_rule_file(json::Json& out, const std::string& file, const std::string& save_path) {
    if (file.empty()) return;
    if (save_path.empty())
        json::add_member(out, "rule-file-hash", hash_path(file));
    else
        json::add_member(out, "rule-file", write_file_reference(file, save_path));
}

inline void write_ruleset(json::Json& out, const Ruleset& ruleset, const std::string& save_path) {
    write_rule_file(out, ruleset.file, save_path);
    if (ruleset.overlays.empty()) return;
    json::Json overlays;
    for (const Overlay& overlay : ruleset.overlays) {
        json::Json entry = json::make_object();
        if (overlay.file.empty()) json::add_member(entry, "pack", overlay.pack);
        write_rule_file(entry, overlay.file, save_path);
        overlays.push_back(std::move(entry));
    }
    json::add_member(out, "base", ruleset.base->name);
    json::add_member(out, "use", std::move(overlays));
}

/// Whether `saved` has a member from `write_rule_file`.
inline bool has_rule_file(json::Value saved) { return saved.find("rule-file") || saved.find("rule-file-hash"); }

/// What `write_ruleset` wrote. An error in it is recorded in the save.
class SavedRuleset {
public:
    /// Borrows all three. `save` is at `save_path`.
    SavedRuleset(const Session& session, const json::Save& save, const std::string& save_path)
        : session_{session},
          save_{save},
          save_path_{save_path},
          script_data_{save.host(script_host_key)},
          base_name_{save.rules()} {
        const Catalogue& catalogue = session.language().catalogue;
        if (script_data_.find("use")) {
            base_name_ = script_data_.at("base").string();
            read_overlays(script_data_.at("use"));
        } else if (!has_rule_file(script_data_) && catalogue.find(base_name_) == nullptr) {
            // A save from `json::save_text` records only the name, such as "srd52+abilities".
            const RulesName parts = split_rules_name(base_name_, catalogue.packs());
            if (catalogue.find(parts.base) == nullptr || !base_name_.starts_with(parts.base)) return;
            base_name_ = parts.base;
            for (const Pack* pack : parts.packs) overlays_.push_back({pack, script_data_});
        }
    }

    [[nodiscard]] bool has_built_in_base() const {
        return !has_rule_file(script_data_) && session_.language().catalogue.find(base_name_) != nullptr;
    }

    /// Whether `ruleset` has the same base, and overlays that are the first of the saved ones.
    [[nodiscard]] bool starts_with(const Ruleset& ruleset) const {
        if (!has_same_base(ruleset) || ruleset.overlays.size() > overlays_.size()) return false;
        for (std::size_t index = 0; index < ruleset.overlays.size(); ++index) {
            if (!is_same_overlay(overlays_[index], ruleset.overlays[index])) return false;
        }
        return true;
    }

    [[nodiscard]] Result<Ruleset> open_base() const {
        const Catalogue catalogue = session_.make_scoped_catalogue();
        if (has_built_in_base()) return catalogue.open(base_name_);
        if (!script_data_.find("rule-file")) {
            return make_error(
                Errc::unknown_name,
                {save_.get_source_name(), ": it was played in ", quote_input(base_name_),
                 catalogue.find(base_name_) != nullptr ? ", a rule file that is not the built-in ruleset of that name"
                                                       : ", which is not built in",
                 "; choose its rule file with 'rules FILE' first"});
        }
        const std::string reference = read_file_reference(script_data_.at("rule-file"));
        const Result<std::string> path = resolve_file(catalogue, reference);
        return path ? catalogue.open_file(*path, reference) : path.error();
    }

    /// `ruleset` with each saved overlay that it lacks. If it has a rule file as an overlay that the save does not
    /// name, that replaces the saved rule files, which may have been moved.
    [[nodiscard]] Result<Ruleset> add_overlays(const Ruleset& ruleset) const {
        if (overlays_.empty()) return ruleset;
        const bool replaces_files =
            std::any_of(ruleset.overlays.begin(), ruleset.overlays.end(),
                        [&](const Overlay& overlay) { return !overlay.file.empty() && !has_overlay(overlay); });
        Result<Ruleset> result = ruleset;
        for (const SavedOverlay& saved : overlays_) {
            if (result && saved.pack != nullptr) result = add_pack(*result, *saved.pack);
            if (result && saved.pack == nullptr && !replaces_files) result = add_saved_file(*result, saved);
        }
        if (result) return result;
        return make_error(result.error().code, {save_.get_source_name(), ": ", result.error().message});
    }

private:
    struct SavedOverlay {
        const Pack* pack;  ///< If it is null, `entry` names a rule file.
        json::Value entry;
    };

    void read_overlays(json::Value list) {
        const std::span<const Pack> packs = session_.language().catalogue.packs();
        std::vector<std::string_view> pack_names;
        for (const Pack& pack : packs) pack_names.emplace_back(pack.name);
        if (list.size() > max_overlays + packs.size())
            return list.fail(make_error(Errc::limit, {fmt::format("it has more than {} entries", max_overlays)}));
        for (const json::Value entry : list.elements()) {
            if (entry.only({"pack", "rule-file", "rule-file-hash"}).size() != 1)
                entry.fail(R"(give either "pack" or "rule-file")");
            const json::Value name = entry.find("pack");
            const std::size_t pack_index = name ? name.one_of(pack_names, "pack") : 0;
            if (entry.ok()) overlays_.push_back({name ? &packs[pack_index] : nullptr, entry});
        }
    }

    [[nodiscard]] bool has_same_base(const Ruleset& ruleset) const {
        if (!same_name(base_name_, ruleset.base->name)) return false;
        if (has_built_in_base() || ruleset.file.empty()) return has_built_in_base() && ruleset.file.empty();
        return !has_rule_file(script_data_) || is_reference_to(script_data_, ruleset.file);
    }

    /// Whether `saved`, which satisfies `has_rule_file`, names `file`.
    [[nodiscard]] bool is_reference_to(json::Value saved, const std::string& file) const {
        if (const json::Value hash = saved.find("rule-file-hash")) return hash.string() == hash_path(file);
        const std::string reference = read_file_reference(saved.at("rule-file"));
        // This also covers a pipe, and a rule file outside the file scope.
        if (reference == make_file_reference(file, save_path_)) return true;
        std::error_code ignored;
        return session_.get_file_scope().contains_reference(save_path_, reference) &&
               std::filesystem::equivalent(json::resolve_reference(save_path_, reference), file, ignored);
    }

    [[nodiscard]] bool is_same_overlay(const SavedOverlay& saved, const Overlay& overlay) const {
        if (saved.pack != nullptr) return overlay.pack == saved.pack->name;
        return !overlay.file.empty() && is_reference_to(saved.entry, overlay.file);
    }

    [[nodiscard]] bool has_overlay(const Overlay& overlay) const {
        return std::any_of(overlays_.begin(), overlays_.end(),
                           [&](const SavedOverlay& saved) { return is_same_overlay(saved, overlay); });
    }

    /// The path of the file that the save names as `reference`; an error if it is outside the file scope.
    [[nodiscard]] Result<std::string> resolve_file(const Catalogue& catalogue, const std::string& reference) const {
        if (!catalogue.file_scope.contains_reference(save_path_, reference))
            return catalogue.file_scope.make_access_error(reference);
        return json::resolve_reference(save_path_, reference).string();
    }

    [[nodiscard]] Result<Ruleset> add_saved_file(const Ruleset& ruleset, const SavedOverlay& saved) const {
        for (const std::string& file : list_rule_files(ruleset)) {
            if (is_reference_to(saved.entry, file)) return ruleset;
        }
        if (!saved.entry.find("rule-file"))
            return make_error(Errc::unknown_name,
                              {"it has only a hash of a rule file's path; choose that file with 'use FILE' first"});
        const Catalogue catalogue = session_.make_scoped_catalogue();
        const std::string reference = read_file_reference(saved.entry.at("rule-file"));
        const Result<std::string> path = resolve_file(catalogue, reference);
        return path ? add_rule_file(catalogue, ruleset, *path, reference) : path.error();
    }

    const Session& session_;
    const json::Save& save_;
    const std::string& save_path_;
    json::Value script_data_;
    std::string_view base_name_;
    std::vector<SavedOverlay> overlays_;
};

/// The rules under which `save`, which is at `save_path`, is loaded: the session's, or else its own base; with its
/// overlays.
inline Result<Ruleset> open_saved_rules(const Session& session, json::Save& save, const std::string& save_path) {
    const SavedRuleset saved{session, save, save_path};
    Result<Ruleset> ruleset = session.fight() != nullptr ? session.fight()->ruleset : saved.open_base();
    if (ruleset) ruleset = saved.add_overlays(*ruleset);
    if (std::optional<Error> error = save.take_error()) return std::move(*error);
    return ruleset;
}

}  // namespace detail

/// Whether `save`, which is at `save_path`, was played under the rules of the session's fight, which must exist, or
/// under those with further overlays, which loading adds.
inline bool has_same_rules(const Session& session, const json::Save& save, const std::string& save_path) {
    return detail::SavedRuleset{session, save, save_path}.starts_with(session.fight()->ruleset);
}

/// The names in error messages for the rules of a save and those of a session. Neither has a path in it.
struct RulesLabels {
    std::string saved;
    std::string current;
};

/// Requires that `has_same_rules` is false.
inline RulesLabels label_rules(const Session& session, const json::Save& save) {
    const Ruleset& ruleset = session.fight()->ruleset;
    const std::string saved_name = utf8::escape_controls(quote_input(save.rules()));
    const std::string name = quote_input(ruleset.rules->name);
    if (!same_name(save.rules(), ruleset.rules->name)) return {saved_name, name};
    const std::string no_path;
    const bool is_built_in = detail::SavedRuleset{session, save, no_path}.has_built_in_base();
    if (is_built_in && ruleset.file.empty()) return {saved_name, "other rule files of that name"};
    if (is_built_in) return {fmt::format("the built-in {}", saved_name), fmt::format("a rule file named {}", name)};
    return {fmt::format("a rule file named {}", saved_name),
            ruleset.file.empty() ? fmt::format("the built-in {}", name) : "another rule file of that name"};
}

/// A sentence that reports that `save` is now played under other rules than its own; empty if they are its own.
inline std::string describe_rules_change(const Session& session, const json::Save& save, const std::string& save_path) {
    if (has_same_rules(session, save, save_path)) return {};
    const RulesLabels labels = label_rules(session, save);
    const std::string name = session.fight()->ruleset.rules->name;
    return fmt::format("it was saved in {}, and goes on in {}", labels.saved,
                       same_name(save.rules(), name) ? labels.current : name);
}

}  // namespace beset::script
