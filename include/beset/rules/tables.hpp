// What rulebooks compile to: immutable tables, and the non-owning view that the engine reads them through.
#pragma once

#include <beset/base/name.hpp>
#include <beset/detail/compiler/effect_masks.hpp>
#include <beset/rules/events.hpp>
#include <cstdint>
#include <span>

namespace beset {

/// An index in one compiled ruleset. Keep a `Key` or a name across rulesets.
using ConditionId = std::uint16_t;
/// An index in `Rules::actions`.
using ActionId = std::uint16_t;
inline constexpr std::uint16_t no_id = 0xffff;  ///< The `ConditionId` or `ActionId` of nothing.

/// Conditions and standing rules in one ruleset.
inline constexpr unsigned max_conditions = 4096;
/// A condition and everything it includes, counting each path.
inline constexpr unsigned max_parts = 32;

/// One node of a condition's flattened tree of includes. Slot 0 is the condition itself.
struct Part {
    std::uint32_t gate;              ///< A test on state that decides whether the part is in force, or 0.
    std::uint32_t qualifier;         ///< A test on the situation that its effects are subject to, or 0.
    std::uint32_t value;             ///< An amount that replaces the value for this part and those below it, or 0.
    ConditionId condition;           ///< The condition that the part is.
    std::uint8_t parent;             ///< A slot.
    bool qualified;                  ///< It, or a part above it, has a qualifier that keeps `has` from counting it.
    detail::EffectMasks masks = {};  ///< Internal: what its effects apply to.
};

/// One effect or hook, reached by one path of includes.
struct Row {
    std::uint64_t subjects;      ///< A bit for each roll kind, stat or permit; for a hook, the filter bit of its event.
    std::uint32_t node;          ///< Nodes are in definition order, so this is also the order of application.
    std::uint32_t next_hook;     ///< See `RulesSummary::standing_hooks`.
    std::uint32_t precondition;  ///< A sheet comparison that its guard begins with, or 0.
    ConditionId root;            ///< The condition whose instances bring it, or its standing rule.
    ConditionId owner;           ///< The condition or rule that defines it.
    Event event;                 ///< Of a hook.
    std::uint8_t slot;           ///< The part of `root` that defines it.
    Op op;                       ///< The kind of effect, or `Op::hook`.
    std::int16_t priority;       ///< Of a hook; the lowest runs first.
    bool is_qualified;           ///< A part on its path has a qualifier.
    bool is_guarded;             ///< It has a `when`.
    bool is_watcher;             ///< A hook on the events of other creatures.
    bool has_costs;              ///< A hook that spends something or is a choice.
    bool each;                   ///< Every instance counts, not just the strongest.
    bool grouped;                ///< It is an effect in a `group`.
    bool is_presummed;  ///< It adds to every attack and reads only its instance, so the creature's cache has its sum.
};

namespace detail {

/// What a list of rows answers: each `Scope`, then the hooks.
enum class QueryKind : std::uint8_t { own_roll, roll_against, damage_dealt, damage_taken, stat, permit, event };
inline constexpr unsigned query_kind_count = 7;

/// What a creature can have effects and hooks from: a condition with all its parts, or all the standing rules.
struct EffectSource {
    EffectMasks masks;
    std::uint32_t first_row[query_kind_count + 1];  ///< In `Rules::rows`, by `QueryKind`.
};

}  // namespace detail

/// A condition or a standing rule.
struct ConditionInfo : detail::EffectSource {
    const char* name;                  ///< As its definition spells it.
    std::uint32_t node;                ///< Its entry in `Rules::code`.
    std::uint32_t first_part;          ///< In `Rules::parts`.
    std::uint32_t all_parts;           ///< A bit for each slot.
    std::uint32_t watched_parts;       ///< The slots whose onset or ending raises an event or ends a concentration.
    std::uint32_t first_clause;        ///< See `Rules::get_clauses`.
    std::uint32_t last_clause;         ///< One past its last.
    std::uint32_t default_clock;       ///< A node, or 0.
    std::uint32_t derived_comparison;  ///< A sheet comparison that is its only `derived` test, or 0.
    std::uint32_t uses;                ///< Its `uses` clause, or 0.
    Reads::Mask reads;                 ///< Of its own clauses.
    std::uint32_t required;            ///< A bit for each Input, its parts' included.
    std::uint32_t allowed;             ///< A bit for each `Input` that an application may give.
    std::uint64_t watched_events;      ///< The filter bit of each event that it, or a part, watches on others.
    ConditionId stands_for;            ///< The condition that is applied instead, or `no_id`.
    ConditionId emitter;               ///< The first condition whose aura or zone gives it, or `no_id`.
    std::uint16_t stands_for_stacks;   ///< How many stacks of that.
    std::uint16_t stack_limit;         ///< The most stacks of one instance.
    std::uint8_t part_count;           ///< With itself.
    std::uint8_t traits;               ///< A bit for each `Trait`.
    Stacking stacking;                 ///< How applications combine.
    std::uint8_t default_tag;          ///< The tag of an application that gives none.
    std::uint8_t own_events;           ///< A bit for each event of `EventKind::own` that it hooks.
    std::uint8_t query_kinds;          ///< A bit for each `QueryKind` that its own clauses have rows of.
    bool has_precondition;             ///< It has an `only_if` or a `lasts_while`.
    bool uses_scratch;                 ///< Its clauses use `Instance::scratch`.
    bool has_defaults;                 ///< It has a default value or DC.
    bool has_valued_parts;             ///< One of its parts is included with a value.
    std::uint8_t aura_depth;           ///< The longest chain of auras and zones that starts at it.

