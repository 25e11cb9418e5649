// The compiler's last pass: the read set of each predicate that the engine keeps up to date. Those are the gates,
// `lasts_while` and `derived`. One that reads a stat or a permit also reads whatever the effects on it read.
#pragma once

#include <beset/detail/compiler/read_set.hpp>
#include <beset/detail/compiler/sheet_comparison.hpp>
#include <beset/detail/compiler/workspace.hpp>

namespace beset::detail {

class DependencyAnalyser {
public:
    constexpr explicit DependencyAnalyser(Compilation& compilation) : out_{compilation} {}

    constexpr void analyse() {
        write_masks();
        indirect_reads_ = add_indirect_reads(all_);
        if (indirect_reads_ != 0) write_masks();
        if (out_.summary.has_auras) add_aura_dependencies();
        out_.summary.predicate_stats = all_.stats;
        if (out_.summary.follows_turns)
            out_.summary.standing.masks.flags |= CacheFlags::turn_start | CacheFlags::turn_end;
        out_.summary.follows_sources = (indirect_reads_ & (Reads::remote | Reads::sight)) != 0 || reads_bystanders_;
        if (out_.summary.follows_sources) out_.summary.remote_reads = ~Reads::Mask{0};
    }

private:
    constexpr void write_masks() {
        RulesSummary& summary = out_.summary;
        for (ConditionInfo *info = out_.conditions, *end = info + summary.condition_count; info != end; ++info) {
            for (std::uint32_t index = info->first_clause; index < info->last_clause; ++index) {
                const Node& clause = out_.code[out_.clauses[index]];
                if (clause.op == Op::derived) add_derived_test(*info, clause);
                if (clause.op == Op::aura || clause.op == Op::zone) add_aura(clause);
                if (clause.op == Op::lasts_while) info->masks.duration_reads |= add_predicate(clause);
            }
            for (const Part *part = out_.parts + info->first_part, *last = part + info->part_count; part != last;
                 ++part) {
                if (part->gate != 0) info->masks.gate_reads |= add_predicate(out_.code[part->gate]);
            }
            const Reads::Mask reads = info->masks.duration_reads;
            if ((reads & Reads::source_state) != 0) summary.remote_reads |= reads & Reads::own_state;
            summary.follows_turns |= (reads & (Reads::space | Reads::sight)) != 0;
        }
    }

    constexpr void add_derived_test(ConditionInfo& info, const Node& clause) {
        out_.summary.standing.masks.derived_reads |= Reads::sheet | (add_predicate(clause) & ~Reads::own_instance);
        const Node& test = (&clause)[1];
        const bool is_first = find_child(out_.code[info.node], Op::derived) == &clause;
        info.derived_comparison = is_first && is_sheet_comparison(test, out_.vocabulary) ? out_.get_offset(test) : 0;
    }

    /// Membership depends on the clause, and on each `lasts_while` of the condition that it gives.
    constexpr void add_aura(const Node& clause) {
        add_membership_test(clause, Reads::source);
        for (const Node& given : children(out_.code[out_.conditions[clause.ref].node])) {
            if (given.op == Op::lasts_while) add_membership_test(given, 0);
        }
    }

    /// Membership is reviewed after any change to the emitter or the member but harm and healing, unless `test` reads
    /// those. `bystander_reads` are the reads of `test` that concern neither creature.
    constexpr void add_membership_test(const Node& test, Reads::Mask bystander_reads) {
        const Reads::Mask mask = ReadSet{}.add(test, out_.vocabulary).mask;
        membership_.add(test, out_.vocabulary);
        const auto reads_health = [&](const Node& node) {
            const auto index = static_cast<unsigned>(node.value);
            return node.op == Op::native || (get_info(node.op).payload == Payload::stat &&
                                             !out_.vocabulary.is_declared(static_cast<Stat>(index)) &&
                                             (has_bit(out_.vocabulary.usage.health_stats, index) ||
                                              out_.vocabulary.stats[index].role >= StatRole::shorthand));
        };
        if (contains_node(test, reads_health)) out_.summary.remote_reads |= Reads::sheet;
        out_.summary.follows_turns |= (mask & Reads::turn) != 0;
        reads_bystanders_ |= (mask & bystander_reads) != 0 || contains_node(test, is_neighbour_query);
    }

