// A `Referee` on a `TestWorld`, with the commands that only an `Encounter` has.
#pragma once

#include <beset/detail/testing/test_world.hpp>
#include <beset/dice/scripted.hpp>
#include <beset/play/referee.hpp>

namespace beset::testing::detail {

/// Each added command changes the world, reports that, and reverts the change after an error.
template <class System, class Host = TestWorld<System>>
class HostGame : public Referee<System, Host, ScriptedDice> {
public:
    using Id = TestHostId;
    using World = Host;

    /// `world` must outlive the game.
    HostGame(const Registry<System>& rules, Host& world)
        : Referee<System, Host, ScriptedDice>{rules, world}, world_{world} {}

    Result<CreatureId> add(const typename System::Sheet& sheet, const Profile& profile) {
        const auto creature_id = static_cast<CreatureId>(world_.added_count++);
        world_.members[to_host_id(creature_id)].sheet = sheet;
        const Result<> result = this->enter(to_host_id(creature_id), profile);
        if (result) return creature_id;
        delete_newest_creature();
        return result.error();
    }
    void delete_newest_creature() { world_.members.erase(to_host_id(static_cast<CreatureId>(--world_.added_count))); }

    Result<> place(Id id, std::optional<Coordinates> point) {
        const TestMap original = world_.map;
        world_.map.points.erase(to_creature_id(id));
        if (point) world_.set_coordinates(id, *point);
        return revert_on_error(this->report_change(id), original);
    }

    Result<> set_sight(Id from, Id to, Sight sight) {
        const TestMap original = world_.map;
        world_.map.sights[{to_creature_id(from), to_creature_id(to)}] = sight;
        return revert_on_error(from == to ? this->report_change(from) : this->report_change_all({from, to}), original);
    }

    void arm(Id id, Routine attacks) {
        world_.map.routines.resize(world_.added_count);
        world_.map.routines[index_of(to_creature_id(id))] = std::move(attacks);
    }
    [[nodiscard]] const std::vector<Routine>& get_routines() const { return world_.map.routines; }

protected:
    Host& get_world() { return world_; }

private:
    Result<> revert_on_error(Result<> result, const TestMap& original) {
        if (!result) world_.map = original;
        return result;
    }

    Host& world_;
};

}  // namespace beset::testing::detail
