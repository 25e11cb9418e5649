// The source of chance in a save: the generator, what is queued, and the request that waits for an answer.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/save/creature_key_table.hpp>
#include <beset/dice/scripted.hpp>
#include <charconv>
#include <limits>

namespace beset::json::detail {

/// As text, because many JSON readers round a 64-bit number.
inline std::string write_generator(const Rng& rng) { return fmt::format("{:016x}", rng.state()); }

inline Rng read_generator(Value value) {
    const std::string_view digits = value.string();
    std::uint64_t state = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 16 || std::from_chars(digits.data(), end, state, 16).ptr != end)
        value.expected("16 hexadecimal digits");
    return Rng::from_state(state);
}

inline constexpr const char* request_kinds[] = {"roll", "choice"};

/// A creature that the waiting command is adding has no name yet, so it is written as the flag `newcomer_key`.
inline void write_request_creature(Json& out, std::string_view key, std::string_view newcomer_key, std::int64_t id,
                                   const CreatureKeyTable& creature_keys) {
    if (id >= 0 && std::cmp_less(id, creature_keys.size()))
        add_member(out, key, creature_keys[static_cast<CreatureId>(id)]);
    add_flag(out, newcomer_key, std::cmp_equal(id, creature_keys.size()));
}

inline std::int64_t read_request_creature(Value saved, std::string_view key, std::string_view newcomer_key,
                                          const CreatureKeyTable& creature_keys) {
    const std::int64_t id = saved.find(key) ? std::int64_t{index_of(creature_keys.find(saved.at(key)))} : nobody;
    return read_flag(saved, newcomer_key) ? static_cast<std::int64_t>(creature_keys.size()) : id;
}

inline Json write_request(const PendingRequest& request, const CreatureKeyTable& creature_keys) {
    Json out = make_object();
    add_member(out, "kind", request_kinds[index_of(request.kind)]);
    add_member(out, "name", request.name);
    write_request_creature(out, "who", "newcomer", request.who, creature_keys);
    if (request.kind == PendingRequest::Kind::choice) {
        if (!request.trigger.empty()) add_member(out, "trigger", request.trigger);
        write_request_creature(out, "other", "other-is-newcomer", request.other, creature_keys);
        if (request.amount != 0) add_member(out, "amount", request.amount);
        if (request.total) add_member(out, "total", *request.total);
        if (request.target_number) add_member(out, "target-number", *request.target_number);
        return out;
    }
    add_member(out, "dice", to_string(request.dice));
    add_member(out, "times", request.times);
    add_member(out, "boost", request.boost);
    add_member(out, "sides", request.sides);
    if (request.refused) add_member(out, "refused", *request.refused);
    return out;
}

/// Also for a face: whether a die has it is only known when it is rolled.
inline int read_any_int(Value number) {
    return number.integer((std::numeric_limits<int>::min)(), (std::numeric_limits<int>::max)());
}

inline PendingRequest read_request(Value saved, const CreatureKeyTable& creature_keys) {
    PendingRequest request;
    request.kind = static_cast<PendingRequest::Kind>(saved.at("kind").one_of(request_kinds, "kind of request"));
    request.name = saved.at("name").string();
    request.who = read_request_creature(saved, "who", "newcomer", creature_keys);
    if (request.kind == PendingRequest::Kind::choice) {
        saved.only({"kind", "name", "who", "newcomer", "trigger", "other", "other-is-newcomer", "amount", "total",
                    "target-number"});
        if (const Value trigger = saved.find("trigger")) request.trigger = trigger.string();
        request.other = read_request_creature(saved, "other", "other-is-newcomer", creature_keys);
        if (const Value amount = saved.find("amount")) request.amount = read_any_int(amount);
        if (const Value total = saved.find("total")) request.total = read_any_int(total);
        if (const Value number = saved.find("target-number")) request.target_number = read_any_int(number);
        return request;
    }
    saved.only({"kind", "name", "who", "newcomer", "dice", "times", "boost", "sides", "refused"});
    request.dice = read_dice(saved.at("dice"));
    request.times = saved.at("times").integer(0, max_amount);
    request.boost = saved.at("boost").integer(-max_amount, max_amount);
    request.sides = saved.at("sides").integer(1, Term::max_sides);
    if (const Value refused = saved.find("refused")) request.refused = read_any_int(refused);
    return request;
}

/// The state to save for a random source. It is empty for any type but `ScriptedDice` and `Rng`.
template <class C>
ScriptedDice::State chance_state(const C& chance) {
    if constexpr (std::same_as<C, ScriptedDice>)
        return chance.state();
    else if constexpr (std::same_as<C, Rng>)
        return {.fallback = chance};
    else
        return {};
}

/// The inverse of `chance_state`. An `Rng` stays as it is if `state` has no generator.
template <class C>
void set_chance_state([[maybe_unused]] C& chance, [[maybe_unused]] ScriptedDice::State&& state) {
    if constexpr (std::same_as<C, ScriptedDice>)
        chance = ScriptedDice{std::move(state)};
    else if constexpr (std::same_as<C, Rng>)
        chance = state.fallback.value_or(chance);
}

inline Json write_chance(const ScriptedDice::State& state, const CreatureKeyTable& creature_keys) {
    Json out = make_object();
    if (state.fallback) add_member(out, "generator", write_generator(*state.fallback));
    Json faces;
    for (const int face : state.faces) faces.push_back(face);
    Json choices;
    for (const QueuedChoice& choice : state.choices) {
        Json entry = make_object();
        add_member(entry, "name", choice.name);
        add_member(entry, "yes", choice.yes);
        choices.push_back(std::move(entry));
    }
    add_unless_empty(out, "faces", std::move(faces));
    add_unless_empty(out, "choices", std::move(choices));
    add_flag(out, "asks-choices", state.asks_choices);
    if (state.pending) add_unless_empty(out, "pending", write_request(*state.pending, creature_keys));
    return out;
}

inline ScriptedDice::State read_chance(Value saved, const CreatureKeyTable& creature_keys) {
    ScriptedDice::State state;
    if (!saved) return state;
    saved.only({"generator", "faces", "choices", "asks-choices", "pending"});
    if (const Value generator = saved.find("generator")) state.fallback = read_generator(generator);
    for (const Value face : optional_list(saved, "faces")) state.faces.push_back(read_any_int(face));
    for (const Value choice : optional_list(saved, "choices")) {
        choice.only({"name", "yes"});
        state.choices.push_back({std::string{choice.at("name").string()}, choice.at("yes").boolean()});
    }
    state.asks_choices = read_flag(saved, "asks-choices");
    if (const Value pending = saved.find("pending")) state.pending = read_request(pending, creature_keys);
    return state;
}

}  // namespace beset::json::detail
