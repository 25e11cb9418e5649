// The directory that holds the line history and the default autosaves.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace beset::cli {

/// Empty if the variable is not set.
std::string get_environment_variable(const char* name);

/// A relative `XDG_STATE_HOME` or `LOCALAPPDATA` is ignored.
std::filesystem::path get_state_directory();

/// Creates `directory`, restricts it to its owner, and deletes the lock files that killed processes left in it. Errors
/// are ignored, because the autosave that then fails is reported.
void prepare_state_directory(const std::filesystem::path& directory);

/// The lock file that guards `file`, in the same directory.
std::filesystem::path get_lock_path(const std::filesystem::path& file);

/// A path in `directory` that is named after the current time and `salt`.
std::filesystem::path make_autosave_path(const std::filesystem::path& directory, std::uint32_t salt);

/// Empty if `directory` has no autosave. Archives of earlier fights do not count.
std::filesystem::path find_latest_autosave(const std::filesystem::path& directory);

}  // namespace beset::cli
