// The limits on loops that rules control. Work is counted, not timed, so a limit is reached at the same point on every
// machine.
#pragma once

#include <beset/base/result.hpp>
#include <cstdint>

namespace beset {

/// The work units that one command may use.
inline constexpr std::int64_t max_work_units = 50'000'000;
//! How many hooks one event may trigger, and how deep before phases may nest.
inline constexpr int max_cascade = 100'000;
inline constexpr int max_phase_depth = 24;
//! How deep one stat or permit may depend on others, and how many it may consult in all.
inline constexpr int max_query_depth = 16;
inline constexpr int max_nested_queries = 100'000;
/// How many consecutive extra turns one command or one analysed fight may have.
inline constexpr int max_extra_turns = 1000;
/// How many rounds `next` may pass over while every turn is skipped.
inline constexpr int max_skipped_rounds = 1000;
/// The largest distance, bonus or DC that a request may carry.
inline constexpr int max_request_number = 1'000'000;

namespace detail {

/// In work units. One unit is one operator of an expression, one die, or one creature or instance that is scanned.
namespace work_cost {
inline constexpr int query = 10;  ///< Folding a stat or a permit.
inline constexpr int step = 20;   ///< Also a hook call, an action, a queued job, an hour or an update of a creature.
inline constexpr int turn = 40;
}  // namespace work_cost

BESET_COLD inline Error make_extra_turn_error() {
    return make_error(Errc::cascade,
                      {"limit of ", std::to_string(max_extra_turns),
                       " consecutive extra turns exceeded: a hook runs 'grant-turn' in every extra turn; "
                       "guard it with the 'extra-turn' flag"});
}

BESET_COLD inline Error make_nesting_error(const char* noun, const char* name) {
    return make_error(Errc::cascade,
                      {"nesting limit of ", std::to_string(max_phase_depth), " exceeded by ", noun, " '", name, "'"});
}

BESET_COLD inline Error make_skipped_round_error() {
    return make_error(Errc::limit, {"every turn was skipped for ", std::to_string(max_skipped_rounds), " rounds"});
}

}  // namespace detail
}  // namespace beset
