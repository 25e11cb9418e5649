// The points at which odds and simulation observe or steer a command. In any other command they do nothing.
#pragma once

#include <beset/play/scene.hpp>

namespace beset::detail {

/// What has happened to one creature, beyond its state.
struct CreatureTally {
    std::int64_t dealt = 0;
    std::int64_t taken = 0;
    bool was_down = false;  ///< It has been dead or without health. While it still is, this may be false.

    friend bool operator==(const CreatureTally&, const CreatureTally&) = default;
};

/// Damage with no other creature counts for its origin, such as the source of the condition that deals it.
template <class Context, class Id>
BESET_INLINE void tally_damage(const Context& context, const Scene<Id>& scene, int amount) {
    CreatureTally* const tallies = context.tallies;
    if (tallies == nullptr) return;
    tallies[label(scene.bearer)].taken += amount;
    if (scene.other) [[likely]]
        tallies[label(*scene.other)].dealt += amount;
    else if (scene.origin)
        tallies[label(*scene.origin)].dealt += amount;
}

/// Call it before `id` may regain health, and after its conditions have changed, since health may depend on them.
template <class Context, class Id>
BESET_INLINE void tally_health(const Context& context, Id id) {
    if (context.tallies != nullptr && Context::System::health(context, id) <= 0)
        context.tallies[label(id)].was_down = true;
}

/// False if this replay of exact odds leaves out `id`, one of several targets that are resolved in turn.
template <class Context, class Id>
BESET_INLINE bool is_target_resolved([[maybe_unused]] Context& context, [[maybe_unused]] Id id) {
    if constexpr (requires { context.transaction.target_filter; })
        return context.transaction.is_target_resolved(context, id);
    else
        return true;
}

/// Call it as a roll of a traced command begins. Previews see only those that are not inside a phase of another event.
template <class Context, class Id>
BESET_INLINE void observe_roll([[maybe_unused]] Context& context, [[maybe_unused]] const Scene<Id>& scene,
                               [[maybe_unused]] const Roll<Id>& request) {
    if constexpr (requires { context.transaction.observer; }) {
        if (context.transaction.observer != nullptr && context.queue.phase_depth == 0)
            context.transaction.observer->begin_roll(context, scene, request);
    }
}

/// Call it once the result of that roll counts.
template <class Context>
BESET_INLINE void observe_outcome([[maybe_unused]] Context& context, [[maybe_unused]] const Outcome& outcome) {
    if constexpr (requires { context.transaction.observer; }) {
        if (context.transaction.observer != nullptr && context.queue.phase_depth == 0)
            context.transaction.observer->end_roll(outcome);
    }
}

/// Runs `throw_and_revise`, which sets `outcome`. Exact odds merge the paths through it that have equal effects.
template <class Context, class Function>
BESET_INLINE void run_revisable_roll([[maybe_unused]] Context& context, [[maybe_unused]] Outcome& outcome,
                                     [[maybe_unused]] bool is_revisable, [[maybe_unused]] bool is_total_read,
                                     Function throw_and_revise) {
    if constexpr (requires { context.transaction.revision_merger; }) {
        if (is_revisable)
            return context.transaction.revision_merger.merge(context, outcome, is_total_read, throw_and_revise);
    }
    throw_and_revise();
}

}  // namespace beset::detail
