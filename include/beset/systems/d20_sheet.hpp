// The vocabulary and the sheet of the d20 system.
#pragma once

#include <beset/systems/common.hpp>

namespace beset::d20 {

//! The kinds of roll, and their names by index.
inline constexpr RollKind attack{0}, ability_check{1}, save{2}, initiative{3}, death_save{4};
inline constexpr const char* roll_names[] = {"attack", "check", "save", "initiative", "death-save"};

//! The six abilities, and their names by index.
inline constexpr Ability str{1}, dex{2}, con{3}, intel{4}, wis{5}, cha{6};
inline constexpr const char* ability_names[] = {"none", "str", "dex", "con", "int", "wis", "cha"};

//! The damage types, and their names by index.
inline constexpr DamageType acid{1}, bludgeoning{2}, cold{3}, fire{4}, force{5}, lightning{6}, necrotic{7}, piercing{8},
    poison{9}, psychic{10}, radiant{11}, slashing{12}, thunder{13};
inline constexpr const char* type_names[] = {"none",    "acid",      "bludgeoning", "cold",     "fire",
                                             "force",   "lightning", "necrotic",    "piercing", "poison",
                                             "psychic", "radiant",   "slashing",    "thunder"};

namespace skills {
//! The skills, and their names by index.
inline constexpr Skill acrobatics{1}, animal_handling{2}, arcana{3}, athletics{4}, deception{5}, history{6}, insight{7},
    intimidation{8}, investigation{9}, medicine{10}, nature{11}, perception{12}, performance{13}, persuasion{14},
    religion{15}, sleight_of_hand{16}, stealth{17}, survival{18};
inline constexpr const char* names[] = {
    "none",       "acrobatics",   "animal-handling", "arcana",   "athletics", "deception",  "history",
    "insight",    "intimidation", "investigation",   "medicine", "nature",    "perception", "performance",
    "persuasion", "religion",     "sleight-of-hand", "stealth",  "survival"};
/// The ability that a skill uses when none is given.
inline constexpr Ability default_abilities[] = {str, dex,   wis, intel, str, cha,   intel, wis, cha, intel,
                                                wis, intel, wis, cha,   cha, intel, dex,   dex, wis};
}  // namespace skills

namespace permits {
/// The budgets of a turn. `move` is in feet, and each of the others is spent once.
inline constexpr Permit action{0}, bonus_action{1}, reaction{2}, move{3};
/// The turn's one free use of an object.
inline constexpr Permit interaction{4};
/// One attack: the rest of an attack action, or else a new action.
inline constexpr Permit strike{5};
/// Counters: the attacks this turn that were not spells, and those left of the present attack action.
inline constexpr Permit weapon_strike{6}, follow_up{7};
/// What a condition can forbid, and nothing spends.
inline constexpr Permit speak{8}, see{9}, hear{10}, be_seen{11};
/// A levelled spell.
inline constexpr Permit cast{12};
inline constexpr Permit cantrip{13};  ///< A spell of level 0.
/// Offering an opportunity attack by a move.
inline constexpr Permit provoke{14};
/// By `Permit`.
inline constexpr const char* names[] = {"action", "bonus-action",  "reaction",  "move",    "interaction",
                                        "strike", "weapon-strike", "follow-up", "speak",   "see",
                                        "hear",   "be-seen",       "cast",      "cantrip", "provoke"};
}  // namespace permits

namespace events {
/// Hit points reached 0; the amount is the damage left over.
inline constexpr Event fell = system_event(0);
/// Hit points went from 0 to more.
inline constexpr Event rose = system_event(1);
/// Damage or loss at 0 hit points; the amount excludes what temporary hit points absorbed.
inline constexpr Event hurt_while_down = system_event(2);
/// The maximum of a living creature is 0; raised again whenever its conditions or its sheet change.
inline constexpr Event max_hp_zero = system_event(3);
/// A before phase: damage is about to take it to 0 hit points. The amount is all of that damage. If it is cancelled,
/// the creature is left with 1 hit point.
inline constexpr Event before_fall = system_event(4);
//! The names and the descriptions of these events, for `Vocabulary`.
inline constexpr const char* names[] = {"fell", "rose", "hurt-while-down", "max-hp-zero", "before-fall"};
inline constexpr EventInfo harm_info{EventKind::queued, EventValues::damage_values,
                                     EventValues::damage_flags | Flag::loss, 0, Facts::no_fumble};
inline constexpr EventInfo infos[] = {
    harm_info,
    {EventKind::queued, EventValues::healing_values & ~Reads::amount, EventValues::healing_flags, 0},
    harm_info,
    {EventKind::queued, 0, {}, 0},
    {EventKind::before, EventValues::damage_values, EventValues::damage_flags | Flag::loss, Writes::cancel,
     Facts::no_fumble}};
}  // namespace events

//! The values of the stat `size`, and their names.
enum class Size : std::uint8_t { tiny, small_sized, medium, large, huge, gargantuan };
inline constexpr const char* size_names[] = {"tiny", "small", "medium", "large", "huge", "gargantuan"};

//! What a weapon is made of, for `args::material` and `Sheet::pierced_by`; and the names.
enum class Material : std::uint8_t { none, silvered, adamantine };
inline constexpr const char* material_names[] = {"none", "silvered", "adamantine"};

//! What a spell spends, for `args::time`; and the names.
enum class CastingTime : std::uint8_t { action, bonus_action, reaction };
inline constexpr const char* time_names[] = {"action", "bonus-action", "reaction"};

//! How much a creature ate in a day, for `args::food`; and the names.
enum class Food : std::uint8_t { full, half, none };
inline constexpr const char* food_names[] = {"full", "half", "none"};

namespace args {
/// For `Roll::with`: a spell's `level` and `CastingTime`; whether an item was `given`; whether to `spend` a hit die on
/// a rest; the day's `Food`; the bonus from `cover`; and a weapon's `Material`.
inline constexpr Arg level{0}, time{1}, given{2}, spend{3}, food{4}, cover{5}, material{6};
/// By `Arg`: each name, range and default.
inline constexpr ArgInfo all[] = {
    {"level", 0, 9, 1},
    {"time", 0, 2, 0, Notation::word, time_names},
    {"given", 0, 1, 0, Notation::boolean},
    {"spend", 0, 1, 0, Notation::boolean},
    {"food", 0, 2, 0, Notation::word, food_names},
    {"cover", 0, 100},
    {"material", 0, 2, 0, Notation::word, material_names},
};
}  // namespace args

/// A set of damage types: `{fire, cold}`.
class DamageTypes {
public:
    constexpr DamageTypes() = default;
    /// From a bit for each `DamageType`, or from a list.
    constexpr explicit DamageTypes(int mask) : bits_{static_cast<std::uint32_t>(mask)} {}
    constexpr DamageTypes(std::initializer_list<DamageType> types) {
        for (const DamageType type : types) bits_ |= 1U << index_of(type) % 32;
    }

