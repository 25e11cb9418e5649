// The options and the report of saving, restoring and reloading. `json/save.hpp` includes this header.
#pragma once

#include <beset/detail/text/namer.hpp>
#include <beset/play/position.hpp>
#include <charconv>

namespace beset::json {

namespace detail {

template <class Id>
concept NumericId = sizeof(Id) <= 8 && (std::is_integral_v<Id> || std::is_enum_v<Id>);

/// The 64-bit integer type that has the signedness of `Id`.
template <class Id>
using WideInteger =
    std::conditional_t<std::is_signed_v<typename std::conditional_t<std::is_enum_v<Id>, std::underlying_type<Id>,
                                                                    std::type_identity<Id>>::type>,
                       std::int64_t, std::uint64_t>;

/// Whether all of `text` is a number in `base` that fits `number`.
template <class Integer>
bool parse_integer(std::string_view text, Integer& number, int base) {
    const char* end = text.data() + text.size();
    const std::from_chars_result result = std::from_chars(text.data(), end, number, base);
    return result.ec == std::errc{} && result.ptr == end;
}

}  // namespace detail

/// The default key of a host's creature in a save: an integer or an enumeration in decimal, and any other id as its
/// bytes in memory order, each as 2 hexadecimal digits.
template <Identifier Id>
std::string format_key(Id id) {
    if constexpr (detail::NumericId<Id>) {
        return std::to_string(static_cast<detail::WideInteger<Id>>(id));
    } else {
        constexpr std::string_view digits = "0123456789abcdef";
        const auto id_bytes = std::bit_cast<beset::detail::IdBytes<Id>>(id);
        std::string key;
        for (const unsigned byte : id_bytes.bytes) key += {digits[byte / 16], digits[byte % 16]};
        return key;
    }
}

/// The inverse of `format_key`. Empty if `key` is not the key of any `Id`.
template <Identifier Id>
std::optional<Id> parse_key(std::string_view key) {
    if constexpr (detail::NumericId<Id>) {
        detail::WideInteger<Id> number = 0;
        if (!detail::parse_integer(key, number, 10)) return std::nullopt;
        const auto id = static_cast<Id>(number);
        return static_cast<detail::WideInteger<Id>>(id) == number ? std::optional{id} : std::nullopt;
    } else {
        if (key.size() != 2 * sizeof(Id)) return std::nullopt;
        beset::detail::IdBytes<Id> id_bytes{};
        for (std::size_t index = 0; index < sizeof(Id); ++index) {
            if (!detail::parse_integer(key.substr(2 * index, 2), id_bytes.bytes[index], 16)) return std::nullopt;
        }
        return std::bit_cast<Id>(id_bytes);
    }
}

/// For saving an `Encounter`.
struct SaveOptions {
    /// Called for each creature that was ever added. Names must be UTF-8, and may repeat.
    Namer<CreatureId> names = {};
    /// Any JSON text, or empty. `Save::host().get_source_text()` returns it verbatim.
    std::string host = {};
};

/// For saving the world of a `Referee`.
template <Identifier Id>
struct HostSaveOptions {
    /// The key of each creature, which must be UTF-8 and differ from every other. It is also called for a creature that
    /// has left, and that a condition or the order of turns still refers to: the world may no longer have that one.
    Namer<Id> names = &format_key<Id>;
    /// Any JSON text, or empty. `Save::host().get_source_text()` returns it verbatim.
    std::string host = {};
};

/// The policy for a condition, feature, action or declared word that the state has and the rules lack.
enum class Missing : std::uint8_t {
    fail,  ///< It is an error that names it and its creature, and nothing changes.
    drop,  ///< It is removed, with no hook, and listed in `RestoreReport::dropped`.
};

/// For restoring a save into an `Encounter`.
struct RestoreOptions {
    Missing missing = Missing::fail;  ///< The policy for what the rules lack.
    bool rules_changed = false;       ///< The rules are not the save's own, even if they have the same name.
};

/// For restoring a save into the world of a `Referee`.
template <Identifier Id>
struct HostRestoreOptions {
    /// The id that the creature saved under a key has now, or `std::nullopt` to reject the key. It is called once for
    /// each key. For a creature that had left, it must give an id that the world does not have.
    std::function<std::optional<Id>(std::string_view)> find_id = &parse_key<Id>;
    Missing missing = Missing::fail;  ///< The policy for what the rules lack.
    bool rules_changed = false;       ///< The rules are not the save's own, even if they have the same name.
};

/// One thing that `Missing::drop` removed.
struct Dropped {
    /// What `name` was to the creature.
    enum class Kind : std::uint8_t {
        condition,  ///< An applied instance, or what an own attack inflicts.
        feature,    ///< A feature.
        immunity,   ///< A condition that it was immune to.
        action,     ///< A listed action.
        uses,       ///< An entry whose uses it had spent.
        part,       ///< The condition that an instance was applied `without`. The instance stays.
        word,       ///< A declared stat, budget, level, value, damage type, instance flag or argument.
    };

    Kind kind = Kind::condition;  ///< What it was.
    std::string name = {};        ///< As the save spells it.
    /// The name or key of its creature in the save. After `reload_rules`, it is `format_key(id)`.
    std::string creature = {};

    /// Compares every member.
    friend bool operator==(const Dropped&, const Dropped&) = default;
};

/// The result of restoring a save or reloading rules.
struct RestoreReport {
    /// In the order of the save. It omits what followed from the old rules and does not from the new: derived
    /// conditions, what auras give and what listed actions grant.
    std::vector<Dropped> dropped = {};
};

}  // namespace beset::json
