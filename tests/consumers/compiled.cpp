// Gives every command to an encounter of each shipped system. With beset::compiled, it must not instantiate the engine.
#include <beset/play/encounter.hpp>
#include <beset/rulesets/kronorus.hpp>
#include <beset/rulesets/savage.hpp>
#include <beset/rulesets/srd52.hpp>

namespace {

/// Whether each command and query succeeds. `condition` must take no value.
template <class Fight>
bool run_commands(Fight fight, beset::Key condition, beset::RollKind attack) {
    const auto ana = *fight.add();
    const auto orc = *fight.add();
    const auto roll = attack(ana, orc);
    return fight.set_sight(ana, orc, beset::Sight::clear) && fight.start({ana, orc}) && fight.move(ana, 1) &&
           fight.roll(roll) && fight.apply(orc, condition) && *fight.has(orc, condition) && fight.ask(roll) &&
           fight.explain(roll) && fight.remove(orc, condition) && fight.damage(orc, 1) && fight.heal(orc, 1) &&
           fight.next() && fight.end() && fight.kill(orc) && fight.set_sheet(orc, *fight.sheet(orc)) &&
           fight.revive(orc) && fight.rest(ana, beset::Rest::short_rest) && fight.wait(1) && fight.leave(orc);
}

}  // namespace

int main() {
    using namespace beset;
    const bool has_passed = run_commands(Encounter{srd52::rules}, "prone", d20::attack) &&
                            run_commands(Encounter{srd52::rules, Rng{1}, NoTrace{}}, "prone", d20::attack) &&
                            run_commands(Encounter{savage::rules}, "shaken", savage::attack) &&
                            run_commands(Encounter{kronorus::rules}, "burning", kronorus::attack);
    return has_passed ? 0 : 1;
}
