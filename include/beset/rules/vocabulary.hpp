// The words that rules are written in. The engine fixes their types; a system supplies their values and names,
// and a ruleset may declare more.
#pragma once

#include <beset/base/name.hpp>
#include <beset/rules/operations.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

namespace beset {

/// An ability or trait. Fewer than 16.
enum class Ability : std::uint8_t { none };
/// Fewer than 64.
enum class Skill : std::uint8_t { none };
/// Fewer than `max_damage_types`.
enum class DamageType : std::uint8_t { none };
/// A hit location. Fewer than 64. Harm and healing also take `all`.
enum class Place : std::uint8_t { none, all = 0xff };
/// A number on the sheet, or one derived from it. At most 64.
enum class Stat : std::uint8_t {};
/// A number that a roll, an action or a rest may carry. At most `max_args`.
enum class Arg : std::uint8_t {};

/// Something a creature may be forbidden. A system numbers its own from 0; the first `max_budgets` can be spent.
enum class Permit : std::uint8_t { concentrate = 61, turn, hooks };

/// What a ruleset can declare.
enum class WordKind : std::uint8_t {
    argument,
    instance_flag,  ///< A yes-or-no option of an application, which the instance keeps.
    stat,           ///< Its value is in the creature's profile, or is a fact that the host's world answers.
    budget,         ///< A permit of which a creature has a number to spend.
    damage_type,
    action_list,  ///< The key under which a profile lists actions, such as known spells. A ruleset has at most one.
};
inline constexpr unsigned word_kind_count = 6;  ///< The number of enumerators of `WordKind`.

/// When spent uses, or a declared budget, are restored.
enum class Period : std::uint8_t {
    long_rest,
    short_rest,  ///< Or a long one.
    day,         ///< Or a long rest.
    round,       ///< As the creature's own turn starts. Out of combat nothing is spent.
    turn,        ///< As any creature's turn ends. Out of combat nothing is spent.
    never,       ///< Only when the condition is applied again.
};
/// By `Period`, as rule files write it.
inline constexpr const char* period_names[] = {"long-rest", "short-rest", "day", "round", "turn", "never"};

inline constexpr unsigned max_stats = 64;          ///< The system's and the declared ones together.
inline constexpr unsigned max_damage_types = 29;   ///< The same, with "none".
inline constexpr unsigned max_budget_levels = 15;  ///< Of one declared budget.
inline constexpr unsigned max_args = 64;           ///< The system's and the declared ones together.
inline constexpr unsigned max_given_args = 8;      ///< In one request.
inline constexpr unsigned max_instance_flags = 8;  ///< In one ruleset.
inline constexpr unsigned max_value_names = 256;   ///< Of all declared words together.
inline constexpr unsigned max_budgets = 8;         ///< Of a system; declared budgets do not count.

/// What hooks listen to: the rows of events.inc, then a system's own from `first_of_system`.
enum class Event : std::uint8_t {
#define BESET_EVENT(event, ...) event,
#include <beset/rules/events.inc>
    first_of_system = 64,
};

/// By `Event`, as rule files write it.
inline constexpr const char* engine_event_names[] = {
#define BESET_EVENT(event, spelling, ...) spelling,
#include <beset/rules/events.inc>
};

/// From `Permit::concentrate` on, as rule files write them.
inline constexpr const char* engine_permit_names[] = {"concentrate", "turn", "hooks"};

/// The underlying value of an enumerator.
template <class Word>
requires std::is_enum_v<Word>
constexpr unsigned index_of(Word word) { return static_cast<unsigned>(word); }

/// The event whose index in `Vocabulary::events` is `number`.
constexpr Event system_event(unsigned number) { return static_cast<Event>(index_of(Event::first_of_system) + number); }

/// A borrowed list of names, indexed by the words that they name.
using Names = std::span<const char* const>;

/// The index of `name` among `names`.
constexpr std::optional<unsigned> find_name(Names names, std::string_view name) {
    for (unsigned i = 0; i < names.size(); ++i) {
        if (same_name(names[i], name)) return i;
    }
    return std::nullopt;
}

/// How a stat or an argument is written. Each is an `int` underneath.
enum class Notation : std::uint8_t {
    number,
    boolean,
    word,   ///< An index into `words`.
    die,    ///< The sides of a trait die; 0 is none.
    types,  ///< A bit for each `DamageType`.
    label,  ///< Any name, as a number that only needs to differ between names.
};

/// Where the value of a stat comes from.
enum class StatRole : std::uint8_t {
    sheet,      ///< Given by the host.
    primary,    ///< Given by the host, and can be named by an application's `stat`.
    shorthand,  ///< Sets several others at once and holds nothing of its own.
    derived,    ///< Computed by the system; never stored.
    internal,   ///< Stored for the rules' own use.
};

/// The value of an optional stat that was not given.
inline constexpr int unset = -0x7fffffff - 1;

/// Describes one stat of a system or a ruleset.
struct StatInfo {
    const char* name = "";  ///< As scripts and rule files write it.
    int minimum = 0;        ///< Conditions cannot move it out of this range, and a sheet outside it is refused.
    int maximum = 0;        ///< Inclusive, as `minimum` is.
    StatRole role = StatRole::sheet;       ///< Where its value comes from.
    Notation notation = Notation::number;  ///< How it is written.
    Names words = {};                      ///< The names of its values, with `Notation::word`.
    std::optional<Stat> writes = {};  ///< For a derived stat that a script may give: the stat that its setter changes.
    int fallback = 0;                 ///< The default of a declared stat.
};

/// Describes an argument or a declared budget.
struct ArgInfo {
    const char* name = "";                 ///< As scripts and rule files write it.
    int minimum = 0;                       ///< Inclusive.
    int maximum = 0;                       ///< Inclusive.
    int fallback = 0;                      ///< The value when none is given.
    Notation notation = Notation::number;  ///< How it is written.
    Names words = {};                      ///< The names of its values, with `Notation::word`.
    int level_count = 0;                   ///< Of a budget that is kept for each level from 1, as spell slots are.
    Period period = Period::long_rest;     ///< Of a budget, whose `fallback` is its default size.
};

struct EventInfo;

/// A bit for each of `stats`.
template <class... Stats>
constexpr std::uint64_t make_stat_mask(Stats... stats) {
    return ((std::uint64_t{1} << index_of(stats)) | ...);
}

/// A bit for each stat from `first` to `last`, inclusive.
constexpr std::uint64_t make_stat_range(Stat first, Stat last) {
    return (make_stat_mask(last) << 1U) - make_stat_mask(first);
}

/// What a system's own code reads and ignores, so that `lint` can tell which rules have no effect in it. With the
/// defaults, `lint` assumes that it reads everything.
struct SystemUsage {
    std::uint64_t roll_stats = ~std::uint64_t{0};      ///< The stats that it queries in the situation of a roll.
    std::uint64_t damage_stats = ~std::uint64_t{0};    ///< Those that it queries in the situation of damage.
    std::uint64_t plain_stats = 0;                     ///< Those that it queries only with no situation.
    std::uint64_t unmodified_stats = 0;                ///< Those that it reads without their effects.
    std::uint64_t critical_rolls = ~std::uint64_t{0};  ///< The kinds of roll that have critical faces.
    std::uint64_t amount_rolls = 0;                    ///< The kinds of roll that are the dice of damage or healing.
    std::uint64_t health_stats = ~std::uint64_t{0};    ///< The stats that its `harm` and `heal` change.
    std::span<const Op> ignored_ops = {};              ///< The words that have no meaning in it.
    std::uint64_t pack_permits = 0;                    ///< The internal permits that it has for packs to read.
};

/// The names of a system, or of a ruleset, whose declared words follow its system's.
/// Abilities, skills, types and places each start with "none".
struct Vocabulary {
    const char* system = "";                 ///< The name of the system, such as `d20`.
    Names rolls;                             ///< At most 64.
    std::uint64_t attack_rolls = 0;          ///< A bit for each kind of roll that is an attack.
    Names abilities;                         ///< By `Ability`.
    Names skills;                            ///< By `Skill`.
    Names types;                             ///< By `DamageType`.
    Names places;                            ///< By `Place`.
    Names permits;                           ///< By `Permit`, without the engine's own.
    std::uint64_t internal_permits = 0;      ///< A bit for each permit that is bookkeeping, which lists leave out.
    Names events;                            ///< The system's own; see `system_event`.
    std::span<const StatInfo> stats;         ///< By `Stat`.
    std::span<const ArgInfo> args;           ///< By `Arg`.
    int reach = 1;                           ///< The distance of a melee attack, and the distance when none is known.
    std::optional<Permit> see = {};          ///< The permit that a creature needs in order to see another.
    std::optional<Permit> be_seen = {};      ///< The permit that the other needs; invisibility forbids it.
    const EventInfo* event_infos = nullptr;  ///< One for each of `events`. If null, they supply everything.
    SystemUsage usage = {};                  ///< For `lint`.
    Names instance_flags = {};               ///< By their bits in `Application::flags`.
    std::span<const ArgInfo> budgets = {};   ///< The declared ones, which are also the last of `permits`.
    Names action_lists = {};                 ///< The key under which a profile lists actions, if there is one.
    const Vocabulary* base = nullptr;        ///< In a ruleset's vocabulary, its system's.

