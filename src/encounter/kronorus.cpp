// The default `Encounter` for the kronorus system, in `beset::compiled`.
#include <beset/detail/systems/instantiations.hpp>
#include <beset/systems/kronorus.hpp>

BESET_INSTANTIATE_ENCOUNTER(template, beset::kronorus::System);
