// The commands that `Encounter` and `Referee` share. Each is atomic: after an error, the creatures and the random
// source are unchanged. A command that the rules forbid succeeds with a `Refusal`. Errors name the parameters.
#pragma once

#include <beset/detail/engine/legal_actions.hpp>
#include <beset/detail/engine/move_pipeline.hpp>
#include <beset/detail/engine/profile_editor.hpp>
#include <beset/detail/engine/turn_scheduler.hpp>
#include <beset/play/questions.hpp>

namespace beset {

namespace detail {

/// Undoes a command as it goes out of scope, unless it is dismissed: after an error, or an exception from the host.
template <class Transaction, Chance C, class T>
class RollbackGuard {
public:
    RollbackGuard(Transaction& transaction, C& chance, T& trace)
        : transaction_{&transaction}, chance_{chance}, trace_{trace}, chance_state_{mark_chance(chance)} {}
    RollbackGuard(const RollbackGuard&) = delete;
    RollbackGuard& operator=(const RollbackGuard&) = delete;
    BESET_INLINE ~RollbackGuard() {
        if (transaction_ != nullptr) roll_back();
    }

    void dismiss() { transaction_ = nullptr; }

private:
    static auto mark_chance(C& chance) {
        if constexpr (Rewindable<C>)
            return chance.mark();
        else
            return chance;
    }

    BESET_COLD void roll_back() {
        transaction_->roll_back();
        trace_.clear();
        if constexpr (Rewindable<C>)
            chance_.rewind(chance_state_);
        else
            chance_ = chance_state_;
    }

    Transaction* transaction_;
    C& chance_;
    T& trace_;
    decltype(mark_chance(std::declval<C&>())) chance_state_;
};

/// Runs `command(context)` and all that follows from it, then commits the transaction or rolls it back. `work`, unless
/// null, receives the work units used.
template <GameSystem System, class Transaction, Chance C, class T, class Command>
auto run_command(const Rules& rules, Transaction& transaction, C& chance, T& trace, Command& command,
                 std::int64_t* work = nullptr) {
    RollbackGuard guard{transaction, chance, trace};
    trace.clear();
    CommandContext<System, Transaction> context{rules, transaction, chance, trace};
    Result result{[&] {
        if constexpr (std::is_void_v<decltype(command(context))>) {
            command(context);
            return Done{};
        } else {
            return command(context);
        }
    }()};
    run_queued_hooks(context);
    if (work != nullptr) *work = context.get_work();
    if (OptionalError error = transaction.finish(context.take_optional_error()))
        result.fail(std::move(error));
    else
        guard.dismiss();
    return result;
}

inline Profile make_immunity_profile(std::span<const Key> immune) {
    return {.immune = {{immune.begin(), immune.end()}}};
}

/// An error if `sheet` is invalid under `rules`. `before` is the sheet that it replaces, if any.
template <GameSystem System>
OptionalError check_sheet(const Rules& rules, const typename System::Sheet& sheet,
                          const typename System::Sheet* before) {
    for (const auto& field : System::fields) {
        if (field.info.notation == Notation::types && field.get(sheet) >> rules.vocabulary->types.size() != 0)
            return make_optional_error(Errc::bad_value,
                                       {field.info.name, " has a damage type that ", rules.name, " lacks"});
    }
    return sheet_problem<System>(sheet, before);
}

/// Gives a new creature its sheet and its profile, and updates its derived state.
template <class Context>
void initialise_creature(Context& context, IdOf<Context> id, typename Context::System::Sheet sheet,
                         const Profile& profile) {
    Context::System::complete(sheet);
    if (!context.require(check_sheet<typename Context::System>(context.rules(), sheet, nullptr))) return;
    context.edit(id).sheet = sheet;
    write_profile(context, id, profile);
    enter_creature(context, id);
    finish_profile(context, id, profile);
}

/// The results of a command on `targets`, which must be in the world and differ. Empty after a failure.
template <class Context>
std::vector<TargetResult<IdOf<Context>>> make_results(const Context& context, Group<IdOf<Context>> targets) {
    std::vector<TargetResult<IdOf<Context>>> results;
    for (const IdOf<Context> id : targets) {
        if (!require_creature(context, id)) return {};
        results.push_back({{}, id});
    }
    if (targets.size() > 1 && has_duplicate<IdOf<Context>>(targets))
        context.fail(Errc::bad_value, {"a creature is named twice"});
    if (context.failed()) results.clear();
    return results;
}

/// Validates the arguments of an action, and returns the first of its name; `no_id` after a failure.
template <class Context, class Id = IdOf<Context>>
ActionId find_requested_action(const Context& context, Key action, const Roll<Id>& request, const Aim<Id>& aim) {
    const ActionId id = context.rules().find_action(action);
    if (id == no_id) context.fail(unknown_action(context.rules(), action.name));
    if (id == no_id || !validate_request(context, request)) return no_id;
    if (aim.toward) (void)require_creature(context, *aim.toward, "toward");
    if (aim.centre) (void)context.require(check_coordinates(*aim.centre));
    for (const Id target : aim.targets) (void)require_creature(context, target, "targets");
    return context.failed() ? no_id : id;
}

}  // namespace detail

/// The base of `Self`, which must have `get_evaluator()` and `transact(command)`.
/// The commands are `BESET_OUTLINE` because a compiler instantiates what it may inline, even with `beset::compiled`.
template <class Self, GameSystem System, class Id>
class Commands : public Questions<Self, System, Id> {
public:
    /// The stats of one creature, as written.
    using Sheet = typename System::Sheet;

