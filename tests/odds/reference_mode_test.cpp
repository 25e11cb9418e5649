// A simulator reuses plans and skips work by the creatures' caches. In reference mode it does neither.
#include <beset/odds/simulate.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/rulesets/srd52.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

constexpr int creature_count = 5;

ConditionId pick_condition(const Rules& rules, Rng& rng) {
    return static_cast<ConditionId>(rng.die(static_cast<int>(rules.condition_count)) - 1);
}

Application<CreatureId> generate_application(const ConditionInfo& condition, Rng& rng) {
    Application<CreatureId> options{.from = static_cast<CreatureId>(rng.die(creature_count) - 1)};
    if (condition.needs(Input::dice)) options.value = d(1, 4);
    if (condition.needs(Input::number)) options.value = rng.die(10);
    if (condition.needs(Input::dc)) options.dc = 12;
    if (rng.die(2) == 1) options.rounds = rng.die(3);
    if (rng.die(2) == 1) options.save = RepeatSave{d20::con, 12};
    return options;
}

/// Characters and monsters on two sides, with random conditions, each of whom inflicts a random condition.
Fight<d20::System> generate_fight(const Registry<d20::System>& rules, Rng rng) {
    Encounter encounter{rules, rng};
    for (int index = 0; index < creature_count; ++index)
        REQUIRE(encounter.add({.hp = 10 + rng.die(20),
                               .attacks = rng.die(2),
                               .side = index % 2,
                               .monster = rng.die(2) == 1,
                               .flying = rng.die(3) == 1}));
    for (int index = 0; index < 2 * creature_count; ++index) {
        const ConditionInfo& condition = rules[pick_condition(rules, rng)];
        // A condition that needs a type, a place or a stat is an error, which changes nothing.
        (void)encounter.apply(static_cast<CreatureId>(index / 2), condition.name, generate_application(condition, rng));
    }
    if (rng.die(3) == 1) REQUIRE(encounter.set_sight(CreatureId{0}, CreatureId{1}, Sight::blocked));
    Fight fight{encounter};
    fight.round_limit = 8;
    for (int index = 0; index < creature_count; ++index) {
        constexpr const char* inflicted_names[] = {"prone", "grappled", "charmed", "frightened", "stunned"};
        fight.arm(static_cast<CreatureId>(index), {d(1, 8) + 2});
        fight.arm(static_cast<CreatureId>(index),
                  {.damage = d(1, 4),
                   .inflicts = {rules.find(inflicted_names[rng.die(5) - 1]), {}, Infliction::Until::target_ends}});
    }
    return fight;
}

}  // namespace

TEST_CASE("A simulated fight has the same result in reference mode") {
    const Registry<d20::System>& rules = *GENERATE(&srd52::rules, &modular5e::rules);
    const Registry<d20::System> reference_rules = make_reference_rules(rules);
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        INFO(rules.name << ", seed " << seed);
        const Fight<d20::System> fight = generate_fight(rules, Rng{seed});
        Fight<d20::System> reference_fight = fight;
        reference_fight.rules = &reference_rules;
        for (auto& creature : reference_fight.position.creatures) creature.conditions.cache = {};
        const Sweep sweep{.fights = 10, .seed = seed, .threads = 1};
        CHECK(simulate(fight, sweep).value() == simulate(reference_fight, sweep).value());
    }
}

}  // namespace BESET_TEST_FILE
