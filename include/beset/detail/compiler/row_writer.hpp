// The compiler's pass in which each part's effects and hooks become rows, which are summarised in masks.
#pragma once

#include <beset/detail/compiler/linker.hpp>
#include <beset/detail/compiler/roll_classifier.hpp>
#include <beset/detail/compiler/sheet_comparison.hpp>

namespace beset::detail {

class RowWriter {
public:
    constexpr explicit RowWriter(Compilation& compilation)
        : out_{compilation}, classifier_{*compilation.roll_classes} {}

    constexpr bool write() {
        write_source(out_.summary.standing, out_.summary.condition_count, out_.summary.entry_count);
        for (std::uint32_t id = 0; id < out_.summary.condition_count && !out_.error; ++id)
            write_source(out_.conditions[id], id, id + 1);
        classifier_.write_tables();
        return !out_.error;
    }

private:
    /// Writes the rows of the entries from `first_id` up to `last_id`, ordered by `QueryKind`.
    constexpr void write_source(EffectSource& source, std::uint32_t first_id, std::uint32_t last_id) {
        if (first_id == last_id) return;
        Part* const first = out_.parts + out_.conditions[first_id].first_part;
        Part* const last =
            out_.parts + out_.conditions[last_id - 1].first_part + out_.conditions[last_id - 1].part_count;
        for (unsigned kind = 0; kind < query_kind_count; ++kind) {
            source.first_row[kind] = row_count_;
            for (Part* part = first; part != last; ++part) {
                // A standing rule has one part.
                if ((out_.conditions[part->condition].query_kinds >> kind & 1) != 0)
                    write_part(*part, first_id < out_.summary.condition_count ? first_id : part->condition,
                               static_cast<QueryKind>(kind));
            }
        }
        source.first_row[query_kind_count] = row_count_;
        for (const Part* part = first; part != last; ++part) source.masks.add(part->masks);
    }

    constexpr void write_part(Part& part, std::uint32_t root, QueryKind kind) {
        const Node* entry = out_.code + out_.conditions[part.condition].node;
        for (const Node *clause = entry + 1, *last = entry + entry->size; clause != last; clause += clause->size) {
            const bool is_of_kind = kind == QueryKind::event ? clause->op == Op::hook && !is_own_event(clause->value)
                                                             : clause->aux == index_of(kind) && is_effect(clause->op);
            if (!is_of_kind) continue;
            if (row_count_ == out_.capacities.rows) {
                out_.fail(problem::capacity_exceeded, out_.conditions[root].name, out_.conditions[root].name);
                return;
            }
            write_row(out_.rows[row_count_++], *clause, part, root, kind);
        }
    }

    constexpr void write_row(Row& row, const Node& clause, Part& part, std::uint32_t root, QueryKind kind) {
        const Part* parts = out_.parts + out_.conditions[root].first_part;
        row.subjects = kind == QueryKind::event ? get_filter_bit(static_cast<unsigned>(clause.value))
                                                : static_cast<std::uint64_t>(clause.value);
        row.node = out_.get_offset(clause);
        row.root = static_cast<ConditionId>(root);
        row.slot = static_cast<std::uint8_t>(&part - parts);
        row.owner = part.condition;
        row.op = clause.op;
        RollFilter filter{kind == QueryKind::event ? ~std::uint64_t{0} : row.subjects};
        for (const Part* ancestor = &part; ancestor != parts; ancestor = parts + ancestor->parent) {
            row.is_qualified |= ancestor->qualifier != 0;
            if (ancestor->qualifier != 0) filter.add_test(out_.code + ancestor->qualifier, true, out_.vocabulary.reach);
        }
        for (const Node *option = &clause + 1, *last = &clause + clause.size; option != last; option += option->size) {
            row.is_guarded |= option->op == Op::when;
            row.each |= option->op == Op::each;
            row.grouped |= option->op == Op::group;
            row.has_costs |= option->op == Op::choice || option->op == Op::pays || option->op == Op::with_uses;
            row.is_watcher |= option->op == Op::watch_radius;
            if (option->op == Op::priority) row.priority = get_priority(*option);
            if (option->op == Op::when) filter.add_test(option + 1, true, out_.vocabulary.reach);
        }
        add_to_masks(row, kind, filter, part.masks);
    }

