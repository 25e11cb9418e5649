// expect: cycle[^"]*".*"(chicken|egg)"
#include <beset/rules/registry.hpp>
#include <beset/systems/d20.hpp>

using namespace beset::dsl;

constexpr auto book = rulebook(condition("chicken").includes("egg"), condition("egg").includes("chicken"));
constexpr const auto& rules = beset::registry<beset::d20::System, "faulty", book>;
