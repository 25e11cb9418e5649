#include "charts.hpp"

#include <fmt/format.h>

#include <beset/script/runner.hpp>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "language.hpp"
#include "subcommand.hpp"

namespace beset::cli {

namespace {

void feed(script::Runner& runner, const std::string& file) {
    std::error_code ignored;
    if (file == "-") return runner.feed(std::cin);
    if (std::filesystem::is_directory(file, ignored)) return runner.fail_case(0, "cannot read it: it is a directory");
    if (std::ifstream in{file, std::ios::binary}) return runner.feed(in);
    runner.fail_case(0, fmt::format("cannot read it: {}", std::generic_category().message(errno)));
}

int run_chart(const Arguments& arguments, const std::string& file, const std::vector<std::string>& tokens) {
    if (arguments.has("--csv") && arguments.has("--json")) {
        std::cerr << "beset: give --csv or --json, not both\n";
        return 2;
    }
    return chart(file, tokens,
                 arguments.has("--csv")    ? "csv"
                 : arguments.has("--json") ? "json"
                                           : "chart",
                 std::cout, std::cerr);
}

int run_worth(const Arguments& arguments) {
    std::vector<std::string> tokens = arguments.values("keys");
    tokens.insert(tokens.begin(), {"worth", arguments.value("who")});
    return run_chart(arguments, arguments.value("script"), tokens);
}

int run_odds(const Arguments& arguments) {
    std::vector<std::string> tokens = arguments.values("what");
    const bool has_script = arguments.has("--script");
    if (!same_name(tokens[0], "dice") && (!has_script || parse_dice(tokens[0]))) tokens.insert(tokens.begin(), "dice");
    if (!same_name(tokens[0], "simulate")) tokens.insert(tokens.begin(), "odds");
    return run_chart(arguments, arguments.value("--script"), tokens);
}

}  // namespace

int chart(const std::string& file, const std::vector<std::string>& tokens, const std::string& format, std::ostream& out,
          std::ostream& errors) {
    const auto report_error = [&](const script::SourceLocation& location, const script::Reply* /*reply*/,
                                  const script::List& diagnostics, const script::Session& /*session*/) {
        for (const std::string& diagnostic : diagnostics)
            errors << script::format_diagnostic(location, diagnostic) << '\n';
    };
    script::Runner runner{language(), file == "-" ? "<stdin>" : file, report_error};
    if (!file.empty()) feed(runner, file);
    if (runner.finish().failed != 0) return 1;

    script::ParsedLine line = script::make_line(tokens);
    if (format != "chart") line.keys.push_back({"format", format, name_hash("format")});
    const script::Reply reply = runner.session().execute(line);
    if (reply.error) {
        errors << "beset: " << reply.error->message << '\n';
        return 1;
    }
    if (format == "chart" && reply.command != "worth") {
        for (const script::ReplyEntry& entry : reply.entries) {
            const double* number = std::get_if<double>(&entry.value);
            out << entry.key << ": ";
            (number != nullptr ? out << *number : out << script::text_of(entry.value)) << '\n';
        }
    }
    for (const std::string& text : reply.text) out << text << '\n';
    return out.flush() ? 0 : 1;
}

Subcommand worth_subcommand() {
    return {"worth",
            "Show how far each condition on a creature moves its side's chance of winning",
            {{"script", "A script that sets the fight up; - is standard input", Parameter::required},
             {"who", "The creature", Parameter::required},
             {"keys", "value=DICE dc=N stacks=N rounds=N save=ABILITY:DC fights=N threads=N seed=N round-limit=N",
              Parameter::any_number},
             {"--csv", "Print the figures as CSV"},
             {"--json", "Print the figures as JSON"}},
            run_worth};
}

Subcommand odds_subcommand() {
    return {
        "odds",
        "Show a distribution: of dice, or of a roll or a fight in a script",
        {{"what", "Dice such as 4d6kh3; with --script, ROLL WHO [TARGET], a command, turns N WHO, fight or simulate N",
          Parameter::one_or_more},
         {"--script", "A script that sets the fight up; - is standard input", Parameter::optional},
         {"--csv", "Print the figures as CSV"},
         {"--json", "Print the figures as JSON"}},
        run_odds};
}

}  // namespace beset::cli
