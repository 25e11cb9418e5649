// The compiler's pass over linked actions: the clauses of each, and of the actions that it is `like`, are summarised in
// its info or listed.
#pragma once

#include <algorithm>
#include <beset/detail/compiler/read_set.hpp>
#include <beset/detail/compiler/workspace.hpp>

namespace beset::detail {

/// How many actions one action may be `like`, counting each path.
inline constexpr unsigned max_action_traits = 16;

class ActionSummariser {
public:
    constexpr explicit ActionSummariser(Compilation& compilation) : out_{compilation} {}

    constexpr bool summarise() {
        for (ActionId id = 0; id < out_.summary.action_count && !out_.error; ++id) summarise_action(out_.actions[id]);
        return !out_.error;
    }

private:
    constexpr void summarise_action(ActionInfo& info) {
        const Node& action = out_.code[info.node];
        source_count_ = 0;
        trait_count_ = 0;
        info.first_option = out_.clause_count;
        add_sources(info, info);
        if (out_.error) return;
        info.first_clause = out_.clause_count;
        for (const Node* source : std::span{sources_, source_count_}) {
            for (const Node& clause : children(*source)) {
                if (get_info(clause.op).category == OpCategory::clause && !summarise_clause(clause, info))
                    out_.list_clause(clause);
            }
        }
        info.first_step = out_.clause_count;
        for (const Node* source : std::span{sources_, source_count_}) {
            for (const Node& clause : children(*source)) {
                if (clause.op == Op::does) add_steps(clause, info);
            }
        }
        info.last_clause = out_.clause_count;
        info.is_abstract = find_child(action, Op::abstract) != nullptr;
        info.needs_selection =
            info.owner != no_id || find_child(action, Op::when) != nullptr || info.first_step != info.last_clause;
        info.is_plain = info.first_option == info.first_clause && !info.needs_centre && !info.is_abstract &&
                        !info.concentrates && (info.max_targets | info.range | info.area | info.flags) == 0;
        if (info.concentrates && out_.summary.sustaining == no_id)
            out_.fail("it takes concentration, but no condition is sustaining", info.name, info.name);
    }

    /// Appends the actions that `source` is like, and then `source`, to `sources_`, and lists their options.
    constexpr void add_sources(ActionInfo& info, const ActionInfo& source) {
        const Node& action = out_.code[source.node];
        for (const Node& clause : children(action)) {
            if (clause.op != Op::like || out_.error) continue;
            const ActionInfo& trait = out_.actions[clause.ref];
            if (++trait_count_ > max_action_traits) {
                out_.fail("a cycle of 'like', or more than 16 of them, through", clause.text, info.name);
            } else if (trait.owner != no_id || find_child(out_.code[trait.node], Op::when) != nullptr) {
                out_.fail("an action cannot be like one that is offered or has a 'when':", clause.text, info.name);
            } else if (std::find(sources_, sources_ + source_count_, out_.code + trait.node) ==
                       sources_ + source_count_) {
                out_.list_clause(clause);
                add_sources(info, trait);
            }
        }
        if (out_.error) return;
        for (const Node& clause : children(action)) {
            if (clause.op == Op::preset) add_preset(clause, info);
        }
        info.reads_totals |= source.reads_totals;
        if (info.owner != no_id && &source != &info && !reads_only(action, ~Reads::instance_scratch))
            mark_scratch_users(info.owner);
        sources_[source_count_++] = &action;
    }

    /// A trait of an action that `owner` offers runs on the instance, so each condition that brings `owner` has a
    /// running count.
    constexpr void mark_scratch_users(ConditionId owner) {
        for (ConditionInfo& root : std::span{out_.conditions, out_.summary.condition_count}) {
            for (const Part& part : std::span{out_.parts + root.first_part, root.part_count})
                root.uses_scratch |= part.condition == owner;
        }
    }

    constexpr void add_preset(const Node& clause, const ActionInfo& info) {
        const ArgInfo& argument = out_.vocabulary.args[static_cast<std::size_t>(clause.value)];
        const Node& value = (&clause)[1];
        if (value.op != Op::number || value.value < argument.minimum || value.value > argument.maximum)
            out_.fail("the default must be a literal value in the range of", argument.name, info.name);
        out_.list_clause(clause);
    }

    constexpr void add_steps(const Node& steps, ActionInfo& info) {
        out_.list_clause(steps);
        for (const Node* node = &steps; node != after(&steps); ++node) {
            info.needs_centre |=
                node->op == Op::teleport ||
                (node->op == Op::apply && (out_.conditions[node->ref].masks.flags & CacheFlags::zone) != 0);
            info.deals_damage |= node->op == Op::deal || node->op == Op::make_attack;
            info.repeats_targets |= node->op == Op::each_target && find_child(*node, Op::with_times) != nullptr;
        }
    }

    /// False if the clause has to be evaluated as the action is validated.
    constexpr bool summarise_clause(const Node& clause, ActionInfo& info) const {
        switch (clause.op) {
            case Op::max_targets: info.max_targets = out_.get_offset(clause); return true;
            case Op::range: info.range = out_.get_offset(clause); return true;
            case Op::area:
                info.area = out_.get_offset(clause);
                info.flags |= Flags{Flag::area}.bits;
                return true;
            case Op::sets_flag: info.flags |= imply_magical(static_cast<Flag>(clause.value)).bits; return true;
            case Op::concentrates:
                info.concentrates = true;
                info.permits |= bit(index_of(Permit::concentrate));
                return true;
            case Op::makes:
                if (clause.size == 1) info.roll = out_.get_offset(clause);
                return clause.size == 1;
            case Op::needs:
                if (clause.size == 1) info.permits |= bit(static_cast<unsigned>(clause.value));
                return clause.size == 1;
            case Op::spends: return summarise_cost(clause, info);
            default: return clause.op != Op::demands && clause.op != Op::anytime && clause.op != Op::spends_uses;
        }
    }

    constexpr bool summarise_cost(const Node& clause, ActionInfo& info) const {
        const Node& cost = (&clause)[1];
        const auto budget = static_cast<Permit>(clause.value);
        if (clause.size != 2 || cost.op != Op::number || cost.value <= 0 || info.cost != 0) return false;
        if (out_.vocabulary.find_declared_budget(budget) != nullptr) return false;
        info.cost = static_cast<int>(cost.value);
        info.budget = budget;
        info.permits |= bit(index_of(budget));
        return true;
    }

    Compilation& out_;
    const Node* sources_[max_action_traits + 1] = {};
    unsigned source_count_ = 0;
    unsigned trait_count_ = 0;
};

}  // namespace beset::detail
