// savage: The Drop, acing dice, a Soak roll, and shaking off Stunned.
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/savage.hpp>
#include <beset/text/format.hpp>

int main() {
    using namespace beset;

    Encounter fight{savage::rules, ScriptedDice{3, 6, 2, 7, 2, 8, 3, 1}};
    const auto red = *fight.add({.vigor = 8, .fighting = 8});
    const auto thug = *fight.add({.wild_card = false});
    const Namer<CreatureId> names{"red", "thug"};
    const auto print_events = [&](const auto& result) {
        if (!result) fmt::print("  error: {}\n", result.error());
        for (const auto& line : narration(fight.events(), fight.rules(), names)) fmt::print("  {}\n", line);
    };

    fmt::print("Stunned, Red is open to The Drop:\n");
    print_events(fight.start({thug, red}));
    print_events(fight.apply(red, savage::stunned));

    fmt::print("The thug's damage aces, and she spends a Benny to soak the Wound:\n");
    fight.chance().queue_choice("soak");
    print_events(fight.act("attack", savage::attack(thug, red).dealing(d(1, 6))));

    fmt::print("Her turn starts with a Vigor roll, and a raise clears her head:\n");
    print_events(fight.next());
    print_events(fight.act("stand", by(red)));
    fmt::print("  Wounds {}, Bennies {}, movement left {}\n", fight.stacks(red, savage::wounded),
               fight.stat(red, savage::stats::bennies), fight.stat(red, savage::stats::movement));

    return *fight.stacks(red, savage::wounded) == 0 && *fight.can(red, savage::permits::action) ? 0 : 1;
}
