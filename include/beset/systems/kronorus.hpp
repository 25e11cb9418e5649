// The kronorus system: action points, six hit locations, and a d20 on which no face is special.
#pragma once

#include <beset/systems/kronorus_sheet.hpp>

namespace beset::kronorus {

//! What the system reads and ignores, for `lint`.
inline constexpr Op ignored_ops[] = {Op::raises, Op::fumble, Op::spent, Op::shield};
inline constexpr SystemUsage usage{
    .roll_stats = make_stat_mask(stats::dodge, stats::to_hit),
    .damage_stats = 0,
    .plain_stats =
        make_stat_range(stats::max_hp(head), stats::max_hp(right_leg)) | make_stat_mask(stats::end, stats::max_ap),
    .unmodified_stats = make_stat_range(stats::hp(head), stats::hp(right_leg)) |
                        make_stat_mask(stats::side, stats::health_per_end, stats::ap),
    .critical_rolls = 0,
    .amount_rolls = bit(damage_roll.index) | bit(healing_roll.index),
    .health_stats = make_stat_range(stats::hp(head), stats::hp(right_leg)),
    .ignored_ops = ignored_ops,
};

/// The traits of the system; see `SystemDefaults` for the contract of each member.
struct System : SystemDefaults {
    /// The stats of one creature, as written.
    using Sheet = kronorus::Sheet;

    //! What `GameSystem` requires: the stats, the kind of roll that a save is, and the names of the words.
    static constexpr const auto& fields = stats::all;
    static constexpr RollKind saving_roll = skill_check;
    static constexpr Place default_place = torso;  ///< Damage and healing with no location go to the torso.
    static constexpr Vocabulary vocabulary{
        .system = "kronorus",
        .rolls = roll_names,
        .attack_rolls = bit(attack.index),
        .abilities = ability_names,
        .skills = only_none,
        .types = type_names,
        .places = place_names,
        .permits = permits::names,
        .internal_permits = bit(index_of(permits::be_seen)),
        .events = {},
        .stats = stats::infos,
        .args = args::all,
        .reach = 5,
        .see = permits::see,
        .be_seen = permits::be_seen,
        .usage = usage,
    };

    /// Each maximum defaults to the health of its location.
    static constexpr void complete(Sheet& sheet) {
        for (unsigned i = 0; i < 6; ++i) {
            if (sheet.max_hp.values[i] == unset) sheet.max_hp.values[i] = sheet.hp.values[i];
        }
        sheet.end_seen = static_cast<std::int16_t>(clamp_to_int(sheet.end, 0, max_score));
    }

    /// The health of a location cannot be set above its maximum.
    static constexpr const char* sheet_problem(const Sheet& sheet, const Sheet* before) {
        for (unsigned i = 0; i < 6; ++i) {
            const bool is_changed = before == nullptr || sheet.hp.values[i] != before->hp.values[i];
            if (is_changed && sheet.hp.values[i] > sheet.max_hp.values[i]) return "hp cannot be above max-hp";
        }
        return nullptr;
    }

    /// Rejects `damage_roll` and `healing_roll`, which are not made by themselves.
    template <class Id>
    static constexpr const char* prepare(Scene<Id>& scene) {
        if (scene.kind == healing_roll) return "healing is rolled as it is given, by the heal command";
        return scene.kind == damage_roll ? "damage is rolled as part of an attack, or dealt directly" : nullptr;
    }

    /// Objects act before all creatures.
    static constexpr bool goes_first(const Sheet& sheet) { return sheet.object; }

    /// The health of the torso.
    template <class Id>
    static int health(const auto& evaluator, Id creature_id) {
        return evaluator.load(creature_id).sheet.hp[torso];
    }

    /// `ap` is `Sheet::ap_left`; `max_ap` is 20 + STR + DEX + twice END.
    template <class Id>
    BESET_INLINE static int derive(const auto& evaluator, Id creature_id, Stat stat) {
        const auto& creature = evaluator.load(creature_id);
        const Sheet& sheet = creature.sheet;
        if (stat == stats::ap) return sheet.ap_left;
        return 20 + evaluator.adjusted(creature_id, stats::str, sheet.str) +
               evaluator.adjusted(creature_id, stats::dex, sheet.dex) +
               2 * evaluator.adjusted(creature_id, stats::end, sheet.end);
    }

    /// Actions and moves share the action points that are left.
    template <class Id>
    static int left(const auto& evaluator, Id creature_id, Permit budget) {
        return budget <= permits::move ? evaluator.load(creature_id).sheet.ap_left : unlimited;
    }

    /// Takes `cost` from the action points, and adds the action to `Sheet::routine`.
    template <class Context, class Id>
    static void spend(Context& context, const Scene<Id>& scene, Permit /*budget*/, int cost) {
        Sheet& sheet = context.edit(scene.bearer).sheet;
        sheet.ap_left = clamp_to_int(std::int64_t{sheet.ap_left} - cost, 0,
                                     cost < 0 ? get_max_ap(context, scene.bearer) : max_amount);
        if (scene.action == no_id) return;
        Hasher routine;
        routine.add(static_cast<std::uint64_t>(sheet.routine));
        routine.add(static_cast<std::uint64_t>(context.rules().code[context.rules().actions[scene.action].node].value));
        routine.add(static_cast<std::uint64_t>(scene.args->value_or(args::name, 0)));
        sheet.routine = static_cast<int>(routine.value() >> 35);
    }

