// Generates seeded random commands from the conditions, actions and vocabulary of any ruleset.
#pragma once

#include <algorithm>
#include <beset/detail/testing/profile_generator.hpp>

namespace beset::testing::detail {

/// Most commands are valid and likely to be allowed; a few are invalid, such as those that name a removed creature. The
/// sequence for a seed is independent of the compiler, of the order of clauses and of the order of standing actions.
class CommandGenerator : public RandomDraws {
public:
    /// The part of the encounter state that the generator reads.
    struct StateSummary {
        std::vector<CreatureId> creature_ids;
        std::vector<std::vector<ConditionId>> active_conditions;  ///< By creature id, with implied conditions.
        std::optional<CreatureId> turn;
        std::vector<CreatureId> placed_ids = {};
    };

    /// `default_stats` holds the values of a default sheet, indexed by `index_of(Stat)`.
    CommandGenerator(const Rules& rules, std::vector<int> default_stats, Rng rng)
        : RandomDraws{*rules.vocabulary, rng},
          rules_{rules},
          vocabulary_{*rules.vocabulary},
          profile_generator_{rules, std::move(default_stats)} {
        for (const Node& node : std::span{rules.code, rules.node_count}) {
            if (node.op == Op::ask) choices_.push_back(node.text);
            has_choices_ |= node.op == Op::ask || node.op == Op::choice;
        }
        sort_names(choices_);
        for (unsigned id = 0; id < rules.action_count; ++id) actions_.push_back(id);
        std::sort(actions_.begin(), actions_.end(), [&](unsigned left, unsigned right) {
            return std::pair{name_hash(rules.actions[left].name), left} <
                   std::pair{name_hash(rules.actions[right].name), right};
        });
        for (unsigned id = 0; id < rules.condition_count; ++id) {
            if (!rules[id].is(Trait::internal) && !rules[id].is(Trait::feature))
                conditions_.push_back(static_cast<ConditionId>(id));
        }
    }

    template <class System, unsigned Capacity>
    void observe_state(const Position<System, Capacity>& position) {
        state_ = {{}, {}, position.turn()};
        position.each([&](CreatureId creature_id) {
            state_.creature_ids.push_back(creature_id);
            if (position.load(creature_id).conditions.coordinates) state_.placed_ids.push_back(creature_id);
        });
        for (const auto& creature : position.creatures) {
            std::vector<ConditionId>& active_conditions = state_.active_conditions.emplace_back();
            for (const Instance<CreatureId>& instance : creature.conditions) {
                for (unsigned slot = 0; slot < rules_[instance.id()].part_count; ++slot)
                    active_conditions.push_back(rules_.part(instance.id(), slot).condition);
            }
            std::sort(active_conditions.begin(), active_conditions.end());
            active_conditions.erase(std::unique(active_conditions.begin(), active_conditions.end()),
                                    active_conditions.end());
        }
    }

    /// It is an `add` while there are fewer than `min_creature_count` creatures, which must be positive.
    TestCommand generate_command(std::size_t min_creature_count = 3) {
        TestCommand command = state_.creature_ids.size() < min_creature_count ? make_add() : make_any_command();
        if (!choices_.empty() && one_in(10)) command.choice = pick_element(choices_);
        return command;
    }

    [[nodiscard]] bool has_creatures() const { return !state_.creature_ids.empty(); }
    [[nodiscard]] const std::vector<CreatureId>& get_creature_ids() const { return state_.creature_ids; }
    [[nodiscard]] bool has_choices() const { return has_choices_; }
    /// This and the `make_` functions require `has_creatures()`.
    CreatureId pick_creature() { return pick_element(state_.creature_ids); }

