// abilities: spells, features, actions and weapon masteries, as a pack that lies over any d20 ruleset.
// This work includes material from the System Reference Document 5.2.1 (CC-BY-4.0); see NOTICE.md.
#pragma once

#include <beset/detail/rulesets/abilities/actions.hpp>
#include <beset/detail/rulesets/abilities/class_features.hpp>
#include <beset/detail/rulesets/abilities/control_spells.hpp>
#include <beset/detail/rulesets/abilities/damage_spells.hpp>
#include <beset/detail/rulesets/abilities/features.hpp>
#include <beset/detail/rulesets/abilities/further_spells.hpp>
#include <beset/detail/rulesets/abilities/reaction_spells.hpp>
#include <beset/detail/rulesets/abilities/support_spells.hpp>
#include <beset/rules/loaded.hpp>

namespace beset::abilities {

/// The pack's rulebooks, earliest first, for `LoadedRules::compile`.
inline constexpr const Node* layers[] = {
    detail::trimmed_book<definitions::vocabulary>.nodes,      detail::trimmed_book<definitions::features>.nodes,
    detail::trimmed_book<definitions::actions>.nodes,         detail::trimmed_book<definitions::masteries>.nodes,
    detail::trimmed_book<definitions::spellcasting>.nodes,    detail::trimmed_book<definitions::support_spells>.nodes,
    detail::trimmed_book<definitions::damage_spells>.nodes,   detail::trimmed_book<definitions::control_spells>.nodes,
    detail::trimmed_book<definitions::reaction_spells>.nodes, detail::trimmed_book<definitions::further_spells>.nodes,
    detail::trimmed_book<definitions::class_features>.nodes};

/// `base` with the pack over it. It is an error if `base` is not a d20 ruleset, or lacks a name that the pack uses.
inline Result<LoadedRules> lay_over(const Rules& base) {
    if (base.vocabulary->get_system() != &d20::System::vocabulary)
        return make_error(Errc::bad_rules, {"abilities lies over a d20 ruleset, and ", base.name, " is not one"});
    std::vector<const Node*> all_layers{base.code};
    all_layers.insert(all_layers.end(), std::begin(layers), std::end(layers));
    return LoadedRules::compile(*base.vocabulary, std::string{base.name} + "+abilities", all_layers, base.natives);
}

}  // namespace beset::abilities