    /// Restores the action points, and clears `Sheet::routine`.
    template <class Context, class Id>
    static void refill(Context& context, Id creature_id) {
        Sheet& sheet = context.edit(creature_id).sheet;
        sheet.ap_left = get_max_ap(context, creature_id);
        sheet.routine = 0;
    }

    /// A d20 plus the bonus, against the number from `get_target_number`.
    template <class Context, class Id>
    BESET_INLINE static Outcome roll(Context& context, const Trial<Id>& trial) {
        static constexpr Dice check_die = d(1, 20);
        const Scene<Id>& scene = trial.scene;
        const char* purpose = roll_names[scene.kind.index];
        const int target_number = get_target_number<Id>(context, scene, trial.request, nullptr);
        const std::int64_t flat = std::int64_t{trial.modifiers.modifier()} + get_bonus(context, scene, trial.request);
        const std::int64_t min_roll = target_number - flat;
        const bool is_exact = trial.exact || trial.throws_each_die || !trial.modifiers.added.is_constant();
        const Bands bands = is_exact ? Bands{} : Bands{1, {saturate(min_roll)}};
        const KeptAttempt kept = roll_attempts(trial.modifiers, [&] {
            const int face =
                context.throw_dice({check_die, purpose, label(scene.bearer), 1, trial.modifiers.boost, bands});
            return Attempt{
                face, throw_added(context, trial, purpose, min_roll - greater<int>(face, trial.modifiers.min_face))};
        });
        Outcome outcome{
            .total = saturate(flat + kept.face + kept.added), .natural = kept.face, .target_number = target_number};
        if (trial.throws_each_die) outcome.other_natural = kept.other_natural;
        judge(trial, outcome);
        return outcome;
    }

    /// The request's DC, or the target's dodge, or 10. Cover adds to that of an attack on a target.
    template <class Id>
    BESET_INLINE static int get_target_number(const auto& evaluator, const Scene<Id>& scene, const Roll<Id>& request,
                                              Contributions<Id>* reasons) {
        if (scene.kind != attack || !scene.other) return request.dc.value_or(10);
        const int defence = request.dc ? *request.dc : evaluator.stat(*scene.other, stats::dodge, &scene, reasons);
        return defence + scene.args->value_or(args::cover, 0);
    }

    /// The request's bonus, or on an attack the sheet's `to_hit`, or 0.
    template <class Id>
    BESET_INLINE static int get_bonus(const auto& evaluator, const Scene<Id>& scene, const Roll<Id>& request) {
        return get_roll_bonus(evaluator, scene, request, scene.kind == attack, stats::to_hit, [] { return 0; });
    }

    /// `bonus`; `dodge` or `dc`; and `cover`, unless it is zero.
    template <class Id>
    static void list_terms(const auto& evaluator, const Scene<Id>& scene, const Roll<Id>& request, RollTerms& terms) {
        const bool is_opposed = scene.kind == attack && scene.other;
        terms.push_back({"bonus", get_bonus(evaluator, scene, request)});
        if (is_opposed && !request.dc)
            terms.push_back({"dodge", evaluator.get_base_stat(*scene.other, stats::dodge), true});
        else
            terms.push_back({"dc", request.dc.value_or(10), true});
        if (const int cover = scene.args->value_or(args::cover, 0); is_opposed && cover != 0)
            terms.push_back({"cover", cover, true});
    }

    /// A success is critical only by an effect.
    template <class Id>
    BESET_INLINE static constexpr void judge(const Trial<Id>& trial, Outcome& outcome) {
        outcome.success = outcome.total >= outcome.target_number;
        outcome.critical = outcome.success && trial.modifiers.auto_critical();
    }

    /// The dealer's conditions change the dice.
    template <class Context, class Id>
    static int roll_damage(Context& context, const Scene<Id>& damage, const Dice& dice, const Outcome* hit) {
        if (dice.is_constant()) return dice.flat;
        if (!damage.other) return SystemDefaults::roll_damage(context, damage, dice, hit);
        return roll_amount(context, damage, damage_roll, dice, hit != nullptr && hit->critical ? 2 : 1);
    }

    /// The healer's conditions change the dice.
    template <class Context, class Id>
    static int roll_healing(Context& context, const Scene<Id>& scene, const Dice& dice) {
        return scene.other ? roll_amount(context, scene, healing_roll, dice, 1)
                           : SystemDefaults::roll_healing(context, scene, dice);
    }

    /// Takes `amount` from the location, or from each with `Place::all`, down to 0.
    template <class Context, class Id>
    static void harm(Context& context, const Scene<Id>& damage, int amount) {
        Sheet& sheet = context.edit(damage.bearer).sheet;
        for_each_place(damage.at, [&](Place place) { sheet.hp[place] = greater(sheet.hp[place] - amount, 0); });
        context.health_changed(damage.bearer);
    }

