// An entry's clauses in the order that they are written and described, which does just what their own order does.
#pragma once

#include <beset/detail/grammar/grammar.hpp>
#include <vector>

namespace beset::grammar {

struct Clause {
    const Node* node;
    const Form* form;
    std::ptrdiff_t rank;
};

/// Sorted by form, except where order matters, and without those that a later one overrides.
inline std::vector<Clause> sort_clauses(const Node& entry) {
    const auto get_rank = [](const Form* form) {
        while ((form->use & Use::ordered) != 0) --form;
        return form - forms.data();
    };
    const Form* const hooks = get_form(Op::hook);
    std::vector<Clause> clauses;
    bool after_onset = false;
    for (const Node& node : children(entry)) {
        const Form* form = &get_clause_form(node);
        after_onset |= node.op == Op::hook && node.value == index_of(Event::onset);
        clauses.push_back({&node, form, get_rank(node.op == Op::inflicts && after_onset ? hooks : form)});
    }
    std::sort(clauses.begin(), clauses.end(),
              [](const Clause& a, const Clause& b) { return a.rank != b.rank ? a.rank < b.rank : a.node < b.node; });

    std::vector<Clause> kept;
    bool hook_follows = entry.op != Op::condition;
    for (auto clause = clauses.rbegin(); clause != clauses.rend(); ++clause) {
        const Form& form = *clause->form;
        const bool single =
            (form.use & Use::many) == 0 && form.slots()[0].type != SlotType::actions && form.op != Op::does;
        if (single && !kept.empty() && kept.back().rank == clause->rank) continue;
        // Only the last hooks can move to the shorthand's key.
        if (form.op == Op::hook && hook_follows) clause->form = hooks;
        hook_follows |= clause->form == hooks;
        kept.push_back(*clause);
    }
    return {kept.rbegin(), kept.rend()};
}

}  // namespace beset::grammar
