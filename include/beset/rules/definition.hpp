// The entries of a rulebook: conditions, standing rules, actions and declarations. `Op` documents each clause.
#pragma once

#include <beset/rules/effect.hpp>
#include <beset/rules/events.hpp>
#include <beset/rules/step.hpp>

namespace beset {

/// The maximum stack count of one instance.
inline constexpr int max_stacks = 32'767;

/// One argument of `dsl::rulebook`, of at most 640 nodes.
using Entry = detail::Tree<640, struct EntryTag>;

namespace detail {

/// Not `constexpr`, so that reaching it is a compile error with this name in it.
inline void default_does_not_match_input() { broken_precondition("the default of `accepts` does not match its input"); }

constexpr Node make_input_clause(Op op, Input input) {
    return input == Input::fuel ? make_word_reference(op, fuel_flag, first_flag_input) : node(op, index_of(input));
}

constexpr bool refers_to_fuel(const Node& node) {
    const bool takes_flag = node.op == Op::flagged || node.op == Op::accepts || node.op == Op::takes;
    return takes_flag && node.text != nullptr && same_name(node.text, fuel_flag);
}

/// The clauses that every kind of entry has.
template <class Self>
struct DescribedEntry : FluentTree<Self, Entry> {
    using FluentTree<Self, Entry>::FluentTree;

    /// A sentence for players, which descriptions print first.
    [[nodiscard]] constexpr Self summary(const char* text) const { return this->extend(prose(Op::summary, text)); }
    /// A clause that only the players can adjudicate.
    [[nodiscard]] constexpr Self note(const char* text) const { return this->extend(prose(Op::note, text)); }
    /// The interpretation chosen for an ambiguous rule.
    [[nodiscard]] constexpr Self ruling(const char* text) const { return this->extend(prose(Op::ruling, text)); }
};

}  // namespace detail

/// What `dsl::action` returns. Each member returns a copy with one more clause; one with a `guard` applies only where
/// that holds.
struct ActionDefinition : detail::DescribedEntry<ActionDefinition> {
    using DescribedEntry::DescribedEntry;

