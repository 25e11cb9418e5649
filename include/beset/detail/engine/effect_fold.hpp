// The one fold of effects: collect the rows that apply to a query, then combine them into modifiers or a number. With
// `reasons` it also lists what contributed, so an explanation cannot differ from its answer.
#pragma once

#include <beset/detail/engine/expressions.hpp>
#include <beset/detail/engine/limits.hpp>

namespace beset::detail {

/// Calls `visit(row, instance)` for each row of `kind` about one of `subjects`: the standing rules', then each
/// instance's. The row's part may be out of force.
template <class Id, unsigned Capacity, class Visit>
BESET_INLINE void visit_rows(const Rules& rules, const Conditions<Id, Capacity>& conditions, QueryKind kind,
                             std::uint64_t subjects, Visit visit) {
    const Row* const rows = rules.rows;
    const EffectSource* source = &rules.standing;
    const Instance<Id>* instance = &no_instance<Id>;
    for (const Instance<Id>* next = conditions.begin();; instance = next++) {
        const Row* const last = rows + source->first_row[index_of(kind) + 1];
        for (const Row* row = rows + source->first_row[index_of(kind)]; row != last; ++row) {
            if ((row->subjects & subjects) != 0) [[unlikely]]
                visit(*row, *instance);
        }
        if (next == conditions.end()) return;
        source = &rules[next->id()];
    }
}

/// Whether each `test` (`&Part::gate` or `&Part::qualifier`) on the path to `row` holds.
template <class System, class View>
BESET_OUTLINE bool test_path(const Evaluator<System, View>& evaluator, const Row& row, std::uint32_t Part::*test,
                             const EvaluationContext<IdOf<View>>& context) {
    const Rules& rules = evaluator.rules();
    for (unsigned slot = row.slot; slot != 0; slot = rules.part(row.root, slot).parent) {
        const std::uint32_t node = rules.part(row.root, slot).*test;
        if (node == 0) continue;
        // The test belongs to the part that includes this one, which may have another value.
        EvaluationContext<IdOf<View>> outer = context;
        if (rules[row.root].has_valued_parts) outer.slot = rules.part(row.root, slot).parent;
        if (evaluator.evaluate(rules.code + node, outer) == 0) return false;
    }
    return true;
}

/// The advantage and disadvantage that a request itself gives.
constexpr EffectFlags get_requested_flags(Flags flags) {
    return EffectFlags{}
        .set(Op::advantage, flags.has(Flag::with_advantage))
        .set(Op::disadvantage, flags.has(Flag::with_disadvantage));
}

/// The index of a creature's bit in `CreatureCache::sources`. Different ids may share one.
template <class Id>
constexpr unsigned get_source_index(Id id) {
    return static_cast<unsigned>(label(id)) % 64;
}

/// What selects a roll's effects from the creatures' caches. It depends on no creature.
struct RollMatch {
    std::uint64_t classes = 0;
    std::uint64_t kind_bit = 0;  ///< Zero if no cache can answer.
    EffectFlags requested_flags = {};
};

template <class Id>
BESET_INLINE RollMatch match_roll(const Rules& rules, const Scene<Id>& scene) {
    return {rules.roll_classes->match(scene.kind, scene.ability, scene.flags),
            scene.ignoring == no_id ? bit(scene.kind.index) : 0, get_requested_flags(scene.flags)};
}

/// Added dice are rolled before subtracted ones.
BESET_OUTLINE constexpr Dice order_added_first(const Dice& dice) {
    Dice ordered{dice.flat};
    for (const bool subtracted : {false, true}) {
        for_each_summand(dice, [&](const Dice& summand) {
            if (is_first_term_subtracted(summand) == subtracted) (void)DiceEditor{ordered}.add_terms(summand);
        });
    }
    return ordered;
}

/// Halving comes before doubling, and zero overrides both.
constexpr std::int64_t apply_flags(EffectFlags flags, std::int64_t number) {
    if (flags.bits == 0) return number;
    if (flags.has(Op::halve)) number >>= 1;
    return flags.has(Op::zero) ? 0 : flags.has(Op::twice) ? 2 * number : number;
}

/// Turns the dice that an effect adds to damage into a number. It borrows a function of the dice and the row.
class DiceResolver {
public:
    template <class Function>
    BESET_INLINE explicit DiceResolver(const Function& function)
        : function_{&function}, call_{[](const void* erased, const Dice& dice, const Row& row) -> int {
              return (*static_cast<const Function*>(erased))(dice, row);
          }} {}

