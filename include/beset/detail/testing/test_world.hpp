// A host's world that has the geometry of an `Encounter` and shares nothing else with one.
#pragma once

#include <beset/play/encounter.hpp>
#include <map>
#include <unordered_map>

namespace beset::testing::detail {

/// A sparse id of 12 bytes with no `operator<`. Ids have the order of the `CreatureId`s that they are made from.
struct TestHostId {
    std::uint8_t noise[9] = {};
    std::uint8_t serial[3] = {};  ///< Least significant first.

    friend constexpr bool operator==(const TestHostId&, const TestHostId&) = default;
};

inline constexpr unsigned host_id_stride = 37;

inline TestHostId to_host_id(CreatureId creature_id) {
    TestHostId id;
    const unsigned serial = index_of(creature_id) * host_id_stride + 1;
    for (unsigned index = 0; index < std::size(id.noise); ++index)
        id.noise[index] = static_cast<std::uint8_t>(serial * 0x9e3779b9U >> (3 * index));
    for (unsigned index = 0; index < std::size(id.serial); ++index)
        id.serial[index] = static_cast<std::uint8_t>(serial >> (8 * index));
    return id;
}

inline CreatureId to_creature_id(TestHostId id) {
    return static_cast<CreatureId>(static_cast<unsigned>(id.serial[0] | id.serial[1] << 8 | id.serial[2] << 16) /
                                   host_id_stride);
}

/// The number of its `CreatureId`, so that an error has the same message as in an `Encounter`.
inline std::string to_string(TestHostId id) { return std::to_string(index_of(to_creature_id(id))); }

/// What the host changes without its referee.
struct TestMap {
    std::map<CreatureId, Coordinates> points;
    std::map<std::pair<CreatureId, CreatureId>, Sight> sights;
    std::vector<Routine> routines;  ///< By `CreatureId`.
};

template <class System>
struct TestWorld {
    using Id = TestHostId;
    using Member = Creature<System, Id>;

    struct IdHash {
        std::size_t operator()(Id id) const { return id.noise[8]; }
    };

    [[nodiscard]] bool contains(Id id) const { return members.contains(id); }
    [[nodiscard]] const Member& load(Id id) const { return members.at(id); }
    bool store(Id id, const Member& member) {
        if (++store_count == failing_store_number) return false;
        members.at(id).assign(member);
        return true;
    }
    template <class Visit>
    void each(Visit visit) const {
        for (const auto& member : members) visit(member.first);
    }

    [[nodiscard]] std::optional<Coordinates> get_coordinates(Id id) const {
        const auto found = map.points.find(to_creature_id(id));
        return found != map.points.end() ? std::optional{found->second} : std::nullopt;
    }
    void set_coordinates(Id id, Coordinates point) { map.points[to_creature_id(id)] = point; }
    [[nodiscard]] Sight sight(Id from, Id to) const {
        const auto found = map.sights.find({to_creature_id(from), to_creature_id(to)});
        return found != map.sights.end() ? found->second : Sight::clear;
    }
    /// A creature with no coordinates is within reach of everyone, so it is always visited.
    template <class Visit>
    void visit_nearby(Coordinates centre, int radius, Visit visit) const {
        each([&](Id id) {
            if (get_distance(centre, get_coordinates(id).value_or(centre)) <= radius) visit(id);
        });
    }
    [[nodiscard]] const Attack* get_own_attack(Id id) const {
        const std::size_t index = index_of(to_creature_id(id));
        return index < map.routines.size() && !map.routines[index].empty() ? map.routines[index].data() : nullptr;
    }

    std::unordered_map<Id, Member, IdHash> members;
    TestMap map;
    unsigned added_count = 0;
    std::int64_t store_count = 0;
    std::int64_t failing_store_number = 0;  ///< The value of `store_count` at which `store` returns false.
};

}  // namespace beset::testing::detail
