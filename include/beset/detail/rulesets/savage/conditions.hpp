// savage's twelve conditions. At the start of a turn the rolls come in this order: bleeding out, stunned, shaken.
#pragma once

#include <beset/detail/rulesets/savage/base.hpp>

namespace beset::savage::definitions {

inline constexpr Effect forbid_actions = forbid(permits::action);
inline constexpr Effect forbid_free_actions = forbid(permits::free_action);
inline constexpr Effect forbid_attacks = forbid(attack);
inline constexpr Effect forbid_movement = forbid(permits::move);

/// The raises of an attempt to break free, or -1 if it failed.
inline constexpr Local escape_raises{0};
inline constexpr Local escape_total{1};

inline constexpr Step roll_against_device =
    in_order(roll(trait).with(strength).modifier(choose(with(athletics), -2, 0)).as_asked(),
             let(escape_raises, choose(success, raises, -1)));

inline constexpr Step roll_against_captor =
    in_order(roll(trait).with(athletics).modifier(choose(with(strength), -2, 0)).against(source).as_asked(),
             let(escape_total, choose(success, total, -9999)), on(source, roll(trait).with(athletics)),
             let(escape_raises, choose(escape_total > total, (escape_total - total) / 4, -1)),
             report(escape_raises >= 0, most(escape_raises, 0)));

inline constexpr Step remove_entangled = branch(has_source, shed("entangled").from(source), shed("entangled"));

/// The action has no target, or its target is the captor.
inline constexpr Test targets_captor = other_is_bearer || other_is_source;

/// The clauses that bound and entangled share: a captor or a device, and a `break-free` action that is chosen if
/// `is_selected` holds and runs `on_success` if it succeeds.
constexpr Definition make_restraint(const char* name, const Test& is_selected, const Step& on_success) {
    return condition(name)
        .accepts(Input::source)
        .lasts_while(!(dead || has("stunned") || has("incapacitated")).of(source))
        .effect(forbid_movement)
        .offers(action("break-free")
                    .summary("Against a device, Strength or Athletics at -2; against a captor, Athletics or Strength "
                             "at -2, opposed.")
                    .when(is_selected)
                    .demands(direct, "another condition keeps it held")
                    .demands(targets_captor, "the target is not its captor")
                    .demands(with(Ability::none, strength, athletics), "it takes Strength or Athletics")
                    .spends(permits::action)
                    .does(branch(has_source, roll_against_captor, roll_against_device),
                          branch(escape_raises >= 0, on_success)))
        .note(
            "A device's own penalty is given as the roll's bonus. A captor who prefers Strength at -2 is the host's to "
            "roll.")
        .ruling(
            "Beating a captor takes 4 and more than the captor's Athletics; 4 over the captor is a raise. A raise "
            "frees outright. With several captors, the action's target says which.");
}

inline constexpr Step incapacitate_by_wounds = in_order(
    gain("incapacitated"),
    branch(is_wild_card,
           in_order(roll(trait).with(vigor),
                    branch(fumble, die(),
                           in_order(let(injury_duration,
                                        choose(success, choose(raises > 0, for_a_day, until_healed), permanent)),
                                    roll_injury, branch(injury_duration == permanent, gain("bleeding-out")))))));

inline constexpr Amount wound_penalty = -least(3, stacks);

inline constexpr auto conditions = rulebook(
    condition("bleeding-out")
        .summary("Makes a Vigor roll as each turn starts: a failure kills, and a raise stabilises.")
        .on(turn_start, roll(trait).with(vigor), branch(!success, die(), branch(raises > 0, shed("bleeding-out"))))
        .invites(action("stabilise")
                     .summary("Another character's Healing roll, with both their Wound penalties, stops the bleeding.")
                     .demands(!other_is_bearer, "it takes another character")
                     .spends(permits::action)
                     .does(on(other, roll(trait).with(healing).against(bearer).as_asked()),
                           branch(success, shed("bleeding-out"))))
        .ruling("A stabilised character stays incapacitated."),
    make_restraint("bound", targets_captor || !has("entangled"),
                   in_order(end_this(), branch(escape_raises == 0, gain("entangled").inherit(), remove_entangled)))
        .summary("Held fast: it can only try to break free, which leaves it entangled.")
        .includes("distracted", "vulnerable")
        .effect(forbid_actions.unless(doing("break-free")), forbid_free_actions, forbid_attacks)
        .ruling("The entangled that it becomes keeps its captor and its clock."),
    condition("distracted")
        .summary("Takes 2 from trait rolls. Applied directly, it lasts until the end of its next turn.")
        .effect(modify(trait_rolls, -2))
        .lasts(until_end_of_next_turn(bearer)),
    make_restraint("entangled", always, end_this())
        .summary("Cannot move, and is distracted.")
        .includes("distracted")
        .ruling("This follows an early printing, in which entangled distracts and stunned gives The Drop."),
    condition("exhausted")
        .summary("Two levels of fatigue: takes 2 from trait rolls in all.")
        .stands_for("fatigue", 2)
        .effect(modify(trait_rolls, -2)),
    condition("fatigued")
        .summary("One level of fatigue: takes 1 from trait rolls.")
        .stands_for("fatigue", 1)
        .effect(modify(trait_rolls, -1)),
    condition("fatigue")
        .summary("A track of three levels: fatigued, exhausted, incapacitated. One lifts each hour.")
        .stacks(3)
        .includes("fatigued", when(stacks == 1))
        .includes("exhausted", when(stacks >= 2))
        .includes("incapacitated", when(stacks >= 3))
        .on(hour, branch(stacks < 3, restack(-1),
                         in_order(branch(scratch == 0, set_scratch(dice(2, 6))), set_scratch(scratch - 1),
                                  branch(scratch == 0, restack(-1)))))
        .on(removed, when(stacks > 0 && scratch != 0), set_scratch(0))
        .invites(action("treat")
                     .summary("Treatment brings a character incapacitated by fatigue back to exhausted.")
                     .when(stacks >= 3)
                     .spends(permits::action)
                     .does(restack(-1)))
        .note("At the third level the character may be unconscious.")
        .ruling("Collapsing from it calls for no roll and leaves no injury. The 2d6 hours that it lasts are rolled as "
                "the first of them goes by."),
    condition("incapacitated")
        .summary("Out of the fight. A Vigor roll each day wakes it.")
        .effect(forbid_actions, forbid_free_actions, forbid_attacks, forbid_movement, forbid(permits::gang_up),
                zero(stats::health))
        .on(day, when(direct), roll(trait).with(vigor), branch(success, shed("incapacitated")))
        .ruling("Felled by Wounds, a Wild Card rolls Vigor and then for an injury. A critical failure kills; a failure "
                "leaves it bleeding out with a lasting injury; after a success the injury goes with its last Wound, "
                "and after a raise in 24 hours.")
        .note("It is still dealt action cards, but Edges that affect the draw do not apply.")
        .ruling("Applied directly, it rolls nothing. It makes no rolls against being stunned or shaken."),
    condition("prone")
        .summary("Worse in melee, but harder to shoot from 3 inches or more, and takes 4 less from area damage.")
        .effect(modify(attack, -4).against_bearer().when(is(Flag::ranged) && distance >= 3).group("cover"),
                modify(damage_taken, -4).when(Flag::area), modify(stats::parry, -2),
                modify(trait_rolls, -2).with(fighting))
        .offers(action("stand")
                    .summary("A free action that takes 2 inches of movement.")
                    .spends(permits::move, least(2, stat(stats::pace)))
                    .does(shed("prone")))
        .ruling("The larger of its penalty and cover applies."),
    action("drop-prone").summary("Falls prone, as a free action.").needs(permits::free_action).does(gain("prone")),
    condition("shaken")
        .summary("Can take only free actions. A Spirit roll as its turn starts, or a Benny at any time, ends it.")
        .effect(forbid_actions, forbid_attacks)
        .on(events::before_wounds, set_amount(most(amount, 1)))
        .on(turn_start, unless(has("incapacitated")), priority(1), roll(trait).with(spirit),
            branch(success, shed("shaken")))
        .offers(action("spend-benny")
                    .summary("Spends a Benny to stop being shaken.")
                    .demands(stat(stats::bennies) > 0, "it has no Bennies")
                    .anytime()
                    .does(change_stat(stats::bennies, -1), shed("shaken"))),
    condition("stunned")
        .summary("Knocked down, helpless and open to The Drop, until it makes a Vigor roll as its turn starts.")
        .includes("distracted", "the-drop")
        .inflicts("prone")
        .effect(forbid_actions, forbid_free_actions, forbid_attacks, forbid_movement, forbid(permits::gang_up))
        .on(turn_start, unless(has("incapacitated")), roll(trait).with(vigor),
            branch(success,
                   in_order(shed("stunned"), branch(raises > 0, in_order(shed("distracted"), shed("vulnerable")),
                                                    in_order(gain("distracted"), gain("vulnerable"))))))
        .ruling("After a success it may act. A raise also ends distracted and vulnerable; it stays prone."),
    condition("vulnerable")
        .summary("Rolls against it add 2, unless they have The Drop. Applied directly, it lasts until the end of its "
                 "next turn.")
        .effect(modify(trait_rolls, 2).against_bearer().unless(with(healing)).group("opening"))
        .lasts(until_end_of_next_turn(bearer)),
    condition("wounded")
        .summary("Each Wound takes 1 from trait rolls, Pace and Healing rolls on it. A Wild Card's fourth "
                 "incapacitates, and an Extra's first.")
        .stacks()
        .effect(modify(trait_rolls, wound_penalty), modify(stats::pace, wound_penalty),
                modify(trait, wound_penalty).against_bearer().with(healing), modify(stats::health, -stacks))
        .on(applied, when(stacks > choose(is_wild_card, 3, 0)), restack(choose(is_wild_card, 3, 0) - stacks),
            incapacitate_by_wounds)
        .ruling("A Wild Card keeps 3 Wounds, and each further one repeats the Vigor roll."));

}  // namespace beset::savage::definitions
