// Adds `use PACK` to the error for a name that a pack has.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/catalogue.hpp>

namespace beset::script::detail {

/// Whether `pack` declares `name`; or, unless `is_key`, has an entry, an action or a choice of that name.
inline bool has_pack_name(const Pack& pack, std::string_view name, bool is_key) {
    // A key such as `slots.1` or `uses.rage` has the name on either side of its dot.
    if (const std::size_t dot_index = name.find('.'); is_key && dot_index != std::string_view::npos)
        return has_pack_name(pack, name.substr(0, dot_index), true) ||
               has_pack_name(pack, name.substr(dot_index + 1), false);
    const auto is_match = [&](const Node& node) {
        const bool is_entry = node.op == Op::condition || node.op == Op::alias || node.op == Op::action;
        return (is_key ? node.op == Op::declare : is_entry || node.op == Op::ask) && same_name(node.text, name);
    };
    return std::any_of(pack.layers.begin(), pack.layers.end(),
                       [&](const Node* layer) { return std::any_of(layer, layer + layer->size, is_match); });
}

/// If `error` is from `NameSuggester::make_unknown_error`, names a pack of `catalogue` that has the unknown name and
/// that can be laid over `ruleset`. Only a pack that has the name is compiled.
BESET_COLD inline void add_pack_hint(Error& error, const Catalogue& catalogue, const Ruleset& ruleset) {
    if (error.code != Errc::unknown_name) return;
    for (const std::string_view noun : {"action", "condition", "feature", "choice", "key"}) {
        const std::string prefix = fmt::format("unknown {} '", noun);
        const std::size_t prefix_index = error.message.find(prefix);
        if (prefix_index == std::string::npos) continue;
        const std::size_t start = prefix_index + prefix.size();
        const std::size_t end = error.message.find('\'', start);
        if (end == std::string::npos) continue;
        const std::string name = error.message.substr(start, end - start);
        for (const Pack& pack : catalogue.packs()) {
            if (!has_pack_name(pack, name, noun == "key")) continue;
            const Result<Ruleset> combined = add_pack(ruleset, pack);
            if (!combined || combined->rules == ruleset.rules) continue;
            error.message.insert(end + 1, fmt::format(" (it needs the line 'use {}')", pack.name));
            return;
        }
    }
}

}  // namespace beset::script::detail
