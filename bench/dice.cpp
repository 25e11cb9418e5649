// Rolling, and parsing plus rolling, against libtcod with each of its two generators.
#include <beset/dice/mean.hpp>
#include <beset/dice/notation.hpp>
#include <beset/dice/rng.hpp>
#include <cmath>
#include <memory>

#include "row.hpp"

#ifdef BESET_HAS_LIBTCOD
#include <libtcod/mersenne.h>
#endif

namespace beset::bench {
namespace {

enum class DiceWorkload { roll, parse_and_roll };

/// Times `roll_input(input)`, after checking that it has the mean of `notation`. `input` is hidden from the optimiser
/// in every iteration, as if it came from a file.
template <class Input, class RollInput>
Result<> time_rolls(benchmark::State& state, const std::string& notation, const Input& input, RollInput roll_input) {
    constexpr int sample_count = 100'000;
    double sum = 0;
    for (int i = 0; i < sample_count; ++i) sum += roll_input(input);
    if (std::abs(sum / sample_count - mean(*parse_dice(notation))) > 0.1)
        return make_error(Errc::bad_value, {"the rolls of ", notation, " have the wrong mean"});
    for ([[maybe_unused]] auto _ : state) {
        const Input* opaque_input = &input;
        benchmark::DoNotOptimize(opaque_input);
        benchmark::DoNotOptimize(roll_input(*opaque_input));
    }
    return Done{};
}

Measurement measure_rng(DiceWorkload workload, const std::string& notation) {
    const auto body = [=](benchmark::State& state) {
        Rng rng{1};
        if (workload == DiceWorkload::roll)
            return time_rolls(state, notation, *parse_dice(notation), [&](const Dice& dice) { return rng.roll(dice); });
        return time_rolls(state, notation, notation,
                          [&](const std::string& text) { return rng.roll(*parse_dice(text)); });
    };
    return {"beset", body};
}

#ifdef BESET_HAS_LIBTCOD

std::vector<Measurement> measure_libtcod(DiceWorkload workload, const std::string& notation) {
    const auto make_body = [&](TCOD_random_algo_t algorithm) {
        return [=](benchmark::State& state) {
            const std::shared_ptr<void> owner{TCOD_random_new_from_seed(algorithm, 1), TCOD_random_delete};
            const auto generator = static_cast<TCOD_random_t>(owner.get());
            if (workload == DiceWorkload::roll)
                return time_rolls(state, notation, TCOD_random_dice_new(notation.c_str()),
                                  [=](const TCOD_dice_t& dice) { return TCOD_random_dice_roll(generator, dice); });
            return time_rolls(state, notation, notation, [=](const std::string& text) {
                return TCOD_random_dice_roll_s(generator, text.c_str());
            });
        };
    };
    return {{"libtcod-mt", make_body(TCOD_RNG_MT)}, {"libtcod-cmwc", make_body(TCOD_RNG_CMWC)}};
}

#else

std::vector<Measurement> measure_libtcod(DiceWorkload /*workload*/, const std::string& /*notation*/) {
    return {
        {"libtcod", [](benchmark::State&) -> Result<> { return make_error(Errc::io, {"libtcod is not installed"}); }}};
}

#endif

Row make_dice_row(DiceWorkload workload, const std::string& notation) {
    return {(workload == DiceWorkload::roll ? "dice/roll " : "dice/parse and roll ") + notation,
            measure_rng(workload, notation), measure_libtcod(workload, notation)};
}

const RowRegistration dice_rows{
    make_dice_row(DiceWorkload::roll, "1d20+5"),        make_dice_row(DiceWorkload::roll, "8d6"),
    make_dice_row(DiceWorkload::roll, "2d6+3"),         make_dice_row(DiceWorkload::parse_and_roll, "1d20+5"),
    make_dice_row(DiceWorkload::parse_and_roll, "8d6"), make_dice_row(DiceWorkload::parse_and_roll, "2d6+3"),
};

}  // namespace
}  // namespace beset::bench
