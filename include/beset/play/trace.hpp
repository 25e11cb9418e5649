// What a command did, and why.
#pragma once

#include <algorithm>
#include <beset/play/explanation.hpp>
#include <string_view>

namespace beset {

/// What started a change. Each comment names the members of `Cause` that are set.
enum class Reason : std::uint8_t {
    command,        ///< A command of the host.
    hook,           ///< `root`, `slot` and `event`.
    action,         ///< `action`.
    clock,          ///< The instance expired.
    repeat_save,    ///< `root`, the condition that the save is against.
    concentration,  ///< Its source stopped concentrating.
    replaced,       ///< A new application took its place.
    lapsed,         ///< Its `lasts_while` test failed.
    derived,        ///< Its `derived` test changed.
    combat_end,     ///< Combat ended.
    aura,           ///< It came into, or went out of, an aura or a zone.
};

/// Why a `Record` happened. `to_string(cause, rules)` gives English.
struct Cause {
    Reason reason = Reason::command;  ///< It says which other members are set.
    Event event = {};                 ///< The event that the hook is on.
    std::uint8_t slot = 0;            ///< The part of `root` that has the hook; see `Rules::part`.
    ConditionId root = no_id;         ///< A condition or a standing rule.
    ActionId action = no_id;          ///< An index in `Rules::actions`.
};

/// The kind of a `Record`. Each comment names the members that are set, besides `who` and `cause`.
enum class Happened : std::uint8_t {
    round_began,  ///< `amount` is its number; `who` is unused.
    turn_began,
    turn_skipped,
    applied,    ///< `condition`, from `other`; `amount` is its stacks now.
    refused,    ///< `condition`; `refusal`.
    removed,    ///< `condition`.
    restacked,  ///< `condition`; `amount` is its stacks now.
    revalued,   ///< `condition`; `amount` is its value now.
    rolled,     ///< `kind`, `ability`, `outcome` and `marks`, against `other`; has contributions.
    damaged,    ///< `amount` after `rolled`, of `type`, `at`, from `other`; `marks` are the sheet's; has contributions.
    lost,       ///< `amount`.
    healed,     ///< `amount`.
    shielded,   ///< `amount` of temporary health.
    stat_set,   ///< `text` is now `amount`.
    prevented,  ///< The event named `text`.
    chose,      ///< `text`; `amount` is 1 for yes.
    acted,      ///< `text`, on `other`.
    died,
    revived,
    notice,      ///< `text`, for the host to act on, with an `amount`.
    adjusted,    ///< A hook on the event named `text` changed its amount from `rolled` to `amount`.
    boosted,     ///< A hook added the constant `amount`, and `rolled` dice, to the roll that follows.
    looked_up,   ///< A `table` step selected its row by the total `amount`.
    revised,     ///< A hook changed the roll `kind` to `outcome`, from the total `rolled` against the number `amount`.
    retargeted,  ///< Its attack is on `other` instead.
    added_damage,  ///< A rider added `amount`, of `type`, to the damage that follows.
    saved,         ///< `amount` is 1 if its save against damage or a condition succeeded.
    used,          ///< It spent from the uses or the declared budget `text`, at the level `rolled`; `amount` is left.
    recharged,     ///< It rolled `rolled` for the uses of `text`; `amount` is 1 if that restored them.
    moved,         ///< It is now at the coordinates `amount`, `rolled`.
    pushed,        ///< It is pushed `amount` away from `other`. A world with no coordinates has to move it.
};

/// One event of a command. `text` points into the rules or to a string literal.
template <class Id>
struct Record {
    Happened what = {};  ///< It says which other members are set, and what they mean.
    Id who = {};         ///< The creature that it happened to.
    //! Set only for the values of `Happened` whose comments name it.
    std::optional<Id> other = {};
    ConditionId condition = no_id;
    int amount = 0;
    const char* text = "";
    int rolled = 0;
    DamageType type = {};
    Place at = {};
    RollKind kind = {};
    Ability ability = {};
    EffectFlags marks = {};
    Outcome outcome = {};
    Refusal refusal = {};
    Cause cause = {};                      ///< What led to it.
    std::uint32_t first_contribution = 0;  ///< Set by `Log`.
    std::uint32_t last_contribution = 0;   ///< One past its last; see `Log::reasons`.
};

/// The trace that records nothing.
struct NoTrace {
    /// Does nothing.
    static constexpr void clear() {}
};

/// Receives the records. `clear` is called before each command, and again if it fails.
template <class T, class Id>
concept Trace = std::same_as<T, NoTrace> ||
    requires(T& trace, const Record<Id>& record, std::span<const Contribution<Id>> reasons) {
    trace.add(record, reasons);
    trace.clear();
};

/// Keeps the records of the latest command.
template <class Id>
class Log {
public:
    /// Appends copies of `record` and its `reasons`.
    BESET_OUTLINE void add(const Record<Id>& record, std::span<const Contribution<Id>> reasons) {
        Record<Id>& stored = records_.push_back(record);
        stored.first_contribution = contributions_.size();
        for (const Contribution<Id>& reason : reasons) contributions_.push_back(reason);
        stored.last_contribution = contributions_.size();
    }
    /// Removes every record.
    void clear() {
        records_.clear();
        contributions_.clear();
    }

    //! The records, oldest first, as a range. The next command invalidates them.
    [[nodiscard]] auto begin() const { return records_.begin(); }
    [[nodiscard]] auto end() const { return records_.end(); }
    [[nodiscard]] std::size_t size() const { return records_.size(); }
    [[nodiscard]] bool empty() const { return records_.empty(); }
    const Record<Id>& operator[](std::size_t index) const { return records_[index]; }

    /// `record` must be from this log. The span is valid until the next command.
    [[nodiscard]] std::span<const Contribution<Id>> reasons(const Record<Id>& record) const {
        return {contributions_.begin() + record.first_contribution, contributions_.begin() + record.last_contribution};
    }

    /// Whether a `Happened::notice` record has the name `notice`.
    [[nodiscard]] bool has_notice(std::string_view notice) const {
        return std::any_of(begin(), end(), [&](const Record<Id>& record) {
            return record.what == Happened::notice && same_name(record.text, notice);
        });
    }

private:
    SmallList<Record<Id>> records_;
    SmallList<Contribution<Id>> contributions_;
};

}  // namespace beset
