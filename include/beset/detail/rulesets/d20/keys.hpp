// The handles of the conditions that every d20 ruleset has.
#pragma once

#include <beset/base/name.hpp>

namespace beset::d20::keys {

//! The key of a condition that every d20 ruleset has, with its own rules for it; see docs/rulesets.
inline constexpr Key blinded{"blinded"};
inline constexpr Key charmed{"charmed"};
inline constexpr Key deafened{"deafened"};
inline constexpr Key exhaustion{"exhaustion"};
inline constexpr Key frightened{"frightened"};
inline constexpr Key grappled{"grappled"};
inline constexpr Key incapacitated{"incapacitated"};
inline constexpr Key invisible{"invisible"};
inline constexpr Key paralyzed{"paralyzed"};
inline constexpr Key petrified{"petrified"};
inline constexpr Key poisoned{"poisoned"};
inline constexpr Key prone{"prone"};
inline constexpr Key restrained{"restrained"};
inline constexpr Key stunned{"stunned"};
inline constexpr Key unconscious{"unconscious"};
inline constexpr Key dying{"dying"};
inline constexpr Key stable{"stable"};
inline constexpr Key concentrating{"concentrating"};

}  // namespace beset::d20::keys
