// `beset conform`: the conformance suite, on a shipped ruleset or a rule file.
#include "conform.hpp"

#include <beset/json/round_trip.hpp>
#include <beset/systems/d20.hpp>
#include <beset/systems/kronorus.hpp>
#include <beset/systems/savage.hpp>
#include <charconv>
#include <iostream>

#include "language.hpp"
#include "subcommand.hpp"

namespace beset::cli {

namespace {

template <class System, class... Others>
testing::Report conform_as(const Rules& rules, const testing::Plan& plan) {
    if constexpr (sizeof...(Others) != 0) {
        if (rules.vocabulary->get_system() != &System::vocabulary) return conform_as<Others...>(rules, plan);
    }
    return testing::conform(Registry<System>{rules}, plan, json::save_and_load<System>);
}

/// False, saying why, if the option was given and is not a whole number in range.
template <class Number>
bool read_count(const Arguments& arguments, const char* option, Number min_value, Number max_value, Number& number) {
    if (!arguments.has(option)) return true;
    const std::string text = arguments.value(option);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc{} && end == text.data() + text.size() && number >= min_value && number <= max_value)
        return true;
    std::cerr << "beset: " << option << " must be from " << min_value << " to " << max_value << ", not '" << text
              << "'\n";
    return false;
}

int run_suite(const Arguments& arguments) {
    testing::Plan plan{.fights = 100, .max_violations = 1, .keep_transcript = arguments.has("--transcript")};
    if (!read_count(arguments, "--fights", 1, 1'000'000, plan.fights) ||
        !read_count(arguments, "--moves", 1, 10'000, plan.moves) ||
        !read_count<std::uint64_t>(arguments, "--seed", 0, ~std::uint64_t{0}, plan.seed))
        return 2;
    const std::string name = arguments.value("rules");
    const Result<script::Ruleset> ruleset = language().catalogue.open(name);
    if (!ruleset) {
        std::cerr << "beset: " << ruleset.error().message << '\n';
        return 1;
    }

    const testing::Report report = conform(*ruleset->rules, plan);
    std::cout << report.transcript;
    if (!report.passed()) {
        std::cout << report.text(name);
        return 1;
    }
    for (std::size_t invariant = 0; invariant < std::size(report.check_counts); ++invariant)
        std::cout << "holds: " << testing::invariant_descriptions[invariant] << " (tried "
                  << report.check_counts[invariant] << " times)\n";
    std::cout << report.command_count << " moves, of which the rules refused " << report.refusal_count << " and "
              << report.error_count << " were mistakes; signature " << std::hex << report.signature << '\n';
    return 0;
}

}  // namespace

testing::Report conform(const Rules& rules, const testing::Plan& plan) {
    return conform_as<d20::System, savage::System, kronorus::System>(rules, plan);
}

Subcommand conform_subcommand() {
    return {"conform",
            "Try a ruleset in random play, and print a script for any law that it breaks",
            {{"rules", "A ruleset's name, or a rule file", Parameter::required},
             {"--fights", "How many fights (100)", Parameter::optional},
             {"--moves", "How many moves in each (150)", Parameter::optional},
             {"--seed", "Which fights (1)", Parameter::optional},
             {"--transcript", "Print every move, with its events and the state after it"}},
            run_suite};
}

}  // namespace beset::cli
