// The default `Encounter` for the savage system, in `beset::compiled`.
#include <beset/detail/systems/instantiations.hpp>
#include <beset/systems/savage.hpp>

BESET_INSTANTIATE_ENCOUNTER(template, beset::savage::System);
