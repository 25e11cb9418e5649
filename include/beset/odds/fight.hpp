// The input of `simulate` and of exact fight odds: a position, each creature's attacks and tactics, and a round limit.
#pragma once

#include <beset/detail/engine/own_attack.hpp>
#include <beset/detail/odds/choice_policy.hpp>
#include <beset/play/encounter.hpp>
#include <beset/play/requests.hpp>
#include <beset/rules/amount.hpp>
#include <string>
#include <vector>

namespace beset {

//! The default and the largest `Fight::round_limit`.
inline constexpr int default_round_limit = 1000;
inline constexpr int max_round_limit = 100'000;
/// Of one creature.
inline constexpr int max_tactics = 64;

/// A condition that is applied as a fight begins. Its dice, and those of the hooks that it triggers, are part of the
/// fight: exact odds enumerate them, and each simulated fight rolls them again.
struct InitialApplication {
    CreatureId target = {};                ///< Who receives it.
    ConditionId condition = no_id;         ///< From `Rules::find`.
    Application<CreatureId> options = {};  ///< As for `Encounter::apply`.
    bool rolls_value = false;              ///< `options.value` is rolled first, for a condition that takes a number.
};

/// The targets of a tactic. Weakest and strongest go by `System::health`, and on a tie by the lowest id. A foe has
/// health above 0; an ally is any living creature of the actor's side, the actor included. A group has those at whom
/// the action is legal, weakest first, up to the action's limit.
enum class Targeting : std::uint8_t { self, weakest_foe, strongest_foe, weakest_ally, foes, allies };

/// A copy of a test, which borrows the names in it. An empty one always holds.
struct TacticTest {
    TacticTest() = default;
    /// Copies the nodes of `test`.
    TacticTest(const Test& test) : TacticTest{test.nodes[0]} {}  // NOLINT(google-explicit-constructor)
    /// `root` begins a well-formed tree.
    explicit TacticTest(const Node& root) : nodes(&root, after(&root)) {}

    std::vector<Node> nodes;  ///< The test in prefix order.
};

/// An entry of a creature's priority list. In its turn the creature repeatedly takes the first entry that is legal and
/// whose test holds, and one that costs nothing only once; when none is left, the policy has the rest of the turn.
struct Tactic {
    std::string action;  ///< Its name in the ruleset.
    /// The actor and the keys, as for `Encounter::act`; its target is ignored. An attack that names no damage is the
    /// actor's own.
    Roll<CreatureId> request;
    Targeting targets = Targeting::self;  ///< An action that needs a centre is centred on the first, if that is placed.
    TacticTest when = {};                 ///< Its bearer is the actor, and its other creature the first target.
};

/// A side has lost when none of its creatures has `System::health` above 0. If combat has begun, the fight continues
/// from the current turn; otherwise the system decides the order. `simulate` and `odds_of` validate the members.
template <GameSystem System, unsigned Capacity = default_capacity>
struct Fight {
    /// Borrows the encounter's rules, which must outlive the fight, and copies its position. Without `attacks`, each
    /// creature has its own.
    template <class Encounter>
    explicit Fight(const Encounter& encounter, std::vector<Routine> attacks = {})
        : rules{&encounter.rules()}, position{encounter.position()}, routines{std::move(attacks)} {
        if constexpr (requires { encounter.get_routines(); }) {
            if (routines.empty()) routines = encounter.get_routines();
        }
    }

    /// Adds an attack to the end of a creature's routine.
    Fight& arm(CreatureId id, Attack attack) {
        if (routines.size() <= index_of(id)) routines.resize(index_of(id) + 1);
        routines[index_of(id)].push_back(std::move(attack));
        return *this;
    }

    /// Adds an entry to the end of its actor's priority list.
    Fight& add_tactic(Tactic tactic) {
        tactics.push_back(std::move(tactic));
        return *this;
    }

    const Registry<System>* rules;          ///< Borrowed, and never null.
    Position<System, Capacity> position;    ///< The state at the start.
    std::vector<Routine> routines;          ///< By id. A creature with none makes no attacks.
    int round_limit = default_round_limit;  ///< It is a draw after this many rounds, counting the current one.
    std::optional<int> neutral_side = {};   ///< Its creatures take their turns, but neither attack nor are attacked.
    std::optional<InitialApplication> initial_application = {};  ///< Applied before the first step.
    std::vector<Tactic> tactics = {};                            ///< Those of one actor are in order of priority.
    ChoicePolicy choice_policy = {};                             ///< Answers the choices of every creature.
};

/// Deduces the system and the capacity from the encounter.
template <class System, class C, class T, unsigned Capacity>
Fight(const Encounter<System, C, T, Capacity>&, std::vector<Routine> = {}) -> Fight<System, Capacity>;

}  // namespace beset
