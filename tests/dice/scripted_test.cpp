#include <beset/dice/scripted.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

static_assert(Chance<ScriptedDice> && Rewindable<ScriptedDice>);

TEST_CASE("Queued faces are consumed in order") {
    ScriptedDice script{11, 6, 2};
    CHECK(script.roll("1d20+4"_dice) == 15);
    CHECK(script.faces_left() == 2);
    script.queue(5);
    CHECK(script.roll("3d6"_dice) == 13);
    CHECK(script.faces_left() == 0);
    CHECK_FALSE(script.pending().has_value());
}

TEST_CASE("A roll that runs out of faces names its die and purpose, and consumes nothing") {
    ScriptedDice script{8};
    CHECK_FALSE(script.roll({"1d8+2d6"_dice, "damage", 3, 1, -1}).has_value());
    CHECK(script.error().code == Errc::no_answer);
    CHECK(script.error().message == "no face queued for the d6 of 1d8+2d6 for damage");
    CHECK(script.pending() == PendingRequest{PendingRequest::Kind::roll, "damage", 3, "1d8+2d6"_dice, 1, -1, 6});
    CHECK(script.faces_left() == 1);
}

TEST_CASE("A face that the die lacks is refused, even with a fallback, and can be unqueued") {
    const int face = GENERATE(7, 0, -1);
    ScriptedDice script{Rng{1}};
    script.queue({2, face});
    CHECK_FALSE(script.roll("2d6"_dice).has_value());
    CHECK(script.error().message == "the d6 of 2d6 has no face " + std::to_string(face));
    CHECK(script.pending()->refused == face);
    script.unqueue(1);
    script.queue(6);
    CHECK(script.roll("2d6"_dice) == 8);
}

TEST_CASE("The first unanswered request is the one reported") {
    ScriptedDice script;
    CHECK_FALSE(script.roll({"1d20"_dice, "attack"}).has_value());
    CHECK_FALSE(script.roll({"3"_dice, "damage"}).has_value());
    CHECK_FALSE(script.choose({"soak"}).has_value());
    CHECK(script.pending()->name == "attack");
}

TEST_CASE("The fallback generator supplies the faces that are not queued") {
    ScriptedDice script{Rng{4}};
    script.queue(100);
    CHECK(script.roll("3d100"_dice) == 100 + Rng{4}.roll("2d100"_dice));
}

TEST_CASE("A queued answer applies to the next choice of its name, and other choices are declined") {
    ScriptedDice script;
    script.queue_choice("soak", false);
    script.queue_choice("soak");
    script.queue_choice("fortified");
    CHECK(script.choose({"inspiration"}) == false);
    CHECK(script.choose({"fortified"}) == true);
    CHECK(script.choose({"soak"}) == false);
    CHECK(script.choose({"soak"}) == true);
    CHECK(script.choose({"soak"}) == false);
    CHECK(script.choices_left() == 0);
}

TEST_CASE("With set_asks_choices, a choice with no queued answer stays pending") {
    ScriptedDice script;
    script.set_asks_choices(true);
    CHECK_FALSE(script.choose({"soak", 2}).has_value());
    CHECK(script.pending() == PendingRequest{PendingRequest::Kind::choice, "soak", 2});
    CHECK(script.error().message == "no answer queued for the choice soak");
    script.queue_choice("soak", false);
    CHECK(script.choose({"soak", 2}) == false);
}

TEST_CASE("Rewinding restores faces, choices and the fallback's draws") {
    ScriptedDice script{Rng{5}};
    script.queue(3);
    script.queue_choice("soak");
    script.queue_choice("fortified");
    const auto start = script.mark();
    const auto total = script.roll("9d100"_dice);
    CHECK(script.choose({"fortified"}) == true);
    script.rewind(start);
    CHECK(script.roll("9d100"_dice) == total);
    CHECK(script.choose({"soak"}) == true);
    CHECK(script.choose({"fortified"}) == true);
}

TEST_CASE("Queuing one face at a time, with a save after each, gives the same totals as rolling directly") {
    constexpr Dice trait = "1d4!+1d6!"_dice;
    constexpr Dice damage = "4d6kh3-1d8"_dice;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Rng direct_rng{seed};
        const int expected_trait = direct_rng.roll(trait);
        const int expected_damage = direct_rng.roll(damage);

        Rng face_rng{seed};
        ScriptedDice script;
        const auto run_command = [&] {
            const auto start = script.mark();
            const auto first = script.roll(trait);
            const auto second = script.roll(damage);
            if (!second) script.rewind(start);
            return first == expected_trait && second == expected_damage;
        };
        while (!run_command()) {
            script = ScriptedDice{script.state()};
            REQUIRE(script.pending().has_value());
            script.queue(face_rng.die(script.pending()->sides));
        }
        REQUIRE(face_rng == direct_rng);
        REQUIRE(script == ScriptedDice{});
    }
}

TEST_CASE("Clearing empties the queues but keeps the fallback") {
    ScriptedDice script{Rng{6}};
    script.queue(99);
    script.queue_choice("soak");
    CHECK_FALSE(script.roll("1d6"_dice).has_value());
    script.clear();
    CHECK(script == ScriptedDice{Rng{6}});
}

}  // namespace BESET_TEST_FILE
