// What each event supplies to its hooks. See events.inc.
#pragma once

#include <array>
#include <beset/rules/operations.hpp>
#include <beset/rules/situation.hpp>
#include <beset/rules/vocabulary.hpp>

namespace beset {

/// When the hooks on an event run.
enum class EventKind : std::uint8_t {
    own,        ///< Queued, for the hooks of one condition about itself.
    queued,     ///< Its hooks run after the steps that are running.
    before,     ///< Its hooks run at once, and may change or cancel what follows.
    immediate,  ///< Its hooks run at once, and the queue is emptied after each.
};

/// What always holds when an event is raised.
struct Facts {
    /// A set of these bits.
    using Mask = std::uint16_t;
    static constexpr Mask own_turn = 1U << 0;        ///< It is the bearer's turn.
    static constexpr Mask in_combat = 1U << 1;       ///< Combat is running.
    static constexpr Mask out_of_combat = 1U << 2;   ///< Combat is not running.
    static constexpr Mask before_refill = 1U << 3;   ///< The bearer's budget refills right after it.
    static constexpr Mask dead = 1U << 4;            ///< The bearer is dead, and its hooks run all the same.
    static constexpr Mask no_fumble = 1U << 5;       ///< Any roll that it supplies was a hit.
    static constexpr Mask direct = 1U << 6;          ///< The test `direct` is true.
    static constexpr Mask no_instance = 1U << 7;     ///< The instance is gone.
    static constexpr Mask new_instance = 1U << 8;    ///< The instance is not placed yet.
    static constexpr Mask distinct_other = 1U << 9;  ///< The other creature is not the bearer.

    static constexpr Mask outlasts = 1U << 10;  ///< Its hooks run even if their instance or their bearer is gone.
    static constexpr Mask failure = 1U << 11;   ///< The roll that it supplies failed.
    static constexpr Mask turn_boundary = own_turn | in_combat;  ///< A turn starts or ends.
};

/// What `lint` knows of an event. A system gives one for each of its own in `Vocabulary::event_infos`.
struct EventInfo {
    EventKind kind;         ///< When its hooks run.
    Reads::Mask supplies;   ///< The context values that its hooks can read.
    Flags flags;            ///< The flags that it may set.
    Writes::Mask writes;    ///< What its hooks can change.
    Facts::Mask facts = 0;  ///< What always holds then.
};

/// The sets that several events share, also for the events of a system.
struct EventValues : Reads {
    //! A value for `EventInfo::supplies`, by what the event is about.
    static constexpr Mask own_values = other | space;
    static constexpr Mask action_values =
        other | space | toward | args | roll | ability | skill | damage_type | place | action;
    static constexpr Mask request_values = action_values | applying;
    static constexpr Mask damage_values = request_values | amount | damage_dice | outcome;
    static constexpr Mask healing_values = other | space | place | amount;

    //! A value for `EventInfo::flags`, by what the event is about.
    static constexpr Flags situation_flags = spatial_flags | Flag::has_args | Flag::ranged | Flag::spell |
                                             Flag::magical | Flag::needs_sight | Flag::needs_hearing | Flag::social |
                                             Flag::area | Flag::with_advantage | Flag::with_disadvantage;
    static constexpr Flags request_flags = situation_flags | Flag::acting;
    /// A save that another creature calls for is no part of the roller's action.
    static constexpr Flags forced_flags = situation_flags | Flag::rolled_advantage | Flag::rolled_disadvantage;
    static constexpr Flags mode_flags = forced_flags | Flag::acting;
    static constexpr Flags result_flags = mode_flags | Flag::critical_hit;
    static constexpr Flags dealt_flags = result_flags | Flag::from_attack | Flag::save_made | Flag::save_halves;
    static constexpr Flags damage_flags = dealt_flags | Flag::tick;
    static constexpr Flags removal_flags = spatial_flags | Flag::by_expiry | Flag::save_made | Flag::by_concentration;
    /// The dead have no true sight.
    static constexpr Flags death_flags =
        Flag::sensed | Flag::unseen | Flag::unseeing | Flag::adjacent | Flag::located | Flag::locating | Flag::measured;
    static constexpr Flags healing_flags = spatial_flags | Flag::tick;
};

namespace detail {

struct EventTable : EventValues {
    static constexpr EventInfo rows[] = {
#define BESET_EVENT(event, spelling, english, kind, ...) {EventKind::kind, __VA_ARGS__},
#include <beset/rules/events.inc>
    };
    static constexpr EventInfo unspecified{EventKind::queued, damage_values | total,
                                           damage_flags | Flag::loss | Flag::temporary,
                                           Writes::cancel | Writes::amount};
};

}  // namespace detail

/// By `Event`, for the engine's events.
inline constexpr const auto& event_info = detail::EventTable::rows;
static_assert(std::size(event_info) <= index_of(Event::first_of_system));

/// `event` must be the engine's, or one of `vocabulary`.
constexpr const EventInfo& get_info(Event event, const Vocabulary& vocabulary) {
    if (event < Event::first_of_system) return event_info[index_of(event)];
    if (vocabulary.event_infos == nullptr) return detail::EventTable::unspecified;
    return vocabulary.event_infos[index_of(event) - index_of(Event::first_of_system)];
}

}  // namespace beset
