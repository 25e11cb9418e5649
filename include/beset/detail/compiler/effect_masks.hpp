// Summaries of effects as bit masks. The compiler computes them for each part, and a creature caches their union. They
// only filter: a set bit means that a fold is needed, and a clear one that it would find nothing.
#pragma once

#include <beset/detail/util/compiler.hpp>
#include <beset/rules/node.hpp>
#include <beset/rules/situation.hpp>
#include <cstdint>
#include <utility>

namespace beset {

/// The effects without operands, and those on dice, that are in force: a bit for each `Op`, counting from the first
/// effect.
struct EffectFlags {
    //! Internal: the range of operations that have a bit.
    static constexpr unsigned count = 32;
    static constexpr unsigned first_op = [] {
        unsigned index = 0;
        while (op_info[index].category != OpCategory::effect) ++index;
        return index;
    }();
    static_assert(!is_effect(static_cast<Op>(first_op + count)));
    static constexpr unsigned get_index(Op op) { return index_of(op) - first_op; }

    std::uint32_t bits = 0;  ///< Read it with `has`.

    /// Whether the effect `op` is in force. `op` must be an effect.
    [[nodiscard]] constexpr bool has(Op op) const { return (bits >> get_index(op) & 1U) != 0; }
    /// Advantage that is not denied.
    [[nodiscard]] constexpr bool advantaged() const {
        return (bits >> get_index(Op::advantage) & ~(bits >> get_index(Op::deny_advantage)) & 1U) != 0;
    }
    /// Adds the effect `op` if `is_set`. It never removes one.
    constexpr EffectFlags& set(Op op, bool is_set = true) {
        bits |= (is_set ? 1U : 0U) << get_index(op);
        return *this;
    }

    friend constexpr bool operator==(EffectFlags, EffectFlags) = default;
};

namespace detail {

/// The bit of a condition or an event in a mask. Those whose indexes differ by a multiple of 64 share it.
constexpr std::uint64_t get_filter_bit(unsigned index) { return bit(index % 64); }
template <class... Events>
constexpr std::uint64_t get_event_bits(Events... events) {
    return (get_filter_bit(index_of(events)) | ...);
}

/// Effects on rolls that have the same operation and pass the same roll kinds, abilities and flags form one class. A
/// creature caches a bit for each class that it has, so that most rolls need only these tables.
struct RollClasses {
    /// The class that matches every roll and needs the fold. It takes the effects that fit in no other.
    static constexpr std::uint64_t overflow = bit(63);
    static constexpr unsigned flag_count = 12;  ///< The first flags, which the two tables of flags cover.

    std::uint64_t uncached;  ///< The classes that need the fold.
    /// The classes that need the fold if either creature is the source of an instance of the other.
    std::uint64_t source_dependent;
    std::uint64_t by_effect[EffectFlags::count];
    std::uint64_t by_kind[64];
    std::uint64_t by_ability[16];
    std::uint64_t by_flags[2][64];

    /// The classes that apply to a roll. `flags` are from the point of view of the creature that rolls.
    [[nodiscard]] BESET_INLINE constexpr std::uint64_t match(RollKind kind, Ability ability, Flags flags) const {
        return by_kind[kind.index] & by_ability[index_of(ability)] & by_flags[0][flags.bits & 63] &
               by_flags[1][flags.bits >> 6 & 63];
    }

    /// The bits of `EffectFlags` for `classes`, computed without a branch.
    template <unsigned Index = 0>
    [[nodiscard]] BESET_INLINE constexpr std::uint32_t get_effect_bits(std::uint64_t classes) const {
        constexpr auto op = static_cast<Op>(EffectFlags::first_op + Index);
        if constexpr (!is_effect(op))
            return 0;
        else if constexpr (!is_mark(op) || !is_valid_scope(op, Scope::own_rolls))
            return get_effect_bits<Index + 1>(classes);
        else
            return std::uint32_t{(classes & by_effect[Index]) != 0} << Index | get_effect_bits<Index + 1>(classes);
    }
};

/// Bit flags that select the slow paths for a creature. Zero means that none is needed.
struct CacheFlags {
    static constexpr std::uint32_t damage_dealt = 1, damage_taken = 2;
    static constexpr std::uint32_t presummed_row = 4;  ///< A row is `is_presummed`.
    static constexpr std::uint32_t watched_part = 8;   ///< `ConditionInfo::watched_parts` is not zero.
    static constexpr std::uint32_t clock = 16, repeat_save = 32, fresh = 256;  ///< An instance has one, or is.
    static constexpr std::uint32_t turn_start = 64, turn_end = 128;  ///< A row can matter at that boundary of its turn.
    static constexpr std::uint32_t damage_dice = 1U << 9;            ///< An effect changes the dice of damage.
    static constexpr std::uint32_t rider = 1U << 10;                 ///< A hook adds a part to damage.
    static constexpr std::uint32_t emitter = 1U << 12;               ///< It has an aura or a zone.
    static constexpr std::uint32_t zone = 1U << 13;
    static constexpr std::uint32_t in_aura = 1U << 14;  ///< An aura or a zone gave one of its instances.
};

/// Without initialisers, as `Node` is.
struct EffectMasks {
    std::uint64_t conditions;          ///< Every part, in force or not; see `get_filter_bit`.
    std::uint64_t blocked_conditions;  ///< Those that it suppresses or gives immunity to.
    std::uint64_t events;
    std::uint64_t stats;
    std::uint64_t forbidden_permits;    ///< Forbidden whatever the situation.
    std::uint64_t conditional_permits;  ///< With any other effect.
    std::uint64_t own_roll_classes;
    std::uint64_t opposing_roll_classes;  ///< For the rolls of others against the creature.
    std::uint32_t flags;                  ///< `CacheFlags`.
    Reads::Mask gate_reads;               ///< The read set of its gates; not zero if it has one.
    Reads::Mask duration_reads;           ///< The same for `lasts_while`.
    Reads::Mask derived_reads;            ///< The same for the ruleset's `derived` tests.

    BESET_INLINE constexpr void add(const EffectMasks& other) {
        conditions |= other.conditions;
        blocked_conditions |= other.blocked_conditions;
        events |= other.events;
        stats |= other.stats;
        forbidden_permits |= other.forbidden_permits;
        conditional_permits |= other.conditional_permits;
        own_roll_classes |= other.own_roll_classes;
        opposing_roll_classes |= other.opposing_roll_classes;
        flags |= other.flags;
        gate_reads |= other.gate_reads;
        duration_reads |= other.duration_reads;
        derived_reads |= other.derived_reads;
    }

    /// The masks that filter nothing.
    static constexpr EffectMasks make_full() {
        constexpr std::uint64_t all = ~std::uint64_t{0};
        return {all, all, all, all, 0, all, RollClasses::overflow, RollClasses::overflow, ~0U, ~0U, ~0U, ~0U};
    }

    friend constexpr bool operator==(const EffectMasks&, const EffectMasks&) = default;
};

}  // namespace detail
}  // namespace beset
