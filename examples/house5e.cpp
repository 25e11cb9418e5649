// house5e: a slowed spell that takes two turns, and exhaustion that only a fed creature sleeps off.
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/house5e.hpp>
#include <beset/text/format.hpp>

int main() {
    using namespace beset;

    Encounter fight{house5e::rules, ScriptedDice{17}};
    const auto mage = *fight.add({.level = 4, .spell_dc = 14});
    const auto orc = *fight.add();
    const Namer<CreatureId> names{"mage", "orc"};
    const auto print_events = [&](const auto& result) {
        if (!result) fmt::print("  error: {}\n", result.error());
        for (const auto& line : narration(fight.events(), fight.rules(), names)) fmt::print("  {}\n", line);
    };

    fmt::print("Slowed, the mage rolls a d20 to cast; on 11 or more the spell waits a turn:\n");
    print_events(fight.start({mage, orc}));
    print_events(fight.apply(mage, house5e::slowed, {.rounds = 10}));
    print_events(fight.act("cast", by(mage)));
    print_events(fight.next());
    print_events(fight.next());
    print_events(fight.act("finish-spell", by(mage)));
    print_events(fight.end());

    const auto eat_and_rest = [&](d20::Food food) {
        print_events(fight.day(mage, Args{}.set(d20::args::food, static_cast<int>(food))));
        print_events(fight.rest(mage, Rest::long_rest));
        fmt::print("  exhaustion {}, speed {}, spell DC {}\n", fight.stacks(mage, house5e::exhaustion),
                   fight.stat(mage, d20::stats::speed), fight.stat(mage, d20::stats::spell_dc));
    };
    fmt::print("A hard march on half rations, and a night's sleep:\n");
    print_events(fight.apply(mage, house5e::exhaustion, {.stacks = 3}));
    eat_and_rest(d20::Food::half);
    fmt::print("A full day's food, and a hit die to spare:\n");
    eat_and_rest(d20::Food::full);

    return *fight.stacks(mage, house5e::exhaustion) == 1 ? 0 : 1;
}
