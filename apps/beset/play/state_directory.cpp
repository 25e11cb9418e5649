#include "state_directory.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <ctime>

#include "autosave.hpp"

namespace beset::cli {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view autosave_prefix = "fight-";
constexpr std::string_view lock_suffix = ".lock";

}  // namespace

std::string get_environment_variable(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    return value != nullptr ? value : "";
}

fs::path get_state_directory() {
    for (const char* name : {"XDG_STATE_HOME", "LOCALAPPDATA"}) {
        if (const fs::path base = get_environment_variable(name); base.is_absolute()) return base / "beset";
    }
    const fs::path home = get_environment_variable("HOME");
    return home.empty() ? ".beset" : home / ".local/state/beset";
}

void prepare_state_directory(const fs::path& directory) {
    std::error_code ignored;
    fs::path ancestor;
    for (const fs::path& component : directory) {
        ancestor /= component;
        if (fs::create_directory(ancestor, ignored)) fs::permissions(ancestor, fs::perms::owner_all, ignored);
    }
    fs::permissions(directory, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, ignored);
    for (const fs::directory_entry& entry : fs::directory_iterator{directory, ignored}) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with(json::reserved_file_prefix) && name.ends_with(lock_suffix))
            json::LockedFile::remove_if_stale(entry.path());
    }
}

fs::path get_lock_path(const fs::path& file) {
    return (file.parent_path() / json::reserved_file_prefix).concat(file.filename().native()).concat(lock_suffix);
}

fs::path make_autosave_path(const fs::path& directory, std::uint32_t salt) {
    const std::time_t now = std::time(nullptr);
    char stamp[32] = {};
    (void)std::strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", std::localtime(&now));  // NOLINT(concurrency-mt-unsafe)
    return directory / fmt::format("{}{}-{}.json", autosave_prefix, stamp, salt % 10'000);
}

fs::path find_latest_autosave(const fs::path& directory) {
    fs::path latest;
    auto latest_time = fs::file_time_type::min();
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator{directory, ignored}) {
        if (!entry.path().filename().string().starts_with(autosave_prefix) || Autosave::is_archive(entry.path()))
            continue;
        const fs::file_time_type time = entry.last_write_time(ignored);
        if (time <= latest_time) continue;
        latest = entry.path();
        latest_time = time;
    }
    return latest;
}

}  // namespace beset::cli
