// Amounts and tests from text: "-2 * stacks", "1d4", "within(5) and not ranged".
#pragma once

#include <beset/detail/compiler/dice_nodes.hpp>
#include <beset/detail/grammar/lexicon.hpp>
#include <beset/detail/grammar/tree_builder.hpp>
#include <beset/dice/notation.hpp>

namespace beset::grammar {

inline constexpr std::size_t max_expression_size = 4096;
/// Of operators, calls and brackets within each other. Each operator of a chain such as `a + b + c` is one level.
inline constexpr unsigned max_expression_depth = 100;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) >= 0x80;
}

/// The size of the word at the start of `text`. A `-` or `.` belongs to it if a letter follows.
constexpr std::size_t get_token_size(std::string_view text) {
    std::size_t size = 0;
    for (; size < text.size(); ++size) {
        const char c = text[size];
        const bool joins = (c == '-' || c == '.') && size + 1 < text.size() && is_letter(text[size + 1]);
        if (!is_letter(c) && (size == 0 || !(is_digit(c) || c == '_' || joins))) break;
    }
    return size;
}

/// The form of an amount or a test that is spelled `name`, with or without arguments; null if there is none.
constexpr const Form* find_expression_form(std::string_view name, bool called) {
    const std::uint64_t hash = name_hash(name);
    for (const Form& form : forms) {
        if (form.hash == hash && form.category <= FormCategory::test && !form.is_operator() &&
            called == (form.slot_count != 0))
            return &form;
    }
    return nullptr;
}

/// What `of` and `ignoring` are wrapped around.
constexpr const Node& strip_suffixes(const Node& node) {
    return node.op == Op::of || node.op == Op::ignoring ? strip_suffixes((&node)[1]) : node;
}

/// The type of amount that is expected in a comparison with `left`.
constexpr SlotType get_comparand_type(const Node& left) {
    const Op op = strip_suffixes(left).op;
    return op == Op::ability         ? SlotType::ability_amount
           : op == Op::place         ? SlotType::place_amount
           : op == Op::stated_skill  ? SlotType::skill_amount
           : op == Op::incoming_type ? SlotType::type_amount
           : op == Op::tag           ? SlotType::tag_amount
                                     : SlotType::amount;
}

/// Whether the operand of `parent` is damage in parts, where a label that is a damage type means `typed`.
constexpr bool takes_damage_parts(Op parent) {
    return parent == Op::deal || parent == Op::add_damage || parent == Op::with_damage;
}

/// Adds a test that is true of any of `tokens`, which are rolls, abilities, skills or damage types.
inline void add_masks(TreeBuilder& tree, std::span<const Token* const> tokens) {
    const std::size_t first = tree.nodes.size();
    for (const Op op : {Op::roll_in, Op::ability_in, Op::skill_in, Op::type_in}) {
        std::uint64_t mask = 0;
        for (const Token* token : tokens) mask |= token->op == op ? std::uint64_t{1} << token->value : 0;
        if (mask != 0 && tree.add(op, static_cast<std::int64_t>(mask)) != first) tree.wrap(first, Op::either);
    }
}

namespace detail {

struct Operator {
    std::string_view spelling;
    Op op;
    bool swapped = false;
    bool negated = false;
};

// Longer spellings come before their prefixes.
inline constexpr Operator operators[] = {{"or", Op::either},
                                         {"||", Op::either},
                                         {"and", Op::both},
                                         {"&&", Op::both},
                                         {"==", Op::equal},
                                         {"=", Op::equal},
                                         {"!=", Op::equal, false, true},
                                         {"<=", Op::at_most},
                                         {">=", Op::at_most, true},
                                         {"<", Op::less},
                                         {">", Op::less, true},
                                         {"+", Op::add},
                                         {"-", Op::subtract},
                                         {"*", Op::multiply},
                                         {"/", Op::divide},
                                         {beset::detail::minus_sign, Op::subtract},
                                         {beset::detail::en_dash, Op::subtract},
                                         {beset::detail::multiplication_sign, Op::multiply},
                                         {beset::detail::division_sign, Op::divide}};

/// Each `read_…` adds one tree, even after a failure.
class ExpressionReader {
public:
    ExpressionReader(std::string_view text, const Lexicon& lexicon, TreeBuilder& tree, const Node* parent)
        : text_{text},
          lexicon_{lexicon},
          tree_{tree},
          value_names_{parent != nullptr ? lexicon.get_value_names(*parent) : Names{}},
          has_damage_parts_{parent != nullptr && takes_damage_parts(parent->op)},
          has_parent_{parent != nullptr} {}

