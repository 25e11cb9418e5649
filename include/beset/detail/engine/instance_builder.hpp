// From a host's `Application` to an instance, with the validation of its options.
#pragma once

#include <beset/detail/engine/presence.hpp>
#include <beset/detail/engine/request_validation.hpp>
#include <beset/detail/engine/scenes.hpp>
#include <beset/play/requests.hpp>

namespace beset::detail {

BESET_COLD inline OptionalError make_value_limit_error(const ConditionInfo& info) {
    return make_optional_error(
        Errc::limit, {"the value of ", info.name,
                      " is limited to a number up to 32767 plus 2 terms of up to 127 dice with up to 255 sides, "
                      "and to 5 terms, modifiers, multipliers and divisors in all, with operands up to 511"});
}

BESET_COLD inline OptionalError make_flag_error(const Rules& rules, const ConditionInfo& info, unsigned index) {
    const Names flags = rules.vocabulary->instance_flags;
    if (index < flags.size())
        return make_optional_error(Errc::bad_value, {info.name, " does not take '", flags[index], "'"});
    return make_optional_error(Errc::bad_value, {"`flags` has a flag that ", rules.name, " does not declare"});
}

/// The options of an application or a removal that give its tag.
struct TagOptions {
    DamageType type;
    Place at;
    std::optional<Stat> stat;
    Ability ability = Ability::none;
    Skill skill = Skill::none;

