// The savage system: acing trait and wild dice against a target number, with raises; damage against Toughness; and
// action cards.
#pragma once

#include <beset/detail/dice/editor.hpp>
#include <beset/systems/common.hpp>

namespace beset::savage {

//! The kinds of roll, and their names by index.
inline constexpr RollKind trait{0}, attack{1};
inline constexpr const char* roll_names[] = {"trait", "attack"};

//! The attributes and skills that a roll can use, and their names by index.
inline constexpr Ability agility{1}, smarts{2}, spirit{3}, strength{4}, vigor{5}, fighting{6}, shooting{7},
    athletics{8}, healing{9};
inline constexpr const char* trait_names[] = {"none",  "agility",  "smarts",   "spirit",    "strength",
                                              "vigor", "fighting", "shooting", "athletics", "healing"};

namespace permits {
inline constexpr Permit action{0}, move{1};  ///< The budgets of a turn: the declared actions, and the Pace.
/// A counter: how many actions the turn's first one declared.
inline constexpr Permit declared{2};
/// Counting toward the Gang Up bonus.
inline constexpr Permit gang_up{3};
/// What a condition can forbid, and nothing spends.
inline constexpr Permit speak{4}, see{5}, hear{6}, be_seen{7}, free_action{8};
/// By `Permit`.
inline constexpr const char* names[] = {"action", "move", "declared", "gang-up",    "speak",
                                        "see",    "hear", "be-seen",  "free-action"};
}  // namespace permits

namespace events {
/// A before phase: damage reached Toughness. The amount is the Wounds that it would cause, which may be none.
inline constexpr Event before_wounds = system_event(0);
/// The amount is the Wounds that remain after that phase.
inline constexpr Event struck = system_event(1);
/// It was dealt a Joker.
inline constexpr Event drew_joker = system_event(2);
//! The names and the descriptions of these events, for `Vocabulary`.
inline constexpr const char* names[] = {"before-wounds", "struck", "drew-joker"};
inline constexpr EventInfo infos[] = {
    {EventKind::before, EventValues::damage_values, EventValues::damage_flags, Writes::cancel | Writes::amount,
     Facts::no_fumble},
    {EventKind::queued, EventValues::damage_values, EventValues::damage_flags | Flag::loss, 0, Facts::no_fumble},
    {EventKind::queued, 0, {}, 0}};
}  // namespace events

namespace args {
/// The size of the target's cover; the further attackers next to it; and the actions declared this turn.
inline constexpr Arg cover{0}, gang_up{1}, actions{2};
/// By `Arg`: each name, range and default.
inline constexpr ArgInfo all[] = {{"cover", 0, 100}, {"gang-up", 0, 100}, {"actions", 1, 3, 1}};
}  // namespace args

/// Traits are the sides of their die, or 0 for an untrained skill.
struct Sheet {
    bool wild_card = true;  ///< It rolls a wild die. Otherwise it is an Extra.
    /// Attributes: 4, 6, 8, 10 or 12 sides.
    std::uint8_t agility = 6, smarts = 6, spirit = 6, strength = 6, vigor = 6;
    /// Skills: the same, or 0.
    std::uint8_t fighting = 6, shooting = 6, athletics = 6, healing = 6;
    std::int16_t armor = 0;  ///< Added to Toughness.
    int pace = 6;            ///< How far it moves in a turn.
    int bennies = unset;     ///< By default 3 for a Wild Card, and none for an Extra.
    int to_hit = unset;      ///< Added to attacks.
    int side = 0;            ///< Creatures with equal sides are allies; zero is no side.

