#include <beset/dice/mean.hpp>
#include <beset/odds/distribution.hpp>
#include <climits>
#include <cmath>
#include <iterator>
#include <map>

#include "dice/samples.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

static_assert(std::ranges::forward_range<Distribution>);

namespace {

/// Runs `roll_total` on every sequence of faces whose probability is at least `min_probability`.
class RollEnumerator {
public:
    static std::map<int, double> enumerate(const RollRequest& request, double min_probability) {
        std::map<int, double> probabilities;
        RollEnumerator enumerator;
        enumerator.min_probability_ = min_probability;
        do {
            const int total = roll_total(request, enumerator);
            if (enumerator.probability_ >= min_probability) probabilities[total] += enumerator.probability_;
        } while (enumerator.advance());
        return probabilities;
    }

    int die(int sides) {
        if (probability_ < min_probability_) return 1;
        probability_ /= sides;
        if (next_index_ == drawn_dice_.size()) drawn_dice_.push_back({1, sides});
        return drawn_dice_[next_index_++].face;
    }

private:
    struct DrawnDie {
        int face;
        int sides;
    };

    bool advance() {
        while (!drawn_dice_.empty() && ++drawn_dice_.back().face > drawn_dice_.back().sides) drawn_dice_.pop_back();
        next_index_ = 0;
        probability_ = 1;
        return !drawn_dice_.empty();
    }

    std::vector<DrawnDie> drawn_dice_;
    std::size_t next_index_ = 0;
    double probability_ = 1;
    double min_probability_ = 0;
};

double sum_probabilities(const Distribution& odds) {
    double sum = odds.residual();
    for (const auto entry : odds) sum += entry.probability;
    return sum;
}

}  // namespace

TEST_CASE("A distribution gives the probabilities of totals and ranges, its moments and its quantiles") {
    const Distribution odds = *distribution_of("2d6+3"_dice);
    CHECK(odds.lowest() == 5);
    CHECK(odds.highest() == 15);
    CHECK(odds.residual() == 0);
    CHECK(odds.exactly(10) == Approx(6.0 / 36));
    CHECK(odds.at_least(13) == Approx(6.0 / 36));
    CHECK(odds.at_most(6) == Approx(3.0 / 36));
    CHECK(odds.at_least(INT_MIN) == Approx(1));
    CHECK(odds.at_least(INT_MAX) == 0);
    CHECK(odds.at_most(INT_MIN) == 0);
    CHECK(odds.mean() == Approx(10));
    CHECK(odds.variance() == Approx(35.0 / 6));
    CHECK(odds.quantile(0) == 5);
    CHECK(odds.quantile(0.5) == 10);
    CHECK(odds.quantile(1) == 15);
}

TEST_CASE("A quantile that falls exactly on a total is that total") {
    const Distribution odds = *distribution_of("1d100"_dice);
    for (int face = 1; face <= 100; ++face) REQUIRE(odds.quantile(face / 100.0) == face);
}

TEST_CASE("A distribution matches the enumeration of every sequence of faces") {
    Rng rng{1};
    for (int trial = 0; trial < 400; ++trial) {
        const int times = rng.die(3) - 1;
        const auto limits = trial % 2 == 0 ? testing::DiceLimits{1, 5, 6, false} : testing::DiceLimits{3, 2, 4, false};
        const Dice dice = testing::generate_dice(rng, limits);
        const RollRequest request{.dice = dice, .times = dice.count() > 3 ? 1 : times, .boost = rng.die(9) - 5};
        CAPTURE(to_string(dice), request.times, request.boost);
        const auto expected = RollEnumerator::enumerate(request, 0);
        const Distribution odds = *distribution_of(request);
        REQUIRE(odds.lowest() == expected.begin()->first);
        REQUIRE(odds.highest() == expected.rbegin()->first);
        for (const auto& [total, probability] : expected)
            REQUIRE_THAT(odds.exactly(total), WithinRel(probability, 1e-11));
    }
}

TEST_CASE("The distribution of acing dice matches enumeration") {
    const Dice dice = GENERATE("1d2!"_dice, "2d4!"_dice, "1d6!-1d3!+2"_dice, "2d3kh1-1d4!"_dice);
    const int boost = GENERATE(-9, -1, 0, 2);
    CAPTURE(to_string(dice), boost);
    const RollRequest request{.dice = dice, .boost = boost};
    const Distribution odds = *distribution_of(request);
    for (const auto& [total, probability] : RollEnumerator::enumerate(request, 1e-14)) {
        REQUIRE_THAT(odds.exactly(total), WithinAbs(probability, 1e-11));
    }
}

TEST_CASE("The distribution of dice with operations matches enumeration") {
    Rng rng{5};
    int compared_count = 0;
    for (int trial = 0; trial < 900; ++trial) {
        const auto limits = trial % 2 == 0 ? testing::DiceLimits{1, 4, 4, false} : testing::DiceLimits{3, 2, 3, false};
        const Result<Dice> dice = parse_dice(testing::generate_expression(rng, limits));
        if (!dice.ok() || dice->count() > 4) continue;
        const RollRequest request{
            .dice = *dice, .times = dice->count() > 2 ? 1 : rng.die(3) - 1, .boost = rng.die(5) - 3};
        CAPTURE(to_string(*dice), request.times, request.boost);
        const auto expected = RollEnumerator::enumerate(request, 0);
        const Distribution odds = *distribution_of(request);
        REQUIRE(odds.lowest() == expected.begin()->first);
        REQUIRE(odds.highest() == expected.rbegin()->first);
        for (const auto& [total, probability] : expected)
            REQUIRE_THAT(odds.exactly(total), WithinRel(probability, 1e-9));
        ++compared_count;
    }
    CHECK(compared_count > 400);
}

