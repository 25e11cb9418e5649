// Generates the JSON Schema of rule files from the grammar table.
#pragma once

#include <fmt/format.h>

#include <beset/detail/grammar/reference.hpp>
#include <beset/detail/grammar/shorthand_keys.hpp>
#include <beset/json/rule_writer.hpp>

namespace beset::json {

namespace detail {

class SchemaWriter {
    using SlotType = grammar::SlotType;
    using Form = grammar::Form;
    using FormCategory = grammar::FormCategory;
    using Use = grammar::Use;

public:
    explicit SchemaWriter(std::span<const Vocabulary* const> systems) {
        for (const Vocabulary* system : systems) lexicons_.emplace_back(*system);
    }

    [[nodiscard]] Output schema() const {
        Output systems = Output::list();
        for (const grammar::Lexicon& lexicon : lexicons_) systems.add(Output::string(lexicon.vocabulary().system));
        Output keys = Output::object();
        keys.add("$schema", make_type("string"))
            .add("version", described(integer(1, rules_version), "From 2, a finding of lint is an error."))
            .add("name", described(ref("name"), "By default, the file's name."))
            .add("attribution",
                 described(one_or_list(make_type("string")), "Licence notices that accompany the rules."))
            .add("system", described(Output::object().add("enum", std::move(systems)), "Start from nothing."))
            .add("extends",
                 described(make_type("string"), "A shipped ruleset, or the path of a rule file from this one."))
            .add("use", described(one_or_list(ref("name")), "Packs to lay over what it extends."))
            .add("declare", described(map_of("declaration"), "Words to add to those of the system."))
            .add("drop", described(one_or_list(ref("name")), "Conditions to take out."))
            .add("drop-actions", described(one_or_list(ref("name")), "Actions to take out."))
            .add("conditions", described(map_of("condition"), "Conditions to add or replace."))
            .add("features", described(map_of("condition"), "Features to add or replace."))
            .add("also",
                 described(
                     one_or_list(closed(
                         Output::object().add("conditions", map_of("condition")).add("features", map_of("condition")))),
                     "More conditions and features, after these."))
            .add("actions", described(map_of("action"), "Actions for everyone, to add or replace."))
            .add("amend", described(map_of("condition"), "Clauses to add to conditions."));
        return Output::object()
            .add("$schema", Output::string("http://json-schema.org/draft-07/schema#"))
            .add("title", Output::string("A beset rule file"))
            .add("type", Output::string("object"))
            .add("properties", std::move(keys))
            .add("additionalProperties", Output::boolean(false))
            .add("required", strings({"version"}))
            .add("oneOf", Output::list()
                              .add(Output::object().add("required", strings({"system"})))
                              .add(Output::object().add("required", strings({"extends"}))))
            .add("definitions", definitions());
    }

private:
    static Output strings(const std::vector<std::string_view>& all) {
        Output list = Output::list();
        for (const std::string_view one : all) list.add(Output::string(one));
        return list;
    }
    static Output make_type(const char* name) { return Output::object().add("type", Output::string(name)); }
    static Output ref(std::string name) {
        std::replace(name.begin(), name.end(), ' ', '-');
        return Output::object().add("$ref", Output::string(fmt::format("#/definitions/{}", name)));
    }
    static Output either(Output a, Output b) {
        return Output::object().add("anyOf", Output::list().add(std::move(a)).add(std::move(b)));
    }
    /// `words`, which an editor suggests, or any name, which a file may have declared.
    static Output allow_declared(Output words) { return either(std::move(words), ref("name")); }
    static Output list_of(Output item) { return make_type("array").add("items", std::move(item)); }
    static Output one_or_list(const Output& item) { return either(item, list_of(item)); }
    static Output map_of(const char* entry) { return make_type("object").add("additionalProperties", ref(entry)); }
    static Output described(Output schema, std::string_view text) {
        return std::move(schema).add("description", Output::string(text));
    }
    static Output integer(int min_value, int max_value) {
        return make_type("integer").add("minimum", Output::number(min_value)).add("maximum", Output::number(max_value));
    }
    static Output closed(Output keys) {
        return make_type("object")
            .add("properties", std::move(keys))
            .add("additionalProperties", Output::boolean(false));
    }

