// Child processes and their input files.
#pragma once

#include <beset/base/result.hpp>
#include <string>
#include <vector>

namespace beset::bench {

struct ProcessResult {
    std::string output;
    double cpu_seconds;
};

/// Runs the program `arguments[0]`, found on `PATH`. Its standard input is `input`, which must fit in a pipe. An error
/// if it is missing, fails, or uses more than `timeout_seconds` of CPU time (`Errc::limit`).
Result<ProcessResult> run_process(std::vector<std::string> arguments, const std::string& input = "",
                                  int timeout_seconds = 120);

/// The CPU time of `run_process(arguments, input)`, in seconds.
Result<double> time_process(const std::vector<std::string>& arguments, const std::string& input = "");

/// A file that the destructor deletes.
class TemporaryFile {
public:
    TemporaryFile(const std::string& name, const std::string& text);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    const std::string path;
};

}  // namespace beset::bench
