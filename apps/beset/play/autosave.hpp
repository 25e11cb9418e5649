// The file that holds the current fight of one `beset play` process.
#pragma once

#include <beset/json/save.hpp>
#include <beset/script/session.hpp>

#include "settings.hpp"

namespace beset::cli {

/// The file is overwritten only with a later state of the fight that it holds. Any other contents are first copied to
/// an archive beside it: `fight.earlier-1.json` for `fight.json`.
class Autosave {
public:
    /// Borrows `session` and `settings`.
    Autosave(std::string path, script::Session& session, const PlaySettings& settings);

    /// Takes the lock that keeps other processes from autosaving to this file, unless it is already held.
    [[nodiscard]] Result<> acquire_lock();
    /// Whether `acquire_lock` failed because another process holds the lock.
    [[nodiscard]] bool is_locked_elsewhere() const { return lock_ && lock_->is_contended(); }

    /// Treats the session's current state as saved. `is_in_file` says that it was just loaded from this file.
    void mark_saved(bool is_in_file);
    /// Whether the fight or the settings differ from the last state that was saved.
    [[nodiscard]] bool has_changes() const { return session_.fight() != nullptr && get_fingerprint() != saved_; }
    /// Whether the file holds a state of this session.
    [[nodiscard]] bool is_in_use() const { return !saved_text_.empty(); }

    /// Writes the fight, which must exist. After an error the file is as it was.
    [[nodiscard]] Result<> write();
    /// The paths of the archives written since the last call.
    std::vector<std::string> take_archive_paths() { return std::exchange(archive_paths_, {}); }

    static bool is_archive(const std::filesystem::path& path);

private:
    /// Changes whenever there is something new to save, and is much cheaper than the save.
    struct Fingerprint {
        std::size_t replacement_count = 0;
        std::size_t creature_count = 0;
        std::array<std::uint64_t, 5> state = {};
        std::string waiting_line = {};
        PlaySettings settings = {};

        bool operator==(const Fingerprint&) const = default;
    };

    [[nodiscard]] Fingerprint get_fingerprint() const;
    [[nodiscard]] Result<std::string> serialize_fight() const;
    [[nodiscard]] Result<> write_archive(std::string_view text);

    std::string path_;
    std::filesystem::path resolved_path_;
    script::Session& session_;
    const PlaySettings& settings_;
    std::optional<json::LockedFile> lock_;
    Fingerprint saved_;
    std::string saved_text_;  ///< What the file holds, unless something else has written it.
    std::size_t archive_index_ = 0;
    std::vector<std::string> archive_paths_;
};

}  // namespace beset::cli
