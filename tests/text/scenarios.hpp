// Short fights that together raise every event and make every kind of query, for a condition under test.
#pragma once

#include <beset/rules/loaded.hpp>
#include <string>
#include <vector>

namespace scenarios {

/// The circumstances of a run. Each word of the rule language has, in some variant, another value than in `plain`.
enum class Variant : std::uint8_t {
    rich,         ///< Every flag, argument and input, true sight, and the highest dice.
    blocked,      ///< No line of sight, and advantage.
    self_target,  ///< The other creature is the bearer, and disadvantage.
    lowest_dice,  ///< Also, the other creature has no line of sight to the bearer.
    as_part,      ///< The condition is applied through `NAME-parent`.
    plain,        ///< Out of combat, with no flag, argument or input.
};
inline constexpr unsigned variant_count = 6;

enum class Episode : std::uint8_t {
    attack,
    attacked,
    host_damage,
    hook_damage,
    hook_loss,
    application,
    death,
    turns,
    time,
    rolls,
    queries,
    step_damage,  ///< The steps of an offered action damage the bearer, with a save.
    step_attack,  ///< They make attacks by and on the bearer, and it calls for saves.
    miss,
    removal,   ///< The instance ends by its clock, by a save and with a concentration.
    movement,  ///< The bearer enters the zone of `NAME-zone`, if there is one.
};
inline constexpr unsigned episode_count = 16;

/// How the condition under test is applied.
enum class Setup : std::uint8_t {
    standard,
    repeat_save,  ///< In `Variant::rich` it has a repeat save, which fails.
    watcher,      ///< The opponent has it, and the episode is still the bearer's.
};

/// Everything that a host could observe, as numbers. It has no condition ids, so runs of two conditions can be equal.
struct Transcript {
    std::vector<int> values;
    std::vector<int> notice_amounts;  ///< Of the notices named "value".
    std::string error;

    friend bool operator==(const Transcript&, const Transcript&) = default;
};

/// The systems that `run_episode` can play.
std::span<const beset::Vocabulary* const> get_systems();

std::string replace_all(std::string text, std::string_view pattern, const std::string& replacement);

/// The clause by which an action gives the system's first argument another default.
std::string write_defaults(const beset::Vocabulary& vocabulary);

/// A rule file with `conditions`, which are members of a JSON object, and all that the episodes need.
std::string make_rule_file(const beset::Vocabulary& vocabulary, const std::string& conditions);

/// The C++ function `side`, which reads that stat and increments it.
std::span<const beset::Native> get_natives(const beset::Vocabulary& vocabulary);

/// The tag of the instances in `Variant::rich`.
beset::Stat get_tagged_stat(const beset::Vocabulary& vocabulary);

/// A stat of `SystemUsage::plain_stats` that `Episode::queries` reads.
beset::Stat get_plain_stat(const beset::Vocabulary& vocabulary);

/// Plays `episode` with a bearer of `condition`. `loaded` must come from `make_rule_file`.
Transcript run_episode(const beset::LoadedRules& loaded, const std::string& condition, Episode episode, Variant variant,
                       Setup setup);

}  // namespace scenarios
