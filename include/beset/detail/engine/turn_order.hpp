// The order of turns that an `Encounter` keeps, and a `Referee` for a world that has none.
#pragma once

#include <algorithm>
#include <beset/detail/engine/turn_scheduler.hpp>
#include <beset/play/turn.hpp>
#include <vector>

namespace beset::detail {

enum class TurnStatus : std::uint8_t { began, paused, nobody_left };

BESET_COLD inline Error make_order_limit_error() {
    return make_error(Errc::limit, {"an order of turns has at most 65535 creatures"});
}

/// Orders those who go first, then `named` or else everyone by the system's ranking, then all the rest.
template <class Context>
BESET_OUTLINE void draw_order(Context& context, std::span<const IdOf<Context>> named) {
    using System = typename Context::System;
    const auto roster = context.transaction.list_known_creatures();
    if (roster.size() > max_creatures) return context.fail(make_order_limit_error());
    auto& order = context.transaction.edit_order();
    order.clear();
    SmallList<bool, 64> is_ordered;
    while (is_ordered.size() < roster.size()) is_ordered.push_back(false);
    const auto append = [&](IdOf<Context> id, bool acts) {
        if (!std::exchange(is_ordered[roster.find_index(id)], true)) order.push_back({id, acts});
    };
    SmallList<Ranked<IdOf<Context>>, 16> ranked;
    context.transaction.each([&](IdOf<Context> id) {
        if (System::goes_first(context.load(id).sheet))
            append(id, true);
        else if (named.empty() && (!context.conditions(id).dead || context.may(id, Permit::turn)))
            ranked.push_back({id, 0});
    });
    System::rank(context.for_system(), std::span{ranked.begin(), ranked.end()});
    run_queued_hooks(context);
    std::sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) {
        return a.rank != b.rank ? a.rank > b.rank : IdOrder{}(a.who, b.who);
    });
    for (const Ranked<IdOf<Context>>& entry : ranked) append(entry.who, true);
    for (const IdOf<Context> id : named) append(id, true);
    for (std::size_t index = 0; index < roster.size(); ++index) append(roster[index], named.empty());
    // The last entry has the turn between rounds. It must not be a creature that a `Referee` has forgotten.
    const auto last_known = std::find_if(order.rbegin(), order.rend(), [&](const auto& entry) {
        return !context.conditions(entry.who).gone || !find_dependents(context, entry.who).empty();
    });
    if (last_known != order.rend()) std::rotate(order.rbegin(), last_known, last_known + 1);
}

template <class Context>
BESET_INLINE bool takes_turns(const Context& context, const BasicTurnOrderEntry<IdOf<Context>>& entry) {
    const auto& conditions = context.conditions(entry.who);
    return entry.acts && (!conditions.dead || (!conditions.gone && context.may(entry.who, Permit::turn)));
}

template <class Context>
BESET_OUTLINE bool is_anyone_left(const Context& context) {
    return std::any_of(
        context.transaction.get_order().begin(), context.transaction.get_order().end(), [&](const auto& entry) {
            return takes_turns(context, entry) && !Context::System::goes_first(context.load(entry.who).sheet);
        });
}

/// Moves to the next entry of the order, and begins a round after the last. False if nobody is left to take a turn.
/// `round_count` counts the rounds that were begun with no turn taken.
template <class Context>
BESET_INLINE bool advance_order(Context& context, BasicProgress<IdOf<Context>>& progress, int& round_count) {
    const auto& order = context.transaction.get_order();
    if (order.data() + ++progress.index < order.data() + order.size()) return true;
    if (BESET_UNLIKELY(round_count != 0 || !takes_turns(context, order[0])) && !is_anyone_left(context)) {
        progress.index = static_cast<std::uint16_t>(order.size() - 1);
        return false;
    }
    if (BESET_UNLIKELY(++round_count > max_skipped_rounds)) context.fail(make_skipped_round_error());
    progress.index = 0;
    progress.round += progress.round < max_amount ? 1 : 0;
    begin_round(context, progress.round);
    if (Context::System::deals_each_round && progress.redrawn) draw_order(context, {});
    return true;
}

