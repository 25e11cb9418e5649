// Spending and restoring declared budgets and uses, and the costs and choices of hooks.
#pragma once

#include <beset/detail/engine/derived_state.hpp>

namespace beset::detail {

/// The budget or the uses of `key`, which counts spending, as rules name it.
inline const char* get_counter_name(const Rules& rules, CounterKey key) {
    return key.get_kind() == CounterKind::uses_spent ? rules[key.get_entry()].name
                                                     : rules.vocabulary->name_of(key.get_budget());
}

/// Nothing unless `key` counts spending.
inline std::optional<Period> find_period(const Rules& rules, CounterKey key) {
    if (key.get_kind() == CounterKind::uses_spent)
        return static_cast<Period>(rules.code[rules[key.get_entry()].uses].value);
    if (key.get_kind() != CounterKind::budget_spent) return std::nullopt;
    return rules.vocabulary->find_declared_budget(key.get_budget())->period;
}

/// The `with_recharge` option of the uses that `key` counts, or null.
inline const Node* find_recharge(const Rules& rules, CounterKey key) {
    if (key.get_kind() != CounterKind::uses_spent) return nullptr;
    return find_child(rules.code[rules[key.get_entry()].uses], Op::with_recharge);
}

/// A level that no budget has is one that is never filled.
constexpr CounterKey make_budget_key(Permit budget, int level) {
    return CounterKey::for_spending(budget, level >= 0 && level <= static_cast<int>(max_budget_levels) ? level : 0);
}

template <class System, class View>
int count_counter_left(const Evaluator<System, View>& evaluator, IdOf<View> id, CounterKey key) {
    return key.get_kind() == CounterKind::uses_spent
               ? evaluator.count_uses_left(id, key.get_entry())
               : evaluator.count_left_at_level(id, key.get_budget(), key.get_level());
}

/// Sets a counter, or with no `value` erases it.
template <class Context>
void write_counter(Context& context, IdOf<Context> id, CounterKey key, std::optional<int> value) {
    Counters& counters = context.edit(id).conditions.counters;
    if (!value)
        counters.erase(key);
    else if (!counters.set(key, *value))
        context.fail(Errc::limit, {"a creature can have at most ", std::to_string(max_counters),
                                   " declared stats, budget sizes and partly spent budgets and uses"});
}

/// Sets the flags by which turn boundaries find the counters that they restore.
template <class Context>
BESET_OUTLINE void update_spending_flags(Context& context, IdOf<Context> id) {
    auto& conditions = context.edit(id).conditions;
    const bool had_turn_spending = std::exchange(conditions.has_turn_spending, false);
    conditions.has_round_spending = false;
    for (unsigned index = 0; index < conditions.counters.size(); ++index) {
        const CounterKey key = conditions.counters.get_key(index);
        const std::optional<Period> period = find_period(context.rules(), key);
        conditions.has_turn_spending |= period == Period::turn;
        conditions.has_round_spending |= period == Period::round || find_recharge(context.rules(), key) != nullptr;
    }
    if (!conditions.has_turn_spending)
        conditions.turn_owner = {};
    else if (!had_turn_spending)
        conditions.turn_owner = std::optional<IdOf<Context>>{context.world().turn()}.value_or(id);
    context.transaction.link_turn_owner(id);
}

/// Spends `amount`, but no more than is left. A negative one restores.
template <class Context>
BESET_OUTLINE void spend_counter(Context& context, IdOf<Context> id, CounterKey key, int amount) {
    const std::optional<Period> period = find_period(context.rules(), key);
    if (!context.in_combat() && (period == Period::round || period == Period::turn)) return;
    const int previous = context.conditions(id).counters.find(key).value_or(0);
    const int change = clamp_to_int(amount, -previous, count_counter_left(context, id, key));
    if (change == 0) return;
    write_counter(context, id, key, previous + change != 0 ? std::optional{previous + change} : std::nullopt);
    update_spending_flags(context, id);
    if (context.is_tracing() && period != Period::turn)
        context.record({.what = Happened::used,
                        .who = id,
                        .amount = count_counter_left(context, id, key),
                        .text = get_counter_name(context.rules(), key),
                        .rolled = key.get_kind() == CounterKind::budget_spent ? key.get_level() : 0});
    report_budget_change(context, id);
}

/// Spends from a budget of the system or a declared one.
template <class Context>
BESET_OUTLINE void spend_budget(Context& context, IdOf<Context> id, Permit budget, int level, int amount) {
    if (context.rules().vocabulary->find_declared_budget(budget) != nullptr)
        return spend_counter(context, id, make_budget_key(budget, level), amount);
    if (context.in_combat()) Context::System::spend(context.for_system(), Scene<IdOf<Context>>{id}, budget, amount);
    report_budget_change(context, id);
}

/// Restores the counters whose period has its bit in `periods`.
template <class Context>
BESET_OUTLINE void restore_counters(Context& context, IdOf<Context> id, std::uint64_t periods) {
    if (context.conditions(id).counters.empty()) return;
    context.edit(id).conditions.counters.erase_if([&](CounterKey key) {
        const std::optional<Period> period = find_period(context.rules(), key);
        return period && has_bit(periods, index_of(*period));
    });
    update_spending_flags(context, id);
    if (!context.conditions(id).gone) report_budget_change(context, id);
}

template <class... Periods>
constexpr std::uint64_t get_period_bits(Periods... periods) {
    return (bit(index_of(periods)) | ...);
}

/// As the turn of `id` starts: restores what lasts a round, and rolls each recharge in definition order.
template <class Context>
BESET_COLD void recharge_counters(Context& context, IdOf<Context> id) {
    const Rules& rules = context.rules();
    const Counters counters = context.conditions(id).counters;
    const Scene<IdOf<Context>> scene{id};
    for (unsigned index = 0; index < counters.size() && !context.conditions(id).dead; ++index) {
        const Node* min_face = find_recharge(rules, counters.get_key(index));
        const ConditionId entry = counters.get_key(index).get_entry();
        if (min_face == nullptr || context.count_uses(id, entry) == 0) continue;
        const auto* instance = rules.is_standing(entry) ? &no_instance<IdOf<Context>>
                                                        : find_strongest(rules, context.conditions(id), entry);
        const auto evaluation =
            make_context(scene, *instance, static_cast<unsigned>(greater(find_part(rules, *instance, entry), 0)));
        const Node* die = find_child(rules.code[rules[entry].uses], Op::with_die);
        const int sides = die != nullptr ? clamp_to_int(context.evaluate(die + 1, evaluation), 1, Term::max_sides) : 6;
        const int threshold = context.evaluate(min_face + 1, evaluation);
        const int face = context.throw_dice({d(1, sides), rules[entry].name, label(id), 1, 0, {1, {threshold}}});
        context.record({.what = Happened::recharged,
                        .who = id,
                        .amount = face >= threshold ? 1 : 0,
                        .text = rules[entry].name,
                        .rolled = face});
        if (face >= threshold) write_counter(context, id, counters.get_key(index), std::nullopt);
    }
    restore_counters(context, id, get_period_bits(Period::round));
    update_spending_flags(context, id);
}

/// Asks `self` about `name`. `option` is the choice's `Op::choice`, with its default answer, or null.
template <class Context>
BESET_OUTLINE bool ask_choice(Context& context, const char* name, const Node* option, const Frame<IdOf<Context>>& frame,
                              IdOf<Context> self) {
    const Outcome& outcome = frame.registers.outcome;
    ChoiceRequest request{name, label(self),
                          option != nullptr && context.evaluate(option + 1, frame.get_context(self)) != 0};
    request.trigger = frame.action != nullptr ? frame.name : context.rules().vocabulary->name_of(context.cause.event);
    if (const auto other = self == frame.scene.bearer ? frame.scene.other : frame.scene.bearer)
        request.other = label(*other);
    request.amount = frame.registers.amount;
    if (outcome.target_number != unset && outcome.natural != 0) {
        request.total = outcome.total;
        request.target_number = outcome.target_number;
    }
    const bool is_chosen = context.random.choose(request, context);
    context.record({.what = Happened::chose, .who = self, .amount = is_chosen ? 1 : 0, .text = name});
    return is_chosen;
}

template <class Context>
BESET_OUTLINE bool can_pay_for_hook(const Context& context, const HookCall<IdOf<Context>>& call,
                                    const Frame<IdOf<Context>>& frame) {
    const Node& hook = context.rules().code[call.node];
    const IdOf<Context> id = frame.scene.bearer;
    const Node* budget = find_child(hook, Op::pays);
    const Node* uses = find_child(hook, Op::with_uses);
    return (budget == nullptr || context.can(id, static_cast<Permit>(budget->value), &frame.scene)) &&
           (uses == nullptr ||
            context.count_uses_left(id, call.owner) >= context.evaluate(uses + 1, frame.get_context(id)));
}

template <class Context>
BESET_OUTLINE bool pay_for_hook(Context& context, const Node& hook, ConditionId owner,
                                const Frame<IdOf<Context>>& frame) {
    const IdOf<Context> id = frame.scene.bearer;
    const Node* choice = find_child(hook, Op::choice);
    if (choice != nullptr && !ask_choice(context, frame.name, choice, frame, id)) return false;
    if (const Node* budget = find_child(hook, Op::pays))
        spend_budget(context, id, static_cast<Permit>(budget->value), 0, 1);
    if (const Node* uses = find_child(hook, Op::with_uses))
        spend_counter(context, id, CounterKey::for_uses(owner), context.evaluate(uses + 1, frame.get_context(id)));
    return true;
}

}  // namespace beset::detail
