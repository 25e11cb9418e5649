// What a command's handler is given: its arguments and keys to read, the fight to act on, and the reply to fill.
//
//     void poke(Call& call) {
//         const CreatureId who = call.creature();
//         const int times = call.number_key("times", 1, 9).value_or(1);
//         if (!call.ready()) return;
//         if (const auto dealt = call.take(call.game().damage(who, times, {}))) call.reply.add("dealt", *dealt);
//     }
//
// A reader that meets an error keeps the first one and returns a default value, so only `ready` needs checking.
#pragma once

#include <fmt/format.h>

#include <beset/detail/compiler/unknown.hpp>
#include <beset/detail/script/catalogue.hpp>
#include <beset/detail/script/reply.hpp>
#include <charconv>

namespace beset::script {

class Session;

/// A whole number, with an optional sign.
inline std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

inline std::optional<bool> parse_boolean(std::string_view text) {
    return same_name(text, "yes") ? std::optional{true} : same_name(text, "no") ? std::optional{false} : std::nullopt;
}

/// The argument of a command's handler. A reader that meets an error keeps the first one and returns a default value,
/// so read everything, then check `ready` before acting.
class Call {
public:
    /// The type of the ids in a session.
    using Id = CreatureId;

    Session& session;  ///< The session that runs the command.
    Reply& reply;      ///< Where the handler puts its answer.

    /// `fight` is null before any rules are chosen.
    Call(Session& owner, SessionFight* fight, const ParsedLine& line, std::string_view usage, Reply& output)
        : session{owner},
          reply{output},
          fight_{fight},
          line_{line},
          usage_{usage},
          unread_key_count_{line.keys.size()} {}

    /// Whether an error has been kept.
    [[nodiscard]] bool failed() const { return reply.error.has_value(); }
    /// Keeps the first error. The session then undoes whatever the command did.
    void fail(Error error) {
        if (!failed()) reply.error = std::move(error);
    }
    void fail(Errc code, std::initializer_list<std::string_view> fragments) { fail(make_error(code, fragments)); }

    /// The value, or nothing once its error is kept.
    template <class T>
    std::optional<T> take(Result<T> result) {
        if (result.ok()) return *std::move(result);
        fail(result.error());
        return std::nullopt;
    }

    /// Whether all was read without an error. An unread argument or key is an error.
    [[nodiscard]] bool ready() {
        if (has_next())
            fail(Errc::bad_value, {"unexpected ", quote_input(line_.arguments[next_argument_]), "; usage: ", usage_});
        for (std::size_t i = 0; unread_key_count_ != 0 && !failed(); ++i) {
            if (has_bit(consumed_keys_[i / 64], i % 64)) continue;
            SmallList<std::string_view, 64> known_keys;
            for (const std::string_view name : requested_keys_) {
                if (!known_keys.contains(name)) known_keys.push_back(name);
            }
            fail(unknown_among(line_.keys[i].key, known_keys, "key"));
        }
        return !failed();
    }

    //! The fight, for a command that needs rules.
    [[nodiscard]] SessionFight& fight() const { return *fight_; }
    [[nodiscard]] Game& game() const { return *fight_->game; }
    [[nodiscard]] Roster& roster() const { return fight_->roster; }
    [[nodiscard]] const Rules& rules() const { return *fight_->ruleset.rules; }
    [[nodiscard]] const Vocabulary& vocabulary() const { return *rules().vocabulary; }

    //! Positional arguments, in order: each reader takes the next. `description` names one in a message: "a condition".
    [[nodiscard]] bool has_next() const { return next_argument_ < line_.arguments.size(); }
    /// The next argument, without taking it; empty if there is none.
    [[nodiscard]] std::string_view peek() const {
        return has_next() ? std::string_view{line_.arguments[next_argument_]} : "";
    }
    std::string_view argument(std::string_view description) {
        if (has_next()) return line_.arguments[next_argument_++];
        fail(Errc::missing_value, {"missing ", description, "; usage: ", usage_});
        return "";
    }
    /// Takes the next argument if it is `name`.
    bool accept(std::string_view name) {
        if (!has_next() || !same_name(peek(), name)) return false;
        ++next_argument_;
        return true;
    }
    Id creature() { return as_creature(argument("a creature")); }
    std::optional<Id> optional_creature() { return has_next() ? std::optional{creature()} : std::nullopt; }
    /// `a,b,c`, with or without spaces around the commas. A creature's whole name is matched first. Never empty.
    std::vector<Id> creature_list() {
        std::string text{argument("a creature")};
        const auto is_continued = [&] {
            return (text.ends_with(',') && (text.size() > max_name_size || !roster().find(text))) ||
                   (peek().starts_with(',') && !roster().find(peek()));
        };
        while (has_next() && is_continued()) text += argument("a creature");
        if (const std::optional<Id> creature_id = roster().find(text)) return {*creature_id};
        std::vector<Id> creature_ids;
        for (std::string_view rest = text; creature_ids.empty() || (!rest.empty() && !failed());) {
            const std::size_t size = find_name_end(rest);
            creature_ids.push_back(as_creature(rest.substr(0, size)));
            rest.remove_prefix(lesser(size + 1, rest.size()));
        }
        return creature_ids;
    }
    int number(std::string_view description, int min_value, int max_value) {
        return as_number(argument(description), description, min_value, max_value);
    }
    /// The next argument, which is dice.
    std::string dice_text(std::string_view description) {
        // Dice with an unknown `=` in them, such as `3d6cs=6`, were split as a key; report the whole expression.
        for (const KeyValue& pair : std::span{line_.keys}.first(has_next() ? 0 : line_.keys.size())) {
            if (pair.key[0] >= '0' && pair.key[0] <= '9') return fmt::format("{}={}", pair.key, pair.value);
        }
        return std::string{argument(description)};
    }
    Dice dice(std::string_view description) { return as_dice(dice_text(description)); }
    Key condition() { return as_condition(argument("a condition")); }