/// Ends the open turn, if there is one, and goes on to the first turn that is not skipped. `is_first` says that the
/// present entry has not had its turn. After each turn that it ends it calls `should_pause(is_idle)`, where `is_idle`
/// means that the turn was skipped and no extra one follows; if that is true it stops, and a later call goes on from
/// there.
template <class Context, class ShouldPause>
BESET_INLINE TurnStatus advance_turn(Context& context, bool is_first, ShouldPause should_pause) {
    auto& progress = context.transaction.edit_progress();
    bool is_extra = false;
    if (progress.turn_open) [[likely]] {
        is_extra = end_turn(context, progress.current, false);
        progress.turn_open = false;
        if (should_pause(false)) return TurnStatus::paused;
    }
    for (int round_count = 0; !context.failed(); is_first = false) {
        if (!is_first && !is_extra && !advance_order(context, progress, round_count)) return TurnStatus::nobody_left;
        const auto entry = context.transaction.get_order()[progress.index];
        progress.current = entry.who;
        if (!takes_turns(context, entry)) [[unlikely]] {
            pass_place(context, entry.who);
            is_extra = false;
            continue;
        }
        if (begin_turn(context, entry.who, is_extra)) [[likely]] {
            progress.turn_open = true;
            return TurnStatus::began;
        }
        is_extra = !context.failed() && end_turn(context, entry.who, true);
        if (should_pause(!is_extra)) break;
    }
    return TurnStatus::paused;
}

/// Begins combat and its first round, in the order `named` every round, or with no names as the system decides. Follow
/// it with `advance_turn`, for the first turn.
template <class Context>
BESET_OUTLINE void start_first_round(Context& context, std::span<const IdOf<Context>> named) {
    constexpr bool deals_each_round = Context::System::deals_each_round;
    std::optional<IdOf<Context>> last_id;
    context.transaction.each([&](IdOf<Context> id) { last_id = id; });
    if (!last_id) return context.fail(Errc::missing_value, {"cannot start combat: the encounter has 0 creatures"});
    begin_combat(context);
    // Initiative is rolled before the first round. An order that is dealt each round is dealt as part of that round.
    if (!deals_each_round) draw_order(context, named);
    if (context.failed()) return;
    // As in later rounds, the present creature is the last of the order until the first turn begins.
    const IdOf<Context> current = deals_each_round ? *last_id : context.transaction.get_order().back().who;
    context.transaction.edit_progress() = {
        .round = 1, .current = current, .redrawn = named.empty() && deals_each_round};
    begin_round(context, 1);
    if (deals_each_round) draw_order(context, named);
}

/// `advance_turn` for a host, which never pauses.
template <class Context>
BESET_OUTLINE void next_turn(Context& context, bool is_first) {
    advance_turn(context, is_first, [](bool /*is_idle*/) { return false; });
}

template <class Context>
bool require_combat(const Context& context) {
    return context.in_combat() || context.require(make_optional_error(Errc::wrong_time, {"combat has not started"}));
}

/// Begins combat and its first turn, after validating `order`.
template <class Context>
void start_combat(Context& context, std::span<const IdOf<Context>> order) {
    for (const IdOf<Context> id : order) (void)require_creature(context, id, "order");
    if (has_duplicate(order)) context.fail(Errc::bad_value, {"a creature is in the order twice"});
    if (context.in_combat()) context.fail(Errc::wrong_time, {"combat has already started"});
    if (!context.failed()) start_first_round(context, order);
    next_turn(context, true);
}

template <class Context>
void stop_combat(Context& context) {
    if (!require_combat(context)) return;
    context.transaction.edit_progress() = {};
    context.transaction.edit_order().clear();
    end_combat(context);
}

/// Adds a creature that joins in combat to the order: last, or with those who go first. No hook runs.
template <class Context>
void add_to_order(Context& context, IdOf<Context> id) {
    if (context.transaction.get_order().size() >= max_creatures) return context.fail(make_order_limit_error());
    const bool goes_first = Context::System::goes_first(context.load(id).sheet);
    const std::size_t index = goes_first ? 0 : context.transaction.get_order().size();
    auto& order = context.transaction.edit_order(index, index);
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(index), {id, true});
    if (goes_first) ++context.transaction.edit_progress().index;
}

}  // namespace beset::detail
