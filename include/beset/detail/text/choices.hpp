// The error for a name that is not in a list of valid names.
#pragma once

#include <beset/detail/util/suggest.hpp>

namespace beset {

/// The error for a word that is not among `names`. It suggests the nearest, or else lists them if they are few.
template <class Names>
BESET_COLD Error unknown_among(std::string_view name_text, const Names& names, std::string_view noun) {
    constexpr std::size_t max_list_size = 400;
    NameSuggester suggester{name_text};
    std::string list;
    for (const std::string_view name : names) {
        suggester.add_candidate(name);
        if (!name.empty()) list.append(list.empty() ? "" : ", ").append(name);
    }
    Error error = suggester.make_unknown_error(noun);
    if (suggester.get_suggestion().empty() && !list.empty() && list.size() <= max_list_size)
        error.message += "; expected one of: " + list;
    return error;
}

}  // namespace beset
