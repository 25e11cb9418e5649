// Formats contributions, explanations, refusals and causes.
#pragma once

#include <beset/detail/text/namer.hpp>
#include <beset/detail/text/values.hpp>
#include <beset/play/trace.hpp>

namespace beset {

namespace detail {
inline constexpr const char* chain_separator = " \xe2\x86\x92 ";
}  // namespace detail

/// `restrained → clumsy`: from the condition that was applied to its part `slot`.
[[nodiscard]] inline std::string chain_text(const Rules& rules, ConditionId root, unsigned slot = 0) {
    std::string text;
    for (const ConditionId link : get_include_chain(rules, root, slot))
        detail::append_item(text, rules[link].name, detail::chain_separator);
    return text;
}

/// The name of the enumerator, such as `cancelled`.
[[nodiscard]] inline std::string to_string(Standing standing) {
    constexpr const char* names[] = {"counted", "cancelled", "outweighed", "suppressed"};
    return names[index_of(standing)];
}

namespace detail {

/// `root` is the name of `refusal.root`, and empty if there is none.
inline std::string describe_refusal(const Refusal& refusal, const std::string& root) {
    const std::string text = refusal.text;
    switch (refusal.kind) {
        case Refusal::Kind::none: break;
        case Refusal::Kind::immune: return "immune to " + root;
        case Refusal::Kind::unmet: return refusal.text;
        case Refusal::Kind::cancelled: return root.empty() ? "stopped" : "stopped by " + root;
        case Refusal::Kind::forbidden: return text + " is forbidden by " + (root.empty() ? "death" : root);
        case Refusal::Kind::spent: return "not enough " + text + " left";
        case Refusal::Kind::off_turn: return "it is someone else's turn";
        case Refusal::Kind::dead: return "it is dead";
        case Refusal::Kind::unavailable: return root.empty() ? "it cannot be done now" : "it needs " + root;
        case Refusal::Kind::absent: return root + " was not applied";
        case Refusal::Kind::saved: return "a save avoided " + root;
        case Refusal::Kind::interrupted: return "a reaction left it unable to go on";
        case Refusal::Kind::included: return "it cannot remove " + root + ", which stays in force";
    }
    return {};
}

}  // namespace detail

/// Empty if nothing was refused.
[[nodiscard]] inline std::string to_string(const Refusal& refusal, const Rules& rules) {
    return detail::describe_refusal(refusal,
                                    refusal.root != no_id ? chain_text(rules, refusal.root, refusal.slot) : "");
}

/// `bleeding, on turn-end`. Empty for what the host asked for itself.
[[nodiscard]] inline std::string to_string(const Cause& cause, const Rules& rules) {
    switch (cause.reason) {
        case Reason::command: break;
        case Reason::hook:
            return chain_text(rules, cause.root, cause.slot) + ", on " + rules.vocabulary->name_of(cause.event);
        case Reason::action: return std::string{"the action "} + rules.actions[cause.action].name;
        case Reason::clock: return "its time is up";
        case Reason::repeat_save: return "the repeat save against " + chain_text(rules, cause.root);
        case Reason::concentration: return "concentration";
        case Reason::replaced: return "replaced";
        case Reason::lapsed: return "what it depended on has ended";
        case Reason::derived: return "follows from its state";
        case Reason::aura: return "an aura or a zone";
        case Reason::combat_end: return "combat has ended";
    }
    return {};
}

namespace detail {

inline const char* get_flag_text(Op op) {
    switch (op) {
        case Op::deny_advantage: return "no advantage";
        case Op::auto_fail: return "automatic failure";
        case Op::auto_succeed: return "automatic success";
        case Op::deny_critical: return "no hit is critical";
        case Op::auto_critical: return "any hit is critical";
        case Op::forbid: return "forbidden";
        case Op::allow: return "allowed";
        case Op::halve: return "halved";
        case Op::twice: return "doubled";
        default: break;
    }
    constexpr const char* spellings[] = {
#define BESET_EFFECT(op, operand_count, targets, spelling, ...) spelling,
#include <beset/rules/operations.inc>
    };
    return spellings[EffectFlags::get_index(op)];
}

inline std::string format_effect(Op op, const Dice& amount, int over) {
    if (is_mark(op)) return get_flag_text(op);
    switch (op) {
        case Op::boost_dice: return to_signed_string(amount) + " on each die";
        case Op::widen_critical: return format_count(amount.flat, "more critical face");
        case Op::replace: return "set to " + to_string(amount);
        case Op::cap: return "at most " + to_string(amount);
        case Op::at_least: return "at least " + to_string(amount);
        case Op::reroll_low:
        case Op::min_face:
        case Op::extra_roll: return format_dice_effect(op, amount.flat);
        case Op::scale:
        case Op::scale_up: return "times " + to_string(amount) + (over == 1 ? "" : "/" + std::to_string(over));
        default: return to_signed_string(amount);
    }
}

/// One is `dazed`, but has `exhaustion`, a feature, or what an action of the same name leaves.
inline const char* get_linking_verb(const Rules& rules, ConditionId id) {
    const std::string_view condition = rules[id].name;
    if (rules[id].is(Trait::feature)) return " has the feature ";
    if (rules.find_action(condition) != no_id) return " has ";
    for (const std::string_view noun : {"ion", "ness", "ity", "gue"}) {
        if (condition.ends_with(noun)) return " has ";
    }
    return " is ";
}

/// The name of the condition whose aura or zone gives `member`, or `aura` if several do.
inline const char* get_emitter_name(const Rules& rules, ConditionId member) {
    const auto gives_member = [&](const Node& clause) {
        return (clause.op == Op::aura || clause.op == Op::zone) && clause.ref == member;
    };
    const ConditionId emitter = rules[member].emitter;
    if (emitter == no_id) return "aura";
    for (unsigned id = emitter + 1U; id < rules.condition_count; ++id) {
        if ((rules[id].masks.flags & CacheFlags::emitter) != 0 &&
            contains_node(rules.code[rules[id].node], gives_member))
            return "aura";
    }
    return rules[emitter].name;
}

/// A line for each flag of `innate`, which come from the request, the sheet or death and not from a rule.
inline void add_innate_lines(std::vector<std::string>& lines, EffectFlags innate, EffectFlags all,
                             std::span<const Adjustment> adjustments = {}) {
    const bool has_advantage = all.has(Op::advantage) && !all.has(Op::deny_advantage);
    const auto add_mode_lines = [&](Mode mode, const std::string& prefix) {
        const std::size_t line_count = lines.size();
        for (const Adjustment& adjustment : adjustments) {
            if (adjustment.mode == mode) lines.push_back(prefix + adjustment.label);
        }
        if (lines.size() == line_count) lines.push_back(prefix + "asked for");
    };
    for (const Adjustment& adjustment : adjustments) {
        if (adjustment.amount != Dice{}) lines.push_back(to_signed_string(adjustment.amount) + ": " + adjustment.label);
    }
    if (innate.has(Op::advantage))
        add_mode_lines(Mode::advantage,
                       has_advantage && !all.has(Op::disadvantage) ? "advantage: " : "advantage (cancelled): ");
    if (innate.has(Op::disadvantage))
        add_mode_lines(Mode::disadvantage, has_advantage ? "disadvantage (cancelled): " : "disadvantage: ");
    if (innate.has(Op::forbid))
        lines.emplace_back(all.has(Op::allow) ? "forbidden (cancelled): dead" : "forbidden: dead");
    if (innate.has(Op::halve)) lines.emplace_back("halved: its own resistance");
    if (innate.has(Op::twice)) lines.emplace_back("doubled: its own vulnerability");
    if (innate.has(Op::zero)) lines.emplace_back("zero: its own immunity");
}

}  // namespace detail

/// `disadvantage: ana is restrained → clumsy`, or `advantage (cancelled): orc is prone → defenceless`. One from an
/// aura is `+3: ana is within bo's ward → in-ward`.
template <class Id>
[[nodiscard]] std::string to_string(const Contribution<Id>& reason, const Rules& rules, const NamerOf<Id>& name = {}) {
    const ConditionId root = reason.row->root;
    std::string text = detail::format_effect(reason.op(), reason.amount(), reason.over);
    if (reason.standing != Standing::counted) text += " (" + to_string(reason.standing) + ")";
    text += ": " + name(reason.bearer);
    if (reason.aura_bearer) {
        const std::string owner = *reason.aura_bearer == reason.bearer ? "its own " : name(*reason.aura_bearer) + "'s ";
        text += " is within " + owner + detail::get_emitter_name(rules, root);
        if (rules[root].is(Trait::internal) && reason.row->slot == 0) return text;
        text += detail::chain_separator;
    } else {
        text += rules.is_standing(root) ? ", by the rule " : detail::get_linking_verb(rules, root);
    }
    return text + chain_text(rules, root, reason.row->slot);
}

namespace detail {

/// A line for each reason behind `explanation.answer`.
template <class Id, class Answer>
std::vector<std::string> list_answer_reasons(const Explanation<Id, Answer>& explanation, const NamerOf<Id>& name) {
    std::vector<std::string> lines;
    EffectFlags all = explanation.innate;
    for (const Contribution<Id>& reason : explanation.contributions) {
        lines.push_back(to_string(reason, *explanation.rules, name));
        if (is_mark(reason.op()) && reason.standing != Standing::suppressed) all.set(reason.op());
    }
    add_innate_lines(lines, explanation.innate, all, {explanation.adjustments.begin(), explanation.adjustments.end()});
    return lines;
}

/// The number to beat, if an effect applies to it, and the assumption about distance, if there is one.
template <class Id, class Answer>
void add_context_lines(std::vector<std::string>& lines, const Explanation<Id, Answer>& explanation,
                       const NamerOf<Id>& name) {
    const auto target_term_count = std::count_if(explanation.terms.begin(), explanation.terms.end(),
                                                 [](const RollTerm& term) { return term.is_target; });
    if (explanation.target_number && (!explanation.target_contributions.empty() || target_term_count > 1))
        lines.push_back("number to beat: " + std::to_string(*explanation.target_number));
    // The first is the base, and the others add to it.
    bool is_base = true;
    for (const RollTerm& term : explanation.terms) {
        if (term.is_target && !std::exchange(is_base, false))
            lines.push_back("  " + to_signed_string(Dice{term.amount}) + ": " + term.name);
    }
    for (const Contribution<Id>& reason : explanation.target_contributions)
        lines.push_back("  " + to_string(reason, *explanation.rules, name));
    if (explanation.assumes_reach) lines.emplace_back("assumed: creatures that are not placed are within reach");
}

}  // namespace detail

/// A line for each reason, whether it counted or not. Then the number to beat with its reasons, if it has any, and a
/// line if the answer assumes that creatures are within reach.
template <class Id, class Answer>
[[nodiscard]] std::vector<std::string> reason_lines(const Explanation<Id, Answer>& explanation,
                                                    const NamerOf<Id>& name = {}) {
    std::vector<std::string> lines = detail::list_answer_reasons(explanation, name);
    detail::add_context_lines(lines, explanation, name);
    return lines;
}

/// The reasons, a line each, then `result: …` unless one reason already says it. With no reasons, the answer alone.
/// The number to beat and the assumption about distance follow, as in `reason_lines`.
template <class Id, class Answer>
[[nodiscard]] std::string to_string(const Explanation<Id, Answer>& explanation, const NamerOf<Id>& name = {}) {
    std::string answer;
    if constexpr (std::same_as<Answer, bool>)
        answer = explanation.answer ? "allowed" : "forbidden";
    else if constexpr (std::same_as<Answer, int>)
        answer = explanation.answer == unset ? "none" : std::to_string(explanation.answer);
    else
        answer = to_string(explanation.answer);
    std::vector<std::string> lines = detail::list_answer_reasons(explanation, name);
    if (lines.empty())
        lines.push_back(answer);
    else if (lines.size() > 1 || !lines[0].starts_with(answer + ':'))
        lines.push_back("result: " + answer);
    detail::add_context_lines(lines, explanation, name);
    return detail::joined_items(lines, "\n");
}

}  // namespace beset
