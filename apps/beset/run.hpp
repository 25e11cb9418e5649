// `beset run`, apart from the command line.
#pragma once

#include <beset/script/runner.hpp>
#include <iosfwd>

namespace beset::cli {

enum class Report : std::uint8_t { failures, everything, json };

/// Runs one script, which messages call `file`.
script::CaseCounts run_script(std::istream& in, const std::string& file, Report report, std::ostream& out);

/// Runs each file, or standard input for `-`, then prints the count of cases. Returns the exit status.
int run_files(const std::vector<std::string>& files, Report report, std::ostream& out);

}  // namespace beset::cli
