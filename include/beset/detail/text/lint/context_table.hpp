// What each kind of clause can read and change.
#pragma once

#include <beset/detail/text/lint/ruleset_index.hpp>
#include <beset/rules/events.hpp>

namespace beset::grammar::detail {

/// What a context has that `Reads` has no bit for.
struct Extras {
    using Mask = std::uint16_t;
    static constexpr Mask third = 1U << 0;          ///< The role `third`.
    static constexpr Mask move_end = 1U << 1;       ///< The other end of a move.
    static constexpr Mask origin = 1U << 2;         ///< A creature and an action as the origin, with no request.
    static constexpr Mask watcher = 1U << 3;        ///< The event is another creature's.
    static constexpr Mask action = 1U << 4;         ///< The steps of an action are running.
    static constexpr Mask area = 1U << 5;           ///< The action has an area, so the other creature is the actor.
    static constexpr Mask invitation = 1U << 6;     ///< The bearer may be the target of the action, and not its actor.
    static constexpr Mask concentration = 1U << 7;  ///< The action may sustain what it applies.

    static constexpr Mask membership = 1U << 8;  ///< An aura or a zone gave the instance.
    static constexpr Mask candidate = 1U << 9;   ///< The instance is one that `end-each` tests.

    static constexpr Mask scene_values = third | move_end | origin;
};

/// The union of the situations in which a clause is evaluated.
struct Context {
    Reads::Mask supplies = 0;
    Flags flags = {};
    Writes::Mask writes = 0;
    Facts::Mask facts = 0;
    Extras::Mask extras = 0;
    bool is_about_bearer = true;  ///< `Role::self` is certain to be the bearer.

    [[nodiscard]] constexpr bool has(Extras::Mask mask) const { return (extras & mask) != 0; }
    /// Whether `role` is certain to be the bearer, or the present creature.
    [[nodiscard]] constexpr bool is_bearer(Role role) const {
        return role == Role::bearer || (role == Role::self && is_about_bearer);
    }
    [[nodiscard]] constexpr bool is_self(Role role) const {
        return role == Role::self || (role == Role::bearer && is_about_bearer);
    }

    /// For a test or a step about the creature in `role`, to which there is then a distance and a line of sight.
    [[nodiscard]] Context make_redirected(Role role = Role::other) const {
        Context inner = *this;
        inner.is_about_bearer = is_bearer(role);
        if (!inner.is_about_bearer) inner.inherit({Reads::space, spatial_flags});
        return inner;
    }

    /// Adds what a query that is nested in `outer` inherits from it. Returns whether anything was new.
    bool inherit(const Context& outer) {
        const Context before = *this;
        supplies |= outer.supplies & scene_values;
        flags = flags | outer.flags;
        extras = static_cast<Extras::Mask>(extras | (outer.extras & Extras::scene_values));
        return supplies != before.supplies || flags != before.flags || extras != before.extras;
    }

    /// The bits of `Reads` that the situation carries, unlike the amount, the outcome and the instance.
    static constexpr Reads::Mask scene_values = EventValues::request_values | Reads::damage_dice;
};

class ContextTable {
public:
    /// `rules` must outlive it.
    explicit ContextTable(const Rules& rules) : rules_{rules}, vocabulary_{*rules.vocabulary} {
        for (unsigned stat = 0; stat < vocabulary_.stats.size(); ++stat) {
            if (has_bit(vocabulary_.usage.roll_stats, stat)) stats_[stat].inherit(request_context);
            if (has_bit(vocabulary_.usage.damage_stats, stat)) stats_[stat].inherit(damage_context);
        }
        add_sight_query(vocabulary_.see, Flag::unseeing);
        add_sight_query(vocabulary_.be_seen, Flag::unseen);
        // An effect on one stat or permit can read another, so this is repeated until nothing changes.
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (const Node& entry : children(*rules.code)) has_changed |= add_entry_queries(entry);
        }
    }

    /// An action's `when`, `demands`, `needs`, `spends`, `anytime` and `makes`, which come before its roll is chosen.
    static constexpr Context action_context{EventValues::action_values & ~Reads::roll, EventValues::request_flags};
    /// `only-if`, `lasts-while` and `lasts`, where the other creature is the source.
    static constexpr Context instance_context{EventValues::own_values, spatial_flags, 0, Facts::direct};
    static constexpr Context derived_context{0, {}, 0, Facts::direct | Facts::no_instance};

    /// The guard, the value and the DC of an aura or a zone, where the other creature is the candidate.
    static constexpr Context emanation_context{EventValues::own_values, spatial_flags};
    /// What the test of `end-each` has besides the context of its step.
    static constexpr Context origin_context{Reads::applying, Flag::spell | Flag::magical, 0, 0, Extras::origin};
    /// The value of an include is evaluated wherever its part reads it.
    static constexpr Context part_value_context{~Reads::Mask{0},
                                                EventValues::damage_flags | EventValues::removal_flags |
                                                    Flag::temporary | Flag::loss | Flag::skipped_turn |
                                                    Flag::extra_turn,
                                                Writes::result,
                                                0,
                                                Extras::scene_values,
                                                false};

    [[nodiscard]] Context get_hook_context(const Node& hook) const {
        const auto event = static_cast<Event>(hook.value);
        const EventInfo& info = get_info(event, vocabulary_);
        Context context{info.supplies, info.flags, info.writes, info.facts};
        if (event == Event::forced_save) context.extras = Extras::third;
        if (event == Event::entered) context.extras = Extras::membership;
        if (event == Event::before_apply) context.extras = Extras::origin;
        if (find_child(hook, Op::watch_radius) == nullptr) return context;
        context.extras |= Extras::watcher;
        if ((info.supplies & Reads::other) != 0) context.extras |= Extras::third;
        if (event == Event::before_move || event == Event::moved) context.extras |= Extras::move_end;
        context.inherit({EventValues::own_values, spatial_flags});
        // The other facts are about the creature that is watched.
        context.facts &= Facts::in_combat | Facts::out_of_combat | Facts::no_fumble | Facts::failure | Facts::outlasts;
        context.facts |= Facts::distinct_other;
        return context;
    }

