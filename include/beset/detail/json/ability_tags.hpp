// A name such as `str` is both a primary stat and an ability. As a tag, its meaning depends on what the condition
// takes, which is known only after all the files have been read.
#pragma once

#include <beset/detail/grammar/tree_builder.hpp>
#include <span>
#include <unordered_set>

namespace beset::json::detail {

class AbilityTagResolver {
public:
    explicit AbilityTagResolver(std::span<const Node* const> layers) {
        const auto takes_ability = [](const Node& clause) {
            return (clause.op == Op::takes || clause.op == Op::accepts) && clause.value == index_of(Input::ability);
        };
        for (const Node* layer : layers) {
            for (const Node& entry : children(*layer)) {
                if (contains_node(entry, takes_ability))
                    conditions_.insert(entry.value);
                else if (entry.op == Op::condition)
                    conditions_.erase(entry.value);
            }
        }
    }

    /// Resolves each number below `parent` whose `aux` is an ability, as `read_expression` marks it. `condition` is the
    /// hash of the name of the condition that a tag there belongs to.
    void resolve(Node& parent, std::int64_t condition = 0) const {
        for (Node* node = &parent + 1; node != after(&parent); node += node->size) {
            if (node->op == Op::number && node->aux != 0)
                *node = conditions_.contains(condition) ? beset::detail::node(Op::ability_word, node->aux)
                                                        : beset::detail::node(Op::number, node->value);
            const bool is_definition = node->op == Op::condition || node->op == Op::amend;
            resolve(*node, is_definition ? node->value : node->op == Op::with_tag ? parent.value : condition);
        }
    }

private:
    std::unordered_set<std::int64_t> conditions_;  ///< The name hashes of those whose tag is an ability.
};

}  // namespace beset::json::detail
