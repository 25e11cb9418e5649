// The templates that `beset::compiled` instantiates for each shipped system. `PREFIX` is `extern template` for the
// declarations in the system's header, and `template` for the definitions in src/.
#pragma once

#include <beset/play/encounter.hpp>

namespace beset::detail {

/// The context of a command of an `Encounter` with the default capacity, whatever its random source and its trace.
template <GameSystem System>
using EncounterContext = CommandContext<System, InPlaceTransaction<System>>;

}  // namespace beset::detail

#define BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, NAME) \
    PREFIX decltype(NAME<EncounterContext<SYSTEM>>) NAME<EncounterContext<SYSTEM>>

/// The out-of-line functions that queries, commands and the loading of a save call. A translation unit reaches the rest
/// of the engine only through these, so it does not instantiate it.
#define BESET_INSTANTIATE_ENGINE(PREFIX, SYSTEM)                    \
    namespace beset::detail {                                       \
    PREFIX class EffectFold<SYSTEM, Position<SYSTEM>>;              \
    PREFIX class Expressions<SYSTEM, Position<SYSTEM>>;             \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, apply_condition);    \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, deal_damage);        \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, delete_creature);    \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, end_combat);         \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, enter_creature);     \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, finish_profile);     \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, write_profile);      \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, move_creature);      \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, relocate_creature);  \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, heal_creature);      \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, kill_creature);      \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, next_turn);          \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, pass_hours);         \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, propagate_change);   \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, reconcile_state);    \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, remove_instances);   \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, replace_sheet);      \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, resolve_roll);       \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, revive_creature);    \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, run_jobs);           \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, spend_time);         \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, start_first_round);  \
    BESET_INSTANTIATE_FUNCTION(PREFIX, SYSTEM, take_action);        \
    }                                                               \
    PREFIX class beset::Evaluator<SYSTEM, beset::Position<SYSTEM>>; \
    PREFIX class beset::Journal<SYSTEM>

/// The commands of an `Encounter` with the default template arguments.
#define BESET_INSTANTIATE_ENCOUNTER(PREFIX, SYSTEM)                                    \
    PREFIX class beset::Commands<beset::Encounter<SYSTEM>, SYSTEM, beset::CreatureId>; \
    PREFIX class beset::Encounter<SYSTEM>
