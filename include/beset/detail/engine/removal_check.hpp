// Detects an action that could only remove conditions which a parent keeps in force. It is refused before it is paid
// for.
#pragma once

#include <beset/detail/engine/stacking.hpp>
#include <beset/play/evaluator.hpp>

namespace beset::detail {

/// Whether a `spend` or `set_stat` step only takes a constant from a budget or a stat.
constexpr bool is_payment(const Node& step) {
    const Node* amount = &step + 1;
    if (step.op == Op::spend) return amount->op == Op::number && amount->value >= 0;
    if (amount->size != 3 || amount[2].op != Op::number) return false;
    const bool reads_same_stat =
        (amount[1].op == Op::sheet_stat || amount[1].op == Op::stat) && amount[1].value == step.value;
    return reads_same_stat && amount->op == (amount[2].value < 0 ? Op::add : Op::subtract);
}

/// Whether removing `condition` would change what is in force. Sets `refusal` if a parent keeps the condition.
template <class Id, unsigned Capacity>
bool is_effective_removal(const Rules& rules, const Conditions<Id, Capacity>& conditions, ConditionId condition,
                          Refusal& refusal) {
    if (rules[condition].stands_for != no_id) return true;
    const Instance<Id>* parent = nullptr;
    for (const Instance<Id>& instance : conditions) {
        const int slot = find_part(rules, instance, condition);
        if (slot < 0 || (slot == 0 && instance.is_removable())) continue;
        parent = &instance;
        refusal = {Refusal::Kind::included, static_cast<std::uint8_t>(slot), instance.id()};
    }
    for (const Instance<Id>& instance : conditions) {
        if (!Selection<Id>{condition}.matches(instance)) continue;
        if (parent == nullptr || instance.tag != parent->tag || instance.stacks > parent->stacks) return true;
        if (rules[condition].needs(Input::source) && instance.from() != parent->from()) return true;
    }
    return false;
}

/// Whether any step below `parent` could do more than roll, pay, or remove what stays in force.
template <class System, class View>
bool has_effective_step(const Evaluator<System, View>& evaluator, const Node& parent,
                        EvaluationContext<IdOf<View>> context, Refusal& refusal) {
    const IdOf<View> self = context.self;
    for (const Node& step : children(parent)) {
        bool is_effective = false;
        switch (step.op) {
            case Op::does:
            case Op::sequence:
            case Op::branch:
            case Op::pick:
            case Op::table:
            case Op::row:
            case Op::each_target:
            case Op::ask: is_effective = has_effective_step(evaluator, step, context, refusal); break;
            case Op::on:
                if (const auto id = context.get_creature(static_cast<Role>(step.value));
                    id && evaluator.world().contains(*id)) {
                    context.self = *id;
                    is_effective = has_effective_step(evaluator, step, context, refusal);
                    context.self = self;
                }
                break;
            case Op::remove:
                is_effective = is_effective_removal(evaluator.rules(), evaluator.conditions(self), step.ref, refusal);
                break;
            case Op::spend:
            case Op::set_stat: is_effective = !is_payment(step); break;
            case Op::let:
            case Op::roll:
            case Op::report: break;
            default: is_effective = step.op == Op::makes || get_info(step.op).category == OpCategory::step;
        }
        if (is_effective) return true;
    }
    return false;
}

}  // namespace beset::detail
