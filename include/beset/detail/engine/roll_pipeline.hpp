// Making a roll, and what follows from it.
#pragma once

#include <beset/detail/engine/damage_pipeline.hpp>
#include <beset/detail/engine/roll_explainer.hpp>
#include <beset/detail/engine/roll_revision.hpp>

namespace beset::detail {

/// A roll, with all that follows from its request and its scene. It may be folded and made any number of times.
template <class Id>
struct PreparedRoll {
    // A constructor, because compilers zero the whole of so large an aggregate first, and slowly.
    BESET_INLINE explicit PreparedRoll(const Scene<Id>& roll_scene = {}) : scene{roll_scene} {}

    Scene<Id> scene;
    Contributions<Id>* reasons = nullptr;  ///< Required if there is a trace.
    const Roll<Id>* request = nullptr;
    RollMatch match = {};
    bool is_attack = false;
    bool deals_damage = false;
    bool is_exact = false;  ///< See `Trial::exact`.
    bool is_dirty = false;  ///< `modifiers` has more than `read_cached_roll` writes.
    std::uint64_t argument_events =
        0;  ///< The filter bit of `rolled`, if the request's arguments may select a hook on it.
    std::optional<Id> new_target = {};  ///< Set when a hook retargets it.
    Modifiers modifiers = {};
    Scene<Id> damage_scene = {};  ///< If it deals damage. Its bearer is set on a hit.

    /// Requires `scene` and `reasons`, and borrows `roll`. `needs_total` says that the caller reads the total.
    template <class Context>
    BESET_INLINE void prepare(const Context& context, const Roll<Id>& roll, bool needs_total) {
        request = &roll;
        match = reasons == nullptr && roll.adjustments.empty() ? match_roll(context.rules(), scene) : RollMatch{};
        is_attack = Context::System::vocabulary.is_attack(scene.kind.index);
        is_exact = !context.random.reads_bands() || needs_total || context.rules().hooks_read_totals;
        argument_events =
            context.rules().has_argument_hooks && scene.flags.has(Flag::has_args) ? get_event_bits(Event::rolled) : 0;
        deals_damage = is_attack && roll.damage && scene.other;
        if (deals_damage)
            damage_scene = make_damage_scene<typename Context::System>(
                scene.seen_by(*scene.other).with(Flag::from_attack), *roll.damage, roll.extra_damage);
    }

