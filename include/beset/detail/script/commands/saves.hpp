// `save` and `load`; `snapshot` and `restore`, which pass a save as data; and `use`, which keeps the fight through one.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/archive.hpp>
#include <beset/detail/script/fight_serializer.hpp>

namespace beset::script {

namespace detail {

/// `json_text` is valid, so a slash outside its strings starts a comment.
inline bool has_json_comment(std::string_view json_text) {
    bool in_string = false;
    for (std::size_t index = 0; index < json_text.size(); ++index) {
        const char c = json_text[index];
        if (c == '/' && !in_string) return true;
        if (c == '"') in_string = !in_string;
        if (c == '\\') ++index;
    }
    return false;
}

inline bool has_foreign_host_data(const json::Save& save) {
    const json::Value host = save.host();
    if (!host.is(json::Type::object)) return static_cast<bool>(host);
    for (const json::Value member : host.members()) {
        if (member.key() != script_host_key && member.key() != play_host_key) return true;
    }
    return false;
}

/// The contents of `target` if they must be archived before it is overwritten, or else an empty string. Fails if the
/// file is neither empty nor a save. `target` is `path`, resolved.
inline Result<std::string> read_text_to_archive(const Session& session, const FightSerializer& serializer,
                                                const std::string& path, const std::filesystem::path& target) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(target, ignored) || std::filesystem::is_empty(target, ignored))
        return std::string{};
    Result<std::string> text = json::read_file(target, json::Limits{}.bytes);
    Result<json::Save> save = text ? json::Save::parse(*text) : text.error();
    if (!save)
        return json::make_write_error(path,
                                      "the file exists and is not a readable save; use another name, or delete it");
    // A save that its own rules refuse has been edited, for example with a key for notes.
    if (has_json_comment(*text) || has_foreign_host_data(*save) ||
        (has_same_rules(session, *save, path) && !serializer.is_loadable(session, *save, path)))
        return text;
    return std::string{};
}

/// `path` as a line would name it. Under a file scope it is relative, so that it does not show the directory.
inline std::string get_display_path(const Session& session, const std::filesystem::path& path) {
    if (!session.get_file_scope().is_restricted()) return path.string();
    std::error_code ignored;
    return path.lexically_proximate(json::resolve_path(session.join_directory("."), ignored)).generic_string();
}

inline void save_fight(Call& call, const FightSerializer& serializer) {
    const std::string_view file = call.argument("a file");
    if (!call.ready()) return;
    const std::optional<std::string> path = call.take(call.session.resolve_output_path(file));
    if (!path) return;
    std::error_code ignored;  // The write reports a path that cannot be used.
    const std::filesystem::path target = json::resolve_path(*path, ignored);
    const std::optional<std::string> old_text =
        call.take(read_text_to_archive(call.session, serializer, *path, target));
    if (!old_text) return;
    const std::optional<std::string> text = call.take(serializer.write_save(call.session, *path));
    if (!text) return;

    std::optional<std::filesystem::path> archive;
    if (!old_text->empty()) {
        std::size_t last_index = 0;
        archive = call.take(json::write_archive(target, *old_text, last_index));
        if (!archive) return;
    }
    if (!call.take(json::write_atomically(*path, *text))) {
        if (archive) std::filesystem::remove(*archive, ignored);
        return;
    }
    call.reply.add("done", true);
    if (!archive) return;
    const std::string copy = get_display_path(call.session, *archive);
    call.reply.add("copy", copy);
    call.reply.text.push_back(
        fmt::format("the earlier file had comments or other data, and is kept in {}", json::quote_path(copy)));
}

inline void replace_fight(Call& call, const FightSerializer& serializer, Result<json::Save> save,
                          const std::string& path) {
    if (!save) return call.fail(save.error());
    Session& session = call.session;
    // Whether choices are asked for belongs to whoever is playing now.
    const bool asks_choices = session.fight() != nullptr && call.game().dice().state().asks_choices;
    if (!call.take(serializer.load_save(session, *save, path))) return;
    Game& game = *session.fight()->game;
    game.dice().set_asks_choices(asks_choices);
    call.reply.add("done", true);
    call.reply.add("rules", game.rules().name);
    if (const std::string& line = session.get_state<WaitingCommand>().line; !line.empty())
        call.reply.add("waiting", line);
    if (std::string note = describe_rules_change(session, *save, path); !note.empty())
        call.reply.text.push_back(std::move(note));
}

inline void load_fight(Call& call, const FightSerializer& serializer) {
    const std::string_view file = call.argument("a file");
    if (!call.ready()) return;
    if (const std::optional<std::string> path = call.take(call.session.resolve_input_path(file)))
        replace_fight(call, serializer, json::Save::read(*path), *path);
}