TEST_CASE("The distribution of aces and repeated rerolls with other modifiers matches enumeration") {
    const Dice dice = GENERATE("1d6!min2"_dice, "1d4min2!"_dice, "1d4!max6"_dice, "2d4!kh"_dice, "3d3!dldh"_dice,
                               "2d4kl!"_dice, "1d4ro1!"_dice, "1d4!ro<3"_dice, "1d4!rr>3"_dice, "2d4rr1kh"_dice,
                               "3d4kh2rr2"_dice, "2dFrr0"_dice, "1d4min5!"_dice, "(2d4!-7)/2*3"_dice);
    const int boost = GENERATE(-1, 0, 2);
    CAPTURE(to_string(dice), boost);
    const RollRequest request{.dice = dice, .boost = boost};
    const Distribution odds = *distribution_of(request);
    REQUIRE_THAT(sum_probabilities(odds), WithinAbs(1, 1e-12));
    for (const auto& [total, probability] : RollEnumerator::enumerate(request, 1e-12))
        REQUIRE_THAT(odds.exactly(total), WithinAbs(probability, 1e-8));
}

TEST_CASE("The mean of dice with operations is the mean of their distribution") {
    Rng rng{6};
    std::vector<Dice> expressions{"1000d6ro1kh3"_dice, "100d6rr1dl20dh30"_dice, "1000dF"_dice, "4d6*10000"_dice};
    while (expressions.size() < 400) {
        const Result<Dice> dice = parse_dice(testing::generate_expression(rng, {3, 5, 8}));
        if (dice.ok()) expressions.push_back(*dice);
    }
    for (const Dice& dice : expressions) {
        CAPTURE(to_string(dice));
        const Distribution odds = *distribution_of(dice);
        REQUIRE_THAT(sum_probabilities(odds), WithinAbs(1, 1e-11));
        REQUIRE_THAT(odds.mean(), WithinAbs(mean(dice), 1e-7));
    }
}

TEST_CASE("A symmetric distribution has a mean of exactly zero") { CHECK(distribution_of("4dF"_dice)->mean() == 0); }

TEST_CASE("A distribution that spans too many totals is refused") {
    CHECK_THAT(distribution_of("1d100*1000000"_dice).error().message, contains("limit of 10000000 totals"));
    CHECK(distribution_of("1000d100ro1"_dice).error().code == Errc::limit);
    CHECK(distribution_of("100d20ro1kh50"_dice, 10'000).error().code == Errc::limit);
}

TEST_CASE("The residual is the probability of the truncated aces") {
    const Distribution odds = *distribution_of("1d2!"_dice);
    CHECK_THAT(odds.residual(), WithinRel(std::pow(0.5, (odds.highest() + 1) / 2), 1e-12));
    CHECK(odds.residual() < 1e-15);
}

TEST_CASE("Iteration skips totals of zero probability") {
    const Distribution odds = *distribution_of("1d4!"_dice);
    std::vector<int> totals;
    for (const auto entry : odds) totals.push_back(entry.total);
    totals.resize(7);
    CHECK(totals == std::vector{1, 2, 3, 5, 6, 7, 9});
}

TEST_CASE("Probabilities sum to 1, and their mean equals the directly computed mean") {
    Rng rng{2};
    std::vector<Dice> expressions{"1000d6kh500"_dice, "1000d2kl500"_dice, "1000d100kl1"_dice, "1000d6"_dice,
                                  "200d2!"_dice};
    while (expressions.size() < 200) expressions.push_back(testing::generate_dice(rng, {4, 12, 20}));
    for (const Dice& dice : expressions) {
        CAPTURE(to_string(dice));
        const Distribution odds = *distribution_of(dice);
        REQUIRE_THAT(sum_probabilities(odds), WithinAbs(1, 1e-12));
        REQUIRE_THAT(odds.mean(), WithinAbs(mean(dice), 1e-8));
    }
}

TEST_CASE("Tail probabilities keep their relative precision") {
    const Distribution sum = *distribution_of("100d20"_dice);
    CHECK_THAT(sum.at_least(2000), WithinRel(std::pow(20.0, -100), 1e-12));
    CHECK_THAT(sum.exactly(101), WithinRel(100 * std::pow(20.0, -100), 1e-12));
    CHECK_THAT(distribution_of("40d6kh20"_dice)->exactly(20), WithinRel(std::pow(6.0, -40), 1e-12));
}

TEST_CASE("Totals are clamped to max_amount") {
    CHECK(distribution_of("1d6+999999997"_dice)->exactly(max_amount) == Approx(4.0 / 6));
    CHECK(distribution_of("-1d6-1000000000"_dice)->exactly(-max_amount) == Approx(1));
}

TEST_CASE("A distribution that exceeds the step limit is refused") {
    const Dice dice =
        GENERATE("1000d10000"_dice, "1000d10000!"_dice, "1000d10000kh500"_dice, "9d9999kh1+9d9999kl2"_dice);
    const auto odds = distribution_of(dice);
    CHECK(odds.error().code == Errc::limit);
    CHECK_THAT(odds.error().message, contains(to_string(dice) + " would pass the limit of 200000000 steps"));
    CHECK_FALSE(distribution_of("20d6"_dice, 100).ok());
}

TEST_CASE("Invalid dice have no distribution") {
    CHECK(distribution_of(d(1, 1, DiceMode::ace)).error().code == Errc::bad_value);
}

}  // namespace BESET_TEST_FILE