    /// Chooses this among the actions of one name.
    [[nodiscard]] constexpr ActionDefinition when(const Test& test) const { return extend(Op::when, test); }
    /// Refused, with `reason`, unless `test` holds.
    [[nodiscard]] constexpr ActionDefinition demands(const Test& test, const char* reason) const {
        return extend(detail::prose(Op::demands, reason), test);
    }
    /// Refused while an effect forbids `permit`.
    [[nodiscard]] constexpr ActionDefinition needs(PermitWord permit, const AnyGuard auto&... guard) const {
        return extend(permit.make_node(Op::needs), guard...);
    }
    /// Pays `cost` from `budget`, and is refused if too little is left.
    [[nodiscard]] constexpr ActionDefinition spends(PermitWord budget, const Amount& cost = 1,
                                                    const AnyGuard auto&... guard) const {
        return extend(budget.make_node(Op::spends), cost, guard...);
    }
    /// Spends one of a declared budget that has levels.
    [[nodiscard]] constexpr ActionDefinition spends_at_level(PermitWord budget, const Amount& level,
                                                             const AnyGuard auto&... guard) const {
        return extend(budget.make_node(Op::spends), Amount{1}, Amount{detail::node(Op::with_level), level}, guard...);
    }
    /// `name` is a condition, a feature or a standing rule that has `uses`.
    [[nodiscard]] constexpr ActionDefinition spends_uses(const char* name, const Amount& count = 1,
                                                         const AnyGuard auto&... guard) const {
        return extend(detail::named(Op::spends_uses, name), count, guard...);
    }
    /// It has the clauses of the actions `first` and `rest` before its own, and `doing` and `caused_by` count it as
    /// them.
    [[nodiscard]] constexpr ActionDefinition like(const char* first, std::same_as<const char*> auto... rest) const {
        return adopt(detail::Tree<1>{detail::named(Op::like, first)},
                     detail::Tree<1>{detail::named(Op::like, rest)}...);
    }
    /// Sets a flag that a host could give, such as `Flag::spell`.
    [[nodiscard]] constexpr ActionDefinition is(Flag flag) const {
        return extend(detail::node(Op::sets_flag, index_of(flag)));
    }
    /// The value of `argument` when the request gives none.
    template <class T>
    requires std::integral<T> || std::is_enum_v<T>
    [[nodiscard]] constexpr ActionDefinition by_default(Arg argument, T value) const {
        return extend(detail::node(Op::preset, index_of(argument)), Amount{static_cast<int>(value)});
    }
    /// The most targets: by default one, or any number for an area. With zero, it targets only the actor.
    [[nodiscard]] constexpr ActionDefinition targets(const Amount& count) const {
        return extend(Op::max_targets, count);
    }
    /// The greatest distance to a target, or to the centre.
    [[nodiscard]] constexpr ActionDefinition range(const Amount& length) const { return extend(Op::range, length); }
    /// Its targets are those within `radius` of a centre, or of the actor if it has no range, who pass `guard` as
    /// `other`.
    [[nodiscard]] constexpr ActionDefinition area(const Amount& radius, const AnyGuard auto&... guard) const {
        return extend(Op::area, radius, guard...);
    }
    /// Its targets are those within `length` of the actor, in a strip toward the centre. `width` is evaluated for each
    /// as `other`, so `distance` makes a cone.
    [[nodiscard]] constexpr ActionDefinition line(const Amount& length, const Amount& width) const {
        return extend(Op::area, length, Step{detail::node(Op::with_width), width});
    }
    /// As `range`, from the centre of the instance that offers the action, if it has one.
    [[nodiscard]] constexpr ActionDefinition range_from_centre(const Amount& length) const {
        return extend(Op::range, length, Step{detail::node(Op::from_centre)});
    }
    /// It ends the actor's concentration, and the actor sustains what it applies.
    [[nodiscard]] constexpr ActionDefinition concentration() const { return extend(Op::concentrates); }
    /// It cannot be taken: it is a trait for other actions to be `like`.
    [[nodiscard]] constexpr ActionDefinition as_trait() const { return extend(Op::abstract); }
    /// It may be taken in another creature's turn.
    [[nodiscard]] constexpr ActionDefinition anytime(const AnyGuard auto&... guard) const {
        return extend(Op::anytime, guard...);
    }
    /// It makes the roll `kind` as the request describes it.
    [[nodiscard]] constexpr ActionDefinition makes(RollKind kind, const AnyGuard auto&... guard) const {
        return extend(detail::node(Op::makes, kind.index), guard...);
    }
    /// As `makes`, and the roll has `Flag::spell`.
    [[nodiscard]] constexpr ActionDefinition makes_spell(RollKind kind, const AnyGuard auto&... guard) const {
        return extend(detail::node(Op::makes, kind.index, 1), guard...);
    }
    /// Its result shows, as yes or no, whether a step told `notice`.
    [[nodiscard]] constexpr ActionDefinition reports(const char* notice) const {
        return extend(detail::named(Op::reports, notice));
    }
    /// Runs `steps` in order, once it is paid for.
    [[nodiscard]] constexpr ActionDefinition does(const AnyStep auto&... steps) const {
        return extend(Op::does, steps...);
    }
};

/// Who is in an aura or a zone, and what their instance holds. Its bearer is `bearer`, and the candidate `other`.
struct Emanation : detail::FluentTree<Emanation, detail::Tree<256>> {
    using FluentTree::FluentTree;
    /// Only the candidates for which `test` holds are in it.
    [[nodiscard]] constexpr Emanation when(const Test& test) const { return extend(Op::when, test); }
    /// The value of each member's instance.
    [[nodiscard]] constexpr Emanation value(const Amount& number) const { return extend(Op::with_value, number); }
    /// The DC of each member's instance.
    [[nodiscard]] constexpr Emanation dc(const Amount& number) const { return extend(Op::with_dc, number); }
};

/// What `Definition::on` takes after the event.
template <class T>
concept HookPart = AnyStep<T> || AnyGuard<T> || std::same_as<T, HookOption>;

/// A condition, a standing rule, or an amendment to either.
struct Definition : detail::DescribedEntry<Definition> {
    using DescribedEntry::DescribedEntry;

