// The turn order and the lines of sight in a save.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/save/creature_key_table.hpp>

namespace beset::json::detail {

/// What a `Referee` knows of the turn, and a position does not hold.
struct HostTurn {
    beset::detail::TurnState state = {};         ///< Of the creature whose turn it is, if the host keeps the order.
    std::vector<CreatureId> unordered_ids = {};  ///< In the order of the position, but not in that of the referee.
};

inline Json write_combat(const Progress& progress, std::span<const TurnOrderEntry> order, const HostTurn& host_turn,
                         const CreatureKeyTable& creature_keys) {
    Json out = make_object();
    if (progress.round == 0) return out;
    Json order_indices;
    Json idle;
    for (const TurnOrderEntry& order_entry : order) {
        order_indices.push_back(creature_keys[order_entry.who]);
        if (!order_entry.acts) idle.push_back(creature_keys[order_entry.who]);
    }
    add_member(out, "round", progress.round);
    add_member(out, "turn", creature_keys[progress.current]);
    add_flag(out, "turn-over", !progress.turn_open);
    add_unless_empty(out, "order", std::move(order_indices));
    add_unless_empty(out, "idle", std::move(idle));
    add_flag(out, "redrawn", progress.redrawn);
    add_flag(out, "turn-skipped", host_turn.state == beset::detail::TurnState::skipped);
    add_flag(out, "extra-turn-due", host_turn.state == beset::detail::TurnState::extra_due);
    Json unordered;
    for (const CreatureId id : host_turn.unordered_ids) unordered.push_back(creature_keys[id]);
    add_unless_empty(out, "unordered", std::move(unordered));
    return out;
}

inline Progress read_combat(Value saved, std::vector<TurnOrderEntry>& order, const CreatureKeyTable& creature_keys) {
    if (!saved) return {};
    saved.only(
        {"round", "turn", "turn-over", "order", "idle", "redrawn", "turn-skipped", "extra-turn-due", "unordered"});
    const CreatureId current = creature_keys.find(saved.at("turn"));
    if (!saved.ok()) return {};

    std::vector<std::optional<std::uint16_t>> order_indices(creature_keys.size());
    for (const Value name : saved.at("order").elements()) {
        const CreatureId creature_id = creature_keys.find(name);
        if (order_indices[index_of(creature_id)]) {
            name.fail(fmt::format("'{}' is in the order twice", creature_keys[creature_id]));
            return Progress{};
        }
        order_indices[index_of(creature_id)] = static_cast<std::uint16_t>(order.size());
        order.push_back({creature_id, true});
    }
    for (std::size_t i = 0; i < order_indices.size(); ++i) {
        if (!order_indices[i]) {
            saved.at("order").fail(fmt::format("it lacks '{}'", creature_keys[static_cast<CreatureId>(i)]));
            return Progress{};
        }
    }
    const auto get_order_index = [&](CreatureId creature_id) {
        return order_indices[index_of(creature_id)].value_or(std::uint16_t{});
    };
    for (const Value name : optional_list(saved, "idle")) order[get_order_index(creature_keys.find(name))].acts = false;
    return {saved.at("round").integer(1, max_amount), get_order_index(current), current, !read_flag(saved, "turn-over"),
            read_flag(saved, "redrawn")};
}

/// `saved` is the member "combat". The state is `none` for an open turn, which `Progress` holds.
inline HostTurn read_host_turn(Value saved, const CreatureKeyTable& creature_keys) {
    HostTurn host_turn;
    if (read_flag(saved, "turn-skipped")) host_turn.state = beset::detail::TurnState::skipped;
    if (read_flag(saved, "extra-turn-due")) host_turn.state = beset::detail::TurnState::extra_due;
    for (const Value key : optional_list(saved, "unordered"))
        host_turn.unordered_ids.push_back(creature_keys.find(key));
    return host_turn;
}

inline Json write_sights(std::span<const SightLine> lines, const CreatureKeyTable& creature_keys) {
    Json out;
    for (const SightLine& line : lines) {
        Json entry = make_object();
        add_member(entry, "from", creature_keys[line.from]);
        add_member(entry, "to", creature_keys[line.to]);
        add_member(entry, "sight", sight_names[index_of(line.sight)]);
        out.push_back(std::move(entry));
    }
    return out;
}

inline std::vector<SightLine> read_sights(Value root, const CreatureKeyTable& creature_keys) {
    std::vector<SightLine> lines;
    for (const Value saved : optional_list(root, "sights")) {
        saved.only({"from", "to", "sight"});
        lines.push_back({creature_keys.find(saved.at("from")), creature_keys.find(saved.at("to")),
                         static_cast<Sight>(saved.at("sight").one_of(Names{sight_names}.subspan(1), "sight") + 1)});
    }
    if (!root.ok()) return {};
    const auto get_sort_key = [](const SightLine& line) { return beset::detail::make_pair_key(line.from, line.to); };
    std::sort(lines.begin(), lines.end(), [&](SightLine a, SightLine b) { return get_sort_key(a) < get_sort_key(b); });
    const auto duplicate = std::adjacent_find(
        lines.begin(), lines.end(), [&](SightLine a, SightLine b) { return get_sort_key(a) == get_sort_key(b); });
    if (duplicate != lines.end())
        root.at("sights").fail(fmt::format("the view from '{}' to '{}' is given twice", creature_keys[duplicate->from],
                                           creature_keys[duplicate->to]));
    return lines;
}

}  // namespace beset::json::detail
