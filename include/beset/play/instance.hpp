// One application of a condition, as a flat value.
#pragma once

#include <algorithm>
#include <beset/base/hash.hpp>
#include <beset/detail/dice/editor.hpp>
#include <beset/detail/engine/packed_dice.hpp>
#include <beset/rules/tables.hpp>
#include <concepts>
#include <optional>

namespace beset {

/// The requirements on the type of a host's creature ids.
template <class Id>
concept Identifier =
    std::regular<Id> && std::is_trivially_copyable_v<Id> && std::has_unique_object_representations_v<Id>;

/// The turn boundary that ends an instance. With `none`, no turn ends it.
enum class ClockKind : std::uint8_t {
    none,
    start,   ///< Until its owner's next turn starts.
    end,     ///< Until its owner's next turn ends; it becomes `ending` as that turn starts.
    ending,  ///< Until its owner's present turn ends.
    rounds,  ///< Until its owner's turn has started `count` more times.
};

/// When an instance expires, counted in the turns of `owner`.
template <class Id>
struct Clock {
    ClockKind kind = ClockKind::none;  ///< Which boundary.
    Id owner = {};                     ///< Whose turns count; unused with `ClockKind::none`.
    std::uint16_t count = 0;           ///< The rounds left, with `ClockKind::rounds`.

    friend constexpr bool operator==(const Clock&, const Clock&) = default;
};

/// Why a creature has an instance.
enum class InstanceKind : std::uint8_t {
    applied,
    feature,  ///< Its profile gives it.
    aura,     ///< It is in an aura or a zone of the instance's source.
};

//! The inclusive limits of an instance: its value's constant and terms, its DC, and its clock.
inline constexpr int max_value = 32'767;
inline constexpr int max_value_terms = 2;
inline constexpr int max_value_parts = 5;  ///< Terms, modifiers and arithmetic operations together.
inline constexpr int max_dc = 255;
inline constexpr int max_rounds = 65'535;

/// Unused fields are always zero, so equal applications compare equal.
template <Identifier Id>
struct Instance {
    std::uint32_t parts = 0;  ///< A cache: a bit for each part that is in force.

    std::uint32_t condition : 12 = 0;       ///< A `ConditionId`; see `id`.
    std::uint32_t tag : 7 = 0;              ///< Its damage type, place or stat, whichever the condition takes.
    std::uint32_t clock_kind : 3 = 0;       ///< A `ClockKind`; see `clock`.
    std::uint32_t save_ability : 4 = 0;     ///< The `Ability` of its repeat save.
    std::uint32_t has_source : 1 = 0;       ///< Whether `source` is set.
    std::uint32_t sustained : 1 = 0;        ///< It ends with its source's concentration.
    std::uint32_t fresh : 1 = 0;            ///< First gained in the bearer's present turn.
    std::uint32_t derived : 1 = 0;          ///< Added by its condition's `derived` test.
    std::uint32_t has_second_term : 1 = 0;  ///< Whether its value has two terms.
    std::uint32_t has_centre : 1 = 0;       ///< Whether `centre` is set.

    std::uint32_t flags : max_instance_flags = 0;  ///< A bit for each of `Vocabulary::instance_flags`.
    std::uint32_t omitted : 13 = 0;                ///< The id of a part that it omits, plus one.
    /// Orders the riders of a damage event, oldest first. It is zero unless its condition has one.
    std::uint32_t age : 7 = 0;
    std::uint32_t origin_level : 4 = 0;  ///< The argument `level` of the action that applied it, up to 15.
    Coordinates centre = {};             ///< Of its zone.

    Id source = {};                        ///< Who applied it; see `from`.
    Id clock_owner = {};                   ///< See `clock`.
    std::uint16_t clock_count = 0;         ///< See `clock`.
    std::uint16_t clock_length = 0;        ///< The rounds that its clock restarts with, if its condition decays.
    std::uint16_t origin_action : 13 = 0;  ///< The id of the action that it comes from, plus one.
    std::uint16_t magical : 1 = 0;         ///< Its saves and its damage are magical.
    std::uint16_t kind_index : 2 = 0;      ///< An `InstanceKind`.
    std::int16_t stacks = 0;               ///< At least 1.
    std::int16_t flat = 0;                 ///< The constant of its value.
    std::uint16_t dice = 0;                ///< The first term of the value, packed.
    /// The second term if there is one, then the operations, then zeros.
    std::uint16_t extra_parts[max_value_parts - 1] = {};
    std::int16_t scratch = 0;  ///< A number that its own hooks keep.
    std::uint8_t dc = 0;       ///< The DC that its rules read; zero if none was given.
    std::uint8_t save_dc = 0;  ///< Zero when there is no repeat save.

    friend constexpr bool operator==(const Instance&, const Instance&) = default;

    /// As `==`, but one `memcmp` where there is no padding.
    [[nodiscard]] BESET_INLINE constexpr bool is_equal(const Instance& other) const {
        if (std::has_unique_object_representations_v<Instance> && !std::is_constant_evaluated())
            return std::memcmp(this, &other, sizeof(Instance)) == 0;
        return *this == other;
    }

