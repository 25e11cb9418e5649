// Computes the total of a roll from its faces, for every random source.
#pragma once

#include <beset/base/numbers.hpp>
#include <beset/detail/dice/modifiers.hpp>
#include <beset/detail/util/compiler.hpp>
#include <beset/dice/chance.hpp>
#include <beset/dice/dice.hpp>
#include <concepts>
#include <cstdint>

namespace beset {

/// How often one die may ace. The face after that counts, but is not rolled again.
inline constexpr int max_aces = 100;

/// How often `rr` rerolls one die. If it still matches, one roll selects among the faces that do not.
inline constexpr int max_rerolls = 100;

/// A request for more `times` than this is rolled this often.
inline constexpr int max_times = 100;

/// `die(sides)` returns one face, from 1 to `sides`.
template <class F>
concept FaceSource = requires(F& faces, int sides) {
    { faces.die(sides) } -> std::same_as<int>;
};

namespace detail {

constexpr int clamp_times(int times) { return clamp_to_int(times, 0, max_times); }

constexpr int clamp_total(std::int64_t total) {
    if (total >= -max_amount && total <= max_amount) [[likely]] {
        return static_cast<int>(total);
    }
    return total < 0 ? -max_amount : max_amount;
}

template <FaceSource Faces>
BESET_INLINE constexpr int roll_sum(int count, int sides, int boost, Faces& faces) {
    int sum = 0;
    for (; count > 0; --count) sum += boost_face(faces.die(sides), sides, boost);
    return sum;
}

/// The value of an acing die whose first face is `face`.
template <FaceSource Faces>
BESET_INLINE constexpr int roll_ace_chain(int face, int sides, int boost, Faces& faces) {
    int sum = boost_face(face, sides, boost);
    for (int ace_count = 0; face == sides && ace_count < max_aces; ++ace_count) {
        face = faces.die(sides);
        sum += boost_face(face, sides, boost);
    }
    return sum;
}

template <FaceSource Faces>
BESET_OUTLINE constexpr int roll_aces(const Term& term, int boost, Faces& faces) {
    static_assert(std::int64_t{Term::max_count} * Term::max_sides * (max_aces + 1) <= INT32_MAX);
    int sum = 0;
    for (int i = 0; i < term.count; ++i) sum += roll_ace_chain(faces.die(term.sides), term.sides, boost, faces);
    return sum;
}

/// Keeping the lowest is keeping the highest of the negated faces. Each face is inserted into the sorted kept
/// faces with no branch on its value.
template <FaceSource Faces>
BESET_OUTLINE constexpr int roll_kept(const Term& term, int boost, Faces& faces) {
    const int sign = term.mode == DiceMode::keep_highest ? 1 : -1;
    int kept_faces[Term::max_count];
    int kept_count = 0;
    int sum = 0;
    for (int i = 0; i < term.count; ++i) {
        int face = sign * boost_face(faces.die(term.sides), term.sides, boost);
        sum += face;
        for (int index = 0; index < kept_count; ++index) {
            const int kept_face = kept_faces[index];
            kept_faces[index] = kept_face > face ? kept_face : face;
            face = kept_face > face ? face : kept_face;
        }
        if (kept_count < term.keep) {
            kept_faces[kept_count++] = face;
        } else {
            sum -= face;
        }
    }
    return sign * sum;
}

template <FaceSource Faces>
BESET_INLINE constexpr int roll_term(const Term& term, int boost, Faces& faces) {
    if (term.mode == DiceMode::sum) [[likely]] {
        return roll_sum(term.count, term.sides, boost, faces);
    }
    return term.mode == DiceMode::ace ? roll_aces(term, boost, faces) : roll_kept(term, boost, faces);
}

/// An evaluator for `evaluate_dice` that rolls dice with operations.
template <FaceSource Faces>
class OperationRoller {
public:
    using Value = std::int64_t;

    constexpr OperationRoller(const Dice& dice, int times, int boost, Faces& faces)
        : dice_{dice}, times_{times}, boost_{boost}, faces_{faces} {}

    constexpr Value evaluate_term(int index) {
        const ModifiedTerm modified{dice_, index};
        Value sum = 0;
        for (int time = 0; time < times_; ++time)
            sum += modified.is_simple ? roll_term(modified.term, boost_, faces_) : roll_modified_term(modified);
        return modified.term.subtracted ? -sum : sum;
    }
    static constexpr void add_value(Value& sum, Value value) { sum += value; }
    static constexpr void apply_arithmetic(DiceOperation operation, Value& value) {
        value = apply_operation(operation, value);
    }

private:
    constexpr int roll_face(DieFaces die) { return faces_.die(die.sides) + die.lowest - 1; }

    constexpr int reroll_die(DieFaces die, DiceOperation reroll) {
        for (int attempt = 0; attempt < max_rerolls; ++attempt) {
            const int value = roll_face(die);
            if (!reroll.is_repeated_reroll() || !reroll.matches_value(value)) return value;
        }
        return die.get_unmatched(reroll, faces_.die(die.count_unmatched(reroll)) - 1);
    }

