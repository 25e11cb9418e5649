// A tree of nodes that grows at run time and owns its text.
#pragma once

#include <algorithm>
#include <beset/detail/compiler/tree.hpp>
#include <forward_list>
#include <string>
#include <vector>

namespace beset::grammar {

/// In bytes.
inline constexpr std::size_t max_name_size = 64;

constexpr std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blank);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blank) + 1 - first);
}

constexpr bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7f; }

/// Why `name` cannot name a condition, an action or a choice; null if it can.
constexpr const char* name_problem(std::string_view name) {
    if (std::any_of(name.begin(), name.end(), is_control)) return "a name cannot hold a control character";
    if (name_hash(name) == name_hash("")) return "a name cannot be empty";
    return name.size() > max_name_size ? "a name cannot be longer than 64 bytes" : nullptr;
}

class TreeBuilder {
public:
    /// Adds a node with no children, and returns its position.
    std::size_t add(Op op, std::int64_t value = 0, unsigned aux = 0) {
        nodes.push_back(beset::detail::node(op, value, aux));
        return nodes.size() - 1;
    }

    /// Makes every node after `index` a descendant of it.
    void close(std::size_t index) { nodes[index].size = static_cast<std::uint32_t>(nodes.size() - index); }

    /// Puts a new parent above the trees from `index` on.
    void wrap(std::size_t index, Op op, std::int64_t value = 0) {
        nodes.insert(iterator(index), beset::detail::node(op, value));
        close(index);
    }

    /// Exchanges the last two trees, of which the first starts at `index`.
    void swap_last(std::size_t index) {
        std::rotate(iterator(index), iterator(index + nodes[index].size), nodes.end());
    }

    void append(const Node& tree) { nodes.insert(nodes.end(), &tree, after(&tree)); }

    /// Each node gets its own copy, so the address of a text tells which node it is in.
    void set_text(std::size_t index, std::string_view text) { nodes[index].text = texts_.emplace_front(text).c_str(); }
    void set_name(std::size_t index, std::string_view name) {
        set_text(index, name);
        nodes[index].value = static_cast<std::int64_t>(name_hash(name));
    }

    std::vector<Node> nodes;

private:
    std::vector<Node>::iterator iterator(std::size_t index) {
        return nodes.begin() + static_cast<std::ptrdiff_t>(index);
    }

    std::forward_list<std::string> texts_;
};

}  // namespace beset::grammar