    friend constexpr bool operator==(const Sheet&, const Sheet&) = default;
};

namespace stats {
/// The member of `Sheet` with that name, for `stat` and for effects.
inline constexpr Stat wild_card{0}, agility{1}, smarts{2}, spirit{3}, strength{4}, vigor{5}, fighting{6}, shooting{7},
    athletics{8}, healing{9}, armor{10}, pace{11}, bennies{12}, to_hit{13}, side{14};
/// Derived. `health` is the number of further Wounds that incapacitate the creature.
inline constexpr Stat parry{15}, toughness{16}, movement{17}, health{18};

/// Internal: a row of `all`.
constexpr StatInfo make_trait_info(const char* name) { return {name, 0, 12, StatRole::primary, Notation::die}; }

/// By `Stat`: each name, range and accessor.
inline constexpr Field<Sheet> all[] = {
    field<&Sheet::wild_card>({"wild-card", 0, 1, StatRole::sheet, Notation::boolean}),
    field<&Sheet::agility>(make_trait_info("agility")),
    field<&Sheet::smarts>(make_trait_info("smarts")),
    field<&Sheet::spirit>(make_trait_info("spirit")),
    field<&Sheet::strength>(make_trait_info("strength")),
    field<&Sheet::vigor>(make_trait_info("vigor")),
    field<&Sheet::fighting>(make_trait_info("fighting")),
    field<&Sheet::shooting>(make_trait_info("shooting")),
    field<&Sheet::athletics>(make_trait_info("athletics")),
    field<&Sheet::healing>(make_trait_info("healing")),
    field<&Sheet::armor>({"armor", 0, max_score}),
    field<&Sheet::pace>({"pace", 1, max_score}),
    field<&Sheet::bennies>({"bennies", 0, max_score}),
    field<&Sheet::to_hit>({"to-hit", -max_score, max_score}),
    field<&Sheet::side>({"side", 0, max_amount, StatRole::sheet, Notation::label}),
    {{"parry", 0, max_amount, StatRole::derived}},
    {{"toughness", 0, max_amount, StatRole::derived}},
    {{"movement", 0, max_score, StatRole::derived}},
    {{"health", 0, max_score, StatRole::derived}},
};
/// The descriptions of `all`, for `Vocabulary::stats`.
inline constexpr auto infos = stats_of(all);
}  // namespace stats

/// Cards are numbered by rank from the two of clubs, 0, through diamonds, hearts and spades to the ace of spades, 51;
/// the Jokers are 52 and 53. A card is dealt by rolling a die with a face for each one left, lowest first.
inline constexpr int deck_size = 54;
inline constexpr int first_joker = 52;  ///< The lower number of a Joker.

//! What the system reads and ignores, for `lint`.
inline constexpr Op ignored_ops[] = {Op::critical, Op::shield};
inline constexpr SystemUsage usage{
    .roll_stats = make_stat_range(stats::agility, stats::healing) | make_stat_mask(stats::to_hit, stats::parry),
    .damage_stats = make_stat_mask(stats::toughness),
    .plain_stats = make_stat_mask(stats::armor, stats::pace, stats::health),
    .unmodified_stats = make_stat_mask(stats::wild_card, stats::side, stats::movement),
    .critical_rolls = 0,
    .health_stats = make_stat_mask(stats::health),
    .ignored_ops = ignored_ops,
};

/// The traits of the system; see `SystemDefaults` for the contract of each member.
struct System : SystemDefaults {
    /// The stats of one creature, as written.
    using Sheet = savage::Sheet;

    //! What `GameSystem` requires: the stats, the kind of roll that a save is, and the names of the words.
    static constexpr const auto& fields = stats::all;
    static constexpr RollKind saving_roll = trait;
    static constexpr bool deals_each_round = true;    ///< Action cards are dealt each round.
    static constexpr bool has_stateless_rank = true;  ///< Dealing depends on no creature's state.
    static constexpr bool has_raises = true;          ///< Each 4 above the target number is a raise.
    static constexpr Vocabulary vocabulary{
        .system = "savage",
        .rolls = roll_names,
        .attack_rolls = bit(attack.index),
        .abilities = trait_names,
        .skills = only_none,
        .types = only_none,
        .places = only_none,
        .permits = permits::names,
        .internal_permits = bit(index_of(permits::declared)) | bit(index_of(permits::be_seen)),
        .events = events::names,
        .stats = stats::infos,
        .args = args::all,
        .reach = 1,
        .see = permits::see,
        .be_seen = permits::be_seen,
        .event_infos = events::infos,
        .usage = usage,
    };

    /// A Wild Card has 3 Bennies by default.
    static constexpr void complete(Sheet& sheet) {
        if (sheet.bennies == unset) sheet.bennies = sheet.wild_card ? 3 : 0;
    }

    /// Each trait must have an even number of sides from 4, or 0.
    static constexpr const char* sheet_problem(const Sheet& sheet, const Sheet* /*before*/) {
        for (const auto& entry : fields) {
            if (entry.info.notation == Notation::die && (entry.get(sheet) % 2 != 0 || entry.get(sheet) == 2))
                return "a trait is d4, d6, d8, d10, d12 or none";
        }
        return nullptr;
    }

    /// A die type never falls below d4, and an untrained skill stays so.
    static constexpr int limit(const StatInfo& stat, int before, std::int64_t after) {
        if (stat.notation != Notation::die) return SystemDefaults::limit(stat, before, after);
        return before == 0 && after < 4 ? 0 : clamp_to_int(after, 4, 12) / 2 * 2;
    }

    /// An attack defaults to Shooting if it is ranged, and otherwise to Fighting. A trait roll must name its trait.
    template <class Id>
    static constexpr const char* prepare(Scene<Id>& scene) {
        if (scene.ability != Ability::none) return nullptr;
        if (scene.kind != attack) return "a trait roll needs a 'trait'";
        scene.ability = scene.flags.has(Flag::ranged) ? shooting : fighting;
        return nullptr;
    }

