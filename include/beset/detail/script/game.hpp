// An encounter of any system, so that the interpreter is compiled once. `GameOf<System>` implements it.
#pragma once

#include <beset/detail/engine/own_attack.hpp>
#include <beset/dice/scripted.hpp>
#include <beset/play/position.hpp>
#include <beset/play/requests.hpp>
#include <span>

namespace beset::script {

template <GameSystem System>
class GameOf;

/// A stat to write, for `Game::add` and `Game::set`.
struct StatValue {
    //! The stat, and its value as written.
    Stat stat = {};
    int value = 0;
};

/// A position in the undo history.
using UndoDepth = std::size_t;

/// The commands and questions are those of `Encounter`. Ids given to the plain accessors must have been added.
class Game {
public:
    //! As in `Encounter`.
    using Id = CreatureId;
    using Results = std::vector<TargetResult<Id>>;

    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    Game(Game&&) = delete;
    Game& operator=(Game&&) = delete;
    virtual ~Game() = default;

    /// The game as its own system's, which it must be. Include game_of.hpp to use it.
    template <GameSystem System>
    GameOf<System>& as() {
        if (vocabulary().get_system() != &System::vocabulary)
            beset::detail::broken_precondition("this game is of another system");
        return static_cast<GameOf<System>&>(*this);
    }
    template <GameSystem System>
    [[nodiscard]] const GameOf<System>& as() const {
        return const_cast<Game&>(*this).as<System>();  // NOLINT(cppcoreguidelines-pro-type-const-cast)
    }

    //! As `rules`, `rules().vocabulary`, `chance` and `events` of the `Encounter`.
    [[nodiscard]] virtual const Rules& rules() const = 0;
    [[nodiscard]] const Vocabulary& vocabulary() const { return *rules().vocabulary; }
    virtual ScriptedDice& dice() = 0;
    [[nodiscard]] virtual const Log<Id>& events() const = 0;
    /// How many commands it has been given.
    [[nodiscard]] virtual std::size_t get_command_count() const = 0;

    /// How many commands can be undone.
    [[nodiscard]] virtual UndoDepth depth() const = 0;
    /// Undoes commands until `depth()` is at most `depth`.
    virtual void undo_to(UndoDepth depth) = 0;
    /// Makes `depth()` zero, and keeps the state.
    virtual void forget_history() = 0;

    //! Read from the `Position` of the encounter. The next command invalidates a reference.
    [[nodiscard]] virtual const Progress& progress() const = 0;
    [[nodiscard]] virtual std::span<const TurnOrderEntry> order() const = 0;
    [[nodiscard]] virtual const Conditions<Id>& conditions(Id creature_id) const = 0;
    /// A stat as written, which may be `unset`; zero for a derived one.
    [[nodiscard]] virtual int get_base_stat(Id creature_id, Stat stat_id) const = 0;
    /// The same of a creature added with no sheet.
    [[nodiscard]] virtual int get_default_stat(Stat stat_id) const = 0;
    /// What the system counts as its health.
    [[nodiscard]] virtual int health(Id creature_id) const = 0;
    [[nodiscard]] virtual std::uint64_t hash() const = 0;

    /// The stats, which may be declared ones, are written in order, over the default sheet or over the current one.
    virtual Result<Id> add(std::span<const StatValue> stats, Profile profile) = 0;
    /// As `add`, for a creature that is there.
    virtual Result<> set(Id creature_id, std::span<const StatValue> stats, Profile profile) = 0;
    /// It is not a command. A `Session` calls it to keep the attacks equal to those of its roster.
    virtual void arm(Id creature_id, const Routine& attacks) = 0;
    //! As the command of `Encounter` with that name.
    virtual Result<> leave(Id creature_id) = 0;
    virtual Result<> place(Id creature_id, std::optional<Coordinates> point) = 0;
    virtual Result<> set_sight(Id from, Id to, Sight sight) = 0;
    virtual Result<Results> apply_all(Group<Id> targets, Key condition, const Application<Id>& options) = 0;
    virtual Result<Results> remove_all(Group<Id> targets, Key condition, const Removal<Id>& removal) = 0;
    virtual Result<Results> damage_all(Group<Id> targets, const Dice& amount, const Damage<Id>& options) = 0;
    virtual Result<Results> heal_all(Group<Id> targets, const Dice& amount, const Healing<Id>& options) = 0;
    virtual Result<> rest_all(Group<Id> targets, Rest length, const Args& args) = 0;
    virtual Result<AimedResult<Id>> act_on(Key action, const Roll<Id>& keys, const Aim<Id>& aim) = 0;
    virtual Result<ActionResult> move_to(Id creature_id, Coordinates destination, const Movement<Id>& options) = 0;
    virtual Result<Verdict> apply(Id creature_id, Key condition, const Application<Id>& options) = 0;
    virtual Result<Verdict> remove(Id creature_id, Key condition, const Removal<Id>& removal) = 0;
    virtual Result<int> damage(Id creature_id, const Dice& amount, const Damage<Id>& options) = 0;
    virtual Result<int> heal(Id creature_id, const Dice& amount, const Healing<Id>& options) = 0;
    virtual Result<Outcome> roll(const Roll<Id>& request) = 0;
    virtual Result<ActionResult> act(Key action, const Roll<Id>& keys, std::optional<Id> toward = {}) = 0;
    virtual Result<ActionResult> move(Id creature_id, int distance, const Movement<Id>& options) = 0;
    virtual Result<Verdict> kill(Id creature_id) = 0;
    virtual Result<Verdict> revive(Id creature_id) = 0;
    Result<> rest(Id creature_id, Rest length, const Args& args) { return rest_all({creature_id}, length, args); }
    virtual Result<> day(Id creature_id, const Args& args) = 0;
    virtual Result<> wait(int hours) = 0;
    /// `progress` then says whose turn it is.
    virtual Result<> start(std::span<const Id> order) = 0;
    virtual Result<> next() = 0;
    virtual Result<> end() = 0;

    //! As the query of `Encounter` with that name.
    [[nodiscard]] virtual Result<Explanation<Id>> explain(const Roll<Id>& roll) const = 0;
    [[nodiscard]] virtual Result<Explanation<Id, int>> explain(Id creature_id, Stat stat_id) const = 0;
    [[nodiscard]] virtual Result<Explanation<Id, bool>> explain(Id creature_id, Permit permit) const = 0;
    [[nodiscard]] virtual Result<Explanation<Id, int>> explain_damage(Id creature_id, int amount,
                                                                      const Damage<Id>& options) const = 0;
    [[nodiscard]] virtual Result<int> stat(Id creature_id, Stat stat_id) const = 0;
    [[nodiscard]] virtual Result<bool> can(Id creature_id, Permit permit) const = 0;
    [[nodiscard]] virtual Result<int> stacks(Id creature_id, Key condition, Place at) const = 0;
    [[nodiscard]] virtual Result<Dice> value(Id creature_id, Key condition) const = 0;
    /// Of a declared budget. `level` is zero if it has no levels.
    [[nodiscard]] virtual Result<int> left(Id creature_id, Permit budget, int level) const = 0;
    [[nodiscard]] virtual Result<int> uses_left(Id creature_id, Key condition) const = 0;
    [[nodiscard]] virtual Result<std::vector<LegalAction<Id>>> list_actions(Id creature_id) const = 0;
};

}  // namespace beset::script
