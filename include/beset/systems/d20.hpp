// The d20 system: a d20 against a target number, hit points, and a turn of action, bonus action, reaction and move.
#pragma once

#include <beset/systems/d20_sheet.hpp>

namespace beset::d20 {

//! What the system reads and ignores, for `lint`.
inline constexpr Op ignored_ops[] = {Op::raises};
inline constexpr SystemUsage usage{
    .roll_stats = make_stat_mask(stats::ac, stats::to_hit) | make_stat_range(stats::str, stats::cha) |
                  make_stat_range(stats::get_save_stat(str), stats::get_save_stat(cha)) |
                  make_stat_range(stats::get_save_total_stat(str), stats::get_save_total_stat(cha)),
    .damage_stats = 0,
    .plain_stats = make_stat_mask(stats::max_hp, stats::speed, stats::attacks, stats::upright_speed, stats::actions),
    .unmodified_stats =
        make_stat_mask(stats::hp, stats::temp, stats::side) | make_stat_range(stats::pierced_by, stats::movement),
    .critical_rolls = bit(attack.index) | bit(death_save.index),
    .health_stats = make_stat_mask(stats::hp, stats::temp),
    .ignored_ops = ignored_ops,
    .pack_permits = bit(index_of(permits::provoke)),
};

/// The traits of the system; see `SystemDefaults` for the contract of each member.
struct System : SystemDefaults {
    /// The stats of one creature, as written.
    using Sheet = d20::Sheet;

    //! What `GameSystem` requires: the stats, the kind of roll that a save is, and the names of the words.
    static constexpr const auto& fields = stats::all;
    static constexpr RollKind saving_roll = save;
    static constexpr Vocabulary vocabulary{
        .system = "d20",
        .rolls = roll_names,
        .attack_rolls = bit(attack.index),
        .abilities = ability_names,
        .skills = skills::names,
        .types = type_names,
        .places = only_none,
        .permits = permits::names,
        .internal_permits = bit(index_of(permits::strike)) | bit(index_of(permits::weapon_strike)) |
                            bit(index_of(permits::follow_up)) | bit(index_of(permits::be_seen)) |
                            bit(index_of(permits::provoke)),
        .events = events::names,
        .stats = stats::infos,
        .args = args::all,
        .reach = 5,
        .see = permits::see,
        .be_seen = permits::be_seen,
        .event_infos = events::infos,
        .usage = usage,
    };

    /// `max_hp` defaults to `hp`, and `hit_dice` to `level`.
    static constexpr void complete(Sheet& sheet) {
        if (sheet.max_hp == unset) sheet.max_hp = sheet.hp;
        if (sheet.hit_dice == unset) sheet.hit_dice = sheet.level;
    }

    /// Lowering the maximum takes hit points down with it; raising hit points past it is a mistake.
    static constexpr const char* sheet_problem(const Sheet& sheet, const Sheet* previous) {
        if (previous == nullptr && sheet.max_hp == 0) return "max-hp, which is hp by default, must be at least 1";
        return sheet.hp > sheet.max_hp && (previous == nullptr || sheet.hp != previous->hp)
                   ? "hp cannot be above max-hp"
                   : nullptr;
    }

    /// Initiative uses Dexterity, a death save no ability, and a skill its default ability.
    template <class Id>
    BESET_INLINE static constexpr const char* prepare(Scene<Id>& scene) {
        if (scene.kind == death_save)
            scene.ability = Ability::none;
        else if (scene.kind == initiative)
            scene.ability = dex;
        else if (scene.ability == Ability::none)
            scene.ability = skills::default_abilities[index_of(scene.skill)];
        return nullptr;
    }

    /// The hit points, without temporary ones.
    template <class AnEvaluator, class Id>
    static int health(const AnEvaluator& evaluator, Id id) {
        return evaluator.load(id).sheet.hp;
    }

