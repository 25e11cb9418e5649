// The licence notices of a ruleset, formatted to follow a description or a graph.
#pragma once

#include <beset/detail/grammar/outline.hpp>
#include <beset/rules/tables.hpp>

namespace beset {

/// The notices of `rules` and of all that it extends, earliest layer first.
inline std::vector<std::string_view> get_attributions(const Rules& rules) {
    std::vector<std::string_view> notices;
    for (const Node& entry : children(*rules.code)) {
        if (entry.op == Op::attribution) notices.emplace_back(entry.text);
    }
    return notices;
}

/// A section that starts with a blank line; empty if `rules` has no notices.
inline std::string format_attributions(const Rules& rules, Markup markup = Markup::plain) {
    const bool is_markdown = markup == Markup::markdown;
    std::string section;
    for (const std::string_view notice : get_attributions(rules)) {
        if (section.empty()) section = is_markdown ? "\n## Notices\n" : "\nNotices\n=======\n";
        section += (is_markdown ? "\n> " : "\n") + grammar::escaped(notice, markup) + '\n';
    }
    return section;
}

/// One Mermaid comment for each notice.
inline std::string format_attribution_comments(const Rules& rules) {
    std::string comments;
    for (const std::string_view notice : get_attributions(rules)) {
        comments += "%% ";
        for (const char character : grammar::escaped(notice, Markup::plain)) {
            // Mermaid parses `%%{` as a directive, even inside a comment.
            if (character == '%' && comments.back() == '%') comments += ' ';
            comments += character;
        }
        comments += '\n';
    }
    return comments;
}

}  // namespace beset
