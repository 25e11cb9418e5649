// Compares exact odds with sampling, and with the reference mode, on random states with the pack `abilities`.
#include <beset/detail/script/command_requests.hpp>
#include <beset/odds/exact.hpp>
#include <beset/odds/simulate.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/abilities.hpp>
#include <beset/rulesets/srd52.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using script::detail::ActionRequest;
using script::detail::ApplyRequest;
using script::detail::CommandRequest;
using script::detail::DamageRequest;
using script::detail::MoveRequest;
using script::detail::submit_request;

namespace {

constexpr int command_state_count = 24;
constexpr int fight_state_count = 10;
constexpr int sample_count = 100;

const Registry<d20::System>& get_rules() {
    static const LoadedRules loaded = *abilities::lay_over(srd52::rules);
    static const Registry<d20::System> rules = loaded.registry<d20::System>();
    return rules;
}

const Registry<d20::System>& get_reference_rules() {
    static const Registry<d20::System> rules = make_reference_rules(get_rules());
    return rules;
}

/// Creatures with features, reactions, auras and conditions, on two sides, in combat, and perhaps placed.
class RandomState {
public:
    RandomState(std::uint64_t seed, int creature_count) : encounter{get_rules(), Rng{seed}}, rng_{seed, 1} {
        const bool is_placed = rng_.die(2) == 1;
        for (int index = 0; index < creature_count; ++index) {
            add_creature(1 + index % 2);
            if (is_placed) REQUIRE(encounter.place(ids.back(), Coordinates{5 * rng_.die(3), 5 * rng_.die(2)}));
        }
        for (int index = 0; index < creature_count; ++index) {
            const char* spell = pick({"bless", "hex", "heroism", "death-ward", "blur", "bardic-inspiration"});
            // One that is refused or invalid changes nothing.
            (void)encounter.act(spell, by(pick_creature(), pick_creature()));
            const char* condition = pick({"heroic-inspiration", "raging", "reckless", "prone", "divine-favor"});
            if (rng_.die(3) == 1) (void)encounter.apply(pick_creature(), condition);
        }
        REQUIRE(encounter.start(ids));
    }

    /// A command by the first creature, whose turn it is.
    CommandRequest generate_command() {
        const std::vector<CreatureId> others{ids.begin() + 1, ids.end()};
        const Damage<CreatureId> options{.from = ids[0], .save = DamageSave{d20::dex, 12}};
        switch (rng_.die(6)) {
            case 1: return DamageRequest{others, d(1, 3) + 3, options};
            case 2: return DamageRequest{ids, d(1, 2) + 4, {.save = DamageSave{d20::wis, 12, true}}};
            case 3: return ApplyRequest{others, "frightened", {.from = ids[0], .unless = RepeatSave{d20::wis, 12}}};
            case 4: return ActionRequest{pick({"bane", "slow", "sleep", "magic-missile"}), by(ids[0]), others};
            case 5:
                return MoveRequest{ids[0], encounter.position().load(ids[0]).conditions.coordinates
                                               ? std::optional{Coordinates{25, 20}}
                                               : std::nullopt};
            default: break;
        }
        Roll<CreatureId> attack = by(ids[0], ids[1]);
        beset::detail::fill_from_attack(encounter.get_routines()[0][0], attack);
        return ActionRequest{"attack", attack};
    }

    Fight<d20::System> generate_fight() {
        using namespace dsl;
        Fight fight{encounter};
        fight.round_limit = 2;
        for (const CreatureId id : ids) {
            const Tactic tactics[] = {
                {"healing-word", by(id), Targeting::weakest_ally, stat(d20::stats::hp).of(other) == 0},
                {"hideous-laughter", by(id), Targeting::strongest_foe, !has("concentrating")},
                {"shield-of-faith", by(id), Targeting::allies, !has("concentrating")},
                {"vicious-mockery", by(id), Targeting::foes},
                {"attack", by(id), Targeting::strongest_foe},
                {"rage", by(id)}};
            if (const int index = rng_.die(9) - 1; index < std::ssize(tactics)) fight.add_tactic(tactics[index]);
        }
        return fight;
    }

    Encounter<d20::System> encounter;
    std::vector<CreatureId> ids;

private:
    const char* pick(std::initializer_list<const char*> names) {
        return names.begin()[rng_.die(static_cast<int>(names.size())) - 1];
    }
    CreatureId pick_creature() { return ids[static_cast<std::size_t>(rng_.die(static_cast<int>(ids.size())) - 1)]; }

