// Reads the slots of the grammar's forms from a rule file: steps, effects, durations and the values of clauses.
#pragma once

#include <fmt/format.h>

#include <beset/detail/grammar/expression_reader.hpp>
#include <beset/detail/json/layer_reader.hpp>

namespace beset::json::detail {

class SlotReader : protected LayerReader {
public:
    SlotReader(const grammar::Lexicon& lexicon, grammar::TreeBuilder& tree, std::vector<Value>& origins)
        : LayerReader{tree, origins}, lexicon_{lexicon} {}

protected:
    using SlotType = grammar::SlotType;
    using Form = grammar::Form;
    using FormCategory = grammar::FormCategory;

    static const Form* find_form(FormCategory category, std::string_view name) {
        const std::uint64_t hash = name_hash(name);
        for (const Form& form : grammar::forms) {
            if (form.hash == hash && form.category == category) return &form;
        }
        return nullptr;
    }

    /// The form that a step, an effect or a clock names: by itself, or as one of its keys.
    static const Form* find_head_form(Value value, FormCategory category) {
        const char* noun = category == FormCategory::step     ? "step"
                           : category == FormCategory::effect ? "effect"
                                                              : "duration";
        const auto unknown = [&](std::string_view token) {
            std::vector<std::string_view> names;
            for (const Form& form : grammar::forms) {
                if (form.category == category) names.emplace_back(form.name);
            }
            return unknown_among(token, names, noun);
        };
        if (value.is(Type::string)) {
            const Form* form = find_form(category, value.string());
            if (form != nullptr && form->slot_count == 0) return form;
            value.fail(form == nullptr
                           ? unknown(value.string())
                           : make_error(Errc::bad_value, {"this ", noun, " is written {\"", form->name, "\": …}"}));
            return nullptr;
        }
        if (!value.is(Type::object) || value.size() == 0) {
            value.expected(category == FormCategory::clock  ? R"(a duration, such as {"rounds": 3})"
                           : category == FormCategory::step ? R"(a step, such as {"harm": "1d4"})"
                                                            : R"(an effect, such as {"disadvantage": "attack"})");
            return nullptr;
        }
        const Form* head = nullptr;
        for (const Value member : value.members()) {
            const Form* form = find_form(category, member.key());
            if (form != nullptr && form->slot_count == 0)
                member.fail(make_error(Errc::bad_value, {"this ", noun, " is written as just \"", form->name, "\""}),
                            true);
            if (form != nullptr && head != nullptr)
                member.fail(make_error(Errc::bad_value,
                                       {"'", head->name, "' and '", form->name, "' each need an object of their own"}),
                            true);
            if (form != nullptr) head = form;
        }
        if (const std::optional<Value> member = head == nullptr ? find_unknown_key(value, category) : std::nullopt)
            member->fail(unknown(member->key()), true);
        else if (head == nullptr)
            value.fail(make_error(Errc::bad_value, {"no key of this object names a kind of ", noun, "; '",
                                                    (*value.members().begin()).key(), "' is only an option of one"}));
        return value.ok() ? head : nullptr;
    }

    /// The first member that no form of `category` has a slot for.
    BESET_COLD static std::optional<Value> find_unknown_key(Value object, FormCategory category) {
        for (const Value member : object.members()) {
            const auto has_key = [&](const Form& form) {
                return form.category == category && slot_for_key(form, member.key()) < form.slot_count;
            };
            if (std::none_of(grammar::forms.begin(), grammar::forms.end(), has_key)) return member;
        }
        return std::nullopt;
    }

    /// `form.slot_count` if there is none.
    static std::size_t slot_for_key(const Form& form, std::string_view key) {
        const std::uint64_t hash = name_hash(key);
        for (std::size_t i = 0; i < form.slot_count; ++i) {
            if (form.slots()[i].type == SlotType::guard && (hash == name_hash("with") || hash == name_hash("unless")))
                return i;
            if (*form.key(i) != '\0' && hash == name_hash(form.key(i))) return i;
        }
        return form.slot_count;
    }

    void read_item(Value value, FormCategory category) {
        if (category == FormCategory::step && value.is(Type::array)) {
            const std::size_t node = add(value, Op::sequence);
            visit_items(value, [&](Value step) { read_item(step, category); });
            return tree_.close(node);
        }
        const Form* form = find_head_form(value, category);
        if (form == nullptr) return;
        if (category == FormCategory::effect) return read_effect(value, *form);
        const std::size_t node = add(value, form->op);
        if (form->slot_count != 0) read_slots(node, value, *form, true);
        tree_.close(node);
    }