    /// Its condition, in the rules that it was applied under.
    [[nodiscard]] constexpr ConditionId id() const { return static_cast<ConditionId>(condition); }
    //! Why the creature has it.
    [[nodiscard]] constexpr InstanceKind get_kind() const { return static_cast<InstanceKind>(kind_index); }
    constexpr void set_kind(InstanceKind kind) { kind_index = index_of(kind) & 3U; }
    /// Whether a command or a step can remove it.
    [[nodiscard]] constexpr bool is_removable() const { return derived == 0 && kind_index == 0; }
    /// `no_id` if there is none.
    [[nodiscard]] constexpr ActionId get_origin_action() const { return static_cast<ActionId>(origin_action - 1); }
    /// `no_id` clears it.
    constexpr void set_origin_action(ActionId action) { origin_action = (action + 1U) & 0x1fffU; }
    //! The included condition that it omits, or `no_id`.
    [[nodiscard]] constexpr ConditionId get_omitted() const { return static_cast<ConditionId>(omitted - 1); }
    constexpr void set_omitted(ConditionId part) { omitted = (part + 1U) & 0x1fffU; }
    //! The centre of its zone, if it has one.
    [[nodiscard]] constexpr std::optional<Coordinates> get_centre() const {
        return has_centre != 0 ? std::optional{centre} : std::nullopt;
    }
    constexpr void set_centre(std::optional<Coordinates> point) {
        has_centre = point.has_value();
        centre = point.value_or(Coordinates{});
    }
    /// False if part `slot` is suppressed or its test fails. Slot 0 is the condition itself.
    [[nodiscard]] constexpr bool in_force(unsigned slot = 0) const { return (parts >> slot & 1U) != 0; }
    //! Its source, the creature that applied it, if it has one.
    [[nodiscard]] constexpr bool is_from(Id creature_id) const { return has_source != 0 && source == creature_id; }
    [[nodiscard]] constexpr std::optional<Id> from() const {
        return has_source != 0 ? std::optional{source} : std::nullopt;
    }
    constexpr void set_from(std::optional<Id> creature_id) {
        has_source = creature_id.has_value();
        source = creature_id.value_or(Id{});
    }

    //! When it expires.
    [[nodiscard]] constexpr Clock<Id> clock() const {
        return {static_cast<ClockKind>(clock_kind), clock_owner, clock_count};
    }
    constexpr void set_clock(const Clock<Id>& new_clock) {
        clock_kind = index_of(new_clock.kind) & 7U;
        clock_owner = new_clock.owner;
        clock_count = new_clock.count;
    }
    /// Whether it has a clock whose owner is `creature_id`.
    [[nodiscard]] constexpr bool is_timed_by(Id creature_id) const {
        return clock_kind != 0 && clock_owner == creature_id;
    }

    /// Whether the value is a number, or a number plus one term with no modifier.
    [[nodiscard]] constexpr bool has_simple_value() const { return extra_parts[0] == 0; }

    /// The number or the dice that it was applied with; zero if none.
    [[nodiscard]] constexpr Dice value() const {
        Dice result{flat};
        if (dice == 0) return result;
        detail::DiceEditor editor{result};
        (void)editor.add_term(detail::unpack_term(dice));
        if (has_second_term != 0) (void)editor.add_term(detail::unpack_term(extra_parts[0]));
        for (unsigned index = has_second_term; index < max_value_parts - 1 && extra_parts[index] != 0; ++index)
            (void)editor.add_operation(detail::unpack_operation(extra_parts[index]));
        return result;
    }

    /// False, with no change, if `new_value` exceeds one of the `max_value` limits.
    [[nodiscard]] constexpr bool set_value(const Dice& new_value) {
        if (new_value.flat < -max_value || new_value.flat > max_value || new_value.size() > max_value_terms)
            return false;
        std::uint16_t words[max_value_parts] = {};
        int word_count = 0;
        bool fits = true;
        const auto add_word = [&](const auto& part) {
            fits = fits && word_count < max_value_parts && detail::packs(part);
            if (fits) words[word_count++] = detail::pack(part);
        };
        for (const Term& term : new_value) add_word(term);
        for (int index = 0; index < new_value.size(); ++index) {
            if (new_value.has_operations() || new_value.begin()[index].mode != DiceMode::sum)
                detail::for_each_operation(new_value, index, add_word);
        }
        if (!fits) return false;
        flat = static_cast<std::int16_t>(new_value.flat);
        has_second_term = new_value.size() > 1;
        dice = words[0];
        for (int index = 1; index < max_value_parts; ++index) extra_parts[index - 1] = words[index];
        return true;
    }

    /// Whether an application of `other` would merge into this instance, by the stacking of their condition.
    [[nodiscard]] constexpr bool can_merge(const Instance& other, Stacking stacking) const {
        if (condition != other.condition || tag != other.tag || derived != other.derived ||
            kind_index != other.kind_index || omitted != other.omitted || centre != other.centre)
            return false;
        if (stacking == Stacking::shared) return true;
        if (stacking == Stacking::exclusive && flags != other.flags) return false;
        if (has_source != other.has_source || !(source == other.source)) return false;
        if (stacking == Stacking::per_source) return true;
        return flat == other.flat && dice == other.dice && has_second_term == other.has_second_term &&
               std::equal(std::begin(extra_parts), std::end(extra_parts), other.extra_parts) && dc == other.dc &&
               sustained == other.sustained && magical == other.magical;
    }

    /// Equal instances add equal words to `hasher`.
    void hash_into(Hasher& hasher) const {
        if constexpr (std::has_unique_object_representations_v<Instance>) {
            hasher.add_bytes(*this);
        } else {
            const std::uint32_t bit_fields[] = {parts,      condition,   tag,     clock_kind, save_ability,
                                                has_source, sustained,   fresh,   derived,    has_second_term,
                                                has_centre, flags,       omitted, magical,    kind_index,
                                                age,        origin_level};
            const int numbers[] = {centre.x, centre.y, clock_count, clock_length, origin_action, stacks,
                                   flat,     dice,     scratch,     dc,           save_dc};
            hasher.add_bytes(bit_fields);
            hasher.add_bytes(source);
            hasher.add_bytes(clock_owner);
            hasher.add_bytes(numbers);
            hasher.add_bytes(extra_parts);
        }
    }
};

}  // namespace beset
