// The options and the results of commands.
#pragma once

#include <beset/play/instance.hpp>
#include <beset/play/trace.hpp>
#include <initializer_list>
#include <vector>

namespace beset {

/// Until the next turn of `owner` starts.
template <class Id>
constexpr Clock<Id> start_of_turn(Id owner) {
    return {ClockKind::start, owner, 0};
}

/// Until the next turn of `owner` ends: the first that starts from now.
template <class Id>
constexpr Clock<Id> end_of_turn(Id owner) {
    return {ClockKind::end, owner, 0};
}

/// Made at the end of each of the bearer's turns; a success ends the condition.
struct RepeatSave {
    Ability ability = Ability::none;  ///< What the save is made with.
    int dc = 0;                       ///< The total to reach, from 1 to `max_dc`.

    friend constexpr bool operator==(const RepeatSave&, const RepeatSave&) = default;
};

/// Whether an application lasts only while its source concentrates.
enum class Concentration : std::uint8_t {
    no,
    yes,   ///< The source sustains it, and stops sustaining anything else.
    same,  ///< The source sustains it along with the rest.
};

/// The options of `apply`. `type`, `at`, `stat`, `ability` and `skill` are the tag, and `until` and `rounds` the clock.
template <class Id>
struct Application {
    std::optional<Dice> value = {};       ///< For a condition that takes a number or dice.
    std::optional<Id> from = {};          ///< Its source.
    int stacks = 1;                       ///< How many to add, from 1.
    std::optional<int> dc = {};           ///< For a condition that reads a DC; from 1 to `max_dc`.
    DamageType type = DamageType::none;   ///< The tag of a condition that takes a damage type.
    Place at = Place::none;               ///< The tag of one that takes a hit location.
    std::optional<Stat> stat = {};        ///< The tag of one that takes a stat.
    unsigned flags = 0;                   ///< Instance flags: `rules.find_flag("lit") | rules.find_flag("cursed")`.
    Clock<Id> until = {};                 ///< From `start_of_turn` or `end_of_turn`.
    std::optional<int> rounds = {};       ///< Its duration, up to `max_rounds`.
    std::optional<RepeatSave> save = {};  ///< A save at the end of each turn that ends it.
    Concentration concentration = Concentration::no;  ///< Unless it is `no`, it needs `from`.
    std::optional<RepeatSave> unless = {};   ///< A save, made at once, that avoids it. An immune creature makes none.
    bool magical = false;                    ///< Its saves and its damage are magical.
    Ability ability = Ability::none;         ///< The tag of a condition that takes an ability.
    Skill skill = Skill::none;               ///< The tag of one that takes a skill.
    std::optional<Coordinates> centre = {};  ///< Of its zone.
    std::optional<Key> without = {};         ///< A condition that it includes, and that this application omits.

    friend constexpr bool operator==(const Application&, const Application&) = default;
};

/// The filters of `remove`. With none, it removes every applied instance.
template <class Id>
struct Removal {
    std::optional<Id> from = {};         ///< Only the instances with this source.
    DamageType type = DamageType::none;  ///< Only those with this damage type as their tag.
    Place at = Place::none;              ///< Only those with this hit location as their tag.
    std::optional<Stat> stat = {};       ///< Only those with this stat as their tag.
    std::optional<int> stacks = {};      ///< How many stacks to remove; by default all.
};

/// A save against damage, which halves it.
struct DamageSave {
    Ability ability = Ability::none;  ///< What the save is made with.
    int dc = 0;                       ///< The total to reach.
    bool negates = false;             ///< It avoids all the damage.
};

/// Damage that is not an attack. `flags` may hold `magical`, `spell`, `area` and `critical_hit`.
template <class Id>
struct Damage {
    DamageType type = DamageType::none;              ///< For resistances and immunities.
    Place at = Place::none;                          ///< By default, the system's `default_place`.
    std::optional<Id> from = {};                     ///< The dealer, whose effects on damage apply.
    Flags flags = {};                                ///< What rules may test.
    std::optional<DamageSave> save = {};             ///< Made by each target.
    std::span<const ExtraDamage> extra_damage = {};  ///< Borrowed parts of other types.
};

/// The options of `heal`. With `temporary`, it grants temporary health.
template <class Id>
struct Healing {
    std::optional<Id> from = {};  ///< The healer.
    Place at = Place::none;       ///< By default, the system's `default_place`.
    bool temporary = false;       ///< It is not limited by the maximum health.
};

/// The options of `move`.
template <class Id>
struct Movement {
    std::optional<Id> toward = {};    ///< The creature that the move approaches.
    std::optional<Id> dragging = {};  ///< A creature that it drags.
};

/// The request of an action that names no kind of roll: `by(ana).with(d20::args::level, 0)`.
template <class Id>
constexpr Roll<Id> by(Id actor) {
    return {{}, actor};
}

template <class Id>
constexpr Roll<Id> by(Id actor, Id target) {
    return {{}, actor, target};
}

/// The length of a rest: one hour, or eight.
enum class Rest : std::uint8_t { short_rest, long_rest };

/// The longest time that one command may pass: ten years.
inline constexpr int max_hours = 87'600;

/// Whether the rules allowed a command.
struct Verdict {
    Refusal refusal = {};  ///< Of the kind `none` if they did.

