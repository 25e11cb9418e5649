// What follows from a change to a creature, at once: its cache, onsets and endings, the system's own numbers, and each
// predicate whose read set intersects the change mask.
#pragma once

#include <beset/detail/engine/cache_builder.hpp>
#include <beset/detail/engine/creature_store.hpp>

namespace beset::detail {

/// Updates which auras and zones `id` is in, and who is in its own: see auras.hpp.
template <class Context>
void review_auras(Context& context, IdOf<Context> id, bool is_moving);
template <class Context>
void update_emission(Context& context, IdOf<Context> id);

/// Whether every `only_if` or `lasts_while` of an instance holds, or any `derived`, as `kind` says. The other creature
/// of `scene` is its source.
template <class System, class View>
BESET_INLINE bool test_clauses(const Evaluator<System, View>& evaluator, Op kind, const Scene<IdOf<View>>& scene,
                               const Instance<IdOf<View>>& instance) {
    const bool needs_any = kind == Op::derived;
    for (const std::uint32_t node : evaluator.rules().get_clauses(instance.id())) {
        const Node* clause = evaluator.rules().code + node;
        if (clause->op == kind && (evaluator.evaluate(clause + 1, make_context(scene, instance)) != 0) == needs_any)
            return needs_any;
    }
    return !needs_any;
}

/// `condition` came into force if `is_present`, and otherwise went out of it.
template <class Context>
void raise_presence_event(Context& context, IdOf<Context> id, ConditionId condition, bool is_present) {
    const Rules& rules = context.rules();
    if (!is_present && condition == rules.sustaining) queue_update(context, JobKind::check_concentration, id);
    const Event event = is_present ? Event::onset : Event::ended;
    if (!has_bit(rules[condition].own_events, index_of(event))) return;
    HookCall<IdOf<Context>> call{{}, 0, 0, condition, condition, 0, 0, true, true, true};
    if (const auto* instance = is_present ? find_strongest(rules, context.conditions(id), condition) : nullptr) {
        const auto slot = static_cast<std::uint8_t>(find_part(rules, *instance, condition));
        call = {*instance, 0, 0, instance->id(), condition, slot, 0, true, true, false};
    }
    raise_own_event(context, event, id, condition, call, 0);
}

/// Raises the onsets and endings since `context.erased_conditions`, in definition order.
template <class Context>
BESET_OUTLINE void raise_presence_events(Context& context, IdOf<Context> id) {
    SmallList<ConditionId, 8>& previous = context.erased_conditions;
    SmallList<ConditionId, 8> present;
    for (const auto& instance : context.conditions(id)) list_watched_parts(context.rules(), instance, present);
    SmallList<ConditionId, 8> changed;
    for (const ConditionId condition : previous) {
        if (!present.contains(condition)) changed.push_back(condition);
    }
    for (const ConditionId condition : present) {
        if (!previous.contains(condition)) changed.push_back(condition);
    }
    previous.clear();
    changed.sort_from(0, [](ConditionId condition) { return condition; });
    for (const ConditionId condition : changed)
        raise_presence_event(context, id, condition, present.contains(condition));
}

template <class Context>
BESET_OUTLINE void rebuild_cache(Context& context, IdOf<Context> id, bool is_sum_stale = true) {
    auto& conditions = context.edit(id).conditions;
    if ((conditions.cache.flags & CacheFlags::watched_part) != 0) {
        for (const auto& instance : conditions)
            list_watched_parts(context.rules(), instance, context.erased_conditions);
    }
    const std::uint64_t watched_events = conditions.cache.watched_events;
    build_cache(context, id, conditions, is_sum_stale);
    if (conditions.cache.watched_events != watched_events) [[unlikely]] {
        context.watched_events |= conditions.cache.watched_events;
        context.transaction.update_indexes(id);
    }
    if ((conditions.cache.flags & CacheFlags::watched_part) != 0 || !context.erased_conditions.empty())
        raise_presence_events(context, id);
}

/// Rebuilds the cache of a creature whose instances are as they were. True if a gate opened or closed.
template <class Context>
BESET_OUTLINE bool update_gates(Context& context, IdOf<Context> id) {
    SmallList<std::uint32_t, default_capacity> previous_parts;
    for (const auto& instance : context.conditions(id)) previous_parts.push_back(instance.parts);
    rebuild_cache(context, id);
    return !std::equal(previous_parts.begin(), previous_parts.end(), context.conditions(id).begin(),
                       [](std::uint32_t parts, const auto& instance) { return parts == instance.parts; });
}

/// Erases the instances whose `lasts_while` fails.
template <class Context>
[[nodiscard]] BESET_OUTLINE Reads::Mask remove_invalid_instances(Context& context, IdOf<Context> id) {
    // All are tested before any is erased, because erasing leaves the cache stale.
    SmallList<bool, default_capacity> is_invalid;
    for (const auto& instance : context.conditions(id))
        is_invalid.push_back(
            context.rules()[instance.id()].masks.duration_reads != 0 &&
            !test_clauses(context, Op::lasts_while, make_pair_scene(context, id, instance.from()), instance));
    const bool* next = is_invalid.begin();
    return erase_instances_if(context, id, Reason::lapsed, [&](const auto& /*instance*/) { return *next++; });
}

/// The index of the instance of `condition` that its `derived` test put there, or the number of instances.
template <class Id, unsigned Capacity>
BESET_INLINE unsigned find_derived_instance(const Conditions<Id, Capacity>& conditions, ConditionId condition) {
    unsigned index = conditions.cache.may_have(condition) ? 0 : conditions.size();
    while (index < conditions.size() &&
           (conditions[index].id() != condition || conditions[index].derived == 0 || conditions[index].kind_index != 0))
        ++index;
    return index;
}

/// Makes the instance of a derived condition, which is at `index` if there is one, agree with its test. `is_expected`
/// is the result of that, if it is known.
template <class Context>
[[nodiscard]] BESET_OUTLINE Reads::Mask toggle_derived_instance(Context& context, IdOf<Context> id,
                                                                ConditionId condition, unsigned index,
                                                                std::optional<bool> is_expected) {
    const Rules& rules = context.rules();
    auto instance = make_blank_instance<IdOf<Context>>(rules, condition);
    instance.derived = 1;
    if (!is_expected) is_expected = test_clauses(context, Op::derived, Scene<IdOf<Context>>{id}, instance);
    if (*is_expected == (index < context.conditions(id).size())) return Change::none;
    const ScopedValue cause{context.cause, {Reason::derived}};
    const Reads::Mask change =
        *is_expected ? store_instance(context, id, instance, index) : erase_instance(context, id, index);
    // The tests after this one have still to be evaluated.
    return condition == rules.derived[rules.derived_count - 1] ? change : Change::everything;
}

/// Adds or erases the first derived condition that disagrees with its test.
template <class Context>
[[nodiscard]] BESET_OUTLINE Reads::Mask update_derived_instance(Context& context, IdOf<Context> id) {
    const Rules& rules = context.rules();
    const auto& creature = context.load(id);
    context.add_work(rules.derived_count);
    for (const ConditionId condition : std::span{rules.derived, rules.derived_count}) {
        const std::uint32_t comparison = rules[condition].derived_comparison;
        const std::optional<bool> is_expected =
            comparison != 0 ? compare_sheet<typename Context::System>(rules.code + comparison, creature) : std::nullopt;
        const unsigned index = find_derived_instance(creature.conditions, condition);
        if (is_expected == (index < creature.conditions.size())) continue;
        if (const Reads::Mask change = toggle_derived_instance(context, id, condition, index, is_expected))
            return change;
    }
    return Change::none;
}

/// Evaluates the predicates that `change` affects, until one changes the instances.
template <class Context>
[[nodiscard]] BESET_INLINE Reads::Mask review_predicates(Context& context, IdOf<Context> id, Reads::Mask change) {
    const CreatureCache& cache = context.conditions(id).cache;
    if ((cache.duration_reads & change) != 0 && remove_invalid_instances(context, id) != Change::none)
        return Change::everything;
    return (cache.derived_reads & change) != 0 ? update_derived_instance(context, id) : Change::none;
}

/// Queues a review of the creatures whose predicates may read `id`.
template <class Context>
BESET_OUTLINE void queue_dependent_reviews(Context& context, IdOf<Context> id) {
    if (context.rules().follows_sources) {
        // The flag is stale if a failure emptied the queue.
        if (std::exchange(context.queue.has_review_of_everyone, true) && !context.queue.jobs.empty()) return;
        return queue_update(context, JobKind::review_everyone, id);
    }
    context.transaction.visit_dependents(id, [&](IdOf<Context> bearer) {
        context.add_work(1);
        for (const auto& instance : context.conditions(bearer)) {
            if ((context.rules()[instance.id()].masks.duration_reads & Reads::source_state) == 0) continue;
            queue_update(context, JobKind::review, bearer);
            break;
        }
        return false;
    });
}

/// A review sees all that changes before it runs, so whether it is queued must not depend on the filters of a cache.
template <class Context>
BESET_OUTLINE void queue_aura_review(Context& context, IdOf<Context> id) {
    const auto& conditions = context.conditions(id);
    const bool was_emitting = conditions.emission.radius >= 0;
    update_emission(context, id);
    const auto is_involved = [&](const auto& instance) {
        return instance.get_kind() == InstanceKind::aura ||
               (context.rules()[instance.id()].masks.flags & CacheFlags::emitter) != 0;
    };
    if (was_emitting || context.world().has_emitters() ||
        ((conditions.cache.flags & (CacheFlags::emitter | CacheFlags::in_aura)) != 0 &&
         std::any_of(conditions.begin(), conditions.end(), is_involved)))
        queue_update(context, JobKind::review_auras, id);
}

/// Whether a standing hook on `changed` has a precondition that the sheet of `id` may pass.
template <class Context>
BESET_INLINE bool passes_change_comparison(const Context& context, IdOf<Context> id) {
    const Rules& rules = context.rules();
    if (!rules.has_change_comparisons) return false;
    for (std::uint32_t next = rules.standing_hooks[index_of(Event::changed)]; next != 0;
         next = rules.rows[next - 1].next_hook) {
        const std::uint32_t precondition = rules.rows[next - 1].precondition;
        if (precondition != 0 &&
            compare_sheet<typename Context::System>(rules.code + precondition, context.load(id)) != false)
            return true;
    }
    return false;
}

/// Updates the cache after `change`, and returns it with what follows from that.
template <class Context>
BESET_INLINE Reads::Mask update_cache(Context& context, IdOf<Context> id, Reads::Mask change) {
    const CreatureCache& cache = context.conditions(id).cache;
    if ((change & Reads::conditions) == 0)
        return (cache.gate_reads & change) != 0 && update_gates(context, id) ? Change::everything : change;
    const std::uint64_t previous_stats = cache.stats;
    rebuild_cache(context, id, (change & Reads::instance_value) != 0);
    return ((previous_stats | cache.stats) & context.rules().predicate_stats) != 0 ? change | Reads::stat_effects
                                                                                   : change;
}

/// `is_sheet_edited` says that a step or the host wrote the sheet, so that the system must settle it.
template <class Context>
BESET_OUTLINE void propagate_change(Context& context, IdOf<Context> id, Reads::Mask change,
                                    bool is_sheet_edited = false) {
    Reads::Mask all_changes = Change::none;
    bool has_system_edited = false;
    const bool is_sheet_replaced = is_sheet_edited;
    for (unsigned pass = 0; change != Change::none && !context.failed(); ++pass) {
        if (pass > 4 * Context::Component::capacity) [[unlikely]]
            context.fail(Errc::cascade, {"a derived condition never settles: whether it holds depends on itself"});
        context.charge_work(work_cost::step + context.conditions(id).size());
        change = update_cache(context, id, change);
        is_sheet_edited =
            ((change & Reads::conditions) != 0 || is_sheet_edited) && Context::System::settle(context.for_system(), id);
        has_system_edited |= is_sheet_edited;
        if (is_sheet_edited) change |= Change::sheet;
        all_changes |= change;
        const Reads::Mask result = review_predicates(context, id, change);
        change = is_sheet_edited ? result | Change::sheet : result;
    }
    ++context.change_count;
    tally_health(context, id);
    if (has_system_edited) raise_event(context, Event::health_changed, {id});
    if ((all_changes & Reads::conditions) != 0 &&
        (has_listener(context, id, Event::changed) || passes_change_comparison(context, id)))
        queue_hooks(context, Event::changed, {id});
    const bool is_visible = (all_changes & (Reads::conditions | context.rules().remote_reads)) != 0;
    if (BESET_UNLIKELY(context.rules().has_auras) && (is_visible || is_sheet_replaced)) queue_aura_review(context, id);
    if ((context.world().may_have_dependents(context.conditions(id)) || context.rules().follows_sources) &&
        (is_visible || context.rules().follows_turns))
        queue_dependent_reviews(context, id);
}

/// Brings up to date all that `change` to `id` affects.
template <class Context>
BESET_INLINE void update_derived_state(Context& context, IdOf<Context> id, Reads::Mask change = Change::everything) {
    const CreatureCache& cache = context.conditions(id).cache;
    const Reads::Mask reads = cache.gate_reads | cache.duration_reads | context.rules().remote_reads;
    if (((Reads::conditions | reads) & change) == 0)
        change = (cache.derived_reads & change) != 0 ? update_derived_instance(context, id) : Change::none;
    if (change != Change::none) propagate_change(context, id, change);
}

/// After harm or healing; `replace_sheet` is for any other change to a sheet.
template <class Context>
BESET_INLINE void report_health_change(Context& context, IdOf<Context> id) {
    ++context.change_count;
    update_derived_state(context, id, Change::sheet);
    if (has_listener(context, id, Event::health_changed)) queue_hooks(context, Event::health_changed, {id});
}

template <class Context>
BESET_OUTLINE void replace_sheet(Context& context, IdOf<Context> id, const typename Context::System::Sheet& sheet,
                                 bool is_by_host) {
    tally_health(context, id);
    const auto previous = std::exchange(context.edit(id).sheet, sheet);
    Context::System::edited(context.for_system(), id, previous, is_by_host);
    propagate_change(context, id, is_by_host ? Change::everything : Change::sheet, true);
    raise_event(context, Event::health_changed, {id});
}

/// After a change to the turn or to a budget of `id`, in rules that are `follows_turns`.
template <class Context>
BESET_COLD void propagate_turn_change(Context& context, IdOf<Context> id) {
    propagate_change(context, id, Change::sheet);
    if (context.rules().has_auras) queue_aura_review(context, id);
}

/// After `id` has spent or regained some of its budget.
template <class Context>
BESET_INLINE void report_budget_change(Context& context, IdOf<Context> id) {
    if (context.rules().follows_turns) [[unlikely]]
        propagate_turn_change(context, id);
}

template <class Context>
BESET_COLD void update_everyone(Context& context) {
    context.transaction.each([&](IdOf<Context> id) { propagate_turn_change(context, id); });
    run_queued_hooks(context);
}

/// After the turn has passed, or combat has begun or ended.
template <class Context>
BESET_INLINE void report_turn_change(Context& context) {
    if (context.rules().follows_turns) update_everyone(context);
}

/// Ends all that `source` sustains.
template <class Context>
BESET_OUTLINE void end_sustained_instances(Context& context, IdOf<Context> source) {
    auto bearers = find_dependents(context, source);
    if (context.world().contains(source)) bearers.push_back(source);
    const auto is_sustained = [&](const auto& instance) {
        return instance.sustained != 0 && instance.source == source;
    };
    for (const IdOf<Context> bearer : bearers)
        update_derived_state(context, bearer, erase_instances_if(context, bearer, Reason::concentration, is_sustained));
}

/// False if nothing matched `selection`.
template <class Context>
BESET_OUTLINE bool remove_instances(Context& context, IdOf<Context> id, const Selection<IdOf<Context>>& selection) {
    Reads::Mask change = Change::none;
    take_selected(context, id, selection,
                  [&](unsigned index, int stacks) { change |= change_stacks(context, id, index, -stacks); });
    update_derived_state(context, id, change);
    return change != Change::none;
}

/// Concentration and what it sustains end with each other.
template <class Context>
void check_concentration(Context& context, IdOf<Context> source) {
    const ConditionId sustaining = context.rules().sustaining;
    if (!context.world().contains(source) || !context.has(source, sustaining))
        return end_sustained_instances(context, source);
    bool is_sustaining = false;
    const auto find_sustained = [&](IdOf<Context> bearer) {
        for (const auto& instance : context.conditions(bearer))
            is_sustaining |= instance.sustained != 0 && instance.source == source;
        return is_sustaining;
    };
    if (!find_sustained(source)) context.transaction.visit_dependents(source, find_sustained);
    const ScopedValue cause{context.cause, {Reason::concentration}};
    if (!is_sustaining) remove_instances(context, source, {sustaining});
}

template <class Context>
BESET_COLD void run_update_job(Context& context, JobKind kind, IdOf<Context> id) {
    if (kind == JobKind::check_concentration) return check_concentration(context, id);
    if (kind == JobKind::review_auras) return review_auras(context, id, false);
    if (kind == JobKind::review) {
        if (context.world().contains(id))
            update_derived_state(context, id, review_predicates(context, id, Change::everything));
        return;
    }
    // A change can pass through any number of creatures whose own instances stay as they are.
    context.queue.has_review_of_everyone = false;
    context.transaction.each([&](IdOf<Context> each_id) {
        context.charge_work(1 + context.conditions(each_id).size());
        if (context.failed()) return;
        if (context.rules().has_auras) queue_aura_review(context, each_id);
        const bool has_gate_moved = context.conditions(each_id).cache.gate_reads != 0 && update_gates(context, each_id);
        update_derived_state(
            context, each_id,
            has_gate_moved ? Change::everything : review_predicates(context, each_id, Change::everything));
    });
}

/// Builds the caches, and updates derived conditions, `lasts_while` and concentration, in a state that these rules may
/// not have produced; with `settles_sheets`, also every sheet. It runs no hooks, and discards those that it queues.
template <class Context>
BESET_COLD void reconcile_state(Context& context, bool settles_sheets) {
    using Id = IdOf<Context>;
    context.transaction.each([&](Id id) {
        build_cache(context, id, context.edit(id).conditions);
        context.transaction.update_indexes(id);
    });
    if (context.rules().has_auras) context.transaction.each([&](Id id) { update_emission(context, id); });
    // A gate may have read the cache of a creature that had none yet.
    if (context.rules().follows_sources) context.transaction.each([&](Id id) { rebuild_cache(context, id); });
    context.transaction.each([&](Id id) {
        context.reset_counters();  // The work limit applies to each creature, as it did when each was added.
        // Derived conditions come first, because a `lasts_while` may read them. `propagate_change` reports a cycle.
        unsigned change_count = 0;
        for (;
             change_count < 4 * context.conditions(id).capacity && update_derived_instance(context, id) != Change::none;
             ++change_count)
            rebuild_cache(context, id);
        if (change_count != 0 || settles_sheets) update_derived_state(context, id);
        queue_update(context, JobKind::review, id);
        if (context.rules().has_auras) queue_update(context, JobKind::review_auras, id);
    });
    auto& jobs = context.queue.jobs;
    for (std::uint32_t next = 0; next < jobs.size() && !context.failed(); ++next) {
        context.reset_counters();
        if (jobs[next].kind != JobKind::event) run_update_job(context, jobs[next].kind, jobs[next].scene.bearer);
    }
    jobs.clear();
    context.queue.calls.clear();
}

}  // namespace beset::detail
