// The commands that pass turns, rests, days and hours.
#pragma once

#include <beset/detail/script/keys.hpp>

namespace beset::script {

namespace detail {

inline void report_turn(Call& call) {
    const Progress& progress = call.game().progress();
    call.reply.add("turn", progress.turn_open ? call.roster().name(progress.current) : "none");
    call.reply.add("round", progress.round);
}

inline void start_combat(Call& call) {
    std::vector<CreatureId> order;
    while (call.has_next()) order.push_back(call.creature());
    if (call.ready() && call.take(call.game().start(order))) report_turn(call);
}

inline void next_turn(Call& call) {
    if (call.ready() && call.take(call.game().next())) report_turn(call);
}

inline void end_combat(Call& call) {
    if (call.ready()) call.take(call.game().end());
}

/// A system with no use for food or hit dice still takes their keys, so that one script fits all.
inline Args read_rest_keys(Call& call) {
    static constexpr const char* foods[] = {"full", "half", "none"};
    const Args args = read_args(call);
    call.flag("spend");
    call.enum_key("food", foods, "food");
    return args;
}

inline void take_rest(Call& call) {
    static constexpr const char* lengths[] = {"short", "long"};
    const std::vector<CreatureId> targets = read_distinct_creatures(call);
    const auto length = static_cast<Rest>(call.as_enum(call.argument("short or long"), lengths, "rest"));
    const Args args = read_rest_keys(call);
    if (call.ready()) call.take(call.game().rest_all(targets, length, args));
}

inline void pass_day(Call& call) {
    const CreatureId creature_id = call.creature();
    const Args args = read_rest_keys(call);
    if (call.ready()) call.take(call.game().day(creature_id, args));
}

inline void pass_hours(Call& call) {
    const int hours = call.number("the hours", 0, max_hours);
    if (call.ready()) call.take(call.game().wait(hours));
}

}  // namespace detail

inline void add_time_commands(Language& language) {
    language.add(
        {"start", "start [WHO...]", "Begin combat in this order, or else by initiative.", "", detail::start_combat});
    language.add({"next", "next", "End this turn and start the next.", "", detail::next_turn});
    language.add({"end", "end", "End combat.", "", detail::end_combat});
    language.add({"rest", "rest WHO short|long", "Take a rest.", "spend", detail::take_rest});
    language.add({"day", "day WHO", "Pass a day for one creature, with its daily rolls.", "food", detail::pass_day});
    language.add({"wait", "wait HOURS", "Pass time for everyone.", "", detail::pass_hours});
}

}  // namespace beset::script