    template <class Context>
    BESET_INLINE void fold(const Context& context) {
        if (is_dirty || !context.read_cached_roll(scene, match, modifiers)) [[unlikely]]
            fold_from_empty(context);
    }

private:
    template <class Context>
    BESET_OUTLINE void fold_from_empty(const Context& context) {
        modifiers = {};
        if (reasons != nullptr) reasons->clear();
        is_dirty = !context.read_cached_roll(scene, match, modifiers);
        if (is_dirty) context.fold_roll(scene, modifiers, reasons);
        if (!request->adjustments.empty()) add_adjustments(context, request->adjustments, modifiers);
    }
};

template <class Context>
BESET_OUTLINE void record_roll(Context& context, const PreparedRoll<IdOf<Context>>& roll, const Outcome& outcome) {
    context.record({.what = Happened::rolled,
                    .who = roll.scene.bearer,
                    .other = roll.scene.other,
                    .kind = roll.scene.kind,
                    .ability = roll.scene.ability,
                    .marks = roll.modifiers.marks,
                    .outcome = outcome},
                   {roll.reasons->begin(), roll.reasons->end()});
}

/// The flags that say with which mode a roll was made.
BESET_INLINE Flags get_mode_flags(const Modifiers& modifiers) {
    return Flags{}
        .set(Flag::rolled_advantage, modifiers.mode() == Mode::advantage)
        .set(Flag::rolled_disadvantage, modifiers.mode() == Mode::disadvantage);
}

/// The scene of an event that follows a roll.
template <class Id>
BESET_OUTLINE Scene<Id> get_outcome_scene(const PreparedRoll<Id>& roll, const Outcome& outcome) {
    return roll.scene.with(get_mode_flags(roll.modifiers).set(Flag::critical_hit, outcome.critical && roll.is_attack));
}

template <class Context>
BESET_OUTLINE int run_hit_damage(Context& context, const PreparedRoll<IdOf<Context>>& roll, Scene<IdOf<Context>> scene,
                                 const Outcome& hit) {
    scene.flags = scene.flags | get_mode_flags(roll.modifiers);
    return run_damage_pipeline(context, scene,
                               roll_shares(context, scene, *roll.request->damage, roll.request->extra_damage, &hit));
}

/// Returns the damage dealt.
template <class Context>
BESET_INLINE int deal_hit(Context& context, const PreparedRoll<IdOf<Context>>& roll, const Outcome& hit) {
    Scene<IdOf<Context>> scene = roll.damage_scene;
    scene.bearer = *roll.scene.other;
    scene.flags.set(Flag::critical_hit, hit.critical);
    if (!is_plain_damage(context, scene, roll.request->extra_damage)) [[unlikely]]
        return run_hit_damage(context, roll, scene, hit);
    if (BESET_UNLIKELY(roll.modifiers.marks.bits != 0)) scene.flags = scene.flags | get_mode_flags(roll.modifiers);
    return apply_plain_damage(context, scene,
                              Context::System::roll_damage(context.for_system(), scene, *roll.request->damage, &hit));
}

template <class Context>
Outcome resolve_roll(Context& context, const Roll<IdOf<Context>>& request, const Scene<IdOf<Context>>& scene,
                     int modifier, bool needs_total, std::optional<IdOf<Context>>* new_target = nullptr);

/// The phases of an allowed roll, in order.
template <class Context>
class RollPipeline {
    using System = typename Context::System;
    using Id = IdOf<Context>;

public:
    RollPipeline(Context& context, PreparedRoll<Id>& roll, Outcome& outcome)
        : context_{context}, roll_{roll}, scene_{roll.scene}, outcome_{outcome} {
        if (scene_.other && scene_.other != scene_.bearer) target_ = scene_.other;
    }

    BESET_INLINE void run() {
        outcome_ = {};
        roll_.new_target.reset();
        observe_roll(context_, scene_, *roll_.request);
        const bool is_automatic = roll_.modifiers.auto_fail() || roll_.modifiers.auto_succeed();
        const bool proceeds = !context_.failed() && run_before_dice(is_automatic);
        if (roll_.new_target) return roll_at_new_target();
        if (proceeds) throw_and_revise(is_automatic);
        if (roll_.is_attack && outcome_.success && has_listener(context_, scene_.bearer, Event::before_hit))
            run_before_hit();
        if (context_.is_tracing()) record_roll(context_, roll_, outcome_);
        observe_outcome(context_, outcome_);
        if (!outcome_.allowed) return;
        const Event target_event = outcome_.success ? Event::was_hit : Event::was_missed;
        if (roll_.is_attack && has_target_listener(target_event))
            deal_hit_and_notify(target_event);
        else
            deal_damage();
        if (roll_.argument_events != 0 || has_listener(context_, scene_.bearer, Event::rolled))
            queue_hooks(context_, Event::rolled, get_outcome_scene(roll_, outcome_), outcome_.dealt, outcome_);
    }

private:
    [[nodiscard]] bool has_target_listener(Event event) const {
        return target_ && has_listener(context_, *target_, event);
    }

    /// False if the roll is cancelled, which is a failure. An attack that its target's hooks cancel is not made at all.
    bool run_before_dice(bool is_automatic) {
        const bool is_roller_asked = !is_automatic && has_listener(context_, scene_.bearer, Event::before_roll);
        const bool is_target_asked = roll_.is_attack && has_target_listener(Event::attacked);
        return !(is_roller_asked || is_target_asked) || dispatch_before_dice(is_roller_asked, is_target_asked);
    }

