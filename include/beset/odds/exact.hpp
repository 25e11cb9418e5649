// Exact odds of a command, of many turns and of a fight. Every function answers choices as recommended unless it has a
// `ChoicePolicy`, and fails with `Errc::limit` past its `Budget`.
#pragma once

#include <beset/detail/odds/command_solver.hpp>
#include <beset/detail/odds/exact_solver.hpp>
#include <beset/odds/roll_odds.hpp>
#include <beset/odds/tally.hpp>

namespace beset {

/// The largest `turns` that `each_future` and `odds_after` take.
inline constexpr int max_exact_turns = 1'000'000;

/// The distribution of one creature's state after some turns.
struct TurnOdds {
    double dead = 0;                 ///< The probability that it is dead.
    Distribution health{0, {1.0}};   ///< `System::health`.
    std::vector<double> conditions;  ///< By `ConditionId`: the probability that it is in force.
    double residual = 0;             ///< The probability of the pruned paths.
};

/// The distribution of one creature's state after a command.
struct CreatureOdds : TurnOdds {
    Distribution damage{0, {1.0}};  ///< All that it takes, after resistance and with any overkill.
};

/// The result of `odds_of` for a command.
struct CommandOdds {
    Refusal refusal;                      ///< Set if each command is an action that is not legal.
    std::vector<CreatureOdds> creatures;  ///< By id.

