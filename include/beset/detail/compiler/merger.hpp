// The compiler's first pass: layers of entries become one rulebook, and its names get ids.
#pragma once

#include <beset/detail/compiler/workspace.hpp>

namespace beset::detail {

class Merger {
public:
    constexpr explicit Merger(Compilation& compilation) : out_{compilation} {}

    constexpr bool merge(std::span<const Node* const> layers) {
        for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
            for (const Node& entry : children(*layers[layer])) {
                if (!add_draft(entry, layer)) return false;
            }
        }
        write_code();
        out_.summary.name_slot_count = out_.capacities.names;
        if (!assign_ids(Op::condition)) return false;
        out_.summary.condition_count = out_.summary.entry_count;
        if (!assign_ids(Op::rule)) return false;
        // Offered actions already have ids, so they are tried before a standing one of the same name.
        for (const Node& entry : children(*out_.code)) {
            if (entry.op == Op::action && !add_action(entry, no_id, false)) return false;
        }
        return true;
    }

private:
    constexpr bool add_draft(const Node& entry, std::uint32_t layer) {
        if (static_cast<std::uint64_t>(entry.value) == name_hash(""))
            return out_.fail("empty name", entry.text, entry.text);
        const bool is_action = entry.op == Op::action || entry.op == Op::drop_action;
        const bool is_repeatable = entry.op == Op::attribution || entry.op == Op::declare;
        const Namespace name_space = is_action                 ? Namespace::action
                                     : entry.op == Op::declare ? Namespace::declaration
                                     : is_repeatable           ? Namespace::attribution
                                                               : Namespace::condition;
        NameSlot& slot = out_.find_name_slot(out_.draft_names, name_space, entry);
        Draft* earlier = slot.name != nullptr ? out_.drafts + slot.id : nullptr;
        const bool is_defined = earlier != nullptr && earlier->node != nullptr;
        const bool is_drop = entry.op == Op::drop || entry.op == Op::drop_action;
        if (entry.op == Op::condition || entry.op == Op::amend) drop_aliased(entry, layer);

        if ((is_drop || entry.op == Op::amend) && !is_defined)
            return out_.fail(is_action ? problem::unknown_action : problem::unknown_condition, entry.text, entry.text);
        if (is_drop) {
            earlier->node = nullptr;
        } else if (entry.op == Op::amend) {
            out_.drafts[draft_count_] = {&entry, layer, 0, 0};
            out_.drafts[earlier->last_amendment].next_amendment = draft_count_;
            earlier->last_amendment = draft_count_++;
        } else if (!is_defined || !(is_repeatable || (earlier->layer < layer && is_fallback(entry)))) {
            if (is_defined && earlier->layer == layer) return out_.fail("duplicate name", entry.text, entry.text);
            if (earlier == nullptr) slot = make_name_slot(name_space, entry, draft_count_++);
            out_.drafts[slot.id] = {&entry, layer, 0, slot.id};
        }
        return true;
    }

    static constexpr bool is_fallback(const Node& entry) {
        for (const Node& clause : children(entry)) {
            if (clause.op == Op::trait && clause.value == index_of(Trait::fallback)) return true;
        }
        return false;
    }

    /// An alias replaces an earlier layer's entry of that name, unless an earlier layer refers to that entry. So a
    /// layer still compiles after the ruleset below it gains a condition.
    constexpr void drop_aliased(const Node& entry, std::uint32_t layer) {
        for (const Node *clause = &entry + 1, *last = after(&entry); clause != last; clause += clause->size) {
            if (clause->op != Op::alias || same_name(clause->text, entry.text)) continue;
            const NameSlot& slot = out_.find_name_slot(out_.draft_names, Namespace::condition, *clause);
            if (slot.name == nullptr) continue;
            Draft& aliased = out_.drafts[slot.id];
            if (aliased.layer < layer && !is_referenced_below(*clause, layer)) aliased.node = nullptr;
        }
    }

    /// Whether a clause in a layer below `layer` has the name of `name`.
    [[nodiscard]] constexpr bool is_referenced_below(const Node& name, std::uint32_t layer) const {
        for (const Draft& draft : std::span{out_.drafts, draft_count_}) {
            if (draft.node == nullptr || draft.layer >= layer || draft.node->op == Op::declare) continue;
            for (const Node *node = draft.node + 1, *last = after(draft.node); node != last; ++node) {
                if (node->text != nullptr && node->value == name.value && same_name(node->text, name.text)) return true;
            }
        }
        return false;
    }

    constexpr void write_code() {
        Node* output = out_.code + 1;
        for (const Draft *draft = out_.drafts, *end = draft + draft_count_; draft != end; ++draft) {
            if (draft->node == nullptr || draft->node->op == Op::amend) continue;
            Node* head = output++;
            *head = *draft->node;
            for (const Draft* piece = draft;; piece = out_.drafts + piece->next_amendment) {
                for (const Node *input = piece->node + 1, *last = after(piece->node); input != last;)
                    *output++ = *input++;
                if (piece->next_amendment == 0) break;
            }
            head->size = static_cast<std::uint32_t>(output - head);
        }
        out_.summary.node_count = static_cast<std::uint32_t>(output - out_.code);
        out_.code[0] = {nullptr, 0, out_.summary.node_count, 0, Op::sequence, 0};
    }

    constexpr bool add_name(const Node& name, std::uint32_t id, const char* within) {
        NameSlot& slot = out_.find_name_slot(out_.names, Namespace::condition, name);
        if (slot.name != nullptr) return out_.fail("duplicate name", name.text, within);
        slot = make_name_slot(Namespace::condition, name, id);
        return true;
    }

    /// `kind` is `Op::condition` or `Op::rule`.
    constexpr bool assign_ids(Op kind) {
        for (const Node *entry = out_.code + 1, *end = after(out_.code); entry != end; entry += entry->size) {
            if (entry->op != kind) continue;
            if (out_.summary.entry_count == max_conditions)
                return out_.fail("more than 4096 conditions and rules", entry->text, entry->text);
            const auto id = static_cast<ConditionId>(out_.summary.entry_count++);
            out_.conditions[id].name = entry->text;
            out_.conditions[id].node = out_.get_offset(*entry);
            if (!add_name(*entry, id, entry->text)) return false;
            for (const Node *clause = entry + 1, *last = entry + entry->size; clause != last; clause += clause->size) {
                if (clause->op == Op::alias && !add_name(*clause, id, entry->text)) return false;
                const bool is_invited = clause->op == Op::invites;
                if ((is_invited || clause->op == Op::offers) && !add_action(clause[1], id, is_invited)) return false;
            }
        }
        return true;
    }

    constexpr bool add_action(const Node& action, ConditionId owner, bool is_invited) {
        if (out_.summary.action_count == max_conditions)
            return out_.fail("more than 4096 actions", action.text, action.text);
        const auto id = static_cast<ActionId>(out_.summary.action_count++);
        ActionInfo& info = out_.actions[id];
        info.name = action.text;
        info.node = out_.get_offset(action);
        info.owner = owner;
        info.next = no_id;
        info.invited = is_invited;
        NameSlot& slot = out_.find_name_slot(out_.names, Namespace::action, action);
        if (slot.name == nullptr) {
            slot = make_name_slot(Namespace::action, action, id);
            return true;
        }
        ActionInfo* last = out_.actions + slot.id;
        while (last->next != no_id) last = out_.actions + last->next;
        last->next = id;
        return true;
    }

    Compilation& out_;
    std::uint32_t draft_count_ = 0;
};

}  // namespace beset::detail
