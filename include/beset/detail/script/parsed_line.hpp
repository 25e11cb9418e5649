// Parses one script line into a command, positional arguments, keys and expectations.
#pragma once

#include <fmt/format.h>

#include <beset/base/name.hpp>
#include <beset/base/numbers.hpp>
#include <beset/detail/dice/parser.hpp>
#include <beset/detail/json/truncate.hpp>
#include <beset/detail/text/choices.hpp>
#include <beset/detail/text/utf8.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace beset::script {

inline constexpr std::size_t max_line_size = 1U << 20;
/// Of a line's keys, and of its expectations.
inline constexpr std::size_t max_keys = 256;

/// `key=value`, without its quotes.
struct KeyValue {
    std::string key;
    std::string value;
    std::uint64_t hash = 0;  ///< Of the key, as a name.
};

struct ParsedLine {
    std::string command;                 ///< Empty for a blank line or a comment.
    std::vector<std::string> arguments;  ///< The positional ones, in order.
    std::vector<KeyValue> keys;
    std::vector<KeyValue> expectations;
    /// Why the line cannot be read. Its expectations are still there, so that `=> error` can expect it.
    std::optional<Error> error;
    bool has_comment = false;
};

/// `text` as a message shows it: cut short, and in quotes.
inline std::string quote_input(std::string_view text) {
    const std::string_view start = json::detail::truncate_utf8(text);
    return fmt::format("'{}{}'", start, start.size() < text.size() ? "..." : "");
}

/// The number of UTF-8 characters in `text`.
inline std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (const char c : text) count += (static_cast<unsigned char>(c) & 0xc0U) != 0x80 ? 1 : 0;
    return count;
}

inline std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

/// The items of a list with commas. `none` has no items.
inline std::vector<std::string_view> split_list(std::string_view list) {
    std::vector<std::string_view> items;
    if (same_name(list, "none")) return items;
    for (std::size_t start = 0; start <= list.size();) {
        const std::size_t end = lesser(list.find(',', start), list.size());
        if (const std::string_view item = trimmed(list.substr(start, end - start)); !item.empty())
            items.push_back(item);
        start = end + 1;
    }
    return items;
}

namespace detail {

/// The size of the UTF-8 character that starts `text`; zero if it is malformed, or a control character other than tab.
inline std::size_t character_size(std::string_view text) {
    const utf8::Character character = utf8::decode_first(text);
    const bool is_ascii_control = character.size == 1 && utf8::is_control(character.code_point);
    return is_ascii_control && character.code_point != '\t' ? 0 : character.size;
}

/// The size of the first of `prefixes` that starts `text`; zero if none does.
inline std::size_t match_prefix(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    if (text.empty()) return 0;
    for (const std::string_view prefix : prefixes) {
        if (text[0] == prefix[0] && text.starts_with(prefix)) return prefix.size();
    }
    return 0;
}

// Word processors and phones make spaces unbreakable and quotes curly.
inline std::size_t match_space(std::string_view text) {
    return match_prefix(text, {" ", "\t", "\r", "\n", "\xc2\xa0"});
}
inline std::size_t match_quote(std::string_view text) {
    return match_prefix(text, {"\"", "\xe2\x80\x9c", "\xe2\x80\x9d"});
}

/// Whether a comment starts `text`, which is outside quotes and not at the start of its line.
inline bool starts_comment(std::string_view text) {
    return text.starts_with('#') && (text.size() == 1 || match_space(text.substr(1)) != 0);
}

/// Whether a line could split `text`, or end inside it, unless it is in double quotes.
inline bool needs_quotes(std::string_view text) {
    for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(1)) {
        if (rest[0] == '=' || match_space(rest) != 0 || starts_comment(rest)) return true;
    }
    return text.empty();
}

class LineParser {
public:
    LineParser(std::string_view text, ParsedLine& line) : rest_{text}, line_{line} {}

    void parse() {
        accept("\xef\xbb\xbf");
        if (at_end() || rest_[0] == '#') {
            line_.has_comment = !rest_.empty();
            return;
        }
        line_.command = read_token();
        if (line_.command.empty()) fail({"a line starts with a command"});
        if (same_name(line_.command, "case")) return read_title();
        if (same_name(line_.command, "restore") && !at_end() && rest_[0] == '{') read_json_object();
        while (!at_end() && !accept("=>")) read_item(line_.keys, true);
        const bool has_arrow = has_arrow_;
        while (!at_end()) {
            if (accept("=>"))
                fail({"a line has only one '=>'"});
            else
                read_item(line_.expectations, false);
        }
        if (has_arrow && line_.expectations.empty()) fail({"'=>' needs expectations after it, such as hp=7"});
        line_.has_comment = !rest_.empty();
    }

private:
    void fail(std::initializer_list<std::string_view> fragments) {
        if (!line_.error) line_.error = make_error(Errc::bad_value, fragments);
    }

    bool accept(std::string_view start) {
        if (rest_.empty() || rest_[0] != start[0] || !rest_.starts_with(start)) return false;
        has_arrow_ = has_arrow_ || start == "=>";
        rest_.remove_prefix(start.size());
        return true;
    }
    bool skip_bytes(std::size_t count) {
        rest_.remove_prefix(count);
        return count != 0;
    }
    bool accept_space() { return skip_bytes(match_space(rest_)); }
    bool accept_quote() { return skip_bytes(match_quote(rest_)); }

    bool at_end() {
        while (accept_space()) {
        }
        return rest_.empty() || starts_comment(rest_);
    }

