#include <beset/detail/rulesets/d20/base.hpp>
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rules/registry.hpp>
#include <beset/text/format.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

namespace {

using namespace beset;
using d20::attack;

// Local rules, so that the expected text does not depend on the shipped conditions.
namespace book {
using namespace d20;
using namespace d20::definitions;
constexpr auto entries = rulebook(
    condition("clumsy").effect(disadvantage(attack)), condition("open").effect(advantage(attack).against_bearer()),
    condition("rooted").effect(zero(stats::speed), forbid(permits::move)),
    condition("tangled").includes("clumsy").includes("rooted"), condition("poised").suppresses("clumsy"),
    condition("lucky").takes(Input::dice).effect(modify(attack, value)),
    condition("cut").takes(Input::dice).on(turn_end, lose(value)), condition("exhaustion").includes("clumsy"),
    condition("noted").is(Trait::internal),
    condition("warded")
        .on(before_damage, set_amount(amount - 3))
        .on(before_heal, set_amount(amount * 2))
        .on(before_apply, set_amount(amount + 1)),
    condition("guarded").includes("warded").on(before_damage, set_amount(amount / 2)), condition("weary").stacks(5),
    condition("guided").on(before_roll, boost(dice(1, 4) + 2)),
    condition("surging").on(applied, table(dice(1, 6), row(1, 3), row(4, 6, harm(1)))),
    // The base layer refers to these.
    condition("prone"), condition("incapacitated"), condition("grappled"));
}  // namespace book

constexpr const auto& rules = registry<d20::System, "wording", d20::definitions::base, book::entries>;

struct NarrationFixture {
    Encounter<d20::System, ScriptedDice> fight{rules};
    CreatureId ana = *fight.add({.hp = 30});
    CreatureId orc = *fight.add({.hp = 15, .ac = 13, .resist = {d20::fire}}, {"rooted"});
    Namer<CreatureId> namer{"ana", "orc"};

    std::string explain_attack() { return to_string(*fight.explain(attack(ana, orc)), namer); }
    std::string get_narration() { return narrate(fight, namer); }
};

}  // namespace

TEST_CASE("Plain values format as their notation, and accept string format specifications") {
    CHECK(fmt::format("{:>7}|{}", d(2, 6) + 3, d(1, 4)) == "  2d6+3|1d4");
    CHECK(fmt::format("{}", Mode::advantage) == "advantage");
    CHECK(fmt::format("{}", Modifiers{}) == "normal");
    CHECK(
        fmt::format(
            "{}",
            Modifiers{.marks = EffectFlags{}.set(Op::disadvantage), .boost = 1, .widened = 2, .added = d(1, 4) - 2}) ==
        "disadvantage, +1d4-2, +1 on each die, 2 more critical faces");
    CHECK(fmt::format("{}", Outcome{.success = true, .total = 15, .natural = 11, .raises = 1, .dealt = 8}) ==
          "15 (rolled 11), success with 1 raise, 8 dealt");
    CHECK(fmt::format("{}", Outcome{.allowed = false}) == "not allowed");
}

TEST_CASE("A result formats as its value or its error, and braces in an error are literal") {
    CHECK(fmt::format("{:03}", Result<int>{7}) == "007");
    CHECK(fmt::format("{}", Result<int>{Error{Errc::bad_value, "no {0}"}}) == "error: no {0}");
    CHECK(fmt::format("{} {}", Result<>{Done{}}, Result<Verdict>{Verdict{{Refusal::Kind::dead}}}) == "done refused");
}

TEST_CASE_METHOD(NarrationFixture, "A reason names the chain from the applied condition to the part that acts") {
    CHECK(explain_attack() == "normal");
    fight.apply(ana, "tangled").value();
    CHECK(explain_attack() == "disadvantage: ana is tangled → clumsy");
    CHECK(fmt::format("{}", fight.explain(attack(ana, orc))) == "disadvantage: creature 0 is tangled → clumsy");
    CHECK(to_string(*fight.explain(attack(ana, orc)), [](CreatureId) { return "{she}"; }) ==
          "disadvantage: {she} is tangled → clumsy");
}

TEST_CASE_METHOD(NarrationFixture, "Cancelled, outweighed and suppressed contributions are listed") {
    fight.apply(ana, "exhaustion").value();
    fight.apply(orc, "open").value();
    CHECK(explain_attack() ==
          "disadvantage (cancelled): ana has exhaustion → clumsy\nadvantage (cancelled): orc is open\nresult: normal");
    fight.apply(ana, "poised").value();
    fight.apply(ana, "lucky", {.value = d(1, 4)}).value();
    fight.apply(ana, "lucky", {.value = d(1, 6)}).value();
    CHECK_THAT(explain_attack(), contains("disadvantage (suppressed): ana has exhaustion → clumsy"));
    CHECK_THAT(explain_attack(),
               contains("+1d4 (outweighed): ana is lucky\n+1d6: ana is lucky\nresult: advantage, +1d6"));
}

TEST_CASE_METHOD(NarrationFixture, "Reasons that are not conditions are listed") {
    fight.set_sight(ana, orc, Sight::blocked).value();
    CHECK(to_string(*fight.explain(attack(ana, orc).with(Flag::with_advantage)), namer) ==
          "disadvantage (cancelled): ana, by the rule line-of-sight\nadvantage (cancelled): asked for\nresult: normal");
    CHECK(to_string(*fight.explain_damage(orc, 9, {.type = d20::fire})) == "halved: its own resistance\nresult: 4");
    fight.kill(ana).value();
    CHECK(to_string(*fight.explain(ana, d20::permits::move)) == "forbidden: dead");
}