    /// `follows_ace` says that the values have been boosted, so a rerolled face must be too.
    constexpr int modify_die(DieFaces die, DiceOperation modifier, int value, bool follows_ace) {
        if (modifier.kind() == DiceOperator::ace)
            return value == die.sides ? roll_ace_chain(value, die.sides, boost_, faces_)
                                      : die.boost_value(value, boost_);
        if (!modifier.is_reroll()) return static_cast<int>(apply_operation(modifier, value));
        if (!modifier.matches_value(value)) return value;
        return die.boost_value(reroll_die(die, modifier), follows_ace ? boost_ : 0);
    }

    /// An insertion sort that moves the dice which `keep` selects to the front.
    static constexpr void sort_kept_first(int* values, int count, DiceOperation keep) {
        const int sign = keep.kind() == DiceOperator::keep_highest ? 1 : -1;
        for (int sorted_count = 1; sorted_count < count; ++sorted_count) {
            const int value = values[sorted_count];
            int index = sorted_count;
            for (; index > 0 && sign * values[index - 1] < sign * value; --index) values[index] = values[index - 1];
            values[index] = value;
        }
    }

    constexpr Value roll_modified_term(const ModifiedTerm& modified) {
        const DieFaces die = modified.faces;
        const DiceOperation* modifier = modified.begin();
        int values[Term::max_count];
        int count = modified.term.count;
        // As in a term with no other modifier, a leading ace is rolled before the next die.
        bool is_boosted = modifier != modified.end() && modifier->kind() == DiceOperator::ace;
        for (int index = 0; index < count; ++index)
            values[index] = is_boosted ? modify_die(die, *modifier, roll_face(die), false) : roll_face(die);
        if (is_boosted) ++modifier;
        for (; modifier != modified.end(); ++modifier) {
            if (modifier->is_keep()) {
                sort_kept_first(values, count, *modifier);
                count = modifier->operand();
                continue;
            }
            for (int index = 0; index < count; ++index)
                values[index] = modify_die(die, *modifier, values[index], is_boosted);
            is_boosted = is_boosted || modifier->kind() == DiceOperator::ace;
        }
        Value sum = 0;
        for (int index = 0; index < count; ++index) sum += die.boost_value(values[index], is_boosted ? 0 : boost_);
        return sum;
    }

    const Dice& dice_;
    int times_;
    int boost_;
    Faces& faces_;
};

/// Roughly how many steps it takes to roll the term of `dice` at `index` once.
BESET_OUTLINE constexpr std::int64_t estimate_roll_work(const Dice& dice, int index) {
    const Term& term = dice.begin()[index];
    if (!dice.has_operations()) return std::int64_t{term.count} * (1 + term.keep / 4);
    const ModifiedTerm modified{dice, index};
    std::int64_t steps_per_die = 1;
    for (const DiceOperation modifier : modified) {
        steps_per_die += modifier.is_keep() ? term.count / 4 : 1;
        if (modifier.is_repeated_reroll())
            steps_per_die += lesser(term.sides / modified.faces.count_unmatched(modifier), max_rerolls);
    }
    return term.count * steps_per_die;
}

template <FaceSource Faces>
BESET_COLD constexpr int roll_with_operations(const Dice& dice, int times, int boost, Faces& faces) {
    OperationRoller<Faces> roller{dice, times, boost, faces};
    return clamp_total(dice.flat + evaluate_dice(dice, roller));
}

template <FaceSource Faces>
BESET_OUTLINE constexpr int roll_terms(const Dice& dice, int times, int boost, Faces& faces) {
    if (dice.has_operations()) [[unlikely]]
        return roll_with_operations(dice, times, boost, faces);
    std::int64_t total = dice.flat;
    for (const Term& term : dice) {
        for (int time = 0; time < times; ++time) {
            const int sum = roll_term(term, boost, faces);
            total += term.subtracted ? -sum : sum;
        }
    }
    return clamp_total(total);
}

}  // namespace detail

/// The total of `request`, whose dice must be valid, clamped to ±`max_amount`. Faces are drawn term by term from the
/// left: a term's dice, each followed by its aces if `!` is the first modifier, then the rerolls of each modifier.
/// Allocates nothing.
template <FaceSource Faces>
BESET_INLINE constexpr int roll_total(const RollRequest& request, Faces& faces) {
    const int times = detail::clamp_times(request.times);
    const Dice& dice = request.dice;
    const Term& first = *dice.begin();
    if (dice.size() != 1 || dice.has_operations() || first.mode != DiceMode::sum || first.subtracted) [[unlikely]]
        return detail::roll_terms(dice, times, request.boost, faces);
    // The commonest form, `NdM+K`, is inlined.
    return lesser(dice.flat + detail::roll_sum(first.count * times, first.sides, request.boost, faces), max_amount);
}

}  // namespace beset
