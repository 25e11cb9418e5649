// Checks the invariants of a ruleset in seeded random fights; docs/testing.md lists them. It needs no test framework:
//
//     const auto report = beset::testing::conform(my_rules);
//     if (!report.passed()) std::fputs(report.text().c_str(), stderr);
#pragma once

#include <beset/detail/testing/host_fight.hpp>
#include <beset/detail/testing/invariant.hpp>
#include <beset/detail/testing/padding.hpp>
#include <beset/detail/testing/random_fight.hpp>

namespace beset::testing {

/// The options of `conform`. Equal plans and rules give equal reports on every compiler.
struct Plan {
    std::uint64_t seed = 1;          ///< Each fight's seed is drawn from it.
    int fights = 20;                 ///< How many to play at most.
    int moves = 150;                 ///< The number of commands in each fight.
    std::size_t max_violations = 3;  ///< No further fight starts once there are this many violations.
    bool keep_transcript = false;    ///< Whether to fill `Report::transcript`.
};

/// The result of `conform`.
struct Report {
    std::int64_t fight_count = 0;                     ///< Those that were played.
    std::int64_t command_count = 0;                   ///< In all the fights.
    std::int64_t refusal_count = 0;                   ///< Commands that the rules refused.
    std::int64_t error_count = 0;                     ///< Commands that gave an error; some are invalid on purpose.
    std::int64_t check_counts[invariant_count] = {};  ///< How often each `Invariant` was checked.
    std::vector<Violation> violations;                ///< At most one for each fight.
    std::uint64_t signature = 0;  ///< A hash of the transcript. For one plan, it changes only when play does.
    std::string transcript;       ///< Each command, its events and the state after it, if `Plan::keep_transcript`.

    /// Whether there is no violation.
    [[nodiscard]] bool passed() const { return violations.empty(); }

    /// Each violation as a script that ends with the invariant and the message in comments; empty if `passed()`. Unless
    /// `ruleset` is empty, each script starts with a `rules` line that names it.
    [[nodiscard]] std::string text(std::string_view ruleset = {}) const {
        std::string result;
        for (const Violation& violation : violations) {
            if (!ruleset.empty()) result.append("rules \"").append(ruleset).append("\"\n");
            result.append(violation.script)
                .append("# broken: ")
                .append(invariant_descriptions[index_of(violation.invariant)]);
            for (const char character : '\n' + violation.message) {
                result += character;
                if (character == '\n') result += "# ";
            }
            result += '\n';
        }
        return result;
    }
};

/// Serializes an encounter and returns a new one loaded from the result. `json::save_and_load` is one.
template <class System>
using RoundTrip = Result<Encounter<System, ScriptedDice>> (*)(const Encounter<System, ScriptedDice>&);

namespace detail {

inline void add_fight(Report& report, const FightLog& log, bool keep_transcript) {
    constexpr std::uint64_t fnv_prime = 0x100000001b3;
    ++report.fight_count;
    report.refusal_count += log.refusal_count;
    report.error_count += log.error_count;
    for (std::size_t i = 0; i < invariant_count; ++i) report.check_counts[i] += log.check_counts[i];
    if (log.violation) report.violations.push_back(*log.violation);
    if (keep_transcript) report.transcript += log.header;
    for (const std::string& entry : log.transcript) {
        ++report.command_count;
        report.signature = (report.signature ^ name_hash(entry)) * fnv_prime;
        if (keep_transcript) report.transcript += entry;
    }
}

}  // namespace detail

/// Plays `plan.fights` random fights under `rules`, and reports each that violates an `Invariant`. A fight stops at its
/// first violation. `Invariant::round_trip` is checked only if `round_trip` is not null.
template <class System>
Report conform(const Registry<System>& rules, const Plan& plan = {}, RoundTrip<System> round_trip = nullptr) {
    const Result<LoadedRules> padded_rules = detail::pad_rules(rules);
    // Padding fails only for rules at the size limit, which already have more than 64 conditions.
    const Registry<System> reference_rules =
        make_reference_rules(padded_rules ? padded_rules->template registry<System>() : rules);
    Report report;
    Rng seeds{plan.seed};
    while (report.fight_count < plan.fights && report.violations.size() < plan.max_violations) {
        const detail::FightOptions options{report.fight_count + 1, seeds.next() >> 34U, plan.moves};
        const detail::FightLog log = detail::run_random_fight(rules, &reference_rules, round_trip, options);
        detail::add_fight(report, log, plan.keep_transcript);
    }
    return report;
}

/// The options of `compare_with_host`. Equal options and rules give equal reports.
struct HostComparisonOptions {
    std::uint64_t seed = 1;   ///< Of the commands and the dice.
    int fight_count = 20;     ///< How many fights to play.
    int command_count = 150;  ///< In each fight, including those that add creatures.
    int creature_count = 3;   ///< A creature is added whenever a fight has fewer than this, or than 1.
};

/// The result of `compare_with_host`.
struct HostComparisonReport {
    std::int64_t command_count = 0;   ///< Commands that were compared.
    std::int64_t snapshot_count = 0;  ///< Snapshots that were compared.
    std::int64_t undo_count = 0;      ///< Commands that `History` undid.
    std::int64_t failure_count = 0;   ///< Commands that were made to fail, by too few dice or a refused `store`.
    /// The first fight that differs, as a script without its `rules` line that ends with the difference in comments.
    std::string difference;

    /// Whether there is no difference.
    [[nodiscard]] bool passed() const { return difference.empty(); }
};

namespace detail {

template <class Game, class System>
HostComparisonReport compare_with_game(const Registry<System>& rules, const HostComparisonOptions& options) {
    HostComparisonReport report;
    Rng seeds{options.seed};
    for (int index = 0; index < options.fight_count && report.passed(); ++index) {
        const HostFightLog log = HostFight<System, Game>{rules, seeds.next() >> 34U}.run_commands(
            options.command_count, static_cast<std::size_t>(greater(options.creature_count, 1)));
        report.command_count += log.command_count;
        report.snapshot_count += log.snapshot_count;
        report.undo_count += log.undo_count;
        report.failure_count += log.failure_count;
        if (!log.difference.empty()) report.difference = log.script + log.difference;
    }
    return report;
}

}  // namespace detail

/// Plays the random commands of `conform`, with equal dice, on an `Encounter` and through a `Referee`, and compares
/// results, records, errors and states until the first difference. On some commands it also checks `take_snapshot`,
/// `History`, `list_actions`, and that a failed command stores nothing. It instantiates the engine for a
/// world of its own, so `conform` does not call it.
template <class System>
[[nodiscard]] HostComparisonReport compare_with_host(const Registry<System>& rules,
                                                     const HostComparisonOptions& options = {}) {
    return detail::compare_with_game<detail::HostGame<System>>(rules, options);
}

}  // namespace beset::testing