    /// Another name for it, which commands accept.
    [[nodiscard]] constexpr Definition alias(const char* name) const { return extend(detail::named(Op::alias, name)); }

    /// In force while this is.
    [[nodiscard]] constexpr Definition includes(const char* first, std::same_as<const char*> auto... rest) const {
        return adopt(detail::Tree<1>{detail::named(Op::includes, first)},
                     detail::Tree<1>{detail::named(Op::includes, rest)}...);
    }
    /// In force while this is, under a qualifier.
    [[nodiscard]] constexpr Definition includes(const char* name, const Guard& guard) const {
        return extend(detail::named(Op::includes, name), guard);
    }
    /// In force while this is, with `number` as its value.
    [[nodiscard]] constexpr Definition includes_with_value(const char* name, const Amount& number,
                                                           const AnyGuard auto&... guard) const {
        return extend(detail::named(Op::includes, name), Amount{detail::node(Op::with_value), number}, guard...);
    }
    /// In force while this is, and counted by `has`, but its effects do not apply where `exception` holds.
    [[nodiscard]] constexpr Definition includes_except(const char* name, const Test& exception) const {
        return extend(detail::named(Op::includes, name, 1), dsl::unless(exception));
    }
    /// Applied once when this comes into force, and independent from then on.
    [[nodiscard]] constexpr Definition inflicts(const char* name) const {
        return extend(detail::named(Op::inflicts, name));
    }
    /// While this is in force, the condition `name` is refused, and any instance of it is suppressed.
    [[nodiscard]] constexpr Definition immune_to(const char* name) const {
        return extend(detail::named(Op::immune_to, name));
    }
    /// While this is in force, the condition `name` can be applied but has no effect.
    [[nodiscard]] constexpr Definition suppresses(const char* name) const {
        return extend(detail::named(Op::suppresses, name));
    }

    /// Adds effects, which apply while it is in force.
    [[nodiscard]] constexpr Definition effect(const std::same_as<Effect> auto&... effects) const {
        Definition copy = *this;
        (copy.append_effect(effects), ...);
        return copy;
    }
    /// Adds a `dsl::aura` or a `dsl::zone`.
    [[nodiscard]] constexpr Definition gives(const Emanation& emanation) const { return adopt(emanation); }
    /// How often hooks and actions can spend it before `period` restores it.
    [[nodiscard]] constexpr Definition uses(const Amount& count, Period period = Period::long_rest) const {
        return extend(detail::node(Op::uses, index_of(period)), count);
    }
    /// Uses that a rest restores, or a face of at least `min_face` on a die that is rolled as the bearer's turn starts.
    [[nodiscard]] constexpr Definition recharges(const Amount& count, const Amount& min_face) const {
        return extend(detail::node(Op::uses, index_of(Period::short_rest)), count,
                      Amount{detail::node(Op::with_recharge), min_face});
    }
    [[nodiscard]] constexpr Definition recharges(const Amount& count, const Amount& min_face,
                                                 const Amount& sides) const {
        return extend(detail::node(Op::uses, index_of(Period::short_rest)), count,
                      Amount{detail::node(Op::with_recharge), min_face}, Amount{detail::node(Op::with_die), sides});
    }
    /// A creature has this feature while its profile lists the action `name`.
    [[nodiscard]] constexpr Definition granted_by(const char* name) const {
        return extend(detail::named(Op::granted_by, name));
    }
    /// The value or the DC of an application that gives none, evaluated as it is applied.
    [[nodiscard]] constexpr Definition default_value(const Amount& number) const {
        return extend(Op::initial_value, number);
    }
    /// As `default_value`, for the DC.
    [[nodiscard]] constexpr Definition default_dc(const Amount& number) const { return extend(Op::initial_dc, number); }

    /// A hook: any guards and options, then its steps.
    [[nodiscard]] constexpr Definition on(Event event, const HookPart auto&... parts) const {
        return extend(detail::node(Op::hook, index_of(event)), parts...);
    }
    /// Each instance ends on `event`, if `guard` holds.
    [[nodiscard]] constexpr Definition ends_on(Event event, const AnyGuard auto&... guard) const {
        return on(event, guard..., dsl::each_instance, dsl::end_this());
    }

