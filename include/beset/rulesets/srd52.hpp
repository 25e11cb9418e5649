// srd52: the conditions of the System Reference Document 5.2.
// This work includes material from the System Reference Document 5.2 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/d20/keys.hpp>
#include <beset/detail/rulesets/d20/srd.hpp>
#include <beset/rules/registry.hpp>

namespace beset::d20::definitions {

inline constexpr auto srd52_additions =
    rulebook(bloodied, condition("surprised")
                           .summary("Has disadvantage on initiative.")
                           .only_if(!in_combat)
                           .effect(disadvantage(initiative))
                           .ends_on(round_start)
                           .ruling("It ends as the first round starts, and is refused once combat has begun."));

}  // namespace beset::d20::definitions

namespace beset::srd52 {

/// The compiled ruleset, for an `Encounter` or a `Referee`. The keys of `d20::keys` are in this namespace too.
inline constexpr const auto& rules =
    registry<d20::System, "srd52", d20::definitions::base, d20::definitions::srd, d20::definitions::srd52_additions>;

using namespace d20::keys;

//! The key of a condition; docs/rulesets/srd52.md has its rules.
inline constexpr Key baned{"baned"};
inline constexpr Key blessed{"blessed"};
inline constexpr Key bloodied{"bloodied"};
inline constexpr Key surprised{"surprised"};

}  // namespace beset::srd52
