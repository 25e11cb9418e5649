// Terminal output, with line wrapping and color.
#pragma once

#include <fmt/format.h>

#include <beset/script/runner.hpp>
#include <ostream>

#include "output_filter.hpp"

namespace beset::cli {

class Screen {
public:
    /// The parameter of each ANSI escape.
    enum class TextStyle : std::uint8_t { plain = 0, bold = 1, dim = 2, red = 31, green = 32, yellow = 33, cyan = 36 };

    Screen(std::ostream& out, bool color) : out_{out}, color_{color} {}

    /// Zero wraps nothing.
    void set_width(std::size_t width) { width_ = width; }

    /// A line that is too long goes on below its last column, which starts after two spaces.
    void line(std::string_view text, TextStyle style = TextStyle::plain) const {
        std::string rest{text};
        const std::size_t gap = rest.substr(0, width_ * 2 / 3).rfind("  ");
        const std::size_t indent = gap == std::string::npos ? 2 : script::count_characters(text.substr(0, gap + 2));
        while (width_ != 0 && script::count_characters(rest) >= width_) {
            const std::size_t cut = rest.find_last_of(" ,", width_ - 2);
            if (cut == std::string::npos || cut <= indent) break;
            put(rest.substr(0, rest[cut] == ',' ? cut + 1 : cut), style);
            rest.replace(0, lesser(rest.find_first_not_of(' ', cut + 1), rest.size()), indent, ' ');
        }
        put(rest, style);
    }

    static TextStyle get_style(const Record<CreatureId>& record) {
        switch (record.what) {
            case Happened::round_began:
            case Happened::turn_began: return TextStyle::bold;
            case Happened::damaged:
            case Happened::added_damage:
            case Happened::lost:
            case Happened::died: return TextStyle::red;
            case Happened::healed:
            case Happened::shielded:
            case Happened::revived: return TextStyle::green;
            case Happened::applied:
            case Happened::restacked:
            case Happened::removed:
            case Happened::notice: return TextStyle::yellow;
            default: return TextStyle::plain;
        }
    }

private:
    void put(const std::string& text, TextStyle style) const {
        const bool is_colored = color_ && style != TextStyle::plain;
        if (is_colored) OutputFilter::write_unfiltered(out_, fmt::format("\x1b[{}m", index_of(style)));
        out_ << text;
        if (is_colored) OutputFilter::write_unfiltered(out_, "\x1b[0m");
        out_ << '\n';
    }

    std::ostream& out_;
    bool color_;
    std::size_t width_ = 0;
};

}  // namespace beset::cli
