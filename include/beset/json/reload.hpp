// Changing the rules of a fight that is under way:
//
//     auto report = json::reload_rules(referee, new_rules, json::Missing::drop);
//
// The state is converted by name, as by a save and a restore, so the limits of a save apply.
#pragma once

#include <beset/detail/json/save/routine.hpp>
#include <beset/json/save.hpp>

namespace beset::detail {

struct EncounterAccess {
    /// `position` and `routines` must be built with `rules`. The journal and the events are cleared.
    template <class System, class C, class T, unsigned Capacity>
    static void replace_state(Encounter<System, C, T, Capacity>& encounter, const Registry<System>& rules,
                              Position<System, Capacity> position, std::vector<Routine> routines) {
        encounter.rules_ = &rules;
        encounter.position_ = std::move(position);
        encounter.routines_ = std::move(routines);
        encounter.scratch_ = {};
        encounter.trace_.clear();
    }
};

}  // namespace beset::detail

namespace beset::json {

/// Converts `attacks`, which hold indexes into `old_rules`, to `new_rules`, or fails and changes nothing. Call it for
/// the attacks that a host's world keeps. `Dropped::creature` is empty in the report.
inline Result<RestoreReport> reload_attacks(std::span<Attack> attacks, const Rules& old_rules, const Rules& new_rules,
                                            Missing missing = Missing::fail) {
    detail::DropPolicy policy{missing};
    Result<Routine> converted = detail::convert_routine({attacks.begin(), attacks.end()}, old_rules, new_rules, policy);
    if (!converted) return converted.error();
    std::move(converted->begin(), converted->end(), attacks.begin());
    return std::move(policy.report);
}

/// Converts `fight`, with the attacks given to `arm`, to `new_rules`, which must outlive it; or fails and changes
/// nothing. The old rules must still exist during the call. No hook runs, and the random source stays. Afterwards clear
/// any `History` of it.
template <GameSystem System, Chance C, class T, unsigned Capacity>
Result<RestoreReport> reload_rules(Encounter<System, C, T, Capacity>& fight, const Registry<System>& new_rules,
                                   Missing missing = Missing::fail) {
    Result<std::string> text = save_text(fight, {.names = &format_key<CreatureId>});
    Result<detail::ParsedSave> save = text ? detail::parse_save(*std::move(text)) : text.error();
    if (!save) return save.error();
    detail::SaveReader reader{*save, new_rules, {missing, true}};
    Position<System, Capacity> position;
    if (fight.position().geometry) position.set_geometry(fight.position().geometry);
    reader.read_position(position);
    reader.reconcile_position(position);
    Result<RestoreReport> report = reader.finish();
    if (!report) return detail::make_conversion_error(report.error(), "the encounter");

    detail::DropPolicy policy{missing};
    policy.report = std::move(*report);
    std::vector<Routine> routines(fight.get_routines().size());
    for (std::size_t index = 0; index < routines.size(); ++index) {
        if (index < position.creatures.size() && position.creatures[index].conditions.gone) continue;
        policy.creature_name = std::to_string(index);
        Result<Routine> routine =
            detail::convert_routine(fight.get_routines()[index], fight.rules(), new_rules, policy);
        if (!routine) return detail::add_creature_name(routine.error(), policy.creature_name);
        routines[index] = std::move(*routine);
    }
    beset::detail::EncounterAccess::replace_state(fight, new_rules, std::move(position), std::move(routines));
    return std::move(policy.report);
}

/// The same for `referee` and every creature of its world. The attacks that `get_own_attack` gives are the host's to
/// convert, with `reload_attacks`.
template <GameSystem System, class Host, class C, class T>
Result<RestoreReport> reload_rules(Referee<System, Host, C, T>& referee, const Registry<System>& new_rules,
                                   Missing missing = Missing::fail) {
    Result<std::string> text = save_text(referee);
    Result<detail::ParsedSave> save = text ? detail::parse_save(*std::move(text)) : text.error();
    if (!save) return save.error();
    Result<RestoreReport> report =
        detail::restore_host_save(*save, referee, new_rules, {.missing = missing, .rules_changed = true}, false);
    if (!report) return detail::make_conversion_error(report.error(), "the world");
    return report;
}

/// The game borrows its rules, so they cannot be a temporary.
template <class Game, class System>
void reload_rules(Game& game, const Registry<System>&& new_rules, Missing missing = Missing::fail) = delete;

}  // namespace beset::json
