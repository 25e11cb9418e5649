// Shortens input that is quoted in an error message.
#pragma once

#include <string_view>

namespace beset::json::detail {

/// The longest prefix of `text` that has at most `size` bytes and ends at a UTF-8 character boundary.
inline std::string_view truncate_utf8(std::string_view text, std::size_t size = 60) {
    while (size > 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xc0U) == 0x80) --size;
    return text.substr(0, size);
}

}  // namespace beset::json::detail
