// The default `Encounter` for the d20 system, in `beset::compiled`.
#include <beset/detail/systems/instantiations.hpp>
#include <beset/systems/d20.hpp>

BESET_INSTANTIATE_ENCOUNTER(template, beset::d20::System);
