// Definitions in plain English.
#pragma once

#include <beset/detail/grammar/clauses.hpp>
#include <beset/detail/grammar/english_template.hpp>
#include <beset/detail/grammar/expression_writer.hpp>
#include <beset/detail/grammar/outline.hpp>
#include <beset/rules/tables.hpp>
#include <functional>
#include <unordered_set>

namespace beset::grammar {

class English {
public:
    /// `rules` gives conditions their proper names, and must outlive it.
    explicit English(const Rules& rules) : rules_{&rules}, lexicon_{*rules.vocabulary} {
        for (const Node& node : std::span{rules.code, rules.code->size}) {
            if (node.op == Op::like) action_traits_.insert(node.value);
        }
    }

    [[nodiscard]] const Rules& rules() const { return *rules_; }
    [[nodiscard]] const Lexicon& lexicon() const { return lexicon_; }
    /// Whether some action is `like` the one that `name` names.
    [[nodiscard]] bool is_action_trait(const Node& name) const { return action_traits_.contains(name.value); }

    [[nodiscard]] std::string describe_amount(const Node& node) const {
        return describe_expression(node, false, true, bearer).text;
    }
    /// A sentence that is true when the result of the test is `polarity`.
    [[nodiscard]] std::string describe_test(const Node& node, bool polarity = true) const {
        return describe_expression(node, true, polarity, bearer).text;
    }

    /// `prefix` and all of `tests`; empty if there are none.
    [[nodiscard]] std::string describe_guards(std::span<const Node* const> tests, const char* prefix = "when ",
                                              std::string_view creature = bearer) const {
        std::string out;
        for (const Node* item : tests)
            out +=
                (out.empty() ? prefix : " and ") +
                describe_expression(*item, true, true, creature).parenthesize(tests.size() > 1 ? Precedence::both : 0);
        return out;
    }

    /// An effect, for those of its subjects that are in `subjects`, under `tests` in place of its own guards.
    [[nodiscard]] std::string describe_effect(const Node& node, std::uint64_t subjects,
                                              std::span<const Node* const> tests) const {
        std::string out = expand_form(node, *get_form(node.op), true, bearer, subjects)[0].text;
        if (!tests.empty()) out += ", " + describe_guards(tests);
        if (find_child(node, Op::each) != nullptr) out += " (every instance counts)";
        if (const Node* group = find_child(node, Op::group))
            out += std::string{" (only the best bonus and the worst penalty of the group '"} + group->text + "' count)";
        return out;
    }

    /// With `tests` in place of its own guards.
    [[nodiscard]] Line describe_clause(const Node& node, std::span<const Node* const> tests) const {
        if (is_effect(node.op)) return {describe_effect(node, ~std::uint64_t{0}, tests)};
        const bool is_zero = node.size == 2 && (&node)[1].op == Op::number && (&node)[1].value == 0;
        if (node.op == Op::only_if && is_zero) return {"cannot be applied"};
        if (node.op == Op::max_targets && is_zero) return {"targets only the one who takes it"};
        return expand_form(node, get_clause_form(node), true, bearer, 0, tests)[0];
    }
    [[nodiscard]] Line describe_clause(const Node& node) const { return describe_clause(node, list_guards(node)); }

    /// All the clauses of an action; its summary and rulings only with `prose`. `describe_trait`, if given, returns the
    /// lines below a `like` clause.
    [[nodiscard]] Lines describe_action(const Node& node, bool prose,
                                        const std::function<Lines(const Node&)>& describe_trait = {}) const {
        Lines lines;
        std::vector<Node> steps{beset::detail::node(Op::does)};
        for (const Node& child : children(node)) {
            if (child.op == Op::does) steps.insert(steps.end(), &child + 1, after(&child));
        }
        steps[0].size = static_cast<std::uint32_t>(steps.size());
        for (const Clause& item : sort_clauses(node)) {
            if (item.node->op == Op::does) {
                if (steps[0].size > 1) lines.push_back(describe_clause(steps[0]));
                steps[0].size = 1;
            } else if (prose || (item.node->op != Op::summary && item.node->op != Op::ruling)) {
                lines.push_back(describe_clause(*item.node));
                if (item.node->op == Op::like && describe_trait) lines.back().below = describe_trait(*item.node);
            }
        }
        return lines;
    }

