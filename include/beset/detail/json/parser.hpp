// Turns nlohmann/json's stream of events into a flat list of values that remember where they were written.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <beset/base/name.hpp>
#include <beset/base/result.hpp>
#include <beset/detail/json/json.hpp>
#include <beset/detail/json/truncate.hpp>
#include <cmath>
#include <iterator>
#include <tuple>
#include <vector>

namespace beset::json {

enum class Type : std::uint8_t { null, boolean, number, string, array, object };

struct Limits {
    std::uint32_t bytes = 16U << 20U;
    std::uint32_t values = 1U << 21U;  ///< Bounds the memory that a file of tiny values takes.
    std::uint32_t depth = 64;          ///< Of lists and objects within each other.
};

/// The objects that hold another program's data. Their keys are duplicates only if they are equal byte for byte.
struct ExactKeys {
    bool everywhere = false;
    std::string_view root_member = {};  ///< If not empty, the objects in this member of the root.
};

namespace detail {

/// One value. What it contains follows it, up to `end`.
struct DocumentEntry {
    Type type{};
    bool is_integral = false;  ///< A number that `integer_value` holds exactly.
    std::uint32_t parent = 0, end = 0, size = 0;
    std::uint32_t position = 0;  ///< Among its siblings.
    std::uint32_t offset = 0, key_offset = 0;
    std::uint32_t end_offset = 0;  ///< Just past its last byte in the text.
    std::int64_t integer_value = 0;
    double number = 0;
    std::uint64_t key_hash = 0;
    std::string key;
    std::string text;  ///< A string's value, or a number as it was written.
};

struct DocumentData {
    std::string name, text;
    std::vector<DocumentEntry> entries;
    std::optional<Error> first_error;
    std::vector<std::uint32_t> line_starts;  ///< Filled when a location is first asked for.

    [[nodiscard]] std::uint32_t start() const { return text.starts_with("\xef\xbb\xbf") ? 3 : 0; }

    /// "FILE:LINE:COLUMN", counting characters.
    BESET_COLD std::string format_location(std::size_t offset) {
        constexpr std::ptrdiff_t max_counted_bytes =
            4096;  // Beyond it bytes are counted, so a location costs the same anywhere.
        if (line_starts.empty()) {
            line_starts.push_back(start());
            for (std::uint32_t i = 0; i < text.size(); ++i)
                if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) line_starts.push_back(i + 1);
        }
        offset = std::clamp<std::size_t>(offset, start(), text.size());
        const auto next = std::upper_bound(line_starts.begin(), line_starts.end(), offset);
        const char* first = text.data() + next[-1];
        const char* last = text.data() + offset;
        const auto continuation_count =
            std::count_if(first, first + (std::min)(last - first, max_counted_bytes),
                          [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) == 0x80; });
        return fmt::format("{}:{}:{}", utf8::escape_controls(name), next - line_starts.begin(),
                           last - first - continuation_count + 1);
    }

    /// Like "conditions.dazed.effects[0]"; empty for the root.
    [[nodiscard]] BESET_COLD std::string path(std::uint32_t index) const {
        if (index == 0) return {};
        const DocumentEntry& entry = entries[index];
        std::string out = path(entry.parent);
        if (entries[entry.parent].type == Type::array) return fmt::format("{}[{}]", out, entry.position);
        return out.append(out.empty() ? "" : ".").append(utf8::escape_controls(truncate_utf8(entry.key)));
    }
};

/// An iterator over the text that records how far nlohmann/json has read.
struct TrackingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* position;
    const char** read_position;

    reference operator*() const { return *position; }
    TrackingIterator& operator++() {
        *read_position = ++position;
        return *this;
    }
    bool operator==(const TrackingIterator&) const = default;
};

