// Commands on a host's world, against the same commands on an `Encounter`, and among few and many creatures.
#include <beset/play/referee.hpp>

#include "battlefield.hpp"
#include "row.hpp"

namespace beset::bench {
namespace {

/// Creatures in an array, and in a grid of cells for searches. Each stays in the cell of its group.
struct ArrayWorld {
    using Id = CreatureId;
    static constexpr int cells_per_side = 10;

    [[nodiscard]] bool contains(Id id) const { return index_of(id) < points.size(); }
    [[nodiscard]] const Creature<d20::System, Id>& load(Id id) const { return creatures[index_of(id)]; }
    void store(Id id, const Creature<d20::System, Id>& creature) { creatures[index_of(id)].assign(creature); }
    void each(auto visit) const {
        for (std::size_t index = 0; index < points.size(); ++index) visit(static_cast<Id>(index));
    }
    [[nodiscard]] Coordinates get_coordinates(Id id) const { return points[index_of(id)]; }
    void set_coordinates(Id id, Coordinates point) { points[index_of(id)] = point; }
    [[nodiscard]] const Attack* get_own_attack(Id /*id*/) const { return &attack; }

    static int get_cell(int coordinate) { return std::clamp(coordinate / group_spacing, 0, cells_per_side - 1); }
    void visit_nearby(Coordinates centre, int radius, auto visit) const {
        for (int y = get_cell(centre.y - radius); y <= get_cell(centre.y + radius); ++y) {
            for (int x = get_cell(centre.x - radius); x <= get_cell(centre.x + radius); ++x) {
                for (const Id id : cells[y][x]) {
                    if (beset::get_distance(centre, points[index_of(id)]) <= radius) visit(id);
                }
            }
        }
    }

    std::vector<Creature<d20::System, Id>> creatures;
    std::vector<Coordinates> points;
    std::vector<Id> cells[cells_per_side][cells_per_side];
    Attack attack{d(1, 8) + 3};
};

enum class Workload : std::uint8_t { attack, condition, damage, turn, move };

/// One unit of `workload`, on the creature `index`.
void run_workload(auto& game, Workload workload, int index, Rng& rng) {
    const auto actor = static_cast<CreatureId>(index);
    const auto target = static_cast<CreatureId>(index ^ 1);
    switch (workload) {
        case Workload::attack:
            return (void)game.act("attack", d20::attack(actor, target).plus(5).dealing(d(1, 8) + 3)).value();
        case Workload::condition:
            game.apply(target, srd52::restrained, {.from = actor, .rounds = 2}).value();
            return (void)game.remove(target, srd52::restrained).value();
        case Workload::damage: return (void)game.damage(target, d(2, 6)).value();
        case Workload::turn: return (void)game.next().value();
        case Workload::move: return (void)game.move_to(actor, pick_point(index, rng)).value();
    }
}

Result<> time_workload(benchmark::State& state, auto& game, Workload workload, int creature_count, Rng& rng) {
    if (workload == Workload::turn) game.start().value();
    for ([[maybe_unused]] auto _ : state) run_workload(game, workload, rng.die(creature_count) - 1, rng);
    return Done{};
}

Measurement measure_host(Workload workload, int creature_count) {
    return {"host " + std::to_string(creature_count), [=](benchmark::State& state) {
                Rng rng{21};
                ArrayWorld world;
                Referee referee{get_pack_rules(), world, Rng{}, NoTrace{}};
                fill_battlefield(
                    creature_count, rng, [&](const d20::Sheet& sheet, const Profile& profile, Coordinates point) {
                        const auto id = static_cast<CreatureId>(world.points.size());
                        world.creatures.push_back({sheet});
                        world.points.push_back(point);
                        world.cells[ArrayWorld::get_cell(point.y)][ArrayWorld::get_cell(point.x)].push_back(id);
                        referee.enter(id, profile).value();
                    });
                return time_workload(state, referee, workload, creature_count, rng);
            }};
}

Measurement measure_encounter(Workload workload, int creature_count) {
    return {"encounter", [=](benchmark::State& state) {
                Rng rng{21};
                UntracedEncounter encounter = make_battlefield(creature_count, rng);
                return time_workload(state, encounter, workload, creature_count, rng);
            }};
}

const bool are_host_rows_registered = [] {
    const std::pair<const char*, Workload> workloads[] = {{"attack", Workload::attack},
                                                          {"apply and remove", Workload::condition},
                                                          {"damage", Workload::damage},
                                                          {"turn", Workload::turn},
                                                          {"move", Workload::move}};
    for (const auto& [name, workload] : workloads) {
        const std::string prefix = std::string{"host/"} + name;
        get_rows().push_back({prefix, measure_host(workload, 10), {measure_encounter(workload, 10)}, max_ratio(1.5)});
        get_rows().push_back({prefix + " among 1000",
                              measure_host(workload, 1000),
                              {measure_encounter(workload, 1000)},
                              max_ratio(1.5)});
        get_rows().push_back(
            {prefix + " by creature count", measure_host(workload, 1000), {measure_host(workload, 10)}, max_ratio(2)});
    }
    return true;
}();

}  // namespace
}  // namespace beset::bench
