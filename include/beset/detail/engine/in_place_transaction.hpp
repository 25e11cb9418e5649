// The transaction on a `Position`: a command edits it in place, after copying what it touches into a journal.
#pragma once

#include <beset/detail/engine/journal.hpp>
#include <beset/detail/engine/own_attack.hpp>

namespace beset::detail {

/// The index of each creature in an order. It verifies each answer, so it need not be told when the order changes.
class OrderIndex {
public:
    /// As `find_order_index`.
    std::size_t find(const std::vector<TurnOrderEntry>& order, CreatureId id) {
        const std::size_t guess = index_of(id) < indexes_.size() ? indexes_[index_of(id)] : 0;
        if (guess < order.size() && order[guess].who == id) return guess;
        if (!order.empty() && order.back().who == id) return order.size() - 1;
        for (std::size_t index = 0; index < order.size(); ++index) {
            while (indexes_.size() <= index_of(order[index].who)) indexes_.push_back(0);
            indexes_[index_of(order[index].who)] = static_cast<std::uint16_t>(index);
        }
        return find_order_index(order, id);
    }

private:
    SmallList<std::uint16_t> indexes_;
};

/// The ids from 0 up to `count`, as a list.
struct DenseRoster {
    std::size_t count;

    [[nodiscard]] std::size_t size() const { return count; }
    CreatureId operator[](std::size_t index) const { return static_cast<CreatureId>(index); }
    static std::size_t find_index(CreatureId id) { return index_of(id); }
};

/// Without a journal nothing can be rolled back, which suits a position that is discarded on failure.
template <GameSystem System, unsigned Capacity = default_capacity>
class InPlaceTransaction {
public:
    using Id = CreatureId;
    using View = Position<System, Capacity>;

    explicit InPlaceTransaction(View& position, Journal<System, Capacity>* journal = nullptr,
                                OrderIndex* order_index = nullptr)
        : position_{position}, journal_{journal}, order_index_{order_index} {
        if (journal_ != nullptr) journal_->begin(position);
    }

    [[nodiscard]] const View& view() const { return position_; }

    /// Afterwards the creature that the view loads may be written.
    BESET_INLINE void prepare_edit(Id id) {
        if (BESET_UNLIKELY(journal_ != nullptr)) journal_->save_creature(position_, id);
    }
    /// Only the items from `first` up to `last` may be replaced, by any number of others.
    std::vector<TurnOrderEntry>& edit_order(std::size_t first = 0, std::size_t last = max_creatures) {
        if (journal_ != nullptr) journal_->order.save(position_.order, first, lesser(last, position_.order.size()));
        return position_.order;
    }
    std::vector<SightLine>& edit_sights(std::size_t first, std::size_t last) {
        if (journal_ != nullptr) journal_->sights.save(position_.sights, first, lesser(last, position_.sights.size()));
        return position_.sights;
    }
    Progress& edit_progress() { return position_.progress; }
    [[nodiscard]] BESET_INLINE const std::vector<TurnOrderEntry>& get_order() const { return position_.order; }

    /// Every id, including those that have left.
    [[nodiscard]] DenseRoster list_known_creatures() const { return {position_.creatures.size()}; }

    Id add_creature() {
        position_.creatures.emplace_back();
        const auto id = static_cast<Id>(position_.creatures.size() - 1);
        position_.update_indexes(id);
        return id;
    }

    template <class Visit>
    void each(Visit visit) const {
        position_.each(visit);
    }

    BESET_INLINE void link(Id bearer, const Instance<Id>& instance) { position_.link(bearer, instance); }
    void link_turn_owner(Id bearer) { position_.link_turn_owner(bearer); }
    BESET_INLINE void update_indexes(Id id) { position_.update_indexes(id); }

    /// Null if it has none.
    [[nodiscard]] const Attack* find_own_attack(Id id) const {
        const bool has_one =
            routines != nullptr && index_of(id) < routines->size() && !(*routines)[index_of(id)].empty();
        return has_one ? (*routines)[index_of(id)].data() : nullptr;
    }

    /// Stops once `visit`, which must not change the position, returns true. Also erases links that have gone stale.
    template <class Visit>
    void visit_dependents(Id owner, Visit visit) {
        std::vector<std::uint32_t>& links = position_.links;
        auto link = std::lower_bound(links.begin(), links.end(), make_pair_key(owner, {}));
        while (link != links.end() && *link >> 16 == index_of(owner)) {
            const auto bearer = static_cast<Id>(*link & 0xffff);
            const bool is_stale = !refers_to(position_.load(bearer).conditions, owner);
            link = is_stale ? links.erase(link) : link + 1;
            if (!is_stale && visit(bearer)) return;
        }
    }

    /// How many turns from now the `count`th next turn of `owner` starts; nothing out of combat.
    [[nodiscard]] BESET_COLD std::optional<std::int64_t> turns_until(Id owner, int count) const {
        const std::size_t index = order_index_ != nullptr ? order_index_->find(position_.order, owner)
                                                          : find_order_index(position_.order, owner);
        return count_turns_until(position_.progress, position_.order.size(), index, count);
    }

    /// Commits unless `error` holds one, and returns the error of the command.
    static OptionalError finish(OptionalError error) { return error; }
    void roll_back() {
        if (journal_ != nullptr) journal_->restore(position_);
    }

    const std::vector<Routine>* routines = nullptr;  ///< By id.

private:
    View& position_;
    Journal<System, Capacity>* journal_;
    OrderIndex* order_index_;
};

}  // namespace beset::detail
