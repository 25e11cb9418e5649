// The names of the values that an event, a query or an action may supply.
#pragma once

#include <beset/rules/operations.hpp>

namespace beset::grammar {

struct ContextValue {
    Reads::Mask bit;
    const char* noun;
    const char* hint = "";  ///< Follows the message that the value is missing.
};

/// Every bit of `Reads` that depends on the context.
inline constexpr ContextValue context_values[] = {
    {Reads::other, "other creature"},
    {Reads::space, "distance", " to another creature; for the source, add: of source"},
    {Reads::amount, "amount"},
    {Reads::outcome, "roll result", " at this point"},
    {Reads::total, "roll total", " at this point"},
    {Reads::roll, "kind of roll"},
    {Reads::ability, "ability"},
    {Reads::skill, "skill"},
    {Reads::damage_type, "damage type"},
    {Reads::damage_dice, "damage dice"},
    {Reads::place, "hit location"},
    {Reads::action, "action"},
    {Reads::toward, "direction of movement"},
    {Reads::args, "arguments"},
    {Reads::applying, "condition being applied"},
    {Reads::subject, "stat that a tag can name"},
};

}  // namespace beset::grammar
