// Executes commands, and checks the invariants about them: atomicity, undo, termination, padding and round trips.
#pragma once

#include <beset/detail/testing/cache_checks.hpp>
#include <beset/detail/testing/choice_answers.hpp>
#include <beset/detail/testing/transcript.hpp>

namespace beset::testing::detail {

template <class System>
class CommandChecker {
public:
    using Fight = TestEncounter<System>;
    using RoundTrip = Result<Fight> (*)(const Fight&);

    /// `context` must outlive the checker. `round_trip` may be null.
    CommandChecker(FightContext<System>& context, RoundTrip round_trip)
        : context_{context}, encounter_{context.encounter}, log_{context.log}, round_trip_{round_trip} {}

    /// Executes `command` on every encounter, and appends it to the script and the transcript.
    BESET_COLD void execute_and_check(const TestCommand& command) {
        std::string lines =
            queue_choices(encounter_, context_.generator, command, [&](const std::string& name, bool is_yes) {
                if (context_.reference_encounter) context_.reference_encounter->chance().queue_choice(name, is_yes);
                if (reloaded_encounter_) reloaded_encounter_->chance().queue_choice(name, is_yes);
            });
        lines += format_command(*encounter_.rules().vocabulary, command);
        const Fight before = encounter_;
        const CommandResult result = execute_command(encounter_, command);
        if (result.error) lines += " => error";
        log_.script += lines + '\n';
        log_.error_count += result.error ? 1 : 0;
        log_.refusal_count += result.refusal ? 1 : 0;

        if (result.error)
            check_failed_command(before, *result.error);
        else
            check_completed_command(before, command, result);
        check_caches(log_, encounter_);

        const std::string outcome = format_outcome(encounter_, result);
        // After a violation the fight stops, and a command that ran into a limit is slow to repeat.
        if (context_.reference_encounter && !log_.violation) check_reference_encounter(command, outcome);
        if (reloaded_encounter_ && !log_.violation) check_reloaded_encounter(command, outcome);
        if (log_.transcript.size() % round_trip_interval == 0) reloaded_encounter_ = check_round_trip(encounter_);
        log_.transcript.push_back(lines + " # " + outcome + '\n');
    }

private:
    /// A save and a load cost more than all the other checks of a command together.
    static constexpr std::size_t round_trip_interval = 7;

    BESET_COLD static std::string format_outcome(const Fight& encounter, const CommandResult& result) {
        return format_result(encounter.rules(), result, encounter.events()) + format_creatures(encounter);
    }

    /// Whether a refusal of this kind follows a roll, a payment or a reaction.
    static bool may_change_state(const Refusal& refusal) {
        return refusal.kind == Refusal::Kind::cancelled || refusal.kind == Refusal::Kind::interrupted ||
               refusal.kind == Refusal::Kind::saved;
    }

    bool has_run_hook() const {
        for (const Record<CreatureId>& record : encounter_.events()) {
            if (record.cause.reason == Reason::hook) return true;
        }
        return false;
    }

    BESET_COLD void check_failed_command(const Fight& before, const Error& error) {
        log_.check_invariant(Invariant::termination, !is_termination_error(error), error.message);
        check_unchanged(before, encounter_);
    }

    BESET_COLD void check_completed_command(const Fight& before, const TestCommand& command,
                                            const CommandResult& result) {
        check_work();
        check_features_persist(log_, encounter_.rules(), before.position(), encounter_.position(), command);
        bool may_change = may_change_state(result.refusal) || has_run_hook() ||
                          command.application.concentration == Concentration::yes;
        for (const TargetResult<CreatureId>& target : result.targets) may_change |= may_change_state(target.refusal);
        if (result.refusal && !may_change)
            log_.check_invariant(Invariant::atomicity, is_same_state(encounter_.position(), before.position()),
                                 "a refusal changed the state");
        typename Fight::State restored = encounter_.position();
        encounter_.journal().restore(restored);
        log_.check_invariant(Invariant::undo, is_same_state(restored, before.position()),
                             "undoing the command gave a different state");
        check_spatial_indexes(log_, restored);
        if (encounter_.chance().fallback() != before.chance().fallback()) check_dice_exhaustion(before, command);
    }

