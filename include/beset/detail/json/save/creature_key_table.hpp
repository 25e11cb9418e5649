// The keys by which a save refers to its creatures.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/document.hpp>
#include <beset/dice/notation.hpp>
#include <beset/play/position.hpp>
#include <unordered_map>

namespace beset::json::detail {

/// The creatures of a save by id, each with a key that no other has.
class CreatureKeyTable {
public:
    /// False, with no change, if the key is taken.
    bool add(std::string_view key) {
        if (!ids_.emplace(name_hash(key), static_cast<CreatureId>(keys_.size())).second) return false;
        keys_.emplace_back(key);
        return true;
    }

    /// Its key is its name, unless an earlier creature has that too.
    void add_named(std::string name) {
        while (!add(name)) name += fmt::format(" #{}", keys_.size());
    }

    [[nodiscard]] std::size_t size() const { return keys_.size(); }
    const std::string& operator[](CreatureId creature_id) const { return keys_[index_of(creature_id)]; }

    /// The creature that `key` names; the first on failure.
    [[nodiscard]] CreatureId find(Value key) const {
        const auto found = ids_.find(name_hash(key.string()));
        if (found != ids_.end()) return found->second;
        if (key.ok()) key.fail(unknown_among(key.string(), keys_, "creature"));
        return {};
    }

private:
    std::vector<std::string> keys_;
    std::unordered_map<std::uint64_t, CreatureId> ids_;
};

inline Dice read_dice(Value value) {
    if (value.is(Type::number)) return value.integer(-max_amount, max_amount);
    const Result<Dice> dice = parse_dice(value.string());
    if (!dice) value.fail(dice.error());
    return dice ? *dice : Dice{};
}

}  // namespace beset::json::detail
