// The order of turns and the present turn, for any type of id.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace beset {

/// How many creatures one encounter may ever add, and how many entries an order of turns may have.
inline constexpr std::size_t max_creatures = 65'535;

/// An entry in the order of turns.
template <class Id>
struct BasicTurnOrderEntry {
    Id who = {};       ///< It may be dead, or have left.
    bool acts = true;  ///< False for one left out of the order, whose place only passes for clocks.

    friend constexpr bool operator==(const BasicTurnOrderEntry&, const BasicTurnOrderEntry&) = default;
};

/// Where combat stands.
template <class Id>
struct BasicProgress {
    int round = 0;            ///< Zero out of combat.
    std::uint16_t index = 0;  ///< In the order.
    Id current = {};          ///< Whose turn it is, or was last.
    bool turn_open = false;   ///< False in combat only when nobody is left to take a turn.
    bool redrawn = false;     ///< The order is drawn again each round.

    friend constexpr bool operator==(const BasicProgress&, const BasicProgress&) = default;
};

/// The present turn.
template <class Id>
struct BasicTurn {
    std::optional<Id> who = {};  ///< Nothing when nobody is left to take one.
    int round = 0;               ///< Zero out of combat.
};

namespace detail {

template <class Id>
constexpr BasicTurn<Id> get_turn(const BasicProgress<Id>& progress) {
    return {progress.turn_open ? std::optional{progress.current} : std::nullopt, progress.round};
}

/// The size of `order` if `id` is not in it.
template <class Order, class Id>
constexpr std::size_t find_order_index(const Order& order, Id id) {
    std::size_t index = 0;
    while (index < order.size() && !(order[index].who == id)) ++index;
    return index;
}

/// How many turns from now the `count`th next turn of the entry `index` starts, in an order of `size` entries.
template <class Id>
constexpr std::optional<std::int64_t> count_turns_until(const BasicProgress<Id>& progress, std::size_t size,
                                                        std::size_t index, int count) {
    const std::size_t now = progress.index;
    // Once the order is drawn again, it is unknown who comes first.
    if (index == size || (progress.redrawn && (index <= now || count > 1))) return std::nullopt;
    return static_cast<std::int64_t>((index > now ? index : index + size) - now +
                                     size * static_cast<std::size_t>(count - 1));
}

}  // namespace detail

}  // namespace beset
