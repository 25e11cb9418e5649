// fmt formatters. Each takes the specifications of a string, and a `Result` those of its value.
#pragma once

#include <fmt/format.h>

#include <beset/play/requests.hpp>
#include <beset/text/narration.hpp>

namespace beset::detail {

template <class T>
struct TextFormatter : fmt::formatter<fmt::string_view> {
    template <class Context>
    auto format(const T& value, Context& context) const {
        const std::string text = beset::to_string(value);
        return fmt::formatter<fmt::string_view>::format(fmt::string_view{text}, context);
    }
};

}  // namespace beset::detail

template <>
struct fmt::formatter<beset::Dice> : beset::detail::TextFormatter<beset::Dice> {};
template <>
struct fmt::formatter<beset::Term> : beset::detail::TextFormatter<beset::Dice> {};
template <>
struct fmt::formatter<beset::Error> : beset::detail::TextFormatter<beset::Error> {};
template <>
struct fmt::formatter<beset::Mode> : beset::detail::TextFormatter<beset::Mode> {};
template <>
struct fmt::formatter<beset::Modifiers> : beset::detail::TextFormatter<beset::Modifiers> {};
template <>
struct fmt::formatter<beset::Outcome> : beset::detail::TextFormatter<beset::Outcome> {};
template <>
struct fmt::formatter<beset::Standing> : beset::detail::TextFormatter<beset::Standing> {};
template <class Id>
struct fmt::formatter<beset::Clock<Id>> : beset::detail::TextFormatter<beset::Clock<Id>> {};
template <class Id, class Answer>
struct fmt::formatter<beset::Explanation<Id, Answer>> : beset::detail::TextFormatter<beset::Explanation<Id, Answer>> {};

template <>
struct fmt::formatter<beset::Done> : fmt::formatter<fmt::string_view> {
    template <class Context>
    auto format(beset::Done /*done*/, Context& context) const {
        return fmt::formatter<fmt::string_view>::format("done", context);
    }
};

/// `done` or `refused`; `to_string(verdict.refusal, rules)` says why.
template <std::derived_from<beset::Verdict> T>
struct fmt::formatter<T, char> : fmt::formatter<fmt::string_view> {
    template <class Context>
    auto format(const beset::Verdict& verdict, Context& context) const {
        return fmt::formatter<fmt::string_view>::format(verdict.done() ? "done" : "refused", context);
    }
};

/// The value, or `error: ` and the message.
template <class T>
requires fmt::is_formattable<T>::value struct fmt::formatter<beset::Result<T>, char> : fmt::formatter<T> {
    template <class Context>
    auto format(const beset::Result<T>& result, Context& context) const {
        if (!result.ok()) return fmt::format_to(context.out(), "error: {}", result.error().message);
        return fmt::formatter<T>::format(*result, context);
    }
};
