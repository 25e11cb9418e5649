// Compares exact odds with sampled rolls, turns and fights, on random states of every ruleset.
#include <beset/detail/testing/command_generator.hpp>
#include <beset/detail/testing/transcript.hpp>
#include <beset/script/session.hpp>
#include <beset/systems/d20.hpp>
#include <beset/systems/kronorus.hpp>
#include <beset/systems/savage.hpp>

#include "language.hpp"
#include "odds_backends.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

constexpr int sample_count = 300;

/// The tolerance is five standard deviations, plus 2 for rare events.
void check_frequency(double count, double probability) {
    CHECK_THAT(count, WithinAbs(probability * sample_count,
                                5 * std::sqrt(sample_count * greater(probability * (1 - probability), 0.0)) + 2));
    if (probability == 0) CHECK(count == 0);
}

void check_mean(double sum, const Distribution& exact) {
    CHECK_THAT(sum / sample_count, WithinAbs(exact.mean(), 5 * std::sqrt(exact.variance() / sample_count) + 0.05));
}

template <class System>
class RandomSession {
public:
    RandomSession(const std::string& rules, std::uint64_t seed, script::OddsBackend backend) : backend_{backend} {
        execute_line("rules " + rules);
        execute_line("seed " + std::to_string(seed));
        std::vector<int> default_stats;
        for (unsigned i = 0; i < std::size(System::fields); ++i)
            default_stats.push_back(get_game().get_default_stat(static_cast<Stat>(i)));
        generator_.emplace(get_game().rules(), default_stats, Rng{seed, 1});
        for (int i = 0; i < 25 || !generator_->has_creatures(); ++i) {
            execute_line(testing::detail::format_command(get_game().vocabulary(), generator_->generate_command()));
            generator_->observe_state(get_game().template as<System>().encounter().position());
        }
    }

    [[nodiscard]] const std::string& get_script() const { return script_; }

