// A host that keeps a fixed order of turns, and reports each boundary as docs/own-world.md describes.
#pragma once

#include <beset/detail/testing/host_game.hpp>
#include <beset/systems/d20.hpp>

namespace fixed_order {

using Id = beset::testing::detail::TestHostId;

struct World : beset::testing::detail::TestWorld<beset::d20::System> {
    [[nodiscard]] std::optional<Id> turn() const {
        return progress.round != 0 ? std::optional{progress.current} : std::nullopt;
    }
    [[nodiscard]] std::optional<std::int64_t> turns_until(Id id, int count) const {
        return beset::detail::count_turns_until(progress, order.size(), beset::detail::find_order_index(order, id),
                                                count);
    }

    beset::BasicProgress<Id> progress;
    std::vector<beset::BasicTurnOrderEntry<Id>> order;
};

/// `start`, `next` and `end` are those of an `Encounter`. They throw if a call of the referee fails.
class Game : public beset::testing::detail::HostGame<beset::d20::System, World> {
public:
    using HostGame::HostGame;
    using Turn = beset::BasicTurn<Id>;

    beset::Result<beset::CreatureId> add(const Sheet& sheet, const beset::Profile& profile) {
        auto result = HostGame::add(sheet, profile);
        if (result && get_world().turn()) get_world().order.push_back({beset::testing::detail::to_host_id(*result)});
        return result;
    }

    beset::Result<Turn> start(const std::vector<Id>& order) {
        has_turn_records_ = true;
        World& world = get_world();
        keep_records(begin_combat());
        for (const Id id : order) world.order.push_back({id});
        for (unsigned index = 0; index < world.added_count; ++index) {
            const Id id = beset::testing::detail::to_host_id(static_cast<beset::CreatureId>(index));
            const auto is_dependent = [&](const auto& member) { return refers_to(member.second.conditions, id); };
            const bool is_known = contains(id) || std::any_of(world.members.begin(), world.members.end(), is_dependent);
            if (is_known && std::find(order.begin(), order.end(), id) == order.end())
                world.order.push_back({id, false});
        }
        world.progress = {.round = 1, .current = world.order.back().who};
        keep_records(begin_round(1));
        return begin_next_turn(false);
    }

    beset::Result<Turn> next() {
        has_turn_records_ = true;
        auto& progress = get_world().progress;
        const bool is_extra = progress.turn_open && keep_records(end_turn(progress.current));
        progress.turn_open = false;
        return is_extra || advance_index() ? begin_next_turn(is_extra) : turn();
    }

    beset::Result<> end() {
        has_turn_records_ = true;
        if (!get_world().turn()) return beset::make_error(beset::Errc::wrong_time, {"combat has not started"});
        get_world().progress = {};
        get_world().order.clear();
        return keep_records(end_combat());
    }

    Turn turn() { return beset::detail::get_turn(get_world().progress); }
    const auto& get_order() { return get_world().order; }

    /// The records of all the calls of the latest command. Call it once after each command.
    beset::Log<Id> events() {
        const bool has_turn_records = std::exchange(has_turn_records_, false);
        return has_turn_records ? std::exchange(records_, {}) : HostGame::events();
    }

private:
    template <class T>
    T keep_records(const beset::Result<T>& result) {
        for (const auto& record : HostGame::events()) records_.add(record, HostGame::events().reasons(record));
        return result.value();
    }

    bool takes_turns(const beset::BasicTurnOrderEntry<Id>& entry) {
        return entry.acts && contains(entry.who) &&
               (!get_world().load(entry.who).conditions.dead || *can(entry.who, beset::Permit::turn));
    }

    /// False if nobody is left to take a turn.
    bool advance_index() {
        World& world = get_world();
        if (world.progress.index + 1U < world.order.size()) {
            ++world.progress.index;
            return true;
        }
        if (std::none_of(world.order.begin(), world.order.end(), [&](const auto& entry) { return takes_turns(entry); }))
            return false;
        world.progress.index = 0;
        keep_records(begin_round(++world.progress.round));
        return true;
    }

    Turn begin_next_turn(bool is_extra) {
        auto& progress = get_world().progress;
        while (!progress.turn_open) {
            const auto entry = get_world().order[progress.index];
            progress.current = entry.who;
            if (takes_turns(entry)) {
                progress.turn_open = keep_records(begin_turn(entry.who, is_extra));
                is_extra = !progress.turn_open && keep_records(end_turn(entry.who));
            } else {
                keep_records(pass_place(entry.who));
                is_extra = false;
            }
            if (!progress.turn_open && !is_extra && !advance_index()) break;
        }
        return turn();
    }

    beset::Log<Id> records_;
    bool has_turn_records_ = false;
};

}  // namespace fixed_order
