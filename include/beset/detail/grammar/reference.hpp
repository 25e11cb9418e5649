// The grammar and the systems' words as a reference page.
#pragma once

#include <beset/detail/grammar/english_template.hpp>
#include <beset/detail/grammar/event_table.hpp>
#include <beset/detail/grammar/lexicon.hpp>
#include <beset/detail/grammar/outline.hpp>
#include <beset/detail/grammar/shorthand_keys.hpp>

namespace beset::grammar {

namespace detail {

/// "AMOUNT": what stands for a slot in a synopsis.
inline std::string get_placeholder(const Form& form, std::size_t slot) {
    const SlotType type = form.slots()[slot].type;
    if (form.is_operator()) return slot == 0 ? "A" : "B";
    const bool has_equal_keys = form.slot_count == 2 && std::string_view{form.slots()[0].key} == form.slots()[1].key;
    if (has_equal_keys) return slot == 0 ? "A" : "B";
    if (form.slots()[slot].option == Op::choice) return "ANSWER";
    if (type == SlotType::test || type == SlotType::guard) return "TEST";
    if (type == SlotType::flag) return "FLAG";
    if (type == SlotType::instance_flag && form.category == FormCategory::step) return "INSTANCE-FLAG";
    if (form.slots()[slot].option == Op::to) return "TARGET";
    if (std::string_view{form.slots()[slot].key} == "within") return "RADIUS";
    if (form.slots()[slot].option == Op::with_dc) return "DC";
    if (type == SlotType::condition) return form.slots()[slot].option == Op::without ? "PART" : "CONDITION";
    if (type >= SlotType::step && type <= SlotType::cases) return form.slots()[slot].optional ? "OTHER-STEPS" : "STEPS";
    if (type == SlotType::clock) return "DURATION";
    if (type == SlotType::place_amount) return "PLACE";
    std::string name =
        type == SlotType::event || type == SlotType::role ? Lexicon::get_noun(type) : form.slots()[slot].key;
    if (form.category > FormCategory::test && name.size() == 2) name = "amount";
    for (char& c : name) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return name;
}

inline bool is_switch(SlotType type) {
    return type == SlotType::yes || type == SlotType::spell || type == SlotType::reversed;
}

struct PlaceholderSink {
    const Form& form;
    std::string out = {};

    void append_text(std::string_view piece) { out.append(piece.starts_with("otherwise") ? "; " : "").append(piece); }
    void append_creature(bool possessive) { out += possessive ? "its" : "it"; }
    [[nodiscard]] bool has_slot(std::size_t i) const { return form.slots()[i].option != Op::to || form.op == Op::take; }
    void append_slot(std::size_t i) {
        const SlotType type = form.slots()[i].type;
        if (form.slots()[i].option == Op::save_negates) out += "half, or with \"save-negates\" for none";
        if (!is_switch(type))
            out += (type == SlotType::guard ? "when " : out.ends_with(':') ? " " : "") + get_placeholder(form, i);
    }
};

}  // namespace detail

/// A form's English with its slots in capitals.
inline std::string describe_form(const Form& form) {
    if (form.op == Op::hook && (form.use & Use::shorthand) == 0)
        return "At EVENT, if TEST holds, STEPS run; with \"each\", once for each instance. With \"within\", the event "
               "is "
               "another creature's. It must pay \"spends\" and \"uses\", and with \"choice\" the bearer is asked";
    if (form.op == Op::like) return "Has the clauses of ACTION before its own, and counts as it";
    if (form.op == Op::preset) return "An ARGUMENT that the request leaves out has this VALUE";
    if (form.category == FormCategory::clause && form.slot_count == 1 && std::string_view{form.english} == "{0}")
        return form.op == Op::summary ? "One line about it"
               : form.op == Op::trait ? "It has the TRAIT"
                                      : "It has the EFFECT while it is in force";
    detail::PlaceholderSink sink{form};
    expand(form.english, true, sink);
    for (std::size_t i = 0; i < form.slot_count; ++i) {
        if (!sink.has_slot(i)) sink.out += "; with \"to\", TARGET is the recipient";
    }
    return form.category <= FormCategory::suffix ? sink.out : capitalize(sink.out);
}

/// How a form is written, with `?` after each optional key. The options that all effects share are left out.
inline std::string write_synopsis(const Form& form) {
    const auto slot = [&](std::size_t i) { return detail::get_placeholder(form, i); };
    const std::string name = form.name;
    if (form.category == FormCategory::suffix) return slot(1) + ' ' + name + ' ' + slot(0);
    if (form.op == Op::preset) return '"' + name + "\": {ARGUMENT: VALUE}";
    if (form.category == FormCategory::clause && form.slot_count == 1 && form.slots()[0].type == SlotType::yes)
        return '"' + name + "\": true";
    if (form.is_operator()) return form.slot_count == 1 ? name + " A" : "A " + name + " B";
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < form.slot_count; ++i) {
        const Slot& current = form.slots()[i];
        if (form.category <= FormCategory::test || (form.category == FormCategory::clause && form.slot_count == 1))
            parts.push_back(slot(i));
        else if (*form.key(i) != '\0' && (form.category != FormCategory::effect || !current.optional))
            parts.push_back('"' + (form.key(i) + std::string{current.optional ? "\"?: " : "\": "}) +
                            (detail::is_switch(current.type) ? "true" : slot(i)));
    }
    const std::string all = join_list(parts, ", ");
    if (form.category <= FormCategory::test) return parts.empty() ? name : name + '(' + all + ')';
    if (form.slot_count == 1 && form.slots()[0].type == SlotType::actions)
        return '"' + name + "\": {ACTION: {CLAUSES}}";
    if (form.category == FormCategory::clause)
        return '"' + name + "\": " + (form.slot_count == 1 ? all : '{' + all + '}');
    return parts.empty() ? '"' + name + '"' : '{' + all + '}';
}

