// The names that a ruleset cannot declare.
#pragma once

#include <beset/rules/vocabulary.hpp>

namespace beset::detail {

/// Names that expressions, scripts or saves use where a declared word can stand. The list must not grow, or a rule file
/// that declares the added name would stop loading. A declared word hides any built-in one that is not in it.
// clang-format off
inline constexpr const char* reserved_names[] = {
    // Keywords and keys.
    "x", "y", "z", "w", "always", "never", "not", "and", "or", "of", "ignoring", "fuelled", "trait", "skill", "bonus",
    "damage", "type", "at", "needs", "mode", "toward", "source", "number", "dice", "stat", "name", "from", "until",
    "unless", "rounds", "save", "concentration", "sustained", "derived",
    // Amounts and tests.
    "value", "stacks", "dc", "scratch", "tag", "dead", "has-source", "amount", "total", "natural", "raises", "distance",
    "dice-count", "ability", "place", "action-name", "place-is-tag", "stat-is-tag", "success", "critical", "fumble",
    "fresh", "direct", "own-turn", "in-combat", "has-damage", "other-is-bearer", "other-is-source", "other-is-ally",
    "toward-source", "source-in-sight", "other-in-sight",
    // Flags.
    "sensed", "unseen", "located", "sensing", "unseeing", "locating", "adjacent", "acting", "has-args", "ranged",
    "spell", "magical", "needs-sight", "needs-hearing", "social", "area", "critical-hit", "with-advantage",
    "with-disadvantage", "temporary", "from-attack", "tick", "loss", "skipped-turn", "extra-turn",
};
// clang-format on

constexpr bool is_reserved_name(std::string_view name) { return find_name(reserved_names, name).has_value(); }

}  // namespace beset::detail
