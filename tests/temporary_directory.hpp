// File system helpers for tests.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

/// A new, empty directory. The destructor deletes it recursively.
class TemporaryDirectory {
public:
    TemporaryDirectory() {
        for (int suffix = 0; path_.empty() || !std::filesystem::create_directory(path_); ++suffix)
            path_ = std::filesystem::temp_directory_path() / ("beset-test-" + std::to_string(suffix));
    }
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::filesystem::path operator/(const char* relative_path) const { return path_ / relative_path; }

private:
    std::filesystem::path path_;
};

/// Returns the bytes of the file at `path`, or an empty string if it cannot be read.
inline std::string read_contents(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream{path, std::ios::binary}.rdbuf();
    return text.str();
}
