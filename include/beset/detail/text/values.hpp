// Formats values that need neither the rules nor the names of creatures.
#pragma once

#include <beset/dice/notation.hpp>
#include <beset/play/scene.hpp>
#include <span>
#include <string>

namespace beset {

namespace detail {

/// Adds `item`, unless it is empty, to a list that is delimited by `separator`.
inline void append_item(std::string& list, std::string_view item, std::string_view separator = ", ") {
    if (item.empty()) return;
    if (!list.empty()) list += separator;
    list += item;
}

inline std::string joined_items(std::span<const std::string> items, std::string_view separator) {
    std::string list;
    for (const std::string& item : items) append_item(list, item, separator);
    return list;
}

/// `1 round`, `2 rounds`.
inline std::string format_count(int count, std::string_view noun) {
    return (std::to_string(count) + ' ').append(noun).append(count == 1 ? "" : "s");
}

/// `15 (rolled 11)`; empty if nothing was rolled.
inline std::string format_total(const Outcome& outcome) {
    if (outcome.natural == outcome.total) return outcome.total != 0 ? std::to_string(outcome.total) : "";
    return std::to_string(outcome.total) + " (rolled " + std::to_string(outcome.natural) + ")";
}

/// `10,-5`.
inline std::string format_coordinates(Coordinates point) {
    return std::to_string(point.x) + ',' + std::to_string(point.y);
}

/// ` against 14`; empty if `target_number` is `unset`.
inline std::string format_target_number(int target_number) {
    return target_number != unset ? " against " + std::to_string(target_number) : "";
}

/// `op` is `reroll_low`, `min_face` or `extra_roll`.
inline std::string format_dice_effect(Op op, int operand) {
    if (op == Op::extra_roll) return "best of " + std::to_string(std::int64_t{operand} + 1);
    if (op == Op::min_face) return "each die at least " + std::to_string(operand);
    return "reroll " + (operand == 1 ? "a 1" : std::to_string(operand) + " or less") + " once";
}

}  // namespace detail

/// The message alone.
[[nodiscard]] inline std::string to_string(const Error& error) { return error.message; }

/// `normal`, `advantage` or `disadvantage`.
[[nodiscard]] inline std::string to_string(Mode mode) {
    return mode == Mode::normal ? "normal" : mode == Mode::advantage ? "advantage" : "disadvantage";
}

/// `advantage, +1d4-2`; `normal` when nothing applies.
[[nodiscard]] inline std::string to_string(const Modifiers& modifiers) {
    if (!modifiers.allowed()) return "not allowed";
    if (modifiers.auto_fail()) return "automatic failure";
    if (modifiers.auto_succeed()) return "automatic success";
    std::string text = to_string(modifiers.mode());
    if (modifiers.added != Dice{}) detail::append_item(text, to_signed_string(modifiers.added));
    if (modifiers.boost != 0) detail::append_item(text, to_signed_string(modifiers.boost) + " on each die");
    if (modifiers.widened != 0)
        detail::append_item(text, detail::format_count(modifiers.widened, "more critical face"));
    if (modifiers.reroll_low != 0)
        detail::append_item(text, detail::format_dice_effect(Op::reroll_low, modifiers.reroll_low));
    if (modifiers.min_face != 0)
        detail::append_item(text, detail::format_dice_effect(Op::min_face, modifiers.min_face));
    if (modifiers.extra_rolls != 0)
        detail::append_item(text, detail::format_dice_effect(Op::extra_roll, modifiers.extra_rolls));
    if (modifiers.auto_critical()) detail::append_item(text, "any hit is critical");
    if (modifiers.marks.has(Op::deny_critical)) detail::append_item(text, "no hit is critical");
    return text;
}

/// `15 (rolled 11), success, 8 dealt`. With `attack` it is a hit or a miss. With `shows_target_number`, the total is
/// followed by the number to beat: `15 (rolled 11) against 14`.
[[nodiscard]] inline std::string to_string(const Outcome& outcome, bool attack = false,
                                           bool shows_target_number = false) {
    if (!outcome.allowed) return "not allowed";
    std::string text = detail::format_total(outcome);
    if (shows_target_number && !text.empty()) text += detail::format_target_number(outcome.target_number);
    std::string verdict = outcome.critical ? "critical " : "";
    verdict += attack ? (outcome.success ? "hit" : "miss") : (outcome.success ? "success" : "failure");
    if (outcome.raises > 0) verdict += " with " + detail::format_count(outcome.raises, "raise");
    detail::append_item(text, verdict);
    if (outcome.fumble) detail::append_item(text, "a fumble");
    if (outcome.dealt != 0) detail::append_item(text, std::to_string(outcome.dealt) + " dealt");
    return text;
}

}  // namespace beset
