// Saves and restores the world of a `Referee`, by way of a position whose creatures are in the order of the host's ids.
#pragma once

#include <fmt/format.h>

#include <beset/detail/engine/referee_access.hpp>
#include <beset/detail/json/save/reader.hpp>
#include <numeric>

namespace beset::json::detail {

/// An error if two of `names` are equal.
inline OptionalError check_distinct_keys(const std::vector<std::string>& names) {
    std::vector<std::string_view> keys(names.begin(), names.end());
    std::sort(keys.begin(), keys.end());
    const auto duplicate = std::adjacent_find(keys.begin(), keys.end());
    if (duplicate == keys.end()) return {};
    return make_optional_error(Errc::bad_value,
                               {"`names` gives the key ", quote(truncate_utf8(*duplicate)), " to two creatures"});
}

/// Replaces each label in the pending request of `state`, unless it is `nobody`, with `convert(label)`.
template <class Convert>
void convert_labels(ScriptedDice::State& state, Convert convert) {
    if (!state.pending) return;
    for (std::int64_t* number : {&state.pending->who, &state.pending->other})
        *number = *number != nobody ? convert(*number) : nobody;
}

template <class System, class Host, class C, class T>
Result<std::string> write_host_save(const Referee<System, Host, C, T>& referee,
                                    const HostSaveOptions<typename Host::Id>& options) {
    using Id = typename Host::Id;
    Position<System, ConditionsOf<Host>::capacity> position;
    const auto copied = beset::detail::RefereeAccess::copy_state(referee, std::span<const Id>{}, position);
    if (!copied) return copied.error();
    const beset::detail::IdMap<Id>& ids = **copied;
    std::vector<std::string> names;
    names.reserve(ids.size());
    for (const Id id : ids) names.push_back(options.names(id));
    if (OptionalError error = check_distinct_keys(names)) return error;

    ScriptedDice::State chance = chance_state(referee.chance());
    convert_labels(chance, [&](std::int64_t number) {
        const auto found = std::find_if(ids.begin(), ids.end(), [&](Id id) { return label(id) == number; });
        return found != ids.end() ? std::int64_t{found - ids.begin()} : nobody;
    });

    HostTurn host_turn;
    const auto evaluator = referee.get_evaluator();
    const auto& view = evaluator.world();
    if constexpr (beset::detail::HasTurn<Host>) {
        if (const std::optional<Id> current = view.turn(); current && view.contains(*current))
            host_turn.state = view.conditions(*current).turn_state;
    } else {
        for (std::size_t index = view.order.size(); index < position.order.size(); ++index)
            host_turn.unordered_ids.push_back(position.order[index].who);
    }
    return write_save(position, referee.rules(), names, chance, options.host, host_turn);
}

/// The host's ids of the saved creatures, sorted; `reader` then numbers the creatures alike. An error fails the
/// document.
template <class Host>
beset::detail::IdMap<typename Host::Id> find_host_ids(SaveReader& reader, const beset::detail::HostView<Host>& view,
                                                      const HostRestoreOptions<typename Host::Id>& options) {
    using Id = typename Host::Id;
    std::vector<Id> saved_ids;
    std::vector<Value> keys;
    for (const Value saved : reader.get_root().at("creatures").elements()) {
        if (!reader.ok()) return {};
        const Value key = keys.emplace_back(saved.at("name"));
        const auto fail = [&](Errc code, std::string_view cause) {
            key.fail(make_error(code, {"the key ", quote(truncate_utf8(key.string())), cause}));
        };
        const std::optional<Id> id = options.find_id ? options.find_id(key.string()) : parse_key<Id>(key.string());
        const bool is_gone = read_flag(saved, "gone");
        if (!id) {
            fail(Errc::unknown_name, is_gone ? ", of a creature that had left, has no id: `find_id` rejects it"
                                             : " has no id: `find_id` rejects it");
        } else if (is_gone && view.contains(*id)) {
            fail(Errc::bad_value, fmt::format(" is of a creature that had left, but maps to {}, which the world has",
                                              beset::detail::format_id(*id)));
        } else if (!is_gone && !view.get_host().contains(*id)) {
            fail(Errc::unknown_name,
                 fmt::format(" maps to {}, which the world lacks; create it first", beset::detail::format_id(*id)));
        }
        saved_ids.push_back(id.value_or(Id{}));
    }
    if (!reader.ok()) return {};

    std::vector<std::size_t> save_indexes(saved_ids.size());
    std::iota(save_indexes.begin(), save_indexes.end(), std::size_t{0});
    std::sort(save_indexes.begin(), save_indexes.end(), [&](std::size_t first, std::size_t second) {
        return saved_ids[first] == saved_ids[second] ? first < second
                                                     : beset::detail::IdOrder{}(saved_ids[first], saved_ids[second]);
    });
    beset::detail::IdMap<Id> ids;
    for (const std::size_t save_index : save_indexes) {
        if (!ids.empty() && ids.back() == saved_ids[save_index]) {
            keys[save_index].fail(fmt::format(
                "the keys {} and {} both map to {}", quote(truncate_utf8(keys[save_indexes[ids.size() - 1]].string())),
                quote(truncate_utf8(keys[save_index].string())), beset::detail::format_id(ids.back())));
            return {};
        }
        ids.push_back(saved_ids[save_index]);
    }
    reader.reorder_creatures(save_indexes);
    return ids;
}

/// Makes `position` follow the map of the world: sight is the world's, and a creature has coordinates exactly if the
/// world does.
template <class Host, class State>
void adapt_to_map(State& position, const beset::detail::HostView<Host>& view, std::span<const typename Host::Id> ids,
                  Value creatures) {
    position.sights.clear();
    position.each([&](CreatureId id) {
        std::optional<Coordinates>& point = position.creatures[index_of(id)].conditions.coordinates;
        if (point && beset::detail::HasCoordinates<Host>) return;
        point = view.get_coordinates(ids[index_of(id)]);
        if (const OptionalError error = beset::detail::check_coordinates(point.value_or(Coordinates{})))
            creatures.fail(*error);
    });
}

/// Gives `position`, which is about to be stored, the turn as its referee had it.
template <class State>
void apply_host_turn(State& position, const HostTurn& host_turn) {
    Progress& progress = position.progress;
    if (progress.round == 0) return;
    position.creatures[index_of(progress.current)].conditions.turn_state = host_turn.state;
    std::vector<bool> is_unordered(position.creatures.size());
    for (const CreatureId id : host_turn.unordered_ids) is_unordered[index_of(id)] = id != progress.current;
    std::erase_if(position.order, [&](const TurnOrderEntry& entry) { return is_unordered[index_of(entry.who)]; });
    progress.index = static_cast<std::uint16_t>(beset::detail::find_order_index(position.order, progress.current));
}

/// Makes `save`, under `rules`, the state of `referee` and its world. The random source is replaced if
/// `restores_chance`.
template <class System, class Host, class C, class T>
Result<RestoreReport> restore_host_save(ParsedSave& save, Referee<System, Host, C, T>& referee,
                                        const Registry<System>& rules,
                                        const HostRestoreOptions<typename Host::Id>& options, bool restores_chance) {
    using Access = beset::detail::RefereeAccess;
    using Id = typename Host::Id;
    const auto evaluator = referee.get_evaluator();
    const beset::detail::HostView<Host>& view = evaluator.world();
    SaveReader reader{save, rules, {options.missing, options.rules_changed}};
    Position<System, ConditionsOf<Host>::capacity> position;
    const beset::detail::IdMap<Id>& ids =
        *Access::attach_geometry(referee, find_host_ids(reader, view, options), position);
    reader.read_position(position);
    if (!reader.ok()) return reader.finish();
    adapt_to_map(position, view, ids, reader.get_root().at("creatures"));
    reader.reconcile_position(position);
    const HostTurn host_turn = read_host_turn(reader.get_root().find("combat"), reader.get_keys());
    ScriptedDice::State chance = reader.read_chance_state<C>();
    Result<RestoreReport> report = reader.finish();
    // An error from reconciling may follow from that of the world.
    if (OptionalError error = view.get_error()) return error;
    if (!report) return report;

    apply_host_turn(position, host_turn);
    if (const Result<> stored = Access::replace_state(referee, rules, position, std::span<const Id>{ids}); !stored)
        return stored.error();
    convert_labels(chance, [&](std::int64_t index) {
        return std::cmp_less(index, ids.size()) ? label(ids[static_cast<std::size_t>(index)]) : nobody;
    });
    if (restores_chance) set_chance_state(referee.chance(), std::move(chance));
    return report;
}

}  // namespace beset::json::detail
