// The operations that rules are made of, and what the compiler and the tools know about each. See operations.inc.
#pragma once

#include <cstdint>

namespace beset {

/// The operation of a `Node`. The comments of the rarer ones give the members of the node, then its children in
/// brackets.
enum class Op : std::uint16_t {
#define BESET_NODE(op, category, payload, reads) op,
#include <beset/rules/operations.inc>
};

/// Where an operation may appear. A `suffix` follows an amount or a test, and has the category of its operand.
enum class OpCategory : std::uint8_t { amount, test, suffix, step, option, clock, effect, prose, clause, entry };

/// What a node's `value` or `text` refers to. The compiler resolves or validates it.
enum class Payload : std::uint8_t {
    none,
    condition,
    counted,  ///< A condition or a standing rule that has uses.
    action,
    function,
    stat,
    written_stat,
    arg,
    roll,
    ability,
    budget,
    permit,
    event,
    local,
    role,
    flag,
    instance_flag,
    damage_type,
    input
};

/// The bits of a read set: what an operation needs, what an event supplies, and what a change affects.
struct Reads {
    /// A set of these bits.
    using Mask = std::uint32_t;

    //! The state of the creature that is asked about.
    static constexpr Mask instance = 1U << 0, instance_value = 1U << 1, instance_dc = 1U << 2;
    static constexpr Mask instance_scratch = 1U << 3, sheet = 1U << 4, conditions = 1U << 5, life = 1U << 6;
    // The state of the world.
    static constexpr Mask turn = 1U << 7;     ///< Whose turn it is, whether combat is running, and what was spent.
    static constexpr Mask space = 1U << 8;    ///< A distance or a line of sight.
    static constexpr Mask sight = 1U << 9;    ///< A line of sight, and the permits of both creatures.
    static constexpr Mask remote = 1U << 10;  ///< The state of another creature.
    static constexpr Mask source = 1U << 11;  ///< The identity of the instance's source.
    //! The context: an event, a query or an action.
    static constexpr Mask other = 1U << 12, toward = 1U << 13, flags = 1U << 14, args = 1U << 15, roll = 1U << 16;
    static constexpr Mask ability = 1U << 17, skill = 1U << 18, damage_type = 1U << 19, damage_dice = 1U << 20;
    static constexpr Mask place = 1U << 21, action = 1U << 22, applying = 1U << 23, amount = 1U << 24;
    static constexpr Mask outcome = 1U << 25;       ///< The result of the latest roll.
    static constexpr Mask total = 1U << 26;         ///< Its exact total, which makes exact odds enumerate every face.
    static constexpr Mask locals = 1U << 27;        ///< The locals of the running hook or action.
    static constexpr Mask subject = 1U << 28;       ///< The stat that is being folded.
    static constexpr Mask part = 1U << 29;          ///< The path of includes to the clause.
    static constexpr Mask random = 1U << 30;        ///< Dice.
    static constexpr Mask stat_effects = 1U << 31;  ///< The effects on a stat of the creature.

    //! All the bits of the instance, and all those of its bearer.
    static constexpr Mask own_instance = instance | instance_value | instance_dc | instance_scratch;
    static constexpr Mask own_state = own_instance | sheet | stat_effects | conditions | life;
    /// What a `lasts_while` reads if another creature can end it. Its other creature is the source.
    static constexpr Mask source_state = source | other | space | sight | remote;
};

/// What a step does to its context, and so needs the context to allow.
struct Writes {
    /// A set of these bits.
    using Mask = std::uint16_t;
    /// What the steps `cancel`, `postpone`, `set_amount`, `boost` and `report` change.
    static constexpr Mask cancel = 1, postpone = 2, amount = 4, boost = 8, action_result = 16;
    static constexpr Mask mode = 32;     ///< The advantage of a roll that is about to be made.
    static constexpr Mask result = 64;   ///< The result of a roll whose dice have been thrown.
    static constexpr Mask riders = 128;  ///< The parts of a damage event.
    static constexpr Mask target = 256;  ///< The target of an attack.
};

/// What an effect can apply to. Numbers are stats and damage.
struct Targets {
    /// The bits of `OpInfo::targets`.
    static constexpr std::uint8_t on_rolls = 1, on_attacks = 2, on_numbers = 4, on_permits = 8, on_damage = 16;
};

/// One row of the operation table.
struct OpInfo {
    OpCategory category;             ///< Where it may appear.
    Payload payload;                 ///< What its node refers to.
    Reads::Mask reads;               ///< What its context must supply.
    Writes::Mask writes = 0;         ///< What its context must let it change.
    bool rolls_dice = false;         ///< Dice in its operands are rolled.
    std::uint8_t targets = 0;        ///< Of an effect.
    std::uint8_t operand_count = 0;  ///< Of an effect.
};

namespace detail {

/// The scope in which the rows of the table are read. The bits above `Reads::Mask` become other members of `OpInfo`.
struct OpTable : Reads, Targets {
    static constexpr std::uint64_t one = std::uint64_t{1} << 32, rolls_dice = one << 16;
    static constexpr std::uint64_t cancellable = one * Writes::cancel, postponable = one * Writes::postpone;
    static constexpr std::uint64_t settable_amount = one * Writes::amount, boostable = one * Writes::boost;
    static constexpr std::uint64_t action_result = one * Writes::action_result, settable_mode = one * Writes::mode;
    static constexpr std::uint64_t revisable = one * Writes::result, takes_riders = one * Writes::riders;
    static constexpr std::uint64_t retargetable = one * Writes::target;

    static constexpr OpInfo rows[] = {
#define BESET_NODE(op, category, payload, bits)                                                                \
    {OpCategory::category, Payload::payload, static_cast<Mask>(bits), static_cast<Writes::Mask>((bits) / one), \
     ((bits)&rolls_dice) != 0},
#define BESET_EFFECT(op, operand_count, targets, ...) \
    {OpCategory::effect, Payload::none, 0, 0, false, targets, operand_count},
#include <beset/rules/operations.inc>
    };
};

}  // namespace detail

/// By `Op`.
inline constexpr const auto& op_info = detail::OpTable::rows;

/// The row of `op` in the operation table.
constexpr const OpInfo& get_info(Op op) { return detail::OpTable::rows[static_cast<unsigned>(op)]; }
//! Whether `op` has that `OpCategory`.
constexpr bool is_effect(Op op) { return get_info(op).category == OpCategory::effect; }
constexpr bool is_clock(Op op) { return get_info(op).category == OpCategory::clock; }
/// A clock is an option too.
constexpr bool is_option(Op op) { return get_info(op).category == OpCategory::option || is_clock(op); }
/// An effect with no operand: any number of them is the same as one.
constexpr bool is_mark(Op op) { return is_effect(op) && get_info(op).operand_count == 0; }

}  // namespace beset
