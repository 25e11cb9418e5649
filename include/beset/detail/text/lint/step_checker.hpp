// Follows the steps of one hook or action in order, and finds those that can have no effect.
#pragma once

#include <beset/detail/text/lint/application_checks.hpp>
#include <beset/detail/text/lint/guard_checks.hpp>
#include <beset/detail/text/lint/option_checks.hpp>
#include <beset/detail/text/lint/step_checks.hpp>

namespace beset::grammar::detail {

class StepChecker {
public:
    /// `owner` is a hook or an action, and `context` what its first step has. The steps of the actions `relatives` may
    /// run before or after its own.
    StepChecker(LintState& state, const Node& owner, const Context& context,
                std::span<const Node* const> relatives = {})
        : state_{state}, owner_{owner}, relatives_{relatives}, flow_{context} {
        for (const Node* relative : relatives) add_all_results(*relative);
    }

    /// Checks the steps below `parent`, which follow those of any earlier call.
    void check_steps(const Node& parent) {
        for (const Node& step : children(parent)) {
            if (is_step(step)) check_step(step);
        }
    }

private:
    /// What is known at one point of the steps.
    struct Flow {
        Context context;
        unsigned locals = 0;                 ///< A bit for each local that may have been set.
        bool has_ended = false;              ///< The instance has ended on every path.
        const Node* cancellation = nullptr;  ///< The step that has cancelled the event on every path.
    };

    void check_step(const Node& step) {
        check_operands(state_, step, get_operand_context(step), flow_.locals);
        if (get_info(step.op).payload == Payload::role) check_role(state_, step, flow_.context);
        if (!state_.report_if_ignored(step)) check_effectiveness(step);
        add_results(step);
        switch (step.op) {
            case Op::sequence:
            case Op::row: check_steps(step); break;
            case Op::on:
            case Op::each_ally:
            case Op::each_near:
            case Op::each_target:
            case Op::repeat:
            case Op::end_each:
            case Op::take: check_body(step); break;
            case Op::branch:
            case Op::ask:
            case Op::pick:
            case Op::table: check_branches(step); break;
            case Op::apply: check_apply(state_, step, flow_.context); break;
            case Op::remove: check_remove(state_, step); break;
            case Op::end: flow_.has_ended = true; break;
            case Op::cancel:
            case Op::postpone:
                if ((flow_.context.writes & get_info(step.op).writes) != 0) flow_.cancellation = &step;
                break;
            default: break;
        }
    }

    /// `apply` and `attack` evaluate their operands for each target, and `end-each` for each instance.
    [[nodiscard]] Context get_operand_context(const Node& step) const {
        Context context = flow_.context;
        const Node* recipient = step.op == Op::apply         ? find_child(step, Op::to)
                                : step.op == Op::make_attack ? &step
                                                             : nullptr;
        if (recipient != nullptr && visits_targets(*recipient) && context.has(Extras::action))
            context.supplies |= Reads::other;
        if (step.op == Op::end_each) {
            context.inherit(ContextTable::origin_context);
            context.extras |= Extras::candidate;
        }
        return context;
    }

    /// Adds what `step` leaves for later steps to read.
    void add_results(const Node& step) {
        Context& context = flow_.context;
        const Op op = step.op;
        const bool is_in_action = context.has(Extras::action);
        const bool makes_roll = op == Op::roll || op == Op::make_attack;
        const bool has_body = op == Op::take && std::any_of(&step + 1, after(&step), is_step);
        if (op == Op::let) flow_.locals |= 1U << step.value;
        if (op == Op::set_amount || op == Op::call || (is_in_action && (op == Op::deal || op == Op::make_attack)))
            context.supplies |= Reads::amount;
        if (makes_roll || has_body) context.supplies |= Reads::total;
        if (makes_roll && is_in_action) context.writes |= Writes::action_result;
        if (makes_roll || has_body || op == Op::save_again || op == Op::save_again_with_advantage ||
            find_child(step, Op::with_save) != nullptr) {
            context.supplies |= Reads::outcome;
            context.facts &= static_cast<Facts::Mask>(~Facts::failure);
        }
        if (op == Op::revive || op == Op::take) context.facts &= static_cast<Facts::Mask>(~Facts::dead);
    }

    void add_all_results(const Node& tree) {
        for (const Node& node : std::span{&tree, tree.size}) add_results(node);
    }