    constexpr void add_to_masks(Row& row, QueryKind kind, RollFilter filter, EffectMasks& masks) {
        const bool is_unconditional = !row.is_qualified && !row.is_guarded;
        const std::uint64_t attacks = out_.vocabulary.attack_rolls;
        switch (kind) {
            case QueryKind::own_roll:
                row.is_presummed = row.op == Op::modify && is_unconditional && !row.grouped && attacks != 0 &&
                                   !out_.conditions[row.root].has_valued_parts && (row.subjects & attacks) == attacks &&
                                   row.root < out_.summary.condition_count &&
                                   reads_only(out_.code[row.node + 1], Reads::own_instance | Reads::random);
                if (row.is_presummed) masks.flags |= CacheFlags::presummed_row;
                if (!row.is_presummed) masks.own_roll_classes |= classifier_.classify(row.op, filter);
                return;
            case QueryKind::roll_against:
                filter.required_flags = Flags::mirrored(filter.required_flags);
                filter.excluded_flags = Flags::mirrored(filter.excluded_flags);
                masks.opposing_roll_classes |= classifier_.classify(row.op, filter);
                return;
            case QueryKind::damage_dealt:
            case QueryKind::damage_taken:
                masks.flags |= kind == QueryKind::damage_dealt ? CacheFlags::damage_dealt : CacheFlags::damage_taken;
                if ((get_info(row.op).targets & Targets::on_damage) != 0) masks.flags |= CacheFlags::damage_dice;
                return;
            case QueryKind::stat:
                masks.stats |= row.subjects;
                out_.summary.has_turn_stats |= row.is_qualified || !reads_only(out_.code[row.node], ~Reads::turn);
                return;
            case QueryKind::permit:
                if (has_bit(row.subjects, index_of(Permit::turn))) masks.flags |= CacheFlags::turn_start;
                (row.op == Op::forbid && is_unconditional ? masks.forbidden_permits : masks.conditional_permits) |=
                    row.subjects;
                return;
            case QueryKind::event: return add_hook(row, filter, masks);
        }
    }

    constexpr void add_hook(Row& row, const RollFilter& filter, EffectMasks& masks) {
        RulesSummary& summary = out_.summary;
        const Node& hook = out_.code[row.node];
        const bool is_standing = row.root >= summary.condition_count;
        row.event = static_cast<Event>(hook.value);
        if (row.is_guarded) row.precondition = find_precondition(hook);
        summary.hooked_events |= row.subjects;
        if (is_standing) {
            row.next_hook = summary.standing_hooks[lowest_bit(row.subjects)];
            summary.standing_hooks[lowest_bit(row.subjects)] = row_count_;
        }
        if (row.event == Event::dealing_damage) masks.flags |= CacheFlags::rider | CacheFlags::damage_dealt;
        if (row.event == Event::taking_damage) masks.flags |= CacheFlags::rider | CacheFlags::damage_taken;
        if (row.is_watcher) return add_watcher(row, filter);
        if (is_standing && row.event == Event::rolled && row.is_guarded && needs_argument(hook)) {
            summary.has_argument_hooks = true;
            return;
        }
        if (is_standing && row.event == Event::changed && row.precondition != 0) {
            summary.has_change_comparisons = true;
            return;
        }
        masks.events |= row.subjects;
        if ((row.subjects & get_event_bits(Event::turn_opening, Event::turn_start)) != 0)
            masks.flags |= CacheFlags::turn_start;
        if ((row.subjects & get_event_bits(Event::turn_end)) != 0) masks.flags |= CacheFlags::turn_end;
    }

    constexpr void add_watcher(const Row& row, const RollFilter& filter) {
        RulesSummary& summary = out_.summary;
        int& radius = summary.watch_radii[lowest_bit(row.subjects)];
        radius = greater(radius, static_cast<int>(find_child(out_.code[row.node], Op::watch_radius)[1].value));
        summary.watched_events |= row.subjects;
        if (row.event == Event::after_dice || row.event == Event::after_dice_against)
            summary.watched_roll_kinds |= filter.kinds;
        if (row.root >= summary.condition_count) {
            summary.standing_watched_events |= row.subjects;
            return;
        }
        out_.conditions[row.root].watched_events |= row.subjects;
    }

    /// The first test of the conjunction that guards `hook`.
    static constexpr const Node* find_first_test(const Node& hook) {
        const Node* test = find_child(hook, Op::when) + 1;
        while (test->op == Op::both) ++test;
        return test;
    }

    /// Whether the guard of `hook` fails for every request that has no argument.
    [[nodiscard]] constexpr bool needs_argument(const Node& hook) const {
        const Node* test = find_first_test(hook);
        return test->op == Op::arg_is &&
               test->aux != out_.vocabulary.args[static_cast<std::size_t>(test->value)].fallback;
    }

    [[nodiscard]] constexpr std::uint32_t find_precondition(const Node& hook) const {
        const Node* test = find_first_test(hook);
        return is_sheet_comparison(*test, out_.vocabulary) ? out_.get_offset(*test) : 0;
    }

    Compilation& out_;
    RollClassifier classifier_;
    std::uint32_t row_count_ = 0;
};

}  // namespace beset::detail
