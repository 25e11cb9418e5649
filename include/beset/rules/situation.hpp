// The circumstances of a roll, damage or an action: everything that predicates read besides the creatures.
#pragma once

#include <beset/base/numbers.hpp>
#include <beset/dice/dice.hpp>
#include <beset/rules/vocabulary.hpp>
#include <cstdint>
#include <optional>
#include <span>

namespace beset {

/// A yes-or-no fact. The first twelve are matched by table lookup; the rest are evaluated.
enum class Flag : std::uint8_t {
    // Set by the engine, from the bearer's point of view.
    sensed,    ///< The other creature has true sight of the bearer.
    unseen,    ///< The other creature has no line of sight to the bearer.
    located,   ///< The other creature senses the bearer, or has true sight of it.
    sensing,   ///< The bearer has true sight of the other creature.
    unseeing,  ///< The bearer has no line of sight to the other creature.
    locating,  ///< The bearer senses the other creature, or has true sight of it.
    adjacent,  ///< The distance is at most the system's reach.
    acting,    ///< The query is part of taking an action.
    has_args,  ///< The request carries an argument.
    measured,  ///< The world knows the distance: in an `Encounter`, both creatures are placed.
    // Given by the host.
    ranged,             ///< The attack is not a melee attack.
    spell,              ///< Implies `magical`.
    magical,            ///< It bypasses defences against nonmagical damage.
    needs_sight,        ///< The check depends on sight.
    needs_hearing,      ///< The check depends on hearing.
    social,             ///< The check is a social interaction.
    area,               ///< It affects an area.
    critical_hit,       ///< The damage is that of a critical hit.
    with_advantage,     ///< One source of advantage.
    with_disadvantage,  ///< One source of disadvantage.
    temporary,          ///< Healing that grants temporary health.
    // Set by the engine on events.
    from_attack,          ///< The damage is that of a hit.
    tick,                 ///< Harm or healing that a hook dealt.
    loss,                 ///< Health lost without taking damage.
    skipped_turn,         ///< The turn is skipped.
    extra_turn,           ///< The turn is an extra one.
    rolled_advantage,     ///< The roll had advantage that nothing cancelled.
    rolled_disadvantage,  ///< The same for disadvantage.
    save_made,            ///< A save against the damage, or one that ended the instance, succeeded.
    save_halves,          ///< The damage is behind a save for half.
    by_expiry,            ///< The instance's clock ended it.
    by_concentration,     ///< It ended with its source's concentration.
};

/// By `Flag`, as rule files write it.
inline constexpr const char* flag_names[] = {"sensed",
                                             "unseen",
                                             "located",
                                             "sensing",
                                             "unseeing",
                                             "locating",
                                             "adjacent",
                                             "acting",
                                             "has-args",
                                             "is-measured",
                                             "ranged",
                                             "spell",
                                             "magical",
                                             "needs-sight",
                                             "needs-hearing",
                                             "social",
                                             "area",
                                             "critical-hit",
                                             "with-advantage",
                                             "with-disadvantage",
                                             "temporary",
                                             "from-attack",
                                             "tick",
                                             "loss",
                                             "skipped-turn",
                                             "extra-turn",
                                             "rolled-advantage",
                                             "rolled-disadvantage",
                                             "save-made",
                                             "save-halves",
                                             "by-expiry",
                                             "by-concentration"};

/// A set of `Flag`s: `Flag::spell | Flag::ranged`.
class Flags {
public:
    constexpr Flags() = default;
    /// The set of `flag` alone.
    constexpr Flags(Flag flag) : bits{1U << index_of(flag)} {}  // NOLINT(google-explicit-constructor)

    /// Whether `flag` is in the set.
    [[nodiscard]] constexpr bool has(Flag flag) const { return (bits >> index_of(flag) & 1U) != 0; }
    /// Adds `flag` if `is_set`. It never removes one.
    constexpr Flags& set(Flag flag, bool is_set = true) {
        bits |= (is_set ? 1U : 0U) << index_of(flag);
        return *this;
    }

    /// The same facts as the other creature sees them.
    [[nodiscard]] constexpr Flags mirrored() const {
        Flags flipped;
        flipped.bits = mirrored(bits);
        return flipped;
    }
    static constexpr std::uint32_t mirrored(std::uint32_t set) {
        return (set & ~63U) | (set & 7U) << 3 | (set >> 3 & 7U);
    }

