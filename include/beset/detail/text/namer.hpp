// Maps creature ids to names. The engine stores only ids.
#pragma once

#include <beset/detail/engine/id_text.hpp>
#include <concepts>
#include <functional>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace beset {

/// Made from a function of an id, or from a list of names by id: `{"ana", "orc"}`. Anyone else is what
/// `to_string(id)` gives, if the id's namespace has that function, and otherwise `creature 2`.
template <class Id>
class Namer {
public:
    Namer() = default;
    /// From names by id, or from a function that takes an id and returns text. It copies them.
    Namer(std::initializer_list<std::string> names) : names_{names} {}
    Namer(std::vector<std::string> names) : names_{std::move(names)} {}  // NOLINT(google-explicit-constructor)

    template <class Name>
    requires(!std::same_as<Name, Namer> && std::invocable<const Name&, Id>)
        Namer(Name name)  // NOLINT(google-explicit-constructor)
        : function_{[name = std::move(name)](Id creature_id) { return std::string{name(creature_id)}; }} {}

    /// The name of `creature_id`. It never fails.
    std::string operator()(Id creature_id) const {
        if (function_) return function_(creature_id);
        const std::int64_t number = label(creature_id);
        const auto index = static_cast<std::uint64_t>(number);
        if (index < names_.size()) return names_[static_cast<std::size_t>(index)];
        return detail::format_id(creature_id);
    }

private:
    std::vector<std::string> names_;
    std::function<std::string(Id)> function_;
};

/// A parameter that takes its id type from the others, so that a list or a lambda converts to it.
template <class Id>
using NamerOf = std::type_identity_t<Namer<Id>>;

}  // namespace beset
