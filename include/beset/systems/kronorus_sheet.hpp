// The vocabulary and the sheet of the kronorus system.
#pragma once

#include <beset/systems/common.hpp>

namespace beset::kronorus {

/// Effects on `damage_roll` and `healing_roll` change the dice of the damage and the healing that a creature deals;
/// neither is rolled by itself.
inline constexpr RollKind skill_check{0}, attack{1}, damage_roll{2}, initiative{3}, healing_roll{4};
/// By `RollKind`.
inline constexpr const char* roll_names[] = {"check", "attack", "damage", "initiative", "healing"};

//! The six abilities, and their names by index.
inline constexpr Ability str{1}, dex{2}, endurance{3}, intel{4}, wis{5}, cha{6};
inline constexpr const char* ability_names[] = {"none", "str", "dex", "end", "int", "wis", "cha"};

//! The damage types, and their names by index.
inline constexpr DamageType fire{1}, poison_damage{2};
inline constexpr const char* type_names[] = {"none", "fire", "poison"};

//! The hit locations, and their names by index.
inline constexpr Place head{1}, torso{2}, left_arm{3}, right_arm{4}, left_leg{5}, right_leg{6};
inline constexpr const char* place_names[] = {"none",      "head",     "torso",    "left-arm",
                                              "right-arm", "left-leg", "right-leg"};

namespace permits {
/// Both are paid for in action points.
inline constexpr Permit action{0}, move{1};
/// What a condition can forbid, and nothing spends.
inline constexpr Permit speak{2}, see{3}, hear{4}, be_seen{5};
inline constexpr const char* names[] = {"action", "move", "speak", "see", "hear", "be-seen"};  ///< By `Permit`.
}  // namespace permits

namespace args {
/// What an action costs; what it is called, for patterns; cover, which adds to the target's dodge; and whether the
/// action is purely mental.
inline constexpr Arg cost{0}, name{1}, cover{2}, mental{3};
/// By `Arg`: each name, range and default.
inline constexpr ArgInfo all[] = {{"cost", 0, max_score, 10},
                                  {"name", 0, max_amount, 0, Notation::label},
                                  {"cover", 0, 100},
                                  {"mental", 0, 1, 0, Notation::boolean}};
}  // namespace args

/// A number for each location. An `int` converts to the same number in all six, and it converts to the torso's.
struct Pools {
    int values[6];  ///< From the head to the right leg, in the order of `Place`.

    /// The same `value` in all six.
    // NOLINTNEXTLINE(google-explicit-constructor)
    constexpr Pools(int value) : values{value, value, value, value, value, value} {}
    /// The torso's number.
    constexpr explicit operator int() const { return (*this)[torso]; }
    /// `place` must be one of the six locations.
    constexpr int operator[](Place place) const { return values[index_of(place) - 1]; }
    constexpr int& operator[](Place place) { return values[index_of(place) - 1]; }
    friend constexpr bool operator==(const Pools&, const Pools&) = default;
};

/// The stats as written, before any effect.
struct Sheet {
    Pools hp = 20;         ///< The current health of each location.
    Pools max_hp = unset;  ///< By default, `hp`.
    /// Ability scores; `end` is endurance.
    std::int16_t str = 10, dex = 10, end = 10, intel = 10, wis = 10, cha = 10;
    int end_bonus = 0;                ///< The endurance bonus, which rules read.
    int dodge = 10;                   ///< The total that an attack must reach.
    int parry = 10;                   ///< A defence that the host may give as an attack's DC.
    int to_hit = unset;               ///< Added to attacks.
    int side = 0;                     ///< Creatures with equal sides are allies; zero is no side.
    std::uint8_t health_per_end = 1;  ///< What each location gains or loses with a point of END.
    bool object = false;              ///< Its turn precedes those of creatures.

    // Maintained by the system and the rules.
    std::int16_t end_seen = 0;  ///< The END that health was last matched to.
    int ap_left = 0;            ///< The action points that it can still spend.
    int routine = 0;            ///< A hash of its actions this turn, in order.
    int pattern = 0;            ///< A routine to match.
    Pools max_hp_deficit = 0;   ///< How far below 0 the loss of END would have taken each maximum.