    /// Movement left, upright speed and whole save bonuses; `drag_cost` is 0, and any other 1.
    template <class AnEvaluator, class Id>
    static int derive(const AnEvaluator& evaluator, Id id, Stat stat) {
        if (stat == stats::movement) return evaluator.may(id, permits::move) ? left(evaluator, id, permits::move) : 0;
        if (stat == stats::upright_speed) return evaluator.stat(id, stats::speed);
        if (stat >= stats::str_save_total) {
            const auto ability = static_cast<Ability>(index_of(stat) - index_of(stats::str_save_total) + 1);
            return get_save_bonus<Id>(evaluator, id, ability, nullptr);
        }
        return stat == stats::drag_cost ? 0 : 1;
    }

    /// `move` is in feet. A `strike` is what is left of an attack action, or else an action.
    template <class AnEvaluator, class Id>
    BESET_INLINE static int left(const AnEvaluator& evaluator, Id id, Permit budget) {
        const Spent& spent = evaluator.conditions(id).spent;
        if (budget == permits::strike && spent[permits::follow_up] > 0) return spent[permits::follow_up];
        if (budget == permits::strike || budget == permits::action)
            return greater(evaluator.adjusted(id, stats::actions, 1) - spent[permits::action], 0);
        if (budget == permits::move) return greater(evaluator.stat(id, stats::upright_speed) - spent[budget], 0);
        return budget <= permits::interaction ? greater(1 - spent[budget], 0) : unlimited;
    }

    /// The first `strike` also spends the action, and grants the further attacks of `stats::attacks`.
    template <class Run, class Id>
    BESET_INLINE static void spend(Run& run, const Scene<Id>& scene, Permit budget, int cost) {
        const Id id = scene.bearer;
        auto& creature = run.edit(id);
        Spent& spent = creature.conditions.spent;
        spent.add(budget, cost);
        if (budget != permits::strike || cost <= 0) return;
        if (!scene.flags.has(Flag::spell)) spent.add(permits::weapon_strike, cost);
        if (spent[permits::follow_up] > 0) return spent.add(permits::follow_up, -cost);
        spent.add(permits::action, 1);
        spent.set(permits::follow_up, run.adjusted(id, stats::attacks, creature.sheet.attacks) - cost);
    }

    /// A d20 plus the bonus, against the number from `get_target_number`.
    template <class Run, class Id>
    BESET_INLINE static Outcome roll(Run& run, const Trial<Id>& trial) {
        const Scene<Id>& scene = trial.scene;
        const Modifiers& modifiers = trial.modifiers;
        const int bonus = get_bonus(run, scene, trial.request);
        // No sum overflows: the modifier and the added dice are each within about `max_amount`, and the rest is small.
        const int flat = bonus + modifiers.modifier();
        const int target_number = get_target_number<Id>(run, scene, trial.request, nullptr);
        KeptAttempt kept;
        if (trial.throws_each_die)
            kept = throw_each_d20(run, scene, modifiers);
        else if (trial.exact && !modifiers.marks.has(Op::advantage) && !modifiers.marks.has(Op::disadvantage))
            kept.face =
                run.throw_dice({single_d20, roll_names[scene.kind.index], label(scene.bearer), 1, modifiers.boost});
        else
            kept.face = throw_d20(run, scene, modifiers, trial.exact, target_number - flat);
        int total = flat + kept.face;
        if (!modifiers.added.is_constant()) total += throw_added_dice(run, Trial<Id>{trial}, target_number - total);
        return make_outcome(trial, kept, total, target_number);
    }

    /// The request's DC, or the target's AC, or 10. Cover adds to that of an attack.
    template <class Id>
    BESET_INLINE static int get_target_number(const auto& evaluator, const Scene<Id>& scene, const Roll<Id>& request,
                                              Contributions<Id>* reasons) {
        if (BESET_UNLIKELY(scene.kind != attack)) return request.dc.value_or(10);
        const int ac =
            BESET_UNLIKELY(request.dc || !scene.other)
                ? request.dc.value_or(10)
                : evaluator.adjusted(*scene.other, stats::ac, evaluator.load(*scene.other).sheet.ac, &scene, reasons);
        return ac + get_cover(scene);
    }

