// The random values that the generators of the conformance suite share.
#pragma once

#include <beset/dice/rng.hpp>
#include <beset/rules/situation.hpp>
#include <vector>

namespace beset::testing::detail {

/// No expression makes two draws in an unspecified order, so a seed gives the same values on every compiler.
class RandomDraws {
public:
    /// `vocabulary` must outlive the object.
    RandomDraws(const Vocabulary& vocabulary, Rng rng) : vocabulary_{vocabulary}, rng_{rng} {}

    unsigned random_index(std::size_t count) { return static_cast<unsigned>(rng_.die(static_cast<int>(count)) - 1); }
    bool one_in(int count) { return rng_.die(count) == 1; }
    int random_between(int min_number, int max_number) {
        return min_number + rng_.die(max_number - min_number + 1) - 1;
    }

    template <class T>
    T pick_element(const std::vector<T>& items) {
        return items[random_index(items.size())];
    }
    /// From 1 to `max_count` different elements of `items`, which must not be empty.
    template <class T>
    std::vector<T> pick_subset(std::vector<T> items, std::size_t max_count) {
        const std::size_t count = 1 + random_index(lesser(max_count, items.size()));
        for (std::size_t index = 0; index < count; ++index)
            std::swap(items[index], items[index + random_index(items.size() - index)]);
        items.resize(count);
        return items;
    }
    /// A random index of `names` other than 0 ("none"), or 0 if there is no other.
    template <class Enum>
    Enum pick_enumerator(Names names) {
        return static_cast<Enum>(names.size() < 2 ? 0 : 1 + random_index(names.size() - 1));
    }

    Dice random_dice() {
        const int count = random_between(1, 2);
        const int sides = 2 * random_between(2, 4);
        return d(count, sides) + random_between(0, 2);
    }

    /// No part or one, to add to damage of `type`. A script can write it only if both have a type.
    std::vector<ExtraDamage> random_extra_damage(DamageType type) {
        const auto extra_type = pick_enumerator<DamageType>(vocabulary_.types);
        if (type == DamageType::none || extra_type == type || !one_in(3)) return {};
        return {{random_dice(), extra_type}};
    }

    /// Most points are within a few reaches of the origin, so that distances fall on the edges of radii.
    Coordinates random_point() {
        const int extent = one_in(12) ? 40 : one_in(3) ? 5 : 1;
        const int x = random_between(-extent, extent);
        const int y = random_between(-extent, extent);
        return {x * vocabulary_.reach + (one_in(10) ? 1 : 0), y * vocabulary_.reach};
    }

    /// A value of the stat or the argument `info`.
    template <class Info>
    int random_value(const Info& info, int default_value) {
        switch (info.notation) {
            case Notation::die: return 2 * random_between(2, 6);
            case Notation::types: return 1 << index_of(pick_enumerator<DamageType>(vocabulary_.types)) & ~1;
            case Notation::label: return random_between(1, 2);
            case Notation::boolean:
            case Notation::word: return random_between(info.minimum, info.maximum);
            case Notation::number: break;
        }
        return clamp_to_int(random_between(0, 2 * clamp_to_int(default_value, 2, 1000)), info.minimum, info.maximum);
    }

    [[nodiscard]] const Vocabulary& get_vocabulary() const { return vocabulary_; }

private:
    const Vocabulary& vocabulary_;
    Rng rng_;
};

}  // namespace beset::testing::detail
