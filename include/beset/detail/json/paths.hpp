// Path resolution through symbolic links, and the restriction of file access to one directory.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <beset/base/result.hpp>
#include <beset/detail/text/utf8.hpp>
#include <filesystem>
#include <optional>
#include <system_error>

namespace beset::json {

/// `path` in single quotes, for a message.
inline std::string quote_path(const std::filesystem::path& path) {
    return fmt::format("'{}'", utf8::escape_controls(path.string()));
}

/// The absolute path that `path` names, with no `..` and no symbolic link in it. The file need not exist: a dangling
/// link resolves to its target. Returns an empty path and sets `error` on failure.
inline std::filesystem::path resolve_path(const std::filesystem::path& path, std::error_code& error) {
    namespace fs = std::filesystem;
    constexpr int max_link_count = 40;
    if (path.native().find(fs::path::value_type{}) != fs::path::string_type::npos) {
        error = std::make_error_code(std::errc::invalid_argument);
        return {};
    }
    fs::path current = fs::absolute(path, error);
    // `weakly_canonical` stops resolving at the first missing component, so it is repeated until nothing changes.
    for (int pass = 0; !error && pass <= 2 * max_link_count; ++pass) {
        fs::path next = fs::weakly_canonical(current, error);
        std::error_code ignored;
        if (!error && fs::is_symlink(next, ignored))
            next = next.parent_path() / fs::read_symlink(next, error);
        else if (!error && next == current)
            return next;
        current = std::move(next);
    }
    if (!error) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    return {};
}

/// The path of the file that `referrer` names as `reference`. It is relative to the directory that really holds
/// `referrer`; if no such file exists, to the directory as `referrer` spells it.
inline std::filesystem::path resolve_reference(const std::filesystem::path& referrer,
                                               const std::filesystem::path& reference) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::path lexical = (referrer.parent_path() / reference).lexically_normal();
    const fs::path physical = resolve_path(resolve_path(referrer, ignored).parent_path() / reference, ignored);
    return fs::exists(physical, ignored) && !fs::equivalent(physical, lexical, ignored) ? physical : lexical;
}

/// The files that untrusted input may name. By default, all of them.
class FileScope {
public:
    FileScope() = default;

    /// Allows the files in `directory` and its subdirectories; no file at all if `directory` is empty.
    explicit FileScope(const std::filesystem::path& directory) : restricted_{true}, directory_{directory} {
        std::error_code ignored;
        if (!directory.empty()) root_ = resolve_path(directory, ignored);
    }

    /// False if it allows every file.
    [[nodiscard]] bool is_restricted() const { return restricted_; }

    /// Whether `path` starts at the directory and stays inside it at every component. The result therefore does not
    /// depend on what exists outside the directory.
    [[nodiscard]] bool contains(const std::filesystem::path& path) const {
        if (!restricted_) return true;
        if (root_.empty() || path.native().size() > max_path_size) return false;
        std::error_code ignored;
        std::optional<std::filesystem::path> relative = strip_prefix(path, directory_);
        if (!relative) relative = strip_prefix(path, directory_.lexically_normal());
        if (!relative) relative = strip_prefix(std::filesystem::absolute(path, ignored), root_);
        return relative && stays_inside(*relative) && strip_prefix(resolve_path(path, ignored), root_);
    }

    /// The same for the file that `referrer` names as `reference`; see `resolve_reference`.
    [[nodiscard]] bool contains_reference(const std::filesystem::path& referrer,
                                          const std::filesystem::path& reference) const {
        if (!restricted_) return true;
        std::error_code ignored;
        return contains(resolve_path(referrer, ignored).parent_path() / reference) &&
               contains(resolve_reference(referrer, reference));
    }

    /// Fails if `path`, which the input wrote as `name`, is outside a restricted scope, or is a special file in it,
    /// such as a FIFO, on which a read could block.
    [[nodiscard]] Result<> require_access(const std::filesystem::path& path, std::string_view name) const {
        if (!contains(path)) return make_access_error(name);
        std::error_code ignored;
        if (restricted_ && std::filesystem::is_other(path, ignored))
            return make_error(Errc::io, {"cannot access ", quote_path(name), ": it is not a regular file"});
        return Done{};
    }

    /// The error for a file outside the scope. It repeats `name`, and does not depend on whether the file exists.
    [[nodiscard]] Error make_access_error(std::string_view name) const {
        return make_error(Errc::io, {"cannot access ", quote_path(name), ": ",
                                     root_.empty() ? "file access is disabled, because no --files directory was given"
                                                   : "it is outside the --files directory"});
    }

private:
    static constexpr std::size_t max_path_size = 4096;

    /// The components of `path` after those of `prefix`; nothing if it does not start with them.
    static std::optional<std::filesystem::path> strip_prefix(const std::filesystem::path& path,
                                                             std::filesystem::path prefix) {
        if (!prefix.has_filename()) prefix = prefix.parent_path();
        auto [prefix_position, position] = std::mismatch(prefix.begin(), prefix.end(), path.begin(), path.end());
        if (prefix_position != prefix.end()) return std::nullopt;
        std::filesystem::path suffix;
        for (; position != path.end(); ++position) suffix /= *position;
        return suffix;
    }

    [[nodiscard]] bool stays_inside(const std::filesystem::path& relative) const {
        std::filesystem::path current = root_;
        for (const std::filesystem::path& component : relative) {
            if (!current.has_filename()) current = current.parent_path();
            if (component == "..")
                current = current.parent_path();
            else if (component != ".")
                current /= component;
            std::error_code ignored;
            const bool is_link = std::filesystem::is_symlink(current, ignored);
            if (is_link) current = resolve_path(current, ignored);
            if ((is_link || component == "..") && !strip_prefix(current, root_)) return false;
        }
        return true;
    }

    bool restricted_ = false;
    std::filesystem::path directory_;  ///< As it was given.
    std::filesystem::path root_;       ///< `directory_`, resolved.
};

}  // namespace beset::json
