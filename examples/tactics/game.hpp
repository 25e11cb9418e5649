// One fight: the world, its referee and the undo history, with the commands that a player or the opponent gives.
#pragma once

#include <beset/odds/exact.hpp>
#include <beset/odds/preview.hpp>
#include <beset/play/history.hpp>
#include <beset/play/snapshot.hpp>

#include "world.hpp"

namespace tactics {

using LegalAction = beset::LegalAction<Entity>;
using Snapshot = beset::Snapshot<d20::System, Entity>;

/// The default allows minutes of work, which is too long for a prompt or a search.
inline constexpr beset::Budget preview_budget{.branches = 20'000};

bool exceeds_budget(const auto& preview) { return !preview.ok() && preview.error().code == beset::Errc::limit; }

/// An action of the unit whose turn it is.
struct Action {
    std::string name;
    std::vector<Entity> targets = {};
    std::optional<Square> centre = {};

    beset::Aim<Entity> get_aim() const {
        return {targets, centre ? std::optional{to_coordinates(*centre)} : std::nullopt};
    }
};

/// beset's wording, except that the budget `strike` is called an attack.
inline std::string format_refusal(const beset::Refusal& refusal) {
    const bool lacks_strike = refusal.kind == beset::Refusal::Kind::spent && std::string_view{refusal.text} == "strike";
    return lacks_strike ? "no attack left" : to_string(refusal, get_rules());
}

/// Moves along `path` one square at a time, so that others can react, and calls `on_step` after each command. `game` is
/// a referee or an encounter. Stops at the first refusal or error, and returns the last result.
beset::Result<beset::ActionResult> walk_path(auto& game, auto id, const Path& path, auto on_step) {
    for (const Square square : path) {
        auto result = game.move_to(id, to_coordinates(square));
        if (result) on_step();
        if (!result || !result->done()) return result;
    }
    return beset::ActionResult{};
}

/// The exact odds of the state after the host's `entity` walks `path`, opportunity attacks included.
inline auto compute_path_odds(const Snapshot& snapshot, Entity entity, const Path& path) {
    const beset::CreatureId id = snapshot.get_id(entity);
    return get_value(beset::odds_of(snapshot, [&](auto& fight) { return walk_path(fight, id, path, [] {}); }));
}

class Game {
public:
    World world;
    Referee referee;

    /// A game with no units, for `start` or a load.
    explicit Game(std::uint64_t seed = 0) : referee{get_rules(), world, beset::Rng{seed}} {}

    /// Creates the roster and rolls initiative.
    void start() {
        for (const UnitType& type : get_roster())
            get_value(referee.enter(world.create_unit(type, type.start), type.profile));
        get_value(referee.start());
    }

    /// In the order of turns.
    std::vector<Entity> list_units() const {
        std::vector<Entity> units;
        for (const auto& entry : referee.get_order()) units.push_back(entry.who);
        return units;
    }
    Entity get_actor() const { return referee.turn().who.value(); }
    int get_side(Entity entity) const { return world.get_type(entity).sheet.side; }
    int get_hp(Entity entity) const { return get_value(referee.stat(entity, d20::stats::hp)); }
    bool is_dead(Entity entity) const { return get_value(referee.dead(entity)); }
    bool is_standing(Entity entity) const { return !is_dead(entity) && get_hp(entity) > 0; }
    bool is_defeated(int side) const {
        return std::ranges::none_of(list_units(),
                                    [&](Entity unit) { return get_side(unit) == side && is_standing(unit); });
    }
    bool is_over() const { return is_defeated(party_side) || is_defeated(opponent_side); }
    beset::Namer<Entity> get_namer() const {
        return [this](Entity entity) { return world.get_name(entity); };
    }
    int get_budget(const char* name) const {
        return get_value(referee.left(get_actor(), get_rules().find_permit(name)));
    }

    std::optional<Entity> find_occupant(Square square) const {
        for (const Entity unit : list_units()) {
            if (!is_dead(unit) && world.get_square(unit) == square) return unit;
        }
        return std::nullopt;
    }

    /// The actor's shortest path to each free square, whatever its speed.
    std::map<Square, Path> find_actor_paths() const {
        std::set<Square> occupied;
        for (const Entity unit : list_units()) {
            if (!is_dead(unit)) occupied.insert(world.get_square(unit));
        }
        return find_paths(world.get_square(get_actor()), occupied);
    }

    /// Why the rules do not let the actor move `step_count` squares, if they do not.
    beset::Refusal check_move(std::size_t step_count) const {
        const int distance = static_cast<int>(step_count) * feet_per_square;
        return get_value(referee.check_action("move", beset::by(get_actor()).from(distance))).refusal;
    }

    std::size_t count_affordable_steps() const {
        auto step_count = static_cast<std::size_t>(get_budget("move") / feet_per_square);
        while (step_count > 0 && check_move(step_count)) --step_count;
        return step_count;
    }

    /// Whether this game offers the actor the action `name`. The rules have more, such as those of other classes.
    bool is_offered(beset::Key name) const {
        constexpr beset::Key common[] = {"attack", "disengage", "dodge", "stand", "wake"};
        const auto& spells = world.get_type(get_actor()).profile.actions;
        return std::ranges::count(common, name) > 0 || (spells && std::ranges::count(*spells, name) > 0);
    }

    std::vector<LegalAction> list_actions() const {
        auto actions = get_value(referee.list_actions(get_actor()));
        std::erase_if(actions, [&](const LegalAction& action) { return !is_offered(action.name); });
        return actions;
    }

    /// Why the actor's weapon cannot make `action` from `origin`, if it is an attack. Its range is the game's own data.
    std::optional<std::string> check_weapon(const Action& action, Square origin) const {
        if (action.name != "attack") return std::nullopt;
        const Weapon& weapon = world.get_type(get_actor()).weapon;
        for (const Entity target : action.targets) {
            if (target == get_actor()) return "a unit cannot attack itself";
            const int distance = count_steps(origin, world.get_square(target)) * feet_per_square;
            if (distance <= weapon.range) continue;
            return fmt::format("{} is {} ft away, and the {} reaches {} ft", world.get_name(target), distance,
                               weapon.name, weapon.range);
        }
        return std::nullopt;
    }

    /// The request for `action` from `origin`, with the weapon and the game's judgement of cover and height.
    beset::Roll<Entity> make_request(const Action& action, Square origin) const {
        static const beset::Adjustment high_ground[] = {{"high ground", 2}};
        constexpr int crate_cover = 2;
        beset::Roll<Entity> request = beset::by(get_actor());
        if (action.targets.size() != 1) return request;
        request.target = action.targets[0];
        if (action.name == "attack") {
            const beset::Attack& attack = world.get_type(get_actor()).weapon.attack;
            request = d20::attack(get_actor(), action.targets[0]);
            request.situation = attack.situation;
            request.damage = attack.damage;
        }
        const Square square = world.get_square(action.targets[0]);
        if (has_cover(origin, square)) request.with(d20::args::cover, crate_cover);
        if (has_high_ground(origin, square)) request.adjusted_by(high_ground);
        return request;
    }

    /// Throws if the weapon or the rules refuse `action`. Nothing if it is legal, but exceeds `preview_budget`.
    std::optional<beset::Preview<Entity>> preview_action(const Action& action) const {
        const Square origin = world.get_square(get_actor());
        if (const auto reason = check_weapon(action, origin)) throw GameError{"{}", *reason};
        const auto result =
            beset::preview_action(referee, action.name, make_request(action, origin), action.get_aim(), preview_budget);
        if (exceeds_budget(result)) return std::nullopt;
        auto preview = get_value(result);
        if (preview.refusal) throw GameError{"cannot use {}: {}", action.name, format_refusal(preview.refusal)};
        return preview;
    }

    void take_action(const Action& action) {
        const Entity actor = get_actor();
        const auto request = make_request(action, world.get_square(actor));
        get_value(referee.act_on(action.name, request, action.get_aim()));
        record_command();
    }

    /// `path` must not be empty.
    void move_actor(const Path& path) {
        const Entity actor = get_actor();
        get_value(walk_path(referee, actor, path, [&] { record_command(); }));
        const Square end = world.get_square(actor);
        log_.push_back(fmt::format("{} {} {}", world.get_name(actor), end == path.back() ? "moves to" : "is stopped at",
                                   format_square(end)));
    }

    void end_turn() {
        get_value(referee.next());
        record_command();
    }

    /// Marks the state that the next `undo` returns to.
    void add_checkpoint() { checkpoints_.push_back({history_.size(), referee.chance()}); }

    /// Returns to the latest checkpoint. The dice go back too, so repeating a command repeats its result.
    void undo() {
        if (checkpoints_.empty()) throw GameError{"there is no command to undo"};
        while (history_.size() > checkpoints_.back().command_count) get_value(history_.undo(referee));
        referee.chance() = checkpoints_.back().dice;
        checkpoints_.pop_back();
    }

    /// The narration since the last call.
    std::vector<std::string> take_log() { return std::exchange(log_, {}); }

private:
    struct Checkpoint {
        std::size_t command_count;
        beset::Rng dice;
    };

    void record_command() {
        history_.record(referee);
        std::vector<std::string> lines = narration(referee.events(), get_rules(), get_namer());
        // `move_actor` logs a whole path in one line, so the records of each step are left out.
        for (const auto& record : referee.events()) {
            const bool is_step = record.what == beset::Happened::moved ||
                                 (record.what == beset::Happened::acted && std::string_view{record.text} == "move");
            if (is_step) std::erase(lines, to_string(record, get_rules(), get_namer()));
        }
        log_.insert(log_.end(), lines.begin(), lines.end());
    }

    beset::History<Referee> history_;
    std::vector<Checkpoint> checkpoints_;
    std::vector<std::string> log_;
};

}  // namespace tactics