    /// The address that identifies the system: `&System::vocabulary`.
    [[nodiscard]] constexpr const Vocabulary* get_system() const { return base != nullptr ? base : this; }

    /// The system's words of `kind` and the declared ones together; of budgets, only the declared ones.
    [[nodiscard]] constexpr std::size_t count_words(WordKind kind) const {
        if (kind == WordKind::stat) return stats.size();
        if (kind == WordKind::budget) return budgets.size();
        return kind == WordKind::argument ? args.size() : get_plain_words(kind).size();
    }
    /// Of an instance flag, a damage type or an action list, only the name is set.
    [[nodiscard]] constexpr ArgInfo get_word(WordKind kind, std::size_t index) const {
        if (kind == WordKind::stat) {
            const StatInfo& stat = stats[index];
            return {stat.name, stat.minimum, stat.maximum, stat.fallback, stat.notation, stat.words};
        }
        if (kind == WordKind::budget) return budgets[index];
        return kind == WordKind::argument ? args[index] : ArgInfo{get_plain_words(kind)[index]};
    }
    /// The words of a kind that has no values.
    [[nodiscard]] constexpr Names get_plain_words(WordKind kind) const {
        return kind == WordKind::instance_flag ? instance_flags : kind == WordKind::damage_type ? types : action_lists;
    }
    /// Null unless `permit` is a declared budget.
    [[nodiscard]] constexpr const ArgInfo* find_declared_budget(Permit permit) const {
        const std::size_t index = index_of(permit) - (permits.size() - budgets.size());
        return index < budgets.size() ? &budgets[index] : nullptr;
    }
    /// Whether `permit` can be spent.
    [[nodiscard]] constexpr bool is_budget(Permit permit) const {
        return (index_of(permit) < max_budgets && index_of(permit) < permits.size()) ||
               find_declared_budget(permit) != nullptr;
    }
    /// Whether a ruleset added `stat`, so that it is not on the sheet.
    [[nodiscard]] constexpr bool is_declared(Stat stat) const { return index_of(stat) >= get_system()->stats.size(); }
    /// The index of `name` for `get_word`; nothing if there is no such word.
    [[nodiscard]] constexpr std::optional<unsigned> find_word(WordKind kind, std::string_view name) const {
        for (unsigned index = 0; index < count_words(kind); ++index) {
            if (same_name(get_word(kind, index).name, name)) return index;
        }
        return std::nullopt;
    }

    /// Whether `index` is that of a permit here or of one of the engine's.
    [[nodiscard]] constexpr bool has_permit(std::uint64_t index) const {
        return index < permits.size() || (index >= index_of(Permit::concentrate) && index <= index_of(Permit::hooks));
    }
    /// Whether the kind of roll with that index is an attack.
    [[nodiscard]] constexpr bool is_attack(unsigned roll_index) const { return (attack_rolls >> roll_index & 1) != 0; }

    /// The name as rule files write it. The word must be the engine's or in this vocabulary.
    [[nodiscard]] constexpr const char* name_of(Permit permit) const {
        const unsigned engine = index_of(Permit::concentrate);
        return index_of(permit) >= engine ? engine_permit_names[index_of(permit) - engine] : permits[index_of(permit)];
    }

    [[nodiscard]] constexpr const char* name_of(Event event) const {
        const unsigned own = index_of(Event::first_of_system);
        return index_of(event) >= own ? events[index_of(event) - own] : engine_event_names[index_of(event)];
    }
};

/// The list of a system that has no such words.
inline constexpr const char* only_none[] = {"none"};

}  // namespace beset
