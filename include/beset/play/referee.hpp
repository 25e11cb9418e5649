// The engine on a host's own world. The host keeps its creatures and its map, and may keep its order of turns.
#pragma once

#include <beset/detail/engine/buffered_transaction.hpp>
#include <beset/detail/engine/checksum.hpp>
#include <beset/detail/engine/turn_order.hpp>
#include <beset/detail/engine/turn_protocol.hpp>
#include <beset/dice/rng.hpp>
#include <beset/play/commands.hpp>

namespace beset {

namespace detail {
struct RefereeAccess;
}

/// Borrows the rules and the world, which must outlive it. Keep one for the life of the world: its first command looks
/// at every creature. A copy uses the same world, with its own random source and its own copy of the order of turns.
///
/// If the world has `turn()`, the host keeps the order of turns and reports it with `begin_combat`, `begin_round`,
/// `begin_turn`, `end_turn`, `pass_place` and `end_combat`; a call that is out of order is an error. Otherwise this
/// keeps the order, and has `start`, `next`, `end` and `turn` as an `Encounter` does.
template <GameSystem System, World<System> Host, Chance C = Rng, Trace<typename Host::Id> T = Log<typename Host::Id>>
class Referee : public Commands<Referee<System, Host, C, T>, System, typename Host::Id> {
public:
    using Id = typename Host::Id;  ///< The host's type of id.
    /// How many instances a component holds.
    static constexpr unsigned capacity = ConditionsOf<Host>::capacity;
    /// Whether the host keeps the order of turns.
    static constexpr bool has_host_turns = detail::HasTurn<Host>;

    /// It does not read the world yet.
    Referee(const Registry<System>& rules, Host& world, C chance = {}, T trace = {})
        : rules_{&rules}, view_{&world}, chance_{std::move(chance)}, trace_{std::move(trace)} {}
    Referee(const Registry<System>&& rules, Host& world, C chance = {}, T trace = {}) = delete;

    /// The rules in use.
    [[nodiscard]] const Registry<System>& rules() const { return *rules_; }
    /// The random source.
    [[nodiscard]] C& chance() { return chance_; }
    /// The random source.
    [[nodiscard]] const C& chance() const { return chance_; }
    /// The records of the latest command.
    [[nodiscard]] const T& events() const { return trace_; }

    /// Whether the world has `who`, and it has not left.
    [[nodiscard]] bool contains(Id who) const { return view_.contains(who); }
    /// The creature whose `label` a request for chance carries. It looks at every creature.
    [[nodiscard]] std::optional<Id> find_creature(std::int64_t creature_label) const {
        std::optional<Id> found;
        view_.each([&](Id id) { found = label(id) == creature_label ? id : found; });
        return found;
    }

    /// Call it once the world has a new creature: it completes and checks the sheet, and updates derived state. What
    /// `profile` does not give stays as it is. In combat, if this keeps the order, the creature goes last.
    Result<> enter(Id who, const Profile& profile = {}) {
        return this->run_on(who, [&](auto& context) {
            const bool is_new = context.conditions(who).cache.rules_fingerprint == 0;
            context.transaction.link(who);
            detail::initialise_creature(context, who, context.load(who).sheet, profile);
            if (has_host_turns || !context.in_combat()) return;
            const std::size_t index = detail::find_order_index(view_.order, who);
            if (index == view_.order.size())
                detail::add_to_order(context, who);
            else if (is_new)
                context.transaction.edit_order(index, index + 1)[index].acts = true;
        });
    }
    /// `immune` lists the conditions that it is immune to.
    template <class = void>  // As for `Encounter::add`.
    Result<> enter(Id who, std::span<const Key> immune) {
        return enter(who, detail::make_immunity_profile(immune));
    }
    /// `immune` lists the conditions that it is immune to.
    template <class = void>
    Result<> enter(Id who, std::initializer_list<Key> immune) {
        return immune.size() == 0 ? enter(who) : enter(who, std::span{immune.begin(), immune.end()});
    }

    /// Call it before deleting a creature, to end the instances that depend on it.
    Result<> leave(Id who) {
        if (contains(who)) indexes_.departed_dependents.erase(who);
        Result<> result = this->run_on(who, [&](auto& context) { detail::delete_creature(context, who); });
        if (result) indexes_.remove_creature(who);
        return result;
    }

