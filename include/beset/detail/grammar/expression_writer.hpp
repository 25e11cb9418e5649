// Amounts and tests as the text that `read_expression` turns back into the same trees.
#pragma once

#include <beset/detail/compiler/dice_nodes.hpp>
#include <beset/detail/grammar/expression_reader.hpp>

namespace beset::grammar {

/// The dice of an `Op::dice` whose count and sides are numbers.
constexpr Dice get_literal_dice(const Node& node) {
    const Term term = d(static_cast<int>((&node)[1].value), static_cast<int>((&node)[2].value));
    Dice dice;
    (void)beset::detail::add_node_term(dice, term, node);
    return dice;
}

/// Text, and the precedence of its outermost operator.
struct Phrase {
    std::string text;
    unsigned precedence = Precedence::atom;

    /// In brackets, if its precedence is below `min_precedence`.
    [[nodiscard]] std::string parenthesize(unsigned min_precedence) const {
        return precedence < min_precedence ? "(" + text + ")" : text;
    }
};

/// A pattern of nodes that has a shorter spelling than the form of its root.
enum class Shorthand : std::uint8_t {
    none,
    minus,     ///< 0 - x.
    dice,      ///< 2d6, 4d6ro1kh3.
    within,    ///< distance <= x.
    boolean,   ///< 0 < a yes-or-no stat.
    named,     ///< A stat is equal to one of its named values.
    reversed,  ///< A number is less than, or at most, something else.
};

inline Shorthand find_shorthand(const Node& node, const Lexicon& lexicon) {
    const Form* form = get_form(node.op);
    if (form == nullptr || form->slot_count != 2 || form->category > FormCategory::test || node.size < 3)
        return Shorthand::none;
    const Node &a = (&node)[1], &b = *after(&a);
    const bool first = a.op == Op::number, second = b.op == Op::number;
    if (node.op == Op::subtract && first && a.value == 0 && !second) return Shorthand::minus;
    if (node.op == Op::dice && first && second && a.value >= 1 && a.value <= Term::max_count && b.value >= 1 &&
        b.value <= Term::max_sides)
        return Shorthand::dice;
    if (node.op == Op::at_most && a.op == Op::distance) return Shorthand::within;
    if (node.op == Op::less && first && a.value == 0 && lexicon.is_boolean(b)) return Shorthand::boolean;
    if (node.op == Op::equal && a.op != Op::arg && second &&
        static_cast<std::uint64_t>(b.value) < lexicon.get_value_names(a).size())
        return Shorthand::named;
    return (node.op == Op::less || node.op == Op::at_most) && first && !second ? Shorthand::reversed : Shorthand::none;
}

/// The names of a chain of `or` that applies one test of a name to each; empty if it is no such chain.
inline std::vector<const Node*> list_alternatives(const Node& node) {
    const Node* first = &node;
    while (first->op == Op::either) ++first;
    std::vector<const Node*> all;
    for (const Node* item = first; item != after(&node); ++item) {
        if (first == &node || item->op != Op::doing) return {};
        all.push_back(item);
    }
    return all;
}

namespace detail {

class ExpressionWriter {
public:
    explicit ExpressionWriter(const Lexicon& lexicon) : lexicon_{lexicon} {}

    [[nodiscard]] Phrase write(const Node& node, SlotType slot) const {
        const bool test = slot == SlotType::test;
        if (node.op == Op::number) {
            if (test) return {node.value != 0 ? "always" : "never"};
            return {std::to_string(node.value), node.value < 0 ? Precedence::sign : Precedence::atom};
        }
        const bool suffixed = node.op == Op::of || node.op == Op::ignoring;
        if (suffixed) {
            const std::string argument = node.op == Op::of ? lexicon_.get_token(SlotType::role, node).name
                                                           : quote_name(node.text, get_token_size(node.text));
            return {write((&node)[1], slot).parenthesize(Precedence::atom) + ' ' + get_form(node.op)->name + ' ' +
                    argument};
        }
        if (test && !is_test(node))
            return {write(node, SlotType::amount).parenthesize(Precedence::sum) + " != 0", Precedence::comparison};
        if (!test && is_test(node)) return {"if(" + write(node, SlotType::test).text + ", 1, 0)"};
        if (node.op == Op::arg_is) return write_equality(node, " == ");
        const Form& form = *get_form(node.op);
        if (form.slot_count == 0) return {std::string{form.name} + (lexicon_.is_hidden(form) ? "()" : "")};
        return form.slots()[0].is_operand() ? write_compound(node, form, slot) : write_token_call(node, form, slot);
    }

private:
    static std::string quote_name(std::string_view text, std::size_t plain_size) {
        if (plain_size >= text.size()) return std::string{text};
        std::string out = "'";
        for (const char c : text) out.append(c == '\'' ? 2 : 1, c);
        return out + "'";
    }
    static std::string quote_argument(std::string_view text) { return quote_name(text, text.find_first_of(",()'")); }

