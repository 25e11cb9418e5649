// `show`: a creature as conditions leave it; and `explain`, which says why.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/attack_keys.hpp>
#include <beset/detail/script/commands/rolls.hpp>
#include <beset/detail/script/profile_keys.hpp>

namespace beset::script {

/// The permits that `show` lists under `can`, if the creature has them.
inline std::vector<Permit> listed_permits(const Vocabulary& vocabulary) {
    std::vector<Permit> permits;
    for (unsigned i = 0; i < vocabulary.permits.size(); ++i) {
        if (!has_bit(vocabulary.internal_permits, i)) permits.push_back(static_cast<Permit>(i));
    }
    permits.push_back(Permit::concentrate);
    return permits;
}

/// The conditions in force with no qualifier, parts included, and features and bookkeeping left out.
inline List conditions_in_force(const Rules& rules, const Conditions<CreatureId>& conditions) {
    List names;
    for (const Instance<CreatureId>& instance : conditions) {
        for (std::uint32_t remaining_parts = instance.parts; remaining_parts != 0;
             remaining_parts &= remaining_parts - 1) {
            const Part& part = rules.part(instance.id(), lowest_bit(remaining_parts));
            const ConditionInfo& info = rules[part.condition];
            if (!part.qualified && !info.is(Trait::internal) && !info.is(Trait::feature)) add_once(names, info.name);
        }
    }
    return names;
}

/// A stat or an argument in the form that a script writes it.
template <class Info>
Value stat_value(const SessionFight& fight, const Info& info, int number) {
    if (number == unset) return std::string{"none"};
    const Names types = fight.game->vocabulary().types;
    List names;
    switch (info.notation) {
        case Notation::number: break;
        case Notation::boolean: return number != 0;
        case Notation::word: return std::string{info.words[static_cast<std::size_t>(number)]};
        case Notation::die: return number == 0 ? "none" : fmt::format("d{}", number);
        case Notation::label: return fight.roster.label(number);
        case Notation::types:
            for (unsigned i = 0; i < types.size(); ++i) {
                if (has_bit(static_cast<unsigned>(number), i)) names.emplace_back(types[i]);
            }
            return names;
    }
    return std::int64_t{number};
}

namespace detail {

inline Value amount_value(const Dice& amount) {
    return amount.is_constant() ? Value{std::int64_t{amount.flat}} : Value{amount};
}

/// `stacks.CONDITION[.LOCATION]` and `value.CONDITION`, present or not.
inline std::optional<Result<Value>> condition_key(const Game& game, CreatureId creature_id, std::string_view key) {
    if (const auto name = key_after(key, "value")) {
        const Result<Dice> value = game.value(creature_id, *name);
        return value ? Result{amount_value(*value)} : value.error();
    }
    auto name = key_after(key, "stacks");
    if (!name) return std::nullopt;
    Place at = Place::none;
    if (const std::size_t dot = name->rfind('.'); dot != std::string_view::npos && game.rules().find(*name) == no_id) {
        const auto place = find_name(game.vocabulary().places, name->substr(dot + 1));
        if (!place) return unknown_among(name->substr(dot + 1), game.vocabulary().places, "location");
        at = static_cast<Place>(*place);
        name = name->substr(0, dot);
    }
    const Result<int> stacks = game.stacks(creature_id, *name, at);
    return stacks ? Result{Value{std::int64_t{*stacks}}} : stacks.error();
}

inline void show_stacks_and_values(Call& call, CreatureId creature_id) {
    const Rules& rules = call.rules();
    const auto add = [&](std::string key) {
        if (call.reply.find(key) != nullptr) return;
        if (auto value = call.take(condition_key(call.game(), creature_id, key).value_or(Value{})))
            call.reply.add(std::move(key), std::move(*value));
    };
    for (const Instance<CreatureId>& instance : call.game().conditions(creature_id)) {
        const ConditionInfo& info = rules[instance.id()];
        if (!instance.in_force() || info.is(Trait::internal) || info.is(Trait::feature)) continue;
        const std::string name = info.name;
        if ((info.adds_stacks() && info.stack_limit > 1) || instance.stacks > 1) add(fmt::format("stacks.{}", name));
        if (info.allows(Input::place) && instance.tag != 0)
            add(fmt::format("stacks.{}.{}", name, call.vocabulary().places[instance.tag]));
        if (instance.value() != Dice{}) add(fmt::format("value.{}", name));
    }
    for (unsigned id = 0; id < rules.condition_count; ++id) {
        if (rules[id].is(Trait::counter))
            call.reply.add(rules[id].name,
                           call.take(call.game().stacks(creature_id, rules[id].name, Place::none)).value_or(0));
    }
}

inline void show_sheet(Call& call, CreatureId creature_id) {
    const Game& game = call.game();
    List immune;
    for (std::size_t i = 0; i < call.vocabulary().stats.size(); ++i) {
        const StatInfo& info = call.vocabulary().stats[i];
        const auto stat = static_cast<Stat>(i);
        if (info.role == StatRole::internal) continue;
        const int number = game.get_base_stat(creature_id, stat) == unset
                               ? unset
                               : call.take(game.stat(creature_id, stat)).value_or(0);
        Value value = stat_value(call.fight(), info, number);
        if (List* types = std::get_if<List>(&value); types != nullptr && info.name == std::string_view{"immune"})
            immune = std::move(*types);
        else
            call.reply.add(info.name, std::move(value));
    }
    const Immunities& immunities = game.conditions(creature_id).immunities;
    for (ConditionId id = 0; immunities != Immunities{} && id < call.rules().condition_count; ++id) {
        if (immunities.has(id)) immune.emplace_back(call.rules()[id].name);
    }
    call.reply.add("immune", std::move(immune));
    const Routine& attacks = call.roster()[creature_id].attacks;
    call.reply.add("damage", attacks.empty() || !attacks[0].damage ? Value{std::string{"none"}}
                                                                   : amount_value(*attacks[0].damage));
    call.reply.add("type", call.vocabulary().types[attacks.empty() ? 0 : index_of(attacks[0].situation.type)]);
    show_attack_keys(call, attacks);
    const List& tactics = call.roster()[creature_id].tactics;
    call.reply.add("tactics", tactics, list_if(!tactics.empty()));
    const Args args = attacks.empty() ? Args{} : attacks[0].situation.args;
    for (const ArgInfo& info : get_declared_args(call.vocabulary())) {
        const Arg arg = get_arg(call.vocabulary(), info);
        if (call.reply.find(info.name) == nullptr)
            call.reply.add(info.name, stat_value(call.fight(), info, args.value_or(arg, info.fallback)),
                           list_if(args.has(arg)));
    }
}

/// `x` and `y`, which are `none` unless it is placed.
inline void show_coordinates(Call& call, CreatureId creature_id) {
    const std::optional<Coordinates> point = call.game().conditions(creature_id).coordinates;
    const Value none = std::string{"none"};
    // A declared word of the same name takes precedence.
    if (call.reply.find("x") != nullptr || call.reply.find("y") != nullptr) return;
    call.reply.add("x", point ? Value{std::int64_t{point->x}} : none, list_if(point.has_value()));
    call.reply.add("y", point ? Value{std::int64_t{point->y}} : none, list_if(point.has_value()));
}

inline void show_creature(Call& call) {
    const CreatureId creature_id = call.creature();
    if (!call.ready()) return;
    const Game& game = call.game();
    List can;
    for (const Permit permit : listed_permits(call.vocabulary())) {
        if (call.take(game.can(creature_id, permit)).value_or(false))
            can.emplace_back(call.vocabulary().name_of(permit));
    }
    call.reply.entries.reserve(call.vocabulary().stats.size() + 16);
    call.reply.add("name", call.roster().name(creature_id));
    call.reply.add("dead", game.conditions(creature_id).dead);
    call.reply.add("has", conditions_in_force(call.rules(), game.conditions(creature_id)));
    call.reply.add("can", std::move(can));
    show_stacks_and_values(call, creature_id);
    show_sheet(call, creature_id);
    show_profile(call, creature_id);
    show_coordinates(call, creature_id);
    call.reply.add_unlisted(
        [&game, creature_id](std::string_view key) { return condition_key(game, creature_id, key); });
}

template <class Answer, class ValueOf>
void report_explanation(Call& call, const char* key, Result<Explanation<CreatureId, Answer>> explanation,
                        ValueOf value_of) {
    if (!explanation) return call.fail(explanation.error());
    call.reply.add(key, value_of(explanation->answer));
    call.reply.add("why", list_reason_names(call.game(), explanation->contributions));
    call.reply.text = reason_lines(*explanation, call.roster().namer());
}

/// Every way by which a condition is in force, or would be but for a suppression.
inline void explain_condition(Call& call, CreatureId creature_id, ConditionId condition) {
    const Rules& rules = call.rules();
    List names;
    for (const Instance<CreatureId>& instance : call.game().conditions(creature_id)) {
        for (unsigned slot = 0; slot < rules[instance.id()].part_count; ++slot) {
            const Part& part = rules.part(instance.id(), slot);
            if (part.condition != condition) continue;
            const char* remark = !instance.in_force(slot) ? " (not in force)" : part.qualified ? " (at times)" : "";
            add_once(call.reply.text, chain_text(rules, instance.id(), slot) + remark);
            if (*remark != '\0') continue;
            for (const ConditionId link : get_include_chain(rules, instance.id(), slot))
                add_once(names, rules[link].name);
        }
    }
    call.reply.add("in-force", !names.empty());
    call.reply.add("why", std::move(names));
}

inline void explain_subject(Call& call) {
    const CreatureId creature_id = call.creature();
    const Vocabulary& vocabulary = call.vocabulary();
    const auto identity = [](auto answer) { return answer; };
    if (call.accept("damage")) {
        const int amount = call.number("the amount", 0, max_amount);
        const Damage<CreatureId> options = read_damage_options(call);
        if (call.ready())
            report_explanation(call, "dealt", call.game().explain_damage(creature_id, amount, options), identity);
        return;
    }
    const std::string_view name = call.argument("a stat, something it can do, a condition or 'damage'");
    if (!call.ready()) return;
    NameSuggester suggester{name};
    for (const Permit permit : listed_permits(vocabulary)) {
        if (same_name(vocabulary.name_of(permit), name))
            return report_explanation(call, "allowed", call.game().explain(creature_id, permit), identity);
        suggester.add_candidate(vocabulary.name_of(permit));
    }
    if (const std::optional<Stat> stat = find_stat(vocabulary, name)) {
        const auto to_value = [&](int number) {
            return stat_value(call.fight(), vocabulary.stats[index_of(*stat)], number);
        };
        return report_explanation(call, "value", call.game().explain(creature_id, *stat), to_value);
    }
    if (const ConditionId id = call.rules().find(name); id != no_id) return explain_condition(call, creature_id, id);
    for (const StatInfo& stat : vocabulary.stats) suggester.add_candidate(stat.name);
    for (unsigned id = 0; id < call.rules().condition_count; ++id) suggester.add_candidate(call.rules()[id].name);
    call.fail(suggester.make_unknown_error("stat, permit or condition"));
}

}  // namespace detail

inline void add_show_commands(Language& language) {
    language.add({"show", "show WHO", "List a creature's conditions, what it can do, and its sheet.", "",
                  detail::show_creature});
    for (const std::string name : {"explain", "why"}) {
        language.add({name, fmt::format("{} WHO STAT|PERMIT|CONDITION|damage [AMOUNT]", name),
                      "Give the reasons behind a stat, a ban, a condition or damage taken.",
                      "type at from magical spell crit area", detail::explain_subject});
    }
}

}  // namespace beset::script
