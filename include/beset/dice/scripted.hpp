// A random source that answers from queues: for tests, and for physical dice.
#pragma once

#include <beset/base/result.hpp>
#include <beset/detail/util/compiler.hpp>
#include <beset/dice/chance.hpp>
#include <beset/dice/notation.hpp>
#include <beset/dice/rng.hpp>
#include <beset/dice/roll.hpp>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace beset {

/// A request that found no answer. The host queues one and repeats the command.
struct PendingRequest {
    /// Whether it was a `RollRequest` or a `ChoiceRequest`.
    enum class Kind : std::uint8_t { roll, choice };

    Kind kind = Kind::roll;     ///< Which of the members below are set.
    std::string name{};         ///< The purpose of a roll, or the name of a choice.
    std::int64_t who = nobody;  ///< The `label` of the creature that rolls or decides.
    //! Of a roll; see `RollRequest`.
    Dice dice{};
    int times = 1;
    int boost = 0;
    int sides = 0;                 ///< Of the die at which the roll stopped.
    std::optional<int> refused{};  ///< The queued face which that die lacks; empty if the queue had run out.
    //! Of a choice; see `ChoiceRequest`.
    std::string trigger{};
    std::int64_t other = nobody;
    int amount = 0;
    std::optional<int> total{};
    std::optional<int> target_number{};

    friend bool operator==(const PendingRequest&, const PendingRequest&) = default;
};

/// The answer to the next `ChoiceRequest` called `name`.
struct QueuedChoice {
    std::string name;  ///< Compared exactly, with its case.
    bool yes = true;   ///< The answer.

    friend bool operator==(const QueuedChoice&, const QueuedChoice&) = default;
};

/// Answers from what was queued. Once a request goes unanswered, so do all that follow, until a rewind or a change
/// to the script: the first cause is the one reported.
class ScriptedDice {
public:
    /// Everything that decides future answers.
    struct State {
        std::vector<int> faces{};                 ///< Unconsumed, next first.
        std::vector<QueuedChoice> choices{};      ///< Unconsumed, oldest first.
        std::optional<Rng> fallback{};            ///< Supplies faces while `faces` is empty.
        bool asks_choices = false;                ///< Whether a choice that isn't queued is unanswered, rather than no.
        std::optional<PendingRequest> pending{};  ///< The last request, if it went unanswered.

        friend bool operator==(const State&, const State&) = default;
    };

    /// A checkpoint for `rewind`. Any call that changes the queues or the settings invalidates it.
    struct Mark {
        //! How many faces and choices had been consumed, and the state of the fallback.
        std::size_t faces;
        std::size_t choices;
        std::optional<Rng> fallback;
    };

    /// With empty queues and no fallback, no roll of a die has an answer and every choice is no.
    ScriptedDice() = default;
    /// Starts with `faces` queued.
    ScriptedDice(std::initializer_list<int> faces) { queue(faces); }
    /// Takes faces from `fallback` while none is queued.
    explicit ScriptedDice(Rng fallback) { set_fallback(fallback); }
    /// Restores the result of `state()`.
    explicit ScriptedDice(State state) : state_{std::move(state)} {}

    /// Appends one face for each die. A face is validated against the die that consumes it.
    void queue(int face) { prepare_change().faces.push_back(face); }
    void queue(std::initializer_list<int> faces) {
        for (const int face : faces) queue(face);
    }

    /// Answers the next choice called `name`. Choices of other names don't wait for it.
    void queue_choice(std::string_view name, bool yes = true) {
        prepare_change().choices.push_back({std::string{name}, yes});
    }

    /// Removes the last `count` unconsumed faces, or all if there are fewer.
    void unqueue(std::size_t count) {
        std::vector<int>& faces = prepare_change().faces;
        for (; count > 0 && !faces.empty(); --count) faces.pop_back();
    }

    /// Removes the queued faces and choices, and the pending request. Keeps the fallback and `asks_choices`.
    void clear() {
        State& state = prepare_change();
        state.faces.clear();
        state.choices.clear();
        state.pending.reset();
    }

    /// Sets the generator that supplies faces while the queue is empty; `std::nullopt` removes it.
    void set_fallback(std::optional<Rng> fallback) { prepare_change().fallback = fallback; }
    /// If `asks` is true, a choice that is not queued has no answer; otherwise its answer is no.
    void set_asks_choices(bool asks) { prepare_change().asks_choices = asks; }

    /// How many queued faces and choices are unconsumed.
    [[nodiscard]] std::size_t faces_left() const { return state_.faces.size() - consumed_face_count_; }
    /// The same for choices.
    [[nodiscard]] std::size_t choices_left() const { return state_.choices.size() - consumed_choice_count_; }
    /// The generator of `set_fallback`, in its present state.
    [[nodiscard]] const std::optional<Rng>& fallback() const { return state_.fallback; }

    /// The last request, if it went unanswered. It outlives a rewind.
    [[nodiscard]] const std::optional<PendingRequest>& pending() const { return state_.pending; }