    void add_creature(int side) {
        const Profile::Feature features[] = {
            {"evasion"},         {"halfling-luck"},           {"undead-fortitude"},      {"pack-tactics"},
            {"uncanny-dodge"},   {"aura-of-protection"},      {"aura-of-courage"},       {"parry", 2},
            {"regeneration", 2}, {"legendary-resistance", 1}, {"sneak-attack", d(1, 2)}, {"cutting-words", d(1, 4)}};
        Profile profile{.features = {{features[rng_.die(std::size(features)) - 1]}}};
        if (rng_.die(4) == 1) profile.actions = {"shield"};
        ids.push_back(*encounter.add(
            {.hp = 2 + rng_.die(6), .ac = 12, .to_hit = 3, .side = side, .monster = rng_.die(2) == 1}, profile));
        Attack attack{d(1, 2) + 2, {.ability = d20::str}};
        attack.situation.args.set(get_rules().find_arg("finesse"), 1)
            .set(get_rules().find_arg("mastery"), rng_.die(6) - 1);
        encounter.arm(ids.back(), {attack});
    }

    Rng rng_;
};

/// `position`, with caches that filter nothing.
Position<d20::System> clear_caches(Position<d20::System> position) {
    for (auto& creature : position.creatures) creature.conditions.cache = {};
    return position;
}

Result<CommandOdds> compute_odds(const Encounter<d20::System>& encounter, const CommandRequest& request) {
    const auto submit = [&](auto& fight) {
        std::visit([&](const auto& each) { (void)submit_request(fight, each); }, request);
    };
    return odds_of(encounter, submit, {.branches = 10'000});
}

/// The tolerance is five times the largest standard deviation of a value from 0 to `range` with that mean, and a little
/// more for rare events.
void check_mean(double sample_mean, double mean, double range = 1) {
    const double deviation = std::sqrt(greater(mean * (range - mean), 0.0) / sample_count);
    CHECK_THAT(sample_mean, WithinAbs(mean, mean == 0 ? 0 : 5 * deviation + 2 * range / sample_count));
}

void compare_with_samples(Encounter<d20::System> encounter, const CommandRequest& request, const CommandOdds& odds) {
    std::vector<beset::detail::CreatureSums> samples(odds.creatures.size());
    for (int sample = 0; sample < sample_count; ++sample) {
        std::visit([&](const auto& each) { (void)submit_request(encounter, each).value(); }, request);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const auto id = static_cast<CreatureId>(i);
            int damage = 0;
            for (const Record<CreatureId>& record : encounter.events())
                damage += record.what == Happened::damaged && record.who == id ? record.amount : 0;
            samples[i].add_state(encounter.get_evaluator(), id, 1.0 / sample_count, damage);
        }
        encounter.restore(encounter.journal());
    }
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const CreatureOdds& exact = odds.creatures[i];
        check_mean(samples[i].dead, exact.dead);
        for (const auto& [damage, share] : samples[i].damage) check_mean(share, exact.damage.exactly(damage));
        for (const auto& [health, share] : samples[i].health) check_mean(share, exact.health.exactly(health));
        for (std::size_t id = 0; id < exact.conditions.size(); ++id) {
            if (samples[i].conditions[id] + exact.conditions[id] > 0)
                check_mean(samples[i].conditions[id], exact.conditions[id]);
        }
        CHECK_THAT(exact.health.at_least(0) + exact.residual, WithinAbs(1, 1e-9));
    }
}

void check_equal(const std::vector<double>& actual, const std::vector<double>& expected) {
    double difference = 0;
    for (std::size_t i = 0; i < actual.size(); ++i) difference += std::abs(actual[i] - expected.at(i));
    CHECK(difference < 1e-7);
}

}  // namespace

TEST_CASE("With the pack, the odds of a command agree with sampling and with the reference mode") {
    int compared_count = 0;
    for (std::uint64_t seed = 0; seed < command_state_count; ++seed) {
        CAPTURE(seed);
        RandomState state{seed, 4};
        const CommandRequest request = state.generate_command();
        const Result<CommandOdds> odds = compute_odds(state.encounter, request);
        if (!odds) {
            REQUIRE(odds.error().code == Errc::limit);
            continue;
        }
        compare_with_samples(state.encounter, request, *odds);

        Encounter reference_encounter{get_reference_rules()};
        reference_encounter.set_position(clear_caches(state.encounter.position()));
        for (const CreatureId id : state.ids) reference_encounter.arm(id, state.encounter.get_routines()[index_of(id)]);
        const Result<CommandOdds> reference = compute_odds(reference_encounter, request);
        if (!reference) continue;
        ++compared_count;
        for (std::size_t i = 0; i < state.ids.size(); ++i) {
            check_equal(odds->creatures[i].conditions, reference->creatures[i].conditions);
            check_equal({odds->creatures[i].damage.mean()}, {reference->creatures[i].damage.mean()});
        }
    }
    CHECK(compared_count >= command_state_count / 2);
}

