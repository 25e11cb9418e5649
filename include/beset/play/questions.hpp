// The queries that `Encounter` and `Referee` answer. None of them changes anything or rolls anything. An unknown
// creature, condition, stat or permit, or a number out of range, is an error.
#pragma once

#include <beset/detail/compiler/unknown.hpp>
#include <beset/detail/engine/request_validation.hpp>
#include <beset/detail/engine/roll_explainer.hpp>
#include <beset/detail/engine/status_list.hpp>
#include <beset/play/requests.hpp>

namespace beset {

namespace detail {

/// Damage or healing, in the form that `validate_request` checks.
template <class Id>
Roll<Id> make_damage_request(Id id, const Dice& amount, const Damage<Id>& options) {
    return {.actor = id,
            .target = options.from,
            .situation = {.type = options.type, .at = options.at, .flags = options.flags},
            .damage = amount,
            .extra_damage = options.extra_damage};
}

/// Fails `evaluator` and returns `no_id` if there is no such condition.
template <class System, class View>
ConditionId require_condition(const Evaluator<System, View>& evaluator, Key condition) {
    const ConditionId id = evaluator.rules().find(condition);
    if (id == no_id) evaluator.fail(unknown_condition(evaluator.rules(), condition.name));
    return id;
}

template <class System, class View>
bool require_known(const Evaluator<System, View>& evaluator, Stat stat) {
    return index_of(stat) < evaluator.rules().vocabulary->stats.size() ||
           evaluator.require(make_vocabulary_error(System::vocabulary, "a stat"));
}

template <class System, class View>
bool require_known(const Evaluator<System, View>& evaluator, Permit permit) {
    return evaluator.rules().vocabulary->has_permit(index_of(permit)) ||
           evaluator.require(make_vocabulary_error(System::vocabulary, "a permit"));
}

}  // namespace detail

/// The base of `Self`, which must have `get_evaluator()`.
template <class Self, GameSystem System, class Id>
class Questions {
public:
    /// The modifiers of a roll.
    [[nodiscard]] BESET_INLINE Result<Modifiers> ask(const Roll<Id>& roll) const {
        return run_query<Modifiers>([&](const auto& evaluator, Modifiers& modifiers) BESET_INLINE_LAMBDA {
            if (!detail::validate_request(evaluator, roll)) return;
            // Only the copy needs an address, so the request stays in registers.
            std::optional<Args> args;
            Scene<Id> scene = detail::make_roll_scene(evaluator, roll);
            scene.args = roll.situation.args.is_empty() ? &no_args : &args.emplace(Args{roll.situation.args});
            evaluator.fold_roll(scene, modifiers);
            if (!roll.adjustments.empty()) detail::add_adjustments(evaluator, roll.adjustments, modifiers);
        });
    }

    /// The modifiers of a roll, with their contributions.
    [[nodiscard]] Result<Explanation<Id>> explain(const Roll<Id>& roll) const {
        return run_explained<Modifiers>([&](const auto& evaluator, Explanation<Id>& explanation) {
            if (!detail::validate_request(evaluator, roll)) return;
            detail::explain_roll(evaluator, detail::make_roll_scene(evaluator, roll), roll, explanation);
        });
    }

    /// The sheet as written; `stat` gives a number with all effects applied.
    [[nodiscard]] Result<typename System::Sheet> sheet(Id who) const {
        return query_creature<typename System::Sheet>(who,
                                                      [&](const auto& evaluator) { return evaluator.load(who).sheet; });
    }

    /// A stat with all effects applied.
    [[nodiscard]] Result<int> stat(Id who, Stat stat_id) const {
        return query_creature<int>(who, [&](const auto& evaluator) {
            return detail::require_known(evaluator, stat_id) ? evaluator.stat(who, stat_id) : 0;
        });
    }
    /// The same, with the effects that changed it.
    [[nodiscard]] Result<Explanation<Id, int>> explain(Id who, Stat stat_id) const {
        return run_explained<int>([&](const auto& evaluator, Explanation<Id, int>& explanation) {
            if (detail::require_creature(evaluator, who) && detail::require_known(evaluator, stat_id))
                explanation.answer = evaluator.stat(who, stat_id, nullptr, &explanation.contributions);
        });
    }

    /// Whether `permit` is neither forbidden nor spent. The current turn is not considered.
    [[nodiscard]] Result<bool> can(Id who, Permit permit) const {
        return query_creature<bool>(who, [&](const auto& evaluator) {
            return detail::require_known(evaluator, permit) && evaluator.can(who, permit);
        });
    }
    /// How much of a budget is left.
    [[nodiscard]] Result<int> left(Id who, Permit budget) const {
        return query_creature<int>(who, [&](const auto& evaluator) {
            return detail::require_known(evaluator, budget) ? evaluator.count_left(who, budget) : 0;
        });
    }

    /// How much of one level of a declared budget is left; zero for any other budget.
    [[nodiscard]] Result<int> left(Id who, Permit budget, int level) const {
        return query_creature<int>(who, [&](const auto& evaluator) {
            const bool is_declared = detail::require_known(evaluator, budget) &&
                                     evaluator.rules().vocabulary->find_declared_budget(budget) != nullptr;
            return is_declared ? evaluator.count_left_at_level(who, budget, level) : 0;
        });
    }

