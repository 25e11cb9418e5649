// Simulated duels in the d20 system, through the library.
#include <beset/rulesets/srd52.hpp>

#include "fights.hpp"

namespace beset::bench {
namespace {

Measurement measure_duels(unsigned thread_count) {
    const auto body = [thread_count](benchmark::State& state) {
        return time_simulation(state, make_duel(), 2'000'000, thread_count);
    };
    return {"threads:" + std::to_string(thread_count), body, Timer::wall};
}

const RowRegistration d20_rows{{"fights/two threads", measure_duels(2), {measure_duels(1)}, min_speedup(1.8)}};

}  // namespace

Fight<d20::System> make_duel() {
    constexpr Dice damage = d(2, 6) + 3;
    Encounter encounter{srd52::rules, Rng{1}, NoTrace{}};
    d20::Sheet sheet{.hp = 30, .ac = 15, .to_hit = 5, .monster = true};
    const CreatureId first = *encounter.add(sheet);
    sheet.side = 1;
    const CreatureId second = *encounter.add(sheet);
    (void)*encounter.start({first, second});
    return Fight{encounter}.arm(first, {damage}).arm(second, {damage});
}

}  // namespace beset::bench