    void take_character(std::string& output) {
        const std::size_t size = character_size(rest_);
        if (const auto byte = static_cast<unsigned char>(rest_[0]); size == 0 && byte < 0x80)
            fail({fmt::format("the line holds a control character (code {})", byte)});
        if (size == 0) fail({"this is not UTF-8 text; save the script as UTF-8"});
        output.append(size == 0 ? "?" : rest_.substr(0, size));
        rest_.remove_prefix(greater<std::size_t>(size, 1));
    }

    std::string read_token() {
        std::string text;
        bool quoted = false;
        while (!rest_.empty()) {
            if (const char c = rest_[0]; c > '#' && c != '=' && c <= '~') {
                text += c;
                rest_.remove_prefix(1);
            } else if (c == '=' && !rest_.starts_with("=>") && beset::detail::is_equals_in_dice(text)) {
                take_character(text);
            } else if (accept_quote()) {
                quoted = !quoted;
            } else if (!quoted && (c == '=' || starts_comment(rest_) || accept_space())) {
                break;
            } else {
                take_character(text);
            }
        }
        if (quoted) fail({"a double quote is not closed"});
        return text;
    }

    bool accept_equals() { return !at_end() && !rest_.starts_with("=>") && accept("="); }

    /// Empty if what comes next is another key.
    std::string read_value_token() {
        const std::string_view before = rest_;
        std::string text = at_end() ? "" : read_token();
        if (!accept_equals()) return text;
        rest_ = before;
        return "";
    }

    std::string value() {
        std::string text = read_value_token();
        while (!at_end() && (text.ends_with(',') || rest_[0] == ',')) {
            const std::string continuation = read_value_token();
            if (continuation.empty()) break;
            text += continuation;
        }
        return text;
    }

    void read_item(std::vector<KeyValue>& pairs, bool accepts_arguments) {
        std::string key = read_token();
        const bool has_value = accept_equals();
        if (!has_value && accepts_arguments) return line_.arguments.push_back(std::move(key));
        const std::uint64_t hash = name_hash(key);
        KeyValue pair{std::move(key), has_value ? value() : "", hash};
        if (pair.key.empty()) return fail({"'=' needs a key before it"});
        // Names ignore a trailing `-`, so `hp-=5` would otherwise be `hp=5`.
        if (accepts_arguments && (pair.key.ends_with('+') || pair.key.ends_with('-')))
            return fail({quote_input(fmt::format("{}=", pair.key)),
                         " is a relative change, which is not supported; write KEY=VALUE with the new value"});
        if (pair.value.empty() && (has_value || !same_name(pair.key, "error")))
            return fail(
                {quote_input(pair.key), " needs a value, as in ", json::detail::truncate_utf8(pair.key), "=VALUE"});
        if (pairs.size() == max_keys) return fail({"a line has at most 256 keys and 256 expectations"});
        for (const KeyValue& earlier : pairs) {
            if (accepts_arguments && earlier.hash == hash) fail({quote_input(pair.key), " is given twice"});
        }
        pairs.push_back(std::move(pair));
    }

    /// Takes a JSON object as one word, up to its closing brace. The command validates it.
    void read_json_object() {
        std::size_t size = 0;
        std::size_t depth = 0;
        bool in_string = false;
        do {
            const char c = rest_[size++];
            if (c == '"') in_string = !in_string;
            if (in_string && c == '\\') ++size;
            if (!in_string && c == '{') ++depth;
            if (!in_string && c == '}') --depth;
        } while (depth != 0 && size < rest_.size());
        skip_bytes(line_.arguments.emplace_back(rest_.substr(0, size)).size());
    }

    /// A title keeps its quotes. One that is never closed is an ordinary character, and quotes nothing.
    void read_title() {
        std::size_t unread_quotes = 0;
        for (std::size_t index = 0; index < rest_.size(); ++index)
            unread_quotes += match_quote(rest_.substr(index)) != 0 ? 1U : 0U;
        std::string text;
        bool quoted = false;
        while (!rest_.empty() && (quoted || !starts_comment(rest_))) {
            if (match_quote(rest_) != 0) {
                --unread_quotes;
                quoted = !quoted && unread_quotes != 0;
            }
            if (accept_space())
                text += ' ';
            else
                take_character(text);
        }
        line_.has_comment = !rest_.empty();
        line_.arguments.emplace_back(trimmed(text));
        line_.error.reset();  // Whatever its title, a case begins.
    }

    std::string_view rest_;
    ParsedLine& line_;
    bool has_arrow_ = false;
};

}  // namespace detail

/// Never fails: a syntax error is stored in the result.
inline ParsedLine parse_line(std::string_view text) {
    ParsedLine line;
    if (text.size() > max_line_size)
        line.error = make_error(Errc::limit, {"a line can be at most 1048576 bytes long"});
    else
        detail::LineParser{text, line}.parse();
    return line;
}

/// A line from arguments that a shell has already split and unquoted. `tokens` must not be empty.
inline ParsedLine make_line(std::span<const std::string> tokens) {
    ParsedLine line{tokens.front(), {}, {}, {}, {}};
    for (const std::string& token : tokens.subspan(1)) {
        const std::size_t equals = token.find('=');
        if (equals == std::string::npos || beset::detail::is_equals_in_dice(std::string_view{token}.substr(0, equals)))
            line.arguments.push_back(token);
        else
            line.keys.push_back(
                {token.substr(0, equals), token.substr(equals + 1), name_hash(token.substr(0, equals))});
    }
    if (line.keys.size() > max_keys) line.error = make_error(Errc::limit, {"at most 256 keys can be given"});
    return line;
}

}  // namespace beset::script
