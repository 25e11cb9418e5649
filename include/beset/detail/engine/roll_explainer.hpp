// What a request adds to the fold of a roll, and the explanation of the whole roll.
#pragma once

#include <beset/play/evaluator.hpp>

namespace beset::detail {

/// Adds the amounts of a host's adjustments to folded `modifiers`.
template <class System, class View>
BESET_OUTLINE void add_adjustments(const Evaluator<System, View>& evaluator, std::span<const Adjustment> adjustments,
                                   Modifiers& modifiers) {
    for (const Adjustment& adjustment : adjustments) {
        modifiers.added.flat =
            clamp_to_int(std::int64_t{modifiers.added.flat} + adjustment.amount.flat, -max_amount, max_amount);
        if (adjustment.amount.is_constant()) continue;
        if (const char* problem = DiceEditor{modifiers.added}.add_terms(adjustment.amount))
            evaluator.fail(Errc::limit, {"the adjustment '", adjustment.label, "' does not fit the roll: ", problem});
    }
    if (modifiers.added.size() > 1) modifiers.added = order_added_first(modifiers.added);
}

/// Fills `explanation`, which must be empty but for its rules.
template <class System, class View>
BESET_OUTLINE void explain_roll(const Evaluator<System, View>& evaluator, const Scene<IdOf<View>>& scene,
                                const Roll<IdOf<View>>& request, Explanation<IdOf<View>>& explanation) {
    explanation.innate = evaluator.get_innate_flags(scene);
    evaluator.fold_roll(scene, explanation.answer, &explanation.contributions);
    const int target_number = System::get_target_number(evaluator, scene, request, &explanation.target_contributions);
    if (target_number != unset) explanation.target_number = target_number;
    System::list_terms(evaluator, scene, request, explanation.terms);
    if (request.adjustments.empty()) return;
    add_adjustments(evaluator, request.adjustments, explanation.answer);
    for (const Adjustment& adjustment : request.adjustments) explanation.adjustments.push_back(adjustment);
}

}  // namespace beset::detail
