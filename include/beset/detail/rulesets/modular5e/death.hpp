// modular5e's dying, which is awake and has limited actions; the mortally wounded; and the fallen.
#pragma once

#include <beset/detail/rulesets/d20/base.hpp>

namespace beset::modular5e {

/// The values of the argument `effect`: what Last Laugh gives every ally.
enum class Tribute : std::uint8_t { none, remember_me, keep_my_memory, full_speed_ahead, suffering };
/// By `Tribute`.
inline constexpr const char* tribute_names[] = {"none", "remember-me", "keep-my-memory", "full-speed-ahead",
                                                "suffering"};

}  // namespace beset::modular5e

namespace beset::d20::definitions {

inline constexpr Test is_limited_action =
    doing("crawl", "attack", "cast", "gather-strength", "interact", "play-dead", "find-item", "use-item", "last-stand");

constexpr ActionDefinition make_limited_action(const char* name, const char* summary) {
    return action(name).summary(summary).spends(main_action);
}

inline constexpr auto modular5e_dying = rulebook(
    amend("dying")
        .includes("dying-limits")
        .inflicts("prone")
        .on(onset, gain("exhaustion"), spend(permits::follow_up, -spent(permits::follow_up)))
        .on(before_heal, when(other_is_bearer && !is(Flag::temporary)), cancel())
        .offers(make_limited_action("crawl", "Crawls 10 feet.")
                    .demands(may(move).ignoring("dying"), "something other than dying keeps it from moving there")
                    .does(tell("crawls", 10)))
        .offers(make_limited_action("gather-strength", "Makes the next death save likelier to restore a hit point.")
                    .does(gain("gathering-strength")))
        .offers(make_limited_action("play-dead", "A Performance check, with disadvantage, to be taken for a corpse.")
                    .demands(!has("last-stand"), "it is on its feet")
                    .does(roll(ability_check).with(cha).skill(skills::performance).as_asked(),
                          gain("playing-dead").value(most(0, least(total, 255)))))
        .offers(make_limited_action("find-item", "Finds and prepares an item.").does(gain("item-ready")))
        .offers(
            make_limited_action("use-item", "A DC 12 Constitution check to use an item; on a failure it is dropped.")
                .demands(is(args::given) || has("item-ready"), "the item must be found first, or given")
                .does(branch(!is(args::given), shed("item-ready")), roll(ability_check).with(con).dc(12).as_asked(),
                      branch(!success, tell("drops-items")))
                .note("A dropped item is destroyed or, if it is too sturdy, lands 10 feet away.")
                .note("An enemy in reach may make an opportunity attack that deals no damage; on a hit, the host "
                      "applies jostled first."))
        .offers(make_limited_action("last-stand", "Stands up to fight on, at the risk of worse death saves.")
                    .demands(!has("last-stand"), "it is already making its last stand")
                    .does(gain("last-stand")))
        .ruling("It is awake, and hits on it are not critical. Exhaustion comes with each fall to 0. Being stable "
                "lifts none of the limits. Falling to 0 loses the attacks left over from an action."),
    condition("dying-limits")
        .summary("What dying forbids: all but one limited action a turn. Besides those that dying offers, it may make "
                 "a single attack, cast a cantrip (halved if it has several damage dice) or interact.")
        .is(Trait::internal)
        .includes("immobilised", "prone", "distracted", "impaired", "clumsy")
        .effect(deny_advantage(attack), auto_fail(save).with(str, dex),
                forbid({bonus_action, interaction, cast, Permit::concentrate}),
                forbid(main_action).when(is(Flag::acting) && !is_limited_action), cap(stats::attacks, 1),
                disadvantage(ability_check).when(doing("play-dead")),
                scale(damage_dealt, 1, 2).when(is(Flag::spell) && dice_count > 1))
        .ruling("A cantrip's dice are counted before a critical, and the total is halved."),
    condition("gathering-strength")
        .summary("Its next death save restores a hit point on a natural 20 less its Constitution modifier (at least "
                 "1), or more.")
        .lasts_while(has("dying"))
        .effect(widen_critical(death_save, most(1, stat(stats::con) / 2 - 5)))
        .ends_on(rolled, when(rolling(death_save))),
    condition("playing-dead")
        .summary("Passes for a corpse until it takes another action. Its value is its Performance total.")
        .stacking(Stacking::exclusive)
        .lasts_while(has("dying"))
        .ends_on(before_action)
        .invites(
            action("discern")
                .summary(
                    "An Insight check to beat the Performance: an action on one's own turn, and otherwise a reaction.")
                .when(!other_is_bearer)
                .demands(within(15), "it must be within 15 feet")
                .anytime()
                .spends(main_action, 1, when(own_turn.of(other)))
                .spends(reaction, 1, unless(own_turn.of(other)))
                .does(on(other, roll(ability_check).with(wis).skill(skills::insight).dc(value + 1).as_asked())))
        .note("Whoever fails to discern takes it for a corpse."),
    condition("item-ready").summary("Has found an item to use.").is(Trait::internal).lasts_while(has("dying")),
    condition("jostled")
        .summary("Was hit while using an item, and fails that check.")
        .lasts_while(has("dying"))
        .effect(auto_fail(ability_check).with(con))
        .ends_on(acted, when(doing("use-item"))),
    condition("last-stand")
        .summary("Fights on while dying, at half speed. Death saves have disadvantage, and any damage is a failed one.")
        .lasts_while(has("dying"))
        .suppresses("dying-limits")
        .suppresses("death-blows")
        .immune_to("stable")
        .effect(halve(stats::speed), disadvantage(death_save), disadvantage(save).with(str, dex))
        .on(onset, shed("stable"), shed("prone"), refill())
        .on(events::hurt_while_down, gain("failures"))
        .ruling("The counts carry over, and three successes do not stabilise. It still cannot heal itself."),
    rule("last-words")
        .summary("At the third failed death save, the host may choose mortally-wounded over death.")
        .on(before_death, when(stacks_of("failures") >= 3),
            ask("mortally-wounded", in_order(shed("dying"), gain("mortally-wounded"), cancel()))),
    condition("mortally-wounded")
        .summary("Past saving: unconscious but able to speak, and beyond healing.")
        .includes("unconscious")
        .immune_to("dying")
        .lasts_while(!dead)
        .effect(allow(speak).when(may(speak).ignoring("mortally-wounded")))
        .on(onset, shed("dying"))
        .on(before_heal, cancel())
        .note("It is partly aware of its surroundings. The host kills it after a final moment.")
        .note("Magic that raises the newly dead counts its minute from the last failed death save."));

inline constexpr Local temporary_hp{0};
inline constexpr Amount inspiration_die = dice(1, lookup(stat(stats::level).of(bearer) / 5, 6, 8, 10, 12));
inline constexpr Amount temporary_hp_roll = dice(1, 10) + stat(stats::level);
inline constexpr Step grant_inspiration = gain("inspiration").value(inspiration_die);
inline constexpr Step grant_movement = gain("hurried").lasts(this_turn());
inline constexpr Step grant_resistance = gain("suffering").lasts(until_start_of_next_turn(self));

inline constexpr auto modular5e_fallen = rulebook(
    declare(WordKind::argument, "effect").one_of(modular5e::tribute_names),

    action("fallen-action")
        .summary("The fallen takes one such action in a turn, and no other.")
        .as_trait()
        .demands(!has("remembered"), "it has taken its Fallen Action this turn")
        .does(branch(in_combat, gain("remembered").lasts(this_turn()))),

    action("tribute-to-ally")
        .summary("A Fallen Action on one ally.")
        .as_trait()
        .like("fallen-action")
        .demands(other_is_ally, "it needs a living ally as its target"),

    condition("fallen")
        .summary("Dead, but keeps its turn to inspire its allies until the battle ends. A creature enters this once.")
        .is(Trait::relentless)
        .only_if(!has("has-fallen"))
        .lasts_while(dead)
        .inflicts("has-fallen")
        .effect(allow(Permit::turn))
        .ends_on(combat_end)
        .offers(action("remember-me")
                    .summary("Gives an ally an inspiration die, sized by the fallen's level.")
                    .like("tribute-to-ally")
                    .does(on(other, grant_inspiration)))
        .offers(action("keep-my-memory")
                    .summary("Gives an ally 1d10 plus the fallen's level in temporary hit points.")
                    .like("tribute-to-ally")
                    .does(let(temporary_hp, temporary_hp_roll), on(other, shield(temporary_hp))))
        .offers(action("full-speed-ahead")
                    .summary("Lets an ally move at once.")
                    .like("tribute-to-ally")
                    .does(on(other, grant_movement)))
        .offers(action("suffering")
                    .summary("An ally resists every kind of damage until that ally's next turn starts.")
                    .like("tribute-to-ally")
                    .does(on(other, grant_resistance)))
        .offers(action("not-sorry-for-loving")
                    .summary("Gives an ally an extra action on its next turn; the spirit then departs.")
                    .like("tribute-to-ally")
                    .does(on(other, gain("spurred").lasts(until_end_of_next_turn(self))), end_this()))
        .offers(action("last-laugh")
                    .summary("Once only: gives every ally one of the first four effects.")
                    .like("fallen-action")
                    .demands(scratch == 0, "it can be taken only once")
                    .demands(!is("effect", modular5e::Tribute::none), "it needs an effect")
                    .does(set_scratch(1),
                          pick(arg("effect"), each_ally(grant_inspiration),
                               in_order(let(temporary_hp, temporary_hp_roll), each_ally(shield(temporary_hp))),
                               each_ally(grant_movement), each_ally(grant_resistance))))
        .note("The host decides who has memories enough to become fallen. Each action needs a fitting memory, "
              "narrated; without one the turn is lost.")
        .ruling("Allies are the living creatures of its side. Last Laugh makes one roll for them all."),
    condition("has-fallen").summary("Has been fallen, and cannot be again.").is(Trait::internal),
    condition("remembered").summary("Has taken this turn's Fallen Action.").is(Trait::internal),
    condition("inspiration")
        .summary("Holds a die that it may add to one d20 roll.")
        .takes(Input::dice)
        .on(after_dice, when(natural > 0), choice(!success && !rolling(initiative) && can_turn(value)), boost(value),
            end_this())
        .ruling("It is chosen once the d20 is seen. Odds and simulation spend it on a failure that it can turn."),
    condition("hurried")
        .summary("May move once, up to its speed, during this turn, and offers no opportunity attack.")
        .offers(action("move")
                    .summary("Moves off-turn, for free.")
                    .when(!own_turn)
                    .anytime()
                    .demands(may(move).ignoring("dazed") && movement_cost <= stat(stats::upright_speed),
                             "it cannot move that far, or that way")
                    .demands(may_drag, "only a creature that it grapples can be dragged")
                    .does(end_this()))
        .effect(forbid(permits::provoke).unless(own_turn)),
    condition("suffering").summary("Resists all damage.").effect(resistance()),
    condition("spurred")
        .summary("Has an extra action on its next turn.")
        .effect(modify(stats::actions, 1).when(own_turn)));

}  // namespace beset::d20::definitions
