// Recomputes the answer of an explanation from its contributions, independently of the resolver's fold.
#pragma once

#include <beset/dice/mean.hpp>
#include <beset/play/explanation.hpp>
#include <beset/play/instance.hpp>

namespace beset::testing::detail {

/// The innate flags and those of every contribution that is not suppressed.
template <class Id, class Answer>
EffectFlags collect_flags(const Explanation<Id, Answer>& explanation) {
    EffectFlags flags = explanation.innate;
    for (const Contribution<Id>& contribution : explanation.contributions) {
        if (is_mark(contribution.op()) && contribution.standing != Standing::suppressed) flags.set(contribution.op());
    }
    return flags;
}

/// Whether at most one bonus and one penalty of each group count, and each that is outweighed has a rival that counts.
template <class Id, class Answer>
bool are_groups_consistent(const Explanation<Id, Answer>& explanation) {
    const auto get_node = [&](const Contribution<Id>& reason) -> const Node& {
        return explanation.rules->code[reason.row->node];
    };
    // The dealer's and the target's effects on damage are folded separately.
    const auto are_in_one_group = [&](const Contribution<Id>& left, const Contribution<Id>& right) {
        const bool is_same_fold = get_node(left).aux == get_node(right).aux || std::is_same_v<Answer, Modifiers>;
        return left.row->grouped && right.row->grouped && is_same_fold &&
               same_name(find_child(get_node(left), Op::group)->text, find_child(get_node(right), Op::group)->text);
    };
    for (const Contribution<Id>& reason : explanation.contributions) {
        bool has_rival = false;
        for (const Contribution<Id>& other : explanation.contributions) {
            if (&other == &reason || other.standing == Standing::suppressed) continue;
            const bool is_same_effect = other.row->node == reason.row->node;
            has_rival |= is_same_effect || are_in_one_group(reason, other);
            if (reason.standing != Standing::counted || other.standing != Standing::counted ||
                reason.op() != Op::modify || other.op() != Op::modify || (is_same_effect && reason.row->each))
                continue;
            if (are_in_one_group(reason, other) && (mean(reason.amount()) < 0) == (mean(other.amount()) < 0))
                return false;
        }
        if (reason.standing == Standing::outweighed && !has_rival) return false;
    }
    return true;
}

/// Whether the contributions give the answer.
template <class Id>
bool is_answer_consistent(const Explanation<Id>& explanation) {
    std::int64_t flat = 0;
    std::int64_t magnitude = 0;
    std::int64_t boost = 0;
    std::int64_t widened = 0;
    double dice_mean = 0;
    int reroll_low = 0;
    int min_face = 0;
    int extra_rolls = 0;
    const Modifiers& answer = explanation.answer;
    for (const Contribution<Id>& contribution : explanation.contributions) {
        const bool is_counted = contribution.standing == Standing::counted;
        if (contribution.op() == Op::advantage || contribution.op() == Op::disadvantage) {
            const Mode mode = contribution.op() == Op::advantage ? Mode::advantage : Mode::disadvantage;
            if (contribution.standing != Standing::suppressed && is_counted != (answer.mode() == mode)) return false;
        }
        if (!is_counted) continue;
        if (contribution.op() == Op::modify) {
            flat += contribution.number;
            magnitude += contribution.number < 0 ? -std::int64_t{contribution.number} : contribution.number;
            dice_mean += mean(contribution.amount() - contribution.number);
        }
        if (contribution.op() == Op::boost_dice)
            boost = clamp_to_int(boost + contribution.number, -max_value, max_value);
        if (contribution.op() == Op::widen_critical)
            widened = clamp_to_int(widened + contribution.number, 0, max_value);
        const int operand = clamp_to_int(contribution.number, 0, 255);
        if (contribution.op() == Op::reroll_low) reroll_low = greater(reroll_low, operand);
        if (contribution.op() == Op::min_face) min_face = greater(min_face, operand);
        if (contribution.op() == Op::extra_roll) extra_rolls = lesser(extra_rolls + operand, 255);
    }
    EffectFlags flags = collect_flags(explanation);
    flags.set(Op::reroll_low, reroll_low != 0).set(Op::min_face, min_face != 0).set(Op::extra_roll, extra_rolls != 0);
    if (reroll_low != answer.reroll_low || min_face != answer.min_face || extra_rolls != answer.extra_rolls)
        return false;
    // A sum that is clamped partway depends on the order of its terms.
    const bool is_flat_consistent = flat == answer.modifier() || magnitude >= max_amount;
    const double mean_difference = mean(answer.dice()) - dice_mean;
    return flags == answer.marks && is_flat_consistent && boost == answer.boost && widened == answer.widened &&
           mean_difference < 1e-6 && mean_difference > -1e-6;
}

template <class Id>
bool is_answer_consistent(const Explanation<Id, bool>& explanation) {
    const EffectFlags flags = collect_flags(explanation);
    return explanation.answer == (flags.has(Op::allow) || !flags.has(Op::forbid));
}

/// Applies the counted contributions of `scope` to `base`, in the order: replace, modify, scale, flags, floor, cap.
template <class Id>
std::int64_t apply_contributions(const Explanation<Id, int>& explanation, Scope scope, std::int64_t base) {
    EffectFlags flags = scope == Scope::damage_dealt ? EffectFlags{} : explanation.innate;
    const auto for_each_counted = [&](auto visit) {
        for (const Contribution<Id>& contribution : explanation.contributions) {
            if (contribution.standing == Standing::counted &&
                explanation.rules->code[contribution.row->node].aux == index_of(scope))
                visit(contribution, contribution.op());
        }
    };
    for_each_counted([&](const auto& contribution, Op op) {
        if (op == Op::replace) base = contribution.number;
        if (is_mark(op)) flags.set(op);
    });
    for_each_counted([&](const auto& contribution, Op op) {
        base += op == Op::modify ? static_cast<int>(mean(contribution.amount())) : 0;
    });
    base = saturate(base);
    for_each_counted([&](const auto& contribution, Op op) {
        if (op == Op::scale) base = saturate(floor_div(base * contribution.number, contribution.over));
        if (op == Op::scale_up) base = saturate(-floor_div(-base * contribution.number, contribution.over));
    });
    if (flags.has(Op::halve)) base = floor_div(base, 2);
    base *= flags.has(Op::zero) ? 0 : flags.has(Op::twice) ? 2 : 1;
    for_each_counted([&](const auto& contribution, Op op) {
        if (op == Op::at_least && !flags.has(Op::zero)) base = greater<std::int64_t>(base, contribution.number);
    });
    for_each_counted([&](const auto& contribution, Op op) {
        if (op == Op::cap) base = lesser<std::int64_t>(base, contribution.number);
    });
    return base;
}

/// The damage that the contributions leave of `amount`: the dealer's, a save for half, and then the target's.
template <class Id>
int compute_damage(const Explanation<Id, int>& explanation, int amount, bool is_saved) {
    const int dealt = clamp_to_int(apply_contributions(explanation, Scope::damage_dealt, amount), 0, max_amount);
    return clamp_to_int(apply_contributions(explanation, Scope::damage_taken, is_saved ? dealt / 2 : dealt), 0,
                        max_amount);
}

}  // namespace beset::testing::detail
