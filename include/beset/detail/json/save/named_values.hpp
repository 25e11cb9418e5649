// The values of stats and arguments, and coordinates, in a save.
#pragma once

#include <beset/detail/json/save/drop_policy.hpp>
#include <beset/rules/situation.hpp>

namespace beset::json::detail {

inline Json write_stat(const StatInfo& stat, int value, const Vocabulary& vocabulary) {
    if (stat.notation == Notation::boolean) return value != 0;
    if (stat.notation == Notation::word) return stat.words[static_cast<std::size_t>(value)];
    if (stat.notation != Notation::types) return value;
    Json types(Json::value_t::array);
    for (unsigned type = 0; type < vocabulary.types.size(); ++type) {
        if (has_bit(static_cast<unsigned>(value), type)) types.push_back(vocabulary.types[type]);
    }
    return types;
}

inline int read_stat(Value saved, const StatInfo& stat, const Vocabulary& vocabulary, DropPolicy& policy) {
    if (stat.notation == Notation::boolean) return saved.boolean() ? 1 : 0;
    if (stat.notation == Notation::word) return static_cast<int>(saved.one_of(stat.words, stat.name));
    if (stat.notation != Notation::types) return saved.integer(stat.minimum, stat.maximum);
    unsigned types = 0;
    for (const Value type : saved.elements()) {
        if (!policy.drop_unknown_word(type, vocabulary.types))
            types |= 1U << type.one_of(vocabulary.types, "damage type");
    }
    return static_cast<int>(types);
}

/// The name of `value` if it has one, or else the number.
inline Json write_argument(const ArgInfo& argument, int value) {
    if (value < 0 || value >= std::ssize(argument.words)) return value;
    return argument.words[static_cast<std::size_t>(value)];
}

/// A value that has a name may also be given as its number.
inline int read_argument(Value saved, const ArgInfo& argument) {
    if (saved.is(Type::string) && !argument.words.empty())
        return static_cast<int>(saved.one_of(argument.words, argument.name));
    return saved.integer(argument.minimum, argument.maximum);
}

/// Adds the members "x" and "y" to `out`, unless `point` is empty.
inline void write_coordinates(Json& out, std::optional<Coordinates> point) {
    if (!point) return;
    add_member(out, "x", point->x);
    add_member(out, "y", point->y);
}

/// Nothing if `object` has neither "x" nor "y".
inline std::optional<Coordinates> read_coordinates(Value object) {
    if (!object.find("x") && !object.find("y")) return std::nullopt;
    return Coordinates{object.at("x").integer(-max_coordinate, max_coordinate),
                       object.at("y").integer(-max_coordinate, max_coordinate)};
}

}  // namespace beset::json::detail
