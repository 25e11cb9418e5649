// What a roll or an action would do, and why, for a tooltip: exact odds with structured reasons, on an `Encounter` or
// on a host's world. Nothing changes. Choices are answered as recommended, unless there is a `ChoicePolicy`.
#pragma once

#include <algorithm>
#include <beset/odds/exact.hpp>
#include <functional>

namespace beset {

/// The default limits of a preview, which are small so that a tooltip fails quickly.
inline constexpr Budget preview_budget{.branches = 200'000};

/// The odds for one creature that a command may affect.
template <class Id>
struct CreaturePreview : CreatureOdds {
    Id id = {};  ///< Whom they are for.
};

/// All that may come of one command.
template <class Id>
struct Preview {
    Refusal refusal;  ///< Set if the rules do not allow it; the rest is then empty.
    /// The attacks and saves, and the rolls that follow from them, in order of first occurrence. Those that a reaction
    /// makes while it interrupts are left out, though their results count.
    std::vector<RollPreview<Id>> rolls;
    std::vector<DamagePreview<Id>> damage;  ///< By target and type, in order of first occurrence.
    /// Each target, and each other creature whose health, life or conditions may change, in the order of their ids.
    std::vector<CreaturePreview<Id>> creatures;

    /// Null if `id` is not among `creatures`.
    [[nodiscard]] const CreaturePreview<Id>* find_creature(Id id) const {
        const auto found = std::ranges::find(creatures, id, &CreaturePreview<Id>::id);
        return found != creatures.end() ? &*found : nullptr;
    }
};

namespace detail {

template <class ToId, class Answer, class Convert>
Explanation<ToId, Answer> convert_explanation(const Explanation<CreatureId, Answer>& from, Convert convert) {
    const auto convert_all = [&](const Contributions<CreatureId>& reasons, Contributions<ToId>& converted) {
        for (const Contribution<CreatureId>& reason : reasons) {
            Contribution<ToId> copy{reason.row, convert(reason.bearer), reason.standing, reason.number};
            copy.over = reason.over;
            copy.dice = reason.dice;
            if (reason.aura_bearer) copy.aura_bearer = convert(*reason.aura_bearer);
            converted.push_back(copy);
        }
    };
    Explanation<ToId, Answer> to;
    to.rules = from.rules;
    to.answer = from.answer;
    to.innate = from.innate;
    convert_all(from.contributions, to.contributions);
    to.target_number = from.target_number;
    convert_all(from.target_contributions, to.target_contributions);
    to.terms = from.terms;
    to.adjustments = from.adjustments;
    to.assumes_reach = from.assumes_reach;
    return to;
}

/// Whether `odds` allow any state of `id` but its present one.
template <class System, class View>
bool may_change(const Evaluator<System, View>& evaluator, CreatureId id, const CreatureOdds& odds) {
    constexpr double tolerance = 1e-9;
    const auto differs = [&](double probability, bool is_present) {
        return is_present ? probability < 1 - odds.residual - tolerance : probability > 0;
    };
    for (std::size_t index = 0; index < odds.conditions.size(); ++index) {
        if (differs(odds.conditions[index], evaluator.has(id, static_cast<ConditionId>(index)))) return true;
    }
    return odds.damage.mean() > 0 || differs(odds.dead, evaluator.conditions(id).dead) ||
           differs(odds.health.exactly(System::health(evaluator, id)), true);
}

/// `convert` maps the ids of `encounter` to those of the result.
template <class Id, class System, class C, class T, unsigned Capacity, class Convert>
Result<Preview<Id>> make_preview(const Encounter<System, C, T, Capacity>& encounter,
                                 typename CommandSolver<System, Capacity>::Command command,
                                 std::span<const CreatureId> targets, const ReplaySetup& setup, Convert convert) {
    CommandObserver observer{encounter.rules()};
    Result<CommandOdds> odds =
        solve_command<System, Capacity>(encounter.rules(), encounter.position(), setup, std::move(command), &observer);
    if (!odds) return odds.error();
    Preview<Id> preview{odds->refusal, {}, {}, {}};
    if (preview.refusal) return preview;
    for (const RollPreview<CreatureId>& roll : observer.rolls) {
        preview.rolls.push_back({roll.kind, convert(roll.actor),
                                 roll.target ? std::optional{convert(*roll.target)} : std::nullopt, roll.ability,
                                 roll.probability, roll.success, roll.critical,
                                 convert_explanation<Id>(roll.explanation, convert)});
    }
    for (DamagePreview<CreatureId>& damage : observer.damage) {
        damage.explanation.rules = &encounter.rules();
        preview.damage.push_back({convert(damage.target), damage.type, std::move(damage.riders),
                                  convert_explanation<Id>(damage.explanation, convert)});
    }
    const auto evaluator = encounter.get_evaluator();
    encounter.position().each([&](CreatureId id) {
        CreatureOdds& creature = odds->creatures[index_of(id)];
        if (std::ranges::find(targets, id) != targets.end() || may_change(evaluator, id, creature))
            preview.creatures.push_back({std::move(creature), convert(id)});
    });
    return preview;
}

/// Calls `solve(encounter, to_encounter, from_encounter, choice_policy)`, where the second and the third convert ids.
template <class System, class C, class T, unsigned Capacity, class Solve>
auto solve_on_encounter(const Encounter<System, C, T, Capacity>& encounter, const ChoicePolicy& choice_policy,
                        Solve solve) {
    return solve(encounter, std::identity{}, std::identity{}, choice_policy);
}

template <class System, class Host, class C, class T, class Solve>
Result<Preview<typename Host::Id>> solve_on_encounter(const Referee<System, Host, C, T>& referee,
                                                      const ChoicePolicy& choice_policy, Solve solve) {
    const auto snapshot = take_snapshot(referee);
    if (!snapshot) return snapshot.error();
    return check_world_after(referee, solve(
                                          *snapshot, [&](typename Host::Id id) { return snapshot->get_id(id); },
                                          [&](CreatureId id) { return snapshot->get_host_id(id); },
                                          convert_policy(*snapshot, choice_policy)));
}

}  // namespace detail

/// The preview of `game.roll(request)`, where `game` is an `Encounter` or a `Referee`. Fails with the error that the
/// command could give, and when `budget` is exceeded.
template <class Game>
[[nodiscard]] Result<Preview<typename Game::Id>> preview_roll(const Game& game, const Roll<typename Game::Id>& request,
                                                              const Budget& budget = preview_budget,
                                                              const ChoicePolicy& choice_policy = {}) {
    using Id = typename Game::Id;
    const Result<Explanation<Id>> explanation = game.explain(request);
    if (!explanation) return explanation.error();
    if (!explanation->answer.allowed()) {
        const char* roll_name = game.rules().vocabulary->rolls[request.kind.index];
        return Preview<Id>{detail::make_forbidden_refusal(explanation->contributions, roll_name), {}, {}, {}};
    }
    return detail::solve_on_encounter(
        game, choice_policy,
        [&](const auto& encounter, auto to_encounter, auto from_encounter, const ChoicePolicy& policy) {
            const auto roll = detail::convert_roll<CreatureId>(request, to_encounter);
            const CreatureId targets[] = {roll.target.value_or(roll.actor)};
            return detail::make_preview<Id>(
                encounter, [&](auto& fight) { (void)fight.roll(roll); }, targets,
                {budget, &encounter.get_routines(), &policy}, from_encounter);
        });
}

/// The preview of `game.act_on(action, request, aim)`, and so also of `act`. It fails as `preview_roll` does.
template <class Game>
[[nodiscard]] Result<Preview<typename Game::Id>> preview_action(const Game& game, Key action,
                                                                const Roll<typename Game::Id>& request,
                                                                const Aim<typename Game::Id>& aim = {},
                                                                const Budget& budget = preview_budget,
                                                                const ChoicePolicy& choice_policy = {}) {
    using Id = typename Game::Id;
    const Result<LegalAction<Id>> legal = game.check_action(action, request, aim);
    if (!legal) return legal.error();
    if (!legal->done()) return Preview<Id>{legal->refusal, {}, {}, {}};
    return detail::solve_on_encounter(
        game, choice_policy,
        [&](const auto& encounter, auto to_encounter, auto from_encounter, const ChoicePolicy& policy) {
            const auto convert_all = [&](std::span<const Id> ids) {
                std::vector<CreatureId> converted;
                for (const Id id : ids) converted.push_back(to_encounter(id));
                return converted;
            };
            const std::vector<CreatureId> named = convert_all(aim.targets);
            const auto roll = detail::convert_roll<CreatureId>(request, to_encounter);
            const Aim<CreatureId> converted_aim{named, aim.centre,
                                                aim.toward ? std::optional{to_encounter(*aim.toward)} : std::nullopt};
            return detail::make_preview<Id>(
                encounter, [&](auto& fight) { (void)fight.act_on(action, roll, converted_aim); },
                convert_all(legal->targets), {budget, &encounter.get_routines(), &policy}, from_encounter);
        });
}

/// The preview of `game.move_to(who, destination)`: opportunity attacks, and what it enters. It fails as `preview_roll`
/// does.
template <class Game>
[[nodiscard]] Result<Preview<typename Game::Id>> preview_move(const Game& game, typename Game::Id who,
                                                              Coordinates destination,
                                                              const Budget& budget = preview_budget,
                                                              const ChoicePolicy& choice_policy = {}) {
    if (const Result<bool> is_dead = game.dead(who); !is_dead.ok()) return is_dead.error();
    return detail::solve_on_encounter(
        game, choice_policy,
        [&](const auto& encounter, auto to_encounter, auto from_encounter, const ChoicePolicy& policy) {
            const CreatureId movers[] = {to_encounter(who)};
            return detail::make_preview<typename Game::Id>(
                encounter, [&](auto& fight) { (void)fight.move_to(movers[0], destination); }, movers,
                {budget, &encounter.get_routines(), &policy}, from_encounter);
        });
}

}  // namespace beset
