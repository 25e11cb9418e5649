// Converts the entries of a compiled ruleset to the objects of a rule file.
#pragma once

#include <beset/detail/grammar/clauses.hpp>
#include <beset/detail/grammar/declarations.hpp>
#include <beset/detail/grammar/expression_writer.hpp>
#include <beset/detail/json/layout.hpp>
#include <beset/rules/tables.hpp>
#include <unordered_set>

namespace beset::json {

namespace detail {

inline Output write_declaration(const grammar::DeclaredWord& word) {
    Output kind = Output::string(grammar::word_kind_names[index_of(word.kind)]);
    if (word.kind != WordKind::argument && word.kind != WordKind::stat && word.kind != WordKind::budget) return kind;
    Output object = Output::object().add("kind", std::move(kind));
    if (word.kind == WordKind::budget) {
        if (word.level_count != 0) object.add("levels", Output::number(word.level_count));
        object.add("per", Output::string(period_names[index_of(word.period)]));
        object.add("default", Output::number(word.fallback));
    } else if (word.notation == Notation::boolean) {
        object.add("boolean", Output::boolean(true)).add("default", Output::boolean(word.fallback != 0));
    } else if (word.notation == Notation::word) {
        Output values = Output::list();
        for (const char* name : word.words) values.add(Output::string(name));
        object.add("values", std::move(values));
        object.add("default", Output::string(word.words[static_cast<std::size_t>(word.fallback)]));
    } else {
        object.add("min", Output::number(word.minimum)).add("max", Output::number(word.maximum));
        object.add("default", Output::number(word.fallback));
    }
    return object;
}

class RuleWriter {
    using SlotType = grammar::SlotType;
    using Form = grammar::Form;

public:
    explicit RuleWriter(const Vocabulary& vocabulary) : lexicon_{vocabulary} {}

    /// Clauses of one form share a key. Where their order forbids that, the rest go on in objects under "also".
    /// It omits the trait `feature`, which the section gives.
    [[nodiscard]] Output entry(const Node& node) const {
        std::vector<grammar::Clause> clauses = grammar::sort_clauses(node);
        std::erase_if(clauses, [](const grammar::Clause& item) { return grammar::is_feature_trait(*item.node); });
        std::vector<Output> objects{Output::object()};
        if (node.op == Op::rule) objects[0].add("everyone", Output::boolean(true));
        std::unordered_set<const Form*> used;
        for (const grammar::Clause *next = clauses.data(), *last = next + clauses.size(); next != last;) {
            const Form& form = *next->form;
            if (!used.insert(&form).second) {
                used = {&form};
                objects.push_back(Output::object());
            }
            objects.back().add(form.name, run(next, last));
        }
        Output continuations = Output::list();
        for (std::size_t i = 1; i < objects.size(); ++i) continuations.add(std::move(objects[i]));
        if (continuations.size() != 0) objects[0].add("also", std::move(continuations));
        return std::move(objects[0]);
    }

private:
    /// The value of one key, from as many clauses as it can hold.
    Output run(const grammar::Clause*& next, const grammar::Clause* last) const {
        const Form& form = *next->form;
        const SlotType first = form.slots()[0].type;
        Output all = first == SlotType::actions || form.op == Op::preset ? Output::object() : Output::list();
        std::unordered_set<std::int64_t> names;
        for (; next != last && next->form == &form; ++next) {
            const Node& node = *next->node;
            if (first == SlotType::actions) {
                const Node& action = (&node)[1];
                if (!names.insert(action.value).second) break;
                all.add(action.text, entry(action));
            } else if (form.op == Op::preset) {
                if (!names.insert(node.value).second) break;
                all.add(lexicon_.get_token(SlotType::arg, node).name,
                        write_operand(node, SlotType::amount, (&node)[1]));
            } else if (first == SlotType::steps) {
                for (const Node& child : children(node)) all.add(item(child));
            } else {
                all.add(first == SlotType::effects ? item(node) : clause(node, form));
            }
        }
        const bool always_listed = form.op == Op::includes || form.op == Op::alias || form.op == Op::trait ||
                                   form.op == Op::note || form.op == Op::ruling || form.op == Op::preset ||
                                   &form == grammar::get_form(Op::hook) || first >= SlotType::steps;
        return always_listed ? all : std::move(all).or_only_item();
    }

    [[nodiscard]] Output clause(const Node& node, const Form& form) const {
        Output all = slots(node, form);
        if (form.slots()[0].type == SlotType::yes) return all.size() == 0 ? Output::boolean(true) : all;
        return form.has_short_form() ? std::move(all).or_only_item() : all;
    }

    /// A step, an effect or a clock.
    [[nodiscard]] Output item(const Node& node) const {
        if (node.op == Op::sequence) return items(&node + 1, after(&node));
        const Form& form = *grammar::get_form(node.op);
        return form.slot_count == 0 ? Output::string(form.name) : slots(node, form);
    }

    [[nodiscard]] Output items(const Node* first, const Node* last) const {
        Output all = Output::list();
        for (const Node& node : Siblings{first, last}) {
            if (!is_option(node.op)) all.add(item(node));
        }
        return all;
    }

