// Formats commands, results and creatures. It uses names, not ids, so rulesets that play alike give equal text.
#pragma once

#include <beset/detail/testing/test_command.hpp>
#include <beset/dice/scripted.hpp>
#include <set>

namespace beset::testing::detail {

/// `items` as a script writes a list.
template <class T, class Format>
std::string join_items(const std::vector<T>& items, Format format_item) {
    std::string text;
    for (const T& item : items) text.append(text.empty() ? "" : ",").append(format_item(item));
    return text;
}

/// Damage with several parts as a script writes it: `1d8[slashing]+2+1d6[fire]`. Each part must have dice.
inline std::string format_typed_damage(const Vocabulary& vocabulary, const ExtraDamage& first,
                                       std::vector<ExtraDamage> parts) {
    parts.insert(parts.begin(), first);
    std::string text;
    for (const auto& [amount, type] : parts) {
        text.append(text.empty() ? "" : "+").append(to_string(amount - amount.flat));
        text.append("[").append(vocabulary.types[index_of(type)]).append("]");
        if (amount.flat != 0) text.append("+").append(std::to_string(amount.flat));
    }
    return text;
}

/// Builds one line of space-separated tokens.
class LineBuilder {
public:
    explicit LineBuilder(const Vocabulary& vocabulary) : vocabulary_{vocabulary} {}

    static std::string format_creature_id(CreatureId creature_id) {
        return 'c' + std::to_string(index_of(creature_id));
    }

    LineBuilder& add_token(std::string_view token) {
        if (!text.empty()) text += ' ';
        text += token;
        return *this;
    }
    LineBuilder& add_token(CreatureId creature_id) { return add_token(format_creature_id(creature_id)); }
    LineBuilder& add_token(const std::vector<CreatureId>& group) {
        return add_token(join_items(group, format_creature_id));
    }
    LineBuilder& add_token(std::int64_t number) { return add_token(std::to_string(number)); }
    LineBuilder& add_pair(std::string_view key, std::string_view value) {
        add_token(key);
        text.append("=").append(value);
        return *this;
    }
    LineBuilder& add_pair(std::string_view key, int value) { return add_pair(key, std::to_string(value)); }
    LineBuilder& add_pair(std::string_view key, CreatureId creature_id) {
        return add_pair(key, format_creature_id(creature_id));
    }
    LineBuilder& add_pair(std::string_view key, const Dice& dice) { return add_pair(key, to_string(dice)); }
    LineBuilder& add_pair(std::string_view key, Coordinates point) {
        return add_pair(key, std::to_string(point.x) + ',' + std::to_string(point.y));
    }
    LineBuilder& add_pair(std::string_view key, const RepeatSave& save) {
        return add_pair(key, vocabulary_.abilities[index_of(save.ability)] + (':' + std::to_string(save.dc)));
    }
    template <class T>
    LineBuilder& add_pair(std::string_view key, const std::optional<T>& value) {
        return value ? add_pair(key, *value) : *this;
    }
    /// Appends `names[index]`, or nothing for index 0 ("none").
    LineBuilder& add_pair(std::string_view key, Names names, unsigned index) {
        return index == 0 ? *this : add_pair(key, index < names.size() ? names[index] : "all");
    }

    /// Appends a stat or an argument in its notation.
    template <class Info>
    LineBuilder& add_value(const Info& info, int value) {
        const auto index = static_cast<unsigned>(value);
        switch (info.notation) {
            case Notation::boolean: return add_pair(info.name, value != 0 ? "yes" : "no");
            case Notation::word: return add_pair(info.name, info.words[index]);
            case Notation::die: return add_pair(info.name, value != 0 ? 'd' + std::to_string(value) : "none");
            case Notation::types: return add_pair(info.name, vocabulary_.types[value != 0 ? lowest_bit(index) : 0]);
            case Notation::label: return add_pair(info.name, 'n' + std::to_string(value));
            case Notation::number: break;
        }
        return add_pair(info.name, std::to_string(value));
    }

