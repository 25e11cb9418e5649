// Errors for names that a ruleset lacks, each with the nearest that it has.
#pragma once

#include <beset/detail/util/suggest.hpp>
#include <beset/rules/tables.hpp>

namespace beset {

BESET_COLD inline Error unknown_condition(const Rules& rules, std::string_view name) {
    NameSuggester suggester{name};
    for (unsigned id = 0; id < rules.condition_count; ++id) suggester.add_candidate(rules[id].name);
    return suggester.make_unknown_error("condition");
}

BESET_COLD inline Error unknown_action(const Rules& rules, std::string_view name) {
    if (const ConditionId id = rules.find(name); id != no_id && rules[id].is(Trait::feature))
        return make_error(Errc::unknown_name,
                          {"'", name, "' is a feature and not an action; a sheet gives it under 'features'"});
    NameSuggester suggester{name};
    for (unsigned id = 0; id < rules.action_count; ++id) suggester.add_candidate(rules.actions[id].name);
    return suggester.make_unknown_error("action");
}

}  // namespace beset
