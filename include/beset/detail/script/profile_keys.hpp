// The sheet keys of a `Profile`: `features`, the declared action list, declared budgets, and `uses.NAME`.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/keys.hpp>

namespace beset::script {

namespace detail {

/// `NAME[:VALUE],…`.
inline std::vector<Profile::Feature> parse_features(Call& call, std::string_view text) {
    std::vector<Profile::Feature> features;
    for (const std::string_view item : split_list(text)) {
        const std::size_t colon = item.find(':');
        features.push_back({trimmed(item.substr(0, colon))});
        if (colon != std::string_view::npos) features.back().value = call.as_dice(item.substr(colon + 1));
    }
    return features;
}

/// What is left. A sign is an error, since it could mean a change.
inline int parse_remainder(Call& call, std::string_view name, std::string_view suffix, std::string_view text) {
    const std::string key = fmt::format("{}.{}", name, suffix);
    if (text.starts_with('+')) call.fail(Errc::bad_value, {key, " must have no sign, not ", quote_input(text)});
    return call.as_number(text, key, 0, max_amount);
}

/// `NAME=SIZE,…`, and what is left: `NAME.LEVEL=N`, or without levels, `NAME.left=N`.
inline void read_budget(Call& call, const ArgInfo& budget, Profile& profile) {
    static constexpr const char* suffixes[] = {"left"};
    if (const auto text = call.key(budget.name)) {
        profile.values.push_back({budget.name, {}});
        if (text->starts_with(',') || text->find(",,") != std::string_view::npos)
            call.fail(Errc::bad_value,
                      {budget.name, " has an empty item in ", quote_input(*text), "; write 0 for none"});
        for (const std::string_view size : split_list(*text))
            profile.values.back().values.push_back(call.as_number(size, budget.name, 0, max_amount));
    }
    for (const auto& [suffix, text] : call.take_keys_after(budget.name)) {
        const int level =
            budget.level_count != 0
                ? call.as_number(suffix, fmt::format("the level of {}", budget.name), 1, budget.level_count)
                : static_cast<int>(call.as_enum(suffix, suffixes, "suffix of a budget"));
        profile.remainders.push_back({budget.name, parse_remainder(call, budget.name, suffix, text), level});
    }
}

/// The key `prefix.SUFFIX` of the creature's profile, whether `show` lists it or not.
inline std::optional<Result<Value>> find_remainder(const Game& game, CreatureId creature_id, std::string_view key) {
    const auto to_value = [](const Result<int>& count) {
        return count ? Result{Value{std::int64_t{*count}}} : count.error();
    };
    if (const auto name = key_after(key, "uses")) {
        const ConditionId id = game.rules().find(*name);
        if (id != no_id && game.rules()[id].uses == 0)
            return make_error(Errc::bad_value, {quote_input(*name), " has no uses"});
        return to_value(game.uses_left(creature_id, *name));
    }
    for (const ArgInfo& budget : game.vocabulary().budgets) {
        const std::int64_t level = parse_integer(key_after(key, budget.name).value_or("")).value_or(0);
        if (level >= 1 && level <= budget.level_count)
            return to_value(game.left(creature_id, game.rules().find_permit(budget.name), static_cast<int>(level)));
    }
    return std::nullopt;
}

}  // namespace detail

/// Adds the line's keys to `profile`, which then borrows from the line.
inline void read_profile_keys(Call& call, Profile& profile) {
    for (const char* name : call.vocabulary().action_lists) {
        const auto text = call.key(name);
        if (!text) continue;
        const std::vector<std::string_view> actions = split_list(*text);
        profile.actions.emplace(actions.begin(), actions.end());
    }
    for (const ArgInfo& budget : call.vocabulary().budgets) detail::read_budget(call, budget, profile);
    if (const auto text = call.key("features")) profile.features = detail::parse_features(call, *text);
    for (const auto& [name, text] : call.take_keys_after("uses"))
        profile.remainders.push_back({name, detail::parse_remainder(call, "uses", name, text)});
}

/// As `features=` gives them. Those that a listed action grants are left out.
inline List list_features(const Rules& rules, const Conditions<CreatureId>& conditions) {
    List features;
    for (const Instance<CreatureId>& instance : conditions) {
        if (instance.get_kind() != InstanceKind::feature || instance.derived != 0) continue;
        features.emplace_back(rules[instance.id()].name);
        if (instance.value() != Dice{}) features.back() += fmt::format(":{}", to_string(instance.value()));
    }
    return features;
}

/// What is left of a declared budget at one level, or of the uses of a condition.
struct Remainder {
    std::string key;  ///< `slots.1` or `uses.NAME`.
    int count = 0;
};

/// One for each budget level of which the creature has any in all, and for each of its conditions that has uses.
inline std::vector<Remainder> list_remainders(const Game& game, CreatureId creature_id) {
    const Rules& rules = game.rules();
    const Conditions<CreatureId>& conditions = game.conditions(creature_id);
    std::vector<Remainder> remainders;
    for (const ArgInfo& budget : game.vocabulary().budgets) {
        const Permit permit = rules.find_permit(budget.name);
        for (int level = lesser(budget.level_count, 1); level <= budget.level_count; ++level) {
            if (conditions.counters.find(CounterKey::for_size(permit, level)).value_or(budget.fallback) == 0) continue;
            const Result<int> count = game.left(creature_id, permit, level);
            remainders.push_back(
                {level == 0 ? budget.name : fmt::format("{}.{}", budget.name, level), count ? *count : 0});
        }
    }
    ConditionId previous = no_id;
    for (const Instance<CreatureId>& instance : conditions) {
        const ConditionInfo& info = rules[instance.id()];
        if (std::exchange(previous, instance.id()) == instance.id() || info.uses == 0 || info.is(Trait::internal))
            continue;
        const Result<int> count = game.uses_left(creature_id, info.name);
        remainders.push_back({fmt::format("uses.{}", info.name), count ? *count : 0});
    }
    return remainders;
}

/// Adds those keys to a reply.
inline void show_profile(Call& call, CreatureId creature_id) {
    const Game& game = call.game();
    const Conditions<CreatureId>& conditions = game.conditions(creature_id);
    const List features = list_features(call.rules(), conditions);
    call.reply.add("features", features, list_if(!features.empty()));
    for (const char* name : call.vocabulary().action_lists) {
        List actions;
        for (const ActionId id : conditions.listed_actions) actions.emplace_back(call.rules().actions[id].name);
        call.reply.add(name, actions, list_if(!actions.empty()));
    }
    for (const Remainder& remainder : list_remainders(game, creature_id))
        call.reply.add(remainder.key, remainder.count);
    for (const ArgInfo& budget : call.vocabulary().budgets) {
        if (budget.level_count == 0 && call.reply.find(budget.name) == nullptr)
            call.reply.add(budget.name, 0, Visibility::detail);
    }
    call.reply.add_unlisted(
        [&game, creature_id](std::string_view key) { return detail::find_remainder(game, creature_id, key); });
}

}  // namespace beset::script
