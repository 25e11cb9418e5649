// The world is the host's: the engine loads and stores creatures by the host's ids, and queries sight and distance.
#pragma once

#include <beset/play/conditions.hpp>
#include <beset/play/system.hpp>

namespace beset {

/// One creature's view of another.
enum class Sight : std::uint8_t {
    clear,     ///< It sees the other, unless a condition prevents that.
    blocked,   ///< It has no line of sight.
    piercing,  ///< It also sees the invisible and finds the hidden.
    sensed,    ///< It counts as blocked, but finds the hidden.
};

/// By `Sight`, as scripts and saves write it.
inline constexpr const char* sight_names[] = {"clear", "blocked", "true", "sensed"};

/// All the state of one creature, as a trivially copyable value.
template <GameSystem System, Identifier Id, unsigned Capacity = default_capacity>
struct Creature {
    typename System::Sheet sheet = {};         ///< The stats as written.
    Conditions<Id, Capacity> conditions = {};  ///< What it bears, and what it has spent.

    friend constexpr bool operator==(const Creature&, const Creature&) = default;

    /// As `*this = other`, copying only the slots in use.
    constexpr void assign(const Creature& other) {
        sheet = other.sheet;
        conditions.assign(other.conditions);
    }

    /// Equal creatures add equal words to `hasher`.
    void hash_into(Hasher& hasher) const {
        hash_sheet<System>(hasher, sheet);
        conditions.hash_into(hasher);
    }
};

/// A result of `load` for a host that stores stats in its own form: a temporary sheet, and a borrowed component.
template <GameSystem System, Identifier Id, unsigned Capacity = default_capacity>
struct CreatureView {
    typename System::Sheet sheet;                ///< The stats as written.
    const Conditions<Id, Capacity>& conditions;  ///< It must stay valid until the creature is stored.
};

/// A point on a host's map, with the creature that is there or would be. A world that has no use for the creature takes
/// it as `Coordinates`.
template <class Id>
struct Location : Coordinates {
    std::optional<Id> creature = {};  ///< Nothing for the centre of an area or a zone.
};

/// What an `Evaluator` reads. `load` returns a `const Creature&` or a `CreatureView`. `turn` is whose turn it is, or
/// nothing out of combat. `distance` may be nothing, for the system's reach. An optional `all_in_sight()`, true while
/// every view is clear, makes queries faster, and so may `conditions(id)`, which gives the component alone.
template <class W>
concept WorldView = Identifier<typename W::Id> && requires(const W& world, typename W::Id id) {
    { world.contains(id) } -> std::same_as<bool>;
    world.load(id).sheet;
    world.load(id).conditions;
    { world.sight(id, id) } -> std::same_as<Sight>;
    { world.distance(id, id) } -> std::convertible_to<std::optional<int>>;
    { world.turn() } -> std::convertible_to<std::optional<typename W::Id>>;
};

/// The type of the components of a world.
template <class W>
using ConditionsOf = std::remove_cvref_t<decltype(std::declval<const W&>().load(typename W::Id{}).conditions)>;

/// A host's world, for a `Referee`. `each(visit)` calls `visit(id)` for every creature, in any order. `load` returns a
/// `const Creature&` or a `CreatureView`. `store` writes one back, and may return false if it cannot. The other members
/// are optional, and all but `set_coordinates` must be `const`:
/// - `get_coordinates(id)`, optional `Coordinates` in the system's unit, with `set_coordinates(id, point)`. Zones,
///   centres, `move_to` and pushes need them. These then describe the map, for creatures that are where the
///   world has them and for those that a command or a snapshot has moved:
///   - `get_distance(from, to)` between two `Location`s; by default the larger of the differences in x and in y.
///   - `get_sight(from, to)` between two `Location`s.
///   - `has_line_of_effect(from, to)`, false if actions, areas, auras and zones do not reach from one to the other.
///   - `get_move_end(from, to)`, the `Coordinates` at which a move or a push from a `Location` to a point stops.
/// - `distance(id, id)`, which may be nothing for the system's reach, in a world with no coordinates.
/// - `sight(id, id)`, in place of `get_sight`, and `all_in_sight()`, true while every view is clear.
/// - `visit_nearby(centre, radius, visit)`, which calls `visit(id)` for at least every creature within `radius` of a
///   `Location`, or in a world with no coordinates of an id. Without it, such a search visits every creature.
/// - `turn()`, whose turn it is or nothing, if the host keeps the order of turns; and then `turns_until(id, count)`,
///   how many turns from now the `count`th next turn of `id` starts.
/// - `get_fact(id, name)`, an optional `int` that replaces the value of a declared stat.
/// - `get_own_attack(id)`, a pointer to the `Attack` that a reaction makes, or null.
/// - `conditions(id)`, the component alone.
/// - `get_error()`, an optional `Error` that makes the present command or query fail.
template <class W, class System>
concept World = Identifier<typename W::Id> &&
    requires(W& world, const W& view, typename W::Id id,
             const Creature<System, typename W::Id, ConditionsOf<W>::capacity>& creature,
             void (*visit)(typename W::Id)) {
    { view.contains(id) } -> std::same_as<bool>;
    view.load(id).sheet;
    view.each(visit);
    world.store(id, creature);
};

namespace detail {

template <class W>
BESET_INLINE const ConditionsOf<W>& load_conditions(const W& world, typename W::Id id) {
    if constexpr (requires {
                      { world.conditions(id) } -> std::same_as<const ConditionsOf<W>&>;
                  })
        return world.conditions(id);
    else
        return world.load(id).conditions;
}

}  // namespace detail

}  // namespace beset
