// All that a system may call while a command runs.
#pragma once

#include <beset/play/evaluator.hpp>

namespace beset {

/// What a system's functions get as `run`: the queries of `Evaluator`, and these. `Context` derives from it, and the
/// components in detail/engine are found through that type.
template <GameSystem System, WorldView View, class Context>
class SystemContext : public Evaluator<System, View> {
public:
    /// The world's type of creature id.
    using Id = typename View::Id;
    using Evaluator<System, View>::Evaluator;

    /// The creature, for writing. The change is rolled back if the command fails.
    [[nodiscard]] BESET_INLINE auto& edit(Id id) {
        get_context().transaction.prepare_edit(id);
        return const_cast<std::remove_cvref_t<decltype(this->load(id))>&>(this->load(id));
    }

    /// The total. If the random source has no answer, the command fails and this is zero.
    BESET_INLINE int throw_dice(const RollRequest& request) { return get_context().random.roll(request, *this); }

    /// Queues the hooks of `scene.bearer` on `event`.
    BESET_INLINE void raise(Event event, const Scene<Id>& scene, int amount = 0) {
        raise_event(get_context(), event, scene, amount);
    }

    /// Runs the hooks of `scene.bearer` on a before phase now. False if one cancelled it.
    BESET_INLINE bool before(Event event, const Scene<Id>& scene, Phase& phase) {
        return run_before_phase(get_context(), event, scene, phase);
    }

    /// Call it after `harm` has changed the sheet of `id`.
    BESET_INLINE void health_changed(Id id) { report_health_change(get_context(), id); }

    /// Makes a roll with all its effects and hooks. `needs_total` says that the caller reads the total.
    Outcome roll(const Roll<Id>& request, int modifier = 0, bool needs_total = false) {
        return resolve_roll(get_context(), request, detail::make_roll_scene(*this, request), modifier, needs_total);
    }

    /// For a wrapper of a system, such as the one that exact odds use.
    [[nodiscard]] auto& get_transaction() { return get_context().transaction; }
    /// Internal: whether a hook is waiting to run.
    [[nodiscard]] bool has_queued_jobs() { return !get_context().queue.jobs.empty(); }

private:
    BESET_INLINE Context& get_context() { return static_cast<Context&>(*this); }
};

}  // namespace beset
