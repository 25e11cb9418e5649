// Tests that compare two numbers of one sheet, such as `2 * hp <= max-hp`. The engine tests some predicates after every
// change to a creature, and these it can decide without a scene, an instance or an evaluation context.
#pragma once

#include <beset/rules/node.hpp>
#include <beset/rules/vocabulary.hpp>

namespace beset::detail {

/// Whether `node` is a number, a stat of the system's sheet, or a number times such a stat.
constexpr bool is_sheet_operand(const Node& node, const Vocabulary& vocabulary) {
    const Node& stat = node.op == Op::multiply && (&node)[1].op == Op::number ? (&node)[2] : node;
    return node.op == Op::number || ((stat.op == Op::stat || stat.op == Op::sheet_stat) &&
                                     !vocabulary.is_declared(static_cast<Stat>(stat.value)) &&
                                     vocabulary.stats[static_cast<std::size_t>(stat.value)].role != StatRole::derived);
}

constexpr bool is_sheet_comparison(const Node& test, const Vocabulary& vocabulary) {
    return (test.op == Op::less || test.op == Op::at_most) && is_sheet_operand((&test)[1], vocabulary) &&
           is_sheet_operand(*after(&test + 1), vocabulary);
}

}  // namespace beset::detail
