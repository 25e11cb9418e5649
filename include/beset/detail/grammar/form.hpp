// The shape of one row of the grammar, and how a node's payload and children fill its slots.
#pragma once

#include <array>
#include <beset/base/name.hpp>
#include <beset/rules/node.hpp>
#include <initializer_list>
#include <optional>
#include <span>

namespace beset::grammar {

/// Where a form may appear.
enum class FormCategory : std::uint8_t {
    amount,
    test,
    suffix,  ///< After an amount or a test, whose category it keeps.
    clock,
    step,
    effect,
    clause,
};

/// What is written in a slot.
enum class SlotType : std::uint8_t {
    // One word of a list, kept in the node's value.
    role,
    stat,
    arg,
    permit,
    budget,
    roll,
    event,
    input,
    trait,
    local,
    flag,
    instance_flag,
    ability,
    skill,
    type,
    place,
    period,
    policy,     ///< Kept in aux.
    tag_token,  ///< A type, a place or a primary stat; kept as a child.
    // Text.
    condition,
    name,
    prose,
    // Other payloads.
    priority,
    stack_limit,
    stack_count,  ///< Kept in aux.
    spell,        ///< A yes or no, kept in aux.
    subjects,     ///< Sets the mask and the scope.
    reversed,     ///< A yes or no that turns the scope to rolls against the bearer.
    rolls,
    qualities,  ///< Masks: of kinds of roll; of abilities, skills or damage types.
    yes,        ///< A yes or no: whether the node is there at all.
    // Children.
    amount,
    ability_amount,
    skill_amount,
    type_amount,
    place_amount,
    tag_amount,
    test,
    guard,    ///< `with`, `when` and `unless`, each a `when` option.
    amounts,  ///< One or more.
    clock,
    step,   ///< One child: a list becomes a sequence.
    steps,  ///< All the remaining children.
    cases,  ///< All the remaining children, each a `step`.
    effects,
    actions,
};

constexpr bool is_token(SlotType type) { return type <= SlotType::tag_token; }
constexpr bool is_text(SlotType type) { return type >= SlotType::condition && type <= SlotType::prose; }
constexpr bool is_amount(SlotType type) { return type >= SlotType::amount && type <= SlotType::tag_amount; }

/// Whether `op` is an amount or a test.
constexpr bool is_expression(Op op) {
    const OpCategory category = get_info(op).category;
    return category == OpCategory::amount || category == OpCategory::test || category == OpCategory::suffix;
}

struct Slot {
    const char* key = "";
    SlotType type = SlotType::yes;
    bool optional = false;
    std::optional<Op> option = {};  ///< The option node that holds it, if the form's own node does not.

    /// Whether it is a child at a fixed index.
    [[nodiscard]] constexpr bool is_operand() const {
        return !option && (type == SlotType::tag_token || (type >= SlotType::amount && type != SlotType::guard));
    }
};

/// The entries that a clause may be in, and how it may repeat.
struct Use {
    static constexpr unsigned condition = 1, rule = 2, action = 4;
    static constexpr unsigned many = 8;        ///< Its key takes one or a list.
    static constexpr unsigned ordered = 16;    ///< Its order against the row before it matters.
    static constexpr unsigned shorthand = 32;  ///< Another row of its `Op` can say all that it does.
};

inline constexpr std::size_t max_slots = 16;

/// One construct of the rule language: its spelling, its slots and its English description.
struct Form {
    Op op;
    FormCategory category;
    const char* name;
    /// `{N}` is slot N, `{it}` and `{its}` the creature, `[…]` is left out if a slot in it is, and `<yes|no>` follows
    /// the polarity of a test, or in a step, whether it lacks the option `to`.
    const char* english;
    /// For an operator, its precedence; for a clause, bits of `Use`.
    unsigned use;
    std::uint64_t hash;
    std::size_t slot_count;
    std::array<Slot, max_slots> slot_list{};

    constexpr Form(Op form_op, FormCategory form_category, const char* spelling, std::initializer_list<Slot> form_slots,
                   const char* description, unsigned form_use = 0)
        : op{form_op},
          category{form_category},
          name{spelling},
          english{description},
          use{form_use},
          hash{name_hash(spelling)},
          slot_count{form_slots.size()} {
        for (std::size_t i = 0; i < slot_count; ++i) slot_list[i] = form_slots.begin()[i];
    }

    [[nodiscard]] constexpr std::span<const Slot> slots() const { return {slot_list.data(), slot_count}; }
    [[nodiscard]] constexpr bool is_operator() const { return category <= FormCategory::test && use != 0; }
    /// The key of a slot. The first slot of a step, an effect or a clock goes under the form's name.
    [[nodiscard]] constexpr const char* key(std::size_t slot) const {
        return slot == 0 && category != FormCategory::clause ? name : slot_list[slot].key;
    }
    /// Whether a slot is one of those that may come in any order.
    [[nodiscard]] constexpr bool is_option(std::size_t slot) const {
        const Slot& target = slot_list[slot];
        return target.option || target.type == SlotType::guard || (target.type == SlotType::clock && slot > 0);
    }
    /// Whether a clause can be written as its first slot alone.
    [[nodiscard]] constexpr bool has_short_form() const {
        for (std::size_t i = 1; i < slot_count; ++i) {
            if (!slot_list[i].optional) return false;
        }
        return true;
    }
};

/// The node that fills `slot` of `node`, or null: the child, for a slot that takes one (the first, for one that takes
/// several); otherwise the node that has the payload.
constexpr const Node* find_slot_node(const Node& node, const Form& form, std::size_t slot) {
    const Slot& target = form.slots()[slot];
    if (target.type == SlotType::guard) return find_child(node, Op::when);
    if (target.option) {
        const Node* option = find_child(node, *target.option);
        return option != nullptr && target.type >= SlotType::amount ? option + 1 : option;
    }
    if (!target.is_operand()) return &node;
    std::size_t skip = 0;
    for (const Slot& earlier : form.slots().first(slot)) skip += earlier.is_operand() ? 1U : 0U;
    for (const Node& child : children(node)) {
        if (target.type == SlotType::clock ? is_clock(child.op) : !is_option(child.op) && skip-- == 0) return &child;
    }
    return nullptr;
}

}  // namespace beset::grammar
