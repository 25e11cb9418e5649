// A host's world as an `Encounter`, for search, simulation and exact odds:
//
//     auto snapshot = *take_snapshot(referee);
//     snapshot.act("attack", snapshot.convert(d20::attack(knight, troll)));
#pragma once

#include <beset/detail/engine/referee_access.hpp>
#include <beset/play/encounter.hpp>

namespace beset {

/// An `Encounter` with copies of a world's creatures, under ids of its own. It asks the world for distances, sight and
/// facts, so the world must outlive it and all its copies and positions, and its map must not change while they are in
/// use. `simulate` with several threads calls those members of the world concurrently. A copy costs what one of an
/// `Encounter` does.
template <GameSystem System, Identifier HostId, Chance C = Rng, Trace<CreatureId> T = Log<CreatureId>,
          unsigned Capacity = default_capacity>
class Snapshot : public Encounter<System, C, T, Capacity> {
public:
    /// As `take_snapshot`.
    template <class Host, class HostChance, class HostTrace>
    static Result<Snapshot> take(const Referee<System, Host, HostChance, HostTrace>& referee, C chance = {},
                                 T trace = {}, Group<HostId> order = {}) {
        Snapshot snapshot{referee.rules(), std::move(chance), std::move(trace)};
        const auto ids = detail::RefereeAccess::copy_state(referee, order, snapshot.edit_position());
        if (!ids) return ids.error();
        snapshot.ids_ = *ids;
        snapshot.ids_owner_ = snapshot.position().geometry;
        const auto evaluator = referee.get_evaluator();
        snapshot.position().each([&](CreatureId id) {
            if (const Attack* attack = evaluator.world().find_own_attack(snapshot.get_host_id(id)))
                snapshot.arm(id, {*attack});
        });
        return snapshot;
    }

    /// The id here of the host's creature. If it is not in the snapshot, an id that makes any command or query an
    /// error.
    [[nodiscard]] CreatureId get_id(HostId host_id) const { return ids_->get_id(host_id); }
    /// The host's id of a creature. For one that was added to the snapshot, it is `HostId{}`.
    [[nodiscard]] HostId get_host_id(CreatureId id) const { return ids_->find_host_id(id).value_or(HostId{}); }
    /// `request` with the ids of the snapshot.
    [[nodiscard]] Roll<CreatureId> convert(const Roll<HostId>& request) const {
        return detail::convert_roll<CreatureId>(request, [&](HostId id) { return get_id(id); });
    }

    /// Makes this the state of `referee` and its world: sheets, conditions, coordinates, and the order of turns if the
    /// referee keeps it. No hook runs, and the random source stays. Fails, with no change, if either has a creature
    /// that the other lacks.
    template <class Host, class HostChance, class HostTrace>
    Result<> store(Referee<System, Host, HostChance, HostTrace>& referee) const {
        return detail::RefereeAccess::replace_state(referee, this->rules(), this->position(), *ids_);
    }

private:
    Snapshot(const Registry<System>& rules, C chance, T trace)
        : Encounter<System, C, T, Capacity>{rules, std::move(chance), std::move(trace)} {}

    const detail::IdMap<HostId>* ids_ = nullptr;
    detail::GeometryHandle<CreatureId> ids_owner_;
};

/// Copies the creatures of the world of `referee`, with their own attacks and the turn, in time proportional to their
/// number. The snapshot rolls with `chance`, and records with `trace`. If the host keeps the order of turns, give it as
/// `order` for any use that goes past the present turn; by default it is the order of the ids. Fails for a component
/// that was built with other rules.
template <class System, class Host, class HostChance, class HostTrace, Chance C = Rng,
          Trace<CreatureId> T = Log<CreatureId>>
[[nodiscard]] auto take_snapshot(const Referee<System, Host, HostChance, HostTrace>& referee, C chance = {},
                                 T trace = {}, Group<typename Host::Id> order = {}) {
    return Snapshot<System, typename Host::Id, C, T, ConditionsOf<Host>::capacity>::take(referee, std::move(chance),
                                                                                         std::move(trace), order);
}

}  // namespace beset
