// The script interpreter. A `Session` executes one line at a time, and returns a `Reply`.
//
// This header also provides `Language` (the commands, and a `Catalogue` of systems and rulesets), `Call` (the argument
// of a command handler), `parse_line`, and `utf8::escape_controls`.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/language.hpp>
#include <beset/detail/script/pack_hint.hpp>
#include <memory>

namespace beset::script {

/// A command that fails changes nothing. If it failed with `Errc::no_answer`, `pending` returns the request: queue the
/// answer on `fight()->game->dice()` and execute the line again. A session is not thread-safe.
class Session {
public:
    /// `language` must outlive the session. Relative file names are resolved against `directory`, or against the
    /// working directory if it is empty.
    explicit Session(const Language& language, std::string directory = {})
        : language_{&language}, directory_{std::move(directory)} {}
    explicit Session(const Language&& language, std::string directory = {}) = delete;

    /// Executes one line, and ignores its expectations (see `check_expectations` in runner.hpp). Errors are returned in
    /// `Reply::error`. The reply is valid until the next command.
    Reply execute(std::string_view text) { return execute(parse_line(text)); }
    Reply execute(const ParsedLine& line) {
        Reply reply;
        const Vocabulary* system = fight_ ? fight_->game->vocabulary().get_system() : nullptr;
        const Command* command = language_->find(line.command, system);
        reply.command = command != nullptr ? command->name : line.command;
        if (line.error || line.command.empty())
            reply.error = line.error;
        else if (command == nullptr)
            reply.error = language_->unknown(line.command);
        else if (!fight_ && (command->needs_rules || command->system != nullptr))
            reply.error = make_no_rules_error();
        else if (command->system != nullptr && command->system != system)
            reply.error =
                make_error(Errc::bad_value, {"'", command->name, "' is not for the ", system->system, " system"});
        else
            run_command(*command, line, reply);
        if (reply.error && fight_) detail::add_pack_hint(*reply.error, language_->catalogue, fight_->ruleset);
        // Each item is printed as one line, even if it quotes a name that has a line feed.
        for (std::string& text : reply.text) text = utf8::escape_controls(text);
        return reply;
    }

    /// The language that it borrows.
    [[nodiscard]] const Language& language() const { return *language_; }
    /// Null until rules are chosen.
    [[nodiscard]] SessionFight* fight() { return fight_.get(); }
    [[nodiscard]] const SessionFight* fight() const { return fight_.get(); }
    /// The roll or choice that the latest command could not get an answer for, if any.
    [[nodiscard]] std::optional<PendingRequest> pending() const {
        return fight_ ? fight_->game->dice().pending() : std::nullopt;
    }

    /// Replaces the fight, as an undoable step. It invalidates `Call::fight`, so a command handler must call it last.
    void replace(SessionFight fight) {
        continue_as(std::move(fight));
        if (!undo_records_.empty()) undo_records_.back().is_other_fight = true;
        ++replacement_count_;
    }

    /// As `replace`, for the same fight under other rules, which `get_replacement_count` does not count.
    void continue_as(SessionFight fight) {
        if (fight_) undo_records_.push_back({"", 0, {}, std::move(fight_)});
        fight_ = std::make_unique<SessionFight>(std::move(fight));
        for (std::size_t index = 0; index < fight_->roster.members().size(); ++index)
            arm_creature(static_cast<CreatureId>(index));
        ++history_version_;
    }

    /// Empties the encounter, the dice and the history, and keeps the rules.
    void restart() {
        undo_records_.clear();
        if (fight_) *fight_ = *language_->catalogue.new_fight(fight_->ruleset);
        ++replacement_count_;
        ++history_version_;
    }

    /// How many times the fight has been exchanged for another: by `replace`, by `restart`, or by undoing a `replace`.
    [[nodiscard]] std::size_t get_replacement_count() const { return replacement_count_; }

    /// The number of commands that can be undone.
    [[nodiscard]] std::size_t undo_depth() const { return undo_records_.size(); }

