// Copies the state of a `Referee` and its world into a `Position`, and back.
#pragma once

#include <beset/detail/engine/host_ids.hpp>
#include <beset/play/referee.hpp>

namespace beset::detail {

struct RefereeAccess {
    /// Gives `position` the geometry of the world of `referee`, and returns the copy of `ids` that it then owns.
    template <class System, class Host, class C, class T, unsigned Capacity>
    static const IdMap<typename Host::Id>* attach_geometry(const Referee<System, Host, C, T>& referee,
                                                           IdMap<typename Host::Id> ids,
                                                           Position<System, Capacity>& position) {
        const auto* geometry = new MappedGeometry<Host>{referee.view_.get_host(), std::move(ids)};
        position.set_geometry(GeometryHandle<CreatureId>{geometry});
        return &geometry->ids;
    }

    /// Fills `position`, which must be empty, and returns the map of ids that it owns. `order` is that of a host that
    /// keeps its own; those that it leaves out take no turns. If it is empty, the order is that of the ids.
    template <class System, class Host, class C, class T, unsigned Capacity>
    static Result<const IdMap<typename Host::Id>*> copy_state(const Referee<System, Host, C, T>& referee,
                                                              std::span<const typename Host::Id> order,
                                                              Position<System, Capacity>& position) {
        using Id = typename Host::Id;
        const HostView<Host>& view = referee.view_;
        const IdMap<Id>& ids = *attach_geometry(referee, list_ids(view), position);
        if (ids.size() > max_creatures) return make_error(Errc::limit, {"a snapshot has at most 65535 creatures"});
        const auto convert = [&](Id id) { return ids.get_id(id); };
        position.creatures.resize(ids.size());
        for (std::size_t index = 0; index < ids.size(); ++index) {
            Creature<System, CreatureId, Capacity>& copy = position.creatures[index];
            if (!view.contains(ids[index])) {
                copy.conditions.dead = true;
                copy.conditions.gone = true;
                continue;
            }
            const auto& original = view.load(ids[index]);
            if (!original.conditions.is_for(referee.rules()))
                return make_foreign_component_error(referee.rules(), format_id(ids[index]));
            copy.sheet = original.sheet;
            convert_component(original.conditions, copy.conditions, convert);
            copy.conditions.coordinates = view.get_coordinates(ids[index]);
            if (OptionalError error = check_coordinates(copy.conditions.coordinates.value_or(Coordinates{})))
                return error;
        }
        position.relink();
        if (OptionalError error = copy_order(view, order, ids, position)) return error;
        if (OptionalError error = view.get_error()) return error;
        return &ids;
    }

