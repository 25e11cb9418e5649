// `table`: a summary of every creature in the fight.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/profile_keys.hpp>
#include <beset/detail/text/instances.hpp>

namespace beset::script {

namespace detail {

/// `7/15`, or `7` if the system has no maximum for it; empty if it has no such stat.
inline std::string format_stat_ratio(const Game& game, CreatureId creature_id, const std::string& name) {
    std::string text;
    for (const std::string& part : {name, fmt::format("max-{}", name)}) {
        const std::optional<Stat> stat = find_stat(game.vocabulary(), part);
        const Result<int> number = stat ? game.stat(creature_id, *stat) : Error{};
        if (!number) break;
        beset::detail::append_item(text, std::to_string(*number), "/");
    }
    return text;
}

}  // namespace detail

/// Health, defences, resources and coordinates on one line. Stats that the system lacks are omitted.
inline std::string format_key_stats(const Game& game, CreatureId creature_id) {
    std::string text;
    for (const std::string name : {"hp", "temp", "ac", "parry", "dodge", "toughness", "bennies", "ap"}) {
        const std::string number = detail::format_stat_ratio(game, creature_id, name);
        if (!number.empty() && (name != "temp" || number != "0"))
            beset::detail::append_item(text, fmt::format("{} {}", name, number), "  ");
    }
    if (const std::optional<Coordinates> point = game.conditions(creature_id).coordinates)
        beset::detail::append_item(text, fmt::format("at {},{}", point->x, point->y), "  ");
    return text;
}

namespace detail {

/// `[features: brave; left: slots.1 3]`; empty if it has neither.
inline std::string describe_profile(const Game& game, CreatureId creature_id) {
    const std::string features =
        beset::detail::joined_items(list_features(game.rules(), game.conditions(creature_id)), ", ");
    std::string remainders;
    for (const Remainder& remainder : list_remainders(game, creature_id))
        beset::detail::append_item(remainders, fmt::format("{} {}", remainder.key, remainder.count));
    std::string text = features.empty() ? "" : fmt::format("features: {}", features);
    if (!remainders.empty()) beset::detail::append_item(text, fmt::format("left: {}", remainders), "; ");
    return text.empty() ? text : fmt::format("[{}]", text);
}

/// Hurt locations, the conditions with nothing to add, a line for each of the others, then the profile. Of the dead,
/// only what goes on in death.
inline List describe_conditions(const SessionFight& fight, CreatureId creature_id) {
    const Game& game = *fight.game;
    const bool dead = game.conditions(creature_id).dead;
    std::string damaged_locations;
    for (const std::string place : game.vocabulary().places.subspan(1)) {
        const std::string health = format_stat_ratio(game, creature_id, fmt::format("hp.{}", place));
        const std::size_t slash = health.find('/');
        if (slash != std::string::npos && health.substr(0, slash) != health.substr(slash + 1))
            beset::detail::append_item(damaged_locations, fmt::format("{} {}", place, health));
    }
    List lines{std::move(damaged_locations), dead ? "dead" : ""};
    for (const Instance<CreatureId>& instance : game.conditions(creature_id)) {
        const ConditionInfo& info = game.rules()[instance.id()];
        if (!is_shown(info) || info.is(Trait::feature) || (dead && !info.is(Trait::relentless))) continue;
        std::string text = to_string(instance, game.rules(), fight.roster.namer());
        if (text.ends_with(')'))
            lines.push_back(std::move(text));
        else
            beset::detail::append_item(lines[1], text);
    }
    if (!dead) lines.push_back(describe_profile(game, creature_id));
    std::erase(lines, "");
    return lines;
}

inline std::string pad_right(std::string text, std::size_t width) {
    return text.append(width - count_characters(text), ' ');
}

/// The creatures that have not left, in turn order, or by id out of combat.
inline std::vector<CreatureId> list_present_creatures(const SessionFight& fight) {
    std::vector<CreatureId> creature_ids;
    for (const TurnOrderEntry& order_entry : fight.game->order()) creature_ids.push_back(order_entry.who);
    for (std::size_t i = creature_ids.size(); i < fight.roster.members().size(); ++i)
        creature_ids.push_back(static_cast<CreatureId>(i));
    std::erase_if(creature_ids, [&](CreatureId creature_id) { return !fight.roster[creature_id].present; });
    return creature_ids;
}

}  // namespace detail

/// A heading, then a row for each creature, with `>` before the one whose turn it is.
inline List format_overview(const SessionFight& fight) {
    const Progress& progress = fight.game->progress();
    List lines{fmt::format("{}, {}", fight.ruleset.rules->name,
                           progress.round == 0 ? "out of combat" : fmt::format("round {}", progress.round))};
    const std::vector<CreatureId> creature_ids = detail::list_present_creatures(fight);
    List key_stats;
    std::size_t name_width = 0;
    std::size_t stats_width = 0;
    for (const CreatureId creature_id : creature_ids) {
        name_width = greater(name_width, count_characters(fight.roster.name(creature_id)));
        stats_width = greater(stats_width, key_stats.emplace_back(format_key_stats(*fight.game, creature_id)).size());
    }
    for (std::size_t i = 0; i < creature_ids.size(); ++i) {
        std::string row = progress.turn_open && progress.current == creature_ids[i] ? "> " : "  ";
        row += detail::pad_right(fight.roster.name(creature_ids[i]), name_width + 2) + key_stats[i];
        const List condition_lines = detail::describe_conditions(fight, creature_ids[i]);
        if (condition_lines.empty()) lines.push_back(row);
        for (const std::string& item : condition_lines)
            lines.push_back(detail::pad_right(std::exchange(row, ""), name_width + stats_width + 6) + item);
    }
    return lines;
}

/// Adds `table`, which prints `format_overview`.
inline void add_overview_command(Language& language) {
    language.add({"table", "table", "Show the order, everyone's health, their conditions and when those end.", "",
                  [](Call& call) {
                      if (!call.ready()) return;
                      const Progress& progress = call.game().progress();
                      List order;
                      for (const CreatureId creature_id : detail::list_present_creatures(call.fight()))
                          order.push_back(call.roster().name(creature_id));
                      call.reply.add("round", progress.round);
                      call.reply.add("turn", progress.turn_open ? call.roster().name(progress.current) : "none");
                      call.reply.add("order", std::move(order));
                      call.reply.text = format_overview(call.fight());
                  }});
}

}  // namespace beset::script