    friend constexpr bool operator==(const Sheet&, const Sheet&) = default;
};

namespace stats {
/// The member of `Sheet` with that name, for `stat` and for effects.
inline constexpr Stat str{14}, dex{15}, end{16}, intel{17}, wis{18}, cha{19}, end_bonus{20}, dodge{21}, parry{22},
    to_hit{23}, side{24}, health_per_end{25}, object{26}, routine{29}, pattern{30};
/// Derived.
inline constexpr Stat ap{31}, max_ap{32};

//! The stat of one of the six locations.
constexpr Stat hp(Place place) { return static_cast<Stat>(1 + index_of(place)); }
constexpr Stat max_hp(Place place) { return static_cast<Stat>(7 + index_of(place)); }

//! Internal: the rows of `all`.
template <Pools Sheet::*Member, Place Location>
constexpr Field<Sheet> make_pool_field(const char* name, StatRole role = StatRole::sheet) {
    return {{name, 0, max_amount, role},
            [](const Sheet& sheet) { return (sheet.*Member)[Location]; },
            [](Sheet& sheet, int value) { (sheet.*Member)[Location] = value; }};
}
constexpr StatInfo make_score_info(const char* name) { return {name, 0, max_score, StatRole::primary}; }

/// By `Stat`: each name, range and accessor.
inline constexpr Field<Sheet> all[] = {
    field<&Sheet::hp>({"hp", 0, max_amount, StatRole::shorthand}),
    field<&Sheet::max_hp>({"max-hp", 0, max_amount, StatRole::shorthand}),
    make_pool_field<&Sheet::hp, head>("hp.head"),
    make_pool_field<&Sheet::hp, torso>("hp.torso"),
    make_pool_field<&Sheet::hp, left_arm>("hp.left-arm"),
    make_pool_field<&Sheet::hp, right_arm>("hp.right-arm"),
    make_pool_field<&Sheet::hp, left_leg>("hp.left-leg"),
    make_pool_field<&Sheet::hp, right_leg>("hp.right-leg"),
    make_pool_field<&Sheet::max_hp, head>("max-hp.head"),
    make_pool_field<&Sheet::max_hp, torso>("max-hp.torso"),
    make_pool_field<&Sheet::max_hp, left_arm>("max-hp.left-arm"),
    make_pool_field<&Sheet::max_hp, right_arm>("max-hp.right-arm"),
    make_pool_field<&Sheet::max_hp, left_leg>("max-hp.left-leg"),
    make_pool_field<&Sheet::max_hp, right_leg>("max-hp.right-leg"),
    field<&Sheet::str>(make_score_info("str")),
    field<&Sheet::dex>(make_score_info("dex")),
    field<&Sheet::end>(make_score_info("end")),
    field<&Sheet::intel>(make_score_info("int")),
    field<&Sheet::wis>(make_score_info("wis")),
    field<&Sheet::cha>(make_score_info("cha")),
    field<&Sheet::end_bonus>({"end-bonus", -max_score, max_score}),
    field<&Sheet::dodge>({"dodge", -max_score, max_score}),
    field<&Sheet::parry>({"parry", -max_score, max_score}),
    field<&Sheet::to_hit>({"to-hit", -max_score, max_score}),
    field<&Sheet::side>({"side", 0, max_amount, StatRole::sheet, Notation::label}),
    field<&Sheet::health_per_end>({"health-per-end", 0, 255}),
    field<&Sheet::object>({"object", 0, 1, StatRole::sheet, Notation::boolean}),
    field<&Sheet::end_seen>({"end-seen", 0, max_score, StatRole::internal}),
    field<&Sheet::ap_left>({"ap-left", 0, max_amount, StatRole::internal}),
    field<&Sheet::routine>({"routine", 0, max_amount, StatRole::internal}),
    field<&Sheet::pattern>({"pattern", 0, max_amount, StatRole::internal}),
    {{"ap", 0, max_amount, StatRole::derived}},
    {{"max-ap", 0, max_amount, StatRole::derived}},
    make_pool_field<&Sheet::max_hp_deficit, head>("max-hp-deficit.head", StatRole::internal),
    make_pool_field<&Sheet::max_hp_deficit, torso>("max-hp-deficit.torso", StatRole::internal),
    make_pool_field<&Sheet::max_hp_deficit, left_arm>("max-hp-deficit.left-arm", StatRole::internal),
    make_pool_field<&Sheet::max_hp_deficit, right_arm>("max-hp-deficit.right-arm", StatRole::internal),
    make_pool_field<&Sheet::max_hp_deficit, left_leg>("max-hp-deficit.left-leg", StatRole::internal),
    make_pool_field<&Sheet::max_hp_deficit, right_leg>("max-hp-deficit.right-leg", StatRole::internal),
};
/// The descriptions of `all`, for `Vocabulary::stats`.
inline constexpr auto infos = stats_of(all);
}  // namespace stats

}  // namespace beset::kronorus
