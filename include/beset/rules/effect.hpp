// Effects: an operation, what it applies to, an amount and a predicate.
#pragma once

#include <beset/rules/amount.hpp>

namespace beset {

namespace detail {
template <class... Words>
inline constexpr bool are_rolls_and_stats = ((std::same_as<Words, RollKind> || std::same_as<Words, Stat>)&&...) &&
                                            (std::same_as<Words, RollKind> || ...) &&
                                            (std::same_as<Words, Stat> || ...);
}  // namespace detail

/// What an effect applies to: some kinds of roll, some stats, both of those, some permits, or one side of damage.
struct Subjects {
    Scope scope;                 ///< What `mask` refers to.
    std::int64_t mask;           ///< A bit for each kind of roll, stat or permit.
    std::int64_t stat_mask = 0;  ///< The stats besides the rolls of `mask`.
    const char* name = nullptr;  ///< A declared stat or budget, in place of `mask`.

    // NOLINTBEGIN(google-explicit-constructor)
    //! Implicit, from `damage_dealt` or `damage_taken`, from words in braces, or from the name of a declared word.
    constexpr Subjects(Scope side) : scope{side}, mask{1} {}
    constexpr Subjects(std::same_as<RollKind> auto... kinds)
        : scope{Scope::own_rolls}, mask{detail::mask_of(kinds...)} {}
    constexpr Subjects(std::same_as<Stat> auto... stats) : scope{Scope::stats}, mask{detail::mask_of(stats...)} {}
    constexpr Subjects(std::same_as<Permit> auto... permits)
        : scope{Scope::permits}, mask{detail::mask_of(permits...)} {}
    constexpr Subjects(const char* declared_name) : scope{Scope::stats}, mask{0}, name{declared_name} {}
    template <class... Words>
    requires detail::are_rolls_and_stats<Words...>
    constexpr Subjects(Words... words)
        : scope{Scope::own_rolls},
          mask{((std::same_as<Words, RollKind> ? detail::mask_of(words) : 0) | ...)},
          stat_mask{((std::same_as<Words, Stat> ? detail::mask_of(words) : 0) | ...)} {}
    // NOLINTEND(google-explicit-constructor)
};

/// The functions in `dsl` make one, and its members return a copy with one more option.
struct Effect : detail::FluentTree<Effect, detail::Tree<128>> {
    /// Internal: the functions in `dsl` call it.
    constexpr Effect(Op op, Subjects subjects, const auto&... operands)
        : FluentTree{detail::node(op, subjects.mask, index_of(subjects.scope)), operands...},
          stat_mask{subjects.stat_mask} {
        nodes[0].text = subjects.name;
    }

    std::int64_t stat_mask;  ///< If it is not zero, a definition gets the effect a second time, on these stats.

    //! Only where `test` holds (`when`) or does not (`unless`).
    [[nodiscard]] constexpr Effect when(const Test& test) const { return extend(Op::when, test); }
    [[nodiscard]] constexpr Effect unless(const Test& test) const { return when(!test); }

    /// Only for these abilities, skills or damage types.
    [[nodiscard]] constexpr Effect with(auto... words) const { return when(dsl::with(words...)); }

    /// On other creatures' rolls that target the bearer, instead of the bearer's own.
    [[nodiscard]] constexpr Effect against_bearer() const {
        Effect copy = *this;
        copy.nodes[0].aux = static_cast<std::uint8_t>(Scope::rolls_against);
        return copy;
    }

    /// Every instance counts, not just the strongest.
    [[nodiscard]] constexpr Effect each() const { return extend(Op::each); }

    /// Of the effects in one group, only the best bonus and the worst penalty count.
    [[nodiscard]] constexpr Effect group(const char* name) const { return extend(detail::named(Op::group, name)); }
};

namespace dsl {

//! The subject of an effect on the damage that the bearer deals, or takes.
inline constexpr Scope damage_dealt = Scope::damage_dealt;
inline constexpr Scope damage_taken = Scope::damage_taken;

// One function for each effect: `advantage(attack)`, `modify(stats::speed, -5)`, `scale(damage_dealt, 1, 2)`. Several
// subjects go in braces: `disadvantage({attack, ability_check})`.
#define BESET_EFFECT(op, operand_count, ...)                                                            \
    template <std::convertible_to<Amount>... Operands>                                                  \
    requires(sizeof...(Operands) == (operand_count)) constexpr Effect op(Subjects subjects,             \
                                                                         const Operands&... operands) { \
        return {Op::op, subjects, detail::to_amount(operands)...};                                      \
    }
#include <beset/rules/operations.inc>

//! Halves, doubles or cancels the damage that the bearer takes. Limit it to some types with `Effect::with`.
constexpr Effect resistance() { return halve(damage_taken); }
constexpr Effect vulnerability() { return twice(damage_taken); }
constexpr Effect immunity() { return zero(damage_taken); }

}  // namespace dsl
}  // namespace beset