    static std::vector<const Node*> list_guards(const Node& node) {
        std::vector<const Node*> tests;
        for (const Node& child : children(node)) {
            if (child.op == Op::when) tests.push_back(&child + 1);
        }
        return tests;
    }

private:
    static constexpr const char* bearer = "it";
    static constexpr const char* neighbour = "that creature";
    static constexpr std::size_t max_line_length = 150;

    /// Collects the pieces of one form's English. Steps end a line and go below it.
    struct LineSink {
        const English& english;
        const Node& node;
        const Form& form;
        bool polarity;
        std::string_view creature;
        std::uint64_t subjects;
        std::span<const Node* const> tests;
        Lines lines{{}};
        bool ended = false;

        void append_text(std::string_view piece) {
            if (piece.empty()) return;
            if (std::exchange(ended, false)) lines.emplace_back();
            lines.back().text += piece;
        }
        void append_creature(bool possessive) {
            append_text(creature);
            append_text(!possessive ? "" : creature == bearer ? "s" : "'s");
        }

        [[nodiscard]] bool has_slot(std::size_t i) const {
            const SlotType type = form.slots()[i].type;
            const Node* slot_node = find_slot_node(node, form, i);
            if (type == SlotType::guard) return !tests.empty();
            if (form.slots()[i].option == Op::save_negates) return find_child(node, Op::with_save) != nullptr;
            if (type == SlotType::stack_limit) return node.value != get_default_stack_limit(node.aux);
            if (slot_node != nullptr && is_unit_cost(node, *slot_node)) return false;
            return type == SlotType::spell ? node.aux != 0 : slot_node != nullptr;
        }

        void append_slot(std::size_t i) {
            const SlotType type = form.slots()[i].type;
            const Node* slot_node = find_slot_node(node, form, i);
            if (type == SlotType::guard) {
                const bool is_about_neighbour = node.op == Op::each_near;
                append_text(english.describe_guards(tests, node.op == Op::hook || is_about_neighbour ? "if " : "when ",
                                                    is_about_neighbour ? neighbour : bearer));
                return;
            }
            const std::optional<Op> option = form.slots()[i].option;
            if (option == Op::save_negates) return append_text(slot_node != nullptr ? "none" : "half");
            if (option == Op::choice || option == Op::with_concentration)
                return append_text(english.describe_answer(*slot_node, creature));
            if (type < SlotType::step || type > SlotType::cases) {
                append_text(english.describe_slot(*this, type, *slot_node));
                return;
            }
            const std::string_view actor = node.op == Op::each_ally   ? "the ally"
                                           : node.op == Op::each_near ? neighbour
                                                                      : creature;
            Lines steps;
            if (type == SlotType::step && slot_node->op == Op::branch && lines.back().text == "otherwise:") {
                english.add_steps(steps, *slot_node, actor);
                steps[0].text.insert(0, "otherwise, ");
                lines.pop_back();
                lines.insert(lines.end(), steps.begin(), steps.end());
                ended = true;
                return;
            }
            int number = 0;
            for (const Node& step : Siblings{
                     slot_node, slot_node == nullptr ? slot_node : after(type == SlotType::step ? slot_node : &node)}) {
                if (type != SlotType::cases) {
                    english.add_steps(steps, step, actor);
                } else {
                    Lines inner;
                    english.add_steps(inner, step, actor);
                    attach_steps(steps.emplace_back(Line{std::to_string(++number) + ':'}), std::move(inner));
                }
            }
            attach_steps(lines.back(), std::move(steps));
            ended = true;
        }
    };

    /// Short and simple steps stay on the line that introduces them.
    static void attach_steps(Line& line, Lines steps) {
        std::string joined = steps.empty() ? " nothing happens" : "";
        bool simple = true;
        for (const Line& step : steps) {
            simple = simple && step.below.empty() && !step.text.ends_with('.') && !is_digit(step.text[0]);
            joined += (joined.empty() ? " " : ", then ") + step.text;
        }
        if (simple && line.text.size() + joined.size() <= max_line_length)
            line.text += joined + '.';
        else
            line.below = std::move(steps);
    }

