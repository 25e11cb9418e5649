// The default world: sheets, lines of sight and an order of turns.
#pragma once

#include <beset/detail/engine/checksum.hpp>
#include <beset/detail/engine/in_place_transaction.hpp>
#include <beset/detail/engine/turn_order.hpp>
#include <beset/dice/rng.hpp>
#include <beset/play/commands.hpp>

namespace beset {

namespace detail {
struct EncounterAccess;
}

/// Borrows its rules, which must outlive it. A copy is a separate encounter that continues from the same state.
template <GameSystem System, Chance C = Rng, Trace<CreatureId> T = Log<CreatureId>,
          unsigned Capacity = default_capacity>
class Encounter : public Commands<Encounter<System, C, T, Capacity>, System, CreatureId> {
public:
    /// Returned by `add`.
    using Id = CreatureId;
    /// The stats of one creature, as written.
    using Sheet = typename System::Sheet;
    /// All that commands change, but for the random source.
    using State = Position<System, Capacity>;

    /// An encounter with no creatures, out of combat. `chance` answers its rolls and choices, and `trace` receives its
    /// records.
    explicit Encounter(const Registry<System>& rules, C chance = {}, T trace = {})
        : rules_{&rules}, chance_{std::move(chance)}, trace_{std::move(trace)} {}
    explicit Encounter(const Registry<System>&& rules, C chance = {}, T trace = {}) = delete;

    /// The rules that it borrows.
    [[nodiscard]] const Registry<System>& rules() const { return *rules_; }
    /// The random source, for queuing faces or reseeding between commands.
    [[nodiscard]] C& chance() { return chance_; }
    [[nodiscard]] const C& chance() const { return chance_; }
    /// The records of the latest command.
    [[nodiscard]] const T& events() const { return trace_; }
    /// The previous values of the state that the latest command changed.
    [[nodiscard]] const Journal<System, Capacity>& journal() const { return get_scratch().journal; }

    /// Whether the latest command changed the state.
    [[nodiscard]] bool has_changed() const { return journal().changed(position_); }
    /// What `restore` needs to undo the latest command.
    [[nodiscard]] Journal<System, Capacity> copy_journal() const { return journal().trimmed(); }

    /// The work units that the latest command used, out of `max_work_units`.
    [[nodiscard]] std::int64_t get_work() const { return get_scratch().work; }

    /// The present state. Copy it to return to it with `set_position`.
    [[nodiscard]] const State& position() const { return position_; }
    /// Returns an error, and changes nothing, if `position` comes from an encounter with other rules.
    OptionalError set_position(const State& position) {
        OptionalError error = position.check_rules(*rules_);
        if (!error) position_.assign(position);
        return error;
    }
    /// Undoes a command. `journal` must be that of the latest one that has not been undone.
    void restore(const Journal<System, Capacity>& journal) { journal.restore(position_); }

    /// Whether `who` was added and has not left.
    [[nodiscard]] bool contains(Id who) const { return position_.contains(who); }
    /// The round and whose turn it is.
    [[nodiscard]] Turn turn() const { return detail::get_turn(position_.progress); }

    /// Added in combat, a creature goes last. `immune` lists the conditions that it is immune to.
    template <class = void>  // A template, so that g++ 12 prefers the other overload for designated initialisers.
    Result<Id> add(const Sheet& sheet = {}, std::span<const Key> immune = {}) {
        return add(sheet, detail::make_immunity_profile(immune));
    }
    BESET_OUTLINE Result<Id> add(const Sheet& sheet, const Profile& profile) {
        return transact([&](auto& context) {
            if (position_.creatures.size() >= max_creatures) {
                context.fail(Errc::limit, {"an encounter can add at most 65535 creatures"});
                return Id{};
            }
            const Id id = context.transaction.add_creature();
            detail::initialise_creature(context, id, sheet, profile);
            if (context.in_combat()) detail::add_to_order(context, id);
            return id;
        });
    }
    template <class = void>
    Result<Id> add(const Sheet& sheet, std::initializer_list<Key> immune) {
        return add(sheet, std::span{immune.begin(), immune.end()});
    }

    /// Deletes a creature. Its entry stays in the turn order, to advance the clocks that it owns.
    BESET_OUTLINE Result<> leave(Id who) {
        return this->run_on(who, [&](auto& context) {
            const auto is_involved = [&](const SightLine& line) { return line.from == who || line.to == who; };
            std::size_t first = 0;
            std::size_t last = position_.sights.size();
            while (first < last && !is_involved(position_.sights[first])) ++first;
            while (first < last && !is_involved(position_.sights[last - 1])) --last;
            std::erase_if(context.transaction.edit_sights(first, last), is_involved);
            detail::delete_creature(context, who);
        });
    }