    [[nodiscard]] constexpr bool has_any() const { return stat || get_tag() != 0; }
    [[nodiscard]] constexpr unsigned get_tag() const {
        return stat ? index_of(*stat) : index_of(type) | index_of(at) | index_of(ability) | index_of(skill);
    }
};

BESET_OUTLINE inline OptionalError check_tag(const Rules& rules, const ConditionInfo& info, const TagOptions& options) {
    const Vocabulary& vocabulary = *rules.vocabulary;
    const char* unexpected = options.type != DamageType::none && !info.allows(Input::type)      ? "type"
                             : options.at != Place::none && !info.allows(Input::place)          ? "at"
                             : options.stat && !info.allows(Input::stat)                        ? "stat"
                             : options.ability != Ability::none && !info.allows(Input::ability) ? "ability"
                             : options.skill != Skill::none && !info.allows(Input::skill)       ? "skill"
                                                                                                : nullptr;
    if (unexpected != nullptr)
        return make_optional_error(Errc::bad_value, {info.name, " does not take '", unexpected, "'"});
    if (options.at == Place::all ||
        !is_in_vocabulary(vocabulary, {options.ability, options.skill, options.type, options.at}))
        return make_optional_error(
            Errc::bad_value, {info.name, " was given a type, a place, an ability or a skill that this system lacks"});
    if (options.stat && (index_of(*options.stat) >= vocabulary.stats.size() ||
                         vocabulary.stats[index_of(*options.stat)].role != StatRole::primary))
        return make_optional_error(Errc::bad_value, {info.name, " takes a primary stat"});
    return {};
}

BESET_OUTLINE inline OptionalError check_save(const Rules& rules, const RepeatSave& save) {
    if (OptionalError error = check_range("the save's DC", 1, max_dc, save.dc)) return error;
    const bool is_known = save.ability != Ability::none && index_of(save.ability) < rules.vocabulary->abilities.size();
    return is_known ? OptionalError{} : make_optional_error(Errc::missing_value, {"a save needs an ability"});
}

template <class Id>
OptionalError check_required_inputs(const ConditionInfo& info, const Application<Id>& options) {
    const std::pair<bool, const char*> inputs[] = {{options.from.has_value(), "a source ('from')"},
                                                   {options.value.has_value(), "a value"},
                                                   {options.value.has_value(), "a value, such as 1d4"},
                                                   {options.dc.has_value(), "a 'dc'"},
                                                   {options.type != DamageType::none, "a 'type'"},
                                                   {options.at != Place::none, "a place ('at')"},
                                                   {options.stat.has_value(), "a 'stat'"},
                                                   {options.ability != Ability::none, "an 'ability'"},
                                                   {options.skill != Skill::none, "a 'skill'"}};
    for (unsigned index = 0; index < std::size(inputs); ++index) {
        if (info.needs(static_cast<Input>(index)) && !inputs[index].first)
            return make_optional_error(Errc::missing_value, {info.name, " needs ", inputs[index].second});
    }
    return {};
}

template <class Id>
OptionalError set_instance_value(const ConditionInfo& info, const Dice& value, Instance<Id>& instance) {
    if (!info.allows(Input::dice) && !info.allows(Input::number))
        return make_optional_error(Errc::bad_value,
                                   {info.name, " takes no value", info.adds_stacks() ? "; give 'stacks'" : ""});
    if (!info.allows(Input::dice) && !value.is_constant())
        return make_optional_error(Errc::bad_value, {info.name, " takes a number, not dice"});
    if (value.is_constant() && value.flat < 0) return check_range("the value", 0, max_value, value.flat);
    return is_valid(value) && instance.set_value(value) ? OptionalError{} : make_value_limit_error(info);
}

/// Sets the clock, the repeat save and the concentration. A `rounds` clock is timed by `timer`.
template <class Id>
OptionalError set_instance_duration(const Rules& rules, const Application<Id>& options, Id timer,
                                    Instance<Id>& instance) {
    const Clock<Id>& until = options.until;
    if (options.rounds && until.kind != ClockKind::none)
        return make_optional_error(Errc::bad_value, {"give 'until' or 'rounds', not both"});
    if (OptionalError error = check_range("rounds", 1, max_rounds, options.rounds.value_or(1))) return error;
    if (OptionalError error = options.unless ? check_save(rules, *options.unless) : OptionalError{}) return error;
    if (options.save) {
        if (OptionalError error = check_save(rules, *options.save)) return error;
        instance.save_ability = index_of(options.save->ability) & 15U;
        instance.save_dc = static_cast<std::uint8_t>(options.save->dc);
    }
    if (options.concentration != Concentration::no) {
        if (rules.sustaining == no_id)
            return make_optional_error(Errc::bad_value, {rules.name, " has no concentration"});
        if (!options.from) return make_optional_error(Errc::missing_value, {"concentration needs a source ('from')"});
        instance.sustained = 1;
    }
    if (options.rounds) instance.set_clock({ClockKind::rounds, timer, static_cast<std::uint16_t>(*options.rounds)});
    if (until.kind != ClockKind::none)
        instance.set_clock(
            {until.kind, until.owner,
             until.kind == ClockKind::rounds ? greater<std::uint16_t>(until.count, 1) : std::uint16_t{0}});
    return {};
}

template <class Id>
BESET_INLINE constexpr Instance<Id> make_blank_instance(const Rules& rules, ConditionId id) {
    return {.condition = id & 0xfffU, .tag = rules[id].default_tag & 127U, .stacks = 1};
}

BESET_COLD inline OptionalError make_feature_error(const ConditionInfo& info) {
    return make_optional_error(Errc::bad_value, {info.name, " is a feature: give it in the creature's 'features'"});
}

/// Sets the part that `instance` omits, which its condition must include.
template <class Id>
BESET_COLD OptionalError omit_part(const Rules& rules, Key part, Instance<Id>& instance) {
    const ConditionId id = rules.find(part);
    if (id == no_id || id == instance.id() || !includes_condition(rules, instance.id(), id))
        return make_optional_error(Errc::bad_value, {rules[instance.id()].name, " does not include '", part.name, "'"});
    instance.set_omitted(id);
    return {};
}

/// A condition takes a centre exactly if it has a zone.
template <class Id>
BESET_COLD OptionalError set_instance_centre(const ConditionInfo& info, std::optional<Coordinates> centre,
                                             Instance<Id>& instance) {
    if (!centre) return make_optional_error(Errc::missing_value, {info.name, " needs a 'centre'"});
    if ((info.masks.flags & CacheFlags::zone) == 0)
        return make_optional_error(Errc::bad_value, {info.name, " does not take 'centre'"});
    instance.set_centre(centre);
    return check_coordinates(*centre);
}

/// Gives `instance`, for the creature `id`, its condition's default value unless it `has_value`, and its default DC
/// unless it has one.
template <class System, class View>
BESET_COLD void fill_defaults(const Evaluator<System, View>& evaluator, IdOf<View> id, Instance<IdOf<View>>& instance,
                              bool has_value) {
    const ConditionInfo& info = evaluator.rules()[instance.id()];
    const Scene<IdOf<View>> scene = make_pair_scene(evaluator, id, instance.from());
    const bool has_dc = instance.dc != 0;
    for (const Node& clause : children(evaluator.rules().code[info.node])) {
        if (clause.op == Op::initial_dc && !has_dc)
            instance.dc = static_cast<std::uint8_t>(
                clamp_to_int(evaluator.evaluate(&clause + 1, make_context(scene, instance)), 0, max_dc));
        if (clause.op != Op::initial_value || has_value) continue;
        Dice value;
        evaluator.add_amount(value, &clause + 1, make_context(scene, instance));
        if (!instance.set_value(value)) evaluator.fail(make_value_limit_error(info));
    }
}

/// Fills a blank `instance` from `options`, or says what is wrong with them. A `rounds` clock is timed by `timer`.
template <class Id>
BESET_OUTLINE OptionalError fill_instance(const Rules& rules, const Application<Id>& options, Id timer,
                                          Instance<Id>& instance) {
    const ConditionInfo& info = rules[instance.id()];
    if (info.is(Trait::feature)) return make_feature_error(info);
    if (OptionalError error = check_range("stacks", 1, max_value, options.stacks)) return error;
    if (OptionalError error = check_range("dc", 1, max_dc, options.dc.value_or(1))) return error;
    if (const unsigned unexpected = options.flags & ~info.get_allowed_flags())
        return make_flag_error(rules, info, lowest_bit(unexpected));
    if (OptionalError error = options.value ? set_instance_value(info, *options.value, instance) : OptionalError{})
        return error;
    if (const TagOptions tag{options.type, options.at, options.stat, options.ability, options.skill}; tag.has_any()) {
        if (OptionalError error = check_tag(rules, info, tag)) return error;
        instance.tag = tag.get_tag() & 127U;
    }
    if (OptionalError error = info.required != 0 ? check_required_inputs(info, options) : OptionalError{}) return error;
    if (OptionalError error = options.without ? omit_part(rules, *options.without, instance) : OptionalError{})
        return error;
    if (options.centre || (info.masks.flags & CacheFlags::zone) != 0) {
        if (OptionalError error = set_instance_centre(info, options.centre, instance)) return error;
    }
    instance.magical = options.magical;
    instance.stacks = static_cast<std::int16_t>(options.stacks);
    instance.set_from(options.from);
    instance.dc = static_cast<std::uint8_t>(options.dc.value_or(0));
    instance.flags = options.flags & 0xffU;
    return set_instance_duration(rules, options, timer, instance);
}

}  // namespace beset::detail
