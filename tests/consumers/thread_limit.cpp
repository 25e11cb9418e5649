// Prints the tally of a simulation on 256 threads, which must not change when few of them can be started.
#include <beset/odds/simulate.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/srd52.hpp>
#include <iostream>

int main() {
    using namespace beset;
    Encounter encounter{srd52::rules};
    const auto ana = *encounter.add({.hp = 20, .side = 1});
    const auto orc = *encounter.add({.hp = 20, .side = 2});
    Fight fight{encounter};
    fight.arm(ana, {.damage = d(1, 8)}).arm(orc, {.damage = d(1, 8)});
    const Tally tally = *simulate(fight, {.fights = 2000, .threads = max_threads});
    std::cout << tally.fights << ' ' << tally.wins[0] << ' ' << tally.wins[1] << '\n';
    return tally.fights == 2000 ? 0 : 1;
}
