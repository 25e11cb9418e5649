// The probabilities of one creature's states, summed over paths.
#pragma once

#include <beset/play/evaluator.hpp>
#include <beset/play/position.hpp>
#include <map>
#include <vector>

namespace beset::detail {

struct CreatureSums {
    /// Adds the state that `id` has in the world of `evaluator`, after `damage_taken`.
    template <class System, class View>
    void add_state(const Evaluator<System, View>& evaluator, CreatureId id, double state_probability,
                   std::int64_t damage_taken = 0) {
        ++state_count;
        probability += state_probability;
        dead += evaluator.conditions(id).dead ? state_probability : 0;
        health[System::health(evaluator, id)] += state_probability;
        damage[saturate(damage_taken)] += state_probability;
        conditions.resize(evaluator.rules().condition_count);
        for (std::size_t i = 0; i < conditions.size(); ++i)
            conditions[i] += evaluator.has(id, static_cast<ConditionId>(i)) ? state_probability : 0;
    }

    std::int64_t state_count = 0;
    double probability = 0;
    double residual = 0;  ///< The probability of the pruned paths.
    double dead = 0;
    std::map<int, double> health;
    std::map<int, double> damage;
    std::vector<double> conditions;  ///< By `ConditionId`.
};

}  // namespace beset::detail