    /// One for each target, in the order named.
    using Results = std::vector<TargetResult<Id>>;

    /// An option that the condition does not take, or a missing one that it needs, is an error.
    BESET_OUTLINE Result<Verdict> apply(Id who, Key condition, const Application<Id>& options = {}) {
        return run_on(who, [&](auto& context) -> Verdict {
            const ConditionId id = find_application(context, condition, options);
            return {id != no_id ? detail::apply_condition(context, who, id, options).refusal : Refusal{}};
        });
    }

    /// The commands `…_all` act on several creatures, in order, as one command. Naming one twice is an error.
    BESET_OUTLINE Result<Results> apply_all(Group<Id> targets, Key condition, Application<Id> options = {}) {
        return run_on_all(targets, [&](auto& context, Results& results) {
            const ConditionId id = find_application(context, condition, options);
            for (TargetResult<Id>& result : results) {
                if (!context.failed() && detail::is_target_resolved(context, result.id))
                    result = detail::apply_condition(context, result.id, id, options);
                if (options.concentration == Concentration::yes) options.concentration = Concentration::same;
            }
        });
    }

    /// Removes applied instances only: a condition that another includes stays in force.
    BESET_OUTLINE Result<Verdict> remove(Id who, Key condition, const Removal<Id>& options = {}) {
        return run_on(who, [&](auto& context) { return Verdict{remove_from(context, who, condition, options)}; });
    }
    /// As `remove`, with a refusal for each target.
    BESET_OUTLINE Result<Results> remove_all(Group<Id> targets, Key condition, const Removal<Id>& options = {}) {
        return run_on_all(targets, [&](auto& context, Results& results) {
            for (TargetResult<Id>& result : results)
                result.refusal = remove_from(context, result.id, condition, options);
        });
    }

    /// Damage that is not an attack. Returns the amount dealt, after resistance and with any overkill.
    BESET_OUTLINE Result<int> damage(Id who, const Dice& amount, const Damage<Id>& options = {}) {
        return run_on(who, [&](auto& context) {
            TargetResult<Id> result{{}, who};
            damage_targets(context, {&result, 1}, amount, options);
            return result.amount;
        });
    }
    /// The damage is rolled once, and then each target makes its save.
    BESET_OUTLINE Result<Results> damage_all(Group<Id> targets, const Dice& amount, const Damage<Id>& options = {}) {
        return run_on_all(targets,
                          [&](auto& context, Results& results) { damage_targets(context, results, amount, options); });
    }

    /// Returns the amount regained.
    BESET_OUTLINE Result<int> heal(Id who, const Dice& amount, const Healing<Id>& options = {}) {
        return run_on(who, [&](auto& context) {
            TargetResult<Id> result{{}, who};
            heal_targets(context, {&result, 1}, amount, options);
            return result.amount;
        });
    }
    /// The amount is rolled once.
    BESET_OUTLINE Result<Results> heal_all(Group<Id> targets, const Dice& amount, const Healing<Id>& options = {}) {
        return run_on_all(targets,
                          [&](auto& context, Results& results) { heal_targets(context, results, amount, options); });
    }

    /// Makes a roll and applies what follows. It costs nothing from the turn's budget.
    BESET_OUTLINE Result<Outcome> roll(const Roll<Id>& request) {
        return self().transact(
            [&](auto& context) { return detail::validate_roll(context, request) ? context.roll(request) : Outcome{}; });
    }