    TestCommand make_application(CreatureId creature_id) {
        if (conditions_.empty()) return {};
        const ConditionId id = pick_element(conditions_);
        const ConditionInfo& info = rules_[id];
        const auto should_provide = [&](Input input) {
            return info.needs(input) ? !one_in(50) : info.allows(input) && one_in(2);
        };
        TestCommand command{TestCommand::Kind::apply, info.name, by(creature_id)};
        Application<CreatureId>& application = command.application;
        if (should_provide(Input::source) || one_in(4)) application.from = pick_unchecked_id();
        if (should_provide(Input::number)) application.value = random_between(1, 8);
        if (should_provide(Input::dice)) application.value = random_dice();
        if (should_provide(Input::dc)) application.dc = random_between(5, 18);
        if (should_provide(Input::type)) application.type = pick_enumerator<DamageType>(vocabulary_.types);
        if (should_provide(Input::place)) application.at = pick_enumerator<Place>(vocabulary_.places);
        if (should_provide(Input::stat))
            application.stat = pick_stat(*this, [](StatRole role) { return role == StatRole::primary; });
        if (should_provide(Input::ability)) application.ability = pick_enumerator<Ability>(vocabulary_.abilities);
        if (should_provide(Input::skill)) application.skill = pick_enumerator<Skill>(vocabulary_.skills);
        for (unsigned i = 0; i < vocabulary_.instance_flags.size(); ++i)
            application.flags |= (should_provide(static_cast<Input>(first_flag_input + i)) ? 1U : 0U) << i;
        if (info.adds_stacks() && one_in(2))
            application.stacks = one_in(8) ? random_between(1, 25) : random_between(1, 3);
        if (one_in(5))
            application.rounds = random_between(1, 3);
        else if (one_in(4))
            application.until = {one_in(2) ? ClockKind::start : ClockKind::end, pick_unchecked_id(), 0};
        if (one_in(6)) application.save = random_save();
        if (one_in(6)) application.unless = random_save();
        application.magical = one_in(5);
        if ((info.masks.flags & beset::detail::CacheFlags::zone) != 0) application.centre = random_point();
        if (info.part_count > 1 && one_in(6)) application.without = rules_[pick_part(id)].name;
        if (rules_.sustaining != no_id && application.from && one_in(3))
            application.concentration = one_in(3) ? Concentration::same : Concentration::yes;
        return command;
    }

    Roll<CreatureId> make_roll(CreatureId creature_id) {
        const bool is_attack = vocabulary_.attack_rolls != 0 && one_in(2);
        const unsigned kind = is_attack ? lowest_bit(vocabulary_.attack_rolls) : random_index(vocabulary_.rolls.size());
        return make_request(creature_id, RollKind{static_cast<std::uint8_t>(kind)},
                            has_bit(vocabulary_.attack_rolls, kind));
    }

    /// A `damage` command, or a `heal` command if `is_healing`. The target of its request is the source.
    TestCommand make_damage(CreatureId creature_id, bool is_healing = false) {
        TestCommand command{is_healing ? TestCommand::Kind::heal : TestCommand::Kind::damage, "", by(creature_id)};
        Roll<CreatureId>& request = command.request;
        request.damage = one_in(2) ? random_dice() : Dice{random_between(0, one_in(6) ? 40 : 9)};
        if (one_in(2)) request.target = pick_unchecked_id();
        if (one_in(2)) request.situation.at = pick_enumerator<Place>(vocabulary_.places);
        if (is_healing) {
            request.situation.flags.set(Flag::temporary, one_in(5));
            return command;
        }
        if (one_in(2)) request.situation.type = pick_enumerator<DamageType>(vocabulary_.types);
        for (const Flag flag : {Flag::magical, Flag::area, Flag::critical_hit})
            request.situation.flags.set(flag, one_in(5));
        if (const std::optional<RepeatSave> save = one_in(3) ? random_save() : std::nullopt)
            command.save = DamageSave{save->ability, save->dc, one_in(3)};
        return command;
    }

private:
    /// A creature id that, about once in 60 calls, may be removed or unknown.
    CreatureId pick_unchecked_id() {
        return one_in(60) ? static_cast<CreatureId>(random_index(state_.active_conditions.size() + 1))
                          : pick_creature();
    }

    /// Nothing if the system has no abilities.
    std::optional<RepeatSave> random_save() {
        if (vocabulary_.abilities.size() < 2) return std::nullopt;
        return RepeatSave{pick_enumerator<Ability>(vocabulary_.abilities), random_between(4, 15)};
    }

    /// A condition that `root` includes. The choice is independent of the order of its clauses.
    ConditionId pick_part(ConditionId root) {
        std::vector<ConditionId> parts;
        for (const ConditionId id : conditions_) {
            if (id != root && beset::detail::includes_condition(rules_, root, id)) parts.push_back(id);
        }
        return parts.empty() ? root : pick_element(parts);
    }

    /// `first` and up to three other creatures, or rarely `first` twice.
    std::vector<CreatureId> pick_group(CreatureId first) {
        std::vector<CreatureId> group = pick_subset(state_.creature_ids, 3);
        if (!one_in(20)) std::erase(group, first);
        group.insert(group.begin(), first);
        return group;
    }

