// Previews and odds on a host's world.
#include <beset/odds/preview.hpp>
#include <beset/odds/simulate.hpp>
#include <beset/text/narration.hpp>

#include "play/grid_world.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using grid_world::Fixture;

TEST_CASE_METHOD(Fixture, "The odds of a roll use the world's sight, and change nothing") {
    const auto attack = d20::attack(knight, orc).dealing(d(1, 8) + 3);
    const std::uint64_t checksum = referee.compute_checksum();
    CHECK_THAT(odds_of(referee, attack)->success, WithinAbs(0.65, 1e-12));
    CHECK(referee.compute_checksum() == checksum);
    referee.apply(knight, "frightened", {.from = orc}).value();
    CHECK_THAT(odds_of(referee, attack)->success, WithinAbs(0.65 * 0.65, 1e-12));
    world.wall_x = 28;
    referee.report_change(knight).value();
    CHECK_THAT(odds_of(referee, attack)->success, WithinAbs(0.65, 1e-12));
    CHECK(odds_of(referee, d20::attack(knight, grid_world::Handle{})).error().code == Errc::unknown_name);
}

TEST_CASE_METHOD(Fixture, "The preview of an attack has its odds, its damage and its reasons") {
    referee.apply(orc, "shield-of-faith").value();
    referee.apply(orc, "stoneskin").value();
    referee.apply(knight, "divine-favor").value();
    const Adjustment adjustments[] = {{"high ground", 1}};
    const auto attack =
        d20::attack(knight, orc).dealing(8, d20::slashing).with(d20::args::cover, 2).adjusted_by(adjustments);
    const auto preview = *preview_action(referee, "attack", attack);

    REQUIRE(preview.rolls.size() == 1);
    const auto& roll = preview.rolls[0];
    CHECK_THAT(roll.success, WithinAbs(0.5, 1e-12));
    CHECK_THAT(roll.critical, WithinAbs(0.05, 1e-12));
    CHECK(roll.explanation.target_number == 17);
    std::string terms;
    for (const RollTerm& term : roll.explanation.terms) terms += term.name + ('=' + std::to_string(term.amount) + ' ');
    CHECK(terms == "bonus=5 ac=13 cover=2 ");
    CHECK(roll.explanation.target_contributions[0].bearer == orc);
    CHECK(std::string{roll.explanation.adjustments[0].label} == "high ground");

    REQUIRE(preview.creatures.size() == 1);
    CHECK_THAT(preview.find_creature(orc)->damage.mean(), WithinAbs(0.5 * 4 + 0.55 * 2.5, 1e-12));
    const auto get_damage = [&](DamageType type) {
        return *std::ranges::find(preview.damage, type, &DamagePreview<grid_world::Handle>::type);
    };
    CHECK(get_damage(d20::slashing).explanation.contributions[0].op() == Op::halve);
    CHECK(std::string{get_damage(d20::radiant).riders.at(0)} == "divine-favor");
}

TEST_CASE_METHOD(Fixture, "The preview of an area has each target's save") {
    referee.apply(orc, "paralyzed").value();
    const auto preview = *preview_action(referee, "fireball", by(mage), {.centre = Coordinates{30, 0}});
    REQUIRE(preview.rolls.size() == 2);
    CHECK(preview.rolls[0].actor == knight);
    CHECK_THAT(preview.rolls[0].probability, WithinAbs(1, 1e-9));
    CHECK_THAT(preview.rolls[0].success, WithinAbs(0.3, 1e-9));
    CHECK(preview.rolls[1].success == 0);
    CHECK(preview.rolls[1].explanation.answer.auto_fail());
    CHECK_THAT(preview.find_creature(orc)->damage.mean(), WithinAbs(28, 1e-9));
    CHECK(preview.find_creature(mage) == nullptr);
}

TEST_CASE_METHOD(Fixture, "A preview counts reactions, and a policy sees the host's ids") {
    const auto attack = d20::attack(orc, mage).dealing(1);
    CHECK_THAT(preview_roll(referee, attack)->rolls.at(0).success, WithinAbs(0.4, 1e-12));
    const ChoicePolicy spare_slots = [&](const ChoiceRequest& choice) { return choice.who != label(mage); };
    CHECK_THAT(preview_roll(referee, attack, {}, spare_slots)->rolls.at(0).success, WithinAbs(0.65, 1e-12));
}

TEST_CASE_METHOD(Fixture, "The preview of a move counts opportunity attacks") {
    CHECK_THAT(preview_move(referee, knight, {10, 0})->find_creature(knight)->damage.mean(),
               WithinAbs(0.35 * 6.5 + 0.05 * 4.5, 1e-12));
    world.wall_x = 12;
    CHECK(preview_move(referee, knight, {10, 0})->refusal);
}

TEST_CASE_METHOD(Fixture, "The preview of what is refused gives the reason") {
    world.wall_x = 12;
    const auto preview = *preview_action(referee, "hold-person", by(mage, orc));
    CHECK(to_string(preview.refusal, referee.rules()) == "it cannot see the target");
    CHECK(preview.rolls.empty());
    CHECK(preview_action(referee, "firebal", by(mage)).error().code == Errc::unknown_name);
}

TEST_CASE_METHOD(Fixture, "A snapshot of a world is simulated with its own attacks, and an encounter has previews") {
    referee.start({knight, orc, mage}).value();
    const auto snapshot = *take_snapshot(referee);
    const Tally tally = *simulate(Fight{snapshot}, {.fights = 50});
    CHECK(tally.wins[0] > 25);
    const auto attack = snapshot.convert(d20::attack(knight, orc));
    CHECK_THAT(preview_roll(snapshot, attack)->rolls.at(0).success, WithinAbs(0.65, 1e-12));

    referee.apply(orc, "poisoned", {.save = RepeatSave{d20::con, 11}}).value();
    CHECK_THAT(odds_after(referee, 2, orc)->conditions[referee.rules().find("poisoned")], WithinAbs(0.5, 1e-12));
}

}  // namespace BESET_TEST_FILE
