// Parses dice notation, at compile time or at run time.
#pragma once

#include <beset/base/result.hpp>
#include <beset/detail/dice/editor.hpp>
#include <beset/detail/util/compiler.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace beset::detail {

/// The arithmetic signs of typeset rulebooks, in UTF-8.
inline constexpr std::string_view minus_sign = "\xe2\x88\x92";
inline constexpr std::string_view en_dash = "\xe2\x80\x93";
inline constexpr std::string_view multiplication_sign = "\xc3\x97";
inline constexpr std::string_view division_sign = "\xc3\xb7";

/// The size in bytes of the space that starts `text`, including no-break and thin spaces; zero if there is none.
BESET_INLINE constexpr std::size_t get_space_size(std::string_view text) {
    if (text.empty()) return 0;
    if (text[0] == ' ' || text[0] == '\t' || text[0] == '\r' || text[0] == '\n') return 1;
    if (text.starts_with("\xc2\xa0")) return 2;
    return text.starts_with("\xe2\x80\x89") || text.starts_with("\xe2\x80\xaf") ? 3 : 0;
}

/// Whether an `=` after `text` continues_token to dice, as in `2d6ro<=2` or inside a label, and does not make `text` a
/// key.
constexpr bool is_equals_in_dice(std::string_view text) {
    const auto is_any_of = [text](std::size_t index, std::string_view characters) {
        return index < text.size() && characters.find(text[index]) != std::string_view::npos;
    };
    const std::size_t first_letter = text.find_first_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (!is_any_of(first_letter, "dD") || !is_any_of(first_letter + 1, "0123456789%fF")) return false;
    return is_any_of(text.size() - 1, "<>rRoO") || is_any_of(text.find_last_of("[]"), "[");
}

/// Appends what it reads to `dice`. After a function returns false, `make_parse_error` has the cause.
class DiceParser {
public:
    static constexpr int max_bracket_depth = 32;

    constexpr DiceParser(std::string_view text, Dice& dice, std::size_t offset = 0)
        : text_{text}, dice_{dice}, editor_{dice}, offset_{offset}, current_{peek_at(offset)} {}

    /// Reads the whole text.
    BESET_INLINE constexpr bool parse_expression() {
        skip_spaces();
        std::int64_t constant = 0;
        if (!parse_sum(constant)) return false;
        dice_.flat = static_cast<int>(constant);
        return offset_ == text_.size() || fail_after_operand("an operator or the end");
    }

    /// Reads one summand with its sign, and returns whether it is valid. `get_offset` is then its end.
    constexpr bool skip_summand() {
        skip_spaces();
        std::int64_t constant = 0;
        return parse_product(constant);
    }

    /// Reads `NdM` and its modifiers from the `d` on; `count` is the number at `count_offset`, or 1.
    BESET_INLINE constexpr bool parse_term(std::int64_t count, std::size_t count_offset) {
        if (count < 1 || count > Term::max_count) return fail(count_offset, "1 to 1000 dice");
        advance(1);
        const std::size_t sides_offset = offset_;
        const bool is_fate = accept('f');
        const std::int64_t sides = is_fate ? 3 : accept('%') ? 100 : parse_number();
        if (sides < 1 || sides > Term::max_sides) return fail(sides_offset, "1 to 10000 sides");
        if (!require(editor_.add_term(d(static_cast<int>(count), static_cast<int>(sides))), count_offset)) return false;
        if (is_fate && !require(editor_.add_modifier(DiceOperator::fate, 0), sides_offset)) return false;
        while (is_at_modifier()) {
            if (!parse_modifier()) return false;
        }
        return true;
    }

    /// Skips any number of `[label]`s.
    BESET_INLINE constexpr bool skip_labels() {
        while (peek() == '[') {
            std::size_t end = offset_ + 1;
            while (end < text_.size() && text_[end] != ']' && text_[end] != '[') ++end;
            if (end == text_.size() || text_[end] != ']') return fail(end, "] to close the label");
            advance(end + 1 - offset_);
        }
        return true;
    }

    /// Where reading stopped, or where the error is.
    [[nodiscard]] constexpr std::size_t get_offset() const { return offset_; }
    [[nodiscard]] constexpr const char* get_expected() const { return expected_; }

