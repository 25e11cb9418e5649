// The state of one running command, which the engine's components take by reference.
#pragma once

#include <beset/detail/engine/analysis_hooks.hpp>
#include <beset/detail/engine/random_source.hpp>
#include <beset/play/requests.hpp>
#include <beset/play/system_context.hpp>
#include <beset/play/trace.hpp>

namespace beset::detail {

/// A pending hook call. `instance` is a copy made when the event was raised.
template <class Id>
struct HookCall {
    Instance<Id> instance;
    std::uint32_t node;
    std::int16_t priority;
    ConditionId root;
    ConditionId owner;  ///< The part `slot` of `root`, which defines the hook.
    std::uint8_t slot;
    std::uint8_t index;  ///< Of the instance, when the event was raised.
    bool each;
    bool is_guarded;
    bool is_detached;        ///< It runs on the copy: the instance has ended, or it is a standing rule's.
    bool has_costs = false;  ///< It spends something, or is a choice.
    bool has_run = false;
};

template <class Id>
using HookCalls = SmallList<HookCall<Id>, 8>;

enum class JobKind : std::uint8_t { event, review, review_everyone, check_concentration, review_auras };

/// Queued work: an event with its hooks, or an update of `scene.bearer` after a change to another creature.
template <class Id>
struct Job {
    JobKind kind;
    Event event;
    Scene<Id> scene;
    std::optional<Id> dealer;
    int amount;
    std::uint32_t first_call;
    std::uint32_t last_call;
    Outcome outcome;
    Args args;
};

/// The state of the event dispatcher.
template <class Id>
struct EventQueue {
    SmallList<Job<Id>, 8> jobs;
    HookCalls<Id> calls;
    std::optional<Id> dealer;  ///< Whose damage led to what is running.
    Phase no_phase;            ///< What the hooks on an immediate event read. They never write it.
    int phase_depth = 0;
    int hook_count = 0;  ///< Since the queue was last empty.
    bool has_review_of_everyone = false;
    Event last_hook_event = {};
    const char* last_hook_name = nullptr;
};

/// The components trust their arguments, which `Commands` validates. They change the transaction at once and queue the
/// hooks that listen, which `run_queued_hooks` runs. After `failed`, the transaction must be rolled back.
template <GameSystem S, class TransactionType>
struct CommandContext : SystemContext<S, typename TransactionType::View, CommandContext<S, TransactionType>> {
    using System = S;
    using Transaction = TransactionType;
    using Id = typename Transaction::View::Id;
    using SystemInterface = SystemContext<S, typename Transaction::View, CommandContext>;

    /// Borrows all its arguments.
    template <Chance C, Trace<Id> T>
    CommandContext(const Rules& rules, Transaction& target, C& chance, T& trace)
        : SystemInterface{rules, target.view()},
          transaction{target},
          random{chance},
          watched_events{(target.view().get_watched_events() & rules.watched_events) | rules.standing_watched_events},
          trace_{&trace} {
        if constexpr (!std::same_as<T, NoTrace>) {
            add_record_ = [](void* erased, const Record<Id>& record, std::span<const Contribution<Id>> reasons) {
                static_cast<T*>(erased)->add(record, reasons);
            };
        }
    }

    [[nodiscard]] BESET_INLINE SystemInterface& for_system() { return *this; }

    /// Hot paths test this before they construct a record.
    [[nodiscard]] BESET_INLINE bool is_tracing() const { return BESET_UNLIKELY(add_record_ != nullptr); }
    BESET_OUTLINE void record(Record<Id> entry, std::span<const Contribution<Id>> reasons = {}) {
        entry.cause = cause;
        if (is_tracing()) add_record_(trace_, entry, reasons);
    }

    /// Counts `units` of work, and fails if that exceeds the limit.
    BESET_INLINE void charge_work(std::int64_t units) {
        this->add_work(units);
        if (this->get_remaining_work() < 0) fail_work_limit();
    }
    [[nodiscard]] std::int64_t get_work() const { return work_limit - this->get_remaining_work(); }

    /// For a context that outlives one command.
    void reset_counters() {
        this->add_work(this->get_remaining_work() - work_limit);
        queue.hook_count = 0;
        queue.last_hook_name = nullptr;
        extra_turn_count = 0;
    }

