// The engine for the d20 system, in `beset::compiled`.
#include <beset/detail/systems/instantiations.hpp>
#include <beset/systems/d20.hpp>

BESET_INSTANTIATE_ENGINE(template, beset::d20::System);
