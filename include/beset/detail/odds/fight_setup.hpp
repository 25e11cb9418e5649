// Validates a `Fight` and computes the tables that its steps read.
#pragma once

#include <algorithm>
#include <beset/detail/engine/action_pipeline.hpp>
#include <beset/detail/engine/request_validation.hpp>
#include <beset/detail/odds/tactic_linker.hpp>
#include <beset/odds/fight.hpp>
#include <beset/play/evaluator.hpp>

namespace beset::detail {

inline constexpr int no_side = -1;

struct PreparedAttack {
    Roll<CreatureId> request;          ///< Its target is set before each use.
    const Infliction* infliction;      ///< Null if it has none.
    ActionPlan<CreatureId> plan = {};  ///< Prepared at its first use.
};

struct PreparedTactic {
    ActionId action;
    Targeting targeting;
    std::vector<Node> test;  ///< Linked; empty if it always holds.
    /// The request with each attack of the actor's routine, or only the request if the action makes none of them.
    std::vector<PreparedAttack> attacks = {};
};

struct Fighter {
    CreatureId id;
    int side;  ///< An index into `FightSetup::sides`.
};

/// Borrows the fight's routines. Attacks write to it, so each thread needs a copy.
struct FightSetup {
    struct Routine {
        std::vector<PreparedAttack> attacks;
        std::uint32_t attack_count = 0;
        int side = no_side;
        std::vector<PreparedTactic> tactics;
    };

    std::vector<int> sides;  ///< In the order of their first creatures.
    std::vector<Fighter> fighters;
    std::vector<Routine> routines;  ///< By id.
    ActionId stand_action = no_id;
    std::uint64_t stand_owners = 0;  ///< The filter bit of each condition that offers it; all bits if the ruleset does.
    ActionId attack_action = no_id;
    std::optional<Permit> attack_budget;      ///< The budget that every attack spends, if there is one.
    std::uint64_t attack_permits = 0;         ///< The permits that every attack requires.
    PreparedAttack* latest_attack = nullptr;  ///< Of the latest action, if it was from `Actor::attack` or a tactic.
};

/// Why no turn has begun.
enum class Pause : std::uint8_t {
    none,
    stalled,     ///< No creature can take a turn.
    round_over,  ///< The next round has still to begin.
};

/// The part of a fight's state that is not in its position.
struct FightCursor {
    std::uint16_t action_count = 0;  ///< In this turn: by the tactics, and after them by the policy.
    std::uint16_t attack_count = 0;  ///< In this turn.
    Pause pause = Pause::none;
    bool is_past_tactics = false;     ///< A turn is open, and the policy has the rest of it.
    std::uint64_t spent_tactics = 0;  ///< A bit for each entry that costs nothing and was taken in this turn.