    /// Bounds the average work of a command. The suite executes each of thousands of commands several times, so
    /// commands just within the work limit would keep it running for hours.
    BESET_COLD void check_work() {
        constexpr std::int64_t command_allowance = 10'000;
        constexpr std::int64_t max_excess_work = 1'000'000;
        excess_work_ = greater<std::int64_t>(excess_work_ + encounter_.get_work() - command_allowance, 0);
        log_.check_invariant(
            Invariant::termination, excess_work_ <= max_excess_work,
            "the hooks of these moves used over 1000000 work units more than the allowance of 10000 for each move");
    }

    BESET_COLD void check_unchanged(const Fight& before, const Fight& after) {
        const ScriptedDice& baseline = before.chance();
        const ScriptedDice& actual = after.chance();
        log_.check_invariant(Invariant::atomicity,
                             is_same_state(after.position(), before.position()) && after.events().empty() &&
                                 actual.fallback() == baseline.fallback() &&
                                 actual.faces_left() == baseline.faces_left() &&
                                 actual.choices_left() == baseline.choices_left(),
                             "an error changed the state or the dice");
    }

    /// Executes `command` with at most 3 dice, so that it may fail partway.
    BESET_COLD void check_dice_exhaustion(Fight before, const TestCommand& command) {
        before.chance().set_fallback(std::nullopt);
        for (unsigned face_count = context_.generator.random_index(4); face_count > 0; --face_count)
            before.chance().queue(3);
        Fight after = before;
        if (!execute_command(after, command).error) return;
        check_unchanged(before, after);
        if (context_.generator.one_in(4)) check_round_trip(after);  // It has a pending request.
    }

    BESET_COLD void check_reference_encounter(const TestCommand& command, const std::string& expected) {
        Fight& reference = *context_.reference_encounter;
        const CommandResult result = execute_command(reference, command);
        if (result.error && is_termination_error(*result.error))
            return log_.check_invariant(Invariant::termination, false, "in reference mode: ", result.error->message);
        const std::string actual = format_outcome(reference, result);
        log_.check_invariant(Invariant::size_independence, actual == expected,
                             "after 70 unused conditions, the outcome is\n  ",
                             actual == expected ? "" : actual + "\nrather than\n  " + expected);
        check_caches(log_, reference);
    }

    BESET_COLD void check_reloaded_encounter(const TestCommand& command, const std::string& expected) {
        Fight& reloaded = *reloaded_encounter_;
        const std::string actual = format_outcome(reloaded, execute_command(reloaded, command));
        const bool is_equal = actual == expected && is_same_encounter(reloaded, encounter_);
        log_.check_invariant(Invariant::round_trip, is_equal, "after a save and a load, the outcome is\n  ",
                             is_equal ? "" : actual + "\nrather than\n  " + expected);
    }

    /// Returns `encounter` as saved and loaded, or nothing if `round_trip_` is null or fails.
    BESET_COLD std::optional<Fight> check_round_trip(const Fight& encounter) {
        if (round_trip_ == nullptr) return std::nullopt;
        Result<Fight> loaded = round_trip_(encounter);
        if (!loaded) {
            log_.check_invariant(Invariant::round_trip, false, "saving and loading failed: ", loaded.error().message);
            return std::nullopt;
        }
        const bool is_equal = is_same_encounter(*loaded, encounter);
        log_.check_invariant(Invariant::round_trip, is_equal, "saving and loading changed the state or the dice, to\n ",
                             is_equal ? "" : format_creatures(*loaded) + "\nfrom\n " + format_creatures(encounter));
        check_spatial_indexes(log_, loaded->position());
        // A save holds the position, and own attacks are not part of it.
        for (std::size_t index = 0; index < encounter.get_routines().size(); ++index)
            loaded->arm(static_cast<CreatureId>(index), encounter.get_routines()[index]);
        return std::move(*loaded);
    }

    FightContext<System>& context_;
    Fight& encounter_;
    FightLog& log_;
    RoundTrip round_trip_;
    std::optional<Fight> reloaded_encounter_;  ///< `encounter_`, saved and loaded after an earlier command.
    std::int64_t excess_work_ = 0;
};

}  // namespace beset::testing::detail
