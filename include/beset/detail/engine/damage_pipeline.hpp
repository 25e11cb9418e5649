// Damage, loss, healing and death, which the bearer of a scene takes from its other creature. The system says what each
// does to a sheet.
#pragma once

#include <beset/detail/engine/auras.hpp>

namespace beset::detail {

/// The damage of one type in a damage event.
struct DamageShare {
    DamageType type;
    int rolled;
    int amount = 0;
    std::uint32_t reasons_end = 0;  ///< Its contributions end here, and start after the previous share's.
};

using DamageShares = SmallList<DamageShare, 4>;

/// A part that a hook adds to a damage event.
struct Rider : ExtraDamage {
    int order;  ///< Features come first, and then the oldest instance.
    Cause cause;
};

/// The phase of `dealing_damage` and `taking_damage`.
struct RiderPhase : Phase {
    RiderPhase() { kind = Kind::riders; }
    SmallList<Rider, 4> riders;
};

/// Damage of one type is summed before resistance.
inline void add_to_share(DamageShares& shares, DamageType type, int rolled) {
    DamageShare* share =
        std::find_if(shares.begin(), shares.end(), [&](const DamageShare& other) { return other.type == type; });
    if (share == shares.end()) share = &shares.emplace(type, 0);
    share->rolled = saturate(std::int64_t{share->rolled} + rolled);
}

/// `dice` with the rerolls and the lowest face of `modifiers` on each added term; nothing if that does not fit.
BESET_COLD inline std::optional<Dice> apply_dice_effects(const Dice& dice, const Modifiers& modifiers) {
    Dice result{dice.flat};
    DiceEditor editor{result};
    bool fits = true;
    const auto add_operation = [&](DiceOperation operation) {
        fits = fits && editor.add_operation(operation) == nullptr;
    };
    for (int index = 0; index < dice.size(); ++index) {
        const Term& term = dice.begin()[index];
        (void)editor.add_term({term.count, term.sides, 0, DiceMode::sum, term.subtracted});
        if (!term.subtracted && !ModifiedTerm{dice, index}.is_fate()) {
            const int reroll_limit = lesser<int>(modifiers.reroll_low, term.sides - 1);
            const int min_face = lesser<int>(modifiers.min_face, term.sides);
            if (reroll_limit > 0) add_operation({DiceOperator::reroll_once_less, reroll_limit + 1, index, index});
            if (min_face > 1) add_operation({DiceOperator::minimum, min_face, index, index});
        }
        for_each_operation(dice, index, add_operation);
    }
    return fits ? std::optional{result} : std::nullopt;
}

/// Rolls the damage's own dice, with the effects on them. `hit` is the attack's outcome, or null.
template <class Context>
BESET_OUTLINE DamageShares roll_shares(Context& context, Scene<IdOf<Context>> scene, const Dice& dice,
                                       std::span<const ExtraDamage> extra_damage, const Outcome* hit) {
    const std::uint32_t flags =
        context.conditions(scene.bearer).cache.flags | (scene.other ? context.conditions(*scene.other).cache.flags : 0);
    const Modifiers modifiers = (flags & CacheFlags::damage_dice) != 0 ? context.fold_damage_dice(scene) : Modifiers{};
    // Exact odds reuse the outcomes of a hit that they know by its address, and must not where effects change the dice.
    const Outcome hit_copy = hit != nullptr ? *hit : Outcome{};
    if (hit != nullptr && (flags & CacheFlags::damage_dice) != 0) hit = &hit_copy;
    const DamageType first_type = scene.type;
    DamageShares best;
    std::int64_t best_total = 0;
    for (int attempt = 0; attempt <= modifiers.extra_rolls && !context.failed(); ++attempt) {
        DamageShares shares;
        std::int64_t total = 0;
        const auto roll_part = [&](const Dice& part, DamageType type, const Outcome* part_hit) {
            const std::optional<Dice> changed = modifiers.changes_dice() ? apply_dice_effects(part, modifiers) : part;
            if (!changed)
                return context.fail(Errc::limit, {"the damage has too many terms for the effects on its dice"});
            scene.type = type;
            const int rolled = part.is_constant() && part_hit == nullptr
                                   ? part.flat
                                   : Context::System::roll_damage(context.for_system(), scene, *changed, part_hit);
            add_to_share(shares, type, rolled);
            total += rolled;
        };
        roll_part(dice, first_type, hit);
        for (const ExtraDamage& extra : extra_damage) roll_part(extra.amount, extra.type, nullptr);
        if (attempt != 0 && total <= best_total) continue;
        best = shares;
        best_total = total;
    }
    return best;
}

/// Queues `damaged` for each type, then `harmed` for the whole.
template <class Context>
BESET_INLINE void raise_damage_events(Context& context, const Scene<IdOf<Context>>& scene, int total,
                                      std::span<const DamageShare> shares) {
    for (const DamageShare& share : shares) {
        auto share_scene = scene;
        share_scene.type = share.type;
        share_scene.other_types = 0;
        if (share.amount > 0) raise_event(context, Event::damaged, share_scene, share.amount);
    }
    raise_event(context, Event::harmed, scene, total);
}

/// The last phase of a damage event: the sheet changes, and the events are raised.
template <class Context>
BESET_INLINE int apply_damage(Context& context, const Scene<IdOf<Context>>& scene, int total,
                              std::span<const DamageShare> shares) {
    if (total == 0 || context.failed()) return 0;
    const CreatureCache& cache = context.conditions(scene.bearer).cache;
    // A step has already set the dealer of its own damage.
    const ScopedValue dealer{context.queue.dealer, scene.flags.has(Flag::tick) ? context.queue.dealer : scene.other};
    tally_damage(context, scene, total);
    Context::System::harm(context.for_system(), scene, total);
    if (has_listener(context, cache, Event::damaged, Event::harmed)) raise_damage_events(context, scene, total, shares);
    return total;
}

/// The phases of a damage event that follow its own dice.
template <class Context>
class DamagePipeline {
    using System = typename Context::System;
    using Id = IdOf<Context>;
    using Share = DamageShare;

public:
    DamagePipeline(Context& context, const Scene<Id>& scene, const DamageShares& shares)
        : context_{context}, scene_{scene}, shares_{shares} {}

