// The size of a state, and application costs grow with the creatures in a fight and the conditions in a ruleset.
#include <beset/rules/loaded.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <deque>

#include "population.hpp"

namespace beset::bench {
namespace {

UntracedEncounter make_small_encounter() {
    UntracedEncounter encounter = generate_encounter(modular5e::rules, get_modular5e_conditions(), 8, 4);
    (void)*encounter.start();
    return encounter;
}

/// Also reports the size of the encounter, as the counter `bytes`.
Result<> time_copy_and_hash(benchmark::State& state) {
    const UntracedEncounter encounter = make_small_encounter();
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(UntracedEncounter{encounter}.hash());
    const UntracedEncounter::State& position = encounter.position();
    const auto count_bytes = [](const auto& list) { return list.size() * sizeof(list[0]); };
    state.counters["bytes"] =
        static_cast<double>(sizeof(UntracedEncounter) + count_bytes(position.creatures) + count_bytes(position.order) +
                            count_bytes(position.sights) + count_bytes(position.links));
    return Done{};
}

Result<> time_assign_and_hash(benchmark::State& state) {
    const UntracedEncounter encounter = make_small_encounter();
    UntracedEncounter::State destination = encounter.position();
    for ([[maybe_unused]] auto _ : state) {
        destination.assign(encounter.position());
        benchmark::DoNotOptimize(destination.hash());
    }
    return Done{};
}

/// Each creature has a tick, a clock on another's turn, and a repeat save that it cannot make.
Result<> time_turns(benchmark::State& state, int creature_count) {
    UntracedEncounter encounter{modular5e::rules};
    Rng rng{5};
    for (int i = 0; i < creature_count; ++i) (void)*encounter.add({.hp = max_amount});
    (void)*encounter.start();
    for (int i = 0; i < creature_count; ++i) {
        const auto creature_id = static_cast<CreatureId>(i);
        (void)*encounter.apply(creature_id, modular5e::bleeding, {.value = d(1, 4)});
        (void)*encounter.apply(creature_id, modular5e::poisoned, {.save = RepeatSave{d20::con, 30}});
        (void)*encounter.apply(
            creature_id, modular5e::slowed,
            {.until = {ClockKind::rounds, static_cast<CreatureId>(rng.die(creature_count) - 1), max_rounds}});
    }
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(encounter.next()->round);
    return Done{};
}

/// Conditions of one or two effects on attacks; a quarter also include an earlier one.
struct SyntheticRuleset {
    std::deque<std::string> name_storage;
    std::vector<Key> names;
    std::optional<LoadedRules> loaded;
    Registry<d20::System> rules{};

    explicit SyntheticRuleset(int count) {
        using namespace dsl;
        using d20::attack;
        Rng rng{6};
        std::vector<Node> nodes{rulebook().nodes[0]};
        for (int i = 0; i < count; ++i) {
            names.emplace_back(name_storage.emplace_back("condition-" + std::to_string(i)));
            Definition definition = condition(name_storage.back().c_str());
            for (int remaining = rng.die(2); remaining > 0; --remaining) {
                const Effect choices[] = {advantage(attack),
                                          disadvantage(attack),
                                          disadvantage(attack).with(static_cast<Ability>(rng.die(6))),
                                          advantage(attack).against_bearer(),
                                          disadvantage(attack).against_bearer().unless(within(5)),
                                          auto_critical(attack).against_bearer().when(within(5)),
                                          modify(attack, -rng.die(2)),
                                          halve(d20::stats::speed)};
                definition = definition.effect(choices[rng.die(std::size(choices)) - 1]);
            }
            if (i > 0 && rng.die(4) == 1)
                definition = definition.includes(name_storage[static_cast<std::size_t>(rng.die(i) - 1)].c_str());
            nodes.insert(nodes.end(), definition.nodes, definition.nodes + definition.nodes[0].size);
        }
        nodes[0].size = static_cast<std::uint32_t>(nodes.size());
        const Node* layers[] = {nodes.data()};
        rules =
            loaded.emplace(*LoadedRules::compile(d20::System::vocabulary, "synthetic", layers)).registry<d20::System>();
    }
};

Measurement measure_queries(int condition_count) {
    const auto body = [condition_count](benchmark::State& state) {
        const SyntheticRuleset synthetic{condition_count};
        return time_attack_queries(state, generate_encounter(synthetic.rules, synthetic.names, population_size, 8),
                                   generate_pairs(7));
    };
    return {std::to_string(condition_count), body};
}

Measurement measure_turns(int creature_count) {
    return {std::to_string(creature_count), [=](benchmark::State& state) { return time_turns(state, creature_count); }};
}

const RowRegistration scale_rows{
    {"state/copy and hash", {"beset", time_copy_and_hash}},
    {"state/assign and hash", {"beset", time_assign_and_hash}},
    {"scale/turn by creature count", measure_turns(1000), {measure_turns(10)}, max_ratio(2)},
    {"scale/query by condition count", measure_queries(1000), {measure_queries(50)}, max_ratio(2)},
};

}  // namespace
}  // namespace beset::bench