    /// Takes an action, paying from the budget in combat: `act("attack", attack(ana, orc))`, `act("stand", by(ana))`.
    BESET_OUTLINE Result<ActionResult> act(Key action, const Roll<Id>& request, std::optional<Id> toward = {}) {
        return self().transact([&](auto& context) -> ActionResult {
            const Aim<Id> aim{.toward = toward};
            const ActionId id = detail::find_requested_action(context, action, request, aim);
            return id != no_id ? detail::take_action(context, id, request, &aim) : ActionResult{};
        });
    }

    /// Takes an action at several targets or at a point: `act_on("fireball", by(mage), {.centre = {{30, 0}}})`.
    BESET_OUTLINE Result<AimedResult<Id>> act_on(Key action, Roll<Id> request, const Aim<Id>& aim) {
        if (!aim.targets.empty()) request.target = aim.targets[0];
        return self().transact([&](auto& context) -> AimedResult<Id> {
            const ActionId id = detail::find_requested_action(context, action, request, aim);
            if (id == no_id) return {};
            detail::TargetList<Id> targets;
            const ActionResult result = detail::take_action(context, id, request, &aim, &targets);
            return {result, {targets.begin(), targets.end()}};
        });
    }

    /// Every action, with its targets if `who` may take it now with no arguments, and otherwise the reason. It changes
    /// nothing.
    [[nodiscard]] Result<std::vector<LegalAction<Id>>> list_actions(Id who) const {
        return run_action_query<std::vector<LegalAction<Id>>>([&](const auto& context, auto& actions) {
            if (detail::require_creature(context, who)) actions = detail::list_actions(context, who);
        });
    }

    /// Whether `act_on` would take the action, with its costs and the creatures that it would target, or else the
    /// reason. It changes nothing.
    [[nodiscard]] Result<LegalAction<Id>> check_action(Key action, Roll<Id> request, const Aim<Id>& aim = {}) const {
        if (!aim.targets.empty()) request.target = aim.targets[0];
        return run_action_query<LegalAction<Id>>([&](const auto& context, LegalAction<Id>& result) {
            const ActionId id = detail::find_requested_action(context, action, request, aim);
            if (id != no_id) result = detail::check_request(context, id, request, aim);
        });
    }

    /// The ruleset's `move` action over the distance to `destination`, after the reactions to it. If it is done,
    /// the creature is there.
    BESET_OUTLINE Result<ActionResult> move_to(Id who, Coordinates destination, const Movement<Id>& options = {}) {
        return self().transact([&](auto& context) -> ActionResult {
            const ActionId id = detail::find_requested_action(
                context, "move", {.actor = who, .target = options.dragging}, {{}, destination, options.toward});
            return id != no_id ? detail::move_creature(context, id, who, destination, options) : ActionResult{};
        });
    }

    /// The ruleset's `move` action, with the dragged creature as its target.
    Result<ActionResult> move(Id who, int distance, const Movement<Id>& options = {}) {
        return act("move", {.actor = who, .target = options.dragging, .situation = {.distance = distance}},
                   options.toward);
    }

    /// Refused if it is dead, or if a hook cancels the death.
    BESET_OUTLINE Result<Verdict> kill(Id who) {
        return run_on(who, [&](auto& context) { return Verdict{detail::kill_creature(context, who)}; });
    }

    /// Clears only `dead`. Set the sheet first: the rules for 0 health apply to a creature that is revived with none.
    BESET_OUTLINE Result<Verdict> revive(Id who) {
        return run_on(who, [&](auto& context) { return Verdict{detail::revive_creature(context, who, false)}; });
    }

    /// Replaces the sheet, and with `immune` the conditions that the creature is immune to.
    BESET_OUTLINE Result<> set_sheet(Id who, const Sheet& sheet, std::optional<std::span<const Key>> immune = {}) {
        return set_profile(who, immune ? detail::make_immunity_profile(*immune) : Profile{}, sheet);
    }

    /// Changes what `profile` gives, and with `sheet` replaces the sheet too.
    BESET_OUTLINE Result<> set_profile(Id who, const Profile& profile, const std::optional<Sheet>& sheet = {}) {
        return run_on(who, [&](auto& context) {
            const Sheet next = sheet.value_or(context.load(who).sheet);
            if (!context.require(detail::check_sheet<System>(context.rules(), next, &context.load(who).sheet))) return;
            detail::write_profile(context, who, profile);
            if (profile.immune) detail::update_derived_state(context, who);
            detail::replace_sheet(context, who, next, true);
            detail::finish_profile(context, who, profile);
        });
    }

    /// A short rest passes one hour for this creature, and a long one eight.
    Result<> rest(Id who, Rest length, const Args& args = {}) { return rest_all({who}, length, args); }
    /// As `rest`, for several creatures in one command.
    Result<> rest_all(Group<Id> targets, Rest length, const Args& args = {}) {
        return length == Rest::short_rest ? spend_time(targets, 1, Event::short_rest, args)
                                          : spend_time(targets, 8, Event::long_rest, args);
    }