    /// Returns the damage dealt.
    int run() {
        if (context_.conditions(scene_.bearer).dead || context_.failed()) return 0;
        if (has_listener(context_, scene_.bearer, Event::taking_damage) ||
            (scene_.other && has_listener(context_, *scene_.other, Event::dealing_damage)))
            add_riders();
        const int folded_total = fold_shares();
        int total = folded_total;
        Refusal refusal;
        if (has_listener(context_, scene_.bearer, Event::before_damage) && total != 0 && !context_.failed())
            total = run_before_damage(total, refusal);
        if (context_.is_tracing()) record_shares(total == 0 && folded_total != 0, refusal);
        return apply_damage(context_, scene_, total, {shares_.begin(), shares_.end()});
    }

private:
    BESET_OUTLINE void add_riders() {
        for (const Share& share : shares_) scene_.other_types |= 1U << index_of(share.type);
        RiderPhase phase;
        for (const Share& share : shares_) phase.amount = saturate(std::int64_t{phase.amount} + share.rolled);
        if (scene_.other) (void)run_before_phase(context_, Event::dealing_damage, scene_.seen_by(*scene_.other), phase);
        (void)run_before_phase(context_, Event::taking_damage, scene_, phase);
        phase.riders.sort_from(0, [](const Rider& rider) { return rider.order; });
        scene_.other_types = 0;
        for (const Rider& rider : phase.riders) {
            scene_.type = rider.type != DamageType::none ? rider.type : shares_[0].type;
            const int rolled = rider.amount.is_constant()
                                   ? rider.amount.flat
                                   : System::roll_damage(context_.for_system(), scene_, rider.amount, nullptr);
            const ScopedValue cause{context_.cause, rider.cause};
            context_.record({.what = Happened::added_damage,
                             .who = scene_.bearer,
                             .other = scene_.other,
                             .amount = rolled,
                             .type = scene_.type});
            add_to_share(shares_, scene_.type, rolled);
        }
        // What a negative rider takes beyond its own type comes off the others, in order.
        std::int64_t deficit = 0;
        for (Share& share : shares_) {
            deficit += greater(-share.rolled, 0);
            share.rolled = greater(share.rolled, 0);
        }
        for (Share& share : shares_) {
            const int reduction = static_cast<int>(lesser<std::int64_t>(deficit, share.rolled));
            share.rolled -= reduction;
            deficit -= reduction;
        }
    }

    /// What the `modify` effect `row` adds to one share. A reduction of damage taken counts for each damage type, and
    /// is the target's own roll, which a critical hit does not double. Any other effect counts once for the event.
    BESET_OUTLINE int roll_modifier(const Dice& dice, const Row& row) {
        const bool is_reduction =
            context_.rules().code[row.node].aux == index_of(Scope::damage_taken) && mean(dice) < 0;
        if (!is_reduction) {
            // Within one share, a row comes once for each instance that counts.
            if (std::count(used_nodes_.begin(), used_nodes_.begin() + earlier_node_count_, row.node) != 0) return 0;
            used_nodes_.push_back(row.node);
        }
        if (dice.is_constant()) return dice.flat;
        return System::roll_damage(context_.for_system(), is_reduction ? Scene<Id>{scene_.bearer} : scene_, dice,
                                   nullptr);
    }

