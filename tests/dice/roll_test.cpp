#include <algorithm>
#include <beset/dice/roll.hpp>
#include <beset/dice/scripted.hpp>
#include <climits>
#include <numeric>
#include <vector>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

/// Requires that `request` consumes exactly `faces`, and returns its total.
int roll_faces(const RollRequest& request, std::initializer_list<int> faces) {
    ScriptedDice script{faces};
    const auto total = script.roll(request);
    REQUIRE(total.has_value());
    REQUIRE(script.faces_left() == 0);
    return *total;
}

struct MaxFaceSource {
    static int die(int sides) { return sides; }
};

}  // namespace

TEST_CASE("Terms consume faces from left to right") {
    CHECK(roll_faces({"1d20+1d4-1d6+2"_dice}, {17, 3, 5}) == 17);
    CHECK(roll_faces({"-7"_dice}, {}) == -7);
}

TEST_CASE("Only kept dice count") {
    CHECK(roll_faces({"4d6kh3"_dice}, {4, 1, 6, 4}) == 14);
    CHECK(roll_faces({"2d20kl1"_dice}, {18, 3}) == 3);
    CHECK(roll_faces({"10-3d6kl2"_dice}, {6, 2, 5}) == 3);
}

TEST_CASE("Keeping agrees with sorting the faces") {
    Rng rng{1};
    for (int trial = 0; trial < 200; ++trial) {
        const int count = trial == 0 ? Term::max_count : rng.die(30);
        const int keep = rng.die(count);
        const int sides = rng.die(20);
        Rng for_highest = rng;
        Rng for_lowest = rng;
        std::vector<int> faces(static_cast<std::size_t>(count));
        for (int& face : faces) face = rng.die(sides);
        std::sort(faces.begin(), faces.end());
        REQUIRE(for_highest.roll(d(count, sides, DiceMode::keep_highest, keep)) ==
                std::accumulate(faces.end() - keep, faces.end(), 0));
        REQUIRE(for_lowest.roll(d(count, sides, DiceMode::keep_lowest, keep)) ==
                std::accumulate(faces.begin(), faces.begin() + keep, 0));
    }
}

TEST_CASE("A die's aces are rolled before the next die") {
    CHECK(roll_faces({"2d6!+1d8"_dice}, {6, 6, 2, 3, 8}) == 25);
}

TEST_CASE("A repeated request repeats each term before the next, and adds the constant once") {
    CHECK(roll_faces({.dice = "1d4+1d12+3"_dice, .times = 2}, {1, 2, 11, 12}) == 29);
    CHECK(roll_faces({.dice = "2d6kh1"_dice, .times = 2}, {6, 5, 1, 2}) == 8);
    CHECK(roll_faces({.dice = "2d6+3"_dice, .times = 0}, {}) == 3);
}

TEST_CASE("A boosted die stays between 1 and its top face") {
    CHECK(roll_faces({.dice = "3d6"_dice, .boost = 2}, {1, 5, 6}) == 15);
    CHECK(roll_faces({.dice = "3d6"_dice, .boost = -2}, {1, 2, 6}) == 6);
    CHECK(roll_faces({.dice = "2d6kl1"_dice, .boost = INT_MAX}, {1, 2}) == 6);
    CHECK(roll_faces({.dice = "1d6"_dice, .boost = INT_MIN}, {6}) == 1);
}

TEST_CASE("Only a natural top face aces") {
    CHECK(roll_faces({.dice = "1d6!"_dice, .boost = 1}, {5}) == 6);
    CHECK(roll_faces({.dice = "1d6!"_dice, .boost = -1}, {6, 3}) == 7);
}

TEST_CASE("Unbounded aces and repeats stop at their limits") {
    MaxFaceSource ace_source;
    CHECK(roll_total({"1d6!"_dice}, ace_source) == 6 * (max_aces + 1));
    MaxFaceSource repeat_source;
    CHECK(roll_total({.dice = "1d6"_dice, .times = INT_MAX}, repeat_source) == 6 * max_times);
}

TEST_CASE("A total is clamped to max_amount") {
    MaxFaceSource faces;
    CHECK(roll_total({.dice = "1000d10000!+1000000000"_dice, .times = 3}, faces) == max_amount);
    CHECK(roll_total({.dice = "-1000d10000!-1000000000"_dice, .times = 3}, faces) == -max_amount);
}

