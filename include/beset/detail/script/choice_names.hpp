// The names by which a script answers the choices of a ruleset.
#pragma once

#include <beset/detail/script/reply.hpp>

namespace beset::script {

/// Adds the name of each `ask`, of each entry with a hook that is a choice, and of each action that a step offers.
inline void list_choice_names(const Rules& rules, List& names) {
    for (const Node& node : std::span{rules.code, rules.node_count}) {
        if (node.op == Op::ask) add_once(names, node.text);
        if (node.op == Op::take && find_child(node, Op::choice) != nullptr)
            add_once(names, rules.actions[node.ref].name);
    }
    for (unsigned id = 0; id < rules.entry_count; ++id) {
        for (const Node& clause : children(rules.code[rules[id].node])) {
            if (find_child(clause, Op::choice) != nullptr) add_once(names, rules[id].name);
        }
    }
}

}  // namespace beset::script
