// A creature's conditions as data for a status display. Names point into the rules, and are stable identifiers: they
// are what saves hold, so they suit a table of translations or icons.
#pragma once

#include <beset/play/requests.hpp>
#include <string_view>

namespace beset {

/// Whether lists and narration show a condition: an internal one is hidden unless it is a counter.
constexpr bool is_shown(const ConditionInfo& info) { return !info.is(Trait::internal) || info.is(Trait::counter); }

/// The name of the damage type, place, stat, ability or skill that an instance of `info` holds as `tag`; empty if there
/// is none.
[[nodiscard]] inline std::string_view tag_name(const Rules& rules, const ConditionInfo& info, unsigned tag) {
    const Vocabulary& vocabulary = *rules.vocabulary;
    if (info.allows(Input::stat)) return tag < vocabulary.stats.size() ? vocabulary.stats[tag].name : "";
    const Names names = info.allows(Input::type)      ? vocabulary.types
                        : info.allows(Input::place)   ? vocabulary.places
                        : info.allows(Input::ability) ? vocabulary.abilities
                        : info.allows(Input::skill)   ? vocabulary.skills
                                                      : Names{};
    return tag != 0 && tag < names.size() ? names[tag] : "";
}

/// Why a creature has a condition.
enum class StatusKind : std::uint8_t {
    applied,  ///< A command or a step applied it.
    implied,  ///< Another condition includes it.
    derived,  ///< It follows from the creature's state.
    feature,  ///< The creature's profile gives it.
    aura,     ///< The creature is in an aura or a zone of the source.
};

/// One condition of a creature. An implied one shares the source, the duration and the rest with its instance.
template <class Id>
struct ConditionStatus {
    const char* name = "";           ///< Of the condition.
    ConditionId condition = no_id;   ///< Its id in the present rules.
    StatusKind kind = {};            ///< Why the creature has it.
    const char* implied_by = "";     ///< If it is implied, the condition that includes it directly.
    unsigned instance_index = 0;     ///< Of its instance in the component; equal for all the parts of one.
    bool is_suppressed = false;      ///< It is present, but does nothing.
    const char* suppressed_by = "";  ///< The condition that suppresses it; empty for the creature's own immunity.
    bool is_situational = false;     ///< It is implied only in some situations, such as within 5 feet.
    bool is_internal = false;        ///< It is bookkeeping, which a display leaves out.
    std::optional<Id> source = {};   ///< It may have left the world.
    const char* action = "";         ///< The action that applied it, if any.
    int stacks = 1;                  ///< Of its instance; 1 if it is implied.
    Dice value = {};                 ///< Of its instance.
    std::string_view tag = {};       ///< The name of its damage type, place, stat, ability or skill, if any.
    /// When it expires: at a boundary of the turn of `clock.owner`, or with `ClockKind::rounds` once that turn has
    /// started `clock.count` more times.
    Clock<Id> clock = {};
    std::optional<RepeatSave> repeat_save = {};  ///< It ends if the bearer makes this at the end of a turn.
    bool is_sustained = false;                   ///< It ends with the concentration of its source.
    bool is_magical = false;                     ///< Its saves and its damage are magical.
    std::optional<int> uses_left = {};           ///< If the condition has uses.
    std::optional<Coordinates> centre = {};      ///< Of its zone.
};

}  // namespace beset
