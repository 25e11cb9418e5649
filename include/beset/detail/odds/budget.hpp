// The limits of an analysis, and its cancellation from another thread or from a signal handler.
#pragma once

#include <atomic>
#include <beset/base/result.hpp>

namespace beset {

/// Once the flag is true, the analysis fails with `Errc::interrupted`. Null never stops it.
using StopFlag = const std::atomic<bool>*;

/// The limits of exact odds. Exceeding one fails with `Errc::limit`.
struct Budget {
    std::uint32_t states = 500'000;      ///< The most distinct states to store.
    std::int64_t branches = 12'000'000;  ///< Replays of a step, or of a roll within it.
    StopFlag stop = nullptr;             ///< Cancels the analysis.
};

namespace detail {

BESET_INLINE bool is_stop_requested(StopFlag flag) { return flag != nullptr && flag->load(std::memory_order_relaxed); }

BESET_COLD inline Error make_interrupt_error() { return make_error(Errc::interrupted, {"interrupted"}); }

BESET_COLD inline Error make_budget_error(std::int64_t limit, std::string_view unit) {
    return make_error(Errc::limit, {"too many possibilities for exact odds: more than ", std::to_string(limit), " ",
                                    unit, "; use simulate for an estimate"});
}

}  // namespace detail
}  // namespace beset