    Result<> read(SlotType slot) {
        if (text_.size() > max_expression_size)
            return make_error(Errc::limit, {"an expression is longer than the limit of 4096 bytes"});
        skip(0);
        read_as(slot, 0);
        if (offset_ < text_.size()) fail_expecting("an operator or the end");
        if (error_) return *error_;
        return Done{};
    }

private:
    /// The subtree that was parsed last.
    struct Subtree {
        std::size_t node;
        std::size_t column;
        unsigned depth = 1;
        bool test = false;
    };

    [[nodiscard]] std::string_view get_remaining_text() const { return text_.substr(offset_); }
    [[nodiscard]] std::string_view peek_token() const {
        return get_remaining_text().substr(0, get_token_size(get_remaining_text()));
    }
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0';
    }

    /// Skips `size` bytes and the spaces after them.
    void skip(std::size_t size) {
        offset_ = (std::min)(offset_ + size, text_.size());
        while (const std::size_t space_size = beset::detail::get_space_size(get_remaining_text()))
            offset_ += space_size;
    }

    /// A keyword must be a whole word.
    [[nodiscard]] bool is_next(std::string_view token) const {
        const bool is_keyword = token[0] >= 'a' && token[0] <= 'z';
        return is_keyword ? peek_token().size() == token.size() && same_name(peek_token(), token)
                          : get_remaining_text().starts_with(token);
    }
    bool accept(std::string_view token) {
        if (!is_next(token)) return false;
        skip(token.size());
        return true;
    }
    void require(std::string_view token) {
        if (!accept(token)) fail_expecting("'" + std::string{token} + "'");
    }

    /// Keeps the first failure, and goes to the end so that reading stops.
    void fail(const Error& error, std::size_t column) {
        if (!error_)
            error_ = make_error(error.code, {error.message, text_.size() > get_token_size(text_)
                                                                ? " (at character " + std::to_string(column + 1) + ")"
                                                                : ""});
        offset_ = text_.size();
    }
    void fail(std::string_view cause, std::size_t column) { fail(make_error(Errc::bad_value, {cause}), column); }

    void fail_expecting(const std::string& description) {
        const std::string_view actual = !peek_token().empty() ? peek_token()
                                        : is_control(peek())  ? "?"
                                                              : get_remaining_text().substr(0, 1);
        fail("expected " + description +
                 (offset_ == text_.size() ? ", but the expression ends" : ", not '" + std::string{actual} + "'"),
             offset_);
    }

    Subtree set_depth(Subtree subtree, unsigned child_depth) {
        subtree.depth = child_depth + 1;
        if (subtree.depth > max_expression_depth) fail_too_deep();
        return subtree;
    }
    void fail_too_deep() {
        fail(make_error(Errc::limit, {"an expression is nested deeper than the limit of 100"}), offset_);
    }

    /// Makes the last tree a test, or checks that it is an amount.
    Subtree convert(Subtree subtree, bool test) {
        if (subtree.test == test || error_) return subtree;
        if (!test) {
            fail("expected an amount, not a test; write if(TEST, 1, 0) to count it", subtree.column);
        } else if (lexicon_.is_boolean(tree_.nodes[subtree.node])) {
            tree_.add(Op::number, 0);
            tree_.swap_last(subtree.node);
            tree_.wrap(subtree.node, Op::less);
        } else {
            fail("expected a test, not an amount; compare it, as in AMOUNT > 0", subtree.column);
        }
        subtree.test = test;
        return subtree;
    }

    Subtree read_as(SlotType slot, unsigned precedence) {
        return convert(read_operators(slot == SlotType::test ? SlotType::amount : slot, precedence),
                       slot == SlotType::test);
    }

