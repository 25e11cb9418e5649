// One instance of a condition in a save.
#pragma once

#include <fmt/format.h>

#include <beset/detail/compiler/unknown.hpp>
#include <beset/detail/engine/profile_editor.hpp>
#include <beset/detail/json/save/creature_key_table.hpp>
#include <beset/detail/json/save/instance_source.hpp>
#include <beset/detail/json/save/named_values.hpp>

namespace beset::json::detail {

/// By `ClockKind`, after `none`.
inline constexpr const char* clock_kinds[] = {"start-of-next-turn", "end-of-next-turn", "end-of-turn", "rounds"};

/// A kind of tag that is one of a list of names.
struct TagKind {
    Input input;
    const char* key;
    const char* noun;
    Names Vocabulary::*names;
};

inline constexpr TagKind tag_kinds[] = {{Input::type, "type", "damage type", &Vocabulary::types},
                                        {Input::place, "at", "place", &Vocabulary::places},
                                        {Input::ability, "ability", "ability", &Vocabulary::abilities},
                                        {Input::skill, "skill", "skill", &Vocabulary::skills}};

/// Null if `info` takes no tag, or takes a stat.
inline const TagKind* find_tag_kind(const ConditionInfo& info) {
    for (const TagKind& kind : tag_kinds) {
        if (info.allows(kind.input) && !info.allows(Input::stat)) return &kind;
    }
    return nullptr;
}

inline void write_tag(Json& out, unsigned tag, const ConditionInfo& info, const Vocabulary& vocabulary) {
    const TagKind* kind = find_tag_kind(info);
    if (info.allows(Input::stat) && tag < vocabulary.stats.size())
        add_member(out, "stat", vocabulary.stats[tag].name);
    else if (kind != nullptr && tag != 0 && tag < (vocabulary.*kind->names).size())
        add_member(out, kind->key, (vocabulary.*kind->names)[tag]);
    else if (tag != info.default_tag)
        add_member(out, "tag", static_cast<int>(tag));  // A rule may give any number, which then has no name.
}

inline Json write_saving_roll(const RepeatSave& save, const Vocabulary& vocabulary) {
    Json out = make_object();
    add_member(out, "ability", vocabulary.abilities[index_of(save.ability)]);
    add_member(out, "dc", save.dc);
    return out;
}

inline RepeatSave read_saving_roll(Value saved, const Vocabulary& vocabulary) {
    const Value ability = saved.only({"ability", "dc"}).at("ability");
    return {static_cast<Ability>(ability.one_of(vocabulary.abilities.subspan(1), "ability") + 1),
            saved.at("dc").integer(1, max_dc)};
}

inline Stat read_stat_name(Value name, const Vocabulary& vocabulary) {
    std::vector<std::string_view> stats;
    for (const StatInfo& stat : vocabulary.stats) stats.emplace_back(stat.name);
    return static_cast<Stat>(name.one_of(stats, "stat"));
}

inline void write_instance_flags(Json& out, unsigned flags, const Vocabulary& vocabulary) {
    for (unsigned i = 0; i < vocabulary.instance_flags.size(); ++i)
        add_flag(out, vocabulary.instance_flags[i], has_bit(flags, i));
}

/// Reads the flags in `saved`, and rejects any other member that is not among `keys`. Version 1 allows "fuel" under any
/// rules; those that do not declare it cannot read it, so it is ignored.
inline unsigned read_instance_flags(Value saved, std::vector<std::string_view> keys, const Vocabulary& vocabulary,
                                    DropPolicy& policy) {
    unsigned flags = 0;
    for (unsigned i = 0; i < vocabulary.instance_flags.size(); ++i)
        flags |= (read_flag(saved, keys.emplace_back(vocabulary.instance_flags[i])) ? 1U : 0U) << i;
    keys.emplace_back(fuel_flag);
    policy.check_keys(saved, std::move(keys), Type::boolean);
    return flags;
}

/// The `clock_length` of an instance that is saved without "rounds".
inline std::uint16_t get_default_clock_length(const ConditionInfo& info, const Instance<CreatureId>& instance) {
    return info.is(Trait::decays) ? instance.clock_count : std::uint16_t{0};
}

inline Json write_instance(const Instance<CreatureId>& instance, const Rules& rules,
                           const CreatureKeyTable& creature_keys) {
    const ConditionInfo& info = rules[instance.id()];
    Json out = make_object();
    add_member(out, "name", info.name);
    if (instance.stacks != 1) add_member(out, "stacks", instance.stacks);
    if (instance.value() != Dice{}) add_member(out, "value", to_string(instance.value()));
    if (instance.has_source != 0) add_member(out, "from", creature_keys[instance.source]);
    write_tag(out, instance.tag, info, *rules.vocabulary);
    if (instance.dc != 0) add_member(out, "dc", instance.dc);
    if (const Clock<CreatureId> clock = instance.clock(); clock.kind != ClockKind::none) {
        Json until = make_object();
        add_member(until, "kind", clock_kinds[index_of(clock.kind) - 1]);
        add_member(until, "of", creature_keys[clock.owner]);
        if (clock.kind == ClockKind::rounds) add_member(until, "left", clock.count);
        add_unless_empty(out, "until", std::move(until));
    }
    if (instance.clock_length != get_default_clock_length(info, instance))
        add_member(out, "rounds", instance.clock_length);
    if (instance.save_dc != 0)
        add_unless_empty(
            out, "save",
            write_saving_roll({static_cast<Ability>(instance.save_ability), instance.save_dc}, *rules.vocabulary));
    if (instance.scratch != 0) add_member(out, "scratch", instance.scratch);
    write_coordinates(out, instance.get_centre());
    if (instance.get_omitted() != no_id) add_member(out, "ignoring", rules[instance.get_omitted()].name);
    add_unless_empty(out, "source", write_instance_source(instance, rules));
    add_flag(out, "magical", instance.magical != 0);
    add_flag(out, "sustained", instance.sustained != 0);
    write_instance_flags(out, instance.flags, *rules.vocabulary);
    add_flag(out, "fresh", instance.fresh != 0);
    add_flag(out, "derived", instance.derived != 0);
    return out;
}

/// The id of a condition, or with `is_action` of an action; `no_id` on failure.
inline std::uint16_t read_entry(Value name, const Rules& rules, bool is_action) {
    const std::uint16_t id = is_action ? rules.find_action(name.string()) : rules.find(name.string());
    if (id == no_id && name.ok()) {
        const Error unknown = (is_action ? unknown_action : unknown_condition)(rules, name.string());
        name.fail(make_error(unknown.code, {"in ", rules.name, ", ", unknown.message}));
    }
    return id;
}

inline ConditionId read_condition(Value name, const Rules& rules) { return read_entry(name, rules, false); }

inline unsigned read_tag(Value saved, const Rules& rules, const ConditionInfo& info) {
    const Vocabulary& vocabulary = *rules.vocabulary;
    const TagKind* kind = find_tag_kind(info);
    const std::string_view key = kind != nullptr ? kind->key : info.allows(Input::stat) ? "stat" : "";
    for (const std::string_view other : {"stat", "type", "at", "ability", "skill"}) {
        if (const Value extra = saved.find(other); extra && other != key)
            extra.fail(make_error(Errc::bad_value, {info.name, " does not take '", other, "'"}));
    }
    const Value named = saved.find(key);
    if (const Value number = saved.find("tag")) {
        if (named) number.fail(fmt::format("it repeats '{}'", key));
        return number.integer(0U, 127U);
    }
    if (!named) return info.default_tag;
    if (kind != nullptr) return static_cast<unsigned>(named.one_of(vocabulary.*kind->names, kind->noun));
    return index_of(read_stat_name(named, vocabulary));
}

inline Clock<CreatureId> read_clock(Value saved, const CreatureKeyTable& creature_keys) {
    const auto kind = static_cast<ClockKind>(saved.at("kind").one_of(clock_kinds, "kind of clock") + 1);
    const CreatureId owner = creature_keys.find(saved.at("of"));
    if (kind != ClockKind::rounds) {
        saved.only({"kind", "of"});
        return Clock<CreatureId>{kind, owner, 0};
    }
    return {kind, owner, saved.only({"kind", "of", "left"}).at("left").integer<std::uint16_t>(1, max_rounds)};
}

/// Whether play can give an instance of `id` dice as its value: directly, or passed on by another condition.
inline bool may_hold_dice(const Rules& rules, ConditionId id) {
    if (rules[id].allows(Input::dice) || rules[id].has_defaults || rules[id].emitter != no_id) return true;
    for (const Node& node : std::span{rules.code, rules.node_count}) {
        const bool passes_value =
            node.op == Op::stands_for || (node.op == Op::inflicts && rules[id].needs(Input::number));
        if (passes_value && node.ref == id) return true;
    }
    return false;
}

inline void read_numbers(Value saved, const Rules& rules, Instance<CreatureId>& instance) {
    const ConditionInfo& info = rules[instance.id()];
    if (const Value stacks = saved.find("stacks"))
        instance.stacks = static_cast<std::int16_t>(stacks.integer(1, clamp_to_int(info.stack_limit, 1, max_value)));
    if (const Value dc = saved.find("dc")) instance.dc = dc.integer<std::uint8_t>(1, max_dc);
    if (const Value value = saved.find("value")) {
        const Dice dice = read_dice(value);
        if (!dice.is_constant() && !may_hold_dice(rules, instance.id()))
            value.fail(fmt::format("{} takes no dice", info.name));
        if (!instance.set_value(dice)) value.fail(*beset::detail::make_value_limit_error(info));
    }
    if (const Value scratch = saved.find("scratch")) {
        if (!info.uses_scratch) scratch.fail(fmt::format("{} keeps no scratch number", info.name));
        instance.scratch = scratch.integer<std::int16_t>(-max_value, max_value);
    }
}

/// Whether `saved` was put there by a derived test, an aura or a listed action that no longer gives it under `rules`.
inline bool is_obsolete_instance(Value saved, const Rules& rules, const IdSet& listed_actions) {
    const InstanceKind kind = read_instance_kind(saved);
    if (kind != InstanceKind::aura && !read_flag(saved, "derived")) return false;
    const ConditionId id = rules.find(saved.at("name").string());
    if (id == no_id) return true;
    if (kind == InstanceKind::aura) return rules[id].emitter == no_id;
    if (kind == InstanceKind::feature) return !beset::detail::is_granted(rules, rules[id], listed_actions);
    return find_child(rules.code[rules[id].node], Op::derived) == nullptr;
}

/// Whether `rules` lack the condition of `saved`, an instance or an infliction, or the stat or damage type that it is
/// about.
inline bool lacks_condition(Value saved, const Rules& rules) {
    const Vocabulary& vocabulary = *rules.vocabulary;
    const Value stat = saved.find("stat");
    const Value type = saved.find("type");
    return rules.find(saved.at("name").string()) == no_id ||
           (stat && index_of(rules.find_stat(stat.string())) >= vocabulary.stats.size()) ||
           (type && !find_name(vocabulary.types, type.string()));
}

/// Whether `policy` drops the instance `saved`. One that is sustained also needs rules with concentration.
inline bool drop_instance(Value saved, const Rules& rules, const CreatureKeyTable& creature_keys, DropPolicy& policy) {
    const bool is_sustained = read_flag(saved, "sustained");
    if (!lacks_condition(saved, rules) && !(is_sustained && rules.sustaining == no_id)) return false;
    const bool is_feature = read_instance_kind(saved) == InstanceKind::feature;
    if (!policy.drop_name(is_feature ? Dropped::Kind::feature : Dropped::Kind::condition, saved.at("name").string()))
        return false;
    if (is_sustained) policy.sustaining_ids.push_back(creature_keys.find(saved.at("from")));
    return true;
}

/// Fails unless play can give the condition of `instance` its kind and its centre.
inline void validate_instance_kind(Value saved, const ConditionInfo& info, const Instance<CreatureId>& instance) {
    const InstanceKind kind = instance.get_kind();
    if (kind == InstanceKind::applied && info.is(Trait::feature) && instance.derived == 0)
        saved.at("name").fail(
            fmt::format(R"({} is a feature, which needs "source": {{"kind": "feature"}})", info.name));
    if (kind == InstanceKind::feature && !info.is(Trait::feature))
        saved.at("name").fail(fmt::format("{} is a condition and not a feature", info.name));
    if (kind == InstanceKind::aura && instance.has_source == 0)
        saved.fail(make_error(Errc::missing_value, {"an instance from an aura needs its emitter ('from')"}));
    if (instance.has_centre != 0 && kind != InstanceKind::aura &&
        (info.masks.flags & beset::detail::CacheFlags::zone) == 0)
        saved.at("x").fail(fmt::format("{} has no zone, and so no centre", info.name));
}

/// The id of the part that `saved`, an instance of `id`, omits; `no_id` if it omits none, and on failure.
inline ConditionId read_omitted_part(Value saved, const Rules& rules, ConditionId id, DropPolicy& policy) {
    const Value part = saved.find("ignoring");
    if (!part || !saved.ok()) return no_id;
    auto instance = beset::detail::make_blank_instance<CreatureId>(rules, id);
    const OptionalError error = beset::detail::omit_part(rules, part.string(), instance);
    if (error && !policy.drop_name(Dropped::Kind::part, part.string()))
        part.fail(make_error(Errc::unknown_name, {(*error).message}));
    return instance.get_omitted();
}

/// Nothing on failure.
inline std::optional<Instance<CreatureId>> read_instance(Value saved, const Rules& rules,
                                                         const CreatureKeyTable& creature_keys, DropPolicy& policy) {
    const unsigned flags =
        read_instance_flags(saved, {"name",  "stacks", "value", "from",    "type",      "at",     "stat",    "tag",
                                    "dc",    "until",  "save",  "scratch", "sustained", "fresh",  "derived", "ability",
                                    "skill", "rounds", "x",     "y",       "ignoring",  "source", "magical"},
                            *rules.vocabulary, policy);
    const ConditionId id = read_condition(saved.at("name"), rules);
    if (!saved.ok()) return std::nullopt;
    const ConditionInfo& info = rules[id];
    // Deriving, concentrating, features and auras insert their instances without the redirection.
    if (info.stands_for != no_id && read_instance_kind(saved) == InstanceKind::applied &&
        !read_flag(saved, "derived") && id != rules.sustaining)
        saved.at("name").fail(fmt::format("{} is held as stacks of {}", info.name, rules[info.stands_for].name));

    auto instance = beset::detail::make_blank_instance<CreatureId>(rules, id);
    instance.tag = read_tag(saved, rules, info) & 127U;
    read_numbers(saved, rules, instance);
    if (const Value from = saved.find("from")) instance.set_from(creature_keys.find(from));
    if (const Value until = saved.find("until")) instance.set_clock(read_clock(until, creature_keys));
    const Value rounds = saved.find("rounds");
    instance.clock_length =
        rounds ? rounds.integer<std::uint16_t>(0, max_rounds) : get_default_clock_length(info, instance);
    if (const Value save = saved.find("save")) {
        const RepeatSave roll = read_saving_roll(save, *rules.vocabulary);
        instance.save_ability = index_of(roll.ability) & 15U;
        instance.save_dc = static_cast<std::uint8_t>(roll.dc);
    }
    instance.sustained = read_flag(saved, "sustained");
    instance.flags = flags & 0xffU;
    instance.fresh = read_flag(saved, "fresh");
    instance.derived = read_flag(saved, "derived");
    instance.magical = read_flag(saved, "magical");
    instance.set_centre(read_coordinates(saved));
    instance.set_omitted(read_omitted_part(saved, rules, id, policy));
    read_instance_source(saved, rules, instance);
    validate_instance_kind(saved, info, instance);
    if (instance.sustained != 0 && (instance.has_source == 0 || rules.sustaining == no_id))
        saved.at("sustained").fail("it needs a source ('from'), and rules with concentration");
    return saved.ok() ? std::optional{instance} : std::nullopt;
}

}  // namespace beset::json::detail
