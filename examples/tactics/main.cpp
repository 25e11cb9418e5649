// A grid tactics game on EnTT, whose rules are all beset's. See README.md.
#include <charconv>
#include <cstdlib>
#include <random>

#include "terminal.hpp"

#ifndef _WIN32
#include <unistd.h>
#endif

namespace tactics {

constexpr std::string_view usage = "usage: tactics [--seed NUMBER] [--no-colour]\n";

std::uint64_t parse_seed(std::string_view text) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error != std::errc{} || end != text.data() + text.size())
        throw GameError{"--seed needs a whole number from 0 to {}, not '{}'", UINT64_MAX, text};
    return seed;
}

TerminalOptions parse_options(const std::vector<std::string_view>& arguments) {
    TerminalOptions options{.seed = std::random_device{}() % 1'000'000};
#ifndef _WIN32
    options.has_colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    options.echoes_input = isatty(STDIN_FILENO) == 0;
#endif
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string_view argument = arguments[index];
        if (argument == "--no-colour" || argument == "--no-color")
            options.has_colour = false;
        else if (argument == "--seed")
            options.seed = parse_seed(++index < arguments.size() ? arguments[index] : "");
        else if (argument.starts_with("--seed="))
            options.seed = parse_seed(argument.substr(argument.find('=') + 1));
        else
            throw GameError{"unknown option '{}'", argument};
    }
    return options;
}

}  // namespace tactics

int main(int argc, char** argv) {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    if (std::ranges::count(arguments, "--help") + std::ranges::count(arguments, "-h") > 0) {
        fmt::print("{}\n{}", tactics::usage, tactics::help_text);
        return 0;
    }
    try {
        tactics::Terminal{tactics::parse_options(arguments)}.run();
    } catch (const tactics::GameError& error) {
        fmt::print(stderr, "error: {}\n{}", error.what(), tactics::usage);
        return 2;
    }
    return 0;
}
