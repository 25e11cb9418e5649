// Collects, over the paths of one command, the odds and the reasons of its rolls and the reasons of its damage.
#pragma once

#include <beset/detail/engine/roll_explainer.hpp>
#include <beset/play/position.hpp>
#include <beset/play/trace.hpp>
#include <vector>

namespace beset {

/// One roll that a command may make.
template <class Id>
struct RollPreview {
    RollKind kind = {};             ///< Such as an attack or a save.
    Id actor = {};                  ///< Who rolls.
    std::optional<Id> target = {};  ///< Whom it is against, if anyone.
    Ability ability = {};           ///< What it is made with, if anything.
    double probability = 0;         ///< That it is made at all.
    double success = 0;             ///< That it is made and succeeds, after any reaction.
    double critical = 0;            ///< That it is made and is critical.
    Explanation<Id> explanation;    ///< Before any hook changes it.
};

/// One type of damage that a creature may take from a command.
template <class Id>
struct DamagePreview {
    Id target = {};                    ///< Who takes it.
    DamageType type = {};              ///< It may be `none`.
    std::vector<const char*> riders;   ///< The conditions and features that may add to it.
    Explanation<Id, int> explanation;  ///< The defences and effects, and the amount, of one such damage event.
};

namespace detail {

/// The `Trace` of the command. A solver may enumerate the paths several times, each time with other targets resolved.
class CommandObserver {
public:
    explicit CommandObserver(const Rules& rules) : rules_{&rules} {}

    static void clear() {}
    void add(const Record<CreatureId>& record, std::span<const Contribution<CreatureId>> reasons) {
        if (record.what == Happened::added_damage && record.cause.root != no_id) {
            std::vector<const char*>& riders = get_damage(record).riders;
            const char* name = (*rules_)[record.cause.root].name;
            if (std::find(riders.begin(), riders.end(), name) == riders.end()) riders.push_back(name);
        }
        if (record.what != Happened::damaged) return;
        Explanation<CreatureId, int>& explanation = get_damage(record).explanation;
        if (std::exchange(explanation.rules, rules_) != nullptr) return;
        explanation.answer = record.amount;
        explanation.innate = record.marks;
        for (const Contribution<CreatureId>& reason : reasons) explanation.contributions.push_back(reason);
    }

    template <class System, class View>
    void begin_roll(const Evaluator<System, View>& evaluator, const Scene<CreatureId>& scene,
                    const Roll<CreatureId>& request) {
        std::size_t index = 0;
        const auto is_match = [&](const RollPreview<CreatureId>& roll) {
            return roll.kind == scene.kind && roll.actor == scene.bearer && roll.target == scene.other &&
                   roll.ability == scene.ability &&
                   std::none_of(path_.begin(), path_.end(), [&](const PathRoll& made) { return made.index == index; });
        };
        while (index < rolls.size() && !is_match(rolls[index])) ++index;
        path_.push_back({index});
        if (index < rolls.size()) return;
        RollPreview<CreatureId>& roll = rolls.emplace_back();
        enumerations_.push_back(enumeration_);
        roll.kind = scene.kind;
        roll.actor = scene.bearer;
        roll.target = scene.other;
        roll.ability = scene.ability;
        roll.explanation.rules = rules_;
        explain_roll(evaluator, scene, request, roll.explanation);
        roll.explanation.assumes_reach = evaluator.has_assumed_reach();
    }
    void end_roll(const Outcome& outcome) { path_.back().outcome = outcome; }

    /// The odds of a roll are those of the latest enumeration that makes it.
    void begin_enumeration() { ++enumeration_; }
    void end_path(double probability) {
        for (const PathRoll& made : path_) {
            RollPreview<CreatureId>& roll = rolls[made.index];
            if (std::exchange(enumerations_[made.index], enumeration_) != enumeration_)
                roll.probability = roll.success = roll.critical = 0;
            roll.probability += probability;
            roll.success += made.outcome.success ? probability : 0;
            roll.critical += made.outcome.critical ? probability : 0;
        }
        path_.clear();
    }

    std::vector<RollPreview<CreatureId>> rolls;
    std::vector<DamagePreview<CreatureId>> damage;

private:
    struct PathRoll {
        std::size_t index;
        Outcome outcome = {};
    };

    DamagePreview<CreatureId>& get_damage(const Record<CreatureId>& record) {
        for (DamagePreview<CreatureId>& entry : damage) {
            if (entry.target == record.who && entry.type == record.type) return entry;
        }
        DamagePreview<CreatureId>& entry = damage.emplace_back();
        entry.target = record.who;
        entry.type = record.type;
        return entry;
    }

    const Rules* rules_;
    std::vector<PathRoll> path_;
    std::vector<int> enumerations_;  ///< By roll: the latest one that made it.
    int enumeration_ = 0;
};

}  // namespace detail
}  // namespace beset
