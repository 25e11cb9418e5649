// The game's own save file: JSON that lists the units to create, with beset's save embedded under "rules-state".
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <nlohmann/json.hpp>

#include "game.hpp"

namespace tactics {

inline constexpr std::string_view save_format = "tactics-save-1";

/// Nothing if `path` cannot be read or is not a save of this game.
inline std::optional<nlohmann::json> read_save(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) return std::nullopt;
    nlohmann::json file = nlohmann::json::parse(std::ifstream{path}, nullptr, false);
    if (!file.is_object() || file["format"] != std::string{save_format}) return std::nullopt;
    return std::optional{std::move(file)};
}

/// Replaces no file but a save, and that only once the new one is complete.
inline void save_game(const Game& game, const std::string& path) {
    std::error_code error;
    if (std::filesystem::exists(path, error) && !read_save(path))
        throw GameError{"'{}' exists and is not a save of this game", path};
    // Entities are recreated in the order of their ids, which decides who rolls first in an area.
    std::vector<Entity> units = game.list_units();
    std::ranges::sort(units);
    nlohmann::json file{{"format", save_format}};
    for (const Entity unit : units) file["units"].push_back(game.world.get_name(unit));
    file["rules-state"] = nlohmann::json::parse(save_rules_state(game.referee, game.world));

    const std::string temporary_path = path + ".partial";
    std::ofstream stream{temporary_path};
    stream << file.dump(2) << '\n';
    stream.close();
    if (stream) std::filesystem::rename(temporary_path, path, error);
    if (stream && !error) return;
    std::filesystem::remove(temporary_path, error);
    throw GameError{"cannot write '{}'", path};
}

inline std::unique_ptr<Game> load_game(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error)) throw GameError{"'{}' does not exist", path};
    std::optional<nlohmann::json> file = read_save(path);
    if (!file) throw GameError{"'{}' is not a save of this game", path};
    try {
        auto game = std::make_unique<Game>();
        std::set<std::string> names;
        for (const std::string& name : file->at("units").get<std::vector<std::string>>()) {
            const auto type = std::ranges::find(get_roster(), name, &UnitType::name);
            if (type == get_roster().end()) throw GameError{"unknown unit '{}'", name};
            if (!names.insert(name).second) throw GameError{"the unit '{}' is listed twice", name};
            game->world.create_unit(*type, type->start);
        }
        restore_rules_state(game->referee, game->world, file->at("rules-state").dump(2));
        if (!game->referee.turn().who) throw GameError{"no fight is in progress"};
        if (game->list_units().size() != names.size()) throw GameError{"a unit is missing from \"rules-state\""};
        for (const Entity unit : game->list_units()) {
            if (!is_walkable(game->world.get_square(unit)))
                throw GameError{"{} is off the map or in an obstacle", game->world.get_name(unit)};
        }
        return game;
    } catch (const std::exception& failure) {
        throw GameError{"cannot load '{}': {}", path, failure.what()};
    }
}

}  // namespace tactics
