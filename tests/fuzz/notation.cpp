// Parsed dice are valid, round-trip through their text, and roll within their distribution.
#include <beset/dice/mean.hpp>
#include <beset/dice/notation.hpp>
#include <beset/dice/rng.hpp>
#include <beset/odds/distribution.hpp>
#include <cmath>

#include "fuzz.hpp"

FUZZ_ENTRY int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace beset;
    const Result<Dice> dice = parse_dice(view_input(data, size));
    if (!dice) {
        require_property(!dice.error().message.empty(), "an error has a message");
        return 0;
    }
    require_property(is_valid(*dice), "parsed dice are valid");
    const Result<Dice> reparsed = parse_dice(to_string(*dice));
    require_property(reparsed && *reparsed == *dice, "dice round-trip through their text");

    const int total = Rng{size}.roll(*dice);
    require_property(total >= -max_amount && total <= max_amount, "a total is within the limit");
    const Result<Distribution> distribution = distribution_of(*dice, 20'000);
    if (!distribution) return 0;
    require_property(std::abs(distribution->at_least(distribution->lowest()) + distribution->residual() - 1) < 1e-9,
                     "the probabilities sum to one");
    require_property(total >= distribution->lowest() && total <= distribution->highest(),
                     "a roll is in its distribution");
    if (distribution->lowest() > -max_amount && distribution->highest() < max_amount)
        require_property(std::abs(distribution->mean() - mean(*dice)) < 1e-4 + 1e-9 * std::abs(mean(*dice)),
                         "the two means agree");
    return 0;
}
