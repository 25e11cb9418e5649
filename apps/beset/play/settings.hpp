// What an autosave stores besides the fight, so that a resumed fight is played in the same way.
#pragma once

#include <beset/json/save.hpp>
#include <beset/script/runner.hpp>

namespace beset::cli {

struct PlaySettings {
    static constexpr std::string_view host_key = script::play_host_key;

    bool real_dice = false;
    std::optional<bool> asks_choices = {};         ///< Empty unless an option set it.
    std::vector<std::string> bestiary_paths = {};  ///< In the order that they were read.

    bool operator==(const PlaySettings&) const = default;
};

/// The "host" object of the save at `save_path`. Default settings are omitted.
inline json::Json write_settings(const PlaySettings& settings, const std::string& save_path) {
    json::Json play_data = json::make_object();
    json::add_flag(play_data, "real-dice", settings.real_dice);
    if (settings.asks_choices) json::add_member(play_data, "ask", *settings.asks_choices);
    json::Json bestiaries;
    for (const std::string& path : settings.bestiary_paths)
        bestiaries.push_back(script::write_file_reference(path, save_path));
    json::add_unless_empty(play_data, "bestiaries", std::move(bestiaries));
    json::Json host = json::make_object();
    json::add_unless_empty(host, PlaySettings::host_key, std::move(play_data));
    return host;
}

inline Result<PlaySettings> read_settings(json::Save& save, const std::string& save_path) {
    PlaySettings settings;
    const json::Value play_data = save.host(PlaySettings::host_key);
    if (play_data) play_data.only({"real-dice", "ask", "bestiaries"});
    settings.real_dice = json::read_flag(play_data, "real-dice");
    if (const json::Value ask = play_data.find("ask")) settings.asks_choices = ask.boolean();
    for (const json::Value reference : json::optional_list(play_data, "bestiaries"))
        settings.bestiary_paths.push_back(
            json::resolve_reference(save_path, script::read_file_reference(reference)).string());
    if (std::optional<Error> error = save.take_error()) return std::move(*error);
    return settings;
}

}  // namespace beset::cli
