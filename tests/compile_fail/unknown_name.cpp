// expect: "unknown condition".*"clumzy".*"tipsy"
#include <beset/rules/registry.hpp>
#include <beset/systems/d20.hpp>

using namespace beset::dsl;

constexpr auto book = rulebook(condition("clumsy"), condition("tipsy").includes("clumzy"));
constexpr const auto& rules = beset::registry<beset::d20::System, "faulty", book>;
