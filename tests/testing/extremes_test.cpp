// Extreme input gives an error or a defined result. The sanitizers run these too.
#include <beset/rulesets/kronorus.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/rulesets/savage.hpp>
#include <beset/testing/conformance.hpp>
#include <climits>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using testing::detail::TestCommand;

namespace {

constexpr int extreme_values[] = {INT_MIN, INT_MIN + 1, -max_amount, -1,         0,
                                  255,     32'767,      1'000'000,   max_amount, INT_MAX};

Dice replace_constant(Dice dice, int number) {
    dice.flat = number;
    return dice;
}

/// `command` with one of its numbers replaced.
TestCommand inject_extreme_value(TestCommand command, testing::detail::CommandGenerator& generator,
                                 const Vocabulary& vocabulary) {
    const int number = extreme_values[generator.random_index(std::size(extreme_values))];
    for (auto& [stat, value] : command.stats) {
        const StatInfo& info = vocabulary.stats[index_of(stat)];
        value = generator.one_in(3) ? info.minimum : info.maximum;
    }
    switch (generator.random_index(8)) {
        case 0:
            command.request.bonus = number;
            command.application.stacks = number;
            break;
        case 1:
            command.request.dc = number;
            command.application.dc = number;
            break;
        case 2:
            command.request.situation.distance = number;
            command.application.rounds = number;
            break;
        case 3:
            command.request.damage = number;
            command.application.value = number;
            break;
        case 4:
            command.application.value = replace_constant(d(127, 255), number);
            command.request.damage = command.application.value;
            break;
        case 5:
            command.request.situation.args.set(static_cast<Arg>(generator.random_index(vocabulary.args.size())),
                                               number);
            break;
        case 6:
            command.number =
                command.kind == TestCommand::Kind::sight || command.kind == TestCommand::Kind::wait ? 1 : number;
            break;
        default: break;
    }
    return command;
}

template <class System>
void play_with_extreme_values(const Registry<System>& rules) {
    int error_count = 0;
    int success_count = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Encounter fight{rules, ScriptedDice{Rng{seed}}};
        testing::detail::CommandGenerator generator{rules, std::vector<int>(std::size(System::fields), 10),
                                                    Rng{seed, 1}};
        for (int step = 0; step < 150; ++step) {
            generator.observe_state(fight.position());
            const auto before = fight.position();
            const testing::detail::CommandResult result = testing::detail::execute_command(
                fight, inject_extreme_value(generator.generate_command(), generator, *fight.rules().vocabulary));
            ++(result.error ? error_count : success_count);
            if (result.error && !(fight.position() == before)) FAIL("changed by: " << result.error->message);
        }
    }
    CHECK(error_count > 300);
    CHECK(success_count > 300);
}

}  // namespace

TEST_CASE("A command with extreme values succeeds, or fails and changes nothing") {
    play_with_extreme_values(modular5e::rules);
    play_with_extreme_values(savage::rules);
    play_with_extreme_values(kronorus::rules);
}

