// The fixed-capacity trees that C++ definitions are built from.
#pragma once

#include <beset/base/name.hpp>
#include <beset/base/result.hpp>
#include <beset/rules/node.hpp>
#include <beset/rules/situation.hpp>

namespace beset::detail {

/// Not `constexpr`, so that reaching it is a compile error with this name in it.
inline void definition_too_large_split_it() { broken_precondition("a definition is too large; split it"); }

constexpr Node node(Op op, std::int64_t value = 0, unsigned aux = 0) {
    return {nullptr, value, 1, 0, op, static_cast<std::uint8_t>(aux)};
}

constexpr Node named(Op op, const char* name, unsigned aux = 0) {
    return {name, static_cast<std::int64_t>(name_hash(name)), 1, 0, op, static_cast<std::uint8_t>(aux)};
}

/// A reference to a declared word. The linker replaces `placeholder` with the index of `name`.
constexpr Node make_word_reference(Op op, const char* name, unsigned placeholder = 0, unsigned aux = 0) {
    return {name, placeholder, 1, 0, op, static_cast<std::uint8_t>(aux)};
}

constexpr Node prose(Op op, const char* text) { return {text, 0, 1, 0, op, 0}; }

/// A bit for each of `words`, as a node's value.
constexpr std::int64_t mask_of(auto... words) { return static_cast<std::int64_t>((bit(index_of(words)) | ...)); }

/// Trees with different `Tag`s are unrelated types, so a definition cannot use one in place of another.
template <std::uint32_t Capacity, class Tag = void>
struct Tree {
    Node nodes[Capacity]{};

    constexpr explicit Tree(Node root, const auto&... operands) {
        nodes[0] = root;
        (append(operands.nodes), ...);
    }

    /// Adds a tree as the root's last child.
    constexpr void append(const Node* tree) {
        if (nodes[0].size + tree->size > Capacity) definition_too_large_split_it();
        Node* output = nodes + nodes[0].size;
        nodes[0].size += tree->size;
        for (const Node* last = tree + tree->size; tree != last;) *output++ = *tree++;
    }

    /// Adds `head`, with `operands` as its children, as the root's last child.
    constexpr void append(Node head, const auto&... operands) {
        const std::uint32_t head_index = nodes[0].size;
        append(&head);
        (append(operands.nodes), ...);
        nodes[head_index].size = nodes[0].size - head_index;
    }
};

/// The base of a `Self` whose member functions each return a copy with more children.
template <class Self, class Base>
struct FluentTree : Base {
    using Base::Base;

protected:
    /// Adds one child: `head`, with its operands.
    [[nodiscard]] constexpr Self extend(Node head, const auto&... operands) const {
        Self copy = static_cast<const Self&>(*this);
        copy.append(head, operands...);
        return copy;
    }
    [[nodiscard]] constexpr Self extend(Op op, const auto&... operands) const { return extend(node(op), operands...); }

    /// Adds each of `trees` as a child.
    [[nodiscard]] constexpr Self adopt(const auto&... trees) const {
        Self copy = static_cast<const Self&>(*this);
        (copy.append(trees.nodes), ...);
        return copy;
    }
};

}  // namespace beset::detail
