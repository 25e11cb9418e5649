// A system is a small traits type: its vocabulary, its sheet, and how it resolves rolls, damage and healing.
#pragma once

#include <array>
#include <beset/base/hash.hpp>
#include <beset/base/result.hpp>
#include <beset/play/conditions.hpp>
#include <beset/play/explanation.hpp>
#include <concepts>
#include <string>

namespace beset {

/// One stat of a sheet. A derived one has no accessors, but for the setter of one that `writes` another.
template <class Sheet>
struct Field {
    StatInfo info;  ///< Its name and range.
    /// Reads it as written.
    int (*get)(const Sheet&) = nullptr;
    /// Writes it, with no check of its range.
    void (*set)(Sheet&, int) = nullptr;
};

namespace detail {

template <auto Member>
struct MemberAccess;

template <class S, class T, T S::*Member>
struct MemberAccess<Member> {
    using Sheet = S;
    static constexpr int get(const S& sheet) { return static_cast<int>(sheet.*Member); }
    static constexpr void set(S& sheet, int value) { sheet.*Member = static_cast<T>(value); }
};

}  // namespace detail

/// A stat held in a member that converts to and from `int`: `field<&Sheet::hp>({"hp", 0, 999})`.
template <auto Member>
constexpr auto field(StatInfo info) {
    using Access = detail::MemberAccess<Member>;
    return Field<typename Access::Sheet>{info, &Access::get, &Access::set};
}

/// The storage for `Vocabulary::stats`.
template <class Sheet, std::size_t Count>
constexpr std::array<StatInfo, Count> stats_of(const Field<Sheet> (&fields)[Count]) {
    std::array<StatInfo, Count> stats{};
    for (std::size_t i = 0; i < Count; ++i) stats[i] = fields[i].info;
    return stats;
}

/// The remaining amount of a budget that has no limit.
inline constexpr int unlimited = max_amount;

/// Besides these, a system has `roll`, `harm`, `heal` and `health`, and overrides what it needs of `SystemDefaults`.
template <class S>
concept GameSystem = std::regular<typename S::Sheet> && std::is_trivially_copyable_v<typename S::Sheet> && requires {
    { S::vocabulary } -> std::convertible_to<const Vocabulary&>;
    { S::fields[0] } -> std::convertible_to<const Field<typename S::Sheet>&>;
    { S::saving_roll } -> std::convertible_to<RollKind>;
};

/// The optional members of a system. `evaluator` is an `Evaluator`, and `context` a `SystemContext`.
struct SystemDefaults {
    /// Whether the order of turns is drawn again each round.
    static constexpr bool deals_each_round = false;

    /// Whether `rank` only throws dice and raises events, so that exact odds can enumerate its outcomes once.
    static constexpr bool has_stateless_rank = false;

    /// Whether the highest degree of success is a raise, and not a critical.
    static constexpr bool has_raises = false;
    /// The hit location of damage and healing when none is given.
    static constexpr Place default_place = Place::none;

    /// Fills in the defaults that depend on other stats, as a creature is added.
    template <class Sheet>
    static constexpr void complete(Sheet& /*sheet*/) {}

    /// The error message for a sheet whose stats are each in range, or null. `before` is null for a new sheet.
    template <class Sheet>
    static constexpr const char* sheet_problem(const Sheet& /*sheet*/, const Sheet* /*before*/) {
        return nullptr;
    }

    /// Fills in a roll's default ability. Returns the error message for an incomplete request, or null.
    template <class Id>
    static constexpr const char* prepare(Scene<Id>& /*scene*/) {
        return nullptr;
    }

    /// The number that the roll of `scene` has to reach, or `unset`. `reasons`, unless null, receives the effects on
    /// it.
    template <class Id>
    static int get_target_number(const auto& /*evaluator*/, const Scene<Id>& /*scene*/, const Roll<Id>& /*request*/,
                                 Contributions<Id>* /*reasons*/) {
        return unset;
    }

    /// Appends the parts of the roll's bonus and of its number to beat that come from the sheets and the request.
    template <class Id>
    static void list_terms(const auto& /*evaluator*/, const Scene<Id>& /*scene*/, const Roll<Id>& /*request*/,
                           RollTerms& /*terms*/) {}

    /// Sets the result in `outcome` from its `natural`, `total` and `target_number`, after a hook has changed them.
    template <class Id>
    static constexpr void judge(const Trial<Id>& /*trial*/, Outcome& outcome) {
        outcome.success = !outcome.fumble && outcome.total >= outcome.target_number;
        outcome.critical = outcome.critical && outcome.success;
    }

    /// A derived stat, before conditions change it.
    template <class Id>
    static int derive(const auto& /*evaluator*/, Id /*creature_id*/, Stat /*stat*/) {
        return 0;
    }

    /// A stat after conditions have changed it, clamped to the range that the system allows.
    static constexpr int limit(const StatInfo& stat, int /*before*/, std::int64_t after) {
        return clamp_to_int(after, stat.minimum, stat.maximum);
    }

