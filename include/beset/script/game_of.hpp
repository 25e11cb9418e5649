// Connects a system to the script interpreter: `add_system<System>` for the commands, and `make_odds_backend<System>()`
// for `add_odds_commands`. Each instantiates the resolver of `System`, so call them from one source file.
#pragma once

#include <beset/detail/script/catalogue.hpp>
#include <beset/detail/script/odds_backend.hpp>
#include <beset/play/encounter.hpp>
#include <beset/play/history.hpp>
#include <memory>

namespace beset::script {

/// Implements `Game` with an `Encounter` and its undo history. `Game::as<System>()` returns it.
template <GameSystem System>
class GameOf final : public Game {
public:
    /// It rolls `ScriptedDice`, so that a script can queue faces.
    using EncounterType = Encounter<System, ScriptedDice>;

    /// `rules` must be for `System`, and their tables must outlive the game.
    explicit GameOf(const Rules& rules) : registry_{rules}, encounter_{registry_} {}

    /// For queries that `Game` lacks. Give commands through `perform`.
    [[nodiscard]] const EncounterType& encounter() const { return encounter_; }
    /// Mutable access, which clears the undo history. Use it only before the game is given to a session.
    EncounterType& edit_encounter() {
        history_.clear();
        return encounter_;
    }

    /// Returns `command(encounter)`, and records an undo step if it succeeds. `command` must issue exactly one command.
    template <class Command>
    auto perform(Command command) {
        auto result = command(encounter_);
        ++command_count_;
        if (result) history_.record(encounter_);
        return result;
    }

    [[nodiscard]] const Rules& rules() const override { return registry_; }
    ScriptedDice& dice() override { return encounter_.chance(); }
    [[nodiscard]] const Log<Id>& events() const override { return encounter_.events(); }
    [[nodiscard]] std::size_t get_command_count() const override { return command_count_; }

    [[nodiscard]] UndoDepth depth() const override { return history_.size(); }
    void undo_to(UndoDepth depth) override {
        while (history_.size() > depth) history_.undo(encounter_);
    }
    void forget_history() override { history_.clear(); }

    [[nodiscard]] const Progress& progress() const override { return encounter_.position().progress; }
    [[nodiscard]] std::span<const TurnOrderEntry> order() const override { return encounter_.position().order; }
    [[nodiscard]] const Conditions<Id>& conditions(Id creature_id) const override {
        return encounter_.position().load(creature_id).conditions;
    }
    [[nodiscard]] int get_base_stat(Id creature_id, Stat stat_id) const override {
        if (!vocabulary().is_declared(stat_id)) return read_stat<System>(sheet(creature_id), stat_id);
        return conditions(creature_id).counters.find(CounterKey::for_stat(stat_id)).value_or(get_default_stat(stat_id));
    }
    [[nodiscard]] int get_default_stat(Stat stat_id) const override {
        if (vocabulary().is_declared(stat_id)) return vocabulary().stats[index_of(stat_id)].fallback;
        Sheet default_sheet{};
        System::complete(default_sheet);
        return read_stat<System>(default_sheet, stat_id);
    }
    [[nodiscard]] int health(Id creature_id) const override {
        return System::health(encounter_.get_evaluator(), creature_id);
    }
    [[nodiscard]] std::uint64_t hash() const override { return encounter_.hash(); }

