// Odds and simulation for a game of any system, so that their commands are compiled once.
#pragma once

#include <beset/detail/script/command_requests.hpp>
#include <beset/detail/script/game.hpp>
#include <beset/odds/exact.hpp>
#include <beset/odds/simulate.hpp>
#include <memory>

namespace beset::script {

/// What a fight needs besides the game. Creatures with no side are neutral.
struct FightSettings {
    std::vector<Routine> routines;
    int round_limit = default_round_limit;
    std::optional<InitialApplication> initial_application = {};
    std::vector<std::shared_ptr<const Tactic>> tactics = {};  ///< Each keeps alive what it borrows.
};

struct OddsBackend {
    const Vocabulary* system;
    Result<RollOdds> (*roll)(const Game&, const Roll<CreatureId>&, const Budget&);
    Result<TurnOdds> (*turns)(const Game&, int, CreatureId, const Budget&);
    Result<FightOdds> (*fight)(const Game&, const FightSettings&, const Budget&);
    Result<beset::Tally> (*simulate)(const Game&, const FightSettings&, const Sweep&);
    int (*side)(const Game&, CreatureId);
    /// Gives a game with the same rules the other's position.
    void (*copy)(const Game& from, Game& to);
    Result<CommandOdds> (*command)(const Game&, std::span<const detail::CommandRequest>, const Budget&);
};

/// Requires game_of.hpp. It instantiates the resolver of `System`, so call it from one source file.
/// For `OddsOptions::systems`. It instantiates the solver and the simulator of `System`.
template <GameSystem System>
OddsBackend make_odds_backend() {
    struct Adapter {
        static const auto& encounter(const Game& game) { return game.as<System>().encounter(); }
        static beset::Fight<System> fight(const Game& game, const FightSettings& settings) {
            beset::Fight<System> result{encounter(game), settings.routines};
            result.round_limit = settings.round_limit;
            result.neutral_side = 0;
            result.initial_application = settings.initial_application;
            for (const auto& tactic : settings.tactics) result.add_tactic(*tactic);
            return result;
        }
    };
    return {&System::vocabulary,
            [](const Game& game, const Roll<CreatureId>& roll, const Budget& budget) {
                return odds_of(Adapter::encounter(game), roll, budget);
            },
            [](const Game& game, int turns, CreatureId creature_id, const Budget& budget) {
                return odds_after(Adapter::encounter(game), turns, creature_id, budget);
            },
            [](const Game& game, const FightSettings& settings, const Budget& budget) {
                return odds_of(Adapter::fight(game, settings), budget);
            },
            [](const Game& game, const FightSettings& settings, const Sweep& sweep) {
                return simulate(Adapter::fight(game, settings), sweep);
            },
            [](const Game& game, CreatureId creature_id) {
                return System::side(Adapter::encounter(game).position().load(creature_id).sheet);
            },
            [](const Game& from, Game& to) {
                to.as<System>().edit_encounter().set_position(Adapter::encounter(from).position());
            },
            [](const Game& game, std::span<const detail::CommandRequest> requests, const Budget& budget) {
                const auto submit = [&](auto& fight) {
                    for (const detail::CommandRequest& request : requests)
                        std::visit([&](const auto& each) { (void)detail::submit_request(fight, each); }, request);
                };
                return odds_of(Adapter::encounter(game), submit, budget);
            }};
}

}  // namespace beset::script
