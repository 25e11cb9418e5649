// Real dice: a command stops at a roll that has no answer, and is repeated once the players have rolled.
#include <beset/json/save.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/text/format.hpp>

int main() {
    using namespace beset;

    Encounter fight{modular5e::rules, ScriptedDice{}};
    const auto ana = *fight.add({.hp = 30});
    const auto orc = *fight.add({.hp = 15, .ac = 13});
    const Namer<CreatureId> names{"ana", "orc"};
    const auto attack_roll = d20::attack(ana, orc).plus(4).dealing(d(1, 8) + 2);

    for (const int face : {11, 6}) {
        const auto result = fight.roll(attack_roll);
        if (result || result.error().code != Errc::no_answer) return 1;

        // Nothing has changed, so the host may save here and resume later.
        auto save = json::Save::parse(*json::save_text(fight, {names}));
        fight = Encounter{modular5e::rules, ScriptedDice{}};
        if (!save || !save->restore(fight)) return 1;

        const PendingRequest& request = *fight.chance().pending();
        fmt::print("Roll a d{} for {}: {}\n", request.sides, request.name, face);
        fight.chance().queue(face);
    }
    const auto outcome = fight.roll(attack_roll);
    fmt::print("{}\n", narrate(fight, names));
    return outcome && outcome->dealt == 8 ? 0 : 1;
}
