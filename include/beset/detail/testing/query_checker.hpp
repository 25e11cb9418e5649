// Checks that queries change nothing, and agree with their explanations, with commands and with the padded rules.
#pragma once

#include <beset/detail/testing/explanation_totals.hpp>
#include <beset/detail/testing/fight_context.hpp>
#include <beset/detail/testing/transcript.hpp>

namespace beset::testing::detail {

template <class System>
class QueryChecker {
public:
    /// `context` must outlive the checker.
    explicit QueryChecker(FightContext<System>& context)
        : encounter_{context.encounter}, reference_encounter_{context.reference_encounter}, log_{context.log} {}

    BESET_COLD void check_roll(const Roll<CreatureId>& roll) {
        const std::string query = format_command(*encounter_.rules().vocabulary, {TestCommand::Kind::roll, "", roll});
        Fight copy = encounter_;
        const Result<Modifiers> answer = encounter_.ask(roll);
        const auto explanation = encounter_.explain(roll);
        log_.check_invariant(Invariant::query_agreement, is_same_encounter(encounter_, copy),
                             "the query changed the state: ", query);
        log_.check_invariant(Invariant::explanation_total, answer.ok() == explanation.ok(),
                             "only one of `ask` and `explain` failed: ", query);
        if (!answer || !explanation) return;
        check_explanation(*explanation, explanation->answer == *answer && is_answer_consistent(*explanation), query);
        if (reference_encounter_) {
            const Result<Modifiers> reference_answer = reference_encounter_->ask(roll);
            check_padding(reference_answer && *reference_answer == *answer, query);
        }
        // A hook on `attacked` may cancel the attack, or make it again on another creature.
        if (roll.target && has_hook(encounter_, *roll.target, Event::attacked)) return;
        const Result<Outcome> outcome = copy.roll(roll);
        if (!outcome) return;
        const Record<CreatureId>* record = find_command_record(copy, Happened::rolled);
        const bool is_hooked =
            has_hook(encounter_, roll.actor, Event::before_roll, Event::after_dice, Event::before_hit) ||
            (roll.target && has_hook(encounter_, *roll.target, Event::after_dice_against));
        log_.check_invariant(
            Invariant::query_agreement,
            record != nullptr && outcome->allowed == answer->allowed() &&
                has_same_contributions(*explanation, copy.events().reasons(*record)) &&
                (is_hooked || (record->marks == answer->marks && is_outcome_explained(*explanation, *outcome))),
            "rolling disagrees with the answer: ", query);
    }

    BESET_COLD void check_stats(CreatureId creature_id) {
        const auto evaluator = encounter_.get_evaluator();
        for (unsigned i = 0; i < get_vocabulary().stats.size(); ++i) {
            const auto stat = static_cast<Stat>(i);
            const StatInfo& info = get_vocabulary().stats[i];
            const std::string query = format_query(info.name, creature_id);
            const Result<int> answer = encounter_.stat(creature_id, stat);
            const auto explanation = encounter_.explain(creature_id, stat);
            log_.check_invariant(Invariant::termination, answer && explanation,
                                 answer ? info.name : answer.error().message);
            if (!answer || !explanation) return;
            const int base = info.role == StatRole::derived ? System::derive(evaluator, creature_id, stat)
                                                            : evaluator.get_written_stat(creature_id, stat);
            const int total = base == unset
                                  ? unset
                                  : System::limit(info, base, apply_contributions(*explanation, Scope::stats, base));
            const bool is_consistent = total == *answer || (explanation->contributions.empty() && base == *answer);
            check_explanation(*explanation, explanation->answer == *answer && is_consistent, query);
            if (!reference_encounter_) continue;
            const Result<int> reference_answer = reference_encounter_->stat(creature_id, stat);
            check_padding(reference_answer && *reference_answer == *answer, query);
        }
    }

    BESET_COLD void check_permits(CreatureId creature_id) {
        for (unsigned i = 0; i <= index_of(Permit::hooks); ++i) {
            if (!get_vocabulary().has_permit(i)) continue;
            const auto permit = static_cast<Permit>(i);
            const std::string query = format_query(get_vocabulary().name_of(permit), creature_id);
            const auto explanation = encounter_.explain(creature_id, permit);
            if (!explanation) {
                log_.check_invariant(Invariant::termination, false, explanation.error().message);
                return;
            }
            const bool is_allowed = encounter_.get_evaluator().may(creature_id, permit);
            check_explanation(*explanation, explanation->answer == is_allowed && is_answer_consistent(*explanation),
                              query);
            if (reference_encounter_)
                check_padding(reference_encounter_->get_evaluator().may(creature_id, permit) == explanation->answer,
                              query);
        }
    }