    [[nodiscard]] std::string write_amount(const Node& node, unsigned precedence) const {
        return write(node, SlotType::amount).parenthesize(precedence);
    }

    /// An `equal` or an `arg_is`.
    [[nodiscard]] Phrase write_equality(const Node& node, const char* sign) const {
        if (node.op == Op::arg_is) {
            const Names values = lexicon_.get_value_names(node);
            return {write_amount(beset::detail::node(Op::arg, node.value), 0) + sign +
                        (node.aux < values.size() ? values[node.aux] : std::to_string(node.aux)),
                    Precedence::comparison};
        }
        const Node &a = (&node)[1], &b = *after(&a);
        const bool named = find_shorthand(node, lexicon_) == Shorthand::named;
        return {
            write_amount(a, Precedence::sum) + sign +
                (named ? lexicon_.get_value_names(a)[static_cast<std::size_t>(b.value)] : write_right_operand(a, b)),
            Precedence::comparison};
    }

    /// `b` as it must be written after `a` and a comparison.
    [[nodiscard]] std::string write_right_operand(const Node& a, const Node& b) const {
        const std::string text = write(b, get_comparand_type(a)).parenthesize(Precedence::sum);
        return find_name(lexicon_.get_value_names(a), text.substr(0, get_token_size(text))) ? "(" + text + ")" : text;
    }

    /// A form whose arguments are tokens.
    [[nodiscard]] Phrase write_token_call(const Node& node, const Form& form, SlotType slot) const {
        const SlotType type = form.slots()[0].type;
        std::string arguments;
        if (is_text(type)) {
            arguments = quote_argument(node.text);
        } else if (is_token(type)) {
            arguments = lexicon_.get_token(type, node).name;
            const Token* bare_token = lexicon_.find_bare_name(arguments, slot);
            if (bare_token != nullptr && bare_token->op == node.op && get_token_size(arguments) == arguments.size() &&
                find_expression_form(arguments, false) == nullptr)
                return {arguments};
        } else {
            for (const Token* token : lexicon_.list_tokens(node))
                arguments.append(arguments.empty() ? "" : ", ").append(token->name);
        }
        return {form.name + ('(' + arguments + ')')};
    }

    [[nodiscard]] Phrase write_compound(const Node& node, const Form& form, SlotType slot) const {
        const Node& a = (&node)[1];
        if (node.op == Op::negate) {
            if (a.op == Op::equal || a.op == Op::arg_is) return write_equality(a, " != ");
            return {"not " + write(a, SlotType::test).parenthesize(Precedence::sum), Precedence::negation};
        }
        const Node& b = *after(&a);
        switch (find_shorthand(node, lexicon_)) {
            case Shorthand::minus: return {'-' + write_amount(b, Precedence::atom), Precedence::sign};
            case Shorthand::dice: return {beset::to_string(get_literal_dice(node))};
            case Shorthand::within: return {"within(" + write_amount(b, 0) + ')'};
            case Shorthand::boolean: return {write_amount(b, 0), Precedence::sum};
            case Shorthand::reversed:
                return {write_amount(b, Precedence::sum) + (node.op == Op::less ? " > " : " >= ") +
                            write_right_operand(b, a),
                        Precedence::comparison};
            default: break;
        }
        if (node.op == Op::equal) return write_equality(node, " == ");
        if (form.use == Precedence::comparison)
            return {write_amount(a, Precedence::sum) + ' ' + form.name + ' ' + write_right_operand(a, b), form.use};
        std::string arguments;
        for (const Node* item : list_alternatives(node))
            arguments.append(arguments.empty() ? "" : ", ").append(quote_argument(item->text));
        if (!arguments.empty()) return {get_form(Op::doing)->name + ('(' + arguments + ')')};
        const SlotType first = form.slots()[0].type;
        if (form.is_operator())
            return {write(a, first == SlotType::test ? first : slot).parenthesize(form.use) + ' ' + form.name + ' ' +
                        write(b, first).parenthesize(form.use + 1),
                    form.use};
        const SlotType later = node.op == Op::choose || node.op == Op::lookup ? slot : form.slots().back().type;
        for (const Node& child : children(node))
            arguments += &child == &a ? write(child, first).text : ", " + write(child, later).text;
        return {form.name + ('(' + arguments + ')')};
    }

    const Lexicon& lexicon_;
};

}  // namespace detail

/// `slot` is `SlotType::test` or one of the amounts.
inline Phrase write_expression(const Node& node, SlotType slot, const Lexicon& lexicon) {
    return detail::ExpressionWriter{lexicon}.write(node, slot);
}

}  // namespace beset::grammar