    //! Keys, in any order: a reader returns nothing if its key is absent. `name` must outlive the call.
    [[nodiscard]] bool has_unread_keys() const { return unread_key_count_ != 0; }
    std::optional<std::string_view> key(std::string_view name) {
        if (unread_key_count_ == 0) return std::nullopt;
        requested_keys_.push_back(name);
        const std::uint64_t hash = name_hash(name);
        for (std::size_t i = 0; i < line_.keys.size(); ++i) {
            if (line_.keys[i].hash == hash && consume_key(i)) return line_.keys[i].value;
        }
        return std::nullopt;
    }
    /// Takes every key of the form `prefix.SUFFIX`, and returns each suffix with its value.
    std::vector<std::pair<std::string_view, std::string_view>> take_keys_after(std::string_view prefix) {
        std::vector<std::pair<std::string_view, std::string_view>> pairs;
        for (std::size_t i = 0; unread_key_count_ != 0 && i < line_.keys.size(); ++i) {
            const auto suffix = key_after(line_.keys[i].key, prefix);
            if (suffix && consume_key(i)) pairs.emplace_back(*suffix, line_.keys[i].value);
        }
        return pairs;
    }
    std::optional<int> number_key(std::string_view name, int min_value = -max_amount, int max_value = max_amount) {
        const auto text = key(name);
        return text ? std::optional{as_number(*text, name, min_value, max_value)} : std::nullopt;
    }
    std::optional<Dice> dice_key(std::string_view name) {
        const auto text = key(name);
        return text ? std::optional{as_dice(*text)} : std::nullopt;
    }
    std::optional<Id> creature_key(std::string_view name) {
        const auto text = key(name);
        return text ? std::optional{as_creature(*text)} : std::nullopt;
    }
    /// No, if it is not given.
    bool flag(std::string_view name) {
        const auto text = key(name);
        return text && as_boolean(*text, name);
    }
    /// Its index in `names`, as a `Enum`; zero if it is not given.
    template <class Enum = unsigned>
    Enum enum_key(std::string_view name, Names names, std::string_view description) {
        const auto text = key(name);
        return static_cast<Enum>(text ? as_enum(*text, names, description) : 0);
    }

    //! From text to values. Invalid text fails the call.
    Id as_creature(std::string_view name) {
        const std::optional<Id> creature_id = roster().find(name);
        if (!creature_id && !failed()) fail(roster().unknown(name));
        return creature_id.value_or(Id{});
    }
    int as_number(std::string_view text, std::string_view description, int min_value, int max_value) {
        const std::optional<std::int64_t> number = parse_integer(text);
        if (number && *number >= min_value && *number <= max_value) return static_cast<int>(*number);
        const bool omits_range = min_value == -max_amount && !number;
        fail(Errc::bad_value,
             {description, " must be a whole number",
              omits_range ? "" : fmt::format(" from {} to {}", min_value, max_value), ", not ", quote_input(text)});
        return min_value;
    }
    bool as_boolean(std::string_view text, std::string_view description) {
        const std::optional<bool> value = parse_boolean(text);
        if (!value) fail(Errc::bad_value, {description, " must be yes or no, not ", quote_input(text)});
        return value.value_or(false);
    }
    Dice as_dice(std::string_view text) { return take(parse_dice(text)).value_or(Dice{}); }
    unsigned as_enum(std::string_view text, Names names, std::string_view description) {
        const std::optional<unsigned> index = find_name(names, text);
        if (!index && !failed()) fail(unknown_among(text, names, description));
        return index.value_or(0);
    }
    Key as_condition(std::string_view name) {
        const Key found{name};
        if (!failed() && rules().find(found) == no_id) fail(unknown_condition(rules(), name));
        return found;
    }

    /// Stores `parts` until the call ends, for a request that borrows them.
    std::span<const ExtraDamage> store_damage(std::vector<ExtraDamage> parts) {
        return stored_damage_.emplace_back(std::move(parts));
    }

private:
    /// False if the key at `index` has been read already.
    bool consume_key(std::size_t index) {
        if (has_bit(consumed_keys_[index / 64], index % 64)) return false;
        consumed_keys_[index / 64] |= bit(index % 64);
        --unread_key_count_;
        return true;
    }

    /// The size of the first item of `list`. It extends past a comma only if that gives a creature's name.
    [[nodiscard]] std::size_t find_name_end(std::string_view list) const {
        const auto find_comma = [&](std::size_t start) { return lesser(list.find(',', start), list.size()); };
        for (std::size_t end = find_comma(0); end <= max_name_size; end = find_comma(end + 1)) {
            if (roster().find(list.substr(0, end))) return end;
            if (end == list.size()) break;
        }
        return find_comma(0);
    }

    SessionFight* fight_;
    const ParsedLine& line_;
    std::string_view usage_;
    std::size_t next_argument_ = 0;
    std::size_t unread_key_count_;
    std::uint64_t consumed_keys_[max_keys / 64] = {};
    SmallList<std::string_view, 64> requested_keys_;
    std::vector<std::vector<ExtraDamage>> stored_damage_;
};

}  // namespace beset::script
