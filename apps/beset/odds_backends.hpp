// The simulator and the exact solver, which are compiled with the engine, at full optimisation.
#pragma once

#include <beset/script/game_of.hpp>
#include <vector>

namespace beset::cli {

/// One for each shipped system.
std::vector<script::OddsBackend> make_odds_backends();

}  // namespace beset::cli