    /// An expression whose operators have a higher precedence than `precedence`.
    Subtree read_operators(SlotType slot, unsigned precedence) {
        if (++nesting_ > max_expression_depth) fail_too_deep();
        Subtree left = read_signed(slot);
        for (;;) {
            const Operator* found =
                std::find_if(std::begin(operators), std::end(operators),
                             [&](const Operator& candidate) { return is_next(candidate.spelling); });
            if (found == std::end(operators) || get_form(found->op)->use <= precedence) {
                --nesting_;
                return left;
            }
            left = read_right(left, *found);
        }
    }

    Subtree read_right(Subtree left, const Operator& found) {
        const Form& form = *get_form(found.op);
        const SlotType operands = form.slots()[0].type;
        skip(found.spelling.size());
        left = convert(left, operands == SlotType::test);
        const Node compared = strip_suffixes(tree_.nodes[left.node]);
        const Names values = form.use == Precedence::comparison ? lexicon_.get_value_names(compared) : Names{};
        const std::optional<unsigned> value = peek_token().empty() ? std::nullopt : find_name(values, peek_token());
        unsigned depth = left.depth;
        if (value) {
            skip(peek_token().size());
            tree_.add(Op::number, *value);
        } else if (!values.empty() && !peek_token().empty() && !is_known(peek_token())) {
            fail(unknown_among(peek_token(), values, "value"), offset_);
            tree_.add(Op::number);
        } else {
            const SlotType slot = form.use == Precedence::comparison ? get_comparand_type(compared) : operands;
            depth = (std::max)(depth, read_as(slot, form.use).depth);
        }
        if (found.op == Op::divide) reject_zero_divisor(left);
        if (value && found.op == Op::equal && tree_.nodes[left.node].op == Op::arg) {
            tree_.nodes.resize(left.node);
            tree_.add(Op::arg_is, compared.value, *value);
        } else {
            if (found.swapped) tree_.swap_last(left.node);
            tree_.wrap(left.node, found.op);
        }
        if (found.op == Op::multiply || found.op == Op::divide) hoist_label(left.node);
        if (found.negated) tree_.wrap(left.node, Op::negate);
        left.test = form.category == FormCategory::test;
        return set_depth(left, depth);
    }

    /// Moves the damage type of an operand of the product at `index` to the whole product, which is one part.
    void hoist_label(std::size_t index) {
        if (!has_damage_parts_ || error_) return;
        for (const std::size_t operand : {index + 1, index + 1 + tree_.nodes[index + 1].size}) {
            if (tree_.nodes[operand].op != Op::typed) continue;
            const auto typed = tree_.nodes.begin() + static_cast<std::ptrdiff_t>(operand);
            const std::ptrdiff_t type_size = typed->size - 1 - typed[1].size;
            std::rotate(typed + typed->size - type_size, typed + typed->size, tree_.nodes.end());
            tree_.nodes[index].size -= static_cast<std::uint32_t>(type_size) + 1;
            tree_.nodes.erase(typed);
            return tree_.wrap(index, Op::typed);
        }
    }

    /// Dividing a number by zero gives zero, but dividing dice by a literal zero is an error, as in `parse_dice`.
    void reject_zero_divisor(Subtree dividend) {
        if (error_) return;
        const Node& left = tree_.nodes[dividend.node];
        if (beset::detail::contains_dice(left) && after(&left)->op == Op::number && after(&left)->value == 0)
            fail("dice cannot be divided by 0", dividend.column);
    }

    [[nodiscard]] bool is_known(std::string_view name) const {
        return find_expression_form(name, true) != nullptr || find_expression_form(name, false) != nullptr ||
               lexicon_.find_bare_name(name, SlotType::amount) != nullptr;
    }

    Subtree read_signed(SlotType slot) {
        Subtree subtree{tree_.nodes.size(), offset_};
        if (accept("not") || accept("!")) {
            const unsigned child_depth = read_as(SlotType::test, Precedence::negation).depth;
            tree_.wrap(subtree.node, Op::negate);
            subtree.test = true;
            return set_depth(subtree, child_depth);
        }
        if (accept("+")) return read_as(slot, Precedence::sign);
        if (!accept("-") && !accept(beset::detail::minus_sign) && !accept(beset::detail::en_dash)) {
            subtree = read_atom(slot);
            return read_suffixes(read_labels(subtree));
        }
        const unsigned child_depth = read_as(SlotType::amount, Precedence::sign).depth;
        if (Node& operand = tree_.nodes[subtree.node]; operand.op == Op::number) {
            operand.value = -operand.value;
            return subtree;
        }
        tree_.add(Op::number, 0);
        tree_.swap_last(subtree.node);
        tree_.wrap(subtree.node, Op::subtract);
        return set_depth(subtree, child_depth);
    }