    /// Whether its definition gives `trait`.
    [[nodiscard]] constexpr bool is(Trait trait) const { return has_bit(traits, index_of(trait)); }
    /// Whether an application must give `input`.
    [[nodiscard]] constexpr bool needs(Input input) const { return has_bit(required, index_of(input)); }
    /// Whether an application may give `input`.
    [[nodiscard]] constexpr bool allows(Input input) const { return has_bit(allowed, index_of(input)); }
    /// The bits that `Application::flags` may have.
    [[nodiscard]] constexpr unsigned get_allowed_flags() const { return allowed >> first_flag_input; }
    /// Whether a further application adds to the stacks of an instance.
    [[nodiscard]] constexpr bool adds_stacks() const { return stacking >= Stacking::shared; }
};

/// The clauses of an action that have no guard and no expression are summarised here; the rest are listed.
struct ActionInfo {
    const char* name;       ///< As its definition spells it.
    std::uint64_t permits;  ///< A bit for each permit that it always needs.
    std::uint32_t node;     ///< Its entry in `Rules::code`.
    std::uint32_t roll;     ///< The `makes` clause that always applies, or 0.
    //! Ranges of `Rules::clauses`, with the clauses of the actions that it is `like`.
    std::uint32_t first_option;  ///< Each `like` and `preset`.
    std::uint32_t first_clause;  ///< The clauses that are evaluated as it is validated.
    std::uint32_t first_step;    ///< Each `does`.
    std::uint32_t last_clause;
    std::uint32_t max_targets;  ///< This clause, or 0.
    std::uint32_t range;        ///< The same.
    std::uint32_t area;         ///< The same.
    std::uint32_t flags;        ///< The bits of the `Flags` that it sets.
    int cost;                   ///< If positive, what it always spends of `budget`.
    ConditionId owner;          ///< The condition that offers or invites it, or `no_id`.
    ActionId next;              ///< The next action of this name to try, or `no_id`.
    Permit budget;              ///< What `cost` is paid from.
    bool invited;               ///< Anyone may take it at a bearer of `owner`.
    bool needs_selection;  ///< It has an owner, a `when` or steps, so another action of its name may be taken instead.
    bool reads_totals;     ///< It reads the exact total of a roll.
    bool is_abstract;      ///< It is only a trait for `like`.
    bool concentrates;     ///< The actor sustains what it applies.
    bool needs_centre;     ///< It applies a zone, or teleports.
    bool deals_damage;     ///< One of its steps can.
    bool repeats_targets;  ///< It goes round its targets in turn, so one may be named twice.
    bool is_plain;         ///< It has no trait, preset, flag, target clause or centre.
};

namespace detail {

/// Conditions, actions, attributions and declarations have separate namespaces in one table.
enum class Namespace : std::uint8_t { condition, action, attribution, declaration };

/// A slot of an open-addressed table from names to ids. It is empty if `name` is null.
struct NameSlot {
    const char* name;
    std::uint64_t hash;
    std::uint32_t id;
    Namespace name_space;
};

/// The slot that holds `name`, or the empty one where it belongs. `count` is a power of two, and one is always empty.
template <class Slot>
constexpr Slot& find_slot(Slot* slots, std::uint32_t count, Namespace name_space, std::uint64_t hash,
                          std::string_view name) {
    for (auto index = static_cast<std::uint32_t>(hash >> 32 ^ hash);; ++index) {
        Slot& slot = slots[index & (count - 1)];
        if (slot.name == nullptr || (slot.hash == hash && slot.name_space == name_space && same_name(slot.name, name)))
            return slot;
    }
}

}  // namespace detail

/// What a registered C++ function sees. As a step, its changes to `stats` and `amount` are kept.
struct NativeCall {
    std::span<int> stats;        ///< The sheet as written, by `index_of(Stat)`.
    const Situation& situation;  ///< Of the roll, damage or action.
    int amount;                  ///< Of the event.
    int stacks;                  ///< Of the instance.
    int value;                   ///< Of the instance.
};

/// A C++ function that `native(name)` reads as an amount and `call(name)` runs as a step.
struct Native {
    const char* name;  ///< As rules refer to it.
    /// Its result is the value of `native(name)`.
    int (*function)(NativeCall&);
};

/// What is known of a ruleset as a whole.
struct RulesSummary {
    detail::EffectSource standing;     ///< Internal: the rows of the standing rules.
    std::uint64_t fingerprint;         ///< A hash of the definitions without their prose. It is never zero.
    std::uint32_t node_count;          ///< The size of `Rules::code`.
    std::uint32_t condition_count;     ///< Standing rules follow the conditions.
    std::uint32_t entry_count;         ///< Conditions and standing rules together.
    std::uint32_t action_count;        ///< The size of `Rules::actions`.
    std::uint32_t name_slot_count;     ///< Internal: the size of `Rules::names`.
    std::uint32_t derived_count;       ///< The size of `Rules::derived`.
    std::uint32_t standing_hooks[64];  ///< By filter bit: the first of a list of rows, plus one.
    std::uint64_t hooked_events;       ///< The filter bit of each event that any row hooks.
    /// The filter bit of each event that any row watches on others, and of each that a standing rule does.
    std::uint64_t watched_events;
    std::uint64_t standing_watched_events;  ///< The second of those.
    std::uint64_t watched_roll_kinds;       ///< The kinds of roll that a watcher may answer after the dice.
    int watch_radii[64];                    ///< By filter bit: the largest radius of a watcher.
    std::uint64_t predicate_stats;          ///< The stats that a gate, a `lasts_while` or a `derived` test depends on.
    Reads::Mask remote_reads;               ///< The changes to a creature that can end a `lasts_while` on another.
    ConditionId sustaining;                 ///< The condition with `Trait::sustaining`, or `no_id`.
    std::uint8_t level_argument;            ///< The index of the argument `level` plus one, or zero.
    bool hooks_read_totals;                 ///< A hook reads the exact total of a roll.
    bool has_auras;                         ///< A condition gives an aura or a zone.
    bool has_argument_hooks;      ///< A standing hook on `rolled` needs an argument, and so is not in `standing.masks`.
    bool has_change_comparisons;  ///< The same for a standing hook on `changed` that has a `Row::precondition`.
    bool has_turn_stats;          ///< An effect on a stat may change as turns pass.
    bool follows_turns;    ///< A turn, spending or a move can change a gate, a `lasts_while` or a `derived` test.
    bool follows_sources;  ///< Another creature can change one through an effect on a stat or a permit that it reads.
};

/// A compiled ruleset of any system. It owns nothing, and is safe to share between threads.
struct Rules : RulesSummary {
    const char* name;                 ///< Such as `srd52`.
    const Vocabulary* vocabulary;     ///< The system's words, then the declared ones.
    const Node* code;                 ///< The merged definitions: itself a rulebook, with its entries under node 0.
    const ConditionInfo* conditions;  ///< By `ConditionId`; there are `entry_count`.
    const Part* parts;                ///< See `part`.
    const Row* rows;                  ///< Every effect and hook.
    const detail::RollClasses* roll_classes;  ///< Internal: the tables of cached rolls.
    const ActionInfo* actions;                ///< By `ActionId`.
    const std::uint32_t* clauses;             ///< Indexes in `code`; see `get_clauses`.
    const ConditionId* derived;               ///< The conditions that have a `derived` test.
    const detail::NameSlot* names;            ///< Internal: the table that `find` searches.
    std::span<const Native> natives;          ///< The C++ functions that its rules may call.

