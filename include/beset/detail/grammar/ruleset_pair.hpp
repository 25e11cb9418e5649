// Matching the clauses of two rulesets of one system: which are the same clause, and whose order affects play.
#pragma once

#include <beset/detail/compiler/linker.hpp>
#include <beset/detail/grammar/case_enumerator.hpp>
#include <beset/text/rules/description.hpp>
#include <map>

namespace beset::grammar::detail {

using TestList = std::vector<const Node*>;

/// Two rulesets, as sides 0 and 1.
class RulesetPair {
public:
    RulesetPair(const Rules& first, const Rules& second) : english_{English{first}, English{second}} {
        for (const Rules* rules : {&first, &second}) {
            for (const Node& node : std::span{rules->code, rules->node_count}) {
                if (node.op == Op::widen_critical && ((&node)[1].op != Op::number || (&node)[1].value < 0))
                    narrowed_rolls_ |= node.value;
            }
        }
    }

    [[nodiscard]] const English& get_english(std::size_t side) const { return english_[side]; }
    [[nodiscard]] const Rules& get_rules(std::size_t side) const { return english_[side].rules(); }
    [[nodiscard]] CanonicalWriter get_writer(std::size_t side) const { return CanonicalWriter{english_[side]}; }
    [[nodiscard]] bool is_same_system() const {
        return get_rules(0).vocabulary->get_system() == get_rules(1).vocabulary->get_system();
    }

    /// Whether the other side has an entry with the primary name of the entry `id`.
    [[nodiscard]] bool is_common(std::size_t side, ConditionId id) const {
        const char* name = get_rules(side)[id].name;
        const ConditionId other_id = find_entry(get_rules(1 - side), name);
        return other_id != no_id && same_name(get_rules(1 - side)[other_id].name, name);
    }

    /// Equal for effects on one subject that do not commute with each other; empty if `effect` commutes with all.
    /// Groups are not considered.
    [[nodiscard]] std::string_view get_order_class(const Node& effect) const {
        switch (effect.op) {
            case Op::replace: return "replace";
            case Op::scale:
            case Op::scale_up: return "scale";
            case Op::widen_critical: return (narrowed_rolls_ & effect.value) != 0 ? "widen" : "";
            case Op::modify: return effect.aux != index_of(Scope::stats) && may_roll_dice((&effect)[1]) ? "dice" : "";
            default: return {};
        }
    }

    /// Equal for two clauses only if they do the same under equivalent `tests`. Subjects are not considered.
    [[nodiscard]] std::string identify_clause(std::size_t side, const Node& clause, const TestList& tests) {
        const std::string text = get_writer(side).write_node(clause);
        GuardSet& guards = guards_by_clause_[text];
        const auto [entry, is_new] = guards.class_by_text.try_emplace(get_writer(side).write_guards(tests));
        if (is_new) entry->second = classify_guard(guards.representatives, {side, tests, !is_effect(clause.op)});
        return std::to_string(entry->second) + ' ' + text;
    }

private:
    /// A guard is tested for equivalence with this many earlier ones, which keeps the cost linear.
    static constexpr std::size_t max_guard_comparisons = 16;

    struct SideGuard {
        std::size_t side;
        TestList tests;
        bool has_several_types;  ///< See `CaseEnumerator`.
    };

    struct GuardSet {
        std::map<std::string, std::size_t> class_by_text;
        std::vector<SideGuard> representatives;
    };

    [[nodiscard]] bool is_equivalent(const SideGuard& first, const SideGuard& second) const {
        CaseEnumerator cases;
        cases.has_several_types = first.has_several_types;
        const Formula first_formula = cases.add(first.tests, english_[first.side]);
        const Formula second_formula = cases.add(second.tests, english_[second.side]);
        return !cases.has_case([&] { return cases.evaluate(first_formula) != cases.evaluate(second_formula); })
                    .value_or(true);
    }

    /// The index of an equivalent representative, which is `candidate` itself if there was none.
    std::size_t classify_guard(std::vector<SideGuard>& representatives, const SideGuard& candidate) const {
        for (std::size_t index = 0; index < lesser(representatives.size(), max_guard_comparisons); ++index) {
            if (is_equivalent(representatives[index], candidate)) return index;
        }
        representatives.push_back(candidate);
        return representatives.size() - 1;
    }

    std::array<English, 2> english_;
    std::map<std::string, GuardSet> guards_by_clause_;
    /// The rolls whose critical range some effect may narrow. That sum is clamped at 0 after each term.
    std::int64_t narrowed_rolls_ = 0;
};

}  // namespace beset::grammar::detail