    [[nodiscard]] Lines expand_form(const Node& node, const Form& form, bool polarity, std::string_view creature,
                                    std::uint64_t subjects = 0, std::span<const Node* const> tests = {}) const {
        LineSink sink{*this, node, form, polarity, creature, subjects, tests};
        expand(form.english, polarity, sink);
        return std::move(sink.lines);
    }

    void add_steps(Lines& lines, const Node& step, std::string_view creature) const {
        if (step.op == Op::sequence || step.op == Op::on) {
            for (const Node& child : children(step))
                add_steps(lines, child, step.op == Op::on ? describe_role(step, creature) : creature);
        } else if (!is_option(step.op)) {
            for (Line& line : expand_form(step, *get_form(step.op), find_child(step, Op::to) == nullptr, creature, 0,
                                          list_guards(step)))
                lines.push_back(std::move(line));
        }
    }

    [[nodiscard]] const char* get_condition_name(const Node& node) const {
        const ConditionId id = rules_->find(node.text);
        return id != no_id ? (*rules_)[id].name : node.text;
    }

    [[nodiscard]] std::string_view describe_role(const Node& node, std::string_view creature) const {
        if (node.value != index_of(Role::self)) return lexicon_.get_token(SlotType::role, node).english;
        return creature;
    }

    /// "yes", "no" or "yes if …".
    [[nodiscard]] std::string describe_answer(const Node& test, std::string_view creature) const {
        if (test.op == Op::number) return test.value != 0 ? "yes" : "no";
        return "yes if " + describe_expression(test, true, true, creature).text;
    }

    /// For a hook that watches others, the event is about another creature.
    [[nodiscard]] std::string describe_event(const Node& hook) const {
        const Token& event = lexicon_.get_token(SlotType::event, hook);
        std::string text = hook.value >= index_of(Event::first_of_system)
                               ? std::string{"on the event '"} + event.name + "'"
                               : event.english;
        if (find_child(hook, Op::watch_radius) == nullptr) return text;
        for (const std::string_view pronoun : {" its", " it"}) {
            for (std::size_t index = text.find(pronoun); index != std::string::npos;
                 index = text.find(pronoun, index + 1)) {
                const std::size_t end = index + pronoun.size();
                if (end == text.size() || !is_letter(text[end]))
                    return text.replace(index, pronoun.size(),
                                        pronoun == " it" ? " another creature" : " another creature's");
            }
        }
        return text + ", for another creature";
    }

    /// The name of the value that `parent` gives to its stat or argument; empty if it has none.
    [[nodiscard]] std::string_view find_value_name(const Node& parent, const Node& value) const {
        if ((parent.op != Op::preset && parent.op != Op::set_stat) || value.op != Op::number) return {};
        if (parent.op == Op::preset && lexicon_.is_boolean(parent)) return value.value != 0 ? "yes" : "no";
        const Names values = lexicon_.get_value_names(parent);
        const auto index = static_cast<std::size_t>(value.value);
        return index < values.size() ? values[index] : "";
    }

