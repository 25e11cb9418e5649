// expect: "duplicate name".*"Off Balance"
#include <beset/rules/registry.hpp>
#include <beset/systems/d20.hpp>

using namespace beset::dsl;

constexpr auto book = rulebook(condition("off-balance"), condition("Off Balance"));
constexpr const auto& rules = beset::registry<beset::d20::System, "faulty", book>;
