// Steps: what hooks and actions do. `Op` documents each word.
#pragma once

#include <beset/rules/amount.hpp>

namespace beset {

/// What a hook or an action does, as a tree of at most 256 nodes.
using Step = detail::Tree<256, struct StepTag>;
/// One range of a `table`, with its steps.
using TableRow = detail::Tree<256, struct TableRowTag>;
/// When something applied by a rule ends.
using Duration = detail::Tree<32, struct DurationTag>;
/// An option of a hook other than its guard.
using HookOption = detail::Tree<97, struct HookOptionTag>;

namespace detail {

/// The options that several kinds of step share. A step exposes those that it takes.
template <class Self>
struct OptionStep : FluentTree<Self, Step> {
    using FluentTree<Self, Step>::FluentTree;

protected:
    /// The step acts on `role` and not on the present creature, for which its amounts are still evaluated.
    [[nodiscard]] constexpr Self to(Role role) const { return this->extend(node(Op::to, index_of(role))); }
    /// The source of what the step deals, applies or removes, or what it pushes away from.
    [[nodiscard]] constexpr Self from(Role role) const { return this->extend(node(Op::from, index_of(role))); }
    /// The type of the damage.
    [[nodiscard]] constexpr Self type(const WordOperand<DamageType>& word) const {
        return this->extend(Op::with_type, word);
    }
    /// The hit location.
    [[nodiscard]] constexpr Self at(const WordOperand<Place>& word) const { return this->extend(Op::with_place, word); }
    /// The ability that the roll is made with.
    [[nodiscard]] constexpr Self with(const WordOperand<Ability>& word) const {
        return this->extend(Op::with_ability, word);
    }
    /// The DC of the roll, of the save or of the new instance.
    [[nodiscard]] constexpr Self dc(const Amount& number) const { return this->extend(Op::with_dc, number); }
    /// A save against `dc`, which halves the damage or avoids the condition.
    [[nodiscard]] constexpr Self save(const WordOperand<Ability>& word) const {
        return this->extend(Op::with_save, word);
    }
    /// Sets a flag that a host could give, such as `Flag::magical`.
    [[nodiscard]] constexpr Self is(Flag flag) const { return this->extend(node(Op::with_flag, index_of(flag))); }
};

}  // namespace detail

/// `harm` or `lose`.
struct HealthStep : detail::OptionStep<HealthStep> {
    using OptionStep::at, OptionStep::type;
    using OptionStep::OptionStep;
};

/// `heal` or `shield`.
struct HealingStep : detail::OptionStep<HealingStep> {
    using OptionStep::at, OptionStep::to;
    using OptionStep::OptionStep;
};

/// What `dsl::deal` returns. The members of every step return a copy with one more option.
struct DealStep : detail::OptionStep<DealStep> {
    using OptionStep::at, OptionStep::dc, OptionStep::from, OptionStep::is, OptionStep::save, OptionStep::to,
        OptionStep::type;
    using OptionStep::OptionStep;
    /// A successful save avoids all the damage.
    [[nodiscard]] constexpr DealStep save_negates() const { return extend(Op::save_negates); }
    /// It is also dealt to each living creature within `radius` of a recipient, if their distance is known.
    [[nodiscard]] constexpr DealStep splash(const Amount& radius) const { return extend(Op::with_splash, radius); }
    /// With the type, the magic and the arguments of the event's damage or attack.
    [[nodiscard]] constexpr DealStep as_incoming() const { return extend(Op::as_incoming); }
};

/// What `dsl::add_damage` returns.
struct RiderStep : detail::OptionStep<RiderStep> {
    using OptionStep::OptionStep;
    using OptionStep::type;
};

/// What `dsl::make_attack` returns.
struct AttackStep : detail::OptionStep<AttackStep> {
    using OptionStep::is, OptionStep::type, OptionStep::with;
    using OptionStep::OptionStep;
    /// Without it, the attack is the creature's own.
    [[nodiscard]] constexpr AttackStep damage(const Amount& parts) const { return extend(Op::with_damage, parts); }
    /// Replaces the sheet's attack bonus.
    [[nodiscard]] constexpr AttackStep bonus(const Amount& number) const { return extend(Op::with_bonus, number); }
};

/// What `dsl::take` returns.
struct TakeStep : detail::OptionStep<TakeStep> {
    using OptionStep::OptionStep;
    using OptionStep::to;
    /// The creature is asked, if the action is legal. `by_default` is the answer of odds and simulation.
    [[nodiscard]] constexpr TakeStep choice(const Test& by_default) const { return extend(Op::choice, by_default); }
    /// Gives the action this argument `level`.
    [[nodiscard]] constexpr TakeStep level(const Amount& number) const { return extend(Op::with_level, number); }
    /// If the action is not legal at its level, it is taken at the lowest higher one at which it is.
    [[nodiscard]] constexpr TakeStep upcast() const { return extend(Op::upcast); }
    /// Runs if the action was done, with its result as the latest roll, and with its argument `level`.
    [[nodiscard]] constexpr TakeStep then(const Step& step) const { return adopt(step); }
};

/// What `dsl::ask` returns.
struct AskStep : detail::OptionStep<AskStep> {
    using OptionStep::OptionStep;
    /// The answer of odds and simulation, which is otherwise no.
    [[nodiscard]] constexpr AskStep by_default(const Test& test) const { return extend(Op::choice, test); }
};

/// What `dsl::push` returns.
struct PushStep : detail::OptionStep<PushStep> {
    using OptionStep::from;
    using OptionStep::OptionStep;
};

/// The options that identify instances, which `gain` gives to the new one and `shed` filters by.
template <class Self>
struct InstanceStep : detail::OptionStep<Self> {
    using detail::OptionStep<Self>::from;
    using detail::OptionStep<Self>::OptionStep;
    /// Any word that can be a tag, or an amount.
    using TagOperand = WordOperand<DamageType, Place, Stat, Ability, Skill, int>;
    /// How many stacks to add or to remove.
    [[nodiscard]] constexpr Self stacks(const Amount& count) const { return this->extend(Op::with_stacks, count); }
    /// The damage type, hit location, stat, ability or skill of the instance.
    [[nodiscard]] constexpr Self tag(const TagOperand& word) const { return this->extend(Op::with_tag, word); }
};

/// What `dsl::shed` returns.
struct RemoveStep : InstanceStep<RemoveStep> {
    using InstanceStep::InstanceStep;
};

/// What `dsl::gain` returns.
struct ApplyStep : InstanceStep<ApplyStep> {
    using InstanceStep::InstanceStep;
    /// The value of the new instance.
    [[nodiscard]] constexpr ApplyStep value(const Amount& number) const { return extend(Op::with_value, number); }
    using InstanceStep::dc, InstanceStep::is, InstanceStep::save, InstanceStep::to;
    /// A save against `dc` at the end of each of the bearer's turns ends it.
    [[nodiscard]] constexpr ApplyStep repeat_save(const WordOperand<Ability>& word) const {
        return extend(Op::with_repeat_save, word);
    }
    /// Whether its source sustains it. By default it does if the action has `concentration`.
    [[nodiscard]] constexpr ApplyStep concentration(const Test& test) const {
        return extend(Op::with_concentration, test);
    }
    /// The new instance omits the included condition `part`.
    [[nodiscard]] constexpr ApplyStep without(const char* part) const {
        return extend(detail::named(Op::without, part));
    }
    /// `name` is a declared instance flag.
    [[nodiscard]] constexpr ApplyStep flag(const char* name) const {
        return extend(detail::make_word_reference(Op::with_instance_flag, name));
    }
    /// For a condition that turns into another: the new instance takes this one's source, clock, repeat save and
    /// concentration.
    [[nodiscard]] constexpr ApplyStep inherit() const { return extend(Op::inherit); }
    /// The clock of the new instance.
    [[nodiscard]] constexpr ApplyStep lasts(const Duration& duration) const { return adopt(duration); }
};

/// What `dsl::roll` returns.
struct RollStep : detail::OptionStep<RollStep> {
    using OptionStep::dc, OptionStep::is, OptionStep::with;
    using OptionStep::OptionStep;
    /// The skill that the roll is made with.
    [[nodiscard]] constexpr RollStep skill(const WordOperand<Skill>& word) const {
        return extend(Op::with_skill, word);
    }
    /// Added to the total.
    [[nodiscard]] constexpr RollStep modifier(const Amount& by) const { return extend(Op::with_modifier, by); }
    /// The target of the roll.
    [[nodiscard]] constexpr RollStep against(Role role) const {
        return extend(detail::node(Op::against, index_of(role)));
    }
    /// The keys of the action's request apply to this roll, and override its options.
    [[nodiscard]] constexpr RollStep as_asked() const { return extend(Op::as_asked); }
};

/// A `Step`, or one of the types that add options to it.
template <class T>
concept AnyStep = std::derived_from<T, Step>;

namespace dsl {

using enum Event;

constexpr Duration until_start_of_next_turn(Role owner) {
    return Duration{detail::node(Op::until_start, index_of(owner))};
}
constexpr Duration until_end_of_next_turn(Role owner) { return Duration{detail::node(Op::until_end, index_of(owner))}; }
constexpr Duration this_turn() { return Duration{detail::node(Op::this_turn)}; }
constexpr Duration rounds(const Amount& count) { return Duration{detail::node(Op::rounds), count}; }

/// The hook runs for every instance, and not only for the strongest.
inline constexpr HookOption each_instance{detail::node(Op::each)};
/// Hooks with a lower `rank` run first. The default is 0.
constexpr HookOption priority(Integer rank) { return HookOption{detail::node(Op::priority, rank.value)}; }
/// The hook is on the events of the other creatures within `radius`. That creature is `other`.
constexpr HookOption watching(Integer radius) {
    return HookOption{detail::node(Op::watch_radius), Amount{radius.value}};
}
/// The bearer is asked, under the name of the entry. `by_default` is the answer of odds and simulation.
constexpr HookOption choice(const Test& by_default) { return HookOption{detail::node(Op::choice), by_default}; }
/// The hook runs only if it can spend one of `budget`, or `count` of its entry's uses.
constexpr HookOption spending(PermitWord budget) { return HookOption{budget.make_node(Op::pays)}; }
/// The hook runs only if it can spend `count` of its entry's uses.
constexpr HookOption spending_uses(const Amount& count) { return HookOption{detail::node(Op::with_uses), count}; }

/// Runs `steps` one after another, as one step.
constexpr Step in_order(const AnyStep auto&... steps) { return Step{detail::node(Op::sequence), steps...}; }
constexpr Step branch(const Test& test, const Step& yes) { return Step{detail::node(Op::branch), test, yes}; }
constexpr Step branch(const Test& test, const Step& yes, const Step& no) {
    return Step{detail::node(Op::branch), test, yes, no};
}
constexpr Step pick(const Amount& index, const AnyStep auto&... steps) {
    return Step{detail::node(Op::pick), index, steps...};
}
/// Rolls `selector` once, and runs the row whose range contains the total, if any. The rules do not compile unless the
/// rows are in ascending order and do not overlap.
constexpr Step table(const Amount& selector, const std::same_as<TableRow> auto&... rows) {
    return Step{detail::node(Op::table), selector, rows...};
}
/// The range includes both bounds. The rules do not compile if `min_total` is greater than `max_total`.
constexpr TableRow row(Integer min_total, Integer max_total, const AnyStep auto&... steps) {
    return TableRow{detail::node(Op::row), Amount{min_total.value}, Amount{max_total.value}, steps...};
}
constexpr AskStep ask(const char* name, const Step& yes) { return AskStep{detail::named(Op::ask, name), yes}; }
constexpr AskStep ask(const char* name, const Step& yes, const Step& no) {
    return AskStep{detail::named(Op::ask, name), yes, no};
}
/// Runs `steps` with each target of the action as `other`, and with the result of its latest save.
constexpr Step each_target(const AnyStep auto&... steps) { return Step{detail::node(Op::each_target), steps...}; }
/// The same, `times` times in all, going round the targets in turn.
constexpr Step each_target_in_turn(const Amount& times, const AnyStep auto&... steps) {
    return Step{detail::node(Op::each_target), Step{detail::node(Op::with_times), times}, steps...};
}
/// Runs `steps` as each creature that `count_near(radius, …)` would count, in the order of their ids.
constexpr Step each_near(const Amount& radius, const Guard& guard, const AnyStep auto&... steps) {
    return Step{detail::node(Op::each_near), radius, guard, steps...};
}
/// The same, for only the first `count` of them.
constexpr Step first_near(const Amount& count, const Amount& radius, const Guard& guard, const AnyStep auto&... steps) {
    return Step{detail::node(Op::each_near), radius, guard, Step{detail::node(Op::with_times), count}, steps...};
}
constexpr Step repeat(const Amount& times, const AnyStep auto&... steps) {
    return Step{detail::node(Op::repeat), times, steps...};
}
/// Takes the action `name` and pays for it, if it is legal. In another's turn it may spend a budget of the system only
/// if it may be taken `anytime`.
constexpr TakeStep take(const char* name) { return TakeStep{detail::named(Op::take, name)}; }
constexpr Step on(Role role, const AnyStep auto&... steps) {
    return Step{detail::node(Op::on, index_of(role)), steps...};
}
constexpr Step each_ally(const AnyStep auto&... steps) { return Step{detail::node(Op::each_ally), steps...}; }
constexpr Step let(const Local& local, const Amount& be) {
    return Step{detail::node(Op::let, local.nodes[0].value), be};
}
constexpr Step let(const Local& local, AnyWord auto be) { return let(local, detail::to_amount(be)); }

constexpr HealthStep harm(const Amount& by) { return HealthStep{detail::node(Op::harm), by}; }
constexpr HealthStep lose(const Amount& by) { return HealthStep{detail::node(Op::lose), by}; }
constexpr HealingStep heal(const Amount& by) { return HealingStep{detail::node(Op::heal), by}; }
constexpr HealingStep shield(const Amount& by) { return HealingStep{detail::node(Op::shield), by}; }
/// Damage that has a source. It is rolled once for all its targets, and before their saves.
constexpr DealStep deal(const Amount& parts) { return DealStep{detail::node(Op::deal), parts}; }
constexpr AttackStep make_attack(Role role) { return AttackStep{detail::node(Op::make_attack, index_of(role))}; }
/// A rider, in a hook on `dealing_damage` or `taking_damage`.
constexpr RiderStep add_damage(const Amount& parts) { return RiderStep{detail::node(Op::add_damage), parts}; }
constexpr Step die() { return Step{detail::node(Op::kill)}; }
constexpr Step revive() { return Step{detail::node(Op::revive)}; }
/// A negative `length` pulls.
constexpr PushStep push(const Amount& length) { return PushStep{detail::node(Op::push), length}; }
constexpr Step teleport() { return Step{detail::node(Op::teleport)}; }
constexpr ApplyStep gain(const char* name) { return ApplyStep{detail::named(Op::apply, name)}; }
constexpr RemoveStep shed(const char* name) { return RemoveStep{detail::named(Op::remove, name)}; }
constexpr Step end_this() { return Step{detail::node(Op::end)}; }
/// Ends each applied instance of the creature for which `test` holds, with that instance as the origin.
constexpr Step end_each(const Test& test) { return Step{detail::node(Op::end_each), test}; }
/// The same, but each ends only if the latest roll has succeeded once `step` has run for it.
constexpr Step end_each(const Test& test, const Step& step) { return Step{detail::node(Op::end_each), test, step}; }
constexpr Step save_again() { return Step{detail::node(Op::save_again)}; }
constexpr Step save_again_with_advantage() { return Step{detail::node(Op::save_again_with_advantage)}; }
constexpr Step restack(const Amount& change) { return Step{detail::node(Op::restack), change}; }
constexpr Step set_value(const Amount& to) { return Step{detail::node(Op::set_value), to}; }
constexpr Step set_scratch(const Amount& to) { return Step{detail::node(Op::set_scratch), to}; }
constexpr Step set_stat(Stat word, const Amount& to) { return Step{detail::node(Op::set_stat, index_of(word)), to}; }
constexpr Step set_stat(const char* name, const Amount& to) {
    return Step{detail::make_word_reference(Op::set_stat, name), to};
}
/// Adds `by` to the stat as written.
constexpr Step change_stat(Stat word, const Amount& by) { return set_stat(word, sheet_stat(word) + by); }

constexpr RollStep roll(RollKind kind) { return RollStep{detail::node(Op::roll, kind.index)}; }
constexpr Step report(const Test& succeeded, const Amount& by) { return Step{detail::node(Op::report), succeeded, by}; }
constexpr Step tell(const char* notice) { return Step{detail::named(Op::tell, notice)}; }
constexpr Step tell(const char* notice, const Amount& count) { return Step{detail::named(Op::tell, notice), count}; }

constexpr Step cancel() { return Step{detail::node(Op::cancel)}; }
constexpr Step postpone() { return Step{detail::node(Op::postpone)}; }
/// On `before_action`: the action spends no uses and no declared budget.
constexpr Step refund() { return Step{detail::node(Op::refund)}; }
constexpr Step set_amount(const Amount& to) { return Step{detail::node(Op::set_amount), to}; }
constexpr Step boost(const Amount& by) { return Step{detail::node(Op::boost), by}; }

constexpr Step grant_advantage() { return Step{detail::node(Op::grant_advantage)}; }
constexpr Step impose_disadvantage() { return Step{detail::node(Op::impose_disadvantage)}; }
constexpr Step retarget(Role role) { return Step{detail::node(Op::retarget, index_of(role))}; }
constexpr Step reroll() { return Step{detail::node(Op::reroll)}; }
constexpr Step reroll_keep_best() { return Step{detail::node(Op::reroll_keep_best)}; }
constexpr Step raise_target(const Amount& by) { return Step{detail::node(Op::raise_target), by}; }
/// The degrees are a fumble, a failure, a success and a critical.
constexpr Step shift_degree(const Amount& by) { return Step{detail::node(Op::shift_degree), by}; }
constexpr Step succeed() { return Step{detail::node(Op::succeed)}; }
constexpr Step fail_roll() { return Step{detail::node(Op::fail)}; }
constexpr Step spend(PermitWord budget, const Amount& cost) { return Step{budget.make_node(Op::spend), cost}; }
constexpr Step spend(PermitWord budget, const Amount& cost, const Amount& budget_level) {
    return Step{budget.make_node(Op::spend), cost, Step{detail::node(Op::with_level), budget_level}};
}
/// A negative `count` restores uses.
constexpr Step spend_uses(const char* name, const Amount& count) {
    return Step{detail::named(Op::spend_uses, name), count};
}
constexpr Step refill() { return Step{detail::node(Op::refill)}; }
constexpr Step grant_turn() { return Step{detail::node(Op::grant_turn)}; }
constexpr Step call(const char* function) { return Step{detail::named(Op::call, function)}; }

}  // namespace dsl
}  // namespace beset
