// The entries of one rule file, as a well-formed layer of a ruleset.
#pragma once

#include <beset/detail/grammar/shorthand_keys.hpp>
#include <beset/detail/json/slot_reader.hpp>

namespace beset::json::detail {

class RuleReader : SlotReader {
    using Use = grammar::Use;

public:
    using SlotReader::SlotReader;

    /// Adds the other entries to the layer that `DeclarationReader` started. The lexicon must have the declared words.
    void read(Value root) {
        const auto read_names = [&](const char* key, Op op) {
            visit_items(root.find(key), [&](Value name) { set_name(add(name, op), name, name.string()); });
        };
        visit_items(root.find("attribution"), [&](Value notice) { read_attribution(notice); });
        read_names("drop", Op::drop);
        read_names("drop-actions", Op::drop_action);
        read_definitions(root);
        visit_items(root.find("also"), [&](Value more) { read_definitions(more.only({"conditions", "features"})); });
        read_section(root.find("actions"), Op::action);
        read_section(root.find("amend"), Op::amend);
        tree_.close(0);
    }

private:
    /// A value that defines an entry.
    struct Record {
        Value value;
        Op op;
        std::string name;
        bool is_feature = false;
        /// If not empty, `value` is the hooks of a feature that this action grants.
        std::string granting_action = {};
    };

    void read_attribution(Value notice) {
        const std::string_view text = grammar::trimmed(read_prose(notice));
        if (same_name(text, "")) notice.fail("an attribution cannot be empty");
        tree_.set_name(add(notice, Op::attribution), text);
    }

    void read_definitions(Value object) {
        read_section(object.find("conditions"), Op::condition);
        read_section(object.find("features"), Op::condition, true);
    }

    /// `has_features` gives each the trait `feature`. The entries that a record defines inline follow its own.
    void read_section(Value section, Op op, bool has_features = false) {
        if (!section) return;
        for (const Value entry : section.members()) {
            read_entry({entry, op, std::string{grammar::trimmed(entry.key())}, has_features});
            while (!inline_records_.empty()) {
                for (const Record& record : std::exchange(inline_records_, {})) read_entry(record);
            }
        }
    }

    void read_entry(const Record& record) {
        const Value value = record.value;
        if (!value.ok()) return;
        const bool is_triggers = !record.granting_action.empty();
        const bool is_rule = record.op == Op::condition && !is_triggers && read_flag(value, "everyone");
        if (is_rule && record.is_feature) value.find("everyone").fail("a feature cannot be a rule for everyone");
        const Op op = is_rule ? Op::rule : record.op;
        const std::size_t node = add(value, op);
        set_name(node, value, record.name);
        if (record.is_feature) add(value, Op::trait, index_of(Trait::feature));
        if (is_triggers) {
            set_name(add(value, Op::granted_by), value, record.granting_action);
            visit_items(value, [&](Value hook) { read_clause(hook, *grammar::get_form(Op::hook), record.name); });
        } else {
            read_clauses(value, op, record.name, true);
        }
        tree_.close(node);
    }

    void read_clauses(Value object, Op entry, const std::string& name, bool outermost) {
        const unsigned use = entry == Op::action ? Use::action : entry == Op::rule ? Use::rule : Use::condition;
        for (const Value member : object.members()) {
            const Form* form = find_form(FormCategory::clause, member.key());
            const grammar::ShorthandKey* shorthand = grammar::find_shorthand_key(member.key());
            if (form != nullptr && (form->use & use) != 0) {
                if ((form->use & Use::many) != 0)
                    visit_items(member, [&](Value one) { read_clause(one, *form, name); });
                else
                    read_clause(member, *form, name);
            } else if (shorthand != nullptr && (shorthand->use & use) != 0) {
                inline_records_.push_back(shorthand->op == Op::hook
                                              ? Record{member, Op::condition, name + "-reaction", true, name}
                                              : Record{member, shorthand->op, name});
            } else if (!outermost ||
                       !(same_name(member.key(), "also") ||
                         (same_name(member.key(), "everyone") && (entry == Op::condition || entry == Op::rule)))) {
                return reject_key(member, use, form != nullptr || shorthand != nullptr);
            }
        }
        if (outermost)
            visit_items(object.find("also"),
                        [&](Value continuation) { read_clauses(continuation, entry, name, false); });
    }

    BESET_COLD static void reject_key(Value member, unsigned use, bool is_valid_elsewhere) {
        const char* entry = use == Use::action ? "an action" : use == Use::rule ? "a rule for everyone" : "a condition";
        if (is_valid_elsewhere)
            return member.fail(make_error(Errc::bad_value, {entry, " cannot have '", member.key(), "'"}), true);
        if (use != Use::action && find_form(FormCategory::effect, member.key()) != nullptr)
            return member.fail(make_error(Errc::bad_value,
                                          {"'", member.key(), "' is an effect; put it in the list under \"effects\""}),
                               true);
        std::vector<std::string_view> keys;
        for (const Form& form : grammar::forms) {
            if (form.category == FormCategory::clause && (form.use & use) != 0) keys.emplace_back(form.name);
        }
        for (const grammar::ShorthandKey& shorthand : grammar::shorthand_keys) {
            if ((shorthand.use & use) != 0) keys.emplace_back(shorthand.name);
        }
        if (use == Use::condition && !same_name(member.key(), "everyone")) keys.emplace_back("everyone");
        member.fail(unknown_among(member.key(), keys, "key"), true);
    }

    void read_clause(Value value, const Form& form, const std::string& entry_name) {
        if (form.op == Op::preset) return read_defaults(value);
        const SlotType first = form.slots()[0].type;
        if (first == SlotType::effects) return read_item(value, FormCategory::effect);
        if (first == SlotType::actions) {
            for (const Value action : value.members()) {
                const std::size_t node = add(action, form.op);
                read_entry({action, Op::action, std::string{grammar::trimmed(action.key())}});
                tree_.close(node);
            }
            return;
        }
        const bool is_object_form = form.slot_count > 1 && (value.is(Type::object) || !form.has_short_form());
        if (!is_object_form && first == SlotType::yes && !value.boolean()) return;
        const std::size_t node = add(value, form.op);
        if (form.op == Op::stacking) tree_.nodes[node].aux = index_of(Stacking::shared);
        read_slots(node, value, form, is_object_form);
        if ((form.op == Op::aura || form.op == Op::zone) && value.find(form.key(0)).is(Type::object)) {
            const Value record = value.find(form.key(0));
            inline_records_.push_back({record, Op::condition, "in-" + entry_name});
            set_name(node, record, inline_records_.back().name);
        }
        if (form.op == Op::hook && (form.use & Use::shorthand) != 0) {
            add(value, Op::each);
            add(value, Op::end);
        }
        tree_.close(node);
    }

    /// An object that maps arguments to their defaults.
    void read_defaults(Value object) {
        for (const Value member : object.members()) {
            const grammar::Token* argument = lexicon_.find(SlotType::arg, member.key());
            if (argument == nullptr) return member.fail(lexicon_.make_unknown_error(SlotType::arg, member.key()), true);
            const std::size_t node = add(member, Op::preset, argument->value);
            const Names values = lexicon_.get_value_names(tree_.nodes[node]);
            if (member.is(Type::string) && !values.empty())
                add(member, Op::number, static_cast<std::int64_t>(member.one_of(values, "value")));
            else
                fill(node, member, SlotType::amount);
            tree_.close(node);
        }
    }

    std::vector<Record> inline_records_;
};

}  // namespace beset::json::detail
