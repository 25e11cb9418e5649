// The arguments of the commands that `odds` can analyse, as their handlers read them. They borrow from the call.
#pragma once

#include <beset/play/position.hpp>
#include <beset/play/requests.hpp>
#include <variant>
#include <vector>

namespace beset::script::detail {

/// Of `do`. `keys` also borrows from the roster.
struct ActionRequest {
    Key name;
    Roll<CreatureId> keys;
    std::vector<CreatureId> targets = {};
    std::optional<Coordinates> centre = {};
    std::optional<CreatureId> toward = {};

    [[nodiscard]] Aim<CreatureId> get_aim() const { return {targets, centre, toward}; }
};

struct ApplyRequest {
    std::vector<CreatureId> targets;
    Key condition;
    Application<CreatureId> options;
};

struct DamageRequest {
    std::vector<CreatureId> targets;
    Dice amount = {};
    Damage<CreatureId> options = {};
};

struct MoveRequest {
    CreatureId creature_id;
    std::optional<Coordinates> destination;
    int distance = 0;  ///< Without a destination.
    Movement<CreatureId> options = {};
};

/// These give a request to `fight`: a `Game`, or anything else that has the commands of an `Encounter`.
auto submit_request(auto& fight, const ActionRequest& request) {
    return fight.act_on(request.name, request.keys, request.get_aim());
}
auto submit_request(auto& fight, const ApplyRequest& request) {
    return fight.apply_all(request.targets, request.condition, request.options);
}
auto submit_request(auto& fight, const DamageRequest& request) {
    return fight.damage_all(request.targets, request.amount, request.options);
}
auto submit_request(auto& fight, const MoveRequest& request) {
    return request.destination ? fight.move_to(request.creature_id, *request.destination, request.options)
                               : fight.move(request.creature_id, request.distance, request.options);
}
auto submit_request(auto& fight, const Roll<CreatureId>& request) { return fight.roll(request); }

using CommandRequest = std::variant<ActionRequest, ApplyRequest, DamageRequest, MoveRequest, Roll<CreatureId>>;

}  // namespace beset::script::detail
