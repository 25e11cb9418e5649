// Links the test of a tactic against compiled rules.
#pragma once

#include <beset/detail/compiler/linker.hpp>
#include <beset/detail/compiler/unknown.hpp>
#include <vector>

namespace beset::detail {

/// Resolves the names in `test`, which may be empty.
inline OptionalError link_tactic_test(const Rules& rules, std::vector<Node>& test) {
    if (test.empty()) return {};
    Compilation compilation{
        {}, {.names = rules.name_slot_count}, nullptr, nullptr, *rules.vocabulary, rules.natives, {}, rules};
    // NOLINTBEGIN(cppcoreguidelines-pro-type-const-cast): `link_expression` only reads them.
    compilation.conditions = const_cast<ConditionInfo*>(rules.conditions);
    compilation.names = const_cast<NameSlot*>(rules.names);
    // NOLINTEND(cppcoreguidelines-pro-type-const-cast)
    const Reads::Mask reads = Linker{compilation}.link_expression(test[0]);
    const CompileError& error = compilation.error;
    if (error.problem == problem::unknown_condition) return OptionalError{unknown_condition(rules, error.name)};
    if (error.problem == problem::unknown_action) return OptionalError{unknown_action(rules, error.name)};
    if (error.problem == problem::misplaced_dice)
        return make_optional_error(Errc::bad_value, {"the test of a tactic cannot roll dice"});
    if (error) return make_optional_error(Errc::bad_value, {error.problem, " '", error.name, "'"});
    constexpr Reads::Mask unsupplied_reads = Reads::own_instance | Reads::source | Reads::amount | Reads::outcome |
                                             Reads::total | Reads::locals | Reads::subject | Reads::part;
    if ((reads & unsupplied_reads) == 0) return {};
    return make_optional_error(
        Errc::bad_value, {"the test of a tactic has no instance, source, amount, local or result of a roll to read"});
}

}  // namespace beset::detail