    BESET_INLINE int fold_shares() {
        const auto roll = [this](const Dice& dice, const Row& row) { return roll_modifier(dice, row); };
        int sum = 0;
        for (Share& share : shares_) {
            scene_.type = share.type;
            earlier_node_count_ = used_nodes_.size();
            share.amount = context_.fold_damage(scene_, share.rolled, DiceResolver{roll},
                                                context_.is_tracing() ? &reasons_ : nullptr);
            share.amount = lesser(share.amount, max_amount - sum);
            share.reasons_end = reasons_.size();
            sum += share.amount;
        }
        if (shares_.size() > 1) set_scene_types();
        return sum;
    }

    /// The events about the whole damage have each type that is not reduced to zero, the first as `type`.
    BESET_OUTLINE void set_scene_types() {
        scene_.other_types = 0;
        for (std::uint32_t index = shares_.size(); index-- > 0;) {
            if (shares_[index].amount == 0) continue;
            scene_.type = shares_[index].type;
            scene_.other_types |= 1U << index_of(scene_.type);
        }
    }

    /// Returns the total that the phase leaves. A decrease comes off the last shares, and an increase goes to the last.
    BESET_OUTLINE int run_before_damage(int total, Refusal& refusal) {
        Phase phase{total};
        const int new_total = dispatch_event(context_, Event::before_damage, scene_, &phase) ? phase.amount : 0;
        refusal = phase.cancelled;
        int remaining = new_total;
        for (Share& share : shares_) {
            share.amount = lesser(share.amount, remaining);
            remaining -= share.amount;
        }
        shares_[shares_.size() - 1].amount += remaining;
        set_scene_types();
        return new_total;
    }

    BESET_OUTLINE void record_shares(bool is_prevented, const Refusal& refusal) {
        Scene<Id> scene = scene_;
        std::uint32_t reasons_begin = 0;
        for (const Share& share : shares_) {
            scene.type = share.type;
            context_.record({.what = Happened::damaged,
                             .who = scene.bearer,
                             .other = scene.other,
                             .amount = share.amount,
                             .rolled = share.rolled,
                             .type = scene.type,
                             .at = scene.at,
                             .marks = System::defences(context_.load(scene.bearer).sheet, scene)},
                            {reasons_.begin() + reasons_begin, reasons_.begin() + share.reasons_end});
            reasons_begin = share.reasons_end;
        }
        if (is_prevented)
            context_.record({.what = Happened::prevented, .who = scene.bearer, .text = "damage", .refusal = refusal});
    }