    int operator()(const Dice& dice, const Row& row) const { return call_(function_, dice, row); }

private:
    const void* function_;
    int (*call_)(const void*, const Dice&, const Row&);
};

/// One query. Call `collect` for each creature in it, then one of the `combine` functions.
template <GameSystem System, WorldView View>
class EffectFold {
    using Id = IdOf<View>;

public:
    /// `subject` is the index of the roll kind, stat or permit. `reasons` may be null.
    BESET_INLINE EffectFold(const Evaluator<System, View>& evaluator, unsigned subject, EffectFlags flags,
                            Contributions<Id>* reasons)
        : evaluator_{evaluator}, rules_{evaluator.rules()}, reasons_{reasons}, flags_{flags}, subject_{subject} {}

    /// Adds the effects of `scene.bearer`. `scene` must outlive the fold.
    BESET_OUTLINE void collect(QueryKind kind, const Scene<Id>& scene) {
        visit_rows(rules_, evaluator_.conditions(scene.bearer), kind, bit(subject_),
                   [&](const Row& row, const Instance<Id>& instance) {
                       if (instance.in_force(row.slot) || reasons_ != nullptr) add_row(row, instance, scene);
                   });
    }

    /// Adds `row` if its tests hold. One whose part is out of force is only listed, as suppressed.
    BESET_INLINE void add_row(const Row& row, const Instance<Id>& instance, const Scene<Id>& scene) {
        const bool is_flag = is_mark(row.op);
        const bool is_in_force = instance.in_force(row.slot);
        if (is_flag && is_in_force && flags_.has(row.op) && (reasons_ == nullptr || is_listed(row, scene))) return;
        if (row.is_guarded || row.is_qualified || scene.ignoring != no_id || !is_in_force) {
            if (!test_row(row, make_context(scene, instance, row.slot, subject_))) return;
        }
        if (is_flag && is_in_force) flags_.set(row.op);
        if (!is_flag || reasons_ != nullptr)
            matches_.emplace(&row, &instance, &scene, is_in_force ? Standing::counted : Standing::suppressed);
    }

    BESET_INLINE EffectFlags combine_flags() {
        if (reasons_ != nullptr) list_reasons();
        return flags_;
    }

    /// Gives each effect on rolls its meaning. `modifiers` must be empty.
    BESET_OUTLINE void combine_modifiers(Modifiers& modifiers) {
        if (matches_.size() > 1) rank_matches();
        for (const MatchedEffect& match : matches_) {
            if (match.standing != Standing::counted) continue;
            switch (match.row->op) {
                case Op::modify: add_operand(modifiers.added, match); break;
                case Op::boost_dice: modifiers.boost = add_clamped(modifiers.boost, match, -max_value); break;
                case Op::widen_critical: modifiers.widened = add_clamped(modifiers.widened, match, 0); break;
                default: add_dice_effect(modifiers, match);
            }
        }
        if (modifiers.added.size() > 1) modifiers.added = order_added_first(modifiers.added);
        modifiers.marks = combine_flags();
    }

    /// Only the effects on the dice of damage. `modifiers` must be empty.
    void combine_dice_effects(Modifiers& modifiers) {
        if (matches_.size() > 1) rank_matches();
        for (const MatchedEffect& match : matches_) {
            if (match.standing == Standing::counted) add_dice_effect(modifiers, match);
        }
    }

