// Any source of chance behind one type, so that the engine is instantiated once for all of them.
#pragma once

#include <beset/base/result.hpp>
#include <beset/dice/rng.hpp>
#include <optional>
#include <type_traits>

namespace beset::detail {

/// Borrows its source. An `Rng` is called directly.
class RandomSource {
public:
    template <Chance C>
    explicit RandomSource(C& source) : source_{&source}, answer_{&answer_request<C>} {
        if constexpr (std::is_same_v<C, Rng>) rng_ = &source;
    }

    /// False if the source ignores `Bands`, so that they need not be computed.
    [[nodiscard]] bool reads_bands() const { return rng_ == nullptr; }

    /// If the source has no answer, these fail `evaluator` and return zero.
    template <class AnEvaluator>
    BESET_INLINE int roll(const RollRequest& request, const AnEvaluator& evaluator) const {
        if (rng_ != nullptr) [[likely]]
            return rng_->roll(request);
        const RollRequest copy = request;  // Only the copy needs an address, so the original stays in registers.
        return ask(&copy, nullptr, evaluator);
    }
    template <class AnEvaluator>
    [[nodiscard]] bool choose(const ChoiceRequest& request, const AnEvaluator& evaluator) const {
        return ask(nullptr, &request, evaluator) != 0;
    }

private:
    template <class AnEvaluator>
    BESET_OUTLINE int ask(const RollRequest* roll, const ChoiceRequest* choice, const AnEvaluator& evaluator) const {
        OptionalError error;
        const int answer = answer_(source_, roll, choice, error);
        return evaluator.require(std::move(error)) ? answer : 0;
    }

    /// One of `roll` and `choice` is null.
    template <Chance C>
    static int answer_request(void* erased, const RollRequest* roll, const ChoiceRequest* choice,
                              OptionalError& error) {
        C& source = *static_cast<C*>(erased);
        return roll != nullptr ? unwrap(source.roll(*roll), source, error)
                               : unwrap(source.choose(*choice), source, error);
    }

    template <class Answer, Chance C>
    static int unwrap(const Answer& answer, C& source, OptionalError& error) {
        if constexpr (requires { answer.has_value(); }) {
            if (!answer) error = OptionalError{source.error()};
            return answer.value_or(0);
        } else {
            return answer;
        }
    }

    Rng* rng_ = nullptr;
    void* source_;
    int (*answer_)(void*, const RollRequest*, const ChoiceRequest*, OptionalError&);
};

}  // namespace beset::detail
