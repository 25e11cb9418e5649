// The sheet keys that refine a creature's attacks: `extra-damage`, `ranged`, `magical`, declared arguments, and
// `inflicts="CONDITION [VALUE] KEYS"`, whose keys are like those of `apply`.
#pragma once

#include <fmt/format.h>

#include <beset/detail/odds/fight_setup.hpp>
#include <beset/detail/script/commands/effects.hpp>

namespace beset::script {

namespace detail {

inline Infliction::Until read_relative_until(Call& call) {
    static constexpr const char* moments[] = {"start", "end"};
    static constexpr const char* roles[] = {"attacker", "target"};
    const auto text = call.key("until");
    if (!text) return {};
    const auto [moment, role] = split_at_colon(call, *text, "until=start|end:attacker|target");
    const unsigned end = call.as_enum(moment, moments, "moment");
    return static_cast<Infliction::Until>(1 + end + 2 * call.as_enum(role, roles, "role"));
}

}  // namespace detail

/// `none` inflicts nothing. An error in it fails `outer`.
inline Infliction read_infliction(Call& outer, std::string_view text) {
    if (same_name(text, "none")) return {};
    const ParsedLine line = parse_line(fmt::format("inflicts {}", text));
    Reply reply;
    reply.error = line.error;
    Call call{outer.session, &outer.fight(), line, "inflicts=\"CONDITION [VALUE] KEYS\"", reply};
    Infliction inflicts{call.rules().find(call.condition()), detail::read_save(call, "unless"),
                        detail::read_relative_until(call)};
    inflicts.how = {.value = call.has_next() ? std::optional{call.dice("a value")} : std::nullopt,
                    .stacks = call.number_key("stacks").value_or(1),
                    .dc = call.number_key("dc"),
                    .type = read_type(call),
                    .at = read_place(call),
                    .stat = detail::read_primary_stat(call),
                    .flags = read_instance_flags(call),
                    .rounds = call.number_key("rounds"),
                    .save = detail::read_save(call, "save")};
    if (const OptionalError error =
            call.ready() ? beset::detail::validate_infliction(call.rules(), inflicts) : OptionalError{})
        reply.error = *error;
    if (reply.error) outer.fail(reply.error->code, {"inflicts: ", reply.error->message});
    return inflicts;
}

/// False if there is no attack, or only the arguments of one.
inline bool has_damage(const Routine& attacks) { return !attacks.empty() && attacks.front().damage; }

/// Gives every attack the line's declared arguments, and creates an attack if there is none. True if it had any.
inline bool read_attack_args(Call& call, Routine& attacks) {
    bool has_any_key = false;
    for (const ArgInfo& info : get_declared_args(call.vocabulary())) {
        const auto text = call.key(info.name);
        if (!text) continue;
        has_any_key = true;
        const int value = read_notation(call, info, *text);
        if (attacks.empty()) attacks.emplace_back();
        for (Attack& attack : attacks) {
            if (attack.situation.args.set(get_arg(call.vocabulary(), info), value).has_overflowed())
                call.fail(Errc::limit, {"a sheet's attack has at most 8 arguments"});
        }
    }
    return has_any_key;
}

/// Applies the line's other keys to every attack. True if it had any. `extra-damage` follows `typed_parts`, which are
/// those of the line's `damage`.
inline bool read_attack_keys(Call& call, Routine& attacks, const std::vector<ExtraDamage>& typed_parts) {
    bool has_any_key = false;
    const auto read_key = [&](const char* key) {
        const auto text = call.key(key);
        if (text && !has_damage(attacks)) call.fail(Errc::missing_value, {"a sheet's '", key, "' needs its 'damage'"});
        has_any_key = has_any_key || text;
        return text;
    };
    for (const Flag flag : {Flag::ranged, Flag::magical}) {
        const auto text = read_key(flag_names[index_of(flag)]);
        if (!text) continue;
        const bool on = call.as_boolean(*text, flag_names[index_of(flag)]);
        for (Attack& attack : attacks) {
            attack.situation.flags.bits &= ~Flags{flag}.bits;
            attack.situation.flags.set(flag, on);
        }
    }
    if (const auto text = read_key("extra-damage")) {
        std::vector<ExtraDamage> extra = typed_parts;
        for (const std::string_view item : split_list(*text)) {
            const auto [dice, type] = detail::split_at_colon(call, item, "extra-damage=DICE:TYPE");
            extra.push_back({call.as_dice(dice),
                             static_cast<DamageType>(call.as_enum(type, call.vocabulary().types, "damage type"))});
        }
        for (Attack& attack : attacks) attack.extra_damage = extra;
    }
    if (const auto text = read_key("inflicts")) {
        const Infliction inflicts = read_infliction(call, *text);
        for (Attack& attack : attacks) attack.inflicts = inflicts;
    }
    return has_any_key;
}

/// Adds those keys to a reply, for the first attack; `inflicts` is the condition's name.
inline void show_attack_keys(Call& call, const Routine& attacks) {
    if (!has_damage(attacks)) return;
    const Attack& attack = attacks.front();
    List extra;
    for (const ExtraDamage& extra_damage : attack.extra_damage)
        extra.push_back(
            fmt::format("{}:{}", to_string(extra_damage.amount), call.vocabulary().types[index_of(extra_damage.type)]));
    call.reply.add("extra-damage", std::move(extra));
    call.reply.add("ranged", attack.situation.flags.has(Flag::ranged));
    call.reply.add("magical", attack.situation.flags.has(Flag::magical));
    call.reply.add("inflicts",
                   attack.inflicts.condition == no_id ? "none" : call.rules()[attack.inflicts.condition].name);
}

}  // namespace beset::script
