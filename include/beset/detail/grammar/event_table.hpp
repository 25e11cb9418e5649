// What each event supplies to its hooks, as a Markdown table for the reference page.
#pragma once

#include <beset/detail/grammar/context_values.hpp>
#include <beset/detail/grammar/lexicon.hpp>
#include <beset/detail/grammar/outline.hpp>
#include <beset/rules/events.hpp>

namespace beset::grammar {

/// The sets of flags that the table names, to keep its rows short.
inline constexpr std::pair<const char*, Flags> flag_groups[] = {{"request flags", EventValues::request_flags},
                                                                {"spatial flags", spatial_flags}};

/// The names of `flags`. Each of `groups` that `flags` holds whole is given by its name.
inline std::string list_flags(Flags flags, const Lexicon& lexicon,
                              std::span<const std::pair<const char*, Flags>> groups = flag_groups) {
    std::vector<std::string> names;
    for (const auto& [name, group] : groups) {
        if ((group.bits & ~flags.bits) != 0) continue;
        names.emplace_back(name);
        flags.bits &= ~group.bits;
    }
    for (const Token& flag : lexicon[SlotType::flag]) {
        if (flags.has(static_cast<Flag>(flag.value))) names.push_back(std::string{"`"} + flag.name + '`');
    }
    return join_list(names, ", ");
}

inline std::string write_event_row(const Token& event, const Lexicon& lexicon, bool has_description) {
    const EventInfo& info = get_info(static_cast<Event>(event.value), lexicon.vocabulary());
    std::vector<std::string> values;
    for (const ContextValue& value : context_values) {
        if ((info.supplies & value.bit) != 0) values.emplace_back(value.noun);
    }
    if ((info.facts & Facts::no_instance) != 0) values.emplace_back("nothing, not even the instance");
    std::vector<std::string> steps;
    for (const Form& form : forms) {
        if ((get_info(form.op).writes & info.writes) != 0) steps.push_back(std::string{"`"} + form.name + '`');
    }
    return std::string{"| `"} + event.name + "` | " + (has_description ? event.english + std::string{" | "} : "") +
           join_list(values, ", ") + " | " + list_flags(info.flags, lexicon) + " | " + join_list(steps, ", ") + " |\n";
}

/// The events of the system of `lexicon` if `is_of_system`, and otherwise those of the engine.
inline std::string write_event_table(const Lexicon& lexicon, bool is_of_system) {
    std::string out = is_of_system
                          ? "| Event | Supplies | Flags | Steps that change it |\n|---|---|---|---|\n"
                          : "| Event | Meaning | Supplies | Flags | Steps that change it |\n|---|---|---|---|---|\n";
    for (const Token& event : lexicon[SlotType::event]) {
        if ((event.value >= index_of(Event::first_of_system)) == is_of_system)
            out += write_event_row(event, lexicon, !is_of_system);
    }
    if (is_of_system) return out;
    out +=
        "\nA hook can also read its instance and the state of any creature that it can name. Any other word is "
        "constant.\n";
    for (std::size_t index = 0; index < std::size(flag_groups); ++index) {
        out.append("The ").append(flag_groups[index].first).append(" are: ");
        out += list_flags(flag_groups[index].second, lexicon, std::span{flag_groups}.subspan(index + 1)) + ".\n";
    }
    return out;
}

}  // namespace beset::grammar
