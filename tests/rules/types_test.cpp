// A definition with a word or a number of the wrong type does not compile.
#include <beset/rules/definition.hpp>
#include <beset/systems/d20.hpp>
#include <beset/systems/kronorus.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using namespace beset::dsl;

namespace {

template <class T>
constexpr bool is_type = requires(T word) {
    harm(3).type(word);
};
template <class T>
constexpr bool is_location = requires(T word) {
    harm(3).at(word);
};
template <class T>
constexpr bool is_ability = requires(T word) {
    roll(d20::save).with(word);
};
template <class T>
constexpr bool is_skill = requires(T word) {
    roll(d20::save).skill(word);
};
template <class T>
constexpr bool is_tag = requires(T word) {
    gain("burning").tag(word);
};
template <class T>
constexpr bool is_number = requires(T number) {
    modify(d20::stats::speed, number);
}
|| requires(T number) { harm(number); }
|| requires(T number) { stacks* number; }
|| requires(T number) { roll(d20::save).dc(number); }
|| requires(T number) { stacks < number; };
template <class T>
constexpr bool is_count = requires(T number) {
    within(number);
}
|| requires(T number) { priority(number); }
|| requires(T number) { condition("c").stacks(number); };
template <class Left, class Right>
constexpr bool is_comparable = requires(Left left, Right right) {
    left == right;
};
template <class Left, class Right>
constexpr bool is_choice = requires(Left left, Right right) {
    choose(always, left, right);
}
|| requires(Left left, Right right) { lookup(stacks, left, right); };

template <class T>
constexpr bool is_dice_number = requires(T number) {
    d(1, 6) + number;
}
|| requires(T number) { d(number, 6); };

using AbilityChoice = decltype(choose(always, d20::str, d20::dex));

}  // namespace

TEST_CASE("A step takes only words of the type that it names") {
    STATIC_REQUIRE((is_type<DamageType> && is_type<Amount> && is_type<Local>));
    STATIC_REQUIRE((!is_type<Ability> && !is_type<Place> && !is_type<int> && !is_type<AbilityChoice>));
    STATIC_REQUIRE((is_location<Place> && !is_location<DamageType>));
    STATIC_REQUIRE((is_ability<Ability> && is_ability<AbilityChoice> && !is_ability<Skill> && !is_ability<Stat>));
    STATIC_REQUIRE((is_skill<Skill> && !is_skill<Ability>));
    STATIC_REQUIRE(
        (is_tag<DamageType> && is_tag<Place> && is_tag<Stat> && is_tag<Ability> && is_tag<Skill> && !is_tag<double>));
}

TEST_CASE("An amount is an integer, and never a floating-point number, a bool or a word") {
    STATIC_REQUIRE((is_number<int> && is_number<short> && is_number<Amount> && is_count<int>));
    STATIC_REQUIRE((!is_number<double> && !is_number<float> && !is_number<bool>));
    STATIC_REQUIRE((!is_number<Ability> && !is_number<DamageType> && !is_number<Stat>));
    STATIC_REQUIRE((std::is_convertible_v<int, Dice> && !std::is_convertible_v<double, Dice>));
    STATIC_REQUIRE((is_dice_number<int> && !is_dice_number<double> && !is_number<char>));
    STATIC_REQUIRE((!is_count<double> && !is_count<bool>));
}

TEST_CASE("Words are compared with, and chosen among, words of their own type") {
    STATIC_REQUIRE((is_comparable<decltype(ability), Ability> && is_comparable<DamageType, decltype(tag)>));
    STATIC_REQUIRE((!is_comparable<decltype(ability), DamageType> && !is_comparable<Ability, decltype(place)>));
    STATIC_REQUIRE((is_choice<Ability, Ability> && is_choice<Amount, DamageType> && is_choice<int, Amount>));
    STATIC_REQUIRE((!is_choice<Ability, DamageType> && !is_choice<int, Place> && !is_choice<double, int>));

    constexpr Test test = tag != d20::fire;
    STATIC_REQUIRE(test.nodes[3].op == Op::type_word);
    STATIC_REQUIRE(test.nodes[3].value == index_of(d20::fire));
}

}  // namespace BESET_TEST_FILE
