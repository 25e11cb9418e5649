// Amounts and tests: the small expressions inside effects, hooks and actions. `Op` documents each word.
#pragma once

#include <beset/detail/compiler/tree.hpp>
#include <concepts>

namespace beset {

/// A yes-or-no expression. A `Flag` converts to the test of it.
struct Test : detail::Tree<96> {
    using Tree::Tree;
    /// True where the situation has `flag`.
    constexpr Test(Flag flag) : Tree{detail::node(Op::flag, index_of(flag))} {}  // NOLINT(google-explicit-constructor)

    /// The test, evaluated for the creature `role`.
    [[nodiscard]] constexpr Test of(Role role) const { return Test{detail::node(Op::of, index_of(role)), *this}; }
    /// The test, evaluated as if the condition `name` were absent.
    [[nodiscard]] constexpr Test ignoring(const char* name) const {
        return Test{detail::named(Op::ignoring, name), *this};
    }
};

/// The types that convert to `int` but do not mean a whole number.
template <class T>
concept NonInteger = std::floating_point<T> || std::same_as<T, bool> || std::same_as<T, char>;

/// A whole number, as an argument that no `NonInteger` converts to.
struct Integer {
    int value;  ///< The number.

    // NOLINTBEGIN(google-explicit-constructor)
    /// Implicit, so that a literal is an argument.
    constexpr Integer(int number) : value{number} {}
    template <NonInteger T>
    Integer(T) = delete;  // Rules take whole numbers; use `/` or `scale` for a fraction.
    // NOLINTEND(google-explicit-constructor)
};

/// An integer expression. `of` evaluates it for another creature, and `ignoring` as if a condition were absent.
struct Amount : detail::Tree<96> {
    using Tree::Tree;
    // NOLINTBEGIN(google-explicit-constructor)
    /// A constant.
    constexpr Amount(int number) : Tree{detail::node(Op::number, number)} {}
    template <NonInteger T>
    Amount(T) = delete;  // Rules take whole numbers; use `/` or `scale` for a fraction.
    // NOLINTEND(google-explicit-constructor)

