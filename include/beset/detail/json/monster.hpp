// A monster, and the functions that read one from the 5e-bits format.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/monster_attacks.hpp>

namespace beset::json {

/// A monster, ready for one ruleset. It borrows from its `Monster`.
struct MonsterSetup {
    d20::Sheet sheet;                     ///< For `Encounter::add`.
    std::vector<Key> immune;              ///< As `Encounter::add` takes them.
    Routine routine;                      ///< For `Encounter::arm`.
    std::vector<std::string> unmodelled;  ///< That of the monster, and the conditions that the ruleset lacks.
};

/// A stat block, which does not depend on a ruleset.
struct Monster {
    std::string index;                    ///< Its identifier in the file.
    std::string name;                     ///< For display.
    d20::Sheet sheet;                     ///< Its stats.
    std::vector<std::string> immune;      ///< Conditions.
    std::vector<MonsterAttack> attacks;   ///< Those of one turn, in order.
    std::vector<std::string> unmodelled;  ///< All that the file says of it in a fight, and that the above do not.

    /// A condition that `rules` lack is left out, and listed as unmodelled.
    [[nodiscard]] MonsterSetup under(const Rules& rules) const {
        MonsterSetup setup{sheet, {}, {}, unmodelled};
        const auto find = [&](std::string_view condition, const char* description) {
            const ConditionId id = rules.find(condition);
            const std::string note = fmt::format("{}{} (not in {})", description, condition, rules.name);
            if (id == no_id && (setup.unmodelled.empty() || setup.unmodelled.back() != note))
                setup.unmodelled.push_back(note);
            return id;
        };
        for (const std::string_view condition : immune) {
            if (find(condition, "immunity to ") != no_id) setup.immune.emplace_back(condition);
        }
        for (const MonsterAttack& listed : attacks) {
            Attack& attack = setup.routine.emplace_back(listed.attack);
            if (!listed.inflicts.empty()) attack.inflicts.condition = find(listed.inflicts, "inflicting ");
            if (attack.inflicts.condition == no_id) attack.inflicts = {};
        }
        return setup;
    }
};

namespace detail {

inline void read_scores(Value source, Monster& monster) {
    d20::Sheet& sheet = monster.sheet;
    const auto score = [&](std::string_view key) { return source.at(key).integer(0, max_score); };
    sheet.hp = source.at("hit_points").integer(1, max_amount);
    sheet.str = score("strength");
    sheet.dex = score("dexterity");
    sheet.con = score("constitution");
    sheet.intel = score("intelligence");
    sheet.wis = score("wisdom");
    sheet.cha = score("charisma");
    sheet.monster = true;
    if (const Value size = source.find("size"))
        sheet.size = static_cast<d20::Size>(size.one_of(d20::size_names, "size"));
    if (const Value dice = source.find("hit_dice")) sheet.level = parse_damage_dice(dice).count();

    const Value armour = source.at("armor_class");
    if (!armour.is(Type::array)) {
        sheet.ac = armour.integer(-max_score, max_score);
        return;
    }
    if (armour.size() == 0) armour.expected("at least one armour class");
    bool first = true;
    for (const Value each : armour.elements()) {
        const int value = each.at("value").integer(-max_score, max_score);
        if (std::exchange(first, false))
            sheet.ac = value;
        else
            monster.unmodelled.push_back(fmt::format("AC {} ({})", value, get_optional_string(each, "type")));
    }
}

/// One that cannot walk has its best other speed, and is aloft if that is flight.
inline void read_speeds(Value source, Monster& monster) {
    const Value speeds = source.find("speed");
    if (!speeds) return;
    std::string_view chosen;
    monster.sheet.speed = 0;
    for (const Value speed : speeds.members()) {
        if (speed.is(Type::boolean)) continue;
        std::string_view text = speed.string();
        const int feet = consume_number(text).value_or(-1);
        if (feet < 0 || feet > max_score) speed.expected("a speed such as \"30 ft.\"");
        if (same_name(speed.key(), "walk") ? feet > 0 : !same_name(chosen, "walk") && feet > monster.sheet.speed) {
            monster.sheet.speed = feet;
            chosen = speed.key();
        }
    }
    monster.sheet.flying = same_name(chosen, "fly");
    for (const Value speed : speeds.members()) {
        if (speed.key() != chosen && !same_name(speed.key(), "walk"))
            monster.unmodelled.push_back(fmt::format("{}{}", speed.key(), speed.is(Type::boolean) ? "" : " speed"));
    }
}

inline void read_proficiencies(Value source, Monster& monster) {
    for_each_element(source, "proficiencies", [&](Value entry) {
        const int total = entry.at("value").integer(-max_score / 2, max_score / 2);
        const Value index = entry.at("proficiency").at("index");
        std::string_view name = index.string();
        if (!consume_prefix(name, "saving-throw-")) {
            consume_prefix(name, "skill-");
            return monster.unmodelled.push_back(fmt::format("{} skill", name));
        }
        const auto ability = static_cast<Ability>(find_name(d20::ability_names, name).value_or(0));
        if (ability == Ability::none) return index.expected("a save such as \"saving-throw-dex\"");
        const int modifier = d20::stats::all[index_of(d20::stats::get_score_stat(ability))].get(monster.sheet) / 2 - 5;
        d20::stats::all[index_of(d20::stats::get_save_stat(ability))].set(monster.sheet, total - modifier);
    });
}

/// Entries are a type, or prose such as "piercing and slashing from nonmagical weapons that aren't silvered".
inline void read_defences(Value source, std::string_view key, const char* description, d20::DamageTypes& plain,
                          std::string_view qualifier, d20::DamageTypes& qualified, Monster& monster) {
    for_each_element(source, key, [&](Value entry) {
        std::string_view rest = entry.string();
        int types = 0;
        bool is_qualified = false;
        bool is_recognized = true;
        d20::Material material = d20::Material::none;
        static constexpr const char* filler[] = {"and",  "from",   "weapons",           "attacks",
                                                 "that", "aren't", "aren\xe2\x80\x99t", "damage"};
        for (std::string_view token = consume_token(rest); !token.empty(); token = consume_token(rest)) {
            if (const auto type = find_name(d20::type_names, token))
                types |= 1 << *type;
            else if (const auto metal = find_name(d20::material_names, token))
                material = static_cast<d20::Material>(*metal);
            else if (same_name(token, qualifier))
                is_qualified = true;
            else if (!find_name(filler, token))
                is_recognized = false;
        }
        d20::Material& pierced_by = monster.sheet.pierced_by;
        if (material != d20::Material::none && is_qualified && pierced_by == d20::Material::none) pierced_by = material;
        if (material != d20::Material::none && material != pierced_by) is_recognized = false;
        if (is_qualified) qualified = d20::DamageTypes{int{qualified} | types};
        if (!is_qualified && is_recognized) plain = d20::DamageTypes{int{plain} | types};
        if (!is_recognized || types == 0)
            monster.unmodelled.push_back(
                fmt::format("{}{}{}", is_qualified ? "the limits of its " : "", description, entry.string()));
    });
}

/// Returns whether its weapons are magical.
inline bool read_traits(Value source, Monster& monster) {
    bool magic_weapons = false;
    for_each_element(source, "special_abilities", [&](Value trait) {
        const std::string_view name = trait.at("name").string();
        const bool only_magic = same_name(name, "magic weapons");
        magic_weapons = magic_weapons || only_magic ||
                        contains_text(get_optional_string(trait, "desc"), "weapon attacks are magical");
        if (const Value dc = trait.find("spellcasting").find("dc")) monster.sheet.spell_dc = dc.integer(0, max_score);
        if (!only_magic) monster.unmodelled.emplace_back(name);
    });
    return magic_weapons;
}

inline Monster read_monster(Value source) {
    Monster monster;
    d20::Sheet& sheet = monster.sheet;
    monster.index = source.at("index").string();
    monster.name = source.find("name") ? get_optional_string(source, "name") : monster.index;
    const bool magic_weapons = read_traits(source, monster);
    monster.attacks = RoutineReader{source, magic_weapons}.choose(monster.unmodelled);
    sheet.attacks = greater(static_cast<int>(monster.attacks.size()), 1);
    if (!monster.attacks.empty()) sheet.to_hit = monster.attacks[0].attack.bonus.value_or(0);
    for (MonsterAttack& listed : monster.attacks) {
        if (listed.attack.bonus == sheet.to_hit) listed.attack.bonus.reset();
    }
    for (const auto& [key, description] :
         {std::pair{"legendary_actions", " (legendary)"}, {"reactions", " (reaction)"}}) {
        for_each_element(source, key, [&, kind = description](Value action) {
            monster.unmodelled.push_back(fmt::format("{}{}", action.at("name").string(), kind));
        });
    }
    read_scores(source, monster);
    read_defences(source, "damage_immunities", "immunity to ", sheet.immune, "nonmagical", sheet.immune_nonmagical,
                  monster);
    read_defences(source, "damage_resistances", "resistance to ", sheet.resist, "nonmagical", sheet.resist_nonmagical,
                  monster);
    read_defences(source, "damage_vulnerabilities", "vulnerability to ", sheet.vulnerable, "magic",
                  sheet.vulnerable_magical, monster);
    for_each_element(source, "condition_immunities", [&](Value condition) {
        monster.immune.emplace_back((condition.is(Type::string) ? condition : condition.at("index")).string());
    });
    read_speeds(source, monster);
    read_proficiencies(source, monster);
    if (const Value senses = source.find("senses")) {
        for (const Value sense : senses.members()) {
            if (!same_name(sense.key(), "passive perception")) monster.unmodelled.emplace_back(sense.key());
        }
    }
    if (source.find("forms").size() > 0) monster.unmodelled.emplace_back("other forms");
    return monster;
}

}  // namespace detail

}  // namespace beset::json
