#include "play.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <beset/script/runner.hpp>

#include "help.hpp"
#include "interactive_session.hpp"
#include "language.hpp"
#include "screen.hpp"
#include "startup.hpp"

namespace beset::cli {

namespace {

using script::ParsedLine, script::Reply;
using TextStyle = Screen::TextStyle;

ParsedLine make_command(const char* command, const std::string& token) { return {command, {token}, {}, {}, {}}; }

/// `text` as one argument of a POSIX shell.
std::string quote_for_shell(const std::string& text) {
    if (text.find_first_of(" \t\n!\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos) return text;
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted += '\'';
}

/// To four decimals, for a person to read.
Reply round_numbers(Reply reply) {
    for (script::ReplyEntry& entry : reply.entries) {
        double* number = std::get_if<double>(&entry.value);
        if (number != nullptr && std::abs(*number) >= 1e-3) *number = std::round(*number * 1e4) / 1e4;
    }
    return reply;
}

class Tracker {
public:
    Tracker(const PlayOptions& options, Console& console, std::ostream& out, std::ostream& errors)
        : options_{options},
          console_{console},
          out_{out},
          errors_{errors},
          screen_{out, options.color},
          interactive_session_{language(), {}} {
        if (!options.autosave.empty()) autosave_.emplace(options.autosave, session(), settings_);
    }

    int run() {
        console_.complete = [this](std::string_view line) { return find_completions(session(), line); };
        screen_.set_width(console_.width());
        if (!begin()) return 1;
        for (std::string text; out_.flush();) {
            const Console::ReadStatus status = console_.read(utf8::escape_controls(prompt()), text);
            screen_.set_width(console_.width());
            if (status == Console::ReadStatus::interrupt) {
                interrupt();
            } else if (status == Console::ReadStatus::end || !enter(text)) {
                if (confirm_exit()) break;
            }
        }
        console_.complete = nullptr;
        return out_.flush() && !unsaved_ ? 0 : 1;
    }

private:
    script::Session& session() { return interactive_session_.session(); }
    script::SessionFight* fight() { return session().fight(); }

    bool begin() {
        const Result<List> warnings =
            Startup{options_, interactive_session_, settings_, autosave_ ? &*autosave_ : nullptr}.open_fight();
        if (!warnings) {
            print_diagnostic(warnings.error().message);
            return false;
        }
        for (const std::string& warning : *warnings) print_diagnostic(warning);
        if (options_.json) return true;
        if (options_.is_interactive) {
            screen_.line("Type help for the commands. Tab completes, and undo takes a command back.");
            if (fight() == nullptr)
                screen_.line(
                    fmt::format("Begin with rules NAME: {}.", detail::join_with_commas(ruleset_names(session()))));
            if (fight() != nullptr && !fight()->roster.members().empty()) show_table();
        }
        ask_question();
        return true;
    }

    void print_diagnostic(const std::string& message) {
        errors_ << "beset: " << utf8::escape_controls(message) << '\n';
    }

    std::string prompt() {
        if (const auto& request = interactive_session_.request()) {
            if (request->kind == PendingRequest::Kind::choice) return fmt::format("{}? ", request->name);
            return interactive_session_.wants_card() ? "card> " : fmt::format("d{}> ", request->sides);
        }
        if (fight() == nullptr || !fight()->game->progress().turn_open) return "beset> ";
        return fmt::format("{}> ", fight()->roster.name(fight()->game->progress().current));
    }

    void interrupt() {
        if (!interactive_session_.request()) return screen_.line("Type quit to leave.", TextStyle::dim);
        const Reply reply = interactive_session_.cancel();
        save_changes();
        respond(reply, {});
    }

    /// False for `quit`.
    bool enter(const std::string& text) {
        const ParsedLine line = script::parse_line(text);
        Reply reply;
        reply.command = line.command;
        if (options_.json && script::trimmed(text).find('\r') != std::string_view::npos) {
            reply.error =
                make_error(Errc::bad_value, {"the line holds a carriage return; end each line with LF or CRLF"});
            respond(reply, {});
            return true;
        }
        if (line.command.empty() && !line.error) return true;
        if (!line.error && (same_name(line.command, "quit") || same_name(line.command, "exit"))) {
            respond(reply, {});
            return false;
        }
        warned_ = false;
        select_default_rules(line);
        if (!line.error && (same_name(line.command, "help") || line.command == "?")) {
            const Result<List> lines = help(session(), fmt::to_string(fmt::join(line.arguments, " ")));
            if (lines)
                reply.text = *lines;
            else
                reply.error = lines.error();
            respond(reply, {});
            return true;
        }
        if (options_.is_interactive && same_name(line.command, "case")) {
            reply.error = make_error(Errc::wrong_time, {"'case' is for test scripts; 'rules NAME' begins a new fight"});
            respond(reply, {});
            return true;
        }
        const bool unknown =
            !line.error && !interactive_session_.request() && language().find(line.command, nullptr) == nullptr;
        reply = interactive_session_.enter(text);
        if (reply.command == "bestiary" && !reply.error) record_bestiary(line.arguments[0]);
        // Before the reply, because writing that can block, or end the process with SIGPIPE.
        save_changes();
        if (const std::string hint_text = unknown ? get_command_hint(session(), line.command) : "";
            reply.error && !hint_text.empty())
            reply.error->message = fmt::format("unknown command {}; {}", script::quote_input(line.command), hint_text);
        const bool expects = !interactive_session_.answered().expectations.empty() && !is_waiting(reply);
        respond(reply,
                expects ? script::check_expectations(interactive_session_.answered(), reply, session()) : List{});
        return true;
    }

    /// Selects the first ruleset if `line` needs rules and none are chosen.
    void select_default_rules(const ParsedLine& line) {
        const script::Command* command = language().find(line.command, nullptr);
        if (!options_.is_interactive || fight() != nullptr || command == nullptr || !command->needs_rules) return;
        const std::string name = language().catalogue.rulesets()[0]->name;
        interactive_session_.open(make_command("rules", name));
        screen_.line(fmt::format("No rules were chosen, so this is {}.", name), TextStyle::dim);
    }

    bool is_waiting(const Reply& reply) {
        return reply.error && reply.error->code == Errc::no_answer && interactive_session_.request();
    }

    void respond(const Reply& reply, const List& unmet) {
        if (options_.json) return respond_in_json(reply, unmet);
        if (is_waiting(reply)) return ask_question();
        if (reply.error) screen_.line(script::text_of(reply), TextStyle::red);
        const bool narrated = !reply.error && narrate(reply.log);
        if (!interactive_session_.request()) {
            narrated_count_ = 0;
            last_question_.clear();
        }
        if (!reply.error) show_result(reply, narrated);
        for (const std::string& diagnostic : unmet) {
            if (diagnostic != script::text_of(reply)) screen_.line(diagnostic, TextStyle::red);
        }
        if (reply.error) return repeat_question();
        if (reply.command != "load" && reply.command != "restore") return;
        narrated_count_ = 0;
        last_question_.clear();
        ask_question();
    }

    /// Prints the events of `log` that were not printed before a choice. Returns whether `log` has a visible event.
    bool narrate(const Log<CreatureId>& log) {
        bool any = false;
        for (std::size_t i = 0; i < log.size(); ++i) {
            const Rules& rules = fight()->game->rules();
            if (!is_shown(log[i], rules)) continue;
            any = true;
            if (i < narrated_count_) continue;
            const Namer<CreatureId> name = fight()->roster.namer();
            screen_.line(to_string(log[i], rules, name), Screen::get_style(log[i]));
            for (const std::string& reason : reason_lines(log, log[i], rules, name))
                screen_.line(fmt::format("  {}", reason), TextStyle::dim);
        }
        return any;
    }

    void show_result(const Reply& reply, bool narrated) {
        if (reply.command == "table") return show_table();
        if (options_.is_interactive && reply.command == "actions" && !reply.text.empty()) {
            for (const std::string& line : reply.text)
                screen_.line(line, line.starts_with("cannot") ? TextStyle::dim : TextStyle::plain);
            return;
        }
        if (const script::Value* snapshot = reply.find("snapshot")) {
            // Not wrapped or quoted, so that it can be pasted after `restore`.
            out_ << script::text_of(*snapshot) << '\n';
            return;
        }
        if (const script::Value* line = reply.find("cancelled"))
            return screen_.line(fmt::format("cancelled: {}", script::text_of(*line)));
        const script::Value* reason = reply.find("reason");
        if (const std::string keys = script::text_of(options_.is_interactive ? round_numbers(reply) : reply);
            !keys.empty() && !(options_.is_interactive && narrated)) {
            if (options_.is_interactive && reason != nullptr && !reply.explanation)
                screen_.line(fmt::format("not done: {}", script::text_of(*reason)), TextStyle::yellow);
            else
                screen_.line(keys);
        }
        if (reply.explanation) {
            for (const std::string& line : reason_lines(*reply.explanation, fight()->roster.namer()))
                screen_.line(fmt::format("  {}", line), TextStyle::dim);
        }
        for (const std::string& line : reply.text) screen_.line(line);
        if (options_.is_interactive && reply.command == "add") {
            const auto creature_id = static_cast<CreatureId>(fight()->roster.members().size() - 1);
            screen_.line(fmt::format("{}  {}", fight()->roster.name(creature_id),
                                     script::format_key_stats(*fight()->game, creature_id)));
        }
        for (const char* command : {"start", "next", "end", "undo", "load", "restore"}) {
            if (options_.is_interactive && reply.command == command) show_table();
        }
    }

    void show_table() {
        TextStyle style = TextStyle::dim;
        for (const std::string& row : script::format_overview(*fight())) {
            if (row.find_first_not_of(' ') == 2) style = TextStyle::plain;
            if (row.starts_with('>')) style = TextStyle::bold;
            screen_.line(row, style);
        }
    }

    std::optional<std::string> find_creature_name(std::int64_t id) {
        // A creature that the waiting command is adding has no name yet.
        if (id == nobody || std::cmp_greater_equal(id, fight()->roster.members().size())) return std::nullopt;
        return fight()->roster.name(static_cast<CreatureId>(id));
    }

    /// Why a choice is asked, and the roll or the amount so far; empty for a roll.
    std::string format_choice_context(const PendingRequest& request) {
        if (request.trigger.empty()) return {};
        std::string text = fmt::format("asked on {}", request.trigger);
        if (const auto other = request.other != request.who ? find_creature_name(request.other) : std::nullopt)
            text += fmt::format(", with {}", *other);
        if (request.total && request.target_number)
            text += fmt::format("; the total is {} against {}", *request.total, *request.target_number);
        if (request.amount != 0) text += fmt::format("; the amount is {}", request.amount);
        return text;
    }

    std::string format_question(const PendingRequest& request) {
        const std::string creature_name = find_creature_name(request.who).value_or("someone");
        if (request.kind == PendingRequest::Kind::choice)
            return fmt::format("Does {} use {}? (yes or no)", creature_name, request.name);
        if (interactive_session_.wants_card())
            return fmt::format("Deal {} a card, such as 10h, Qs or joker.", creature_name);
        const std::string times = request.times == 1   ? ""
                                  : request.times == 2 ? " twice"
                                                       : fmt::format(", {} times,", request.times);
        const std::string dice = to_string(request.dice - request.dice.flat);
        const char* fate_hint =
            dice.find("dF") != std::string::npos ? " For dF, type 1 for -, 2 for blank, 3 for +." : "";
        return fmt::format("Roll {}{} for {}'s {}.{}", dice, times, creature_name, request.name, fate_hint);
    }

    void ask_question() {
        if (!interactive_session_.request()) return;
        const PendingRequest& request = *interactive_session_.request();
        narrate(interactive_session_.get_partial_log());
        narrated_count_ = greater(narrated_count_, interactive_session_.get_partial_log().size());
        if (const std::string context = format_choice_context(request); !context.empty())
            screen_.line(fmt::format("  {}", context), TextStyle::dim);
        const std::string text = format_question(request);
        const bool is_repeated = text == last_question_ && request.kind == PendingRequest::Kind::roll;
        screen_.line(is_repeated ? fmt::format("And another d{}.", request.sides) : text, TextStyle::cyan);
        last_question_ = text;
    }

    /// After an error, which may have followed accepted answers on the same line.
    void repeat_question() {
        if (!interactive_session_.request()) return;
        const PendingRequest& request = *interactive_session_.request();
        last_question_.clear();
        ask_question();
        if (request.kind == PendingRequest::Kind::roll && !interactive_session_.wants_card())
            screen_.line(fmt::format("The next face is for a d{}.", request.sides), TextStyle::cyan);
    }

    void respond_in_json(const Reply& reply, const List& unmet) {
        json::Json object = script::make_reply_json(reply, session());
        json::add_unless_empty(object, "unmet", unmet);
        if (interactive_session_.request())
            json::add_member(object, "pending", make_request_json(*interactive_session_.request()));
        out_ << json::dump_compact(object) << '\n';
    }

    json::Json make_request_json(const PendingRequest& request) {
        const bool roll = request.kind == PendingRequest::Kind::roll;
        json::Json out = json::make_object();
        json::add_member(out, "kind", roll ? "roll" : "choice");
        json::add_member(out, "name", request.name);
        if (const auto creature_name = find_creature_name(request.who)) json::add_member(out, "who", *creature_name);
        if (roll) {
            json::add_member(out, "dice", to_string(request.dice));
            json::add_member(out, "times", request.times);
            json::add_member(out, "sides", request.sides);
        }
        if (!request.trigger.empty()) json::add_member(out, "trigger", request.trigger);
        if (const auto other = find_creature_name(request.other)) json::add_member(out, "other", *other);
        if (request.amount != 0) json::add_member(out, "amount", request.amount);
        if (request.total) json::add_member(out, "total", *request.total);
        if (request.target_number) json::add_member(out, "dc", *request.target_number);
        json::add_member(out, "line", interactive_session_.waiting());
        json::add_member(out, "question", format_question(request));
        json::add_unless_empty(
            out, "story",
            narration(interactive_session_.get_partial_log(), fight()->game->rules(), fight()->roster.namer()));
        return out;
    }

    void record_bestiary(const std::string& file) {
        const Result<std::string> path = session().resolve_input_path(file);
        if (!path) return;
        std::erase_if(settings_.bestiary_paths, [&](const std::string& earlier) {
            std::error_code ignored;
            return std::filesystem::equivalent(earlier, *path, ignored);
        });
        settings_.bestiary_paths.push_back(*path);
    }

    void save_changes() {
        if (!autosave_ || fight() == nullptr || !(unsaved_ || autosave_->has_changes())) return;
        // A window in which nothing was entered must not become the latest fight, which `--resume` opens.
        const bool is_blank =
            fight()->roster.members().empty() && settings_.bestiary_paths.empty() && !interactive_session_.request();
        if (options_.is_interactive && is_blank && !autosave_->is_in_use()) {
            unsaved_ = false;
            return;
        }
        write_autosave();
    }

    void write_autosave() {
        const Result<> written = autosave_->write();
        for (const std::string& path : autosave_->take_archive_paths())
            print_diagnostic(fmt::format("the earlier fight is kept in {}", json::quote_path(path)));
        if (!written && !unsaved_)
            print_diagnostic(fmt::format("the fight is not being saved: {}", written.error().message));
        unsaved_ = !written;
        autosaved_ = autosaved_ || written.ok();
    }

    /// Returns false, with a warning, for the first interactive `quit` after a failed autosave.
    bool confirm_exit() {
        // This retries a failed save, and restores a file that something else has overwritten or deleted.
        if (autosaved_ || unsaved_) write_autosave();
        if (!options_.is_interactive || options_.json) return true;
        if (unsaved_ && !std::exchange(warned_, true)) {
            screen_.line("The fight is not saved. Type save FILE, or quit again to leave.", TextStyle::red);
            return false;
        }
        if (autosaved_ && !unsaved_)
            out_ << "To go on with this fight: beset play --autosave "
                 << utf8::escape_controls(quote_for_shell(options_.autosave)) << '\n';
        return true;
    }

    const PlayOptions& options_;
    Console& console_;
    std::ostream& out_;
    std::ostream& errors_;
    Screen screen_;
    InteractiveSession interactive_session_;
    PlaySettings settings_;
    std::optional<Autosave> autosave_;
    std::size_t narrated_count_ = 0;  ///< How many events of the waiting command have been narrated.
    std::string last_question_;       ///< Its latest question.
    bool autosaved_ = false;
    bool unsaved_ = false;
    bool warned_ = false;
};

}  // namespace

int play(const PlayOptions& options, Console& console, std::ostream& out, std::ostream& errors) {
    return Tracker{options, console, out, errors}.run();
}

}  // namespace beset::cli