    /// Makes `position`, which is built with `rules`, the state of `referee` and its world. `ids` are by `CreatureId`,
    /// in any order. Fails, with no change, if the world lacks one of its creatures or has entered any other.
    template <class System, class Host, class C, class T, unsigned Capacity>
    static Result<> replace_state(Referee<System, Host, C, T>& referee, const Registry<System>& rules,
                                  const Position<System, Capacity>& position, std::span<const typename Host::Id> ids) {
        using Id = typename Host::Id;
        const HostView<Host>& view = referee.view_;
        if (position.creatures.size() > ids.size())
            return make_error(Errc::unknown_name,
                              {"the snapshot has a creature that was added to it, and that the world lacks"});
        const auto convert = [&](CreatureId id) { return ids[index_of(id)]; };
        const Progress& progress = position.progress;
        std::vector<std::pair<Id, Creature<System, Id, Capacity>>> creatures;
        creatures.reserve(position.creatures.size());
        SortedIds<Id> replaced_ids;
        for (std::size_t index = 0; index < position.creatures.size(); ++index) {
            const auto& original = position.creatures[index];
            if (original.conditions.gone && !view.contains(ids[index])) continue;
            auto& [id, copy] = creatures.emplace_back();
            id = ids[index];
            copy.sheet = original.sheet;
            convert_component(original.conditions, copy.conditions, convert);
            if (HasTurn<Host> && index_of(progress.current) == index) {
                // A snapshot does not track a skipped turn or an extra one, so within one turn the world's state stays.
                const bool is_same_turn = original.conditions.turn_state == TurnState::none && view.turn() == id &&
                                          view.contains(id) && view.progress.turn_open == progress.turn_open &&
                                          greater(view.progress.round, 1) == progress.round;
                const TurnState state = is_same_turn ? view.conditions(id).turn_state : original.conditions.turn_state;
                copy.conditions.turn_state = state == TurnState::none && progress.turn_open ? TurnState::open : state;
            }
            replaced_ids.push_back(id);
        }
        replaced_ids.normalise();
        for (const Id id : view.list_creatures()) {
            if (!replaced_ids.contains(id) && view.conditions(id).cache.rules_fingerprint != 0)
                return make_error(Errc::bad_value,
                                  {"the world has ", format_id(id),
                                   ", which the restored state lacks; delete it or clear its conditions first"});
        }
        return referee.replace_state(rules, creatures, [&](auto& transaction) {
            transaction.edit_progress() = {progress.round, progress.index,
                                           progress.round != 0 ? convert(progress.current) : Id{}, progress.turn_open,
                                           progress.redrawn};
            if constexpr (!HasTurn<Host>) {
                auto& order = transaction.edit_order();
                order.clear();
                for (const TurnOrderEntry& entry : position.order) order.push_back({convert(entry.who), entry.acts});
            }
        });
    }

private:
    /// The creatures of the world, and those that have left and that something still refers to.
    template <class Host>
    static IdMap<typename Host::Id> list_ids(const HostView<Host>& view) {
        using Id = typename Host::Id;
        IdMap<Id> ids;
        const auto add = [&](Id id) { ids.push_back(id); };
        view.each([&](Id id) {
            add(id);
            visit_references(view.conditions(id), add);
        });
        for (const BasicTurnOrderEntry<Id>& entry : view.order) add(entry.who);
        if (const std::optional<Id> current = view.turn()) add(*current);
        ids.normalise();
        return ids;
    }

    template <class Host, class State>
    static OptionalError copy_order(const HostView<Host>& view, std::span<const typename Host::Id> named,
                                    const IdMap<typename Host::Id>& ids, State& position) {
        const std::optional<typename Host::Id> current = view.turn();
        if (!current) return {};
        const auto& progress = view.progress;
        position.progress = {greater(progress.round, 1), progress.index, ids.get_id(*current), progress.turn_open,
                             progress.redrawn};
        if constexpr (!HasTurn<Host>) {
            for (const auto& entry : view.order) position.order.push_back({ids.get_id(entry.who), entry.acts});
            // One that the host added without `enter` has no turn.
            append_unordered(position, false);
            return {};
        } else {
            for (const typename Host::Id id : named) {
                if (ids.get_id(id) != no_creature) position.order.push_back({ids.get_id(id)});
            }
            if (has_duplicate(named)) return make_optional_error(Errc::bad_value, {"a creature is in the order twice"});
            append_unordered(position, named.empty());
            position.progress.index =
                static_cast<std::uint16_t>(find_order_index(position.order, position.progress.current));
            const TurnState state = view.contains(*current) ? view.conditions(*current).turn_state : TurnState::none;
            position.progress.turn_open =
                view.contains(*current) ? state == TurnState::open || state == TurnState::skipped : progress.turn_open;
            return {};
        }
    }

    template <class State>
    static void append_unordered(State& position, bool acts) {
        std::vector<bool> is_ordered(position.creatures.size());
        for (const TurnOrderEntry& entry : position.order) is_ordered[index_of(entry.who)] = true;
        for (std::size_t index = 0; index < is_ordered.size(); ++index) {
            if (!is_ordered[index]) position.order.push_back({static_cast<CreatureId>(index), acts});
        }
    }
};

}  // namespace beset::detail
