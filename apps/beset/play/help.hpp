// `help` at the prompt.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "completion.hpp"

namespace beset::cli {

namespace detail {

inline std::string join_with_commas(const List& names) { return fmt::to_string(fmt::join(names, ", ")); }

/// The opening of a fight in the chosen system.
inline List get_example_commands(const script::Session& session) {
    const std::string_view system = session.fight() != nullptr ? session.fight()->game->vocabulary().system : "d20";
    if (system == "savage")
        return {"add ana fighting=d8 damage=2d6",
                "add orc wild-card=no damage=d8+d6",
                "start ana orc",
                "do ana attack orc",
                "apply orc distracted",
                "next"};
    if (system == "kronorus")
        return {"add ana damage=2d6",        "add orc hp=15 damage=1d8",           "start ana orc",
                "do ana attack orc at=head", "apply orc poison stacks=3 at=torso", "next"};
    return {"add ana hp=30 ac=15 to-hit=5 damage=1d8+3",
            "add orc hp=15 ac=13 to-hit=4 damage=1d12 monster=yes",
            "start ana orc",
            "do ana attack orc",
            "apply orc poisoned until=end:ana",
            "next"};
}

inline List general_help(const script::Session& session) {
    constexpr std::size_t column = 11;
    List lines;
    const auto row = [&](std::string name, const std::string& description) {
        name.resize(greater(column, name.size() + 1), ' ');
        lines.push_back(fmt::format("  {}{}", name, description));
    };
    const Vocabulary* system = session.fight() != nullptr ? &session.fight()->game->vocabulary() : nullptr;
    for (const std::string& name : command_names(session)) row(name, session.language().find(name, system)->help);
    row("cancel", "Drop the command that is waiting for dice or a choice.");
    row("help", "More on a command, condition, feature or action; or help conditions, features, actions.");
    row("quit", "Leave.");
    lines.insert(lines.end(), {"", "A fight begins like this:"});
    for (const std::string& step : get_example_commands(session)) lines.push_back(fmt::format("  {}", step));
    return lines;
}

inline List command_help(const script::Session& session, const script::Command& command) {
    static constexpr const char* list_commands[] = {"apply", "remove", "damage", "heal", "rest", "do"};
    List lines{fmt::format("{}{}", command.usage, command.keys.empty() ? "" : " [KEY=VALUE...]"),
               fmt::format("  {}", command.help)};
    if (command.name == "rules") lines.push_back(fmt::format("  NAME: {}", join_with_commas(ruleset_names(session))));
    if (command.name == "use") lines.push_back(fmt::format("  NAME: {}", join_with_commas(pack_names(session))));
    if (session.fight() == nullptr) return lines;
    for (const std::string& part : sorted(split(command.usage, " []|."))) {
        if (part == "ROLL" || part == "ACTION" || part == "CHOICE")
            lines.push_back(fmt::format("  {}: {}", part, join_with_commas(expand_placeholder(session, part, ""))));
        if (part == "CONDITION") lines.emplace_back("  CONDITION: see help conditions");
    }
    const List keys = script::list_keys(command, session.fight()->game->vocabulary());
    if (!keys.empty()) lines.push_back(fmt::format("  KEY: {}", join_with_commas(keys)));
    if (find_name(list_commands, command.name)) lines.emplace_back("  Several creatures are written a,b,c.");
    if (command.name == "apply")
        lines.emplace_back("  It ends by until=start:WHO, until=end:WHO, rounds=N or save=ABILITY:DC.");
    return lines;
}

/// The command that gives a creature the condition or feature `info`, spelled as `name`.
inline std::string format_usage(const ConditionInfo& info, std::string_view name) {
    return fmt::format("{}{}", info.is(Trait::feature) ? "set WHO features=" : "apply WHO ", name);
}

/// A definition's own words, and the conditions that it brings.
inline void add_prose(List& lines, const Rules& rules, const Node& entry, const std::string& heading) {
    lines.push_back(heading);
    List parts;
    for (const Node& clause : children(entry)) {
        if (clause.op == Op::summary || clause.op == Op::note) {
            for (const std::string& line : split(clause.text, "\r\n\t")) lines.push_back(fmt::format("  {}", line));
        }
        if (clause.op == Op::includes || clause.op == Op::inflicts) parts.emplace_back(rules[clause.ref].name);
    }
    if (!parts.empty()) lines.push_back(fmt::format("  See also: {}", join_with_commas(parts)));
}

}  // namespace detail

/// What to add to "unknown command" when the word is one of the rules' own.
inline std::string get_command_hint(const script::Session& session, const std::string& token) {
    const script::SessionFight* fight = session.fight();
    if (fight == nullptr) return {};
    const Rules& rules = fight->game->rules();
    if (rules.find_action(std::string_view{token}) != no_id)
        return fmt::format("it is an action: do WHO {} [TARGET]", token);
    if (find_name(rules.vocabulary->rolls, token)) return fmt::format("it is a roll: roll {} WHO", token);
    if (const ConditionId id = rules.find(std::string_view{token}); id != no_id)
        return fmt::format("it is a {}: {}", rules[id].is(Trait::feature) ? "feature" : "condition",
                           detail::format_usage(rules[id], token));
    return fight->roster.find(token)
               ? fmt::format("the command comes first, as in: show {}", script::quote_token(token))
               : "";
}

inline Result<List> help(const script::Session& session, const std::string& topic) {
    if (topic.empty() || same_name(topic, "help")) return detail::general_help(session);
    const Rules* rules = session.fight() != nullptr ? &session.fight()->game->rules() : nullptr;
    List topics = command_names(session);
    List lines;
    if (const auto* command = session.language().find(topic, rules != nullptr ? rules->vocabulary : nullptr))
        lines = detail::command_help(session, *command);
    if (same_name(topic, "quit") || same_name(topic, "cancel")) return detail::general_help(session);
    if (rules == nullptr && lines.empty()) return make_error(Errc::wrong_time, {"no rules are chosen; see help rules"});
    if (rules == nullptr) return lines;

    if (same_name(topic, "conditions")) return List{detail::join_with_commas(condition_names(*rules))};
    if (same_name(topic, "features"))
        return List{feature_names(*rules).empty() ? "none" : detail::join_with_commas(feature_names(*rules))};
    if (same_name(topic, "actions")) lines.insert(lines.begin(), detail::join_with_commas(action_names(*rules)));
    if (const ConditionId id = rules->find(std::string_view{topic}); id != no_id)
        detail::add_prose(lines, *rules, rules->code[(*rules)[id].node],
                          detail::format_usage((*rules)[id], (*rules)[id].name));
    for (ActionId id = rules->find_action(std::string_view{topic}); id != no_id; id = rules->actions[id].next) {
        const ActionInfo& action = rules->actions[id];
        const std::string when = action.owner != no_id ? fmt::format("  (with {})", (*rules)[action.owner].name) : "";
        detail::add_prose(lines, *rules, rules->code[action.node], fmt::format("do WHO {}{}", action.name, when));
    }
    if (!lines.empty()) return lines;
    for (const List& names_to_add :
         {condition_names(*rules), feature_names(*rules), action_names(*rules), List{"conditions", "features"}})
        topics.insert(topics.end(), names_to_add.begin(), names_to_add.end());
    return unknown_among(topic, topics, "topic");
}

}  // namespace beset::cli
