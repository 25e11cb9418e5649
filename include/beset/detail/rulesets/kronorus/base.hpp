// The base rules that kronorus's effects assume, and the builders that those effects share.
#pragma once

#include <beset/rules/definition.hpp>
#include <beset/systems/kronorus.hpp>

namespace beset::kronorus::definitions {

using namespace dsl;

inline constexpr Subjects own_rolls{skill_check, attack, damage_roll, initiative, healing_roll};
inline constexpr Subjects primary_stats{stats::str, stats::dex, stats::end, stats::intel, stats::wis, stats::cha};
inline constexpr Effect forbid_actions = forbid(permits::action);
inline constexpr Effect forbid_attacks = forbid(attack);
inline constexpr Effect forbid_movement = forbid(permits::move);
inline constexpr Effect forbid_attacks_without_ap = forbid_attacks.when(stat(stats::max_ap) == 0);
inline constexpr Test is_physical = !is(Flag::magical) && !is(Flag::tick);

/// Stacks add to its strength; later ones join the first one's clock.
constexpr Definition make_intensity_condition(const char* name, const char* summary, int stack_limit = max_stacks) {
    return condition(name).summary(summary).stacks(stack_limit);
}

/// It has one stack at most, whoever applies it.
constexpr Definition make_single_stack_condition(const char* name, const char* summary) {
    return make_intensity_condition(name, summary, 1);
}

/// Stacks are turns: one goes as each of the bearer's turns ends, but not the turn in which it was first gained.
constexpr Definition make_duration_condition(const char* name, const char* summary,
                                             Stacking policy = Stacking::shared) {
    return condition(name)
        .summary(summary)
        .stacking(policy, max_stacks)
        .on(turn_end, unless(fresh), each_instance, restack(-1));
}

/// Stacks are turns that are skipped.
constexpr Definition make_turn_skipping_condition(const char* name, const char* summary) {
    return make_intensity_condition(name, summary)
        .effect(forbid(Permit::turn), forbid_actions, forbid_attacks, forbid_movement)
        .on(turn_end, when(Flag::skipped_turn), restack(-1));
}

inline constexpr Amount base_ap = 20 + stat(stats::str) + stat(stats::dex) + 2 * stat(stats::end);

inline constexpr auto base = rulebook(
    rule("defaults")
        .summary("What the game's public rules leave out. These are our defaults, and the host can supply its own.")
        .ruling("The endurance bonus is 0, unless the sheet gives end-bonus.")
        .ruling("A point of END gained or lost moves each location's health and maximum by 1, unless the sheet gives "
                "health-per-end. Health never moves up from 0.")
        .ruling("Initiative is a d20, unless the host gives the order.")
        .ruling("An attack hits on reaching the target's dodge, unless the roll gives a dc, such as its parry.")
        .ruling("Pain takes nothing from dodge and parry, unless an overlay replaces pain-table.")
        .ruling("The table of free abilities is empty: the host is told how many rolls to make on its own.")
        .ruling("We infer the six hit locations and the 6-second round. We named slimed, void and inspired."),
    rule("stacks")
        .summary("Stacks are an effect's strength, its turns left, or both.")
        .ruling("A duration counts down as each of the bearer's turns ends, skipped or not. The turn that first "
                "brought it is free.")
        .ruling("Added stacks end when the first does. Only drained, turned and charmed keep their sources apart.")
        .ruling(
            "A turn opens with regeneration, then burning, poison, decay, crumbling and clairvoyant. Inspired follows "
            "the refill of action points. No multiplier or immunity for physical or magical damage touches a tick.")
        .ruling("Damage takes rhythmic, weak and arcane-diminishment, then the target's multiplier, and is rounded at "
                "each step."),
    rule("objects")
        .summary("An object takes no turns; its effects tick as the round starts.")
        .effect(forbid(Permit::turn).when(is(stats::object))),
    condition("unconscious")
        .summary("Its torso is at 0, or dazes have left it no action points. Its turns still pass.")
        .derived(!is(stats::object) &&
                 (stat(stats::hp(torso)) == 0 ||
                  (has("dazed") && base_ap + 10 * (stacks_of("hastened") - stacks_of("dazed")) < 1)))
        .effect(forbid_actions, forbid_attacks, forbid_movement, forbid({permits::speak, permits::see, permits::hear}))
        .ruling("Health stops at 0, and damage alone never kills."),
    action("action")
        .summary("Spends action points, 10 by default, on something that the rules here do not model.")
        .demands(stat(stats::max_ap) > 0, "it has no action points")
        .spends(permits::action, arg(args::cost)),
    action("attack")
        .summary("A d20 against the target's dodge, for 10 action points by default.")
        .spends(permits::action, arg(args::cost))
        .makes(attack),
    action("move")
        .summary("Moves, for 10 action points.")
        .demands(!has("time-warped").of(other), "what is frozen in time cannot be moved")
        .spends(permits::move, 10));

}  // namespace beset::kronorus::definitions
