// The line history, which every open window shares through one file.
#pragma once

#include <histedit.h>

#include <beset/json/save.hpp>
#include <memory>
#include <string>
#include <thread>

#include "state_directory.hpp"

namespace beset::cli {

/// A libedit history list.
class LineHistory {
public:
    /// Starts with the lines in the file at `path`, if there is one.
    explicit LineHistory(const std::string& path) {
        call_libedit(H_SETSIZE, 1000);
        call_libedit(H_SETUNIQUE, 1);
        call_libedit(H_LOAD, path.c_str());
    }

    [[nodiscard]] ::History* get_handle() const { return history_.get(); }
    void add_line(const std::string& line) { call_libedit(H_ENTER, line.c_str()); }

    /// Adds `line` to the file at `path`, which is read again under a lock so that other windows' lines are kept.
    static void append_to_file(const std::string& path, const std::string& line) {
        constexpr int max_attempts = 1000;
        for (int attempt = 0; attempt < max_attempts; ++attempt) {
            const json::LockedFile lock{get_lock_path(path), json::LockedFile::OpenMode::open_or_create};
            if (!lock.get_error()) {
                LineHistory stored{path};
                stored.add_line(line);
                stored.call_libedit(H_SAVE, path.c_str());
            }
            if (!lock.is_contended()) return;
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    }

private:
    template <class Argument>
    void call_libedit(int operation, Argument argument) {
        HistEvent event{};
        history(history_.get(), &event, operation, argument);
    }

    std::unique_ptr<::History, void (*)(::History*)> history_{history_init(), history_end};
};

}  // namespace beset::cli
