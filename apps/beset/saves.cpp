#include <beset/script/runner.hpp>
#include <beset/systems/d20.hpp>
#include <beset/systems/kronorus.hpp>
#include <beset/systems/savage.hpp>

#include "language.hpp"

const beset::script::FightSerializer& beset::cli::get_serializer() {
    return script::fight_serializer<d20::System, savage::System, kronorus::System>;
}

void beset::cli::add_saves(script::Language& language) {
    script::add_save_commands<d20::System, savage::System, kronorus::System>(language);
}
