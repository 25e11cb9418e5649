// The read-only analysis commands `odds`, `simulate` and `worth`, and their registration with `tactic`.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/commands/command_odds.hpp>
#include <beset/detail/script/commands/worth.hpp>
#include <memory>

namespace beset::script {

namespace detail {

inline void report_totals(Call& call, Format format, const char* noun, Distribution totals) {
    report_distribution(call.reply, format, noun, totals);
    call.reply.unlisted = [all = std::move(totals)](std::string_view key) { return distribution_key(all, key); };
}

inline void report_dice_odds(Call& call) {
    const Dice dice = call.dice("a dice expression");
    const std::optional<int> needed = call.number_key("at-least");
    const Format format = read_format(call);
    if (!call.ready()) return;
    std::optional<Distribution> totals = call.take(distribution_of(dice));
    if (!totals) return;
    if (needed) call.reply.add("success", totals->at_least(*needed));
    call.reply.add("mean", totals->mean());
    call.reply.add("deviation", std::sqrt(totals->variance()));
    call.reply.add("median", totals->quantile(0.5));
    call.reply.add("residual", totals->residual());
    report_totals(call, format, "total", std::move(*totals));
}

inline void report_roll_odds(Call& call, const OddsBackend& backend, StopFlag stop) {
    const Roll<CreatureId> roll = read_roll(call);
    const Format format = read_format(call);
    if (!call.ready()) return;
    std::optional<RollOdds> odds = call.take(backend.roll(call.game(), roll, {.stop = stop}));
    if (!odds) return;
    call.reply.add("allowed", odds->allowed);
    call.reply.add("success", odds->success);
    call.reply.add("crit", odds->critical);
    call.reply.add("fumble", odds->fumble);
    call.reply.add("raise", odds->raises.at_least(1));
    call.reply.add("raises", odds->raises.mean());
    call.reply.add("mean", odds->dealt.mean());
    call.reply.add("residual", odds->residual);
    std::vector<CreatureId> creatures{roll.actor};
    if (roll.target && roll.target != roll.actor) creatures.push_back(*roll.target);
    report_omissions(call, format, find_omissions(call.roster(), creatures));
    const double failure = greater(1 - odds->success - odds->residual, 0.0);
    if (roll.damage)
        report_totals(call, format, "damage", std::move(odds->dealt));
    else if (odds->raises.highest() > 0)
        report_totals(call, format, "raises", std::move(odds->raises));
    else
        report_totals(call, format, "successes", {0, {failure, odds->success}, odds->residual});
}

inline void report_turn_odds(Call& call, const OddsBackend& backend, StopFlag stop) {
    const int turns = call.number("the number of turns", 0, max_exact_turns);
    const CreatureId creature_id = call.creature();
    const Budget budget = read_budget(call, stop);
    const Format format = read_format(call);
    if (!call.ready()) return;
    std::optional<TurnOdds> odds = call.take(backend.turns(call.game(), turns, creature_id, budget));
    if (!odds) return;
    const Rules& rules = call.rules();
    call.reply.add("dead", odds->dead);
    call.reply.add("hp", odds->health.mean());
    for (unsigned id = 0; id < rules.condition_count; ++id) {
        if (odds->conditions[id] > 0 && !rules[id].is(Trait::internal))
            call.reply.add(fmt::format("chance.{}", rules[id].name), odds->conditions[id]);
    }
    call.reply.add("residual", odds->residual);
    Omissions omissions = find_omissions(call.roster(), {&creature_id, 1});
    omissions.idle = find_idle_creatures(call.game(), [&](CreatureId id) { return id == creature_id; });
    report_omissions(call, format, omissions);
    report_distribution(call.reply, format, "hp", odds->health);
    call.reply.unlisted = [&rules, all = std::move(*odds)](std::string_view key) -> std::optional<Result<Value>> {
        const auto name = key_after(key, "chance");
        if (!name) return distribution_key(all.health, key);
        const ConditionId id = rules.find(*name);
        return id == no_id ? Result<Value>{unknown_condition(rules, *name)} : Value{all.conditions[id]};
    };
}

inline void report_fight_result(Call& call, const FightOdds& odds) {
    const Roster& roster = call.roster();
    for (std::size_t i = 0; i < odds.sides.size(); ++i)
        call.reply.add(fmt::format("wins.{}", roster.label(odds.sides[i])), odds.wins[i]);
    call.reply.add("draws", odds.draws);
    call.reply.add("rounds", odds.rounds());
    const auto add_figures = [&](const char* prefix, const std::vector<double>& figures) {
        for (std::size_t i = 0; i < figures.size(); ++i) {
            const Roster::Member& member = roster.members()[i];
            if (member.present) call.reply.add(fmt::format("{}.{}", prefix, member.name), figures[i]);
        }
    };
    add_figures("dead", odds.dead);
    add_figures("down", odds.down);
    add_figures("hp", odds.health);
    add_figures("dealt", odds.dealt);
}

inline void report_fight_odds(Call& call, const OddsBackend& backend, StopFlag stop) {
    const Budget budget = read_budget(call, stop);
    const Format format = read_format(call);
    const FightSettings settings = read_fight_settings(call, backend);
    if (!call.ready()) return;
    const std::optional<FightOdds> odds = call.take(backend.fight(call.game(), settings, budget));
    if (!odds) return;
    report_fight_result(call, *odds);
    call.reply.add("residual", odds->residual);
    report_omissions(call, format, find_fight_omissions(call.fight()));
    report_totals(call, format, "rounds", {odds->first_round, odds->last_round, odds->residual});
}

inline void compute_odds(Call& call, const OddsOptions& odds_options) {
    if (call.accept("dice")) return report_dice_odds(call);
    const OddsBackend* backend = odds_options.find(call);
    if (backend == nullptr) return;
    if (is_command_next(call)) return report_command_odds(call, *backend, odds_options.stop);
    std::vector<const char*> kinds{call.vocabulary().rolls.begin(), call.vocabulary().rolls.end()};
    kinds.insert(kinds.end(), {"dice", "turns", "fight"});
    kinds.insert(kinds.end(), std::begin(analysed_commands), std::end(analysed_commands));
    if (call.has_next()) call.as_enum(call.peek(), kinds, "kind of odds");
    if (call.accept("turns")) return report_turn_odds(call, *backend, odds_options.stop);
    if (call.accept("fight")) return report_fight_odds(call, *backend, odds_options.stop);
    report_roll_odds(call, *backend, odds_options.stop);
}

inline void simulate_fights(Call& call, const OddsOptions& odds_options) {
    const OddsBackend* backend = odds_options.find(call);
    if (backend == nullptr) return;
    const int fights = call.number("the number of fights", 1, max_amount);
    Sweep sweep = read_sweep(call, fights, odds_options.stop);
    const Format format = read_format(call);
    const FightSettings settings = read_fight_settings(call, *backend);
    if (!call.ready()) return;
    if (odds_options.progress)
        sweep.progress = [&](std::uint64_t done) { odds_options.progress(static_cast<double>(done) / fights); };
    const std::optional<beset::Tally> tally = call.take(run_sweep(*backend, call.game(), settings, sweep));
    if (odds_options.progress) odds_options.progress(1);
    if (!tally) return;
    const FightOdds odds = tally->shares();
    call.reply.add("fights", tally->fights);
    report_fight_result(call, odds);
    call.reply.add("margin", tally->margin());
    for (std::size_t i = 0; i < odds.sides.size(); ++i) {
        const Interval interval = interval_of(odds.wins[i], tally->fights);
        call.reply.add(fmt::format("low.{}", call.roster().label(odds.sides[i])), interval.low);
        call.reply.add(fmt::format("high.{}", call.roster().label(odds.sides[i])), interval.high);
    }
    report_omissions(call, format, find_fight_omissions(call.fight()));
    report_totals(call, format, "rounds", {odds.first_round, odds.last_round});
}

}  // namespace detail

/// Adds `odds`, `simulate` and `worth`, for the systems of `odds_options`.
inline void add_odds_commands(Language& language, OddsOptions odds_options) {
    const auto with = [shared = std::make_shared<const OddsOptions>(std::move(odds_options))](auto* handler) {
        return [shared, handler](Call& call) {
            handler(call, *shared);
            detail::add_omission_defaults(call.reply);
        };
    };
    language.add({"odds", "odds ROLL|dice|turns|fight|do|damage|apply|roll|move [WHO] [TARGET]",
                  "Exact odds of a roll, a command, 'dice EXPR', 'turns N WHO' or the 'fight'.",
                  "ROLL at-least states round-limit format", with(detail::compute_odds), false});
    language.add({"simulate", "simulate N", "Play the fight out N times, changing nothing.",
                  "threads seed first round-limit format", with(detail::simulate_fights)});
    language.add({"tactic", detail::tactic_usage, "Add to a creature's priority list for whole fights, or show it.",
                  detail::tactic_keys, detail::edit_tactics});
    language.add({"worth", "worth WHO", "Show how far each condition on a creature moves its side's chance of winning.",
                  "value dc stacks rounds save fights threads seed round-limit format", with(detail::rank_conditions)});
}

}  // namespace beset::script
