// Converts a session's fight to the text of a save, and back.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/saved_roster.hpp>
#include <beset/detail/script/saved_rules.hpp>
#include <beset/detail/script/waiting_command.hpp>
#include <beset/script/game_of.hpp>

namespace beset::script {

/// The part of saving that depends on the system.
struct SaveCodec {
    const Vocabulary* system;
    Result<std::string> (*write)(const Game&, const json::SaveOptions&);
    Result<> (*restore)(json::Save&, Game&, bool rules_changed);
};

template <GameSystem System>
inline constexpr SaveCodec save_codec{&System::vocabulary,
                                      [](const Game& game, const json::SaveOptions& options) {
                                          return json::save_text(game.as<System>().encounter(), options);
                                      },
                                      [](json::Save& save, Game& game, bool rules_changed) {
                                          return save.restore(game.as<System>().edit_encounter(), rules_changed);
                                      }};

template <GameSystem... Systems>
inline constexpr SaveCodec save_codecs[] = {save_codec<Systems>...};

/// Converts a session's fight to and from a save, with no file access.
class FightSerializer {
public:
    /// Borrows `codecs`. See `fight_serializer`.
    constexpr explicit FightSerializer(std::span<const SaveCodec> codecs) : codecs_{codecs} {}

    /// The save of the session's fight, which must exist. It names its rule file relative to `path`, or by a hash if
    /// `path` is empty. `host` has the caller's own members of "host". The text is loaded once as a test, so that a
    /// save that would be refused never replaces a good one.
    [[nodiscard]] Result<std::string> write_save(Session& session, const std::string& path,
                                                 json::Json host = json::make_object()) const {
        Result<std::string> text = serialize_fight(session, path, std::move(host));
        if (!text) return text;

        Result<json::Save> save = json::Save::parse(*text);
        const Result<LoadedFight> loaded = save ? read_fight(session, *save, session.fight()->ruleset) : save.error();
        if (loaded) return text;
        return make_error(loaded.error().code,
                          {"the fight was not saved, because the save could not be loaded: ", loaded.error().message});
    }

    /// Replaces the session's fight and its waiting line, or fails and changes nothing. The rules are the session's, or
    /// if none are chosen the save's own, with the save's overlays. Its rule files are relative to `path`.
    [[nodiscard]] Result<> load_save(Session& session, json::Save& save, const std::string& path) const {
        const bool has_rules = session.fight() != nullptr;
        const Result<Ruleset> ruleset = detail::open_saved_rules(session, save, path);
        if (!ruleset) return ruleset.error();
        Result<LoadedFight> loaded =
            read_fight(session, save, *ruleset, has_rules && !has_same_rules(session, save, path));
        if (!loaded) return loaded.error();
        session.get_state<WaitingCommand>().line = loaded->waiting_line;
        session.replace(std::move(loaded->fight));
        return Done{};
    }

    /// A copy of the session's fight, which must exist, under `ruleset`. Fails if the fight has a name that it lacks.
    [[nodiscard]] Result<SessionFight> convert_fight(Session& session, const Ruleset& ruleset) const {
        Result<std::string> text = serialize_fight(session, "", json::make_object());
        if (!text) return text.error();
        Result<json::Save> save = json::Save::parse(*std::move(text));
        Result<LoadedFight> loaded = save ? read_fight(session, *save, ruleset, true) : save.error();
        if (!loaded) return json::detail::make_conversion_error(loaded.error(), "the encounter");
        loaded->fight.game->dice() = session.fight()->game->dice();
        return std::move(loaded->fight);
    }

    /// Whether `load_save` would succeed.
    [[nodiscard]] bool is_loadable(const Session& session, json::Save& save, const std::string& path) const {
        const Result<Ruleset> ruleset = detail::open_saved_rules(session, save, path);
        return ruleset && read_fight(session, save, *ruleset);
    }

private:
    struct LoadedFight {
        SessionFight fight;
        std::string waiting_line;
    };

    /// Each member of "beset-script" starts a line, as does each creature's entry in it.
    static bool is_multiline_in_host(std::size_t depth, std::string_view key, const json::Json& value) {
        return value.is_object() && (depth != 2 || key == script_host_key);
    }

    [[nodiscard]] Result<const SaveCodec*> find_codec(const Game& game) const {
        for (const SaveCodec& codec : codecs_) {
            if (codec.system == game.vocabulary().get_system()) return &codec;
        }
        return make_error(Errc::bad_value,
                          {"fights of the ", game.vocabulary().system, " system cannot be saved here"});
    }

    /// As `write_save`, without the test.
    [[nodiscard]] Result<std::string> serialize_fight(Session& session, const std::string& path,
                                                      json::Json host) const {
        const SessionFight& fight = *session.fight();
        const Result<const SaveCodec*> codec = find_codec(*fight.game);
        if (!codec) return codec.error();
        json::Json script_data = json::make_object();
        detail::write_ruleset(script_data, fight.ruleset, path);
        detail::write_roster(script_data, fight.roster, *fight.ruleset.rules);
        if (const std::string& line = session.get_state<WaitingCommand>().line; !line.empty() && session.pending())
            json::add_member(script_data, "waiting", detail::encode_waiting_line(line));
        json::add_unless_empty(host, script_host_key, std::move(script_data));
        json::SaveOptions options{fight.roster.namer()};
        if (!host.empty()) json::dump_indented(options.host, host, is_multiline_in_host, 1);
        return (*codec)->write(*fight.game, options);
    }

    /// The line is run again when it is answered, so a save may not name a command that touches files or the history.
    static std::string read_waiting_line(json::Value saved) {
        std::string text = detail::decode_waiting_line(saved.string());
        const ParsedLine line = parse_line(text);
        if (line.error) saved.fail(*line.error);
        for (const char* command :
             {"", "save", "load", "snapshot", "restore", "rules", "use", "case", "undo", "bestiary"}) {
            if (same_name(line.command, command))
                saved.fail(fmt::format("{} cannot wait for dice", quote_input(line.command)));
        }
        return text;
    }

    [[nodiscard]] Result<LoadedFight> read_fight(const Session& session, json::Save& save, const Ruleset& ruleset,
                                                 bool rules_changed = false) const {
        const json::Value script_data = save.host(script_host_key);
        if (script_data)
            script_data.only(
                {"rule-file", "rule-file-hash", "base", "use", "sides", "attacks", "unmodelled", "tactics", "waiting"});
        Result<SessionFight> fight = session.language().catalogue.new_fight(ruleset);
        if (!fight) return fight.error();
        const Result<const SaveCodec*> codec = find_codec(*fight->game);
        if (!codec) return codec.error();
        if (const Result<> restored = (*codec)->restore(save, *fight->game, rules_changed); !restored)
            return restored.error();
        if (const std::optional<Error> error = detail::read_roster(save, script_data, *fight))
            return make_error(error->code, {save.get_source_name(), ": ", error->message});
        std::string waiting_line = script_data.find("waiting") ? read_waiting_line(script_data.at("waiting")) : "";
        if (std::optional<Error> error = save.take_error()) return std::move(*error);
        return LoadedFight{*std::move(fight), std::move(waiting_line)};
    }

    std::span<const SaveCodec> codecs_;
};

/// The serializer for fights of any of `Systems`.
template <GameSystem... Systems>
inline constexpr FightSerializer fight_serializer{save_codecs<Systems...>};

}  // namespace beset::script
