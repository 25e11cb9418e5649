// Nested lines of prose, and how they are printed.
#pragma once

#include <beset/detail/grammar/tree_builder.hpp>

namespace beset {

/// The format of a description: plain text, or Markdown with its special characters escaped.
enum class Markup : std::uint8_t { plain, markdown };

namespace grammar {

struct Line {
    std::string text;
    std::vector<Line> below = {};
};

using Lines = std::vector<Line>;

/// `text` on one line, where no character of it is markup.
inline std::string escaped(std::string_view text, Markup markup) {
    std::string out;
    for (const char c : text) {
        const bool opens_block = out.empty() && (c == '-' || c == '+' || c == '=');
        const bool numbers_list =
            (c == '.' || c == ')') && !out.empty() && out.find_first_not_of("0123456789") == std::string::npos;
        if (markup == Markup::markdown &&
            (opens_block || numbers_list || std::string_view{"\\`*_[]<>#|&~$"}.find(c) != std::string_view::npos))
            out += '\\';
        out += is_control(c) ? ' ' : c;
    }
    return out;
}

inline std::string capitalize(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

/// As a bulleted list.
inline void print_lines(std::string& out, const Lines& lines, Markup markup, std::size_t indent = 0) {
    for (const Line& line : lines) {
        const bool open =
            line.text.empty() || std::string_view{".:!?"}.find(line.text.back()) == std::string_view::npos;
        out.append(indent, ' ').append("- ").append(escaped(capitalize(line.text), markup));
        out += !open ? "\n" : line.below.empty() ? ".\n" : ":\n";
        print_lines(out, line.below, markup, indent + 2);
    }
}

/// "a", "a or b", "a, b or c".
inline std::string join_list(const std::vector<std::string>& items, std::string_view last) {
    std::string out;
    for (std::size_t i = 0; i < items.size(); ++i)
        out.append(i == 0 ? "" : i + 1 < items.size() ? ", " : last).append(items[i]);
    return out;
}

/// `text` in lower case and without the separators of names, for comparison.
inline std::string fold_text(std::string_view text) {
    std::string out;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == ' ' || c == '_' ||
            (c == '-' && i > 0 && text[i - 1] != ' ' && text[i - 1] != '(' && text[i - 1] != '/'))
            continue;
        out += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return out;
}

}  // namespace grammar
}  // namespace beset