    /// The state without what is consumed. `ScriptedDice{dice.state()}` gives the same answers as `dice`.
    [[nodiscard]] State state() const {
        ScriptedDice copy = *this;
        return std::move(copy.prepare_change());
    }

    /// The total of one roll of valid dice. If a die has no queued face, or lacks the queued face, returns
    /// `std::nullopt`, sets `pending()` and consumes nothing.
    BESET_OUTLINE std::optional<int> roll(const RollRequest& request) {
        if (!begin_request()) return std::nullopt;
        const Mark checkpoint = mark();
        FaceReader face_reader{*this};
        const int total = roll_total(request, face_reader);
        if (face_reader.failed_sides == 0) return total;
        rewind(checkpoint);
        return set_pending({PendingRequest::Kind::roll, request.purpose, request.who, request.dice, request.times,
                            request.boost, face_reader.failed_sides, face_reader.refused});
    }
    std::optional<int> roll(const Dice& dice) { return roll(RollRequest{dice}); }

    /// Consumes the first queued choice called `request.name`. With none, see `set_asks_choices`.
    BESET_OUTLINE std::optional<bool> choose(const ChoiceRequest& request) {
        if (!begin_request()) return std::nullopt;
        std::vector<QueuedChoice>& choices = state_.choices;
        for (std::size_t i = consumed_choice_count_; i < choices.size(); ++i) {
            if (choices[i].name != request.name) continue;
            // Consumed choices move to the front, so that a count is enough to rewind them.
            for (; i > consumed_choice_count_; --i) std::swap(choices[i], choices[i - 1]);
            return choices[consumed_choice_count_++].yes;
        }
        if (!state_.asks_choices) return false;
        return set_pending({.kind = PendingRequest::Kind::choice,
                            .name = request.name,
                            .who = request.who,
                            .trigger = request.trigger,
                            .other = request.other,
                            .amount = request.amount,
                            .total = request.total,
                            .target_number = request.target_number});
    }

    /// An `Errc::no_answer` error that describes the pending request. Requires `pending()`.
    [[nodiscard]] BESET_COLD Error error() const {
        if (!state_.pending) detail::broken_precondition("error() of scripted dice with no pending request");
        const PendingRequest& request = *state_.pending;
        if (request.kind == PendingRequest::Kind::choice) {
            return make_error(Errc::no_answer, {"no answer queued for the choice ", request.name});
        }
        const Error die_description =
            make_error(Errc::no_answer, {"the d", std::to_string(request.sides), " of ", to_string(request.dice),
                                         request.name.empty() ? "" : " for ", request.name});
        if (!request.refused) return make_error(Errc::no_answer, {"no face queued for ", die_description.message});
        return make_error(Errc::no_answer,
                          {die_description.message, " has no face ", std::to_string(*request.refused)});
    }

    /// A checkpoint of what is consumed, in constant time.
    [[nodiscard]] Mark mark() const { return {consumed_face_count_, consumed_choice_count_, state_.fallback}; }
    /// Restores what was consumed since `mark`, and accepts requests again. Keeps `pending()`.
    void rewind(const Mark& mark) {
        consumed_face_count_ = mark.faces;
        consumed_choice_count_ = mark.choices;
        state_.fallback = mark.fallback;
        is_blocked_ = false;
    }

    /// Compares `state()`.
    friend bool operator==(const ScriptedDice& a, const ScriptedDice& b) { return a.state() == b.state(); }

private:
    /// The faces of one roll. After the first die that it can't answer it gives ones, which end any ace; `max_rerolls`
    /// ends any reroll.
    struct FaceReader {
        ScriptedDice& script;
        int failed_sides = 0;
        std::optional<int> refused{};

        int die(int sides) {
            if (failed_sides != 0) return 1;
            if (script.faces_left() > 0) {
                const int face = script.state_.faces[script.consumed_face_count_++];
                if (face >= 1 && face <= sides) return face;
                refused = face;
            } else if (script.state_.fallback) {
                return script.state_.fallback->die(sides);
            }
            failed_sides = sides;
            return 1;
        }
    };

    bool begin_request() {
        if (!is_blocked_) state_.pending.reset();
        return !is_blocked_;
    }

    std::nullopt_t set_pending(PendingRequest request) {
        state_.pending = std::move(request);
        is_blocked_ = true;
        return std::nullopt;
    }

    /// Returns the state for a change. Erases what is consumed, so that the queues stay small in a long game.
    State& prepare_change() {
        erase_front(state_.faces, consumed_face_count_);
        erase_front(state_.choices, consumed_choice_count_);
        is_blocked_ = false;
        return state_;
    }

    template <class T>
    static void erase_front(std::vector<T>& items, std::size_t& count) {
        items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(std::exchange(count, 0)));
    }

    State state_;
    std::size_t consumed_face_count_ = 0;
    std::size_t consumed_choice_count_ = 0;
    bool is_blocked_ = false;
};

}  // namespace beset
