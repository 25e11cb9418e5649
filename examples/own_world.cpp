// A game with its own entity ids, hit points and grid. It stores one component for each unit, and no Encounter.
#include <beset/play/referee.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/text/narration.hpp>
#include <cstdio>
#include <map>

namespace d20 = beset::d20;

enum class Entity : std::uint32_t {};

struct Unit {
    const char* name;
    int x;
    int y;
    int hit_points;
    int max_hit_points;
    int armour;
    beset::Conditions<Entity> conditions = {};
};

struct Board {
    using Id = Entity;

    std::map<Entity, Unit> units;
    std::optional<Entity> active;

    bool contains(Id id) const { return units.contains(id); }

    beset::CreatureView<d20::System, Id> load(Id id) const {
        const Unit& unit = units.at(id);
        return {{.hp = unit.hit_points, .max_hp = unit.max_hit_points, .ac = unit.armour}, unit.conditions};
    }
    void store(Id id, const beset::Creature<d20::System, Id>& creature) {
        units.at(id).hit_points = creature.sheet.hp;
        units.at(id).conditions = creature.conditions;
    }

    template <class Visit>
    void each(Visit visit) const {
        for (const auto& [id, unit] : units) visit(id);
    }

    std::optional<int> distance(Id from_id, Id to_id) const {
        const Unit& from = units.at(from_id);
        const Unit& to = units.at(to_id);
        return 5 * std::max(std::abs(from.x - to.x), std::abs(from.y - to.y));
    }
    beset::Sight sight(Id, Id) const { return beset::Sight::clear; }
    std::optional<Id> turn() const { return active; }
};
static_assert(beset::World<Board, d20::System>);

int main() {
    constexpr Entity knight{1001};
    constexpr Entity troll{2002};
    Board board;
    board.units.emplace(knight, Unit{"knight", 0, 0, 30, 30, 18});
    board.units.emplace(troll, Unit{"troll", 4, 2, 60, 60, 12});

    beset::Referee referee{beset::modular5e::rules, board, beset::Rng{7}};
    const auto get_name = [&](Entity id) { return board.units.at(id).name; };
    bool succeeded = true;
    const auto print_events = [&](const auto& result) {
        succeeded = succeeded && result.ok();
        for (const std::string& line : narration(referee.events(), referee.rules(), get_name)) std::puts(line.c_str());
    };
    print_events(referee.enter(knight));
    print_events(referee.enter(troll));
    print_events(referee.apply(troll, "paralyzed", {.until = beset::end_of_turn(troll)}));
    print_events(referee.apply(troll, "bleeding", {.value = 3}));

    // Hits on the paralyzed are critical only within 5 feet, and the board supplies the distance.
    const auto attack_roll = d20::attack(knight, troll).plus(5).dealing(beset::d(1, 8) + 3);
    const bool is_critical_at_range = referee.ask(attack_roll)->auto_critical();
    board.units.at(knight).x = 3;
    board.units.at(knight).y = 2;
    const bool is_critical_adjacent = referee.ask(attack_roll)->auto_critical();

    // The game keeps the order of turns, and reports when each begins and ends.
    int dealt = 0;
    print_events(referee.begin_combat());
    for (const Entity id : {knight, troll}) {
        board.active = id;
        print_events(referee.begin_turn(id));
        if (id == knight) {
            const auto attack = referee.act("attack", attack_roll);
            print_events(attack);
            dealt = attack->roll->dealt;
        }
        print_events(referee.end_turn(id));
    }

    std::printf("The troll has %d hit points left.\n", board.units.at(troll).hit_points);
    const bool has_bled_and_recovered =
        board.units.at(troll).hit_points == 60 - dealt - 3 && !*referee.has(troll, "paralyzed");
    return succeeded && !is_critical_at_range && is_critical_adjacent && has_bled_and_recovered ? 0 : 1;
}
