// What a tree of nodes reads, from `op_info`.
#pragma once

#include <beset/rules/node.hpp>
#include <beset/rules/situation.hpp>

namespace beset::detail {

struct ReadSet {
    Reads::Mask mask = 0;
    std::uint64_t stats = 0;  ///< Those that it reads as effects leave them.
    std::uint64_t permits = 0;

    /// Adds what `tree` reads. Its payloads must have been validated against `vocabulary`.
    constexpr ReadSet& add(const Node& tree, const Vocabulary& vocabulary) {
        for (const Node *node = &tree, *last = node + tree.size; node != last; ++node) {
            const OpInfo& info = op_info[static_cast<unsigned>(node->op)];
            // `0 < raises` does not depend on the exact total.
            const bool is_raise_test = node->op == Op::raises && node - &tree >= 2 && node[-2].op == Op::less &&
                                       node[-1].op == Op::number && node[-1].value == 0;
            mask |= is_raise_test ? Reads::outcome : info.reads;
            if ((info.reads & Reads::sight) != 0) permits = all;
            if (info.payload != Payload::none) add_payload(*node, info, vocabulary);
        }
        return *this;
    }

private:
    static constexpr std::uint64_t all = ~std::uint64_t{0};

    constexpr void add_payload(const Node& node, const OpInfo& info, const Vocabulary& vocabulary) {
        const auto index = static_cast<unsigned>(node.value);
        const bool is_stat = info.payload == Payload::stat;
        if (info.payload == Payload::role && index == index_of(Role::source)) mask |= Reads::source;
        if (info.payload == Payload::role && index >= index_of(Role::other)) mask |= Reads::other;
        if (node.op == Op::budget_left || node.op == Op::uses_left) stats = all;
        if (info.payload == Payload::flag && spatial_flags.has(static_cast<Flag>(index))) mask |= Reads::space;
        // A system's own numbers may follow its budgets.
        if (is_stat && vocabulary.stats[index].role >= StatRole::derived) mask |= Reads::turn;
        if ((info.reads & (Reads::conditions | Reads::stat_effects)) == 0 ||
            !(is_stat || info.payload == Payload::permit))
            return;
        (is_stat ? stats : permits) |= bit(index);
        // A system may compute a derived stat, or what is left of a budget, from any stat or permit.
        if (is_stat ? vocabulary.stats[index].role == StatRole::derived : (info.reads & Reads::turn) != 0) {
            stats = all;
            permits = all;
        }
    }
};

/// Whether everything that `tree` reads is among `allowed`.
constexpr bool reads_only(const Node& tree, Reads::Mask allowed) {
    for (const Node *node = &tree, *last = node + tree.size; node != last; ++node) {
        if ((op_info[static_cast<unsigned>(node->op)].reads & ~allowed) != 0) return false;
    }
    return true;
}

}  // namespace beset::detail
