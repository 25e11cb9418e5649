// The systems, rulesets and packs that scripts can name, and the fights made from them.
#pragma once

#include <beset/detail/compiler/pack.hpp>
#include <beset/detail/json/paths.hpp>
#include <beset/detail/script/game.hpp>
#include <beset/detail/script/roster.hpp>
#include <beset/rules/loaded.hpp>
#include <functional>
#include <memory>

namespace beset::script {

/// What has been laid over a ruleset: a pack, or else a rule file.
struct Overlay {
    std::string pack;
    std::string file = {};
};

/// Rules as a session holds them, with where they came from.
struct Ruleset {
    std::shared_ptr<const Rules> rules;  ///< With the overlays. Keeps loaded rules alive.
    std::string file = {};               ///< Where the base was loaded from; empty for a ruleset of the catalogue.
    std::vector<Overlay> overlays = {};  ///< Earliest first.
    std::shared_ptr<const Rules> base = rules;  ///< Without the overlays.
};

/// Moves `loaded` into shared ownership. `file` is where it was read from, if anywhere.
inline Ruleset share(LoadedRules loaded, std::string file = {}) {
    const auto owner = std::make_shared<const LoadedRules>(std::move(loaded));
    return {{owner, &owner->rules()}, std::move(file)};
}

/// `ruleset` with one more overlay. `combined` is the result of compiling them together.
inline Ruleset add_overlay(Ruleset ruleset, Overlay overlay, LoadedRules combined) {
    ruleset.rules = share(std::move(combined)).rules;
    ruleset.overlays.push_back(std::move(overlay));
    return ruleset;
}

/// `ruleset` with `pack` over it; or `ruleset` itself, if it has the pack already.
inline Result<Ruleset> add_pack(const Ruleset& ruleset, const Pack& pack) {
    const bool is_overlay = std::any_of(ruleset.overlays.begin(), ruleset.overlays.end(),
                                        [&](const Overlay& overlay) { return overlay.pack == pack.name; });
    if (is_overlay || pack.is_part_of(*ruleset.rules)) return ruleset;
    Result<LoadedRules> combined = pack.lay_over(*ruleset.rules);
    if (!combined) return combined.error();
    return add_overlay(ruleset, {pack.name}, *std::move(combined));
}

/// `ruleset` with each of `packs` over it, in order. An error in `ruleset` is returned as it is.
inline Result<Ruleset> add_packs(Result<Ruleset> ruleset, std::span<const Pack* const> packs) {
    for (const Pack* pack : packs) {
        if (ruleset) ruleset = add_pack(*ruleset, *pack);
    }
    return ruleset;
}

/// Whether `error`, from reading `argument` as a file, should be reported as a mistyped name.
inline bool is_unknown_name(std::string_view argument, const Error& error) {
    return error.code == Errc::io && argument.find_first_of("./\\") == std::string_view::npos;
}

/// Everything that `save` stores and `load` replaces. The roster has a member for each id of the game.
struct SessionFight {
    Ruleset ruleset;             ///< The rules that `game` borrows.
    std::unique_ptr<Game> game;  ///< The encounter.
    Roster roster = {};          ///< The names and the attacks of the creatures.
};

/// The systems, rulesets and packs that a script can name.
class Catalogue {
public:
    /// Makes an empty game that borrows the rules.
    using MakeGame = std::unique_ptr<Game> (*)(const Rules&);

    /// Reads a rule file. Without one, only the catalogue's own rulesets can be chosen.
    std::function<Result<LoadedRules>(const std::string& file, const Catalogue&)> loader;
    /// Reads a rule file and lays it over `base`, which has `base_files`. Without one, `use` takes only packs.
    std::function<Result<LoadedRules>(const std::string& file, const Catalogue&, const Rules& base,
                                      std::span<const std::string> base_files)>
        overlay_loader;
    /// The rule files that may be read. The loaders must apply it to the files that they extend.
    json::FileScope file_scope;

    /// `add_system<System>` in game_of.hpp calls this.
    void add_system(const Vocabulary& vocabulary, MakeGame make) {
        systems_.push_back(&vocabulary);
        makers_.push_back(make);
    }
    /// Borrows the rules, whose system must have been added.
    void add(const Rules& rules) { rulesets_.push_back(&rules); }
    /// The pack is compiled only when a script or a rule file names it.
    void add(const Pack& pack) { packs_.push_back(pack); }

    //! What was added, in that order.
    [[nodiscard]] std::span<const Vocabulary* const> systems() const { return systems_; }
    [[nodiscard]] std::span<const Rules* const> rulesets() const { return rulesets_; }
    [[nodiscard]] std::span<const Pack> packs() const { return packs_; }

    /// Null if there is none of that name.
    [[nodiscard]] const Rules* find(std::string_view name) const {
        for (const Rules* rules : rulesets_) {
            if (same_name(rules->name, name)) return rules;
        }
        return nullptr;
    }

    /// As `split_rules_name`, unless `path`, which is `name` as a file, is a regular file in the file scope.
    [[nodiscard]] RulesName split_name(std::string_view name, std::string_view path) const {
        RulesName parts = split_rules_name(name, packs_);
        std::error_code ignored;
        if (!parts.packs.empty() && file_scope.contains(path) && std::filesystem::is_regular_file(path, ignored))
            return {name, {}};
        return parts;
    }

    /// A ruleset of the catalogue, or else a rule file, which is read from `path` if that is given. Without `path`,
    /// packs may follow the name; see `split_name`.
    [[nodiscard]] Result<Ruleset> open(std::string_view name_or_file, std::string_view path = {}) const {
        if (const Rules* rules = find(name_or_file)) return Ruleset{{std::shared_ptr<void>{}, rules}};
        if (const RulesName name = path.empty() ? split_name(name_or_file, name_or_file) : RulesName{};
            !name.packs.empty())
            return add_packs(open(name.base, name.base), name.packs);
        Result<Ruleset> loaded = open_file(std::string{path.empty() ? name_or_file : path}, name_or_file);
        if (loaded) return loaded;
        return is_unknown_name(name_or_file, loaded.error()) ? unknown(name_or_file) : loaded.error();
    }

    /// The rule file at `path`, which the user or a save wrote as `name`.
    [[nodiscard]] Result<Ruleset> open_file(const std::string& path, std::string_view name) const {
        if (!loader) return unknown(name);
        if (const Result<> allowed = file_scope.require_access(path, name); !allowed) return allowed.error();
        Result<LoadedRules> loaded = loader(path, *this);
        if (!loaded) return loaded.error();
        return share(*std::move(loaded), path);
    }

    /// An empty encounter.
    [[nodiscard]] Result<SessionFight> new_fight(const Ruleset& ruleset) const {
        for (std::size_t i = 0; i < systems_.size(); ++i) {
            if (systems_[i] == ruleset.rules->vocabulary->get_system())
                return SessionFight{ruleset, makers_[i](*ruleset.rules)};
        }
        return make_error(Errc::unknown_name, {"the system '", ruleset.rules->vocabulary->system, "' was not added"});
    }

private:
    [[nodiscard]] Error unknown(std::string_view name) const {
        std::vector<const char*> names;
        names.reserve(rulesets_.size());
        for (const Rules* rules : rulesets_) names.push_back(rules->name);
        return unknown_among(utf8::escape_controls(name), names, "ruleset");
    }

    std::vector<const Vocabulary*> systems_;
    std::vector<MakeGame> makers_;
    std::vector<const Rules*> rulesets_;
    std::vector<Pack> packs_;
};

}  // namespace beset::script
