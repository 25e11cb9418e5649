// Exact odds: of a whole duel, and of one attack.
#include <beset/odds/exact.hpp>
#include <beset/rulesets/srd52.hpp>

#include "fights.hpp"
#include "odds_peers.hpp"

namespace beset::bench {
namespace {

Result<> time_exact_duel(benchmark::State& state) {
    const Fight fight = make_duel();
    if (const Result<> checked = check_win_rate(duel_workload, odds_of(fight)->wins[0]); !checked) return checked;
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(odds_of(fight)->residual);
    return Done{};
}

/// An attack with advantage at +5+1d4 against AC 15, for 2d6+3.
struct AdvantageAttack {
    Encounter<d20::System, Rng, NoTrace> encounter{srd52::rules, Rng{1}, NoTrace{}};
    CreatureId attacker = *encounter.add();
    CreatureId target = *encounter.add({.hp = 100, .ac = 15});
    Roll<CreatureId> roll = d20::attack(attacker, target).plus(5).dealing(d(2, 6) + 3);

    AdvantageAttack() {
        (void)*encounter.apply(attacker, "blessed", {.value = d(1, 4)});
        (void)*encounter.apply(target, "restrained");
    }
};

Result<> time_attack_odds(benchmark::State& state) {
    const AdvantageAttack attack;
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(odds_of(attack.encounter, attack.roll)->success);
    return Done{};
}

double compute_mean_damage() {
    const AdvantageAttack attack;
    return odds_of(attack.encounter, attack.roll)->dealt.mean();
}

/// The same attack. A natural 20 rolls the dice twice, and a natural 1 misses.
const PeerExpressions peer_attack{"attack",
                                  "let n = sum(high 1 2#d20) in if == 20 n then sum(4#d6)+3 else if == 1 n then 0 "
                                  "else if >= 15 (n+5+d4) then sum(2#d6)+3 else 0"};

const RowRegistration exact_rows{
    // No slower than version 0.1.0, which takes as long as 62,000 hand-written duels.
    {"exact/duel", {"beset", time_exact_duel}, {measure_baseline_fights(duel_workload)}, max_ratio(62'000)},
    {"distribution/attack with advantage",
     {"beset", time_attack_odds},
     measure_peers(peer_attack, compute_mean_damage)},
};

}  // namespace
}  // namespace beset::bench
