// Keeps a target's files in a directory of its own.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>

#include "fuzz.hpp"

/// The first call creates a subdirectory and makes it the working directory. Later calls empty it.
inline void enter_empty_scratch_directory() {
    static const std::filesystem::path directory = [] {
        std::string name = "scratch-XXXXXX";
        require_property(mkdtemp(name.data()) != nullptr, "a scratch directory can be made");
        const auto path = std::filesystem::absolute(name);
        std::filesystem::current_path(path);
        return path;
    }();
    for (const auto& entry : std::filesystem::directory_iterator{directory}) std::filesystem::remove_all(entry);
}