    /// How many further Wounds incapacitate the creature.
    template <class Id>
    static int health(const auto& evaluator, Id creature_id) {
        return evaluator.adjusted(creature_id, stats::health, derive(evaluator, creature_id, stats::health));
    }

    /// Parry is 2 + half Fighting, and Toughness 2 + half Vigor + armor.
    template <class Id>
    BESET_INLINE static int derive(const auto& evaluator, Id creature_id, Stat stat) {
        const auto& creature = evaluator.load(creature_id);
        const Sheet& sheet = creature.sheet;
        if (stat == stats::parry) return 2 + evaluator.adjusted(creature_id, stats::fighting, sheet.fighting) / 2;
        if (stat == stats::toughness)
            return 2 + evaluator.adjusted(creature_id, stats::vigor, sheet.vigor) / 2 +
                   evaluator.adjusted(creature_id, stats::armor, sheet.armor);
        if (stat == stats::health) return sheet.wild_card ? 4 : 1;
        return evaluator.may(creature_id, permits::move) ? left(evaluator, creature_id, permits::move) : 0;
    }

    /// The declared actions, one by default, or the Pace, less what was spent.
    template <class Id>
    static int left(const auto& evaluator, Id creature_id, Permit budget) {
        const Spent& spent = evaluator.conditions(creature_id).spent;
        if (budget == permits::action) return greater(greater(spent[permits::declared], 1) - spent[budget], 0);
        return budget == permits::move ? greater(evaluator.stat(creature_id, stats::pace) - spent[budget], 0)
                                       : unlimited;
    }

    /// The turn's first action declares, by `args::actions`, how many there are.
    template <class Context, class Id>
    static void spend(Context& context, const Scene<Id>& scene, Permit budget, int cost) {
        Spent& spent = context.edit(scene.bearer).conditions.spent;
        if (budget == permits::action && spent[budget] == 0)
            spent.set(permits::declared, scene.args->value_or(args::actions, 1));
        spent.add(budget, cost);
    }

    /// The trait die, and for a Wild Card the wild die; both ace, and the higher counts.
    template <class Context, class Id>
    BESET_INLINE static Outcome roll(Context& context, const Trial<Id>& trial) {
        const Scene<Id>& scene = trial.scene;
        const Id creature_id = scene.bearer;
        const char* purpose = trait_names[index_of(scene.ability)];
        const int sides = context.stat(creature_id, static_cast<Stat>(scene.ability), &scene);
        const std::int64_t flat =
            std::int64_t{trial.modifiers.modifier()} + get_bonus(context, scene, trial.request, sides);
        const int target_number = get_target_number<Id>(context, scene, trial.request, nullptr);
        const std::int64_t min_roll = target_number - flat;

        const Bands bands =
            trial.exact || trial.throws_each_die || !trial.modifiers.added.is_constant()
                ? Bands{}
                : Bands{3, {2, saturate(min_roll), saturate(min_roll + 4)}, trial.counts_raises ? 4 : 0};
        const auto roll_acing_die = [&](int die_sides, const char* die_purpose) {
            return context.throw_dice(
                {d(1, die_sides, DiceMode::ace), die_purpose, label(creature_id), 1, trial.modifiers.boost, bands});
        };
        // Zero stands for a critical failure, so that it is the worse of two attempts.
        const KeptAttempt kept = roll_attempts(trial.modifiers, [&]() -> Attempt {
            const int trait_roll = roll_acing_die(greater(sides, 4), purpose);
            if (context.load(creature_id).sheet.wild_card) {
                const int higher = greater(trait_roll, roll_acing_die(6, "wild die"));
                return {higher == 1 ? 0 : higher};
            }
            if (trait_roll != 1) return {trait_roll};
            return {context.throw_dice({d(1, 6), "critical failure", label(creature_id), 1, 0, {1, {2}}}) == 1 ? 0 : 1};
        });
        Outcome outcome{.fumble = kept.face == 0, .natural = greater(kept.face, 1), .target_number = target_number};
        if (trial.throws_each_die) outcome.other_natural = kept.other_natural;
        outcome.total =
            saturate(flat + outcome.natural + throw_added(context, trial, purpose, min_roll - outcome.natural, 4));
        judge(trial, outcome);
        return outcome;
    }

    /// The request's DC, or the target's Parry, or 4.
    template <class Id>
    BESET_INLINE static int get_target_number(const auto& evaluator, const Scene<Id>& scene, const Roll<Id>& request,
                                              Contributions<Id>* reasons) {
        return request.dc          ? *request.dc
               : uses_parry(scene) ? evaluator.stat(*scene.other, stats::parry, &scene, reasons)
                                   : 4;
    }

