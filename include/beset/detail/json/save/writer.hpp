// Writes a position as a save.
#pragma once

#include <beset/detail/json/save/chance.hpp>
#include <beset/detail/json/save/combat.hpp>
#include <beset/detail/json/save/creature.hpp>
#include <beset/detail/json/save/text.hpp>

namespace beset::json {

inline constexpr std::string_view save_format = "beset-save";  ///< The value of a save's "format".
inline constexpr int save_version = 1;                         ///< The version that is written, and the latest read.

namespace detail {

/// `names` are by id. The labels in `chance` are ids of `position`.
template <GameSystem System, unsigned Capacity>
Result<std::string> write_save(const Position<System, Capacity>& position, const Rules& rules,
                               const std::vector<std::string>& names, const ScriptedDice::State& chance,
                               const std::string& host, const HostTurn& host_turn = {}) {
    CreatureKeyTable creature_keys;
    for (const std::string& name : names) creature_keys.add_named(name);
    Json creatures(Json::value_t::array);
    for (std::size_t i = 0; i < names.size(); ++i) {
        creatures.push_back(write_creature(position.creatures[i], names[i], creature_keys[static_cast<CreatureId>(i)],
                                           rules, creature_keys));
    }
    Json out = make_object();
    add_member(out, "format", save_format);
    add_member(out, "version", save_version);
    add_member(out, "system", System::vocabulary.system);
    add_member(out, "rules", rules.name);
    add_unless_empty(out, "chance", write_chance(chance, creature_keys));
    add_unless_empty(out, "combat", write_combat(position.progress, position.order, host_turn, creature_keys));
    add_member(out, "creatures", std::move(creatures));
    add_unless_empty(out, "sights", write_sights(position.sights, creature_keys));
    return finish_save(out, creature_keys, host);
}

}  // namespace detail

}  // namespace beset::json