    Subtree read_suffixes(Subtree subtree) {
        for (;; subtree = set_depth(subtree, subtree.depth)) {
            const bool of = accept("of");
            if (!of && !accept("ignoring")) return subtree;
            tree_.wrap(subtree.node, of ? Op::of : Op::ignoring);
            const std::size_t column = offset_;
            std::string name{peek_token()};
            if (peek() == '\'')
                name = read_name();
            else
                skip(name.size());
            set_payload(subtree.node, of ? SlotType::role : SlotType::condition, name, column);
        }
    }

    Subtree read_atom(SlotType slot) {
        Subtree subtree{tree_.nodes.size(), offset_};
        if (accept("(")) {
            subtree = read_operators(slot, 0);
            require(")");
            return subtree;
        }
        if (is_digit(peek()) || (is_die_next() && lexicon_.find_bare_name(peek_token(), slot) == nullptr)) {
            read_number_or_dice();
            return subtree;
        }
        const std::string_view name = peek_token();
        if (name.empty()) {
            fail_expecting("a number, dice or a name");
            tree_.add(Op::number);
            return subtree;
        }
        skip(name.size());
        const bool called = accept("(");
        if (called && same_name(name, "within")) {
            tree_.add(Op::at_most);
            tree_.add(Op::distance);
            subtree = set_depth(subtree, read_as(SlotType::amount, 0).depth);
            tree_.close(subtree.node);
            require(")");
            subtree.test = true;
            return subtree;
        }
        if (const Form* form = find_form(name, called, slot)) {
            subtree.test = form->category == FormCategory::test;
            return read_arguments(*form, slot, subtree);
        }
        if (!called && (same_name(name, "always") || same_name(name, "never"))) {
            tree_.add(Op::number, same_name(name, "always") ? 1 : 0);
            subtree.test = true;
            return subtree;
        }
        if (!called && same_name(name, "fuelled")) {
            set_payload(tree_.add(Op::flagged), SlotType::instance_flag, fuel_flag, subtree.column);
            subtree.test = true;
            return subtree;
        }
        if (const Token* found = called ? nullptr : lexicon_.find_bare_name(name, slot)) {
            const bool is_stat_tag = has_parent_ && found->op == Op::number;
            const Token* ability = is_stat_tag ? lexicon_.find(SlotType::ability, name) : nullptr;
            tree_.add(found->op, found->value, ability != nullptr ? static_cast<unsigned>(ability->value) : 0);
            subtree.test = found->op == Op::flag;
            return subtree;
        }
        if (const std::optional<unsigned> value = called ? std::nullopt : find_name(value_names_, name)) {
            tree_.add(Op::number, *value);
            return subtree;
        }
        fail(make_unknown_name_error(name, called, slot), subtree.column);
        tree_.add(Op::number);
        return subtree;
    }

    /// Null if there is none, or if a stat or an argument hides it. It consumes the empty brackets of a hidden one.
    const Form* find_form(std::string_view name, bool called, SlotType slot) {
        const Form* plain_form = find_expression_form(name, false);
        if (plain_form == nullptr || !lexicon_.is_hidden(*plain_form)) return find_expression_form(name, called);
        const bool is_built_in = called ? accept(")") : lexicon_.find_bare_name(name, slot) == nullptr;
        return is_built_in ? plain_form : nullptr;
    }

