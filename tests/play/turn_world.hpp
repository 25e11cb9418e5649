// A host's world for tests: integer ids, its own order of turns, and distances with no coordinates.
#pragma once

#include <beset/play/referee.hpp>
#include <beset/systems/d20.hpp>
#include <cstdlib>
#include <map>

namespace turn_world {

struct Host {
    using Id = std::uint64_t;
    using Member = beset::Creature<beset::d20::System, Id>;

    std::map<Id, Member> members{{70, {{.hp = 30}}}, {5'000'000'000, {{.hp = 30}}}};
    std::optional<Id> current_turn;
    int store_count = 0;
    std::map<Id, int> offsets;  ///< On a line. Creatures without one are 30 feet from everyone.

    [[nodiscard]] bool contains(Id creature_id) const { return members.contains(creature_id); }
    [[nodiscard]] const Member& load(Id creature_id) const { return members.at(creature_id); }
    void store(Id creature_id, const Member& member) {
        members.at(creature_id) = member;
        ++store_count;
    }
    [[nodiscard]] static beset::Sight sight(Id /*from*/, Id /*to*/) { return beset::Sight::clear; }
    [[nodiscard]] std::optional<int> distance(Id from, Id to) const {
        return offsets.contains(from) && offsets.contains(to) ? std::abs(offsets.at(from) - offsets.at(to)) : 30;
    }
    [[nodiscard]] std::optional<Id> turn() const { return current_turn; }
    template <class Visit>
    void each(Visit visit) const {
        for (const auto& member : members) visit(member.first);
    }
};

}  // namespace turn_world
