// Simulated fights in the kronorus system.
#include <beset/rulesets/kronorus.hpp>

#include "fights.hpp"

namespace beset::bench {
namespace {

Result<> time_kronorus_melee(benchmark::State& state) {
    const auto apply_conditions = [](auto& encounter, CreatureId creature_id) {
        (void)*encounter.apply(creature_id, "regeneration", {.stacks = 3});
        (void)*encounter.apply(creature_id, "burning", {.flags = kronorus::fuel});
        (void)*encounter.apply(creature_id, "weak", {.stacks = 3, .save = RepeatSave{kronorus::endurance, 15}});
    };
    return time_afflicted_melee(state, kronorus::rules, {.hp = 60}, {d(1, 8)}, apply_conditions);
}

const RowRegistration kronorus_rows{{"fights/kronorus", {"beset", time_kronorus_melee}}};

}  // namespace
}  // namespace beset::bench
