// Many placed creatures with auras and reactions, under the pack `abilities`.
#pragma once

#include <beset/rulesets/abilities.hpp>
#include <beset/rulesets/srd52.hpp>

#include "population.hpp"

namespace beset::bench {

inline const Registry<d20::System>& get_pack_rules() {
    static const LoadedRules loaded = *abilities::lay_over(srd52::rules);
    return loaded.registry<d20::System>();
}

inline constexpr int group_size = 10;
inline constexpr int group_spacing = 100;

inline Coordinates get_group_corner(int creature_index) {
    const int group_index = creature_index / group_size;
    return {group_index % 10 * group_spacing, group_index / 10 * group_spacing};
}

/// A random square within 30 feet of the corner of the creature's group.
inline Coordinates pick_point(int creature_index, Rng& rng) {
    const Coordinates corner = get_group_corner(creature_index);
    return {corner.x + 5 * rng.die(6), corner.y + 5 * rng.die(6)};
}

/// Groups of ten on two sides. In each, one has an aura, and one a reaction to the rolls of those within 60 feet.
/// `add_creature(sheet, profile, point)` is called for each.
template <class AddCreature>
void fill_battlefield(int creature_count, Rng& rng, AddCreature add_creature) {
    for (int index = 0; index < creature_count; ++index) {
        Profile profile;
        if (index % group_size == 0) profile.features = {{"aura-of-protection"}};
        if (index % group_size == 1) profile.features = {{"cutting-words", d(1, 6)}};
        add_creature(d20::Sheet{.hp = max_amount, .ac = 15, .cha = 16, .side = 1 + index % 2}, profile,
                     pick_point(index, rng));
    }
}

inline UntracedEncounter make_battlefield(int creature_count, Rng& rng) {
    UntracedEncounter encounter{get_pack_rules()};
    fill_battlefield(creature_count, rng, [&](const d20::Sheet& sheet, const Profile& profile, Coordinates point) {
        const CreatureId id = *encounter.add(sheet, profile);
        encounter.arm(id, {{d(1, 8) + 3}});
        encounter.place(id, point).value();
    });
    return encounter;
}

}  // namespace beset::bench
