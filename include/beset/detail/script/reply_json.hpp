// Converts replies to JSON.
#pragma once

#include <beset/detail/json/json.hpp>
#include <beset/script/print.hpp>
#include <cmath>

namespace beset::script {

/// `value` as a JSON boolean, number, array or string. An integral `double` has no fraction, and a non-finite one is
/// serialized as `null`.
inline json::Json make_value_json(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
    if (const auto* list = std::get_if<List>(&value)) return *list;
    const auto* number = std::get_if<double>(&value);
    if (number == nullptr) return text_of(value);
    if (std::abs(*number) < 1e15 && std::trunc(*number) == *number) return static_cast<std::int64_t>(*number);
    return *number;
}

/// An object with `command`, `ok`, then `error` or the entries and details of `reply`, then `story` unless that is
/// empty. `reply` must be the latest reply of `session`. Extend it with `json::add_member`; serialize it with
/// `json::dump_compact`.
inline json::Json make_reply_json(const Reply& reply, const Session& session) {
    json::Json object = json::make_object(reply.entries.size() + 8);
    json::add_member(object, "command", reply.command);
    json::add_member(object, "ok", !reply.error);
    if (reply.error) json::add_member(object, "error", reply.error->message);
    for (const ReplyEntry& entry : reply.entries) json::add_member(object, entry.key, make_value_json(entry.value));
    for (const ReplyEntry& entry : reply.details) json::add_member(object, entry.key, make_value_json(entry.value));
    json::add_unless_empty(object, "story", narrate_reply(reply, session));
    return object;
}

}  // namespace beset::script