    /// `step` runs the steps below it any number of times, possibly none.
    void check_body(const Node& step) {
        const Flow before = flow_;
        const bool is_search = step.op == Op::each_ally || step.op == Op::each_near;
        const bool is_over_targets = visits_targets(step) && flow_.context.has(Extras::action);
        if (step.op == Op::each_near)
            check_satisfiable(state_, step, English::list_guards(step), "these steps never run");
        if (is_search || step.op == Op::on)
            flow_.context = flow_.context.make_redirected(is_search ? Role::other : static_cast<Role>(step.value));
        if (is_over_targets) flow_.context.supplies |= Reads::other;
        if (step.op == Op::take) flow_.context.supplies |= Reads::args;
        if (step.op == Op::end_each) flow_.context.extras |= Extras::candidate;
        // One iteration can read what an earlier one left.
        if (is_search || is_over_targets || step.op == Op::repeat) add_all_results(step);
        check_steps(step);
        flow_.has_ended = before.has_ended;
        flow_.cancellation = before.cancellation;
        flow_.context.is_about_bearer = before.context.is_about_bearer;
        flow_.context.flags = before.context.flags;
        flow_.context.extras = before.context.extras;
        constexpr Reads::Mask scoped = Reads::space | Reads::other | Reads::args;
        flow_.context.supplies = (flow_.context.supplies & ~scoped) | (before.context.supplies & scoped);
    }

    void check_branches(const Node& step) {
        if (step.op == Op::branch) check_satisfiable(state_, step, std::array{&step + 1}, "\"then\" never runs");
        const Flow before = flow_;
        Flow joined = flow_;
        std::int64_t case_number = 0;
        for (const Node& branch : children(step)) {
            if (!is_step(branch)) continue;
            ++case_number;
            const bool is_padding = branch.op == Op::sequence && branch.size == 1;
            // Cases below the lowest total of dice are needed as padding, so they are accepted.
            const std::int64_t max_total = (&step)[1].op == Op::number ? case_number : max_amount;
            if (step.op == Op::pick && !is_padding && !can_yield((&step)[1], case_number, max_total))
                state_.report(branch, "this never runs: " + state_.quote((&step)[1]) + " is never " +
                                          std::to_string(case_number) + describe_indexes((&step)[1]));
            if (step.op == Op::table && !can_yield((&step)[1], (&branch)[1].value, (&branch)[2].value))
                state_.report(branch, "this never runs: " + state_.quote((&step)[1]) + " is never in its range" +
                                          describe_indexes((&step)[1]));
            flow_ = before;
            check_step(branch);
            joined.locals |= flow_.locals;
            joined.context.supplies |= flow_.context.supplies;
            joined.context.writes |= flow_.context.writes;
            joined.context.facts &= flow_.context.facts;
        }
        flow_ = joined;
    }

    [[nodiscard]] const char* describe_indexes(const Node& amount) const {
        return get_value_type(state_, amount) == ValueType::argument_value ? "; its values count from 0" : "";
    }

    /// False only if `amount` is a literal, an argument or plain dice, with no total from `min_total` to `max_total`.
    [[nodiscard]] bool can_yield(const Node& amount, std::int64_t min_total, std::int64_t max_total) const {
        if (amount.op == Op::arg)
            return min_total <= get_arg_info(state_, amount).maximum &&
                   max_total >= get_arg_info(state_, amount).minimum;
        if (amount.op == Op::number) return amount.value >= min_total && amount.value <= max_total;
        const Node* operands = &amount + 1;
        const bool is_plain_dice =
            amount.op == Op::dice && amount.size == 3 && operands[0].op == Op::number && operands[1].op == Op::number;
        return !is_plain_dice || (min_total <= operands[0].value * operands[1].value && max_total >= operands[0].value);
    }

    /// Whether a step of a relative has `op` with `value`.
    [[nodiscard]] bool is_read_by_relative(Op op, std::int64_t value) const {
        return std::any_of(relatives_.begin(), relatives_.end(), [&](const Node* relative) {
            return contains_node(*relative, [&](const Node& node) { return node.op == op && node.value == value; });
        });
    }

    void check_effectiveness(const Node& step) {
        check_writes(step);
        if (is_instance_step(step) && require_instance(state_, step, state_.quote(step), flow_.context))
            check_instance_step(step);
        if (step.op == Op::apply || step.op == Op::remove) check_own_clauses(step);
        if (step.op == Op::revive) check_revival(step);
        check_step_in_context(state_, step, flow_.context);
        const auto reads_local = [&](const Node& node) { return node.op == Op::local && node.value == step.value; };
        if (step.op == Op::let && !contains_node(owner_, reads_local) && !is_read_by_relative(Op::local, step.value))
            report_no_effect(state_, step, "here: no step reads that local");
    }

    /// The dead run only some hooks and actions, so `revive` needs one of those, or another step that may kill.
    void check_revival(const Node& step) {
        const auto may_kill = [](const Node& node) {
            return is_step(node) && node.op != Op::revive && node.op != Op::sequence && node.op != Op::branch &&
                   node.op != Op::ask && node.op != Op::tell;
        };
        const Context& context = flow_.context;
        const bool may_be_dead = (context.facts & Facts::dead) != 0 || context.has(Extras::invitation) ||
                                 (owner_.op == Op::hook && owner_.value == index_of(Event::was_hit)) ||
                                 state_.index.allows_hooks() ||
                                 (state_.id != no_id && state_.index[state_.id].is_relentless);
        if (context.is_about_bearer && !may_be_dead && !contains_node(owner_, may_kill))
            state_.advise(
                step, "'revive' does nothing in " + state_.location + ": the bearer is alive, unless it is relentless");
    }

