// Checks the operands and the options of one clause, effect or step.
#pragma once

#include <beset/detail/text/lint/read_checks.hpp>
#include <beset/detail/text/lint/type_checks.hpp>

namespace beset::grammar::detail {

/// Checks the expressions directly below `parent`, which is `holder` or one of its options.
inline void check_expressions(LintState& state, const Node& parent, const Node& holder, const Context& context,
                              unsigned locals = 0) {
    for (const Node& child : children(parent)) {
        if (!is_expression(child.op)) continue;
        check_reads(state, child, context, locals);
        check_type(state, child, is_test(child) ? ValueType::any : get_operand_type(state, parent, holder));
        check_typed_parts(state, child, takes_damage_parts(parent.op));
    }
}

/// `option` is a child of `holder`.
inline void check_option(LintState& state, const Node& option, const Node& holder, const Context& context) {
    if (get_info(option.op).payload == Payload::role) check_role(state, option, context);
    switch (option.op) {
        case Op::inherit: (void)require_instance(state, option, "\"inherit\"", context); break;
        case Op::rounds:
            if (is_number_up_to((&option)[1], 0))
                state.report(option, "a duration of less than 1 round sets no clock, so the condition never expires");
            break;
        case Op::with_stacks:
            if (is_number_up_to((&option)[1], 0)) state.report(option, "less than 1 stack makes this step do nothing");
            break;
        case Op::with_times:
            if (is_number_up_to((&option)[1], 0))
                state.report(option, "a count of less than 1 makes this step do nothing");
            else if (holder.op == Op::each_target && !context.has(Extras::action))
                state.report(option, "\"times\" does nothing outside an action");
            break;
        case Op::with_concentration:
            if (state.rules.sustaining == no_id)
                state.report(option, "\"concentration\" does nothing: no condition is sustaining");
            break;
        case Op::as_asked:
            if (!context.has(Extras::action)) state.report(option, "\"as-asked\" does nothing outside an action");
            break;
        case Op::as_incoming:
            if ((context.supplies & (Reads::damage_type | Reads::args)) == 0)
                state.report(option, "\"as-incoming\" does nothing: " + state.location + " has no damage or roll");
            break;
        default: break;
    }
}

/// Checks the expressions and the options directly below `holder`, which is a clause, an effect or a step.
inline void check_operands(LintState& state, const Node& holder, const Context& context, unsigned locals = 0) {
    check_expressions(state, holder, holder, context, locals);
    for (const Node& option : children(holder)) {
        if (!is_option(option.op)) continue;
        const bool is_about_neighbour = holder.op == Op::each_near && option.op == Op::when;
        check_expressions(state, option, holder, is_about_neighbour ? context.make_redirected() : context, locals);
        check_option(state, option, holder, context);
    }
}

}  // namespace beset::grammar::detail
