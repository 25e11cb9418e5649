// The invariants that the conformance suite checks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>

namespace beset::testing {

/// What `conform` checks; `invariant_descriptions` states each.
enum class Invariant : std::uint8_t {
    cache_consistency,
    order_independence,
    query_agreement,
    explanation_total,
    atomicity,
    undo,
    size_independence,
    termination,
    round_trip,
    aura_membership,
    spatial_index,
    legal_actions,
    creature_limits,
};

/// Indexed by `Invariant`.
inline constexpr const char* invariant_descriptions[] = {
    "cached state equals state derived afresh",
    "the order of applying independent conditions does not matter",
    "asking changes nothing and agrees with rolling",
    "the explanation adds up to the answer",
    "a refused or failed command leaves the state equal",
    "taking a command back restores the state",
    "unused conditions change nothing, however many",
    "no cascade, stat or derived condition goes on for ever",
    "a saved fight loads equal and continues identically",
    "a creature is in exactly the auras and zones that contain it",
    "a search for nearby creatures finds what a scan finds",
    "the list of legal actions agrees with taking them",
    "budgets and uses stay within their sizes, and features last and need no instance slot",
};

/// The number of enumerators of `Invariant`.
inline constexpr std::size_t invariant_count = std::size(invariant_descriptions);

/// The first failed check of one fight.
struct Violation {
    Invariant invariant;  ///< The one that was violated.
    std::string message;  ///< What differed, in English.
    std::string script;   ///< The fight up to the failed check, as a script without its `rules` line.
};

}  // namespace beset::testing