/// Fills a `DocumentData`. All but `run` is nlohmann/json's SAX interface.
class Parser {
public:
    Parser(DocumentData& data, Limits limits, ExactKeys exact_keys)
        : data_{data}, text_{data.text}, limits_{limits}, exact_keys_{exact_keys}, token_end_{data.start()} {}

    void run() {
        if (text_.size() > limits_.bytes) {
            data_.first_error = make_error(
                Errc::limit, {fmt::format("{}: larger than the limit of {} bytes", data_.name, limits_.bytes)});
            return;
        }
        const TrackingIterator first{text_.data(), &read_position_};
        const TrackingIterator last{text_.data() + text_.size(), &read_position_};
        // nlohmann/json takes a zero byte for the end of the text.
        if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos)
            fail(zero, Errc::bad_value, "a zero byte; the file must be UTF-8 text");
        else
            Json::sax_parse(first, last, this, Json::input_format_t::json, true, true);
    }

    bool null() {
        add(Type::null);
        return check_value_limit();
    }
    bool boolean(bool value) {
        add(Type::boolean).integer_value = value ? 1 : 0;
        return check_value_limit();
    }
    bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value), value); }
    bool number_unsigned(std::uint64_t value) {
        if (value <= INT64_MAX) return number_integer(static_cast<std::int64_t>(value));
        return add_number(static_cast<double>(value), std::nullopt);
    }
    bool number_float(double value, const std::string& /*text*/) {
        const bool is_integral = std::fabs(value) < 1e15 && std::floor(value) == value;
        return add_number(value, is_integral ? std::optional{static_cast<std::int64_t>(value)} : std::nullopt);
    }
    bool string(std::string& value) {
        add(Type::string).text = value;
        return check_value_limit();
    }
    static bool binary(Json::binary_t& /*value*/) { return false; }
    bool key(std::string& value) {
        key_offset_ = take_token();
        key_ = value;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(Type::object); }
    bool start_array(std::size_t /*size*/) { return open(Type::array); }
    bool end_array() {
        close();
        return true;
    }

    bool end_object() {
        const std::vector<DocumentEntry>& entries = data_.entries;
        const bool exact = has_exact_keys();
        const std::uint32_t object = close();
        keys_.clear();
        for (std::uint32_t i = object + 1; i < entries[object].end; i = entries[i].end)
            keys_.push_back({entries[i].key_hash, exact ? std::string_view{entries[i].key} : "", i});
        std::sort(keys_.begin(), keys_.end());
        const auto same = std::adjacent_find(keys_.begin(), keys_.end(), [](const MemberKey& a, const MemberKey& b) {
            return a.hash == b.hash && a.spelling == b.spelling;
        });
        if (same == keys_.end()) return true;
        const DocumentEntry& duplicate = entries[same[1].index];
        return fail(duplicate.key_offset, Errc::bad_value,
                    fmt::format("the key {} is given twice; first at {}", quote(truncate_utf8(duplicate.key)),
                                data_.format_location(entries[same->index].key_offset)));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
        const std::size_t next = next_token();
        if (data_.entries.empty() && next == text_.size()) return fail(next, Errc::bad_value, "the file is empty");
        const std::size_t before = text_.find_last_not_of(" \t\r\n", next - 1);
        if ((text_.substr(next, 1) == "}" || text_.substr(next, 1) == "]") && before < next && text_[before] == ',')
            return fail(before, Errc::bad_value, "not valid JSON: no comma may follow the last item");
        // Keeps the cause, without the library's prefix or its copy of the input, which may be long and not text.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        const bool whole_token = cause.starts_with("unexpected");
        return fail(whole_token ? next : position - 1, Errc::bad_value,
                    fmt::format("not valid JSON: {}", truncate_utf8(cause, 200)));
    }