    /// The damage of `command` must be a constant.
    BESET_COLD void check_damage(const TestCommand& command) {
        const std::string query = format_command(get_vocabulary(), command);
        const Roll<CreatureId>& request = command.request;
        const int amount = request.damage.value_or(0).flat;
        const auto explanation = encounter_.explain_damage(request.actor, amount, make_damage_options(command));
        if (!explanation) return;
        check_explanation(*explanation, explanation->answer == compute_damage(*explanation, amount, false), query);
        if (has_hook(encounter_, request.actor, Event::before_damage)) return;
        Fight copy = encounter_;
        (void)execute_command(copy, command);
        const Record<CreatureId>* record = find_command_record(copy, Happened::damaged);
        if (record == nullptr) return;
        Explanation<CreatureId, int> recorded;
        recorded.rules = &encounter_.rules();
        recorded.innate = record->marks;
        for (const Contribution<CreatureId>& contribution : copy.events().reasons(*record)) {
            if (contribution.dice) return;
            recorded.contributions.push_back(contribution);
        }
        const Record<CreatureId>* save = find_command_record(copy, Happened::saved);
        const bool is_saved = save != nullptr && save->amount != 0;
        // A save or a rider may run hooks that change the state before the damage is folded.
        const bool is_hooked = std::any_of(copy.events().begin(), record, [](const Record<CreatureId>& earlier) {
            return earlier.cause.reason == Reason::hook;
        });
        log_.check_invariant(Invariant::explanation_total,
                             !(is_saved && command.save->negates) &&
                                 (is_hooked || record->amount == compute_damage(recorded, record->rolled, is_saved)),
                             "the reasons of the damage dealt do not add up: ", query);
        if (command.save || has_hook(encounter_, request.actor, Event::taking_damage) ||
            (request.target && has_hook(encounter_, *request.target, Event::dealing_damage)))
            return;
        log_.check_invariant(Invariant::query_agreement, record->amount == explanation->answer,
                             "dealing the damage disagrees with the answer: ", query);
    }

private:
    using Fight = TestEncounter<System>;

    [[nodiscard]] const Vocabulary& get_vocabulary() const { return *encounter_.rules().vocabulary; }

    /// Whether a roll that no hook changed has the automatic result and the number to beat of its explanation.
    static bool is_outcome_explained(const Explanation<CreatureId>& explanation, const Outcome& outcome) {
        const Modifiers& answer = explanation.answer;
        if (!outcome.allowed) return true;
        if (outcome.critical && answer.marks.has(Op::deny_critical)) return false;
        if (answer.auto_fail() || answer.auto_succeed())
            return outcome.success == answer.auto_succeed() && outcome.natural == 0;
        return outcome.target_number == unset || !explanation.target_number ||
               outcome.target_number == explanation.target_number;
    }

    static std::string format_query(const char* subject, CreatureId creature_id) {
        return subject + (" of " + LineBuilder::format_creature_id(creature_id));
    }

    void check_padding(bool is_equal, std::string_view query) {
        log_.check_invariant(Invariant::size_independence, is_equal, "padding changed the answer: ", query);
    }

    /// Requires `is_consistent`, and that each contribution cites a standing rule or an instance of its bearer.
    template <class Answer>
    void check_explanation(const Explanation<CreatureId, Answer>& explanation, bool is_consistent,
                           std::string_view query) {
        log_.check_invariant(Invariant::explanation_total, is_consistent && are_groups_consistent(explanation),
                             "the reasons do not add up: ", query);
        for (const Contribution<CreatureId>& contribution : explanation.contributions) {
            bool is_active = encounter_.rules().is_standing(contribution.row->root);
            for (const Instance<CreatureId>& instance : encounter_.position().load(contribution.bearer).conditions) {
                is_active |=
                    instance.id() == contribution.row->root &&
                    instance.in_force(contribution.row->slot) == (contribution.standing != Standing::suppressed);
            }
            if (!is_active)
                log_.check_invariant(Invariant::explanation_total, false, "it cites an inactive condition: ", query);
        }
    }

    /// The first record of `kind` that the command itself caused, or null.
    static const Record<CreatureId>* find_command_record(const Fight& encounter, Happened kind) {
        for (const Record<CreatureId>& record : encounter.events()) {
            if (record.what == kind && record.cause.reason == Reason::command) return &record;
        }
        return nullptr;
    }

    static bool has_same_contributions(const Explanation<CreatureId>& explanation,
                                       std::span<const Contribution<CreatureId>> recorded) {
        if (recorded.size() != explanation.contributions.size()) return false;
        const Contribution<CreatureId>* actual = recorded.data();
        for (const Contribution<CreatureId>& baseline : explanation.contributions) {
            if (actual->row != baseline.row || actual->standing != baseline.standing ||
                actual->amount() != baseline.amount())
                return false;
            ++actual;
        }
        return true;
    }

    const Fight& encounter_;
    const std::optional<Fight>& reference_encounter_;
    FightLog& log_;
};

}  // namespace beset::testing::detail