    [[nodiscard]] BESET_COLD Error make_unknown_name_error(std::string_view name, bool called, SlotType slot) const {
        if (!called && !value_names_.empty() && name == trimmed(text_))
            return unknown_among(name, value_names_, "value");
        if (!called && slot != SlotType::amount)
            return lexicon_.make_unknown_error(Lexicon::get_bare_name_lists(slot)[0], name);
        const std::string quoted_name = "'" + std::string{name} + "'";
        if (is_known(name))
            return make_error(Errc::bad_value,
                              {quoted_name, called ? " takes no arguments" : " needs arguments in brackets"});
        if (lexicon_.find(SlotType::qualities, name) != nullptr)
            return make_error(Errc::bad_value, {quoted_name, " is not a number; test for it with with(", name, ")"});
        if (lexicon_.find(SlotType::instance_flag, name) != nullptr)
            return make_error(Errc::bad_value, {quoted_name, " is an instance flag; test it with flagged(", name, ")"});
        const std::size_t hyphen = name.find('-');
        const bool difference = hyphen != std::string_view::npos && is_known(name.substr(0, hyphen));
        NameSuggester suggester{name};
        for (const Form& form : forms) {
            if (form.category <= FormCategory::test) suggester.add_candidate(form.name);
        }
        for (const char* token : {"within", "always", "never", "fuelled"}) suggester.add_candidate(token);
        for (const SlotType type : Lexicon::get_bare_name_lists(slot)) {
            for (const Token& token : lexicon_[type]) suggester.add_candidate(token.name);
        }
        Error error = suggester.make_unknown_error(called ? "function" : "name");
        if (called || (!suggester.get_suggestion().empty() && !(difference && is_known(name.substr(hyphen + 1)))))
            return error;
        error.message +=
            difference ? "; to subtract, put spaces around the '-'" : "; a condition is tested with has(NAME)";
        return error;
    }

    [[nodiscard]] bool is_die_next() const {
        return (peek() == 'd' || peek() == 'D') &&
               (is_digit(peek(1)) || peek(1) == '%' || peek(1) == 'f' || peek(1) == 'F');
    }

    /// Continues where `parser` stopped, or fails with its error.
    void resume_after(const beset::detail::DiceParser& parser, bool succeeded) {
        offset_ = parser.get_offset();
        if (!succeeded) fail(std::string{"expected "} + parser.get_expected(), offset_);
    }

    /// Skips the labels after `subtree`. In damage parts, the first that is a damage type makes it `typed`.
    Subtree read_labels(Subtree subtree) {
        if (peek() != '[') return subtree;
        const std::size_t start = offset_;
        Dice unused;
        beset::detail::DiceParser parser{text_, unused, offset_};
        resume_after(parser, parser.skip_labels());
        if (!has_damage_parts_ || subtree.test || error_) return subtree;
        for (std::size_t open = start; open < offset_; open = text_.find('[', open + 1)) {
            const std::string_view label = trimmed(text_.substr(open + 1, text_.find(']', open) - open - 1));
            if (const Token* type = lexicon_.find(SlotType::type, label)) {
                tree_.add(type->op, type->value);
                tree_.wrap(subtree.node, Op::typed);
                return set_depth(subtree, subtree.depth);
            }
            NameSuggester suggester{label};
            for (const Token& type : lexicon_[SlotType::type]) suggester.add_candidate(type.name);
            if (!suggester.get_suggestion().empty()) fail(suggester.make_unknown_error("damage type"), open);
        }
        return subtree;
    }

    /// Makes the number at `count_node` the count of the dice that follow.
    void read_dice_term(std::size_t count_node, std::size_t column) {
        Dice dice;
        beset::detail::DiceParser parser{text_, dice, offset_};
        resume_after(parser, parser.parse_term(tree_.nodes[count_node].value, column));
        if (error_) return;
        tree_.add(Op::number, dice.begin()->sides);
        beset::detail::for_each_operation(dice, 0,
                                          [&](DiceOperation modifier) { tree_.add(Op::number, modifier.to_bits()); });
        tree_.wrap(count_node, Op::dice);
    }

    std::int64_t read_digits(std::int64_t min_value, std::int64_t max_value, const char* description) {
        const std::size_t column = offset_;
        std::int64_t number = 0;
        while (is_digit(peek()) && number <= max_value) number = number * 10 + (text_[offset_++] - '0');
        if (number < min_value || number > max_value)
            fail(std::string{description} + " must be from " + std::to_string(min_value) + " to " +
                     std::to_string(max_value),
                 column);
        return number;
    }

