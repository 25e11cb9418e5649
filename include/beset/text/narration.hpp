// What a command did, as a line for each event with its cause.
#pragma once

#include <beset/detail/text/instances.hpp>
#include <beset/detail/text/reasons.hpp>

namespace beset {

namespace detail {

inline std::string format_location(const Rules& rules, Place location) {
    if (location == Place::none) return {};
    return location == Place::all ? " everywhere" : std::string{" at "} + rules.vocabulary->places[index_of(location)];
}

/// A `rolled` or a `revised` record.
template <class Id>
std::string format_roll(const Record<Id>& record, const Rules& rules, const Namer<Id>& name) {
    const Vocabulary& vocabulary = *rules.vocabulary;
    const bool attack = has_bit(vocabulary.attack_rolls, record.kind.index);
    const Modifiers modifiers{record.marks};
    std::string text = name(record.who) + "'s ";
    // Initiative is only compared with the others'; it neither succeeds nor fails.
    const bool ranking = same_name(vocabulary.rolls[record.kind.index], "initiative");
    if (!attack && !ranking && record.ability != Ability::none)
        (text += vocabulary.abilities[index_of(record.ability)]) += ' ';
    text += vocabulary.rolls[record.kind.index];
    if (record.other && *record.other != record.who) text += (attack ? " on " : " against ") + name(*record.other);
    if (!modifiers.allowed()) return text + ": " + to_string(modifiers);
    const Outcome& outcome = record.outcome;
    const std::string result = ranking ? format_total(outcome) : to_string(outcome, attack, true);
    if (record.what == Happened::revised) {
        if (outcome.natural == 0) return text + " becomes: " + result;
        return text + ", " + std::to_string(record.rolled) + (ranking ? "" : format_target_number(record.amount)) +
               ", becomes: " + result;
    }
    if (modifiers.auto_fail() || modifiers.auto_succeed()) {
        const bool is_overruled = outcome.success != modifiers.auto_succeed();
        return text + ": " + to_string(modifiers) + (is_overruled ? ", changed to a " + result : "");
    }
    if (modifiers.mode() != Mode::normal) text += ", with " + to_string(modifiers.mode());
    return text + ": " + result;
}

/// `8 fire damage`.
template <class Id>
std::string format_typed_damage(const Record<Id>& record, const Rules& rules) {
    std::string text = std::to_string(record.amount) + ' ';
    if (record.type != DamageType::none) (text += rules.vocabulary->types[index_of(record.type)]) += ' ';
    return text + "damage";
}

template <class Id>
std::string format_damage(const Record<Id>& record, const Rules& rules, const Namer<Id>& name) {
    std::string text =
        name(record.who) + " takes " + format_typed_damage(record, rules) + format_location(rules, record.at);
    if (record.other && *record.other != record.who) text += " from " + name(*record.other);
    return record.rolled == record.amount ? text : text + " (" + std::to_string(record.rolled) + " before changes)";
}

/// `ana's damage: 8 becomes 5`. The amount of a system's event `before-NOUN` is called NOUN.
template <class Id>
std::string format_adjustment(const Record<Id>& record, const Rules& rules, const Namer<Id>& name) {
    constexpr std::string_view prefix = "before-";
    const std::string_view event = record.text;
    std::string noun{event.starts_with(prefix) ? event.substr(prefix.size()) : event};
    if (record.cause.event == Event::before_heal) noun = "healing";
    if (record.condition != no_id) noun = std::string{"new stacks of "} + rules[record.condition].name;
    return name(record.who) + "'s " + noun + ": " + std::to_string(record.rolled) + " becomes " +
           std::to_string(record.amount);
}

/// `+3`, `1 die` or `2 dice and -1`.
inline std::string format_boost(int constant, int die_count) {
    std::string constant_text = (constant < 0 ? "" : "+") + std::to_string(constant);
    if (die_count == 0) return constant_text;
    return std::to_string(die_count) + (die_count == 1 ? " die" : " dice") +
           (constant != 0 ? " and " + constant_text : "");
}

template <class Id>
std::string format_record(const Record<Id>& record, const Rules& rules, const Namer<Id>& name) {
    const std::string amount = std::to_string(record.amount);
    if (record.what == Happened::round_began) return "round " + amount + " begins";
    const std::string creature = name(record.who);
    const std::string condition = record.condition != no_id ? rules[record.condition].name : "";
    const bool has_other = record.other && *record.other != record.who;
    const std::string from = has_other ? " from " + name(*record.other) : "";
    const std::string refusal = record.refusal ? ": " + to_string(record.refusal, rules) : "";
    switch (record.what) {
        case Happened::turn_began: return creature + (record.amount != 0 ? "'s extra turn begins" : "'s turn begins");
        case Happened::turn_skipped:
            return creature + "'s turn is skipped: " +
                   (record.refusal.root == no_id ? "dead"
                                                 : chain_text(rules, record.refusal.root, record.refusal.slot));
        case Happened::applied:
            if (rules[record.condition].is(Trait::counter)) return creature + " now has " + condition + " x" + amount;
            return creature + " gains " + condition + (record.amount > 1 ? " x" + amount : "") + from;
        case Happened::refused: return creature + " does not gain " + condition + refusal;
        case Happened::removed: return creature + " loses " + condition + from;
        case Happened::restacked: return creature + " now has " + condition + " x" + amount;
        case Happened::revalued: return creature + " now has " + condition + ' ' + amount;
        case Happened::revised:
        case Happened::rolled: return format_roll(record, rules, name);
        case Happened::damaged: return format_damage(record, rules, name);
        case Happened::lost: return creature + " loses " + amount + " health" + format_location(rules, record.at);
        case Happened::healed: return creature + " heals " + amount + format_location(rules, record.at) + from;
        case Happened::shielded: return creature + " gains " + amount + " temporary health" + from;
        case Happened::stat_set: return creature + "'s " + record.text + " is now " + amount;
        case Happened::adjusted: return format_adjustment(record, rules, name);
        case Happened::boosted: return creature + "'s roll changes by " + format_boost(record.amount, record.rolled);
        case Happened::looked_up: return creature + "'s total on a table is " + amount;
        case Happened::prevented: return creature + "'s " + record.text + " is prevented" + refusal;
        case Happened::chose: return creature + (record.amount != 0 ? " chooses " : " passes up ") + record.text;
        case Happened::acted:
            return creature + " acts: " + record.text + (has_other ? ", on " + name(*record.other) : "");
        case Happened::retargeted: return creature + "'s attack turns on " + name(record.other.value_or(record.who));
        case Happened::added_damage:
            return "a further " + format_typed_damage(record, rules) + " is rolled against " + creature;
        case Happened::saved: return creature + (record.amount != 0 ? " makes the save" : " fails the save");
        case Happened::used:
            return creature + " has " + amount + " left of " + record.text +
                   (record.rolled != 0 ? " at level " + std::to_string(record.rolled) : "");
        case Happened::recharged:
            return creature + "'s " + record.text + (record.amount != 0 ? " recharges" : " does not recharge") +
                   " (rolled " + std::to_string(record.rolled) + ")";
        case Happened::moved:
            return creature + " moves to " + std::to_string(record.amount) + ',' + std::to_string(record.rolled);
        case Happened::pushed:
            if (record.amount > 0) return creature + " is pushed " + amount + " away" + from;
            return creature + " is pulled " + std::to_string(-record.amount) + " toward " +
                   name(record.other.value_or(record.who));
        case Happened::died: return creature + " dies";
        case Happened::revived: return creature + " lives again";
        default: return creature + ": " + record.text + (record.amount != 0 ? ' ' + amount : "");
    }
}

}  // namespace detail

/// Whether `narration` includes `record`. It omits internal conditions, the gain or loss of a feature, the notice that
/// repeats a death, and the `saved` record that repeats a roll.
template <class Id>
[[nodiscard]] bool is_shown(const Record<Id>& record, const Rules& rules) {
    if (record.what == Happened::saved) return false;
    const bool is_gain_or_loss = record.what == Happened::applied || record.what == Happened::removed;
    if (is_gain_or_loss && rules[record.condition].is(Trait::feature)) return false;
    if (record.what == Happened::notice) return std::string_view{record.text} != "dies";
    return record.condition == no_id || is_shown(rules[record.condition]);
}

/// `orc loses 3 health (bleeding, on turn-end)`.
template <class Id>
[[nodiscard]] std::string to_string(const Record<Id>& record, const Rules& rules, const NamerOf<Id>& name = {}) {
    const std::string sentence = detail::format_record(record, rules, name);
    // An action's own line comes just before what it causes.
    const std::string cause = record.cause.reason == Reason::action ? "" : to_string(record.cause, rules);
    return cause.empty() ? sentence : sentence + " (" + cause + ")";
}

/// A line for each reason behind a roll or damage of `log`.
template <class Id>
[[nodiscard]] std::vector<std::string> reason_lines(const Log<Id>& log, const Record<Id>& record, const Rules& rules,
                                                    const NamerOf<Id>& name = {}) {
    std::vector<std::string> lines;
    EffectFlags innate = record.marks;
    for (const Contribution<Id>& reason : log.reasons(record)) {
        lines.push_back(to_string(reason, rules, name));
        // A roll's record has all its marks, so the innate ones are those that no reason accounts for.
        if (record.what == Happened::rolled && is_mark(reason.op()) && reason.standing != Standing::suppressed)
            innate.bits &= ~EffectFlags{}.set(reason.op()).bits;
    }
    detail::add_innate_lines(lines, innate, record.marks);
    return lines;
}

/// A line for each record that `is_shown` accepts, with its reasons indented below it.
template <class Id>
[[nodiscard]] std::vector<std::string> narration(const Log<Id>& log, const Rules& rules, const NamerOf<Id>& name = {}) {
    std::vector<std::string> lines;
    for (const Record<Id>& record : log) {
        if (!is_shown(record, rules)) continue;
        lines.push_back(to_string(record, rules, name));
        for (const std::string& reason : reason_lines(log, record, rules, name)) lines.push_back("  " + reason);
    }
    return lines;
}

/// The lines of `narration`, with line feeds between them.
template <class Id>
[[nodiscard]] std::string to_string(const Log<Id>& log, const Rules& rules, const NamerOf<Id>& name = {}) {
    return detail::joined_items(narration(log, rules, name), "\n");
}

/// What the latest command of an `Encounter` or a `Referee` did: `narrate(fight, {"ana", "orc"})`.
template <class Game>
[[nodiscard]] std::string narrate(const Game& game, const Namer<typename Game::Id>& name = {}) {
    return to_string(game.events(), game.rules(), name);
}

}  // namespace beset