    /// Whether there is no refusal.
    [[nodiscard]] constexpr bool done() const { return !refusal; }
};

/// What `act` and `move` return.
struct ActionResult : Verdict {
    ActionId action = no_id;           ///< Which of the actions of that name was taken.
    std::optional<Outcome> roll = {};  ///< The first roll that it made.

    /// It was paid for: it is done, or a hook cancelled it.
    [[nodiscard]] constexpr bool is_paid() const {
        return done() || refusal.kind == Refusal::Kind::cancelled || refusal.kind == Refusal::Kind::interrupted;
    }
};

/// Several creatures, as one argument: `{ana, orc}`, a vector or a span. It borrows them.
template <class Id>
struct Group : std::span<const Id> {
    using std::span<const Id>::span;
    constexpr Group() = default;
    /// The list lasts only until the end of the full expression, so use this form only as an argument.
    constexpr Group(std::initializer_list<Id> ids) : std::span<const Id>{ids.begin(), ids.size()} {}
};

/// The targets of an action: creatures, a point, or both.
template <class Id>
struct Aim {
    Group<Id> targets = {};                  ///< If it is empty, the target is the request's.
    std::optional<Coordinates> centre = {};  ///< Of an area, a zone or a teleport.
    std::optional<Id> toward = {};           ///< The creature that a move approaches.
};

/// What a command on several creatures did to one of them.
template <class Id>
struct TargetResult : Verdict {
    Id id = {};                      ///< The target.
    int amount = 0;                  ///< The damage dealt, or the health regained.
    std::optional<bool> saved = {};  ///< Of its latest save, if it made one.
};

/// What `act_on` returns.
template <class Id>
struct AimedResult : ActionResult {
    std::vector<TargetResult<Id>> targets = {};  ///< In the order named, or for an area in the order of their ids.
};

/// What an action takes from a budget or from uses.
struct ActionCost {
    const char* name = "";  ///< Of the budget, or of the condition, feature or rule that has the uses.
    int amount = 0;         ///< How many.
    int level = 0;          ///< Of a budget that has levels.
};

/// An action, and whether a creature may take it now. Only `name`, `is_listed` and the refusal are set if it may not.
template <class Id>
struct LegalAction : Verdict {
    const char* name = "";  ///< For `act` and `act_on`.
    /// The creatures that it may target. It is empty if the action takes no target, or needs a centre.
    std::vector<Id> targets = {};
    std::vector<ActionCost> costs = {};  ///< In combat; out of combat a system's budgets are not spent.
    bool needs_centre = false;           ///< It is aimed only at a point.
    const char* offered_by = "";         ///< The condition or the feature that offers it; empty if everyone has it.
    bool is_listed = false;  ///< The creature lists it, as it does its spells. This is set even if it is refused.
    std::optional<int> max_targets = {};  ///< The most that it takes at once; nothing for an area with no limit.
    std::optional<int> range = {};        ///< The greatest distance to a target or to the centre, if it has one.
    std::optional<int> radius = {};       ///< Of its area, if it has one.
};

/// What a creature has besides its sheet. A member that is not given stays as it is.
struct Profile {
    /// A condition with `Trait::feature`, which the creature always has.
    struct Feature {
        Key name;                        ///< In the ruleset.
        std::optional<Dice> value = {};  ///< For a feature that takes one.
    };
    /// The value of a declared stat, or the size of a declared budget at each of its levels. Giving a size refills the
    /// budget, and giving none restores the default.
    struct Values {
        Key name;                 ///< Of the stat or the budget.
        std::vector<int> values;  ///< One number, or one for each level from 1.
    };
    /// What is left of the uses of a feature, a condition or a rule, or of a declared budget.
    struct Remainder {
        Key name;       ///< Of what has the uses, or of the budget.
        int count = 0;  ///< How many are left.
        int level = 0;  ///< Of a budget that has levels.
    };

    std::optional<std::vector<Feature>> features = {};  ///< Replaces all its features.
    std::optional<std::vector<Key>> actions = {};       ///< Those that it lists, such as its spells.
    std::optional<std::vector<Key>> immune = {};        ///< The conditions that it is immune to.
    std::vector<Values> values = {};                    ///< Those that are not listed stay as they are.
    std::vector<Remainder> remainders = {};             ///< The same.
};

}  // namespace beset
