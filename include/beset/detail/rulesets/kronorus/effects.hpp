// kronorus's 34 effects. As a turn opens: regeneration, burning, poison, decay, crumbling, clairvoyant; then action
// points refill; then inspired.
#pragma once

#include <beset/detail/rulesets/kronorus/base.hpp>

namespace beset::kronorus::definitions {

inline constexpr Test is_dead_or_unconscious = dead || has("unconscious");
inline constexpr Local stack_count{0};
inline constexpr Local miss_roll{0};

constexpr Step decrement_stat(Stat stat_id) { return change_stat(stat_id, -1); }

/// The primary stat that the tag names.
inline constexpr Amount tagged_stat =
    lookup(tag - static_cast<int>(index_of(stats::str)), stat(stats::str), stat(stats::dex), stat(stats::end),
           stat(stats::intel), stat(stats::wis), stat(stats::cha));

/// In a hook on `applied`: how much of the stat was left before the new stacks of a drain.
inline constexpr Amount drainable_points =
    most(0, tagged_stat.ignoring("drained") - (tagged_stacks("drained") - amount));

inline constexpr auto effects = rulebook(
    declare(WordKind::instance_flag, "fuel"),
    make_single_stack_condition("burning",
                                "Takes 1d4 fire damage to every location as its turn starts, once unless fuelled.")
        .accepts("fuel")
        .on(turn_opening, harm(dice(1, 4)).type(fire).at(Place::all), branch(!flagged("fuel"), end_this())),
    make_duration_condition("vulnerable", "Takes half as much again from physical damage.")
        .effect(scale(damage_taken, 3, 2).when(is_physical)),
    make_duration_condition("weak", "Deals three quarters of its damage, rounded down.")
        .effect(scale(damage_dealt, 3, 4)),
    make_single_stack_condition("exhausted", "Rolls everything twice and keeps the lower, until a long rest.")
        .effect(disadvantage(own_rolls))
        .ends_on(long_rest)
        .note("It cannot run while travelling.")
        .ruling("Its checks, attacks, initiative, damage and healing are each rolled whole and then again. Ticks and "
                "blinded's d4 are rolled once."),
    make_intensity_condition("dazed", "Each stack, up to three, takes 10 action points.", 3)
        .effect(modify(stats::max_ap, -10 * stacks))
        .note("An ability may add an effect of its own at the third stack."),
    make_intensity_condition("slimed", "Each stack takes 5 action points, until it is scraped off.")
        .effect(modify(stats::max_ap, -5 * stacks), forbid_attacks_without_ap)
        .invites(action("scrape")
                     .summary("Removes one stack, for 10 action points.")
                     .demands(direct, "another condition keeps it slimed")
                     .demands(!has("time-warped"), "what is frozen in time cannot be touched")
                     .spends(permits::action, 10)
                     .does(restack(-1)))
        .ruling("With no action points left it cannot act, but it is conscious and its turns are not skipped."),
    make_intensity_condition("void", "Each stack takes 15 action points, until it is shed.")
        .effect(modify(stats::max_ap, -15 * stacks), forbid_attacks_without_ap)
        .offers(action("shed-void")
                    .summary("Regains 15 action points a stack, for 5 damage to every location.")
                    .demands(direct, "another condition keeps the void in it")
                    .demands(!is(args::mental), "shedding the void is not a mental action")
                    .spends(permits::action, 0)
                    .does(let(stack_count, stacks), end_this(), spend(permits::action, -15 * stack_count),
                          harm(5).at(Place::all))),
    make_turn_skipping_condition("stunned", "Skips a turn for each stack."),
    make_turn_skipping_condition("mesmerised", "Skips a turn for each stack, until it takes damage.")
        .alias("mesmerized")
        .ends_on(harmed)
        .ruling("A tick that ends it as the turn starts gives that turn back."),
    make_single_stack_condition("ensnared", "Cannot move.")
        .effect(forbid_movement)
        .note("How it is removed depends on what ensnares it."),
    make_single_stack_condition("bound", "Can only speak, take mental actions, and try to escape.")
        .effect(forbid_actions.unless(doing("escape") || is(args::mental)), forbid_attacks.unless(is(args::mental)),
                forbid_movement)
        .offers(action("escape")
                    .summary("A check against the DC, for 10 action points.")
                    .demands(direct, "another condition keeps it bound")
                    .spends(permits::action, 10)
                    .does(roll(skill_check).dc(dc).as_asked(), branch(success, end_this()))),
    make_intensity_condition(
        "poison",
        "As its turn starts, a location takes damage equal to the stacks, is left in pain, and loses a stack.")
        .accepts(Input::place, torso)
        .on(turn_opening, harm(stacks).type(poison_damage).at(tag), gain("pain").tag(tag), restack(-1)),
    make_duration_condition("decay", "Loses a point of a random primary stat as each turn starts, for good.")
        .on(turn_opening,
            pick(dice(1, 6), decrement_stat(stats::str), decrement_stat(stats::dex), decrement_stat(stats::end),
                 decrement_stat(stats::intel), decrement_stat(stats::wis), decrement_stat(stats::cha))),
    make_intensity_condition(
        "regeneration", "As its turn starts, every location heals by the stacks and stops hurting, and a stack goes.")
        .on(turn_opening, priority(-1), heal(stacks).at(Place::all), shed("pain"), restack(-1)),
    make_turn_skipping_condition(
        "time-warped",
        "Frozen in time for a turn a stack: nothing harms, heals or affects it, and its other effects wait.")
        .is(Trait::relentless)
        .effect(forbid({Permit::hooks, permits::speak}))
        .on(before_damage, cancel())
        .on(before_heal, cancel())
        .on(before_apply, unless(applying("time-warped")), cancel())
        .note("It cannot be moved or interacted with in any other way either."),
    make_intensity_condition("time-dilated", "Spends a stack for a full extra turn after its own, once a round.")
        .on(turn_end, unless(Flag::extra_turn), grant_turn(), restack(-1))
        .ruling("The extra turn refills action points and has its ticks. Clocks that count rounds ignore it."),
    make_duration_condition("blinded", "Cannot see or shoot, and three melee hits in four miss.")
        .effect(forbid(permits::see).unless(Flag::sensing), forbid_attacks.when(is(Flag::ranged) && !is(Flag::sensing)))
        .ruling("It sees a creature of which it has true sight, and attacks it as usual.")
        .on(before_hit, unless(Flag::sensing), let(miss_roll, dice(1, 4)), branch(miss_roll < 4, cancel()))
        .note("If it shoots anyway, the host decides where the shot goes."),
    make_duration_condition("turned", "Can only move, and not toward the source.", Stacking::per_source)
        .effect(forbid_actions, forbid_attacks, forbid_movement.when(toward_source))
        .note("It must spend all its action points moving directly away."),
    make_intensity_condition("hastened", "Each stack adds 10 action points.")
        .effect(modify(stats::max_ap, 10 * stacks)),
    make_intensity_condition(
        "rhythmic",
        "Each stack adds 1 to the damage of attacks. A turn that repeats the first adds a stack; any other "
        "clears them.")
        .effect(modify(damage_dealt, stacks).when(Flag::from_attack))
        .on(turn_end,
            branch(scratch == 0, in_order(set_stat(stats::pattern, sheet_stat(stats::routine)), set_scratch(1)),
                   branch(sheet_stat(stats::routine) == sheet_stat(stats::pattern), restack(1), end_this())))
        .on(ended, set_stat(stats::pattern, 0))
        .ruling("A turn repeats if it has the same moves and named actions in the same order, whatever their targets."),
    make_intensity_condition("fortified", "May spend a stack to negate another effect as it is applied.")
        .on(before_apply, unless(applying("fortified") || applying("unconscious")),
            choice(!other_is_bearer && !ally(other) && distance_to(other) < max_amount), restack(-1), cancel())
        .ruling("One stack negates a whole application, but not of fortified or of unconsciousness. Odds and "
                "simulation negate what comes from a creature that is not an ally."),
    make_intensity_condition(
        "luck", "Each stack adds 1 to every die that it rolls, up to the top face. One goes as each turn ends.")
        .effect(boost_dice(own_rolls, stacks))
        .on(turn_end, restack(-1))
        .ruling("It helps its checks, attacks, initiative, damage and healing. Even the turn that brings it takes a "
                "stack."),
    make_duration_condition("arcane-sensitivity", "Takes half as much again from magical damage.")
        .effect(scale(damage_taken, 3, 2).when(Flag::magical)),
    make_duration_condition("arcane-diminishment", "Deals three quarters of its magical damage, rounded up.")
        .effect(scale_up(damage_dealt, 3, 4).when(Flag::magical)),
    make_intensity_condition("clairvoyant", "Each stack adds 1 to dodge and parry. One goes as each turn starts.")
        .effect(modify({stats::dodge, stats::parry}, stacks))
        .on(turn_opening, priority(1), restack(-1)),
    make_duration_condition("intangible", "Neither takes nor deals physical damage.")
        .effect(immunity().when(is_physical), zero(damage_dealt).when(is_physical)),
    make_intensity_condition("marked-for-death", "Dies when the stacks have counted down, one a turn.")
        .on(turn_end, unless(fresh), restack(-1), branch(stacks == 0, die())),
    make_intensity_condition("crumbling", "Loses a point of END, for good, and a stack as each turn starts.")
        .on(turn_opening, decrement_stat(stats::end), restack(-1)),
    make_intensity_condition(
        "inspired", "As its turn starts, each stack grants a roll for an ability that costs nothing this turn.")
        .on(turn_start, when(may(Permit::turn)), tell("free-ability", stacks))
        .note("The table of abilities is the host's; one is taken as an action with a cost of 0."),
    condition("drained")
        .summary("Each stack moves a point of a stat to the source, until either falls unconscious or dies.")
        .takes(Input::stat)
        .stacking(Stacking::per_source, max_stacks)
        .lasts_while(!is_dead_or_unconscious && !is_dead_or_unconscious.of(source))
        .effect(modify(primary_stats, -stacks).when(stat_is_tag).each())
        .on(applied, let(stack_count, least(amount, drainable_points)), set_scratch(scratch + amount - stack_count),
            on(source, gain("draining").from(bearer).tag(tag).stacks(stack_count)))
        .on(removed, let(stack_count, least(amount, scratch)), set_scratch(scratch - stack_count),
            on(source, shed("draining").from(bearer).tag(tag).stacks(amount - stack_count)))
        .ruling("The source gains only what could be taken as the stacks were applied. The running count is the stacks "
                "that gave nothing, which are the first to go."),
    condition("draining")
        .summary("Holds what it has drained from its source.")
        .is(Trait::internal)
        .takes(Input::stat)
        .stacking(Stacking::per_source, max_stacks)
        .lasts_while(!dead.of(source))
        .effect(modify(primary_stats, stacks).when(stat_is_tag).each()),
    make_intensity_condition("cursed", "Each stack takes 1 from every primary stat.")
        .effect(modify(primary_stats, -stacks)),
    make_intensity_condition("blessed", "Each stack adds 1 to every primary stat.")
        .effect(modify(primary_stats, stacks)),
    make_duration_condition("charmed", "Wants to help whoever charmed it.", Stacking::per_source)
        .note("The host plays it as helping the source of its own accord."),
    make_single_stack_condition(
        "pain", "Takes 10 less its endurance bonus from checks, until that location is healed or it takes a long rest.")
        .accepts(Input::place, torso)
        .includes("pain-table")
        .effect(modify(skill_check, least(0, stat(stats::end_bonus) - 10)))
        .on(before_heal, when(place_is_tag && !is(Flag::temporary)), priority(1), each_instance, end_this())
        .ends_on(long_rest)
        .ruling("Only poison is known to cause it. Healing ends it even where no health is missing."),
    condition("pain-table")
        .summary("The penalties of pain to dodge, parry and attacks, by location.")
        .is(Trait::internal)
        .ruling("Our default is no penalty. Replace this with effects that look up the tag, which is the location."));

}  // namespace beset::kronorus::definitions