    /// Finds an `apply` that the running condition's own immunity refuses, and a `remove` of what it includes.
    void check_own_clauses(const Node& step) {
        const auto may_end_instance = [](const Node& node) {
            return is_instance_step(node) || node.op == Op::remove || node.op == Op::end_each;
        };
        const bool is_after_end = owner_.value == index_of(Event::removed) || owner_.value == index_of(Event::ended) ||
                                  (flow_.context.facts & Facts::outlasts) != 0;
        const bool has_other_ending =
            contains_node(owner_, [&](const Node& node) { return &node != &step && may_end_instance(node); });
        if (state_.id == no_id || owner_.op != Op::hook || !acts_on_bearer(step, flow_.context) || is_after_end ||
            has_other_ending)
            return;
        const bool is_apply = step.op == Op::apply;
        for (const Node& clause : children(state_.get_merged_entry())) {
            if (clause.op != (is_apply ? Op::immune_to : Op::includes) || clause.size != 1 ||
                !same_name(clause.text, step.text))
                continue;
            state_.report(step,
                          is_apply
                              ? std::string{"'apply' does nothing: this condition gives immunity to "} + step.text
                              : std::string{"'remove' cannot end "} + step.text + ", which this condition includes",
                          !is_apply);
        }
    }

    /// Whether `step` is in a loop whose next iteration may read the amount.
    [[nodiscard]] bool is_in_loop(const Node& step) const {
        return std::any_of(&owner_, &step, [&](const Node& node) {
            const bool is_loop = node.op == Op::repeat || node.op == Op::each_ally || node.op == Op::each_near;
            return is_loop && after(&node) > &step && has_op(node, Op::amount);
        });
    }

    void check_writes(const Node& step) {
        const Writes::Mask writes = get_info(step.op).writes;
        const bool is_read_back =
            writes == Writes::amount &&
            (std::any_of(after(&step), after(&owner_), [](const Node& node) { return node.op == Op::amount; }) ||
             is_read_by_relative(Op::amount, 0) || is_in_loop(step));
        if (writes == 0 || is_read_back) return;
        const std::string prefix = state_.quote(step) + " does nothing ";
        if (writes == Writes::action_result && (flow_.context.writes & writes) == 0) {
            state_.report(step, prefix + "unless an action has made a roll");
        } else if ((flow_.context.writes & writes) == 0) {
            std::vector<std::string> events;
            for (const Token& event : state_.english.lexicon()[SlotType::event]) {
                if ((get_info(static_cast<Event>(event.value), state_.get_vocabulary()).writes & writes) != 0)
                    events.emplace_back(event.name);
            }
            const bool acts_as_cancel = step.op == Op::postpone && (flow_.context.writes & Writes::cancel) != 0;
            state_.report(step,
                          (acts_as_cancel ? state_.quote(step) + " acts as 'cancel' " : prefix) + "in " +
                              state_.location + "; it needs a hook on " + join_list(events, " or "),
                          acts_as_cancel);
        } else if (const Node* earlier = flow_.cancellation; earlier != nullptr) {
            // The later of `cancel`, `postpone` and `retarget` decides.
            if (earlier->op == step.op || (writes & (Writes::cancel | Writes::postpone | Writes::target)) == 0)
                state_.report(step, prefix + "after " + state_.quote(*earlier));
        }
    }

    void check_instance_step(const Node& step) {
        const std::string prefix = state_.quote(step) + " does nothing";
        const InstanceProfile& profile = *state_.find_profile();
        const bool has_one_stack = profile.stack_limit == 1;
        if (step.op != Op::set_value && step.op != Op::set_scratch && !profile.is_usually_applied)
            state_.report(step, prefix + " in a feature, or in a condition that an aura or a zone gives",
                          profile.can_be_applied);
        if (flow_.has_ended) state_.report(step, prefix + " after 'end'");
        if (has_one_stack && owner_.op == Op::hook && owner_.value == index_of(Event::removed))
            state_.report(step, prefix + " in " + state_.location + ": the instance's only stack is gone");
        if (has_one_stack && step.op == Op::restack && (&step)[1].op == Op::number && (&step)[1].value > 0)
            state_.report(step, prefix + ": the condition's stacks go up to 1; raise that with \"stacks\"");
    }

    LintState& state_;
    const Node& owner_;
    std::span<const Node* const> relatives_;
    Flow flow_;
};

}  // namespace beset::grammar::detail