    /// An action that its bearer may take.
    [[nodiscard]] constexpr Definition offers(const ActionDefinition& action) const {
        return extend(Op::offers, action);
    }
    /// An action that anyone may take with its bearer as the target.
    [[nodiscard]] constexpr Definition invites(const ActionDefinition& action) const {
        return extend(Op::invites, action);
    }

    /// A source, a value or a DC that the clauses read is required without saying so, unless `accepts` names it.
    [[nodiscard]] constexpr Definition takes(Input input) const {
        return extend(detail::make_input_clause(Op::takes, input));
    }
    /// An application may give `input`, and need not.
    [[nodiscard]] constexpr Definition accepts(Input input) const {
        return extend(detail::make_input_clause(Op::accepts, input));
    }
    /// `flag` is a declared instance flag.
    [[nodiscard]] constexpr Definition accepts(const char* flag) const {
        return extend(detail::make_word_reference(Op::accepts, flag, first_flag_input));
    }
    /// `fallback` is the tag when none is given: a damage type, a place or a primary stat, as `input` says.
    template <class Word>
    requires std::same_as<Word, DamageType> || std::same_as<Word, Place> || std::same_as<Word, Stat>
    [[nodiscard]] constexpr Definition accepts(Input input, Word fallback) const {
        constexpr Input expected = std::same_as<Word, DamageType> ? Input::type
                                   : std::same_as<Word, Place>    ? Input::place
                                                                  : Input::stat;
        if (input != expected) detail::default_does_not_match_input();
        return extend(detail::node(Op::accepts, index_of(input)), detail::to_amount(fallback));
    }

    /// How further applications combine, and the most stacks of one instance, up to `max_stacks`.
    [[nodiscard]] constexpr Definition stacking(Stacking policy, Integer max_count = 1) const {
        return extend(detail::node(Op::stacking, max_count.value, index_of(policy)));
    }
    /// The same with `Stacking::shared`.
    [[nodiscard]] constexpr Definition stacks(Integer max_count = max_stacks) const {
        return stacking(Stacking::shared, max_count);
    }
    /// Applying it applies `count` stacks of the condition `name` instead.
    [[nodiscard]] constexpr Definition stands_for(const char* name, Integer count) const {
        return extend(detail::named(Op::stands_for, name, static_cast<unsigned>(count.value)));
    }

    /// The clock of an application that gives none.
    [[nodiscard]] constexpr Definition lasts(const Duration& duration) const { return extend(Op::lasts, duration); }
    /// It is refused while `test` is false, and ends when `test` becomes false.
    [[nodiscard]] constexpr Definition lasts_while(const Test& test) const { return extend(Op::lasts_while, test); }
    /// It is refused while `test` is false.
    [[nodiscard]] constexpr Definition only_if(const Test& test) const { return extend(Op::only_if, test); }
    /// It is in force by itself while `test` is true.
    [[nodiscard]] constexpr Definition derived(const Test& test) const { return extend(Op::derived, test); }
    /// Adds `trait`; call it once for each.
    [[nodiscard]] constexpr Definition is(Trait trait) const {
        return extend(detail::node(Op::trait, index_of(trait)));
    }

private:
    constexpr void append_effect(const Effect& added) {
        append(added.nodes);
        if (added.stat_mask == 0) return;
        Node& on_stats = nodes[nodes[0].size];
        append(added.nodes);
        on_stats.value = added.stat_mask;
        on_stats.aux = static_cast<std::uint8_t>(Scope::stats);
    }
};

/// A word that a ruleset adds to its system's. Without clauses, an argument is a number from 0 to `max_amount`.
struct Declaration : detail::FluentTree<Declaration, Entry> {
    using FluentTree::FluentTree;