    /// With several locations, returns the largest amount that one of them regained.
    template <class Context, class Id>
    static int heal(Context& context, const Scene<Id>& scene, int amount) {
        if (scene.flags.has(Flag::temporary)) return 0;
        Sheet& sheet = context.edit(scene.bearer).sheet;
        int max_gained = 0;
        for_each_place(scene.at, [&](Place place) {
            const int gained = clamp_to_int(
                context.adjusted(scene.bearer, stats::max_hp(place), sheet.max_hp[place]) - sheet.hp[place], 0, amount);
            sheet.hp[place] += gained;
            max_gained = greater(max_gained, gained);
        });
        return max_gained;
    }

    /// Health follows END, but never up from 0. In combat a lower maximum clamps action points; outside it they are
    /// always full.
    template <class Context, class Id>
    static bool settle(Context& context, Id creature_id) {
        const Sheet& before = context.load(creature_id).sheet;
        const int end = context.adjusted(creature_id, stats::end, before.end);
        const int ap = lesser(context.in_combat() ? before.ap_left : max_amount, get_max_ap(context, creature_id));
        if (ap != before.ap_left) context.edit(creature_id).sheet.ap_left = ap;
        bool has_changed = end != before.end_seen;
        const std::int64_t shift = std::int64_t{end - before.end_seen} * before.health_per_end;
        for_each_place(Place::all, [&](Place place) {
            const std::int64_t unclamped_max_hp = shift + before.max_hp[place] - before.max_hp_deficit[place];
            const int max_hp = clamp_to_int(unclamped_max_hp, 0, max_amount);
            if (shift != 0)
                context.edit(creature_id).sheet.max_hp_deficit[place] = clamp_to_int(-unclamped_max_hp, 0, max_amount);
            const std::int64_t shifted = before.hp[place] == 0 ? 0 : before.hp[place] + shift;
            const int health = clamp_to_int(shifted, 0, context.adjusted(creature_id, stats::max_hp(place), max_hp));
            if (max_hp == before.max_hp[place] && health == before.hp[place]) return;
            Sheet& sheet = context.edit(creature_id).sheet;
            sheet.max_hp[place] = max_hp;
            sheet.hp[place] = health;
            has_changed = true;
        });
        if (has_changed) context.edit(creature_id).sheet.end_seen = static_cast<std::int16_t>(end);
        return has_changed;
    }

    /// A change of END by the host does not shift health. Setting a maximum clears its deficit.
    template <class Context, class Id>
    static void edited(Context& context, Id creature_id, const Sheet& before, bool by_host) {
        if (by_host)
            context.edit(creature_id).sheet.end_seen = static_cast<std::int16_t>(context.stat(creature_id, stats::end));
        Sheet& sheet = context.edit(creature_id).sheet;
        for_each_place(Place::all, [&](Place place) {
            if (sheet.max_hp[place] != before.max_hp[place]) sheet.max_hp_deficit[place] = 0;
        });
    }

    /// Each creature rolls initiative.
    template <class Context, class Id>
    static void rank(Context& context, std::span<Ranked<Id>> creatures) {
        for (Ranked<Id>& entry : creatures) entry.rank = context.roll(initiative(entry.who), 0, true).total;
    }

private:
    /// Rolls `dice`, each term `times` over, under the effects that `target.other` has on rolls of `kind`.
    template <class Context, class Id>
    static int roll_amount(Context& context, const Scene<Id>& target, RollKind kind, const Dice& dice, int times) {
        Scene<Id> scene = target.seen_by(*target.other);
        scene.kind = kind;
        scene.flags.bits &= ~(Flag::with_advantage | Flag::with_disadvantage).bits;
        Modifiers modifiers;
        context.fold_roll(scene, modifiers);
        const char* purpose = roll_names[kind.index];
        return roll_in_mode(modifiers.mode(), [&] {
            const std::int64_t total = context.throw_dice({dice, purpose, label(scene.bearer), times, modifiers.boost});
            if (modifiers.added.is_constant()) return saturate(total + modifiers.modifier());
            return saturate(
                total + context.throw_dice({modifiers.added, purpose, label(scene.bearer), times, modifiers.boost}));
        });
    }

    template <class Id>
    BESET_INLINE static int get_max_ap(const auto& evaluator, Id creature_id) {
        return evaluator.adjusted(creature_id, stats::max_ap, derive(evaluator, creature_id, stats::max_ap));
    }

    template <class Visit>
    BESET_INLINE static void for_each_place(Place at, Visit visit) {
        const bool is_all = at == Place::all;
        for (unsigned i = is_all ? 1 : index_of(at), last = is_all ? 6 : index_of(at); i <= last; ++i)
            visit(static_cast<Place>(i));
    }
};

}  // namespace beset::kronorus

#ifdef BESET_COMPILED
#include <beset/detail/systems/instantiations.hpp>
BESET_INSTANTIATE_ENGINE(extern template, beset::kronorus::System);
BESET_INSTANTIATE_ENCOUNTER(extern template, beset::kronorus::System);
#endif
