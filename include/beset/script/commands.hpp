// The script commands that need only a `Game`. runner.hpp provides the optional ones, which are slower to compile.
#pragma once

#include <beset/detail/script/commands/creatures.hpp>
#include <beset/detail/script/commands/effects.hpp>
#include <beset/detail/script/commands/rolls.hpp>
#include <beset/detail/script/commands/setup.hpp>
#include <beset/detail/script/commands/show.hpp>
#include <beset/detail/script/commands/time.hpp>

namespace beset::script {

/// A language with the standard commands and an empty catalogue. Call `add_system` (game_of.hpp) before using it.
inline Language standard_language() {
    Language language;
    add_setup_commands(language);
    add_creature_commands(language);
    add_effect_commands(language);
    add_time_commands(language);
    add_roll_commands(language);
    add_show_commands(language);
    return language;
}

}  // namespace beset::script