    /// The amount, evaluated for the creature `role`.
    [[nodiscard]] constexpr Amount of(Role role) const { return Amount{detail::node(Op::of, index_of(role)), *this}; }
    /// The amount, evaluated as if the condition `name` were absent.
    [[nodiscard]] constexpr Amount ignoring(const char* name) const {
        return Amount{detail::named(Op::ignoring, name), *this};
    }
};

/// An amount that is known to hold an `Ability`, a `Skill`, a `DamageType` or a `Place`.
template <class Word>
struct WordAmount : Amount {
    using Amount::Amount;
};

namespace detail {

/// The word type that a `T` holds: `int` for a literal number, and `void` for an amount that may hold anything.
template <class T>
struct WordOf {
    using Type =
        std::conditional_t<std::is_base_of_v<Amount, T>, void, std::conditional_t<std::is_integral_v<T>, int, T>>;
};
template <class Word>
struct WordOf<WordAmount<Word>> {
    using Type = Word;
};

constexpr const Amount& to_amount(const Amount& amount) { return amount; }
constexpr Amount to_amount(Ability word) { return Amount{node(Op::ability_word, index_of(word))}; }
constexpr Amount to_amount(Skill word) { return Amount{node(Op::skill_word, index_of(word))}; }
constexpr Amount to_amount(DamageType word) { return Amount{node(Op::type_word, index_of(word))}; }
constexpr Amount to_amount(Place word) { return Amount{node(Op::place_word, index_of(word))}; }
constexpr Amount to_amount(Stat word) { return Amount{node(Op::number, index_of(word))}; }

/// The first word type among `Entries`, or `void`.
template <class... Entries>
struct FirstWord {
    using Type = void;
};
template <class First, class... Rest>
struct FirstWord<First, Rest...>
    : std::conditional_t<std::is_enum_v<typename WordOf<First>::Type>, WordOf<First>, FirstWord<Rest...>> {};

}  // namespace detail

/// One of `Words`, an amount of one, or an amount that may hold anything, such as `tag` or a local.
template <class T, class... Words>
concept AmountOf = (std::same_as<typename detail::WordOf<T>::Type, Words> || ... ||
                    std::is_void_v<typename detail::WordOf<T>::Type>);

/// A parameter that accepts only an `AmountOf<Words...>`.
template <class... Words>
struct WordOperand : Amount {
    /// Implicit, so that a word or an amount is an argument.
    // NOLINTNEXTLINE(google-explicit-constructor)
    constexpr WordOperand(const AmountOf<Words...> auto& word) : Amount{detail::to_amount(word)} {}
};

/// The types of word that an amount can hold and be compared with.
template <class T>
concept AnyWord =
    std::same_as<T, Ability> || std::same_as<T, Skill> || std::same_as<T, DamageType> || std::same_as<T, Place>;

/// Entries that all hold one word type, which at least one of them names.
template <class... Entries>
concept SameWords = AnyWord<typename detail::FirstWord<Entries...>::Type> &&
    (AmountOf<Entries, typename detail::FirstWord<Entries...>::Type>&&...);

/// A predicate on a hook, an include or a clause of an action.
using Guard = detail::Tree<96, struct GuardTag>;

/// What `dsl::when` and `dsl::unless` return.
template <class T>
concept AnyGuard = std::same_as<T, Guard>;

//! Builds an amount that the engine evaluates later. It saturates; division rounds down, and by zero gives zero.
constexpr Amount operator+(const Amount& a, const Amount& b) { return Amount{detail::node(Op::add), a, b}; }
constexpr Amount operator-(const Amount& a, const Amount& b) { return Amount{detail::node(Op::subtract), a, b}; }
constexpr Amount operator-(const Amount& a) { return Amount{0} - a; }
constexpr Amount operator*(const Amount& a, const Amount& b) { return Amount{detail::node(Op::multiply), a, b}; }
constexpr Amount operator/(const Amount& a, const Amount& b) { return Amount{detail::node(Op::divide), a, b}; }

//! Builds a test that the engine evaluates later.
constexpr Test operator!(const Test& test) { return Test{detail::node(Op::negate), test}; }
constexpr Test operator&&(const Test& a, const Test& b) { return Test{detail::node(Op::both), a, b}; }
constexpr Test operator||(const Test& a, const Test& b) { return Test{detail::node(Op::either), a, b}; }
constexpr Test operator==(const Amount& a, const Amount& b) { return Test{detail::node(Op::equal), a, b}; }
constexpr Test operator!=(const Amount& a, const Amount& b) { return !(a == b); }
constexpr Test operator<(const Amount& a, const Amount& b) { return Test{detail::node(Op::less), a, b}; }
constexpr Test operator<=(const Amount& a, const Amount& b) { return Test{detail::node(Op::at_most), a, b}; }
constexpr Test operator>(const Amount& a, const Amount& b) { return b < a; }
constexpr Test operator>=(const Amount& a, const Amount& b) { return b <= a; }

/// A word, and an amount that may hold a word of its type, in either order.
template <class A, class B>
concept WordComparison = (AnyWord<B> && std::derived_from<A, Amount> && AmountOf<A, B>) ||
                         (AnyWord<A> && std::derived_from<B, Amount> && AmountOf<B, A>);

//! Builds the test that an amount holds, or does not hold, a word: `ability == d20::dex`.
template <class A, WordComparison<A> B>
constexpr Test operator==(const A& a, const B& b) {
    return detail::to_amount(a) == detail::to_amount(b);
}
template <class A, WordComparison<A> B>
constexpr Test operator!=(const A& a, const B& b) {
    return !(a == b);
}

/// One of the four numbers that a hook or an action can hold while it runs.
struct Local : Amount {
    /// `index` must be below `max_locals`.
    constexpr explicit Local(unsigned index) : Amount{detail::node(Op::local, index)} {}
};

inline constexpr unsigned max_locals = 4;  ///< How many different `Local`s there are.

/// A permit or a budget: one of the system's, or a declared one by name.
struct PermitWord {
    // NOLINTBEGIN(google-explicit-constructor)
    /// Implicit, so that a `Permit` or a name is an argument.
    constexpr PermitWord(Permit permit) : index{index_of(permit)} {}
    constexpr PermitWord(const char* declared_name) : name{declared_name} {}
    // NOLINTEND(google-explicit-constructor)
    /// Internal: the node of `op` on this permit.
    [[nodiscard]] constexpr Node make_node(Op op) const { return detail::make_word_reference(op, name, index); }