    /// `bonus`; `ac` or `dc`; and `cover`, unless it is zero.
    template <class Id>
    static void list_terms(const auto& evaluator, const Scene<Id>& scene, const Roll<Id>& request, RollTerms& terms) {
        const bool is_attack = scene.kind == attack;
        const int cover = is_attack || is_dexterity_save(scene) ? get_cover(scene) : 0;
        terms.push_back({"bonus", get_bonus(evaluator, scene, request) - (is_attack ? 0 : cover)});
        if (is_attack && scene.other && !request.dc)
            terms.push_back({"ac", evaluator.load(*scene.other).sheet.ac, true});
        else
            terms.push_back({"dc", request.dc.value_or(10), true});
        if (cover != 0) terms.push_back({"cover", cover, is_attack});
    }

    /// Applies the rules of natural rolls and of criticals again.
    template <class Id>
    BESET_INLINE static constexpr void judge(const Trial<Id>& trial, Outcome& outcome) {
        outcome = make_outcome(trial, {{outcome.natural}, outcome.other_natural}, outcome.total, outcome.target_number);
    }

    /// From the sheet's six sets of damage types.
    template <class Id>
    BESET_INLINE static constexpr EffectFlags defences(const Sheet& sheet, const Scene<Id>& damage) {
        const int listed_types = int{sheet.immune} | int{sheet.resist} | int{sheet.vulnerable} |
                                 int{sheet.immune_nonmagical} | int{sheet.resist_nonmagical} |
                                 int{sheet.vulnerable_magical};
        return BESET_UNLIKELY(listed_types != 0) ? find_defences(sheet, damage) : EffectFlags{};
    }

    /// Takes `amount` from temporary hit points and then from hit points, and raises the events of reaching 0.
    template <class Run, class Id>
    BESET_INLINE static void harm(Run& run, const Scene<Id>& damage, int amount) {
        Sheet& sheet = run.edit(damage.bearer).sheet;
        const int unabsorbed = absorb(sheet, damage, amount);
        if (unabsorbed < sheet.hp) [[likely]]
            sheet.hp -= unabsorbed;
        else
            fall(run, damage, amount, unabsorbed);
        run.health_changed(damage.bearer);
    }

    /// Returns the amount regained, up to the maximum. Temporary hit points do not add up: the higher amount stays.
    template <class Run, class Id>
    static int heal(Run& run, const Scene<Id>& healing, int amount) {
        Sheet& sheet = run.edit(healing.bearer).sheet;
        if (healing.flags.has(Flag::temporary)) {
            const int gained = greater(amount - sheet.temp, 0);
            sheet.temp += gained;
            return gained;
        }
        const int gained = clamp_to_int(run.stat(healing.bearer, stats::max_hp) - sheet.hp, 0, amount);
        if (sheet.hp == 0 && gained > 0) run.raise(events::rose, healing);
        sheet.hp += gained;
        return gained;
    }

    /// Lowers the hit points to the maximum that effects leave.
    template <class Run, class Id>
    BESET_INLINE static bool settle(Run& run, Id id) {
        const Sheet& sheet = run.load(id).sheet;
        const int max_hp = run.adjusted(id, stats::max_hp, sheet.max_hp);
        if (max_hp == 0 && !run.conditions(id).dead) [[unlikely]]
            run.raise(events::max_hp_zero, {id});
        if (sheet.hp <= max_hp) return false;
        run.edit(id).sheet.hp = max_hp;
        return true;
    }

    /// Raises `events::fell` or `events::rose` if the hit points reached or left 0.
    template <class Run, class Id>
    static void edited(Run& run, Id id, const Sheet& previous, bool /*by_host*/) {
        const int hp = run.load(id).sheet.hp;
        if ((hp == 0) != (previous.hp == 0)) run.raise(hp == 0 ? events::fell : events::rose, {id});
    }

