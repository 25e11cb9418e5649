// One dispatch for every event. A hook is selected if it is in force when the event is raised, and runs if it still is
// when it is reached. Hooks run by priority, then in definition order, then oldest instance first.
#pragma once

#include <beset/detail/engine/command_context.hpp>

namespace beset::detail {

/// Runs the steps of `clause`: see step_interpreter.hpp.
template <class Context>
BESET_INLINE void run_steps(Context& context, const Node& clause, Frame<IdOf<Context>>& frame);
/// Runs any job but an event: see derived_state.hpp.
template <class Context>
void run_update_job(Context& context, JobKind kind, IdOf<Context> id);

/// Whether the bearer can pay for `hook` and, if it is a choice, chooses it; and then pays: see spending.hpp.
template <class Context>
bool can_pay_for_hook(const Context& context, const HookCall<IdOf<Context>>& call, const Frame<IdOf<Context>>& frame);
template <class Context>
bool pay_for_hook(Context& context, const Node& hook, ConditionId owner, const Frame<IdOf<Context>>& frame);

/// Brings the result of a roll up to date after a hook on its after phase: see roll_revision.hpp.
template <class Context>
void finish_revision(Context& context, Phase& phase);

/// False only if no hook is on any of `events` of a creature with `cache`: neither its own nor a watcher's.
template <class Context, class... Events>
BESET_INLINE bool has_listener(const Context& context, const CreatureCache& cache, Events... events) {
    return BESET_UNLIKELY(((cache.events | context.watched_events) & get_event_bits(events...)) != 0);
}

template <class Context>
BESET_INLINE bool has_listener(const Context& context, IdOf<Context> id, Event event) {
    return has_listener(context, context.conditions(id).cache, event);
}

constexpr bool is_change_event(Event event) { return event == Event::changed || event == Event::health_changed; }

inline bool is_relentless(const Rules& rules, ConditionId root, unsigned slot = 0) {
    return rules[root].is(Trait::relentless) || rules[rules.part(root, slot).condition].is(Trait::relentless);
}

template <class Id, unsigned Capacity>
BESET_OUTLINE int search_instance(const Rules& rules, const Conditions<Id, Capacity>& conditions,
                                  const Instance<Id>& instance, unsigned hint) {
    int found = -1;
    for (unsigned index = 0; index < conditions.size(); ++index) {
        if (conditions[index].is_equal(instance)) return static_cast<int>(index);
        if ((found < 0 || index == hint) && conditions[index].can_merge(instance, rules[instance.id()].stacking))
            found = static_cast<int>(index);
    }
    return found;
}

/// The index of `instance` now, though others may have come and gone and its stacks or clock changed; -1 if it ended.
/// `hint` is its former index.
template <class Id, unsigned Capacity>
BESET_INLINE int find_instance(const Rules& rules, const Conditions<Id, Capacity>& conditions,
                               const Instance<Id>& instance, unsigned hint) {
    if (hint < conditions.size() && conditions[hint].is_equal(instance)) [[likely]]
        return static_cast<int>(hint);
    return search_instance(rules, conditions, instance, hint);
}

template <class Id>
BESET_OUTLINE void sort_calls(HookCalls<Id>& calls, std::uint32_t first) {
    calls.sort_from(first, [](const HookCall<Id>& call) {
        return std::int64_t{call.priority} * (std::int64_t{1} << 40) + (std::int64_t{call.node} << 8) + call.index;
    });
}

/// Whether the hook `row` of `instance` is selected. `changed` and `health_changed` are raised again by any later
/// change, so a hook on them whose guard fails now need not be queued.
template <class Context>
BESET_OUTLINE bool is_hook_selected(const Context& context, const Row& row, const Scene<IdOf<Context>>& scene,
                                    const Instance<IdOf<Context>>& instance, bool is_stopped) {
    const auto evaluation = make_context(scene, instance, row.slot);
    const int distance = scene.distance < 0 ? Context::System::vocabulary.reach : scene.distance;
    if (row.is_watcher && distance > find_child(context.rules().code[row.node], Op::watch_radius)[1].value)
        return false;
    return (!is_stopped || is_relentless(context.rules(), row.root, row.slot)) &&
           (!row.is_qualified || test_path(context, row, &Part::qualifier, evaluation)) &&
           (!is_change_event(row.event) || context.test_guards(context.rules().code[row.node], evaluation));
}

/// Appends the hooks of `scene.bearer` on `event` to `calls`, in order. With `is_watching`, the event is
/// `scene.other`'s.
template <class Context>
BESET_INLINE void collect_calls(Context& context, Event event, const Scene<IdOf<Context>>& scene,
                                HookCalls<IdOf<Context>>& calls, bool is_watching) {
    const Rules& rules = context.rules();
    const auto& creature = context.load(scene.bearer);
    const std::uint32_t first = calls.size();
    const bool is_stopped = (event != Event::died || is_watching) && !context.may(scene.bearer, Permit::hooks);
    const auto add_call = [&](const Row& row, const auto& instance, bool is_standing) BESET_INLINE_LAMBDA {
        if (row.event != event || row.is_watcher != is_watching || !(is_standing || instance.in_force(row.slot)))
            return;
        context.add_work(work_cost::step);
        if (row.precondition != 0 && is_change_event(event) &&
            compare_sheet<typename Context::System>(rules.code + row.precondition, creature) == false)
            return;
        if (BESET_UNLIKELY(is_stopped || is_watching || row.is_qualified || is_change_event(event)) &&
            !is_hook_selected(context, row, scene, instance, is_stopped))
            return;
        const auto index = static_cast<std::uint8_t>(is_standing ? 0 : &instance - creature.conditions.begin());
        calls.emplace(instance, row.node, row.priority, row.root, row.owner, row.slot, index, row.each, row.is_guarded,
                      is_standing, row.has_costs);
    };
    // A standing rule cannot be relentless.
    for (std::uint32_t next = is_stopped ? 0 : rules.standing_hooks[index_of(event) % 64]; next != 0;
         next = rules.rows[next - 1].next_hook)
        add_call(rules.rows[next - 1], no_instance<IdOf<Context>>, true);
    for (const auto& instance : creature.conditions) {
        const ConditionInfo& source = rules[instance.id()];
        if (((source.masks.events | source.watched_events) & get_event_bits(event)) == 0) [[likely]]
            continue;
        for (const Row& row : std::span{rules.rows + source.first_row[index_of(QueryKind::event)],
                                        rules.rows + source.first_row[query_kind_count]})
            add_call(row, instance, false);
    }
    if (calls.size() - first > 1) sort_calls(calls, first);
}

/// `collect_calls`, for the paths that are too rare to inline it.
template <class Context>
BESET_OUTLINE void list_calls(Context& context, Event event, const Scene<IdOf<Context>>& scene,
                              HookCalls<IdOf<Context>>& calls, bool is_watching) {
    collect_calls(context, event, scene, calls, is_watching);
}

/// The other creatures that may watch `event` of `scene.bearer`, in the order of their ids.
template <class Context>
BESET_OUTLINE IdList<IdOf<Context>> list_watchers(const Context& context, Event event,
                                                  const Scene<IdOf<Context>>& scene) {
    const Rules& rules = context.rules();
    const IdOf<Context> id = scene.bearer;
    const bool is_standing = (rules.standing_watched_events & get_event_bits(event)) != 0;
    IdList<IdOf<Context>> watchers = list_neighbours(context, is_standing ? Population::everyone : Population::watchers,
                                                     {id}, rules.watch_radii[index_of(event) % 64]);
    // A request may give a distance to the other creature that is less than the world's.
    if (scene.other && context.world().contains(*scene.other) && !watchers.contains(*scene.other)) {
        watchers.push_back(*scene.other);
        sort_ids(watchers);
    }
    const auto is_uninvolved = [&](IdOf<Context> watcher) {
        return watcher == id ||
               (!is_standing && (context.conditions(watcher).cache.watched_events & get_event_bits(event)) == 0);
    };
    watchers.resize(
        static_cast<std::size_t>(std::remove_if(watchers.begin(), watchers.end(), is_uninvolved) - watchers.begin()));
    return watchers;
}

template <class Context>
BESET_INLINE bool is_watched(const Context& context, Event event) {
    return BESET_UNLIKELY((context.watched_events & get_event_bits(event)) != 0);
}

/// Whether `call` is still in force and its guards hold. Updates the instance of `frame`.
template <class Context>
BESET_INLINE bool is_hook_runnable(const Context& context, Event event, const HookCall<IdOf<Context>>& call,
                                   Frame<IdOf<Context>>& frame) {
    const IdOf<Context> id = frame.scene.bearer;
    const auto& conditions = context.conditions(id);
    if (!call.is_detached) {
        const int index = find_instance(context.rules(), conditions, call.instance, call.index);
        if (index < 0) return false;
        frame.index = static_cast<unsigned>(index);
        frame.instance = conditions[frame.index];
        if (!frame.instance.in_force(call.slot)) return false;
    }
    if (!context.may(id, Permit::hooks)) [[unlikely]] {
        // `removed` and `ended` hooks of the living run even while `Permit::hooks` is forbidden.
        const bool is_exempt = (event == Event::died && conditions.dead) || event == Event::was_hit ||
                               event == Event::was_missed ||
                               ((event == Event::removed || event == Event::ended) && !conditions.dead);
        if (!is_exempt && !is_relentless(context.rules(), call.root, call.slot)) return false;
    }
    return (!call.is_guarded || context.test_guards(context.rules().code[call.node], frame.get_context(id))) &&
           (!BESET_UNLIKELY(call.has_costs) || can_pay_for_hook(context, call, frame));
}

/// A hook runs once for an instance however many paths lead to it. Unless it says `each`, it runs only for the
/// strongest instance of each tag.
template <class Context>
BESET_OUTLINE bool is_superseded(const Context& context, Event event, std::span<const HookCall<IdOf<Context>>> calls,
                                 std::size_t index, const Frame<IdOf<Context>>& frame) {
    const auto& call = calls[index];
    for (std::size_t rival_index = 0; rival_index < calls.size(); ++rival_index) {
        const auto& rival = calls[rival_index];
        if (rival_index == index || rival.node != call.node || rival.instance.tag != call.instance.tag) continue;
        if (rival.has_run && (!call.each || rival.index == call.index)) return true;
        if (call.each || rival_index < index || !is_stronger(rival.instance, call.instance)) continue;
        Frame rival_frame{frame.scene, rival.instance, frame.name, rival.slot};
        rival_frame.registers = frame.registers;
        if (is_hook_runnable(context, event, rival, rival_frame)) return true;
    }
    return false;
}

/// Runs `calls[index]`. The hook reads `phase.amount` and `phase.outcome`; if `is_before`, it may change `phase`.
/// `calls` is not read once the steps have begun, so they may grow its list.
template <class Context>
BESET_INLINE void run_hook(Context& context, Event event, std::span<HookCall<IdOf<Context>>> calls, std::size_t index,
                           const Scene<IdOf<Context>>& scene, Phase& phase, bool is_before) {
    auto& call = calls[index];
    const Rules& rules = context.rules();
    const ConditionInfo& info = rules[call.owner];
    Frame frame{scene, call.instance, info.name, call.slot};
    frame.root = call.root;
    frame.index = call.index;
    frame.reads_totals = (info.reads & Reads::total) != 0;
    frame.registers.amount = phase.amount;
    frame.registers.outcome = phase.outcome;
    if (scene.flags.has(Flag::from_attack))
        frame.registers.outcome = {.success = true, .critical = scene.flags.has(Flag::critical_hit)};
    if (is_before) frame.phase = &phase;
    context.charge_work(std::ssize(calls));
    if (!is_hook_runnable(context, event, call, frame) ||
        (calls.size() > 1 && is_superseded(context, event, calls, index, frame)))
        return;

    call.has_run = true;
    context.queue.last_hook_name = info.name;
    context.queue.last_hook_event = event;
    if (++context.queue.hook_count > max_cascade)
        return context.fail(Errc::cascade,
                            {"hook limit of ", std::to_string(max_cascade), " exceeded; the last hook was '", info.name,
                             "' on event '", rules.vocabulary->name_of(event), "'"});
    const ScopedValue cause{context.cause, {Reason::hook, event, call.slot, call.root}};
    const Node& hook = rules.code[call.node];
    if (BESET_UNLIKELY(call.has_costs) && !pay_for_hook(context, hook, call.owner, frame)) return;
    run_steps(context, hook, frame);
    if (phase.kind == Phase::Kind::after_dice) return finish_revision(context, phase);
    if (!is_before || frame.registers.amount == phase.amount) return;
    if ((get_info(event, *rules.vocabulary).writes & Writes::amount) == 0) return;
    context.record({.what = Happened::adjusted,
                    .who = scene.bearer,
                    .condition = scene.applying,
                    .amount = frame.registers.amount,
                    .text = rules.vocabulary->name_of(event),
                    .rolled = phase.amount});
    phase.amount = frame.registers.amount;
}

/// Runs the jobs from `first_job` on, and all that they queue. The earlier ones stay queued.
template <class Context>
BESET_OUTLINE void run_jobs(Context& context, std::uint32_t first_job) {
    auto& queue = context.queue;
    const ScopedValue dealer{queue.dealer, {}};
    for (std::uint32_t next = first_job; next < queue.jobs.size() && !context.failed(); ++next) {
        auto job = queue.jobs[next];  // A copy, because running it may move the queue.
        job.scene.args = &job.args;
        queue.dealer = job.dealer;
        if (job.kind != JobKind::event) run_update_job(context, job.kind, job.scene.bearer);
        Phase values{job.amount, job.outcome};
        for (std::uint32_t index = 0, count = job.last_call - job.first_call; index < count && !context.failed();
             ++index)
            run_hook(context, job.event, {&queue.calls[job.first_call], count}, index, job.scene, values, false);
    }
    queue.jobs.resize(first_job);
    if (first_job != 0) return;
    queue.calls.clear();
    queue.hook_count = 0;
}

/// Runs the queue, first in, first out, until it is empty.
template <class Context>
BESET_INLINE void run_queued_hooks(Context& context) {
    if (!context.queue.jobs.empty()) run_jobs(context, 0);
}

/// Queues the calls from `first_call` on, if there are any, as one event.
template <class Context>
BESET_INLINE void queue_event(Context& context, Event event, const Scene<IdOf<Context>>& scene,
                              std::uint32_t first_call, int amount, const Outcome& outcome) {
    auto& queue = context.queue;
    if (queue.calls.size() != first_call)
        queue.jobs.emplace(JobKind::event, event, scene, queue.dealer, amount, first_call, queue.calls.size(), outcome,
                           *scene.args);
}

template <class Context>
BESET_OUTLINE void queue_watchers(Context& context, Event event, const Scene<IdOf<Context>>& scene, int amount,
                                  const Outcome& outcome) {
    for (const IdOf<Context> watcher : list_watchers(context, event, scene)) {
        const auto watcher_scene = make_watcher_scene(context, watcher, scene, context.move_end);
        const std::uint32_t first_call = context.queue.calls.size();
        list_calls(context, event, watcher_scene, context.queue.calls, true);
        queue_event(context, event, watcher_scene, first_call, amount, outcome);
    }
}

template <class Context>
BESET_OUTLINE void queue_hooks(Context& context, Event event, const Scene<IdOf<Context>>& scene, int amount = 0,
                               const Outcome& outcome = no_registers.outcome) {
    const std::uint32_t first_call = context.queue.calls.size();
    collect_calls(context, event, scene, context.queue.calls, false);
    queue_event(context, event, scene, first_call, amount, outcome);
    if (is_watched(context, event)) queue_watchers(context, event, scene, amount, outcome);
}

/// Queues the hooks of `scene.bearer` on `event`.
template <class Context>
BESET_INLINE void raise_event(Context& context, Event event, const Scene<IdOf<Context>>& scene, int amount = 0) {
    if (has_listener(context, scene.bearer, event)) queue_hooks(context, event, scene, amount);
}

/// Queues the hooks that `condition` has on an event of `EventKind::own`. `call` gives their instance.
template <class Context>
BESET_OUTLINE void raise_own_event(Context& context, Event event, IdOf<Context> id, ConditionId condition,
                                   HookCall<IdOf<Context>> call, int amount) {
    const std::uint32_t first_call = context.queue.calls.size();
    for (const std::uint32_t node : context.rules().get_clauses(condition)) {
        const Node& clause = context.rules().code[node];
        if (clause.op == Op::hook ? clause.value != index_of(event)
                                  : clause.op != Op::inflicts || event != Event::onset)
            continue;
        const Node* priority = find_child(clause, Op::priority);
        call.node = node;
        call.priority = priority != nullptr ? get_priority(*priority) : std::int16_t{0};
        call.has_costs = find_child(clause, Op::choice) != nullptr || find_child(clause, Op::pays) != nullptr ||
                         find_child(clause, Op::with_uses) != nullptr;
        context.queue.calls.push_back(call);
    }
    sort_calls(context.queue.calls, first_call);
    Scene<IdOf<Context>> scene = make_pair_scene(context, id, call.instance.from());
    if (const Reason reason = context.cause.reason; event == Event::removed)
        scene.flags.set(Flag::by_expiry, reason == Reason::clock || reason == Reason::combat_end)
            .set(Flag::save_made, reason == Reason::repeat_save)
            .set(Flag::by_concentration, reason == Reason::concentration);
    queue_event(context, event, scene, first_call, amount, {});
}

template <class Context>
BESET_OUTLINE void queue_update(Context& context, JobKind kind, IdOf<Context> id) {
    context.charge_work(work_cost::step);
    context.queue.jobs.emplace(kind, Event{}, Scene<IdOf<Context>>{id}, context.queue.dealer, 0, 0U, 0U, Outcome{},
                               Args{});
}

/// Runs the hooks of `scene.bearer` on `event` now. With a `phase` they stop at a cancellation, which gives false;
/// without one the queue is emptied after each.
template <class Context>
BESET_OUTLINE bool dispatch_to_bearer(Context& context, Event event, const Scene<IdOf<Context>>& scene, Phase* phase,
                                      bool is_watching = false) {
    HookCalls<IdOf<Context>> calls;
    collect_calls(context, event, scene, calls, is_watching);
    if (context.queue.phase_depth == max_phase_depth) [[unlikely]]
        context.fail(make_nesting_error("hooks on event", context.rules().vocabulary->name_of(event)));
    const ScopedValue depth{context.queue.phase_depth, context.queue.phase_depth + 1};
    Phase& values = phase != nullptr ? *phase : context.queue.no_phase;
    for (std::uint32_t index = 0; index < calls.size() && !context.failed() && !values.cancelled; ++index) {
        run_hook(context, event, {calls.begin(), calls.end()}, index, scene, values, phase != nullptr);
        if (phase != nullptr) continue;
        run_queued_hooks(context);
        context.queue.hook_count = 0;
    }
    return !context.failed() && !values.cancelled;
}

/// As `dispatch_to_bearer`, for each creature that watches `scene.bearer`.
template <class Context>
BESET_OUTLINE bool dispatch_to_watchers(Context& context, Event event, const Scene<IdOf<Context>>& scene,
                                        Phase* phase) {
    const std::optional<Coordinates> move_end = context.move_end;
    for (const IdOf<Context> watcher : list_watchers(context, event, scene)) {
        if (!dispatch_to_bearer(context, event, make_watcher_scene(context, watcher, scene, move_end), phase, true))
            return false;
    }
    return true;
}

/// Runs the hooks of `scene.bearer`, and then those of its watchers.
template <class Context>
BESET_INLINE bool dispatch_event(Context& context, Event event, const Scene<IdOf<Context>>& scene, Phase* phase) {
    return dispatch_to_bearer(context, event, scene, phase) &&
           (!is_watched(context, event) || dispatch_to_watchers(context, event, scene, phase));
}

/// False if it was cancelled.
template <class Context>
BESET_INLINE bool run_before_phase(Context& context, Event event, const Scene<IdOf<Context>>& scene, Phase& phase) {
    return !has_listener(context, scene.bearer, event) || dispatch_event(context, event, scene, &phase);
}

/// For an event of `EventKind::immediate`.
template <class Context>
BESET_INLINE void run_immediate_event(Context& context, Event event, IdOf<Context> id, Flags flags = {},
                                      const Args& args = no_args) {
    if (has_listener(context, id, event))
        dispatch_event(context, event, {.bearer = id, .args = &args, .flags = flags | Flag::adjacent}, nullptr);
}

}  // namespace beset::detail
