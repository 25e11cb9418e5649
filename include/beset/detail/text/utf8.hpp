// UTF-8 validation, and escaping of the characters that a terminal would interpret.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace beset::utf8 {

/// U+FFFD, which is written for each byte that is not part of a valid sequence.
inline constexpr std::string_view replacement_character = "\xef\xbf\xbd";

struct Character {
    char32_t code_point = 0;
    std::size_t size = 0;    ///< In bytes. Zero if the sequence is malformed or truncated.
    bool truncated = false;  ///< The text ends inside a sequence that is valid so far.
};

/// Decodes the first character of `text`, which must not be empty.
constexpr Character decode_first(std::string_view text) {
    const unsigned lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1};
    if (lead < 0xc2 || lead > 0xf4) return {};
    const std::size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    // The range of the second byte excludes overlong forms, surrogates and values above U+10FFFF.
    const unsigned min_second = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    const unsigned max_second = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    char32_t code_point = lead & (0x7fU >> size);
    for (std::size_t index = 1; index < size; ++index) {
        if (index == text.size()) return {.truncated = true};
        const unsigned byte = static_cast<unsigned char>(text[index]);
        if (byte < (index == 1 ? min_second : 0x80) || byte > (index == 1 ? max_second : 0xbf)) return {};
        code_point = code_point << 6U | (byte & 0x3fU);
    }
    return {code_point, size};
}

constexpr bool is_valid(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size = decode_first(text).size;
        if (size == 0) return false;
        text.remove_prefix(size);
    }
    return true;
}

/// C0, DEL, C1, the line and paragraph separators, and the bidirectional formatting characters.
constexpr bool is_control(char32_t code_point) {
    if (code_point < 0xa0) return code_point < 0x20 || code_point >= 0x7f;
    return code_point == 0x061c || code_point == 0x200e || code_point == 0x200f ||
           (code_point >= 0x2028 && code_point <= 0x202e) || (code_point >= 0x2066 && code_point <= 0x2069);
}

/// Appends the first character of `text` to `out` as `escape_controls` writes it. Returns the number of bytes read.
inline std::size_t append_escaped(std::string& out, std::string_view text) {
    const Character character = decode_first(text);
    if (character.size == 0) {
        out += replacement_character;
        return 1;
    }
    if (is_control(character.code_point)) {
        out += "\\u";
        for (const unsigned shift : {12U, 8U, 4U, 0U}) out += "0123456789abcdef"[character.code_point >> shift & 15U];
    } else {
        out.append(text.data(), character.size);
    }
    return character.size;
}

/// `text` as one line of valid UTF-8, with each control character written as a JSON escape such as `\u001b`.
inline std::string escape_controls(std::string_view text) {
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) text.remove_prefix(append_escaped(out, text));
    return out;
}

}  // namespace beset::utf8