    Context& context_;
    Scene<Id> scene_;
    DamageShares shares_;                     ///< In order of first appearance.
    SmallList<std::uint32_t, 4> used_nodes_;  ///< The effects that count once for the event and have counted.
    std::uint32_t earlier_node_count_ = 0;    ///< How many of them counted in earlier shares.
    Contributions<Id> reasons_;
};

/// `scene`, completed for a damage event with these dice.
template <class System, class Id>
BESET_INLINE Scene<Id> make_damage_scene(Scene<Id> scene, const Dice& dice, std::span<const ExtraDamage> extra_damage) {
    int dice_count = dice.count();
    for (const ExtraDamage& extra : extra_damage) dice_count += extra.amount.count();
    scene.dice_count = static_cast<std::uint16_t>(lesser(dice_count, max_value));
    scene.other_types = 0;
    if (scene.at == Place::none) scene.at = System::default_place;
    return scene;
}

template <class Context>
BESET_OUTLINE int run_damage_pipeline(Context& context, const Scene<IdOf<Context>>& scene, const DamageShares& shares) {
    return DamagePipeline<Context>{context, scene, shares}.run();
}

/// Whether a damage event has no phase but the sheet's defences.
template <class Context>
BESET_INLINE bool is_plain_damage(const Context& context, const Scene<IdOf<Context>>& scene,
                                  const std::span<const ExtraDamage>& extra_damage) {
    const auto& target = context.conditions(scene.bearer);
    return extra_damage.empty() && !target.dead && !context.is_tracing() && !context.has_damage_effects(scene) &&
           !has_listener(context, target.cache, Event::before_damage, Event::dealing_damage, Event::taking_damage);
}

/// A damage event that `is_plain_damage`. Returns the damage dealt.
template <class Context>
BESET_INLINE int apply_plain_damage(Context& context, const Scene<IdOf<Context>>& scene, int rolled) {
    const DamageShare share{scene.type, rolled, context.apply_defences(scene, rolled)};
    return apply_damage(context, scene, share.amount, {&share, 1});
}

/// An amount of damage that is already rolled. Returns the damage dealt.
template <class Context>
BESET_OUTLINE int deal_amount(Context& context, const Scene<IdOf<Context>>& request_scene, int amount) {
    const auto scene = make_damage_scene<typename Context::System>(request_scene, amount, {});
    if (is_plain_damage(context, scene, {})) return apply_plain_damage(context, scene, amount);
    DamageShares shares;
    shares.emplace(scene.type, amount);
    return run_damage_pipeline(context, scene, shares);
}

/// Takes health with no damage event.
template <class Context>
BESET_INLINE void lose_health(Context& context, Scene<IdOf<Context>>&& scene, int amount) {
    if (amount <= 0 || context.conditions(scene.bearer).dead) return;
    scene.flags.set(Flag::loss);
    if (scene.at == Place::none) scene.at = Context::System::default_place;
    if (context.is_tracing())
        context.record({.what = Happened::lost, .who = scene.bearer, .amount = amount, .at = scene.at});
    Context::System::harm(context.for_system(), scene, amount);
}

/// Returns the health regained.
template <class Context>
BESET_OUTLINE int heal_creature(Context& context, Scene<IdOf<Context>> scene, int amount) {
    if (amount <= 0 || context.conditions(scene.bearer).dead) return 0;
    if (scene.at == Place::none) scene.at = Context::System::default_place;
    Phase phase{amount};
    if (!run_before_phase(context, Event::before_heal, scene, phase)) {
        context.record(
            {.what = Happened::prevented, .who = scene.bearer, .text = "healing", .refusal = phase.cancelled});
        return 0;
    }
    const bool is_temporary = scene.flags.has(Flag::temporary);
    tally_health(context, scene.bearer);
    const int gained = phase.amount > 0 ? Context::System::heal(context.for_system(), scene, phase.amount) : 0;
    context.record({.what = is_temporary ? Happened::shielded : Happened::healed,
                    .who = scene.bearer,
                    .other = scene.other,
                    .amount = gained,
                    .at = scene.at});
    if (gained > 0) report_health_change(context, scene.bearer);
    if (gained == 0 || is_temporary) return 0;
    raise_event(context, Event::healed, scene, gained);
    return gained;
}

/// `killer` is the other creature of `before_death` and `died`.
template <class Context>
BESET_OUTLINE Refusal kill_creature(Context& context, IdOf<Context> id, std::optional<IdOf<Context>> killer = {}) {
    if (context.conditions(id).dead) return {Refusal::Kind::dead};
    const auto get_scene = [&] { return make_pair_scene(context, id, killer); };
    if (Phase phase; has_listener(context, id, Event::before_death) &&
                     !dispatch_event(context, Event::before_death, get_scene(), &phase)) {
        context.record({.what = Happened::prevented, .who = id, .text = "death", .refusal = phase.cancelled});
        return phase.cancelled;
    }
    if (context.conditions(id).dead) return {};
    context.edit(id).conditions.dead = true;
    if (context.is_tracing()) {
        context.record({.what = Happened::died, .who = id, .other = killer});
        context.record({.what = Happened::notice, .who = id, .text = "dies"});
    }
    if (has_listener(context, id, Event::died)) queue_hooks(context, Event::died, get_scene());
    update_derived_state(context, id, Change::instances);
    return {};
}

/// With `regains_health`, one that has no health regains 1 first, so that the rules for 0 health do not apply.
template <class Context>
BESET_COLD Refusal revive_creature(Context& context, IdOf<Context> id, bool regains_health) {
    if (!context.conditions(id).dead) return {Refusal::Kind::unmet, 0, no_id, "it is not dead"};
    context.edit(id).conditions.dead = false;
    if (context.tallies != nullptr) context.tallies[label(id)].was_down = true;
    if (regains_health && Context::System::health(context.for_system(), id) <= 0)
        (void)Context::System::heal(context.for_system(),
                                    Scene<IdOf<Context>>{.bearer = id, .at = Context::System::default_place}, 1);
    context.record({.what = Happened::revived, .who = id});
    raise_event(context, Event::revived, {id});
    Context::System::entered(context.for_system(), id);
    update_derived_state(context, id);
    return {};
}

}  // namespace beset::detail
