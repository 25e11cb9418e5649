// A creature's attacks, for a host that keeps them in its part of a save.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/save/instance.hpp>
#include <beset/odds/fight.hpp>

namespace beset::json {

namespace detail {

/// By `Infliction::Until`.
inline constexpr const char* infliction_ends[] = {"none", "attacker-starts", "attacker-ends", "target-starts",
                                                  "target-ends"};
inline constexpr const char* concentration_names[] = {"no", "yes", "same"};

/// The first of `names` is left out.
template <class Enum>
void write_enum(Json& out, std::string_view key, Enum value, Names names) {
    if (value != Enum{}) add_member(out, key, names[index_of(value)]);
}

template <class Enum>
Enum read_enum(Value object, std::string_view key, Names names) {
    const Value value = object.find(key);
    return static_cast<Enum>(value ? value.one_of(names, fmt::format("value of '{}'", key)) : 0);
}

inline std::optional<int> read_number(Value object, std::string_view key, int min_value, int max_value) {
    const Value number = object.find(key);
    return number ? std::optional{number.integer(min_value, max_value)} : std::nullopt;
}

inline Json write_infliction(const Infliction& inflicts, const Rules& rules) {
    Json out = make_object();
    if (inflicts.condition == no_id) return out;
    const Vocabulary& vocabulary = *rules.vocabulary;
    const Application<CreatureId>& options = inflicts.how;
    add_member(out, "name", rules[inflicts.condition].name);
    if (inflicts.unless) add_unless_empty(out, "unless", write_saving_roll(*inflicts.unless, vocabulary));
    write_enum(out, "until", inflicts.until, infliction_ends);
    if (options.value) add_member(out, "value", to_string(*options.value));
    if (options.stacks != 1) add_member(out, "stacks", options.stacks);
    if (options.dc) add_member(out, "dc", *options.dc);
    write_enum(out, "type", options.type, vocabulary.types);
    write_enum(out, "at", options.at, vocabulary.places);
    if (options.stat) add_member(out, "stat", vocabulary.stats[index_of(*options.stat)].name);
    if (options.rounds) add_member(out, "rounds", *options.rounds);
    if (options.save) add_unless_empty(out, "save", write_saving_roll(*options.save, vocabulary));
    write_enum(out, "concentration", options.concentration, concentration_names);
    if (options.unless) add_unless_empty(out, "needs", write_saving_roll(*options.unless, vocabulary));
    write_enum(out, "ability", options.ability, vocabulary.abilities);
    write_enum(out, "skill", options.skill, vocabulary.skills);
    write_coordinates(out, options.centre);
    if (options.without) add_member(out, "ignoring", options.without->name);
    add_flag(out, "magical", options.magical);
    write_instance_flags(out, options.flags, vocabulary);
    return out;
}

inline Infliction read_infliction(Value saved, const Rules& rules, DropPolicy& policy) {
    if (lacks_condition(saved, rules) && policy.drop_name(Dropped::Kind::condition, saved.at("name").string()))
        return {};
    const Vocabulary& vocabulary = *rules.vocabulary;
    const unsigned flags =
        read_instance_flags(saved,
                            {"name", "unless", "until", "value", "stacks", "dc", "type", "at", "stat", "rounds", "save",
                             "concentration", "needs", "ability", "skill", "x", "y", "ignoring", "magical"},
                            vocabulary, policy);
    Infliction inflicts{read_condition(saved.at("name"), rules)};
    if (const Value unless = saved.find("unless")) inflicts.unless = read_saving_roll(unless, vocabulary);
    inflicts.until = read_enum<Infliction::Until>(saved, "until", infliction_ends);
    Application<CreatureId>& options = inflicts.how;
    if (const Value value = saved.find("value")) options.value = read_dice(value);
    options.stacks = read_number(saved, "stacks", 1, max_value).value_or(1);
    options.dc = read_number(saved, "dc", 1, max_dc);
    options.type = read_enum<DamageType>(saved, "type", vocabulary.types);
    options.at = read_enum<Place>(saved, "at", vocabulary.places);
    if (const Value stat = saved.find("stat")) options.stat = read_stat_name(stat, vocabulary);
    options.rounds = read_number(saved, "rounds", 1, max_rounds);
    if (const Value save = saved.find("save")) options.save = read_saving_roll(save, vocabulary);
    options.concentration = read_enum<Concentration>(saved, "concentration", concentration_names);
    if (const Value unless = saved.find("needs")) options.unless = read_saving_roll(unless, vocabulary);
    options.ability = read_enum<Ability>(saved, "ability", vocabulary.abilities);
    options.skill = read_enum<Skill>(saved, "skill", vocabulary.skills);
    options.centre = read_coordinates(saved);
    if (const ConditionId part = read_omitted_part(saved, rules, inflicts.condition, policy); part != no_id)
        options.without = Key{rules[part].name};
    options.magical = read_flag(saved, "magical");
    options.flags = flags;
    return inflicts;
}

inline void write_situation(Json& out, const Situation& situation, const Vocabulary& vocabulary) {
    write_enum(out, "type", situation.type, vocabulary.types);
    write_enum(out, "ability", situation.ability, vocabulary.abilities);
    write_enum(out, "skill", situation.skill, vocabulary.skills);
    if (situation.at == Place::all)
        add_member(out, "at", "all");
    else
        write_enum(out, "at", situation.at, vocabulary.places);
    if (situation.distance) add_member(out, "distance", *situation.distance);
    Json flags;
    for (unsigned i = 0; i < std::size(flag_names); ++i) {
        if (situation.flags.has(static_cast<Flag>(i))) flags.push_back(flag_names[i]);
    }
    Json args = make_object();
    for (unsigned i = 0; i < vocabulary.args.size(); ++i) {
        if (situation.args.has(static_cast<Arg>(i)))
            add_member(args, vocabulary.args[i].name,
                       write_argument(vocabulary.args[i], situation.args.value_or(static_cast<Arg>(i), 0)));
    }
    add_unless_empty(out, "flags", std::move(flags));
    add_unless_empty(out, "args", std::move(args));
}

/// The member "type" of `saved`; `DamageType::none` if it is absent or dropped.
inline DamageType read_damage_type(Value saved, const Vocabulary& vocabulary, DropPolicy& policy) {
    if (policy.drop_unknown_word(saved.find("type"), vocabulary.types)) return DamageType::none;
    return read_enum<DamageType>(saved, "type", vocabulary.types);
}

inline Situation read_situation(Value saved, const Vocabulary& vocabulary, DropPolicy& policy) {
    const bool is_all_places = saved.find("at") && same_name(saved.at("at").string(), "all");
    Situation situation{read_enum<Ability>(saved, "ability", vocabulary.abilities),
                        read_enum<Skill>(saved, "skill", vocabulary.skills),
                        read_damage_type(saved, vocabulary, policy),
                        is_all_places ? Place::all : read_enum<Place>(saved, "at", vocabulary.places)};
    situation.distance = read_number(saved, "distance", 0, max_amount);
    const Names host_flags = Names{flag_names}.first(index_of(Flag::temporary)).subspan(index_of(Flag::ranged));
    for (const Value flag : optional_list(saved, "flags"))
        situation.flags.set(static_cast<Flag>(index_of(Flag::ranged) + flag.one_of(host_flags, "flag")));
    const Value args = saved.find("args");
    std::vector<std::string_view> names;
    for (const ArgInfo& arg : vocabulary.args) {
        const Value value = args.find(arg.name);
        if (value && (arg.words.empty() || !policy.drop_unknown_word(value, arg.words)))
            situation.args.set(static_cast<Arg>(names.size()), read_argument(value, arg));
        names.emplace_back(arg.name);
    }
    if (situation.args.has_overflowed()) args.fail(make_error(Errc::limit, {"an attack has at most 8 arguments"}));
    // Version 1 allows "effect" under any d20 rules; those that do not declare it cannot read it, so it is ignored.
    if (same_name(vocabulary.system, "d20")) names.emplace_back("effect");
    if (args) policy.check_keys(args, std::move(names));
    return situation;
}

/// An error fails the document.
inline Routine read_routine(Value list, const Rules& rules, DropPolicy& policy) {
    const Vocabulary& vocabulary = *rules.vocabulary;
    Routine routine;
    for (const Value saved : list.elements()) {
        saved.only(
            {"damage", "bonus", "type", "ability", "skill", "at", "distance", "flags", "args", "extra", "inflicts"});
        if (!saved.ok()) break;
        Attack& attack = routine.emplace_back();
        if (const Value damage = saved.find("damage")) attack.damage = read_dice(damage);
        attack.bonus = read_number(saved, "bonus", -max_amount, max_amount);
        attack.situation = read_situation(saved, vocabulary, policy);
        for (const Value extra_damage : optional_list(saved, "extra")) {
            attack.extra_damage.push_back({read_dice(extra_damage.only({"damage", "type"}).at("damage")),
                                           read_damage_type(extra_damage, vocabulary, policy)});
        }
        if (const Value inflicts = saved.find("inflicts")) attack.inflicts = read_infliction(inflicts, rules, policy);
    }
    return routine;
}

}  // namespace detail

inline Json write_routine(const Routine& routine, const Rules& rules) {
    Json attacks;
    for (const Attack& attack : routine) {
        Json out = make_object();
        if (attack.damage) add_member(out, "damage", to_string(*attack.damage));
        if (attack.bonus) add_member(out, "bonus", *attack.bonus);
        detail::write_situation(out, attack.situation, *rules.vocabulary);
        Json extra;
        for (const ExtraDamage& extra_damage : attack.extra_damage) {
            Json part = make_object();
            add_member(part, "damage", to_string(extra_damage.amount));
            detail::write_enum(part, "type", extra_damage.type, rules.vocabulary->types);
            extra.push_back(std::move(part));
        }
        add_unless_empty(out, "extra", std::move(extra));
        add_unless_empty(out, "inflicts", detail::write_infliction(attack.inflicts, rules));
        attacks.push_back(std::move(out));
    }
    return attacks;
}

/// An error fails the document.
inline Routine read_routine(Value list, const Rules& rules) {
    detail::DropPolicy policy;
    return detail::read_routine(list, rules, policy);
}

namespace detail {

/// Whether each index in `attack` is one of `rules`.
inline bool has_valid_indexes(const Attack& attack, const Rules& rules) {
    const auto is_type = [&](DamageType type) {
        return type == DamageType::none || index_of(type) < rules.vocabulary->types.size();
    };
    const auto has_type = [&](const ExtraDamage& damage) { return is_type(damage.type); };
    const Infliction& inflicts = attack.inflicts;
    return is_type(attack.situation.type) && is_type(inflicts.how.type) &&
           std::all_of(attack.extra_damage.begin(), attack.extra_damage.end(), has_type) &&
           (inflicts.condition == no_id || inflicts.condition < rules.condition_count) &&
           (!inflicts.how.stat || index_of(*inflicts.how.stat) < rules.vocabulary->stats.size());
}

/// `routine`, which is built with `old_rules`, under `new_rules`.
inline Result<Routine> convert_routine(const Routine& routine, const Rules& old_rules, const Rules& new_rules,
                                       DropPolicy& policy) {
    if (routine.empty()) return routine;
    for (const Attack& attack : routine) {
        if (!has_valid_indexes(attack, old_rules))
            return make_error(Errc::bad_value,
                              {"an attack has a condition, stat or damage type that is not of '", old_rules.name, "'"});
    }
    const Result<Document> document = Document::parse(dump_compact(write_routine(routine, old_rules)), "save");
    if (!document) return document.error();
    Routine converted = read_routine(document->root(), new_rules, policy);
    if (!document->ok()) return make_conversion_error(document->error(), "an attack");
    return converted;
}

}  // namespace detail

}  // namespace beset::json
