// The transaction on a host's world: a command works on copies of what it touches, and stores them only on success.
#pragma once

#include <beset/detail/engine/creature_buffer.hpp>
#include <beset/detail/engine/host_indexes.hpp>
#include <beset/detail/engine/host_view.hpp>
#include <beset/detail/engine/id_text.hpp>
#include <beset/detail/engine/request_validation.hpp>

namespace beset::detail {

/// Borrows its arguments. It is also the view of the world that the command reads.
template <GameSystem System, World<System> Host>
class BufferedTransaction {
public:
    using Id = typename Host::Id;
    using View = BufferedTransaction;
    using Component = ConditionsOf<Host>;
    using Copy = Creature<System, Id, Component::capacity>;
    using Buffer = CreatureBuffer<System, Id, Component::capacity>;
    using Order = std::vector<BasicTurnOrderEntry<Id>>;

    BufferedTransaction(const Rules& rules, HostView<Host>& world, HostIndexes<Id>& indexes, Buffer& buffer)
        : rules_{rules}, world_{world}, indexes_{indexes}, buffer_{buffer} {
        buffer_.clear();
        buffer_.original_progress = world_.progress;
        buffer_.original_order.clear();
        if (!indexes_.is_built) [[unlikely]]
            build_indexes();
        if (!indexes_.departed_dependents.empty() && !world_.turn()) [[unlikely]]
            indexes_.departed_dependents.clear();
        buffer_.is_in_use = true;
    }
    BufferedTransaction(const BufferedTransaction&) = delete;
    BufferedTransaction& operator=(const BufferedTransaction&) = delete;
    ~BufferedTransaction() { buffer_.is_in_use = false; }

    [[nodiscard]] const BufferedTransaction& view() const { return *this; }
    [[nodiscard]] BESET_INLINE bool contains(Id id) const { return !load(id).conditions.gone; }
    [[nodiscard]] BESET_INLINE const Copy& load(Id id) const { return get_slot(id).copy; }
    [[nodiscard]] BESET_INLINE std::optional<Id> turn() const { return world_.turn(); }

    [[nodiscard]] std::optional<int> distance(Id from, Id to) const {
        if (!contains(from) || !contains(to)) return std::nullopt;
        return world_.get_geometry().distance(get_placement(from), get_placement(to));
    }
    [[nodiscard]] Sight sight(Id from, Id to) const {
        if (!contains(from) || !contains(to)) return Sight::clear;
        return world_.get_geometry().sight(get_placement(from), get_placement(to));
    }
    [[nodiscard]] BESET_INLINE bool all_in_sight() const { return world_.all_in_sight(); }
    static constexpr bool has_own_distances() { return true; }
    [[nodiscard]] int get_distance(const Location<Id>& from, const Location<Id>& to) const {
        return world_.get_distance(from, to);
    }
    [[nodiscard]] bool has_line_of_effect(const Location<Id>& from, const Location<Id>& to) const {
        return world_.has_line_of_effect(from, to);
    }
    [[nodiscard]] Coordinates get_move_end(const Location<Id>& from, Coordinates to) const {
        return world_.get_geometry().get_move_end(from, to);
    }
    [[nodiscard]] std::optional<int> get_fact(Id id, std::string_view name) const {
        return contains(id) ? world_.get_fact(id, name) : std::nullopt;
    }
    [[nodiscard]] const Attack* find_own_attack(Id id) const { return world_.find_own_attack(id); }
    [[nodiscard]] std::optional<std::int64_t> turns_until(Id owner, int count) const {
        return world_.turns_until(owner, count);
    }

    BESET_INLINE void prepare_edit(Id id) {
        if (Slot& slot = get_slot(id); !slot.is_edited) save_original(slot);
    }

    /// Replaces a creature that the world has, whatever rules it was built with. Afterwards `link` it.
    BESET_COLD void overwrite(Id id, const Copy& creature) {
        Slot& slot = add_slot(id);
        save_original(slot);
        slot.copy.assign(creature);
    }

    [[nodiscard]] const Order& get_order() const { return world_.order; }
    /// Only the items from `first` up to `last` may be replaced, by any number of others.
    Order& edit_order(std::size_t first = 0, std::size_t last = max_creatures) {
        buffer_.original_order.save(world_.order, first, lesser(last, world_.order.size()));
        return world_.order;
    }
    BasicProgress<Id>& edit_progress() { return world_.progress; }

    /// In the order of their ids.
    template <class Visit>
    void each(Visit visit) const {
        for (const Id id : world_.list_creatures()) {
            if (!peek(id).gone) visit(id);
        }
    }