    /// Undoes the latest command that changed the fight, and returns its name; `nullopt` if there is none.
    std::optional<std::string> undo() {
        if (undo_records_.empty()) return std::nullopt;
        UndoRecord record = std::move(undo_records_.back());
        undo_records_.pop_back();
        if (record.replaced) {
            record.replaced->game->dice() = std::move(fight_->game->dice());
            fight_ = std::move(record.replaced);
            if (record.is_other_fight) ++replacement_count_;
        } else {
            rewind(record);
        }
        ++history_version_;
        return std::move(record.command);
    }

    /// Discards the undo history, and frees its memory.
    void forget_history() {
        undo_records_.clear();
        if (fight_) fight_->game->forget_history();
    }

    /// For lines that are not trusted: from now on, they name files relative to `directory` and only inside it. If it
    /// is empty, they can name no file. The current rules can still be chosen again, wherever their file is.
    void restrict_files(std::string directory) {
        directory_ = std::move(directory);
        file_scope_ = json::FileScope{directory_};
        if (fight_ && !fight_->ruleset.file.empty()) trusted_ruleset_ = {fight_->ruleset.base, fight_->ruleset.file};
    }
    /// The files that lines may name; all of them until `restrict_files`.
    [[nodiscard]] const json::FileScope& get_file_scope() const { return file_scope_; }

    /// From now on, a leading `~/` in a file name stands for `directory`, unless that is empty.
    void set_home_directory(std::string directory) { home_directory_ = std::move(directory); }

    /// `file` in the session's directory, unless it is absolute. The file scope is not applied.
    [[nodiscard]] std::string join_directory(std::string_view file) const {
        if (file.starts_with("~/") && !home_directory_.empty())
            return fmt::format("{}{}", home_directory_, file.substr(1));
        const bool absolute = file.starts_with('/') || file.starts_with('\\') || (file.size() > 1 && file[1] == ':');
        return absolute || directory_.empty() ? std::string{file} : fmt::format("{}/{}", directory_, file);
    }
    /// The path at which to write a file that a line names; an error if it is outside the file scope.
    [[nodiscard]] Result<std::string> resolve_output_path(std::string_view file) const {
        return require_in_scope(join_directory(file), file);
    }
    /// The same for reading. Unless files are restricted, the working directory is searched second.
    [[nodiscard]] Result<std::string> resolve_input_path(std::string_view file) const {
        return require_in_scope(find_input_path(file), file);
    }

    /// The language's catalogue, limited to the rule files in the file scope.
    [[nodiscard]] Catalogue make_scoped_catalogue() const {
        Catalogue catalogue = language_->catalogue;
        if (file_scope_.is_restricted()) catalogue.file_scope = file_scope_;
        return catalogue;
    }

    /// The ruleset or the rule file that a line names, with any packs after it, as in `srd52+abilities`. The trusted
    /// rule file hides a built-in ruleset of its name.
    [[nodiscard]] Result<Ruleset> open_ruleset(std::string_view name) const {
        if (trusted_ruleset_.rules && (name == trusted_ruleset_.file || same_name(name, trusted_ruleset_.rules->name)))
            return trusted_ruleset_;
        if (language_->catalogue.find(name) != nullptr) return language_->catalogue.open(name);
        const Catalogue catalogue = make_scoped_catalogue();
        const std::string path = find_input_path(name);
        const RulesName parts = catalogue.split_name(name, path);
        return parts.packs.empty() ? catalogue.open(name, path) : add_packs(open_ruleset(parts.base), parts.packs);
    }

    /// The session's instance of `T`, default-constructed on first use. Commands store state between lines in it, such
    /// as a bestiary. `case`, `rules` and `undo` do not reset it.
    template <class T>
    T& get_state() {
        static char tag = 0;
        for (const auto& [owner, value] : state_objects_) {
            if (owner == &tag) return *static_cast<T*>(value.get());
        }
        return *static_cast<T*>(state_objects_.emplace_back(&tag, std::make_shared<T>()).second.get());
    }

private:
    /// The state before a command. `replaced` is the previous fight, if the command replaced it.
    struct UndoRecord {
        std::string command;
        UndoDepth depth = 0;
        Roster::Mark roster = {};
        std::unique_ptr<SessionFight> replaced = {};
        bool is_other_fight = false;  ///< `replaced` is not the same fight under other rules.
    };

