// JSON laid out for people: what fits on a line stays on one.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/json.hpp>
#include <cstdint>
#include <vector>

namespace beset::json {

/// A value to be written. Members keep the order in which they were added.
class Output {
public:
    static Output string(std::string_view text) { return {quote(text), 0}; }
    static Output number(std::int64_t value) { return {std::to_string(value), 0}; }
    static Output boolean(bool value) { return {value ? "true" : "false", 0}; }
    static Output list() { return {"[", ']'}; }
    static Output object() { return {"{", '}'}; }

    /// Adds an element to a list.
    Output& add(Output element) & {
        width_ += element.key_.size() + element.width_ + (items_.empty() ? 0 : 2);
        items_.push_back(std::move(element));
        return *this;
    }
    /// Adds a member to an object.
    Output& add(std::string_view key, Output value) & {
        value.key_ = fmt::format("{}: ", quote(key));
        return add(std::move(value));
    }
    Output add(Output element) && { return std::move(add(std::move(element))); }
    Output add(std::string_view key, Output value) && { return std::move(add(key, std::move(value))); }

    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] bool is_list() const { return closing_ == ']'; }

    /// The only element of a list or member of an object, if there is just one and it is no list; otherwise all of it.
    Output or_only_item() && {
        if (items_.size() != 1 || (is_list() && items_[0].is_list())) return std::move(*this);
        items_[0].key_.clear();
        return std::move(items_[0]);
    }

    /// Ends with a newline.
    [[nodiscard]] std::string text() const {
        std::string out;
        write(out, 0, false);
        return out += '\n';
    }

private:
    static constexpr std::size_t line_width = 118;

    Output(std::string text, char closing)
        : text_{std::move(text)}, closing_{closing}, width_{text_.size() + (closing != 0 ? 1U : 0U)} {}

    void write(std::string& out, std::size_t indent, bool flat) const {
        out.append(key_).append(text_);
        flat = flat || items_.empty() || (indent > 0 && indent + key_.size() + width_ <= line_width);
        for (const Output& item : items_) {
            if (&item != items_.data()) out += flat ? ", " : ",";
            if (!flat) out.append("\n").append(indent + 2, ' ');
            item.write(out, indent + 2, flat);
        }
        if (!flat) out.append("\n").append(indent, ' ');
        if (closing_ != 0) out += closing_;
    }

    std::string key_, text_;
    char closing_;
    std::size_t width_;  ///< On one line, without its key.
    std::vector<Output> items_;
};

}  // namespace beset::json
