// Assigns each effect on rolls to a class, and writes the tables of `RollClasses`.
#pragma once

#include <beset/detail/compiler/effect_masks.hpp>

namespace beset::detail {

/// The rolls that an effect applies to, as far as tables can say.
struct RollFilter {
    std::uint64_t kinds = 0;
    std::uint32_t abilities = 0xffff;
    std::uint32_t required_flags = 0;
    std::uint32_t excluded_flags = 0;
    bool requires_source = false;  ///< The other creature must be the source of the instance.
    bool excludes_source = false;
    bool is_exact = true;  ///< No other test applies.

    /// Adds the requirement that `test` evaluates to `expected`.
    constexpr void add_test(const Node* test, bool expected, int reach) {
        const auto mask = static_cast<std::uint64_t>(expected ? test->value : ~test->value);
        if (test->op == Op::negate) {
            add_test(test + 1, !expected, reach);
        } else if (test->op == (expected ? Op::both : Op::either)) {
            add_test(test + 1, expected, reach);
            add_test(after(test + 1), expected, reach);
        } else if (test->op == Op::flag && test->value < RollClasses::flag_count) {
            (expected ? required_flags : excluded_flags) |= 1U << test->value;
        } else if (test->op == Op::other_is_source) {
            (expected ? requires_source : excludes_source) = true;
        } else if (test->op == Op::ability_in) {
            abilities &= static_cast<std::uint32_t>(mask);
        } else if (test->op == Op::roll_in) {
            kinds &= mask;
        } else if (test->op == Op::at_most && test[1].op == Op::distance && test[2].op == Op::number &&
                   test[2].value == reach) {
            (expected ? required_flags : excluded_flags) |= 1U << index_of(Flag::adjacent);
        } else {
            is_exact = false;
        }
    }

    friend constexpr bool operator==(const RollFilter&, const RollFilter&) = default;
};

class RollClassifier {
public:
    constexpr explicit RollClassifier(RollClasses& tables) : tables_{tables} {}

    /// The bit of the class of an effect `op` that applies where `filter` does.
    constexpr std::uint64_t classify(Op op, RollFilter filter) {
        filter.is_exact = filter.is_exact && is_mark(op);
        std::uint64_t& group = filter.requires_source ? tables_.source_dependent
                               : filter.is_exact      ? tables_.by_effect[EffectFlags::get_index(op)]
                                                      : tables_.uncached;
        for (std::uint64_t rest = group; rest != 0; rest &= rest - 1) {
            if (filters_[lowest_bit(rest)] == filter) return bit(lowest_bit(rest));
        }
        if (bit(class_count_) == RollClasses::overflow) return RollClasses::overflow;
        group |= bit(class_count_);
        if (filter.excludes_source) tables_.source_dependent |= bit(class_count_);
        filters_[class_count_] = filter;
        return bit(class_count_++);
    }

    constexpr void write_tables() {
        std::uint64_t requiring[RollClasses::flag_count]{};
        std::uint64_t excluding[RollClasses::flag_count]{};
        tables_.uncached |= RollClasses::overflow;
        add_class(RollClasses::overflow, ~std::uint64_t{0}, tables_.by_kind);
        add_class(RollClasses::overflow, 0xffff, tables_.by_ability);
        for (unsigned index = 0; index < class_count_; ++index) {
            add_class(bit(index), filters_[index].kinds, tables_.by_kind);
            add_class(bit(index), filters_[index].abilities, tables_.by_ability);
            add_class(bit(index), filters_[index].required_flags, requiring);
            add_class(bit(index), filters_[index].excluded_flags, excluding);
        }
        // Each of a table's six flags doubles it.
        for (unsigned flag = 0; flag < RollClasses::flag_count; ++flag) {
            std::uint64_t* table = tables_.by_flags[flag / 6];
            const unsigned size = 1U << flag % 6;
            if (size == 1) table[0] = ~std::uint64_t{0};
            for (unsigned index = 0; index < size; ++index) {
                table[size + index] = table[index] & ~excluding[flag];
                table[index] &= ~requiring[flag];
            }
        }
    }

private:
    /// Sets `class_bit` in the entries of `table` that `indexes` has a bit for.
    static constexpr void add_class(std::uint64_t class_bit, std::uint64_t indexes, std::uint64_t* table) {
        for (; indexes != 0; indexes >>= 1) *table++ |= (indexes & 1) != 0 ? class_bit : 0;
    }

    RollClasses& tables_;
    RollFilter filters_[64]{};
    unsigned class_count_ = 0;
};

}  // namespace beset::detail