    /// Whether it is a melee attack with a target.
    template <class Id>
    static constexpr bool uses_parry(const Scene<Id>& scene) {
        return scene.kind == attack && scene.other && !scene.flags.has(Flag::ranged);
    }

    /// `sides` are those of the trait die, and zero if the creature is unskilled.
    template <class Id>
    BESET_INLINE static std::int64_t get_bonus(const auto& evaluator, const Scene<Id>& scene, const Roll<Id>& request,
                                               int sides) {
        return std::int64_t{
                   get_roll_bonus(evaluator, scene, request, scene.kind == attack, stats::to_hit, [] { return 0; })} -
               (sides == 0 ? 2 : 0);
    }

    /// `bonus`, and `parry` or `dc`.
    template <class Id>
    static void list_terms(const auto& evaluator, const Scene<Id>& scene, const Roll<Id>& request, RollTerms& terms) {
        const int sides = evaluator.stat(scene.bearer, static_cast<Stat>(scene.ability), &scene);
        terms.push_back({"bonus", saturate(get_bonus(evaluator, scene, request, sides))});
        if (uses_parry(scene) && !request.dc)
            terms.push_back({"parry", evaluator.get_base_stat(*scene.other, stats::parry), true});
        else
            terms.push_back({"dc", request.dc.value_or(4), true});
    }

    /// Counts the raises. A critical failure fails whatever the total.
    template <class Id>
    BESET_INLINE static constexpr void judge(const Trial<Id>& trial, Outcome& outcome) {
        const std::int64_t margin = std::int64_t{outcome.total} - outcome.target_number;
        outcome.is_decided = outcome.fumble;
        outcome.success = !outcome.fumble && margin >= 0;
        outcome.raises = outcome.success ? greater(saturate(margin / 4), trial.modifiers.auto_critical() ? 1 : 0) : 0;
    }

    /// Damage dice ace, and a raise on the attack adds a d6.
    template <class Context, class Id>
    static int roll_damage(Context& context, const Scene<Id>& damage, const Dice& dice, const Outcome* hit) {
        const std::int64_t dealer = label(damage.other.value_or(damage.bearer));
        Dice acing_dice = dice;
        beset::detail::DiceEditor{acing_dice}.add_aces();
        const Term raise = d(1, 6, DiceMode::ace);
        const bool is_raise_separate = hit != nullptr && hit->raises > 0 && !acing_dice.push(raise);
        const std::int64_t total =
            acing_dice.is_constant() ? acing_dice.flat : context.throw_dice({acing_dice, "damage", dealer});
        return saturate(total + (is_raise_separate ? context.throw_dice({raise, "damage", dealer}) : 0));
    }

    /// A loss is that many Wounds, past Toughness and with no before phase.
    template <class Context, class Id>
    static void harm(Context& context, const Scene<Id>& damage, int amount) {
        if (damage.flags.has(Flag::loss)) {
            context.raise(events::struck, damage, amount);
            return;
        }
        const int excess = amount - context.stat(damage.bearer, stats::toughness, &damage);
        if (Phase phase{excess / 4}; excess >= 0 && context.before(events::before_wounds, damage, phase))
            context.raise(events::struck, damage, phase.amount);
    }

    /// Wounds are a condition, so the ruleset's hooks say how many can be healed, and remove them.
    template <class Context, class Id>
    static int heal(Context& /*context*/, const Scene<Id>& scene, int amount) {
        return scene.flags.has(Flag::temporary) ? 0 : amount;
    }

    /// Deals from a fresh deck each round, and from another if that runs out.
    template <class Context, class Id>
    static void rank(Context& context, std::span<Ranked<Id>> creatures) {
        std::uint64_t deck = 0;
        for (Ranked<Id>& entry : creatures) {
            if (deck == 0) deck = bit(deck_size) - 1;
            std::uint64_t remaining_cards = deck;
            const int face = context.throw_dice({d(1, std::popcount(deck)), "action card", label(entry.who)});
            for (int skipped = 1; skipped < face; ++skipped) remaining_cards &= remaining_cards - 1;
            entry.rank = static_cast<int>(lowest_bit(remaining_cards));
            deck &= ~bit(lowest_bit(remaining_cards));
            if (entry.rank >= first_joker) context.raise(events::drew_joker, {entry.who});
        }
    }
};

}  // namespace beset::savage

#ifdef BESET_COMPILED
#include <beset/detail/systems/instantiations.hpp>
BESET_INSTANTIATE_ENGINE(extern template, beset::savage::System);
BESET_INSTANTIATE_ENCOUNTER(extern template, beset::savage::System);
#endif
