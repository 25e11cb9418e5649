// Other programs that compute exact distributions.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "row.hpp"

namespace beset::bench {

/// One distribution, in each peer's notation.
struct PeerExpressions {
    std::string yipe;  ///< An argument of peers/yipe.cjs.
    std::string dicelab;
};

/// The baselines @yipe/dice and dicelab. Each is skipped if it is missing, or if its mean is not `compute_mean()`.
std::vector<Measurement> measure_peers(const PeerExpressions& expressions, const std::function<double()>& compute_mean);

}  // namespace beset::bench