    /// How many uses of a feature or a condition are left; zero if the creature does not have it.
    [[nodiscard]] Result<int> uses_left(Id who, Key condition) const {
        return query_creature<int>(
            who, condition, [&](const auto& evaluator, ConditionId id) { return evaluator.count_uses_left(who, id); });
    }
    /// Whether `permit` is not forbidden. Its budget is not considered.
    [[nodiscard]] Result<Explanation<Id, bool>> explain(Id who, Permit permit) const {
        return run_explained<bool>([&](const auto& evaluator, Explanation<Id, bool>& explanation) {
            if (!detail::require_creature(evaluator, who) || !detail::require_known(evaluator, permit)) return;
            explanation.innate.set(Op::forbid, evaluator.conditions(who).dead);
            explanation.answer = evaluator.may(who, permit, nullptr, &explanation.contributions);
        });
    }

    /// The damage that `amount` would deal, before any hook. Dice that conditions add count as their mean.
    [[nodiscard]] Result<Explanation<Id, int>> explain_damage(Id who, int amount,
                                                              const Damage<Id>& options = {}) const {
        return run_explained<int>([&](const auto& evaluator, Explanation<Id, int>& explanation) {
            const Roll<Id> request = detail::make_damage_request(who, amount, options);
            if (!detail::validate_request(evaluator, request, "who", "from")) return;
            const Scene<Id> scene = detail::make_scene(evaluator, who, options.from, request.situation);
            const auto get_mean = [](const Dice& dice, const Row& /*row*/) { return static_cast<int>(mean(dice)); };
            explanation.innate = System::defences(evaluator.load(who).sheet, scene);
            explanation.answer =
                evaluator.fold_damage(scene, amount, detail::DiceResolver{get_mean}, &explanation.contributions);
        });
    }

    /// Whether `condition` is in force with no qualifier, applied or included, and not suppressed.
    [[nodiscard]] Result<bool> has(Id who, Key condition) const {
        return query_creature<bool>(who, condition,
                                    [&](const auto& evaluator, ConditionId id) { return evaluator.has(who, id); });
    }
    /// Zero if absent. With `Place::none`, the sum over all hit locations.
    [[nodiscard]] Result<int> stacks(Id who, Key condition, Place at = Place::none) const {
        return query_creature<int>(who, condition, [&](const auto& evaluator, ConditionId id) {
            return at == Place::none ? evaluator.stacks(who, id)
                                     : detail::count_tagged_stacks(evaluator.conditions(who), id, index_of(at));
        });
    }
    /// The strongest instance's value; zero if absent.
    [[nodiscard]] Result<Dice> value(Id who, Key condition) const {
        return query_creature<Dice>(who, condition, [&](const auto& evaluator, ConditionId id) {
            const auto* instance = detail::find_strongest(evaluator.rules(), evaluator.conditions(who), id);
            return instance != nullptr ? instance->value() : Dice{};
        });
    }
    /// Each instance and each of its parts, in definition order, for a status display.
    [[nodiscard]] Result<std::vector<ConditionStatus<Id>>> list_statuses(Id who) const {
        return query_creature<std::vector<ConditionStatus<Id>>>(
            who, [&](const auto& evaluator) { return detail::list_statuses(evaluator, who); });
    }
    /// Whether it is dead.
    [[nodiscard]] Result<bool> dead(Id who) const {
        return query_creature<bool>(who, [&](const auto& evaluator) { return evaluator.conditions(who).dead; });
    }

protected:
    /// The value of `query(evaluator)`, if `who` is in the world.
    template <class T, class Query>
    [[nodiscard]] Result<T> query_creature(Id who, Query query) const {
        return run_query<T>([&](const auto& evaluator, T& answer) {
            if (detail::require_creature(evaluator, who)) answer = query(evaluator);
        });
    }

private:
    /// Calls `fill(evaluator, answer)` on a default answer.
    template <class T, class Fill>
    [[nodiscard]] BESET_INLINE Result<T> run_query(Fill fill) const {
        const auto evaluator = static_cast<const Self&>(*this).get_evaluator();
        Result<T> result{std::in_place};
        fill(evaluator, *result);
        detail::check_world(evaluator);
        if (evaluator.failed()) [[unlikely]]
            result.fail(evaluator.take_optional_error());
        return result;
    }

    template <class T, class Fill>
    [[nodiscard]] Result<Explanation<Id, T>> run_explained(Fill fill) const {
        return run_query<Explanation<Id, T>>([&](const auto& evaluator, Explanation<Id, T>& explanation) {
            explanation.rules = &evaluator.rules();
            fill(evaluator, explanation);
            explanation.assumes_reach = evaluator.has_assumed_reach();
        });
    }

    template <class T, class Query>
    [[nodiscard]] Result<T> query_creature(Id who, Key condition, Query query) const {
        return query_creature<T>(who, [&](const auto& evaluator) {
            const ConditionId id = detail::require_condition(evaluator, condition);
            return id != no_id ? query(evaluator, id) : T{};
        });
    }
};

}  // namespace beset
