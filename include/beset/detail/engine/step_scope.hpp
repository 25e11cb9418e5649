// What every step needs: its frame, the creature that it acts on, and its operands and options.
#pragma once

#include <beset/detail/engine/application_pipeline.hpp>

namespace beset::detail {

template <class Context>
class StepScope;

/// Gives every step its meaning: see step_interpreter.hpp.
template <class Context>
void run_step(const StepScope<Context>& scope, const Node& step);

/// The steps of one frame, as they act on the creature `self`.
template <class Context>
class StepScope {
public:
    using Id = IdOf<Context>;

    BESET_INLINE StepScope(Context& command_context, Frame<Id>& running_frame, Id creature_id)
        : context{command_context},
          frame{running_frame},
          evaluation{running_frame.get_context(creature_id)},
          self{creature_id} {}

    /// Runs the children of `parent` that are steps.
    BESET_INLINE void run_children(const Node& parent) const {
        for (const Node& step : children(parent)) {
            if (get_info(step.op).category == OpCategory::step && !context.failed()) run_step(*this, step);
        }
    }

    /// As `run_children`, in `scene`. With `instance`, the steps read that in place of the frame's, and cannot change
    /// it.
    BESET_OUTLINE void run_children_in(const Node& parent, const Scene<Id>& scene, const Instance<Id>* instance) const {
        Frame<Id> inner{scene, instance != nullptr ? *instance : frame.instance, frame.name,
                        instance != nullptr ? 0U : frame.slot};
        if (instance != nullptr) inner.instance.stacks = 0;
        inner.reads_totals = frame.reads_totals;
        inner.root = frame.root;
        inner.index = frame.index;
        inner.registers = frame.registers;
        inner.phase = frame.phase;
        inner.action = frame.action;
        inner.target = frame.target;
        StepScope{context, inner, self}.run_children(parent);
        frame.registers = inner.registers;
        if (instance == nullptr) frame.instance = inner.instance;
    }

    /// The argument `level` of the running action, or else that of the action behind the running instance.
    [[nodiscard]] unsigned get_origin_level() const {
        const std::optional<Arg> level = context.rules().find_level_argument();
        const int fallback = static_cast<int>(frame.instance.origin_level);
        const int value = level && frame.action != nullptr ? frame.scene.args->value_or(*level, fallback) : fallback;
        return static_cast<unsigned>(clamp_to_int(value, 0, 15));
    }

    [[nodiscard]] BESET_INLINE int evaluate(const Node* node) const { return context.evaluate(node, evaluation); }

    /// The creature in the role that is the payload of `node`.
    [[nodiscard]] std::optional<Id> get_creature(const Node& node) const {
        return evaluation.get_creature(static_cast<Role>(node.value));
    }

    /// The same, unless it has left the world.
    [[nodiscard]] BESET_OUTLINE std::optional<Id> find_present(const Node& node) const {
        const std::optional<Id> id = get_creature(node);
        return id && context.world().contains(*id) ? id : std::nullopt;
    }

    /// An amount with its dice rolled.
    BESET_OUTLINE int roll_amount(const Node* amount) const {
        if (amount->op == Op::number) return static_cast<int>(amount->value);
        const bool is_simple_value = amount->op == Op::value && frame.instance.has_simple_value() &&
                                     (frame.slot == 0 || !context.rules()[frame.instance.id()].has_valued_parts);
        Dice dice{is_simple_value ? frame.instance.flat : 0};
        if (!is_simple_value)
            context.add_amount(dice, amount, evaluation);
        else if (frame.instance.dice != 0)
            (void)dice.push(unpack_term(frame.instance.dice));
        return dice.is_constant() ? dice.flat : context.throw_dice({dice, frame.name, label(self)});
    }

    BESET_INLINE int roll_option(const Node& step, Op op, int fallback) const {
        const Node* option = find_child(step, op);
        return option != nullptr ? roll_amount(option + 1) : fallback;
    }

    /// An option that is an ability, a skill, a damage type or a place.
    template <class Word>
    Word roll_word(const Node& step, Op op) const {
        return static_cast<Word>(clamp_to_int(roll_option(step, op, 0), 0, 255));
    }

    /// False, after failing, if `situation` has a word that the rules lack.
    BESET_OUTLINE bool require_known(const Situation& situation) const {
        if (!is_in_vocabulary(*context.rules().vocabulary, situation))
            context.fail(Errc::bad_rules, {frame.name, " names an ability, a skill, a damage type or a place that ",
                                           context.rules().vocabulary->system, " lacks"});
        return !context.failed();
    }

    static Flags get_option_flags(const Node& step) {
        const Node* option = find_child(step, Op::with_flag);
        return option != nullptr ? imply_magical(static_cast<Flag>(option->value)) : Flags{};
    }

