// Reading JSON that people wrote: every value knows its location, and every error names it.
//
//     auto document = json::Document::read("party.json");
//     if (!document) return document.error();
//     const json::Value root = document->root().only({"name", "hp"});
//     const auto hp = root.at("hp").integer(0, 999);
//     if (!document->ok()) return document->error();   // party.json:3:9: hp: expected a whole number from 0 to 999, …
//
// An accessor that fails returns a default value and the document keeps the first failure, so a reader asks once,
// at its end. Keys match like names: in any case, with space, `-` and `_` alike.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <beset/base/name.hpp>
#include <beset/base/result.hpp>
#include <beset/detail/json/parser.hpp>
#include <beset/detail/json/paths.hpp>
#include <beset/detail/text/choices.hpp>
#include <beset/detail/util/suggest.hpp>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>

namespace beset::json {

/// A handle to one value, valid while its document lives. It may be absent: the value of a key that is not there.
class Value {
public:
    /// Steps through the elements of an array or the members of an object.
    class Iterator {
    public:
        Iterator(detail::DocumentData* data, std::uint32_t index) : data_{data}, index_{index} {}
        Value operator*() const { return {data_, index_}; }
        Iterator& operator++() {
            index_ = data_->entries[index_].end;
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        detail::DocumentData* data_;
        std::uint32_t index_;
    };

    struct Range {
        Iterator first, last;
        [[nodiscard]] Iterator begin() const { return first; }
        [[nodiscard]] Iterator end() const { return last; }
    };

    Value(detail::DocumentData* data, std::uint32_t index, bool present = true)
        : data_{data}, index_{index}, present_{present} {}

    /// Whether it is there.
    explicit operator bool() const { return present_; }
    [[nodiscard]] bool is(Type type) const { return present_ && entry().type == type; }
    /// The number of elements or members.
    [[nodiscard]] std::size_t size() const { return present_ ? entry().size : 0; }
    /// Its key, if it is a member of an object.
    [[nodiscard]] std::string_view key() const { return present_ ? std::string_view{entry().key} : ""; }
    /// Its JSON text, as it was written. Empty if it is absent.
    [[nodiscard]] std::string_view get_source_text() const {
        if (!present_) return {};
        return std::string_view{data_->text}.substr(entry().offset, entry().end_offset - entry().offset);
    }

    // These record a failure unless the value has the type asked for.

    [[nodiscard]] std::string_view string() const {
        return require(Type::string, "a string") ? std::string_view{entry().text} : "";
    }
    [[nodiscard]] bool boolean() const { return require(Type::boolean, "true or false") && entry().integer_value != 0; }
    [[nodiscard]] double number() const { return require(Type::number, "a number") ? entry().number : 0; }

    /// A whole number from `min_value` to `max_value`; `min_value` on failure.
    template <class T>
    [[nodiscard]] T integer(T min_value, T max_value) const {
        if (is(Type::number) && entry().is_integral && std::cmp_greater_equal(entry().integer_value, +min_value) &&
            std::cmp_less_equal(entry().integer_value, +max_value))
            return static_cast<T>(entry().integer_value);
        expected(fmt::format("a whole number from {} to {}", min_value, max_value));
        return min_value;
    }

    /// Which of `names` this string is; 0 on failure. `description` is their noun: "size".
    template <class Names>
    [[nodiscard]] std::size_t one_of(const Names& names, std::string_view description) const {
        return index_of(string(), names, description, false);
    }

    [[nodiscard]] Range elements() const { return children(require(Type::array, "a list")); }
    /// In the order written.
    [[nodiscard]] Range members() const { return children(require(Type::object, "an object")); }

    /// The member with exactly this key, or else the first whose key matches as a name. Absent if there is none, or if
    /// this is absent. It searches the whole object.
    [[nodiscard]] Value find(std::string_view name) const {
        Value match{data_, index_, false};
        if (!present_) return match;
        const std::uint64_t hash = name_hash(name);
        for (const Value member : members()) {
            if (member.entry().key_hash != hash) continue;
            if (member.key() == name) return member;
            if (!match) match = member;
        }
        return match;
    }

    /// The member with this key, which must be there.
    [[nodiscard]] Value at(std::string_view name) const {
        const Value member = find(name);
        if (!member) fail(make_error(Errc::missing_value, {"the key '", name, "' is missing"}));
        return member;
    }

    /// This object, which must have no other keys than `names`, and each in one spelling.
    template <class Names = std::initializer_list<std::string_view>>
    Value only(const Names& names) const {  // NOLINT(modernize-use-nodiscard)
        for (const Value member : members()) {
            member.index_of(member.key(), names, "key", true);
            if (!ok()) break;
            for (const Value earlier : Range{{data_, index_ + 1}, {data_, member.index_}}) {
                if (earlier.entry().key_hash == member.entry().key_hash) member.fail("this key is given twice");
            }
        }
        return *this;
    }

