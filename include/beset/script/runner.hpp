// Runs scripts as tests, and counts their cases.
//
// This header also provides `check_expectations(line, reply, session)`, which returns a diagnostic for each failed
// expectation of one line; `make_reply_json(reply, session)`; `LineReader`, which splits a stream into lines in bounded
// memory; and the functions that add the optional commands to a `Language`:
//
//     add_overview_command(language)            `table`; `format_overview(fight)` returns the same lines
//     add_odds_commands(language, options)      `odds`, `simulate` and `worth`, for each `make_odds_backend<System>()`
//     add_save_commands<Systems...>(language)   `save`, `load`, `snapshot` and `restore`
//     add_monster_commands(language)            `bestiary`, and the `like` key of `add`, for the d20 system
//     add_card_commands(language)               `cards`, for the savage system
//
// `fight_serializer<Systems...>` converts a session's fight to and from the text of a save, with no file access.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <beset/detail/script/commands/cards.hpp>
#include <beset/detail/script/commands/monsters.hpp>
#include <beset/detail/script/commands/odds.hpp>
#include <beset/detail/script/commands/overview.hpp>
#include <beset/detail/script/commands/saves.hpp>
#include <beset/detail/script/expect.hpp>
#include <beset/detail/script/line_reader.hpp>
#include <beset/detail/script/reply_json.hpp>

namespace beset::script {

/// The number of test cases with each result.
struct CaseCounts {
    //! A case fails if any of its expectations does, or if it has an unexpected error.
    std::size_t passed = 0;
    std::size_t failed = 0;
};

/// A position in a script. `line` starts at 1; 0 denotes the whole file.
struct SourceLocation {
    std::string file;        ///< The path, as it was given.
    std::size_t line = 0;    ///< Counted from 1.
    std::string title = {};  ///< Of the case; empty before the first.
};

/// Returns `file:line: diagnostic (case "title")`, with control characters escaped.
inline std::string format_diagnostic(const SourceLocation& location, std::string_view diagnostic) {
    const std::string text = location.line != 0 ? fmt::format("{}:{}: {}", location.file, location.line, diagnostic)
                                                : fmt::format("{}: {}", location.file, diagnostic);
    return utf8::escape_controls(location.title.empty() ? text : fmt::format("{} (case \"{}\")", text, location.title));
}

/// Runs one script. An error fails the current case, and execution continues on the next line. The lines before the
/// first `case` count as a case if they have an expectation or an error.
class Runner {
public:
    /// Called after each command, with its failed expectations. The reply is null for a failure outside any command.
    using Listener = std::function<void(const SourceLocation&, const Reply*, const List& diagnostics, const Session&)>;

    /// `language` must outlive the runner. `file` is the path of the script, for diagnostics and for resolving relative
    /// file names. `listener` may be empty.
    Runner(const Language& language, const std::string& file, Listener listener)
        : session_{language, get_parent_directory(file)}, listener_{std::move(listener)}, location_{file} {}

    /// The session that executes the lines.
    [[nodiscard]] Session& session() { return session_; }

    /// Executes the next line, and checks its expectations.
    void feed(std::string_view text) {
        ++location_.line;
        const ParsedLine line = parse_line(text);
        if (line.command.empty() && !line.error) return;
        if (same_name(line.command, "case")) {
            close_case();
            location_.title = line.arguments[0];
            is_counted_ = true;
        }
        const Reply reply = session_.execute(line);
        const List diagnostics = check_expectations(line, reply, session_);
        is_counted_ = is_counted_ || !line.expectations.empty();
        failed_ = failed_ || !diagnostics.empty();
        const std::size_t faces = faces_left();
        if (faces > queued_face_count_) last_queue_line_ = location_.line;
        queued_face_count_ = faces;
        if (listener_) listener_(location_, &reply, diagnostics, session_);
    }

    /// Executes each line of `in`. A zero byte or a line over `max_line_size` fails the case and stops the reading.
    void feed(std::istream& in) {
        LineReader reader{in};
        for (std::string text; reader.next(text);) {
            if (text.find('\0') != std::string::npos)
                return fail_case(location_.line + 1,
                                 "a zero byte: this is not text, or it is UTF-16; save it as UTF-8");
            if (text.size() > max_line_size)
                return fail_case(location_.line + 1, "a line can be at most 1048576 bytes long");
            feed(text);
        }
    }

    /// Fails the current case with the error `cause`. A `line` of 0 denotes the whole file.
    void fail_case(std::size_t line, const std::string& cause) {
        failed_ = true;
        if (listener_)
            listener_({location_.file, line, location_.title}, nullptr, {fmt::format("error: {}", cause)}, session_);
    }

    /// Ends the last case, and returns the totals.
    CaseCounts finish() {
        close_case();
        return case_counts_;
    }

private:
    static std::string get_parent_directory(const std::string& file) {
        const std::size_t slash = file.find_last_of("/\\");
        return slash == std::string::npos ? "" : file.substr(0, greater<std::size_t>(slash, 1));
    }

    std::size_t faces_left() { return session_.fight() != nullptr ? session_.fight()->game->dice().faces_left() : 0; }

    void close_case() {
        if (queued_face_count_ != 0 && !failed_ && !session_.fight()->game->dice().fallback()) {
            const std::string faces = fmt::to_string(fmt::join(session_.fight()->game->dice().state().faces, " "));
            fail_case(last_queue_line_,
                      fmt::format("the case ends with faces left in the queue: {}", quote_input(faces)));
        }
        if (failed_ || is_counted_) ++(failed_ ? case_counts_.failed : case_counts_.passed);
        failed_ = false;
        is_counted_ = false;
        queued_face_count_ = 0;
    }

    Session session_;
    Listener listener_;
    SourceLocation location_;
    CaseCounts case_counts_;
    std::size_t queued_face_count_ = 0;
    std::size_t last_queue_line_ = 0;  ///< The line that last queued a face.
    bool is_counted_ = false;
    bool failed_ = false;
};

}  // namespace beset::script