    Transaction& transaction;
    RandomSource random;
    std::uint64_t watched_events;              ///< At least those that any creature watches on others.
    std::optional<Coordinates> move_end;       ///< While an event of a move is raised, the other end of the move.
    Cause cause;                               ///< Of what is recorded.
    std::int64_t work_limit = max_work_units;  ///< A new one applies from the next `reset_counters`.
    unsigned change_count = 0;         ///< Incremented whenever the sheet, conditions or life of a creature change.
    int extra_turn_count = 0;          ///< Consecutive ones.
    bool counts_raises = true;         ///< The caller reads how many raises a roll has. If not, fewer totals differ.
    bool explains_refusals = true;     ///< A refusal says which condition forbids.
    CreatureTally* tallies = nullptr;  ///< By id, in odds and simulation.
    EventQueue<Id> queue;
    SmallList<ConditionId, 8> erased_conditions;  ///< The watched parts of instances erased since the last rebuild.

private:
    BESET_COLD void fail_work_limit() {
        const std::string prefix = "work limit of " + std::to_string(work_limit) + " units exceeded";
        if (queue.last_hook_name == nullptr)
            return this->fail(Errc::cascade, {prefix, ": too many turns, actions or hours"});
        this->fail(Errc::cascade, {prefix, "; the last hook was '", queue.last_hook_name, "' on event '",
                                   System::vocabulary.name_of(queue.last_hook_event), "'"});
    }

    void* trace_;
    void (*add_record_)(void*, const Record<Id>&, std::span<const Contribution<Id>>) = nullptr;
};

/// Sets a variable until it goes out of scope.
template <class T>
class ScopedValue {
public:
    BESET_INLINE ScopedValue(T& variable, const std::type_identity_t<T>& value)
        : variable_{variable}, previous_{variable} {
        variable_ = value;
    }
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;
    BESET_INLINE ~ScopedValue() { variable_ = previous_; }

private:
    T& variable_;
    T previous_;
};

template <class Id>
using TargetList = SmallList<TargetResult<Id>, 4>;

/// What the steps of an action share.
template <class Id>
struct RunningAction {
    const Roll<Id>& request;
    const ActionInfo& info;
    ActionResult& result;
    TargetList<Id>& targets;
    std::optional<Coordinates> centre;
};

/// A hook or an action as it runs.
template <class Id>
struct Frame {
    // A constructor, because compilers zero the whole of so large an aggregate first, and slowly.
    BESET_INLINE Frame(const Scene<Id>& frame_scene, const Instance<Id>& frame_instance, const char* frame_name,
                       unsigned part_slot)
        : scene{frame_scene}, instance{frame_instance}, name{frame_name}, slot{static_cast<std::uint8_t>(part_slot)} {}

    const Scene<Id>& scene;
    Instance<Id> instance;
    const char* name;
    std::uint8_t slot;  ///< The part of `instance` that defines it.
    bool reads_totals = false;
    ConditionId root = no_id;  ///< Of a hook: the condition of `instance`, or the standing rule.
    unsigned index = 0;        ///< Where `instance` was last found.
    Registers registers;
    Phase* phase = nullptr;               ///< Of a hook on a before phase.
    RunningAction<Id>* action = nullptr;  ///< Null in a hook.
    std::optional<Id>* target = nullptr;  ///< In an action, `scene.other`, which a retargeted attack changes.

    [[nodiscard]] BESET_INLINE EvaluationContext<Id> get_context(Id self) const {
        const std::optional<Id> viewpoint = self == scene.bearer ? std::nullopt : std::optional{scene.bearer};
        return {&scene, &instance, &registers, self, 0, slot, false, viewpoint};
    }
};

/// Counts one more level of hooks or actions that run inside another's steps, and fails past the limit.
template <class Context>
[[nodiscard]] int get_next_depth(const Context& context, const char* noun, const char* name) {
    if (context.queue.phase_depth == max_phase_depth) context.fail(make_nesting_error(noun, name));
    return context.queue.phase_depth + 1;
}

}  // namespace beset::detail
