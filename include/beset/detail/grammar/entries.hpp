// Finding the entries of a compiled ruleset, and the clauses that relate one to another.
#pragma once

#include <algorithm>
#include <beset/rules/tables.hpp>
#include <vector>

namespace beset::grammar {

/// Whether `clause` includes, inflicts, blocks or suppresses another condition, or gives it by an aura or a zone.
constexpr bool is_link(const Node& clause) {
    const OpInfo& info = get_info(clause.op);
    return info.category == OpCategory::clause && info.payload == Payload::condition && clause.op != Op::stands_for;
}

/// Whether a clause of a part counts for the conditions that include it.
constexpr bool is_inherited(const Node& clause) {
    if (clause.op == Op::hook)
        return clause.value != index_of(Event::applied) && clause.value != index_of(Event::removed);
    const Op op = clause.op;
    return is_effect(op) || is_link(clause) || op == Op::takes || op == Op::accepts || op == Op::offers ||
           op == Op::invites || op == Op::uses || op == Op::note;
}

/// The index of a condition or a standing rule; `no_id` if there is none.
inline ConditionId find_entry(const Rules& rules, Key name) {
    return rules.find_id(beset::detail::Namespace::condition, name);
}

inline const Node& get_entry(const Rules& rules, unsigned id) { return rules.code[rules[id].node]; }

/// The action of this name that everyone has; null if there is none.
inline const Node* find_standing_action(const Rules& rules, Key name) {
    for (ActionId id = rules.find_action(name); id != no_id; id = rules.actions[id].next) {
        if (rules.actions[id].owner == no_id) return rules.code + rules.actions[id].node;
    }
    return nullptr;
}

/// The actions that `action` is like, directly or through another, once each.
inline std::vector<const Node*> list_action_traits(const Rules& rules, const Node& action) {
    std::vector<const Node*> actions{&action};
    for (std::size_t index = 0; index < actions.size(); ++index) {
        for (const Node& clause : children(*actions[index])) {
            if (clause.op != Op::like) continue;
            const Node* trait = rules.code + rules.actions[clause.ref].node;
            if (std::find(actions.begin(), actions.end(), trait) == actions.end()) actions.push_back(trait);
        }
    }
    actions.erase(actions.begin());
    return actions;
}

/// Whether `base`, which may be null, has a condition, a standing rule or an action with the name of `entry`.
inline bool is_defined_in(const Rules* base, const Node& entry) {
    if (base == nullptr) return false;
    return entry.op == Op::action ? find_standing_action(*base, entry.text) != nullptr
                                  : find_entry(*base, entry.text) != no_id;
}

}  // namespace beset::grammar