TEST_CASE("The maximum damage, doubled twice, is clamped to max_amount") {
    Encounter fight{modular5e::rules, ScriptedDice{Rng{1}}};
    const auto target_id = *fight.add({.hp = max_amount, .vulnerable = {d20::fire}});
    const Damage<CreatureId> options{.type = d20::fire, .flags = Flag::critical_hit};
    CHECK(*fight.damage(target_id, d(1000, 10'000) + max_amount, options) == max_amount);
    CHECK(*fight.stat(target_id, d20::stats::hp) == 0);
    CHECK(fight.damage(target_id, INT_MAX).error().code == Errc::bad_value);
}

TEST_CASE("Non-terminating and oversized dice are refused as text and as values") {
    for (const char* text : {"1d1!", "1000000000d6", "1d1000000000", "99999999999999999999d6"})
        CHECK(parse_dice(text).error().code == Errc::bad_value);

    Encounter fight{savage::rules, ScriptedDice{Rng{1}}};
    const auto red = *fight.add();
    for (const Term term : {d(1, 1, DiceMode::ace), d(1'000'000'000, 6), d(65'537, 6), d(1, 65'542), d(1, 0), d(-1, 6)})
        CHECK_FALSE(fight.damage(red, term));
    CHECK(*fight.damage(red, d(2, 1)) == 2);  // Savage damage aces, but a d1 does not.
}

TEST_CASE("A removed or unknown creature id is an error in every query and command") {
    Encounter fight{modular5e::rules, ScriptedDice{Rng{1}}};
    const auto ana = *fight.add();
    const auto removed = *fight.add();
    REQUIRE(fight.leave(removed));
    const auto before = fight.position();
    const auto invalid_id = static_cast<CreatureId>(GENERATE(1, 2, 65'535));

    for (unsigned kind = index_of(TestCommand::Kind::set); kind <= index_of(TestCommand::Kind::day); ++kind) {
        const TestCommand command{static_cast<TestCommand::Kind>(kind),
                                  kind == index_of(TestCommand::Kind::act) ? "attack" : "prone",
                                  by(invalid_id),
                                  {},
                                  {},
                                  {},
                                  {invalid_id}};
        if (command.kind == TestCommand::Kind::next || command.kind == TestCommand::Kind::end) continue;
        INFO(testing::detail::format_command(d20::System::vocabulary, command));
        CHECK_THAT(testing::detail::execute_command(fight, command).error.value_or(Error{}).message,
                   contains("unknown creature id"));
    }
    CHECK_FALSE(fight.apply(ana, "prone", {.from = invalid_id}));
    CHECK_FALSE(fight.apply(ana, "prone", {.until = end_of_turn(invalid_id)}));
    CHECK_FALSE(fight.roll(d20::attack(ana, invalid_id)));
    CHECK_FALSE(fight.damage(ana, 1, {.from = invalid_id}));
    CHECK_FALSE(fight.move(ana, 5, {.toward = invalid_id}));
    CHECK_FALSE(fight.ask(d20::attack(ana, invalid_id)));
    CHECK_FALSE(fight.explain(d20::attack(invalid_id, ana)));
    CHECK_FALSE(fight.stat(invalid_id, d20::stats::hp));
    CHECK_FALSE(fight.can(invalid_id, d20::permits::action).ok());
    CHECK_FALSE(fight.has(invalid_id, "prone").ok());
    CHECK(fight.position() == before);
}

TEST_CASE("When every creature is dead or removed, the next turn has no creature") {
    Encounter fight{savage::rules, ScriptedDice{Rng{1}}};
    const auto red = *fight.add();
    const auto blue = *fight.add();
    REQUIRE(fight.start());
    REQUIRE(fight.kill(red)->done());
    REQUIRE((GENERATE(true, false) ? fight.kill(blue).ok() : fight.leave(blue).ok()));
    CHECK_FALSE(fight.next()->who);
    CHECK_FALSE(fight.next()->who);

    const auto added_id = *fight.add();
    CHECK(fight.next()->who == added_id);
}

TEST_CASE("When every turn is skipped, next advances to the first unskipped turn, for at most 1000 rounds") {
    static constexpr auto book = dsl::rulebook(dsl::condition("asleep").effect(dsl::forbid(Permit::turn)));
    Encounter fight{registry<d20::System, "sleep", book>, ScriptedDice{}};
    const auto ana = *fight.add();
    REQUIRE(fight.start({ana}));
    REQUIRE(fight.apply(ana, "asleep", {.rounds = 500})->done());
    CHECK(fight.next()->round == 501);

    REQUIRE(fight.apply(ana, "asleep")->done());
    CHECK_THAT(fight.next().error().message, contains("every turn was skipped"));
    CHECK(fight.turn().round == 501);
}

}  // namespace BESET_TEST_FILE
