#include "odds_backends.hpp"

#include <beset/systems/d20.hpp>
#include <beset/systems/kronorus.hpp>
#include <beset/systems/savage.hpp>

std::vector<beset::script::OddsBackend> beset::cli::make_odds_backends() {
    return {script::make_odds_backend<d20::System>(), script::make_odds_backend<savage::System>(),
            script::make_odds_backend<kronorus::System>()};
}
