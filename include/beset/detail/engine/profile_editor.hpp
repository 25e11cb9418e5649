// Gives a creature its `Profile`: features, listed actions, immunities, declared stats and budgets.
#pragma once

#include <beset/detail/compiler/unknown.hpp>
#include <beset/detail/engine/application_pipeline.hpp>

namespace beset::detail {

/// The ids of `names`, which are actions or conditions.
template <class Context>
IdSet read_id_set(const Context& context, std::span<const Key> names, bool are_actions) {
    const Rules& rules = context.rules();
    IdSet ids;
    for (const Key name : names) {
        const std::uint16_t id = are_actions ? rules.find_action(name) : rules.find(name);
        if (id == no_id)
            context.fail(are_actions ? unknown_action(rules, name.name) : unknown_condition(rules, name.name));
        else if (!ids.add(id))
            context.fail(Errc::limit,
                         {are_actions ? "a creature can list at most " : "a creature can be immune to at most ",
                          std::to_string(max_immunities), are_actions ? " actions" : " conditions"});
    }
    return ids;
}

BESET_COLD inline Error unknown_feature(const Rules& rules, std::string_view name) {
    if (rules.find_action(name) != no_id)
        return make_error(
            Errc::bad_value,
            {"'", name, "' is an action and not a feature; take it, or list it among the creature's actions"});
    if (rules.find(name) != no_id)
        return make_error(Errc::bad_value, {"'", name, "' is a condition and not a feature; apply it"});
    NameSuggester suggester{name};
    for (unsigned id = 0; id < rules.condition_count; ++id) {
        if (rules[id].is(Trait::feature)) suggester.add_candidate(rules[id].name);
    }
    return suggester.make_unknown_error("feature");
}

/// Whether `actions` has one that grants the feature `info`.
inline bool is_granted(const Rules& rules, const ConditionInfo& info, const IdSet& actions) {
    for (const Node& clause : children(rules.code[info.node])) {
        if (clause.op == Op::granted_by && actions.has(clause.ref)) return true;
    }
    return false;
}

template <class Context>
Instance<IdOf<Context>> make_feature_instance(const Context& context, IdOf<Context> id, ConditionId feature,
                                              const std::optional<Dice>& value) {
    const ConditionInfo& info = context.rules()[feature];
    auto instance = make_blank_instance<IdOf<Context>>(context.rules(), feature);
    instance.set_kind(InstanceKind::feature);
    if (!context.require(check_required_inputs(info, Application<IdOf<Context>>{value}))) return instance;
    if (value) (void)context.require(set_instance_value(info, *value, instance));
    if (info.has_defaults) fill_defaults(context, id, instance, value.has_value());
    return instance;
}

/// The features that a creature has once `profile` is given. Those that a listed action grants are `derived`.
template <class Context>
SmallList<Instance<IdOf<Context>>, 8> list_features(const Context& context, IdOf<Context> id, const Profile& profile) {
    const Rules& rules = context.rules();
    SmallList<Instance<IdOf<Context>>, 8> features;
    const auto has_feature = [&](ConditionId feature) {
        return std::any_of(features.begin(), features.end(),
                           [&](const auto& instance) { return instance.id() == feature; });
    };
    for (const auto& instance : context.conditions(id)) {
        if (!profile.features && instance.get_kind() == InstanceKind::feature && instance.derived == 0)
            features.push_back(instance);
    }
    for (const Profile::Feature& given :
         profile.features ? std::span{*profile.features} : std::span<const Profile::Feature>{}) {
        const ConditionId feature = rules.find(given.name);
        if (feature == no_id || !rules[feature].is(Trait::feature))
            context.fail(unknown_feature(rules, given.name.name));
        else if (has_feature(feature))
            context.fail(Errc::bad_value, {"the feature '", given.name.name, "' is given twice"});
        else
            features.push_back(make_feature_instance(context, id, feature, given.value));
    }
    const IdSet& actions = context.conditions(id).listed_actions;
    for (ConditionId feature = 0; feature < rules.condition_count && !actions.empty(); ++feature) {
        if (rules[feature].is(Trait::feature) && is_granted(rules, rules[feature], actions) && !has_feature(feature))
            features.push_back(make_feature_instance(context, id, feature, {})).derived = 1;
    }
    return features;
}

/// A feature that stays as it is keeps its state, and any other has all its uses.
template <class Context>
void update_features(Context& context, IdOf<Context> id, const Profile& profile) {
    using Id = IdOf<Context>;
    SmallList<Instance<Id>, 8> features = list_features(context, id, profile);
    if (context.failed()) return;
    Reads::Mask change = erase_instances_if(context, id, Reason::command, [&](const Instance<Id>& instance) {
        if (instance.get_kind() != InstanceKind::feature) return false;
        Instance<Id>* match = std::find_if(features.begin(), features.end(), [&](const Instance<Id>& feature) {
            return feature.can_merge(instance, Stacking::separate);
        });
        if (match != features.end()) match->stacks = 0;
        if (match == features.end()) write_counter(context, id, CounterKey::for_uses(instance.id()), std::nullopt);
        return match == features.end();
    });
    unsigned index = 0;
    for (Instance<Id>& feature : features) {
        if (feature.stacks != 0) change |= store_instance(context, id, feature, index);
    }
    update_derived_state(context, id, change);
    for (const Instance<Id>& feature : features) {
        if (feature.stacks != 0 && !context.failed()) raise_instance_event(context, Event::applied, id, feature, 0, 1);
    }
}

template <class Context>
void set_budget_size(Context& context, IdOf<Context> id, Permit budget, std::span<const int> sizes) {
    const ArgInfo& info = *context.rules().vocabulary->find_declared_budget(budget);
    if (std::ssize(sizes) > greater(info.level_count, 1))
        return context.fail(Errc::bad_value,
                            {info.name, " takes at most ", std::to_string(greater(info.level_count, 1)), " numbers"});
    context.edit(id).conditions.counters.erase_if([&](CounterKey key) {
        return (key.get_kind() == CounterKind::budget_size || key.get_kind() == CounterKind::budget_spent) &&
               key.get_budget() == budget;
    });
    int level = lesser(info.level_count, 1);
    for (const int size : sizes) {
        if (context.require(check_range(info.name, 0, max_amount, size)))
            write_counter(context, id, CounterKey::for_size(budget, level++), size);
    }
}

template <class Context>
void set_declared_values(Context& context, IdOf<Context> id, const Profile::Values& given) {
    const Vocabulary& vocabulary = *context.rules().vocabulary;
    const Permit budget = context.rules().find_permit(given.name.name);
    if (vocabulary.find_declared_budget(budget) != nullptr) return set_budget_size(context, id, budget, given.values);
    const Stat stat = context.rules().find_stat(given.name.name);
    if (index_of(stat) >= vocabulary.stats.size() || !vocabulary.is_declared(stat))
        return context.fail(Errc::unknown_name,
                            {context.rules().name, " declares no stat or budget '", given.name.name, "'"});
    const StatInfo& info = vocabulary.stats[index_of(stat)];
    if (given.values.size() > 1) return context.fail(Errc::bad_value, {info.name, " takes one value"});
    const int value = given.values.empty() ? info.fallback : given.values[0];
    if (context.require(check_value_range(info, value)))
        write_counter(context, id, CounterKey::for_stat(stat),
                      value != info.fallback ? std::optional{value} : std::nullopt);
}

template <class Context>
void set_remainder(Context& context, IdOf<Context> id, const Profile::Remainder& given) {
    const Rules& rules = context.rules();
    const Permit budget = rules.find_permit(given.name.name);
    const ConditionId entry = rules.find_id(Namespace::condition, given.name);
    const bool is_budget = rules.vocabulary->find_declared_budget(budget) != nullptr;
    if (!is_budget && (entry == no_id || rules[entry].uses == 0))
        return context.fail(Errc::unknown_name, {"'", given.name.name, "' is not a declared budget, and has no uses"});
    const CounterKey key = is_budget ? make_budget_key(budget, given.level) : CounterKey::for_uses(entry);
    write_counter(context, id, key, std::nullopt);
    const int size = count_counter_left(context, id, key);
    if (context.require(check_range(get_counter_name(rules, key), 0, size, given.count)))
        spend_counter(context, id, key, size - given.count);
}

/// What must be set before the cache of a new creature is built.
template <class Context>
BESET_COLD void write_profile(Context& context, IdOf<Context> id, const Profile& profile) {
    if (profile.immune) context.edit(id).conditions.immunities = read_id_set(context, *profile.immune, false);
    if (profile.actions) context.edit(id).conditions.listed_actions = read_id_set(context, *profile.actions, true);
    for (const Profile::Values& given : profile.values) set_declared_values(context, id, given);
}

/// The rest, once the cache is up to date.
template <class Context>
BESET_COLD void finish_profile(Context& context, IdOf<Context> id, const Profile& profile) {
    if ((profile.features || profile.actions) && !context.failed()) update_features(context, id, profile);
    for (const Profile::Remainder& given : profile.remainders) set_remainder(context, id, given);
    update_spending_flags(context, id);
}

}  // namespace beset::detail
