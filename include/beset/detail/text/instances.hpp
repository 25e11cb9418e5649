// Formats instances of conditions and their clocks.
#pragma once

#include <beset/detail/text/namer.hpp>
#include <beset/detail/text/values.hpp>
#include <beset/play/status.hpp>

namespace beset {

/// `until the end of orc's next turn`; empty for no clock.
template <class Id>
[[nodiscard]] std::string to_string(const Clock<Id>& clock, const NamerOf<Id>& name = {}) {
    switch (clock.kind) {
        case ClockKind::none: break;
        case ClockKind::start: return "until the start of " + name(clock.owner) + "'s next turn";
        case ClockKind::end: return "until the end of " + name(clock.owner) + "'s next turn";
        case ClockKind::ending: return "until the end of " + name(clock.owner) + "'s turn";
        case ClockKind::rounds:
            return "for " + detail::format_count(clock.count, "round") + ", on " + name(clock.owner) + "'s turn";
    }
    return {};
}

/// `bleeding 1d4 (from orc, until the end of orc's next turn)`.
template <class Id>
[[nodiscard]] std::string to_string(const Instance<Id>& instance, const Rules& rules, const NamerOf<Id>& name = {}) {
    const auto is_known = [&](ConditionId id) { return id < rules.condition_count; };
    if (!is_known(instance.id()) || !(instance.omitted == 0 || is_known(instance.get_omitted())) ||
        instance.flags >> rules.vocabulary->instance_flags.size() != 0 ||
        instance.save_ability >= rules.vocabulary->abilities.size())
        return std::string{"a condition of other rules than "} + rules.name;
    const ConditionInfo& info = rules[instance.id()];
    std::string text = info.name;
    if (instance.value() != Dice{}) text += ' ' + to_string(instance.value());
    if (instance.stacks != 1 || info.is(Trait::counter)) text += " x" + std::to_string(instance.stacks);
    std::string details{tag_name(rules, info, instance.tag)};
    if (instance.get_kind() == InstanceKind::aura)
        detail::append_item(details,
                            "in " + name(instance.source) + (instance.has_centre != 0 ? "'s zone" : "'s aura"));
    else if (instance.has_source != 0)
        detail::append_item(details, (instance.sustained != 0 ? "sustained by " : "from ") + name(instance.source));
    if (instance.has_centre != 0 && instance.get_kind() != InstanceKind::aura)
        detail::append_item(details, "centred on " + detail::format_coordinates(instance.centre));
    if (instance.get_omitted() != no_id)
        detail::append_item(details, std::string{"without "} + rules[instance.get_omitted()].name);
    if (instance.magical != 0) detail::append_item(details, "magical");
    if (instance.dc != 0) detail::append_item(details, "DC " + std::to_string(instance.dc));
    for (unsigned flags = instance.flags; flags != 0; flags &= flags - 1) {
        const char* flag = rules.vocabulary->instance_flags[lowest_bit(flags)];
        detail::append_item(details, same_name(flag, fuel_flag) ? "fuelled" : flag);
    }
    detail::append_item(details, to_string(instance.clock(), name));
    if (instance.save_dc != 0) {
        detail::append_item(details, "DC " + std::to_string(instance.save_dc) + ' ' +
                                         rules.vocabulary->abilities[instance.save_ability] + " save ends it");
    }
    if (!instance.in_force()) detail::append_item(details, "suppressed");
    return details.empty() ? text : text + " (" + details + ")";
}

}  // namespace beset
