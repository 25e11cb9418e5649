#include <beset/odds/exact.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/srd52.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

namespace hit_dependencies {

using namespace dsl;
using namespace d20;

/// Each makes a hit's outcome depend on more than its target, or on the attacker's conditions.
constexpr auto book = rulebook(
    condition("thorny").on(harmed, on(other, lose(1))), condition("thirsty").on(rolled, when(amount > 0), heal(1)),
    condition("desperate").effect(modify(damage_dealt, 2).when(stat(stats::hp) < 4)),
    condition("mighty").effect(modify(damage_dealt, 1)),
    condition("fickle").on(turn_end, branch(has("mighty"), shed("mighty"), gain("mighty"))),
    condition("spiteful").on(harmed, when(stat(stats::hp).of(other) < 4), heal(1)),
    condition("mourned").on(died, each_ally(gain("mighty"))),
    condition("brittle").on(harmed, when(is(Flag::critical_hit)), lose(2)),
    condition("jinxed").on(acted, when(natural == 15), die()),
    condition("tethered").takes(Input::source).lasts_while(!dead.of(source)).effect(modify(stats::ac, 5)));

constexpr const auto& rules = registry<System, "hit_dependencies", definitions::base, definitions::srd, book>;

}  // namespace hit_dependencies

/// The default policy. If `disables_cache`, it reads the attacker's sheet after acting, so that no hit is cached.
struct ReadingPolicy {
    bool disables_cache;

    template <class Run>
    void operator()(Actor<Run>& actor) const {
        WeakestFirst{}(actor);
        if (disables_cache) (void)actor.oracle().load(actor.who());
    }
};

Fight<d20::System> make_random_fight(Rng& rng) {
    constexpr const char* names[] = {"thorny",   "thirsty", "desperate", "fickle",
                                     "spiteful", "mourned", "brittle",   "tethered"};
    Encounter encounter{hit_dependencies::rules};
    std::vector<CreatureId> order;
    for (int i = 0; i < 3; ++i)
        order.push_back(*encounter.add({.hp = 3 + rng.die(3), .to_hit = 2, .side = i % 2, .monster = true}));
    const auto pick_creature = [&] { return order[static_cast<std::size_t>(rng.die(3) - 1)]; };
    for (int remaining = rng.die(3); remaining > 0; --remaining)
        REQUIRE(
            encounter.apply(pick_creature(), names[rng.die(std::size(names)) - 1], {.from = pick_creature()})->done());
    REQUIRE(encounter.start(order));

    Fight fight{encounter, std::vector<Routine>(3, {Attack{d(1, 3)}})};
    fight.round_limit = 3;
    if (rng.die(3) == 1) {
        fight.routines[1][0].inflicts = {hit_dependencies::rules.find("poisoned"), RepeatSave{d20::con, 12},
                                         Infliction::Until::attacker_starts};
    }
    return fight;
}

}  // namespace

TEST_CASE("The hit-outcome cache changes no odds") {
    Rng rng{11};
    for (int trial = 0; trial < 16; ++trial) {
        CAPTURE(trial);
        const Fight fight = make_random_fight(rng);
        const FightOdds cached = *odds_of(fight, {}, ReadingPolicy{false});
        const FightOdds uncached = *odds_of(fight, {}, ReadingPolicy{true});
        REQUIRE(std::abs(cached.wins[0] - uncached.wins[0]) < 1e-9);
        REQUIRE(std::abs(cached.rounds() - uncached.rounds()) < 1e-9);
        for (const auto figures : {&FightOdds::dead, &FightOdds::down, &FightOdds::health, &FightOdds::dealt}) {
            for (std::size_t i = 0; i < 3; ++i) REQUIRE(std::abs((cached.*figures)[i] - (uncached.*figures)[i]) < 1e-9);
        }
    }
}

TEST_CASE("The hit-outcome cache distinguishes the attacks of a routine") {
    Encounter encounter{srd52::rules};
    const CreatureId ana = *encounter.add({.hp = 9, .attacks = 2, .monster = true});
    const CreatureId orc = *encounter.add({.hp = 14, .side = 1, .monster = true});
    REQUIRE(encounter.start({ana, orc}));
    const Fight fight = Fight{encounter}.arm(ana, {d(1, 2)}).arm(ana, {d(1, 8)}).arm(orc, {d(1, 6)});
    CHECK_THAT(odds_of(fight, {}, ReadingPolicy{false})->wins[0],
               WithinAbs(odds_of(fight, {}, ReadingPolicy{true})->wins[0], 1e-9));
}

TEST_CASE("A duel replays each hit once for each state of its target") {
    Encounter encounter{srd52::rules};
    const CreatureId ana = *encounter.add({.hp = 30, .monster = true});
    const CreatureId orc = *encounter.add({.hp = 30, .side = 1, .monster = true});
    REQUIRE(encounter.start({ana, orc}));
    const Fight fight{encounter, std::vector<Routine>(2, {Attack{d(2, 6) + 3}})};
    const Budget small_budget{.branches = 80'000};
    CHECK(odds_of(fight, small_budget, ReadingPolicy{false}));
    CHECK_FALSE(odds_of(fight, small_budget, ReadingPolicy{true}));
}

TEST_CASE("Exact odds distinguish every face that a hook on an action reads") {
    Encounter encounter{hit_dependencies::rules};
    const CreatureId ana = *encounter.add();
    const CreatureId orc = *encounter.add({.hp = 30, .side = 1});
    REQUIRE((encounter.apply(ana, "jinxed") && encounter.start({ana, orc})));
    Fight fight = Fight{encounter}.arm(ana, {1});
    fight.round_limit = 1;
    CHECK(std::abs(odds_of(fight)->dead[0] - 0.05) < 1e-12);
}

}  // namespace BESET_TEST_FILE
