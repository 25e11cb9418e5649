// One random fight that is played on an `Encounter` and on a host's world, and compared after each command.
#pragma once

#include <beset/detail/testing/choice_answers.hpp>
#include <beset/detail/testing/host_game.hpp>
#include <beset/detail/testing/id_conversion.hpp>
#include <beset/play/history.hpp>
#include <beset/play/snapshot.hpp>

namespace beset::testing::detail {

struct HostFightLog {
    std::int64_t command_count = 0;
    std::int64_t snapshot_count = 0;
    std::int64_t undo_count = 0;
    std::int64_t failure_count = 0;
    std::string script;
    std::string difference;  ///< The first, as comment lines; empty if there is none.
};

/// `Game` is a `HostGame`. If its world keeps the order of turns, it must add `start`, `next`, `end` and `get_order`,
/// for a fixed order.
template <class System, class Game = HostGame<System>>
class HostFight {
public:
    /// `rules` must outlive the fight.
    HostFight(const Registry<System>& rules, std::uint64_t seed)
        : rules_{rules},
          generator_{rules, get_default_stats<System>(), Rng{seed, 1}},
          encounter_{rules, ScriptedDice{Rng{seed}}},
          game_{rules, world_} {
        log_.script = "seed " + std::to_string(seed) + '\n';
    }

    /// Stops at the first difference. Call it once.
    BESET_COLD HostFightLog run_commands(int command_count, std::size_t creature_count) {
        for (; log_.command_count < command_count && log_.difference.empty(); ++log_.command_count) {
            generator_.observe_state(encounter_.position());
            TestCommand command = generator_.generate_command(creature_count);
            // In a large fight, this gives one source many dependents, and makes many watchers and emitters.
            if (command.kind == TestCommandKind::apply && !command.group.empty())
                command.group = generator_.get_creature_ids();
            if (Game::has_host_turns && command.kind == TestCommandKind::start && command.order.empty())
                command.order = generator_.get_creature_ids();
            compare_command(command);
        }
        return std::move(log_);
    }

private:
    using Fight = TestEncounter<System>;
    using Id = TestHostId;

    static CreatureId convert_host_id(Id id) { return to_creature_id(id); }
    static CreatureId keep_id(CreatureId id) { return id; }

    BESET_COLD void compare_command(const TestCommand& command) {
        log_.script +=
            queue_choices(encounter_, generator_, command, [](const std::string& /*name*/, bool /*is_yes*/) {});
        const Fight before = encounter_;
        const CommandResult expected = execute_command(encounter_, command);
        log_.script += format_command(*rules_.vocabulary, command) + (expected.error ? " => error\n" : "\n");
        if constexpr (!Game::has_host_turns) {
            if (generator_.one_in(4)) check_snapshot(before, command, expected);
            if (generator_.one_in(6)) check_dice_exhaustion(before, command);
            if (generator_.one_in(6) && !expected.error) check_store_failure(before, command);
            if (generator_.one_in(4) && !expected.error) check_undo(before, command);
        }
        const std::int64_t store_count = world_.store_count;
        const CommandResult actual = execute_on_host(before, command);
        check_outcome("the referee", actual, format_records(rules_, game_.events(), convert_host_id), expected);
        // The parameters of `report_change_all` have other names than those of `set_sight`.
        if (actual.error && expected.error && command.kind != TestCommandKind::sight)
            check_equal("the error message", actual.error->message, expected.error->message);
        if (actual.error) check_equal("the stores of a failed command", world_.store_count, store_count);
        check_equal("whether the dice are equal", game_.chance() == encounter_.chance(), true);
        std::erase_if(world_.members, [](const auto& member) { return member.second.conditions.gone; });
        check_world("the world", encounter_);
        if (generator_.one_in(20) && generator_.has_creatures()) check_actions();
    }

    /// Executes `command` with the dice of `before`.
    CommandResult execute_on_host(const Fight& before, const TestCommand& command) {
        game_.chance() = before.chance();
        return execute_command(game_, convert_command<Id>(command, to_host_id));
    }

    BESET_COLD void check_equal(const std::string& subject, const std::string& actual, const std::string& expected) {
        if (actual == expected || !log_.difference.empty()) return;
        log_.difference = "# differs: " + subject + "\n# actual:   " + actual + "\n# expected: " + expected + '\n';
    }
    void check_equal(const std::string& subject, std::int64_t actual, std::int64_t expected) {
        if (actual != expected) check_equal(subject, std::to_string(actual), std::to_string(expected));
    }

