// A host's world for tests: a map with walls, struct ids, and no order of turns.
#pragma once

#include <beset/play/referee.hpp>
#include <beset/rulesets/abilities.hpp>
#include <beset/rulesets/srd52.hpp>
#include <map>
#include <stdexcept>

namespace grid_world {

struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    friend constexpr bool operator==(const Handle&, const Handle&) = default;
};

/// A wall along x = `wall_x` blocks sight and movement.
struct World {
    using Id = Handle;
    using Member = beset::Creature<beset::d20::System, Id>;

    struct Unit {
        Member creature;
        beset::Coordinates point;
    };

    [[nodiscard]] bool contains(Id id) const { return units.contains(beset::label(id)); }
    [[nodiscard]] const Member& load(Id id) const {
        ++load_count;
        return units.at(beset::label(id)).creature;
    }
    bool store(Id id, const Member& member) {
        if (id == throwing_id) throw std::runtime_error{"the database is down"};
        if (id != refusing_id) get_unit(id).creature.assign(member);
        return id != refusing_id;
    }
    template <class Visit>
    void each(Visit visit) const {
        for (auto unit = units.rbegin(); unit != units.rend(); ++unit)
            visit(Id{static_cast<std::uint32_t>(unit->first), static_cast<std::uint32_t>(unit->first >> 32)});
    }

    [[nodiscard]] beset::Coordinates get_coordinates(Id id) const { return units.at(beset::label(id)).point; }
    void set_coordinates(Id id, beset::Coordinates point) { get_unit(id).point = point; }
    [[nodiscard]] beset::Sight get_sight(beset::Coordinates from, beset::Coordinates to) const {
        if (has_broken_map) error = beset::Error{beset::Errc::io, "the map is not loaded"};
        return crosses_wall(from, to) ? beset::Sight::blocked : beset::Sight::clear;
    }
    [[nodiscard]] bool has_line_of_effect(beset::Coordinates from, beset::Coordinates to) const {
        return !is_wall_solid || !crosses_wall(from, to);
    }
    [[nodiscard]] beset::Coordinates get_move_end(beset::Coordinates from, beset::Coordinates to) const {
        return crosses_wall(from, to) ? beset::Coordinates{wall_x + (from.x < wall_x ? -1 : 1), from.y} : to;
    }
    [[nodiscard]] std::optional<int> get_fact(Id id, std::string_view name) const {
        return name == "sunlit" ? std::optional{id == sunlit_id ? 1 : 0} : std::nullopt;
    }
    [[nodiscard]] const beset::Attack* get_own_attack(Id /*id*/) const { return &sword; }
    [[nodiscard]] const std::optional<beset::Error>& get_error() const { return error; }

    [[nodiscard]] bool crosses_wall(beset::Coordinates from, beset::Coordinates to) const {
        return (from.x < wall_x) != (to.x < wall_x);
    }
    Unit& get_unit(Id id) { return units.at(beset::label(id)); }
    Id add_unit(const beset::d20::Sheet& sheet, beset::Coordinates point) {
        const Id id{++last_index, 7};
        units[beset::label(id)] = {{sheet}, point};
        return id;
    }

    std::map<std::int64_t, Unit> units;
    std::uint32_t last_index = 0;
    int wall_x = 1000;
    bool is_wall_solid = false;  ///< It also stops actions and areas.
    beset::Attack sword{beset::d(1, 8) + 2};
    Id sunlit_id = {};
    Id refusing_id = {};
    Id throwing_id = {};
    bool has_broken_map = false;
    mutable std::optional<beset::Error> error;
    mutable int load_count = 0;
};

inline const beset::Registry<beset::d20::System>& get_rules() {
    static const beset::LoadedRules loaded = *beset::abilities::lay_over(beset::srd52::rules);
    return loaded.registry<beset::d20::System>();
}

/// A mage and a knight on one side, and an orc on the other, 30 feet from the mage and next to the knight.
struct Fixture {
    Fixture() {
        referee.enter(mage, {.actions = {{"shield"}}, .values = {{"slots", {4, 3, 2}}}}).value();
        referee.enter(knight).value();
        referee.enter(orc).value();
    }

    World world;
    Handle mage = world.add_unit({.hp = 20, .ac = 12, .spell_dc = 15, .side = 1}, {0, 0});
    Handle knight = world.add_unit({.hp = 40, .ac = 18, .to_hit = 5, .side = 1}, {25, 0});
    Handle orc = world.add_unit({.hp = 60, .ac = 13, .to_hit = 4, .side = 2}, {30, 0});
    beset::Referee<beset::d20::System, World> referee{get_rules(), world, beset::Rng{1}};
};

}  // namespace grid_world
