// Cheap bounds on the total of dice.
#pragma once

#include <beset/detail/util/compiler.hpp>
#include <beset/dice/dice.hpp>

namespace beset {

/// Bounds on what the terms of some dice can come to; not `is_bounded` if any aces, or if they have
/// operations.
struct Spread {
    int min_total = 0;
    int max_total = 0;
    bool is_bounded = true;
};

BESET_INLINE constexpr Spread compute_spread(const Dice& added) {
    Spread spread{.is_bounded = !added.has_operations()};
    for (const Term& term : added) {
        const int count = term.keep != 0 ? term.keep : term.count;
        const int term_maximum = count * term.sides;
        spread.is_bounded = spread.is_bounded && term.mode != DiceMode::ace;
        spread.min_total += term.subtracted ? -term_maximum : count;
        spread.max_total += term.subtracted ? -count : term_maximum;
    }
    return spread;
}

}  // namespace beset
