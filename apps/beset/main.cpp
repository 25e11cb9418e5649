// The `beset` command: reads the command line, and hands it to a subcommand.
#include <CLI/CLI.hpp>
#include <iostream>

#include "output_filter.hpp"
#include "subcommand.hpp"

#ifndef _WIN32
#include <fcntl.h>
#endif

namespace {

using beset::cli::Parameter;

/// A flag stores its value in `flags`.
void declare(CLI::App& app, const Parameter& parameter, std::map<std::string, bool>& flags) {
    if (parameter.kind == Parameter::flag) {
        app.add_flag(parameter.name, flags[parameter.name])->description(parameter.help);
        return;
    }
    CLI::Option* option = app.add_option(parameter.name)->description(parameter.help);
    option->required(parameter.kind == Parameter::required || parameter.kind == Parameter::one_or_more);
    if (parameter.kind == Parameter::one_or_more || parameter.kind == Parameter::any_number)
        option->expected(1, -1)->allow_extra_args();
}

/// CLI11 splits an argument in square brackets into a list, and reads `-1d4` as an option. This prefix prevents both.
constexpr char literal_prefix = '\x01';

/// The arguments in the reverse order that CLI11 takes, with `literal_prefix` where it is needed.
std::vector<std::string> protect_arguments(int argc, char** argv) {
    std::vector<std::string> arguments;
    for (int index = argc - 1; index > 0; --index) {
        std::string& argument = arguments.emplace_back(argv[index]);
        const bool is_negative = argument.size() > 1 && argument[0] == '-' && argument[1] >= '0' && argument[1] <= '9';
        if (is_negative || argument.starts_with('[') || argument.starts_with(literal_prefix))
            argument.insert(0, 1, literal_prefix);
    }
    return arguments;
}

std::vector<std::string> get_values(const CLI::Option& option) {
    std::vector<std::string> values = option.results();
    for (std::string& value : values) {
        if (value.starts_with(literal_prefix)) value.erase(0, 1);
    }
    return values;
}

int dispatch(int argc, char** argv) {
    CLI::App app{"A rules engine for tabletop conditions.", "beset"};
    app.set_version_flag("--version", "beset " BESET_VERSION)->disable_flag_override();
    app.get_help_ptr()->disable_flag_override();
    std::map<std::string, bool> flags;
    app.require_subcommand(0, 1);
    const std::vector<beset::cli::Subcommand> subcommands = beset::cli::subcommands();
    for (const auto& subcommand : subcommands) {
        CLI::App* subcommand_app = app.add_subcommand(subcommand.name, subcommand.help);
        subcommand_app->get_help_ptr()->disable_flag_override();
        for (const Parameter& parameter : subcommand.parameters) declare(*subcommand_app, parameter, flags);
    }
    try {
        app.parse(protect_arguments(argc, argv));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    for (const auto& subcommand : subcommands) {
        const CLI::App* subcommand_app = app.get_subcommand(subcommand.name);
        if (!subcommand_app->parsed()) continue;
        beset::cli::Arguments arguments;
        for (const Parameter& parameter : subcommand.parameters) {
            const CLI::Option* option = subcommand_app->get_option(parameter.name);
            arguments.parameter_values[parameter.name] = get_values(*option);
            if (parameter.kind == Parameter::flag && option->count() != 0)
                arguments.flags[parameter.name] = flags[parameter.name];
        }
        return subcommand.run(arguments);
    }
    std::cerr << app.help();
    return 2;
}

/// Occupies each closed standard descriptor with a read-only one, so that no file that is opened later gets
/// its number, and with it the program's output.
void reserve_standard_descriptors() {
#ifndef _WIN32
    for (const int descriptor : {0, 1, 2}) {
        if (fcntl(descriptor, F_GETFD) == -1) (void)open("/dev/null", O_RDONLY);
    }
#endif
}

}  // namespace

int main(int argc, char** argv) {
    reserve_standard_descriptors();
    // This replaces the buffers of the standard streams, so it must precede the filters.
    std::ios::sync_with_stdio(false);
    const beset::cli::OutputFilter output_filter{std::cout};
    const beset::cli::OutputFilter error_filter{std::cerr};
    try {
        const int status = dispatch(argc, argv);
        if (std::cout.flush()) return status;
        std::cerr << "beset: cannot write to standard output\n";
        return status != 0 ? status : 1;
    } catch (const std::exception& error) {
        std::cerr << "beset: " << error.what() << '\n';
        return 1;
    }
}
