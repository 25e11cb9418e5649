// `cards`, for the savage system: action cards by name, queued as the faces that deal them.
#pragma once

#include <beset/detail/script/commands/setup.hpp>
#include <beset/systems/savage.hpp>

namespace beset::script {

/// The number of a card such as `10h`, `QS` or `joker`. The first Joker named is the higher.
inline std::optional<unsigned> find_card(std::string_view name, std::uint64_t deck) {
    static constexpr const char* ranks[] = {"2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a"};
    static constexpr const char* suits[] = {"c", "d", "h", "s"};
    if (same_name(name, "joker")) return savage::first_joker + (has_bit(deck, savage::first_joker + 1) ? 1 : 0);
    if (name.empty()) return std::nullopt;
    const std::optional<unsigned> rank = find_name(ranks, name.substr(0, name.size() - 1));
    const std::optional<unsigned> suit = find_name(suits, name.substr(name.size() - 1));
    return rank && suit ? std::optional{*rank * 4 + *suit} : std::nullopt;
}

namespace detail {

inline void queue_cards(Call& call) {
    std::vector<int> faces;
    std::uint64_t deck = 0;
    do {
        if (deck == 0) deck = bit(savage::deck_size) - 1;
        const std::string_view name = call.argument("a card");
        const std::optional<unsigned> card = find_card(name, deck);
        if (!card)
            return call.fail(Errc::bad_value, {"a card is like 2c, 10d, Jh, As or joker, not ", quote_input(name)});
        if (!has_bit(deck, *card)) return call.fail(Errc::bad_value, {"the deck has no other ", quote_input(name)});
        faces.push_back(std::popcount(deck & (bit(*card) - 1)) + 1);
        deck &= ~bit(*card);
    } while (call.has_next());
    queue_faces(call, faces);
}

}  // namespace detail

/// Adds `cards`, for the savage system.
inline void add_card_commands(Language& language) {
    language.add({"cards", "cards CARD...", "Queue one round's action cards, in the order the creatures were added.",
                  "", detail::queue_cards, true, &savage::System::vocabulary});
}

}  // namespace beset::script
