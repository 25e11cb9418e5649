// Turn boundaries, clocks, repeat saves and the passing of time, on any world.
// Start of turn: clocks expire, opening hooks, the budget refills, hooks. End of turn: hooks, repeat saves, clocks
// expire.
#pragma once

#include <beset/detail/engine/action_pipeline.hpp>

namespace beset {

inline constexpr int rounds_per_hour = 600;

namespace detail {

enum class TurnBoundary : std::uint8_t { start, extra_start, end };

template <class Id>
constexpr bool waits_for_turn(const Instance<Id>& instance) {
    return instance.clock().kind != ClockKind::none && instance.clock().kind != ClockKind::rounds;
}

/// Whether the clocks and repeat saves of `id` are stopped.
template <class Context>
BESET_INLINE bool is_paused(const Context& context, IdOf<Context> id) {
    return !context.may(id, Permit::hooks) && !context.conditions(id).dead;
}

/// Whether the instance of `id` at `index` loses a stack when its clock expires, instead of ending.
template <class Context>
BESET_INLINE bool can_decay(const Context& context, IdOf<Context> id, unsigned index) {
    const auto& instance = context.conditions(id)[index];
    return instance.stacks > 1 && context.rules()[instance.id()].is(Trait::decays);
}

/// Restarts an expired clock and takes a stack.
template <class Context>
[[nodiscard]] BESET_COLD Reads::Mask decay_instance(Context& context, IdOf<Context> id, unsigned index) {
    auto& instance = context.edit(id).conditions[index];
    const ClockKind kind = instance.clock().kind;
    instance.set_clock(
        {kind == ClockKind::ending ? ClockKind::end : kind, instance.clock_owner, instance.clock_length});
    return change_stacks(context, id, index, -1);
}

/// The clocks on `bearer` that `owner` times pass a boundary of its turn.
template <class Context>
BESET_OUTLINE void advance_clocks_of(Context& context, IdOf<Context> bearer, IdOf<Context> owner, TurnBoundary boundary,
                                     bool is_bearer_paused) {
    const auto& conditions = context.conditions(bearer);
    Reads::Mask change = Change::none;
    for (unsigned index = 0; index < conditions.size(); ++index) {
        if (!conditions[index].is_timed_by(owner) ||
            (is_bearer_paused && !is_relentless(context.rules(), conditions[index].id())))
            continue;
        auto clock = conditions[index].clock();
        const bool has_counted_out =
            clock.kind == ClockKind::rounds && boundary == TurnBoundary::start && --clock.count == 0;
        if (has_counted_out || clock.kind == (boundary == TurnBoundary::end ? ClockKind::ending : ClockKind::start)) {
            const ScopedValue cause{context.cause, {Reason::clock}};
            change |= can_decay(context, bearer, index) ? decay_instance(context, bearer, index)
                                                        : erase_instance(context, bearer, index--);
        } else if (boundary != TurnBoundary::end) {
            if (clock.kind == ClockKind::end) clock.kind = ClockKind::ending;
            context.edit(bearer).conditions[index].set_clock(clock);
        }
    }
    update_derived_state(context, bearer, change);
}

/// False only if `advance_clocks` would do nothing.
template <class Context>
BESET_INLINE bool has_clocks(const Context& context, IdOf<Context> owner) {
    return (context.conditions(owner).cache.flags & CacheFlags::clock) != 0 ||
           context.world().may_have_dependents(context.conditions(owner)) || !context.queue.jobs.empty();
}

/// Every clock that `owner` times passes a boundary of its turn.
template <class Context>
BESET_OUTLINE void advance_clocks(Context& context, IdOf<Context> owner, TurnBoundary boundary, bool is_owner_paused) {
    advance_clocks_of(context, owner, owner, boundary, is_owner_paused);
    for (const IdOf<Context> bearer : find_dependents(context, owner))
        advance_clocks_of(context, bearer, owner, boundary, is_paused(context, bearer));
    run_queued_hooks(context);
}

template <class Context>
BESET_OUTLINE void roll_repeat_saves(Context& context, IdOf<Context> id) {
    const auto& conditions = context.conditions(id);
    struct Entry {
        Instance<IdOf<Context>> instance;
        unsigned index;
    };
    SmallList<Entry, 8> entries;
    for (unsigned index = 0; index < conditions.size(); ++index) {
        if (conditions[index].save_dc != 0) entries.emplace(conditions[index], index);
    }
    for (const auto& [instance, former_index] : entries) {
        const int index = find_instance(context.rules(), conditions, instance, former_index);
        if (context.failed() || index < 0 || !conditions[static_cast<unsigned>(index)].in_force() ||
            !context.may(id, Permit::hooks))
            continue;
        (void)roll_repeat_save(context, id, static_cast<unsigned>(index));
        run_queued_hooks(context);
    }
}

/// Whether a boundary of the turn of a creature with `conditions` can have an effect. `flags` are `CacheFlags`.
template <class Context>
BESET_INLINE bool has_turn_work(const Context& context, const typename Context::Component& conditions,
                                std::uint32_t flags) {
    return BESET_UNLIKELY((conditions.cache.flags & (flags | CacheFlags::clock)) != 0) ||
           BESET_UNLIKELY(context.world().may_have_dependents(conditions)) ||
           BESET_UNLIKELY(
               (context.watched_events & get_event_bits(Event::turn_opening, Event::turn_start, Event::turn_end)) != 0);
}

template <class Context>
BESET_OUTLINE bool run_turn_start(Context& context, IdOf<Context> id, bool is_extra) {
    if (context.is_tracing()) context.record({.what = Happened::turn_began, .who = id, .amount = is_extra ? 1 : 0});
    if (is_extra) context.edit(id).conditions.in_extra_turn = true;
    report_turn_change(context);
    if (has_clocks(context, id))
        advance_clocks(context, id, is_extra ? TurnBoundary::extra_start : TurnBoundary::start, is_paused(context, id));
    run_immediate_event(context, Event::turn_opening, id, Flags{}.set(Flag::extra_turn, is_extra));
    Context::System::refill(context.for_system(), id);
    if (context.conditions(id).has_round_spending) recharge_counters(context, id);
    report_budget_change(context, id);
    run_queued_hooks(context);
    run_immediate_event(context, Event::turn_start, id, Flags{}.set(Flag::extra_turn, is_extra));
    if (context.may(id, Permit::turn)) [[likely]]
        return true;
    if (context.is_tracing())
        context.record({.what = Happened::turn_skipped,
                        .who = id,
                        .refusal = explain_forbidden_permit(context, Permit::turn, {id})});
    return false;
}

/// False if the turn is skipped; it must still be ended. The world must already say that it is the turn of `id`.
template <class Context>
BESET_INLINE bool begin_turn(Context& context, IdOf<Context> id, bool is_extra) {
    const auto& conditions = context.conditions(id);
    context.charge_work(work_cost::turn);
    context.queue.hook_count = 0;
    if (has_turn_work(context, conditions, CacheFlags::turn_start) || conditions.dead ||
        conditions.has_round_spending || is_extra || context.is_tracing()) [[unlikely]]
        return run_turn_start(context, id, is_extra);
    Context::System::refill(context.for_system(), id);
    run_queued_hooks(context);
    return true;
}

/// Clears what lasts for the present turn of `id`. True if it takes an extra turn next.
template <class Context>
BESET_OUTLINE bool clear_turn_state(Context& context, IdOf<Context> id) {
    auto& conditions = context.edit(id).conditions;
    for (auto& instance : conditions) instance.fresh = 0;
    if (!conditions.gone) conditions.cache.flags &= ~CacheFlags::fresh | context.rules().standing.masks.flags;
    conditions.in_extra_turn = false;
    const bool has_extra_turn = std::exchange(conditions.owed_turn, false) && !conditions.dead;
    context.extra_turn_count = has_extra_turn ? context.extra_turn_count + 1 : 0;
    if (context.extra_turn_count > max_extra_turns) context.fail(make_extra_turn_error());
    return has_extra_turn;
}

/// Restores the counters that were spent for the turn of `owner`.
template <class Context>
BESET_OUTLINE void restore_turn_counters(Context& context, IdOf<Context> owner) {
    auto bearers = find_dependents(context, owner);
    bearers.push_back(owner);
    for (const IdOf<Context> bearer : bearers) {
        if (context.conditions(bearer).has_turn_spending)
            restore_counters(context, bearer, get_period_bits(Period::turn));
    }
}

template <class Context>
BESET_OUTLINE bool run_turn_end(Context& context, IdOf<Context> id, bool is_skipped) {
    const auto& conditions = context.conditions(id);
    report_turn_change(context);
    // Whatever pauses a creature covers this whole boundary, even if it ends here.
    const bool was_paused = is_paused(context, id);
    if (has_listener(context, conditions.cache, Event::turn_end) && !conditions.gone)
        run_immediate_event(
            context, Event::turn_end, id,
            Flags{}.set(Flag::skipped_turn, is_skipped).set(Flag::extra_turn, conditions.in_extra_turn));
    if ((conditions.cache.flags & CacheFlags::repeat_save) != 0 && !was_paused) roll_repeat_saves(context, id);
    if (has_clocks(context, id)) advance_clocks(context, id, TurnBoundary::end, was_paused);
    if (conditions.has_turn_spending || context.world().may_have_dependents(conditions))
        restore_turn_counters(context, id);
    return ((conditions.cache.flags & CacheFlags::fresh) != 0 || conditions.owed_turn || conditions.in_extra_turn) &&
           clear_turn_state(context, id);
}

/// True if `id` takes an extra turn next.
template <class Context>
BESET_INLINE bool end_turn(Context& context, IdOf<Context> id, bool is_skipped) {
    const auto& conditions = context.conditions(id);
    return (has_turn_work(context, conditions, CacheFlags::turn_end | CacheFlags::repeat_save | CacheFlags::fresh) ||
            BESET_UNLIKELY(conditions.owed_turn || conditions.in_extra_turn || conditions.has_turn_spending)) &&
           run_turn_end(context, id, is_skipped);
}

/// Passes the place of a creature that takes no turn, for the clocks that it times.
template <class Context>
BESET_INLINE void pass_place(Context& context, IdOf<Context> id) {
    context.charge_work(1);
    if (!has_turn_work(context, context.conditions(id), CacheFlags::turn_start)) return;
    report_turn_change(context);
    if (has_clocks(context, id)) advance_clocks(context, id, TurnBoundary::start, is_paused(context, id));
    if (has_clocks(context, id)) advance_clocks(context, id, TurnBoundary::end, is_paused(context, id));
    if (context.world().may_have_dependents(context.conditions(id))) restore_turn_counters(context, id);
}

template <class Context>
BESET_INLINE void begin_round(Context& context, int number) {
    if (context.is_tracing()) context.record({.what = Happened::round_began, .amount = number});
    if ((context.rules().hooked_events & get_filter_bit(index_of(Event::round_start))) != 0)
        context.transaction.each([&](IdOf<Context> id) { run_immediate_event(context, Event::round_start, id); });
}

template <class Context>
void begin_combat(Context& context) {
    context.transaction.each([&](IdOf<Context> id) { Context::System::refill(context.for_system(), id); });
    report_turn_change(context);
}

/// What lasts until someone's turn ends here; `rounds` clocks go on, timed by their bearers.
template <class Context>
BESET_COLD void end_combat(Context& context) {
    context.transaction.each([&](IdOf<Context> id) { run_immediate_event(context, Event::combat_end, id); });
    context.transaction.each([&](IdOf<Context> id) {
        clear_turn_state(context, id);
        context.edit(id).conditions.turn_state = TurnState::none;
        for (auto& instance : context.edit(id).conditions) {
            if (instance.clock().kind == ClockKind::rounds) instance.clock_owner = id;
        }
        update_derived_state(context, id,
                             erase_instances_if(context, id, Reason::combat_end, waits_for_turn<IdOf<Context>>));
        run_queued_hooks(context);
        Context::System::refill(context.for_system(), id);
        restore_counters(context, id, get_period_bits(Period::round, Period::turn));
    });
    report_turn_change(context);
}

template <class Context>
BESET_COLD void pass_hours(Context& context, IdOf<Context> id, int hours) {
    while (hours > 0 && !context.failed()) {
        context.charge_work(work_cost::step);
        const bool was_paused = is_paused(context, id);
        const auto is_running = [&](const auto& instance) {
            return !was_paused || is_relentless(context.rules(), instance.id());
        };
        // With a hook on the hour, or a pause that may lift, time passes an hour at a time.
        int passed = was_paused || has_listener(context, id, Event::hour) ? 1 : hours;
        // Instances end in the order of their hours.
        for (const auto& instance : context.conditions(id)) {
            if (instance.clock_kind != 0 && (instance.clock_count != 0 || !context.in_combat()))
                passed = lesser(passed, greater((instance.clock_count + rounds_per_hour - 1) / rounds_per_hour, 1));
        }
        Reads::Mask change = Change::none;
        for (unsigned index = 0; index < context.conditions(id).size(); ++index) {
            auto& instance = context.edit(id).conditions[index];
            if (instance.clock().kind != ClockKind::rounds || !is_running(instance)) continue;
            int rounds_left = instance.clock_count - passed * rounds_per_hour;
            const ScopedValue cause{context.cause, {Reason::clock}};
            for (; rounds_left <= 0 && can_decay(context, id, index); rounds_left += instance.clock_length)
                change |= decay_instance(context, id, index);
            instance.clock_count = static_cast<std::uint16_t>(greater(rounds_left, 0));
        }
        const auto has_expired = [&](const auto& instance) {
            if (instance.clock().kind == ClockKind::rounds) return instance.clock_count == 0;
            return waits_for_turn(instance) && !context.in_combat() && is_running(instance);
        };
        update_derived_state(context, id, change | erase_instances_if(context, id, Reason::clock, has_expired));
        run_queued_hooks(context);
        run_immediate_event(context, Event::hour, id);
        hours -= passed;
    }
}

/// Passes `hours`, then runs `event`: a rest or a day.
template <class Context>
BESET_COLD void spend_time(Context& context, IdOf<Context> id, int hours, Event event, const Args& args) {
    const Flags flags = Flags{}.set(Flag::has_args, !args.is_empty());
    Phase phase;
    const bool completes = event != Event::long_rest ||
                           run_before_phase(context, Event::before_long_rest,
                                            {.bearer = id, .args = &args, .flags = flags | Flag::adjacent}, phase);
    if (!completes)
        context.record({.what = Happened::prevented, .who = id, .text = "long rest", .refusal = phase.cancelled});
    pass_hours(context, id, hours);
    if (!completes) return;
    restore_counters(context, id,
                     event == Event::long_rest
                         ? get_period_bits(Period::long_rest, Period::short_rest, Period::day)
                         : get_period_bits(event == Event::day ? Period::day : Period::short_rest));
    run_immediate_event(context, event, id, flags, args);
}

}  // namespace detail
}  // namespace beset
