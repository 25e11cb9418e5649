// A short modular5e fight, narrated with the reasons for everything in it.
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/text/format.hpp>

int main() {
    using namespace beset;
    using d20::attack;

    // The faces are scripted so that the narration is fixed; pass Rng{seed} instead for random rolls.
    Encounter fight{modular5e::rules, ScriptedDice{9, 3, 6, 15, 4, 7, 3, 17, 2, 7}};
    const auto ana = *fight.add({.hp = 30, .ac = 15, .to_hit = 4});
    const auto orc = *fight.add({.hp = 18, .ac = 13, .to_hit = 5, .monster = true});
    const Namer<CreatureId> names{"ana", "orc"};

    const auto print_heading = [](const char* heading) { fmt::print("\n{}\n", heading); };
    bool has_failed = false;
    const auto print_events = [&](const auto& result) {
        if (!result) {
            has_failed = true;
            fmt::print(stderr, "error: {}\n", result.error());
        }
        for (const auto& line : narration(fight.events(), fight.rules(), names)) fmt::print("    {}\n", line);
    };
    const auto print_reasons = [&](const auto& explanation) {
        for (const auto& line : reason_lines(*explanation, names)) fmt::print("    {}\n", line);
    };
    const auto sword_attack = attack(ana, orc).dealing(d(1, 8) + 2, d20::slashing);

    fmt::print("Ana meets an orc.\n");
    print_events(fight.start({ana, orc}));

    print_heading("A snare catches her. Restrained is a compound, and each of its parts does one thing.");
    print_events(fight.apply(ana, "restrained", {.until = end_of_turn(orc)}));
    fmt::print("  Her attacks:\n");
    print_reasons(fight.explain(sword_attack));
    fmt::print("  Attacks on her:\n");
    print_reasons(fight.explain(attack(orc, ana)));
    fmt::print("  Walking away:\n");
    print_reasons(fight.explain(ana, d20::stats::speed));

    print_heading(
        "The orc slips, and a prayer steadies her hand. Advantage and disadvantage cancel; the bonus die counts.");
    print_events(fight.apply(orc, "prone"));
    print_events(fight.apply(ana, "blessed", {.value = d(1, 4), .rounds = 2}));
    print_events(fight.act("attack", sword_attack));
    print_events(fight.apply(orc, "bleeding", {.value = d(1, 4)}));

    print_heading("The orc gets up and swings at a target who cannot dodge.");
    print_events(fight.next());
    print_events(fight.act("stand", by(orc)));
    print_events(fight.act("attack", attack(orc, ana).dealing(d(1, 12) + 3, d20::slashing)));

    print_heading("As its turn ends, its wound bleeds and the snare gives way.");
    print_events(fight.next());

    print_heading("Free at last, Ana finishes it.");
    print_events(fight.act("attack", sword_attack));
    print_events(fight.end());

    fmt::print("\nAna has {} hit points left.\n", fight.stat(ana, d20::stats::hp));
    return !has_failed && *fight.dead(orc) ? 0 : 1;
}
