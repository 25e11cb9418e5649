// A command that cannot be carried out throws a `GameError`, which the terminal prints.
#pragma once

#include <beset/text/format.hpp>
#include <stdexcept>
#include <utility>

namespace tactics {

struct GameError : std::runtime_error {
    template <class... Args>
    explicit GameError(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error{fmt::format(format, std::forward<Args>(args)...)} {}
};

/// The value of a `beset::Result`; throws its error if it has none.
template <class Result>
auto get_value(Result result) {
    if (!result.ok()) throw GameError{"{}", result.error().message};
    return std::move(result).value();
}

}  // namespace tactics
