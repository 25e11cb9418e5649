#include "run.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "language.hpp"
#include "subcommand.hpp"

namespace beset::cli {

namespace {

using script::List, script::Reply, script::Session, script::SourceLocation;

void print_json(std::ostream& out, const SourceLocation& location, const Reply* reply, const List& diagnostics,
                const Session& session) {
    if (reply == nullptr) {
        for (const std::string& diagnostic : diagnostics)
            std::cerr << script::format_diagnostic(location, diagnostic) << '\n';
        return;
    }
    json::Json object = script::make_reply_json(*reply, session);
    json::add_member(object, "script", location.file);
    json::add_member(object, "line", location.line);
    json::add_member(object, "passed", diagnostics.empty());
    if (!diagnostics.empty()) json::add_member(object, "unmet", diagnostics);
    out << json::dump_compact(object) << '\n';
}

void print_text(std::ostream& out, const SourceLocation& location, const Reply& reply, const Session& session) {
    const std::string keys = script::text_of(reply);
    out << utf8::escape_controls(location.file) << ':' << location.line << ": " << reply.command
        << (keys.empty() ? "" : " => ") << keys << '\n';
    for (const std::string& line : script::narrate_reply(reply, session)) out << "    " << line << '\n';
}

script::Runner::Listener make_printer(Report report, std::ostream& out) {
    return [report, &out](const SourceLocation& location, const Reply* reply, const List& diagnostics,
                          const Session& session) {
        if (report == Report::json) return print_json(out, location, reply, diagnostics, session);
        if (report == Report::everything && reply != nullptr) print_text(out, location, *reply, session);
        for (const std::string& diagnostic : diagnostics)
            out << script::format_diagnostic(location, diagnostic) << '\n';
    };
}

script::CaseCounts run_file(const std::string& file, Report report, std::ostream& out) {
    if (file == "-") return run_script(std::cin, "<stdin>", report, out);
    std::error_code error;
    if (std::filesystem::is_directory(file, error)) {
        error = std::make_error_code(std::errc::is_a_directory);
    } else if (std::ifstream in{file, std::ios::binary}) {
        return run_script(in, file, report, out);
    } else {
        error = {errno, std::generic_category()};
    }
    script::Runner runner{language(), file, make_printer(report, out)};
    runner.fail_case(0, fmt::format("cannot read it: {}", error.message()));
    return runner.finish();
}

int run(const Arguments& arguments) {
    const Report report = arguments.has("--json")      ? Report::json
                          : arguments.has("--verbose") ? Report::everything
                                                       : Report::failures;
    return run_files(arguments.values("files"), report, std::cout);
}

}  // namespace

script::CaseCounts run_script(std::istream& in, const std::string& file, Report report, std::ostream& out) {
    script::Runner runner{language(), file, make_printer(report, out)};
    runner.feed(in);
    return runner.finish();
}

int run_files(const std::vector<std::string>& files, Report report, std::ostream& out) {
    script::CaseCounts total;
    for (const std::string& file : files) {
        const script::CaseCounts counts = run_file(file, report, out);
        total.passed += counts.passed;
        total.failed += counts.failed;
    }
    if (report != Report::json) out << total.passed << " passed, " << total.failed << " failed\n";
    return out.flush() && total.failed == 0 ? 0 : 1;
}

Subcommand run_subcommand() {
    return {"run",
            "Run scripts, and count the cases that pass",
            {{"files", "The scripts; - is standard input", Parameter::one_or_more},
             {"--json", "Print one JSON object for each command"},
             {"--verbose", "Print each command's result, and what happened"}},
            run};
}

}  // namespace beset::cli
