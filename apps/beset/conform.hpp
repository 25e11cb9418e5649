// The conformance suite, for rules whose system is known only at run time.
#pragma once

#include <beset/testing/conformance.hpp>

namespace beset::cli {

/// The rules must be for a shipped system.
testing::Report conform(const Rules& rules, const testing::Plan& plan);

}  // namespace beset::cli
