// The exact odds of one roll.
#pragma once

#include <beset/detail/odds/replay_context.hpp>
#include <beset/play/snapshot.hpp>
#include <map>

namespace beset {

/// The widest range of values in a distribution of `RollOdds` or `TurnOdds`.
inline constexpr int max_listed_values = 10'000'000;

namespace detail {

/// Overwrites `result`. Fails if the keys of `probabilities` span more than `max_listed_values`.
inline OptionalError store_distribution(std::map<int, double>& probabilities, double residual, Distribution& result) {
    if (probabilities.empty()) probabilities[0] = 0;
    const int lowest = probabilities.begin()->first;
    const std::int64_t span = std::int64_t{probabilities.rbegin()->first} - lowest + 1;
    if (span > max_listed_values) return OptionalError{make_budget_error(max_listed_values, "values")};
    std::vector<double> dense(static_cast<std::size_t>(span));
    for (const auto& [value, probability] : probabilities)
        dense[static_cast<std::size_t>(value - lowest)] = probability;
    result = {lowest, dense, residual};
    return {};
}

}  // namespace detail

/// The result of `odds_of` for a roll.
struct RollOdds {
    bool allowed = true;  ///< False if the rules forbid the roll.
    //! The probability of the member of `Outcome` with that name.
    double success = 0;
    double critical = 0;
    double fumble = 0;
    Distribution raises{0, {1.0}};  ///< A failure has none.
    Distribution dealt{0, {1.0}};   ///< After every modifier and resistance. A miss deals 0.
    double residual = 0;            ///< The probability of the pruned paths.
};

namespace detail {

template <GameSystem System, unsigned Capacity>
Result<RollOdds> solve_roll(const Rules& rules, const Position<System, Capacity>& position,
                            const Roll<CreatureId>& request, const ReplaySetup& setup) {
    ReplayContext<System, Capacity> context{rules, position, 1e-16, setup};
    if (const auto run = context.make_runner(); !validate_roll(run.context, request)) return run.context.take_error();

    RollOdds odds;
    double total_probability = 0;
    std::map<int, double> raises, dealt;
    for (bool has_next = true; has_next;) {
        auto run = context.make_runner();
        run.context.counts_raises = true;
        const Outcome outcome = run.context.roll(request);
        const double probability = context.paths.get_probability();
        total_probability += probability;
        odds.allowed = outcome.allowed;
        odds.success += outcome.success ? probability : 0;
        odds.critical += outcome.critical ? probability : 0;
        odds.fumble += outcome.fumble ? probability : 0;
        raises[outcome.raises] += probability;
        dealt[outcome.dealt] += probability;
        context.restore_creatures(position);
        has_next = context.advance(run);
    }
    if (context.paths.failed()) return context.paths.error();
    odds.residual = context.paths.has_pruned ? greater(1 - total_probability, 0.0) : 0;
    if (OptionalError error = store_distribution(raises, odds.residual, odds.raises)) return error;
    if (OptionalError error = store_distribution(dealt, odds.residual, odds.dealt)) return error;
    return odds;
}

/// `policy`, which expects the labels of a host's ids, for requests with those of `snapshot`. It borrows both.
template <class AnySnapshot>
ChoicePolicy convert_policy(const AnySnapshot& snapshot, const ChoicePolicy& policy) {
    if (!policy) return {};
    return [&](ChoiceRequest request) {
        for (std::int64_t* creature_label : {&request.who, &request.other}) {
            if (*creature_label != nobody)
                *creature_label = label(snapshot.get_host_id(static_cast<CreatureId>(*creature_label)));
        }
        return policy(request);
    };
}

/// `result`, unless the world of `referee` reports a failure.
template <class Game, class T>
Result<T> check_world_after(const Game& referee, Result<T> result) {
    if (OptionalError error = referee.get_evaluator().world().get_error()) return error;
    return result;
}

/// Null if it keeps none.
template <class Encounter>
const std::vector<Routine>* find_routines([[maybe_unused]] const Encounter& encounter) {
    if constexpr (requires { encounter.get_routines(); })
        return &encounter.get_routines();
    else
        return nullptr;
}

}  // namespace detail

/// The odds of the result of `Encounter::roll`, with choices answered as recommended. Hooks that the roll queues are
/// not run. Fails for a request that `Encounter::roll` rejects, and when `budget` is exceeded.
template <GameSystem System, unsigned Capacity>
[[nodiscard]] Result<RollOdds> odds_of(const Registry<System>& rules, const Position<System, Capacity>& position,
                                       const Roll<CreatureId>& request, const Budget& budget = {}) {
    if (OptionalError error = position.check_rules(rules)) return error;
    return detail::solve_roll(rules, position, request, {budget});
}

/// The same, and a reaction makes the creature's own attack.
template <class Encounter>
[[nodiscard]] Result<RollOdds> odds_of(const Encounter& encounter, const Roll<CreatureId>& request,
                                       const Budget& budget = {}, const ChoicePolicy& choice_policy = {}) {
    return detail::solve_roll(encounter.rules(), encounter.position(), request,
                              {budget, detail::find_routines(encounter), &choice_policy});
}

/// The same on a host's world, which does not change. It takes a snapshot, so for many rolls take one yourself.
template <class System, class Host, class C, class T>
[[nodiscard]] Result<RollOdds> odds_of(const Referee<System, Host, C, T>& referee,
                                       const Roll<typename Host::Id>& request, const Budget& budget = {},
                                       const ChoicePolicy& choice_policy = {}) {
    if (const auto evaluator = referee.get_evaluator(); !detail::validate_roll(evaluator, request))
        return evaluator.take_error();
    const auto snapshot = take_snapshot(referee);
    if (!snapshot) return snapshot.error();
    return detail::check_world_after(referee, odds_of(*snapshot, snapshot->convert(request), budget,
                                                      detail::convert_policy(*snapshot, choice_policy)));
}

}  // namespace beset
