// Generates the sheets, profiles and own attacks of the `add` and `set` commands of the conformance suite.
#pragma once

#include <algorithm>
#include <beset/detail/testing/random_draws.hpp>
#include <beset/detail/testing/test_command.hpp>

namespace beset::testing::detail {

/// A stat for whose role `is_eligible` holds, or nothing if there is none.
inline std::optional<Stat> pick_stat(RandomDraws& draws, bool (*is_eligible)(StatRole)) {
    const std::span<const StatInfo> infos = draws.get_vocabulary().stats;
    std::vector<Stat> stats;
    for (unsigned i = 0; i < infos.size(); ++i) {
        if (is_eligible(infos[i].role)) stats.push_back(static_cast<Stat>(i));
    }
    return stats.empty() ? std::nullopt : std::optional{draws.pick_element(stats)};
}

/// Sorts `names` into an order that is independent of the order of definitions, and erases duplicates.
inline void sort_names(std::vector<const char*>& names) {
    std::sort(names.begin(), names.end(),
              [](const char* left, const char* right) { return name_hash(left) < name_hash(right); });
    names.erase(std::unique(names.begin(), names.end(), same_name), names.end());
}

class ProfileGenerator {
public:
    /// `default_stats` holds the values of a default sheet, indexed by `index_of(Stat)`.
    ProfileGenerator(const Rules& rules, std::vector<int> default_stats)
        : rules_{rules}, vocabulary_{*rules.vocabulary}, default_stats_{std::move(default_stats)} {
        for (unsigned id = 0; id < rules.condition_count; ++id) {
            if (rules[id].is(Trait::feature)) features_.push_back(static_cast<ConditionId>(id));
        }
        for (const Node& node : std::span{rules.code, rules.node_count}) {
            if (node.op == Op::granted_by || node.op == Op::lists) listable_actions_.push_back(node.text);
        }
        sort_names(listable_actions_);
    }

    /// Fills the sheet keys of `command`, which is an `add` or a `set`. It may leave a `set` with none.
    void fill_command(RandomDraws& draws, TestCommand& command) const {
        const bool is_new = command.kind == TestCommand::Kind::add;
        const auto should_give = [&] { return draws.one_in(4) != is_new; };
        for (int count = is_new ? 4 : 1; count > 0; --count) {
            if (const auto stat = pick_stat(draws, [](StatRole role) { return role < StatRole::derived; }))
                add_stat(draws, *stat, command);
        }
        // Labels make allies, and declared stats exist for the ruleset's own rules to read.
        for (unsigned i = 0; i < vocabulary_.stats.size(); ++i) {
            const auto stat = static_cast<Stat>(i);
            const bool is_label = vocabulary_.stats[i].notation == Notation::label;
            if (is_label ? should_give() : vocabulary_.is_declared(stat) && draws.one_in(4))
                add_stat(draws, stat, command);
        }
        if (!features_.empty() && should_give()) command.profile.features = make_features(draws);
        if (!vocabulary_.action_lists.empty() && !listable_actions_.empty() && should_give()) {
            const std::vector<const char*> names = draws.pick_subset(listable_actions_, 4);
            command.profile.actions.emplace(names.begin(), names.end());
        }
        for (const ArgInfo& budget : vocabulary_.budgets) {
            if (!draws.one_in(is_new ? 2 : 4)) continue;
            std::vector<int> sizes(1 +
                                   draws.random_index(static_cast<unsigned>(clamp_to_int(budget.level_count, 1, 4))));
            for (int& size : sizes) size = draws.random_between(0, 3);
            command.profile.values.push_back({budget.name, std::move(sizes)});
        }
        if (vocabulary_.attack_rolls != 0 && should_give()) command.attack = make_attack(draws);
    }

private:
    void add_stat(RandomDraws& draws, Stat stat, TestCommand& command) const {
        const StatInfo& info = vocabulary_.stats[index_of(stat)];
        // In a script these keys do more than set the stat, so the command's line would not replay.
        const std::string_view name = info.name;
        if (name == "immune" || (command.kind == TestCommand::Kind::add && name.starts_with("max-"))) return;
        for (const auto& given : command.stats) {
            if (given.first == stat) return;
        }
        const int default_value = vocabulary_.is_declared(stat) ? info.fallback : default_stats_[index_of(stat)];
        command.stats.emplace_back(stat, draws.random_value(info, default_value));
    }

    std::vector<Profile::Feature> make_features(RandomDraws& draws) const {
        std::vector<Profile::Feature> features;
        for (const ConditionId id : draws.pick_subset(features_, 6)) {
            const ConditionInfo& info = rules_[id];
            features.push_back({info.name});
            if (!info.needs(Input::number) && !info.needs(Input::dice) && draws.one_in(2)) continue;
            if (info.allows(Input::dice))
                features.back().value = draws.random_dice();
            else if (info.allows(Input::number))
                features.back().value = draws.random_between(1, 5);
        }
        return features;
    }

    /// It always has a type and the same arguments, because in a script a `set` keeps those that it does not give.
    Attack make_attack(RandomDraws& draws) const {
        Attack attack{draws.random_dice()};
        attack.situation.type = draws.pick_enumerator<DamageType>(vocabulary_.types);
        attack.extra_damage = draws.random_extra_damage(attack.situation.type);
        const std::size_t first_declared = vocabulary_.get_system()->args.size();
        for (std::size_t index = first_declared; index < lesser(vocabulary_.args.size(), first_declared + 4); ++index) {
            const ArgInfo& info = vocabulary_.args[index];
            attack.situation.args.set(static_cast<Arg>(index), draws.random_value(info, info.fallback));
        }
        return attack;
    }

    const Rules& rules_;
    const Vocabulary& vocabulary_;
    std::vector<int> default_stats_;
    std::vector<ConditionId> features_;
    std::vector<const char*> listable_actions_;  ///< Those whose listing a rule reads.
};

}  // namespace beset::testing::detail
