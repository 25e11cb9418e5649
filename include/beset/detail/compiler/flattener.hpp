// The compiler's third pass: includes are flattened into parts, one for each path.
#pragma once

#include <beset/detail/compiler/linker.hpp>

namespace beset::detail {

class Flattener {
public:
    constexpr explicit Flattener(Compilation& compilation) : out_{compilation} {}

    constexpr bool flatten() {
        for (std::uint32_t id = 0; id < out_.summary.entry_count; ++id) {
            out_.conditions[id].first_part = part_count_;
            if (!add_part(out_.conditions[id], {0, 0, 0, static_cast<ConditionId>(id), 0, false})) return false;
        }
        for (std::uint32_t id = 0; id < out_.summary.condition_count; ++id) {
            if (!inherit_from_parts(out_.conditions[id])) return false;
        }
        return !out_.summary.has_auras || measure_aura_chains();
    }

private:
    constexpr bool add_part(ConditionInfo& root, const Part& part) {
        if (root.part_count == max_parts)
            return out_.fail("more than 32 parts, counting each path", root.name, root.name);
        if (part_count_ == out_.capacities.parts) return out_.fail(problem::capacity_exceeded, root.name, root.name);
        const std::uint8_t slot = root.part_count++;
        out_.parts[part_count_++] = part;
        const Node* entry = out_.code + out_.conditions[part.condition].node;
        for (const Node *clause = entry + 1, *last = entry + entry->size; clause != last; clause += clause->size) {
            if (clause->op != Op::includes) continue;
            for (unsigned ancestor = slot;; ancestor = out_.parts[root.first_part + ancestor].parent) {
                if (out_.parts[root.first_part + ancestor].condition == clause->ref)
                    return out_.fail("a cycle of includes through", clause->text, entry->text);
                if (ancestor == 0) break;
            }
            Part child{0, 0, 0, clause->ref, slot, part.qualified};
            if (const Node* value = find_child(*clause, Op::with_value)) {
                child.value = out_.get_offset(value[1]);
                root.has_valued_parts = true;
            }
            if (const Node* guard = find_child(*clause, Op::when)) {
                const bool is_always_present = clause->aux != 0;
                const bool is_gate = !is_always_present && reads_only(guard[1], Reads::own_state);
                (is_gate ? child.gate : child.qualifier) = out_.get_offset(guard[1]);
                child.qualified |= !is_gate && !is_always_present;
            }
            if (!add_part(root, child)) return false;
        }
        return true;
    }

    /// Parts share their root's instance, so the root takes what they take.
    constexpr bool inherit_from_parts(ConditionInfo& root) {
        std::uint32_t valued_parts = 0;
        std::uint32_t defaulted_inputs = 0;
        if (root.has_defaults && find_child(out_.code[root.node], Op::initial_value) != nullptr)
            defaulted_inputs |= value_inputs;
        if (root.has_defaults && find_child(out_.code[root.node], Op::initial_dc) != nullptr)
            defaulted_inputs |= get_input_bit(Input::dc);
        root.required &= ~defaulted_inputs;
        for (unsigned slot = 0; slot < root.part_count; ++slot) {
            const Part& part = out_.parts[root.first_part + slot];
            const ConditionInfo& info = out_.conditions[part.condition];
            const bool is_watched =
                !part.qualified && (info.own_events != 0 || part.condition == out_.summary.sustaining);
            root.all_parts |= 1U << slot;
            root.watched_parts |= (is_watched ? 1U : 0U) << slot;
            root.masks.conditions |= get_filter_bit(part.condition);
            root.masks.blocked_conditions |= info.masks.blocked_conditions;
            if (part.value != 0 || (slot != 0 && has_bit(valued_parts, part.parent))) valued_parts |= 1U << slot;
            const std::uint32_t inherited = has_bit(valued_parts, slot) ? ~value_inputs : ~0U;
            root.required |= info.required & inherited & ~defaulted_inputs;
            root.allowed |= info.allowed & inherited;
            root.masks.flags |= info.masks.flags & (CacheFlags::emitter | CacheFlags::zone);
            root.uses_scratch |= (info.reads & Reads::instance_scratch) != 0;
            if (root.default_tag == 0) root.default_tag = info.default_tag;
        }
        if (root.watched_parts != 0) root.masks.flags |= CacheFlags::watched_part;
        return has_one_tag(root) ||
               out_.fail("its parts take more than one of a type, a place, a stat, an ability and a skill", root.name,
                         root.name);
    }

    /// Sets each `aura_depth`, which grows without bound in a cycle.
    constexpr bool measure_aura_chains() {
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (ConditionInfo& root : std::span{out_.conditions, out_.summary.condition_count}) {
                const Node* longest = (root.masks.flags & CacheFlags::emitter) != 0 ? find_longest_aura(root) : nullptr;
                if (longest == nullptr || out_.conditions[longest->ref].aura_depth < root.aura_depth) continue;
                if (out_.conditions[longest->ref].aura_depth == max_aura_depth)
                    return out_.fail("a cycle of auras, or a chain of more than 8, through", longest->text, root.name);
                root.aura_depth = static_cast<std::uint8_t>(out_.conditions[longest->ref].aura_depth + 1);
                has_changed = true;
            }
        }
        return true;
    }

    /// The aura or zone among the parts of `root` whose condition has the greatest `aura_depth`.
    [[nodiscard]] constexpr const Node* find_longest_aura(const ConditionInfo& root) const {
        const Node* longest = nullptr;
        for (const Part& part : std::span{out_.parts + root.first_part, root.part_count}) {
            for (const Node& clause : children(out_.code[out_.conditions[part.condition].node])) {
                if (clause.op != Op::aura && clause.op != Op::zone) continue;
                if (longest == nullptr ||
                    out_.conditions[clause.ref].aura_depth > out_.conditions[longest->ref].aura_depth)
                    longest = &clause;
            }
        }
        return longest;
    }

    static constexpr unsigned max_aura_depth = 8;

    Compilation& out_;
    std::uint32_t part_count_ = 0;
};

}  // namespace beset::detail
