#include <beset/odds/exact.hpp>
#include <beset/odds/simulate.hpp>
#include <beset/rulesets/srd52.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

constexpr CreatureId ana{0};
constexpr CreatureId weak{1};
constexpr CreatureId strong{2};

/// Ana against two monsters. None has a condition, so the position is written out, with no encounter to compile.
struct Skirmish {
    [[nodiscard]] static const auto& rules() { return srd52::rules; }
    [[nodiscard]] static Position<d20::System> position() {
        Position<d20::System> result;
        for (const int hp : {9, 2, 4}) {
            d20::Sheet sheet{.hp = hp, .to_hit = 2, .side = hp == 9 ? 0 : 1, .monster = true};
            d20::System::complete(sheet);
            result.creatures.push_back({sheet});
        }
        return result;
    }
};

Fight<d20::System> make_skirmish() { return Fight<d20::System>{Skirmish{}}.arm(ana, {4}).arm(strong, {d(1, 6)}); }

/// Attacks the last foe, and then tries `extra_attack_count` more times in the same call.
struct LastFoePolicy {
    int extra_attack_count = 0;

    template <class Run>
    void operator()(Actor<Run>& actor) const {
        CreatureId last_foe_id = {};
        actor.each_foe([&](CreatureId foe_id, int /*health*/) { last_foe_id = foe_id; });
        for (int i = 0; i <= extra_attack_count; ++i) (void)actor.attack(last_foe_id);
    }
};

template <class View>
concept ExposesPosition = requires(const View& view) {
    view.world();
};

/// The default policy, with a check of the answers that `Actor::oracle` gives.
struct QueryingPolicy {
    template <class Run>
    void operator()(Actor<Run>& actor) const {
        const auto view = actor.oracle();
        using View = decltype(view);
        static_assert(ExposesPosition<Evaluator<d20::System, Position<d20::System>>>);
        STATIC_REQUIRE_FALSE(ExposesPosition<View> || ExposesPosition<Actor<Run>> || std::is_base_of_v<View, Run>);
        CHECK(view.stat(actor.who(), d20::stats::to_hit) == 2);
        CHECK(view.load(ana).sheet.max_hp == 9);
        CHECK_FALSE(view.has(actor.who(), view.rules().find("unconscious")));
        CHECK(view.can(actor.who(), d20::permits::action) == (actor.attacks_made() == 0));
        if (actor.who() == ana) WeakestFirst{}(actor);
    }
};

}  // namespace

TEST_CASE("A simulation's tally depends on its seed, and not on its threads or shards") {
    const Tally unsharded = *simulate(make_skirmish(), {.fights = 600, .seed = 5});
    CHECK(unsharded.fights == 600);
    CHECK(unsharded.wins[0] + unsharded.wins[1] + unsharded.draws == 600);
    CHECK(*simulate(make_skirmish(), {.fights = 600, .seed = 5, .threads = 3}) == unsharded);
    CHECK(*simulate(make_skirmish(), {.fights = 600, .seed = 6}) != unsharded);

    Tally shards = *simulate(make_skirmish(), {.fights = 350, .seed = 5, .first = 250});
    REQUIRE(shards.merge(*simulate(make_skirmish(), {.fights = 250, .seed = 5})));
    CHECK(shards == unsharded);
    shards.sides.push_back(7);
    CHECK_FALSE(shards.merge(unsharded));
}

TEST_CASE("Reported progress increases to the number of fights") {
    std::vector<std::uint64_t> reported;
    REQUIRE(simulate(make_skirmish(), {.fights = 50, .threads = 2, .progress = [&](auto completed_count) {
                                           reported.push_back(completed_count);
                                       }}));
    CHECK(std::is_sorted(reported.begin(), reported.end()));
    CHECK(reported.back() == 50);
}

TEST_CASE("Simulation and exact odds both accept a custom policy") {
    const FightOdds baseline = *odds_of(make_skirmish());
    const FightOdds custom = *odds_of(make_skirmish(), {}, LastFoePolicy{});
    CHECK(custom.wins_of(0) > baseline.wins_of(0) + 0.1);
    CHECK(custom.dead[index_of(weak)] <= custom.dead[index_of(strong)]);
    const Tally tally = *simulate(make_skirmish(), {.fights = 2000}, LastFoePolicy{});
    CHECK_THAT(tally.shares().wins_of(0), WithinAbs(custom.wins_of(0), 2 * tally.margin()));
}

TEST_CASE("A policy can query creatures, but not the position that holds the round number") {
    Fight fight = make_skirmish();
    fight.round_limit = 1;
    CHECK(simulate(fight, {.fights = 5}, QueryingPolicy{})->fights == 5);
}

TEST_CASE("A simulation returns the error of the earliest fight, on any number of threads") {
    for (const unsigned threads : {1U, 4U}) {
        CHECK_THAT(simulate(make_skirmish(), {.fights = 40, .threads = threads}, LastFoePolicy{1}).error().message,
                   contains("in fight 0") && contains("one action"));
    }
    CHECK_THAT(odds_of(make_skirmish(), {}, LastFoePolicy{1}).error().message, contains("one action"));
}

TEST_CASE("Exact odds that exceed either budget fail, and the error suggests simulate") {
    CHECK_THAT(odds_of(make_skirmish(), {.states = 10}).error().message, contains("10 states") && contains("simulate"));
    CHECK_THAT(odds_of(make_skirmish(), {.branches = 99}).error().message,
               contains("99 branches") && contains("simulate"));
}

TEST_CASE("The confidence interval is the Wilson score interval") {
    CHECK_THAT(margin_of(0.5, 10'000), WithinAbs(0.0098, 1e-5));
    CHECK_THAT(interval_of(0.5, 100).low, WithinAbs(0.40383, 1e-5));
    CHECK_THAT(interval_of(0, 10).high, WithinAbs(0.27753, 1e-5));
    CHECK_THAT(interval_of(1, 10).high, WithinAbs(1, 1e-12));
}

}  // namespace BESET_TEST_FILE
