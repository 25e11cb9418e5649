// Checks what `apply`, `inflicts` and `remove` give to the condition that they name.
#pragma once

#include <beset/detail/engine/presence.hpp>
#include <beset/detail/text/lint/lint_state.hpp>

namespace beset::grammar::detail {

constexpr bool needs_value(const ConditionInfo& info) { return info.needs(Input::number) || info.needs(Input::dice); }

constexpr bool needs_tag(const ConditionInfo& info) {
    return info.default_tag == 0 && (info.required & tag_inputs) != 0;
}

constexpr bool takes_value(const ConditionInfo& info) { return (info.allowed & value_inputs) != 0; }

/// `node` is an `apply`, an `inflicts` or a `stands-for`.
inline void check_applicable(LintState& state, const Node& node) {
    const ConditionId id = state.rules.find(node.text);
    const std::string name = state.rules[id].name;
    if (state.rules[id].is(Trait::feature)) state.report(node, name + " can never be applied: it is a feature");
    if (is_never_applied(get_entry(state.rules, id)))
        state.report(node, name + " can never be applied: its \"only-if\" is never true");
}

/// `node` is an `apply`, an aura or a zone, which gives an instance of `info`.
inline void check_given_inputs(LintState& state, const Node& node, const ConditionInfo& info, bool has_source) {
    const bool is_apply = node.op == Op::apply;
    const std::string name = info.name;
    std::vector<std::string> missing_keys;
    const auto require_option = [&](bool is_required, Op option, const char* key) {
        if (is_required && find_child(node, option) == nullptr) missing_keys.emplace_back(key);
    };
    require_option(needs_value(info), Op::with_value, "\"value\"");
    require_option(info.needs(Input::source) && !has_source, Op::from, "\"from\"");
    require_option(info.needs(Input::dc), Op::with_dc, "\"dc\"");
    require_option(is_apply && needs_tag(info), Op::with_tag, "\"tag\"");
    if (!missing_keys.empty()) {
        state.report(node, name + " needs " + join_list(missing_keys, " and ") + ", which this " +
                               (is_apply ? "step" : "clause") + " does not give");
    }
    if (find_child(node, Op::with_value) != nullptr && !takes_value(info))
        state.report(node, name + " has no use for a value");
}

/// `option` belongs to `step`, which applies the condition `id`.
inline void check_apply_option(LintState& state, const Node& option, const Node& step, ConditionId id) {
    const ConditionInfo& info = state.rules[id];
    const std::string name = info.name;
    switch (option.op) {
        case Op::with_stacks:
            if (info.stands_for == no_id && (&option)[1].op == Op::number && (&option)[1].value > info.stack_limit)
                state.advise(step, "the stacks of " + name + " go up to only " + std::to_string(info.stack_limit));
            break;
        case Op::with_save:
        case Op::with_repeat_save:
            if (find_child(step, Op::with_dc) == nullptr &&
                find_child(get_entry(state.rules, id), Op::initial_dc) == nullptr)
                state.report(step, R"(a save needs a "dc", or a "default-dc" in )" + name);
            break;
        case Op::without:
            if (const ConditionId part = state.rules.find(option.text);
                part == id || !beset::detail::includes_condition(state.rules, id, part))
                state.report(option, name + " does not include " + option.text);
            break;
        case Op::with_instance_flag:
            if (!has_bit(info.get_allowed_flags(), static_cast<unsigned>(option.value)))
                state.report(option, name + " does not accept that flag");
            break;
        case Op::with_flag:
            if (!imply_magical(static_cast<Flag>(option.value)).has(Flag::magical) &&
                find_child(step, Op::with_save) == nullptr)
                state.report(option, R"(this flag does nothing without "save": an instance keeps only 'magical')");
            break;
        default: break;
    }
}

inline void check_apply(LintState& state, const Node& step, const Context& context) {
    check_applicable(state, step);
    const ConditionId id = state.rules.find(step.text);
    const bool has_source = context.has(Extras::concentration) || find_child(step, Op::inherit) != nullptr ||
                            find_child(step, Op::to) != nullptr || find_child(step, Op::with_concentration) != nullptr;
    check_given_inputs(state, step, state.rules[id], has_source);
    for (const Node& option : children(step)) check_apply_option(state, option, step, id);
}

/// `inflicts` passes on the source, the value and the DC of the instance, and no tag.
inline void check_inflicts(LintState& state, const Node& clause) {
    check_applicable(state, clause);
    const ConditionInfo& info = state.rules[state.rules.find(clause.text)];
    const InstanceProfile& profile = state.index[state.id];
    const auto require_input = [&](bool is_missing, const char* noun, const char* input) {
        if (!is_missing) return;
        state.report(clause, std::string{info.name} + " needs " + noun + ", and " + state.entry->text +
                                 R"( has none to pass on; add "takes": ")" + input +
                                 R"(", or "apply" it in a hook on onset)");
    };
    require_input(needs_value(info) && !profile.allows(Input::number) && !profile.allows(Input::dice), "a value",
                  info.needs(Input::dice) ? "dice" : "number");
    require_input(info.needs(Input::source) && !profile.declares(Input::source), "a source", "source");
    require_input(info.needs(Input::dc) && !profile.declares(Input::dc) && !profile.is_given_dc, "a DC", "dc");
    if (needs_tag(info)) {
        state.report(clause, std::string{info.name} +
                                 R"( needs a tag, which "inflicts" does not pass on; "apply" it in a hook on onset)");
    }
}

inline void check_remove(LintState& state, const Node& step) {
    const ConditionId id = state.rules.find(step.text);
    if (!is_never_applied(get_entry(state.rules, id)) && !state.rules[id].is(Trait::feature)) return;
    state.report(step, std::string{"'remove' takes only applied instances, and "} + state.rules[id].name +
                           " can never be applied");
}

}  // namespace beset::grammar::detail
