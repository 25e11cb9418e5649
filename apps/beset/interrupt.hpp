// Ctrl-C at the prompt of `beset play`. Everywhere else the signal has its default action, and ends the process.
#pragma once

#include <atomic>

namespace beset::cli {

/// The console's SIGINT handler sets it, which stops a running analysis. The console clears it on each read.
inline std::atomic<bool> interrupt_flag = false;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may only use lock-free atomics");

}  // namespace beset::cli