    /// How much of a permit can still be spent.
    template <class Id>
    static int left(const auto& /*evaluator*/, Id /*creature_id*/, Permit /*budget*/) {
        return unlimited;
    }

    /// Charges `cost`, which may be negative, to a budget of `scene.bearer`.
    template <class Context, class Id>
    static void spend(Context& context, const Scene<Id>& scene, Permit budget, int cost) {
        context.edit(scene.bearer).conditions.spent.add(budget, cost);
    }

    /// Restores every budget of the creature.
    template <class Context, class Id>
    static void refill(Context& context, Id creature_id) {
        context.edit(creature_id).conditions.spent = {};
    }

    /// The sheet's own effects on this damage: `halve`, `twice` or `zero`.
    template <class Sheet, class Id>
    static constexpr EffectFlags defences(const Sheet& /*sheet*/, const Scene<Id>& /*damage*/) {
        return {};
    }

    /// Rolls the dice of damage to `damage.bearer`. `hit` is the attack's outcome for the attack's own dice, else null.
    template <class Context, class Id>
    BESET_INLINE static int roll_damage(Context& context, const Scene<Id>& damage, const Dice& dice,
                                        const Outcome* /*hit*/) {
        const bool is_doubled = damage.flags.has(Flag::critical_hit) && damage.flags.has(Flag::from_attack);
        return context.throw_dice({dice, "damage", label(damage.other.value_or(damage.bearer)), is_doubled ? 2 : 1});
    }

    /// Rolls the dice of healing that the host gives to `scene.bearer`, from `scene.other` if there is one.
    template <class Context, class Id>
    static int roll_healing(Context& context, const Scene<Id>& scene, const Dice& dice) {
        return context.throw_dice({dice, "healing", label(scene.other.value_or(scene.bearer))});
    }

    /// Updates dependent stats after the creature's conditions or sheet change. True if it changed the sheet.
    template <class Context, class Id>
    static bool settle(Context& /*context*/, Id /*creature_id*/) {
        return false;
    }

    /// The sheet was changed by the host, or by a `set_stat` step.
    template <class Context, class Id, class Sheet>
    static void edited(Context& /*context*/, Id /*creature_id*/, const Sheet& /*before*/, bool /*by_host*/) {}

    /// The creature was added.
    template <class Context, class Id>
    static void entered(Context& /*context*/, Id /*creature_id*/) {}

    /// Sets each creature's rank in the order of turns; the highest goes first, and ties keep their order.
    template <class Context, class Id>
    static void rank(Context& /*context*/, std::span<Ranked<Id>> /*creatures*/) {}

    /// Whether the creature's turn precedes all others in each round.
    template <class Sheet>
    static constexpr bool goes_first(const Sheet& /*sheet*/) {
        return false;
    }

    /// Creatures with equal sides are allies. For the test `ally`, zero is no side.
    template <class Sheet>
    static constexpr int side(const Sheet& sheet) {
        if constexpr (requires { sheet.side; })
            return sheet.side;
        else
            return 0;
    }
};

/// A stat as written; zero for a derived one.
template <GameSystem System>
constexpr int read_stat(const typename System::Sheet& sheet, Stat stat) {
    const auto& entry = System::fields[index_of(stat)];
    return entry.get == nullptr ? 0 : entry.get(sheet);
}

/// An error if `value` is outside the range of `info`, a `StatInfo` or an `ArgInfo`.
template <class Info>
OptionalError check_value_range(const Info& info, std::int64_t value) {
    return check_range(info.name, info.minimum, info.maximum, value);
}

/// An error if `sheet` is invalid. `before` is the sheet that it replaces, if any.
template <GameSystem System>
BESET_OUTLINE OptionalError sheet_problem(const typename System::Sheet& sheet,
                                          const typename System::Sheet* before = nullptr) {
    static constexpr typename System::Sheet default_sheet = [] {
        typename System::Sheet result{};
        System::complete(result);
        return result;
    }();
    for (const auto& entry : System::fields) {
        if (entry.info.role == StatRole::derived) continue;
        const int value = entry.get(sheet);
        if (value == unset && entry.get(default_sheet) == unset) continue;
        if (auto problem = check_value_range(entry.info, value)) return problem;
    }
    if (const char* problem = System::sheet_problem(sheet, before))
        return make_optional_error(Errc::bad_value, {problem});
    return {};
}

/// Equal sheets add equal words to `hasher`.
template <GameSystem System>
void hash_sheet(Hasher& hasher, const typename System::Sheet& sheet) {
    if constexpr (std::has_unique_object_representations_v<typename System::Sheet>) {
        hasher.add_bytes(sheet);
    } else {
        for (const auto& entry : System::fields) {
            if (entry.info.role != StatRole::derived) hasher.add_bytes(entry.get(sheet));
        }
    }
}

}  // namespace beset
