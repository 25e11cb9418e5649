// kronorus: stacks, hit locations and action points, with a pain table that the host supplies.
#include <beset/play/encounter.hpp>
#include <beset/rulesets/kronorus.hpp>
#include <beset/text/format.hpp>

namespace {

using namespace beset::dsl;
namespace stats = beset::kronorus::stats;

// The shipped table is empty. In this one, a hurt leg costs 4 dodge and any other pain 1; the worst counts.
constexpr auto custom_pain_table = rulebook(
    condition("pain-table")
        .summary("Pain makes dodging harder.")
        .is(beset::Trait::internal)
        .effect(modify(stats::dodge,
                       choose(tag == beset::kronorus::left_leg || tag == beset::kronorus::right_leg, -4, -1))));

constexpr const auto& custom_rules =
    beset::registry<beset::kronorus::System, "our-kronorus", beset::kronorus::definitions::base,
                    beset::kronorus::definitions::effects, custom_pain_table>;

}  // namespace

int main() {
    using namespace beset;

    Encounter fight{custom_rules, Rng{1}};
    const auto kor = *fight.add({.end_bonus = 3});
    const auto wight = *fight.add();
    const Namer<CreatureId> names{"kor", "wight"};
    const auto print_events = [&](const auto& result) {
        if (!result) fmt::print("  error: {}\n", result.error());
        for (const auto& line : narration(fight.events(), fight.rules(), names)) fmt::print("  {}\n", line);
    };
    const auto print_status = [&] {
        fmt::print("  action points {}, dodge {}, left leg {}\n", fight.stat(kor, stats::ap),
                   fight.stat(kor, stats::dodge), fight.stat(kor, stats::hp(kronorus::left_leg)));
    };

    fmt::print("A bite poisons Kor's leg, and the void saps him:\n");
    print_events(fight.start({wight, kor}));
    print_events(fight.apply(kor, kronorus::poison, {.from = wight, .stacks = 3, .at = kronorus::left_leg}));
    print_events(fight.apply(kor, kronorus::void_touched, {.stacks = 2}));
    print_events(fight.next());
    print_status();

    fmt::print("He buys his action points back with blood:\n");
    print_events(fight.act("shed-void", by(kor)));
    print_status();

    return *fight.stat(kor, stats::ap) == 60 && *fight.stat(kor, stats::dodge) == 6 ? 0 : 1;
}
