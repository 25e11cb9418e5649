// How odds and simulation answer choices. Include `odds/fight.hpp` for this name.
#pragma once

#include <beset/dice/chance.hpp>
#include <functional>

namespace beset {

/// Answers each choice. The answer must depend only on the request, because threads share the policy and exact odds
/// replay it. An empty one follows `ChoiceRequest::is_recommended`.
using ChoicePolicy = std::function<bool(const ChoiceRequest&)>;

}  // namespace beset
