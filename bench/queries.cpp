// Attack queries against hand-written masks, and applying and removing a condition.
#include <beset/play/component.hpp>
#include <beset/rules/loaded.hpp>
#include <beset/rulesets/modular5e.hpp>

#include "mask_baseline.hpp"

namespace beset::bench {
namespace {

/// The same creatures and pairs for beset and for the masks.
struct QueryFixture {
    UntracedEncounter encounter;
    std::vector<CreaturePair> pairs = generate_pairs(2);
    std::vector<mask_baseline::Creature> mask_creatures = mask_baseline::convert_creatures(encounter);

    explicit QueryFixture(const Registry<d20::System>& rules)
        : encounter{generate_encounter(rules, get_modular5e_conditions(), population_size, 1)} {}

    [[nodiscard]] Result<> check_answers() const {
        for (const CreaturePair& pair : pairs) {
            const mask_baseline::Answer expected = mask_baseline::query_attack(mask_creatures.data(), pair);
            if (!is_same_answer(expected, *encounter.ask(make_attack(pair))) ||
                !is_same_answer(expected, encounter.explain(make_attack(pair))->answer)) {
                return make_error(Errc::bad_value, {"beset and the hand-written masks give different answers"});
            }
        }
        return Done{};
    }
};

Result<> time_mask_queries(benchmark::State& state) {
    const QueryFixture fixture{modular5e::rules};
    return time_pairs(state, fixture.pairs, [creatures = fixture.mask_creatures.data()](const CreaturePair& pair) {
        return mask_baseline::query_attack(creatures, pair);
    });
}

Result<> time_checked_queries(benchmark::State& state, const Registry<d20::System>& rules) {
    const QueryFixture fixture{rules};
    if (const Result<> checked = fixture.check_answers(); !checked) return checked;
    return time_attack_queries(state, fixture.encounter, fixture.pairs);
}

Result<> time_built_in_queries(benchmark::State& state) { return time_checked_queries(state, modular5e::rules); }

Result<> time_loaded_queries(benchmark::State& state) {
    const Node* layers[] = {modular5e::rules.code};
    const LoadedRules loaded = *LoadedRules::compile(d20::System::vocabulary, "loaded", layers);
    return time_checked_queries(state, loaded.registry<d20::System>());
}

Result<> time_explanations(benchmark::State& state) {
    const QueryFixture fixture{modular5e::rules};
    if (const Result<> checked = fixture.check_answers(); !checked) return checked;
    return time_pairs(state, fixture.pairs,
                      [&](const CreaturePair& pair) { return fixture.encounter.explain(make_attack(pair)); });
}

/// Random conditions, each for a random creature that lacks it, so that removing it restores the creature.
struct ToggleFixture {
    struct Toggle {
        CreatureId creature_id;
        std::uint16_t condition_index;
    };

    const std::vector<Key>& names = get_modular5e_conditions();
    UntracedEncounter encounter = generate_encounter(modular5e::rules, names, population_size, 1);
    std::vector<Application<CreatureId>> applications;
    std::vector<Toggle> toggles;

    ToggleFixture() {
        Rng rng{3};
        for (const Key name : names)
            applications.push_back(
                generate_application(modular5e::rules[modular5e::rules.find(name)], population_size, rng));
        while (toggles.size() < pair_count) {
            const Toggle toggle{static_cast<CreatureId>(rng.die(population_size) - 1),
                                static_cast<std::uint16_t>(rng.die(static_cast<int>(names.size())) - 1)};
            if (!*encounter.has(toggle.creature_id, names[toggle.condition_index])) toggles.push_back(toggle);
        }
    }

    /// One iteration is one call of `apply_and_remove(creature_id, name, application)`.
    template <class ApplyAndRemove>
    Result<> time_toggles(benchmark::State& state, ApplyAndRemove apply_and_remove) const {
        while (state.KeepRunningBatch(pair_count)) {
            for (const auto [creature_id, index] : toggles)
                apply_and_remove(creature_id, names[index], applications[index]);
        }
        return Done{};
    }
};

Result<> time_component_toggles(benchmark::State& state) {
    const ToggleFixture fixture;
    auto creatures = fixture.encounter.position().creatures;
    return fixture.time_toggles(state, [&](CreatureId creature_id, Key name, const auto& application) {
        auto& creature = creatures[index_of(creature_id)];
        benchmark::DoNotOptimize(*attach(modular5e::rules, creature, name, application));
        benchmark::DoNotOptimize(*detach(modular5e::rules, creature, name));
    });
}

Result<> time_encounter_toggles(benchmark::State& state) {
    ToggleFixture fixture;
    return fixture.time_toggles(state, [&](CreatureId creature_id, Key name, const auto& application) {
        benchmark::DoNotOptimize(fixture.encounter.apply(creature_id, name, application)->done());
        benchmark::DoNotOptimize(fixture.encounter.remove(creature_id, name)->done());
    });
}

const RowRegistration query_rows{
    {"query/built-in rules", {"beset", time_built_in_queries}, {{"masks", time_mask_queries}}, max_ratio(4)},
    {"query/loaded rules", {"beset", time_loaded_queries}, {{"masks", time_mask_queries}}, max_ratio(4)},
    {"query/with explanation", {"beset", time_explanations}, {{"masks", time_mask_queries}}},
    {"apply and remove/component", {"beset", time_component_toggles}},
    {"apply and remove/Encounter", {"beset", time_encounter_toggles}},
};

}  // namespace
}  // namespace beset::bench
