// Plays seeded fights one after another. Each thread has its own `Simulator`.
#pragma once

#include <beset/detail/odds/budget.hpp>
#include <beset/detail/odds/fight_runner.hpp>
#include <beset/dice/rng.hpp>
#include <beset/odds/tally.hpp>

namespace beset::detail {

template <GameSystem System, unsigned Capacity, class Policy>
class Simulator {
public:
    /// `fight_count` is the number of fights on all threads. They share one command's work limit as their reserve.
    Simulator(const Fight<System, Capacity>& fight, FightSetup setup, const Policy& policy, std::uint64_t fight_count,
              StopFlag stop)
        : fight_{fight}, policy_{policy}, stop_{stop}, setup_{std::move(setup)}, position_{fight.position} {
        const std::int64_t creature_count = std::ssize(position_.creatures);
        round_allowance_ = lesser(creature_count * (5000 + 100 * creature_count), max_work_units);
        const std::uint64_t reserve = std::uint64_t{max_work_units} / greater<std::uint64_t>(fight_count, 1);
        run_.context.work_limit = round_allowance_ + greater<std::int64_t>(static_cast<std::int64_t>(reserve), 100'000);
        for (const CreatureTally& initial : tallies_) records_.push_back({initial.was_down});
        tally.sides = setup_.sides;
        tally.wins.resize(setup_.sides.size());
        for (auto* counts : {&tally.dead, &tally.down, &tally.health, &tally.dealt})
            counts->resize(position_.creatures.size());
        tally.first_round = greater(position_.progress.round, 1);
        run_.final_round = tally.first_round + fight.round_limit - 1;
        run_.skips_tactics = fight.tactics.empty();
        transaction_.routines = &fight.routines;
        if (fight.choice_policy) run_.context.random = RandomSource{chooser_};
    }

    /// Adds `count` fights, from index `first`, to `tally`. Stops at the first error.
    BESET_OUTLINE std::optional<Error> play_fights(std::uint64_t seed, std::uint64_t first, std::uint64_t count) {
        for (std::uint64_t index = first; index != first + count; ++index) {
            if (is_stop_requested(stop_)) return make_interrupt_error();
            position_.assign(fight_.position);
            rng_ = Rng{seed, index};
            run_.context.reset_counters();
            run_.context.watched_events = initial_watched_events_;
            ++run_.context.change_count;
            if (fight_.initial_application) run_.apply_initial(*fight_.initial_application);
            record_result(play_fight());
            if (run_.context.failed()) [[unlikely]] {
                Error error = run_.context.take_error();
                if (error.code == Errc::interrupted) return error;
                return make_error(error.code, {"in fight ", std::to_string(index), ": ", error.message});
            }
        }
        for (std::size_t i = 0; i < records_.size(); ++i) {
            const CreatureRecord record = std::exchange(records_[i], {records_[i].starts_down});
            tally.dead[i] += record.dead_count;
            tally.down[i] += record.down_count;
            tally.health[i] += record.health_sum;
            tally.dealt[i] += static_cast<std::uint64_t>(std::exchange(tallies_[i].dealt, 0));
            tallies_[i].taken = 0;
        }
        return std::nullopt;
    }

    Tally tally;

private:
    /// The dice of `rng`, with the choices of `policy`.
    struct PolicyChooser {
        Rng& rng;
        const ChoicePolicy& policy;

        [[nodiscard]] int roll(const RollRequest& request) const { return rng.roll(request); }
        [[nodiscard]] bool choose(const ChoiceRequest& request) const { return policy(request); }
    };

    /// One creature's results in the current call of `play_fights`.
    struct CreatureRecord {
        bool starts_down = false;
        std::uint64_t dead_count = 0;
        std::uint64_t down_count = 0;
        std::uint64_t health_sum = 0;
    };

    /// Returns the index of the winning side, or `no_side`.
    BESET_OUTLINE int play_fight() {
        auto& context = run_.context;
        for (run_.cursor = {}; !context.failed();) {
            if (run_.is_over()) return victory_.get_winner();
            if (run_.call_policy(policy_, setup_, [](const PreparedAttack* /*hit*/) { return true; })) continue;
            if (run_.cursor.pause != Pause::none) break;
            const int round = position_.progress.round;
            run_.start_next_turn();
            if (position_.progress.round == round) continue;
            if (position_.progress.round > run_.final_round) break;
            context.add_work(-lesser(context.get_work(), round_allowance_));
            if (is_stop_requested(stop_)) context.fail(make_interrupt_error());
        }
        return no_side;
    }

    BESET_INLINE void record_result(int winner) {
        ++tally.fights;
        ++(winner == no_side ? tally.draws : tally.wins[static_cast<std::size_t>(winner)]);
        const auto round_index = static_cast<std::size_t>(
            std::clamp(position_.progress.round - tally.first_round, 0, fight_.round_limit - 1));
        if (round_index >= tally.last_round.size()) tally.last_round.resize(round_index + 1);
        ++tally.last_round[round_index];
        unsigned index = 0;
        for (CreatureRecord& record : records_) {
            const auto id = static_cast<CreatureId>(index);
            const int health = get_health(run_.context, id);
            const bool was_down = std::exchange(tallies_[index++].was_down, false);
            if (health > 0) {
                record.health_sum += static_cast<unsigned>(health);
                if (!was_down && !record.starts_down) continue;
            }
            ++record.down_count;
            record.dead_count += position_.load(id).conditions.dead ? 1U : 0U;
        }
    }

    const Fight<System, Capacity>& fight_;
    const Policy& policy_;
    StopFlag stop_;
    FightSetup setup_;
    Position<System, Capacity> position_;
    Rng rng_;
    PolicyChooser chooser_{rng_, fight_.choice_policy};
    NoTrace trace_;
    std::vector<CreatureTally> tallies_ = make_initial_tallies(*fight_.rules, fight_.position);
    std::vector<CreatureRecord> records_;  ///< By id.
    VictoryCheck victory_{setup_.fighters};
    std::int64_t round_allowance_ = 0;
    InPlaceTransaction<System, Capacity> transaction_{position_};
    FightRunner<System, InPlaceTransaction<System, Capacity>> run_{*fight_.rules, transaction_, rng_,
                                                                   trace_,        victory_,     tallies_.data()};
    std::uint64_t initial_watched_events_ = run_.context.watched_events;
};

}  // namespace beset::detail