    [[nodiscard]] std::string describe_slot(const LineSink& sink, SlotType type, const Node& slot_node) const {
        if (type == SlotType::role)
            return std::string{sink.creature == bearer && slot_node.value == index_of(Role::self)
                                   ? "the bearer"
                                   : describe_role(slot_node, sink.creature)};
        if (type == SlotType::event) return describe_event(slot_node);
        if (type == SlotType::flag) return std::string{"'"} + lexicon_.get_token(type, slot_node).name + "'";
        if (type == SlotType::tag_token) type = get_tag_type(slot_node);
        if (is_token(type)) return lexicon_.get_token(type, slot_node).english;
        if (is_amount(type)) {
            if (const std::string_view name = find_value_name(sink.node, slot_node); !name.empty())
                return std::string{name};
            const bool later = &slot_node != &sink.node + 1;
            unsigned min_precedence = sink.form.category <= FormCategory::test ? Precedence::sum : 0;
            if (sink.form.category == FormCategory::amount && sink.form.is_operator())
                min_precedence = sink.form.use + (later ? 1 : 0);
            if (sink.node.op == Op::scale || sink.node.op == Op::scale_up) min_precedence = Precedence::atom;
            return describe_expression(slot_node, false, true, sink.creature).parenthesize(min_precedence);
        }
        switch (type) {
            case SlotType::condition: return get_condition_name(slot_node);
            case SlotType::name:
            case SlotType::prose: return slot_node.text;
            case SlotType::priority:
            case SlotType::stack_limit: return std::to_string(slot_node.value);
            case SlotType::stack_count: return std::to_string(slot_node.aux);
            case SlotType::subjects: return describe_subjects(slot_node, sink.subjects);
            case SlotType::rolls:
            case SlotType::qualities: return join_list(list_names(slot_node), " or ");
            case SlotType::test: {
                const bool is_about_neighbour = sink.node.op == Op::any_near || sink.node.op == Op::count_near;
                if (!is_about_neighbour) return describe_expression(slot_node, true, true, sink.creature).text;
                return describe_expression(slot_node, true, true, neighbour).parenthesize(Precedence::comparison);
            }
            case SlotType::clock: return expand_form(slot_node, *get_form(slot_node.op), true, sink.creature)[0].text;
            case SlotType::actions: return slot_node.text;
            case SlotType::amounts: {
                std::string out;
                for (const Node& entry : Siblings{&slot_node, after(&sink.node)})
                    out += (out.empty() ? "" : ", ") +
                           describe_expression(entry, false, true, sink.creature).parenthesize(Precedence::sum);
                return '[' + out + ']';
            }
            default: return {};
        }
    }

    [[nodiscard]] std::vector<std::string> list_names(const Node& mask) const {
        std::vector<std::string> names;
        for (const Token* token : lexicon_.list_tokens(mask)) names.emplace_back(token->english);
        return names;
    }

    [[nodiscard]] std::string describe_subjects(Node effect, std::uint64_t subject_mask) const {
        effect.value &= static_cast<std::int64_t>(subject_mask);
        std::vector<std::string> names = list_names(effect);
        const auto scope = static_cast<Scope>(effect.aux);
        for (std::string& name : names) name = scope == Scope::permits ? "'" + name + "'" : name;
        const std::string all = join_list(names, " and ");
        if (scope == Scope::rolls_against) return all + " rolls against it";
        return scope == Scope::own_rolls ? "its " + all + " rolls" : scope == Scope::stats ? "its " + all : all;
    }

    [[nodiscard]] static Phrase make_sentence(std::string_view subject, bool polarity, const char* yes, const char* no,
                                              std::string_view rest) {
        return {std::string{subject}.append(polarity ? yes : no).append(rest), Precedence::comparison};
    }

    /// Whether `node` reads a distance or a flag of sight, outside any nested `of`.
    static bool reads_relation(const Node& node) {
        if (node.op == Op::of) return false;
        if (node.op == Op::flag) return spatial_flags.has(static_cast<Flag>(node.value));
        for (const Node& child : children(node)) {
            if (reads_relation(child)) return true;
        }
        return node.op == Op::distance;
    }

