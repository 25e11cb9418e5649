// A whole game system and its rules in one file: roll 2d6 and add a stat; 7 is a success, and 10 a strong one.
#include <beset/dice/scripted.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rules/registry.hpp>
#include <beset/text/narration.hpp>
#include <cstdio>

namespace grit {

using namespace beset;

constexpr RollKind face_danger{0};
constexpr RollKind clash{1};
constexpr Ability iron{1};
constexpr Ability wits{2};
constexpr Event worn_out = system_event(0);

struct Sheet {
    int iron = 0;
    int wits = 0;
    int grit = 5;

    friend constexpr bool operator==(const Sheet&, const Sheet&) = default;
};

struct System : SystemDefaults {
    using Sheet = grit::Sheet;

    static constexpr Field<Sheet> fields[] = {field<&Sheet::iron>({"iron", -3, 3, StatRole::primary}),
                                              field<&Sheet::wits>({"wits", -3, 3, StatRole::primary}),
                                              field<&Sheet::grit>({"grit", 0, 5})};
    static constexpr auto stats = stats_of(fields);
    static constexpr const char* rolls[] = {"face-danger", "clash"};
    static constexpr const char* abilities[] = {"none", "iron", "wits"};
    static constexpr const char* events[] = {"worn-out"};
    static constexpr Vocabulary vocabulary{.system = "grit",
                                           .rolls = rolls,
                                           .attack_rolls = bit(clash.index),
                                           .abilities = abilities,
                                           .skills = only_none,
                                           .types = only_none,
                                           .places = only_none,
                                           .permits = {},
                                           .events = events,
                                           .stats = stats,
                                           .args = {}};
    static constexpr RollKind saving_roll = face_danger;

    /// Advantage and disadvantage roll a third die, and keep the best or the worst two.
    template <class Context, class Id>
    static Outcome roll(Context& context, const Trial<Id>& trial) {
        static constexpr Dice by_mode[] = {d(2, 6), d(3, 6, DiceMode::keep_highest, 2),
                                           d(3, 6, DiceMode::keep_lowest, 2)};
        const Id id = trial.scene.bearer;
        const int natural = context.throw_dice({by_mode[index_of(trial.modifiers.mode())], "move", label(id)});
        const int added = context.throw_dice({trial.modifiers.added, "move", label(id)});
        const int total = natural + added + context.stat(id, trial.scene.ability == wits ? Stat{1} : Stat{0});
        return {.success = total >= 7, .total = total, .natural = natural, .raises = total >= 10 ? 1 : 0};
    }

    /// The system only raises `worn_out`. The rules define its consequences.
    template <class Context, class Id>
    static void harm(Context& context, const Scene<Id>& damage, int amount) {
        int& remaining = context.edit(damage.bearer).sheet.grit;
        remaining = greater(remaining - amount, 0);
        if (remaining == 0) context.raise(worn_out, damage);
        context.health_changed(damage.bearer);
    }

    template <class Context, class Id>
    static int heal(Context& context, const Scene<Id>& healing, int amount) {
        int& remaining = context.edit(healing.bearer).sheet.grit;
        const int gained = lesser(amount, 5 - remaining);
        remaining += gained;
        return gained;
    }

    template <class Id>
    static int health(const auto& evaluator, Id id) {
        return evaluator.load(id).sheet.grit;
    }
};

using namespace beset::dsl;

constexpr auto book =
    rulebook(condition("rattled").effect(modify({face_danger, clash}, -1)),
             condition("exposed").effect(advantage(clash).against_bearer()),
             condition("broken").includes("rattled", "exposed").effect(disadvantage(clash).with(iron)).ends_on(healed),
             rule("breaking").on(worn_out, gain("broken")));

constexpr const auto& rules = registry<System, "grit", book>;

}  // namespace grit

int main() {
    beset::Encounter fight{grit::rules, beset::ScriptedDice{4, 3, 6, 5, 2}};
    const auto kira = *fight.add({.iron = 2});
    const auto wolf = *fight.add({.iron = 1, .grit = 2});
    const auto print_events = [&](const auto& result) {
        for (const auto& line : narration(fight.events(), fight.rules(), {"kira", "wolf"})) std::puts(line.c_str());
        return *result;
    };

    const auto thrust = print_events(fight.roll(grit::clash(kira, wolf).with(grit::iron).dealing(2)));
    const auto bite = print_events(fight.roll(grit::clash(wolf, kira).with(grit::iron).dealing(1)));
    // The wolf keeps the 5 and the 2, and its iron makes up for being rattled.
    return thrust.total == 9 && *fight.has(wolf, "exposed") && bite.total == 7 ? 0 : 1;
}
