// The results of one random fight of the conformance suite.
#pragma once

#include <beset/detail/testing/invariant.hpp>
#include <beset/detail/testing/test_command.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace beset::testing::detail {

struct FightLog {
    std::string header;                   ///< The `case` and `seed` lines.
    std::string script;                   ///< The lines of every command so far.
    std::vector<std::string> transcript;  ///< For each command, its script lines and its outcome.
    std::int64_t refusal_count = 0;
    std::int64_t error_count = 0;
    std::int64_t check_counts[invariant_count] = {};
    std::optional<Violation> violation;

    /// Counts one check. The first that fails becomes `violation`, whose message is `message` followed by `subject`.
    BESET_COLD void check_invariant(Invariant invariant, bool is_satisfied, std::string_view message,
                                    std::string_view subject = {}) {
        ++check_counts[index_of(invariant)];
        if (is_satisfied || violation) return;
        violation = Violation{invariant, std::string{message}.append(subject), header + script};
    }
};

}  // namespace beset::testing::detail