    /// `no_id` if there is no such condition.
    [[nodiscard]] constexpr ConditionId find(Key key) const {
        const ConditionId id = find_id(detail::Namespace::condition, key);
        return id < condition_count ? id : no_id;
    }
    /// The first action of that name, or `no_id`.
    [[nodiscard]] constexpr ActionId find_action(Key key) const { return find_id(detail::Namespace::action, key); }
    /// The argument `word`. If there is none, an `Arg` that makes a request an error.
    [[nodiscard]] constexpr Arg find_arg(std::string_view word) const {
        return static_cast<Arg>(vocabulary->find_word(WordKind::argument, word).value_or(max_args));
    }
    /// The argument `level`, which an instance remembers from the action that applies it; nothing if there is none.
    [[nodiscard]] constexpr std::optional<Arg> find_level_argument() const {
        return level_argument != 0 ? std::optional{static_cast<Arg>(level_argument - 1)} : std::nullopt;
    }
    /// The bit of the instance flag `word` in `Application::flags`. If there is none, a bit that makes it an error.
    [[nodiscard]] constexpr unsigned find_flag(std::string_view word) const {
        return 1U << vocabulary->find_word(WordKind::instance_flag, word).value_or(max_instance_flags);
    }

    /// The stat `word`, which may be a declared one. If there is none, a `Stat` that makes a query an error.
    [[nodiscard]] constexpr Stat find_stat(std::string_view word) const {
        return static_cast<Stat>(vocabulary->find_word(WordKind::stat, word).value_or(max_stats));
    }
    /// The same for a permit or a budget.
    [[nodiscard]] constexpr Permit find_permit(std::string_view word) const {
        return static_cast<Permit>(find_name(vocabulary->permits, word).value_or(0xff));
    }
    /// The same for a damage type.
    [[nodiscard]] constexpr DamageType find_type(std::string_view word) const {
        return static_cast<DamageType>(find_name(vocabulary->types, word).value_or(max_damage_types));
    }
    /// Whether the action `id` has the name of `first`, which is from `find_action`, or is `like` it.
    [[nodiscard]] constexpr bool is_like(ActionId id, ActionId first) const {
        if (id == no_id) return false;
        for (ActionId named = first; named != no_id; named = actions[named].next) {
            if (named == id) return true;
        }
        for (std::uint32_t index = actions[id].first_option; index < actions[id].first_clause; ++index) {
            if (code[clauses[index]].op == Op::like && code[clauses[index]].ref == first) return true;
        }
        return false;
    }
    /// `id` must be below `entry_count`.
    [[nodiscard]] constexpr const ConditionInfo& operator[](unsigned id) const { return conditions[id]; }
    /// Whether `id` is a standing rule, and not a condition.
    [[nodiscard]] constexpr bool is_standing(unsigned id) const { return id >= condition_count; }
    /// `slot` must be below the `part_count` of the condition `root`.
    [[nodiscard]] constexpr const Part& part(unsigned root, unsigned slot) const {
        return parts[conditions[root].first_part + slot];
    }
    /// The nodes of a condition's immunities, suppressions, tests of its own state, auras, `inflicts` and own hooks.
    [[nodiscard]] constexpr std::span<const std::uint32_t> get_clauses(unsigned id) const {
        return {clauses + conditions[id].first_clause, clauses + conditions[id].last_clause};
    }

    /// Also finds standing rules. `no_id` if there is no such name.
    [[nodiscard]] constexpr std::uint16_t find_id(detail::Namespace name_space, Key key) const {
        const detail::NameSlot& slot = detail::find_slot(names, name_slot_count, name_space, key.hash, key.name);
        return slot.name != nullptr ? static_cast<std::uint16_t>(slot.id) : no_id;
    }
};

/// A compiled ruleset for `S`.
template <class S>
struct Registry : Rules {
    /// The system that the rules are for.
    using System = S;
};

/// The reference mode of `rules`, whose tables it borrows. Every creature's cache then filters nothing, so each query
/// runs the whole fold, each change evaluates every predicate of its creature, and every creature is asked whether it
/// watches an event. Results must be equal in both modes.
template <class System>
constexpr Registry<System> make_reference_rules(Registry<System> rules) {
    rules.standing.masks.add(detail::EffectMasks::make_full());
    rules.hooked_events = ~std::uint64_t{0};
    rules.standing_watched_events = rules.watched_events;
    for (int& radius : rules.watch_radii) radius = max_amount;
    return rules;
}

}  // namespace beset
