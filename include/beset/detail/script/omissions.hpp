// What an analysis leaves out of its results: monsters' unmodelled abilities, and creatures that take no turns.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/attack_keys.hpp>
#include <beset/detail/script/data_table.hpp>

namespace beset::script::detail {

struct Omissions {
    std::vector<CreatureId> unmodelled;  ///< Those with unmodelled abilities.
    std::vector<CreatureId> idle;        ///< Those that were left out of `start`.
};

/// The omissions of an analysis that concerns only `creatures`.
inline Omissions find_omissions(const Roster& roster, std::span<const CreatureId> creatures) {
    Omissions omissions;
    for (const CreatureId creature : creatures) {
        if (!roster[creature].unmodelled.empty()) omissions.unmodelled.push_back(creature);
    }
    return omissions;
}

/// The living creatures that were left out of `start`, and for which `is_relevant(id)` is true.
template <class Predicate>
std::vector<CreatureId> find_idle_creatures(const Game& game, Predicate is_relevant) {
    std::vector<CreatureId> idle;
    for (const TurnOrderEntry& order_entry : game.order()) {
        if (!order_entry.acts && !game.conditions(order_entry.who).dead && is_relevant(order_entry.who))
            idle.push_back(order_entry.who);
    }
    return idle;
}

/// The omissions of a whole fight, which concerns every living creature. Only a fighter counts as idle.
inline Omissions find_fight_omissions(const SessionFight& fight) {
    const Game& game = *fight.game;
    std::vector<CreatureId> living;
    for (std::size_t i = 0; i < fight.roster.members().size(); ++i) {
        const auto creature = static_cast<CreatureId>(i);
        if (!game.conditions(creature).dead) living.push_back(creature);
    }
    Omissions omissions = find_omissions(fight.roster, living);
    omissions.idle = find_idle_creatures(
        game, [&](CreatureId id) { return has_damage(fight.roster[id].attacks) || !fight.roster[id].tactics.empty(); });
    return omissions;
}

/// Adds the keys `unmodelled`, `unmodelled.WHO` and `idle` where they are not empty, and to a chart a warning for each
/// creature. Call it before the table is written.
inline void report_omissions(Call& call, Format format, const Omissions& omissions) {
    const Roster& roster = call.roster();
    const auto add_names = [&](const char* key, const std::vector<CreatureId>& creatures) {
        List names;
        for (const CreatureId creature : creatures) names.push_back(roster.name(creature));
        if (!names.empty()) call.reply.add(key, std::move(names));
    };
    const auto add_warning = [&](CreatureId creature, const std::string& text) {
        if (format == Format::chart)
            call.reply.text.push_back(fmt::format("warning: {}{}", roster.name(creature), text));
    };
    add_names("unmodelled", omissions.unmodelled);
    for (const CreatureId creature : omissions.unmodelled) {
        const List& abilities = roster[creature].unmodelled;
        call.reply.add(fmt::format("unmodelled.{}", roster.name(creature)), abilities);
        add_warning(creature, fmt::format(" has unmodelled abilities, which these figures leave out: {}",
                                          beset::detail::joined_items(abilities, ", ")));
    }
    add_names("idle", omissions.idle);
    for (const CreatureId creature : omissions.idle)
        add_warning(creature, " was left out of 'start', so it takes no turns in these figures");
}

/// Makes `unmodelled` and `idle` read as `none` when they are not listed. Call it after `reply.unlisted` is set.
inline void add_omission_defaults(Reply& reply) {
    reply.unlisted = [others = std::move(reply.unlisted)](std::string_view key) -> std::optional<Result<Value>> {
        if (same_name(key, "unmodelled") || same_name(key, "idle")) return Value{List{}};
        return others ? others(key) : std::nullopt;
    };
}

}  // namespace beset::script::detail
