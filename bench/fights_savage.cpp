// Simulated fights in the savage system.
#include <beset/rulesets/savage.hpp>

#include "fights.hpp"

namespace beset::bench {
namespace {

Result<> time_savage_melee(benchmark::State& state) {
    const auto apply_conditions = [](auto& encounter, CreatureId creature_id) {
        (void)*encounter.apply(creature_id, "fatigued");
        (void)*encounter.apply(creature_id, "shaken");
        (void)*encounter.apply(creature_id, "entangled", {.save = RepeatSave{savage::strength, 4}});
    };
    return time_afflicted_melee(state, savage::rules, {.fighting = 8}, {d(2, 6) + 1}, apply_conditions);
}

const RowRegistration savage_rows{{"fights/savage", {"beset", time_savage_melee}}};

}  // namespace
}  // namespace beset::bench
