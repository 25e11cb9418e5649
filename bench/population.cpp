#include "population.hpp"

namespace beset::bench {

Application<CreatureId> generate_application(const ConditionInfo& condition, int creature_count, Rng& rng) {
    Application<CreatureId> application;
    if (condition.needs(Input::source)) application.from = static_cast<CreatureId>(rng.die(creature_count) - 1);
    if (condition.needs(Input::dice)) application.value = d(1, 2 + 2 * rng.die(3));
    if (condition.needs(Input::number)) application.value = 10;
    if (condition.needs(Input::dc)) application.dc = 10 + rng.die(8);
    return application;
}

UntracedEncounter generate_encounter(const Registry<d20::System>& rules, const std::vector<Key>& names,
                                     int creature_count, std::uint64_t seed) {
    Rng rng{seed};
    UntracedEncounter encounter{rules};
    for (int i = 0; i < creature_count; ++i) (void)*encounter.add({.hp = 1'000'000});
    for (int i = 0; i < creature_count; ++i) {
        for (int remaining = rng.die(5) - 1; remaining > 0; --remaining) {
            const Key name = names[static_cast<std::size_t>(rng.die(static_cast<int>(names.size())) - 1)];
            const auto creature_id = static_cast<CreatureId>(i);
            if (!*encounter.has(creature_id, name))
                (void)*encounter.apply(creature_id, name,
                                       generate_application(rules[rules.find(name)], creature_count, rng));
        }
    }
    return encounter;
}

std::vector<CreaturePair> generate_pairs(std::uint64_t seed) {
    Rng rng{seed};
    std::vector<CreaturePair> pairs(pair_count);
    for (CreaturePair& pair : pairs) {
        const int actor = rng.die(population_size) - 1;
        pair = {static_cast<CreatureId>(actor),
                static_cast<CreatureId>((actor + rng.die(population_size - 1)) % population_size),
                static_cast<Ability>(rng.die(6)), static_cast<std::uint8_t>(rng.die(2) == 1 ? 5 : 5 * rng.die(12))};
    }
    return pairs;
}

const std::vector<Key>& get_modular5e_conditions() {
    static const std::vector<Key> names{
        "addled",     "baned",       "bewildered", "blessed",       "bleeding",    "burning",     "clumsy",
        "dazed",      "defenceless", "distracted", "enfeebled",     "entangled",   "frozen",      "immobilised",
        "impaired",   "incorporeal", "infested",   "marked",        "off-balance", "shocked",     "sickened",
        "slowed",     "staggered",   "vulnerable", "weakened",      "blinded",     "charmed",     "deafened",
        "frightened", "grappled",    "hidden",     "incapacitated", "invisible",   "paralyzed",   "petrified",
        "poisoned",   "prone",       "restrained", "stunned",       "surprised",   "unconscious", "exhaustion"};
    return names;
}

Result<> time_attack_queries(benchmark::State& state, const UntracedEncounter& encounter,
                             const std::vector<CreaturePair>& pairs) {
    return time_pairs(state, pairs,
                      [&encounter](const CreaturePair& pair) { return encounter.ask(make_attack(pair)); });
}

}  // namespace beset::bench
