#include <beset/rulesets/abilities.hpp>
#include <beset/rulesets/house5e.hpp>
#include <beset/rulesets/kronorus.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/rulesets/savage.hpp>
#include <beset/rulesets/srd51.hpp>
#include <beset/rulesets/srd52.hpp>
#include <beset/script/game_of.hpp>

#include "language.hpp"

void beset::cli::add_systems(script::Language& language) {
    script::add_system<d20::System>(language.catalogue, modular5e::rules, house5e::rules, srd51::rules, srd52::rules);
    script::add_system<savage::System>(language.catalogue, savage::rules);
    script::add_system<kronorus::System>(language.catalogue, kronorus::rules);
    language.catalogue.add(Pack{"abilities", srd52::rules.name, abilities::layers, abilities::lay_over});
}
