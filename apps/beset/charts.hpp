// `beset worth` and `beset odds`, apart from the command line.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace beset::cli {

/// Runs the script `file`, if one is named, as far as its end, and then the script command in `tokens`, whose chart or
/// figures it prints. `format` is `chart`, `csv` or `json`. Returns the exit status.
int chart(const std::string& file, const std::vector<std::string>& tokens, const std::string& format, std::ostream& out,
          std::ostream& errors);

}  // namespace beset::cli