    /// Options go in the order of the tree, which is the order that their dice are rolled in; steps go last.
    [[nodiscard]] Output slots(const Node& node, const Form& form) const {
        std::vector<std::pair<std::ptrdiff_t, std::size_t>> order;
        for (std::size_t i = 0; i < form.slot_count; ++i) {
            const SlotType type = form.slots()[i].type;
            const Node* slot_node = grammar::find_slot_node(node, form, i);
            if (type == SlotType::steps || type == SlotType::cases || (type == SlotType::step && slot_node != nullptr))
                order.emplace_back(i == 0 ? 0 : node.size, i);
            else if (slot_node != nullptr && !is_default(node, form, type, *slot_node))
                order.emplace_back(form.is_option(i) ? slot_node - &node : 0, i);
        }
        std::sort(order.begin(), order.end());
        Output object = Output::object();
        for (const auto& [position, i] : order) {
            const SlotType type = form.slots()[i].type;
            const Node* slot_node = grammar::find_slot_node(node, form, i);
            if (type == SlotType::guard)
                add_guards(object, node);
            else if (slot_node == nullptr)
                object.add(form.key(i), Output::list());
            else
                object.add(form.key(i), value(node, type, *slot_node));
        }
        return object;
    }

    static bool is_default(const Node& node, const Form& form, SlotType type, const Node& slot_node) {
        switch (type) {
            case SlotType::reversed: return node.aux != index_of(Scope::rolls_against);
            case SlotType::spell: return node.aux == 0;
            case SlotType::period: return node.value == index_of(Period::long_rest);
            case SlotType::stack_count: return node.aux == 1;
            case SlotType::stack_limit:
                return form.slot_count > 1 && node.value == grammar::get_default_stack_limit(node.aux);
            case SlotType::yes: return &slot_node == &node;
            default: return grammar::is_unit_cost(node, slot_node);
        }
    }

    [[nodiscard]] Output value(const Node& node, SlotType type, const Node& slot_node) const {
        if (type == SlotType::tag_token) type = grammar::get_tag_type(slot_node);
        if (grammar::is_token(type)) return Output::string(lexicon_.get_token(type, slot_node).name);
        if (grammar::is_text(type)) return Output::string(slot_node.text);
        if (grammar::is_amount(type) || type == SlotType::test) return write_operand(node, type, slot_node);
        switch (type) {
            case SlotType::stack_limit:
                return slot_node.value == max_stacks && slot_node.aux == index_of(Stacking::shared)
                           ? Output::boolean(true)
                           : Output::number(slot_node.value);
            case SlotType::priority: return Output::number(slot_node.value);
            case SlotType::stack_count: return Output::number(slot_node.aux);
            case SlotType::subjects: return tokens(slot_node);
            case SlotType::clock:
            case SlotType::step: return item(slot_node);
            case SlotType::steps: return items(&slot_node, after(&node)).or_only_item();
            case SlotType::cases: return items(&slot_node, after(&node));
            default: return Output::boolean(true);
        }
    }

    [[nodiscard]] Output write_operand(const Node& parent, SlotType type, const Node& operand) const {
        if (type == SlotType::test || operand.op != Op::number)
            return Output::string(grammar::write_expression(operand, type, lexicon_).text);
        if (parent.op != Op::preset) return Output::number(operand.value);
        if (lexicon_.is_boolean(parent)) return Output::boolean(operand.value != 0);
        const Names values = lexicon_.get_value_names(parent);
        const auto index = static_cast<std::size_t>(operand.value);
        return index < values.size() ? Output::string(values[index]) : Output::number(operand.value);
    }

    [[nodiscard]] Output tokens(const Node& mask) const {
        Output all = Output::list();
        for (const grammar::Token* token : lexicon_.list_tokens(mask)) all.add(Output::string(token->name));
        return std::move(all).or_only_item();
    }

    void add_guards(Output& object, const Node& node) const {
        grammar::TreeBuilder rest;
        bool with = false;
        for (const Node& guard : children(node)) {
            if (guard.op != Op::when) continue;
            const Node& test = (&guard)[1];
            const Form* test_form = grammar::get_form(test.op);
            if (!with && test_form != nullptr && test_form->slot_list[0].type == SlotType::qualities) {
                with = true;
                object.add("with", tokens(test));
            } else {
                rest.append(test);
                if (rest.nodes.size() != test.size) rest.wrap(0, Op::both);
            }
        }
        if (rest.nodes.empty()) return;
        const bool unless = rest.nodes[0].op == Op::negate;
        object.add(
            unless ? "unless" : "when",
            Output::string(grammar::write_expression(rest.nodes[unless ? 1 : 0], SlotType::test, lexicon_).text));
    }

    grammar::Lexicon lexicon_;
};

/// Adds the conditions, standing rules and features of `rules` to `file`, and returns the sections that must follow
/// under "also" to keep their order, which is that of their hooks.
inline Output write_definitions(const Rules& rules, const RuleWriter& writer, Output& file) {
    struct Sections {
        Output conditions = Output::object();
        Output features = Output::object();
    };
    std::vector<Sections> runs(1);
    for (const Node& entry : children(*rules.code)) {
        if (entry.op != Op::condition && entry.op != Op::rule) continue;
        const bool is_feature = contains_node(entry, grammar::is_feature_trait);
        if (!is_feature && runs.back().features.size() != 0) runs.emplace_back();
        (is_feature ? runs.back().features : runs.back().conditions).add(entry.text, writer.entry(entry));
    }
    Output continuations = Output::list();
    for (Sections& run : runs) {
        Output continuation = Output::object();
        Output& target = &run == runs.data() ? file : continuation;
        target.add("conditions", std::move(run.conditions));
        if (run.features.size() != 0) target.add("features", std::move(run.features));
        if (continuation.size() != 0) continuations.add(std::move(continuation));
    }
    return continuations;
}

}  // namespace detail

}  // namespace beset::json
