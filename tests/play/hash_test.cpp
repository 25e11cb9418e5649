// Every field that `==` compares affects the hash.
#include <beset/play/position.hpp>
#include <beset/systems/d20.hpp>
#include <beset/systems/kronorus.hpp>
#include <beset/systems/savage.hpp>
#include <cstring>
#include <set>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

struct Handle {
    std::uint32_t index;
    std::uint32_t generation;
    std::uint32_t world;

    friend constexpr bool operator==(const Handle&, const Handle&) = default;
};

/// Flips each bit of `original` in turn, and expects a new hash exactly when `==` detects it; other bits are padding.
/// Returns how many bits are significant.
template <class T, class HashFunction>
int count_hashed_bits(const T& original, HashFunction compute_hash) {
    int bit_count = 0;
    for (std::size_t bit_index = 0; bit_index < 8 * sizeof(T); ++bit_index) {
        unsigned char bytes[sizeof(T)];
        std::memcpy(bytes, &original, sizeof(T));
        bytes[bit_index / 8] = static_cast<unsigned char>(bytes[bit_index / 8] ^ 1U << bit_index % 8);
        T changed;
        std::memcpy(&changed, bytes, sizeof(T));
        CAPTURE(bit_index);
        REQUIRE((compute_hash(changed) == compute_hash(original)) == (changed == original));
        bit_count += changed == original ? 0 : 1;
    }
    return bit_count;
}

/// Expects `original`, and a copy of it after each of `edits`, to have distinct hashes.
template <class T, class... Edits>
void require_distinct_hashes(const T& original, Edits... edits) {
    std::set<std::uint64_t> hashes{original.hash()};
    const auto add_edited = [&](auto edit) {
        T changed = original;
        edit(changed);
        CAPTURE(hashes.size());
        REQUIRE(hashes.insert(changed.hash()).second);
    };
    (add_edited(edits), ...);
}

}  // namespace

TEMPLATE_TEST_CASE("Every bit of an instance affects the hash, for every id size", "", std::uint8_t, std::uint16_t,
                   std::uint32_t, std::uint64_t, Handle) {
    const int bit_count = count_hashed_bits(Instance<TestType>{}, [](const Instance<TestType>& instance) {
        Conditions<TestType> conditions;
        conditions.insert(instance);
        return conditions.hash();
    });
    CHECK(bit_count == 8 * (44 + 2 * static_cast<int>(sizeof(TestType))));
}

TEMPLATE_TEST_CASE("Every field of a component affects the hash, for every id size", "", std::uint8_t, std::uint16_t,
                   std::uint32_t, std::uint64_t, Handle) {
    using Component = Conditions<TestType>;
    require_distinct_hashes(
        Component{}, [](Component& component) { component.dead = true; },
        [](Component& component) { component.gone = true; },
        [](Component& component) { component.in_extra_turn = true; },
        [](Component& component) { component.has_turn_spending = true; },
        [](Component& component) { component.coordinates = Coordinates{}; },
        [](Component& component) { (void)component.listed_actions.add(0); },
        [](Component& component) { (void)component.counters.set(CounterKey::for_uses(0), 1); },
        [](Component& component) { component.owed_turn = true; }, [](Component& component) { component.insert({}); });
    const int spent_bit_count = count_hashed_bits(Spent{}, [](const Spent& spent) {
        Component component;
        component.spent = spent;
        return component.hash();
    });
    CHECK(spent_bit_count == 16 * max_budgets);

    std::set<std::uint64_t> hashes{Component{}.hash()};
    for (ConditionId id = 0; id < 200; ++id) {
        Component component;
        REQUIRE(component.immunities.add(id));
        REQUIRE(hashes.insert(component.hash()).second);
    }
    Component component;
    for (unsigned index = 0; index < max_immunities; ++index) {
        REQUIRE(component.immunities.add(static_cast<ConditionId>(1000 - index)));
        REQUIRE(hashes.insert(component.hash()).second);
    }
}

TEMPLATE_TEST_CASE("Every stat of a sheet affects the hash", "", d20::System, kronorus::System, savage::System) {
    const auto compute_hash = [](const typename TestType::Sheet& sheet) {
        Hasher hasher;
        hash_sheet<TestType>(hasher, sheet);
        return hasher.value();
    };
    // With no padding the hash reads every byte, including members that are not stats.
    STATIC_REQUIRE(std::has_unique_object_representations_v<typename TestType::Sheet>);
    for (const auto& field : TestType::fields) {
        if (field.get == nullptr) continue;
        typename TestType::Sheet sheet;
        field.set(sheet, field.get(sheet) == 0 ? 1 : 0);
        CAPTURE(field.info.name);
        CHECK(compute_hash(sheet) != compute_hash({}));
    }
}

TEST_CASE("Every field of a position affects the hash") {
    using State = Position<d20::System>;
    const auto second = static_cast<CreatureId>(1);
    State original;
    original.creatures.resize(2);
    original.order.resize(1);
    original.sights.resize(1);
    require_distinct_hashes(
        original, [](State& state) { state.progress.round = 1; }, [](State& state) { state.progress.index = 1; },
        [&](State& state) { state.progress.current = second; }, [](State& state) { state.progress.turn_open = true; },
        [](State& state) { state.progress.redrawn = true; }, [&](State& state) { state.order[0].who = second; },
        [](State& state) { state.order[0].acts = false; }, [&](State& state) { state.sights[0].from = second; },
        [&](State& state) { state.sights[0].to = second; },
        [](State& state) { state.sights[0].sight = static_cast<Sight>(1); },
        [](State& state) { state.creatures[1].sheet.hp = 1; },
        [](State& state) { state.creatures[1].conditions.dead = true; });
}

}  // namespace BESET_TEST_FILE
