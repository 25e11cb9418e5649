// Finds the words that read something that their context does not supply, and so are constant.
#pragma once

#include <beset/detail/grammar/context_values.hpp>
#include <beset/detail/text/lint/lint_state.hpp>

namespace beset::grammar::detail {

/// Reports `node`, spelled `spelling`, and returns false if `context` has no instance for it.
inline bool require_instance(LintState& state, const Node& node, const std::string& spelling, const Context& context) {
    if (state.id != no_id && (context.facts & Facts::no_instance) == 0) return true;
    if (context.has(Extras::candidate) && is_expression(node.op)) return true;
    const std::string owner = state.id == no_id ? "a rule or an action for everyone" : state.location;
    state.report(node, spelling + " needs an instance of a condition, and " + owner + " has none");
    return false;
}

/// Why `context` has no other creature.
inline std::string describe_missing_other(const LintState& state, const Context& context) {
    return context.has(Extras::area) ? R"(with an area, the other creature is the actor except in "each-target")"
                                     : state.location + " has no other creature";
}

/// `node` has a `Payload::role`.
inline void check_role(LintState& state, const Node& node, const Context& context) {
    const auto role = static_cast<Role>(node.value);
    if (role == Role::source) (void)require_instance(state, node, "'source'", context);
    if (role == Role::third && !context.has(Extras::third)) {
        state.report(node,
                     R"('third' is nobody here: it needs a hook with "within", on an event that has another creature)");
    }
    const bool needs_other = role == Role::other || (role == Role::origin && !context.has(Extras::origin)) ||
                             (role == Role::targets && !(visits_targets(node) && context.has(Extras::action)));
    if (!needs_other || (context.supplies & Reads::other) != 0) return;
    state.report(node, std::string{"'"} + state.english.lexicon().get_token(SlotType::role, node).name +
                           (context.has(Extras::area) ? "' is no target here: " : "' is nobody here: ") +
                           describe_missing_other(state, context));
}

/// The bits of `Reads` that `context` must supply for `op`.
constexpr Reads::Mask get_required_values(Op op, const Context& context) {
    const Reads::Mask reads = get_info(op).reads;
    switch (op) {
        case Op::any_near:
        case Op::count_near:
        case Op::distance_to:
        case Op::end_distance: return 0;
        case Op::caused_by:
        case Op::arg_default: return context.has(Extras::origin) ? 0 : reads;
        default: return reads;
    }
}

/// The bits of `Reads` that are constant because `vocabulary` has no such words.
inline Reads::Mask get_absent_values(const Vocabulary& vocabulary) {
    return (vocabulary.abilities.size() == 1 ? Reads::ability : 0) |
           (vocabulary.skills.size() == 1 ? Reads::skill : 0) |
           (vocabulary.types.size() == 1 ? Reads::damage_type : 0) | (vocabulary.places.size() == 1 ? Reads::place : 0);
}

/// Why `node`, which reads its instance, is constant for instances of `profile`; null if it is not.
inline const char* find_unset_field(const Node& node, const InstanceProfile& profile) {
    const auto has_tag = [&](Input input) { return profile.has_tag(get_input_bit(input)); };
    switch (node.op) {
        case Op::scratch: return profile.sets_scratch ? nullptr : "no \"set-scratch\" step sets it";
        case Op::flagged:
            return profile.allows(static_cast<Input>(first_flag_input + node.value))
                       ? nullptr
                       : "the condition does not accept that flag";
        case Op::place_is_tag: return has_tag(Input::place) ? nullptr : "the condition does not take a place";
        case Op::stat_is_tag: return has_tag(Input::stat) ? nullptr : "the condition does not take a stat";
        case Op::tag:
            return profile.has_tag(tag_inputs)
                       ? nullptr
                       : "the condition does not take a type, a place, a stat, an ability or a skill";
        default: return nullptr;
    }
}

/// Why `node` is constant in `context` for a cause that no bit of `Reads` expresses; null if it is not.
inline const char* find_constant_cause(const LintState& state, const Node& node, const Context& context) {
    switch (node.op) {
        case Op::ally:
        case Op::distance_to:
            return context.is_self(static_cast<Role>(node.value)) ? "it relates a creature to itself" : nullptr;
        case Op::success:
        case Op::critical:
        case Op::raises: return (context.facts & Facts::failure) != 0 ? "the roll failed" : nullptr;
        case Op::stacks:
        case Op::flagged:
        case Op::fresh:
            return context.has(Extras::membership)
                       ? "the instance of an aura or a zone has one stack, no flag, and is never fresh"
                       : nullptr;
        case Op::end_distance:
            return context.has(Extras::move_end) ? nullptr : R"(it needs a hook with "within" on before-move or moved)";
        case Op::other_natural:
            return (context.writes & Writes::result) != 0 ? nullptr
                                                          : "it needs a hook on after-dice or after-dice-against";
        case Op::has_budget:
            return state.get_vocabulary().find_declared_budget(static_cast<Permit>(node.value)) != nullptr
                       ? nullptr
                       : "only a declared budget has its size on a sheet";
        default: return nullptr;
    }
}

/// Checks one word of an expression, without its operands.
inline void check_word(LintState& state, const Node& node, const Context& context) {
    const OpInfo& info = get_info(node.op);
    if (info.reads == 0 || state.report_if_ignored(node)) return;
    const auto report_constant = [&](const std::string& cause) {
        state.report(node, state.quote(node) + " is constant here: " + cause);
    };
    for (const ContextValue& value : context_values) {
        if ((get_required_values(node.op, context) & value.bit) == 0) continue;
        if ((get_absent_values(state.get_vocabulary()) & value.bit) != 0)
            report_constant(std::string{"the "} + state.get_vocabulary().system + " system has no " + value.noun);
        else if ((context.supplies & value.bit) == 0)
            report_constant(value.bit == Reads::other ? describe_missing_other(state, context)
                                                      : state.location + " has no " + value.noun + value.hint);
    }
    if (const char* cause = find_constant_cause(state, node, context)) report_constant(cause);
    if (node.op == Op::arg_default && !state.index.has_preset(static_cast<unsigned>(node.value)))
        state.advise(node, state.quote(node) + R"( is constant: no action has that argument in its "defaults")");
    if (node.op == Op::lists && state.get_vocabulary().action_lists.empty())
        state.advise(node, state.quote(node) + " is false for every sheet: the rules declare no action list");
    if (info.payload == Payload::flag) {
        const auto flag = static_cast<Flag>(node.value);
        const bool needs_other = spatial_flags.has(flag) && (context.supplies & Reads::space) == 0;
        // Where no roll is critical, only the host's damage can have that flag.
        const bool needs_critical = flag == Flag::critical_hit && state.is_ignored(Op::critical) &&
                                    (context.supplies & Reads::damage_dice) == 0;
        if (!context.flags.has(flag) || needs_critical)
            report_constant(state.location + (needs_other ? " has no other creature" : " never has that flag"));
    }
    if ((info.reads & Reads::part) != 0 && (state.id == no_id || (context.facts & Facts::direct) != 0))
        report_constant(state.location + " is never reached through an include of this entry");
    if ((info.reads & (Reads::instance | Reads::source)) != 0 &&
        require_instance(state, node, state.quote(node), context)) {
        const InstanceProfile* profile = state.find_profile();
        if (const char* cause = profile != nullptr ? find_unset_field(node, *profile) : nullptr) report_constant(cause);
        if ((context.facts & Facts::new_instance) != 0 && (node.op == Op::fresh || node.op == Op::scratch))
            report_constant(state.location + " is evaluated before the instance is placed");
    }
    // In a roll or in damage, the condition is the origin and not one that is being applied.
    const bool is_application =
        context.has(Extras::origin) && (context.writes & Writes::amount) != 0 && (context.supplies & Reads::roll) == 0;
    if (node.op != Op::applying || !is_application) return;
    const ConditionInfo& applied = state.rules[state.rules.find(node.text)];
    if (applied.is(Trait::internal)) report_constant("an internal condition raises no before-apply");
    if (applied.stands_for != no_id)
        report_constant(std::string{state.rules[applied.stands_for].name} + " is applied in its place");
}

/// Checks every word of `expression`. `locals` has a bit for each local that a `let` may have set.
inline void check_reads(LintState& state, const Node& expression, const Context& context, unsigned locals = 0) {
    if (get_info(expression.op).payload == Payload::role) check_role(state, expression, context);
    if (expression.op == Op::local && !has_bit(locals, static_cast<unsigned>(expression.value)))
        state.report(expression, state.quote(expression) + " is always 0 here: no \"let\" has set it");
    if (expression.op == Op::divide && is_zero(*after(&expression + 1))) state.report(expression, "this divides by 0");
    check_word(state, expression, context);
    const bool is_search = expression.op == Op::any_near || expression.op == Op::count_near;
    for (const Node& operand : children(expression)) {
        const Role role = expression.op == Op::of                    ? static_cast<Role>(expression.value)
                          : is_search && &operand != &expression + 1 ? Role::other
                                                                     : Role::self;
        check_reads(state, operand, context.make_redirected(role), locals);
    }
}

}  // namespace beset::grammar::detail
