// Saving an encounter or a host's world as JSON, and loading it so that play continues identically.
//
//     json::save_file("fight.json", fight, {.names = {"ana", "orc"}});
//     auto names = json::load_file("fight.json", fight);
//
// An `Rng` or `ScriptedDice` is saved with it. The host must save any other random source.
//
// This header also provides the file operations that saving uses, for a host that manages its own files: `read_file`,
// `write_atomically`, `write_archive` (a numbered backup), `LockedFile`, `resolve_path` and `FileScope`.
#pragma once

#include <beset/detail/json/archive.hpp>
#include <beset/detail/json/save/host_world.hpp>
#include <beset/json/save_options.hpp>
#include <beset/play/encounter.hpp>

namespace beset::json {

/// The save of `fight`. Fails if a name is not UTF-8, `options.host` is not JSON, or the text exceeds the limits of the
/// reader.
template <GameSystem System, Chance C, class T, unsigned Capacity>
Result<std::string> save_text(const Encounter<System, C, T, Capacity>& fight, const SaveOptions& options = {}) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < fight.position().creatures.size(); ++i)
        names.push_back(options.names(static_cast<CreatureId>(i)));
    return detail::write_save(fight.position(), fight.rules(), names, detail::chance_state(fight.chance()),
                              options.host);
}

/// The save of the world of `referee`: each creature's sheet, conditions and coordinates under the host's key, the
/// turn, and the random source. It is one JSON object, which the host may embed in a file of its own. It also fails if
/// two keys are equal, a component was built with other rules, or the world reports an error.
template <GameSystem System, class Host, class C, class T>
Result<std::string> save_text(const Referee<System, Host, C, T>& referee,
                              const HostSaveOptions<typename Host::Id>& options = {}) {
    return detail::write_host_save(referee, options);
}

/// Writes `save_text(fight, options)` to `path` atomically: after an error or a crash, the file is unchanged.
template <GameSystem System, Chance C, class T, unsigned Capacity>
Result<> save_file(const std::filesystem::path& path, const Encounter<System, C, T, Capacity>& fight,
                   const SaveOptions& options = {}) {
    const Result<std::string> text = save_text(fight, options);
    return text ? write_atomically(path, *text) : text.error();
}

/// The same for `save_text(referee, options)`.
template <GameSystem System, class Host, class C, class T>
Result<> save_file(const std::filesystem::path& path, const Referee<System, Host, C, T>& referee,
                   const HostSaveOptions<typename Host::Id>& options = {}) {
    const Result<std::string> text = save_text(referee, options);
    return text ? write_atomically(path, *text) : text.error();
}

/// A parsed save. The host can inspect its system and ruleset before constructing the encounter to restore it into.
class Save {
public:
    /// Validates the syntax, the version and the creature names. `restore` validates the rest.
    static Result<Save> read(const std::filesystem::path& path) {
        return open(detail::open_save(Document::read(path, {}, detail::host_keys)));
    }
    /// As `read`, from text. `name` identifies the text in error messages.
    static Result<Save> parse(std::string text, std::string name = "save") {
        return open(detail::parse_save(std::move(text), std::move(name)));
    }

    /// The name of the system.
    [[nodiscard]] std::string_view system() const { return save_.get_system_name(); }
    /// The name of the ruleset that it was played in.
    [[nodiscard]] std::string_view rules() const { return save_.get_rules_name(); }
    /// The path, or the `name` passed to `parse`, with control characters escaped.
    [[nodiscard]] std::string get_source_name() const { return utf8::escape_controls(save_.document.name()); }
    /// Each creature's name, by id; or for a host's world, each one's key.
    [[nodiscard]] const std::vector<std::string>& names() const { return save_.names; }
    /// The value of `SaveOptions::host`; absent if it was empty. An error in reading it is returned by `take_error`, or
    /// else fails the next `restore`.
    [[nodiscard]] Value host() const { return save_.document.root().find("host"); }
    /// The member `key` of `host()`; absent if there is none, or if `host()` is not an object.
    [[nodiscard]] Value host(std::string_view key) const {
        return (host().is(Type::object) ? host() : save_.document.root().find("")).find(key);
    }
    /// Returns and clears the first error from reading `host()`.
    std::optional<Error> take_error() { return save_.document.take_error(); }

    /// Replaces the position and the chance of `fight`, or fails and changes nothing. Its rules may be any of the
    /// same system that have every applied condition, feature, listed action and declared word in the save. Derived
    /// conditions and auras follow those rules. No hook runs. `rules_changed` says that they are not the save's own
    /// rules, even if they have the same name.
    template <GameSystem System, Chance C, class T, unsigned Capacity>
    Result<> restore(Encounter<System, C, T, Capacity>& fight, bool rules_changed = false) {
        const Result<RestoreReport> report = restore(fight, RestoreOptions{.rules_changed = rules_changed});
        return report ? Result<>{Done{}} : report.error();
    }

    /// The same, with a policy for what the rules lack.
    template <GameSystem System, Chance C, class T, unsigned Capacity>
    Result<RestoreReport> restore(Encounter<System, C, T, Capacity>& fight, const RestoreOptions& options) {
        detail::SaveReader reader{save_, fight.rules(), options};
        Position<System, Capacity> position;
        reader.read_position(position);
        reader.reconcile_position(position);
        ScriptedDice::State chance = reader.read_chance_state<C>();
        Result<RestoreReport> report = reader.finish();
        if (!report) return report;
        fight.set_position(position);
        detail::set_chance_state(fight.chance(), std::move(chance));
        return report;
    }

    /// Replaces the sheets, conditions and coordinates in the world of `referee`, the turn, and the random source; or
    /// fails and stores nothing. The world must already have its map, and an entity for each saved creature that had
    /// not left; they need no `enter`. It must have no other creature that has entered. No hook runs.
    template <GameSystem System, class Host, class C, class T>
    Result<RestoreReport> restore(Referee<System, Host, C, T>& referee,
                                  const HostRestoreOptions<typename Host::Id>& options = {}) {
        return detail::restore_host_save(save_, referee, referee.rules(), options, true);
    }

private:
    explicit Save(detail::ParsedSave save) : save_{std::move(save)} {}

    static Result<Save> open(Result<detail::ParsedSave> save) {
        if (!save) return save.error();
        return Save{std::move(*save)};
    }

    detail::ParsedSave save_;
};

/// Reads the save at `path` and restores it into `fight`. Returns the creatures' names, indexed by id. On failure,
/// `fight` is unchanged.
template <GameSystem System, Chance C, class T, unsigned Capacity>
Result<std::vector<std::string>> load_file(const std::filesystem::path& path,
                                           Encounter<System, C, T, Capacity>& fight) {
    Result<Save> save = Save::read(path);
    if (!save) return save.error();
    if (const Result<> restored = save->restore(fight); !restored) return restored.error();
    return save->names();
}

}  // namespace beset::json
