// Everything that definitions can say, as one table. Reading and writing rule files, their schema, and descriptions in
// English all follow it.
#pragma once

#include <algorithm>
#include <beset/detail/grammar/form.hpp>
#include <beset/rules/definition.hpp>

namespace beset::grammar {

/// Operator precedence, from the lowest.
struct Precedence {
    static constexpr unsigned either = 1, both = 2, negation = 3, comparison = 4, sum = 5, product = 6, sign = 7,
                              atom = 8;
};

namespace detail {

constexpr Slot make_optional_slot(const char* key, SlotType type) { return {key, type, true}; }
constexpr Slot make_option_slot(const char* key, SlotType type, Op op) { return {key, type, true, op}; }

inline constexpr Slot an_amount{"amount", SlotType::amount}, a_test{"test", SlotType::test},
    a_condition{"condition", SlotType::condition}, a_name{"name", SlotType::name}, a_permit{"permit", SlotType::permit},
    a_budget{"budget", SlotType::budget}, a_stat{"stat", SlotType::stat}, a_role{"role", SlotType::role},
    a_roll{"roll", SlotType::roll}, an_input{"input", SlotType::input}, a_text{"text", SlotType::prose},
    by{"by", SlotType::amount}, guard = make_optional_slot("when", SlotType::guard),
                                each = make_option_slot("each", SlotType::yes, Op::each),
                                at_place = make_option_slot("at", SlotType::place_amount, Op::with_place),
                                with_stacks = make_option_slot("stacks", SlotType::amount, Op::with_stacks),
                                with_tag = make_option_slot("tag", SlotType::tag_amount, Op::with_tag),
                                from = make_option_slot("from", SlotType::role, Op::from);
inline constexpr Slot an_action{"action", SlotType::name}, a_radius{"within", SlotType::amount};
inline constexpr Slot to = make_option_slot("to", SlotType::role, Op::to);
inline constexpr Slot times = make_option_slot("times", SlotType::amount, Op::with_times);
inline constexpr Slot a_choice = make_option_slot("choice", SlotType::test, Op::choice);
inline constexpr Slot a_save = make_option_slot("save", SlotType::ability_amount, Op::with_save);
inline constexpr Slot of_type = make_option_slot("type", SlotType::type_amount, Op::with_type);
inline constexpr Slot with_value = make_option_slot("value", SlotType::amount, Op::with_value);
inline constexpr Slot with_dc = make_option_slot("dc", SlotType::amount, Op::with_dc);
inline constexpr Slot with_ability = make_option_slot("ability", SlotType::ability_amount, Op::with_ability);
inline constexpr Slot with_level = make_option_slot("level", SlotType::amount, Op::with_level);
inline constexpr Slot with_flag = make_option_slot("is", SlotType::flag, Op::with_flag);

/// An effect. Its English is followed by that of its guard and options.
constexpr Form make_effect_form(Op op, const char* name, const char* english,
                                std::initializer_list<Slot> operands = {}) {
    Form form{op, FormCategory::effect, name, {{"subjects", SlotType::subjects}}, english};
    for (const Slot& operand : operands) form.slot_list[form.slot_count++] = operand;
    for (const Slot& slot : {make_optional_slot("against-bearer", SlotType::reversed), guard, each,
                             make_option_slot("group", SlotType::name, Op::group)})
        form.slot_list[form.slot_count++] = slot;
    return form;
}

inline constexpr unsigned anywhere = Use::condition | Use::rule | Use::action;
inline constexpr unsigned of_condition = Use::condition | Use::many, of_action = Use::action | Use::many;

// clang-format off
inline constexpr Form forms[] = {
#define BESET_WORD(op, category, payload, reads, ...) {Op::op, FormCategory::category, __VA_ARGS__},
#define BESET_EFFECT(op, operand_count, targets, ...) make_effect_form(Op::op, __VA_ARGS__),
#include <beset/rules/operations.inc>

    // Clauses are written and described in this order.
    {Op::summary, FormCategory::clause, "summary", {a_text}, "{0}", anywhere},
    {Op::alias, FormCategory::clause, "aliases", {a_name}, "also called {0}", of_condition},
    {Op::trait, FormCategory::clause, "traits", {{"trait", SlotType::trait}}, "{0}", of_condition},
    {Op::takes, FormCategory::clause, "takes", {an_input}, "must be applied with {0}", of_condition},
    {Op::accepts, FormCategory::clause, "accepts", {an_input, make_optional_slot("default", SlotType::tag_token)},
     "may be applied with {0}[, by default {1}]", of_condition},
    {Op::stacking, FormCategory::clause, "stacks", {{"most", SlotType::stack_limit}}, "its stacks add[, up to {0}]",
     Use::condition | Use::shorthand},
    {Op::stacking, FormCategory::clause, "stacking", {{"policy", SlotType::policy}, make_optional_slot("most", SlotType::stack_limit)},
     "{0}[, up to {1} stacks]", Use::condition | Use::ordered},
    {Op::stands_for, FormCategory::clause, "stands-for", {a_condition, make_optional_slot("stacks", SlotType::stack_count)},
     "applying it applies {0}[ (stacks: {1})] instead", Use::condition},
    {Op::lasts, FormCategory::clause, "lasts", {{"clock", SlotType::clock}}, "by default it lasts {0}", Use::condition},
    {Op::initial_value, FormCategory::clause, "default-value", {an_amount}, "by default its value is {0}", Use::condition},
    {Op::initial_dc, FormCategory::clause, "default-dc", {an_amount}, "by default its DC is {0}", Use::condition},
    {Op::granted_by, FormCategory::clause, "granted-by", {an_action}, "a creature that lists {0} has it", of_condition},
    {Op::uses, FormCategory::clause, "uses", {{"count", SlotType::amount}, make_optional_slot("per", SlotType::period),
      make_option_slot("recharge", SlotType::amount, Op::with_recharge), make_option_slot("die", SlotType::amount, Op::with_die)},
     "has uses ({0}), which are restored {1}[, or as its turn starts by a roll of at least {2}][ (sides: {3})]", Use::condition | Use::rule},
    {Op::only_if, FormCategory::clause, "only-if", {a_test}, "can be applied only if {0}", of_condition},
    {Op::lasts_while, FormCategory::clause, "lasts-while", {a_test}, "lasts only while {0}", of_condition | Use::ordered},
    {Op::derived, FormCategory::clause, "derived", {a_test}, "in force by itself while {0}", of_condition},
    {Op::includes, FormCategory::clause, "includes", {a_condition, guard, make_optional_slot("always-present", SlotType::spell), with_value},
     "includes {0}[ (value: {3})][ {1}][, though it always counts as present{2}]", of_condition},
    {Op::aura, FormCategory::clause, "aura", {{"gives", SlotType::condition}, a_radius, guard, with_value, with_dc},
     "an aura gives {0}[ (value: {3})][ (DC: {4})] to each creature within {1}[, as the other creature, {2}]", of_condition},
    {Op::zone, FormCategory::clause, "zone", {{"gives", SlotType::condition}, a_radius, guard, with_value, with_dc},
     "a zone gives {0}[ (value: {3})][ (DC: {4})] to each creature within {1} of its centre[, as the other creature, {2}]", of_condition | Use::ordered},
    {Op::immune_to, FormCategory::clause, "immune-to", {a_condition}, "gives immunity to {0}", of_condition},
    {Op::suppresses, FormCategory::clause, "suppresses", {a_condition}, "suppresses {0}", of_condition},
    {Op::sequence, FormCategory::clause, "effects", {{"effect", SlotType::effects}}, "{0}", of_condition | Use::rule},
    {Op::inflicts, FormCategory::clause, "inflicts", {a_condition}, "inflicts {0}, which can outlast it", of_condition},
    {Op::hook, FormCategory::clause, "hooks",
     {{"on", SlotType::event}, guard, each, make_option_slot("priority", SlotType::priority, Op::priority),
      make_option_slot("within", SlotType::amount, Op::watch_radius), a_choice, make_option_slot("spends", SlotType::budget, Op::pays),
      make_option_slot("uses", SlotType::amount, Op::with_uses), {"do", SlotType::steps}},
     "{0}[ (within {4})][ (priority {3})][, for each instance{2}][, {1}][, if it chooses to (by default {5})]"
     "[, spending one {6}][, spending {7} of its uses]:{8}", of_condition | Use::rule},
    {Op::hook, FormCategory::clause, "ends-on", {{"on", SlotType::event}, guard}, "ends {0}[, {1}]",
     of_condition | Use::ordered | Use::shorthand},
    {Op::offers, FormCategory::clause, "offers", {{"action", SlotType::actions}}, "it may take the action {0}",
     Use::condition},
    {Op::invites, FormCategory::clause, "invites", {{"action", SlotType::actions}},
     "anyone, as the other creature, may take the action {0} on it", Use::condition | Use::ordered},
    {Op::abstract, FormCategory::clause, "is-trait", {{"", SlotType::yes}}, "is only a trait of other actions", Use::action},
    {Op::like, FormCategory::clause, "like", {an_action}, "is like {0}", of_action},
    {Op::sets_flag, FormCategory::clause, "is", {{"flag", SlotType::flag}}, "is flagged {0}", of_action},
    {Op::preset, FormCategory::clause, "defaults", {{"argument", SlotType::arg}, {"is", SlotType::amount}}, "by default its {0} is {1}", of_action},
    {Op::max_targets, FormCategory::clause, "targets", {an_amount}, "the number of its targets is at most {0}", Use::action},
    {Op::range, FormCategory::clause, "range", {an_amount, make_option_slot("from-centre", SlotType::yes, Op::from_centre)},
     "has a range of {0}[ from the centre of this{1}]", Use::action},
    {Op::area, FormCategory::clause, "area", {a_radius, guard, make_option_slot("width", SlotType::amount, Op::with_width)},
     "targets each creature within {0} of its origin[, in a line toward its centre that has a width of {2}][, as the other creature, {1}]", Use::action},
    {Op::concentrates, FormCategory::clause, "concentration", {{"", SlotType::yes}}, "takes concentration", Use::action},
    {Op::when, FormCategory::clause, "when", {a_test}, "on offer only if {0}", of_action},
    {Op::demands, FormCategory::clause, "demands", {{"that", SlotType::test}, {"reason", SlotType::prose}},
     "requires that {0} (\"{1}\")", of_action},
    {Op::needs, FormCategory::clause, "needs", {a_permit, guard}, "needs '{0}' to be allowed[ {1}]", of_action | Use::ordered},
    {Op::spends, FormCategory::clause, "spends", {a_budget, make_optional_slot("amount", SlotType::amount), guard, with_level},
     "spends from the {0} budget[: {1}][ (level: {3})][, {2}]", of_action | Use::ordered},
    {Op::spends_uses, FormCategory::clause, "spends-uses", {{"of", SlotType::condition}, make_optional_slot("amount", SlotType::amount), guard},
     "spends uses of {0}[: {1}][, {2}]", of_action | Use::ordered},
    {Op::anytime, FormCategory::clause, "anytime", {make_optional_slot("", SlotType::yes), guard}, "may be taken off-turn[ {1}]", of_action},
    {Op::makes, FormCategory::clause, "makes", {a_roll, make_optional_slot("spell", SlotType::spell), guard},
     "makes one {0} roll[, as a spell{1}][ {2}]", of_action},
    {Op::reports, FormCategory::clause, "reports", {a_name}, "its result says whether it was {0}", of_action},
    {Op::does, FormCategory::clause, "does", {{"steps", SlotType::steps}}, "then:{0}", Use::action},
    {Op::note, FormCategory::clause, "notes", {a_text}, "for the host: {0}", anywhere | Use::many},
    {Op::ruling, FormCategory::clause, "rulings", {a_text}, "ruling: {0}", anywhere | Use::many},
};
// clang-format on

/// For each `Op`, the index of its full form plus one.
inline constexpr auto form_indices = [] {
    std::array<std::uint16_t, std::size(op_info)> indices{};
    std::uint16_t index = 0;
    for (const Form& form : forms) {
        ++index;
        const bool shorthand = form.category == FormCategory::clause && (form.use & Use::shorthand) != 0;
        if (form.op != Op::sequence && !shorthand) indices[index_of(form.op)] = index;
    }
    return indices;
}();

}  // namespace detail

inline constexpr std::span<const Form> forms = detail::forms;

/// Null for numbers, `arg_is`, sequences, entries and the options that slots name.
constexpr const Form* get_form(Op op) {
    const unsigned index = detail::form_indices[index_of(op)];
    return index == 0 ? nullptr : &forms[index - 1];
}

/// Whether a hook does nothing but end each instance.
constexpr bool only_ends(const Node& hook) {
    if (hook.op != Op::hook) return false;
    for (const Node& child : children(hook)) {
        if (child.op != Op::when && child.op != Op::each && child.op != Op::end) return false;
    }
    return find_child(hook, Op::each) != nullptr && find_child(hook, Op::end) != nullptr;
}

constexpr bool is_feature_trait(const Node& clause) {
    return clause.op == Op::trait && clause.value == index_of(Trait::feature);
}

/// The shortest form that can express `clause`.
constexpr const Form& get_clause_form(const Node& clause) {
    if (is_effect(clause.op))
        return *std::find_if(forms.begin(), forms.end(), [](const Form& form) { return form.op == Op::sequence; });
    const bool is_short = only_ends(clause) || (clause.op == Op::stacking && clause.aux == index_of(Stacking::shared));
    for (const Form& form : forms) {
        if (form.op == clause.op && form.category == FormCategory::clause &&
            is_short == ((form.use & Use::shorthand) != 0))
            return form;
    }
    beset::detail::broken_precondition("a definition has a clause that the grammar lacks");
}

constexpr bool is_test(const Node& node) {
    const Form* form = get_form(node.op);
    if (form == nullptr) return node.op == Op::arg_is;
    return form->category == FormCategory::suffix ? is_test((&node)[1]) : form->category == FormCategory::test;
}

/// Whether `operand` is the cost of the clause `clause`, and has its default value of 1.
constexpr bool is_unit_cost(const Node& clause, const Node& operand) {
    return (clause.op == Op::spends || clause.op == Op::spends_uses) && &operand == &clause + 1 &&
           operand.op == Op::number && operand.value == 1;
}

/// The list that has the default tag `word`.
constexpr SlotType get_tag_type(const Node& word) {
    if (word.op == Op::ability_word) return SlotType::ability;
    return word.op == Op::skill_word ? SlotType::skill : SlotType::tag_token;
}

/// The stack limit of a `stacking` clause that specifies none.
constexpr int get_default_stack_limit(unsigned policy) { return policy >= index_of(Stacking::shared) ? max_stacks : 1; }

}  // namespace beset::grammar
