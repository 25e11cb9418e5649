// Finds definitions and clauses that two rulesets both have, in an order that differs and can change play.
#pragma once

#include <beset/detail/grammar/ruleset_pair.hpp>
#include <set>

namespace beset::grammar::detail {

/// Two items that the rulesets have in opposite orders.
struct Inversion {
    const char* entry_name;
    std::array<Line, 2> lines;  ///< By side.
};

class OrderComparer {
public:
    /// `pair` must be of one system.
    explicit OrderComparer(RulesetPair& pair) : pair_{pair} {
        for (std::size_t side = 0; side < 2; ++side) {
            for (const Node& entry : children(*pair.get_rules(side).code)) {
                if (entry.op == Op::condition || entry.op == Op::rule) add_entry(side, entry);
            }
        }
    }

    /// Each pair that is adjacent in the first ruleset and inverted in the second. Any permutation has one.
    [[nodiscard]] std::vector<Inversion> find_inversions() {
        std::vector<Inversion> inversions;
        for (const auto& sequence : sequences_) {
            const std::vector<Match> matches = match_items(sequence.second);
            for (std::size_t index = 1; index < matches.size(); ++index)
                add_if_inverted(inversions, matches[index - 1], matches[index]);
        }
        return inversions;
    }

    /// The inversions of clauses that involve the entry `root` of the first ruleset, or one of its parts.
    [[nodiscard]] std::vector<Inversion> find_inversions(ConditionId root) {
        const Rules& rules = pair_.get_rules(0);
        std::set<ConditionId> parts;
        for (unsigned slot = 0; slot < rules[root].part_count; ++slot) parts.insert(rules.part(root, slot).condition);
        std::vector<Inversion> inversions;
        for (const auto& sequence : sequences_) {
            // The latest in the second ruleset so far: among all items, and among those of `parts`.
            const Match* latest = nullptr;
            const Match* latest_selected = nullptr;
            const std::vector<Match> matches = match_items(sequence.second);
            for (const Match& match : matches) {
                if (is_definition(match)) break;
                const bool is_selected = parts.contains(match[0]->holder);
                if (const Match* earlier = is_selected ? latest : latest_selected; earlier != nullptr)
                    add_if_inverted(inversions, *earlier, match, root);
                if (latest == nullptr || (*latest)[1] < match[1]) latest = &match;
                if (is_selected && (latest_selected == nullptr || (*latest_selected)[1] < match[1]))
                    latest_selected = &match;
            }
        }
        return inversions;
    }

private:
    struct Item {
        std::string identity;
        const Node* node;    ///< A clause, or a whole definition.
        ConditionId owner;   ///< The entry that defines it.
        ConditionId holder;  ///< The entry that it is reported under.
    };

    using Sequence = std::array<std::vector<Item>, 2>;
    using Match = std::array<const Item*, 2>;

    static bool is_definition(const Match& match) { return get_info(match[0]->node->op).category == OpCategory::entry; }

    /// The items that both sides have, in the order of the first. Equal items are matched in order.
    static std::vector<Match> match_items(const Sequence& sequence) {
        std::map<std::string_view, std::vector<const Item*>> unmatched;
        for (auto item = sequence[1].rbegin(); item != sequence[1].rend(); ++item)
            unmatched[item->identity].push_back(&*item);
        std::vector<Match> matches;
        for (const Item& item : sequence[0]) {
            std::vector<const Item*>& candidates = unmatched[item.identity];
            if (candidates.empty()) continue;
            matches.push_back({&item, candidates.back()});
            candidates.pop_back();
        }
        return matches;
    }

    void add_entry(std::size_t side, const Node& entry) {
        const Rules& rules = pair_.get_rules(side);
        const ConditionId id = find_entry(rules, entry.text);
        if (!pair_.is_common(side, id)) return;
        // Conditions make their repeat saves and expire in definition order. A refusal names the first rule to forbid,
        // and uses recharge in definition order.
        const auto is_recharge = [](const Node& node) { return node.op == Op::with_recharge; };
        const Item definition{normalize_name(entry.text), &entry, id, id};
        if (entry.op == Op::condition) sequences_["conditions"][side].push_back(definition);
        if (entry.op == Op::rule && (find_child(entry, Op::forbid) != nullptr || contains_node(entry, is_recharge)))
            sequences_["rules"][side].push_back(definition);
        for (const Node& clause : children(entry)) {
            for (const std::string& key : list_sequence_keys(side, clause, definition.identity))
                add_clause(key, side, clause, id, id);
        }
        // A tie within a group goes to the first part that is included.
        for (unsigned slot = 0; slot < rules[id].part_count; ++slot) {
            const ConditionId owner = rules.part(id, slot).condition;
            for (const Node& clause : children(get_entry(rules, owner))) {
                for (const std::string& key : list_group_keys(side, clause))
                    add_clause(key + " in " + definition.identity, side, clause, owner, id);
            }
        }
    }

