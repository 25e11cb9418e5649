// The event table: one row for each of the engine's events. The enumeration, `event_info`, the spellings, the English
// descriptions and the checks of `lint` are generated from it.
//
// BESET_EVENT(event, spelling, English, `EventKind`, the `Reads` that it supplies, the flags that it may set, `Writes`
//             [, `Facts`])
// clang-format off

// A condition's own life. `other` is the source of the instance.
BESET_EVENT(onset, "onset", "when this comes into force", own, own_values, spatial_flags, 0)
BESET_EVENT(ended, "ended", "when this ends", own, 0, {}, 0, Facts::direct | Facts::no_instance)
BESET_EVENT(applied, "applied", "when this is applied", own, own_values | amount, spatial_flags, 0,
            Facts::direct)
BESET_EVENT(removed, "removed", "when this, or stacks of it, are removed", own, own_values | amount, removal_flags, 0,
            Facts::direct)
BESET_EVENT(entered, "entered", "when a move brings it into this aura or zone", own, own_values, spatial_flags, 0,
            Facts::direct)

// Before phases.
BESET_EVENT(before_apply, "before-apply", "before it gains a condition", before, other | space | amount | applying,
            spatial_flags | Flag::spell | Flag::magical, Writes::cancel | Writes::amount)
BESET_EVENT(before_damage, "before-damage", "before it takes damage", before, damage_values, damage_flags,
            Writes::cancel | Writes::amount, Facts::no_fumble)
BESET_EVENT(before_heal, "before-heal", "before it is healed", before, healing_values, healing_flags | Flag::temporary,
            Writes::cancel | Writes::amount)
BESET_EVENT(before_death, "before-death", "before it dies", before, other | space, spatial_flags, Writes::cancel,
            Facts::distinct_other)
BESET_EVENT(before_roll, "before-roll", "before it rolls", before, request_values, request_flags,
            Writes::cancel | Writes::boost | Writes::mode)
BESET_EVENT(before_hit, "before-hit", "before its attack hits", before, request_values | outcome | total,
            result_flags, Writes::cancel, Facts::no_fumble)
BESET_EVENT(before_action, "before-action", "before its action takes effect", before, action_values, request_flags,
            Writes::cancel | Writes::postpone)
BESET_EVENT(before_long_rest, "before-long-rest", "before it begins a long rest", before, args, Flag::has_args,
            Writes::cancel)

BESET_EVENT(before_move, "before-move", "before it moves to coordinates", before, toward | amount, {}, Writes::cancel)
BESET_EVENT(targeted, "targeted", "when the steps of an action are about to target it", before, action_values,
            request_flags, Writes::cancel, Facts::distinct_other)
BESET_EVENT(attacked, "attacked", "when it is attacked, before the dice", before, request_values, request_flags,
            Writes::cancel | Writes::boost | Writes::mode | Writes::target, Facts::distinct_other)
BESET_EVENT(after_dice, "after-dice", "after the dice of its roll, before the result counts", before,
            request_values | outcome | total, result_flags, Writes::boost | Writes::result)
BESET_EVENT(after_dice_against, "after-dice-against", "after the dice of a roll against it, before the result counts",
            before, request_values | outcome | total, result_flags, Writes::boost | Writes::result,
            Facts::distinct_other)
BESET_EVENT(dealing_damage, "dealing-damage", "as it deals damage, before any resistance", before,
            damage_values & ~amount, dealt_flags, Writes::riders, Facts::no_fumble)
BESET_EVENT(taking_damage, "taking-damage", "as it takes damage, before any resistance", before,
            damage_values, damage_flags, Writes::riders, Facts::no_fumble)

// What happened to the bearer.
BESET_EVENT(changed, "changed", "when its conditions or its sheet change", queued, 0, {}, 0)
BESET_EVENT(health_changed, "health-changed", "when its health or another number changes", queued, 0, {}, 0)
BESET_EVENT(damaged, "damaged", "when a type of damage gets through to it", queued, damage_values, damage_flags, 0,
            Facts::no_fumble)
BESET_EVENT(harmed, "harmed", "when it takes damage", queued, damage_values, damage_flags, 0, Facts::no_fumble)
BESET_EVENT(healed, "healed", "when it is healed", queued, healing_values, healing_flags, 0)
BESET_EVENT(died, "died", "when it dies", queued, other | space, death_flags, 0, Facts::dead | Facts::distinct_other)
BESET_EVENT(revived, "revived", "when it is revived", queued, 0, {}, 0)
BESET_EVENT(rolled, "rolled", "after it rolls", queued, request_values | outcome | total | amount, result_flags, 0)
BESET_EVENT(acted, "acted", "after it acts", queued, action_values | outcome | total, result_flags, 0)
BESET_EVENT(was_hit, "hit", "after an attack hits it", queued, request_values | outcome | total | amount, result_flags, 0,
            Facts::no_fumble | Facts::outlasts | Facts::distinct_other)
BESET_EVENT(was_missed, "missed", "after an attack misses it", queued, request_values | outcome | total, mode_flags, 0,
            Facts::failure | Facts::outlasts | Facts::distinct_other)
BESET_EVENT(forced_save, "forced-save", "after another creature makes a save that it called for", queued,
            (request_values & ~(toward | roll)) | outcome | total, forced_flags, 0, Facts::distinct_other)
BESET_EVENT(moved, "moved", "after it moves to coordinates", queued, amount, {}, 0)

// Time.
BESET_EVENT(round_start, "round-start", "as a round starts", immediate, 0, {}, 0, Facts::in_combat)
BESET_EVENT(turn_opening, "turn-opening", "as its turn opens, before its budget refills", immediate, 0,
            Flag::extra_turn, 0, Facts::turn_boundary | Facts::before_refill)
BESET_EVENT(turn_start, "turn-start", "as its turn starts", immediate, 0, Flag::extra_turn, 0, Facts::turn_boundary)
BESET_EVENT(turn_end, "turn-end", "as its turn ends", immediate, 0, Flag::extra_turn | Flag::skipped_turn, 0,
            Facts::turn_boundary)
BESET_EVENT(combat_end, "combat-end", "as combat ends", immediate, 0, {}, 0,
            Facts::out_of_combat | Facts::before_refill)
BESET_EVENT(short_rest, "short-rest", "on a short rest", immediate, args, Flag::has_args, 0)
BESET_EVENT(long_rest, "long-rest", "on a long rest", immediate, args, Flag::has_args, 0)
BESET_EVENT(hour, "hour", "each hour", immediate, 0, {}, 0)
BESET_EVENT(day, "day", "each day", immediate, args, Flag::has_args, 0)

#undef BESET_EVENT
