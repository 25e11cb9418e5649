// For ThreadSanitizer: threads share one ruleset and one fight, and must give the same tally as one thread.
#include <beset/odds/simulate.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <cstdio>
#include <thread>

int main() {
    using namespace beset;
    Encounter encounter{modular5e::rules};
    const auto ana = *encounter.add({.hp = 30, .ac = 15, .to_hit = 5, .side = 1});
    const auto orc = *encounter.add({.hp = 30, .ac = 13, .to_hit = 5, .side = 2});
    if (!encounter.apply(orc, "bleeding", {.value = d(1, 4), .save = RepeatSave{d20::con, 15}})) return 1;
    Fight fight{encounter};
    fight.arm(ana, {.damage = d(1, 8) + 3, .inflicts = {.condition = modular5e::rules.find("prone")}});
    fight.arm(orc, {.damage = d(1, 12) + 3});

    // Queries may run concurrently with the simulation and with each other.
    const auto run_queries = [&] {
        for (int i = 0; i < 1000; ++i) (void)encounter.explain(d20::attack(ana, orc));
    };
    std::thread query_thread{run_queries};
    run_queries();
    int report_count = 0;
    const auto parallel_tally =
        simulate(fight, {.fights = 600, .threads = 4, .progress = [&](std::uint64_t) { ++report_count; }});
    query_thread.join();

    const auto serial_tally = simulate(fight, {.fights = 600});
    const bool is_equal = parallel_tally->wins == serial_tally->wins && parallel_tally->dead == serial_tally->dead &&
                          parallel_tally->last_round == serial_tally->last_round;
    std::puts(is_equal ? "four threads agree with one" : "four threads disagree with one");
    return is_equal && report_count > 0 ? 0 : 1;
}
