// Validates the `table` steps of a tree, so that the step interpreter can read their rows unchecked.
#pragma once

#include <beset/rules/node.hpp>

namespace beset::detail {

struct TableError {
    const Node* node = nullptr;  ///< The row or step that causes it; null if there is no error.
    const char* problem = nullptr;
};

/// The first error among the children of one `table` node.
constexpr TableError find_row_error(const Node& table) {
    const Node* previous_max = nullptr;
    for (const Node& row : Siblings{after(&table + 1), after(&table)}) {
        if (row.op != Op::row) return {&row, "a table holds a step that is not a row"};
        const Node* min_total = &row + 1;
        const Node* max_total = after(min_total);
        if (min_total->op != Op::number || max_total->op != Op::number)
            return {&row, "the bounds of a table row must be literal numbers"};
        if (min_total->value > max_total->value) return {&row, "a table row starts above its end"};
        if (previous_max != nullptr && min_total->value <= previous_max->value)
            return {&row, "table rows overlap or are not in ascending order"};
        previous_max = max_total;
    }
    return {};
}

/// The first error in any table of `tree`, or a row that is in none.
constexpr TableError find_table_error(const Node& tree) {
    for (const Node* parent = &tree; parent != after(&tree); ++parent) {
        if (parent->op == Op::table) {
            if (const TableError error = find_row_error(*parent); error.node != nullptr) return error;
        } else if (const Node* row = find_child(*parent, Op::row)) {
            return {row, "a row is outside a table"};
        }
    }
    return {};
}

}  // namespace beset::detail
