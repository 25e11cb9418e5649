// An opponent that searches: a hag picks whom to stun or shove, by expectimax over copied positions.
#include <beset/odds/distribution.hpp>
#include <beset/play/encounter.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <cstdio>
#include <map>
#include <unordered_map>

using namespace beset;

/// A random source that replays `totals`, and then records the possible outcomes of the next roll in `branches`.
struct PathReplay {
    using Branches = std::map<std::int64_t, Distribution::Entry>;

    std::vector<int> totals;
    Branches* branches = nullptr;
    std::size_t next_index = 0;

    std::optional<int> roll(const RollRequest& request) {
        if (next_index < totals.size()) return totals[next_index++];
        if (!branches->empty()) return std::nullopt;
        // Totals in one band lead to the same position, so one represents them all.
        for (const auto [total, probability] : *distribution_of(request)) {
            Distribution::Entry& branch = (*branches)[request.bands.of(total)];
            branch.total = total;
            branch.probability += probability;
        }
        return std::nullopt;
    }
    static bool choose(const ChoiceRequest&) { return false; }
    static Error error() { return {Errc::no_answer, "the path branches here"}; }
};

using Fight = Encounter<d20::System, PathReplay, NoTrace>;

constexpr CreatureId hag{0};
constexpr CreatureId ogre{1};
constexpr CreatureId knight{2};
constexpr CreatureId archer{3};

struct Tactic {
    const char* name;
    Key condition;
    Ability save;
    CreatureId target;
};
constexpr Tactic tactics[] = {{"stun the knight", "stunned", d20::con, knight},
                              {"stun the archer", "stunned", d20::con, archer},
                              {"shove the knight", "prone", d20::str, knight},
                              {"shove the archer", "prone", d20::str, archer}};

class Search {
public:
    explicit Search(const Fight& fight) : fight_{fight} {}

    /// The expected hit point lead of the hag's side after two rounds, given that this turn's rolls begin with
    /// `totals`.
    double compute_expected_lead(const Fight::State& position, const Tactic& tactic,
                                 const std::vector<int>& totals = {}) {
        PathReplay::Branches branches;
        fight_.set_position(position);
        fight_.chance() = {totals, &branches};
        if (take_turn(tactic)) return evaluate_position(Fight::State{fight_.position()});
        double sum = 0;
        for (const auto& [band, branch] : branches) {
            std::vector<int> extended_totals = totals;
            extended_totals.push_back(branch.total);
            sum += branch.probability * compute_expected_lead(position, tactic, extended_totals);
        }
        return sum;
    }

    std::size_t count_positions() const { return transposition_table_.size(); }
    int transposition_count = 0;

private:
    /// Returns false if the turn reaches a roll that has no total yet.
    bool take_turn(const Tactic& tactic) {
        const CreatureId creature_id = *fight_.turn().who;
        if (creature_id == hag) {
            const auto save = fight_.roll(d20::save(tactic.target).with(tactic.save).against_dc(14));
            if (!save) return false;
            if (!save->success && !fight_.apply(tactic.target, tactic.condition, {.until = start_of_turn(hag)}))
                return false;
        } else {
            const int damage = creature_id == archer ? 12 : 8;
            if (!fight_.act("attack", d20::attack(creature_id, creature_id == ogre ? knight : ogre).dealing(damage)))
                return false;
        }
        return fight_.next().ok();
    }

    double evaluate_position(const Fight::State& position) {
        const auto get_hp = [&](CreatureId creature_id) { return position.load(creature_id).sheet.hp; };
        if (position.progress.round > 2) return get_hp(ogre) - get_hp(knight);
        if (const auto entry = transposition_table_.find(position); entry != transposition_table_.end()) {
            ++transposition_count;
            return entry->second;
        }
        double best = compute_expected_lead(position, tactics[0]);
        for (const Tactic& tactic : std::span{tactics}.subspan(1, position.turn() == hag ? 3 : 0))
            best = std::max(best, compute_expected_lead(position, tactic));
        transposition_table_[position] = best;
        return best;
    }

    Fight fight_;
    std::unordered_map<Fight::State, double, Hash> transposition_table_;
};

/// The hag's best tactic against an archer whose Constitution is `archer_con`.
const Tactic* choose_tactic(int archer_con) {
    Fight fight{modular5e::rules};
    for (const d20::Sheet& sheet : {d20::Sheet{}, d20::Sheet{.hp = 60, .ac = 11, .to_hit = 6},
                                    d20::Sheet{.hp = 60, .ac = 18, .str = 8, .con = 26, .to_hit = 5},
                                    d20::Sheet{.str = 18, .con = archer_con, .to_hit = 6}})
        if (!fight.add(sheet)) return nullptr;
    if (!fight.start({hag, ogre, knight, archer})) return nullptr;

    Search search{fight};
    const Tactic* best = nullptr;
    double best_lead = 0;
    std::printf("Against an archer with Constitution %d:\n", archer_con);
    for (const Tactic& tactic : tactics) {
        const double lead = search.compute_expected_lead(fight.position(), tactic);
        std::printf("  %-16s %+.2f\n", tactic.name, lead);
        if (best == nullptr || lead > best_lead) {
            best = &tactic;
            best_lead = lead;
        }
    }
    std::printf("  so %s (%zu positions, %d transpositions)\n", best->name, search.count_positions(),
                search.transposition_count);
    return best;
}

int main() {
    const Tactic* against_frail = choose_tactic(8);
    const Tactic* against_hardy = choose_tactic(26);
    return against_frail == &tactics[1] && against_hardy == &tactics[2] ? 0 : 1;
}
