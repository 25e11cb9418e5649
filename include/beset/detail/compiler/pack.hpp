// Packs: rules that lie over a ruleset at run time, and the names of the form `BASE+PACK`.
#pragma once

#include <beset/detail/compiler/unknown.hpp>
#include <beset/rules/loaded.hpp>

namespace beset {

/// Describes a pack without compiling it. What it points to must outlive it.
struct Pack {
    const char* name = "";                ///< As it follows `+` in the name of a ruleset.
    const char* default_base = "";        ///< The ruleset under the pack where its name stands alone.
    std::span<const Node* const> layers;  ///< The rulebooks that `lay_over` adds.
    /// Compiles `base` with the pack over it.
    Result<LoadedRules> (*lay_over)(const Rules& base) = nullptr;

    /// Whether `rules` were built on the pack, which is so if they declare each word that it declares.
    [[nodiscard]] bool is_part_of(const Rules& rules) const {
        bool has_declaration = false;
        for (const Node* layer : layers) {
            for (const Node& entry : children(*layer)) {
                if (entry.op != Op::declare) continue;
                if (!has_entry(*rules.code, Op::declare, entry.text)) return false;
                has_declaration = true;
            }
        }
        return has_declaration;
    }

private:
    static bool has_entry(const Node& layer, Op op, std::string_view entry_name) {
        for (const Node& entry : children(layer)) {
            if (entry.op == op && same_name(entry.text, entry_name)) return true;
        }
        return false;
    }
};

/// Null if none of `packs` is called `name`.
inline const Pack* find_pack(std::span<const Pack> packs, std::string_view name) {
    for (const Pack& pack : packs) {
        if (same_name(pack.name, name)) return &pack;
    }
    return nullptr;
}

/// A name such as `srd52+abilities`, split.
struct RulesName {
    std::string_view base;           ///< A ruleset or a rule file.
    std::vector<const Pack*> packs;  ///< Earliest first.
};

/// Removes each trailing `+PACK` from `name`. The name of a pack alone has that pack's `default_base`.
inline RulesName split_rules_name(std::string_view name, std::span<const Pack> packs) {
    RulesName result{name, {}};
    for (;;) {
        const std::size_t plus_index = result.base.rfind('+');
        const bool has_plus = plus_index != std::string_view::npos;
        const std::string_view suffix = has_plus ? result.base.substr(plus_index + 1) : result.base;
        const Pack* pack = suffix.find_first_of("./\\") == std::string_view::npos ? find_pack(packs, suffix) : nullptr;
        if (pack == nullptr) return result;
        result.packs.insert(result.packs.begin(), pack);
        result.base = has_plus ? result.base.substr(0, plus_index) : pack->default_base;
        if (!has_plus) return result;
    }
}

}  // namespace beset