    BESET_OUTLINE bool dispatch_before_dice(bool is_roller_asked, bool is_target_asked) {
        roll_.is_dirty = true;
        BeforeDicePhase<Id> phase{scene_.bearer, roll_.modifiers};
        bool proceeds = !is_roller_asked || dispatch_event(context_, Event::before_roll, scene_, &phase);
        if (proceeds && is_target_asked) {
            phase.can_retarget = true;
            proceeds = dispatch_event(context_, Event::attacked, scene_.seen_by(*target_), &phase);
            roll_.new_target = phase.new_target;
            outcome_.allowed = proceeds;
            if (!proceeds && !phase.new_target)
                context_.record(
                    {.what = Happened::prevented, .who = scene_.bearer, .text = "attack", .refusal = phase.cancelled});
        }
        roll_.modifiers.added = order_added_first(roll_.modifiers.added);
        return proceeds;
    }

    /// The attack starts again, with the effects and the hooks that apply to its new target.
    BESET_COLD void roll_at_new_target() {
        const ScopedValue depth{context_.queue.phase_depth, get_next_depth(context_, "the step", "retarget")};
        Roll<Id> request = *roll_.request;
        request.target = roll_.new_target;
        request.situation.distance.reset();
        const Scene<Id> scene = make_scene_toward(context_, scene_, *request.target);
        if (!context_.failed()) outcome_ = resolve_roll(context_, request, scene, 0, roll_.is_exact, &roll_.new_target);
    }

    void throw_and_revise(bool is_automatic) {
        const Modifiers& modifiers = roll_.modifiers;
        const std::uint64_t watched =
            has_bit(context_.rules().watched_roll_kinds, scene_.kind.index) ? context_.watched_events : 0;
        const bool is_revisable =
            ((context_.conditions(scene_.bearer).cache.events | watched) & get_event_bits(Event::after_dice)) != 0 ||
            (target_ &&
             ((context_.conditions(*target_).cache.events | watched) & get_event_bits(Event::after_dice_against)) != 0);
        const Trial<Id> trial{*roll_.request,
                              scene_,
                              modifiers,
                              roll_.is_exact || is_revisable,
                              context_.counts_raises,
                              is_revisable || modifiers.changes_dice()};
        run_revisable_roll(context_, outcome_, is_revisable, roll_.is_exact, [&] {
            if (is_automatic) {
                outcome_ = {.success = modifiers.auto_succeed(), .is_decided = true};
                if (outcome_.success && modifiers.auto_critical()) shift_degree<System>(outcome_, 1);
            } else {
                outcome_ = System::roll(context_.for_system(), trial);
                deny_critical(modifiers, outcome_);
            }
            if (is_revisable && !context_.failed()) run_after_dice(trial);
        });
    }

    /// The roller answers first, then the target, then their watchers.
    BESET_OUTLINE void run_after_dice(const Trial<Id>& trial) {
        AfterDicePhase<Id> phase{trial, outcome_};
        for (const bool are_watchers : {false, true}) {
            for (const Event event : {Event::after_dice, Event::after_dice_against}) {
                if (event == Event::after_dice_against && !target_) continue;
                Scene<Id> scene = get_outcome_scene(roll_, phase.outcome);
                if (event == Event::after_dice_against) scene = scene.seen_by(*target_);
                if (!are_watchers)
                    (void)dispatch_to_bearer(context_, event, scene, &phase);
                else if (is_watched(context_, event))
                    (void)dispatch_to_watchers(context_, event, scene, &phase);
            }
        }
        outcome_ = phase.outcome;
    }

    BESET_OUTLINE void run_before_hit() {
        Phase phase{.outcome = outcome_};
        if (dispatch_event(context_, Event::before_hit, get_outcome_scene(roll_, outcome_), &phase)) return;
        outcome_.success = false;
        outcome_.critical = false;
        outcome_.raises = 0;
        context_.record({.what = Happened::prevented, .who = scene_.bearer, .text = "hit", .refusal = phase.cancelled});
    }

