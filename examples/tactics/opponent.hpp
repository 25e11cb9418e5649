// The computer player. It tries a few paths on a snapshot, and at the end of each scores the legal actions by their
// exact odds.
#pragma once

#include "game.hpp"

namespace tactics {

/// A move and then an action, either of which may be absent.
struct Plan {
    Path path = {};
    std::optional<Action> action = {};
    double score = 0;  ///< The expected gain for the actor's side, in hit points.
};

class Planner {
public:
    explicit Planner(const Game& game)
        : game_{game}, actor_{game.get_actor()}, snapshot_{get_value(take_snapshot(game.referee))} {}

    /// The best plan; its score is 0 if nothing is worth doing. The search is bounded: it tries one path for each foe,
    /// and
    /// skips an action whose odds exceed `preview_budget`.
    Plan find_best_plan() {
        search_actions({}, game_.list_units());
        const std::size_t max_step_count = game_.count_affordable_steps();
        if (max_step_count == 0) return best_;
        const std::map<Square, Path> paths = game_.find_actor_paths();
        std::vector<std::pair<Entity, Path>> approaches;
        bool is_engaged = false;
        for (const Entity foe : game_.list_units()) {
            if (is_ally(foe) || !game_.is_standing(foe)) continue;
            is_engaged = is_engaged || is_in_weapon_range(game_.world.get_square(actor_), foe);
            if (Path path = choose_approach(paths, foe, max_step_count); !path.empty())
                approaches.emplace_back(foe, path);
        }
        for (auto& [foe, path] : approaches) {
            // Approaching the nearest foe is worth a little by itself, so that a unit with no target advances.
            const double progress = is_engaged ? 0 : 1.0 / static_cast<double>(path.size());
            path.resize(std::min(path.size(), max_step_count));
            const auto odds = compute_path_odds(snapshot_, actor_, path);
            const Plan move{
                path, {}, progress + score_odds(actor_, odds.creatures[index_of(snapshot_.get_id(actor_))])};
            keep_if_best(move);
            search_actions(move, {foe});
        }
        return best_;
    }

private:
    bool is_ally(Entity unit) const { return game_.get_side(unit) == game_.get_side(actor_); }

    bool is_in_weapon_range(Square origin, Entity foe) const {
        const Square square = game_.world.get_square(foe);
        return count_steps(origin, square) * feet_per_square <= game_.world.get_type(actor_).weapon.range &&
               has_line_of_sight(origin, square);
    }

    /// The path to the best square to attack `foe` from: in this turn if possible, with height and around cover.
    Path choose_approach(const std::map<Square, Path>& paths, Entity foe, std::size_t max_step_count) const {
        const Square target = game_.world.get_square(foe);
        std::optional<std::tuple<bool, int, std::size_t, Square>> best;
        for (const auto& [square, path] : paths) {
            if (!is_in_weapon_range(square, foe)) continue;
            const bool is_too_far = path.size() > max_step_count;
            const int handicap = is_too_far ? 0 : has_cover(square, target) - has_high_ground(square, target);
            const std::tuple rank{is_too_far, handicap, path.size(), square};
            if (!best || rank < *best) best = rank;
        }
        return best ? paths.at(std::get<Square>(*best)) : Path{};
    }

    /// Scores `move` followed by each legal action that is aimed at one of `units`, or needs no target.
    void search_actions(const Plan& move, const std::vector<Entity>& units) {
        const Square origin = move.path.empty() ? game_.world.get_square(actor_) : move.path.back();
        Snapshot moved = snapshot_;
        get_value(moved.place(moved.get_id(actor_), to_coordinates(origin)));
        for (const auto& legal : get_value(moved.list_actions(moved.get_id(actor_)))) {
            if (!legal.done() || !game_.is_offered(legal.name)) continue;
            if (legal.targets.empty() && !legal.radius) {
                if (move.path.empty()) score_action(moved, move, {legal.name}, origin);
                continue;
            }
            for (const Entity unit : units) {
                if (game_.is_dead(unit) || is_ally(unit) != is_support(legal.name)) continue;
                if (legal.radius)
                    score_action(moved, move, {legal.name, {}, game_.world.get_square(unit)}, origin);
                else if (std::ranges::count(legal.targets, moved.get_id(unit)) > 0)
                    score_action(moved, move, {legal.name, {unit}}, origin);
            }
        }
    }

    /// Whether the action is one to try on allies, and not on foes.
    static bool is_support(std::string_view name) {
        constexpr std::string_view names[] = {"bless", "dodge", "healing-word", "stand", "wake"};
        return std::ranges::count(names, name) > 0;
    }

    void score_action(const Snapshot& moved, Plan plan, const Action& action, Square origin) {
        if (game_.check_weapon(action, origin)) return;
        const auto request = moved.convert(game_.make_request(action, origin));
        const auto result =
            preview_action(moved, action.name, request, {.centre = action.get_aim().centre}, preview_budget);
        if (exceeds_budget(result)) return;
        const auto preview = get_value(result);
        if (preview.refusal) return;
        for (const auto& creature : preview.creatures)
            plan.score += score_odds(moved.get_host_id(creature.id), creature);
        plan.action = action;
        keep_if_best(plan);
    }

    /// What the change from the present state of `unit` to `odds` is worth to the actor's side.
    double score_odds(Entity unit, const beset::CreatureOdds& odds) const {
        constexpr double standing_worth = 10;
        constexpr std::pair<const char*, double> condition_worths[] = {
            {"paralyzed", -8}, {"incapacitated", -8}, {"prone", -2}, {"blessed", 3}, {"dodging", 0.05}};
        double gain = odds.health.mean() - game_.get_hp(unit);
        gain += standing_worth * (odds.health.at_least(1) - game_.is_standing(unit));
        for (const auto& [name, worth] : condition_worths) {
            const bool is_present = get_value(game_.referee.has(unit, name));
            gain += worth * (odds.conditions[get_rules().find(name)] - is_present);
        }
        return is_ally(unit) ? gain : -gain;
    }

    /// The margin keeps rounding errors from deciding between equal plans.
    void keep_if_best(const Plan& plan) {
        if (plan.score > best_.score + 1e-6) best_ = plan;
    }

    const Game& game_;
    Entity actor_;
    Snapshot snapshot_;
    Plan best_;
};

/// Plays the rest of the present turn, and ends it unless the fight is over.
inline void play_turn(Game& game) {
    constexpr int max_plan_count = 5;
    for (int index = 0; index < max_plan_count && !game.is_over() && game.is_standing(game.get_actor()); ++index) {
        const Plan plan = Planner{game}.find_best_plan();
        if (plan.score <= 0) break;
        if (!plan.path.empty()) game.move_actor(plan.path);
        // An opportunity attack may have stopped the move.
        const bool has_arrived = plan.path.empty() || game.world.get_square(game.get_actor()) == plan.path.back();
        if (plan.action && has_arrived) game.take_action(*plan.action);
    }
    if (!game.is_over()) game.end_turn();
}

}  // namespace tactics
