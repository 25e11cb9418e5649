// The engine for the savage system, in `beset::compiled`.
#include <beset/detail/systems/instantiations.hpp>
#include <beset/systems/savage.hpp>

BESET_INSTANTIATE_ENGINE(template, beset::savage::System);
