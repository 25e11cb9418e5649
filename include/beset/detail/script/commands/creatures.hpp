// The commands that add creatures, change their sheets, place them and take them away.
#pragma once

#include <beset/detail/script/attack_keys.hpp>
#include <beset/detail/script/commands/verdict.hpp>
#include <beset/detail/script/profile_keys.hpp>
#include <beset/script/session.hpp>

namespace beset::script {

namespace detail {

/// Whether a stat is an amount, such as `hp` or `ac`. Other numbers are bonuses, which are written with a sign.
inline bool is_quantity(const StatInfo& stat) {
    static constexpr const char* signed_quantities[] = {"ac", "spell-dc", "dodge", "parry"};
    return stat.notation == Notation::number && (stat.minimum >= 0 || find_name(signed_quantities, stat.name));
}

/// Reads sheet keys over a creature template.
class SheetReader {
public:
    SheetReader(Call& call, CreatureTemplate& sheet) : call_{call}, sheet_{sheet} {}

    /// True if the immunities were given.
    bool read() {
        const bool immune = read_immunities();
        // Shorthands go first, so that `hp=30 hp.head=10` means the same in either order.
        for (const bool shorthands : {true, false}) {
            for (std::size_t i = 0; i < call_.vocabulary().stats.size(); ++i) {
                const StatInfo& info = call_.vocabulary().stats[i];
                if (is_written(info) && (info.role == StatRole::shorthand) == shorthands)
                    read_stat(static_cast<Stat>(i), info);
            }
        }
        const std::vector<ExtraDamage> typed_parts = read_attack();
        changed_attacks_ |= read_attack_keys(call_, sheet_.attacks, typed_parts);
        read_profile_keys(call_, sheet_.profile);
        changed_attacks_ |= read_attack_args(call_, sheet_.attacks);
        return immune;
    }

    /// As `read`, for a creature that exists: there `hp=+5` could mean either 5 or 5 more, and is an error.
    bool read_changes() {
        rejects_signed_quantities_ = true;
        return read();
    }

    [[nodiscard]] bool changed_attacks() const { return changed_attacks_; }

    /// In a new creature, a maximum that is given without its stat clamps that stat.
    void clamp_to_maximums() {
        for (const StatValue& limit : overrides_) {
            const std::string_view name = call_.vocabulary().stats[index_of(limit.stat)].name;
            const auto limited_stat =
                name.starts_with("max-") ? find_stat(call_.vocabulary(), name.substr(4)) : std::nullopt;
            if (!limited_stat || find_last_value(overrides_, *limited_stat)) continue;
            const int value =
                find_last_value(sheet_.stats, *limited_stat).value_or(call_.game().get_default_stat(*limited_stat));
            if (value > limit.value) sheet_.stats.insert(find_first_override(), {*limited_stat, limit.value});
        }
    }

private:
    static std::optional<int> find_last_value(const std::vector<StatValue>& stats, Stat stat_id) {
        std::optional<int> value;
        for (const StatValue& stat : stats) {
            if (stat.stat == stat_id) value = stat.value;
        }
        return value;
    }

    /// Where a shorthand can still be overridden by what the line gave.
    std::vector<StatValue>::iterator find_first_override() {
        return sheet_.stats.end() - static_cast<std::ptrdiff_t>(overrides_.size());
    }

    void set_stat(Stat stat, int value) {
        sheet_.stats.push_back({stat, value});
        overrides_.push_back({stat, value});
    }

