// Validation of the ids and numbers that a host gives. Each function fails the evaluator and returns false on an error.
#pragma once

#include <beset/detail/engine/evaluation_context.hpp>
#include <beset/detail/engine/id_text.hpp>
#include <beset/detail/engine/limits.hpp>

namespace beset::detail {

template <class Id>
BESET_COLD OptionalError make_creature_error(Id id, const char* parameter) {
    const std::string id_text = id_lookup::find_own_text(id).value_or(std::to_string(label(id)));
    return make_optional_error(Errc::unknown_name, {"unknown creature id", " " + id_text, " in `", parameter,
                                                    "`: it was never added or has been removed"});
}

/// After a query, fails with the error that a host's world reports, in place of any that followed from it.
template <class System, class View>
BESET_INLINE void check_world([[maybe_unused]] const Evaluator<System, View>& evaluator) {
    if constexpr (requires { evaluator.world().get_error(); }) {
        if (OptionalError error = evaluator.world().get_error()) {
            (void)evaluator.take_optional_error();
            evaluator.fail(std::move(error));
        }
    }
}

/// `parameter` is the name of `id` in the host's call.
template <class System, class View>
BESET_INLINE bool require_creature(const Evaluator<System, View>& evaluator, IdOf<View> id,
                                   const char* parameter = "who") {
    if (!evaluator.world().contains(id)) [[unlikely]] {
        evaluator.fail(make_creature_error(id, parameter));
        return false;
    }
    if constexpr (requires { View::has_unchecked_components; }) (void)evaluator.conditions(id);
    return true;
}

constexpr bool is_in_vocabulary(const Vocabulary& vocabulary, const Situation& situation) {
    return index_of(situation.ability) < vocabulary.abilities.size() &&
           index_of(situation.skill) < vocabulary.skills.size() && index_of(situation.type) < vocabulary.types.size() &&
           (index_of(situation.at) < vocabulary.places.size() || situation.at == Place::all);
}

BESET_COLD inline OptionalError make_vocabulary_error(const Vocabulary& vocabulary, const char* category) {
    return make_optional_error(Errc::bad_value, {category, " that ", vocabulary.system, " lacks"});
}

BESET_OUTLINE inline OptionalError check_args(const Vocabulary& vocabulary, Args args) {
    if (args.has_overflowed()) return make_optional_error(Errc::limit, {"a request has at most 8 arguments"});
    for (unsigned slot = 0; slot < max_given_args && args.keys[slot] != 0; ++slot) {
        const unsigned index = args.keys[slot] - 1U;
        if (index >= vocabulary.args.size()) return make_vocabulary_error(vocabulary, "an argument");
        if (OptionalError error = check_value_range(vocabulary.args[index], args.values[slot])) return error;
    }
    return {};
}

BESET_OUTLINE inline OptionalError check_damage(const Vocabulary& vocabulary, const Dice& damage,
                                                std::span<const ExtraDamage> extra_damage) {
    bool is_known = is_valid(damage);
    for (const ExtraDamage& extra : extra_damage)
        is_known = is_known && is_valid(extra.amount) && index_of(extra.type) < vocabulary.types.size();
    if (!is_known)
        return make_optional_error(Errc::bad_value, {"the damage is not a valid dice expression of a known type"});
    return damage.is_constant() ? check_range("damage", 0, max_amount, damage.flat) : OptionalError{};
}

BESET_OUTLINE inline OptionalError check_adjustments(std::span<const Adjustment> adjustments) {
    if (adjustments.size() > max_adjustments)
        return make_optional_error(Errc::limit, {"a roll has at most 16 adjustments"});
    for (const Adjustment& adjustment : adjustments) {
        if (adjustment.label == nullptr || !is_valid(adjustment.amount) || adjustment.mode > Mode::disadvantage)
            return make_optional_error(Errc::bad_value, {"an adjustment needs a label, valid dice and a known mode"});
        if (OptionalError error =
                check_range(adjustment.label, -max_request_number, max_request_number, adjustment.amount.flat))
            return error;
    }
    return {};
}

BESET_INLINE OptionalError check_coordinates(Coordinates point) {
    if (OptionalError error = check_range("x", -max_coordinate, max_coordinate, point.x)) return error;
    return check_range("y", -max_coordinate, max_coordinate, point.y);
}

/// `actor_name` and `target_name` are the names of the request's creatures in the host's call.
template <class System, class View>
BESET_INLINE bool validate_request(const Evaluator<System, View>& evaluator, const Roll<IdOf<View>>& request,
                                   const char* actor_name = "actor", const char* target_name = "target") {
    constexpr const Vocabulary& vocabulary = System::vocabulary;
    constexpr int limit = max_request_number;
    const Vocabulary& words = *evaluator.rules().vocabulary;
    if (request.kind.index >= vocabulary.rolls.size() ||
        !(is_in_vocabulary(vocabulary, request.situation) || is_in_vocabulary(words, request.situation)))
        return evaluator.require(make_vocabulary_error(vocabulary, "a roll, ability, skill, damage type or place"));
    // The copies keep the request of an inlined query in registers.
    return evaluator.require(check_range("distance", 0, limit, request.situation.distance.value_or(0))) &&
           evaluator.require(check_range("bonus", -limit, limit, request.bonus.value_or(0))) &&
           evaluator.require(check_range("dc", -limit, limit, request.dc.value_or(0))) &&
           (!request.damage || evaluator.require(check_damage(words, Dice{*request.damage}, request.extra_damage))) &&
           (request.situation.args.is_empty() || evaluator.require(check_args(words, request.situation.args))) &&
           (request.adjustments.empty() || evaluator.require(check_adjustments(request.adjustments))) &&
           require_creature(evaluator, request.actor, actor_name) &&
           (!request.target || require_creature(evaluator, *request.target, target_name));
}

/// For a roll that is made as it stands, and not as part of an action.
template <class System, class View>
bool validate_roll(const Evaluator<System, View>& evaluator, const Roll<IdOf<View>>& request) {
    if (!validate_request(evaluator, request)) return false;
    return !request.damage || (System::vocabulary.is_attack(request.kind.index) && request.target) ||
           evaluator.require(make_optional_error(Errc::bad_value, {"only an attack with a target deals damage"}));
}

}  // namespace beset::detail
