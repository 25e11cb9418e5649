// Runs the rows with Google Benchmark, whose flags it takes, and appends each row's ratio to the reports.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "row.hpp"

namespace beset::bench {
namespace {

using BenchmarkRun = benchmark::BenchmarkReporter::Run;

void register_measurement(const Row& row, const Measurement& measurement) {
    const auto body = [&measurement](benchmark::State& state) {
        if (const Result<> result = measurement.body(state); !result)
            state.SkipWithError(result.error().message.c_str());
    };
    auto* registered = benchmark::RegisterBenchmark(row.get_benchmark_name(measurement).c_str(), body);
    registered->ComputeStatistics(
        "min", [](const std::vector<double>& times) { return *std::min_element(times.begin(), times.end()); });
    switch (measurement.timer) {
        case Timer::cpu: registered->MinTime(0.05); break;
        case Timer::wall: registered->MinTime(0.05)->UseRealTime(); break;
        case Timer::manual: registered->UseManualTime()->Iterations(1); break;
        case Timer::manual_once: registered->UseManualTime()->Iterations(1)->Repetitions(1); break;
    }
}

/// Sets the label and the counters of `run` from the two times.
void annotate_ratio(BenchmarkRun& run, Target target, double subject_time, double baseline_time) {
    const bool is_speedup = target.kind == Target::Kind::min_speedup;
    const double ratio = is_speedup ? baseline_time / subject_time : subject_time / baseline_time;
    run.counters["baseline_ns"] = baseline_time;
    run.counters["ratio"] = ratio;
    if (target.kind == Target::Kind::none) return;
    const bool is_met = is_speedup ? ratio >= target.limit : ratio <= target.limit;
    run.counters["target"] = target.limit;
    run.report_label = is_met ? "met" : "MISSED";
}

/// Adds to the output of `Reporter` one aggregate named `summary` for each row, from the fastest repetitions.
template <class Reporter>
class SummaryReporter : public Reporter {
public:
    using Reporter::Reporter;

    void ReportRuns(const std::vector<BenchmarkRun>& runs) override {
        // The `min` aggregate follows the repetitions, and replaces them. One repetition has no aggregates.
        for (const BenchmarkRun& run : runs) {
            if (run.run_type == BenchmarkRun::RT_Iteration || run.aggregate_name == "min")
                fastest_runs_.insert_or_assign(run.run_name.function_name, run);
        }
        Reporter::ReportRuns(runs);
    }

    void Finalize() override {
        std::vector<BenchmarkRun> summaries;
        for (const Row& row : get_rows()) {
            if (fastest_runs_.contains(row.get_benchmark_name(row.subject))) summaries.push_back(summarize_row(row));
        }
        Reporter::ReportRuns(summaries);
        Reporter::Finalize();
    }

private:
    /// In nanoseconds. Empty if the measurement was filtered out or skipped.
    [[nodiscard]] std::optional<double> find_time(const Row& row, const Measurement& measurement) const {
        const auto found = fastest_runs_.find(row.get_benchmark_name(measurement));
        if (found == fastest_runs_.end() || found->second.real_accumulated_time <= 0) return std::nullopt;
        const BenchmarkRun& run = found->second;
        return measurement.timer == Timer::cpu ? run.GetAdjustedCPUTime() : run.GetAdjustedRealTime();
    }

    [[nodiscard]] BenchmarkRun summarize_row(const Row& row) const {
        BenchmarkRun summary = fastest_runs_.at(row.get_benchmark_name(row.subject));
        summary.run_name = {};
        summary.run_name.function_name = row.name;
        summary.run_type = BenchmarkRun::RT_Aggregate;
        summary.aggregate_name = "summary";
        // Both columns show the time that the ratio uses.
        if (row.subject.timer == Timer::cpu) summary.real_accumulated_time = summary.cpu_accumulated_time;
        summary.cpu_accumulated_time = summary.real_accumulated_time;
        const std::optional<double> subject_time = find_time(row, row.subject);
        if (!subject_time || row.baselines.empty()) return summary;
        std::vector<double> baseline_times;
        for (const Measurement& baseline : row.baselines) {
            const std::optional<double> time = find_time(row, baseline);
            if (!time) {
                summary.report_label = fmt::format("NO RATIO: baseline '{}' was not measured", baseline.name);
                return summary;
            }
            baseline_times.push_back(*time);
        }
        annotate_ratio(summary, row.target, *subject_time,
                       *std::min_element(baseline_times.begin(), baseline_times.end()));
        return summary;
    }

    std::map<std::string, BenchmarkRun> fastest_runs_;
};

int run_benchmarks(int argc, char** argv) {
    // The defaults come first, so that the caller's flags override them.
    std::vector<std::string> arguments{argv[0], "--benchmark_repetitions=5",
                                       "--benchmark_enable_random_interleaving=true",
                                       "--benchmark_display_aggregates_only=true", "--benchmark_out=bench.json"};
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    std::vector<char*> pointers;
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    int argument_count = static_cast<int>(pointers.size());
    pointers.push_back(nullptr);
    benchmark::Initialize(&argument_count, pointers.data());
    if (benchmark::ReportUnrecognizedArguments(argument_count, pointers.data())) return 2;

    for (const Row& row : get_rows()) {
        register_measurement(row, row.subject);
        for (const Measurement& baseline : row.baselines) register_measurement(row, baseline);
    }
    SummaryReporter<benchmark::ConsoleReporter> console_reporter{benchmark::ConsoleReporter::OO_None};
    SummaryReporter<benchmark::JSONReporter> json_reporter;
    const std::size_t benchmark_count = benchmark::RunSpecifiedBenchmarks(&console_reporter, &json_reporter);
    benchmark::Shutdown();
    return benchmark_count == 0 ? 2 : 0;
}

}  // namespace
}  // namespace beset::bench

int main(int argc, char** argv) { return beset::bench::run_benchmarks(argc, argv); }
