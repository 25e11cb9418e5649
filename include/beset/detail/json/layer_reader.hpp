// What the readers of a rule file share: the layer that they build, and the source of each of its nodes.
#pragma once

#include <beset/detail/grammar/tree_builder.hpp>
#include <beset/detail/json/document.hpp>

namespace beset::json::detail {

/// Visits a list's elements, or a value that stands for a list of one.
template <class Visit>
void visit_items(Value value, Visit visit) {
    if (!value) return;
    if (!value.is(Type::array)) return visit(value);
    for (const Value element : value.elements()) {
        if (value.ok()) visit(element);
    }
}

/// Failures are recorded in the document; after one, the layer must not be used.
class LayerReader {
public:
    /// `origins` gets the value that each node of `tree` was read from.
    LayerReader(grammar::TreeBuilder& tree, std::vector<Value>& origins) : tree_{tree}, origins_{origins} {}

protected:
    std::size_t add(Value origin, Op op, std::int64_t value = 0) {
        origins_.push_back(origin);
        return tree_.add(op, value);
    }

    void set_name(std::size_t node, Value origin, std::string_view name) {
        if (const char* error = grammar::name_problem(name)) origin.fail(error);
        tree_.set_name(node, grammar::trimmed(name));
    }

    static std::string_view read_prose(Value value) {
        const std::string_view text = value.string();
        const auto is_forbidden = [](char c) { return grammar::is_control(c) && c != '\n' && c != '\r' && c != '\t'; };
        if (std::any_of(text.begin(), text.end(), is_forbidden)) value.fail("a text cannot hold a control character");
        return text;
    }

    grammar::TreeBuilder& tree_;
    std::vector<Value>& origins_;
};

}  // namespace beset::json::detail