    /// Of all the damage, by hooks and reactions too.
    [[nodiscard]] double get_mean_damage() const {
        double sum = 0;
        for (const CreatureOdds& creature : creatures) sum += creature.damage.mean();
        return sum;
    }
};

namespace detail {

inline OptionalError store_creature_odds(CreatureSums& sums, TurnOdds& odds) {
    odds.dead = sums.dead;
    odds.conditions = std::move(sums.conditions);
    odds.residual = sums.residual;
    return store_distribution(sums.health, sums.residual, odds.health);
}

/// `observer` may be null.
template <GameSystem System, unsigned Capacity>
Result<CommandOdds> solve_command(const Rules& rules, const Position<System, Capacity>& position,
                                  const ReplaySetup& setup, typename CommandSolver<System, Capacity>::Command command,
                                  CommandObserver* observer = nullptr) {
    CommandSolver<System, Capacity> solver{rules, position, setup, std::move(command)};
    solver.transaction.observer = observer;
    std::vector<CreatureSums> results = solver.solve();
    if (solver.paths.failed()) return solver.paths.error();
    CommandOdds odds{solver.summary.refusal, {}};
    for (CreatureSums& sums : results) {
        CreatureOdds& creature = odds.creatures.emplace_back();
        if (OptionalError error = store_creature_odds(sums, creature)) return error;
        if (OptionalError error = store_distribution(sums.damage, sums.residual, creature.damage)) return error;
    }
    return odds;
}

template <GameSystem System, unsigned Capacity, class Visit>
Result<double> visit_futures(const Rules& rules, const Position<System, Capacity>& position, int turns, Visit& visit,
                             const ReplaySetup& setup) {
    if (turns < 0 || turns > max_exact_turns) return out_of_range("turns", 0, max_exact_turns, turns);
    if (OptionalError error = position.check_rules(rules)) return error;
    if (position.progress.round == 0) return make_error(Errc::wrong_time, {"combat has not started"});
    ExactSolver<System, Capacity> solver{rules, position, setup};
    solver.solve_turns(turns);
    if (solver.paths.failed()) return solver.paths.error();
    const Position<System, Capacity>& future = solver.position;
    solver.chain.visit_results([&](std::uint32_t state, double probability, bool /*is_terminal*/) {
        solver.states.load(state);
        visit(future, probability);
    });
    return solver.chain.residual;
}

}  // namespace detail

/// The odds of the state that a command leaves, with all that follows from it. `command(fight)` is called for each
/// path, and must give the same commands each time: `[&](auto& fight) { return fight.act_on("fireball", …); }`.
/// `fight` has the commands of `Commands`; a path may resolve only some of the targets, so their results have no
/// meaning. Fails with the command's error, if it has one on any path.
template <class System, class C, class T, unsigned Capacity,
          std::invocable<detail::ReplayedEncounter<System, Capacity>&> Command>
[[nodiscard]] Result<CommandOdds> odds_of(const Encounter<System, C, T, Capacity>& encounter, Command command,
                                          const Budget& budget = {}, const ChoicePolicy& choice_policy = {}) {
    return detail::solve_command<System, Capacity>(
        encounter.rules(), encounter.position(), {budget, &encounter.get_routines(), &choice_policy},
        [&](detail::ReplayedEncounter<System, Capacity>& fight) { (void)command(fight); });
}

/// Calls `visit(position, probability)` for each possible position after `turns` calls of `Encounter::next`; their
/// round numbers are unspecified. Returns the pruned probability. Fails out of combat, without calling `visit`.
template <GameSystem System, unsigned Capacity, class Visit>
[[nodiscard]] Result<double> each_future(const Registry<System>& rules, const Position<System, Capacity>& position,
                                         int turns, Visit visit, const Budget& budget = {}) {
    return detail::visit_futures(rules, position, turns, visit, {budget});
}

/// The odds for the creature `id` after `turns` calls of `Encounter::next`. Fails out of combat, or for an unknown id.
template <class Encounter>
[[nodiscard]] Result<TurnOdds> odds_after(const Encounter& encounter, int turns, CreatureId id,
                                          const Budget& budget = {}, const ChoicePolicy& choice_policy = {}) {
    using System = typename std::remove_cvref_t<decltype(encounter.rules())>::System;
    using State = typename Encounter::State;
    const Rules& rules = encounter.rules();
    if (const auto evaluator = encounter.get_evaluator(); !detail::require_creature(evaluator, id))
        return evaluator.take_error();
    detail::CreatureSums sums;
    sums.conditions.resize(rules.condition_count);
    const auto accumulate = [&](const State& position, double probability) {
        sums.add_state(Evaluator<System, State>{rules, position}, id, probability);
    };
    const Result<double> residual = detail::visit_futures(rules, encounter.position(), turns, accumulate,
                                                          {budget, detail::find_routines(encounter), &choice_policy});
    if (!residual) return residual.error();
    sums.residual = *residual;
    TurnOdds odds;
    if (OptionalError error = detail::store_creature_odds(sums, odds)) return error;
    return odds;
}

/// The same on a host's world, which does not change. A host that keeps the order of turns takes a snapshot with that
/// order instead.
template <class System, class Host, class C, class T>
requires(!Referee<System, Host, C, T>::has_host_turns)
    [[nodiscard]] Result<TurnOdds> odds_after(const Referee<System, Host, C, T>& referee, int turns,
                                              typename Host::Id id, const Budget& budget = {},
                                              const ChoicePolicy& choice_policy = {}) {
    if (const auto evaluator = referee.get_evaluator(); !detail::require_creature(evaluator, id))
        return evaluator.take_error();
    const auto snapshot = take_snapshot(referee);
    if (!snapshot) return snapshot.error();
    return detail::check_world_after(referee, odds_after(*snapshot, turns, snapshot->get_id(id), budget,
                                                         detail::convert_policy(*snapshot, choice_policy)));
}

/// The limit of the shares that `simulate` gives. Fails for an invalid fight, and with any error that a path meets.
template <GameSystem System, unsigned Capacity, class Policy = WeakestFirst>
[[nodiscard]] Result<FightOdds> odds_of(const Fight<System, Capacity>& fight, const Budget& budget = {},
                                        const Policy& policy = {}) {
    Result<detail::FightSetup> setup = detail::prepare_fight(fight);
    if (!setup) return setup.error();
    detail::ExactSolver<System, Capacity> solver{
        *fight.rules, fight.position, {budget, &fight.routines, &fight.choice_policy, setup->fighters}};
    solver.solve_fight(fight, *setup, policy);
    if (solver.paths.failed()) return solver.paths.error();

    FightOdds odds{.sides = setup->sides,
                   .wins = std::vector<double>(setup->sides.size()),
                   .dead = std::vector<double>(fight.position.creatures.size()),
                   .first_round = greater(fight.position.progress.round, 1),
                   .last_round = std::move(solver.chain.terminated_by_tick),
                   .residual = solver.chain.residual,
                   .down = std::vector<double>(fight.position.creatures.size()),
                   .health = std::vector<double>(fight.position.creatures.size()),
                   .dealt = solver.damage.compute_totals(solver.chain)};
    const Evaluator<System, Position<System, Capacity>> evaluator{*fight.rules, solver.position};
    solver.chain.visit_results([&](std::uint32_t state, double probability, bool is_terminal) {
        solver.states.load(state);
        const int winner = is_terminal && solver.is_over() ? solver.victory.get_winner() : detail::no_side;
        (winner == detail::no_side ? odds.draws : odds.wins[static_cast<std::size_t>(winner)]) += probability;
        if (!is_terminal) odds.last_round.back() += probability;
        for (std::size_t i = 0; i < odds.dead.size(); ++i) {
            const int health = greater(detail::get_health(evaluator, static_cast<CreatureId>(i)), 0);
            odds.dead[i] += solver.position.creatures[i].conditions.dead ? probability : 0;
            odds.down[i] += solver.tallies[i].was_down || health == 0 ? probability : 0;
            odds.health[i] += health * probability;
        }
    });
    return odds;
}

}  // namespace beset