    /// Call it after the host has moved `who` without `move_to`. Its derived state, auras and zones follow, and it
    /// raises `entered` and `moved`.
    Result<> report_move(Id who) {
        return this->run_on(who, [&](auto& context) {
            const std::optional<Coordinates> start = view_.conditions(who).coordinates;
            context.transaction.prepare_edit(who);
            detail::report_relocation(context, who, true, start);
        });
    }

    /// Call it after anything else about `who` changes outside a command: its lines of sight, its facts, where it is
    /// put, or its component.
    Result<> report_change(Id who) { return report_change_all({who}); }
    /// The same for several creatures, as one command.
    Result<> report_change_all(Group<Id> creatures) {
        return transact([&](auto& context) {
            for (const TargetResult<Id>& creature : detail::make_results(context, creatures)) {
                context.transaction.prepare_edit(creature.id);
                context.transaction.link(creature.id);
                detail::report_relocation(context, creature.id, false);
            }
        });
    }

    /// Call it after the host replaces components with any that this referee did not store.
    void reset_indexes() { indexes_.is_built = false; }

    /// As `Encounter::start`.
    Result<BasicTurn<Id>> start(Group<Id> order = {}) requires(!has_host_turns) {
        return transact([&](auto& context) {
            detail::start_combat(context, order);
            return turn();
        });
    }
    /// As `Encounter::next`.
    Result<BasicTurn<Id>> next() requires(!has_host_turns) {
        return transact([&](auto& context) {
            if (detail::require_combat(context)) detail::next_turn(context, false);
            return turn();
        });
    }
    /// As `Encounter::end`.
    Result<> end() requires(!has_host_turns) {
        return transact([](auto& context) { detail::stop_combat(context); });
    }
    /// Whose turn it is, and the round.
    [[nodiscard]] BasicTurn<Id> turn() const requires(!has_host_turns) { return detail::get_turn(view_.progress); }
    /// The order of turns, with those who are dead or gone. It is empty out of combat.
    [[nodiscard]] std::span<const BasicTurnOrderEntry<Id>> get_order() const requires(!has_host_turns) {
        return view_.order;
    }

    /// Refills every budget.
    Result<> begin_combat() requires has_host_turns {
        return transact([](auto& context) {
            if (detail::require_closed_turn(context, "begin_combat")) detail::begin_combat(context);
        });
    }
    /// Call it once the world's `turn()` is `std::nullopt` again. A turn may still be open.
    Result<> end_combat() requires has_host_turns {
        Result<> result = transact([](auto& context) {
            if (context.in_combat())
                (void)detail::fail_order(context, "end_combat", {"the world's turn() must be empty"});
            context.transaction.edit_progress() = {};
            if (!context.failed()) detail::end_combat(context);
        });
        if (result) round_ = {};
        return result;
    }
    /// Call it before each round's first turn. It is an error if the round before left out a `pass_place` that a clock
    /// waits for.
    Result<> begin_round(int number) requires has_host_turns {
        Result<> result = transact([&](auto& context) { detail::begin_host_round(context, number, round_); });
        if (result) round_ = {number, {}, round_.has_seen_turn};
        return result;
    }
    /// Call it once the world's `turn()` is `who`. False if the turn is skipped; `end_turn` must still be called.
    Result<bool> begin_turn(Id who, bool is_extra = false) requires has_host_turns {
        Result<bool> result =
            this->run_on(who, [&](auto& context) { return detail::begin_host_turn(context, who, is_extra); });
        if (result.ok()) record_place(who);
        return result;
    }
    /// Call it while the world's `turn()` is still `who`, which may have left. True if it takes an extra turn next. A
    /// turn for which `begin_turn` returned false counts as skipped.
    Result<bool> end_turn(Id who, bool is_skipped = false) requires has_host_turns {
        return transact([&](auto& context) { return detail::end_host_turn(context, who, is_skipped, round_); });
    }
    /// Advances the clocks that `who` owns, in place of the turn of a dead or removed creature.
    Result<> pass_place(Id who) requires has_host_turns {
        Result<> result = transact([&](auto& context) {
            if (detail::require_closed_turn(context, "pass_place")) detail::pass_place(context, who);
        });
        if (result) record_place(who);
        return result;
    }