    /// "FILE:LINE:COLUMN: PATH", of the value or of its key. Of the parent, for an absent value.
    [[nodiscard]] BESET_COLD std::string format_location(bool of_key = false) const {
        const std::string path = data_->path(index_);
        const std::string location = data_->format_location(of_key ? entry().key_offset : entry().offset);
        return path.empty() ? location : fmt::format("{}: {}", location, path);
    }

    /// Records `error` at this location, unless the document has failed before.
    BESET_COLD void fail(const Error& error, bool at_key = false) const {
        if (ok())
            data_->first_error =
                make_error(error.code, {format_location(at_key), ": ", utf8::escape_controls(error.message)});
    }
    BESET_COLD void fail(std::string_view cause) const { fail(make_error(Errc::bad_value, {cause})); }

    /// Records "expected WHAT, not THIS".
    BESET_COLD void expected(std::string_view description) const {
        if (ok()) fail(make_error(Errc::bad_value, {"expected ", description, ", not ", describe_value()}));
    }

    /// Whether the whole document is still free of failures.
    [[nodiscard]] bool ok() const { return !data_->first_error; }

private:
    [[nodiscard]] const detail::DocumentEntry& entry() const { return data_->entries[index_]; }

    [[nodiscard]] bool require(Type type, std::string_view description) const {
        if (!is(type)) expected(description);
        return is(type);
    }

    [[nodiscard]] Range children(bool any) const {
        return {{data_, any ? index_ + 1 : 0}, {data_, any ? entry().end : 0}};
    }

    template <class Names>
    std::size_t index_of(std::string_view token, const Names& names, std::string_view description,
                         bool at_key) const {  // NOLINT(modernize-use-nodiscard)
        std::size_t index = 0;
        for (const std::string_view name : names) {
            if (same_name(name, token)) return index;
            ++index;
        }
        if (ok()) fail(unknown_among(token, names, description), at_key);
        return 0;
    }

    [[nodiscard]] std::string describe_value() const {
        if (!present_) return "nothing";
        switch (entry().type) {
            case Type::null: return "null";
            case Type::boolean: return entry().integer_value != 0 ? "true" : "false";
            case Type::number: return std::string{detail::truncate_utf8(entry().text)};
            case Type::string: return quote(detail::truncate_utf8(entry().text));
            case Type::array: return "a list";
            case Type::object: break;
        }
        return "an object";
    }

    detail::DocumentData* data_;
    std::uint32_t index_;
    bool present_;
};

/// The boolean member `key` of `object`; false if it is absent.
inline bool read_flag(Value object, std::string_view key) {
    const Value flag = object.find(key);
    return flag && flag.boolean();
}

/// The elements of a list that may be left out.
inline Value::Range optional_list(Value object, std::string_view key) {
    const Value list = object.find(key);
    return list ? list.elements() : Value::Range{{nullptr, 0}, {nullptr, 0}};
}

/// The contents of a file. Reading stops soon after `max_size` bytes, so a longer result may be incomplete.
inline Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_size) {
    errno = 0;
    std::ifstream file{path, std::ios::binary};
    const int open_error = errno;
    std::error_code ignored;
    const bool is_directory = std::filesystem::is_directory(path, ignored);
    if (!file || is_directory)
        return make_error(Errc::io,
                          {"cannot read ", quote_path(path), ": ", std::strerror(is_directory ? EISDIR : open_error)});
    std::string text;
    std::array<char, std::size_t{1} << 14> block{};
    while (file && text.size() <= max_size) {
        file.read(block.data(), block.size());
        text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad()) return make_error(Errc::io, {"cannot read ", quote_path(path)});
    return text;
}

/// A parsed file. It may have comments and a byte order mark, and may not repeat a key within an object.
class Document {
public:
    /// `name` identifies the text in error messages.
    static Result<Document> parse(std::string text, std::string name, Limits limits = {}, ExactKeys exact_keys = {}) {
        Document document;
        detail::DocumentData& data = *document.data_;
        data.name = std::move(name);
        data.text = std::move(text);
        detail::Parser{data, limits, exact_keys}.run();
        if (data.first_error) return *data.first_error;
        return document;
    }

    static Result<Document> read(const std::filesystem::path& path, Limits limits = {}, ExactKeys exact_keys = {}) {
        Result<std::string> text = read_file(path, limits.bytes);
        if (!text) return text.error();
        return parse(*std::move(text), path.string(), limits, exact_keys);
    }

    [[nodiscard]] Value root() const { return {data_.get(), 0}; }
    [[nodiscard]] const std::string& name() const { return data_->name; }

    /// Whether no accessor has failed.
    [[nodiscard]] bool ok() const { return !data_->first_error; }
    /// The first failure. Requires `!ok()`.
    [[nodiscard]] const Error& error() const {
        if (!data_->first_error) beset::detail::broken_precondition("error() of a document without one");
        return *data_->first_error;
    }
    /// Returns and clears the first error, for a reader that skips a bad record and goes on.
    std::optional<Error> take_error() { return std::exchange(data_->first_error, std::nullopt); }

private:
    Document() = default;

    std::unique_ptr<detail::DocumentData> data_ = std::make_unique<detail::DocumentData>();
};

}  // namespace beset::json