    /// Those in the world, in the order of turns, or that a creature refers to.
    [[nodiscard]] SortedIds<Id> list_known_creatures() const {
        SortedIds<Id> ids;
        for (const BasicTurnOrderEntry<Id>& entry : world_.order) ids.push_back(entry.who);
        world_.each([&](Id id) {
            ids.push_back(id);
            visit_references(peek(id), [&](Id owner) { ids.push_back(owner); });
        });
        ids.normalise();
        return ids;
    }

    /// The component of a creature that the host has, without buffering it. It may be for other rules.
    [[nodiscard]] const Component& peek(Id id) const {
        const Slot* slot = buffer_.find(id);
        return slot != nullptr ? slot->copy.conditions : world_.conditions(id);
    }

    /// False only if nothing refers to the creature that has `conditions`.
    BESET_INLINE static bool may_have_dependents(const Component& conditions) {
        return conditions.dependent_count != 0 || conditions.gone;
    }

    /// Stops once `visit`, which must not change the world, returns true.
    template <class Visit>
    BESET_INLINE void visit_dependents(Id owner, Visit visit) {
        if (!may_have_dependents(load(owner).conditions)) return;
        const IdList<Id> bearers = update_dependents(owner);
        (void)std::any_of(bearers.begin(), bearers.end(), visit);
    }

    BESET_INLINE void link(Id bearer, const Instance<Id>& instance) {
        if (instance.has_source != 0) add_link(instance.source, bearer);
        if (instance.clock_kind != 0) add_link(instance.clock_owner, bearer);
    }
    void link_turn_owner(Id bearer) {
        if (load(bearer).conditions.has_turn_spending) add_link(load(bearer).conditions.turn_owner, bearer);
    }
    /// Updates every index for `bearer`.
    void link(Id bearer) {
        visit_references(load(bearer).conditions, [&](Id owner) { add_link(owner, bearer); });
        update_indexes(bearer);
    }

    void update_indexes(Id id) { indexes_.add_creature(id, load(id).conditions); }
    [[nodiscard]] bool has_emitters() const {
        const auto is_emitting = [&](Id id) { return is_present(id) && peek(id).emission.radius >= 0; };
        return std::any_of(indexes_.aura_bearers.begin(), indexes_.aura_bearers.end(), is_emitting) ||
               std::any_of(indexes_.zone_bearers.begin(), indexes_.zone_bearers.end(), is_emitting);
    }
    [[nodiscard]] std::uint64_t get_watched_events() const { return indexes_.watched_events; }

    /// As `visit_neighbours`. It buffers only the creatures that it visits.
    template <class Visit>
    void visit_around(Population population, const Locus<Id>& locus, int radius, Visit visit) const {
        const IdList<Id> ids = find_neighbours(population, locus, radius);
        (void)std::any_of(ids.begin(), ids.end(), visit);
    }

    /// Stores the edited creatures unless there is an error, and returns it. One from the world comes before `error`,
    /// which may follow from it.
    BESET_INLINE OptionalError finish(OptionalError error) {
        if (OptionalError world_error = world_.get_error()) return world_error;
        if (error_) return std::move(error_);
        return error ? std::move(error) : commit();
    }

    BESET_COLD void roll_back() {
        world_.progress = buffer_.original_progress;
        buffer_.original_order.restore(world_.order);
        buffer_.original_order.clear();
        buffer_.clear();
    }

private:
    using Slot = typename Buffer::Slot;

    /// Up to this many candidates are measured one by one, without a search by the world.
    static constexpr std::size_t max_linear_search = 16;

    BESET_INLINE Slot& get_slot(Id id) const {
        if (recent_slot_ != nullptr && recent_slot_->id == id) [[likely]]
            return *recent_slot_;
        return find_or_load_slot(id);
    }

    BESET_OUTLINE Slot& find_or_load_slot(Id id) const {
        Slot* slot = buffer_.find(id);
        return *(recent_slot_ = slot != nullptr ? slot : &load_slot(id));
    }

    /// A creature that the host no longer has is buffered as gone, so that its place can still pass for clocks.
    BESET_INLINE Slot& add_slot(Id id) const {
        Slot& slot = buffer_.add(id);
        slot.is_in_world = world_.get_host().contains(id);
        if (slot.is_in_world) [[likely]] {
            const auto& loaded = world_.load(id);
            slot.copy.sheet = loaded.sheet;
            slot.copy.conditions.assign(loaded.conditions);
            slot.copy.conditions.coordinates = loaded.conditions.gone ? std::nullopt : world_.get_coordinates(id);
        } else {
            slot.copy.assign(blank_component<Copy>);
            slot.copy.conditions.dead = true;
            slot.copy.conditions.gone = true;
        }
        return slot;
    }

    BESET_OUTLINE Slot& load_slot(Id id) const {
        Slot& slot = add_slot(id);
        Component& conditions = slot.copy.conditions;
        if (!conditions.is_for(rules_) || (conditions.coordinates && check_coordinates(*conditions.coordinates)))
            reject_slot(slot);
        indexes_.add_creature(id, conditions);
        return slot;
    }

