#include "process.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>

namespace beset::bench {
namespace {

double to_seconds(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }

[[noreturn]] void exec_program(std::vector<std::string>& arguments, int input_fd, int output_fd, int timeout_seconds) {
    std::vector<char*> argv;
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);
    const rlimit core_limit{0, 0};
    const rlimit cpu_limit{static_cast<rlim_t>(timeout_seconds), static_cast<rlim_t>(timeout_seconds) + 1};
    setrlimit(RLIMIT_CORE, &core_limit);
    setrlimit(RLIMIT_CPU, &cpu_limit);
    dup2(input_fd, STDIN_FILENO);
    dup2(output_fd, STDOUT_FILENO);
    execvp(argv.front(), argv.data());
    _exit(127);
}

}  // namespace

Result<ProcessResult> run_process(std::vector<std::string> arguments, const std::string& input, int timeout_seconds) {
    const std::string& program = arguments.front();
    int input_pipe[2];
    int output_pipe[2];
    if (pipe(input_pipe) != 0 || pipe(output_pipe) != 0 || write(input_pipe[1], input.data(), input.size()) < 0)
        return make_error(Errc::io, {"cannot create the pipes for ", program});
    close(input_pipe[1]);
    const pid_t child = fork();
    if (child == 0) exec_program(arguments, input_pipe[0], output_pipe[1], timeout_seconds);
    close(input_pipe[0]);
    close(output_pipe[1]);

    std::string output;
    char buffer[4096];
    for (ssize_t size = 0; (size = read(output_pipe[0], buffer, sizeof buffer)) > 0;)
        output.append(buffer, buffer + size);
    close(output_pipe[0]);

    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) return make_error(Errc::io, {"cannot start ", program});
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return make_error(Errc::limit, {program, " timed out after ", std::to_string(timeout_seconds), " s"});
    if (status != 0) return make_error(Errc::io, {program, " is missing, or failed"});
    return ProcessResult{output, to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime)};
}

Result<double> time_process(const std::vector<std::string>& arguments, const std::string& input) {
    const Result<ProcessResult> process = run_process(arguments, input);
    if (!process) return process.error();
    return process->cpu_seconds;
}

TemporaryFile::TemporaryFile(const std::string& name, const std::string& text)
    : path{std::filesystem::temp_directory_path() / fmt::format("beset-bench-{}-{}", getpid(), name)} {
    std::ofstream{path} << text;
}

TemporaryFile::~TemporaryFile() { std::remove(path.c_str()); }

}  // namespace beset::bench
