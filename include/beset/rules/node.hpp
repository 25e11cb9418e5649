// Every definition is one tree of nodes, stored flat in prefix order. C++ definitions and rule files both make these
// trees; the compiler, the engine and the describers read them.
#pragma once

#include <beset/base/numbers.hpp>
#include <beset/rules/operations.hpp>
#include <cstdint>

namespace beset {

/// The creature that an amount reads, or that a step acts on.
enum class Role : std::uint8_t {
    self,     ///< The creature that the step or the amount is about; at first, the bearer.
    bearer,   ///< The creature that has the instance.
    source,   ///< The creature that applied the instance.
    other,    ///< The other creature in the roll, damage, event or action.
    origin,   ///< The creature that called for the save, or that the damage comes from.
    third,    ///< In a hook that watches another creature's event, that creature's other creature.
    targets,  ///< All the targets of the action, for `to` and `on`. Elsewhere it is `other`.
};

/// What an effect applies to.
enum class Scope : std::uint8_t { own_rolls, rolls_against, damage_dealt, damage_taken, stats, permits };

/// What an application may carry. The instance flags of a ruleset are numbered from `first_flag_input`. `fuel` is only
/// the spelling, in a definition, of the flag named `fuel_flag`.
enum class Input : std::uint8_t { source, number, dice, dc, type, place, stat, ability, skill, fuel = 31 };
//! An instance flag is the input numbered `first_flag_input` plus its index. `fuel_flag` needs no declaration.
inline constexpr unsigned first_flag_input = 9;
inline constexpr const char* fuel_flag = "fuel";

//! Masks for `ConditionInfo::required` and `allowed`: of one input, of those that are a value, and of the tags.
constexpr std::uint32_t get_input_bit(Input input) { return 1U << static_cast<unsigned>(input); }
inline constexpr std::uint32_t value_inputs = get_input_bit(Input::number) | get_input_bit(Input::dice);
inline constexpr std::uint32_t tag_inputs = get_input_bit(Input::type) | get_input_bit(Input::place) |
                                            get_input_bit(Input::stat) | get_input_bit(Input::ability) |
                                            get_input_bit(Input::skill);

/// How a second application of a condition combines with the first.
enum class Stacking : std::uint8_t {
    separate,    ///< An instance for each source and value; applying the same again keeps the later end.
    exclusive,   ///< A new application replaces the others.
    cumulative,  ///< Every application is its own instance.
    shared,      ///< One instance (for each tag), whose stacks add and keep the first clock.
    per_source,  ///< As `shared`, for each source.
};

/// A property of a condition, for `Definition::is`.
enum class Trait : std::uint8_t {
    internal,    ///< Bookkeeping: it skips the before phase, and lists of conditions leave it out.
    counter,     ///< Its stacks are shown under its name.
    relentless,  ///< Its hooks, clocks and actions go on when the bearer's others have stopped, even in death.
    sustaining,  ///< Marks a creature that concentrates; what it sustains ends with it.
    feature,     ///< A lasting trait of the creature, which its profile gives. It cannot be applied or removed.
    decays,      ///< When its clock expires, it loses one stack and the clock starts again.
    unique,      ///< An application ends the instances that its source has on other creatures.
    fallback,    ///< The definition is used only if no earlier layer has its name.
};

/// Deliberately without initialisers: large arrays of nodes then cost nothing to create at compile time.
struct Node {
    const char* text;    ///< A name or prose, or null. It is borrowed.
    std::int64_t value;  ///< A number, a mask or an index, as `op` defines.
    std::uint32_t size;  ///< This node and all below it.
    std::uint16_t ref;   ///< What `text` names, once compiled.
    Op op;               ///< What the node does.
    std::uint8_t aux;    ///< A second small operand, as `op` defines.
};

/// A hook's priority is clamped to plus or minus this.
inline constexpr int max_priority = 9999;

/// The priority that an `Op::priority` node gives, clamped.
constexpr std::int16_t get_priority(const Node& option) {
    return static_cast<std::int16_t>(clamp_to_int(option.value, -max_priority, max_priority));
}

/// Whether an effect can apply to subjects in `scope`. On rolls, `Targets::on_attacks` covers only attacks.
constexpr bool is_valid_scope(Op effect, Scope scope) {
    if (scope == Scope::own_rolls || scope == Scope::rolls_against)
        return (get_info(effect).targets & (Targets::on_rolls | Targets::on_attacks)) != 0;
    if (scope == Scope::permits) return (get_info(effect).targets & Targets::on_permits) != 0;
    return (get_info(effect).targets & (Targets::on_numbers | (scope == Scope::stats ? 0 : Targets::on_damage))) != 0;
}

/// The node after `node` and all below it: its next sibling, if it has one.
constexpr const Node* after(const Node* node) { return node + node->size; }

/// A run of sibling nodes.
struct Siblings {
    /// Just enough of an iterator for a range-based `for`.
    struct Iterator {
        //! It points to the present sibling, and advances past all the nodes below that.
        const Node* node;
        constexpr const Node& operator*() const { return *node; }
        constexpr void operator++() { node += node->size; }
        constexpr bool operator!=(Iterator other) const { return node != other.node; }
    };

    //! The first sibling, and the node after the whole run.
    const Node* first;
    const Node* last;

    //! For a range-based `for`.
    [[nodiscard]] constexpr Iterator begin() const { return {first}; }
    [[nodiscard]] constexpr Iterator end() const { return {last}; }
};

/// The nodes directly below `node`, which must be in its tree and not a copy.
constexpr Siblings children(const Node& node) { return {&node + 1, &node + node.size}; }

/// Whether `predicate` is true of `root` or of any node below it.
template <class Predicate>
constexpr bool contains_node(const Node& root, Predicate predicate) {
    for (const Node* node = &root; node != after(&root); ++node) {
        if (predicate(*node)) return true;
    }
    return false;
}

/// The first child of `node` that is an `op`, or null.
constexpr const Node* find_child(const Node& node, Op op) {
    for (const Node *child = &node + 1, *last = &node + node.size; child != last; child += child->size) {
        if (child->op == op) return child;
    }
    return nullptr;
}

}  // namespace beset
