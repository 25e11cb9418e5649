// Runs one script under several rulesets.
#pragma once

#include <initializer_list>
#include <string>

#include "script/scripts.hpp"

inline constexpr std::initializer_list<const char*> all_d20_rulesets{"modular5e", "house5e", "srd51", "srd52"};

/// Runs `script` under each of `rulesets` as one case, so every face that it queues must be rolled, and no other.
inline void require_script_passes(std::initializer_list<const char*> rulesets, const char* script) {
    for (const std::string ruleset : rulesets) {
        CAPTURE(ruleset);
        require_passes("rules " + ruleset + "\ncase The clause holds" + script);
    }
}
