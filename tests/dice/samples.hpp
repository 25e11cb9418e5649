// Random dice expressions for property tests.
#pragma once

#include <beset/dice/rng.hpp>
#include <string>

namespace beset::testing {

struct DiceLimits {
    int terms;
    int count;
    int sides;
    bool aces = true;
};

inline Dice generate_dice(Rng& rng, DiceLimits limits) {
    Dice dice{rng.die(21) - 11};
    for (int terms = rng.die(limits.terms + 1) - 1; terms > 0; --terms) {
        const auto mode = static_cast<DiceMode>(rng.die(limits.aces ? 4 : 3) - 1);
        const int count = rng.die(limits.count);
        const int sides = mode == DiceMode::ace ? 1 + rng.die(limits.sides - 1) : rng.die(limits.sides);
        const bool has_keep_mode = mode == DiceMode::keep_highest || mode == DiceMode::keep_lowest;
        Term term = d(count, sides, mode, has_keep_mode ? rng.die(count) : 0);
        term.subtracted = rng.die(3) == 1;
        if (!dice.push(term)) break;
    }
    return dice;
}

/// A term with up to three modifiers, which may be an invalid combination.
inline std::string generate_term(Rng& rng, DiceLimits limits) {
    static constexpr const char* modifiers[] = {"kh",  "kl",   "dl", "dh",   "min", "max", "ro",
                                                "ro<", "ro>=", "rr", "rr<=", "rr>", "!"};
    constexpr int keep_modifier_count = 4;
    const int count = rng.die(limits.count);
    const bool is_fate = rng.die(8) == 1;
    const int sides = is_fate ? 3 : rng.die(limits.sides);
    std::string text = std::to_string(count) + "d" + (is_fate ? "F" : std::to_string(sides));
    for (int remaining = rng.die(4) - 1; remaining > 0; --remaining) {
        // Aces and rr are the modifiers that can roll without end.
        const int index = rng.die(limits.aces ? 13 : 9) - 1;
        text += modifiers[index];
        if (text.back() == '!') continue;
        text += std::to_string(index < keep_modifier_count ? rng.die(count) : rng.die(sides + 1) - (is_fate ? 2 : 0));
    }
    return text;
}

/// The text of an expression with 1 to `limits.terms` terms. It uses the whole notation, and may be invalid.
inline std::string generate_expression(Rng& rng, DiceLimits limits) {
    const auto generate_operand = [&](int term_count) {
        return "(" + generate_expression(rng, {term_count, limits.count, limits.sides, limits.aces}) + ")";
    };
    const std::string number = std::to_string(rng.die(9) - 4);
    switch (rng.die(limits.terms > 1 ? 10 : 8)) {
        case 1: return generate_operand(limits.terms) + "*" + number;
        case 2: return generate_operand(limits.terms) + "/" + number;
        case 3: return number + "-" + generate_operand(limits.terms);
        case 8:
        case 9:
        case 10: {
            if (limits.terms == 1) break;
            const int left_count = rng.die(limits.terms - 1);
            std::string text = generate_operand(left_count);
            text += rng.die(2) == 1 ? "+" : "-";
            return text + generate_operand(limits.terms - left_count);
        }
        default: break;
    }
    return generate_term(rng, limits);
}

}  // namespace beset::testing
