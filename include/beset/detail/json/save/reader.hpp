// Reads a save into a position.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/save/reconcile.hpp>
#include <beset/detail/json/save/writer.hpp>

namespace beset::json::detail {

/// A save whose syntax, version and creature names are valid.
struct ParsedSave {
    Document document;
    std::vector<std::string> names = {};  ///< In the order of the save.
    CreatureKeyTable creature_keys = {};  ///< The same.

    [[nodiscard]] std::string_view get_system_name() const { return document.root().at("system").string(); }
    [[nodiscard]] std::string_view get_rules_name() const { return document.root().at("rules").string(); }
};

inline void read_heading(ParsedSave& save) {
    const Value root = save.document.root();
    const Value format = root.is(Type::object) ? root.find("format") : root;
    if (!format.is(Type::string) || !same_name(format.string(), save_format))
        return root.fail(R"(this is not a saved fight, which has "format": "beset-save")");
    if (const int version = root.at("version").integer(1, max_amount); version > save_version) {
        return root.at("version").fail(
            fmt::format("it is a version {} save, and this beset reads up to version {}", version, save_version));
    }
    root.only({"format", "version", "system", "rules", "chance", "combat", "creatures", "sights", "host"});
    // The accessors record an error if either key is missing or is not a string.
    (void)save.get_system_name();
    (void)save.get_rules_name();
    const Value creatures = root.at("creatures");
    if (creatures.size() > max_creatures)
        return creatures.fail(make_error(Errc::limit, {"an encounter holds at most 65535 creatures"}));
    for (const Value creature : creatures.elements()) {
        const Value key = creature.find("key") ? creature.at("key") : creature.at("name");
        save.names.emplace_back(creature.at("name").string());
        if (!save.creature_keys.add(key.string()))
            return key.fail("an earlier creature has this name; give one of them a 'key'");
    }
}

inline Result<ParsedSave> open_save(Result<Document> document) {
    if (!document) return document.error();
    ParsedSave save{std::move(*document)};
    read_heading(save);
    if (!save.document.ok()) return save.document.error();
    return save;
}

inline Result<ParsedSave> parse_save(std::string text, std::string name = "save") {
    return open_save(Document::parse(std::move(text), std::move(name), {}, host_keys));
}

/// One attempt to restore a save under `rules`. It borrows both. Once a step has failed, the others do nothing, and
/// `finish` returns the error.
class SaveReader {
public:
    SaveReader(ParsedSave& save, const Rules& rules, const RestoreOptions& options)
        : save_{save},
          rules_{rules},
          policy_{options.missing},
          rules_changed_{options.rules_changed || !same_name(save.get_rules_name(), rules.name)} {
        const std::string_view system = rules.vocabulary->system;
        if (same_name(save.get_system_name(), system)) return;
        get_root().at("system").fail(fmt::format("this is a {} fight, and {} is a {} ruleset; it was played in '{}'",
                                                 truncate_utf8(save.get_system_name()), rules.name, system,
                                                 truncate_utf8(save.get_rules_name())));
    }

    [[nodiscard]] Value get_root() const { return save_.document.root(); }
    [[nodiscard]] bool ok() const { return save_.document.ok(); }
    [[nodiscard]] const CreatureKeyTable& get_keys() const {
        return reordered_keys_ ? *reordered_keys_ : save_.creature_keys;
    }

    /// Gives the creatures other ids than their indexes in the save. `save_indexes` is a permutation, by new id.
    void reorder_creatures(std::span<const std::size_t> save_indexes) {
        CreatureKeyTable& keys = reordered_keys_.emplace();
        new_indexes_.resize(save_indexes.size());
        for (const std::size_t save_index : save_indexes) {
            new_indexes_[save_index] = keys.size();
            keys.add(save_.creature_keys[static_cast<CreatureId>(save_index)]);
        }
    }

    /// Fills `position`, which has no creatures. Afterwards call `reconcile_position`.
    template <GameSystem System, unsigned Capacity>
    void read_position(Position<System, Capacity>& position) {
        if (!ok()) return;
        const Value root = get_root();
        position.creatures.resize(save_.names.size());
        for (std::size_t index = 0; const Value saved : root.at("creatures").elements()) {
            policy_.creature_name = save_.names[index];
            read_creature(saved, position.creatures[reordered_keys_ ? new_indexes_[index] : index], rules_, get_keys(),
                          policy_);
            has_creature_error_ = !ok();
            if (has_creature_error_) return;
            ++index;
        }
        position.progress = read_combat(root.find("combat"), position.order, get_keys());
        position.sights = read_sights(root, get_keys());
        if (!ok()) return;

        if (position.progress.redrawn && !System::deals_each_round)
            root.at("combat").at("redrawn").fail("this system keeps its order from round to round");
        for (const SightLine& line : position.sights) {
            if (!position.contains(line.from) || !position.contains(line.to))
                root.at("sights").fail("it names a creature that is gone");
        }
    }

    template <GameSystem System, unsigned Capacity>
    void reconcile_position(Position<System, Capacity>& position) {
        if (!ok()) return;
        position.relink();
        if (const OptionalError error = reconcile(position, rules_, rules_changed_, policy_))
            get_root().at("creatures").fail(*error);
    }

    /// The saved state for a random source of type `C`. Its labels are ids of the position.
    template <class C>
    [[nodiscard]] ScriptedDice::State read_chance_state() const {
        ScriptedDice::State state = read_chance(get_root().find("chance"), get_keys());
        if (std::same_as<C, Rng> && !(state.faces.empty() && state.choices.empty()))
            get_root().at("chance").fail("it has queued answers, which only an encounter with ScriptedDice can hold");
        return state;
    }

    /// The first error, which it clears from the save, or else the report.
    Result<RestoreReport> finish() {
        const std::optional<Error> error = save_.document.take_error();
        if (!error) return std::move(policy_.report);
        const bool is_missing_name = has_creature_error_ && error->code == Errc::unknown_name;
        return is_missing_name ? add_creature_name(*error, policy_.creature_name) : *error;
    }

private:
    ParsedSave& save_;
    const Rules& rules_;
    DropPolicy policy_;
    bool rules_changed_;
    bool has_creature_error_ = false;
    std::optional<CreatureKeyTable> reordered_keys_;
    std::vector<std::size_t> new_indexes_;  ///< By index in the save, if `reordered_keys_` is set.
};

}  // namespace beset::json::detail
