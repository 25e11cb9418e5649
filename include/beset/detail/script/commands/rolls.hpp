// The commands that ask about rolls, make them and take actions.
#pragma once

#include <beset/detail/engine/action_pipeline.hpp>
#include <beset/detail/script/command_requests.hpp>
#include <beset/detail/script/keys.hpp>
#include <beset/detail/script/target_results.hpp>

namespace beset::script {

using Reasons = std::span<const Contribution<CreatureId>>;

/// The condition whose aura or zone gives `reason` to its bearer; `no_id` if none does.
inline ConditionId find_emitter(const Game& game, const Contribution<CreatureId>& reason) {
    const ConditionId root = reason.row->root;
    if (game.rules()[root].emitter == no_id) return no_id;
    const Conditions<CreatureId>& conditions = game.conditions(reason.bearer);
    const bool is_in_aura =
        std::any_of(conditions.begin(), conditions.end(), [&](const Instance<CreatureId>& instance) {
            return instance.id() == root && instance.get_kind() == InstanceKind::aura;
        });
    return is_in_aura ? game.rules()[root].emitter : no_id;
}

/// Each condition, feature and standing rule that contributed, with its parents and the emitter of its aura.
inline List list_reason_names(const Game& game, Reasons reasons) {
    const Rules& rules = game.rules();
    List names;
    const auto add_name = [&](ConditionId id) {
        if (id != no_id && !rules[id].is(Trait::internal)) add_once(names, rules[id].name);
    };
    for (const Contribution<CreatureId>& reason : reasons) {
        if (reason.standing == Standing::suppressed) continue;
        add_name(find_emitter(game, reason));
        for (const ConditionId link : reason.chain(rules)) add_name(link);
    }
    return names;
}

/// Adds `allowed`, and if it is no, the `reason`.
inline void report_allowed(Call& call, bool allowed, RollKind kind, Reasons reasons) {
    Verdict verdict;
    if (!allowed) verdict.refusal = {Refusal::Kind::forbidden, 0, no_id, call.vocabulary().rolls[kind.index]};
    for (const Contribution<CreatureId>& reason : reasons) {
        if (!allowed && verdict.refusal.root == no_id && reason.op() == Op::forbid &&
            reason.standing == Standing::counted) {
            verdict.refusal.root = reason.row->root;
            verdict.refusal.slot = reason.row->slot;
        }
    }
    report(call, "allowed", Result{verdict});
}

namespace detail {

inline void add_outcome(Reply& reply, const Outcome& outcome, std::int64_t dealt) {
    reply.add("total", outcome.total);
    reply.add("success", outcome.success);
    reply.add("crit", outcome.critical);
    reply.add("raises", outcome.raises);
    reply.add("fumble", outcome.fumble);
    reply.add("dealt", dealt);
}

/// A roll that the latest command made for `creature_id`, with what applied to it.
inline void report_roll(Call& call, CreatureId creature_id, std::optional<RollKind> kind, const Outcome& outcome,
                        std::int64_t dealt) {
    const Log<CreatureId>& log = call.game().events();
    const Record<CreatureId>* roll_record = nullptr;
    for (const Record<CreatureId>& record : log) {
        const bool is_requested = record.cause.reason == Reason::command || record.cause.reason == Reason::action;
        if (roll_record == nullptr && record.what == Happened::rolled && record.who == creature_id && is_requested)
            roll_record = &record;
    }
    const Reasons reasons = roll_record != nullptr ? log.reasons(*roll_record) : Reasons{};
    report_allowed(call, outcome.allowed, roll_record != nullptr ? roll_record->kind : kind.value_or(RollKind{}),
                   reasons);
    add_outcome(call.reply, outcome, dealt);
    call.reply.add("mode", to_string(Modifiers{roll_record != nullptr ? roll_record->marks : EffectFlags{}}.mode()));
    call.reply.add("why", list_reason_names(call.game(), reasons));
}

/// The number to beat, which is listed if an effect changes it, and the effects on the roll's own dice.
inline void report_explanation_details(Call& call, const Explanation<CreatureId>& explanation) {
    const Modifiers& answer = explanation.answer;
    for (const auto& [key, count] : {std::pair{"reroll", answer.reroll_low}, std::pair{"min-face", answer.min_face},
                                     std::pair{"extra-rolls", answer.extra_rolls}})
        call.reply.add(key, count, list_if(count != 0));
    const Visibility visibility = list_if(!explanation.target_contributions.empty());
    call.reply.add(
        "dc", explanation.target_number ? Value{std::int64_t{*explanation.target_number}} : Value{std::string{"none"}},
        visibility);
    call.reply.add("dc-why", list_reason_names(call.game(), explanation.target_contributions), visibility);
    call.reply.add("assumes-reach", explanation.assumes_reach, Visibility::detail);
}

inline void ask_about_roll(Call& call) {
    const Roll<CreatureId> roll = read_roll(call);
    if (!call.ready()) return;
    call.reply.explanation = call.take(call.game().explain(roll));
    if (!call.reply.explanation) return;
    const Modifiers& answer = call.reply.explanation->answer;
    const Reasons reasons{call.reply.explanation->contributions};
    report_allowed(call, answer.allowed(), roll.kind, reasons);
    call.reply.add("mode", to_string(answer.mode()));
    call.reply.add("modifier", answer.modifier());
    call.reply.add("dice", AddedDice{answer.dice()});
    call.reply.add("auto", answer.auto_fail() ? "fail" : answer.auto_succeed() ? "success" : "none");
    call.reply.add("crit", answer.auto_critical());
    call.reply.add("why", list_reason_names(call.game(), reasons));
    report_explanation_details(call, *call.reply.explanation);
}

inline void make_roll(Call& call) {
    const Roll<CreatureId> roll = read_roll(call);
    if (!call.ready()) return;
    const std::optional<Outcome> outcome = call.take(call.game().roll(roll));
    if (!outcome) return;
    const Game::Results results = collect_results(call.game().events(), roll.actor, {});
    report_roll(call, roll.actor, roll.kind, *outcome, sum_amounts(results));
    report_each_amount(call, "dealt", results);
    report_saves(call, results);
}

/// Calls `visit` with each clause of each action that has the name of `first`.
template <class Visit>
void for_each_clause(const Rules& rules, ActionId first, Visit visit) {
    for (ActionId id = first; id != no_id; id = rules.actions[id].next) {
        for (const Node& clause : children(rules.code[rules.actions[id].node])) visit(clause);
    }
}

/// An action that made no roll still has default values for a roll's result keys.
inline void add_roll_defaults(Reply& reply, bool done) {
    reply.add_unlisted([done](std::string_view key) -> std::optional<Result<Value>> {
        Reply unrolled;
        unrolled.add("allowed", done);
        add_outcome(unrolled, {}, 0);
        const Value* value = unrolled.find(key);
        return value != nullptr ? std::optional{Result{*value}} : std::nullopt;
    });
}

/// What follows `do WHO`, without the actor's own attack.
inline ActionRequest read_action(Call& call, CreatureId actor) {
    ActionRequest request{call.argument("an action"), by(actor)};
    const ActionId first = call.rules().find_action(request.name);
    if (first == no_id) call.fail(unknown_action(call.rules(), request.name.name));
    if (call.has_next()) request.targets = call.creature_list();
    if (!request.targets.empty()) request.keys.target = request.targets.front();
    read_roll_keys(call, request.keys);
    request.toward = call.creature_key("toward");
    request.centre = read_coordinates(call, "centre");
    return request;
}

/// Makes `actor` the actor of `request`, with its own attack if the action makes one.
inline ActionRequest bind_actor(const Call& call, ActionRequest request, CreatureId actor) {
    request.keys.actor = actor;
    if (!call.failed() && beset::detail::makes_own_attack(call.rules(), call.rules().find_action(request.name)))
        use_own_attack(call.roster(), request.keys);
    return request;
}

/// Each of `actors` takes the action in turn. The session reports the latest log after those in `call.reply.log`.
inline void take_action_for_each(Call& call, std::span<const CreatureId> actors, const ActionRequest& shared_request) {
    Game::Results verdicts;
    Game::Results results;
    for (const CreatureId actor : actors) {
        if (!verdicts.empty()) append_log(call.reply.log, call.game().events());
        const ActionRequest request = bind_actor(call, shared_request, actor);
        const auto result = call.take(submit_request(call.game(), request));
        if (!result) return;
        verdicts.push_back({{result->refusal}, actor});
        results = collect_results(call.game().events(), actor, {}, std::move(results));
    }
    report_any_done(call, "done", verdicts);
    call.reply.add("dealt", sum_amounts(results), list_if(!results.empty()));
    report_each_amount(call, "dealt", results);
    report_saves(call, results);
}

inline void take_action(Call& call) {
    const std::vector<CreatureId> actors = read_distinct_creatures(call);
    const ActionRequest shared_request = read_action(call, actors.front());
    if (!call.ready()) return;
    if (actors.size() > 1) return take_action_for_each(call, actors, shared_request);
    const ActionRequest request = bind_actor(call, shared_request, actors.front());
    const Result<AimedResult<CreatureId>> result = submit_request(call.game(), request);
    const bool done = report(call, "done", result);
    if (!result) return;
    const Log<CreatureId>& log = call.game().events();
    const Game::Results results = collect_results(log, request.keys.actor, result->targets);
    const bool has_damage = std::any_of(
        log.begin(), log.end(), [](const Record<CreatureId>& record) { return record.what == Happened::damaged; });
    if (result->roll)
        report_roll(call, request.keys.actor, std::nullopt, *result->roll, sum_amounts(results));
    else if (has_damage)
        call.reply.add("dealt", sum_amounts(results));
    report_each_amount(call, "dealt", has_damage ? TargetResults{results} : TargetResults{});
    report_saves(call, results);
    if (!result->roll) add_roll_defaults(call.reply, done);
    for_each_clause(call.rules(), call.rules().find_action(request.name), [&](const Node& clause) {
        if (clause.op == Op::reports && call.reply.find(clause.text) == nullptr)
            call.reply.add(clause.text, log.has_notice(clause.text));
    });
}

inline MoveRequest read_move_request(Call& call) {
    MoveRequest request{call.creature(), read_coordinates(call, "to")};
    if (request.destination && call.has_next()) call.fail(Errc::bad_value, {"give a distance or 'to', not both"});
    if (!request.destination) request.distance = call.number("the distance", 0, max_amount);
    request.options = {call.creature_key("toward"), call.creature_key("dragging")};
    return request;
}

inline void move_creature(Call& call) {
    const MoveRequest request = read_move_request(call);
    if (call.ready()) report(call, "done", submit_request(call.game(), request));
}

/// Each action also has `targets.ACTION` or `reason.ACTION`, and a line of text.
inline void list_legal_actions(Call& call) {
    const CreatureId creature_id = call.creature();
    if (!call.ready()) return;
    const auto actions = call.take(call.game().list_actions(creature_id));
    if (!actions) return;
    List legal_names;
    List refused_names;
    List refusal_lines;
    for (const LegalAction<CreatureId>& action : *actions) {
        (action.done() ? legal_names : refused_names).emplace_back(action.name);
        if (!action.done()) {
            const std::string reason = to_string(action.refusal, call.rules());
            refusal_lines.push_back(fmt::format("cannot {}: {}", action.name, reason));
            call.reply.add(fmt::format("reason.{}", action.name), reason, Visibility::detail);
            continue;
        }
        List targets;
        for (const CreatureId target : action.targets) targets.push_back(call.roster().name(target));
        call.reply.text.push_back(fmt::format("can {}{}{}", action.name, targets.empty() ? "" : ": ",
                                              beset::detail::joined_items(targets, ", ")));
        call.reply.add(fmt::format("targets.{}", action.name), std::move(targets), Visibility::detail);
    }
    call.reply.text.insert(call.reply.text.end(), refusal_lines.begin(), refusal_lines.end());
    call.reply.add("can", std::move(legal_names));
    call.reply.add("cannot", std::move(refused_names), Visibility::detail);
}

}  // namespace detail

inline void add_roll_commands(Language& language) {
    language.add({"ask", "ask ROLL WHO [TARGET]", "Say what applies to a roll, without making it.", "ROLL",
                  detail::ask_about_roll});
    language.add({"roll", "roll ROLL WHO [TARGET]", "Make a roll and apply what follows, at no cost to the turn.",
                  "ROLL", detail::make_roll});
    language.add({"do", "do WHO ACTION [TARGET]", "Take an action, paying for it in combat.", "ROLL toward centre",
                  detail::take_action});
    language.add({"move", "move WHO [DISTANCE]", "Spend movement, by a distance or with to=X,Y.", "to toward dragging",
                  detail::move_creature});
    language.add({"actions", "actions WHO", "List the actions that a creature may take now, and why not the others.",
                  "", detail::list_legal_actions});
}

}  // namespace beset::script
