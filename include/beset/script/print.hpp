// Formats replies as text. runner.hpp provides the conversion to JSON.
#pragma once

#include <fmt/format.h>

#include <beset/script/session.hpp>
#include <beset/text/narration.hpp>

namespace beset::script {

/// `value` in script syntax, without quotes.
inline std::string text_of(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "no";
    if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
    if (const auto* number = std::get_if<double>(&value)) return fmt::to_string(*number);
    if (const auto* list = std::get_if<List>(&value))
        return list->empty() ? "none" : beset::detail::joined_items(*list, ",");
    if (const auto* dice = std::get_if<Dice>(&value)) return to_string(*dice);
    if (const auto* added = std::get_if<AddedDice>(&value))
        return added->dice == Dice{} ? "none" : to_signed_string(added->dice);
    return *std::get_if<std::string>(&value);
}

/// `text`, in double quotes if they are needed to parse it as one token.
inline std::string quote_token(const std::string& text) {
    return detail::needs_quotes(text) ? fmt::format("\"{}\"", text) : text;
}

/// `key=value` for each entry, in the syntax of expectations; or `error: ` and the message. Control characters are
/// escaped.
inline std::string text_of(const Reply& reply) {
    if (reply.error) return fmt::format("error: {}", utf8::escape_controls(reply.error->message));
    std::string text;
    for (const ReplyEntry& entry : reply.entries)
        beset::detail::append_item(
            text, fmt::format("{}={}", quote_token(entry.key), quote_token(text_of(entry.value))), " ");
    return utf8::escape_controls(text);
}

/// The events or the explanation of `reply` as sentences, then `reply.text`. `reply` must be the latest reply of
/// `session`.
inline List narrate_reply(const Reply& reply, const Session& session) {
    List lines;
    if (const SessionFight* fight = session.fight()) {
        const Namer<CreatureId> name = fight->roster.namer();
        lines = reply.explanation ? reason_lines(*reply.explanation, name)
                                  : narration(reply.log, *fight->ruleset.rules, name);
    }
    lines.insert(lines.end(), reply.text.begin(), reply.text.end());
    return lines;
}

}  // namespace beset::script
