// The glue between EnTT and beset: the `World` that the referee runs the rules on, and the conversion to and from a
// save.
#pragma once

#include <beset/json/save.hpp>
#include <beset/play/referee.hpp>
#include <beset/rulesets/abilities.hpp>
#include <beset/rulesets/srd52.hpp>
#include <entt/entity/registry.hpp>

#include "error.hpp"
#include "map.hpp"
#include "roster.hpp"

namespace tactics {

using Entity = entt::entity;

// A unit has three components: a `Unit`, a `Square`, and beset's `Creature`, which holds its sheet and conditions.
struct Unit {
    const UnitType* type;
};
using Creature = beset::Creature<d20::System, Entity>;

inline beset::Coordinates to_coordinates(Square square) {
    return {square.column * feet_per_square, square.row * feet_per_square};
}
inline Square to_square(beset::Coordinates point) { return {point.x / feet_per_square, point.y / feet_per_square}; }

struct World {
    using Id = Entity;
    entt::registry registry;

    Entity create_unit(const UnitType& type, Square square) {
        const Entity entity = registry.create();
        registry.emplace<Unit>(entity, &type);
        registry.emplace<Square>(entity, square);
        registry.emplace<Creature>(entity, type.sheet);
        return entity;
    }
    const UnitType& get_type(Id id) const { return *registry.get<Unit>(id).type; }
    Square get_square(Id id) const { return registry.get<Square>(id); }
    std::string get_name(Id id) const { return std::string{get_type(id).name}; }

    // The remaining members are those that beset calls.
    bool contains(Id id) const { return registry.valid(id); }
    void each(auto visit) const {
        for (const Entity entity : registry.view<Creature>()) visit(entity);
    }
    const Creature& load(Id id) const { return registry.get<Creature>(id); }
    void store(Id id, const Creature& creature) { registry.get<Creature>(id).assign(creature); }

    beset::Coordinates get_coordinates(Id id) const { return to_coordinates(get_square(id)); }
    void set_coordinates(Id id, beset::Coordinates point) { registry.replace<Square>(id, to_square(point)); }
    beset::Sight get_sight(beset::Coordinates from, beset::Coordinates to) const {
        return has_line_of_effect(from, to) ? beset::Sight::clear : beset::Sight::blocked;
    }
    bool has_line_of_effect(beset::Coordinates from, beset::Coordinates to) const {
        return has_line_of_sight(to_square(from), to_square(to));
    }
    beset::Coordinates get_move_end(beset::Coordinates from, beset::Coordinates to) const {
        return to_coordinates(find_line_end(to_square(from), to_square(to)));
    }
    /// For opportunity attacks.
    const beset::Attack* get_own_attack(Id id) const { return &get_type(id).get_melee_weapon().attack; }
};

inline const beset::Registry<d20::System>& get_rules() {
    static const beset::LoadedRules loaded = get_value(beset::abilities::lay_over(beset::srd52::rules));
    static const auto rules = loaded.registry<d20::System>();
    return rules;
}

using Referee = beset::Referee<d20::System, World, beset::Rng>;

/// Every sheet, condition and position, the order of turns and the dice, as JSON. A unit's key is its name.
inline std::string save_rules_state(const Referee& referee, const World& world) {
    return get_value(beset::json::save_text(referee, {.names = [&](Entity id) { return world.get_name(id); }}));
}

/// Restores that JSON into entities that were newly created, whatever their ids are.
inline void restore_rules_state(Referee& referee, const World& world, const std::string& text) {
    const auto find_id = [&](std::string_view name) -> std::optional<Entity> {
        for (const Entity entity : world.registry.view<Unit>()) {
            if (world.get_type(entity).name == name) return entity;
        }
        return std::nullopt;
    };
    get_value(get_value(beset::json::Save::parse(text)).restore(referee, {.find_id = find_id}));
}

}  // namespace tactics