    /// Puts a creature at `point`, or with none takes it off the map. Auras and zones follow, but it is not a move.
    BESET_OUTLINE Result<> place(Id who, std::optional<Coordinates> point) {
        return this->run_on(who, [&](auto& context) {
            if (!point || context.require(detail::check_coordinates(*point)))
                detail::relocate_creature(context, who, point, false);
        });
    }

    /// Gives a creature its own attacks: the first is what a reaction makes, and a `Fight` uses them all. They are not
    /// part of the position, so undo and saves leave them as they are.
    void arm(Id who, Routine attacks) {
        if (routines_.size() <= index_of(who)) routines_.resize(index_of(who) + 1);
        routines_[index_of(who)] = std::move(attacks);
    }
    /// By id. It may be shorter than the list of creatures.
    [[nodiscard]] const std::vector<Routine>& get_routines() const { return routines_; }

    /// Sets the view that `from` has of `to`, and not the reverse.
    BESET_OUTLINE Result<> set_sight(Id from, Id to, Sight sight) {
        return transact([&](auto& context) {
            if (!detail::require_creature(context, from, "from") || !detail::require_creature(context, to, "to"))
                return;
            const std::size_t index = detail::find_sight_line(position_.sights, from, to);
            std::vector<SightLine>& lines = context.transaction.edit_sights(index, index + 1);
            auto line = lines.begin() + static_cast<std::ptrdiff_t>(index);
            if (line != lines.end() && line->from == from && line->to == to) line = lines.erase(line);
            if (sight != Sight::clear || position_.geometry) lines.insert(line, {from, to, sight});
            for (const Id id : {from, to}) detail::update_derived_state(context, id);
        });
    }

    /// Begins combat and its first turn, in this order every round. With an empty `order`, the system decides the
    /// order.
    BESET_OUTLINE Result<Turn> start(std::span<const Id> order = {}) {
        return transact([&](auto& context) {
            detail::start_combat(context, order);
            return turn();
        });
    }
    Result<Turn> start(std::initializer_list<Id> order) { return start(std::span{order.begin(), order.end()}); }

    /// Ends this turn and starts the next, continuing past skipped turns and dead creatures.
    BESET_OUTLINE Result<Turn> next() {
        return transact([&](auto& context) {
            if (detail::require_combat(context)) detail::next_turn(context, false);
            return turn();
        });
    }

    /// Ends combat, and the instances that last until a turn boundary.
    BESET_OUTLINE Result<> end() {
        return transact([](auto& context) { detail::stop_combat(context); });
    }

    /// Compares and hashes only the positions, not the random sources or the events.
    friend bool operator==(const Encounter& a, const Encounter& b) { return a.position_ == b.position_; }
    /// The hash of the position.
    [[nodiscard]] std::uint64_t hash() const { return position_.hash(); }

    /// A hash of the whole state, without the random source, that is equal on every compiler and platform.
    [[nodiscard]] std::uint64_t compute_checksum() const {
        Hasher hasher = detail::hash_world<System>(position_, position_.progress, position_.order);
        for (const SightLine& line : position_.sights)
            hasher.add(std::uint64_t{detail::make_pair_key(line.from, line.to)} << 2 | index_of(line.sight));
        return hasher.value();
    }

    /// It borrows the encounter.
    [[nodiscard]] Evaluator<System, State> get_evaluator() const { return {*rules_, position_}; }

protected:
    /// For a derived class that fills in a position that is valid for the rules.
    State& edit_position() { return position_; }

private:
    friend class Commands<Encounter, System, Id>;
    friend detail::EncounterAccess;

    /// Working memory, which is not copied.
    struct Scratch {
        Journal<System, Capacity> journal;
        detail::OrderIndex order_index;
        std::int64_t work = 0;
    };

    Scratch& get_scratch() const {
        if (scratch_.get() == nullptr) {
            scratch_.emplace();
            scratch_.get()->journal.begin(position_);
        }
        return *scratch_.get();
    }

    auto transact(auto command) {
        Scratch& scratch = get_scratch();
        detail::InPlaceTransaction<System, Capacity> transaction{position_, &scratch.journal, &scratch.order_index};
        transaction.routines = &routines_;
        return detail::run_command<System>(*rules_, transaction, chance_, trace_, command, &scratch.work);
    }

    const Registry<System>* rules_;
    State position_;
    std::vector<Routine> routines_;
    C chance_;
    [[no_unique_address]] T trace_;
    mutable detail::ScratchPointer<Scratch> scratch_;
};

}  // namespace beset
