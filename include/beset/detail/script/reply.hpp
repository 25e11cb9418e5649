// What one command answers.
#pragma once

#include <beset/detail/script/parsed_line.hpp>
#include <beset/play/position.hpp>
#include <beset/play/trace.hpp>
#include <functional>
#include <variant>

namespace beset::script {

/// Lines of text, or names.
using List = std::vector<std::string>;

/// Dice that are added to a roll, written `+1d4-1d6` or `none`.
struct AddedDice {
    Dice dice;  ///< With the constant.
};

/// The value of one key of a reply.
using Value = std::variant<bool, std::int64_t, double, std::string, List, Dice, AddedDice>;

/// One `key=value` of a reply.
struct ReplyEntry {
    std::string key;  ///< As expectations name it.
    Value value;      ///< Typed, so that JSON keeps numbers as numbers.
};

/// Whether an entry goes into `Reply::entries` or into `Reply::details`.
enum class Visibility : std::uint8_t { listed, detail };

constexpr Visibility list_if(bool is_listed) { return is_listed ? Visibility::listed : Visibility::detail; }

/// It points into the session's rules, so read it before the session's next command.
struct Reply {
    std::string command;                                 ///< Its own spelling, if it is a known one.
    std::optional<Error> error;                          ///< Set if the command failed, and so changed nothing.
    std::vector<ReplyEntry> entries;                     ///< In the order to show them.
    List text;                                           ///< Lines for a reader, such as reasons or a chart.
    Log<CreatureId> log;                                 ///< What it did.
    std::optional<Explanation<CreatureId>> explanation;  ///< Of a roll that was asked about.
    /// Answers expectations on keys that are not listed, such as an absent condition's stacks; nothing for a key that
    /// the command does not have.
    std::function<std::optional<Result<Value>>(std::string_view key)> unlisted;
    /// Further entries, which expectations and JSON have and the text form omits.
    std::vector<ReplyEntry> details = {};

    /// Takes a `bool`, any number, any text, a `List`, `Dice` or `AddedDice`.
    template <class T>
    void add(std::string key, T value, Visibility visibility = Visibility::listed) {
        std::vector<ReplyEntry>& list = visibility == Visibility::listed ? entries : details;
        if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
            list.push_back({std::move(key), Value{static_cast<std::int64_t>(value)}});
        else if constexpr (std::is_convertible_v<T, std::string_view>)
            list.push_back({std::move(key), Value{std::string{std::move(value)}}});
        else
            list.push_back({std::move(key), Value{std::move(value)}});
    }

    /// Adds `lookup` to `unlisted`, for the keys that it has no answer to.
    void add_unlisted(decltype(unlisted) lookup) {
        unlisted = [previous = std::move(unlisted), next = std::move(lookup)](std::string_view key) {
            std::optional<Result<Value>> value = previous ? previous(key) : std::nullopt;
            return value ? value : next(key);
        };
    }

    /// Null if the key is in neither `entries` nor `details`.
    [[nodiscard]] const Value* find(std::string_view key) const {
        const Value* value = find_entry(entries, key);
        return value != nullptr ? value : find_entry(details, key);
    }

private:
    static const Value* find_entry(const std::vector<ReplyEntry>& list, std::string_view key) {
        for (const ReplyEntry& entry : list) {
            if (entry.key == key) return &entry.value;
        }
        const std::uint64_t hash = name_hash(key);
        const auto initial = [](std::string_view name) { return name.empty() ? 0 : name[0] | 0x20; };
        const bool lettered = initial(key) >= 'a' && initial(key) <= 'z';
        for (const ReplyEntry& entry : list) {
            if ((!lettered || initial(entry.key) == initial(key)) && name_hash(entry.key) == hash) return &entry.value;
        }
        return nullptr;
    }
};

/// Appends the records of `source`, with their reasons, to `log`.
inline void append_log(Log<CreatureId>& log, const Log<CreatureId>& source) {
    for (const Record<CreatureId>& record : source) log.add(record, source.reasons(record));
}

/// Appends `name` unless it is there.
inline void add_once(List& list, std::string_view name) {
    for (const std::string& listed : list) {
        if (listed == name) return;
    }
    list.emplace_back(name);
}

/// What follows `prefix.` in `key`, if it starts so.
inline std::optional<std::string_view> key_after(std::string_view key, std::string_view prefix) {
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos || !same_name(key.substr(0, dot), prefix)) return std::nullopt;
    return key.substr(dot + 1);
}

}  // namespace beset::script