    /// Gives each effect on stats and damage its meaning: replace, modify, scale, the flags, floor, then cap. Without
    /// `resolve_dice`, an amount with dice is an error.
    BESET_OUTLINE std::int64_t combine_number(int base, const DiceResolver* resolve_dice) {
        if (matches_.size() > 1) rank_matches();
        std::int64_t change = 0;
        std::int64_t ceiling = max_amount * std::int64_t{4};
        std::int64_t minimum = -ceiling * 4;
        for (const MatchedEffect& match : matches_) {
            if (match.standing != Standing::counted) continue;
            switch (match.row->op) {
                case Op::replace: base = evaluate_operand(match); break;
                case Op::modify: change += resolve_operand(match, resolve_dice); break;
                case Op::at_least: minimum = greater<std::int64_t>(minimum, evaluate_operand(match)); break;
                case Op::cap: ceiling = lesser<std::int64_t>(ceiling, evaluate_operand(match)); break;
                default: break;
            }
        }
        std::int64_t result = saturate(base + change);
        for (const MatchedEffect& match : matches_) {
            if (match.standing != Standing::counted || !is_scale(match)) continue;
            const int sign = match.row->op == Op::scale ? 1 : -1;
            result = saturate(sign * floor_div(sign * result * evaluate_operand(match), evaluate_operand(match, true)));
        }
        const EffectFlags flags = combine_flags();
        return lesser(flags.has(Op::zero) ? 0 : greater(apply_flags(flags, result), minimum), ceiling);
    }

private:
    struct MatchedEffect {
        const Row* row;
        const Instance<Id>* instance;
        const Scene<Id>* scene;  ///< As its bearer meets it.
        Standing standing;
    };

    BESET_OUTLINE bool test_row(const Row& row, const EvaluationContext<Id>& context) const {
        const ConditionId ignoring = context.scene->ignoring;
        return (ignoring == no_id || !is_on_path(rules_, row.root, row.slot, ignoring)) &&
               (context.instance->in_force(row.slot) || test_path(evaluator_, row, &Part::gate, context)) &&
               (!row.is_qualified || test_path(evaluator_, row, &Part::qualifier, context)) &&
               evaluator_.test_guards(rules_.code[row.node], context);
    }

    /// A flag is listed once, however many instances bring its row.
    [[nodiscard]] BESET_OUTLINE bool is_listed(const Row& row, const Scene<Id>& scene) const {
        return std::any_of(matches_.begin(), matches_.end(), [&](const MatchedEffect& match) {
            return match.row == &row && match.scene == &scene && match.standing == Standing::counted;
        });
    }

    static bool is_scale(const MatchedEffect& match) { return get_info(match.row->op).operand_count == 2; }
    [[nodiscard]] BESET_INLINE EvaluationContext<Id> get_context(const MatchedEffect& match) const {
        return make_context(*match.scene, *match.instance, match.row->slot, subject_);
    }

    [[nodiscard]] int evaluate_operand(const MatchedEffect& match, bool is_second = false) const {
        const Node* first = rules_.code + match.row->node + 1;
        return evaluator_.evaluate(is_second ? after(first) : first, get_context(match));
    }
    void add_operand(Dice& sum, const MatchedEffect& match) const {
        evaluator_.add_amount(sum, rules_.code + match.row->node + 1, get_context(match));
    }
    [[nodiscard]] std::int16_t add_clamped(int sum, const MatchedEffect& match, int min_value) const {
        return static_cast<std::int16_t>(
            clamp_to_int(std::int64_t{sum} + evaluate_operand(match), min_value, max_value));
    }

    BESET_OUTLINE void add_dice_effect(Modifiers& modifiers, const MatchedEffect& match) {
        const Op op = match.row->op;
        if ((get_info(op).targets & Targets::on_damage) == 0) return;
        std::uint8_t& field = op == Op::reroll_low ? modifiers.reroll_low
                              : op == Op::min_face ? modifiers.min_face
                                                   : modifiers.extra_rolls;
        const std::int64_t operand = greater(evaluate_operand(match), 0);
        field = static_cast<std::uint8_t>(clamp_to_int(op == Op::extra_roll ? field + operand : operand, field, 255));
        flags_.set(op, field != 0);
    }

