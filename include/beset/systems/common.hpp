// Pieces that several systems build their rolls from.
#pragma once

#include <beset/detail/dice/spread.hpp>
#include <beset/play/system.hpp>

namespace beset {

/// The bound on the ordinary numbers of the shipped sheets, and on their bonuses.
inline constexpr int max_score = 10'000;

/// The bonus of a roll: the one that was asked for, or else on an attack the sheet's to-hit, or else `get_default()`.
/// On an attack, the effects on `to_hit` apply to whichever it is.
template <class Run, class Id, class GetDefault>
BESET_INLINE int get_roll_bonus(const Run& run, const Scene<Id>& scene, const Roll<Id>& request, bool is_attack,
                                Stat to_hit, GetDefault get_default) {
    const int stated = request.bonus.value_or(is_attack ? run.load(scene.bearer).sheet.to_hit : unset);
    const int bonus = stated != unset ? stated : get_default();
    return is_attack ? run.adjusted(scene.bearer, to_hit, bonus, &scene) : bonus;
}

/// The dice that conditions add to a roll, which succeeds if they reach `needed`.
template <class Run, class Id>
BESET_INLINE int throw_added(Run& run, const Trial<Id>& trial, const char* purpose, std::int64_t needed,
                             int raise = 0) {
    if (trial.modifiers.added.is_constant()) return 0;
    const Bands bands = trial.exact ? Bands{} : Bands{1, {saturate(needed)}, raise};
    const auto throw_terms = [&](const Dice& dice) BESET_INLINE_LAMBDA {
        return run.throw_dice({dice, purpose, label(trial.scene.bearer), 1, trial.modifiers.boost, bands});
    };
    if (trial.modifiers.modifier() == 0) return throw_terms(trial.modifiers.added);
    return throw_terms(trial.modifiers.dice());
}

/// `attempt()` once, or twice in succession to keep the higher or the lower.
template <class Attempt>
BESET_INLINE auto roll_in_mode(Mode mode, Attempt attempt) {
    auto kept = attempt();
    if (mode == Mode::normal) return kept;
    const auto second = attempt();
    return (mode == Mode::advantage ? kept < second : second < kept) ? second : kept;
}

/// One attempt at a roll: the dice that are its natural roll, and any that were added to this attempt alone.
struct Attempt {
    //! Attempts compare by the sum of `face` and `added`, and then by `face`.
    int face = 0;
    int added = 0;
    friend constexpr bool operator<(Attempt a, Attempt b) {
        return a.face + a.added != b.face + b.added ? a.face + a.added < b.face + b.added : a.face < b.face;
    }
};

/// What `roll_attempts` returns.
struct KeptAttempt : Attempt {
    int other_natural = -1;  ///< For `Outcome::other_natural`.
};

/// The attempt that counts under the mode of `modifiers` and its effects on dice. `make_attempt()` returns an
/// `Attempt`.
template <class MakeAttempt>
BESET_INLINE KeptAttempt roll_attempts(const Modifiers& modifiers, MakeAttempt make_attempt) {
    const Mode mode = modifiers.mode();
    Attempt kept = make_attempt();
    if (mode == Mode::normal && !modifiers.changes_dice()) return {kept};
    std::optional<Attempt> other;
    if (mode != Mode::normal) other = make_attempt();
    Attempt& lowest = other && other->face < kept.face ? *other : kept;
    if (modifiers.reroll_low != 0 && lowest.face <= modifiers.reroll_low) lowest = make_attempt();
    if (other && (mode == Mode::advantage ? kept < *other : *other < kept)) std::swap(kept, *other);
    for (int count = 0; count < modifiers.extra_rolls; ++count) {
        Attempt extra = make_attempt();
        if (kept < extra) std::swap(kept, extra);
        if (mode == Mode::disadvantage)
            other.reset();
        else if (!other || *other < extra)
            other = extra;
    }
    kept.face = greater<int>(kept.face, modifiers.min_face);
    return {kept, other ? greater(greater<int>(other->face, modifiers.min_face) + other->added - kept.added, 0) : -1};
}

}  // namespace beset
