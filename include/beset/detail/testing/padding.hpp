// Pads a ruleset so that all its conditions and rows have indices above 64.
#pragma once

#include <beset/rules/loaded.hpp>

namespace beset::testing::detail {

/// Compiles `rules` after `count` unused conditions, each with a row of every kind. The result must play identically.
inline Result<LoadedRules> pad_rules(const Rules& rules, unsigned count = 70) {
    const Vocabulary& vocabulary = *rules.vocabulary;
    const auto all_rolls = static_cast<std::int64_t>(~std::uint64_t{0} >> (64 - vocabulary.rolls.size()));
    const auto make_effect = [](Op op, Scope scope, std::int64_t subjects) {
        return beset::detail::node(op, subjects, index_of(scope));
    };
    std::vector<std::string> names(count);
    std::vector<Node> layer{beset::detail::node(Op::sequence)};
    for (unsigned i = 0; i < count; ++i) {
        names[i] = "conformance-padding-" + std::to_string(i);
        const std::size_t head_index = layer.size();
        layer.insert(layer.end(),
                     {beset::detail::named(Op::condition, names[i].c_str()),
                      make_effect(Op::auto_fail, Scope::own_rolls, all_rolls),
                      make_effect(Op::auto_fail, Scope::rolls_against, all_rolls),
                      make_effect(Op::zero, Scope::damage_taken, 1), make_effect(Op::zero, Scope::stats, 1),
                      make_effect(Op::forbid, Scope::permits, std::int64_t{1} << index_of(Permit::turn)),
                      beset::detail::node(Op::hook, index_of(Event::turn_end)), beset::detail::node(Op::kill)});
        layer[layer.size() - 2].size = 2;
        layer[head_index].size = static_cast<std::uint32_t>(layer.size() - head_index);
    }
    layer[0].size = static_cast<std::uint32_t>(layer.size());
    const Node* const layers[] = {layer.data(), rules.code};
    return LoadedRules::compile(vocabulary, rules.name, layers, rules.natives);
}

}  // namespace beset::testing::detail