    /// The command goes on with a new component in its place, and then fails.
    BESET_COLD void reject_slot(Slot& slot) const {
        Component& conditions = slot.copy.conditions;
        if (!error_) {
            error_ = conditions.is_for(rules_) ? check_coordinates(*conditions.coordinates)
                                               : make_foreign_component_error(rules_, format_id(slot.id));
        }
        conditions.assign(blank_component<Component>);
    }

    BESET_OUTLINE static void save_original(Slot& slot) {
        slot.is_edited = true;
        slot.original.assign(slot.copy);
    }

    [[nodiscard]] Placement<Id> get_placement(Id id) const { return {id, load(id).conditions.coordinates}; }

    /// Whether the world has it, without buffering it.
    [[nodiscard]] bool is_present(Id id) const {
        const Slot* slot = buffer_.find(id);
        return slot != nullptr ? !slot->copy.conditions.gone : world_.contains(id);
    }

    BESET_OUTLINE void add_link(Id owner, Id bearer) {
        if (owner == bearer) return;
        if (!contains(owner)) return get_departed_dependents(owner).add(bearer);
        if (lists_dependent(load(owner).conditions, bearer)) return;
        prepare_edit(owner);
        add_dependent(get_slot(owner).copy.conditions, bearer);
    }

    /// At least the creatures that refer to `owner`, which has left. A new list starts from the state before this
    /// command, so it stays valid if the command fails.
    BESET_COLD SortedIds<Id>& get_departed_dependents(Id owner) {
        const auto insertion = indexes_.departed_dependents.try_emplace(owner);
        SortedIds<Id>& bearers = insertion.first->second;
        if (!insertion.second) return bearers;
        const Slot& slot = get_slot(owner);
        const Component& original = slot.original.conditions;
        if (slot.is_edited && !original.gone && original.dependent_count <= max_listed_dependents) {
            bearers.assign(original.dependents, original.dependents + original.dependent_count);
        } else {
            world_.each([&](Id id) {
                if (refers_to(world_.conditions(id), owner)) bearers.push_back(id);
            });
            bearers.normalise();
        }
        return bearers;
    }

    /// The creatures that refer to `owner`, in order. Its list is then exactly those.
    BESET_OUTLINE IdList<Id> update_dependents(Id owner) {
        Component& conditions = get_slot(owner).copy.conditions;
        IdList<Id> bearers;
        const auto consider = [&](Id id) {
            if (!(id == owner) && is_present(id) && refers_to(peek(id), owner)) bearers.push_back(id);
        };
        if (conditions.gone) {
            for (const Id id : get_departed_dependents(owner)) consider(id);
        } else if (conditions.dependent_count <= max_listed_dependents) {
            std::for_each(conditions.dependents, conditions.dependents + conditions.dependent_count, consider);
        } else {
            world_.get_host().each(consider);
            sort_ids(bearers);
        }
        if (conditions.gone || bearers.size() >= conditions.dependent_count) return bearers;
        prepare_edit(owner);
        conditions.dependent_count = static_cast<std::uint8_t>(bearers.size());
        std::copy(bearers.begin(), bearers.end(), conditions.dependents);
        return bearers;
    }

    /// Whether a search from `origin`, or from `point` if there is one, must find the creature `id`.
    [[nodiscard]] bool is_neighbour(Id id, Population population, const Placement<Id>& origin,
                                    std::optional<Coordinates> point, int radius) const {
        const Slot* slot = buffer_.find(id);
        if (slot == nullptr && !world_.get_host().contains(id)) return false;
        const Component& conditions = slot != nullptr ? slot->copy.conditions : world_.conditions(id);
        if (conditions.gone || !is_in_population(conditions, population)) return false;
        const HostGeometry<Host> geometry = world_.get_geometry();
        const Placement<Id> candidate{id, slot != nullptr ? conditions.coordinates : world_.get_coordinates(id)};
        const auto is_near = [&](const Placement<Id>& placement, Coordinates centre, int limit) {
            return !placement.point || geometry.get_distance(placement.get_location(), {centre}) <= limit;
        };
        if (population != Population::emitters) {
            if (point && is_near(candidate, *point, radius)) return true;
            // A point that is the origin's own also stands for an aura, which is measured from the creature.
            return (!point || point == origin.point) &&
                   (id == origin.id || geometry.distance(origin, candidate).value_or(0) <= radius);
        }
        const Emission& emission = conditions.emission;
        if ((conditions.cache.flags & CacheFlags::zone) == 0)
            return id == origin.id || geometry.distance(candidate, origin).value_or(0) <= emission.radius;
        return !emission.centre || emission.centre == candidate.point ||
               is_near(origin, *emission.centre, emission.radius);
    }

