// Applies `Missing` while a save is read.
#pragma once

#include <beset/detail/json/document.hpp>
#include <beset/json/save_options.hpp>

namespace beset::json::detail {

/// A reader that finds a name that the rules lack asks this whether to skip it, and otherwise fails the document.
class DropPolicy {
public:
    explicit DropPolicy(Missing missing = Missing::fail) : missing_{missing} {}

    /// Whether `name`, which the rules lack, is to be skipped. If so, it is recorded.
    bool drop_name(Dropped::Kind kind, std::string_view name) {
        if (missing_ == Missing::drop) report.dropped.push_back({kind, std::string{name}, creature_name});
        return missing_ == Missing::drop;
    }

    /// As `drop_name` if `word` is a string that is not among `names`; otherwise false.
    bool drop_unknown_word(Value word, Names names) {
        return word.is(Type::string) && !find_name(names, word.string()) &&
               drop_name(Dropped::Kind::word, word.string());
    }

    /// As `object.only(keys)`, but another member, if it has the type `word_type` or that is empty, is taken for a
    /// declared word that the rules lack.
    void check_keys(Value object, std::vector<std::string_view> keys, std::optional<Type> word_type = {}) {
        const auto known_count = std::ssize(keys);
        for (const Value member : object.members()) {
            if (missing_ == Missing::fail || std::ssize(keys) - known_count == max_dropped_keys) break;
            const auto is_match = [&](std::string_view key) { return same_name(key, member.key()); };
            if ((word_type && !member.is(*word_type)) || std::any_of(keys.begin(), keys.end(), is_match)) continue;
            drop_name(Dropped::Kind::word, keys.emplace_back(member.key()));
        }
        object.only(keys);
    }

    std::string creature_name;  ///< Of the creature that is being read.
    RestoreReport report;
    std::vector<CreatureId> sustaining_ids;  ///< The source of each dropped instance that was sustained.

private:
    /// More than any save that was written has in one object. It bounds the quadratic cost of `Value::only`.
    static constexpr int max_dropped_keys = 64;

    Missing missing_;
};

/// `error`, which is about a name that the rules lack, with the name of the creature that has it.
BESET_COLD inline Error add_creature_name(const Error& error, std::string_view creature_name) {
    return make_error(error.code,
                      {error.message, " (creature '", utf8::escape_controls(truncate_utf8(creature_name)), "')"});
}

/// `error`, which is from reading a text that the caller never sees, without that text's name, line and column.
BESET_COLD inline Error make_conversion_error(const Error& error, std::string_view subject) {
    const std::string_view message = error.message;
    const std::size_t colon_index = message.starts_with("save:") ? message.find(": ") : std::string_view::npos;
    if (colon_index == std::string_view::npos) return error;
    return make_error(error.code, {subject, " does not fit the new rules: ", message.substr(colon_index + 2)});
}

}  // namespace beset::json::detail