    [[nodiscard]] Phrase describe_expression(const Node& node, bool test, bool polarity,
                                             std::string_view creature) const {
        const Node* a = &node + 1;
        switch (node.op) {
            case Op::number:
                if (test) return {(node.value != 0) == polarity ? "true" : "false"};
                return {std::to_string(node.value), node.value < 0 ? Precedence::sign : Precedence::atom};
            case Op::negate: return describe_expression(*a, true, !polarity, creature);
            case Op::of: {
                Phrase inner = describe_expression(*a, test, polarity, describe_role(node, creature));
                if (!reads_relation(*a)) return inner;
                inner.text.append(" (between ")
                    .append(creature)
                    .append(" and ")
                    .append(describe_role(node, creature)) += ')';
                return inner;
            }
            case Op::ignoring: {
                const Phrase inner = describe_expression(*a, test, polarity, creature);
                return {inner.parenthesize(test ? Precedence::comparison : Precedence::atom) + " (leaving " +
                            get_condition_name(node) + " aside)",
                        inner.precedence};
            }
            case Op::arg_is: {
                const Names values = lexicon_.get_value_names(node);
                return make_sentence(describe_amount(beset::detail::node(Op::arg, node.value)), polarity, " is ",
                                     " is not ",
                                     node.aux < values.size() ? values[node.aux] : std::to_string(node.aux));
            }
            case Op::flag: {
                const Form form{Op::flag, FormCategory::test, "", {}, lexicon_.get_token(SlotType::flag, node).english};
                return {expand_form(node, form, polarity, creature)[0].text, Precedence::comparison};
            }
            default: break;
        }
        if (const std::optional<Phrase> shorthand = describe_shorthand(node, polarity, creature)) return *shorthand;
        const Form& form = *get_form(node.op);
        if (node.op == Op::both || node.op == Op::either) {
            const bool all = (node.op == Op::both) == polarity;
            // Mixed `and` and `or` always get brackets, as English gives neither precedence.
            const unsigned precedence = all ? Precedence::both : Precedence::either;
            const auto side = [&](const Node& item) {
                const Phrase operand = describe_expression(item, true, polarity, creature);
                return operand.precedence == precedence ? operand.text : operand.parenthesize(Precedence::comparison);
            };
            return {side(*a) + (all ? " and " : " or ") + side(*after(a)), precedence};
        }
        if (form.category == FormCategory::amount && form.is_operator())
            return {expand_form(node, form, polarity, creature)[0].text, form.use};
        if (node.op == Op::typed) return {expand_form(node, form, polarity, creature)[0].text, Precedence::product};
        if (node.op == Op::dice) {
            const auto describe_operand = [&](const Node& operand) {
                const std::string text = describe_expression(operand, false, true, creature).text;
                return operand.op == Op::number ? text : '(' + text + ')';
            };
            return {describe_operand(*a) + 'd' + describe_operand(*after(a))};
        }
        const bool has_operands = form.slot_count > 0 && form.slots()[0].is_operand();
        return {expand_form(node, form, polarity, creature)[0].text, form.category == FormCategory::test
                                                                         ? Precedence::comparison
                                                                     : has_operands ? Precedence::either
                                                                                    : Precedence::atom};
    }

    [[nodiscard]] std::optional<Phrase> describe_shorthand(const Node& node, bool polarity,
                                                           std::string_view creature) const {
        std::vector<std::string> names;
        for (const Node* item : list_alternatives(node)) names.emplace_back(item->text);
        if (!names.empty())
            return make_sentence("the action", polarity, " is one of ", " is none of ", join_list(names, " and "));
        if (node.op == Op::add && after(&node + 1)->op == Op::number && after(&node + 1)->value < 0)
            return Phrase{describe_expression((&node)[1], false, true, creature).parenthesize(Precedence::sum) + " − " +
                              std::to_string(-after(&node + 1)->value),
                          Precedence::sum};
        const Shorthand kind = find_shorthand(node, lexicon_);
        if (kind == Shorthand::none) return std::nullopt;
        const Node &a = (&node)[1], &b = *after(&a);
        const Phrase first = describe_expression(a, false, true, creature),
                     second = describe_expression(b, false, true, creature);
        switch (kind) {
            case Shorthand::minus: return Phrase{"minus " + second.parenthesize(Precedence::sign), Precedence::sign};
            case Shorthand::dice: return Phrase{beset::to_string(get_literal_dice(node))};
            case Shorthand::boolean: return make_sentence(second.text, polarity, " is yes", " is no", "");
            case Shorthand::named:
                return make_sentence(first.text, polarity, " is ", " is not ",
                                     lexicon_.get_value_names(a)[static_cast<std::size_t>(b.value)]);
            case Shorthand::reversed:
                return make_sentence(second.parenthesize(Precedence::sum), polarity,
                                     node.op == Op::less ? " is more than " : " is at least ",
                                     node.op == Op::less ? " is at most " : " is less than ", first.text);
            default: return std::nullopt;
        }
    }

    const Rules* rules_;
    Lexicon lexicon_;
    std::unordered_set<std::int64_t> action_traits_;  ///< Name hashes.
};

}  // namespace beset::grammar
