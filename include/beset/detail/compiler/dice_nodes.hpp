// Dice in the trees of definitions. After its count and sides, an `Op::dice` has one `Op::number` for each modifier,
// whose value is the bits of a `DiceOperation`.
#pragma once

#include <beset/detail/dice/editor.hpp>
#include <beset/rules/node.hpp>

namespace beset::detail {

constexpr bool contains_dice(const Node& tree) {
    return contains_node(tree, [](const Node& node) { return node.op == Op::dice; });
}

/// Appends `term` to `sum`, with the modifiers of `node`, an `Op::dice`. Returns as `DiceEditor` does.
constexpr const char* add_node_term(Dice& sum, Term term, const Node& node) {
    DiceEditor editor{sum};
    const int index = sum.size();
    const char* expected = editor.add_term(term);
    for (const Node* child = after(after(&node + 1)); child != after(&node) && expected == nullptr; ++child) {
        const DiceOperation modifier = DiceOperation::from_bits(static_cast<int>(child->value));
        expected = editor.add_operation({modifier.kind(), modifier.operand(), index, index});
    }
    return expected;
}

/// The operand of an `Op::multiply`, or the dividend of an `Op::divide`, that may have dice; null if there is none.
/// `is_value_dice()` says whether the instance's value has dice.
template <class Predicate>
constexpr const Node* find_dice_operand(const Node& node, Predicate is_value_dice) {
    const Node* left = &node + 1;
    const Node* right = after(left);
    for (const Node* child = left; child != (node.op == Op::divide ? right : after(right)); ++child) {
        if (child->op == Op::dice || (child->op == Op::value && is_value_dice())) return child < right ? left : right;
    }
    return nullptr;
}

/// Multiplies or divides `dice`, with its constant, by `number`. As everywhere in rules, the constant saturates and
/// division by zero gives zero. Returns as `DiceEditor` does.
constexpr const char* scale_dice(Dice& dice, Op op, int number) {
    if (number == 0) {
        dice = {};
        return nullptr;
    }
    DiceEditor editor{dice};
    std::int64_t constant = std::int64_t{dice.flat} * (op == Op::multiply ? number : 1);
    const char* expected =
        op == Op::multiply ? editor.multiply_terms(0, number) : editor.divide_terms(0, constant, number);
    dice.flat = clamp_to_int(constant, -max_amount, max_amount);
    return expected;
}

}  // namespace beset::detail
