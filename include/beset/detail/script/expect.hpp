// Checks what follows `=>` against a reply.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/commands/setup.hpp>
#include <beset/detail/script/commands/show.hpp>
#include <beset/script/print.hpp>

namespace beset::script {

namespace detail {

/// Whether `actual`, rounded to as many decimals as `text` has, is `text`. A tie may round either way.
inline bool rounds_to(double actual, std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    double digits = 0;
    double scale = 1;
    bool has_point = false;
    for (const char c : text) {
        if (c == '.' && !std::exchange(has_point, true)) continue;
        if (c < '0' || c > '9') return false;
        digits = digits * 10 + (c - '0');
        scale *= has_point ? 10 : 1;
    }
    const double tolerance = 0.5 / scale + 1e-12 * greater(std::abs(actual), 1e-3);
    return text.size() > (has_point ? 1U : 0U) && std::abs((negative ? -digits : digits) / scale - actual) <= tolerance;
}

/// How many summands of `dice` equal `summand`. Plain terms merge, so for those it counts the dice.
inline int count_summands(const Dice& dice, const Dice& summand) {
    const auto is_plain = [](const Dice& one) { return !one.has_operations() && one.begin()->mode == DiceMode::sum; };
    int count = 0;
    beset::detail::for_each_summand(dice, [&](const Dice& candidate) {
        const Term& term = *candidate.begin();
        if (!is_plain(candidate) || !is_plain(summand))
            count += candidate == summand ? 1 : 0;
        else if (term.sides == summand.begin()->sides && term.subtracted == summand.begin()->subtracted)
            count += term.count;
    });
    return count;
}

/// Whatever the order of their summands.
inline bool same_dice(const Dice& actual, std::string_view text) {
    const Result<Dice> expected = same_name(text, "none") ? Dice{} : parse_dice(text);
    if (!expected || expected->flat != actual.flat) return false;
    bool is_same = true;
    for (const Dice* dice : {&actual, &*expected}) {
        beset::detail::for_each_summand(*dice, [&](const Dice& summand) {
            is_same = is_same && count_summands(actual, summand) == count_summands(*expected, summand);
        });
    }
    return is_same;
}

class ExpectationChecker {
public:
    ExpectationChecker(const Reply& reply, const Session& session)
        : reply_{reply},
          catalogue_{session.language().catalogue},
          rules_{session.fight() != nullptr ? session.fight()->ruleset.rules.get() : nullptr} {}

    /// Empty if it is met.
    [[nodiscard]] std::string check_expectation(const KeyValue& expectation) const {
        for (const auto& [key, negation] : {std::pair{"has", "lacks"}, std::pair{"can", "cannot"}}) {
            const bool negated = same_name(expectation.key, negation);
            if (negated || same_name(expectation.key, key)) return check_members(expectation, key, !negated);
        }
        for (const char* key : {"why", "dc-why", "events", "features"}) {
            if (same_name(expectation.key, key)) return check_members(expectation, key, true);
        }
        if (const Value* listed = reply_.find(expectation.key)) return check_value(expectation, *listed);
        const std::optional<Result<Value>> found = reply_.unlisted ? reply_.unlisted(expectation.key) : std::nullopt;
        if (!found) return unknown_key(expectation.key);
        return *found ? check_value(expectation, **found) : found->error().message;
    }

private:
    static std::string format_mismatch(const KeyValue& expectation, std::string_view key, const Value& actual) {
        return fmt::format("expected {}={}, got {}={}", expectation.key, quote_token(expectation.value), key,
                           quote_token(text_of(actual)));
    }

    [[nodiscard]] std::string unknown_key(std::string_view key) const {
        std::vector<std::string_view> keys;
        for (const ReplyEntry& entry : reply_.entries) keys.emplace_back(entry.key);
        if (reply_.find("has") != nullptr) keys.insert(keys.end(), {"lacks", "cannot"});
        if (reply_.find("cannot") != nullptr) keys.emplace_back("cannot");
        keys.insert(keys.end(), {"events", "error"});
        return unknown_among(key, keys, "result key").message;
    }

    /// A condition's alias counts as its name.
    [[nodiscard]] bool contains_name(const List& list, std::string_view name) const {
        if (find_in(list, name) != nullptr) return true;
        const ConditionId id = rules_ != nullptr ? rules_->find(name) : no_id;
        return id != no_id && find_in(list, (*rules_)[id].name) != nullptr;
    }

    /// Whether `list` has `name:VALUE`, with any value.
    [[nodiscard]] static bool contains_valued(const List& list, std::string_view name) {
        return std::any_of(list.begin(), list.end(),
                           [&](std::string_view item) { return same_name(item.substr(0, item.find(':')), name); });
    }

    /// Why `name` could never be under `key` in `rules`; empty if it could.
    [[nodiscard]] std::string validate_member_name(const Rules& rules, std::string_view key,
                                                   std::string_view name) const {
        if (key == "has") return rules.find(name) == no_id ? unknown_condition(rules, name).message : "";
        if (key != "can") return {};
        if (reply_.command == "actions")
            return rules.find_action(name) == no_id ? unknown_action(rules, name).message : "";
        std::vector<const char*> names;
        for (const Permit permit : listed_permits(*rules.vocabulary))
            names.push_back(rules.vocabulary->name_of(permit));
        return find_name(names, name) ? "" : unknown_among(name, names, "permit").message;
    }

