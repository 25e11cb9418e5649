// The keys with which one record of a rule file defines a further entry.
#pragma once

#include <beset/detail/grammar/form.hpp>

namespace beset::grammar {

struct ShorthandKey {
    const char* name;
    unsigned use;  ///< The bits of `Use` for the records that may have it.
    Op op;         ///< What its value is: an action, a condition, or the hooks of a feature.
    const char* english;
};

inline constexpr ShorthandKey shorthand_keys[] = {
    {"action", Use::condition | Use::rule, Op::action, "Defines the action of the same name"},
    {"leaves", Use::action, Op::condition, "Defines the condition of the same name"},
    {"triggers", Use::action, Op::hook, "The hooks of a feature, NAME-reaction, that those who list the action have"}};

/// Null if there is none.
constexpr const ShorthandKey* find_shorthand_key(std::string_view name) {
    for (const ShorthandKey& key : shorthand_keys) {
        if (same_name(key.name, name)) return &key;
    }
    return nullptr;
}

}  // namespace beset::grammar