    BESET_COLD void check_outcome(const std::string& subject, const CommandResult& actual, const std::string& records,
                                  const CommandResult& expected) {
        check_equal("the result from " + subject, format_result(rules_, actual, {}),
                    format_result(rules_, expected, {}));
        check_equal("the records from " + subject, records, format_records(rules_, encounter_.events(), keep_id));
    }

    /// `actual` is at `point`, and `convert` maps the ids in it to those of `expected`.
    template <class ActualId, class Convert>
    BESET_COLD void check_creature(const std::string& subject, const Creature<System, ActualId>& actual,
                                   std::optional<Coordinates> point, const Creature<System, CreatureId>& expected,
                                   Convert convert) {
        Conditions<CreatureId> converted;
        beset::detail::convert_component(actual.conditions, converted, convert);
        converted.coordinates = point;
        const Conditions<CreatureId>& baseline = expected.conditions;
        check_equal("whether the sheet is equal, of " + subject, actual.sheet == expected.sheet, true);
        // On a host's map, emissions with several centres have no common one.
        const bool is_unbounded =
            converted.emission.radius >= 0 && !converted.emission.centre && baseline.emission.radius >= 0;
        check_equal("whether the caches are equal, of " + subject,
                    converted != baseline || (converted.cache == baseline.cache &&
                                              (is_unbounded || converted.emission == baseline.emission)),
                    true);
        if (converted == baseline) return;
        check_equal(subject, format_conditions(rules_, converted), format_conditions(rules_, baseline));
        check_equal(subject, "another field of the component", format_conditions(rules_, baseline));
    }

    /// The turn, and the entries of `order` for the creatures that `position` contains. A referee's order omits a
    /// creature that left before it was drawn, unless another refers to it.
    template <class Order, class OrderId, class Convert>
    BESET_COLD std::string format_order(const Position<System>& position, const Order& order, BasicTurn<OrderId> turn,
                                        Convert convert) const {
        LineBuilder line{*rules_.vocabulary};
        line.add_pair("round", turn.round).add_pair("turn", convert_optional(turn.who, convert));
        for (const auto& entry : order) {
            if (position.contains(convert(entry.who))) line.add_token(convert(entry.who)).add_token(entry.acts ? 1 : 0);
        }
        return line.text;
    }

    template <class Order, class OrderId, class Convert>
    void check_order(const std::string& subject, const Order& order, BasicTurn<OrderId> turn, const Fight& expected,
                     Convert convert) {
        const Position<System>& position = expected.position();
        check_equal("the order of turns in " + subject, format_order(position, order, turn, convert),
                    format_order(position, position.order, expected.turn(), keep_id));
    }

    BESET_COLD void check_world(const std::string& subject, const Fight& expected) {
        std::int64_t creature_count = 0;
        expected.position().each([&](CreatureId creature_id) {
            const Id id = to_host_id(creature_id);
            ++creature_count;
            check_equal("whether a creature is in " + subject, world_.contains(id), true);
            if (world_.contains(id))
                check_creature(LineBuilder::format_creature_id(creature_id) + " in " + subject, world_.load(id),
                               world_.get_coordinates(id), expected.position().load(creature_id), convert_host_id);
        });
        check_equal("the number of creatures in " + subject, std::ssize(world_.members), creature_count);
        check_order(subject, game_.get_order(), game_.turn(), expected, convert_host_id);
    }

    template <class Convert>
    BESET_COLD void check_position(const std::string& subject, const Fight& actual, const Fight& expected,
                                   Convert convert) {
        std::vector<CreatureId> actual_ids;
        std::vector<CreatureId> expected_ids;
        expected.position().each([&](CreatureId id) { expected_ids.push_back(id); });
        actual.position().each([&](CreatureId id) {
            actual_ids.push_back(convert(id));
            const auto& creature = actual.position().load(id);
            if (expected.contains(convert(id)))
                check_creature(LineBuilder::format_creature_id(convert(id)) + " in " + subject, creature,
                               creature.conditions.coordinates, expected.position().load(convert(id)), convert);
        });
        check_equal("the creatures in " + subject, join_items(actual_ids, LineBuilder::format_creature_id),
                    join_items(expected_ids, LineBuilder::format_creature_id));
        check_order(subject, actual.position().order, actual.turn(), expected, convert);
    }