    const char* name = nullptr;  ///< Of a declared one; otherwise null.
    unsigned index = 0;          ///< Of the system's, if `name` is null.
};

/// The words of definitions, each `Event` among them. Bring them in with `using namespace beset::dsl`.
namespace dsl {

//! The `Role` of that name.
inline constexpr Role self = Role::self;
inline constexpr Role bearer = Role::bearer;
inline constexpr Role source = Role::source;
inline constexpr Role other = Role::other;
inline constexpr Role origin = Role::origin;
inline constexpr Role third = Role::third;
inline constexpr Role targets = Role::targets;

//! A constant test.
inline constexpr Test always{detail::node(Op::number, 1)};
inline constexpr Test never{detail::node(Op::number, 0)};

// The amounts and tests that have no operands: `value`, `stacks`, `dead`, `own_turn` and the rest.
#define BESET_VALUE(op, category, Type, ...) inline constexpr Type op{detail::node(Op::op)};
#include <beset/rules/operations.inc>

constexpr Amount dice(const Amount& count, const Amount& sides) { return Amount{detail::node(Op::dice), count, sides}; }
constexpr Amount stat(Stat stat_id) { return Amount{detail::node(Op::stat, index_of(stat_id))}; }
constexpr Amount sheet_stat(Stat stat_id) { return Amount{detail::node(Op::sheet_stat, index_of(stat_id))}; }
/// A stat by name, as a declared one must be given.
constexpr Amount stat(const char* name) { return Amount{detail::make_word_reference(Op::stat, name)}; }
constexpr Amount sheet_stat(const char* name) { return Amount{detail::make_word_reference(Op::sheet_stat, name)}; }
/// A damage type by name, as a declared one must be given.
constexpr WordAmount<DamageType> damage_type(const char* name) {
    return WordAmount<DamageType>{detail::make_word_reference(Op::type_word, name)};
}
/// One typed part of the damage of `deal`, `make_attack` or `add_damage`: `typed(dice(1, 8), cold) + typed(2, fire)`.
constexpr Amount typed(const Amount& part, const WordOperand<DamageType>& type) {
    return Amount{detail::node(Op::typed), part, type};
}
constexpr Amount stacks_of(const char* name) { return Amount{detail::named(Op::stacks_of, name)}; }
constexpr Amount tagged_stacks(const char* name) { return Amount{detail::named(Op::tagged_stacks, name)}; }
constexpr Amount arg(Arg argument) { return Amount{detail::node(Op::arg, index_of(argument))}; }
/// An argument by name, as a declared one must be given.
constexpr Amount arg(const char* name) { return Amount{detail::make_word_reference(Op::arg, name)}; }
/// The value that the action gives `argument` when the request does not.
constexpr Amount default_of(Arg argument) { return Amount{detail::node(Op::arg_default, index_of(argument))}; }
constexpr Amount spent(PermitWord budget) { return Amount{budget.make_node(Op::spent)}; }
constexpr Amount budget_left(PermitWord budget) { return Amount{budget.make_node(Op::budget_left)}; }
/// `name` is a condition, a feature or a standing rule that has `uses`.
constexpr Amount uses_left(const char* name) { return Amount{detail::named(Op::uses_left, name)}; }
constexpr Amount distance_to(Role role) { return Amount{detail::node(Op::distance_to, index_of(role))}; }
/// The living creatures within `radius` for which `test` holds, other than the one asked about and the bearer.
constexpr Amount count_near(const Amount& radius, const Test& test) {
    return Amount{detail::node(Op::count_near), radius, test};
}
constexpr Amount native(const char* function) { return Amount{detail::named(Op::native, function)}; }
constexpr Amount least(const Amount& a, const Amount& b) { return Amount{detail::node(Op::least), a, b}; }
constexpr Amount most(const Amount& a, const Amount& b) { return Amount{detail::node(Op::most), a, b}; }
constexpr Amount mix(const Amount& a, const Amount& b) { return Amount{detail::node(Op::mix), a, b}; }
constexpr Amount choose(const Test& test, const Amount& yes, const Amount& no) {
    return Amount{detail::node(Op::choose), test, yes, no};
}
template <class Yes, class No>
requires SameWords<Yes, No>
constexpr auto choose(const Test& test, const Yes& yes, const No& no) {
    using Word = typename detail::FirstWord<Yes, No>::Type;
    return WordAmount<Word>{detail::node(Op::choose), test, detail::to_amount(yes), detail::to_amount(no)};
}
template <class First, class... Rest>
requires SameWords<First, Rest...> ||
    (AmountOf<First, int>&&...&& AmountOf<Rest, int>)constexpr auto lookup(const Amount& index, const First& first,
                                                                           const Rest&... rest) {
    using Word = typename detail::FirstWord<First, Rest...>::Type;
    using Element = std::conditional_t<std::is_void_v<Word>, Amount, WordAmount<Word>>;
    return Element{detail::node(Op::lookup), index, detail::to_amount(first), detail::to_amount(rest)...};
}

/// A flag as a test, for where an operator needs one: `!is(Flag::spell)`.
constexpr Test is(Flag flag) { return flag; }
/// A yes-or-no stat.
constexpr Test is(Stat stat_id) { return stat(stat_id) > 0; }
/// A yes-or-no argument.
constexpr Test is(Arg argument) { return arg(argument) > 0; }
/// An argument that is one of a list of words.
template <class Word>
constexpr Test is(Arg argument, Word word) {
    return Test{detail::node(Op::arg_is, index_of(argument), index_of(word))};
}

/// The same two for an argument by name. `word` is an enumerator whose value is an index in its list.
constexpr Test is(const char* name) { return arg(name) > 0; }
template <class Word>
constexpr Test is(const char* name, Word word) {
    return Test{detail::make_word_reference(Op::arg_is, name, 0, index_of(word))};
}
/// The instance was applied with the declared flag `name`.
constexpr Test flagged(const char* name) { return Test{detail::make_word_reference(Op::flagged, name)}; }
/// The instance was applied with the flag `fuel_flag`.
inline constexpr Test fuelled = flagged(fuel_flag);

constexpr Test has(const char* name) { return Test{detail::named(Op::has, name)}; }
constexpr Test has_from_bearer(const char* name) { return Test{detail::named(Op::has_from, name)}; }
constexpr Test may(PermitWord permit) { return Test{permit.make_node(Op::may)}; }
constexpr Test can(PermitWord permit) { return Test{permit.make_node(Op::can)}; }
/// The creature's profile gives a size for the declared budget.
constexpr Test has_budget(PermitWord budget) { return Test{budget.make_node(Op::has_budget)}; }
constexpr Test immune(const char* name) { return Test{detail::named(Op::immune, name)}; }
constexpr Test lists(const char* name) { return Test{detail::named(Op::lists, name)}; }
constexpr Test ally(Role role) { return Test{detail::node(Op::ally, index_of(role))}; }
constexpr Test sees(Role role) { return Test{detail::node(Op::sees, index_of(role))}; }
constexpr Test any_near(const Amount& radius, const Test& test) {
    return Test{detail::node(Op::any_near), radius, test};
}
/// Adding `change` to the total, with the most favourable faces, would turn a failure into a success or the reverse.
constexpr Test can_turn(const Amount& change) { return Test{detail::node(Op::can_turn), change}; }
/// The save is against the condition `name`, or the damage is from it, or from one that includes it.
constexpr Test against(const char* name) { return Test{detail::named(Op::save_against, name)}; }
/// The roll, damage or instance comes from the action `name`, or from one that is `like` it.
constexpr Test caused_by(const char* name) { return Test{detail::named(Op::caused_by, name)}; }
/// The damage has the type `name`.
constexpr Test with_type(const char* name) { return Test{detail::make_word_reference(Op::type_in, name)}; }
constexpr Test applying(const char* name) { return Test{detail::named(Op::applying, name)}; }
/// The distance to the other creature is at most `reach`, in the system's unit.
constexpr Test within(Integer reach) { return distance <= reach.value; }

/// These are true if the action, roll, ability, skill or damage type is any of those given.
constexpr Test doing(const char* first, auto... rest) {
    return (Test{detail::named(Op::doing, first)} || ... || Test{detail::named(Op::doing, rest)});
}
constexpr Test rolling(std::same_as<RollKind> auto... kinds) {
    return Test{detail::node(Op::roll_in, detail::mask_of(kinds...))};
}
/// The ability, the skill or the damage type is any of those given.
template <class Word>
requires std::same_as<Word, Ability> || std::same_as<Word, Skill> || std::same_as<Word, DamageType>
constexpr Test with(Word first, std::same_as<Word> auto... rest) {
    const Op op = std::same_as<Word, Ability> ? Op::ability_in : std::same_as<Word, Skill> ? Op::skill_in : Op::type_in;
    return Test{detail::node(op, detail::mask_of(first, rest...))};
}

//! Limits a hook, an include or a clause to where `test` holds (`when`) or does not (`unless`).
constexpr Guard when(const Test& test) { return Guard{detail::node(Op::when), test}; }
constexpr Guard unless(const Test& test) { return when(!test); }

}  // namespace dsl
}  // namespace beset
