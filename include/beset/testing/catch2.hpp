// Catch2 matchers for explanations and commands. A failure prints every reason, the cancelled and the suppressed too:
//
//     REQUIRE_THAT(fight.apply(orc, "prone"), is_done());
//     CHECK_THAT(fight.explain(attack(ana, orc)), has_mode(Mode::normal) && cites("prone", Standing::cancelled));
//
// It works with Catch2 2 and 3. If both are installed it takes 3, unless BESET_CATCH2_V2 is defined.
#pragma once

#if !defined(BESET_CATCH2_V2) && __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#define BESET_MATCHER_BASE Catch::Matchers::MatcherBase
#else
#include <catch2/catch.hpp>
#define BESET_MATCHER_BASE Catch::MatcherBase
#endif

#include <beset/base/result.hpp>
#include <beset/detail/compiler/unknown.hpp>
#include <beset/detail/text/reasons.hpp>
#include <beset/play/requests.hpp>
#include <functional>

namespace beset::testing {

/// An explanation or a command's result, as the matchers take it. Make one yourself to give the creatures names:
/// `Explained{fight.explain(…), {"ana", "orc"}}`.
struct Explained {
    // NOLINTBEGIN(google-explicit-constructor)
    /// Implicit, from an explanation, a verdict or an outcome, or a `Result` of one.
    template <class Id, class Answer>
    Explained(const Explanation<Id, Answer>& explanation, const NamerOf<Id>& name = {})
        : ok{true}, text{to_string(explanation, name)}, rules{explanation.rules} {
        if constexpr (std::same_as<Answer, Modifiers>) {
            roll = explanation.answer;
            allowed = explanation.answer.allowed();
        } else if constexpr (std::same_as<Answer, bool>) {
            allowed = explanation.answer;
        } else {
            number = explanation.answer;
        }
        for (const Contribution<Id>& reason : explanation.contributions) {
            for (const ConditionId link : reason.chain(*explanation.rules)) cited.push_back({link, reason.standing});
        }
    }

    template <class Id, class Answer>
    Explained(const Result<Explanation<Id, Answer>>& explanation, const NamerOf<Id>& name = {})
        : Explained{explanation.ok() ? Explained{*explanation, name} : Explained{explanation.error()}} {}

    Explained(const Verdict& verdict) : ok{true}, text{"done"}, done{verdict.done()} {
        if (verdict.done()) return;
        const char* root = verdict.refusal.root != no_id ? "a condition" : "";
        text = "refused: " + beset::detail::describe_refusal(verdict.refusal, root);
    }
    Explained(const Outcome& outcome) : ok{true}, text{to_string(outcome)}, done{outcome.allowed} {}
    Explained(Done /*done*/) : Explained{Verdict{}} {}

    template <class T>
    requires std::derived_from<T, Verdict> || std::same_as<T, Outcome> || std::same_as<T, Done> Explained(
        const Result<T>& result)
        : Explained{result.ok() ? Explained{*result} : Explained{result.error()}} {}
    // NOLINTEND(google-explicit-constructor)

    /// An error matches nothing, negated or not.
    explicit Explained(const Error& error) : text{"error: " + error.message} {}

    /// A condition in the chain of a reason.
    struct Citation {
        ConditionId condition;  ///< In `rules`.
        Standing standing;      ///< Of that reason.
    };

    bool ok = false;                ///< False if the subject is an error.
    std::string text;               ///< What a failed assertion prints.
    const Rules* rules = nullptr;   ///< Null unless this is an explanation.
    std::optional<Modifiers> roll;  ///< Set for the explanation of a roll.
    std::optional<bool> allowed;    ///< Set for that of a roll or a permit.
    std::optional<int> number;      ///< Set for that of a stat or damage.
    std::optional<bool> done;       ///< Set for the result of a command.
    std::vector<Citation> cited;    ///< For `cites`.
};

/// Combines with `&&`, `||` and `!`. If any operand has an error, such as an unknown name or a subject of another kind,
/// the whole expression fails to match.
class Expectation final : public BESET_MATCHER_BASE<Explained> {
public:
    /// Whether a subject matches; an error if it is of another kind.
    using Test = std::function<Result<bool>(const Explained&)>;

    /// A matcher of your own. `description` completes a failure's message, as in "is allowed".
    Expectation(std::string description, Test test) : description_{std::move(description)}, test_{std::move(test)} {}

    /// False for a subject that is an error, and if the test returns one.
    bool match(const Explained& subject) const override {
        error_text_.clear();
        if (!subject.ok) return false;
        const Result<bool> result = test_(subject);
        if (!result.ok()) error_text_ = "\nerror: " + result.error().message;
        return result.ok() && *result;
    }

    /// The description, then any error of the latest `match`.
    std::string describe() const override { return description_ + error_text_; }