    /// The words of every system that `predicate` accepts.
    template <class Predicate>
    [[nodiscard]] Output tokens(SlotType type, Predicate predicate) const {
        std::vector<std::string_view> names;
        for (const grammar::Lexicon& lexicon : lexicons_) {
            for (const grammar::Token& token : lexicon[type]) {
                if (predicate(lexicon, token) && std::find(names.begin(), names.end(), token.name) == names.end())
                    names.emplace_back(token.name);
            }
        }
        return Output::object().add("enum", strings(names));
    }
    [[nodiscard]] Output tokens(SlotType type) const {
        return tokens(type, [](const grammar::Lexicon& /*lexicon*/, const grammar::Token& /*token*/) { return true; });
    }

    /// Effects that take the same subjects share one list of them, named for the first.
    static const Form& find_first_similar(const Form& effect) {
        return *std::find_if(grammar::forms.begin(), grammar::forms.end(), [&](const Form& form) {
            const auto alike = [&](Scope scope) {
                return is_valid_scope(form.op, scope) == is_valid_scope(effect.op, scope);
            };
            return form.category == FormCategory::effect && alike(Scope::own_rolls) && alike(Scope::stats) &&
                   alike(Scope::permits);
        });
    }

    [[nodiscard]] Output definitions() const {
        Output all = Output::object();
        all.add("condition", entry(Use::condition, "condition")).add("action", entry(Use::action, "action"));
        all.add("effect", items(FormCategory::effect))
            .add("step", items(FormCategory::step))
            .add("duration", items(FormCategory::clock));
        all.add("name", make_type("string")
                            .add("minLength", Output::number(1))
                            .add("maxLength", Output::number(grammar::max_name_size)));
        all.add("amount", described(either(make_type("integer"), make_type("string")),
                                    "A number, or an expression such as 1d4 + 2 * stacks."));
        all.add("test", described(either(make_type("boolean"), make_type("string")),
                                  "An expression such as within(5) and not ranged."));
        all.add("quality", allow_declared(tokens(SlotType::qualities)));
        for (const SlotType type : {SlotType::role, SlotType::roll, SlotType::event, SlotType::trait, SlotType::local,
                                    SlotType::flag, SlotType::period})
            all.add(grammar::Lexicon::get_noun(type), tokens(type));
        for (const SlotType type : {SlotType::stat, SlotType::permit, SlotType::budget, SlotType::tag_token})
            all.add(grammar::Lexicon::get_noun(type), allow_declared(tokens(type)));
        all.add("instance-flag", ref("name"));
        all.add("input", described(allow_declared(tokens(SlotType::input)), "An input, or an instance flag."));
        all.add("declaration", make_declaration());
        all.add("stacking-policy", tokens(SlotType::policy));
        for (const Form& form : grammar::forms) {
            if (form.category != FormCategory::effect || &find_first_similar(form) != &form) continue;
            all.add(fmt::format("subject-of-{}", form.name),
                    allow_declared(
                        tokens(SlotType::subjects, [&](const grammar::Lexicon& lexicon, const grammar::Token& token) {
                            return lexicon.can_apply(form.op, token);
                        })));
        }
        return all;
    }

    static Output make_declaration() {
        const Output kind = Output::object().add(
            "enum", strings({std::begin(grammar::word_kind_names), std::end(grammar::word_kind_names)}));
        const Output number = integer(-max_amount, max_amount);
        Output keys = Output::object();
        keys.add("kind", kind)
            .add("min", number)
            .add("max", number)
            .add("boolean", make_type("boolean"))
            .add("values", one_or_list(ref("name")))
            .add("levels", integer(1, max_budget_levels))
            .add("per", ref("period"))
            .add("default", either(number, either(make_type("boolean"), ref("name"))));
        return either(kind, closed(std::move(keys)).add("required", strings({"kind"})));
    }