    /// Each `compare_` function returns false if exact odds are unavailable.
    bool compare_roll() {
        const Roll<CreatureId> roll = generator_->make_roll(generator_->pick_creature());
        INFO(testing::detail::format_command(get_game().vocabulary(),
                                             {testing::detail::TestCommand::Kind::roll, "", roll}));
        const Result<RollOdds> exact = backend_.roll(get_game(), roll, {2000, 30'000});
        if (!exact) {
            if (exact.error().code != Errc::limit) CHECK_FALSE(get_game().roll(roll).ok());
            return false;
        }
        double success_count = 0;
        double critical_count = 0;
        double fumble_count = 0;
        double raise_sum = 0;
        double damage_sum = 0;
        double low_damage_count = 0;
        const int upper_quartile = exact->dealt.quantile(0.75);
        run_samples([&] {
            const Outcome outcome = *get_game().roll(roll);
            success_count += outcome.success;
            critical_count += outcome.critical;
            fumble_count += outcome.fumble;
            raise_sum += outcome.raises;
            damage_sum += outcome.dealt;
            low_damage_count += outcome.dealt <= upper_quartile;
        });
        check_frequency(success_count, exact->success);
        check_frequency(critical_count, exact->critical);
        check_frequency(fumble_count, exact->fumble);
        check_frequency(low_damage_count, exact->dealt.at_most(upper_quartile));
        check_mean(raise_sum, exact->raises);
        check_mean(damage_sum, exact->dealt);
        CHECK(exact->residual < 1e-9);
        return true;
    }

    bool compare_turns() {
        constexpr int turn_count = 3;
        execute_line("start");
        const CreatureId creature_id = generator_->pick_creature();
        const Result<TurnOdds> exact = backend_.turns(get_game(), turn_count, creature_id, {2000, 20'000});
        if (!exact) return false;
        double death_count = 0;
        double health_sum = 0;
        std::vector<double> condition_counts(exact->conditions.size());
        run_samples([&] {
            for (int i = 0; i < turn_count; ++i) (void)*get_game().next();
            death_count += get_game().conditions(creature_id).dead;
            health_sum += get_game().health(creature_id);
            const auto evaluator = get_game().template as<System>().encounter().get_evaluator();
            for (std::size_t id = 0; id < condition_counts.size(); ++id)
                condition_counts[id] += evaluator.has(creature_id, static_cast<ConditionId>(id));
        });
        check_frequency(death_count, exact->dead);
        check_mean(health_sum, exact->health);
        for (std::size_t id = 0; id < condition_counts.size(); ++id)
            check_frequency(condition_counts[id], exact->conditions[id]);
        return true;
    }

    /// A duel of the first two creatures, for two rounds.
    bool compare_fight() {
        script::FightSettings settings{{}, 2};
        int fighter_count = 0;
        for (const script::Roster::Member& member : std::vector{session_.fight()->roster.members()}) {
            settings.routines.push_back({{d(1, 2) + 7}});
            if (member.present)
                execute_line(++fighter_count > 2 ? "leave " + member.name
                                                 : "set " + member.name + " side=" + member.name);
        }
        const Result<FightOdds> exact = backend_.fight(get_game(), settings, {2000, 30'000});
        if (!exact) return false;
        const Tally tally = *backend_.simulate(get_game(), settings, {sample_count, 7});
        const auto to_double = [](std::uint64_t count) { return static_cast<double>(count); };
        for (std::size_t i = 0; i < 2; ++i) check_frequency(to_double(tally.wins[i]), exact->wins[i]);
        for (std::size_t i = 0; i < tally.dead.size(); ++i) {
            check_frequency(to_double(tally.dead[i]), exact->dead[i]);
            check_frequency(to_double(tally.down[i]), exact->down[i]);
            CHECK_THAT(tally.shares().dealt[i], WithinAbs(exact->dealt[i], 1 + exact->dealt[i] / 5));
        }
        check_frequency(to_double(tally.draws), exact->draws);
        check_frequency(to_double(tally.last_round[0]), exact->last_round[0]);
        CHECK_THAT(exact->wins[0] + exact->wins[1] + exact->draws + exact->residual, WithinAbs(1, 1e-9));
        return true;
    }

private:
    script::Game& get_game() { return *session_.fight()->game; }

    void execute_line(const std::string& line) {
        if (!session_.execute(line).error) script_ += line + '\n';
    }

    template <class RunSample>
    void run_samples(RunSample run_sample) {
        const script::UndoDepth depth = get_game().depth();
        for (int i = 0; i < sample_count; ++i) {
            run_sample();
            get_game().undo_to(depth);
        }
    }

    script::Session session_{cli::language()};
    script::OddsBackend backend_;
    std::optional<testing::detail::CommandGenerator> generator_;
    std::string script_;
};

template <class System>
void check_agreement(const std::string& rules) {
    script::OddsBackend backend{};
    for (const script::OddsBackend& candidate : cli::make_odds_backends()) {
        if (candidate.system == &System::vocabulary) backend = candidate;
    }
    constexpr int state_count = 8;
    int roll_count = 0;
    int turn_count = 0;
    int fight_count = 0;
    for (std::uint64_t seed = 1; seed <= state_count; ++seed) {
        RandomSession<System> session{rules, seed, backend};
        INFO(session.get_script());
        for (int i = 0; i < 5; ++i) roll_count += session.compare_roll();
        turn_count += session.compare_turns();
        fight_count += session.compare_fight();
    }
    CHECK(roll_count >= 2 * state_count);
    CHECK(turn_count >= state_count / 4);
    CHECK(fight_count >= state_count / 4);
}

}  // namespace

TEST_CASE("Exact odds agree with sampled rolls, turns and fights in the d20 rulesets") {
    check_agreement<d20::System>(GENERATE("modular5e", "house5e", "srd51", "srd52"));
}

TEST_CASE("Exact odds agree with sampled rolls, turns and fights in savage") {
    check_agreement<savage::System>("savage");
}

TEST_CASE("Exact odds agree with sampled rolls, turns and fights in kronorus") {
    check_agreement<kronorus::System>("kronorus");
}

}  // namespace BESET_TEST_FILE
