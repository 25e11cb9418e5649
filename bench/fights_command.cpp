// Simulated fights through `beset run` on one thread, against the hand-written program. Both times include start-up.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "fights.hpp"
#include "process.hpp"

namespace beset::bench {
namespace {

/// Runs the baseline program only on the first call for each workload.
Result<double> get_baseline_win_rate(FightWorkload workload) {
    static std::map<std::string, double> win_rates;
    if (!win_rates.contains(workload.name)) {
        const Result<ProcessResult> process = run_process({BESET_BASELINE_FIGHTS, workload.name});
        if (!process) return process.error();
        double nanoseconds = 0;
        std::istringstream{process->output} >> nanoseconds >> win_rates[workload.name];
    }
    return win_rates[workload.name];
}

Result<> time_fight_script(benchmark::State& state, FightWorkload workload) {
    const std::string path = fmt::format("{}/bench/fights/{}.beset", BESET_SOURCE_DIR, workload.name);
    const Result<ProcessResult> process = run_process({BESET_COMMAND, "run", "--json", path});
    if (!process) return process.error();
    std::istringstream lines{process->output};
    for (std::string line; std::getline(lines, line);) {
        const auto reply = nlohmann::json::parse(line, nullptr, false);
        if (!reply.contains("fights")) continue;
        if (const Result<> checked = check_win_rate(workload, reply.value("wins.a", 0.0)); !checked) return checked;
        return report_time(state, process->cpu_seconds, reply.value("fights", 0));
    }
    return make_error(Errc::bad_value, {path, " has no `simulate` command"});
}

Row make_fight_script_row(FightWorkload workload, Target target) {
    const auto body = [workload](benchmark::State& state) { return time_fight_script(state, workload); };
    return {std::string{"fights/"} + workload.name,
            {"beset", body, Timer::manual},
            {measure_baseline_fights(workload)},
            target};
}

const RowRegistration fight_script_rows{
    make_fight_script_row(duel_workload, max_ratio(5)),
    make_fight_script_row({"melee", 2'000'000}, max_ratio(4)),
    make_fight_script_row({"afflicted", 2'000'000}, max_ratio(5)),
};

}  // namespace

Measurement measure_baseline_fights(FightWorkload workload) {
    const auto body = [workload](benchmark::State& state) {
        return report_time(state, time_process({BESET_BASELINE_FIGHTS, workload.name}), workload.baseline_fight_count);
    };
    return {"hand-written", body, Timer::manual};
}

Result<> check_win_rate(FightWorkload workload, double win_rate) {
    // More than four standard deviations for the fewest fights that a script simulates, 200,000.
    constexpr double tolerance = 0.005;
    const Result<double> expected = get_baseline_win_rate(workload);
    if (!expected) return expected.error();
    if (std::abs(win_rate - *expected) <= tolerance) return Done{};
    return make_error(Errc::bad_value, {fmt::format("the win rate in '{}' is {:.4f}, but the baseline's is {:.4f}",
                                                    workload.name, win_rate, *expected)});
}

}  // namespace beset::bench
