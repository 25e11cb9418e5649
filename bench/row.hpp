// A row compares one Google Benchmark of beset with those of its baselines in the same run, against a target ratio.
#pragma once

#include <benchmark/benchmark.h>

#include <beset/base/result.hpp>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

namespace beset::bench {

enum class Timer {
    cpu,          ///< CPU time of the loop, which ignores other load on the machine.
    wall,         ///< Wall time of the loop, for threads.
    manual,       ///< The body calls `report_time` once in each repetition.
    manual_once,  ///< As `manual`, with one repetition: the body repeats its own measurement.
};

/// One Google Benchmark. Each iteration is one unit of work: use `KeepRunningBatch` for a loop over many units.
struct Measurement {
    std::string name;
    /// An error, such as a missing peer or a wrong result, skips the benchmark and leaves its row without a ratio.
    std::function<Result<>(benchmark::State&)> body;
    Timer timer = Timer::cpu;
};

struct Target {
    enum class Kind { none, max_ratio, min_speedup };

    Kind kind = Kind::none;
    double limit = 0;
};

/// The subject's time divided by the baseline's must not exceed `limit`.
constexpr Target max_ratio(double limit) { return {Target::Kind::max_ratio, limit}; }

/// The baseline's time divided by the subject's must reach `limit`.
constexpr Target min_speedup(double limit) { return {Target::Kind::min_speedup, limit}; }

struct Row {
    std::string name;
    Measurement subject;
    std::vector<Measurement> baselines = {};  ///< The fastest one counts. With none, the row is a plain figure.
    Target target = {};

    [[nodiscard]] std::string get_benchmark_name(const Measurement& measurement) const {
        return name + '/' + measurement.name;
    }
};

inline std::vector<Row>& get_rows() {
    static std::vector<Row> rows;
    return rows;
}

/// Each topic is one source file, which defines one of these at namespace scope.
struct RowRegistration {
    RowRegistration(std::initializer_list<Row> rows) { get_rows().insert(get_rows().end(), rows); }
};

/// Requires that one unit of work at ten times `base_size` takes at most twice as long as at `base_size`.
inline Row make_growth_row(const std::string& name, int base_size,
                           const std::function<Result<>(benchmark::State&, int size)>& body, Timer timer = Timer::cpu) {
    const auto make_measurement = [&](int size) {
        return Measurement{std::to_string(size), [=](benchmark::State& state) { return body(state, size); }, timer};
    };
    return {name, make_measurement(10 * base_size), {make_measurement(base_size)}, max_ratio(2)};
}

/// The loop of a body with a manual timer: `unit_count` units of work took `seconds`. Passes on an error.
inline Result<> report_time(benchmark::State& state, const Result<double>& seconds, int unit_count = 1) {
    if (!seconds) return seconds.error();
    while (state.KeepRunningBatch(unit_count)) state.SetIterationTime(*seconds);
    return Done{};
}

}  // namespace beset::bench
