// savage: twelve conditions with their recoveries, for the savage system.
#pragma once

#include <beset/detail/rulesets/savage/conditions.hpp>
#include <beset/rules/registry.hpp>

namespace beset::savage {

/// The compiled ruleset, for an `Encounter` or a `Referee`.
inline constexpr const auto& rules = registry<System, "savage", definitions::base, definitions::conditions>;

//! The key of a condition; docs/rulesets/savage.md has its rules.
inline constexpr Key bleeding_out{"bleeding-out"};
inline constexpr Key bound{"bound"};
inline constexpr Key distracted{"distracted"};
inline constexpr Key entangled{"entangled"};
inline constexpr Key exhausted{"exhausted"};
inline constexpr Key fatigued{"fatigued"};
inline constexpr Key fatigue{"fatigue"};
inline constexpr Key incapacitated{"incapacitated"};
inline constexpr Key prone{"prone"};
inline constexpr Key shaken{"shaken"};
inline constexpr Key stunned{"stunned"};
inline constexpr Key vulnerable{"vulnerable"};
inline constexpr Key wounded{"wounded"};
inline constexpr Key joker{"joker"};
inline constexpr Key the_drop{"the-drop"};

}  // namespace beset::savage
