// modular5e: fifth-edition conditions rebuilt from small parts, with a dying that is played awake.
#pragma once

#include <beset/detail/rulesets/d20/keys.hpp>
#include <beset/detail/rulesets/modular5e/compounds.hpp>
#include <beset/detail/rulesets/modular5e/death.hpp>
#include <beset/detail/rulesets/modular5e/primitives.hpp>
#include <beset/rules/registry.hpp>

namespace beset::modular5e {

/// The compiled ruleset, for an `Encounter` or a `Referee`. The keys of `d20::keys` are in this namespace too.
inline constexpr const auto& rules =
    registry<d20::System, "modular5e", d20::definitions::base, d20::definitions::modular5e_primitives,
             d20::definitions::modular5e_compounds, d20::definitions::modular5e_dying,
             d20::definitions::modular5e_fallen>;

using namespace d20::keys;

namespace args {
/// Takes a `Tribute`.
inline constexpr Arg effect = rules.find_arg("effect");
}  // namespace args

//! The key of a condition; docs/rulesets/modular5e.md has its rules.
inline constexpr Key addled{"addled"};
inline constexpr Key baned{"baned"};
inline constexpr Key bewildered{"bewildered"};
inline constexpr Key blessed{"blessed"};
inline constexpr Key bloodied{"bloodied"};
inline constexpr Key bleeding{"bleeding"};
inline constexpr Key burning{"burning"};
inline constexpr Key clumsy{"clumsy"};
inline constexpr Key dazed{"dazed"};
inline constexpr Key defenceless{"defenceless"};
inline constexpr Key distracted{"distracted"};
inline constexpr Key enfeebled{"enfeebled"};
inline constexpr Key entangled{"entangled"};
inline constexpr Key frozen{"frozen"};
inline constexpr Key immobilised{"immobilised"};
inline constexpr Key impaired{"impaired"};
inline constexpr Key incorporeal{"incorporeal"};
inline constexpr Key infested{"infested"};
inline constexpr Key marked{"marked"};
inline constexpr Key off_balance{"off-balance"};
inline constexpr Key shocked{"shocked"};
inline constexpr Key sickened{"sickened"};
inline constexpr Key slowed{"slowed"};
inline constexpr Key staggered{"staggered"};
inline constexpr Key vulnerable{"vulnerable"};
inline constexpr Key weakened{"weakened"};
inline constexpr Key hidden{"hidden"};
inline constexpr Key surprised{"surprised"};
inline constexpr Key last_stand{"last-stand"};
inline constexpr Key mortally_wounded{"mortally-wounded"};
inline constexpr Key fallen{"fallen"};
inline constexpr Key inspiration{"inspiration"};
inline constexpr Key suffering{"suffering"};

}  // namespace beset::modular5e