TEST_CASE("With the pack and tactics, the odds of a fight agree with simulation and with the reference mode") {
    int compared_count = 0;
    for (std::uint64_t seed = 0; seed < fight_state_count; ++seed) {
        CAPTURE(seed);
        const Fight<d20::System> fight = RandomState{seed, seed % 3 == 0 ? 3 : 2}.generate_fight();
        Fight<d20::System> reference_fight = fight;
        reference_fight.rules = &get_reference_rules();
        reference_fight.position = clear_caches(fight.position);
        CHECK(simulate(fight, {.fights = 5}).value() == simulate(reference_fight, {.fights = 5}).value());

        const Result<FightOdds> odds = odds_of(fight, {.branches = 6000});
        if (!odds) {
            REQUIRE(odds.error().code == Errc::limit);
            continue;
        }
        const FightOdds shares = simulate(fight, {.fights = sample_count, .seed = seed})->shares();
        check_mean(shares.wins[0], odds->wins[0]);
        check_mean(shares.last_round[0], odds->last_round[0]);
        for (std::size_t i = 0; i < odds->dead.size(); ++i) {
            check_mean(shares.dead[i], odds->dead[i]);
            check_mean(shares.down[i], odds->down[i]);
            check_mean(shares.health[i], odds->health[i], 8);
            check_mean(shares.dealt[i], odds->dealt[i], 30);
        }

        const Result<FightOdds> reference = odds_of(reference_fight, {.branches = 6000});
        if (!reference) continue;
        ++compared_count;
        for (const auto figures : {&FightOdds::wins, &FightOdds::down, &FightOdds::health, &FightOdds::dealt})
            check_equal((*odds).*figures, (*reference).*figures);
    }
    CHECK(compared_count >= fight_state_count / 4);
}

TEST_CASE("Targets that do not affect each other add their paths, and do not multiply them") {
    Encounter encounter{get_rules()};
    const CreatureId mage = *encounter.add();
    std::vector<CreatureId> targets;
    for (int index = 0; index < 60; ++index) targets.push_back(*encounter.add({.hp = 50}));
    REQUIRE(encounter.apply(targets[3], "bardic-inspiration"));
    const Damage<CreatureId> options{.from = mage, .save = DamageSave{d20::dex, 11}};
    const auto deal_damage = [&](auto& fight) { return fight.damage_all(targets, 8, options); };
    const CommandOdds odds = odds_of(encounter, deal_damage, {.branches = 5000}).value();
    // The die turns 1/6 + 2/6 + … + 6/6 of the 10 failing faces.
    const double inspired_mean = 6 - 4 * 3.5 / 20;
    CHECK_THAT(odds.creatures[index_of(targets[3])].damage.mean(), WithinAbs(inspired_mean, 1e-9));
    CHECK_THAT(odds.get_mean_damage(), WithinAbs(59 * 6 + inspired_mean, 1e-9));
}

TEST_CASE("A choice policy replaces the recommended answers, in a command and in a fight") {
    Encounter encounter{get_rules()};
    const CreatureId orc = *encounter.add({.to_hit = 4, .side = 1});
    const CreatureId mage = *encounter.add({.hp = 50, .ac = 12, .side = 2}, Profile{.actions = {{"shield"}}});
    encounter.arm(orc, {{10}});
    REQUIRE(encounter.start({orc, mage}));
    // Of the 13 faces that hit, Shield turns 5, and this policy only 2.
    const ChoicePolicy policy = [](const ChoiceRequest& request) {
        return *request.total < *request.target_number + 2;
    };
    const auto attack = [&](auto& fight) { return fight.act("attack", by(orc, mage).dealing(10)); };
    CHECK_THAT(odds_of(encounter, attack)->get_mean_damage(), WithinAbs(4, 1e-9));
    CHECK_THAT(odds_of(encounter, attack, {}, policy)->get_mean_damage(), WithinAbs(5.5, 1e-9));

    Fight fight{encounter};
    fight.round_limit = 1;
    fight.choice_policy = policy;
    CHECK_THAT(odds_of(fight)->dealt[0], WithinAbs(5.5, 1e-9));
    CHECK_THAT(simulate(fight, {.fights = 1000})->shares().dealt[0], WithinAbs(5.5, 0.7));
}

TEST_CASE("An invalid tactic fails the fight, and the error names its action") {
    RandomState state{1, 2};
    const auto get_error = [&](const Tactic& tactic) {
        return simulate(Fight{state.encounter}.add_tactic(tactic)).error().message;
    };
    CHECK_THAT(get_error({"dodg", by(state.ids[0])}), contains("'dodg'") && contains("'dodge'"));
    CHECK_THAT(get_error({"dodge", by(CreatureId{9})}), contains("'dodge'") && contains("unknown creature"));
    CHECK_THAT(get_error({"dodge", by(state.ids[0]), Targeting::self, dsl::has("pron")}), contains("'prone'"));
}

TEST_CASE("A policy can take an action at several targets") {
    Encounter encounter{get_rules()};
    const CreatureId mage = *encounter.add({.side = 1});
    const std::vector<CreatureId> foes{*encounter.add({.hp = 20, .side = 2}), *encounter.add({.hp = 20, .side = 2})};
    REQUIRE(encounter.start({mage}));
    Fight fight{encounter};
    fight.round_limit = 1;
    const auto policy = [&](auto& actor) { (void)actor.act_on("magic-missile", by(mage), {foes}); };
    const FightOdds odds = *odds_of(fight, {}, policy);
    check_equal(odds.health, {10, 13, 16.5});
}

}  // namespace BESET_TEST_FILE
