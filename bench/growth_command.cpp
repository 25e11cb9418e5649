// The features of the command, each at a typical size and at ten times that: one unit of work must cost about the same.
#include <fmt/format.h>

#include <algorithm>
#include <beset/dice/rng.hpp>
#include <cmath>
#include <optional>

#include "process.hpp"
#include "row.hpp"
#include "synthetic_files.hpp"

namespace beset::bench {
namespace {

/// `pattern` once for each number below `count`, which is its `{0}`. `{1}` counts down.
std::string repeat_line(int count, std::string_view pattern) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, count - 1 - i) + '\n';
    return text;
}

std::string generate_setup(int count, const std::string& rules = "modular5e", const std::string& sheet = "hp=1000000") {
    return "rules " + rules + "\nseed 1\n" + repeat_line(count, "add c{0} " + sheet);
}

/// Two sides that fight by themselves.
std::string generate_battle(int count, const std::string& rules, const std::string& sheet) {
    std::string text = generate_setup(0, rules);
    for (int i = 0; i < count; ++i) text += fmt::format("add c{} side=s{} {}\n", i, i % 2, sheet);
    return text + "start\n";
}

/// A duel in which about `state_count` pairs of hit points are reachable: exact odds have a state for each.
std::string generate_duel(int state_count) {
    return generate_battle(2, "srd52",
                           fmt::format("monster=yes hp={} damage=2d6+3", std::lround(std::sqrt(state_count))));
}

std::string generate_mixed_play(int count) {
    constexpr const char* conditions[] = {"prone", "poisoned", "restrained", "slowed"};
    Rng rng{1};
    std::string text = generate_setup(10) + "start\n";
    for (int i = 0; i < count; i += 5) {
        const int actor = rng.die(10) - 1;
        text += fmt::format(
            "apply c{0} {2}\nask attack c{0} c{1}\nroll attack c{0} c{1} damage=1d8\nremove c{0} {2}\nnext\n", actor,
            (actor + rng.die(9)) % 10, conditions[rng.die(4) - 1]);
    }
    return text;
}

/// The minimum of several runs, so that subtracting it does not make a short time negative.
double get_start_up_seconds() {
    static const double min_seconds = [] {
        double seconds = 1;
        for (int run = 0; run < 10; ++run) seconds = std::min(seconds, *time_process({BESET_COMMAND, "--version"}));
        return seconds;
    }();
    return min_seconds;
}

/// Runs `beset` with `arguments`, in which `FILE` stands for a file of `generate_input(size)`. Start-up is subtracted.
Row make_command_row(const std::string& name, int base_size, const std::function<std::string(int)>& generate_input,
                     const std::vector<std::string>& arguments = {"run", "FILE"}) {
    const auto body = [=](benchmark::State& state, int size) -> Result<> {
        const bool is_script = arguments.front() == "run" || arguments.front() == "worth";
        const TemporaryFile file{is_script ? "input.beset" : "input.json", generate_input(size)};
        std::vector<std::string> command{BESET_COMMAND};
        for (const std::string& argument : arguments) command.push_back(argument == "FILE" ? file.path : argument);
        const Result<double> total_seconds = time_process(command);
        if (!total_seconds) return total_seconds.error();
        return report_time(state, *total_seconds - get_start_up_seconds(), size);
    };
    return make_growth_row("command/" + name, base_size, body, Timer::manual);
}

Measurement measure_start_up(const std::string& name, const std::string& program) {
    const auto body = [program](benchmark::State& state) {
        return report_time(state, time_process({program, "--version"}));
    };
    return {name, body, Timer::manual};
}

/// Returns the path of a file of `text`, which exists until the next call.
const std::string& write_data_file(const std::string& text) {
    static std::optional<TemporaryFile> file;
    return file.emplace("data.json", text).path;
}

const RowRegistration command_growth_rows{
    make_command_row("line of mixed play", 10'000, generate_mixed_play),
    make_command_row("line with --json", 10'000, generate_mixed_play, {"run", "--json", "FILE"}),
    make_command_row("damage and undo", 10'000,
                     [](int n) { return generate_setup(1) + repeat_line(n, "damage c0 1") + repeat_line(n, "undo"); }),
    make_command_row("creature saved and loaded", 200,
                     [](int n) {
                         return generate_setup(n) + repeat_line(n, "apply c{0} prone") +
                                fmt::format("save {0}\nload {0}\n", write_data_file(""));
                     }),
    make_command_row("monster read and added", 300,
                     [](int n) {
                         return "rules srd51\nbestiary " + write_data_file(generate_bestiary(n)) + '\n' +
                                repeat_line(n, "add c{0} like=m{0}");
                     }),
    make_command_row("creature on two clocks", 1000,
                     [](int n) {
                         return generate_setup(n) + "start\n" +
                                repeat_line(n, "apply c{0} slowed until=end:c{1}\napply c{0} slowed until=end:c{0}") +
                                repeat_line(n, "next");
                     }),
    make_command_row("target of one concentration", 1000,
                     [](int n) {
                         return generate_setup(n) + repeat_line(n, "apply c{0} slowed from=c0 concentration=same") +
                                repeat_line(n, "remove c{0} slowed");
                     }),
    make_command_row(
        "odds of an attack in savage", 20,
        [](int n) { return generate_setup(2, "savage", "") + repeat_line(n, "odds attack c0 c1 damage=2d6"); }),
    make_command_row(
        "odds of an attack in kronorus", 1000,
        [](int n) { return generate_setup(2, "kronorus", "") + repeat_line(n, "odds attack c0 c1 damage=2d6"); }),
    make_command_row("fighter in 1,000 simulated fights", 8,
                     [](int n) {
                         return generate_battle(n, "srd52", "monster=yes hp=30 damage=2d6+3") +
                                "simulate 1000 threads=1\n";
                     }),
    make_command_row("exact duel per pair of hit points", 900, [](int n) { return generate_duel(n) + "odds fight\n"; }),
    make_command_row("worth per pair of hit points", 900, generate_duel, {"worth", "FILE", "c0"}),
    make_command_row("lint per condition", 400, generate_rule_file, {"lint", "FILE"}),
    make_command_row("export per condition", 400, generate_rule_file, {"export", "FILE"}),
    make_command_row("describe per condition", 400, generate_rule_file, {"describe", "FILE"}),
    make_command_row("diff per condition", 400, generate_rule_file, {"diff", "FILE", "FILE"}),
    {"command/start-up", measure_start_up("beset", BESET_COMMAND), {measure_start_up("compiler", BESET_COMPILER)}},
};

}  // namespace
}  // namespace beset::bench
