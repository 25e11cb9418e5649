// The interface of a random source, which answers whole rolls and yes-or-no choices.
#pragma once

#include <beset/base/result.hpp>
#include <beset/dice/dice.hpp>
#include <concepts>
#include <cstdint>
#include <optional>

namespace beset {

/// A partition of the totals of a roll. Totals in one band lead to the same state, so exact odds evaluate only one.
struct Bands {
    int count = 0;       ///< How many of `starts` are used; zero means that every total matters.
    int starts[3] = {};  ///< A band starts at each of these, in any order.
    int every = 0;       ///< If positive, more bands start at this interval above the last of `starts`.

    int further = max_amount;  ///< How many such bands there are at most.

    /// Equal for two totals exactly when they share a band.
    [[nodiscard]] constexpr std::int64_t of(int total) const {
        if (count == 0) return total;
        std::int64_t band = 0;
        for (int i = 0; i < count; ++i) band += total >= starts[i] ? 1 : 0;
        const std::int64_t excess = std::int64_t{total} - starts[count - 1];
        return every > 0 && excess > 0 ? band + (excess / every < further ? excess / every : further) : band;
    }

    friend constexpr bool operator==(const Bands&, const Bands&) = default;
};

/// The `who` of a request that is for no creature, or in a world whose ids are neither integers nor enumerations.
inline constexpr std::int64_t nobody = -1;

/// One roll of `dice`, which must be valid and outlive the request.
struct RollRequest {
    const Dice& dice;           ///< What to roll.
    const char* purpose = "";   ///< The kind of roll, or the name of the condition whose hook rolls.
    std::int64_t who = nobody;  ///< The id of the creature that rolls.
    int times = 1;              ///< Each term is rolled this often, in place; constants count once.
    int boost = 0;     ///< Added to each die, which stays between 1 and its top face. Only a natural top face aces.
    Bands bands = {};  ///< The totals that the caller distinguishes. A source may ignore it.
};

/// A yes-or-no decision, such as `soak`, for the creature whose id is `who`.
struct ChoiceRequest {
    const char* name = "";                  ///< The name that the rule asks under.
    std::int64_t who = nobody;              ///< The `label` of the creature that decides.
    bool is_recommended = false;            ///< The rule's own answer, which `Rng`, odds and simulation follow.
    const char* trigger = "";               ///< The event, or the action, during which it is asked.
    std::int64_t other = nobody;            ///< The other creature in that.
    int amount = 0;                         ///< The event's amount, such as the damage.
    std::optional<int> total = {};          ///< Of a roll whose dice have been thrown.
    std::optional<int> target_number = {};  ///< The number that this roll has to reach.
};

/// Answers rolls with their total and choices with yes or no. A source that may have no answer returns `std::nullopt`
/// and has `Error error() const`; the command then fails with that error and changes nothing.
template <class C>
concept Chance = requires(C& chance, const RollRequest& roll, const ChoiceRequest& choice) {
    { chance.roll(roll) } -> std::convertible_to<std::optional<int>>;
    { chance.choose(choice) } -> std::convertible_to<std::optional<bool>>;
};

/// A source that is cheaper to rewind than to copy. A failed command rewinds it; any other source is copied back.
template <class C>
concept Rewindable = requires(C& chance) {
    chance.rewind(chance.mark());
};

}  // namespace beset