private:
    struct MemberKey {
        std::uint64_t hash;
        std::string_view spelling;  ///< Empty where keys match as names.
        std::uint32_t index;

        bool operator<(const MemberKey& other) const {
            return std::tie(hash, spelling, index) < std::tie(other.hash, other.spelling, other.index);
        }
    };

    /// Of the innermost open object.
    [[nodiscard]] bool has_exact_keys() const {
        if (exact_keys_.everywhere) return true;
        return !exact_keys_.root_member.empty() && open_.size() > 1 &&
               same_name(data_.entries[open_[1]].key, exact_keys_.root_member);
    }

    bool fail(std::size_t offset, Errc code, std::string_view cause) {
        data_.first_error = make_error(code, {data_.format_location(offset), ": ", cause});
        return false;
    }

    bool check_value_limit() {
        return data_.entries.size() <= limits_.values ||
               fail(data_.entries.back().offset, Errc::limit,
                    fmt::format("more than the limit of {} values", limits_.values));
    }

    /// Where the token after the last one taken starts, past separators and comments.
    [[nodiscard]] std::size_t next_token() const {
        std::size_t position = token_end_;
        for (;;) {
            position = (std::min)(text_.find_first_not_of(" \t\r\n,:", position), text_.size());
            if (text_.substr(position, 2) == "//")
                position = text_.find_first_of("\r\n", position);
            else if (text_.substr(position, 2) == "/*")
                position = (std::min)(text_.find("*/", position + 2), text_.size()) + 2;
            else
                return position;
        }
    }

    std::uint32_t take_token() {
        const std::size_t start = next_token();
        token_end_ = static_cast<std::size_t>(read_position_ - text_.data());
        return static_cast<std::uint32_t>(start);
    }

    DocumentEntry& add(Type type) {
        DocumentEntry entry;
        entry.type = type;
        entry.offset = take_token();
        entry.key_offset = entry.offset;
        entry.end_offset = static_cast<std::uint32_t>(token_end_);
        entry.end = static_cast<std::uint32_t>(data_.entries.size() + 1);
        if (!open_.empty()) {
            entry.parent = open_.back();
            DocumentEntry& parent = data_.entries[entry.parent];
            entry.position = parent.size++;
            if (parent.type == Type::object) {
                entry.key_hash = name_hash(key_);
                entry.key = std::move(key_);
                entry.key_offset = key_offset_;
            }
        }
        return data_.entries.emplace_back(std::move(entry));
    }

    bool add_number(double value, std::optional<std::int64_t> integer_value) {
        DocumentEntry& entry = add(Type::number);
        // The lexer has read one character past a number.
        token_end_ = (std::min)(text_.find_first_not_of("0123456789+-.eE", entry.offset), text_.size());
        entry.end_offset = static_cast<std::uint32_t>(token_end_);
        entry.text = text_.substr(entry.offset, token_end_ - entry.offset);
        entry.number = value;
        entry.is_integral = integer_value.has_value();
        entry.integer_value = integer_value.value_or(0);
        return check_value_limit();
    }

    bool open(Type type) {
        const std::uint32_t offset = add(type).offset;
        open_.push_back(static_cast<std::uint32_t>(data_.entries.size() - 1));
        if (!check_value_limit()) return false;
        return open_.size() <= limits_.depth ||
               fail(offset, Errc::limit, fmt::format("nested deeper than the limit of {}", limits_.depth));
    }

    std::uint32_t close() {
        const std::uint32_t index = open_.back();
        take_token();
        open_.pop_back();
        data_.entries[index].end_offset = static_cast<std::uint32_t>(token_end_);
        data_.entries[index].end = static_cast<std::uint32_t>(data_.entries.size());
        return index;
    }

    DocumentData& data_;
    std::string_view text_;
    Limits limits_;
    ExactKeys exact_keys_;
    const char* read_position_ = text_.data();
    std::size_t token_end_;  ///< The end of the last token taken.
    std::vector<std::uint32_t> open_;
    std::vector<MemberKey> keys_;
    std::string key_;
    std::uint32_t key_offset_ = 0;
};

}  // namespace detail
}  // namespace beset::json