    [[nodiscard]] std::string find_input_path(std::string_view file) const {
        const std::string path = join_directory(file);
        std::error_code ignored;
        const bool is_in_working_directory = !file_scope_.is_restricted() && !std::filesystem::exists(path, ignored) &&
                                             std::filesystem::exists(file, ignored);
        return is_in_working_directory ? std::string{file} : path;
    }

    [[nodiscard]] Result<std::string> require_in_scope(std::string path, std::string_view file) const {
        if (const Result<> allowed = file_scope_.require_access(path, file); !allowed) return allowed.error();
        std::error_code ignored;
        if (file.starts_with("~/") && !std::filesystem::exists(find_input_path("~/"), ignored))
            return make_error(
                Errc::io, {"cannot access ", json::quote_path(file), ": '~' is not expanded to a home directory here"});
        return path;
    }

    [[nodiscard]] Error make_no_rules_error() const {
        const std::span<const Rules* const> known = language_->catalogue.rulesets();
        return make_error(Errc::wrong_time, {"no rules are chosen; begin with a line such as 'rules ",
                                             known.empty() ? "FILE" : known[0]->name, "'"});
    }

    void rewind(const UndoRecord& record) {
        fight_->game->undo_to(record.depth);
        fight_->roster.rewind(record.roster);
        arm_changed_creatures();
    }

    /// Gives the game the attacks that the roster has, which reactions use.
    void arm_creature(CreatureId creature_id) { fight_->game->arm(creature_id, fight_->roster[creature_id].attacks); }
    void arm_changed_creatures() {
        for (const CreatureId creature_id : fight_->roster.take_changed_ids()) {
            if (index_of(creature_id) < fight_->roster.members().size()) arm_creature(creature_id);
        }
    }

    void run_command(const Command& command, const ParsedLine& line, Reply& reply) {
        Call call{*this, fight_.get(), line, command.usage, reply};
        if (!fight_) return command.run(call);
        Game& game = *fight_->game;
        UndoRecord before{command.name, game.depth(), fight_->roster.mark()};
        const ScriptedDice::Mark dice = game.dice().mark();
        const std::size_t command_count = game.get_command_count();
        const std::size_t history_version = history_version_;

        command.run(call);
        if (history_version_ != history_version) {
            if (!undo_records_.empty() && undo_records_.back().command.empty())
                undo_records_.back().command = command.name;
        } else if (!call.ready()) {
            rewind(before);
            if (game.get_command_count() != command_count) game.dice().rewind(dice);
            reply = {reply.command, reply.error, {}, {}, {}, {}, {}};
        } else {
            arm_changed_creatures();
            if (game.get_command_count() != command_count) report_events(game.events(), reply);
            if (game.depth() != before.depth || fight_->roster.mark() != before.roster)
                undo_records_.push_back(std::move(before));
        }
    }

    static void report_events(const Log<CreatureId>& log, Reply& reply) {
        append_log(reply.log, log);
        List events;
        for (const Record<CreatureId>& record : reply.log) {
            if (record.what == Happened::notice) add_once(events, record.text);
        }
        if (!events.empty()) reply.add("events", std::move(events));
    }

    const Language* language_;
    std::string directory_;
    std::string home_directory_;
    json::FileScope file_scope_;
    Ruleset trusted_ruleset_;  ///< From the rule file that was in use when files were restricted, if any.
    std::unique_ptr<SessionFight> fight_;
    std::vector<UndoRecord> undo_records_;
    std::size_t replacement_count_ = 0;
    std::size_t history_version_ = 0;  ///< Incremented by `replace`, `restart` and `undo`.
    std::vector<std::pair<const void*, std::shared_ptr<void>>> state_objects_;
};

}  // namespace beset::script
