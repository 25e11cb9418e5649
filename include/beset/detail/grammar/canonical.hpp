// Definitions as canonical text. English omits details, such as the scope of an `as` step; this text does not, so two
// trees with equal text do the same thing.
#pragma once

#include <beset/detail/grammar/english.hpp>

namespace beset::grammar {

/// `name` in lower case, with one hyphen for each run of separators.
inline std::string normalize_name(std::string_view name) {
    std::string normalized;
    for (const char character : name) {
        const bool is_separator = std::string_view{" \t-_"}.find(character) != std::string_view::npos;
        if (!is_separator)
            normalized += character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
        else if (!normalized.empty() && normalized.back() != '-')
            normalized += '-';
    }
    if (normalized.ends_with('-')) normalized.pop_back();
    return normalized;
}

/// An instance's value may be dice.
inline bool may_roll_dice(const Node& amount) {
    return contains_node(amount, [](const Node& node) { return node.op == Op::dice || node.op == Op::value; });
}

class CanonicalWriter {
public:
    /// `english` must outlive it.
    explicit CanonicalWriter(const English& english) : english_{english} {}

    /// `slot` is `SlotType::test` or one of the amounts. Aliases are replaced by primary names.
    [[nodiscard]] std::string write_expression(const Node& expression, SlotType slot) const {
        TreeBuilder copy;
        copy.append(expression);
        for (std::size_t index = 0; index < copy.nodes.size(); ++index) {
            if (copy.nodes[index].text != nullptr) copy.set_text(index, get_name(copy.nodes[index]));
        }
        return grammar::write_expression(copy.nodes[0], slot, english_.lexicon()).text;
    }

    /// The conjunction of `tests`, whatever its order and grouping.
    [[nodiscard]] std::string write_guards(std::vector<const Node*> tests) const {
        std::vector<std::string> conjuncts;
        while (!tests.empty()) {
            const Node* test = tests.back();
            tests.pop_back();
            if (test->op == Op::both)
                tests.insert(tests.end(), {test + 1, after(test + 1)});
            else
                conjuncts.push_back("when(" + write_expression(*test, SlotType::test) + ')');
        }
        std::sort(conjuncts.begin(), conjuncts.end());
        return join(conjuncts);
    }

    /// A clause, a step or an option, without the guards of a clause or the subjects of an effect.
    [[nodiscard]] std::string write_node(const Node& node) const {
        if (node.op == Op::action) return write_action(node);
        const Slot slot = find_first_slot(node.op);
        std::vector<std::string> arguments;
        if (const std::string payload = write_payload(node, slot.type); !payload.empty()) arguments.push_back(payload);
        const bool has_branches = node.op == Op::branch || node.op == Op::ask || node.op == Op::pick;
        for (const Node& child : children(node)) {
            if (is_expression(child.op)) {
                arguments.push_back(write_expression(
                    child, slot.type == SlotType::test && &child == &node + 1 ? SlotType::test : SlotType::amount));
            } else if (has_branches) {
                std::vector<std::string> steps;
                append_steps(steps, child);
                arguments.push_back('[' + join(steps) + ']');
            } else if (!is_option(child.op)) {
                append_steps(arguments, child);
            }
        }
        append_options(arguments, node);
        if (get_info(node.op).category == OpCategory::step && find_child(node, Op::when) != nullptr)
            arguments.push_back(write_guards(English::list_guards(node)));
        return slot.key + (arguments.empty() ? "" : '(' + join(arguments) + ')');
    }

private:
    static std::string join(const std::vector<std::string>& items) { return join_list(items, ", "); }

    /// The first slot of the form of `op`, or the slot that holds the option `op`; its key is the name of `op`.
    static Slot find_first_slot(Op op) {
        if (const Form* form = get_form(op); form != nullptr)
            return {form->name, form->slot_count != 0 ? form->slots()[0].type : SlotType::yes};
        for (const Form& form : forms) {
            for (const Slot& slot : form.slots()) {
                if (slot.option == op) return slot;
            }
        }
        return {};
    }

    [[nodiscard]] std::string get_name(const Node& node) const {
        const Rules& rules = english_.rules();
        const ConditionId id = find_first_slot(node.op).type == SlotType::condition ? rules.find(node.text) : no_id;
        return normalize_name(id != no_id ? rules[id].name : node.text);
    }

    [[nodiscard]] std::string write_payload(const Node& node, SlotType type) const {
        if (is_effect(node.op)) return {};
        const std::string aux = node.aux != 0 ? ", " + std::to_string(node.aux) : "";
        if (node.text != nullptr) {
            const bool is_prose = node.op == Op::demands || type == SlotType::prose;
            std::string quoted = "'";
            for (const char character : is_prose ? node.text : get_name(node))
                quoted.append(character == '\'' ? 2 : 1, character);
            return quoted + "'" + aux;
        }
        if (is_token(type) && type != SlotType::policy) return english_.lexicon().get_token(type, node).name + aux;
        return node.value != 0 ? std::to_string(node.value) + aux : aux;
    }

    /// Nested lists of steps are flattened, and an `end` after another does nothing.
    void append_steps(std::vector<std::string>& steps, const Node& step) const {
        if (step.op == Op::end && !steps.empty() && steps.back() == write_node(step)) return;
        if (step.op != Op::sequence && step.op != Op::does) {
            steps.push_back(write_node(step));
            return;
        }
        for (const Node& child : children(step)) append_steps(steps, child);
    }

    /// Options are evaluated in the order written, which matters only if two of them roll dice.
    void append_options(std::vector<std::string>& arguments, const Node& node) const {
        std::vector<std::string> options;
        int roll_count = 0;
        for (const Node& child : children(node)) {
            const bool is_default = child.op == Op::priority && child.value == 0;
            if (!is_option(child.op) || child.op == Op::when || is_default) continue;
            options.push_back(write_node(child));
            roll_count += may_roll_dice(child) ? 1 : 0;
        }
        if (roll_count < 2) std::sort(options.begin(), options.end());
        arguments.insert(arguments.end(), options.begin(), options.end());
    }

    [[nodiscard]] std::string write_action(const Node& action) const {
        std::vector<std::string> clauses{"action " + get_name(action)};
        if (const std::string guards = write_guards(English::list_guards(action)); !guards.empty())
            clauses.push_back(guards);
        for (const Clause& clause : sort_clauses(action)) {
            const Node& node = *clause.node;
            if (node.op == Op::summary || node.op == Op::ruling || node.op == Op::when) continue;
            append_steps(clauses, node);
            if (const std::string guards = write_guards(English::list_guards(node)); !guards.empty())
                clauses.back() += ' ' + guards;
        }
        return join(clauses);
    }

    const English& english_;
};

}  // namespace beset::grammar
