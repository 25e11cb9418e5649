// modular5e: conditions built from shared parts, and a dying that is played awake.
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/text/format.hpp>

int main() {
    using namespace beset;

    Encounter fight{modular5e::rules, ScriptedDice{14, 12, 5}};
    const auto ana = *fight.add({.hp = 12});
    const auto orc = *fight.add({.hp = 8, .ac = 10, .monster = true});
    const Namer<CreatureId> names{"ana", "orc"};
    const auto print_events = [&](const auto& result) {
        if (!result) fmt::print("  error: {}\n", result.error());
        for (const auto& line : narration(fight.events(), fight.rules(), names)) fmt::print("  {}\n", line);
    };

    fmt::print("Blinded and poisoned share a part, which outlives either:\n");
    print_events(fight.apply(ana, modular5e::blinded));
    print_events(fight.apply(ana, modular5e::poisoned));
    print_events(fight.remove(ana, modular5e::blinded));
    for (const auto& line : reason_lines(*fight.explain(d20::attack(ana, orc)), names)) fmt::print("  {}\n", line);
    print_events(fight.remove(ana, modular5e::poisoned));

    fmt::print("At 0 hit points she stays awake, and can make a last stand:\n");
    print_events(fight.damage(ana, 12, {.from = orc}));
    print_events(fight.start({ana, orc}));
    print_events(fight.act("last-stand", by(ana)));
    print_events(fight.act("attack", d20::attack(ana, orc).dealing(d(1, 8) + 3, d20::slashing)));

    return *fight.dead(orc) && *fight.has(ana, modular5e::last_stand) ? 0 : 1;
}
