// The effects that contributed to an answer, as data.
#pragma once

#include <beset/detail/util/small_list.hpp>
#include <beset/play/scene.hpp>
#include <optional>
#include <vector>

namespace beset {

/// Whether a contribution affected the answer.
enum class Standing : std::uint8_t {
    counted,
    cancelled,   ///< Advantage against disadvantage, denied advantage, or a `forbid` that an `allow` overrides.
    outweighed,  ///< A stronger or equal one of the same effect or group counts instead.
    suppressed,  ///< Its condition is present, but an immunity or a suppression disables it.
};

/// The path of includes from the applied condition `root` to its part `slot`, with both ends.
inline std::vector<ConditionId> get_include_chain(const Rules& rules, ConditionId root, unsigned slot) {
    std::vector<ConditionId> chain{root};
    for (; slot != 0; slot = rules.part(root, slot).parent)
        chain.insert(chain.begin() + 1, rules.part(root, slot).condition);
    return chain;
}

/// One effect on `bearer` that matched a query. `row` points into the rules.
template <class Id>
struct Contribution {
    // A constructor, because compilers zero the whole of so large an aggregate first.
    /// Internal: only the engine makes one.
    constexpr Contribution(const Row* source_row, Id bearer_id, Standing initial_standing, int flat_part = 0)
        : row{source_row}, bearer{bearer_id}, standing{initial_standing}, number{flat_part} {}

    const Row* row;                 ///< The effect, with the condition that defines it.
    Id bearer;                      ///< The creature that has the effect.
    Standing standing;              ///< Whether it counted.
    int number;                     ///< The flat part of its amount; a `scale`'s numerator.
    int over = 0;                   ///< A `scale`'s denominator.
    std::optional<Dice> dice;       ///< The rest of its amount, if that has dice.
    std::optional<Id> aura_bearer;  ///< The creature whose aura or zone gave the condition to `bearer`.

    /// The kind of effect, such as `Op::advantage`.
    [[nodiscard]] constexpr Op op() const { return row->op; }
    /// The conditions from the applied one to the one that defines the effect.
    [[nodiscard]] std::vector<ConditionId> chain(const Rules& rules) const {
        return get_include_chain(rules, row->root, row->slot);
    }
    /// `dice` plus `number`.
    [[nodiscard]] constexpr Dice amount() const { return dice.value_or(Dice{}) + number; }
};

/// Allocates only past this many contributions.
template <class Id>
using Contributions = SmallList<Contribution<Id>, 32>;

/// A number in a roll that comes from a sheet or from the request, and not from a rule.
struct RollTerm {
    /// A stable identifier: `bonus`, `dc`, `cover`, or the name of the target's stat, such as `ac`.
    const char* name = "";
    int amount = 0;          ///< Before any effect on the target's stat.
    bool is_target = false;  ///< It is part of the number to beat, and not of the total.
};

/// The terms of one roll.
using RollTerms = SmallList<RollTerm, 4>;

/// An answer with its reasons: `Modifiers` for a roll, an `int` for a stat or damage, a `bool` for a permit.
template <class Id, class Answer = Modifiers>
struct Explanation {
    // Not defaulted, so that `Explanation{}` does not zero the inline storage for contributions.
    Explanation() {}               // NOLINT(modernize-use-equals-default)
    const Rules* rules = nullptr;  ///< Borrowed; the contributions refer to them.
    Answer answer = {};            ///< With every counted contribution.
    /// The flags from no rule: the request's own advantage, the sheet's defences, or the `forbid` of death.
    EffectFlags innate = {};
    Contributions<Id> contributions;  ///< Each effect that matched, whether or not it counted.
    /// Of a roll: the number to beat, if the system has one, and the effects on it.
    std::optional<int> target_number;
    Contributions<Id> target_contributions;  ///< The effects on `target_number`.
    RollTerms terms;                         ///< Of a roll.
    SmallList<Adjustment, 1> adjustments;    ///< Of a roll: the host's, which `answer` includes.
    /// The answer read the distance of two creatures that are not both placed, and took it to be the system's reach.
    bool assumes_reach = false;
};

}  // namespace beset
