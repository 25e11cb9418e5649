// Rebuilds the state that a save omits: links between creatures, indexes, caches and derived conditions.
#pragma once

#include <beset/detail/json/save/drop_policy.hpp>
#include <beset/play/encounter.hpp>

namespace beset::json::detail {

/// Gives `id` each feature that its listed actions grant and that it lacks. True if there was one.
template <class Context>
bool add_granted_features(Context& context, CreatureId id) {
    if (context.conditions(id).listed_actions.empty()) return false;
    bool has_added = false;
    for (Instance<CreatureId>& feature : beset::detail::list_features(context, id, {})) {
        const auto& conditions = context.conditions(id);
        if (std::any_of(conditions.begin(), conditions.end(), [&](const Instance<CreatureId>& instance) {
                return instance.id() == feature.id() && instance.get_kind() == InstanceKind::feature;
            }))
            continue;
        unsigned index = 0;
        update_derived_state(context, id, store_instance(context, id, feature, index));
        has_added = true;
    }
    return has_added;
}

/// Queues the end of each concentration, and of each sustained instance, whose counterpart `policy` dropped.
template <class Context>
void queue_concentration_checks(Context& context, const DropPolicy& policy) {
    const auto queue_check = [&](CreatureId id) {
        context.reset_counters();
        queue_update(context, beset::detail::JobKind::check_concentration, id);
    };
    std::for_each(policy.sustaining_ids.begin(), policy.sustaining_ids.end(), queue_check);
    context.transaction.each([&](CreatureId id) {
        for (const Instance<CreatureId>& instance : context.conditions(id)) {
            if (instance.sustained != 0) queue_check(instance.source);
        }
    });
}

/// Makes the derived state of `position` what `rules` give. Sheets are left as saved unless `rules_changed`, or
/// `policy` dropped anything.
template <GameSystem System, unsigned Capacity>
OptionalError reconcile(Position<System, Capacity>& position, const Rules& rules, bool rules_changed,
                        const DropPolicy& policy) {
    beset::detail::InPlaceTransaction<System, Capacity> transaction{position};
    Rng unused_chance;
    NoTrace trace;
    beset::detail::CommandContext<System, decltype(transaction)> context{rules, transaction, unused_chance, trace};
    const bool has_dropped = !policy.report.dropped.empty();
    if (has_dropped && rules.sustaining != no_id) queue_concentration_checks(context, policy);
    reconcile_state(context, rules_changed || has_dropped);
    bool has_new_features = false;
    position.each([&](CreatureId id) {
        context.reset_counters();
        update_spending_flags(context, id);
        has_new_features |= add_granted_features(context, id);
    });
    if (has_new_features) reconcile_state(context, true);
    return context.take_optional_error();
}

}  // namespace beset::json::detail