    /// Passes 24 hours for this creature, with its daily rolls.
    Result<> day(Id who, const Args& args = {}) { return spend_time({who}, 24, Event::day, args); }

    /// Passes up to `max_hours` for every creature.
    BESET_OUTLINE Result<> wait(int hours) {
        return self().transact([&](auto& context) {
            if (context.require(check_range("hours", 0, max_hours, hours)))
                context.transaction.each([&](Id id) { detail::pass_hours(context, id, hours); });
        });
    }

protected:
    /// Runs `command(context)` as one command, if `who` is in the world.
    template <class Command>
    auto run_on(Id who, Command command) {
        return self().transact([&](auto& context) {
            return detail::require_creature(context, who) ? command(context) : decltype(command(context))();
        });
    }

private:
    Self& self() { return static_cast<Self&>(*this); }

    /// Calls `fill(context, answer)` on a default answer.
    template <class Answer, class Fill>
    Result<Answer> run_action_query(Fill fill) const {
        const auto evaluator = static_cast<const Self&>(*this).get_evaluator();
        const detail::QueryContext<System, std::remove_cvref_t<decltype(evaluator.world())>> context{evaluator.rules(),
                                                                                                     evaluator.world()};
        Answer answer;
        fill(context, answer);
        detail::check_world(context);
        if (context.failed()) return context.take_optional_error();
        return answer;
    }

    /// Runs `command(context, results)` as one command, if `targets` are valid.
    template <class Command>
    Result<Results> run_on_all(Group<Id> targets, Command command) {
        return self().transact([&](auto& context) {
            Results results = detail::make_results(context, targets);
            if (!results.empty()) command(context, results);
            return results;
        });
    }

    /// `no_id` after an error.
    static ConditionId find_application(const auto& context, Key condition, const Application<Id>& options) {
        const ConditionId id = detail::require_condition(context, condition);
        if (id != no_id && options.from) (void)detail::require_creature(context, *options.from, "from");
        if (options.until.kind != ClockKind::none)
            (void)detail::require_creature(context, options.until.owner, "until");
        return context.failed() ? no_id : id;
    }

    static Refusal remove_from(auto& context, Id who, Key condition, const Removal<Id>& options) {
        detail::Selection<Id> selection{detail::require_condition(context, condition)};
        if (context.failed() || !context.require(detail::fill_selection(context.rules(), options, selection)))
            return {};
        return detail::remove_instances(context, who, selection)
                   ? Refusal{}
                   : Refusal{Refusal::Kind::absent, 0, selection.condition};
    }

    static void damage_targets(auto& context, std::span<TargetResult<Id>> targets, const Dice& amount,
                               const Damage<Id>& options) {
        if (!detail::validate_request(context, detail::make_damage_request(targets[0].id, amount, options), "who",
                                      "from"))
            return;
        if (options.save &&
            !context.require(detail::check_save(context.rules(), {options.save->ability, options.save->dc})))
            return;
        detail::deal_damage(
            context, targets,
            {amount, options, {.source = options.from, .flags = imply_magical(options.flags) & detail::origin_flags}});
    }

    static void heal_targets(auto& context, std::span<TargetResult<Id>> targets, const Dice& amount,
                             const Healing<Id>& options) {
        if (amount.is_constant() && !context.require(check_range("healing", 0, max_amount, amount.flat))) return;
        const Flags flags = Flags{}.set(Flag::temporary, options.temporary);
        const Roll<Id> request = detail::make_damage_request<Id>(
            targets[0].id, amount, {.at = options.at, .from = options.from, .flags = flags});
        if (!detail::validate_request(context, request, "who", "from")) return;
        const auto get_scene = [&](Id id) { return detail::make_scene(context, id, options.from, request.situation); };
        const int rolled = amount.is_constant()
                               ? amount.flat
                               : System::roll_healing(context.for_system(), get_scene(targets[0].id), amount);
        for (TargetResult<Id>& target : targets)
            target.amount = detail::heal_creature(context, get_scene(target.id), rolled);
    }

    BESET_OUTLINE Result<> spend_time(Group<Id> targets, int hours, Event event, const Args& args) {
        return self().transact([&](auto& context) {
            for (const TargetResult<Id>& target : detail::make_results(context, targets)) {
                if (context.require(detail::check_args(*context.rules().vocabulary, args)))
                    detail::spend_time(context, target.id, hours, event, args);
            }
        });
    }
};

}  // namespace beset
