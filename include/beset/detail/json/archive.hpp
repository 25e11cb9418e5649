// Numbered copies of a file that is about to be overwritten.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/atomic_write.hpp>

namespace beset::json {

inline constexpr std::string_view archive_marker = ".earlier-";

/// Writes `text` beside `original`, with its permissions, and returns the new path: `NAME.earlier-N.json` for
/// `NAME.json`. N is the first unused index above `last_index`, which is updated. `original` has no symbolic link.
inline Result<std::filesystem::path> write_archive(const std::filesystem::path& original, std::string_view text,
                                                   std::size_t& last_index) {
    std::filesystem::path archive;
    std::error_code ignored;
    do {
        archive = original.parent_path() / original.stem();
        archive += fmt::format("{}{}", archive_marker, ++last_index);
        archive += original.extension();
    } while (std::filesystem::exists(std::filesystem::symlink_status(archive, ignored)));
    if (const std::error_code error = detail::replace_file(archive, std::filesystem::status(original, ignored), text))
        return make_write_error(archive, error.message());
    return archive;
}

}  // namespace beset::json
