// `worth WHO`: how far each condition, put on a creature, moves its side's chance of winning.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/commands/effects.hpp>
#include <beset/detail/script/odds_options.hpp>
#include <beset/detail/script/omissions.hpp>

namespace beset::script::detail {

class ConditionRanking {
public:
    ConditionRanking(Call& call, const OddsBackend& backend, StopFlag stop)
        : call_{call},
          backend_{backend},
          creature_id_{call.creature()},
          value_{call.dice_key("value")},
          dc_{call.number_key("dc", 1, max_dc).value_or(13)},
          stacks_{call.number_key("stacks", 1, max_value).value_or(1)},
          rounds_{call.number_key("rounds", 1, max_rounds)},
          save_{read_save(call, "save")},
          fights_{call.number_key("fights", 1, max_amount)},
          sweep_{read_sweep(call, fights_.value_or(10'000), stop)},
          format_{read_format(call)},
          settings_{read_fight_settings(call, backend)} {}

    void run(const std::function<void(double)>& progress) {
        side_ = backend_.side(call_.game(), creature_id_);
        if (side_ == 0)
            return call_.fail(Errc::missing_value, {quote_input(call_.roster().name(creature_id_)), " has no 'side'"});
        // Conditions multiply the states, so only a fight well within the budget is solved exactly.
        const std::optional<WinEstimate> base =
            call_.take(chance(call_.game(), !fights_, {40'000, 400'000, sweep_.stop}));
        if (!base) return;
        base_ = *base;
        const Rules& rules = call_.rules();
        for (unsigned id = 0; id < rules.condition_count && !call_.failed(); ++id) {
            if (progress) progress(static_cast<double>(id) / rules.condition_count);
            if (!rules[id].is(Trait::internal) && !rules[id].is(Trait::feature)) evaluate_condition(rules[id]);
        }
        if (progress) progress(1);
        if (call_.failed()) return;
        const auto rank = [](const Row& row) {
            return std::pair{row.chance ? rounded(row.chance->wins) : 2, row.index};
        };
        std::sort(rows_.begin(), rows_.end(), [&](const Row& a, const Row& b) { return rank(a) < rank(b); });
        report();
    }

private:
    struct WinEstimate {
        double wins = 0;
        double margin = 0;  ///< For exact odds, the residual.
        bool exact = false;
    };
    struct Row {
        std::size_t index;
        std::string condition;
        std::optional<WinEstimate> chance;
        std::string remark;  ///< What it was given, or why it has no chance.
    };

    /// Exact odds that leave out more probability than this are replaced by a simulation.
    static constexpr double max_residual = 1e-5;

    /// Drops the noise of exact odds, so that equal ones tie and keep the ruleset's order.
    static double rounded(double chance) { return std::round(chance * 1e9) / 1e9 + 0.0; }

    Result<WinEstimate> chance(const Game& game, bool try_exact, const Budget& budget) const {
        if (try_exact) {
            const Result<FightOdds> odds = backend_.fight(game, settings_, budget);
            if (odds && odds->residual <= max_residual)
                return WinEstimate{odds->wins_of(side_), rounded(odds->residual), true};
            if (!odds && odds.error().code != Errc::limit) return odds.error();
        }
        const Result<beset::Tally> tally = run_sweep(backend_, game, settings_, sweep_);
        if (!tally) return tally.error();
        const double wins = tally->shares().wins_of(side_);
        return WinEstimate{wins, estimate_margin(wins, tally->fights)};
    }

    [[nodiscard]] std::optional<CreatureId> find_first_enemy() const {
        for (std::size_t i = 0; i < call_.roster().members().size(); ++i) {
            const auto enemy_id = static_cast<CreatureId>(i);
            const int side = backend_.side(call_.game(), enemy_id);
            if (call_.roster()[enemy_id].present && !call_.game().conditions(enemy_id).dead && side != 0 &&
                side != side_)
                return enemy_id;
        }
        return std::nullopt;
    }

    /// Supplies each input that `info` requires, and lists those inputs in `remark`.
    Application<CreatureId> make_application(const ConditionInfo& info, std::string& remark) const {
        const Vocabulary& vocabulary = call_.vocabulary();
        const auto add_remark = [&](const char* key, const std::string& text) {
            beset::detail::append_item(remark, key + text, " ");
        };
        Application<CreatureId> options{.stacks = info.adds_stacks() ? stacks_ : 1, .rounds = rounds_, .save = save_};
        if (info.needs(Input::dice)) options.value = value_.value_or(d(1, 4));
        if (info.needs(Input::number)) options.value = value_.value_or(5);
        if (options.value) add_remark("", to_string(*options.value));
        if (info.needs(Input::source) && (options.from = find_first_enemy()))
            add_remark("from=", call_.roster().name(*options.from));
        if (info.needs(Input::dc)) {
            options.dc = dc_;
            add_remark("dc=", std::to_string(dc_));
        }
        if (info.needs(Input::type) && vocabulary.types.size() > 1) {
            const unsigned type = find_name(vocabulary.types, "fire").value_or(1);
            options.type = static_cast<DamageType>(type);
            add_remark("type=", vocabulary.types[type]);
        }
        if (info.needs(Input::place) && vocabulary.places.size() > 1) {
            const unsigned index = find_name(vocabulary.places, "torso").value_or(1);
            options.at = static_cast<Place>(index);
            add_remark("at=", vocabulary.places[index]);
        }
        if (info.needs(Input::ability) && vocabulary.abilities.size() > 1) {
            options.ability = Ability{1};
            add_remark("ability=", vocabulary.abilities[1]);
        }
        if (info.needs(Input::skill) && vocabulary.skills.size() > 1) {
            options.skill = Skill{1};
            add_remark("skill=", vocabulary.skills[1]);
        }
        for (std::size_t i = 0; i < vocabulary.stats.size() && info.needs(Input::stat) && !options.stat; ++i) {
            if (vocabulary.stats[i].role == StatRole::primary) {
                options.stat = static_cast<Stat>(i);
                add_remark("stat=", vocabulary.stats[i].name);
            }
        }
        return options;
    }

    void evaluate_condition(const ConditionInfo& info) {
        std::optional<SessionFight> trial =
            call_.take(call_.session.language().catalogue.new_fight(call_.fight().ruleset));
        if (!trial) return;
        Game& game = *trial->game;
        backend_.copy(call_.game(), game);
        Row& row = rows_.emplace_back(Row{rows_.size(), info.name, {}, {}});
        const Application<CreatureId> options = make_application(info, row.remark);
        if (find_child(call_.rules().code[info.node], Op::note) != nullptr)
            beset::detail::append_item(row.remark, "without its notes for the host", "; ");
        const bool rolls_value = info.needs(Input::number) && !options.value->is_constant();
        settings_.initial_application = {creature_id_, call_.rules().find(info.name), options, rolls_value};
        // The copy has no dice, so an application that rolls any fails, and is left to each fight. So is its error.
        if (const Result<Verdict> applied = rolls_value ? Error{} : game.apply(creature_id_, info.name, options)) {
            settings_.initial_application.reset();
            if (!applied->done()) {
                row.remark = fmt::format("not applied: {}", to_string(applied->refusal, call_.rules()));
                return;
            }
        }
        const Result<WinEstimate> found = chance(game, base_.exact, {100'000, 2'000'000, sweep_.stop});
        if (found)
            row.chance = *found;
        else if (found.error().code == Errc::interrupted)
            call_.fail(found.error());
        else
            row.remark = fmt::format("error: {}", found.error().message);
    }

    static std::string format_margin(double margin) { return fmt::format(" +-{}", fixed_text(100 * margin, 2)); }

    /// Answers `worth.CONDITION`, `margin.CONDITION` and `exact.CONDITION` from the table of conditions.
    static std::optional<Result<Value>> find_row_value(const DataTable& data_table, std::string_view key) {
        using Column = std::pair<const char*, std::size_t>;
        for (const auto& [prefix, column] : {Column{"worth", 1}, Column{"margin", 3}, Column{"exact", 5}}) {
            const std::optional<std::string_view> condition = key_after(key, prefix);
            if (!condition) continue;
            for (const auto& row : data_table.rows) {
                if (!same_name(*condition, text_of(*row[0]))) continue;
                if (row[column]) return *row[column];
                return make_error(Errc::missing_value,
                                  {quote_input(*condition), " has no figures; ", text_of(*row[4])});
            }
        }
        return std::nullopt;
    }

    void report() const {
        Reply& reply = call_.reply;
        reply.add("side", call_.roster().label(side_));
        reply.add("wins", base_.wins);
        reply.add("margin", base_.margin);
        const auto is_estimate = [](const Row& row) { return row.chance && !row.chance->exact; };
        reply.add("exact", base_.exact && std::none_of(rows_.begin(), rows_.end(), is_estimate));
        report_omissions(call_, format_, find_fight_omissions(call_.fight()));
        DataTable data_table{"conditions", {"condition", "change", "wins", "margin", "remark", "exact"}, "overall."};
        std::vector<Bar> bars;
        for (const Row& row : rows_) {
            if (!row.chance) {
                data_table.rows.push_back({row.condition, {}, {}, {}, row.remark, {}});
                bars.push_back({row.condition, "", 0, row.remark});
                continue;
            }
            const double change = rounded(row.chance->wins - base_.wins);
            const double margin = std::hypot(row.chance->margin, base_.margin);
            data_table.rows.push_back({row.condition, change, row.chance->wins, margin, row.remark, row.chance->exact});
            const std::string change_text = fmt::format("{}{}", change > 0 ? "+" : "", percent_text(change));
            bars.push_back({row.condition, row.chance->exact ? change_text : change_text + format_margin(margin),
                            change, row.remark});
        }
        reply.unlisted = [data_table](std::string_view key) { return find_row_value(data_table, key); };
        if (format_ != Format::chart) return report_data_table(reply, format_, data_table);
        const std::string precision =
            base_.exact ? " (exact)" : fmt::format("{} (of {} fights)", format_margin(base_.margin), sweep_.fights);
        reply.text.push_back(
            fmt::format("Side {} wins {}{}. With each condition on {}, that moves by:", call_.roster().label(side_),
                        percent_text(base_.wins), precision, call_.roster().name(creature_id_)));
        for (std::string& line : bar_chart(bars, 30)) reply.text.push_back(std::move(line));
    }

    Call& call_;
    const OddsBackend& backend_;
    CreatureId creature_id_;
    std::optional<Dice> value_;
    int dc_;
    int stacks_;
    std::optional<int> rounds_;
    std::optional<RepeatSave> save_;
    std::optional<int> fights_;  ///< If given, nothing is solved exactly.
    Sweep sweep_;
    Format format_;
    FightSettings settings_;
    int side_ = 0;
    WinEstimate base_;
    std::vector<Row> rows_;
};

inline void rank_conditions(Call& call, const OddsOptions& odds_options) {
    const OddsBackend* backend = odds_options.find(call);
    if (backend == nullptr) return;
    ConditionRanking ranking{call, *backend, odds_options.stop};
    if (call.ready()) ranking.run(odds_options.progress);
}

}  // namespace beset::script::detail
