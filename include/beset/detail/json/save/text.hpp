// Serializes a save, and validates the text against the limits of the reader.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/save/creature_key_table.hpp>

namespace beset::json::detail {

inline constexpr ExactKeys host_keys{.root_member = "host"};

/// Each creature, each of its conditions and each line of sight starts a line.
inline bool is_multiline_in_save(std::size_t depth, std::string_view key, const Json& value) {
    const bool is_present_creature = depth == 2 && value.contains("sheet");
    return depth == 0 || key == "creatures" || key == "sights" || is_present_creature || key == "conditions";
}

/// The text of `root`, followed by the member "host" unless `host` is empty. Fails if the text could not be loaded.
inline Result<std::string> finish_save(const Json& root, const CreatureKeyTable& creature_keys,
                                       const std::string& host) {
    for (std::size_t i = 0; i < creature_keys.size(); ++i) {
        if (!utf8::is_valid(creature_keys[static_cast<CreatureId>(i)]))
            return make_error(Errc::bad_value, {fmt::format("the name of creature {} is not UTF-8", i)});
    }
    std::string text;
    dump_indented(text, root, is_multiline_in_save);
    if (!host.empty()) {
        const Result<Document> host_document =
            Document::parse(host, "host", {.depth = Limits{}.depth - 1}, {.everywhere = true});
        if (!host_document) return host_document.error();
        // The source text is inserted verbatim as the last member, so that `Save::host` returns the same bytes.
        text.insert(text.rfind('\n'), fmt::format(",\n  \"host\": {}", host_document->root().get_source_text()));
    }
    text += '\n';
    if (text.size() > Limits{}.bytes) return make_error(Errc::limit, {"a save can hold at most 16 MiB"});
    // A value and its separator take at least 2 bytes, so a shorter text is within the limit on values.
    if (text.size() / 2 >= Limits{}.values) {
        if (const Result<Document> document = Document::parse(text, "save", {}, host_keys); !document)
            return document.error();
    }
    return text;
}

}  // namespace beset::json::detail
