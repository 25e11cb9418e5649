// Names ignore case and treat space, `-` and `_` alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace beset {

namespace detail {

/// Yields the normalised bytes of a name. Case is folded for ASCII and for the Latin-1 letters of UTF-8; a run of
/// separators counts as one, and as none at either end.
struct NameReader {
    const char* text;
    std::size_t size;
    unsigned previous = 0;

    /// Zero at the end.
    constexpr unsigned read_byte() {
        for (bool has_gap = false; size != 0 && *text != '\0'; has_gap = previous != 0) {
            unsigned byte = static_cast<unsigned char>(*text);
            const bool is_separator = byte == ' ' || byte == '-' || byte == '_' || byte == '\t';
            if (has_gap && !is_separator) return '-';
            ++text;
            --size;
            if (is_separator) continue;
            if ((byte >= 'A' && byte <= 'Z') || (previous == 0xc3 && byte <= 0x9e && byte != 0x97)) byte += 0x20;
            previous = byte;
            return byte;
        }
        return 0;
    }
};

}  // namespace detail

/// A hash that is equal for all spellings of one name. `text` ends at `size` or at a null byte.
constexpr std::uint64_t name_hash(const char* text, std::size_t size = ~std::size_t{0}) {
    std::uint64_t hash = 0xcbf29ce484222325;
    detail::NameReader reader{text, size};
    while (const unsigned byte = reader.read_byte()) hash = (hash ^ byte) * 0x100000001b3;
    return hash;
}

constexpr std::uint64_t name_hash(std::string_view name) { return name_hash(name.data(), name.size()); }

/// Whether `first` and `second` are spellings of one name.
constexpr bool same_name(std::string_view first, std::string_view second) {
    if (first == second) return true;
    detail::NameReader first_reader{first.data(), first.size()};
    detail::NameReader second_reader{second.data(), second.size()};
    for (unsigned byte = 1; byte != 0;) {
        byte = first_reader.read_byte();
        if (byte != second_reader.read_byte()) return false;
    }
    return true;
}

/// The handle of a condition or an action. It is a name, not an index, so it works in every ruleset that has the name.
/// It borrows its text, which must outlive it.
struct Key {
    std::uint64_t hash = 0;  ///< The `name_hash` of `name`.
    std::string_view name;   ///< As it was spelled.

    constexpr Key() = default;
    //! Hashes `text`, and does not look it up: an unknown name is an error only where the key is used.
    constexpr Key(std::string_view text) : hash{name_hash(text)}, name{text} {}  // NOLINT(google-explicit-constructor)
    constexpr Key(const char* text) : Key{std::string_view{text}} {}             // NOLINT(google-explicit-constructor)
    Key(const std::string& text) : Key{std::string_view{text}} {}                // NOLINT(google-explicit-constructor)

    //! Whether both are spellings of one name.
    friend constexpr bool operator==(const Key& a, const Key& b) {
        return a.hash == b.hash && same_name(a.name, b.name);
    }
};

}  // namespace beset
