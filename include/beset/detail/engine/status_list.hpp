// Lists a creature's instances and their parts.
#pragma once

#include <beset/detail/engine/presence.hpp>
#include <beset/play/evaluator.hpp>
#include <beset/play/status.hpp>

namespace beset::detail {

template <class Id>
ConditionStatus<Id> make_status(const Rules& rules, const Instance<Id>& instance, unsigned index) {
    const InstanceKind kind = instance.get_kind();
    const ActionId action = instance.get_origin_action();
    return {.kind = kind == InstanceKind::feature ? StatusKind::feature
                    : kind == InstanceKind::aura  ? StatusKind::aura
                    : instance.derived != 0       ? StatusKind::derived
                                                  : StatusKind::applied,
            .instance_index = index,
            .source = instance.from(),
            .action = action != no_id ? rules.actions[action].name : "",
            .stacks = instance.stacks,
            .value = instance.value(),
            .tag = tag_name(rules, rules[instance.id()], instance.tag),
            .clock = instance.clock(),
            .repeat_save = instance.save_dc != 0 ? std::optional{RepeatSave{static_cast<Ability>(instance.save_ability),
                                                                            instance.save_dc}}
                                                 : std::nullopt,
            .is_sustained = instance.sustained != 0,
            .is_magical = instance.magical != 0,
            .centre = instance.get_centre()};
}

/// A part is listed if it is in force, or if only a block keeps it out; the parts of a suppressed one are not.
template <class System, class View>
BESET_OUTLINE std::vector<ConditionStatus<IdOf<View>>> list_statuses(const Evaluator<System, View>& evaluator,
                                                                     IdOf<View> id) {
    const Rules& rules = evaluator.rules();
    const auto& conditions = evaluator.conditions(id);
    const Scene<IdOf<View>> scene{id};
    std::vector<ConditionStatus<IdOf<View>>> statuses;
    for (unsigned index = 0; index < conditions.size(); ++index) {
        const auto& instance = conditions[index];
        const auto first = static_cast<std::ptrdiff_t>(statuses.size());
        for (unsigned slot = 0; slot < rules[instance.id()].part_count; ++slot) {
            const Part& part = rules.part(instance.id(), slot);
            const bool is_included =
                slot == 0 || (instance.in_force(part.parent) && part.condition != instance.get_omitted());
            if (!is_included ||
                (!instance.in_force(slot) && part.gate != 0 &&
                 evaluator.evaluate(rules.code + part.gate, make_context(scene, instance, part.parent)) == 0))
                continue;
            const auto earlier = std::find_if(statuses.begin() + first, statuses.end(),
                                              [&](const auto& status) { return status.condition == part.condition; });
            if (earlier != statuses.end()) {
                earlier->is_situational &= part.qualified;
                continue;
            }
            auto& status = statuses.emplace_back(make_status(rules, instance, index));
            status.name = rules[part.condition].name;
            status.condition = part.condition;
            status.is_suppressed = !instance.in_force(slot);
            status.is_situational = part.qualified;
            status.is_internal = !is_shown(rules[part.condition]);
            if (const ConditionId blocker = find_blocker(rules, conditions, part.condition, true);
                status.is_suppressed && blocker != no_id)
                status.suppressed_by = rules[blocker].name;
            if (rules[part.condition].uses != 0) status.uses_left = evaluator.count_uses_left(id, part.condition);
            if (slot == 0) continue;
            status.kind = StatusKind::implied;
            status.implied_by = rules[rules.part(instance.id(), part.parent).condition].name;
            status.stacks = 1;
        }
    }
    return statuses;
}

}  // namespace beset::detail
