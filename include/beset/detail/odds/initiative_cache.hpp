// Caches the outcomes of a `System::rank` that only rolls dice and raises events. Thousands of card deals give the
// same turn order, so they are grouped once for each list of creatures.
#pragma once

#include <beset/detail/odds/path_enumerator.hpp>
#include <beset/play/position.hpp>
#include <map>

namespace beset::detail {

class InitiativeCache {
public:
    /// As `System::rank`, but forks only into the outcomes that differ in turn order or in events.
    template <class System, class Run>
    void rank(Run& run, PathEnumerator& paths, std::span<Ranked<CreatureId>> creatures) {
        CacheKey key;
        for (const Ranked<CreatureId>& creature : creatures) key.push_back(index_of(creature.who));
        RankingGroups& groups = entries_[key];
        if (groups.rankings.empty()) groups = enumerate_rankings<System>(paths, creatures);
        if (paths.failed()) return run.fail(paths.error());
        const Ranking& ranking = groups.rankings[paths.pick_index(groups.probabilities)];
        std::copy(ranking.ranks.begin(), ranking.ranks.end(), creatures.begin());
        for (const auto& [event, scene, amount] : ranking.events) run.raise(event, scene, amount);
    }

private:
    /// Takes the resolver's role in `System::rank`, and records the result.
    struct Ranking {
        PathEnumerator* paths;
        std::vector<Ranked<CreatureId>> ranks;
        std::vector<std::tuple<Event, Scene<CreatureId>, int>> events = {};

        [[nodiscard]] int throw_dice(const RollRequest& request) const { return paths->roll(request).value_or(1); }
        void raise(Event event, const Scene<CreatureId>& scene, int amount = 0) {
            events.emplace_back(event, scene, amount);
        }
    };
    struct RankingGroups {
        std::vector<Ranking> rankings;  ///< One from each group.
        std::vector<double> probabilities;
    };

    static CacheKey get_group_key(const Ranking& ranking) {
        CacheKey key(ranking.ranks.size());
        for (std::size_t i = 0; i < key.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) key[i] += ranking.ranks[j].rank >= ranking.ranks[i].rank ? 1U : 0U;
        }
        for (const auto& [event, scene, amount] : ranking.events)
            append_fields(key, event, scene.bearer, scene.other.has_value(), scene.other.value_or(CreatureId{}),
                          scene.flags.bits, amount);
        return key;
    }

    template <class System>
    BESET_OUTLINE static RankingGroups enumerate_rankings(PathEnumerator& outer_paths,
                                                          std::span<const Ranked<CreatureId>> creatures) {
        // Each group multiplies the number of states, so the enumeration gets only a part of the budget.
        PathEnumerator paths{0, outer_paths.get_budget() / 3};
        RankingGroups groups;
        KeyTable keys;
        do {
            Ranking ranking{&paths, {creatures.begin(), creatures.end()}};
            System::rank(ranking, std::span{ranking.ranks});
            if (groups.rankings.empty()) paths.check_projected_path_count();
            const std::uint32_t index = keys.intern(get_group_key(ranking));
            if (index == groups.rankings.size()) groups.rankings.push_back(std::move(ranking));
            groups.probabilities.resize(keys.size());
            groups.probabilities[index] += paths.get_probability();
        } while (paths.advance());
        if (paths.failed()) outer_paths.fail(paths.error());
        return groups;
    }

    std::map<CacheKey, RankingGroups> entries_;
};

}  // namespace beset::detail
