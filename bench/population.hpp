// Random creatures and random pairs of them, for the rows that time queries.
#pragma once

#include <beset/play/encounter.hpp>
#include <beset/systems/d20.hpp>
#include <vector>

#include "row.hpp"

namespace beset::bench {

using UntracedEncounter = Encounter<d20::System, Rng, NoTrace>;

inline constexpr int population_size = 1000;
inline constexpr int pair_count = 100'000;

struct CreaturePair {
    CreatureId actor;
    CreatureId target;
    Ability ability;
    std::uint8_t distance;
};

/// A valid value for each input that `condition` needs.
Application<CreatureId> generate_application(const ConditionInfo& condition, int creature_count, Rng& rng);

/// Creatures with 0 to 4 conditions each, drawn uniformly from `names`.
UntracedEncounter generate_encounter(const Registry<d20::System>& rules, const std::vector<Key>& names,
                                     int creature_count, std::uint64_t seed);

/// `pair_count` pairs of different creatures among `population_size`.
std::vector<CreaturePair> generate_pairs(std::uint64_t seed);

/// Every condition of modular5e that the host can apply to a healthy creature.
const std::vector<Key>& get_modular5e_conditions();

inline Roll<CreatureId> make_attack(const CreaturePair& pair) {
    return {.kind = d20::attack,
            .actor = pair.actor,
            .target = pair.target,
            .situation = {.ability = pair.ability, .distance = pair.distance}};
}

/// One iteration is one call of `query(pair)`, whose result is kept from the optimiser.
template <class Query>
Result<> time_pairs(benchmark::State& state, const std::vector<CreaturePair>& pairs, Query query) {
    while (state.KeepRunningBatch(pair_count)) {
        for (const CreaturePair& pair : pairs) {
            auto answer = query(pair);
            benchmark::DoNotOptimize(&answer);
            benchmark::ClobberMemory();
        }
    }
    return Done{};
}

Result<> time_attack_queries(benchmark::State& state, const UntracedEncounter& encounter,
                             const std::vector<CreaturePair>& pairs);

}  // namespace beset::bench
