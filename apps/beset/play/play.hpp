// `beset play`, apart from the command line.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include "console.hpp"

namespace beset::cli {

struct PlayOptions {
    std::string rules = {};     ///< A ruleset or a rule file to begin with.
    std::string load = {};      ///< A save to begin with.
    std::string autosave = {};  ///< Where the fight is saved whenever it changes. A fight that it holds is resumed.
    std::uint64_t seed = 0;
    std::optional<bool> real_dice = {};     ///< By default, as an autosave records it; otherwise false.
    std::optional<bool> asks_choices = {};  ///< By default, as an autosave records it; otherwise `is_interactive`.
    bool json = false;
    bool color = false;
    /// Input is a terminal: print the greeting and the overview, default the rules, and omit result keys.
    bool is_interactive = false;
    bool resumes = false;  ///< `load` is a fight in progress, which keeps its rules and its generator.
    /// The only directory whose files the lines may name. If it is empty, they may name any file, or with `json` none.
    std::string files_directory = {};
    std::string home_directory = {};  ///< Replaces the `~` of a leading `~/` in a file name, unless `json` is set.
};

/// Plays until `quit` or the end of input. Returns the exit status, which no error in a line affects.
int play(const PlayOptions& options, Console& console, std::ostream& out, std::ostream& errors);

}  // namespace beset::cli
