// Runs `beset play` in this process, on prepared input.
#pragma once

#include <nlohmann/json.hpp>
#include <sstream>

#include "play/play.hpp"
#include "test.hpp"

using beset::cli::PlayOptions;

/// Supplies `lines` as input. The line `^C` is an interrupt.
class ScriptedConsole : public beset::cli::Console {
public:
    ScriptedConsole(const std::string& lines, std::ostream* echo) : lines_{lines}, echo_{echo} {}

    /// Called once, when `lines` is exhausted and the process under test is still waiting for input.
    std::function<void()> on_end_of_input;

    ReadStatus read(const std::string& prompt, std::string& line) override {
        if (!std::getline(lines_, line)) {
            if (on_end_of_input) std::exchange(on_end_of_input, nullptr)();
            return ReadStatus::end;
        }
        if (echo_ != nullptr) *echo_ << prompt << line << '\n';
        return line == "^C" ? ReadStatus::interrupt : ReadStatus::line;
    }

private:
    std::istringstream lines_;
    std::ostream* echo_;
};

/// Returns the output, with the input echoed after each prompt.
inline std::string run_play(const PlayOptions& options, const std::string& lines, int expected_status = 0,
                            std::function<void()> on_end_of_input = {}) {
    std::ostringstream out;
    ScriptedConsole console{lines, options.json ? nullptr : &out};
    console.on_end_of_input = std::move(on_end_of_input);
    const int status = beset::cli::play(options, console, out, out);
    INFO(out.str());
    CHECK(status == expected_status);
    return out.str();
}

/// Returns the replies with `--json`.
inline std::vector<nlohmann::json> run_json(PlayOptions options, const std::string& lines) {
    options.json = true;
    std::istringstream out{run_play(options, lines)};
    std::vector<nlohmann::json> replies;
    for (std::string line; std::getline(out, line);) replies.push_back(nlohmann::json::parse(line));
    return replies;
}