    friend constexpr bool operator==(Flags, Flags) = default;

    std::uint32_t bits = 0;  ///< A bit for each `Flag`.
};

//! The union (`|`) and the intersection (`&`) of sets.
constexpr Flags operator|(Flags flags, Flags added) {
    flags.bits |= added.bits;
    return flags;
}
constexpr Flags operator&(Flags flags, Flags kept) {
    flags.bits &= kept.bits;
    return flags;
}
constexpr Flags operator|(Flag flag, Flag added) { return Flags{flag} | Flags{added}; }

/// The flags that follow from the distance and the lines of sight between two creatures.
inline constexpr Flags spatial_flags = Flag::sensed | Flag::unseen | Flag::sensing | Flag::unseeing | Flag::adjacent |
                                       Flag::located | Flag::locating | Flag::measured;

/// A spell is magical.
constexpr Flags imply_magical(Flags flags) { return flags.set(Flag::magical, flags.has(Flag::spell)); }

/// The flags that only the engine may set.
inline constexpr Flags engine_flags = spatial_flags | Flag::acting | Flag::has_args | Flag::from_attack | Flag::tick |
                                      Flag::loss | Flag::skipped_turn | Flag::extra_turn | Flag::rolled_advantage |
                                      Flag::rolled_disadvantage | Flag::save_made | Flag::save_halves |
                                      Flag::by_expiry | Flag::by_concentration;

/// The largest magnitude of a coordinate.
inline constexpr int max_coordinate = 500'000;

/// A point on a map, in the system's unit.
struct Coordinates {
    //! From `-max_coordinate` to `max_coordinate`.
    int x = 0;
    int y = 0;
    friend constexpr bool operator==(Coordinates, Coordinates) = default;
};

/// The larger of the differences in `x` and in `y`.
constexpr int get_distance(Coordinates a, Coordinates b) {
    return greater(greater(a.x - b.x, b.x - a.x), greater(a.y - b.y, b.y - a.y));
}

/// The arguments of a request, such as a spell's level or the size of cover.
struct Args {
    int values[max_given_args] = {};  ///< In the order of `keys`.
    /// For each value, the index of its `Arg` plus one, in ascending order. Unused keys are zero.
    std::uint8_t keys[max_given_args] = {};

    /// Setting more than `max_given_args` different ones makes the request an error.
    constexpr Args& set(Arg arg, int value) {
        const auto key = static_cast<std::uint8_t>(lesser(index_of(arg), max_args) + 1);
        unsigned slot = 0;
        while (slot < max_given_args - 1 && keys[slot] != 0 && keys[slot] < key) ++slot;
        if (keys[slot] != key && keys[max_given_args - 1] != 0) {
            keys[max_given_args - 1] = overflow_key;
            return *this;
        }
        for (unsigned later = max_given_args - 1; later > slot && keys[slot] != key; --later) {
            keys[later] = keys[later - 1];
            values[later] = values[later - 1];
        }
        keys[slot] = key;
        values[slot] = value;
        return *this;
    }
    /// Whether no argument is set.
    [[nodiscard]] constexpr bool is_empty() const { return keys[0] == 0; }
    /// Whether more than `max_given_args` different ones were set.
    [[nodiscard]] constexpr bool has_overflowed() const { return keys[max_given_args - 1] == overflow_key; }
    /// Whether `arg` is set, even to zero.
    [[nodiscard]] constexpr bool has(Arg arg) const { return value_or(arg, 0) == value_or(arg, 1); }
    /// The value of `arg`, or `fallback` if it is not set.
    [[nodiscard]] constexpr int value_or(Arg arg, int fallback) const {
        for (unsigned slot = 0; slot < max_given_args && keys[slot] != 0; ++slot) {
            if (keys[slot] == index_of(arg) + 1) return values[slot];
        }
        return fallback;
    }

    static constexpr std::uint8_t overflow_key = 0xff;  ///< The last key once it has overflowed.