    void read_stat(Stat stat, const StatInfo& info) {
        const auto text = call_.key(info.name);
        if (!text) return;
        if (rejects_signed_quantities_ && is_quantity(info) && text->find_first_of("+-") == 0)
            return call_.fail(Errc::bad_value, {info.name, " cannot be set to the signed number ", quote_input(*text),
                                                ", which could mean a change; write the new value with no sign"});
        if (info.writes && find_last_value(overrides_, *info.writes)) {
            const char* part = call_.vocabulary().stats[index_of(*info.writes)].name;
            return call_.fail(Errc::bad_value, {"give '", info.name, "' (the whole bonus) or '", part, "', not both"});
        }
        if (info.notation == Notation::label) {
            if (auto error = validate_name(*text)) return call_.fail(std::move(*error));
            set_stat(stat, call_.roster().intern(*text));
        } else if (same_name(*text, "none") && call_.game().get_default_stat(stat) == unset) {
            set_stat(stat, unset);
        } else {
            set_stat(stat, read_notation(call_, info, *text));
        }
        // An attack's own bonus would hide the sheet's.
        if (!same_name(info.name, "to-hit")) return;
        for (Attack& attack : sheet_.attacks) changed_attacks_ |= std::exchange(attack.bonus, {}).has_value();
    }

    bool read_immunities() {
        const auto text = call_.key("immune");
        if (!text) return false;
        const std::optional<Stat> types = find_stat(call_.vocabulary(), "immune");
        int mask = 0;
        sheet_.immune.clear();
        for (const std::string_view name : split_list(*text)) {
            if (const auto type = types ? find_name(call_.vocabulary().types, name) : std::nullopt)
                mask |= 1 << *type;
            else if (call_.rules().find(name) != no_id)
                sheet_.immune.emplace_back(name);
            else if (!call_.failed())
                call_.fail(unknown_immunity(name, types.has_value()));
        }
        if (types) set_stat(*types, mask);
        return true;
    }

    [[nodiscard]] Error unknown_immunity(std::string_view name, bool or_type) const {
        if (!or_type) return unknown_condition(call_.rules(), name);
        NameSuggester suggester{name};
        for (const char* type : call_.vocabulary().types) suggester.add_candidate(type);
        for (unsigned id = 0; id < call_.rules().condition_count; ++id) suggester.add_candidate(call_.rules()[id].name);
        return suggester.make_unknown_error("condition or damage type");
    }

    /// `damage` leaves one attack, which is otherwise like the first that there was. Returns its further typed parts.
    std::vector<ExtraDamage> read_attack() {
        Routine& attacks = sheet_.attacks;
        const auto text = call_.key("damage");
        if (text) {
            const std::size_t attack_count = same_name(*text, "none") ? 0 : 1;
            changed_attacks_ |= attacks.size() != attack_count;
            attacks.resize(attack_count);
        }
        if (const auto type_name = call_.key("type")) {
            const auto type =
                static_cast<DamageType>(call_.as_enum(*type_name, call_.vocabulary().types, "damage type"));
            if (text ? attacks.empty() : !has_damage(attacks))
                call_.fail(Errc::missing_value, {"a sheet's 'type' needs its 'damage'"});
            for (Attack& attack : attacks) changed_attacks_ |= std::exchange(attack.situation.type, type) != type;
        }
        if (!text || attacks.empty()) return {};
        Attack& attack = attacks.front();
        const auto [first, rest] = parse_typed_damage(call_, *text, attack.situation.type);
        if (first.amount.is_constant() && first.amount.flat < 0)
            call_.fail(Errc::bad_value, {"damage cannot be negative"});
        changed_attacks_ |=
            attack.damage != first.amount || attack.situation.type != first.type || attack.extra_damage != rest;
        attack.damage = first.amount;
        attack.situation.type = first.type;
        attack.extra_damage = rest;
        return rest;
    }