/// Markdown tables of every form, and of the words of the engine and of `systems`.
inline std::string reference(std::span<const Vocabulary* const> systems) {
    std::string out;
    const auto append_table = [&](const char* title, FormCategory category, unsigned use) {
        out.append("\n## ").append(title).append("\n\n| Written | Meaning |\n|---|---|\n");
        for (const Form& form : forms) {
            if (form.category != category || (use != 0 && (form.use & use) == 0)) continue;
            const bool many = category == FormCategory::clause && (form.use & Use::many) != 0;
            out += "| `" + write_synopsis(form) + (many ? "` … | " : "` | ") +
                   escaped(describe_form(form), Markup::markdown) + " |\n";
        }
        for (const ShorthandKey& key : shorthand_keys) {
            if ((key.use & use) == 0) continue;
            out.append("| `\"").append(key.name).append(key.op == Op::hook ? "\": HOOK` … | " : "\": {CLAUSES}` | ");
            out.append(key.english).append(" |\n");
        }
    };
    append_table("Clauses of a condition", FormCategory::clause, Use::condition);
    append_table("Clauses of an action", FormCategory::clause, Use::action);
    append_table("Effects", FormCategory::effect, 0);
    append_table("Steps", FormCategory::step, 0);
    append_table("Durations", FormCategory::clock, 0);
    append_table("Amounts", FormCategory::amount, 0);
    append_table("Tests", FormCategory::test, 0);
    append_table("After an amount or a test", FormCategory::suffix, 0);

    const Vocabulary empty_vocabulary{.rolls = {},
                                      .abilities = only_none,
                                      .skills = only_none,
                                      .types = only_none,
                                      .places = only_none,
                                      .permits = {},
                                      .events = {},
                                      .stats = {},
                                      .args = {}};
    const Lexicon engine{empty_vocabulary};
    out += "\n## Events\n\n" + write_event_table(engine, false);
    for (const auto& [type, title] : {std::pair{SlotType::flag, "Flags"},
                                      {SlotType::role, "Roles"},
                                      {SlotType::input, "Inputs"},
                                      {SlotType::policy, "Stacking policies"},
                                      {SlotType::trait, "Traits"},
                                      {SlotType::period, "Periods"}}) {
        out.append("\n## ").append(title).append("\n\n| Word | Meaning |\n|---|---|\n");
        for (const Token& token : engine[type])
            out += std::string{"| `"} + token.name + "` | " +
                   describe_form({Op::flag, FormCategory::test, "", {}, token.english}) + " |\n";
    }
    for (const Vocabulary* system : systems) {
        const Lexicon lexicon{*system};
        out.append("\n## Words of ").append(system->system).append("\n\n| Kind | Words |\n|---|---|\n");
        for (const SlotType type :
             {SlotType::roll, SlotType::ability, SlotType::skill, SlotType::type, SlotType::place, SlotType::stat,
              SlotType::arg, SlotType::permit, SlotType::budget, SlotType::event}) {
            std::vector<std::string> names;
            for (const Token& token : lexicon[type]) {
                if (type != SlotType::permit && engine.find(type, token.name) != nullptr) continue;
                const Names values = lexicon.get_value_names(beset::detail::node(token.op, token.value));
                names.push_back('`' + (token.name + std::string{"`"}) +
                                (values.empty() ? "" : " (" + join_list({values.begin(), values.end()}, ", ") + ')'));
            }
            if (!names.empty())
                out += std::string{"| "} + Lexicon::get_noun(type) + " | " + join_list(names, ", ") + " |\n";
        }
        if (!system->events.empty()) out += '\n' + write_event_table(lexicon, true);
    }
    return out;
}

}  // namespace beset::grammar
