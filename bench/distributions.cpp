// Exact distributions of dice, from their notation.
#include <beset/dice/notation.hpp>
#include <beset/odds/distribution.hpp>

#include "odds_peers.hpp"
#include "row.hpp"

namespace beset::bench {
namespace {

Row make_distribution_row(const std::string& notation, const std::string& dicelab_expression) {
    const auto body = [=](benchmark::State& state) -> Result<> {
        for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(distribution_of(*parse_dice(notation)));
        return Done{};
    };
    const auto compute_mean = [=] { return distribution_of(*parse_dice(notation))->mean(); };
    return {"distribution/" + notation, {"beset", body}, measure_peers({notation, dicelab_expression}, compute_mean)};
}

const RowRegistration distribution_rows{
    make_distribution_row("4d6kh3", "sum(high 3 4#d6)"),     make_distribution_row("20d6", "sum(20#d6)"),
    make_distribution_row("100d20", "sum(100#d20)"),         make_distribution_row("10d10kh5", "sum(high 5 10#d10)"),
    make_distribution_row("40d6kh20", "sum(high 20 40#d6)"),
};

}  // namespace
}  // namespace beset::bench