    /// Adds what membership reads through the effects on its stats and permits.
    constexpr void add_aura_dependencies() {
        membership_.mask = 0;
        const Reads::Mask mask = add_indirect_reads(membership_);
        out_.summary.remote_reads |= mask & Reads::sheet;
        out_.summary.follows_turns |= (mask & Reads::turn) != 0;
        reads_bystanders_ |= (mask & Reads::remote) != 0;
    }

    static constexpr bool is_neighbour_query(const Node& node) {
        return node.op == Op::any_near || node.op == Op::count_near;
    }

    /// Returns the read set of `test`, which is never empty.
    constexpr Reads::Mask add_predicate(const Node& test) {
        const ReadSet reads = ReadSet{}.add(test, out_.vocabulary);
        reads_bystanders_ |= (reads.mask & Reads::remote) != 0 && contains_node(test, is_neighbour_query);
        all_.stats |= reads.stats;
        all_.permits |= reads.permits;
        // An effect reads its own instance, its own source and the scene of the predicate.
        const Reads::Mask inherited = indirect_reads_ & (Reads::own_state | Reads::turn | Reads::remote);
        const Reads::Mask mask = Reads::instance | reads.mask | ((reads.stats | reads.permits) != 0 ? inherited : 0);
        out_.summary.follows_turns |= (mask & Reads::turn) != 0;
        return mask;
    }

    /// Extends `reads`, whose mask must be zero, with what the effects on its stats and permits read, and returns its
    /// mask. The closure works back from the predicates, so that it scans few effects.
    constexpr Reads::Mask add_indirect_reads(ReadSet& reads) const {
        for (ReadSet known; known.stats != reads.stats || known.permits != reads.permits;) {
            const ReadSet added{0, reads.stats & ~known.stats, reads.permits & ~known.permits};
            known = reads;
            add_effects(out_.summary.standing, added, reads);
            for (std::uint32_t id = 0; id < out_.summary.condition_count; ++id)
                add_effects(out_.conditions[id], added, reads);
        }
        return reads.mask | ((reads.mask & Reads::sight) != 0 ? Reads::remote : 0);
    }

    /// Adds to `reads` what the effects of `source` on `subjects` read, with the qualifiers on their paths.
    constexpr void add_effects(const EffectSource& source, const ReadSet& subjects, ReadSet& reads) const {
        const std::uint32_t first_permit_row = source.first_row[index_of(QueryKind::permit)];
        for (std::uint32_t index = source.first_row[index_of(QueryKind::stat)];
             index < source.first_row[index_of(QueryKind::event)]; ++index) {
            const Row& row = out_.rows[index];
            if ((row.subjects & (index < first_permit_row ? subjects.stats : subjects.permits)) == 0) continue;
            reads.add(out_.code[row.node], out_.vocabulary);
            const Part* parts = out_.parts + out_.conditions[row.root].first_part;
            for (unsigned slot = row.slot; slot != 0; slot = parts[slot].parent) {
                if (parts[slot].qualifier != 0) reads.add(out_.code[parts[slot].qualifier], out_.vocabulary);
            }
        }
    }

    Compilation& out_;
    ReadSet all_;  ///< The stats and permits that any predicate depends on. Its mask is that of the effects on them.
    ReadSet membership_;  ///< The same for the auras and zones.
    Reads::Mask indirect_reads_ = 0;
    bool reads_bystanders_ = false;  ///< A predicate reads creatures that are neither its bearer nor its source.
};

}  // namespace beset::detail
