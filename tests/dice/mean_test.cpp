#include <beset/dice/mean.hpp>
#include <beset/dice/notation.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

static_assert(mean("2d6-1d4+3"_dice) == 7.5);

TEST_CASE("The mean of kept dice is exact") {
    CHECK_THAT(mean("4d6kh3"_dice), WithinRel(15869.0 / 1296, 1e-14));
    CHECK_THAT(mean("2d20kh1"_dice), WithinRel(13.825, 1e-14));
    CHECK_THAT(mean("2d20kl1"_dice), WithinRel(7.175, 1e-14));
    CHECK(mean("3d1kh2"_dice) == 2);
}

TEST_CASE("Keeping every die does not change the mean, for any number of dice") {
    CHECK_THAT(mean("1000d100kh1000"_dice), WithinRel(mean("1000d100"_dice), 1e-13));
}

TEST_CASE("The mean of an acing die counts every ace") {
    CHECK_THAT(mean("1d6!"_dice), WithinRel(4.2, 1e-14));
    CHECK_THAT(mean("-2d2!"_dice), WithinRel(-6.0, 1e-14));
}

TEST_CASE("The mean accounts for modifiers and rounds a quotient down") {
    CHECK_THAT(mean("2d6ro<3"_dice), WithinRel(25.0 / 3, 1e-14));
    CHECK_THAT(mean("1d6!min2"_dice), WithinRel(4.2 + 1.0 / 6, 1e-13));
    CHECK_THAT(mean("5d6dl1dh1"_dice), WithinRel(10.5, 1e-14));
    CHECK_THAT(mean("1d4/3"_dice), WithinRel(0.5, 1e-14));
    CHECK_THAT(mean("-1d6/2"_dice), WithinRel(-2.0, 1e-14));
    CHECK_THAT(mean("1000d10000+1d4/3"_dice), WithinRel(5'000'500.5, 1e-14));
}

TEST_CASE("A dividend too large for a distribution has equally likely remainders") {
    CHECK(mean("1000d10000/2"_dice) == 2'500'249.75);
    CHECK(mean("1-1000d10000/2"_dice) == -2'500'248.75);
}

}  // namespace BESET_TEST_FILE
