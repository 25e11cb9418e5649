// A layer of C++ definitions refers to declared words by name. The checks need their indexes.
#pragma once

#include <beset/rules/tables.hpp>
#include <vector>

namespace beset::grammar::detail {

/// The index in `rules` of the declared word `name`; nothing unless `payload` can be one that it has.
inline std::optional<unsigned> find_declared_word(const Rules& rules, Payload payload, const char* name) {
    const Vocabulary& vocabulary = *rules.vocabulary;
    switch (payload) {
        case Payload::stat:
        case Payload::written_stat: return vocabulary.find_word(WordKind::stat, name);
        case Payload::budget:
        case Payload::permit: return find_name(vocabulary.permits, name);
        case Payload::damage_type: return vocabulary.find_word(WordKind::damage_type, name);
        case Payload::arg: return vocabulary.find_word(WordKind::argument, name);
        case Payload::input:
        case Payload::instance_flag: return vocabulary.find_word(WordKind::instance_flag, name);
        default: return std::nullopt;
    }
}

/// A copy of `layer` in which each node that names a declared word has the `value` that the compiler gives it.
inline std::vector<Node> link_declared_words(const Rules& rules, const Node& layer) {
    std::vector<Node> nodes{&layer, after(&layer)};
    for (Node& node : nodes) {
        if (node.text == nullptr) continue;
        Payload payload = get_info(node.op).payload;
        if (is_effect(node.op)) {
            const bool is_stat = find_declared_word(rules, Payload::stat, node.text).has_value();
            payload = is_stat ? Payload::stat : Payload::permit;
            node.aux = static_cast<std::uint8_t>(is_stat ? Scope::stats : Scope::permits);
        }
        const std::optional<unsigned> index = find_declared_word(rules, payload, node.text);
        if (!index) continue;
        node.value = is_effect(node.op) || node.op == Op::type_in ? static_cast<std::int64_t>(bit(*index))
                     : payload == Payload::input                  ? first_flag_input + *index
                                                                  : *index;
    }
    return nodes;
}

}  // namespace beset::grammar::detail