    /// Raises `events::fell` for a creature that is added with 0 hit points.
    template <class Run, class Id>
    static void entered(Run& run, Id id) {
        if (run.load(id).sheet.hp == 0) run.raise(events::fell, {id});
    }

    /// Each creature rolls initiative.
    template <class Run, class Id>
    static void rank(Run& run, std::span<Ranked<Id>> creatures) {
        for (Ranked<Id>& entry : creatures) entry.rank = run.roll(initiative(entry.who), 0, true).total;
    }

private:
    static constexpr Dice single_d20 = d(1, 20);

    template <class Id>
    BESET_OUTLINE static constexpr EffectFlags find_defences(const Sheet& sheet, const Scene<Id>& damage) {
        const bool is_magical = damage.flags.has(Flag::magical);
        const bool is_pierced = sheet.pierced_by != Material::none &&
                                damage.args->value_or(args::material, 0) == static_cast<int>(sheet.pierced_by);
        const bool is_mundane = !is_magical && !is_pierced && !damage.flags.has(Flag::tick);
        const DamageType type = damage.type;
        return EffectFlags{}
            .set(Op::zero, sheet.immune.has(type) || (is_mundane && sheet.immune_nonmagical.has(type)))
            .set(Op::halve, sheet.resist.has(type) || (is_mundane && sheet.resist_nonmagical.has(type)))
            .set(Op::twice, sheet.vulnerable.has(type) || (is_magical && sheet.vulnerable_magical.has(type)));
    }

    template <class Id>
    BESET_INLINE static int get_cover(const Scene<Id>& scene) {
        return BESET_UNLIKELY(scene.flags.has(Flag::has_args)) ? scene.args->value_or(args::cover, 0) : 0;
    }

    template <class Id>
    BESET_INLINE static constexpr Outcome make_outcome(const Trial<Id>& trial, KeptAttempt kept, int total,
                                                       int target_number) {
        const bool has_naturals = trial.scene.kind == attack || trial.scene.kind == death_save;
        const bool is_fumble = has_naturals && kept.face == 1;
        const bool is_natural_critical = has_naturals && kept.face >= greater(20 - trial.modifiers.widened, 2);
        const bool is_success = is_natural_critical || (total >= target_number && !is_fumble);
        const bool is_critical =
            BESET_UNLIKELY(trial.modifiers.marks.has(Op::auto_critical)) ? is_success : is_natural_critical;
        return {true,
                is_success,
                is_critical,
                is_fumble,
                total,
                kept.face,
                0,
                0,
                target_number,
                kept.other_natural,
                is_natural_critical || is_fumble};
    }

    /// Takes from the temporary hit points what they absorb, and returns the rest.
    template <class Id>
    BESET_INLINE static constexpr int absorb(Sheet& sheet, const Scene<Id>& damage, int amount) {
        const int absorbed = damage.flags.has(Flag::loss) ? 0 : lesser(sheet.temp, amount);
        sheet.temp -= absorbed;
        return amount - absorbed;
    }

    /// The rest of `harm`, when the `unabsorbed` part of `amount` is at least the creature's hit points.
    template <class Run, class Id>
    BESET_OUTLINE static void fall(Run& run, const Scene<Id>& damage, int amount, int unabsorbed) {
        Sheet& sheet = run.edit(damage.bearer).sheet;
        Phase phase{amount};
        sheet.temp += amount - unabsorbed;  // The hooks see the sheet as it was before the damage.
        const bool is_prevented = sheet.hp > 0 && !run.before(events::before_fall, damage, phase);
        unabsorbed = absorb(sheet, damage, amount);
        const int previous_hp = std::exchange(sheet.hp, greater(sheet.hp - unabsorbed, is_prevented ? 1 : 0));
        if (sheet.hp == 0)
            run.raise(previous_hp == 0 ? events::hurt_while_down : events::fell, damage, unabsorbed - previous_hp);
    }

