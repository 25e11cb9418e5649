// `odds do|damage|apply|roll|move …`: the exact odds of the state that a command leaves.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/commands/effects.hpp>
#include <beset/detail/script/commands/rolls.hpp>
#include <beset/detail/script/odds_options.hpp>
#include <beset/detail/script/omissions.hpp>

namespace beset::script::detail {

inline constexpr const char* analysed_commands[] = {"do", "apply", "damage", "move", "roll"};

/// Whether the arguments begin with one of `analysed_commands`. If a kind of roll has the same name, as `damage` may,
/// only a line that ends in an amount does.
inline bool is_command_next(const Call& call) {
    if (!find_name(analysed_commands, call.peek())) return false;
    if (!find_name(call.vocabulary().rolls, call.peek())) return true;
    std::string_view last;
    for (Call rest = call; rest.has_next();) last = rest.argument("");
    return !call.roster().find(last) && parse_dice(last).ok();
}

/// There are several only for a `do` with several actors.
inline std::vector<CommandRequest> read_command_requests(Call& call) {
    if (call.accept("apply")) return {read_apply_request(call)};
    if (call.accept("damage")) return {read_damage_request(call)};
    if (call.accept("move")) return {read_move_request(call)};
    if (call.accept("roll")) return {read_roll(call)};
    (void)call.accept("do");
    const std::vector<CreatureId> actors = read_distinct_creatures(call);
    const ActionRequest shared_request = read_action(call, actors.front());
    std::vector<CommandRequest> requests;
    for (const CreatureId actor : actors) {
        if (!call.failed()) requests.emplace_back(bind_actor(call, shared_request, actor));
    }
    return requests;
}

/// Answers `mean.WHO`, `dead.WHO`, `hp.WHO` and `chance.WHO.CONDITION` for any creature.
inline std::optional<Result<Value>> find_creature_figure(const SessionFight& fight, const CommandOdds& odds,
                                                         std::string_view key) {
    const Roster& roster = fight.roster;
    if (const auto rest = key_after(key, "chance")) {
        // Either name may contain a dot.
        std::size_t dot = rest->rfind('.');
        while (dot != std::string_view::npos && dot != 0 && !roster.find(rest->substr(0, dot)))
            dot = rest->rfind('.', dot - 1);
        const std::optional<CreatureId> id = roster.find(rest->substr(0, dot));
        if (!id) return roster.unknown(rest->substr(0, rest->rfind('.')));
        if (dot == std::string_view::npos) return std::nullopt;
        const Rules& rules = *fight.ruleset.rules;
        const ConditionId condition = rules.find(rest->substr(dot + 1));
        if (condition == no_id) return unknown_condition(rules, rest->substr(dot + 1));
        return Value{odds.creatures[index_of(*id)].conditions[condition]};
    }
    for (const std::string_view prefix : {"mean", "dead", "hp"}) {
        const auto name = key_after(key, prefix);
        if (!name) continue;
        const std::optional<CreatureId> id = roster.find(*name);
        if (!id) return roster.unknown(*name);
        const CreatureOdds& creature = odds.creatures[index_of(*id)];
        return Value{prefix == "dead" ? creature.dead : (prefix == "hp" ? creature.health : creature.damage).mean()};
    }
    return std::nullopt;
}

/// Lists the figures of each creature that the command can change.
class CommandOddsReport {
public:
    CommandOddsReport(Call& call, const CommandOdds& odds) : call_{call}, odds_{odds} {}

    void write(Format format) {
        Reply& reply = call_.reply;
        if (odds_.refusal) report(call_, "done", Result{Verdict{odds_.refusal}});
        reply.add("mean", odds_.get_mean_damage());
        double residual = 0;
        for (std::size_t i = 0; i < odds_.creatures.size(); ++i) {
            residual = greater(residual, odds_.creatures[i].residual);
            if (call_.roster().members()[i].present) add_creature(static_cast<CreatureId>(i));
        }
        reply.add("residual", residual);
        report_omissions(call_, format, find_omissions(call_.roster(), affected_));
        if (format != Format::chart) return report_data_table(reply, format, table_);
        if (!bars_.empty()) reply.text.emplace_back("mean damage taken:");
        for (const std::string& line : bar_chart(bars_, 20)) reply.text.push_back(fmt::format("  {}", line));
        if (damaged_.size() == 1)
            report_distribution(reply, format, "damage", odds_.creatures[index_of(damaged_[0])].damage);
    }

private:
    /// Whether an event that is now certain or impossible is otherwise after the command.
    static bool is_changed(bool is_true_now, double probability, double residual) {
        return is_true_now ? probability + residual < 1 - 1e-9 : probability > 0;
    }

    void add_creature(CreatureId id) {
        const CreatureOdds& odds = odds_.creatures[index_of(id)];
        const Rules& rules = call_.rules();
        const Game& game = call_.game();
        const std::string& name = call_.roster().name(id);
        std::vector<ConditionId> changed;
        for (ConditionId condition = 0; condition < static_cast<ConditionId>(rules.condition_count); ++condition) {
            const bool is_present = beset::detail::count_stacks(rules, game.conditions(id), condition, no_id) != 0;
            if (!rules[condition].is(Trait::internal) &&
                is_changed(is_present, odds.conditions[condition], odds.residual))
                changed.push_back(condition);
        }
        const bool is_life_changed = is_changed(game.conditions(id).dead, odds.dead, odds.residual);
        if (odds.damage.highest() > 0)
            damaged_.push_back(id);
        else if (changed.empty() && !is_life_changed && odds.health.lowest() == game.health(id) &&
                 odds.health.highest() == game.health(id))
            return;
        affected_.push_back(id);
        call_.reply.add(fmt::format("mean.{}", name), odds.damage.mean());
        call_.reply.add(fmt::format("hp.{}", name), odds.health.mean());
        call_.reply.add(fmt::format("dead.{}", name), odds.dead);
        std::string remark = is_life_changed ? fmt::format("dead {}", percent_text(odds.dead)) : "";
        for (const ConditionId condition : changed) {
            const double probability = odds.conditions[condition];
            call_.reply.add(fmt::format("chance.{}.{}", name, rules[condition].name), probability);
            beset::detail::append_item(remark, fmt::format("{} {}", rules[condition].name, percent_text(probability)),
                                       ", ");
        }
        bars_.push_back({name, fixed_text(odds.damage.mean(), 2), odds.damage.mean(), std::move(remark)});
        table_.rows.push_back({name, odds.damage.mean(), odds.health.mean(), odds.dead});
    }

    Call& call_;
    const CommandOdds& odds_;
    std::vector<CreatureId> affected_;
    std::vector<CreatureId> damaged_;
    std::vector<Bar> bars_;
    DataTable table_{"creatures", {"creature", "mean", "hp", "dead"}, "total.", {}, true};
};

inline void report_command_odds(Call& call, const OddsBackend& backend, StopFlag stop) {
    const std::vector<CommandRequest> requests = read_command_requests(call);
    const Budget budget = read_budget(call, stop);
    const Format format = read_format(call);
    if (!call.ready()) return;
    std::optional<CommandOdds> odds = call.take(backend.command(call.game(), requests, budget));
    if (!odds) return;
    CommandOddsReport{call, *odds}.write(format);
    call.reply.unlisted = [&fight = call.fight(), all = std::move(*odds)](std::string_view key) {
        return same_name(key, "done") ? Result{Value{true}} : find_creature_figure(fight, all, key);
    };
}

}  // namespace beset::script::detail