    LineBuilder& add_situation(const Situation& situation) {
        add_pair("ability", vocabulary_.abilities, index_of(situation.ability))
            .add_pair("skill", vocabulary_.skills, index_of(situation.skill));
        add_pair("type", vocabulary_.types, index_of(situation.type))
            .add_pair("at", vocabulary_.places, index_of(situation.at));
        add_pair("distance", situation.distance);
        constexpr struct {
            Flag flag;
            const char* text;
        } spellings[] = {{Flag::ranged, "ranged=yes"},
                         {Flag::spell, "spell=yes"},
                         {Flag::magical, "magical=yes"},
                         {Flag::needs_sight, "needs=sight"},
                         {Flag::needs_hearing, "needs=hearing"},
                         {Flag::social, "social=yes"},
                         {Flag::area, "area=yes"},
                         {Flag::critical_hit, "crit=yes"},
                         {Flag::with_advantage, "mode=advantage"},
                         {Flag::with_disadvantage, "mode=disadvantage"},
                         {Flag::temporary, "temp=yes"}};
        for (const auto& spelling : spellings) {
            if (situation.flags.has(spelling.flag)) add_token(spelling.text);
        }
        for (unsigned i = 0; i < vocabulary_.args.size(); ++i) {
            const auto arg = static_cast<Arg>(i);
            if (situation.args.has(arg)) add_value(vocabulary_.args[i], situation.args.value_or(arg, 0));
        }
        return *this;
    }

    /// Appends the damage of `request` after `prefix`, and then its situation.
    LineBuilder& add_damage(std::string_view prefix, Roll<CreatureId> request,
                            const std::vector<ExtraDamage>& extra_damage) {
        if (!request.damage) return add_situation(request.situation);
        add_token(std::string{prefix} +
                  (extra_damage.empty()
                       ? to_string(*request.damage)
                       : format_typed_damage(vocabulary_, {*request.damage, request.situation.type}, extra_damage)));
        if (!extra_damage.empty()) request.situation.type = DamageType::none;
        return add_situation(request.situation);
    }

    /// Appends the targets and the keys of a roll or an action.
    LineBuilder& add_request(const TestCommand& command) {
        const Roll<CreatureId>& request = command.request;
        if (!command.group.empty())
            add_token(command.group);
        else if (request.target)
            add_token(*request.target);
        return add_damage("damage=", request, command.extra_damage)
            .add_pair("bonus", request.bonus)
            .add_pair("dc", request.dc)
            .add_pair("centre", command.point);
    }

    /// Appends the keys of an `add` or a `set`.
    LineBuilder& add_sheet(const TestCommand& command) {
        for (const auto& [stat, value] : command.stats) add_value(vocabulary_.stats[index_of(stat)], value);
        for (const Key name : command.immune) add_pair("immune", name.name);
        const Profile& profile = command.profile;
        const auto format_feature = [](const Profile::Feature& feature) {
            return std::string{feature.name.name} + (feature.value ? ':' + to_string(*feature.value) : "");
        };
        if (profile.features) add_pair("features", join_items(*profile.features, format_feature));
        if (profile.actions)
            add_pair(vocabulary_.action_lists[0], join_items(*profile.actions, [](Key key) { return key.name; }));
        for (const auto& [budget, sizes] : profile.values)
            add_pair(budget.name, join_items(sizes, [](int size) { return std::to_string(size); }));
        if (!command.attack) return *this;
        return add_damage("damage=", {.situation = command.attack->situation, .damage = command.attack->damage},
                          command.attack->extra_damage);
    }

    LineBuilder& add_application(const Application<CreatureId>& application) {
        if (application.value) add_token(to_string(*application.value));
        add_pair("from", application.from).add_pair("dc", application.dc).add_pair("rounds", application.rounds);
        add_pair("type", vocabulary_.types, index_of(application.type))
            .add_pair("at", vocabulary_.places, index_of(application.at));
        if (application.stacks != 1) add_pair("stacks", application.stacks);
        if (application.stat) add_pair("stat", vocabulary_.stats[index_of(*application.stat)].name);
        for (unsigned flags = application.flags; flags != 0; flags &= flags - 1)
            add_pair(vocabulary_.instance_flags[lowest_bit(flags)], "yes");
        if (application.until.kind != ClockKind::none)
            add_pair("until", (application.until.kind == ClockKind::start ? "start:" : "end:") +
                                  format_creature_id(application.until.owner));
        add_pair("ability", vocabulary_.abilities, index_of(application.ability))
            .add_pair("skill", vocabulary_.skills, index_of(application.skill));
        add_pair("save", application.save)
            .add_pair("unless", application.unless)
            .add_pair("centre", application.centre);
        if (application.magical) add_token("magical=yes");
        if (application.without) add_pair("without", application.without->name);
        if (application.concentration != Concentration::no)
            add_pair("concentration", application.concentration == Concentration::yes ? "yes" : "same");
        return *this;
    }