    /// Sometimes makes `command` one on several creatures.
    TestCommand add_group(TestCommand command) {
        if (command.kind != TestCommand::Kind::next && one_in(5)) command.group = pick_group(command.request.actor);
        return command;
    }

    TestCommand add_extra_damage(TestCommand command) {
        if (command.request.damage && !command.request.damage->is_constant())
            command.extra_damage = random_extra_damage(command.request.situation.type);
        return command;
    }

    void add_args(Situation& situation, int inverse_probability) {
        for (unsigned i = 0; i < vocabulary_.args.size() && situation.args.keys[max_given_args - 1] == 0; ++i) {
            if (one_in(inverse_probability))
                situation.args.set(static_cast<Arg>(i),
                                   random_value(vocabulary_.args[i], vocabulary_.args[i].fallback));
        }
    }

    Roll<CreatureId> make_request(CreatureId creature_id, RollKind kind, bool is_attack) {
        Roll<CreatureId> request = kind(creature_id);
        Situation& situation = request.situation;
        if (is_attack || one_in(3)) request.target = pick_unchecked_id();
        if (!one_in(is_attack ? 2 : 8)) situation.ability = pick_enumerator<Ability>(vocabulary_.abilities);
        if (one_in(5)) situation.skill = pick_enumerator<Skill>(vocabulary_.skills);
        if (one_in(3)) situation.distance = vocabulary_.reach * random_between(0, 6);
        for (const Flag flag : {Flag::ranged, Flag::spell, Flag::magical, Flag::social})
            situation.flags.set(flag, one_in(6));
        if (one_in(4)) request.with(one_in(2) ? Flag::needs_sight : Flag::needs_hearing);
        if (one_in(5)) request.with(one_in(2) ? Flag::with_advantage : Flag::with_disadvantage);
        if (one_in(3)) request.bonus = random_between(-1, 6);
        if (one_in(5)) request.dc = random_between(2, 15);
        if (is_attack && !one_in(3)) {
            request.damage = random_dice();
            if (one_in(2)) situation.type = pick_enumerator<DamageType>(vocabulary_.types);
            if (one_in(2)) situation.at = pick_enumerator<Place>(vocabulary_.places);
        }
        if (one_in(2)) add_args(situation, 4);
        return request;
    }

    TestCommand make_sheet_change(TestCommand::Kind kind, CreatureId creature_id) {
        TestCommand command{kind, "", by(creature_id)};
        profile_generator_.fill_command(*this, command);
        if (!conditions_.empty() && one_in(3)) command.immune.emplace_back(rules_[pick_element(conditions_)].name);
        // A script cannot express a `set` that changes nothing.
        const bool is_empty_set = kind == TestCommand::Kind::set && command.stats.empty() && command.immune.empty();
        return is_empty_set ? make_application(creature_id) : command;
    }

    TestCommand make_add() {
        return make_sheet_change(TestCommand::Kind::add, static_cast<CreatureId>(state_.active_conditions.size()));
    }

    TestCommand make_removal(CreatureId creature_id) {
        const std::vector<ConditionId>& active_conditions = state_.active_conditions[index_of(creature_id)];
        if (active_conditions.empty()) return make_application(creature_id);
        const ConditionInfo& info = rules_[pick_element(active_conditions)];
        if (info.is(Trait::feature) && !one_in(10)) return make_application(creature_id);
        TestCommand command{TestCommand::Kind::remove, info.name, by(creature_id)};
        if (one_in(6)) command.application.from = pick_unchecked_id();
        if (one_in(4)) command.number = random_between(1, 2);
        return command;
    }

    /// A move over a distance, or mostly to coordinates if the creature is placed.
    TestCommand make_move(CreatureId creature_id) {
        TestCommand command{TestCommand::Kind::travel, "", by(creature_id)};
        const bool is_placed = std::binary_search(state_.placed_ids.begin(), state_.placed_ids.end(), creature_id);
        if (one_in(is_placed ? 6 : 30) != is_placed)
            command.point = random_point();
        else
            command.number = vocabulary_.reach * random_between(1, 5);
        if (one_in(command.point ? 10 : 3)) command.toward = pick_unchecked_id();
        if (one_in(6)) command.request.target = pick_creature();
        return command;
    }

