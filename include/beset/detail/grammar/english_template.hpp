// Expands the English template of a form.
#pragma once

#include <beset/detail/grammar/form.hpp>
#include <string>

namespace beset::grammar {

/// The number at the start of `text`.
constexpr std::size_t parse_slot_number(std::string_view text) {
    std::size_t number = 0;
    for (const char digit : text.substr(0, text.find('}')))
        number = number * 10 + static_cast<std::size_t>(digit - '0');
    return number;
}

/// Passes the pieces of `english` to `sink`: `sink.append_text(piece)`, `sink.append_slot(number)`,
/// `sink.append_creature(possessive)`. `sink.has_slot(number)` decides on optional parts, and `polarity` between
/// alternatives.
template <class Sink>
void expand(std::string_view english, bool polarity, Sink& sink) {
    while (!english.empty()) {
        const std::size_t open = english.find_first_of("{[<");
        sink.append_text(english.substr(0, open));
        if (open == std::string_view::npos) return;
        const char kind = english[open];
        const std::size_t close = english.find(kind == '{' ? '}' : kind == '[' ? ']' : '>', open);
        const std::string_view inner = english.substr(open + 1, close - open - 1);
        english.remove_prefix(close + 1);
        if (kind == '<') {
            sink.append_text(polarity ? inner.substr(0, inner.find('|')) : inner.substr(inner.find('|') + 1));
        } else if (kind == '[') {
            if (sink.has_slot(parse_slot_number(inner.substr(inner.find('{') + 1)))) expand(inner, polarity, sink);
        } else if (inner.starts_with("it")) {
            sink.append_creature(inner == "its");
        } else {
            sink.append_slot(parse_slot_number(inner));
        }
    }
}

}  // namespace beset::grammar
