// What the engine knows while it answers one query or runs one hook, and what a fold and a roll come to.
#pragma once

#include <beset/dice/chance.hpp>
#include <beset/rules/tables.hpp>
#include <bit>
#include <optional>
#include <type_traits>

namespace beset {

inline constexpr Args no_args{};          ///< The arguments of a scene that has none.
inline constexpr RollKind no_roll{0xff};  ///< The kind of a scene that is not a roll.

/// A situation as one creature, the bearer, meets it, with the world's facts filled in.
template <class Id>
struct Scene {
    Id bearer = {};                      ///< Whose conditions are asked.
    std::optional<Id> other = {};        ///< Its opponent in the roll, damage, event or action.
    std::optional<Id> toward = {};       ///< The creature that a move approaches.
    std::optional<Id> origin = {};       ///< Who called for a save, or is behind damage that has no other creature.
    std::optional<Id> third = {};        ///< For a watcher, the other creature of the creature that it watches.
    ActionId action = no_id;             ///< The action that is being taken, or `no_id`.
    ActionId origin_action = no_id;      ///< The action that is running, or that applied the instance behind this.
    const Args* args = &no_args;         ///< Borrowed, and never null.
    Flags flags = Flag::adjacent;        ///< From the bearer's point of view.
    int distance = -1;                   ///< Negative for the system's reach.
    int end_distance = -1;               ///< For the watcher of a move, to its other end.
    std::uint32_t other_types = 0;       ///< A bit for each damage type of the event besides `type`.
    RollKind kind = no_roll;             ///< Of the roll, or `no_roll`.
    Ability ability = Ability::none;     ///< As in `Situation`.
    Skill skill = Skill::none;           ///< As in `Situation`.
    DamageType type = DamageType::none;  ///< As in `Situation`.
    Place at = Place::none;              ///< As in `Situation`.
    bool has_damage = false;             ///< The request has damage.
    std::uint16_t dice_count = 0;        ///< How many dice that damage has.
    ConditionId applying = no_id;        ///< Also the condition that a save is against, or that damage comes from.
    ConditionId ignoring = no_id;        ///< A condition that counts as absent, or `no_id`.

    /// The same scene as `creature`, the other one in it, meets it.
    [[nodiscard]] BESET_INLINE constexpr Scene seen_by(Id creature) const {
        Scene mirrored = *this;
        mirrored.bearer = creature;
        mirrored.other = bearer;
        mirrored.flags = flags.mirrored();
        return mirrored;
    }

    /// A copy that also has `added_flags`.
    [[nodiscard]] BESET_INLINE constexpr Scene with(Flags added_flags) const {
        Scene copy = *this;
        copy.flags = flags | added_flags;
        return copy;
    }
};

/// Everything that conditions do to one roll.
struct Modifiers {
    EffectFlags marks = {};        ///< The effects that have no amount, before any cancels another.
    std::int16_t boost = 0;        ///< Added to each die.
    std::int16_t widened = 0;      ///< How many more faces are critical.
    Dice added = {};               ///< The flat modifier, then the added dice, then the subtracted ones.
    std::uint8_t reroll_low = 0;   ///< A face up to this is rolled again, once.
    std::uint8_t min_face = 0;     ///< A lower face counts as this.
    std::uint8_t extra_rolls = 0;  ///< How many further attempts there are, of which the best counts.

    /// Whether the roll may be made.
    [[nodiscard]] constexpr bool allowed() const { return !marks.has(Op::forbid); }
    /// Whether it fails whatever the dice show.
    [[nodiscard]] constexpr bool auto_fail() const { return marks.has(Op::auto_fail); }
    /// Whether it succeeds whatever the dice show. An automatic failure overrides that.
    [[nodiscard]] constexpr bool auto_succeed() const { return marks.has(Op::auto_succeed) && !auto_fail(); }
    /// Whether any hit is critical.
    [[nodiscard]] constexpr bool auto_critical() const {
        return marks.has(Op::auto_critical) && !marks.has(Op::deny_critical);
    }
    /// Whether a die may be rolled again or have its face raised.
    [[nodiscard]] constexpr bool changes_dice() const { return (reroll_low | min_face | extra_rolls) != 0; }
    /// The constant of `added`.
    [[nodiscard]] constexpr int modifier() const { return added.flat; }
    /// The dice alone.
    [[nodiscard]] constexpr Dice dice() const { return added - added.flat; }

    /// Normal if it has both advantage and disadvantage.
    [[nodiscard]] BESET_INLINE constexpr Mode mode() const {
        const unsigned up = marks.advantaged() ? 1 : 0;
        const unsigned down = marks.has(Op::disadvantage) ? 1 : 0;
        return static_cast<Mode>((up & ~down) | (down & ~up) << 1);
    }

