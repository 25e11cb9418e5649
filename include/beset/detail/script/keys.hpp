// Groups of keys that several commands read: those of a roll, of damage and of a sheet.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/language.hpp>
#include <beset/detail/script/typed_damage.hpp>

namespace beset::script {

/// `at=`, which may also be `all`.
inline Place read_place(Call& call) {
    const auto text = call.key("at");
    if (!text) return Place::none;
    if (same_name(*text, "all") && call.vocabulary().places.size() > 1) return Place::all;
    return static_cast<Place>(call.as_enum(*text, call.vocabulary().places, "location"));
}

inline DamageType read_type(Call& call) {
    return call.enum_key<DamageType>("type", call.vocabulary().types, "damage type");
}

inline Coordinates parse_coordinates(Call& call, std::string_view x, std::string_view y) {
    return {call.as_number(trimmed(x), "X", -max_coordinate, max_coordinate),
            call.as_number(trimmed(y), "Y", -max_coordinate, max_coordinate)};
}

/// `name=X,Y`.
inline std::optional<Coordinates> read_coordinates(Call& call, std::string_view name) {
    const auto text = call.key(name);
    if (!text) return std::nullopt;
    const std::size_t comma = text->find(',');
    if (comma != std::string_view::npos && comma == text->rfind(','))
        return parse_coordinates(call, text->substr(0, comma), text->substr(comma + 1));
    call.fail(Errc::bad_value, {"expected ", name, "=X,Y, not ", quote_input(*text)});
    return std::nullopt;
}

/// `WHO` or `a,b,c`, in which a duplicate is an error.
inline std::vector<CreatureId> read_distinct_creatures(Call& call) {
    std::vector<CreatureId> creature_ids = call.creature_list();
    if (creature_ids.size() < 2 || call.failed()) return creature_ids;
    std::vector<CreatureId> sorted_ids = creature_ids;
    std::sort(sorted_ids.begin(), sorted_ids.end());
    if (const auto duplicate = std::adjacent_find(sorted_ids.begin(), sorted_ids.end()); duplicate != sorted_ids.end())
        call.fail(Errc::bad_value, {quote_input(call.roster().name(*duplicate)), " is named twice"});
    return creature_ids;
}

/// The arguments that the ruleset declares, which follow its system's.
inline std::span<const ArgInfo> get_declared_args(const Vocabulary& vocabulary) {
    return vocabulary.args.subspan(vocabulary.get_system()->args.size());
}

inline Arg get_arg(const Vocabulary& vocabulary, const ArgInfo& info) {
    return static_cast<Arg>(&info - vocabulary.args.data());
}

inline std::optional<Stat> find_stat(const Vocabulary& vocabulary, std::string_view name) {
    const std::uint64_t hash = name_hash(name);
    for (std::size_t i = 0; i < vocabulary.stats.size(); ++i) {
        if (name_hash(vocabulary.stats[i].name) == hash) return static_cast<Stat>(i);
    }
    return std::nullopt;
}

/// Whether a script may give it on a sheet.
constexpr bool is_written(const StatInfo& stat) {
    return stat.writes || (stat.role != StatRole::derived && stat.role != StatRole::internal);
}

/// The number behind a stat or an argument that is written as `text`.
template <class Info>
int read_notation(Call& call, const Info& info, std::string_view text) {
    int number = 0;
    switch (info.notation) {
        case Notation::number: return call.as_number(text, info.name, info.minimum, info.maximum);
        case Notation::boolean: return call.as_boolean(text, info.name) ? 1 : 0;
        case Notation::word: return static_cast<int>(call.as_enum(text, info.words, info.name));
        case Notation::label:
            return 1 + static_cast<int>(name_hash(text) % static_cast<unsigned>(greater(info.maximum, 1)));
        case Notation::types:
            for (const std::string_view type : split_list(text))
                number |= 1 << call.as_enum(type, call.vocabulary().types, "damage type");
            return number;
        case Notation::die:
            if (same_name(text, "none")) return 0;
            if (const Result<Dice> die = parse_dice(text); die && die->size() == 1) number = die->begin()->sides;
            if (number != 0 && number <= info.maximum && *parse_dice(text) == Dice{d(1, number)}) return number;
            call.fail(Errc::bad_value, {fmt::format("{} must be one die up to d{}, or none, not {}", info.name,
                                                    info.maximum, quote_input(text))});
    }
    return 0;
}

/// The arguments of the system and the ruleset, such as a spell's `level`.
inline Args read_args(Call& call) {
    Args args;
    for (std::size_t i = 0; i < call.vocabulary().args.size(); ++i) {
        const ArgInfo& info = call.vocabulary().args[i];
        if (const auto text = call.key(info.name)) args.set(static_cast<Arg>(i), read_notation(call, info, *text));
    }
    return args;
}

/// `NAME=yes`, for each instance flag of the ruleset.
inline unsigned read_instance_flags(Call& call) {
    const Names names = call.vocabulary().instance_flags;
    unsigned flags = 0;
    for (unsigned i = 0; i < names.size(); ++i) flags |= (call.flag(names[i]) ? 1U : 0U) << i;
    return flags;
}

/// The keys of `damage`.
inline Damage<CreatureId> read_damage_options(Call& call) {
    Damage<CreatureId> options{read_type(call), read_place(call), call.creature_key("from")};
    options.flags.set(Flag::magical, call.flag("magical")).set(Flag::spell, call.flag("spell"));
    options.flags.set(Flag::critical_hit, call.flag("crit")).set(Flag::area, call.flag("area"));
    return options;
}

/// Adds the line's roll keys to `roll`.
inline void read_roll_keys(Call& call, Roll<CreatureId>& roll) {
    static constexpr const char* modes[] = {"normal", "advantage", "disadvantage"};
    static constexpr const char* senses[] = {"sight", "hearing"};
    const Vocabulary& vocabulary = call.vocabulary();
    Situation& situation = roll.situation;
    for (const char* name : {"ability", "trait", "skill"}) {
        const auto text = call.key(name);
        if (!text) continue;
        // In a system with no list of skills, they are among the traits.
        if (name == std::string_view{"skill"} && vocabulary.skills.size() > 1)
            situation.skill = static_cast<Skill>(call.as_enum(*text, vocabulary.skills, name));
        else if (situation.ability == Ability::none)
            situation.ability = static_cast<Ability>(call.as_enum(*text, vocabulary.abilities, name));
        else
            call.fail(Errc::bad_value, {"a roll has one ability or trait, so '", name, "' is one too many"});
    }
    roll.bonus = call.number_key("bonus");
    roll.dc = call.number_key("dc");
    const auto damage_text = call.key("damage");
    situation.type = read_type(call);
    if (damage_text) {
        TypedDamage damage = parse_typed_damage(call, *damage_text, situation.type);
        roll.dealing(damage.first.amount, damage.first.type).extra_damage = call.store_damage(std::move(damage.rest));
    }
    situation.at = read_place(call);
    situation.distance = call.number_key("distance");
    for (const Flag flag : {Flag::ranged, Flag::spell, Flag::magical, Flag::social, Flag::area})
        situation.flags.set(flag, call.flag(flag_names[index_of(flag)]));
    for (const std::string_view sense : split_list(call.key("needs").value_or("")))
        situation.flags.set(call.as_enum(sense, senses, "sense") == 0 ? Flag::needs_sight : Flag::needs_hearing);
    const auto mode = call.enum_key<Mode>("mode", modes, "mode");
    situation.flags.set(Flag::with_advantage, mode == Mode::advantage);
    situation.flags.set(Flag::with_disadvantage, mode == Mode::disadvantage);
    situation.args = read_args(call);
}

/// Completes an attack on a target from the actor's first. `roll` then borrows from the roster.
inline void use_own_attack(const Roster& roster, Roll<CreatureId>& roll) {
    if (roll.target && !roster[roll.actor].attacks.empty())
        beset::detail::fill_from_attack(roster[roll.actor].attacks.front(), roll);
}

/// `ROLL WHO [TARGET]` and a roll's keys.
inline Roll<CreatureId> read_roll(Call& call) {
    const unsigned kind = call.as_enum(call.argument("a kind of roll"), call.vocabulary().rolls, "roll");
    Roll<CreatureId> roll{RollKind{static_cast<std::uint8_t>(kind)}, call.creature(), call.optional_creature()};
    read_roll_keys(call, roll);
    if (!call.failed() && has_bit(call.vocabulary().attack_rolls, kind)) use_own_attack(call.roster(), roll);
    return roll;
}

/// The keys that `command` takes under `vocabulary`, for help and completion.
inline List list_keys(const Command& command, const Vocabulary& vocabulary) {
    List keys;
    for (std::size_t start = 0; start < command.keys.size();) {
        const std::size_t end = lesser(command.keys.find(' ', start), command.keys.size());
        const std::string_view key = std::string_view{command.keys}.substr(start, end - start);
        start = end + 1;
        if (key == "SHEET") {
            for (const StatInfo& stat : vocabulary.stats) {
                if (is_written(stat)) add_once(keys, stat.name);
            }
            for (const char* name : {"immune", "damage", "type", "extra-damage", "ranged", "magical", "inflicts"})
                add_once(keys, name);
            add_once(keys, "features");
            for (const char* name : vocabulary.action_lists) add_once(keys, name);
            for (const ArgInfo& budget : vocabulary.budgets) add_once(keys, budget.name);
            for (const ArgInfo& arg : get_declared_args(vocabulary)) add_once(keys, arg.name);
        } else if (key == "ROLL") {
            keys.insert(keys.end(), {"ability", "trait", "skill", "bonus", "dc", "damage", "type", "at", "distance",
                                     "ranged", "spell", "magical", "social", "area", "needs", "mode"});
            for (const ArgInfo& arg : vocabulary.args) add_once(keys, arg.name);
        } else if (key == "FLAGS") {
            for (const char* name : vocabulary.instance_flags) add_once(keys, name);
        } else {
            add_once(keys, key);
        }
    }
    return keys;
}

}  // namespace beset::script