    [[nodiscard]] BESET_COLD Error make_parse_error() const {
        std::size_t column = 1;
        for (const char c : text_.substr(0, offset_)) column += continues_utf8(c) ? 0U : 1U;
        return make_error(Errc::bad_value, {"bad dice ", quote_text(text_), ": expected ", expected_, ", saw ",
                                            offset_ == text_.size() ? "the end" : quote_text(get_token()),
                                            " at column ", std::to_string(column)});
    }

private:
    static_assert(Term::max_count == 1000 && Term::max_sides == 10'000 && max_amount == 1'000'000'000,
                  "the messages of this class state these limits");

    static constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
    static constexpr bool continues_utf8(char c) { return (static_cast<unsigned char>(c) & 0xc0U) == 0x80U; }

    [[nodiscard]] BESET_INLINE constexpr char peek_at(std::size_t offset) const {
        return offset < text_.size() ? text_[offset] : '\0';
    }
    [[nodiscard]] BESET_INLINE constexpr char peek(std::size_t lookahead = 0) const {
        return lookahead == 0 ? current_ : peek_at(offset_ + lookahead);
    }
    BESET_INLINE constexpr void seek(std::size_t offset) {
        offset_ = offset;
        current_ = peek_at(offset);
    }
    /// A lower-case `token` also matches its upper case.
    [[nodiscard]] BESET_INLINE constexpr bool is_at(char token, std::size_t lookahead = 0) const {
        return (token >= 'a' && token <= 'z' ? static_cast<char>(peek(lookahead) | 0x20) : peek(lookahead)) == token;
    }
    [[nodiscard]] constexpr std::string_view get_rest() const {
        return {text_.data() + offset_, text_.size() - offset_};
    }

    BESET_INLINE constexpr void skip_spaces() {
        token_end_ = offset_;
        if (current_ > ' ' && current_ <= '~') return;
        while (const std::size_t size = get_space_size(get_rest())) seek(offset_ + size);
    }
    BESET_INLINE constexpr void advance(std::size_t size) {
        seek(offset_ + size);
        skip_spaces();
    }

    BESET_INLINE constexpr bool accept(char token) {
        if (!is_at(token)) return false;
        advance(1);
        return true;
    }
    BESET_INLINE constexpr bool accept(std::string_view token) { return is_at(token[0]) && accept_whole(token); }
    BESET_OUTLINE constexpr bool accept_whole(std::string_view token) {
        for (std::size_t index = 0; index < token.size(); ++index) {
            if (!is_at(token[index], index)) return false;
        }
        advance(token.size());
        return true;
    }
    BESET_INLINE constexpr bool accept_minus() { return accept('-') || accept(minus_sign) || accept(en_dash); }

    /// Zero if there are no digits. Stops early, with a number past every limit, if there are too many.
    BESET_INLINE constexpr std::int64_t parse_number() {
        std::int64_t value = 0;
        for (; is_digit(peek()) && value <= max_amount; seek(offset_ + 1)) value = value * 10 + (peek() - '0');
        skip_spaces();
        return value;
    }

    // Each function from here to `parse_operand` appends terms to the dice, and sets `constant` to the number that is
    // added to those terms.

    constexpr bool parse_sum(std::int64_t& constant) {
        if (!parse_product(constant)) return false;
        while (!is_at('\0')) {
            const bool subtracted = accept_minus();
            if (!subtracted && !accept('+')) return true;
            const std::size_t operand_offset = offset_;
            const int first_term = dice_.size();
            std::int64_t operand = 0;
            if (!parse_product(operand)) return false;
            if (subtracted) editor_.negate_terms(first_term);
            constant += subtracted ? -operand : operand;
            if (!require_in_range(constant, operand_offset)) return false;
        }
        return true;
    }

    BESET_INLINE constexpr bool parse_product(std::int64_t& constant) {
        const int first_term = dice_.size();
        return parse_signed(constant) && (is_at_summand_end() || parse_factors(first_term, constant));
    }

