// Monte Carlo simulation of a `Fight`, with the resolver that `Encounter` uses.
#pragma once

#include <beset/detail/odds/simulator.hpp>
#include <beset/detail/odds/threads.hpp>
#include <map>

namespace beset {

inline constexpr unsigned max_threads = 256;  ///< The largest `Sweep::threads`.

/// Which fights to play. Fight `i` rolls `Rng{seed, i}`, so shards of one sweep merge to the tally of the whole.
struct Sweep {
    std::uint64_t fights = 10'000;  ///< How many to play.
    std::uint64_t seed = 0;         ///< Equal seeds give equal tallies.
    std::uint64_t first = 0;        ///< The index of the first fight.
    unsigned threads = 1;           ///< From 1 to `max_threads`; fewer run if some cannot be started.
    /// Called periodically on the calling thread, with the approximate number of completed fights.
    std::function<void(std::uint64_t)> progress = {};
    StopFlag stop = nullptr;  ///< Cancels the sweep.
};

/// Plays the sweep's fights. Memory does not grow with their number. Fails for an invalid
/// fight or sweep, or with the error of the first fight that has one. The result does not depend on `sweep.threads`.
template <GameSystem System, unsigned Capacity, class Policy = WeakestFirst>
[[nodiscard]] Result<Tally> simulate(const Fight<System, Capacity>& fight, const Sweep& sweep = {},
                                     const Policy& policy = {}) {
    if (sweep.threads < 1 || sweep.threads > max_threads) return out_of_range("threads", 1, max_threads, sweep.threads);
    const Result<detail::FightSetup> setup = detail::prepare_fight(fight);
    if (!setup) return setup.error();

    const std::uint64_t batch_size = std::clamp<std::uint64_t>(sweep.fights / 256, 1, 1024);
    std::atomic<std::uint64_t> next_offset = 0;
    std::atomic<bool> has_failed = false;
    std::vector<Tally> tallies(std::clamp<std::uint64_t>(sweep.fights, 1, sweep.threads));
    std::vector<std::map<std::uint64_t, Error>> errors(tallies.size());  // By thread, then by batch offset.
    tallies.resize(detail::run_on_threads(tallies.size(), [&](std::size_t thread_index) {
        detail::Simulator<System, Capacity, Policy> simulator{fight, *setup, policy, sweep.fights, sweep.stop};
        // Batches start in order and always finish, so the first error is found with any number of threads.
        while (!has_failed) {
            const std::uint64_t offset = next_offset.fetch_add(batch_size);
            if (offset >= sweep.fights) break;
            if (thread_index == 0 && sweep.progress) sweep.progress(offset);
            const std::uint64_t count = lesser(batch_size, sweep.fights - offset);
            if (auto error = simulator.play_fights(sweep.seed, sweep.first + offset, count)) {
                errors[thread_index].emplace(offset, std::move(*error));
                has_failed = true;
            }
        }
        tallies[thread_index] = std::move(simulator.tally);
    }));
    for (std::size_t i = 1; i < tallies.size(); ++i) {
        (void)tallies[0].merge(tallies[i]);
        errors[0].merge(errors[i]);
    }
    if (has_failed) return errors[0].begin()->second;
    if (sweep.progress) sweep.progress(sweep.fights);
    return std::move(tallies[0]);
}

}  // namespace beset
