// The features of the library, each at a typical size and at ten times that: one unit of work must cost about the same.
#include <beset/json/bestiary.hpp>
#include <beset/json/rules.hpp>
#include <beset/json/save.hpp>
#include <beset/play/history.hpp>
#include <beset/play/referee.hpp>
#include <beset/rulesets/modular5e.hpp>

#include "language.hpp"
#include "population.hpp"
#include "synthetic_files.hpp"

namespace beset::bench {
namespace {

/// Times `process_batch()`, which does `unit_count` units of work and returns a `Result`.
template <class ProcessBatch>
Result<> time_batches(benchmark::State& state, int unit_count, ProcessBatch process_batch) {
    while (state.KeepRunningBatch(unit_count)) {
        if (const auto result = process_batch(); !result) return result.error();
    }
    return Done{};
}

UntracedEncounter make_encounter(int creature_count) {
    return generate_encounter(modular5e::rules, get_modular5e_conditions(), creature_count, 9);
}

Result<> time_rule_loading(benchmark::State& state, int count) {
    const std::string text = generate_rule_file(count);
    return time_batches(state, count, [&] {
        return json::parse_rules(text, "synthetic.json", {cli::language().catalogue.rulesets()});
    });
}

Result<> time_bestiary_parsing(benchmark::State& state, int count) {
    const std::string text = generate_bestiary(count);
    return time_batches(state, count, [&] { return json::Bestiary::parse(text); });
}

Result<> time_save_and_load(benchmark::State& state, int count) {
    UntracedEncounter encounter = make_encounter(count);
    return time_batches(state, count,
                        [&] { return json::Save::parse(*json::save_text(encounter))->restore(encounter); });
}

Result<> time_undo(benchmark::State& state, int count) {
    UntracedEncounter encounter = make_encounter(10);
    while (state.KeepRunningBatch(count)) {
        History<UntracedEncounter> history;
        for (int i = 0; i < count; ++i) {
            (void)*encounter.damage(static_cast<CreatureId>(i % 10), 1);
            history.record(encounter);
        }
        while (history.undo(encounter)) continue;
    }
    return Done{};
}

/// A host that keeps its creatures in a list, and has none of the optional members of a world.
struct MinimalHost {
    using Id = CreatureId;

    std::vector<UntracedEncounter::State::Member> creatures;

    [[nodiscard]] bool contains(Id creature_id) const { return index_of(creature_id) < creatures.size(); }
    [[nodiscard]] const auto& load(Id creature_id) const { return creatures[index_of(creature_id)]; }
    void store(Id creature_id, const UntracedEncounter::State::Member& creature) {
        creatures[index_of(creature_id)].assign(creature);
    }
    static Sight sight(Id /*from*/, Id /*to*/) { return Sight::clear; }
    static std::optional<int> distance(Id /*from*/, Id /*to*/) { return std::nullopt; }
    static std::optional<Id> turn() { return std::nullopt; }

    template <class Visit>
    void each(Visit visit) const {
        for (std::size_t i = 0; i < creatures.size(); ++i) visit(static_cast<Id>(i));
    }
};

Result<> time_referee(benchmark::State& state, int count) {
    MinimalHost host{make_encounter(count).position().creatures};
    Referee referee{modular5e::rules, host};
    return time_batches(state, count, [&] { return referee.begin_combat(); });
}

const RowRegistration library_growth_rows{
    make_growth_row("library/condition loaded", 400, time_rule_loading),
    make_growth_row("library/monster read", 300, time_bestiary_parsing),
    make_growth_row("library/creature saved and loaded", 200, time_save_and_load),
    make_growth_row("library/damage and undo", 1000, time_undo),
    make_growth_row("library/creature in a Referee command", 200, time_referee),
};

}  // namespace
}  // namespace beset::bench
