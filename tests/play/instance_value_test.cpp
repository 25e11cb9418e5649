#include <beset/dice/notation.hpp>
#include <beset/play/instance.hpp>

#include "dice/samples.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

TEST_CASE("An instance returns the value that it accepted, and is unchanged by one that it refused") {
    Rng rng{3};
    int accepted_count = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        const Result<Dice> dice = parse_dice(testing::generate_expression(rng, {3, 6, 12}));
        if (!dice.ok()) continue;
        CAPTURE(to_string(*dice));
        Instance<std::uint16_t> instance{.scratch = 7};
        const bool is_accepted = instance.set_value(*dice);
        REQUIRE(instance.value() == (is_accepted ? *dice : Dice{}));
        REQUIRE(instance.scratch == 7);
        accepted_count += is_accepted ? 1 : 0;
    }
    CHECK(accepted_count > 800);
}

TEST_CASE("Each limit of an instance's value is accepted, and one past it is refused") {
    Instance<std::uint16_t> instance;
    for (const Dice& dice : {"127d255kh127-127d255!-32767"_dice, "1d6*511"_dice, "-((1d6-511)/511)"_dice,
                             "5d6ro1min2dl1dh1"_dice, "(2d6kh+1d4+1)/2"_dice}) {
        REQUIRE(instance.set_value(dice));
        CHECK(instance.value() == dice);
    }
    for (const Dice& dice :
         {"128d6"_dice, "1d256"_dice, "1d6+32768"_dice, "1d6*512"_dice, "1d4+1d6+1d8"_dice, "5d6ro1min2dl1dh1*2"_dice})
        CHECK_FALSE(instance.set_value(dice));
}

}  // namespace BESET_TEST_FILE