    /// Sometimes also stores the unchanged snapshot, which must leave the world as it is.
    BESET_COLD void check_snapshot(const Fight& before, const TestCommand& command, const CommandResult& expected) {
        auto snapshot = take_snapshot(game_, before.chance());
        if (!snapshot) return check_equal("taking a snapshot", snapshot.error().message, "no error");
        ++log_.snapshot_count;
        const auto from_snapshot = [&](CreatureId id) { return to_creature_id(snapshot->get_host_id(id)); };
        const auto to_snapshot = [&](CreatureId id) { return snapshot->get_id(to_host_id(id)); };
        Fight& copy = *snapshot;
        check_position("a snapshot", copy, before, from_snapshot);
        if (generator_.one_in(4)) {
            const Result<> stored = snapshot->store(game_);
            check_equal("storing a snapshot", stored ? "no error" : stored.error().message, "no error");
            check_world("the world after storing a snapshot", before);
        }
        if (command.kind == TestCommandKind::add) return;  // The new creature would have no id in the host.
        CommandResult actual = execute_command(copy, convert_command<CreatureId>(command, to_snapshot));
        for (TargetResult<CreatureId>& target : actual.targets) target.id = from_snapshot(target.id);
        check_outcome("a snapshot", actual, format_records(rules_, copy.events(), from_snapshot), expected);
        check_position("a snapshot after the command", copy, encounter_, from_snapshot);
    }

    /// Executes `command` with at most 3 dice, if it then fails.
    BESET_COLD void check_dice_exhaustion(Fight before, const TestCommand& command) {
        before.chance().set_fallback(std::nullopt);
        for (unsigned face_count = generator_.random_index(4); face_count > 0; --face_count) before.chance().queue(3);
        Fight after = before;
        if (!execute_command(after, command).error || !after.chance().pending()) return;
        ++log_.failure_count;
        const std::int64_t store_count = world_.store_count;
        check_equal("whether it fails without dice", execute_on_host(before, command).error.has_value(), true);
        check_equal("the stores of a command without dice", world_.store_count, store_count);
        const std::int64_t expected_label = after.chance().pending()->who;
        check_equal("the label of the pending request", game_.chance().pending().value_or(PendingRequest{}).who,
                    expected_label == nobody ? nobody : label(to_host_id(static_cast<CreatureId>(expected_label))));
        check_world("the world after a command without dice", before);
    }

    /// Makes one of the first 3 stores fail, or undoes `command` if it has fewer.
    BESET_COLD void check_store_failure(const Fight& before, const TestCommand& command) {
        world_.failing_store_number = world_.store_count + generator_.random_between(1, 3);
        const TestMap map = world_.map;
        const bool has_failed = execute_on_host(before, command).error.has_value();
        const bool was_refused = world_.store_count >= std::exchange(world_.failing_store_number, 0);
        check_equal("whether a refused store fails the command", has_failed, was_refused);
        if (!has_failed) return undo_command(before, command, map);
        ++log_.failure_count;
        check_equal("whether a refused store restores the dice",
                    game_.chance().fallback() == before.chance().fallback(), true);
        check_equal("the number of choices after a refused store", std::ssize(game_.chance().state().choices),
                    std::ssize(before.chance().state().choices));
        check_world("the world after a refused store", before);
    }

    BESET_COLD void check_undo(const Fight& before, const TestCommand& command) {
        const TestMap map = world_.map;
        if (!execute_on_host(before, command).error) undo_command(before, command, map);
    }

    /// Undoes the latest command. `map` is from before it, for the changes that the host made itself.
    BESET_COLD void undo_command(const Fight& before, const TestCommand& command, const TestMap& map) {
        History<Game> history;
        log_.undo_count += history.record(game_) ? 1 : 0;
        const Result<bool> undone = history.undo(game_);
        check_equal("undoing the command", undone.ok() ? "no error" : undone.error().message, "no error");
        if (command.kind == TestCommandKind::add) game_.delete_newest_creature();
        if (command.kind == TestCommandKind::place) world_.map.points = map.points;
        world_.map.sights = map.sights;
        world_.map.routines = map.routines;
        check_world("the world after an undo", before);
    }

    BESET_COLD void check_actions() {
        const CreatureId id = encounter_.turn().who.value_or(generator_.pick_creature());
        check_equal("the actions of " + LineBuilder::format_creature_id(id),
                    format_actions(rules_, game_.list_actions(to_host_id(id)), convert_host_id),
                    format_actions(rules_, encounter_.list_actions(id), keep_id));
    }

    const Registry<System>& rules_;
    CommandGenerator generator_;
    Fight encounter_;
    typename Game::World world_;
    Game game_;
    HostFightLog log_;
};

}  // namespace beset::testing::detail
