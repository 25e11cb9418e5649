// The pack `abilities`: what it costs a fight that does not use it, and rolls and moves among many auras and reactions.
#include "battlefield.hpp"
#include "fights.hpp"

namespace beset::bench {
namespace {

/// An attack and a save, within one group.
Result<> time_rolls(benchmark::State& state, int creature_count) {
    Rng rng{11};
    UntracedEncounter encounter = make_battlefield(creature_count, rng);
    while (state.KeepRunningBatch(2)) {
        const int index = rng.die(creature_count) - 1;
        const auto actor = static_cast<CreatureId>(index);
        const auto target = static_cast<CreatureId>(index ^ 1);
        benchmark::DoNotOptimize(encounter.roll(d20::attack(actor, target).plus(5).dealing(d(1, 8) + 3))->total);
        benchmark::DoNotOptimize(encounter.roll(d20::save(target).with(d20::wis).against_dc(13))->total);
    }
    return Done{};
}

Result<> time_moves(benchmark::State& state, int creature_count) {
    Rng rng{12};
    UntracedEncounter encounter = make_battlefield(creature_count, rng);
    for ([[maybe_unused]] auto _ : state) {
        const int index = rng.die(creature_count) - 1;
        benchmark::DoNotOptimize(encounter.move_to(static_cast<CreatureId>(index), pick_point(index, rng))->done());
    }
    return Done{};
}

Row make_scale_row(const std::string& name, Result<> (*body)(benchmark::State&, int)) {
    const auto measure = [=](int count) {
        return Measurement{std::to_string(count), [=](benchmark::State& state) { return body(state, count); }};
    };
    return {name, measure(1000), {measure(10)}, max_ratio(2)};
}

Measurement measure_melee(const std::string& name, const Registry<d20::System>& (*get_rules)()) {
    return {name, [=](benchmark::State& state) {
                UntracedEncounter encounter{get_rules()};
                for (int index = 0; index < 8; ++index)
                    encounter.arm(*encounter.add({.hp = 30, .ac = 15, .to_hit = 5, .side = index / 4, .monster = true}),
                                  {{d(2, 6) + 3}});
                return time_simulation(state, Fight{encounter}, 1000);
            }};
}

const RowRegistration ability_rows{
    make_scale_row("abilities/roll by creature count", time_rolls),
    make_scale_row("abilities/move by creature count", time_moves),
    {"abilities/melee with the pack unused",
     measure_melee("pack", get_pack_rules),
     {measure_melee("srd52", []() -> const Registry<d20::System>& { return srd52::rules; })},
     max_ratio(1.1)},
};

}  // namespace
}  // namespace beset::bench
