// Replacing a file so that a reader, or a crash, finds the old contents or the new and never a part.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/locked_file.hpp>
#include <beset/detail/json/paths.hpp>

namespace beset::json {

namespace detail {

inline constexpr int max_temporary_files = 1000;

inline std::filesystem::path get_temporary_path(const std::filesystem::path& directory, int index) {
    return directory / fmt::format("{}{}.tmp", reserved_file_prefix, index);
}

/// Deletes the temporary files of killed processes. Concurrent writers leave gaps only among the lowest indices.
inline void remove_stale_temporary_files(const std::filesystem::path& directory) {
    constexpr int min_scan_count = 8;
    for (int index = 0; index < max_temporary_files; ++index) {
        const std::filesystem::path path = get_temporary_path(directory, index);
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored))
            LockedFile::remove_if_stale(path);
        else if (index >= min_scan_count)
            return;
    }
}

/// Makes a rename in `directory` durable. Errors are ignored, because not every file system can sync a directory.
inline void sync_directory([[maybe_unused]] const std::filesystem::path& directory) {
#ifndef _WIN32
    const int descriptor = ::open(directory.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    ::fsync(descriptor);
    ::close(descriptor);
#endif
}

/// `target` has no symbolic link in it, and `old_status` is its status.
inline std::error_code replace_file(const std::filesystem::path& target, std::filesystem::file_status old_status,
                                    std::string_view text) {
    const std::filesystem::path directory = target.parent_path();
    remove_stale_temporary_files(directory);
    for (int index = 0; index < max_temporary_files; ++index) {
        const std::filesystem::path temporary_path = get_temporary_path(directory, index);
        LockedFile file{temporary_path, LockedFile::OpenMode::create_new};
        if (file.is_contended()) continue;
        if (file.get_error()) return file.get_error();
        std::error_code ignored;  // Some file systems have no permissions.
        if (std::filesystem::exists(old_status))
            std::filesystem::permissions(temporary_path, old_status.permissions(), ignored);
        if (const std::error_code error = file.write_and_sync(text)) return error;
        if (const std::error_code error = file.rename_to(target)) return error;
        sync_directory(directory);
        return {};
    }
    return std::make_error_code(std::errc::file_exists);
}

}  // namespace detail

inline Error make_write_error(const std::filesystem::path& path, std::string_view cause) {
    return make_error(Errc::io, {"cannot write ", quote_path(path), ": ", cause});
}

/// Follows a symbolic link, even a dangling one, and keeps the file's permissions. After an error the file is as it
/// was.
inline Result<> write_atomically(const std::filesystem::path& path, std::string_view text) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path target = resolve_path(path, error);
    if (error) return make_write_error(path, error.message());
    const fs::file_status old_status = fs::status(target, error);
    if (fs::exists(old_status)) {
        if (!fs::is_regular_file(old_status)) return make_write_error(path, "it is not a regular file");
        if ((old_status.permissions() & fs::perms::owner_write) == fs::perms::none)
            return make_write_error(path, "it is read-only");
    }
    if (target.filename().string().starts_with(reserved_file_prefix))
        return make_write_error(path, "names that start with '.beset-' are reserved for temporary files");
    error = detail::replace_file(target, old_status, text);
    if (error) return make_write_error(path, error.message());
    return Done{};
}

}  // namespace beset::json