    /// Lacking another ruleset's name is no error, so that one script can compare rulesets.
    [[nodiscard]] std::string validate_expected_name(std::string_view key, std::string_view name, bool present) const {
        std::string error = rules_ != nullptr ? validate_member_name(*rules_, key, name) : "";
        if (error.empty() || present) return error;
        for (const Rules* other : catalogue_.rulesets()) {
            if (validate_member_name(*other, key, name).empty()) return {};
        }
        return error;
    }

    [[nodiscard]] std::string check_members(const KeyValue& expectation, std::string_view key, bool present) const {
        static const Value no_events = List{};
        const Value* actual = reply_.find(key);
        if (actual == nullptr && key == "events") actual = &no_events;
        if (actual == nullptr) return unknown_key(expectation.key);
        const List* list = std::get_if<List>(actual);
        if (list == nullptr) return check_value(expectation, *actual);
        const std::vector<std::string_view> names = split_list(expectation.value);
        if (names.empty() && present && !list->empty()) return format_mismatch(expectation, key, *actual);
        KeyValue missed{expectation.key, {}};
        for (const std::string_view name : names) {
            const bool listed = contains_name(*list, name) || (key == "features" && contains_valued(*list, name));
            if (std::string error = listed ? "" : validate_expected_name(key, name, present); !error.empty())
                return error;
            if (listed != present) beset::detail::append_item(missed.value, name, ",");
        }
        return missed.value.empty() ? "" : format_mismatch(missed, key, *actual);
    }

    [[nodiscard]] bool same_list(const List& list, std::string_view text) const {
        const std::vector<std::string_view> names = split_list(text);
        for (const std::string_view name : names) {
            if (!contains_name(list, name)) return false;
        }
        for (const std::string& item : list) {
            bool named = false;
            for (const std::string_view name : names) named = named || contains_name({item}, name);
            if (!named) return false;
        }
        return true;
    }

    [[nodiscard]] bool equals(const Value& actual, std::string_view text) const {
        if (const auto* flag = std::get_if<bool>(&actual)) return parse_boolean(text) == *flag;
        if (const auto* number = std::get_if<std::int64_t>(&actual)) {
            const std::optional<std::int64_t> integer = parse_integer(text);
            return integer ? *integer == *number : rounds_to(static_cast<double>(*number), text);
        }
        if (const auto* number = std::get_if<double>(&actual)) return rounds_to(*number, text);
        if (const auto* list = std::get_if<List>(&actual)) return same_list(*list, text);
        if (const auto* dice = std::get_if<Dice>(&actual)) return same_dice(*dice, text);
        if (const auto* added = std::get_if<AddedDice>(&actual)) return same_dice(added->dice, text);
        return same_name(text_of(actual), text);
    }

    [[nodiscard]] std::string check_value(const KeyValue& expectation, const Value& actual) const {
        return equals(actual, expectation.value) ? "" : format_mismatch(expectation, expectation.key, actual);
    }

    const Reply& reply_;
    const Catalogue& catalogue_;
    const Rules* rules_;
};

/// Whether `token` is in `message`, in any case and with any separators.
inline bool contains_normalized(std::string message, std::string token) {
    for (std::string* text : {&message, &token}) {
        for (char& c : *text) c = c == ' ' || c == '_' ? '-' : c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
    }
    return message.find(token) != std::string::npos;
}

}  // namespace detail

/// A sentence for each expectation of `line` that its reply, the session's latest, does not meet; or for an error that
/// was not expected. Dice that ran out are not the error that a bare `error` expects.
inline List check_expectations(const ParsedLine& line, const Reply& reply, const Session& session) {
    List diagnostics;
    bool expected = false;
    for (const KeyValue& expectation : line.expectations) {
        if (!same_name(expectation.key, "error")) continue;
        if (!reply.error)
            return {fmt::format("expected an error, got {}", reply.entries.empty() ? "none" : text_of(reply))};
        if (expectation.value.empty() && reply.error->code == Errc::no_answer) continue;
        expected = true;
        if (!detail::contains_normalized(reply.error->message, expectation.value))
            diagnostics.push_back(
                fmt::format("expected an error with {}, got {}", quote_input(expectation.value), text_of(reply)));
    }
    if (reply.error && !expected) return {text_of(reply)};
    const detail::ExpectationChecker checker{reply, session};
    for (const KeyValue& expectation : line.expectations) {
        if (same_name(expectation.key, "error")) continue;
        std::string diagnostic = reply.error ? fmt::format("an error has no {}", quote_input(expectation.key))
                                             : checker.check_expectation(expectation);
        if (!diagnostic.empty()) diagnostics.push_back(std::move(diagnostic));
    }
    return diagnostics;
}

}  // namespace beset::script
