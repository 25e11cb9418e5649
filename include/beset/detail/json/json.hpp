// Builds and serializes JSON with nlohmann/json. All output is valid UTF-8 and holds no control or bidirectional
// character, so it is safe to print on a terminal.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <beset/detail/text/utf8.hpp>
#include <nlohmann/json.hpp>

namespace beset::json {

/// A value to be written. Object members keep their insertion order.
using Json = nlohmann::ordered_json;

/// An empty object that can hold `capacity` members without reallocating, which would copy them.
inline Json make_object(std::size_t capacity = 8) {
    Json object(Json::value_t::object);
    object.get_ptr<Json::object_t*>()->reserve(capacity);
    return object;
}

/// Appends a member to `object`, which must be an object. Unlike `operator[]`, it does not search for `key`, so it
/// takes constant time.
inline void add_member(Json& object, std::string_view key, Json value) {
    object.get_ptr<Json::object_t*>()->emplace_back(key, std::move(value));
}

/// Appends `"key": true` if `is_set`.
inline void add_flag(Json& object, std::string_view key, bool is_set) {
    if (is_set) add_member(object, key, true);
}

/// Appends a member unless `value` is null, an empty array or an empty object.
inline void add_unless_empty(Json& object, std::string_view key, Json value) {
    if (!value.empty()) add_member(object, key, std::move(value));
}

namespace detail {

/// `indent` is that of `Json::dump`. Invalid UTF-8 becomes U+FFFD.
inline std::string dump(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Escapes the control characters from DEL upwards, which nlohmann/json writes verbatim. `line` has no line feed.
inline std::string escape_non_ascii_controls(std::string line) {
    const bool is_ascii = std::all_of(line.begin(), line.end(), [](unsigned char byte) { return byte < 0x7f; });
    if (is_ascii) return line;
    return utf8::escape_controls(line);
}

}  // namespace detail

/// `value` on one line, with no whitespace between tokens.
inline std::string dump_compact(const Json& value) {
    return detail::escape_non_ascii_controls(detail::dump(value, -1));
}

/// `text` as a JSON string, including the quotes.
inline std::string quote(std::string_view text) { return dump_compact(text); }

/// `value` on one line, with a space after each comma and colon.
inline std::string dump_spaced(const Json& value) {
    // With an indent of 0, each item is on its own line. Strings hold no raw line feed.
    std::string text = detail::dump(value, 0);
    auto output = text.begin();
    for (const char byte : text) {
        if (byte != '\n')
            *output++ = byte;
        else if (output[-1] == ',')
            *output++ = ' ';
    }
    text.erase(output, text.end());
    return detail::escape_non_ascii_controls(std::move(text));
}

/// Whether the array or object `value`, at `depth` below the root, is written with one item on each line. `key` is
/// empty for an array element.
using MultilinePredicate = bool (*)(std::size_t depth, std::string_view key, const Json& value);

/// Appends `value` to `output` with an indent of 2 for each level of `depth`. A container for which `is_multiline`
/// is false is written as by `dump_spaced`.
inline void dump_indented(std::string& output, const Json& value, MultilinePredicate is_multiline,
                          std::size_t depth = 0, std::string_view key = {}) {
    if (!value.is_structured() || value.empty() || !is_multiline(depth, key, value)) {
        output += dump_spaced(value);
        return;
    }
    output += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
        output.append(item == value.begin() ? "\n" : ",\n").append(2 * depth + 2, ' ');
        const std::string_view item_key = value.is_object() ? std::string_view{item.key()} : "";
        if (value.is_object()) output.append(quote(item_key)).append(": ");
        dump_indented(output, *item, is_multiline, depth + 1, item_key);
    }
    output.append("\n").append(2 * depth, ' ') += value.is_object() ? '}' : ']';
}

}  // namespace beset::json
