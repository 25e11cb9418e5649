// The calls of a host that keeps its own order of turns. Each fails, with no change, if it is out of order.
#pragma once

#include <beset/detail/engine/host_indexes.hpp>
#include <beset/detail/engine/turn_scheduler.hpp>

namespace beset::detail {

/// The creatures whose turn or place has come in a round.
template <class Id>
struct RoundRecord {
    int number = 0;  ///< Zero unless the round was followed from its beginning.
    SortedIds<Id> passed_ids = {};
    bool has_seen_turn = false;  ///< So `BasicProgress::turn_open` is known to be right.
};

template <class Context>
BESET_COLD bool fail_order(const Context& context, const char* call, std::initializer_list<std::string_view> parts) {
    context.fail(Errc::wrong_time, {call, " is out of order: ", make_error(Errc::wrong_time, parts).message});
    return false;
}

/// The component is trusted over `BasicProgress`, because the host may have put back a copy of its world.
template <class Context>
TurnState get_turn_state(Context& context, IdOf<Context> id) {
    if (context.world().contains(id)) return context.conditions(id).turn_state;
    const auto& progress = context.transaction.edit_progress();
    return progress.turn_open && progress.current == id ? TurnState::open : TurnState::none;
}

/// Fails unless the latest turn has ended, and no extra one is due other than that of `extra_id`.
template <class Context>
bool require_closed_turn(Context& context, const char* call, std::optional<IdOf<Context>> extra_id = {}) {
    const IdOf<Context> latest = context.transaction.edit_progress().current;
    const TurnState state = get_turn_state(context, latest);
    if (state == TurnState::open || state == TurnState::skipped)
        return fail_order(context, call, {"the turn of ", format_id(latest), " is still open; call end_turn first"});
    return state != TurnState::extra_due || extra_id == latest || context.conditions(latest).dead ||
           fail_order(context, call, {format_id(latest), " takes an extra turn next; call begin_turn(id, true)"});
}

template <class Context>
bool require_world_turn(const Context& context, const char* call, IdOf<Context> id) {
    return context.own_turn(id) || fail_order(context, call, {"the world's turn() must be ", format_id(id)});
}

/// False if the turn is skipped.
template <class Context>
bool begin_host_turn(Context& context, IdOf<Context> id, bool is_extra) {
    if (!require_closed_turn(context, "begin_turn", is_extra ? std::optional{id} : std::nullopt) ||
        !require_world_turn(context, "begin_turn", id))
        return false;
    auto& progress = context.transaction.edit_progress();
    progress.current = id;
    progress.turn_open = true;
    const bool is_taken = begin_turn(context, id, is_extra);
    context.edit(id).conditions.turn_state = is_taken ? TurnState::open : TurnState::skipped;
    return is_taken;
}

/// True if `id` takes an extra turn next.
template <class Context>
bool end_host_turn(Context& context, IdOf<Context> id, bool is_skipped, const RoundRecord<IdOf<Context>>& record) {
    const TurnState state = get_turn_state(context, id);
    const bool is_unknown = !record.has_seen_turn && !context.world().contains(id);
    if (state != TurnState::open && state != TurnState::skipped && !is_unknown)
        return fail_order(context, "end_turn", {"no turn of ", format_id(id), " is open; call begin_turn first"});
    if (!require_world_turn(context, "end_turn", id)) return false;
    const bool has_extra_turn = end_turn(context, id, is_skipped || state == TurnState::skipped);
    context.transaction.edit_progress().turn_open = false;
    context.edit(id).conditions.turn_state = has_extra_turn ? TurnState::extra_due : TurnState::none;
    return has_extra_turn;
}

/// Fails if a clock waits for a dead or deleted creature whose place did not come in the round of `record`.
template <class Context>
bool require_passed_places(Context& context, const RoundRecord<IdOf<Context>>& record) {
    using Id = IdOf<Context>;
    context.transaction.each([&](Id bearer) {
        for (const Instance<Id>& instance : context.transaction.peek(bearer)) {
            const Id owner = instance.clock_owner;
            if (instance.clock_kind == 0 || record.passed_ids.contains(owner) || !context.conditions(owner).dead ||
                context.conditions(bearer).dead)
                continue;
            (void)fail_order(
                context, "begin_round",
                {format_id(owner), " is dead or gone and times a condition of ", format_id(bearer),
                 ", but its place did not pass in round ", std::to_string(record.number), "; call pass_place first"});
        }
    });
    return !context.failed();
}

template <class Context>
void begin_host_round(Context& context, int number, const RoundRecord<IdOf<Context>>& record) {
    if (!require_closed_turn(context, "begin_round")) return;
    if (record.number != 0 && record.number == number - 1 && !require_passed_places(context, record)) return;
    context.transaction.edit_progress().round = number;
    begin_round(context, number);
}

}  // namespace beset::detail
