// A creature's own attacks, which are not part of its state. Include `play/encounter.hpp` for these names.
#pragma once

#include <beset/play/position.hpp>
#include <beset/play/requests.hpp>
#include <vector>

namespace beset {

/// A condition that a hit applies, with the attacker as its source.
struct Infliction {
    /// The turn boundary at which the condition ends.
    enum class Until : std::uint8_t { none, attacker_starts, attacker_ends, target_starts, target_ends };

    ConditionId condition = no_id;          ///< From `Rules::find`; `no_id` inflicts nothing.
    std::optional<RepeatSave> unless = {};  ///< A save, made at once, that avoids it.
    Until until = Until::none;              ///< By default no turn ends it.
    Application<CreatureId> how = {};       ///< Its `from` and `until` are filled in on each hit.
};

/// What a creature attacks with in a reaction or a simulation.
struct Attack {
    std::optional<Dice> damage = {};  ///< Dealt on a hit.
    Situation situation = {};       ///< The damage type, and flags such as `magical`. It is made from reach by default.
    std::optional<int> bonus = {};  ///< Replaces the sheet's.
    std::vector<ExtraDamage> extra_damage = {};  ///< Parts of other types.
    Infliction inflicts = {};                    ///< Applied on a hit.
};

/// A turn's attacks, in order. The rules say how many are made; the last is repeated if they allow more.
using Routine = std::vector<Attack>;

namespace detail {

/// Gives a request that names no damage the attack's, and each key that it lacks; it then borrows from `attack`. The
/// arguments of an attack with no damage apply to any request.
template <class Id>
void fill_from_attack(const Attack& attack, Roll<Id>& request) {
    if (request.damage && attack.damage) return;
    Situation& situation = request.situation;
    const Situation& defaults = attack.situation;
    for (unsigned slot = 0; slot < max_given_args && defaults.args.keys[slot] != 0; ++slot) {
        const auto argument = static_cast<Arg>(defaults.args.keys[slot] - 1);
        if (!situation.args.has(argument)) situation.args.set(argument, defaults.args.values[slot]);
    }
    if (request.damage) return;
    request.damage = attack.damage;
    request.extra_damage = attack.extra_damage;
    request.with(defaults.flags);
    if (!request.bonus) request.bonus = attack.bonus;
    if (situation.ability == Ability::none) situation.ability = defaults.ability;
    if (situation.skill == Skill::none) situation.skill = defaults.skill;
    if (situation.type == DamageType::none) situation.type = defaults.type;
    if (situation.at == Place::none) situation.at = defaults.at;
    if (!situation.distance) situation.distance = defaults.distance;
}

}  // namespace detail

}  // namespace beset