    /// For `effect` on any of the subjects in `subjects`.
    [[nodiscard]] Context get_effect_context(const Node& effect, std::uint64_t subjects) const {
        const auto scope = static_cast<Scope>(effect.aux);
        if (scope == Scope::damage_dealt || scope == Scope::damage_taken) return damage_context;
        Context context;
        if (scope == Scope::own_rolls || scope == Scope::rolls_against) {
            context = request_context;
            if ((subjects & vocabulary_.usage.amount_rolls) != 0) context.inherit(amount_roll_context);
        } else {
            for (; subjects != 0; subjects &= subjects - 1) {
                const unsigned index = lowest_bit(subjects);
                context.inherit((scope == Scope::stats ? stats_ : permits_)[index]);
                if (scope == Scope::stats && vocabulary_.stats[index].role == StatRole::primary)
                    context.supplies |= Reads::subject;
            }
        }
        return context;
    }

    /// For a situational test on an include of `id`: that of any effect or hook that the part brings. Nothing if it
    /// brings none.
    [[nodiscard]] std::optional<Context> find_part_context(ConditionId id) const {
        std::optional<Context> context;
        for (unsigned slot = 0; slot < rules_[id].part_count; ++slot) {
            for (const Node& clause : children(get_entry(rules_, rules_.part(id, slot).condition))) {
                const bool is_bearer_hook =
                    clause.op == Op::hook &&
                    get_info(static_cast<Event>(clause.value), vocabulary_).kind != EventKind::own;
                if (!is_bearer_hook && !is_effect(clause.op)) continue;
                if (!context) context = Context{.facts = Facts::direct};
                const Context clause_context = get_clause_context(clause);
                context->inherit(clause_context);
                context->supplies |= clause_context.supplies & Reads::subject;
            }
        }
        return context;
    }

    /// Whether the engine, a rule, a pack or the host's list of permits consults `permit`.
    [[nodiscard]] bool is_permit_read(unsigned permit) const {
        return has_bit(read_permits_ | vocabulary_.usage.pack_permits | ~vocabulary_.internal_permits, permit);
    }

private:
    static constexpr Context request_context{EventValues::request_values, EventValues::request_flags};
    static constexpr Context damage_context{EventValues::damage_values & Context::scene_values,
                                            EventValues::damage_flags};
    static constexpr Context amount_roll_context{damage_context.supplies, damage_context.flags | Flag::temporary};

    [[nodiscard]] Context get_clause_context(const Node& clause) const {
        if (is_effect(clause.op)) return get_effect_context(clause, static_cast<std::uint64_t>(clause.value));
        if (clause.op == Op::hook) return get_hook_context(clause);
        if (clause.op == Op::includes && find_child(clause, Op::with_value) != nullptr) return part_value_context;
        if (clause.op == Op::includes) return find_part_context(clause.ref).value_or(Context{});
        if (clause.op == Op::derived) return derived_context;
        if (clause.op == Op::does) return request_context;
        return (get_form(clause.op)->use & Use::action) != 0 ? action_context : instance_context;
    }

    /// `permit` is queried only along a line of sight, so never with `blocked_flag`.
    void add_sight_query(std::optional<Permit> permit, Flags blocked_flag) {
        if (!permit) return;
        permits_[index_of(*permit)] = {Reads::other | Reads::space, spatial_flags};
        permits_[index_of(*permit)].flags.bits &= ~blocked_flag.bits;
        read_permits_ |= bit(index_of(*permit));
    }

    bool add_entry_queries(const Node& entry) {
        bool has_changed = false;
        for (const Node& clause : children(entry)) {
            const bool has_action = clause.op == Op::offers || clause.op == Op::invites;
            has_changed |= has_action ? add_entry_queries((&clause)[1]) : add_queries(clause);
        }
        return has_changed;
    }

    /// A stat or a permit that `clause` reads is queried in the situation of `clause`.
    bool add_queries(const Node& clause) {
        bool has_changed = false;
        std::optional<Context> outer;
        for (const Node& node : std::span{&clause, clause.size}) {
            const bool is_permit = get_info(node.op).payload == Payload::permit || node.op == Op::spends ||
                                   node.op == Op::pays || node.op == Op::concentrates;
            if (node.op != Op::stat && !is_permit) continue;
            if (!outer) {
                outer = get_clause_context(clause);
                if (has_op(clause, Op::end_each)) outer->inherit(origin_context);
            }
            const auto index =
                node.op == Op::concentrates ? index_of(Permit::concentrate) : static_cast<unsigned>(node.value);
            Context inherited = *outer;
            if (is_permit) {
                read_permits_ |= bit(index);
            } else if (has_bit(vocabulary_.usage.plain_stats, index)) {
                // The system's own query decides play, and it has no other creature.
                inherited.supplies &= ~(Reads::other | Reads::space);
                inherited.flags.bits &= ~spatial_flags.bits;
            }
            has_changed |= (is_permit ? permits_ : stats_)[index].inherit(inherited);
        }
        return has_changed;
    }

    const Rules& rules_;
    const Vocabulary& vocabulary_;
    std::array<Context, 64> stats_{};
    std::array<Context, 64> permits_{};
    std::uint64_t read_permits_ = 0;
};

}  // namespace beset::grammar::detail