/// A snapshot names its rule file as a save in the session's directory would.
inline std::string get_snapshot_path(const Session& session) { return session.join_directory(".beset-snapshot"); }

/// `json_text` without its line breaks and indentation. A JSON string never holds a raw line break.
inline std::string join_lines(std::string_view json_text) {
    std::string line;
    bool in_indentation = false;
    for (const char c : json_text) {
        in_indentation = c == '\n' || (in_indentation && c == ' ');
        if (!in_indentation) line += c;
    }
    return line;
}

inline void take_snapshot(Call& call, const FightSerializer& serializer) {
    if (!call.ready()) return;
    // The reply must not show the path of a rule file that its reader could not open.
    std::error_code ignored;
    const std::vector<std::string> files = list_rule_files(call.fight().ruleset);
    const bool names_rule_file = std::all_of(files.begin(), files.end(), [&](const std::string& file) {
        return call.session.get_file_scope().contains(json::resolve_path(file, ignored));
    });
    const std::optional<std::string> text =
        call.take(serializer.write_save(call.session, names_rule_file ? get_snapshot_path(call.session) : ""));
    if (!text) return;
    std::string snapshot = join_lines(*text);
    if (std::string_view{"restore "}.size() + snapshot.size() > max_line_size) {
        return call.fail(
            Errc::limit,
            {fmt::format("the snapshot is {} bytes, and a 'restore' line can be at most 1048576; use 'save FILE'",
                         snapshot.size())});
    }
    call.reply.add("snapshot", std::move(snapshot));
}

inline void restore_snapshot(Call& call, const FightSerializer& serializer) {
    const std::string snapshot{call.argument("a snapshot")};
    if (call.ready())
        replace_fight(call, serializer, json::Save::parse(snapshot, "snapshot"), get_snapshot_path(call.session));
}

/// The session's rules with the pack or the rule file `name` over them.
inline Result<Ruleset> open_overlay(const Session& session, std::string_view name) {
    const Catalogue catalogue = session.make_scoped_catalogue();
    const Ruleset& ruleset = session.fight()->ruleset;
    if (const Pack* pack = find_pack(catalogue.packs(), name)) return add_pack(ruleset, *pack);
    const Result<std::string> path = session.resolve_input_path(name);
    Result<Ruleset> result = path ? use_rule_file(catalogue, ruleset, *path, name) : path.error();
    if (result || !is_unknown_name(name, result.error())) return result;
    if (catalogue.find(name) != nullptr)
        return make_error(Errc::bad_value, {quote_input(name), " is a ruleset and not a pack; choose it with 'rules'"});
    std::vector<const char*> pack_names;
    for (const Pack& pack : catalogue.packs()) pack_names.push_back(pack.name);
    return unknown_among(utf8::escape_controls(name), pack_names, "pack");
}

inline void use_overlay(Call& call, const FightSerializer& serializer) {
    const std::string_view name = call.argument("a pack or a rule file");
    if (!call.ready()) return;
    const std::optional<Ruleset> ruleset = call.take(open_overlay(call.session, name));
    if (!ruleset) return;
    call.reply.add("rules", ruleset->rules->name);
    if (ruleset->rules == call.fight().ruleset.rules) return;
    if (std::optional<SessionFight> fight = call.take(serializer.convert_fight(call.session, *ruleset)))
        call.session.continue_as(std::move(*fight));
}

}  // namespace detail

/// For fights of these systems.
/// Adds `use`, `save`, `load`, `snapshot` and `restore`, for fights of `Systems`.
template <GameSystem... Systems>
void add_save_commands(Language& language) {
    language.add({"use", "use NAME|FILE", "Lay a pack or a rule file over the rules, and keep the encounter.", "",
                  [](Call& call) { detail::use_overlay(call, fight_serializer<Systems...>); }});
    language.add({"save", "save FILE", "Store the fight, with its dice.", "",
                  [](Call& call) { detail::save_fight(call, fight_serializer<Systems...>); }});
    language.add({"load", "load FILE", "Restore a saved fight, in the chosen rules or else its own.", "",
                  [](Call& call) { detail::load_fight(call, fight_serializer<Systems...>); }, false});
    language.add({"snapshot", "snapshot", "Give the fight's save as one line of JSON.", "",
                  [](Call& call) { detail::take_snapshot(call, fight_serializer<Systems...>); }});
    language.add({"restore", "restore SNAPSHOT", "Load a fight from the JSON that snapshot gave.", "",
                  [](Call& call) { detail::restore_snapshot(call, fight_serializer<Systems...>); }, false});
}

}  // namespace beset::script
