// Finds effects that change nothing.
#pragma once

#include <beset/detail/text/lint/step_checker.hpp>

namespace beset::grammar::detail {

inline void check_effect_operands(LintState& state, const Node& effect) {
    const Node* amount = &effect + 1;
    const bool is_sum = effect.op == Op::modify || effect.op == Op::boost_dice || effect.op == Op::widen_critical;
    if (is_sum && is_zero(*amount)) state.report(effect, "a change of 0 does nothing");
    const bool is_dice_effect = (get_info(effect.op).targets & Targets::on_damage) != 0;
    if (const int min_operand = effect.op == Op::min_face ? 2 : 1;
        is_dice_effect && is_number_up_to(*amount, min_operand - 1))
        state.report(effect, state.quote(effect) + " does nothing with less than " + std::to_string(min_operand));
    if (effect.op == Op::scale || effect.op == Op::scale_up) {
        const Node* divisor = after(amount);
        if (is_zero(*divisor)) state.report(effect, "this divides by 0");
        if (amount->op == Op::number && divisor->op == Op::number && amount->value == divisor->value)
            state.report(effect, "a factor of 1 does nothing");
    }
    if (is_mark(effect.op) && (find_child(effect, Op::each) != nullptr || find_child(effect, Op::group) != nullptr)) {
        state.report(effect, R"("each" and "group" change nothing here: )" + state.quote(effect) +
                                 " counts once however often it is given");
    }
}

/// `effect` is on stats or on permits.
inline void check_recursion(LintState& state, const Node& effect) {
    const bool is_on_stats = effect.aux == index_of(Scope::stats);
    for (const Node* node = &effect + 1; node < after(&effect);
         node = get_info(node->op).category == OpCategory::suffix ? after(node) : node + 1) {
        const bool is_query = is_on_stats ? node->op == Op::stat : get_info(node->op).payload == Payload::permit;
        if (!is_query || !has_bit(static_cast<std::uint64_t>(effect.value), static_cast<unsigned>(node->value)))
            continue;
        state.report(*node, is_on_stats ? "this effect reads the stat that it changes, which is an error in play; "
                                          "read sheet(STAT), or STAT ignoring CONDITION"
                                        : "this effect reads the permit that it changes, which is an error in play; "
                                          "add: ignoring CONDITION");
    }
}

inline void check_stat_subject(LintState& state, const Node& effect, const Token& subject) {
    const Vocabulary& vocabulary = state.get_vocabulary();
    const StatInfo& stat = vocabulary.stats[static_cast<std::size_t>(subject.value)];
    const std::string name = std::string{"'"} + subject.name + "'";
    if (stat.role == StatRole::shorthand) state.report(effect, name + " only stands for other stats; name those");
    const auto reads_stat = [&](const Node& node) { return node.op == Op::stat && node.value == subject.value; };
    if (!has_bit(vocabulary.usage.unmodified_stats, static_cast<unsigned>(subject.value)) ||
        contains_node(state.layer, reads_stat))
        return;
    state.report(effect, "an effect on " + name + " does not change play: the " + vocabulary.system +
                             " system reads it without effects" +
                             (stat.notation == Notation::types
                                  ? R"(; write an effect such as {"halve": "damage-taken", "with": TYPE})"
                                  : ""));
}

inline void check_roll_subjects(LintState& state, const Node& effect) {
    const SystemUsage& usage = state.get_vocabulary().usage;
    const auto rolls = static_cast<std::uint64_t>(effect.value);
    if (effect.op == Op::widen_critical && (rolls & usage.critical_rolls) == 0)
        state.report(effect, state.quote(effect) + " does nothing here: no face of these rolls is critical");
    const bool is_on_result = effect.op == Op::auto_fail || effect.op == Op::auto_succeed ||
                              effect.op == Op::auto_critical || effect.op == Op::deny_critical;
    const bool are_amounts = (rolls & ~usage.amount_rolls) == 0;
    if (is_on_result && are_amounts)
        state.report(effect, state.quote(effect) + " does nothing here: these rolls neither succeed nor fail");
    if ((get_info(effect.op).targets & Targets::on_damage) != 0 && are_amounts)
        state.report(
            effect, state.quote(effect) + " does nothing on these rolls; for damage, use damage-dealt or damage-taken");
    // It also denies raises.
    if (effect.op == Op::deny_critical && state.is_ignored(Op::raises) &&
        (rolls & (usage.critical_rolls | state.index.get_promoted_rolls())) == 0)
        state.report(effect, state.quote(effect) + " does nothing here: none of these rolls is ever critical");
}

inline std::vector<Assumption> list_effect_assumptions(const LintState& state, const Node& effect) {
    const Vocabulary& vocabulary = state.get_vocabulary();
    const auto scope = static_cast<Scope>(effect.aux);
    const auto subjects = static_cast<std::uint64_t>(effect.value);
    if (scope == Scope::damage_dealt)
        return {{Op::flag, false, "the damage of a hook has no dealer", index_of(Flag::tick)}};
    if (scope == Scope::damage_taken) return {{Op::dead, false, "the dead take no damage"}};
    if (scope == Scope::own_rolls && (subjects & vocabulary.usage.amount_rolls) == 0)
        return {{Op::dead, false, "the dead make no rolls"}};
    // The dead can be seen unless an effect forbids it.
    const bool is_on_visibility = vocabulary.be_seen && has_bit(subjects, index_of(*vocabulary.be_seen));
    if (scope == Scope::permits && effect.op == Op::forbid && !is_on_visibility)
        return {{Op::dead, false, "death forbids that already"}};
    return {};
}

inline void check_effect(LintState& state, const Node& effect) {
    const auto scope = static_cast<Scope>(effect.aux);
    const std::vector<const Token*> subjects = state.english.lexicon().list_tokens(effect);
    check_effect_operands(state, effect);
    if (scope == Scope::stats || scope == Scope::permits) {
        check_recursion(state, effect);
        // Each stat and permit is queried in situations of its own.
        for (const Token* subject : subjects) {
            const auto index = static_cast<unsigned>(subject->value);
            state.location = std::string{"an effect on "} + subject->name;
            if (scope == Scope::stats)
                check_stat_subject(state, effect, *subject);
            else if (!state.contexts.is_permit_read(index))
                state.report(effect,
                             state.location + " does nothing: no action needs or spends it, and no test reads it");
            check_operands(state, effect, state.contexts.get_effect_context(effect, bit(index)));
        }
    } else {
        const bool is_on_rolls = scope == Scope::own_rolls || scope == Scope::rolls_against;
        state.location = std::string{"an effect on "} + (is_on_rolls ? "a roll" : subjects[0]->name);
        if (is_on_rolls) check_roll_subjects(state, effect);
        check_operands(state, effect,
                       state.contexts.get_effect_context(effect, static_cast<std::uint64_t>(effect.value)));
    }
    check_satisfiable(state, effect, English::list_guards(effect), "this never applies",
                      list_effect_assumptions(state, effect));
}

}  // namespace beset::grammar::detail