    /// A bit for each `DamageType`.
    constexpr explicit operator int() const { return static_cast<int>(bits_); }
    /// Whether `type` is in the set.
    [[nodiscard]] constexpr bool has(DamageType type) const { return has_bit(bits_, index_of(type)); }
    friend constexpr bool operator==(DamageTypes, DamageTypes) = default;

private:
    std::uint32_t bits_ = 0;
};

/// The stats as written, before any effect.
struct Sheet {
    int hp = 10;         ///< Current hit points.
    int max_hp = unset;  ///< By default, `hp`.
    int temp = 0;        ///< Temporary hit points, which damage takes first.
    int ac = 10;         ///< Armour class: the total that an attack must reach.
    int speed = 30;      ///< In feet for each turn.
    int str = 10, dex = 10, con = 10, intel = 10, wis = 10, cha = 10;  ///< Scores, not modifiers.
    int level = 1;                                                     ///< The character level.
    int hit_dice = unset;                                              ///< Remaining; by default, `level`.
    int attacks = 1;                                                   ///< For one action.
    int spell_dc = 10;                                                 ///< The DC of saves against its spells.
    int to_hit = unset;                                                ///< Replaces the ability modifier on attacks.
    int side = 0;  ///< Creatures with equal sides are allies; zero is no side.
    /// Added to the ability modifier on saves.
    std::int16_t str_save = 0, dex_save = 0, con_save = 0, intel_save = 0, wis_save = 0, cha_save = 0;
    Size size = Size::medium;              ///< It decides who can grapple or drag whom.
    bool monster = false;                  ///< It dies at 0 hit points, with no death saves.
    bool flying = false;                   ///< It is in the air, and so can fall.
    Material pierced_by = Material::none;  ///< The material that bypasses the nonmagical defences.
    /// The types of damage that it takes none of, half of, and double.
    DamageTypes immune = {}, resist = {}, vulnerable = {};
    /// The same, against only nonmagical or only magical damage.
    DamageTypes immune_nonmagical = {}, resist_nonmagical = {}, vulnerable_magical = {};