    void read_number_or_dice() {
        const std::size_t column = offset_;
        const std::size_t node = tree_.add(Op::number, is_digit(peek()) ? read_digits(0, max_amount, "a number") : 1);
        if (peek() == '.') fail("numbers are whole; write a fraction as a division, as in value * 3 / 2", column);
        if (is_die_next()) read_dice_term(node, column);
        skip(0);
    }

    /// A name in single quotes, which are doubled within it, or else everything up to the next comma or bracket.
    std::string read_name() {
        std::string name;
        if (peek() != '\'') {
            const std::size_t size = (std::min)(get_remaining_text().find_first_of(",()"), get_remaining_text().size());
            name = trimmed(get_remaining_text().substr(0, size));
            skip(size);
            return name;
        }
        for (++offset_; offset_ < text_.size() && (peek() != '\'' || peek(1) == '\'');
             offset_ += peek() == '\'' ? 2U : 1U)
            name += peek();
        require("'");
        return name;
    }

    void set_payload(std::size_t node, SlotType type, std::string_view name, std::size_t column) {
        if (is_text(type)) {
            if (const char* problem = name_problem(name)) fail(problem, column);
            tree_.set_name(node, name);
        } else if (const Token* found = lexicon_.find(type, name)) {
            tree_.nodes[node].value = found->value;
        } else {
            fail(lexicon_.make_unknown_error(type, name), column);
        }
    }

    void read_mask(SlotType type) {
        std::vector<const Token*> tokens;
        do {
            const std::size_t column = offset_;
            const std::string name = read_name();
            tokens.push_back(lexicon_.find(type, name));
            if (tokens.back() == nullptr) {
                fail(lexicon_.make_unknown_error(type, name), column);
                tree_.add(Op::number);
                return;
            }
        } while (accept(","));
        add_masks(tree_, tokens);
    }

    /// A test of one name may be given several, and holds if it does for any.
    Subtree read_names(const Form& form, Subtree subtree) {
        do {
            const std::size_t node = tree_.add(form.op);
            const std::size_t column = offset_;
            set_payload(node, form.slots()[0].type, read_name(), column);
            if (node != subtree.node) {
                tree_.wrap(subtree.node, Op::either);
                subtree = set_depth(subtree, subtree.depth);
            }
        } while (subtree.test && accept(","));
        require(")");
        return subtree;
    }

    Subtree read_arguments(const Form& form, SlotType outer, Subtree subtree) {
        if (form.slot_count == 0) {
            tree_.add(form.op);
            return subtree;
        }
        const SlotType first = form.slots()[0].type;
        if (first == SlotType::rolls || first == SlotType::qualities) {
            read_mask(first);
            require(")");
            return subtree;
        }
        if (!form.slots()[0].is_operand()) return read_names(form, subtree);
        tree_.add(form.op);
        unsigned child_depth = 0;
        for (std::size_t i = 0; i < form.slot_count; ++i) {
            const SlotType type = form.slots()[i].type;
            // The branches of a choice have the slot type of the choice.
            const bool is_branch = i > 0 && (form.op == Op::choose || form.op == Op::lookup);
            if (i > 0) require(",");
            do {
                child_depth = (std::max)(child_depth, read_as(is_branch ? outer : type, 0).depth);
            } while (type == SlotType::amounts && accept(","));
        }
        tree_.close(subtree.node);
        require(")");
        return set_depth(subtree, child_depth);
    }

    std::string_view text_;
    const Lexicon& lexicon_;
    TreeBuilder& tree_;
    Names value_names_;  ///< Of the stat or the argument that the expression sets.
    bool has_damage_parts_;
    bool has_parent_;
    std::size_t offset_ = 0;
    unsigned nesting_ = 0;
    std::optional<Error> error_;
};

}  // namespace detail

/// Adds the tree of `text` to `tree`. `slot` is `SlotType::test` or one of the amounts. After an error, what was added
/// is not well formed. `parent`, if not null, is a copy of the step, option or clause that the tree is an operand of.
/// With one, a tag that is both a stat and an ability is the number of the stat, with the ability in `aux`.
inline Result<> read_expression(std::string_view text, SlotType slot, const Lexicon& lexicon, TreeBuilder& tree,
                                const Node* parent = nullptr) {
    return detail::ExpressionReader{text, lexicon, tree, parent}.read(slot);
}

}  // namespace beset::grammar