    /// Subjects of several kinds make one effect for each kind.
    void read_effect(Value value, const Form& form) {
        std::array<std::uint64_t, index_of(Scope::permits) + 1> masks{};
        const Value subjects = value.find(form.name);
        const Value reversed = value.find("against-bearer");
        const bool against = reversed && reversed.boolean();
        if (subjects.is(Type::array) && subjects.size() == 0) subjects.fail("the list is empty");
        visit_items(subjects, [&](Value name) {
            const grammar::Token* token = subject(name, form);
            if (token == nullptr) return;
            if (against && token->scope != Scope::own_rolls) name.fail("only a roll can be against the bearer");
            masks[index_of(against ? Scope::rolls_against : token->scope)] |= std::uint64_t{1} << token->value;
        });
        for (std::size_t scope = 0; scope < masks.size(); ++scope) {
            if (masks[scope] == 0) continue;
            const std::size_t node = add(value, form.op, static_cast<std::int64_t>(masks[scope]));
            tree_.nodes[node].aux = static_cast<std::uint8_t>(scope);
            read_slots(node, value, form, true);
            tree_.close(node);
        }
    }

    [[nodiscard]] const grammar::Token* subject(Value name, const Form& form) const {
        const std::uint64_t hash = name_hash(name.string());
        for (const grammar::Token& token : lexicon_[SlotType::subjects]) {
            if (token.hash == hash && lexicon_.can_apply(form.op, token)) return &token;
        }
        std::vector<std::string_view> applicable_names;
        for (const grammar::Token& token : lexicon_[SlotType::subjects]) {
            if (lexicon_.can_apply(form.op, token)) applicable_names.emplace_back(token.name);
        }
        Error error = unknown_among(name.string(), applicable_names, "subject");
        if (lexicon_.find(SlotType::subjects, name.string()) != nullptr)
            error.message.replace(0, std::string_view{"unknown subject"}.size(),
                                  fmt::format("'{}' cannot apply to", form.name));
        else if (lexicon_.find(SlotType::qualities, name.string()) != nullptr)
            error.message =
                fmt::format("'{}' is not a subject; narrow one with \"with\": {}", name.string(), quote(name.string()));
        name.fail(error);
        return nullptr;
    }

    /// Operands come first, then options in the order written, then steps. Unless `is_object_form`, `value` is the
    /// first slot's.
    void read_slots(std::size_t node, Value value, const Form& form, bool is_object_form) {
        const auto read_fixed = [&](bool steps) {
            for (std::size_t i = 0; i < form.slot_count && value.ok(); ++i) {
                const grammar::Slot& slot = form.slots()[i];
                if (form.is_option(i) || steps != (slot.type == SlotType::steps)) continue;
                const Value slot_value = !is_object_form ? value
                                         : slot.optional ? value.find(form.key(i))
                                                         : value.at(form.key(i));
                if (slot_value && (is_object_form || i == 0))
                    fill(node, slot_value, slot.type);
                else
                    fill_default(node, value, slot.type);
            }
        };
        if (is_object_form) reject_unknown_keys(value, form);
        read_fixed(false);
        if (is_object_form && value.ok()) {
            for (const Value member : value.members()) {
                const std::size_t i = slot_for_key(form, member.key());
                if (form.is_option(i)) read_option(member, form.slots()[i]);
            }
        }
        read_fixed(true);
    }

    static void reject_unknown_keys(Value object, const Form& form) {
        for (const Value member : object.members()) {
            if (slot_for_key(form, member.key()) < form.slot_count) continue;
            std::vector<std::string_view> keys;
            for (std::size_t i = 0; i < form.slot_count; ++i) {
                keys.emplace_back(form.key(i));
                if (form.slots()[i].type == SlotType::guard) keys.insert(keys.end(), {"unless", "with"});
            }
            return member.fail(unknown_among(member.key(), keys, "key"), true);
        }
    }

    void read_option(Value member, const grammar::Slot& slot) {
        if (slot.type == SlotType::clock) return read_item(member, FormCategory::clock);
        if (slot.type == SlotType::yes && !member.boolean()) return;
        const std::size_t node = add(member, slot.option.value_or(Op::when));
        if (slot.type != SlotType::guard) {
            fill(node, member, slot.type);
        } else if (same_name(member.key(), "with")) {
            std::vector<const grammar::Token*> tokens;
            visit_items(member, [&](Value name) { tokens.push_back(token(name, SlotType::qualities)); });
            if (tokens.empty()) member.fail("the list is empty");
            if (member.ok()) {
                grammar::add_masks(tree_, tokens);
                origins_.resize(tree_.nodes.size(), member);
            }
        } else if (same_name(member.key(), "unless")) {
            add(member, Op::negate);
            read_expression(member, SlotType::test);
            tree_.close(node + 1);
        } else {
            read_expression(member, SlotType::test);
        }
        tree_.close(node);
    }