    /// What is behind what the step does to `target`: the action and its actor, or else the hook's instance. The source
    /// of a hook is its bearer, or for what it does to its bearer, the source of the instance.
    [[nodiscard]] Origin<Id> get_origin(Id target) const {
        Origin<Id> origin =
            frame.instance.stacks != 0 || (frame.root != no_id && !context.rules().is_standing(frame.root))
                ? detail::get_origin(context.rules(), frame.instance)
                : Origin<Id>{};
        if (frame.action != nullptr) {
            origin.source = frame.action->request.actor;
            origin.action = frame.scene.origin_action;
            origin.flags = frame.scene.flags & origin_flags;
            origin.args = frame.scene.args;
        } else if (!(target == frame.scene.bearer)) {
            origin.source = frame.scene.bearer;
        }
        return origin;
    }

    /// Those whom the `to` option of `step` names, or without one, `self`.
    [[nodiscard]] BESET_OUTLINE TargetList<Id> list_recipients(const Node& step) const {
        const Node* option = find_child(step, Op::to);
        TargetList<Id> recipients;
        if (option != nullptr && is_group(*option)) {
            for (const TargetResult<Id>& target : frame.action->targets) {
                if (target.done()) recipients.push_back({{}, target.id});
            }
        } else if (const std::optional<Id> id = option != nullptr ? find_present(*option) : self) {
            recipients.push_back({{}, *id});
        }
        return recipients;
    }

    /// Whether the role of `node` is all the targets of an action.
    [[nodiscard]] bool is_group(const Node& node) const {
        return node.value == index_of(Role::targets) && frame.action != nullptr;
    }

    /// Makes what a step did to one creature the latest result, and adds it to the action's.
    BESET_OUTLINE void report_target(const TargetResult<Id>& result) const {
        if (result.saved) frame.registers.outcome = {.success = *result.saved};
        if (frame.action == nullptr) return;
        for (TargetResult<Id>& target : frame.action->targets) {
            if (!(target.id == result.id)) continue;
            target.amount = saturate(std::int64_t{target.amount} + result.amount);
            if (result.saved) target.saved = result.saved;
            return;
        }
    }

    /// In an action, runs the hooks that were queued from `first_job` on, so that the next step sees what follows.
    void resolve_jobs(std::uint32_t first_job) const {
        if (frame.action != nullptr && context.queue.jobs.size() > first_job) run_jobs(context, first_job);
    }

    BESET_OUTLINE void record(Happened what, int amount, const char* text) const {
        context.record({.what = what, .who = self, .amount = amount, .text = text});
    }

    /// The clock that a clock option stands for; none if its creature is missing.
    Clock<Id> evaluate_clock(const Node& option) const {
        const Id timer = std::optional<Id>{context.world().turn()}.value_or(self);
        if (option.op == Op::this_turn) return {ClockKind::ending, timer, 0};
        if (option.op == Op::rounds) {
            const auto rounds = static_cast<std::uint16_t>(clamp_to_int(roll_amount(&option + 1), 0, max_rounds));
            return rounds > 0 ? Clock<Id>{ClockKind::rounds, timer, rounds} : Clock<Id>{};
        }
        const std::optional<Id> owner = get_creature(option);
        return owner ? Clock<Id>{option.op == Op::until_start ? ClockKind::start : ClockKind::end, *owner, 0}
                     : Clock<Id>{};
    }

    Context& context;
    Frame<Id>& frame;
    const EvaluationContext<Id> evaluation;
    const Id self;
};

template <class Context>
Clock<IdOf<Context>> evaluate_clock(Context& context, const Node& option, Frame<IdOf<Context>>& frame) {
    return StepScope<Context>{context, frame, frame.scene.bearer}.evaluate_clock(option);
}

/// Calls `visit(scope)` with each target of the action as the other creature, and with its save and its damage as the
/// latest result. With `times`, it goes round the targets until it has made that many calls.
template <class Context, class Visit>
void visit_targets(const StepScope<Context>& scope, std::optional<int> times, Visit visit) {
    using Id = IdOf<Context>;
    Frame<Id>& frame = scope.frame;
    const TargetList<Id>& targets = frame.action->targets;
    const std::int64_t count = targets.empty() ? 0 : times.value_or(static_cast<int>(targets.size()));
    for (std::int64_t index = 0; index < count && !scope.context.failed(); ++index) {
        scope.context.charge_work(work_cost::step);
        const TargetResult<Id> target = targets[static_cast<std::size_t>(index % targets.size())];
        if (!target.done() || !is_target_resolved(scope.context, target.id)) continue;
        Scene<Id> scene = make_scene_toward(scope.context, frame.scene, target.id);
        Frame<Id> inner{scene, frame.instance, frame.name, frame.slot};
        inner.reads_totals = frame.reads_totals;
        inner.index = frame.index;
        inner.registers = frame.registers;
        inner.registers.amount = target.amount;
        if (target.saved) inner.registers.outcome = {.success = *target.saved};
        inner.action = frame.action;
        inner.target = &scene.other;
        visit(StepScope<Context>{scope.context, inner, scope.self});
        frame.instance = inner.instance;
        std::copy_n(inner.registers.locals, max_locals, frame.registers.locals);
        if (targets.size() == 1) frame.registers.outcome = inner.registers.outcome;
    }
}

}  // namespace beset::detail
