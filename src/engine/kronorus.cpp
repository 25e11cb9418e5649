// The engine for the kronorus system, in `beset::compiled`.
#include <beset/detail/systems/instantiations.hpp>
#include <beset/systems/kronorus.hpp>

BESET_INSTANTIATE_ENGINE(template, beset::kronorus::System);