    static Output entry(unsigned use, const char* name) {
        Output keys = Output::object();
        if (use == Use::condition)
            keys.add("everyone", described(make_type("boolean"), "A standing rule, in force for every creature."));
        for (const Form& form : grammar::forms) {
            if (form.category != FormCategory::clause || (form.use & use) == 0) continue;
            Output one = form.op == Op::preset   ? make_type("object").add("additionalProperties",
                                                                           either(ref("amount"), make_type("boolean")))
                         : form.slot_count == 1  ? value(form, 0)
                         : form.has_short_form() ? either(value(form, 0), slots(form))
                                                 : slots(form);
            keys.add(form.name,
                     described((form.use & Use::many) != 0 ? one_or_list(one) : one, grammar::describe_form(form)));
        }
        for (const grammar::ShorthandKey& key : grammar::shorthand_keys) {
            if ((key.use & use) == 0) continue;
            keys.add(key.name, described(key.op == Op::hook ? one_or_list(slots(*grammar::get_form(Op::hook)))
                                                            : ref(key.op == Op::action ? "action" : "condition"),
                                         key.english));
        }
        return closed(std::move(keys).add("also", described(one_or_list(ref(name)), "More clauses, after these.")));
    }

    static Output items(FormCategory category) {
        Output all = Output::list();
        for (const Form& form : grammar::forms) {
            if (form.category == category)
                all.add(described(
                    form.slot_count == 0 ? Output::object().add("const", Output::string(form.name)) : slots(form),
                    grammar::describe_form(form)));
        }
        if (category == FormCategory::step) all.add(list_of(ref("step")));
        return Output::object().add("anyOf", std::move(all));
    }

    static Output slots(const Form& form) {
        Output keys = Output::object();
        std::vector<std::string_view> required;
        for (std::size_t i = 0; i < form.slot_count; ++i) {
            if (*form.key(i) != '\0') keys.add(form.key(i), value(form, i));
            if (form.slots()[i].type == SlotType::guard)
                keys.add("unless", ref("test")).add("with", one_or_list(ref("quality")));
            if (!form.slots()[i].optional) required.emplace_back(form.key(i));
        }
        return closed(std::move(keys)).add("required", strings(required));
    }

    static Output value(const Form& form, std::size_t slot) {
        const SlotType type = form.slots()[slot].type;
        if (grammar::is_token(type)) return ref(grammar::Lexicon::get_noun(type));
        if (grammar::is_amount(type)) return ref("amount");
        if (slot == 0 && (form.op == Op::aura || form.op == Op::zone)) return either(ref("name"), ref("condition"));
        switch (type) {
            case SlotType::condition:
            case SlotType::name: return ref("name");
            case SlotType::prose: return make_type("string");
            case SlotType::priority: return integer(-max_priority, max_priority);
            case SlotType::stack_limit:
                return either(integer(1, max_stacks), Output::object().add("const", Output::boolean(true)));
            case SlotType::stack_count: return integer(1, 255);
            case SlotType::subjects:
                return one_or_list(ref(fmt::format("subject-of-{}", find_first_similar(form).name)));
            case SlotType::test:
            case SlotType::guard: return ref("test");
            case SlotType::clock: return ref("duration");
            case SlotType::step:
            case SlotType::steps: return ref("step");
            case SlotType::cases: return list_of(ref("step"));
            case SlotType::effects: return ref("effect");
            case SlotType::actions: return map_of("action");
            default: return make_type("boolean");
        }
    }

    std::vector<grammar::Lexicon> lexicons_;
};

}  // namespace detail

}  // namespace beset::json
