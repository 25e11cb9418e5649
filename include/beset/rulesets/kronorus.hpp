// kronorus: 34 stacking status effects, for the kronorus system.
#pragma once

#include <beset/detail/rulesets/kronorus/effects.hpp>
#include <beset/rules/registry.hpp>

namespace beset::kronorus {

/// The compiled ruleset, for an `Encounter` or a `Referee`.
inline constexpr const auto& rules = registry<System, "kronorus", definitions::base, definitions::effects>;

/// For `Application::flags`.
inline constexpr unsigned fuel = rules.find_flag("fuel");

//! The key of a condition; docs/rulesets/kronorus.md has its rules.
inline constexpr Key burning{"burning"};
inline constexpr Key vulnerable{"vulnerable"};
inline constexpr Key weak{"weak"};
inline constexpr Key exhausted{"exhausted"};
inline constexpr Key dazed{"dazed"};
inline constexpr Key slimed{"slimed"};
inline constexpr Key void_touched{"void"};
inline constexpr Key stunned{"stunned"};
inline constexpr Key mesmerised{"mesmerised"};
inline constexpr Key ensnared{"ensnared"};
inline constexpr Key bound{"bound"};
inline constexpr Key poison{"poison"};
inline constexpr Key decay{"decay"};
inline constexpr Key regeneration{"regeneration"};
inline constexpr Key time_warped{"time-warped"};
inline constexpr Key time_dilated{"time-dilated"};
inline constexpr Key blinded{"blinded"};
inline constexpr Key turned{"turned"};
inline constexpr Key hastened{"hastened"};
inline constexpr Key rhythmic{"rhythmic"};
inline constexpr Key fortified{"fortified"};
inline constexpr Key luck{"luck"};
inline constexpr Key arcane_sensitivity{"arcane-sensitivity"};
inline constexpr Key arcane_diminishment{"arcane-diminishment"};
inline constexpr Key clairvoyant{"clairvoyant"};
inline constexpr Key intangible{"intangible"};
inline constexpr Key marked_for_death{"marked-for-death"};
inline constexpr Key crumbling{"crumbling"};
inline constexpr Key inspired{"inspired"};
inline constexpr Key drained{"drained"};
inline constexpr Key cursed{"cursed"};
inline constexpr Key blessed{"blessed"};
inline constexpr Key charmed{"charmed"};
inline constexpr Key pain{"pain"};
inline constexpr Key unconscious{"unconscious"};

}  // namespace beset::kronorus