    /// Whether the latest command changed the state.
    [[nodiscard]] bool has_changed() const {
        const Buffer* buffer = buffer_.get();
        if (buffer == nullptr) return false;
        for (std::size_t index = 0; index < buffer->size(); ++index) {
            const auto& slot = (*buffer)[index];
            if (slot.is_edited &&
                (slot.copy != slot.original || slot.copy.conditions.emission != slot.original.conditions.emission ||
                 slot.copy.conditions.turn_state != slot.original.conditions.turn_state))
                return true;
        }
        return buffer->original_progress != view_.progress || buffer->original_order.differs_from(view_.order);
    }

    /// What `restore` needs to undo the latest command.
    [[nodiscard]] HostJournal<System, Id, capacity> copy_journal() const {
        const Buffer* buffer = buffer_.get();
        if (buffer == nullptr) return {{}, view_.progress, {}};
        HostJournal<System, Id, capacity> journal{{}, buffer->original_progress, buffer->original_order};
        for (std::size_t index = 0; index < buffer->size(); ++index) {
            const auto& slot = (*buffer)[index];
            if (slot.is_edited && slot.is_in_world) journal.creatures.emplace_back(slot.id, slot.original);
        }
        return journal;
    }

    /// Undoes a command. `journal` must be that of the latest one that has not been undone. What the host changed
    /// itself, such as its `turn()`, is the host's to undo. Fails if a creature has been deleted since.
    Result<> restore(const HostJournal<System, Id, capacity>& journal) {
        return replace_state(*rules_, journal.creatures, [&](auto& transaction) {
            transaction.edit_progress() = journal.progress;
            journal.order.restore(transaction.edit_order());
        });
    }

    /// A hash of every creature's id, coordinates, sheet and conditions and of the turn, without the random source,
    /// that is equal on every compiler and platform. An id that is a class counts by its bytes.
    [[nodiscard]] std::uint64_t compute_checksum() const {
        return detail::hash_world<System>(view_, view_.progress, view_.order).value();
    }

    /// It borrows this referee.
    [[nodiscard]] Evaluator<System, detail::HostView<Host>> get_evaluator() const { return {*rules_, view_}; }

private:
    friend class Commands<Referee, System, Id>;
    friend detail::RefereeAccess;

    using Transaction = detail::BufferedTransaction<System, Host>;
    using Buffer = typename Transaction::Buffer;

    auto transact(auto command) {
        if (buffer_.get() == nullptr) buffer_.emplace();
        using Returned =
            decltype(detail::run_command<System>(*rules_, std::declval<Transaction&>(), chance_, trace_, command));
        if (buffer_.get()->is_in_use) [[unlikely]]
            return Returned{make_error(Errc::wrong_time, {"a command was given while another was running"})};
        Transaction transaction{*rules_, view_, indexes_, *buffer_.get()};
        return detail::run_command<System>(*rules_, transaction, chance_, trace_, command);
    }

    /// Stores `creatures`, which are pairs of an id and a creature that is built with `rules`, and calls
    /// `set_order(transaction)`. No hook runs.
    template <class Creatures, class SetOrder>
    Result<> replace_state(const Registry<System>& rules, const Creatures& creatures, SetOrder set_order) {
        for (const auto& [id, creature] : creatures) {
            if (!view_.get_host().contains(id))
                return make_error(Errc::unknown_name, {"the world no longer has ", detail::format_id(id)});
            if (!creature.conditions.is_for(rules))
                return detail::make_foreign_component_error(rules, detail::format_id(id));
        }
        const bool was_built = std::exchange(indexes_.is_built, true);
        Result<> result = transact([&](auto& context) {
            for (const auto& [id, creature] : creatures) context.transaction.overwrite(id, creature);
            for (const auto& [id, creature] : creatures) context.transaction.link(id);
            set_order(context.transaction);
        });
        indexes_.is_built = was_built;
        if (!result) return result;
        rules_ = &rules;
        round_ = {};
        return result;
    }

    void record_place(Id who) {
        round_.has_seen_turn = true;
        if (round_.number != 0) round_.passed_ids.add(who);
    }

    const Registry<System>* rules_;
    detail::HostView<Host> view_;
    detail::HostIndexes<Id> indexes_;
    detail::RoundRecord<Id> round_;
    detail::ScratchPointer<Buffer> buffer_;
    C chance_;
    [[no_unique_address]] T trace_;
};

}  // namespace beset