    BESET_OUTLINE void deal_damage() {
        if (outcome_.success && roll_.deals_damage && !context_.failed())
            outcome_.dealt = deal_hit(context_, roll_, outcome_);
    }

    /// The target's hooks are selected before the damage and queued after it, so they outlast what it ends.
    BESET_OUTLINE void deal_hit_and_notify(Event event) {
        const Scene<Id> scene = get_outcome_scene(roll_, outcome_).seen_by(*target_);
        HookCalls<Id> calls;
        list_calls(context_, event, scene, calls, false);
        deal_damage();
        const std::uint32_t first_call = context_.queue.calls.size();
        for (HookCall<Id> call : calls) {
            call.is_detached = true;
            context_.queue.calls.push_back(call);
        }
        queue_event(context_, event, scene, first_call, outcome_.dealt, outcome_);
        if (is_watched(context_, event)) queue_watchers(context_, event, scene, outcome_.dealt, outcome_);
    }

    Context& context_;
    PreparedRoll<Id>& roll_;
    const Scene<Id>& scene_;
    Outcome& outcome_;
    std::optional<Id> target_;
};

template <class Context>
BESET_OUTLINE void run_roll_pipeline(Context& context, PreparedRoll<IdOf<Context>>& roll, Outcome& outcome) {
    RollPipeline<Context>{context, roll, outcome}.run();
}

/// Makes an allowed roll. `cache` is that of the creature that rolls. If no phase has a listener, only the dice and the
/// damage are left of `RollPipeline`.
template <class Context>
BESET_INLINE void execute_roll(Context& context, PreparedRoll<IdOf<Context>>& roll, const CreatureCache& cache,
                               Outcome& outcome) {
    constexpr std::uint64_t own_events = get_event_bits(Event::before_roll, Event::after_dice, Event::before_hit);
    constexpr std::uint64_t target_events =
        get_event_bits(Event::attacked, Event::after_dice_against, Event::was_hit, Event::was_missed);
    constexpr EffectFlags phase_effects = EffectFlags{}
                                              .set(Op::auto_fail)
                                              .set(Op::auto_succeed)
                                              .set(Op::deny_critical)
                                              .set(Op::reroll_low)
                                              .set(Op::min_face)
                                              .set(Op::extra_roll);
    const Scene<IdOf<Context>>& scene = roll.scene;
    const std::uint64_t listeners =
        (cache.events & own_events) | (context.watched_events & (own_events | target_events)) |
        (context.conditions(scene.other.value_or(scene.bearer)).cache.events & target_events) | roll.argument_events |
        (roll.modifiers.marks.bits & phase_effects.bits);
    if (BESET_UNLIKELY(listeners != 0) || context.is_tracing() || context.failed())
        return run_roll_pipeline(context, roll, outcome);
    outcome = Context::System::roll(context.for_system(), Trial<IdOf<Context>>{*roll.request, scene, roll.modifiers,
                                                                               roll.is_exact, context.counts_raises});
    if (outcome.success && roll.deals_damage && !context.failed()) outcome.dealt = deal_hit(context, roll, outcome);
    if (has_listener(context, cache, Event::rolled))
        queue_hooks(context, Event::rolled, get_outcome_scene(roll, outcome), outcome.dealt, outcome);
}

/// Folds and makes a roll that is not an action's own. `needs_total` says that the caller reads its total. If a hook
/// retargets it, that creature is written to `new_target`, unless it is null.
template <class Context>
BESET_OUTLINE Outcome resolve_roll(Context& context, const Roll<IdOf<Context>>& request,
                                   const Scene<IdOf<Context>>& scene, int modifier, bool needs_total,
                                   std::optional<IdOf<Context>>* new_target) {
    Contributions<IdOf<Context>> reasons;
    PreparedRoll<IdOf<Context>> roll{scene};
    roll.reasons = context.is_tracing() ? &reasons : nullptr;
    roll.prepare(context, request, needs_total);
    roll.fold(context);
    roll.modifiers.added.flat += clamp_to_int(modifier, -max_request_number, max_request_number);
    Outcome outcome{.allowed = roll.modifiers.allowed()};
    if (outcome.allowed)
        execute_roll(context, roll, context.conditions(scene.bearer).cache, outcome);
    else if (context.is_tracing())
        record_roll(context, roll, outcome);
    if (roll.new_target && new_target != nullptr) *new_target = roll.new_target;
    if (scene.origin && scene.origin != scene.bearer && context.world().contains(*scene.origin) &&
        has_listener(context, *scene.origin, Event::forced_save)) {
        Scene<IdOf<Context>> source_scene =
            make_watcher_scene(context, *scene.origin, get_outcome_scene(roll, outcome), {});
        source_scene.origin.reset();
        queue_hooks(context, Event::forced_save, source_scene, 0, outcome);
    }
    return outcome;
}

/// A saving throw that `origin` calls for.
template <class Context>
BESET_OUTLINE Outcome roll_save(Context& context, IdOf<Context> id, RepeatSave save,
                                const Origin<IdOf<Context>>& origin) {
    Roll<IdOf<Context>> request;  // With no initialiser, which would zero its unused dice.
    request.kind = Context::System::saving_roll;
    request.actor = id;
    request.with(save.ability).against_dc(save.dc);
    Scene<IdOf<Context>> scene = make_roll_scene(context, request);
    origin.mark_scene(scene);
    scene.origin = origin.source;
    context.charge_work(work_cost::step);
    return resolve_roll(context, request, scene, 0, false);
}

/// A save that avoids a condition or lessens damage, which is recorded as such.
template <class Context>
bool roll_avoiding_save(Context& context, IdOf<Context> id, RepeatSave save, const Origin<IdOf<Context>>& origin) {
    const bool is_saved = roll_save(context, id, save, origin).success;
    context.record({.what = Happened::saved, .who = id, .amount = is_saved ? 1 : 0});
    return is_saved;
}

/// Damage that is not an attack's.
template <class Id>
struct DamageOrder {
    const Dice& dice;
    const Damage<Id>& options;  ///< Its `from` is the dealer.
    Origin<Id> origin;
};

/// Rolls the damage once, then each target's save, and only then deals it. Sets each target's `amount` and `saved`.
template <class Context>
BESET_OUTLINE void deal_damage(Context& context, std::span<TargetResult<IdOf<Context>>> targets,
                               const DamageOrder<IdOf<Context>>& order) {
    using Id = IdOf<Context>;
    const Damage<Id>& options = order.options;
    const auto make_target_scene = [&](const TargetResult<Id>& target) {
        Scene<Id> scene = make_scene(context, target.id, options.from,
                                     {.type = options.type, .at = options.at, .flags = options.flags});
        order.origin.mark_scene(scene);
        if (options.save) {
            scene.ability = options.save->ability;
            scene.flags.set(Flag::save_halves, !options.save->negates).set(Flag::save_made, target.saved == true);
        }
        return make_damage_scene<typename Context::System>(scene, order.dice, options.extra_damage);
    };
    if (targets.empty()) return;
    const DamageShares shares =
        roll_shares(context, make_target_scene(targets[0]), order.dice, options.extra_damage, nullptr);
    for (TargetResult<Id>& target : targets) {
        if (options.save && !context.failed() && is_target_resolved(context, target.id) &&
            !context.conditions(target.id).dead)
            target.saved =
                roll_avoiding_save(context, target.id, {options.save->ability, options.save->dc}, order.origin);
    }
    for (TargetResult<Id>& target : targets) {
        context.charge_work(work_cost::step);
        if ((target.saved != true || !options.save->negates) && is_target_resolved(context, target.id))
            target.amount = run_damage_pipeline(context, make_target_scene(target), shares);
    }
}

}  // namespace beset::detail
