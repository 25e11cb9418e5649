// The subcommands for designers: export, describe, diff, lint, schema and reference.
#pragma once

#include "subcommand.hpp"

namespace beset::cli {

/// A file of the manual that is made from the definitions.
struct GeneratedPage {
    std::string path;  ///< Within docs/.
    std::string text;
};

std::vector<GeneratedPage> generated_pages();

void add_rule_subcommands(std::vector<Subcommand>& all);

}  // namespace beset::cli
