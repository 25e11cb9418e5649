// The units of the fight. Spells and features are names in the pack `abilities`, which defines what they do.
#pragma once

#include <beset/odds/fight.hpp>
#include <beset/systems/d20.hpp>
#include <string_view>
#include <vector>

#include "map.hpp"

namespace tactics {

namespace d20 = beset::d20;

inline constexpr int party_side = 1;
inline constexpr int opponent_side = 2;

struct Weapon {
    std::string_view name;
    int range = feet_per_square;
    beset::Attack attack;

    bool is_ranged() const { return range > feet_per_square; }
};

inline Weapon make_weapon(std::string_view name, const beset::Dice& damage, beset::DamageType type,
                          int range = feet_per_square) {
    Weapon weapon{name, range, {.damage = damage, .situation = {.type = type}}};
    if (weapon.is_ranged()) weapon.attack.situation.flags = beset::Flag::ranged;
    return weapon;
}

/// What does not change during a fight. The first letter of `name` is the unit's symbol on the board.
struct UnitType {
    std::string_view name;
    Square start;
    d20::Sheet sheet;
    Weapon weapon;
    beset::Profile profile = {};

    /// A unit with a ranged weapon also has a dagger.
    const Weapon& get_melee_weapon() const {
        static const Weapon dagger = make_weapon("dagger", beset::d(1, 4), d20::piercing);
        return weapon.is_ranged() ? dagger : weapon;
    }
};

inline const std::vector<UnitType>& get_roster() {
    using beset::d;
    static const std::vector<UnitType> roster = {
        {"Brom",
         {4, 4},
         {.hp = 44, .ac = 18, .str = 18, .con = 14, .level = 5, .attacks = 2, .to_hit = 7, .side = party_side},
         make_weapon("longsword", d(1, 8) + 4, d20::slashing),
         {.features = {{{"improved-critical"}}}}},
        {"Mira",
         {2, 5},
         {.hp = 24, .ac = 12, .dex = 14, .level = 5, .spell_dc = 14, .to_hit = 2, .side = party_side},
         make_weapon("sling", d(1, 4) + 2, d20::bludgeoning, 30),
         {.actions = {{"fire-bolt", "magic-missile", "sleep", "fireball", "shield"}},
          .values = {{"slots", {3, 0, 1}}}}},
        {"Nyx",
         {1, 1},
         {.hp = 30, .ac = 15, .dex = 18, .level = 5, .to_hit = 7, .side = party_side},
         make_weapon("shortbow", d(1, 6) + 4, d20::piercing, 80),
         {.features = {{{"sneak-attack", d(3, 6)}, {"uncanny-dodge"}}}}},
        {"Sela",
         {3, 4},
         {.hp = 34, .ac = 16, .wis = 16, .level = 5, .spell_dc = 14, .to_hit = 5, .side = party_side},
         make_weapon("mace", d(1, 6) + 2, d20::bludgeoning),
         {.actions = {{"bless", "guiding-bolt", "healing-word"}}, .values = {{"slots", {4}}}}},
        {"ogre",
         {9, 4},
         {.hp = 85, .ac = 12, .dex = 8, .wis = 7, .attacks = 2, .to_hit = 6, .side = opponent_side, .monster = true},
         make_weapon("greatclub", d(2, 8) + 4, d20::bludgeoning)},
        {"wolf",
         {9, 8},
         {.hp = 37, .ac = 14, .speed = 50, .dex = 15, .to_hit = 5, .side = opponent_side, .monster = true},
         make_weapon("bite", d(2, 6) + 3, d20::piercing),
         {.features = {{{"pack-tactics"}}}}},
        {"archer",
         {12, 0},
         {.hp = 26, .ac = 14, .dex = 16, .attacks = 2, .to_hit = 5, .side = opponent_side, .monster = true},
         make_weapon("longbow", d(1, 8) + 3, d20::piercing, 150)},
        {"cultist",
         {11, 5},
         {.hp = 33, .ac = 13, .level = 5, .spell_dc = 13, .to_hit = 3, .side = opponent_side, .monster = true},
         make_weapon("dart", d(1, 4) + 1, d20::piercing, 40),
         {.actions = {{"fire-bolt", "hold-person", "healing-word"}}, .values = {{"slots", {2, 2}}}}},
    };
    return roster;
}

}  // namespace tactics