    Result<Id> add(std::span<const StatValue> stats, Profile profile) override {
        const Sheet new_sheet = apply_stats({}, stats, profile);
        return perform([&](EncounterType& fight) { return fight.add(new_sheet, profile); });
    }
    Result<> set(Id creature_id, std::span<const StatValue> stats, Profile profile) override {
        const Sheet new_sheet = apply_stats(sheet(creature_id), stats, profile);
        return perform([&](EncounterType& fight) { return fight.set_profile(creature_id, profile, new_sheet); });
    }
    void arm(Id creature_id, const Routine& attacks) override { encounter_.arm(creature_id, attacks); }
    Result<> place(Id creature_id, std::optional<Coordinates> point) override {
        return perform([&](EncounterType& fight) { return fight.place(creature_id, point); });
    }
    Result<> leave(Id creature_id) override {
        return perform([&](EncounterType& fight) { return fight.leave(creature_id); });
    }
    Result<> set_sight(Id from, Id to, Sight sight) override {
        return perform([&](EncounterType& fight) { return fight.set_sight(from, to, sight); });
    }
    Result<Results> apply_all(Group<Id> targets, Key condition, const Application<Id>& options) override {
        return perform([&](EncounterType& fight) { return fight.apply_all(targets, condition, options); });
    }
    Result<Results> remove_all(Group<Id> targets, Key condition, const Removal<Id>& removal) override {
        return perform([&](EncounterType& fight) { return fight.remove_all(targets, condition, removal); });
    }
    Result<Results> damage_all(Group<Id> targets, const Dice& amount, const Damage<Id>& options) override {
        return perform([&](EncounterType& fight) { return fight.damage_all(targets, amount, options); });
    }
    Result<Results> heal_all(Group<Id> targets, const Dice& amount, const Healing<Id>& options) override {
        return perform([&](EncounterType& fight) { return fight.heal_all(targets, amount, options); });
    }
    Result<> rest_all(Group<Id> targets, Rest length, const Args& args) override {
        return perform([&](EncounterType& fight) { return fight.rest_all(targets, length, args); });
    }
    Result<AimedResult<Id>> act_on(Key action, const Roll<Id>& keys, const Aim<Id>& aim) override {
        return perform([&](EncounterType& fight) { return fight.act_on(action, keys, aim); });
    }
    Result<ActionResult> move_to(Id creature_id, Coordinates destination, const Movement<Id>& options) override {
        return perform([&](EncounterType& fight) { return fight.move_to(creature_id, destination, options); });
    }
    Result<Verdict> apply(Id creature_id, Key condition, const Application<Id>& options) override {
        return perform([&](EncounterType& fight) { return fight.apply(creature_id, condition, options); });
    }
    Result<Verdict> remove(Id creature_id, Key condition, const Removal<Id>& removal) override {
        return perform([&](EncounterType& fight) { return fight.remove(creature_id, condition, removal); });
    }
    Result<int> damage(Id creature_id, const Dice& amount, const Damage<Id>& options) override {
        return perform([&](EncounterType& fight) { return fight.damage(creature_id, amount, options); });
    }
    Result<int> heal(Id creature_id, const Dice& amount, const Healing<Id>& options) override {
        return perform([&](EncounterType& fight) { return fight.heal(creature_id, amount, options); });
    }
    Result<Outcome> roll(const Roll<Id>& request) override {
        return perform([&](EncounterType& fight) { return fight.roll(request); });
    }
    Result<ActionResult> act(Key action, const Roll<Id>& keys, std::optional<Id> toward) override {
        return perform([&](EncounterType& fight) { return fight.act(action, keys, toward); });
    }
    Result<ActionResult> move(Id creature_id, int distance, const Movement<Id>& options) override {
        return perform([&](EncounterType& fight) { return fight.move(creature_id, distance, options); });
    }
    Result<Verdict> kill(Id creature_id) override {
        return perform([&](EncounterType& fight) { return fight.kill(creature_id); });
    }
    Result<Verdict> revive(Id creature_id) override {
        return perform([&](EncounterType& fight) { return fight.revive(creature_id); });
    }
    Result<> day(Id creature_id, const Args& args) override {
        return perform([&](EncounterType& fight) { return fight.day(creature_id, args); });
    }
    Result<> wait(int hours) override {
        return perform([&](EncounterType& fight) { return fight.wait(hours); });
    }
    Result<> start(std::span<const Id> order) override {
        return as_done(perform([&](EncounterType& fight) { return fight.start(order); }));
    }
    Result<> next() override {
        return as_done(perform([](EncounterType& fight) { return fight.next(); }));
    }
    Result<> end() override {
        return perform([](EncounterType& fight) { return fight.end(); });
    }

    [[nodiscard]] Result<Explanation<Id>> explain(const Roll<Id>& roll) const override {
        return encounter_.explain(roll);
    }
    [[nodiscard]] Result<Explanation<Id, int>> explain(Id creature_id, Stat stat_id) const override {
        return encounter_.explain(creature_id, stat_id);
    }
    [[nodiscard]] Result<Explanation<Id, bool>> explain(Id creature_id, Permit permit) const override {
        return encounter_.explain(creature_id, permit);
    }
    [[nodiscard]] Result<Explanation<Id, int>> explain_damage(Id creature_id, int amount,
                                                              const Damage<Id>& options) const override {
        return encounter_.explain_damage(creature_id, amount, options);
    }
    [[nodiscard]] Result<int> stat(Id creature_id, Stat stat_id) const override {
        return encounter_.stat(creature_id, stat_id);
    }
    [[nodiscard]] Result<bool> can(Id creature_id, Permit permit) const override {
        return encounter_.can(creature_id, permit);
    }
    [[nodiscard]] Result<int> stacks(Id creature_id, Key condition, Place at) const override {
        return encounter_.stacks(creature_id, condition, at);
    }
    [[nodiscard]] Result<Dice> value(Id creature_id, Key condition) const override {
        return encounter_.value(creature_id, condition);
    }
    [[nodiscard]] Result<int> left(Id creature_id, Permit budget, int level) const override {
        return encounter_.left(creature_id, budget, level);
    }
    [[nodiscard]] Result<int> uses_left(Id creature_id, Key condition) const override {
        return encounter_.uses_left(creature_id, condition);
    }
    [[nodiscard]] Result<std::vector<LegalAction<Id>>> list_actions(Id creature_id) const override {
        return encounter_.list_actions(creature_id);
    }

private:
    using Sheet = typename System::Sheet;

    [[nodiscard]] const Sheet& sheet(Id creature_id) const { return encounter_.position().load(creature_id).sheet; }

    /// `base` with the system's stats written. The declared ones go into `profile`.
    Sheet apply_stats(Sheet base, std::span<const StatValue> stats, Profile& profile) const {
        for (const auto& [stat_id, number] : stats) {
            if (vocabulary().is_declared(stat_id))
                profile.values.push_back({vocabulary().stats[index_of(stat_id)].name, {number}});
            else
                System::fields[index_of(stat_id)].set(base, number);
        }
        return base;
    }

    static Result<> as_done(const Result<Turn>& turn) { return turn ? Result<>{Done{}} : Result<>{turn.error()}; }

    Registry<System> registry_;
    EncounterType encounter_;
    History<EncounterType> history_;
    std::size_t command_count_ = 0;
};

/// Adds `System` and `rulesets` to `catalogue`, which can then also open rule files for `System`. `rulesets` must
/// outlive `catalogue`.
template <GameSystem System, std::same_as<Registry<System>>... Rulesets>
void add_system(Catalogue& catalogue, const Rulesets&... rulesets) {
    catalogue.add_system(System::vocabulary, [](const Rules& rules) -> std::unique_ptr<Game> {
        return std::make_unique<GameOf<System>>(rules);
    });
    (catalogue.add(rulesets), ...);
}

}  // namespace beset::script