    friend constexpr bool operator==(const Modifiers&, const Modifiers&) = default;
};

/// The result of one roll.
struct Outcome {
    bool allowed = true;        ///< False if the rules forbade the roll.
    bool success = false;       ///< For an attack, a hit.
    bool critical = false;      ///< A critical success.
    bool fumble = false;        ///< A critical failure.
    int total = 0;              ///< With every modifier.
    int natural = 0;            ///< The dice that count, before any modifier; zero when nothing was rolled.
    int raises = 0;             ///< The degrees of success past the first, in a system that has them.
    int dealt = 0;              ///< The damage dealt, after resistance.
    int target_number = unset;  ///< What `total` has to reach, if the system says.
    int other_natural = -1;     ///< The best attempt that did not count, if there was one and `Trial::throws_each_die`.
    bool is_decided = false;    ///< No change to `total` or to `target_number` would change the result.

    friend constexpr bool operator==(const Outcome&, const Outcome&) = default;
};

/// Why the rules said no. That is never an error.
struct Refusal {
    /// The reason, as a stable identifier. `to_string(refusal, rules)` gives English.
    enum class Kind : std::uint8_t {
        none,         ///< It was not refused.
        immune,       ///< The creature is immune to the condition.
        unmet,        ///< An `only_if`, a `lasts_while`, or a demand, whose reason is `text`.
        cancelled,    ///< By a hook of `root`.
        forbidden,    ///< `text` names the permit or the roll; `root` forbids it, or death if that is `no_id`.
        spent,        ///< `text` names the budget.
        off_turn,     ///< It is not the actor's turn.
        dead,         ///< The creature is dead.
        unavailable,  ///< No condition in force offers the action.
        absent,       ///< There is nothing to remove.
        saved,        ///< A save avoided the condition `root`.
        interrupted,  ///< A reaction to the move left it unable to go on.
        included,     ///< The action could only remove part `slot` of `root`, which stays in force.
    };

    Kind kind = Kind::none;    ///< It says which other members are set.
    std::uint8_t slot = 0;     ///< The part of `root` that is the cause; see `Rules::part`.
    ConditionId root = no_id;  ///< The condition that is the cause, or `no_id`.
    const char* text = "";     ///< It points into the rules or to a string literal.

    /// True if something was refused.
    constexpr explicit operator bool() const { return kind != Kind::none; }
};

/// What a before phase may change, and what it came to.
struct Phase {
    /// Which of the engine's derived types it is.
    enum class Kind : std::uint8_t { plain, before_dice, after_dice, riders };

    int amount = 0;            ///< Such as the damage; hooks may change it.
    Outcome outcome = {};      ///< Of the roll that the phase is about, if any.
    Refusal cancelled = {};    ///< Set if a hook cancelled it.
    bool postponed = false;    ///< It was cancelled by `postpone`.
    Kind kind = Kind::plain;   ///< Which type it is.
    bool is_refunded = false;  ///< Its action spends no uses and no declared budget.
};

/// What a system's `roll` is given.
template <class Id>
struct Trial {
    const Roll<Id>& request;       ///< As the caller gave it.
    const Scene<Id>& scene;        ///< With the world's facts and the system's defaults.
    const Modifiers& modifiers;    ///< All that conditions do to the roll.
    bool exact;                    ///< Something reads the total, or the random source ignores `Bands`: give none.
    bool counts_raises;            ///< Something may read how many raises there are, not just whether there is one.
    bool throws_each_die = false;  ///< An effect changes its dice, or a hook may reroll one: use `roll_attempts`.
};

/// An entry for a system's `rank` to fill in.
template <class Id>
struct Ranked {
    Id who;    ///< The creature.
    int rank;  ///< The highest goes first.
};

namespace detail {

template <class Id>
struct IdBytes {
    unsigned char bytes[sizeof(Id)];
};

/// The order of ids: by their own `<` if they have one, and otherwise by their bytes from the last.
struct IdOrder {
    template <class Id>
    constexpr bool operator()(const Id& first, const Id& second) const {
        if constexpr (requires { first < second; }) {
            return first < second;
        } else {
            const auto first_bytes = std::bit_cast<IdBytes<Id>>(first);
            const auto second_bytes = std::bit_cast<IdBytes<Id>>(second);
            std::size_t index = sizeof(Id) - 1;
            while (index > 0 && first_bytes.bytes[index] == second_bytes.bytes[index]) --index;
            return first_bytes.bytes[index] < second_bytes.bytes[index];
        }
    }
};

}  // namespace detail

/// An id as the number that requests for chance carry: its value if it is an integer or an enumeration, its bytes if it
/// has at most 8, and otherwise a hash of them. `Referee::find_creature` is the inverse.
template <class Id>
constexpr std::int64_t label(Id id) {
    if constexpr (std::is_enum_v<Id> || std::is_integral_v<Id>) {
        return static_cast<std::int64_t>(id);
    } else {
        const auto [bytes] = std::bit_cast<detail::IdBytes<Id>>(id);
        const std::uint64_t factor = sizeof(Id) <= 8 ? 256 : 0x9e3779b97f4a7c15;
        std::uint64_t number = 0;
        for (std::size_t index = sizeof(Id); index-- > 0;) number = number * factor + bytes[index];
        return static_cast<std::int64_t>(sizeof(Id) <= 8 ? number : number & ~bit(63));
    }
}

}  // namespace beset