    //! Negates or combines matchers. Unlike Catch2's own operators, these copy their operands.
    Expectation operator!() const {
        return {"not " + description_, [test = test_](const Explained& subject) {
                    const Result<bool> result = test(subject);
                    return result.ok() ? Result<bool>{!*result} : result;
                }};
    }
    friend Expectation operator&&(const Expectation& left, const Expectation& right) {
        return combine(left, " and ", right, std::logical_and<bool>{});
    }
    friend Expectation operator||(const Expectation& left, const Expectation& right) {
        return combine(left, " or ", right, std::logical_or<bool>{});
    }

private:
    /// Evaluates both operands, so that an error in either is reported.
    template <class Operation>
    static Expectation combine(const Expectation& left, const char* conjunction, const Expectation& right,
                               Operation operation) {
        return {"(" + left.description_ + conjunction + right.description_ + ")",
                [operation, left_test = left.test_, right_test = right.test_](const Explained& subject) {
                    Result<bool> left_result = left_test(subject);
                    if (!left_result.ok()) return left_result;
                    Result<bool> right_result = right_test(subject);
                    if (!right_result.ok()) return right_result;
                    return Result<bool>{operation(*left_result, *right_result)};
                }};
    }

    std::string description_;
    Test test_;
    mutable std::string error_text_;  ///< From the latest `match`; Catch2 calls `describe` after it.
};

namespace detail {

/// A matcher that applies `predicate` to one field of the subject, and is an error if that field is empty.
template <class Field, class Predicate>
Expectation match_field(const std::string& description, Field Explained::*field, const char* subject_kind,
                        Predicate predicate) {
    return {description, [=](const Explained& subject) -> Result<bool> {
                if (!(subject.*field))
                    return make_error(Errc::bad_value, {"'", description, "' applies only to ", subject_kind});
                return predicate(subject);
            }};
}

template <class Predicate>
Expectation match_roll(const std::string& description, Predicate predicate) {
    return match_field(description, &Explained::roll, "the explanation of a roll",
                       [=](const Explained& subject) { return predicate(*subject.roll); });
}

template <class T>
Expectation match_value(const std::string& description, std::optional<T> Explained::*field, const char* subject_kind,
                        T expected) {
    return match_field(description, field, subject_kind,
                       [=](const Explained& subject) { return subject.*field == expected; });
}

}  // namespace detail

/// The roll has `mode`, after advantage and disadvantage cancel.
inline Expectation has_mode(Mode mode) {
    return detail::match_roll("has the mode " + to_string(mode),
                              [=](const Modifiers& roll) { return roll.mode() == mode; });
}

/// Everything that conditions add to a roll, flat and dice together: `adds(d(1, 4) - 2)`.
inline Expectation adds(const Dice& dice) {
    return detail::match_roll("adds " + to_string(dice), [=](const Modifiers& roll) { return roll.added == dice; });
}

/// The explained roll has `Modifiers::auto_fail`.
inline Expectation fails_automatically() {
    return detail::match_roll("fails automatically", [](const Modifiers& roll) { return roll.auto_fail(); });
}

/// The explained roll has `Modifiers::auto_succeed`.
inline Expectation succeeds_automatically() {
    return detail::match_roll("succeeds automatically", [](const Modifiers& roll) { return roll.auto_succeed(); });
}

/// The explained roll has `Modifiers::auto_critical`.
inline Expectation makes_hits_critical() {
    return detail::match_roll("makes any hit critical", [](const Modifiers& roll) { return roll.auto_critical(); });
}

//! Whether the explained roll may be made, or the explained permit is not forbidden.
inline Expectation is_allowed() {
    return detail::match_value("is allowed", &Explained::allowed, "the explanation of a roll or a permit", true);
}
inline Expectation is_forbidden() {
    return detail::match_value("is forbidden", &Explained::allowed, "the explanation of a roll or a permit", false);
}

/// The explained stat or damage equals `number`.
inline Expectation comes_to(int number) {
    return detail::match_value("comes to " + std::to_string(number), &Explained::number,
                               "the explanation of a stat or damage", number);
}

/// The command had no error, and the rules did not refuse it.
inline Expectation is_done() { return detail::match_value("is done", &Explained::done, "a command's result", true); }
/// The command had no error, and the rules refused it.
inline Expectation is_refused() {
    return detail::match_value("is refused", &Explained::done, "a command's result", false);
}

/// The condition is anywhere in the chain of a reason with that standing. A name that the ruleset lacks is an error.
inline Expectation cites(Key condition, Standing standing = Standing::counted) {
    const std::string name{condition.name};
    const auto is_cited = [=](const Explained& subject) -> Result<bool> {
        const Rules& rules = *subject.rules;
        ConditionId id = rules.find(Key{name});
        for (ConditionId rule = 0; id == no_id && rule < rules.entry_count; ++rule) {
            if (same_name(rules[rule].name, name)) id = rule;
        }
        if (id == no_id) return unknown_condition(rules, name);
        for (const Explained::Citation& citation : subject.cited) {
            if (citation.condition == id && citation.standing == standing) return true;
        }
        return false;
    };
    return detail::match_field("cites " + name + " as " + to_string(standing), &Explained::rules, "an explanation",
                               is_cited);
}

}  // namespace beset::testing

#undef BESET_MATCHER_BASE

template <>
struct Catch::StringMaker<beset::testing::Explained> {
    static std::string convert(const beset::testing::Explained& explanation) { return explanation.text + '\n'; }
};
template <class Id, class Answer>
struct Catch::StringMaker<beset::Explanation<Id, Answer>> : Catch::StringMaker<beset::testing::Explained> {};
template <class T>
requires std::convertible_to < const beset::Result<T>
&, beset::testing::Explained > struct Catch::StringMaker<beset::Result<T>>
    : Catch::StringMaker<beset::testing::Explained> {
};
