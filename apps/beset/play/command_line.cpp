// The command line of `beset play`, and what it takes from the environment.
#include "subcommand.hpp"

#include <fmt/format.h>

#include <beset/json/save.hpp>
#include <beset/script/session.hpp>
#include <charconv>
#include <filesystem>
#include <iostream>
#include <random>

#include "play.hpp"
#include "state_directory.hpp"

namespace beset::cli {

namespace {

namespace fs = std::filesystem;

int report_usage_error(const std::string& message) {
    std::cerr << "beset: " << utf8::escape_controls(message) << '\n';
    return 2;
}

int run_play(const Arguments& arguments) {
    std::random_device entropy;
    PlayOptions options{arguments.value("rules"), arguments.value("--load"), arguments.value("--autosave")};
    options.real_dice = arguments.get_flag("--real-dice");
    options.json = arguments.has("--json");
    options.is_interactive = input_is_terminal() && !options.json;
    options.asks_choices = arguments.has("--no-ask") ? false : arguments.get_flag("--ask");
    options.color = output_is_terminal() && get_environment_variable("NO_COLOR").empty() &&
                    get_environment_variable("TERM") != "dumb";
    options.resumes = arguments.has("--resume");
    options.files_directory = arguments.value("--files");
    options.home_directory = get_environment_variable("HOME");
    std::error_code ignored;
    if (arguments.has("--files") && !fs::is_directory(options.files_directory, ignored))
        return report_usage_error(fmt::format("--files must name a directory, not '{}'", options.files_directory));

    const std::string seed = arguments.value("--seed", std::to_string(std::uint64_t{entropy()} << 32U | entropy()));
    const auto [end, error] = std::from_chars(seed.data(), seed.data() + seed.size(), options.seed);
    if (error != std::errc{} || end != seed.data() + seed.size())
        return report_usage_error(
            fmt::format("--seed takes a whole number from 0 to 18446744073709551615, not '{}'", seed));
    const fs::path state_directory = get_state_directory();
    if (options.resumes) {
        if (arguments.has("--load")) return report_usage_error("give --load or --resume, not both");
        options.load = find_latest_autosave(state_directory).string();
        if (options.load.empty())
            return report_usage_error(fmt::format("there is no fight to resume in {}", state_directory.string()));
        if (options.autosave.empty()) options.autosave = options.load;
    }
    if (!options.load.empty() && fs::exists(options.autosave, ignored) &&
        !fs::equivalent(options.autosave, options.load, ignored))
        return report_usage_error(fmt::format("--autosave would replace '{}'", options.autosave));
    if (options.is_interactive || options.resumes) prepare_state_directory(state_directory);
    if (options.resumes) std::cerr << "beset: resuming " << json::quote_path(options.load) << '\n';
    if (!options.is_interactive) return play(options, *stream_console(std::cin, options.json), std::cout, std::cerr);
    if (options.autosave.empty()) options.autosave = make_autosave_path(state_directory, entropy()).string();
    return play(options, *terminal_console((state_directory / "history").string()), std::cout, std::cerr);
}

}  // namespace

Subcommand play_subcommand() {
    return {"play",
            "Run a fight at a prompt",
            {{"rules", "A ruleset or a rule file", Parameter::optional},
             {"--load", "Begin from a saved fight, with new dice", Parameter::optional},
             {"--resume", "Go on with the latest fight that was played on a terminal"},
             {"--autosave", "Keep the fight in this file, and go on with the one that is there", Parameter::optional},
             {"--real-dice", "Ask for each die instead of rolling it"},
             {"--seed", "Roll the same dice every time", Parameter::optional},
             {"--ask", "Stop for choices such as soak, as on a terminal"},
             {"--no-ask", "Take choices as no, unless 'choose' has queued them"},
             {"--json", "Answer each command with one JSON object on one line"},
             {"--files", "The only directory whose files commands may name; with --json there is none by default",
              Parameter::optional}},
            run_play};
}

}  // namespace beset::cli
