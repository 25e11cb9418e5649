// Scripts as tests, through the interpreter that the command has already compiled.
#pragma once

#include <sstream>

#include "run.hpp"
#include "test.hpp"

struct ScriptRun {
    beset::script::CaseCounts counts;
    std::string output;
};

/// `file` names the script in messages, and its directory is where the script's own files are.
inline ScriptRun run_script(const std::string& script, beset::cli::Report report = beset::cli::Report::failures,
                            const std::string& file = "test.beset") {
    std::istringstream in{script};
    std::ostringstream out;
    const beset::script::CaseCounts counts = beset::cli::run_script(in, file, report, out);
    return {counts, out.str()};
}

/// Requires that `script` has at least one case and that every case passes.
inline void require_passes(const std::string& script) {
    const ScriptRun run = run_script(script);
    REQUIRE(run.output == "");
    REQUIRE(run.counts.passed > 0);
}
