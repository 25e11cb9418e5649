// An encounter command as data, which can be executed on any encounter and formatted as a script line.
#pragma once

#include <beset/dice/notation.hpp>
#include <beset/play/encounter.hpp>
#include <string>
#include <utility>
#include <vector>

namespace beset::testing::detail {

enum class TestCommandKind : std::uint8_t {
    add,
    set,
    leave,
    sight,
    apply,
    remove,
    damage,
    heal,
    roll,
    act,
    travel,
    place,
    kill,
    revive,
    start,
    next,
    end,
    short_rest,
    long_rest,
    day,
    wait,
};

/// Refers to conditions and actions by name, so it is valid under any rules that define those names.
template <class Id>
struct BasicTestCommand {
    using Kind = TestCommandKind;

    Kind kind = Kind::next;
    const char* name = "";             ///< The condition or the action.
    Roll<Id> request = {};             ///< Actor, target and situation. `damage` is also the healing amount.
    Application<Id> application = {};  ///< `remove` reads `from` and the tags.
    std::vector<std::pair<Stat, int>> stats = {};  ///< Overrides for the sheet.
    std::vector<Key> immune = {};
    std::vector<Id> order = {};
    std::optional<Id> toward = {};
    int number = 0;           ///< A distance, hours, stacks or a `Sight`.
    const char* choice = "";  ///< A choice to queue before the command; empty for none.
    /// The targets of an action, or all the creatures of a command on several. The first is also in `request`.
    std::vector<Id> group = {};
    std::optional<Coordinates> point = {};       ///< The destination of `place` or `travel`, or an action's centre.
    std::vector<ExtraDamage> extra_damage = {};  ///< Replaces `request.extra_damage`.
    std::optional<DamageSave> save = {};
    Profile profile = {};  ///< Without the declared stats and the immunities, which are in `stats` and `immune`.
    std::optional<Attack> attack = {};  ///< The creature's own.
};

using TestCommand = BasicTestCommand<CreatureId>;

/// Any other type of id overloads this in its own namespace.
inline CreatureId to_creature_id(CreatureId creature_id) { return creature_id; }

/// The result of any kind of command.
struct CommandResult {
    std::optional<Error> error = {};
    Refusal refusal = {};
    std::optional<Outcome> roll = {};
    int number = 0;
    std::vector<TargetResult<CreatureId>> targets = {};
};

inline void store_value(CommandResult& /*command_result*/, Done /*done*/) {}
inline void store_value(CommandResult& command_result, int number) { command_result.number = number; }
inline void store_value(CommandResult& command_result, CreatureId creature_id) {
    command_result.number = static_cast<int>(creature_id);
}
template <class Id>
void store_value(CommandResult& command_result, const BasicTurn<Id>& turn) {
    command_result.number = turn.round;
}
inline void store_value(CommandResult& command_result, const Verdict& verdict) {
    command_result.refusal = verdict.refusal;
}
inline void store_value(CommandResult& command_result, const ActionResult& action) {
    command_result.refusal = action.refusal;
    command_result.roll = action.roll;
}
/// A command on several creatures is refused if it is for each.
template <class Id>
void store_value(CommandResult& command_result, const std::vector<TargetResult<Id>>& targets) {
    for (const TargetResult<Id>& target : targets)
        command_result.targets.push_back({{target.refusal}, to_creature_id(target.id), target.amount, target.saved});
    for (const TargetResult<Id>& target : targets) {
        if (target.done()) return;
    }
    if (!targets.empty()) command_result.refusal = targets[0].refusal;
}
template <class Id>
void store_value(CommandResult& command_result, const AimedResult<Id>& action) {
    store_value(command_result, action.targets);
    store_value(command_result, ActionResult{action});
}
inline void store_value(CommandResult& command_result, const Outcome& outcome) {
    command_result.roll = outcome;
    if (!outcome.allowed) command_result.refusal.kind = Refusal::Kind::forbidden;
}

template <class T>
CommandResult to_command_result(const Result<T>& result) {
    CommandResult command_result;
    if (result)
        store_value(command_result, *result);
    else
        command_result.error = result.error();
    return command_result;
}

/// Executes a `set`, or an `add` whose actor is the id that the new creature gets.
template <class Game, class Id, class System>
CommandResult execute_sheet_change(Game& encounter, const BasicTestCommand<Id>& command,
                                   const Registry<System>& rules) {
    const bool is_new = command.kind == TestCommandKind::add;
    const Id creature_id = command.request.actor;
    Result<typename Game::Sheet> sheet = is_new ? typename Game::Sheet{} : encounter.sheet(creature_id);
    if (!sheet) return {sheet.error()};
    Profile profile = command.profile;
    if (!command.immune.empty()) profile.immune = command.immune;
    for (const auto& [stat, value] : command.stats) {
        if (index_of(stat) < std::size(System::fields))
            System::fields[index_of(stat)].set(*sheet, value);
        else
            profile.values.push_back({rules.vocabulary->stats[index_of(stat)].name, {value}});
    }
    CommandResult result = is_new ? to_command_result(encounter.add(*sheet, profile))
                                  : to_command_result(encounter.set_profile(creature_id, profile, *sheet));
    if (command.attack && !result.error) encounter.arm(creature_id, {*command.attack});
    return result;
}

template <class Id>
Damage<Id> make_damage_options(const BasicTestCommand<Id>& command) {
    const Situation& situation = command.request.situation;
    return {situation.type, situation.at, command.request.target, situation.flags, command.save, command.extra_damage};
}

/// The request of a `roll` or an `act`. As in a script, an attack that names no damage is the actor's own.
template <class Id>
Roll<Id> complete_request(const Rules& rules, const std::vector<Routine>& routines,
                          const BasicTestCommand<Id>& command) {
    Roll<Id> request = command.request;
    request.extra_damage = command.extra_damage;
    const bool is_attack = command.kind == TestCommandKind::roll
                               ? rules.vocabulary->is_attack(request.kind.index)
                               : beset::detail::makes_own_attack(rules, rules.find_action(command.name));
    const std::size_t index = index_of(to_creature_id(request.actor));
    if (!is_attack || request.damage || !request.target || index >= routines.size() || routines[index].empty())
        return request;
    const Attack& attack = routines[index].front();
    request.damage = attack.damage;
    request.extra_damage = attack.extra_damage;
    if (request.situation.type == DamageType::none) request.situation.type = attack.situation.type;
    for (unsigned arg_index = 0; arg_index < rules.vocabulary->args.size(); ++arg_index) {
        const auto arg = static_cast<Arg>(arg_index);
        if (attack.situation.args.has(arg) && !request.situation.args.has(arg))
            request.with(arg, attack.situation.args.value_or(arg, 0));
    }
    return request;
}

/// Executes `command` on `encounter`, an `Encounter` or a `HostGame`. The caller queues `command.choice` on the random
/// source.
template <class Game, class Id>
BESET_COLD CommandResult execute_command(Game& encounter, const BasicTestCommand<Id>& command) {
    using enum TestCommandKind;
    const Roll<Id>& request = command.request;
    const Id creature_id = request.actor;
    const Group<Id> group{command.group};
    switch (command.kind) {
        case add:
        case set: return execute_sheet_change(encounter, command, encounter.rules());
        case leave: return to_command_result(encounter.leave(creature_id));
        case sight:
            return to_command_result(encounter.set_sight(creature_id, request.target.value_or(creature_id),
                                                         static_cast<Sight>(command.number)));
        case apply:
            return group.empty() ? to_command_result(encounter.apply(creature_id, command.name, command.application))
                                 : to_command_result(encounter.apply_all(group, command.name, command.application));
        case remove: {
            Removal<Id> removal{command.application.from, command.application.type, command.application.at,
                                command.application.stat};
            if (command.number != 0) removal.stacks = command.number;
            return group.empty() ? to_command_result(encounter.remove(creature_id, command.name, removal))
                                 : to_command_result(encounter.remove_all(group, command.name, removal));
        }
        case damage: {
            const Damage<Id> options = make_damage_options(command);
            return group.empty() ? to_command_result(encounter.damage(creature_id, request.damage.value_or(0), options))
                                 : to_command_result(encounter.damage_all(group, request.damage.value_or(0), options));
        }
        case heal: {
            const Healing<Id> options{request.target, request.situation.at,
                                      request.situation.flags.has(Flag::temporary)};
            return group.empty() ? to_command_result(encounter.heal(creature_id, request.damage.value_or(0), options))
                                 : to_command_result(encounter.heal_all(group, request.damage.value_or(0), options));
        }
        case roll:
            return to_command_result(
                encounter.roll(complete_request(encounter.rules(), encounter.get_routines(), command)));
        case act: {
            const Roll<Id> completed = complete_request(encounter.rules(), encounter.get_routines(), command);
            const Group<Id> targets = group.empty() && request.target ? Group<Id>{&*request.target, 1} : group;
            return to_command_result(encounter.act_on(command.name, completed, {targets, command.point}));
        }
        case travel: {
            const Movement<Id> options{command.toward, request.target};
            return to_command_result(command.point ? encounter.move_to(creature_id, *command.point, options)
                                                   : encounter.move(creature_id, command.number, options));
        }
        case place: return to_command_result(encounter.place(creature_id, command.point));
        case kill: return to_command_result(encounter.kill(creature_id));
        case revive: return to_command_result(encounter.revive(creature_id));
        case start: return to_command_result(encounter.start(command.order));
        case next: return to_command_result(encounter.next());
        case end: return to_command_result(encounter.end());
        case short_rest:
        case long_rest: {
            const Rest length = command.kind == short_rest ? Rest::short_rest : Rest::long_rest;
            return to_command_result(group.empty() ? encounter.rest(creature_id, length, request.situation.args)
                                                   : encounter.rest_all(group, length, request.situation.args));
        }
        case day: return to_command_result(encounter.day(creature_id, request.situation.args));
        case wait: return to_command_result(encounter.wait(command.number));
    }
    return {};
}

}  // namespace beset::testing::detail
