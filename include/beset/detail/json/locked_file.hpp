// An open file with an exclusive lock, which the operating system releases when its process ends.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace beset::json {

/// Starts the name of every temporary file and lock file.
inline constexpr std::string_view reserved_file_prefix = ".beset-";

/// The file is deleted with the object, unless it was renamed. One that exists unlocked was left by a killed process.
class LockedFile {
public:
    enum class OpenMode : std::uint8_t { create_new, open_existing, open_or_create };

    /// Does not block. Test `get_error` next.
    LockedFile(std::filesystem::path path, OpenMode mode) : path_{std::move(path)} {
        error_ = open_and_lock(mode);
        if (error_) close_descriptor();
    }
    LockedFile(const LockedFile&) = delete;
    LockedFile& operator=(const LockedFile&) = delete;
    LockedFile(LockedFile&&) = delete;
    LockedFile& operator=(LockedFile&&) = delete;

    ~LockedFile() {
        release_before_unlink();
        std::error_code ignored;
        if (!error_ && !renamed_) std::filesystem::remove(path_, ignored);
        close_descriptor();
    }

    /// Why the file could not be opened and locked.
    [[nodiscard]] std::error_code get_error() const { return error_; }
    /// Whether the cause is another owner of the file.
    [[nodiscard]] bool is_contended() const {
        return error_ == std::errc::device_or_resource_busy || error_ == std::errc::file_exists;
    }

    /// Writes `text`, and waits until it is on the disk.
    [[nodiscard]] std::error_code write_and_sync(std::string_view text) const {
        constexpr std::size_t max_block_size = std::size_t{1} << 30U;
        while (!text.empty()) {
            const std::string_view block = text.substr(0, max_block_size);
#ifdef _WIN32
            const int written = _write(descriptor_, block.data(), static_cast<unsigned>(block.size()));
#else
            const ssize_t written = ::write(descriptor_, block.data(), block.size());
#endif
            if (written < 0 && errno != EINTR) return get_last_error();
            if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
        }
#ifdef _WIN32
        return _commit(descriptor_) == 0 ? std::error_code{} : get_last_error();
#else
        return ::fsync(descriptor_) == 0 ? std::error_code{} : get_last_error();
#endif
    }

    [[nodiscard]] std::error_code rename_to(const std::filesystem::path& target) {
        release_before_unlink();
        std::error_code error;
        std::filesystem::rename(path_, target, error);
        renamed_ = !error;
        return error;
    }

    /// Deletes the file at `path`, unless a running process has it locked.
    static void remove_if_stale(const std::filesystem::path& path) {
#ifdef _WIN32
        // A file is unlocked just before its owner renames it, so a recent one may still be in use.
        std::error_code ignored;
        const auto cutoff = std::filesystem::file_time_type::clock::now() - std::chrono::minutes{1};
        if (std::filesystem::last_write_time(path, ignored) > cutoff) return;
#endif
        const LockedFile stale{path, OpenMode::open_existing};
    }

private:
    static std::error_code get_last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

    static int get_creation_flags(OpenMode mode) {
        return mode == OpenMode::create_new ? O_CREAT | O_EXCL : mode == OpenMode::open_or_create ? O_CREAT : 0;
    }

#ifdef _WIN32
    std::error_code open_and_lock(OpenMode mode) {
        const int flags = get_creation_flags(mode) | _O_RDWR | _O_BINARY | _O_NOINHERIT;
        if (_wsopen_s(&descriptor_, path_.c_str(), flags, _SH_DENYRW, _S_IREAD | _S_IWRITE) == 0) return {};
        const std::error_code error = get_last_error();
        std::error_code ignored;
        const bool shared = error == std::errc::permission_denied && std::filesystem::exists(path_, ignored);
        return shared ? std::make_error_code(std::errc::device_or_resource_busy) : error;
    }

    void close_descriptor() {
        if (descriptor_ >= 0) _close(descriptor_);
        descriptor_ = -1;
    }

    /// Windows cannot rename or delete an open file.
    void release_before_unlink() { close_descriptor(); }
#else
    std::error_code open_and_lock(OpenMode mode) {
        const std::error_code busy = std::make_error_code(std::errc::device_or_resource_busy);
        descriptor_ = ::open(path_.c_str(), get_creation_flags(mode) | O_RDWR | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor_ < 0) return get_last_error();
        if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
            if (errno == EWOULDBLOCK) return busy;
            // On a file system without locks, files can still be written, but none can be shown to be stale.
            if (mode == OpenMode::open_existing) return get_last_error();
        }
        // The previous owner may have renamed or deleted the file between the two calls above.
        struct stat opened = {};
        struct stat named = {};
        if (::fstat(descriptor_, &opened) != 0) return get_last_error();
        return ::stat(path_.c_str(), &named) == 0 && named.st_ino == opened.st_ino ? std::error_code{} : busy;
    }

    void close_descriptor() {
        if (descriptor_ >= 0) ::close(descriptor_);
        descriptor_ = -1;
    }

    /// The lock is held until the name is gone.
    static void release_before_unlink() {}
#endif

    std::filesystem::path path_;
    int descriptor_ = -1;
    std::error_code error_;
    bool renamed_ = false;
};

}  // namespace beset::json
