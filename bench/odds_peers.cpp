#include "odds_peers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "process.hpp"

namespace beset::bench {
namespace {

/// The tolerance is wide because dicelab prints six decimals of each probability.
Result<> check_peer_mean(const char* peer, double actual, double expected) {
    if (std::abs(actual - expected) < 1e-3 * std::abs(expected)) return Done{};
    return make_error(Errc::bad_value, {fmt::format("{} gives the mean {}, expected {}", peer, actual, expected)});
}

Result<double> time_yipe(const std::string& expression, double expected_mean) {
    const auto process = run_process({"node", BESET_SOURCE_DIR "/bench/peers/yipe.cjs", expression});
    if (!process) return process.error();
    double seconds = 0;
    double actual_mean = 0;
    std::istringstream{process->output} >> seconds >> actual_mean;
    if (const Result<> checked = check_peer_mean("@yipe/dice", actual_mean, expected_mean); !checked)
        return checked.error();
    return seconds;
}

/// A run that times out is reported as this, which can only understate its time.
constexpr int dicelab_timeout_seconds = 2;

Result<ProcessResult> run_dicelab(const std::string& expression) {
    return run_process({"dicelab", "-c"}, expression + "\n", dicelab_timeout_seconds);
}

Result<double> time_dicelab(const std::string& expression, double expected_mean) {
    const auto first_run = run_dicelab(expression);
    if (!first_run && first_run.error().code == Errc::limit) return double{dicelab_timeout_seconds};
    if (!first_run) return first_run.error();
    double actual_mean = 0;
    std::istringstream lines{first_run->output};
    for (double total = 0, probability = 0; lines >> total >> probability;) actual_mean += total * probability;
    if (const Result<> checked = check_peer_mean("dicelab", actual_mean, expected_mean); !checked)
        return checked.error();

    // Start-up can exceed the computation, so the result is the median of many differences from a run that only
    // prints 1. Sampling continues until that median is five times its noise.
    std::vector<double> differences;
    for (double elapsed = 0; elapsed < 30;) {
        const auto full_run = run_dicelab(expression);
        const auto empty_run = run_dicelab("1");
        if (!full_run || !empty_run) return (full_run ? empty_run : full_run).error();
        const double difference = full_run->cpu_seconds - empty_run->cpu_seconds;
        differences.insert(std::lower_bound(differences.begin(), differences.end(), difference), difference);
        elapsed += full_run->cpu_seconds + empty_run->cpu_seconds;

        const std::size_t count = differences.size();
        const double median = differences[count / 2];
        const double noise =
            (differences[3 * count / 4] - differences[count / 4]) / std::sqrt(static_cast<double>(count));
        if (elapsed >= 0.5 && (count >= 20 || elapsed >= 2) && median > 5 * noise) return median;
    }
    return make_error(Errc::limit, {"dicelab's time is below the noise of its start-up"});
}

}  // namespace

std::vector<Measurement> measure_peers(const PeerExpressions& expressions,
                                       const std::function<double()>& compute_mean) {
    const auto yipe = [=](benchmark::State& state) {
        return report_time(state, time_yipe(expressions.yipe, compute_mean()));
    };
    const auto dicelab = [=](benchmark::State& state) {
        return report_time(state, time_dicelab(expressions.dicelab, compute_mean()));
    };
    return {{"yipe", yipe, Timer::manual_once}, {"dicelab", dicelab, Timer::manual_once}};
}

}  // namespace beset::bench
