// A creature's id as text, for messages that have no names.
#pragma once

#include <beset/play/scene.hpp>
#include <string>

namespace beset::detail {

namespace id_lookup {

void to_string() = delete;  // Hides the library's overloads, so that only argument-dependent lookup finds one.

template <class Id>
std::optional<std::string> find_own_text([[maybe_unused]] const Id& id) {
    if constexpr (requires { std::string{to_string(id)}; })
        return std::string{to_string(id)};
    else
        return std::nullopt;
}

}  // namespace id_lookup

/// `creature 2`, unless the namespace of `Id` has a `to_string` for it.
template <class Id>
BESET_COLD std::string format_id(Id id) {
    return id_lookup::find_own_text(id).value_or("creature " + std::to_string(label(id)));
}

}  // namespace beset::detail
