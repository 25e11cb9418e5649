// The line that waits for an answer.
#pragma once

#include <beset/detail/script/parsed_line.hpp>
#include <string>

namespace beset::script {

/// A host that stops for real dice keeps it in `session.kept<WaitingCommand>()`, where `save` and `load` find it.
struct WaitingCommand {
    std::string line;  ///< Empty if none waits.
};

namespace detail {

inline constexpr std::string_view quoted_hash = "\"#\"";

/// The index of the first `#` outside quotes at or after `start`, which is outside quotes; or the size of `line`.
inline std::size_t find_unquoted_hash(std::string_view line, std::size_t start = 0) {
    bool quoted = false;
    for (std::size_t index = start; index < line.size(); ++index) {
        if (match_quote(line.substr(index)) != 0) quoted = !quoted;
        if (!quoted && line[index] == '#') return index;
    }
    return line.size();
}

/// In a save, every `#` outside quotes starts a comment. This drops the comment of `line`, and quotes any other `#`.
inline std::string encode_waiting_line(std::string_view line) {
    std::string stored;
    for (std::size_t start = 0;;) {
        const std::size_t index = find_unquoted_hash(line, start);
        stored += line.substr(start, index - start);
        if (index == line.size() || starts_comment(line.substr(index))) return std::string{trimmed(stored)};
        stored += quoted_hash;
        start = index + 1;
    }
}

/// The inverse of `encode_waiting_line`. It also drops a comment in `stored`.
inline std::string decode_waiting_line(std::string_view stored) {
    std::string line;
    bool quoted = false;
    for (std::string_view rest = trimmed(stored.substr(0, find_unquoted_hash(stored))); !rest.empty();) {
        const std::string_view suffix = rest.substr(lesser(quoted_hash.size(), rest.size()));
        if (!quoted && rest.starts_with(quoted_hash) && !suffix.empty() && match_space(suffix) == 0) {
            line += '#';
            rest = suffix;
            continue;
        }
        if (match_quote(rest) != 0) quoted = !quoted;
        line += rest[0];
        rest.remove_prefix(1);
    }
    return line;
}

}  // namespace detail

}  // namespace beset::script