TEST_CASE_METHOD(NarrationFixture, "The explanation of a stat or a permit names its reasons") {
    fight.apply(ana, "tangled").value();
    CHECK(to_string(*fight.explain(ana, d20::stats::speed), namer) == "zero: ana is tangled → rooted\nresult: 0");
    CHECK(to_string(*fight.explain(ana, d20::permits::move), namer) == "forbidden: ana is tangled → rooted");
    CHECK(to_string(*fight.explain(orc, d20::stats::speed), namer) == "30");
}

TEST_CASE_METHOD(NarrationFixture, "A refusal names its cause") {
    CHECK(to_string(fight.apply(orc, "rooted")->refusal, rules) == "immune to rooted");
    CHECK(get_narration() == "orc does not gain rooted: immune to rooted");
    CHECK(to_string(fight.remove(orc, "cut")->refusal, rules) == "cut was not applied");
    fight.apply(ana, "tangled").value();
    CHECK(to_string(fight.move(ana, 5)->refusal, rules) == "move is forbidden by tangled → rooted");
    CHECK(to_string(Refusal{}, rules).empty());
}

TEST_CASE_METHOD(NarrationFixture, "A roll is narrated with its reasons below it") {
    fight.apply(ana, "clumsy").value();
    fight.chance().queue({17, 11, 6});
    fight.roll(attack(ana, orc).plus(4).dealing(d(1, 8), d20::fire)).value();
    CHECK(get_narration() ==
          "ana's attack on orc, with disadvantage: 15 (rolled 11) against 13, hit\n"
          "  disadvantage: ana is clumsy\n"
          "orc takes 3 fire damage from ana (6 before changes)\n"
          "  halved: its own resistance");
}

TEST_CASE_METHOD(NarrationFixture, "Each event of a turn names its cause") {
    fight.start({ana, orc}).value();
    fight.apply(ana, "cut", {.value = 2, .until = start_of_turn(orc)}).value();
    fight.apply(ana, "clumsy", {.save = RepeatSave{d20::con, 12}}).value();
    fight.chance().queue(12);
    fight.next().value();
    CHECK(get_narration() ==
          "ana loses 2 health (cut, on turn-end)\n"
          "ana's con save: 12 against 12, success (the repeat save against clumsy)\n"
          "ana loses clumsy (the repeat save against clumsy)\n"
          "orc's turn begins\n"
          "ana loses cut (its time is up)");
}

TEST_CASE_METHOD(NarrationFixture, "The narration omits internal conditions, but not counters") {
    fight.apply(ana, "noted").value();
    CHECK(get_narration().empty());
    fight.damage(ana, 30).value();
    fight.damage(ana, 1).value();
    CHECK_THAT(get_narration(), contains("ana now has failures x1 (dying → death-blows, on hurt-while-down)"));
    fight.kill(orc).value();
    CHECK(get_narration() == "orc dies");
}

TEST_CASE_METHOD(NarrationFixture, "The text of an instance gives its expiry") {
    fight.start({ana, orc}).value();
    fight.apply(ana, "cut", {.value = d(1, 4), .from = orc, .until = end_of_turn(orc)}).value();
    const auto format_instance = [&] { return to_string(fight.position().load(ana).conditions[0], rules, namer); };
    CHECK(format_instance() == "cut 1d4 (from orc, until the end of orc's next turn)");
    fight.chance().queue(1);
    fight.next().value();
    CHECK(format_instance() == "cut 1d4 (from orc, until the end of orc's turn)");
    CHECK(to_string(Clock<CreatureId>{ClockKind::rounds, ana, 2}, namer) == "for 2 rounds, on ana's turn");
}

TEST_CASE_METHOD(NarrationFixture, "The narration names each hook that changed an amount, and gives the amount dealt") {
    fight.apply(ana, "guarded").value();
    CHECK(fight.damage(ana, 15).value() == 6);
    CHECK(get_narration() ==
          "ana's damage: 15 becomes 12 (guarded → warded, on before-damage)\n"
          "ana's damage: 12 becomes 6 (guarded, on before-damage)\n"
          "ana takes 6 damage (15 before changes)");
    CHECK(fight.heal(ana, 4).value() == 6);
    CHECK(get_narration() == "ana's healing: 4 becomes 8 (guarded → warded, on before-heal)\nana heals 6");
    fight.apply(ana, "weary", {.stacks = 2}).value();
    CHECK(get_narration() ==
          "ana's new stacks of weary: 2 becomes 3 (guarded → warded, on before-apply)\nana gains weary x3");
}

TEST_CASE_METHOD(NarrationFixture, "The narration names a hook that boosts a roll, and gives the total of a table") {
    fight.apply(ana, "guided").value();
    fight.chance().queue(5);
    fight.chance().queue(1);
    CHECK(fight.roll(d20::attack(ana, orc)).value().total == 8);
    CHECK(get_narration().starts_with("ana's roll changes by 1 die and +2 (guided, on before-roll)\n"));
    fight.chance().queue(2);
    fight.apply(ana, "surging").value();
    CHECK(get_narration() == "ana gains surging\nana's total on a table is 2 (surging, on applied)");
}

}  // namespace BESET_TEST_FILE