    /// Gives `command` the targets, the centre and the keys that its action reads, and rarely some that it does not.
    void aim_action(const ActionInfo& info, CreatureId target, TestCommand& command) {
        Roll<CreatureId>& request = command.request;
        const auto reads = [&](Op op) {
            return contains_node(rules_.code[info.node], [op](const Node& node) { return node.op == op; });
        };
        if (reads(Op::ability)) request.with(pick_enumerator<Ability>(vocabulary_.abilities));
        if (reads(Op::stated_skill)) request.with(pick_enumerator<Skill>(vocabulary_.skills));
        if (info.needs_centre || (info.area != 0 && one_in(2)) || one_in(60)) command.point = random_point();
        if (info.invited || (!command.point && info.range != 0 && !one_in(10))) request.target = target;
        const bool takes_several = info.area != 0 || info.max_targets != 0;
        if (request.target && one_in(takes_several ? 2 : 30)) command.group = pick_group(*request.target);
    }

    /// With probability 1/2, prefers an action that a condition of the actor offers or one of the target invites.
    TestCommand make_action(CreatureId creature_id) {
        if (rules_.action_count == 0) return {};
        const CreatureId target = pick_creature();
        std::vector<unsigned> offered;
        std::vector<unsigned> standing;
        for (const unsigned id : actions_) {
            const ActionInfo& info = rules_.actions[id];
            if (info.owner == no_id && !info.is_abstract) standing.push_back(id);
            for (const ConditionId condition_id :
                 state_.active_conditions[index_of(info.invited ? target : creature_id)]) {
                if (condition_id == info.owner) offered.push_back(id);
            }
        }
        const std::vector<unsigned>& candidates = !offered.empty() && one_in(2) ? offered : standing;
        const ActionInfo& info =
            rules_.actions[candidates.empty() || one_in(10) ? pick_element(actions_) : pick_element(candidates)];
        if (same_name(info.name, "move")) return make_move(creature_id);
        const bool is_attack = beset::detail::makes_own_attack(rules_, rules_.find_action(info.name));
        TestCommand command{TestCommand::Kind::act, info.name, make_request(creature_id, {}, is_attack)};
        aim_action(info, target, command);
        return add_extra_damage(command);
    }

    TestCommand make_any_command() {
        using enum TestCommand::Kind;
        const CreatureId creature_id = pick_creature();
        const bool on_turn = state_.turn && !one_in(4);
        const CreatureId actor = on_turn ? *state_.turn : creature_id;
        const unsigned draw = random_index(100);
        unsigned cumulative_percent = 0;
        const auto is_drawn = [&](unsigned percent) {
            cumulative_percent += percent;
            return draw < cumulative_percent;
        };
        if (is_drawn(19)) return add_group(make_application(creature_id));
        if (is_drawn(6)) return add_group(make_removal(creature_id));
        if (is_drawn(20)) return make_action(actor);
        if (is_drawn(8)) return add_extra_damage({TestCommand::Kind::roll, "", make_roll(actor)});
        if (is_drawn(6)) return add_group(add_extra_damage(make_damage(creature_id)));
        if (is_drawn(5)) return add_group(make_damage(creature_id, true));
        if (is_drawn(5))
            return {.kind = place,
                    .request = by(creature_id),
                    .point = one_in(10) ? std::nullopt : std::optional{random_point()}};
        if (is_drawn(4)) return make_move(actor);
        if (is_drawn(2)) return make_sheet_change(set, creature_id);
        if (is_drawn(1)) return state_.creature_ids.size() < 6 ? make_add() : TestCommand{leave, "", by(creature_id)};
        if (is_drawn(2)) return {one_in(3) ? kill : one_in(2) ? leave : revive, "", by(creature_id)};
        if (is_drawn(2))
            return {.kind = sight, .request = by(creature_id, pick_unchecked_id()), .number = random_between(0, 3)};
        if (is_drawn(1)) return {.kind = one_in(2) ? end : wait, .number = random_between(0, 30)};
        if (is_drawn(2)) {
            TestCommand command{one_in(3) ? day : one_in(2) ? short_rest : long_rest, "", by(creature_id)};
            add_args(command.request.situation, 3);
            return command.kind == day ? command : add_group(command);
        }
        TestCommand command{state_.turn ? TestCommand::Kind::next : start};
        if (!state_.turn && one_in(2)) command.order = state_.creature_ids;
        if (!command.order.empty() && one_in(4)) command.order.pop_back();
        return command;
    }

    const Rules& rules_;
    const Vocabulary& vocabulary_;
    ProfileGenerator profile_generator_;
    bool has_choices_ = false;
    std::vector<const char*> choices_;  ///< The names of the `ask` steps.
    std::vector<ConditionId> conditions_;
    std::vector<unsigned> actions_;
    StateSummary state_;
};

}  // namespace beset::testing::detail
