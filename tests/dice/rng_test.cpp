#include <beset/dice/notation.hpp>
#include <beset/dice/rng.hpp>
#include <cmath>
#include <set>
#include <type_traits>
#include <vector>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

static_assert(Chance<Rng> && std::is_trivially_copyable_v<Rng> && sizeof(Rng) == 8);
static_assert(Rng{1}.roll("4d6kh3+1d6!"_dice) >= 4, "rolling works at compile time");

namespace {

/// Whether `draw`, from 1 to `value_count`, passes a chi-squared test at six standard deviations.
template <class Draw>
bool is_uniform(int value_count, Draw draw) {
    constexpr int expected = 500;
    std::vector<int> counts(static_cast<std::size_t>(value_count));
    for (int i = 0; i < value_count * expected; ++i) ++counts.at(static_cast<std::size_t>(draw() - 1));
    double chi_squared = 0;
    for (const int count : counts) chi_squared += std::pow(count - expected, 2) / expected;
    return chi_squared < value_count - 1 + 6 * std::sqrt(2.0 * (value_count - 1));
}

}  // namespace

TEST_CASE("folded_product gives the same result with and without 128-bit integers") {
    CHECK(detail::multiply_high(UINT64_MAX, UINT64_MAX) == UINT64_MAX - 1);
    Rng rng{1};
    for (int trial = 0; trial < 1000; ++trial) {
        const std::uint64_t a = rng.next();
        const std::uint64_t b = rng.next();
        REQUIRE(detail::folded_product(a, b) == (detail::multiply_high(a, b) ^ (a * b)));
    }
}

TEST_CASE("A seed gives the same faces on every platform and in every release") {
    const auto roll_first_faces = [](Rng rng) {
        return std::vector{rng.die(20), rng.die(20), rng.die(6), rng.die(10'000)};
    };
    CHECK(roll_first_faces(Rng{7}) == std::vector{17, 9, 2, 6780});
    CHECK(roll_first_faces(Rng{7, 1}) == std::vector{1, 8, 1, 4748});
}

TEST_CASE("Every face is equally likely") {
    Rng rng{2};
    const int sides = GENERATE(2, 3, 6, 20, 100);
    CHECK(is_uniform(sides, [&] { return rng.die(sides); }));
    CHECK(rng.die(1) == 1);
}

TEST_CASE("A die whose sides do not divide 2^32 is unbiased") {
    // Without rejection, two faces in every three would have three draws each and the third only two.
    Rng rng{3};
    CHECK(is_uniform(3, [&] { return rng.die(3 << 29) % 3 + 1; }));
}

TEST_CASE("Adjacent streams are uncorrelated") {
    std::uint64_t stream = 0;
    CHECK(is_uniform(36, [&] {
        stream += 2;
        return (Rng{5, stream}.die(6) - 1) * 6 + Rng{5, stream + 1}.die(6);
    }));
}

TEST_CASE("No two small seeds and streams share draws") {
    std::set<std::uint64_t> draws;
    for (std::uint64_t i = 0; i < 400; ++i) {
        Rng rng{i / 20, i % 20};
        for (int draw = 0; draw < 20; ++draw) draws.insert(rng.next());
    }
    CHECK(draws.size() == 400 * 20);
}

TEST_CASE("A restored generator produces the same sequence") {
    Rng rng{9};
    rng.roll("10d6!"_dice);
    Rng restored = Rng::from_state(rng.state());
    CHECK(restored == rng);
    CHECK(restored.roll("100d100"_dice) == rng.roll("100d100"_dice));
    CHECK(restored != Rng{9});
}

TEST_CASE("A generator declines every choice") { CHECK_FALSE(Rng{1}.choose({"soak"})); }

}  // namespace BESET_TEST_FILE