    friend constexpr bool operator==(const Args&, const Args&) = default;
};

/// The circumstances of a request, which the predicates of rules read.
struct Situation {
    Ability ability = Ability::none;     ///< What the roll is made with; the system may have a default.
    Skill skill = Skill::none;           ///< Of a check.
    DamageType type = DamageType::none;  ///< Of the damage.
    Place at = Place::none;              ///< The hit location.
    Flags flags = {};                    ///< Any of `engine_flags` is ignored.
    std::optional<int> distance = {};    ///< Queried from the world when not given.
    Args args = {};                      ///< Such as cover or a spell's level.

    friend constexpr bool operator==(const Situation&, const Situation&) = default;
};

/// Damage of a further type in the same damage event.
struct ExtraDamage {
    Dice amount;                         ///< Rolled with the main damage.
    DamageType type = DamageType::none;  ///< Defences apply to each type separately.

    friend constexpr bool operator==(const ExtraDamage&, const ExtraDamage&) = default;
};

/// How a roll's dice are chosen.
enum class Mode : std::uint8_t { normal, advantage, disadvantage };

/// The most adjustments that one roll has.
inline constexpr unsigned max_adjustments = 16;

/// A host's own modifier of a roll, which explanations show under its label: `{"high ground", 2}`.
struct Adjustment {
    const char* label = "";    ///< It must outlive any explanation.
    Dice amount = {};          ///< Added to the roll.
    Mode mode = Mode::normal;  ///< It counts as one more source of advantage or disadvantage.
};

template <class Id>
struct Roll;

/// A kind of roll. Calling it starts a request: `d20::attack(ana, orc)`.
struct RollKind {
    std::uint8_t index = 0;  ///< In `Vocabulary::rolls`.

    /// A request for this roll by `actor`, against `target` if that is given.
    template <class Id>
    constexpr Roll<Id> operator()(Id actor) const {
        return {*this, actor};
    }
    template <class Id>
    constexpr Roll<Id> operator()(Id actor, Id target) const {
        return {*this, actor, target};
    }

    friend constexpr bool operator==(RollKind, RollKind) = default;
};

/// Its index in `Vocabulary::rolls`.
constexpr unsigned index_of(RollKind kind) { return kind.index; }

/// A roll to ask about or to make: `d20::attack(ana, orc).with(d20::dex).plus(4).dealing(d(1, 8) + 2)`.
template <class Id>
struct Roll {
    RollKind kind = {};                              ///< Such as `d20::attack`.
    Id actor = {};                                   ///< Who rolls or acts.
    std::optional<Id> target = {};                   ///< Whom it is against.
    Situation situation = {};                        ///< What the predicates of rules read.
    std::optional<int> bonus = {};                   ///< Replaces the sheet's.
    std::optional<int> dc = {};                      ///< Replaces the default, or the target's defence.
    std::optional<Dice> damage = {};                 ///< Dealt to the target on a hit.
    std::span<const ExtraDamage> extra_damage = {};  ///< Borrowed parts of other types.
    std::span<const Adjustment> adjustments = {};    ///< Borrowed.

    /// Borrows `host_adjustments`.
    constexpr Roll& adjusted_by(std::span<const Adjustment> host_adjustments) {
        adjustments = host_adjustments;
        return *this;
    }
    /// Sets the ability or the skill, adds flags, or sets an argument. Each setter returns this request.
    constexpr Roll& with(Ability ability) {
        situation.ability = ability;
        return *this;
    }
    constexpr Roll& with(Skill skill) {
        situation.skill = skill;
        return *this;
    }
    constexpr Roll& with(Flags flags) {
        situation.flags = situation.flags | flags;
        return *this;
    }
    constexpr Roll& with(Arg arg, int value) {
        situation.args.set(arg, value);
        return *this;
    }
    /// Sets the hit location.
    constexpr Roll& at(Place place) {
        situation.at = place;
        return *this;
    }
    /// Sets the distance, in the system's unit, in place of the world's.
    constexpr Roll& from(int distance) {
        situation.distance = distance;
        return *this;
    }
    /// Sets `bonus`, which replaces the sheet's and is not added to it.
    constexpr Roll& plus(int number) {
        bonus = number;
        return *this;
    }
    /// Sets `dc`.
    constexpr Roll& against_dc(int number) {
        dc = number;
        return *this;
    }
    /// Sets the damage of a hit, and its type.
    constexpr Roll& dealing(const Dice& dice, DamageType type = DamageType::none) {
        damage = dice;
        situation.type = type;
        return *this;
    }
};

}  // namespace beset