    void add_clause(const std::string& key, std::size_t side, const Node& clause, ConditionId owner,
                    ConditionId holder) {
        // The scope of an effect is in `aux`, which its canonical text omits.
        const std::string identity = normalize_name(pair_.get_rules(side)[owner].name) + ' ' +
                                     std::to_string(clause.aux) + ' ' +
                                     pair_.identify_clause(side, clause, English::list_guards(clause));
        sequences_[key][side].push_back({identity, &clause, owner, holder});
    }

    /// One key for each subject. A roll's own effects and those against its target are applied together.
    [[nodiscard]] std::vector<std::string> list_subject_keys(std::size_t side, const Node& effect,
                                                             std::string_view prefix) const {
        const unsigned scope = effect.aux == index_of(Scope::rolls_against) ? index_of(Scope::own_rolls) : effect.aux;
        std::vector<std::string> keys;
        for (const Token* subject : pair_.get_english(side).lexicon().list_tokens(effect))
            keys.push_back(std::string{prefix} + ' ' + std::to_string(scope) + ' ' + normalize_name(subject->name));
        return keys;
    }

    [[nodiscard]] std::vector<std::string> list_group_keys(std::size_t side, const Node& clause) const {
        const Node* group = is_effect(clause.op) && !is_mark(clause.op) ? find_child(clause, Op::group) : nullptr;
        if (group == nullptr) return {};
        return list_subject_keys(side, clause, "group " + normalize_name(group->text));
    }

    /// The sequences in which the position of `clause` matters.
    [[nodiscard]] std::vector<std::string> list_sequence_keys(std::size_t side, const Node& clause,
                                                              const std::string& owner_name) const {
        if (clause.op == Op::offers || clause.op == Op::invites)
            return {"offers of " + owner_name, "action " + normalize_name((&clause)[1].text)};
        // Of two auras that are equally strong, the first gives its instance.
        if (clause.op == Op::aura || clause.op == Op::zone) return {"auras of " + owner_name};
        if (clause.op == Op::hook || clause.op == Op::inflicts) {
            const std::int64_t event = clause.op == Op::hook ? clause.value : index_of(Event::onset);
            const Node* priority = find_child(clause, Op::priority);
            return {"hook " + std::to_string(event) + ' ' +
                    std::to_string(priority != nullptr ? get_priority(*priority) : 0) +
                    (beset::detail::is_own_event(event) ? " of " + owner_name : "")};
        }
        std::vector<std::string> keys = list_group_keys(side, clause);
        if (const std::string_view order_class = pair_.get_order_class(clause); !order_class.empty()) {
            for (std::string& key : list_subject_keys(side, clause, order_class)) keys.push_back(std::move(key));
        }
        return keys;
    }

    [[nodiscard]] Line describe_clause(const Item& item, ConditionId heading_id) const {
        const English& english = pair_.get_english(0);
        Line line = english.describe_clause(*item.node);
        if (item.node->op == Op::offers || item.node->op == Op::invites)
            line.below = english.describe_action(item.node[1], false);
        if (item.owner != heading_id)
            line.text = std::string{"in "} + english.rules()[item.owner].name + ": " + line.text;
        return line;
    }

    /// `earlier` precedes `later` in the first ruleset.
    void add_if_inverted(std::vector<Inversion>& inversions, const Match& earlier, const Match& later,
                         ConditionId heading_id = no_id) {
        if (earlier[1] < later[1] || !reported_.emplace(earlier[0]->node, later[0]->node).second) return;
        if (heading_id == no_id) heading_id = earlier[0]->holder;
        const char* name = pair_.get_rules(0)[heading_id].name;
        if (is_definition(earlier)) {
            const std::string other_name = later[0]->node->text;
            inversions.push_back({name, {Line{"defined before " + other_name}, Line{"defined after " + other_name}}});
            return;
        }
        const Line first = describe_clause(*earlier[0], heading_id);
        const Line second = describe_clause(*later[0], heading_id);
        inversions.push_back(
            {name, {Line{"in this order:", {first, second}}, Line{"in this order:", {second, first}}}});
    }

    RulesetPair& pair_;
    std::map<std::string, Sequence> sequences_;
    std::set<std::pair<const Node*, const Node*>> reported_;
};

}  // namespace beset::grammar::detail