    int resolve_operand(const MatchedEffect& match, const DiceResolver* resolve_dice) const {
        Dice dice;
        add_operand(dice, match);
        if (resolve_dice != nullptr) return (*resolve_dice)(dice, *match.row);
        if (!dice.is_constant())
            evaluator_.fail(Errc::bad_rules,
                            {rules_[match.row->root].name, " changes ", rules_.vocabulary->stats[subject_].name,
                             " by dice, where a number is needed"});
        return dice.flat;
    }

    /// Positive for a bonus, and negative for a penalty. For a cap it is the cap, which is stronger the lower it is.
    [[nodiscard]] BESET_COLD double compute_change(const MatchedEffect& match) const {
        Dice amount;
        add_operand(amount, match);
        std::int64_t work = 0;
        const double size = amount.has_operations() ? compute_mean_with_operations(amount, &work) : mean(amount);
        evaluator_.add_work(work);
        return is_scale(match) ? size / greater(evaluate_operand(match, true), 1) - 1 : size;
    }

    [[nodiscard]] double compute_strength(const MatchedEffect& match) const {
        const double change = compute_change(match);
        return match.row->op == Op::cap || change < 0 ? -change : change;
    }

    [[nodiscard]] bool is_penalty(const MatchedEffect& match) const {
        return match.row->op == Op::cap || compute_change(match) < 0;
    }

    /// Whether only the stronger of two effects counts. In a group, a bonus is no rival of a penalty.
    [[nodiscard]] bool are_rivals(const MatchedEffect& a, const MatchedEffect& b) const {
        const bool is_same_effect = a.row->node == b.row->node;
        if (is_same_effect && a.row->each) return a.instance == b.instance;
        if (!a.row->grouped || !b.row->grouped) return is_same_effect;
        return same_name(find_child(rules_.code[a.row->node], Op::group)->text,
                         find_child(rules_.code[b.row->node], Op::group)->text) &&
               is_penalty(a) == is_penalty(b);
    }

    /// Lets only the strongest of each effect or group count, and sorts the effects with amounts into definition order.
    BESET_OUTLINE void rank_matches() {
        const auto counts = [](const MatchedEffect& match) {
            return match.standing == Standing::counted && !is_mark(match.row->op);
        };
        evaluator_.add_work(std::int64_t{matches_.size()} * matches_.size());
        for (MatchedEffect* b = matches_.begin() + 1; b != matches_.end(); ++b) {
            for (MatchedEffect* a = matches_.begin(); a != b; ++a) {
                if (counts(*a) && counts(*b) && are_rivals(*a, *b))
                    (compute_strength(*b) > compute_strength(*a) ? a : b)->standing = Standing::outweighed;
            }
        }
        matches_.sort_from(0, [](const MatchedEffect& match) { return is_mark(match.row->op) ? 0 : match.row->node; });
    }

    BESET_OUTLINE void list_reasons() const {
        EffectFlags cancelled;
        cancelled.set(Op::advantage, !flags_.advantaged() || flags_.has(Op::disadvantage));
        cancelled.set(Op::disadvantage, flags_.advantaged()).set(Op::forbid, flags_.has(Op::allow));
        for (const MatchedEffect& match : matches_) {
            Contribution<Id>& reason = reasons_->emplace(match.row, match.scene->bearer, match.standing);
            if (cancelled.has(match.row->op) && match.standing == Standing::counted)
                reason.standing = Standing::cancelled;
            if (match.instance->get_kind() == InstanceKind::aura) reason.aura_bearer = match.instance->source;
            if (reason.aura_bearer && match.instance->has_centre == 0 &&
                evaluator_.world().contains(match.instance->source))
                (void)measure_between(evaluator_, match.instance->source, match.scene->bearer);  // It may be assumed.
            if (is_mark(match.row->op)) continue;
            Dice amount;
            add_operand(amount, match);
            reason.number = amount.flat;
            if (!amount.is_constant()) reason.dice = amount - amount.flat;
            if (is_scale(match)) reason.over = evaluate_operand(match, true);
        }
    }

    const Evaluator<System, View>& evaluator_;
    const Rules& rules_;
    Contributions<Id>* reasons_;
    EffectFlags flags_;
    unsigned subject_;
    SmallList<MatchedEffect, 16> matches_;
};

}  // namespace beset::detail