    [[nodiscard]] const grammar::Token* token(Value name, SlotType type) const {
        const grammar::Token* found = lexicon_.find(type, name.string());
        if (found == nullptr && name.ok()) name.fail(lexicon_.make_unknown_error(type, name.string()));
        return found;
    }

    /// `parent` is the node whose operand it is, which decides the meaning of labels and of the names of values.
    void read_expression(Value value, SlotType type, Node parent = beset::detail::node(Op::when)) {
        if (value.is(Type::string)) {
            const Result<> read = grammar::read_expression(value.string(), type, lexicon_, tree_, &parent);
            if (!read) value.fail(read.error());
            origins_.resize(tree_.nodes.size(), value);
        } else if (value.is(type == SlotType::test ? Type::boolean : Type::number)) {
            add(value, Op::number,
                type == SlotType::test ? int{value.boolean()} : value.integer(-max_amount, max_amount));
        } else if (value.is(Type::boolean) && parent.op == Op::preset && lexicon_.is_boolean(parent)) {
            add(value, Op::number, int{value.boolean()});
        } else {
            value.expected(type == SlotType::test ? "a test, such as \"within(5) and not ranged\""
                                                  : R"(an amount, such as 2 or "1d4 + stacks")");
        }
    }

    void fill_default(std::size_t node, Value origin, SlotType type) {
        Node& head = tree_.nodes[node];
        if (type == SlotType::stack_limit) head.value = grammar::get_default_stack_limit(head.aux);
        if (type == SlotType::stack_count) head.aux = 1;
        if (type == SlotType::amount && (head.op == Op::spends || head.op == Op::spends_uses))
            add(origin, Op::number, 1);
    }

    void fill_word(std::size_t node, Value value, SlotType type) {
        Node& head = tree_.nodes[node];
        if (type == SlotType::tag_token && head.value == index_of(Input::ability)) type = SlotType::ability;
        if (type == SlotType::tag_token && head.value == index_of(Input::skill)) type = SlotType::skill;
        const grammar::Token* found = token(value, type);
        if (found == nullptr) return;
        if (type == SlotType::policy) {
            head.aux = static_cast<std::uint8_t>(found->value);
        } else if (type == SlotType::ability || type == SlotType::skill) {
            add(value, found->op, found->value);
        } else if (type != SlotType::tag_token) {
            head.value = found->value;
        } else {
            const Input input = found->op == Op::type_word    ? Input::type
                                : found->op == Op::place_word ? Input::place
                                                              : Input::stat;
            if (head.value != index_of(input))
                value.fail(
                    "only a type, a place, a stat, an ability or a skill has a default, which must be one of its kind");
            add(value, found->op, found->value);
        }
    }

    void fill(std::size_t node, Value value, SlotType type) {
        if (grammar::is_token(type)) return fill_word(node, value, type);
        if (grammar::is_amount(type) || type == SlotType::test) return read_expression(value, type, tree_.nodes[node]);
        Node& head = tree_.nodes[node];
        // `RuleReader` names an inline condition.
        if ((head.op == Op::aura || head.op == Op::zone) && value.is(Type::object)) return;
        switch (type) {
            case SlotType::condition:
            case SlotType::name: origins_[node] = value; return set_name(node, value, value.string());
            case SlotType::prose: return tree_.set_text(node, read_prose(value));
            case SlotType::priority: head.value = value.integer(-max_priority, max_priority); return;
            case SlotType::stack_limit:
                head.value = value.is(Type::boolean) && value.boolean() ? max_stacks : value.integer(1, max_stacks);
                return;
            case SlotType::stack_count: head.aux = value.integer<std::uint8_t>(1, 255); return;
            case SlotType::spell: head.aux = value.boolean() ? 1 : 0; return;
            case SlotType::clock: return read_item(value, FormCategory::clock);
            case SlotType::step: return read_item(value, FormCategory::step);
            case SlotType::cases:
                if (!value.is(Type::array)) value.expected("a list");
                [[fallthrough]];
            case SlotType::steps: return visit_items(value, [&](Value step) { read_item(step, FormCategory::step); });
            default: return;  // Read along with the node itself.
        }
    }

    const grammar::Lexicon& lexicon_;
};

}  // namespace beset::json::detail
