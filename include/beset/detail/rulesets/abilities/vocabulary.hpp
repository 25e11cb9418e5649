// The words that the pack `abilities` declares, and the amounts that its entries share.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/d20/base.hpp>

namespace beset::abilities {

/// The values of the declared stat `kind`.
enum class Kind : std::uint8_t {
    humanoid,
    aberration,
    beast,
    celestial,
    construct,
    dragon,
    elemental,
    fey,
    fiend,
    giant,
    monstrosity,
    ooze,
    plant,
    undead
};
/// By `Kind`.
inline constexpr const char* kind_names[] = {"humanoid",    "aberration", "beast", "celestial", "construct",
                                             "dragon",      "elemental",  "fey",   "fiend",     "giant",
                                             "monstrosity", "ooze",       "plant", "undead"};

/// The values of the declared argument `mastery`.
enum class Mastery : std::uint8_t { none, graze, sap, slow, topple, vex };
/// By `Mastery`.
inline constexpr const char* mastery_names[] = {"none", "graze", "sap", "slow", "topple", "vex"};

namespace definitions {

using namespace d20;
using namespace d20::definitions;

inline constexpr int minute = 10;  ///< In rounds.
inline constexpr int hours = 60 * minute;
inline constexpr int touch = 5;  ///< In feet.

constexpr Amount get_modifier(const Amount& score) { return score / 2 - 5; }

inline constexpr Amount proficiency_bonus = most(2, (stat(stats::level) + 7) / 4);
/// Of the ability that the roll was made with.
inline constexpr Amount ability_modifier =
    get_modifier(lookup(ability - 1, stat(stats::str), stat(stats::dex), stat(stats::con), stat(stats::intel),
                        stat(stats::wis), stat(stats::cha)));

inline constexpr Test is_able = !has("incapacitated");
inline constexpr Test is_weapon_hit = is(Flag::from_attack) && !is(Flag::spell);
inline constexpr Test has_ally_by_target = any_near(5, ally(bearer) && is_able).of(other);
inline constexpr Test is_failed_d20_roll = rolling(attack, ability_check, save, death_save) && !success && natural > 0;

/// It ends with the next attack on its bearer for which `test` holds.
constexpr Definition end_on_next_attack(const Definition& definition, const AnyGuard auto&... guard) {
    return definition.ends_on(was_hit, guard...).ends_on(was_missed, guard...);
}

inline constexpr auto vocabulary = rulebook(
    srd521_attribution, declare(WordKind::stat, "kind").one_of(kind_names), declare(WordKind::action_list, "spells"),
    declare(WordKind::budget, "slots").levels(9), declare(WordKind::argument, "proficient").boolean(),
    declare(WordKind::argument, "finesse").boolean(), declare(WordKind::argument, "two-handed").boolean(),
    declare(WordKind::argument, "mastery").one_of(mastery_names),

    action("on-another")
        .summary("It cannot target the one who takes it.")
        .as_trait()
        .demands(!other_is_bearer, "it needs another creature as its target"),

    action("by-sight")
        .summary("The one who takes it must see each target.")
        .as_trait()
        .demands(other_is_bearer || other_in_sight, "it cannot see the target"));

}  // namespace definitions
}  // namespace beset::abilities