    /// The inclusive bounds of its values.
    [[nodiscard]] constexpr Declaration range(Integer minimum, Integer maximum) const {
        return extend(Op::value_range, Amount{minimum.value}, Amount{maximum.value});
    }
    /// Its values are 0 and 1, written as no and yes.
    [[nodiscard]] constexpr Declaration boolean() const {
        return extend(detail::node(Op::value_range, 0, index_of(Notation::boolean)), Amount{0}, Amount{1});
    }
    /// A budget that is kept for each level from 1 to `count`.
    [[nodiscard]] constexpr Declaration levels(Integer count) const {
        return extend(detail::node(Op::level_count, count.value));
    }
    /// When a budget is restored; by default on a long rest.
    [[nodiscard]] constexpr Declaration per(Period period) const {
        return extend(detail::node(Op::period, index_of(period)));
    }
    /// Its values are the indices of `names`.
    [[nodiscard]] constexpr Declaration one_of(Names names) const {
        Declaration copy = *this;
        for (const char* name : names) copy.append(detail::named(Op::value_name, name));
        return copy;
    }
    /// The value, or a budget's size, when none is given. Without this clause, it is the value nearest to 0.
    template <class T>
    requires std::integral<T> || std::is_enum_v<T>
    [[nodiscard]] constexpr Declaration by_default(T fallback) const {
        return extend(detail::node(Op::default_value, static_cast<int>(fallback)));
    }
};

struct RulebookTag;
/// One layer of a ruleset. An entry replaces the one of its name in an earlier layer, at the same index.
template <std::uint32_t Capacity>
using Rulebook = detail::Tree<Capacity, RulebookTag>;

namespace detail {

/// `Book` with no unused capacity, for one that is kept until run time.
template <const auto& Book>
inline constexpr auto trimmed_book = [] {
    Rulebook<Book.nodes[0].size> copy{Book.nodes[0]};
    for (std::uint32_t index = 1; index < Book.nodes[0].size; ++index) copy.nodes[index] = Book.nodes[index];
    return copy;
}();

}  // namespace detail

namespace dsl {

/// Starts a condition, which replaces any of that name in an earlier layer.
constexpr Definition condition(const char* name) { return Definition{detail::named(Op::condition, name)}; }
/// A lasting trait of a creature, which its profile gives.
constexpr Definition feature(const char* name) { return condition(name).is(Trait::feature); }
/// For `Definition::gives`: the creatures within `radius` of the bearer, itself included, have the condition `name`.
constexpr Emanation aura(const char* name, const Amount& radius) {
    return Emanation{detail::named(Op::aura, name), radius};
}
/// The same around the centre of the instance.
constexpr Emanation zone(const char* name, const Amount& radius) {
    return Emanation{detail::named(Op::zone, name), radius};
}
/// Effects and hooks that are in force for every creature.
constexpr Definition rule(const char* name) { return Definition{detail::named(Op::rule, name)}; }
/// Starts an action, for a rulebook or for `Definition::offers`.
constexpr ActionDefinition action(const char* name) { return ActionDefinition{detail::named(Op::action, name)}; }
/// Adds clauses to an earlier layer's condition or rule.
constexpr Definition amend(const char* name) { return Definition{detail::named(Op::amend, name)}; }
/// Removes an earlier layer's condition or standing rule.
constexpr Entry drop(const char* name) { return Entry{detail::named(Op::drop, name)}; }
/// Removes an earlier layer's action.
constexpr Entry drop_action(const char* name) { return Entry{detail::named(Op::drop_action, name)}; }
/// A licence notice. Later layers inherit it, and exports and descriptions print it.
constexpr Entry attribution(const char* notice) { return Entry{detail::named(Op::attribution, notice)}; }
/// Later layers inherit the word, and may repeat its declaration but not change it.
constexpr Declaration declare(WordKind kind, const char* name) {
    return Declaration{detail::named(Op::declare, name, index_of(kind))};
}

/// It also declares `fuel_flag` if an entry refers to it, since `Input::fuel` and `fuelled` need no declaration.
template <std::derived_from<Entry>... Entries>
constexpr auto rulebook(const Entries&... entries) {
    Rulebook<2 + 640 * sizeof...(Entries)> book{detail::node(Op::sequence), entries...};
    if (contains_node(*book.nodes, detail::refers_to_fuel))
        book.append(detail::named(Op::declare, fuel_flag, index_of(WordKind::instance_flag)));
    return book;
}

}  // namespace dsl
}  // namespace beset
