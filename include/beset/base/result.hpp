// Errors are values. Only a broken precondition, such as reading the value of a failed result, stops the program.
#pragma once

#include <beset/detail/util/compiler.hpp>
#include <beset/detail/util/owning_pointer.hpp>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace beset {

/// The category of an `Error`, for a program to branch on.
enum class Errc : std::uint8_t {
    unknown_name,   ///< No such condition, action, creature, key or file.
    missing_value,  ///< The rules read something that was not given.
    bad_value,      ///< Malformed, out of range, or not taken here.
    bad_rules,      ///< The definitions do not compile.
    limit,          ///< A documented capacity or budget was reached.
    cascade,        ///< Hooks or queries exceeded their recursion limit.
    wrong_time,     ///< The command needs combat to be running, or not running.
    no_answer,      ///< The random source could not answer a roll or a choice.
    io,             ///< A file could not be read or written.
    interrupted,    ///< The host set the stop flag of an analysis.
};

/// A failure of a call. What the rules forbid is a `Refusal` instead.
struct Error {
    Errc code{};          ///< Its category.
    std::string message;  ///< In English; it names the parameter or the location, and the cause.
};

/// An error whose message is the concatenation of `parts`.
BESET_COLD inline Error make_error(Errc code, std::initializer_list<std::string_view> parts) {
    Error error{code, {}};
    for (const std::string_view part : parts) error.message += part;
    return error;
}

/// An `Errc::bad_value` error which says that `actual`, the value of `name`, is outside the inclusive range.
BESET_COLD inline Error out_of_range(std::string_view name, int minimum, int maximum, std::int64_t actual) {
    return make_error(Errc::bad_value, {name, " must be from ", std::to_string(minimum), " to ",
                                        std::to_string(maximum), ", not ", std::to_string(actual)});
}

namespace detail {

[[noreturn]] BESET_COLD inline void broken_precondition(const char* message) {
    std::fprintf(stderr, "beset: %s\n", message);
    std::abort();
}

}  // namespace detail

/// An optional `Error`. It is one pointer, so that returning an empty one is cheap.
class OptionalError {
public:
    //! A default one is empty. A copy has its own error, and a move empties the source.
    OptionalError() = default;
    explicit OptionalError(Error&& error) { error_.emplace(std::move(error)); }
    OptionalError(const OptionalError& other) {
        if (other) error_.emplace(*other);
    }
    OptionalError(OptionalError&& other) noexcept = default;
    OptionalError& operator=(const OptionalError& other) { return *this = OptionalError{other}; }
    OptionalError& operator=(OptionalError&& other) noexcept = default;
    ~OptionalError() = default;

    /// Whether it holds an error.
    explicit operator bool() const { return error_.get() != nullptr; }
    /// It must hold an error.
    const Error& operator*() const { return *error_.get(); }

private:
    detail::OwningPointer<Error> error_;
};

/// As `make_error`.
BESET_COLD inline OptionalError make_optional_error(Errc code, std::initializer_list<std::string_view> parts) {
    return OptionalError{make_error(code, parts)};
}

namespace detail {

BESET_COLD inline OptionalError make_range_error(const char* name, int minimum, int maximum, std::int64_t actual) {
    return OptionalError{out_of_range(name, minimum, maximum, actual)};
}

}  // namespace detail

/// Empty if `actual` is from `minimum` to `maximum`.
BESET_INLINE OptionalError check_range(const char* name, int minimum, int maximum, std::int64_t actual) {
    if (actual >= minimum && actual <= maximum) return {};
    return detail::make_range_error(name, minimum, maximum, actual);
}

/// The value of a command that returns no data.
struct Done {};

/// A `T`, or the error that prevented it.
template <class T = Done>
class [[nodiscard]] Result {
public:
    // NOLINTBEGIN(google-explicit-constructor)
    /// A success.
    Result(T value) : value_{std::move(value)} {}
    /// A failure.
    Result(Error error) : error_{std::move(error)} {}
    /// `error` must hold an error.
    Result(OptionalError error) : error_{std::move(error)} {}
    // NOLINTEND(google-explicit-constructor)

    /// A default value, to be filled in place.
    explicit Result(std::in_place_t /*tag*/) : value_{std::in_place} {}

    /// Turns a result that was being filled in place into a failure.
    void fail(OptionalError error) {
        value_.reset();
        error_ = std::move(error);
    }

    /// Whether it holds a value.
    [[nodiscard]] bool ok() const { return value_.has_value(); }

    /// The same as `ok()`. It is deleted for a `Result<bool>`, where it would be mistaken for the value.
    explicit operator bool() const { return ok(); }
    explicit operator bool() const requires std::is_same_v<T, bool>
    = delete;  // Write `*result` or `result.ok()`.

    /// Aborts if `ok()`.
    [[nodiscard]] const Error& error() const {
        if (!error_) detail::broken_precondition("error() of a result that succeeded");
        return *error_;
    }

    /// Prints the error and aborts unless `ok()`. Call it on a command that must not fail, to use its result.
    T& value() & {
        require();
        return *value_;
    }
    const T& value() const& {
        require();
        return *value_;
    }
    T value() && { return std::move(value()); }

    //! The same as `value()`: these abort on a failure.
    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T operator*() && { return std::move(value()); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

private:
    void require() const {
        if (!value_) detail::broken_precondition(error().message.c_str());
    }

    std::optional<T> value_;
    OptionalError error_;
};

}  // namespace beset
