// Tab completion, derived from each command's usage string.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <beset/script/commands.hpp>
#include <beset/script/print.hpp>
#include <filesystem>

#include "console.hpp"

namespace beset::cli {

using script::List;

inline List split(std::string_view text, std::string_view separators) {
    List parts;
    while (!text.empty()) {
        const std::size_t end = lesser(text.find_first_of(separators), text.size());
        if (end != 0) parts.emplace_back(text.substr(0, end));
        text.remove_prefix(lesser(end + 1, text.size()));
    }
    return parts;
}

inline List sorted(List names) {
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

/// Those of the fight's system, without the prompt's own.
inline List command_names(const script::Session& session) {
    List names;
    for (const script::Command& command : session.language().commands()) {
        if (command.system == nullptr ||
            (session.fight() != nullptr && command.system == session.fight()->game->vocabulary().get_system()))
            script::add_once(names, command.name);
    }
    return names;
}

/// The conditions that can be applied, or with `are_features` the features.
inline List condition_names(const Rules& rules, bool are_features = false) {
    List names;
    for (unsigned id = 0; id < rules.condition_count; ++id) {
        if (!rules[id].is(Trait::internal) && rules[id].is(Trait::feature) == are_features)
            names.emplace_back(rules[id].name);
    }
    return sorted(std::move(names));
}

inline List feature_names(const Rules& rules) { return condition_names(rules, true); }

inline List action_names(const Rules& rules) {
    List names;
    for (unsigned id = 0; id < rules.action_count; ++id) {
        if (!rules.actions[id].is_abstract) names.emplace_back(rules.actions[id].name);
    }
    return sorted(std::move(names));
}

inline List ruleset_names(const script::Session& session) {
    List names;
    for (const Rules* rules : session.language().catalogue.rulesets()) names.emplace_back(rules->name);
    return names;
}

inline List pack_names(const script::Session& session) {
    List names;
    for (const auto& pack : session.language().catalogue.packs()) names.emplace_back(pack.name);
    return names;
}

namespace detail {

inline List to_list(Names names) {
    List list;
    for (const std::string_view name : names) {
        if (name != "none") list.emplace_back(name);
    }
    return list;
}

inline List creature_names(const script::SessionFight& fight, const std::string& prefix = "") {
    List names;
    for (const script::Roster::Member& member : fight.roster.members()) {
        if (member.present) names.push_back(prefix + member.name);
    }
    return names;
}

inline List file_names(const std::string& typed) {
    const std::string directory = typed.substr(0, typed.rfind('/') + 1);
    List names;
    std::error_code error;
    for (std::filesystem::directory_iterator at{directory.empty() ? "." : directory, error}, end; !error && at != end;
         at.increment(error)) {
        std::error_code ignored;
        const std::string name = at->path().filename().string();
        if (name[0] != '.')
            names.push_back(fmt::format("{}{}{}", directory, name, at->is_directory(ignored) ? "/" : ""));
    }
    return names;
}

/// What a word of a usage, such as `WHO` or `short`, stands for.
inline List expand_placeholder(const script::Session& session, const std::string& part, const std::string& typed) {
    if (part == "FILE") return file_names(typed);
    if (part[0] >= 'a') return {part};
    if (session.fight() == nullptr) return {};
    const Rules& rules = session.fight()->game->rules();
    if (part == "WHO" || part == "TARGET") return creature_names(*session.fight());
    if (part == "CONDITION") return condition_names(rules);
    if (part == "ACTION") return action_names(rules);
    if (part == "ROLL") return to_list(rules.vocabulary->rolls);
    if (part == "PERMIT") return to_list(rules.vocabulary->permits);
    List names;
    if (part == "CHOICE") script::list_choice_names(rules, names);
    for (const StatInfo& stat : rules.vocabulary->stats) {
        if (part == "STAT" && stat.role != StatRole::internal) names.emplace_back(stat.name);
    }
    return names;
}

template <class Info>
List notation_values(const Info& info, const Vocabulary& vocabulary) {
    if (info.notation == Notation::boolean) return {"yes", "no"};
    if (info.notation == Notation::die) return {"d4", "d6", "d8", "d10", "d12", "none"};
    return info.notation == Notation::types ? to_list(vocabulary.types) : List{info.words.begin(), info.words.end()};
}

inline List key_values(const script::SessionFight& fight, const std::string& key) {
    const Vocabulary& vocabulary = fight.game->vocabulary();
    if (key == "from" || key == "toward" || key == "dragging") return creature_names(fight);
    if (key == "type") return to_list(vocabulary.types);
    if (key == "at") return to_list(vocabulary.places);
    if (key == "ability" || key == "trait" || key == "stat") return to_list(vocabulary.abilities);
    if (key == "skill") return to_list(vocabulary.skills.size() > 1 ? vocabulary.skills : vocabulary.abilities);
    if (key == "mode") return {"advantage", "disadvantage"};
    if (key == "needs") return {"sight", "hearing"};
    if (key == "concentration") return {"yes", "same"};
    if (key == "on-save") return {"half", "none"};
    if (key == "features") return feature_names(fight.game->rules());
    if (key == "without") return condition_names(fight.game->rules());
    if (find_name(vocabulary.action_lists, key)) return action_names(fight.game->rules());
    if (key == "side") return fight.roster.labels();
    if (key == "until") {
        List ends = creature_names(fight, "end:");
        for (std::string& start : creature_names(fight, "start:")) ends.push_back(std::move(start));
        return ends;
    }
    for (const char* flag : {"ranged", "spell", "magical", "social", "area", "crit"}) {
        if (key == flag) return {"yes", "no"};
    }
    if (find_name(vocabulary.instance_flags, key)) return {"yes", "no"};
    for (const ArgInfo& arg : vocabulary.args) {
        if (key == arg.name) return notation_values(arg, vocabulary);
    }
    const std::optional<Stat> stat = script::find_stat(vocabulary, key);
    return stat ? notation_values(vocabulary.stats[index_of(*stat)], vocabulary) : List{};
}

/// `typed` up to its last comma, which a candidate for the next item of a list starts with; empty if it has none.
inline std::string get_list_prefix(const std::string& typed) { return typed.substr(0, typed.rfind(',') + 1); }

inline List list_candidates(const script::Session& session, const script::ParsedLine& before,
                            const std::string& typed) {
    const script::SessionFight* fight = session.fight();
    List found;
    const auto add = [&found](const List& names_to_add) {
        found.insert(found.end(), names_to_add.begin(), names_to_add.end());
    };
    const bool is_help = same_name(before.command, "help");
    if (before.command.empty() || is_help) add(command_names(session));
    if (before.command.empty()) add({"help", "quit", "cancel"});
    if (is_help) add({"conditions", "features"});
    if (is_help && fight != nullptr) {
        add(condition_names(fight->game->rules()));
        add(feature_names(fight->game->rules()));
        add(action_names(fight->game->rules()));
    }
    const script::Command* command =
        session.language().find(before.command, fight != nullptr ? &fight->game->vocabulary() : nullptr);
    if (command == nullptr) return found;

    if (const std::size_t equals = typed.find('='); equals != std::string::npos) {
        for (const std::string& value : fight != nullptr ? key_values(*fight, typed.substr(0, equals)) : List{})
            found.push_back(typed.substr(0, greater(equals + 1, get_list_prefix(typed).size())) + value);
        return found;
    }
    if (command->name == "rules" && before.arguments.empty()) add(ruleset_names(session));
    if (command->name == "use" && before.arguments.empty()) add(pack_names(session));
    const List usage = split(command->usage, " ");
    const bool repeats = usage.back().find("...") != std::string::npos;
    const std::size_t index =
        repeats ? lesser(before.arguments.size() + 1, usage.size() - 1) : before.arguments.size() + 1;
    const bool positional = index < usage.size();
    for (const std::string& part : positional ? split(usage[index], "[]|.") : List{}) {
        const List names = expand_placeholder(session, part, typed);
        add(names);
        for (const std::string& name : part == "WHO" || part == "TARGET" ? names : List{})
            found.push_back(get_list_prefix(typed) + name);
    }
    if (fight != nullptr && (!positional || (usage[index][0] == '[' && (found.empty() || !typed.empty())))) {
        for (const std::string& key : script::list_keys(*command, fight->game->vocabulary()))
            found.push_back(fmt::format("{}=", key));
    }
    return found;
}

}  // namespace detail

inline Completions find_completions(const script::Session& session, std::string_view line) {
    Completions found;
    std::string typed;
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == ' ' && !quoted) {
            found.start = i + 1;
            typed.clear();
        } else if (line[i] == '"') {
            quoted = !quoted;
        } else {
            typed += line[i];
        }
    }
    const script::ParsedLine before = script::parse_line(line.substr(0, found.start));
    if (before.has_comment) return found;
    for (const std::string& token : sorted(detail::list_candidates(session, before, typed))) {
        if (token.size() < typed.size() ||
            !same_name(fmt::format("{}.", token.substr(0, typed.size())), fmt::format("{}.", typed)))
            continue;
        // The line editor writes a completion straight to the terminal.
        if (utf8::escape_controls(token) != token) continue;
        const std::size_t value = token.find_last_of("=:/,", token.find_first_of(" \xc2")) + 1;
        const std::string tail = token.substr(value);
        found.candidates.push_back(tail.empty() ? token : token.substr(0, value) + script::quote_token(tail));
    }
    return found;
}

}  // namespace beset::cli