    template <class Id>
    static constexpr bool is_dexterity_save(const Scene<Id>& scene) {
        return scene.kind == save && scene.ability == dex;
    }

    template <class Run, class Id>
    BESET_INLINE static int get_bonus(const Run& run, const Scene<Id>& scene, const Roll<Id>& request) {
        if (BESET_UNLIKELY(scene.kind != attack)) return get_test_bonus(run, scene, request);
        return get_roll_bonus(run, scene, request, true, stats::to_hit,
                              [&]() BESET_INLINE_LAMBDA { return get_ability_bonus(run, scene); });
    }

    /// For every roll but an attack.
    template <class Run, class Id>
    BESET_OUTLINE static int get_test_bonus(const Run& run, const Scene<Id>& scene, const Roll<Id>& request) {
        const int bonus = request.bonus ? *request.bonus : get_ability_bonus(run, scene);
        return bonus + (is_dexterity_save(scene) ? get_cover(scene) : 0);
    }

    template <class Run, class Id>
    BESET_OUTLINE static KeptAttempt throw_each_d20(Run& run, const Scene<Id>& scene, const Modifiers& modifiers) {
        return roll_attempts(modifiers, [&] {
            return Attempt{
                run.throw_dice({single_d20, roll_names[scene.kind.index], label(scene.bearer), 1, modifiers.boost})};
        });
    }

    /// The d20 of a roll that succeeds if it and the added dice reach `needed`.
    template <class Run, class Id>
    BESET_OUTLINE static int throw_d20(Run& run, const Scene<Id>& scene, const Modifiers& modifiers, bool is_exact,
                                       int needed) {
        static constexpr Dice by_mode[] = {d(1, 20), d(2, 20, DiceMode::keep_highest, 1),
                                           d(2, 20, DiceMode::keep_lowest, 1)};
        RollRequest request{by_mode[index_of(modifiers.mode())], roll_names[scene.kind.index], label(scene.bearer), 1,
                            modifiers.boost};
        // Faces differ only where the added dice can still decide the roll.
        if (const Spread spread = is_exact ? Spread{.is_bounded = false} : compute_spread(modifiers.added);
            spread.is_bounded)
            request.bands = {3,
                             {2, greater(20 - modifiers.widened, 2), needed - spread.max_total},
                             1,
                             spread.max_total - spread.min_total};
        return run.throw_dice(request);
    }

    template <class Run, class Id>
    BESET_OUTLINE static int throw_added_dice(Run& run, const Trial<Id>& trial, int needed) {
        if (const Spread spread = trial.exact ? Spread{.is_bounded = false} : compute_spread(trial.modifiers.added);
            spread.is_bounded)
            needed = clamp_to_int(needed, spread.min_total, spread.max_total + 1);
        return throw_added(run, trial, roll_names[trial.scene.kind.index], needed);
    }

    template <class Run, class Id>
    BESET_OUTLINE static int get_ability_bonus(const Run& run, const Scene<Id>& scene) {
        if (scene.ability == Ability::none) return 0;
        if (scene.kind != save)
            return stats::get_modifier(run.stat(scene.bearer, stats::get_score_stat(scene.ability), &scene));
        const int base = get_save_bonus(run, scene.bearer, scene.ability, &scene);
        return run.adjusted(scene.bearer, stats::get_save_total_stat(scene.ability), base, &scene);
    }

    template <class Id, class AnEvaluator>
    static int get_save_bonus(const AnEvaluator& evaluator, Id id, Ability ability, const Scene<Id>* scene) {
        return stats::get_modifier(evaluator.stat(id, stats::get_score_stat(ability), scene)) +
               evaluator.stat(id, stats::get_save_stat(ability), scene);
    }
};

}  // namespace beset::d20

#ifdef BESET_COMPILED
#include <beset/detail/systems/instantiations.hpp>
BESET_INSTANTIATE_ENGINE(extern template, beset::d20::System);
BESET_INSTANTIATE_ENCOUNTER(extern template, beset::d20::System);
#endif