TEST_CASE("A term's dice are drawn first, then the rerolls of each modifier") {
    CHECK(roll_faces({"2d6ro1"_dice}, {1, 1, 5, 3}) == 8);
    CHECK(roll_faces({"2d6ro1"_dice}, {1, 4, 1}) == 5);
    CHECK(roll_faces({"2d6rr<3+1d20"_dice}, {2, 1, 1, 3, 6, 20}) == 29);
    CHECK(roll_faces({"2d6ro1ro2"_dice}, {2, 1, 2, 4, 5}) == 9);
    CHECK(roll_faces({"2d6!min2"_dice}, {6, 1, 1}) == 9);
    CHECK(roll_faces({"2d6ro1!"_dice}, {6, 1, 3, 2}) == 11);
}

TEST_CASE("Modifiers apply from left to right") {
    CHECK(roll_faces({"4d6ro1kh3"_dice}, {1, 2, 3, 4, 6}) == 13);
    CHECK(roll_faces({"4d6kh3ro1"_dice}, {1, 2, 3, 4}) == 9);
    CHECK(roll_faces({"2d6min3ro1"_dice}, {1, 5}) == 8);
    CHECK(roll_faces({"2d6ro1min3"_dice}, {1, 5, 2}) == 8);
    CHECK(roll_faces({"5d6dl1dh1"_dice}, {6, 1, 2, 5, 2}) == 9);
    CHECK(roll_faces({"2d6!kh"_dice}, {6, 2, 5}) == 8);
}

TEST_CASE("The faces 1, 2 and 3 of a Fate die are -1, 0 and 1") {
    CHECK(roll_faces({"4dF"_dice}, {1, 2, 3, 3}) == 1);
    CHECK(roll_faces({.dice = "3dF"_dice, .boost = 1}, {1, 2, 3}) == 2);
}

TEST_CASE("A quotient rounds down, also below zero") {
    CHECK(roll_faces({"(1d6+1d4)/2+3"_dice}, {3, 4}) == 6);
    CHECK(roll_faces({"(1d4-6)/2"_dice}, {1}) == -3);
    CHECK(roll_faces({"-1d6/2"_dice}, {3}) == -2);
    CHECK(roll_faces({"1d20-1d6/2"_dice}, {10, 3}) == 9);
    CHECK(roll_faces({"1d4+(1d6/2+1d8*2+1)/3*5"_dice}, {1, 5, 4}) == 16);
}

TEST_CASE("`times` repeats each term inside its arithmetic, and every constant counts once") {
    CHECK(roll_faces({.dice = "3*(1d4+1)"_dice, .times = 2}, {2, 3}) == 18);
    CHECK(roll_faces({.dice = "(1d6+1)/2+1"_dice, .times = 2}, {2, 2}) == 3);
    CHECK(roll_faces({.dice = "2d6ro1kh"_dice, .times = 2}, {1, 2, 4, 5, 3}) == 9);
}

TEST_CASE("A boost applies after the modifiers, which read natural faces") {
    CHECK(roll_faces({.dice = "2d6ro1"_dice, .boost = 2}, {1, 5, 2}) == 10);
    CHECK(roll_faces({.dice = "1d6min3*2"_dice, .boost = 1}, {1}) == 8);
    CHECK(roll_faces({.dice = "1d6!max9"_dice, .boost = 2}, {6, 2}) == 9);
}

TEST_CASE("After the limit of rerolls, one roll selects among the faces that do not match") {
    const auto roll_after_limit = [](const Dice& dice, int matching_face, int last_face) {
        ScriptedDice script;
        for (int count = 0; count <= max_rerolls; ++count) script.queue(matching_face);
        script.queue(last_face);
        return script.roll(dice);
    };
    CHECK(roll_after_limit("1d6rr3"_dice, 3, 2) == 2);
    CHECK(roll_after_limit("1d6rr3"_dice, 3, 3) == 4);
    CHECK(roll_after_limit("1d6rr1"_dice, 1, 1) == 2);
    CHECK(roll_after_limit("1d6rr<4"_dice, 1, 3) == 6);
    CHECK(roll_after_limit("1d6rr>2"_dice, 6, 2) == 2);
    CHECK_FALSE(roll_after_limit("1d6rr>2"_dice, 6, 3).has_value());
}

TEST_CASE("A reroll with no queued face has no answer") {
    ScriptedDice script{1};
    CHECK_FALSE(script.roll("1d6rr1"_dice).has_value());
    CHECK(script.faces_left() == 1);
}

}  // namespace BESET_TEST_FILE
