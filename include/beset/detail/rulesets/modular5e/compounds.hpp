// modular5e's classic conditions, from Blinded to Unconscious, built from its primitives.
#pragma once

#include <beset/detail/rulesets/d20/shared_conditions.hpp>

namespace beset::d20::definitions {

inline constexpr auto modular5e_compounds = rulebook(
    condition("blinded")
        .summary("Cannot see, fails checks that need sight, attacks badly and is easy to hit.")
        .includes_except("defenceless", Flag::sensing)
        .includes_except("clumsy", Flag::sensing)
        .effect(forbid(see).unless(Flag::sensing),
                auto_fail(ability_check).when(is(Flag::needs_sight) && !is(Flag::sensing)))
        .ruling("It sees a creature of which it has true sight, and attacks between the two are unaffected."),
    charmed, deafened,
    condition("frightened")
        .summary("Clumsy and impaired while it can see a source of fear, and cannot move toward one.")
        .includes("clumsy", when(source_in_sight))
        .includes("impaired", when(source_in_sight))
        .effect(forbid(move).when(toward_source)),
    condition("grappled")
        .summary(
            "Held in place by a grappler, who may drag it along, until it escapes or the grappler is incapacitated, "
            "dead or gone.")
        .includes("immobilised")
        .includes("clumsy", unless(other_is_source))
        .effect(modify(stats::drag_cost, 1).when(other_is_source && !(is_tiny || is_two_sizes_smaller)))
        .lasts_while(!(dead || has("incapacitated")).of(source))
        .accepts(Input::dc)
        .invites(make_escape_action("grappled").when(other_is_bearer))
        .note("The host removes it when something takes the bearer out of the grappler's reach.")
        .ruling("Each grappler counts separately. A grapple with no DC is escaped at 10."),
    condition("hidden")
        .summary("Cannot be attacked by those who do not sense it, and has the edge on them. Attacking or hurrying "
                 "gives it away.")
        .effect(advantage(initiative), advantage(attack).unless(Flag::located),
                forbid(attack).against_bearer().unless(Flag::located), forbid(be_seen).unless(Flag::located))
        .ends_on(rolled, when(rolling(attack)))
        .on(acted, when(doing("move")), each_instance,
            branch(2 * (scratch + distance) > stat(stats::speed), end_this(),
                   branch(own_turn, set_scratch(scratch + distance))))
        .on(turn_end, when(scratch > 0), each_instance, set_scratch(0))
        .offers(action("reveal").summary("Stops hiding, at any time and for free.").anytime().does(shed("hidden")))
        .note("Others do not know where it is, and effects that must see or locate their target cannot affect it.")
        .ruling("It is hidden from each observer separately. Moving more than half its speed in a turn while hidden "
                "ends it."),
    action("hide")
        .summary("A DC 15 Stealth check to become hidden.")
        .spends(main_action)
        .does(roll(ability_check).with(dex).skill(skills::stealth).dc(15).as_asked(), branch(success, gain("hidden"))),
    incapacitated, invisible.effect(advantage(ability_check).with(skills::stealth)),
    condition("paralyzed")
        .alias("paralysed")
        .summary("Helpless and motionless; hits from next to it are critical.")
        .includes("incapacitated", "immobilised", "defenceless")
        .includes("vulnerable", when(within(5)))
        .effect(auto_fail(save).with(str, dex)),
    condition("petrified")
        .summary("Turned to stone: helpless, but resistant to all damage and immune to being poisoned.")
        .includes("incapacitated", "immobilised", "defenceless")
        .effect(auto_fail(save).with(str, dex), resistance())
        .immune_to("poisoned")
        .note("Its nonmagical gear turns with it; it weighs ten times as much and does not age.")
        .ruling("Poison damage is only resisted."),
    condition("poisoned").summary("Attacks and checks suffer.").includes("clumsy", "impaired"),
    condition("prone")
        .summary("On the ground: it crawls, attacks badly and is easy to hit. Standing takes 15 feet.")
        .includes("slowed", "clumsy", "defenceless")
        .effect(modify(stats::step_cost, 1), replace(stats::upright_speed, stat(stats::speed).ignoring("prone")))
        .offers(make_stand_action(least(15, stat(stats::upright_speed))))
        .ruling("It is defenceless at any range. Its halved speed is the cost of crawling, which is counted against "
                "upright speed."),
    condition("restrained")
        .summary("Cannot move, attacks and dodges badly, and is easy to hit.")
        .includes("immobilised", "defenceless", "clumsy", "off-balance"),
    condition("stunned")
        .summary("Incapacitated and easy to hit, though it can still move.")
        .includes("incapacitated", "defenceless")
        .effect(auto_fail(save).with(str, dex)),
    condition("surprised")
        .summary("Slow off the mark, until the end of its next turn.")
        .includes("dazed", "distracted")
        .effect(disadvantage(initiative))
        .lasts(until_end_of_next_turn(bearer)),
    condition("unconscious")
        .summary("Helpless, prone and unaware; hits from next to it are critical.")
        .includes("incapacitated", "prone", "immobilised", "defenceless")
        .includes("vulnerable", when(within(5)))
        .inflicts("prone")
        .effect(auto_fail(save).with(str, dex), forbid({see, hear}),
                auto_fail(ability_check).when(is(Flag::needs_sight) || is(Flag::needs_hearing)))
        .ruling("It wakes prone. Being unaware, it fails checks that need sight or hearing."),
    exhaustion.ruling("The rules leave it undefined, so it is that of srd52. It applies to death saves."));

}  // namespace beset::d20::definitions