    Call& call_;
    CreatureTemplate& sheet_;
    std::vector<StatValue> overrides_;
    bool changed_attacks_ = false;
    bool rejects_signed_quantities_ = false;
};

inline void add_creature(Call& call) {
    const std::string_view name = call.argument("a name");
    if (auto error = validate_name(name)) call.fail(std::move(*error));
    if (const auto existing_id = call.roster().find(name))
        call.fail(Errc::bad_value,
                  {"there is already a creature named ", quote_input(call.roster().name(*existing_id))});
    CreatureTemplate sheet;
    if (const auto index = call.key("like")) {
        const auto& like = call.session.language().like;
        if (!like) return call.fail(Errc::unknown_name, {"'like' needs a bestiary, and this program has none"});
        sheet = like(call, *index);
    }
    SheetReader reader{call, sheet};
    reader.read();
    reader.clamp_to_maximums();
    sheet.profile.immune = std::move(sheet.immune);
    if (call.ready() && call.take(call.game().add(sheet.stats, std::move(sheet.profile))))
        call.roster().add({std::string{name}, std::move(sheet.attacks), true, std::move(sheet.unmodelled)});
}

inline void edit_sheet(Call& call, CreatureId creature_id) {
    if (call.failed()) return;
    CreatureTemplate sheet{{}, {}, call.roster()[creature_id].attacks};
    SheetReader reader{call, sheet};
    const bool immune = reader.read_changes();
    if (!call.ready()) return;
    if (immune) sheet.profile.immune = std::move(sheet.immune);
    if (call.take(call.game().set(creature_id, sheet.stats, std::move(sheet.profile))) && reader.changed_attacks())
        call.roster().set_attacks(creature_id, std::move(sheet.attacks));
}

inline void set_sheet(Call& call) {
    const CreatureId creature_id = call.creature();
    if (!call.has_unread_keys()) call.fail(Errc::missing_value, {"missing what to set, as in 'set WHO hp=5'"});
    edit_sheet(call, creature_id);
}

inline void set_sight(Call& call) {
    const CreatureId from = call.creature();
    const CreatureId to = call.creature();
    const auto sight =
        static_cast<Sight>(call.as_enum(call.argument("clear, blocked, true or sensed"), sight_names, "sight"));
    if (call.ready()) call.take(call.game().set_sight(from, to, sight));
}

inline void place_creature(Call& call) {
    const CreatureId creature_id = call.creature();
    std::optional<Coordinates> point;
    if (!call.accept("none")) {
        const std::string_view x = call.argument("X");
        point = parse_coordinates(call, x, call.argument("Y"));
    }
    if (call.ready()) call.take(call.game().place(creature_id, point));
}

inline void leave(Call& call) {
    const CreatureId creature_id = call.creature();
    if (call.ready() && call.take(call.game().leave(creature_id)))
        call.roster().replace(creature_id, {call.roster().name(creature_id), {}, false});
}

inline void kill(Call& call) {
    const CreatureId creature_id = call.creature();
    if (call.ready()) report(call, "done", call.game().kill(creature_id));
}

/// The sheet changes first, since one who is revived with no health falls again.
inline void revive(Call& call) {
    const CreatureId creature_id = call.creature();
    if (call.failed()) return;
    if (call.game().conditions(creature_id).dead) {
        edit_sheet(call, creature_id);
    } else {
        const Roster::Mark mark = call.roster().mark();
        CreatureTemplate unused{{}, {}, call.roster()[creature_id].attacks};
        SheetReader{call, unused}.read_changes();
        call.roster().rewind(mark);
    }
    if (call.ready()) report(call, "done", call.game().revive(creature_id));
}

}  // namespace detail

inline void add_creature_commands(Language& language) {
    language.add({"add", "add NAME", "Create a creature; in combat it goes last.", "like SHEET", detail::add_creature});
    language.add({"set", "set WHO", "Change a creature's sheet.", "SHEET", detail::set_sheet});
    language.add({"sight", "sight WHO TARGET clear|blocked|true|sensed", "Set how one creature sees another.", "",
                  detail::set_sight});
    language.add({"place", "place WHO X|none [Y]", "Put a creature at coordinates, or take it off the map.", "",
                  detail::place_creature});
    language.add({"leave", "leave WHO", "Delete a creature.", "", detail::leave});
    language.add({"kill", "kill WHO", "Kill a creature.", "", detail::kill});
    language.add({"revive", "revive WHO", "Lift death, with the sheet changed as given.", "SHEET", detail::revive});
}

}  // namespace beset::script
