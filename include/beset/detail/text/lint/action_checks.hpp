// Checks one action, with what it shares with other actions through `like`.
#pragma once

#include <beset/detail/compiler/read_set.hpp>
#include <beset/detail/text/lint/step_checker.hpp>

namespace beset::grammar::detail {

/// Appends the actions that `action` is `like`, directly or not, unless `traits` has them.
inline void collect_traits(const Rules& rules, const Node& action, std::vector<const Node*>& traits) {
    for (const Node& clause : children(action)) {
        const ActionId id = clause.op == Op::like ? rules.find_action(clause.text) : no_id;
        if (id == no_id) continue;
        const Node* trait = rules.code + rules.actions[id].node;
        if (std::find(traits.begin(), traits.end(), trait) != traits.end()) continue;
        traits.push_back(trait);
        collect_traits(rules, *trait, traits);
    }
}

/// The definitions whose clauses can be in force together with those of one action.
class ActionFamily {
public:
    ActionFamily(const LintState& state, const Node& action) : action_{action} {
        collect_traits(state.rules, action, traits_);
        relatives_ = traits_;
        if (state.id == no_id) heirs_ = state.index.list_heirs(state.rules.find_action(action.text));
        for (const ActionId heir : heirs_) {
            const Node& definition = state.rules.code[state.rules.actions[heir].node];
            std::vector<const Node*> definitions{&definition};
            collect_traits(state.rules, definition, definitions);
            relatives_.insert(relatives_.end(), definitions.begin(), definitions.end());
        }
        std::sort(relatives_.begin(), relatives_.end());
        relatives_.erase(std::unique(relatives_.begin(), relatives_.end()), relatives_.end());
    }

    /// The actions that are `like` it.
    [[nodiscard]] std::span<const ActionId> get_heirs() const { return heirs_; }
    /// Its traits, its heirs and their traits.
    [[nodiscard]] std::span<const Node* const> get_relatives() const { return relatives_; }

    /// Its own clause `op`, or that of a trait; null if there is none.
    [[nodiscard]] const Node* find_clause(Op op) const {
        const Node* clause = find_child(action_, op);
        for (std::size_t index = 0; clause == nullptr && index < traits_.size(); ++index)
            clause = find_child(*traits_[index], op);
        return clause;
    }

    /// Whether `predicate` is true of a node of the action or of a relative.
    [[nodiscard]] bool has_node(bool (*predicate)(const Node&)) const {
        return contains_node(action_, predicate) ||
               std::any_of(relatives_.begin(), relatives_.end(),
                           [&](const Node* relative) { return contains_node(*relative, predicate); });
    }

private:
    const Node& action_;
    std::vector<const Node*> traits_;
    std::vector<const Node*> relatives_;
    std::span<const ActionId> heirs_;
};

/// Finds several targets that no step acts on, and checks that an area evaluates with no target.
inline void check_targets(LintState& state, const Node& action, const ActionFamily& family) {
    const Node* area = family.find_clause(Op::area);
    const Node* max_targets = family.find_clause(Op::max_targets);
    const bool has_several = area != nullptr || (max_targets != nullptr && !is_number_up_to(max_targets[1], 1));
    if (has_several && find_child(action, Op::abstract) == nullptr && !family.has_node(visits_targets))
        state.advise(action, R"(it can have several targets, but no step uses 'targets' or "each-target")");
    if (area == nullptr) return;
    for (const Node& clause : children(action)) {
        if (clause.op == Op::makes && state.get_vocabulary().is_attack(static_cast<unsigned>(clause.value)))
            state.advise(clause, R"(with an area, this attack is on the actor; use the step {"attack": "targets"})");
        if (clause.op != Op::like) continue;
        const Node& trait = state.rules.code[state.rules.actions[state.rules.find_action(clause.text)].node];
        for (const Node& inherited : children(trait)) {
            if (inherited.op == Op::demands &&
                (beset::detail::ReadSet{}.add(inherited, state.get_vocabulary()).mask & Reads::other) != 0)
                state.advise(clause, std::string{"with an area, the other creature in the \"demands\" of "} +
                                         clause.text + " is the actor");
        }
    }
}

/// Finds a condition that has the name of its action, as `leaves` defines one, and that nothing applies.
inline void check_left_condition(LintState& state, const Node& action) {
    const ConditionId left = state.rules.find(action.text);
    if (left == no_id || state.id != no_id || state.rules[left].is(Trait::feature) ||
        find_child(action, Op::abstract) != nullptr)
        return;
    const auto applies_it = [&](const Node& node) {
        return (node.op == Op::apply || node.op == Op::aura || node.op == Op::zone) && node.ref == left;
    };
    if (!contains_node(action, applies_it) && !contains_node(*state.rules.code, applies_it))
        state.advise(action, std::string{"no step applies the condition of this action's name; add {\"apply\": \""} +
                                 action.text + "\"}");
}

/// `context` is that of the clauses that are evaluated once the targets are known.
inline void check_action_clauses(LintState& state, const Node& action, const Context& context) {
    std::vector<Assumption> assumptions;
    if (!context.has(Extras::invitation) && (state.id == no_id || !state.rules[state.id].is(Trait::relentless)))
        assumptions.push_back({Op::dead, false, "the dead take only the actions of a relentless condition"});
    state.location = "a check of an action";
    for (const Node& clause : children(action)) {
        if (clause.op == Op::does) continue;
        const bool precedes_targets =
            clause.op == Op::when || clause.op == Op::area || clause.op == Op::range || clause.op == Op::max_targets;
        check_operands(state, clause, precedes_targets ? ContextTable::action_context : context);
        if (clause.op == Op::demands || clause.op == Op::when)
            check_satisfiable(state, clause, std::array{&clause + 1}, "this action can never be taken", assumptions);
        else
            check_satisfiable(state, clause, English::list_guards(clause), "this never applies", assumptions);
    }
}

/// `is_invited` if the bearer is the target of `action`, and not its actor.
inline void check_action(LintState& state, const Node& action, bool is_invited) {
    const ActionFamily family{state, action};
    const ConditionId entry_id = state.id;
    // The clauses of a trait run with the instance that offers its heir.
    for (const ActionId heir : family.get_heirs()) {
        if (state.id == no_id) state.id = state.rules.actions[heir].owner;
        is_invited = is_invited || state.rules.actions[heir].invited;
    }
    if (const Node* clause = find_child(action, Op::abstract); clause != nullptr && family.get_heirs().empty())
        state.advise(*clause, "this is only a trait, and no action is \"like\" it");
    check_targets(state, action, family);
    check_left_condition(state, action);

    Context context = ContextTable::action_context;
    if (is_invited) context.extras |= Extras::invitation;
    if (family.find_clause(Op::area) != nullptr) {
        context.supplies &= ~Reads::other;
        context.extras |= Extras::area;
    }
    check_action_clauses(state, action, context);

    context.extras |= Extras::action;
    if (family.has_node([](const Node& node) { return node.op == Op::concentrates; }))
        context.extras |= Extras::concentration;
    state.location = "an action with no \"makes\"";
    if (family.has_node([](const Node& node) { return node.op == Op::makes; })) {
        context.supplies |= Reads::roll | Reads::outcome | Reads::total;
        context.writes = Writes::action_result;
        state.location = "an action";
    }
    StepChecker checker{state, action, context, family.get_relatives()};
    for (const Node& clause : children(action)) {
        if (clause.op == Op::does) checker.check_steps(clause);
    }
    state.id = entry_id;
}

}  // namespace beset::grammar::detail