    std::string text;

private:
    const Vocabulary& vocabulary_;
};

inline const char* get_name_or_dash(const Rules& rules, ConditionId id) { return id == no_id ? "-" : rules[id].name; }

/// `command` in the script language, with creatures named c0, c1 and so on.
BESET_COLD inline std::string format_command(const Vocabulary& vocabulary, const TestCommand& command) {
    using enum TestCommand::Kind;
    constexpr const char* verbs[] = {"add",   "set",  "leave", "sight", "apply", "remove", "damage",
                                     "heal",  "roll", "do",    "move",  "place", "kill",   "revive",
                                     "start", "next", "end",   "rest",  "rest",  "day",    "wait"};
    const Roll<CreatureId>& request = command.request;
    LineBuilder line{vocabulary};
    line.add_token(verbs[index_of(command.kind)]);
    if (command.kind == roll) line.add_token(vocabulary.rolls[request.kind.index]);
    if (!command.group.empty() && command.kind != act)
        line.add_token(command.group);
    else if (command.kind != start && command.kind != next && command.kind != end && command.kind != wait)
        line.add_token(request.actor);
    switch (command.kind) {
        case sight:
            line.add_token(request.target.value_or(request.actor)).add_token(sight_names[command.number]);
            break;
        case apply: line.add_token(command.name).add_application(command.application); break;
        case remove:
            line.add_token(command.name).add_application(command.application);
            if (command.number != 0) line.add_pair("stacks", command.number);
            break;
        case damage:
        case heal:
            line.add_damage("", request, command.extra_damage).add_pair("from", request.target);
            if (command.save) line.add_pair("save", RepeatSave{command.save->ability, command.save->dc});
            if (command.save && command.save->negates) line.add_token("on-save=none");
            break;
        case roll: line.add_request(command); break;
        case act: line.add_token(command.name).add_request(command); break;
        case travel:
            if (!command.point) line.add_token(command.number);
            line.add_pair("to", command.point).add_pair("toward", command.toward).add_pair("dragging", request.target);
            break;
        case place:
            if (command.point)
                line.add_token(command.point->x).add_token(command.point->y);
            else
                line.add_token("none");
            break;
        case short_rest: line.add_token("short").add_situation(request.situation); break;
        case long_rest: line.add_token("long").add_situation(request.situation); break;
        case day: line.add_situation(request.situation); break;
        case wait: line.add_token(command.number); break;
        default: break;
    }
    for (const CreatureId creature_id : command.order) line.add_token(creature_id);
    return line.add_sheet(command).text;
}

/// A command's result and its event records.
BESET_COLD inline std::string format_result(const Rules& rules, const CommandResult& result,
                                            const Log<CreatureId>& events) {
    LineBuilder line{*rules.vocabulary};
    const auto add_outcome = [&](const Outcome& outcome) {
        line.add_pair("total", outcome.total).add_pair("raises", outcome.raises).add_pair("dealt", outcome.dealt);
        line.add_token(outcome.fumble     ? "fumble"
                       : outcome.critical ? "critical"
                       : outcome.success  ? "success"
                                          : "failure");
    };
    if (result.error) return line.add_pair("error", static_cast<int>(result.error->code)).text;
    line.add_token(result.number);
    if (result.refusal) {
        line.add_pair("refused", static_cast<int>(result.refusal.kind));
        line.add_token(get_name_or_dash(rules, result.refusal.root));
    }
    if (result.roll) add_outcome(*result.roll);
    for (const TargetResult<CreatureId>& target : result.targets) {
        line.add_token(target.id).add_token(target.amount).add_token(index_of(target.refusal.kind));
        if (target.saved) line.add_token(*target.saved ? "saved" : "failed");
    }
    for (const Record<CreatureId>& record : events) {
        // These only explain the records that follow.
        if (record.what >= Happened::adjusted && record.what <= Happened::looked_up) continue;
        line.add_token("|").add_token(index_of(record.what)).add_token(record.who).add_token(record.amount);
        line.add_token(get_name_or_dash(rules, record.condition)).add_token(get_name_or_dash(rules, record.cause.root));
        if (record.what == Happened::rolled || record.what == Happened::revised) add_outcome(record.outcome);
        // As a set, because the order and the number of clauses that commute do not affect play.
        std::set<std::pair<std::string_view, int>> reasons;
        for (const Contribution<CreatureId>& reason : events.reasons(record))
            reasons.emplace(rules[reason.row->root].name, static_cast<int>(reason.standing));
        for (const auto& [name, standing] : reasons) line.add_pair(name, standing);
    }
    return line.text;
}

/// The name of a counter, which is the same under padding.
inline std::string format_counter_key(const Rules& rules, CounterKey key) {
    if (key.get_kind() == CounterKind::stat) return rules.vocabulary->stats[index_of(key.get_stat())].name;
    if (key.get_kind() == CounterKind::uses_spent) return std::string{"used."} + rules[key.get_entry()].name;
    return std::string{key.get_kind() == CounterKind::budget_size ? "size." : "spent."} +
           rules.vocabulary->name_of(key.get_budget()) + '.' + std::to_string(key.get_level());
}

/// A creature's coordinates, spent budgets, counters and instances.
template <unsigned Capacity>
BESET_COLD std::string format_conditions(const Rules& rules, const Conditions<CreatureId, Capacity>& conditions) {
    LineBuilder line{*rules.vocabulary};
    line.add_token(conditions.gone ? "gone" : conditions.dead ? "dead" : "alive");
    for (const std::int16_t spent : conditions.spent.amounts) line.add_token(spent);
    line.add_pair("at", conditions.coordinates);
    std::set<std::pair<std::string, int>> counters;
    for (unsigned index = 0; index < conditions.counters.size(); ++index)
        counters.emplace(format_counter_key(rules, conditions.counters.get_key(index)),
                         conditions.counters.get_value(index));
    for (const auto& [name, value] : counters) line.add_pair(name, value);
    for (const Instance<CreatureId>& instance : conditions) {
        line.add_token(rules[instance.id()].name).add_token(instance.stacks).add_token(to_string(instance.value()));
        std::set<std::string_view> parts_in_force;
        for (std::uint32_t slots = instance.parts; slots != 0; slots &= slots - 1)
            parts_in_force.emplace(rules[rules.part(instance.id(), lowest_bit(slots)).condition].name);
        for (const std::string_view name : parts_in_force) line.add_pair("part", name);
        line.add_token(instance.tag).add_token(instance.scratch).add_pair("from", instance.from());
        line.add_pair("centre", instance.get_centre());
        if (instance.kind_index != 0) line.add_token(instance.get_kind() == InstanceKind::aura ? "aura" : "feature");
        if (instance.magical != 0) line.add_token("magical");
        if (instance.origin_level != 0) line.add_pair("level", static_cast<int>(instance.origin_level));
        if (instance.age != 0) line.add_pair("age", static_cast<int>(instance.age));
        if (instance.origin_action != 0) line.add_pair("action", rules.actions[instance.get_origin_action()].name);
        if (instance.clock_kind != 0)
            line.add_token(instance.clock_kind).add_token(instance.clock_owner).add_token(instance.clock_count);
    }
    return line.text;
}

/// A hash of the sheet and the conditions of each creature.
template <class System>
BESET_COLD std::string format_creatures(const Encounter<System, ScriptedDice>& encounter) {
    std::string text;
    for (const auto& creature : encounter.position().creatures) {
        Hasher sheet_hash;
        for (unsigned i = 0; i < std::size(System::fields); ++i)
            sheet_hash.add(static_cast<std::uint64_t>(read_stat<System>(creature.sheet, static_cast<Stat>(i))));
        text += " / " + std::to_string(sheet_hash.value() % 100'000) + ' ';
        text += format_conditions(encounter.rules(), creature.conditions);
    }
    return text;
}

}  // namespace beset::testing::detail