    /// Applies the multiplications and divisions that follow to the terms from `first_term` on.
    BESET_OUTLINE constexpr bool parse_factors(int first_term, std::int64_t& constant) {
        for (;;) {
            const bool divides = accept('/') || accept(division_sign);
            if (!divides && !accept('*') && !accept(multiplication_sign)) return true;
            const std::size_t operand_offset = offset_;
            const int operand_first_term = dice_.size();
            std::int64_t operand = 0;
            if (!parse_signed(operand)) return false;
            const bool operand_has_dice = dice_.size() > operand_first_term;
            if (divides) {
                if (operand_has_dice) return fail(operand_offset, "a constant divisor, not dice");
                if (!require(editor_.divide_terms(first_term, constant, operand), operand_offset)) return false;
                continue;
            }
            if (operand_has_dice && operand_first_term > first_term)
                return fail(operand_offset, "a constant multiplier, since dice cannot be multiplied by dice");
            const std::int64_t factor = operand_has_dice ? constant : operand;
            if (!require(editor_.multiply_terms(first_term, factor), operand_offset)) return false;
            constant *= operand;
            if (!require_in_range(constant, operand_offset)) return false;
        }
    }

    BESET_INLINE constexpr bool parse_signed(std::int64_t& constant) {
        bool negated = false;
        while (!is_digit(peek())) {
            if (accept_minus())
                negated = !negated;
            else if (!accept('+'))
                break;
        }
        const int first_term = dice_.size();
        if (!parse_operand(constant) || !skip_labels()) return false;
        if (negated) {
            editor_.negate_terms(first_term);
            constant = -constant;
        }
        return true;
    }

    BESET_INLINE constexpr bool parse_operand(std::int64_t& constant) {
        const std::size_t start = offset_;
        if (accept('(')) {
            if (++bracket_depth_ > max_bracket_depth) return fail(start, "at most 32 levels of brackets");
            if (!parse_sum(constant)) return false;
            --bracket_depth_;
            return accept(')') || fail_after_operand("an operator or )");
        }
        const bool has_number = is_digit(peek());
        const std::int64_t number = has_number ? parse_number() : 1;
        if (is_at('d')) return parse_term(number, start);
        if (!has_number) return fail(start, "a number or a die");
        constant = number;
        return require_in_range(constant, start);
    }

    /// A quick test for what follows most operands.
    [[nodiscard]] BESET_INLINE constexpr bool is_at_summand_end() const { return is_at('+') || is_at('\0'); }

    [[nodiscard]] BESET_INLINE constexpr bool is_at_modifier() const {
        return !is_at_summand_end() &&
               (is_at('!') || is_at('k') || is_at('d') || is_at('p') || is_at('m') || is_at('r'));
    }

    BESET_OUTLINE constexpr bool parse_modifier() {
        const std::size_t start = offset_;
        if (accept('!')) return require(editor_.add_modifier(DiceOperator::ace, 0), start);
        if (accept('k')) return parse_keep();
        if (is_at('d') || is_at('p')) return parse_drop();
        if (accept("min") || accept("mi")) return parse_face_operand(DiceOperator::minimum, 0);
        if (accept("max") || accept("ma")) return parse_face_operand(DiceOperator::maximum, 0);
        if (is_at('m')) return fail(start, "min or max");
        const bool once = accept("ro");
        if (!once && !accept("rr"))
            return fail(start, "ro (reroll once) or rr (reroll until it does not match), since a bare r is ambiguous");
        if (accept('<')) {
            const DiceOperator kind = once ? DiceOperator::reroll_once_less : DiceOperator::reroll_less;
            return parse_face_operand(kind, accept('=') ? 1 : 0);
        }
        if (accept('>')) {
            const DiceOperator kind = once ? DiceOperator::reroll_once_greater : DiceOperator::reroll_greater;
            return parse_face_operand(kind, accept('=') ? -1 : 0);
        }
        accept('=');
        return parse_face_operand(once ? DiceOperator::reroll_once_equal : DiceOperator::reroll_equal, 0);
    }

    constexpr bool parse_keep() {
        const bool keeps_highest = accept('h') || !accept('l');
        const std::size_t count_offset = offset_;
        const std::int64_t count = is_digit(peek()) ? parse_number() : 1;
        const DiceOperator kind = keeps_highest ? DiceOperator::keep_highest : DiceOperator::keep_lowest;
        return require(editor_.add_modifier(kind, count), count_offset);
    }