    friend constexpr bool operator==(const Sheet&, const Sheet&) = default;
};

namespace stats {
/// The member of `Sheet` with that name, for `stat` and for effects. For the other saves, see `get_save_stat`.
inline constexpr Stat hp{0}, max_hp{1}, temp{2}, ac{3}, speed{4}, str{5}, dex{6}, con{7}, intel{8}, wis{9}, cha{10},
    level{11}, hit_dice{12}, attacks{13}, spell_dc{14}, to_hit{15}, side{16}, str_save{17}, size{23}, monster{24},
    flying{25}, pierced_by{26};
/// Derived: the feet of movement left, counted upright.
inline constexpr Stat movement{33};
/// Derived: the speed that movement is counted against.
inline constexpr Stat upright_speed{34};
/// Derived: the feet of speed that one foot moved uses, and the further feet that it costs to drag this creature.
inline constexpr Stat step_cost{35}, drag_cost{36};
/// Derived: the actions in one turn.
inline constexpr Stat actions{37};
/// Derived: the first of six whole saving throw bonuses, each the ability modifier plus the stat from `get_save_stat`.
inline constexpr Stat str_save_total{38};

//! The stat of an ability's score, of its addition to saves, and of its whole save bonus. `ability` must not be `none`.
constexpr Stat get_score_stat(Ability ability) { return static_cast<Stat>(index_of(str) + index_of(ability) - 1); }
constexpr Stat get_save_stat(Ability ability) { return static_cast<Stat>(index_of(str_save) + index_of(ability) - 1); }
constexpr Stat get_save_total_stat(Ability ability) {
    return static_cast<Stat>(index_of(str_save_total) + index_of(ability) - 1);
}

/// The ability modifier of `score`, which must not be negative.
constexpr int get_modifier(int score) { return score / 2 - 5; }

/// The whole bonus to one saving throw. Giving it stores its excess over the modifier of the written score.
template <int Sheet::*Score, std::int16_t Sheet::*Addition>
constexpr Field<Sheet> make_save_total_field(const char* name, Ability ability) {
    return {{name, -2 * max_score, 2 * max_score, StatRole::derived, Notation::number, {}, get_save_stat(ability)},
            nullptr,
            [](Sheet& sheet, int total) {
                sheet.*Addition = static_cast<std::int16_t>(total - get_modifier(sheet.*Score));
            }};
}

//! Internal: the rows of `all`.
constexpr StatInfo make_score_info(const char* name) { return {name, 0, max_score, StatRole::primary}; }
constexpr StatInfo make_bonus_info(const char* name) { return {name, -max_score, max_score}; }
constexpr StatInfo make_type_set_info(const char* name) {
    return {name, 0, (1 << max_damage_types) - 1, StatRole::sheet, Notation::types};
}

/// By `Stat`: each name, range and accessor.
inline constexpr Field<Sheet> all[] = {
    field<&Sheet::hp>({"hp", 0, max_amount}),
    field<&Sheet::max_hp>({"max-hp", 0, max_amount}),
    field<&Sheet::temp>({"temp", 0, max_amount}),
    field<&Sheet::ac>({"ac", -max_score, max_score}),
    field<&Sheet::speed>({"speed", 0, max_score}),
    field<&Sheet::str>(make_score_info("str")),
    field<&Sheet::dex>(make_score_info("dex")),
    field<&Sheet::con>(make_score_info("con")),
    field<&Sheet::intel>(make_score_info("int")),
    field<&Sheet::wis>(make_score_info("wis")),
    field<&Sheet::cha>(make_score_info("cha")),
    field<&Sheet::level>({"level", 0, max_score}),
    field<&Sheet::hit_dice>({"hit-dice", 0, max_score}),
    field<&Sheet::attacks>({"attacks", 1, 100}),
    field<&Sheet::spell_dc>(make_bonus_info("spell-dc")),
    field<&Sheet::to_hit>(make_bonus_info("to-hit")),
    field<&Sheet::side>({"side", 0, max_amount, StatRole::sheet, Notation::label}),
    field<&Sheet::str_save>(make_bonus_info("str-save")),
    field<&Sheet::dex_save>(make_bonus_info("dex-save")),
    field<&Sheet::con_save>(make_bonus_info("con-save")),
    field<&Sheet::intel_save>(make_bonus_info("int-save")),
    field<&Sheet::wis_save>(make_bonus_info("wis-save")),
    field<&Sheet::cha_save>(make_bonus_info("cha-save")),
    field<&Sheet::size>({"size", 0, 5, StatRole::sheet, Notation::word, size_names}),
    field<&Sheet::monster>({"monster", 0, 1, StatRole::sheet, Notation::boolean}),
    field<&Sheet::flying>({"flying", 0, 1, StatRole::sheet, Notation::boolean}),
    field<&Sheet::pierced_by>({"pierced-by", 0, 2, StatRole::sheet, Notation::word, material_names}),
    field<&Sheet::immune>(make_type_set_info("immune")),
    field<&Sheet::resist>(make_type_set_info("resist")),
    field<&Sheet::vulnerable>(make_type_set_info("vulnerable")),
    field<&Sheet::immune_nonmagical>(make_type_set_info("immune-nonmagical")),
    field<&Sheet::resist_nonmagical>(make_type_set_info("resist-nonmagical")),
    field<&Sheet::vulnerable_magical>(make_type_set_info("vulnerable-magical")),
    {{"movement", 0, max_score, StatRole::derived}},
    {{"upright-speed", 0, max_score, StatRole::derived}},
    {{"step-cost", 0, 100, StatRole::derived}},
    {{"drag-cost", 0, 100, StatRole::derived}},
    {{"actions", 0, 100, StatRole::derived}},
    make_save_total_field<&Sheet::str, &Sheet::str_save>("save.str", d20::str),
    make_save_total_field<&Sheet::dex, &Sheet::dex_save>("save.dex", d20::dex),
    make_save_total_field<&Sheet::con, &Sheet::con_save>("save.con", d20::con),
    make_save_total_field<&Sheet::intel, &Sheet::intel_save>("save.int", d20::intel),
    make_save_total_field<&Sheet::wis, &Sheet::wis_save>("save.wis", d20::wis),
    make_save_total_field<&Sheet::cha, &Sheet::cha_save>("save.cha", d20::cha),
};
/// The descriptions of `all`, for `Vocabulary::stats`.
inline constexpr auto infos = stats_of(all);
}  // namespace stats

}  // namespace beset::d20