    BESET_OUTLINE IdList<Id> find_neighbours(Population population, const Locus<Id>& locus, int radius) const {
        IdList<Id> ids;
        if (!contains(locus.id)) return ids;
        const Placement<Id> origin = get_placement(locus.id);
        const auto consider = [&](Id id) {
            if (is_neighbour(id, population, origin, locus.point, radius)) ids.push_back(id);
        };
        const bool is_emitters = population == Population::emitters;
        const bool is_everyone = population == Population::everyone;
        const SortedIds<Id>& candidates = is_emitters ? indexes_.aura_bearers : indexes_.watchers;
        if ((is_everyone || candidates.size() > max_linear_search) &&
            world_.visit_nearby(origin, locus.point, is_emitters ? indexes_.aura_radius : radius, consider)) {
            // The world does not know yet where this command has moved a creature.
            for (std::size_t index = 0; index < buffer_.size(); ++index) {
                const Slot& slot = buffer_[index];
                if (slot.is_edited && slot.copy.conditions.coordinates != slot.original.conditions.coordinates)
                    consider(slot.id);
            }
        } else if (is_everyone) {
            world_.get_host().each(consider);
        } else {
            std::for_each(candidates.begin(), candidates.end(), consider);
        }
        if (is_emitters) std::for_each(indexes_.zone_bearers.begin(), indexes_.zone_bearers.end(), consider);
        if (ids.size() < 2) return ids;
        sort_ids(ids);
        ids.resize(static_cast<std::size_t>(std::unique(ids.begin(), ids.end()) - ids.begin()));
        return ids;
    }

    /// Looks at every creature, and lists those that a component lacks among its dependents.
    BESET_COLD void build_indexes() {
        indexes_ = {};
        for (const Id id : world_.list_creatures()) {
            const Component& conditions = world_.conditions(id);
            if (!conditions.is_for(rules_)) continue;
            indexes_.add_creature(id, conditions);
            if (HasTurn<Host> && conditions.turn_state != TurnState::none) world_.progress.current = id;
            visit_references(conditions, [&](Id owner) {
                if (is_present(owner) && !lists_dependent(peek(owner), id)) add_link(owner, id);
            });
        }
        // Undoing the command must keep these links.
        for (std::size_t index = 0; index < buffer_.size(); ++index)
            buffer_[index].original.assign(buffer_[index].copy);
    }

    /// False if the world refuses it.
    bool store_creature(Id id, const Copy& creature, [[maybe_unused]] std::optional<Coordinates> former_point) {
        if constexpr (std::is_void_v<decltype(world_.host->store(id, creature))>)
            world_.host->store(id, creature);
        else if (!world_.host->store(id, creature))
            return false;
        if constexpr (HasCoordinates<Host>) {
            const std::optional<Coordinates> point = creature.conditions.coordinates;
            if (point && point != former_point) world_.host->set_coordinates(id, *point);
        }
        return true;
    }

    /// Stores the originals of the edited creatures among the first `count`. The one that failed is last, because it
    /// may fail again.
    BESET_COLD void undo_stores(std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) {
            const Slot& slot = buffer_[index];
            if (slot.is_edited && slot.is_in_world && world_.get_host().contains(slot.id))
                (void)store_creature(slot.id, slot.original, slot.copy.conditions.coordinates);
        }
    }

    /// `count` is the number of slots whose storing has begun.
    OptionalError store_all(std::size_t& count) {
        while (count < buffer_.size()) {
            const Slot& slot = buffer_[count++];
            if (!slot.is_edited || !slot.is_in_world) continue;
            if (!world_.get_host().contains(slot.id))
                return make_optional_error(Errc::unknown_name,
                                           {format_id(slot.id), " was deleted from the world during the command"});
            const bool is_stored = store_creature(slot.id, slot.copy, slot.original.conditions.coordinates);
            if (OptionalError error = world_.get_error()) return error;
            if (!is_stored) return make_optional_error(Errc::io, {"the world could not store ", format_id(slot.id)});
        }
        return {};
    }

    BESET_OUTLINE OptionalError commit() {
        std::size_t count = 0;
        OptionalError error;
#if defined(__cpp_exceptions)
        try {
            error = store_all(count);
        } catch (...) {
            undo_stores(count);
            throw;
        }
#else
        error = store_all(count);
#endif
        if (error) undo_stores(count);
        indexes_.is_built |= !error;
        return error;
    }

    const Rules& rules_;
    HostView<Host>& world_;
    HostIndexes<Id>& indexes_;
    Buffer& buffer_;
    mutable Slot* recent_slot_ = nullptr;
    mutable OptionalError error_;  ///< The first from loading a creature.
};

}  // namespace beset::detail