    /// Dropping is stored as keeping the other dice.
    constexpr bool parse_drop() {
        const std::size_t start = offset_;
        const bool follows_space = token_end_ != offset_;
        const bool is_p = is_at('p');
        advance(1);
        const bool drops_highest = accept('h');
        if (!drops_highest && !accept('l')) {
            if (is_p) return fail(offset_, "h or l after p");
            if (follows_space) return fail(start, "an operator between two terms, or dl to drop the lowest dice");
            if (!is_digit(peek())) return fail(offset_, "h, l or how many to drop after d");
        }
        const std::size_t count_offset = offset_;
        const std::int64_t count = is_digit(peek()) ? parse_number() : 1;
        const int available_count = ModifiedTerm{dice_, dice_.size() - 1}.kept_count;
        if (count < 1 || count >= available_count)
            return fail(count_offset, "how many to drop, at least 1 and fewer than the number of dice");
        const DiceOperator kind = drops_highest ? DiceOperator::keep_lowest : DiceOperator::keep_highest;
        return require(editor_.add_modifier(kind, available_count - count), count_offset);
    }

    /// `adjustment` turns `<=` and `>=` into strict comparisons. Only `dF` has negative faces.
    constexpr bool parse_face_operand(DiceOperator kind, int adjustment) {
        const std::size_t start = offset_;
        const bool is_negative = ModifiedTerm{dice_, dice_.size() - 1}.is_fate() && accept_minus();
        if (!is_digit(peek())) return fail(offset_, "a face value after the modifier");
        const std::int64_t magnitude = parse_number();
        return require(editor_.add_modifier(kind, (is_negative ? -magnitude : magnitude) + adjustment), start);
    }

    constexpr bool require_in_range(std::int64_t constant, std::size_t offset) {
        return (constant >= -max_amount && constant <= max_amount) ||
               fail(offset, "numbers that stay within 1000000000");
    }

    /// `expected` is the result of a `DiceEditor` function.
    constexpr bool require(const char* expected, std::size_t offset) {
        return expected == nullptr || fail(offset, expected);
    }

    /// Replaces `expected` with a more specific cause, for notation that other dice rollers accept.
    constexpr bool fail_after_operand(const char* expected) {
        if (is_at('x')) return fail(offset_, "* to multiply or ! to ace, since x is ambiguous");
        if (peek() == '.') return fail(offset_, "an integer; write a fraction as a division, as in 1d6*3/2");
        if (peek() == '(' || is_digit(peek())) return fail(offset_, "an operator between two operands");
        return fail(offset_, expected);
    }

    constexpr bool fail(std::size_t offset, const char* expected) {
        seek(offset);
        expected_ = expected;
        return false;
    }

    /// The number, or else the one character, at which parsing stopped.
    [[nodiscard]] std::string_view get_token() const {
        const auto continues_token = is_digit(peek()) ? is_digit : continues_utf8;
        std::size_t end = offset_ + 1;
        while (end < text_.size() && continues_token(text_[end])) ++end;
        return text_.substr(offset_, end - offset_);
    }

    /// Truncates long text between characters, and masks control characters, so that a message is one short line.
    static std::string quote_text(std::string_view text) {
        constexpr std::size_t max_size = 40;
        std::size_t size = lesser(text.size(), max_size);
        while (size > 0 && size < text.size() && continues_utf8(text[size])) --size;
        std::string quoted{"\""};
        for (const char c : text.substr(0, size)) quoted += static_cast<unsigned char>(c) < ' ' ? '?' : c;
        return quoted += size < text.size() ? "...\"" : "\"";
    }

    std::string_view text_;
    Dice& dice_;
    DiceEditor editor_;
    std::size_t offset_;
    char current_;               ///< The byte at `offset_`, or zero at the end.
    std::size_t token_end_ = 0;  ///< The offset before the spaces that were last skipped.
    int bracket_depth_ = 0;
    const char* expected_ = "";
};

}  // namespace beset::detail
