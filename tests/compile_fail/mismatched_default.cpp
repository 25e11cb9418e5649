// expect: default_does_not_match_input
#include <beset/rules/definition.hpp>
#include <beset/systems/d20.hpp>

constexpr auto scalded = beset::dsl::condition("scalded").accepts(beset::Input::place, beset::d20::fire);