    friend bool operator==(const FightCursor&, const FightCursor&) = default;
};

template <class System, class View>
BESET_INLINE int get_health(const Evaluator<System, View>& evaluator, CreatureId id) {
    return evaluator.conditions(id).dead ? 0 : System::health(evaluator, id);
}

/// Whether each creature of `position` is down, with no damage counted.
template <GameSystem System, unsigned Capacity>
std::vector<CreatureTally> make_initial_tallies(const Rules& rules, const Position<System, Capacity>& position) {
    const Evaluator<System, Position<System, Capacity>> evaluator{rules, position};
    std::vector<CreatureTally> tallies(position.creatures.size());
    for (std::size_t i = 0; i < tallies.size(); ++i)
        tallies[i].was_down = get_health(evaluator, static_cast<CreatureId>(i)) <= 0;
    return tallies;
}

/// Sets `instance` to what a hit by `attacker` on `target` applies.
inline OptionalError fill_inflicted(const Rules& rules, const Infliction& infliction, CreatureId attacker,
                                    CreatureId target, Instance<CreatureId>& instance) {
    using Until = Infliction::Until;
    const Until until = infliction.until;
    const CreatureId owner = until == Until::attacker_starts || until == Until::attacker_ends ? attacker : target;
    const bool is_start = until == Until::attacker_starts || until == Until::target_starts;
    Application<CreatureId> options = infliction.how;
    options.from = attacker;
    options.until = {};
    if (until != Until::none) options.until = {is_start ? ClockKind::start : ClockKind::end, owner};
    instance = make_blank_instance<CreatureId>(rules, infliction.condition);
    return fill_instance(rules, options, attacker, instance);
}

inline OptionalError validate_infliction(const Rules& rules, const Infliction& infliction) {
    if (infliction.condition == no_id) return {};
    if (infliction.condition >= rules.condition_count)
        return make_optional_error(Errc::unknown_name, {"an attack inflicts a condition that ", rules.name, " lacks"});
    if (OptionalError error = infliction.unless ? check_save(rules, *infliction.unless) : OptionalError{}) return error;
    Instance<CreatureId> instance;
    return fill_inflicted(rules, infliction, {}, {}, instance);
}

/// Fails `evaluator` if the application names a condition or a creature that does not exist.
template <class System, class View>
void validate_application(const Evaluator<System, View>& evaluator, const InitialApplication& application) {
    const Application<CreatureId>& options = application.options;
    const Rules& rules = evaluator.rules();
    if (application.condition >= rules.condition_count)
        evaluator.fail(Errc::unknown_name, {"`initial_application` names a condition that ", rules.name, " lacks"});
    (void)require_creature(evaluator, application.target, "target");
    if (options.from) (void)require_creature(evaluator, *options.from, "from");
    if (options.until.kind != ClockKind::none) (void)require_creature(evaluator, options.until.owner, "until");
    if (application.rolls_value && !(options.value && is_valid(*options.value)))
        evaluator.fail(Errc::bad_value, {"`rolls_value` needs valid dice in `options.value`"});
}

/// Resolves the action and the test of `tactic`, and validates its request.
template <class System, class View>
Result<PreparedTactic> prepare_tactic(const Evaluator<System, View>& evaluator, const Tactic& tactic,
                                      std::span<const Routine> routines) {
    const Rules& rules = evaluator.rules();
    PreparedTactic prepared{rules.find_action(std::string_view{tactic.action}), tactic.targets, tactic.when.nodes};
    if (prepared.action == no_id) return unknown_action(rules, tactic.action);
    if (OptionalError error = link_tactic_test(rules, prepared.test)) return error;
    Roll<CreatureId> request = tactic.request;
    request.target.reset();
    const std::size_t actor = index_of(request.actor);
    if (actor < routines.size() && !request.damage && makes_own_attack(rules, prepared.action)) {
        for (const Attack& attack : routines[actor]) {
            prepared.attacks.push_back({request, attack.inflicts.condition != no_id ? &attack.inflicts : nullptr});
            fill_from_attack(attack, prepared.attacks.back().request);
        }
    }
    if (prepared.attacks.empty()) prepared.attacks.push_back({request, nullptr});
    for (const PreparedAttack& attack : prepared.attacks) {
        if (!validate_request(evaluator, attack.request)) return evaluator.take_error();
    }
    return prepared;
}

template <class System, class View>
BESET_COLD OptionalError add_tactic(const Evaluator<System, View>& evaluator, const Tactic& tactic,
                                    std::span<const Routine> routines, FightSetup& setup) {
    Result<PreparedTactic> prepared = prepare_tactic(evaluator, tactic, routines);
    if (!prepared)
        return make_optional_error(prepared.error().code,
                                   {"in the tactic '", tactic.action, "': ", prepared.error().message});
    FightSetup::Routine& routine = setup.routines[index_of(tactic.request.actor)];
    if (routine.side == no_side) return {};
    routine.tactics.push_back(*std::move(prepared));
    return check_range("the number of a creature's tactics", 0, max_tactics, std::ssize(routine.tactics));
}

template <GameSystem System, unsigned Capacity>
Result<FightSetup> prepare_fight(const Fight<System, Capacity>& fight) {
    const Rules& rules = *fight.rules;
    const Evaluator<System, Position<System, Capacity>> evaluator{rules, fight.position};
    if (fight.round_limit < 1 || fight.round_limit > max_round_limit)
        return out_of_range("the round limit", 1, max_round_limit, fight.round_limit);
    if (OptionalError error = fight.position.check_rules(rules)) return error;
    FightSetup setup;
    setup.routines.resize(fight.position.creatures.size());
    setup.stand_action = rules.find_action("stand");
    for (ActionId id = setup.stand_action; id != no_id; id = rules.actions[id].next) {
        const ConditionId owner = rules.actions[id].owner;
        setup.stand_owners |= owner != no_id ? get_filter_bit(owner) : ~std::uint64_t{0};
    }
    setup.attack_action = rules.find_action("attack");
    if (setup.attack_action == no_id) return make_error(Errc::unknown_name, {rules.name, " has no 'attack' action"});
    if (const ActionInfo& attack = rules.actions[setup.attack_action]; attack.next == no_id) {
        setup.attack_permits = attack.permits;
        if (attack.cost > 0) setup.attack_budget = attack.budget;
    }

    fight.position.each([&](CreatureId id) {
        const int side = System::side(fight.position.load(id).sheet);
        if (side == fight.neutral_side) return;
        const auto side_index = std::find(setup.sides.begin(), setup.sides.end(), side) - setup.sides.begin();
        if (side_index == std::ssize(setup.sides)) setup.sides.push_back(side);
        setup.routines[index_of(id)].side = static_cast<int>(side_index);
        setup.fighters.push_back({id, static_cast<int>(side_index)});
        if (index_of(id) >= fight.routines.size()) return;
        for (const Attack& attack : fight.routines[index_of(id)]) {
            const Roll<CreatureId> request{.actor = id,
                                           .situation = attack.situation,
                                           .bonus = attack.bonus,
                                           .damage = attack.damage,
                                           .extra_damage = attack.extra_damage};
            evaluator.require(validate_infliction(rules, attack.inflicts));
            if (validate_request(evaluator, request))
                setup.routines[index_of(id)].attacks.push_back(
                    {request, attack.inflicts.condition != no_id ? &attack.inflicts : nullptr});
        }
    });
    if (fight.initial_application) validate_application(evaluator, *fight.initial_application);
    if (evaluator.failed()) return evaluator.take_error();
    for (const Tactic& tactic : fight.tactics) {
        if (OptionalError error = add_tactic(evaluator, tactic, fight.routines, setup)) return error;
    }
    if (setup.sides.size() < 2) return make_error(Errc::missing_value, {"a fight needs creatures on two sides"});
    for (FightSetup::Routine& routine : setup.routines)
        routine.attack_count = static_cast<std::uint32_t>(routine.attacks.size());
    return setup;
}

}  // namespace beset::detail
