// The meaning of amounts and tests. Evaluation changes nothing and rolls nothing; arithmetic saturates.
#pragma once

#include <beset/detail/compiler/dice_nodes.hpp>
#include <beset/detail/dice/spread.hpp>
#include <beset/detail/engine/presence.hpp>
#include <beset/detail/engine/scenes.hpp>
#include <beset/dice/roll.hpp>

namespace beset::detail {

/// The result of a test that `is_sheet_comparison`, or nothing if an effect may change one of its stats.
template <GameSystem System, class Member>
BESET_INLINE std::optional<bool> compare_sheet(const Node* test, const Member& creature) {
    std::uint64_t stats = 0;
    const auto read_operand = [&](const Node* operand) BESET_INLINE_LAMBDA -> std::int64_t {
        if (operand->op == Op::number) return operand->value;
        const auto index = static_cast<unsigned>(operand[operand->size - 1].value);
        const int value = System::fields[index].get(creature.sheet);
        stats |= bit(index);
        return operand->op == Op::multiply ? saturate(operand[1].value * value) : value;
    };
    const std::int64_t difference = read_operand(test + 1) - read_operand(after(test + 1));
    if ((creature.conditions.cache.stats & stats) != 0) return std::nullopt;
    return difference < (test->op == Op::at_most ? 1 : 0);
}

template <GameSystem System, WorldView View>
class Expressions {
    using Id = IdOf<View>;
    using Owner = Evaluator<System, View>;
    using Context = EvaluationContext<Id>;

public:
    BESET_INLINE static int evaluate(const Owner& evaluator, const Node* node, const Context& context) {
        return node->op == Op::number ? static_cast<int>(node->value) : evaluate_node(evaluator, node, context);
    }

    /// Whether every `when` among the children of `clause` holds.
    static bool test_guards(const Owner& evaluator, const Node& clause, const Context& context) {
        for (const Node& child : children(clause)) {
            if (child.op == Op::when && evaluate_node(evaluator, &child + 1, context) == 0) return false;
        }
        return true;
    }

    /// Adds an amount to `sum`, leaving its dice unrolled.
    BESET_OUTLINE static void add_amount(const Owner& evaluator, Dice& sum, const Node* node, const Context& context,
                                         bool is_negated = false) {
        const Instance<Id>& instance = *context.instance;
        std::int64_t constant = 0;
        switch (node->op) {
            case Op::add:
            case Op::subtract:
                add_amount(evaluator, sum, node + 1, context, is_negated);
                return add_amount(evaluator, sum, after(node + 1), context, is_negated != (node->op == Op::subtract));
            case Op::choose:
            case Op::lookup:
                return add_amount(evaluator, sum, select_branch(evaluator, node, context), context, is_negated);
            case Op::dice: return add_dice_node(evaluator, sum, node, context, is_negated);
            case Op::typed: return add_amount(evaluator, sum, node + 1, context, is_negated);
            case Op::value:
                if (Context outer = context; const Node* value = find_part_value(evaluator.rules(), outer))
                    return add_amount(evaluator, sum, value, outer, is_negated);
                if (!instance.has_simple_value()) return add_dice(evaluator, sum, instance.value(), is_negated);
                if (instance.dice != 0) {
                    Term term = unpack_term(instance.dice);
                    term.subtracted = term.subtracted != is_negated;
                    require_dice_fit(evaluator, DiceEditor{sum}.add_term(term));
                    evaluator.add_work(term.count);
                }
                constant = instance.flat;
                break;
            case Op::multiply:
            case Op::divide:
                if (const Node* operand = find_dice_operand(*node, [&] { return instance.dice != 0; }))
                    return add_scaled_dice(evaluator, sum, node, operand, context, is_negated);
                [[fallthrough]];
            default: constant = evaluate(evaluator, node, context);
        }
        sum.flat = clamp_to_int(sum.flat + (is_negated ? -constant : constant), -max_amount, max_amount);
    }

    /// The amount that the part of `context` is included with, or null. It moves `context` to the part that gives it.
    BESET_INLINE static const Node* find_part_value(const Rules& rules, Context& context) {
        if (context.slot == 0 || !rules[context.instance->id()].has_valued_parts) return nullptr;
        while (context.slot != 0) {
            const Part& part = rules.part(context.instance->id(), context.slot);
            context.slot = part.parent;
            if (part.value != 0) return rules.code + part.value;
        }
        return nullptr;
    }

    /// The branch of a `choose`, or the entry of a `lookup`.
    static const Node* select_branch(const Owner& evaluator, const Node* node, const Context& context) {
        const int index = evaluate(evaluator, node + 1, context);
        const Node* entry = after(node + 1);
        for (int skip = node->op == Op::choose ? int{index == 0} : index; skip > 0 && after(entry) != after(node);
             --skip)
            entry = after(entry);
        return entry;
    }

    /// Whether `id` is another living creature than `context.self` and the bearer, within `radius` of the former. If
    /// so, it becomes the creature that `context` is about.
    BESET_OUTLINE static bool focus_neighbour(const Owner& evaluator, Context& context, Id id, int radius) {
        evaluator.add_work(1);
        if (id == context.self || id == context.scene->bearer || evaluator.conditions(id).dead) return false;
        if (measure_between(evaluator, context.self, id) > radius) return false;
        context.viewpoint = std::exchange(context.self, id);
        return true;
    }

    /// Calls the registered function `node` on `stats`, which it first fills from the sheet of `context.self`.
    BESET_COLD static int call_native(const Owner& evaluator, const Node& node, const Context& context,
                                      std::span<int> stats, int& amount) {
        const Scene<Id>& scene = *context.scene;
        const auto& creature = evaluator.load(context.self);
        for (unsigned i = 0; i < stats.size(); ++i) stats[i] = read_stat<System>(creature.sheet, static_cast<Stat>(i));
        const Situation situation{scene.ability, scene.skill,         scene.type, scene.at,
                                  scene.flags,   get_distance(scene), *scene.args};
        NativeCall call{stats, situation, amount, context.instance->stacks, context.instance->flat};
        const int result = evaluator.rules().natives[node.ref].function(call);
        amount = call.amount;
        return saturate(result);
    }

private:
    /// Gives every amount and test its meaning. A case that needs more than a few instructions is a tail call, so that
    /// the others save no registers.
    BESET_OUTLINE static int evaluate_node(const Owner& evaluator, const Node* node, const Context& context) {
        const auto payload = static_cast<std::uint64_t>(node->value);
        const bool is_present = !context.is_absent;
        switch (node->op) {
            case Op::number:
            case Op::ability_word:
            case Op::skill_word:
            case Op::type_word:
            case Op::place_word: return static_cast<int>(node->value);

            case Op::value:
                return (context.instance->dice | context.slot) == 0 ? context.instance->flat
                                                                    : evaluate_value(evaluator, context);
            case Op::stacks: return context.instance->stacks;
            case Op::dc: return context.instance->dc;
            case Op::scratch: return context.instance->scratch;
            case Op::tag: return static_cast<int>(context.instance->tag);
            case Op::flagged: return has_bit(context.instance->flags, static_cast<unsigned>(node->value));
            case Op::has_source: return context.instance->has_source;
            case Op::fresh: return context.instance->fresh;
            case Op::direct: return context.slot == 0;
            case Op::stat_is_tag: return context.subject == context.instance->tag;

            case Op::amount: return context.registers->amount;
            case Op::local: return context.registers->locals[payload];
            case Op::total: return context.registers->outcome.total;
            case Op::natural: return context.registers->outcome.natural;
            case Op::raises: return context.registers->outcome.raises;
            case Op::success: return context.registers->outcome.success;
            case Op::critical: return context.registers->outcome.critical;
            case Op::fumble: return context.registers->outcome.fumble;

            case Op::other_natural: return greater(context.registers->outcome.other_natural, 0);
            case Op::target_number:
                return context.registers->outcome.target_number == unset ? 0 : context.registers->outcome.target_number;
            case Op::stated_skill: return static_cast<int>(context.scene->skill);
            case Op::incoming_type: return static_cast<int>(context.scene->type);
            case Op::dice_count: return context.scene->dice_count;
            case Op::ability: return static_cast<int>(context.scene->ability);
            case Op::place: return static_cast<int>(context.scene->at);
            case Op::roll_in: return context.scene->kind != no_roll && has_bit(payload, context.scene->kind.index);
            case Op::ability_in: return has_bit(payload, index_of(context.scene->ability));
            case Op::skill_in: return has_bit(payload, index_of(context.scene->skill));
            case Op::type_in: return (payload & (bit(index_of(context.scene->type)) | context.scene->other_types)) != 0;
            case Op::place_is_tag:
                return context.scene->at == Place::all || index_of(context.scene->at) == context.instance->tag;
            case Op::applying: return context.scene->applying == node->ref;
            case Op::has_damage: return context.scene->has_damage;
            case Op::origin_level: return context.instance->origin_level;
            case Op::deals_damage:
                return context.scene->has_damage ||
                       (context.scene->action != no_id && context.scene->origin_action != no_id &&
                        evaluator.rules().actions[context.scene->origin_action].deals_damage);
            case Op::other_is_bearer: return context.scene->other == context.scene->bearer;
            case Op::other_is_source: return context.scene->other && context.instance->is_from(*context.scene->other);
            case Op::toward_source: return context.scene->toward && context.instance->is_from(*context.scene->toward);
            case Op::flag:
                return context.viewpoint || payload == index_of(Flag::adjacent)
                           ? evaluate_world(evaluator, node, context)
                           : context.scene->flags.has(static_cast<Flag>(payload));

            case Op::stat:
            case Op::sheet_stat: return evaluate_stat(evaluator, node, context);
            case Op::dead: return !is_present || evaluator.conditions(context.self).dead;
            case Op::spent:
                if (payload >= System::vocabulary.permits.size()) return evaluate_world(evaluator, node, context);
                return is_present ? evaluator.conditions(context.self).spent[static_cast<Permit>(payload)] : 0;
            case Op::add:
            case Op::subtract:
            case Op::multiply:
            case Op::divide:
            case Op::least:
            case Op::most:
            case Op::mix:
            case Op::equal:
            case Op::less:
            case Op::at_most: return evaluate_binary(evaluator, node, context);
            case Op::both:
            case Op::either:
            case Op::negate: return evaluate_logic(evaluator, node, context);
            default: return evaluate_world(evaluator, node, context);
        }
    }

    /// The operations that ask the world or change the context.
    BESET_OUTLINE static int evaluate_world(const Owner& evaluator, const Node* node, const Context& context) {
        const Rules& rules = evaluator.rules();
        const Scene<Id>& scene = *context.scene;
        const Id self = context.self;
        const bool is_present = !context.is_absent;
        const auto permit = static_cast<Permit>(node->value);
        switch (node->op) {
            case Op::choose:
            case Op::lookup: return evaluate(evaluator, select_branch(evaluator, node, context), context);
            case Op::has: return is_present && evaluator.has(self, node->ref, scene.ignoring);
            case Op::stacks_of: return is_present ? evaluator.stacks(self, node->ref, scene.ignoring) : 0;
            case Op::tagged_stacks:
                return is_present ? count_tagged_stacks(evaluator.conditions(self), node->ref, context.instance->tag)
                                  : 0;
            case Op::has_from:
                return is_present && std::any_of(evaluator.conditions(self).begin(), evaluator.conditions(self).end(),
                                                 [&](const Instance<Id>& instance) {
                                                     return instance.is_from(scene.bearer) &&
                                                            find_part(rules, instance, node->ref, scene.ignoring) >= 0;
                                                 });
            case Op::may: return is_present && evaluator.may(self, permit, &scene);
            case Op::can: return is_present && evaluator.can(self, permit, &scene);
            case Op::arg:
            case Op::arg_is: {
                const auto index = static_cast<std::size_t>(node->value);
                const int value = scene.args->value_or(static_cast<Arg>(index), rules.vocabulary->args[index].fallback);
                return node->op == Op::arg ? value : value == node->aux;
            }
            case Op::action_name:
                if (scene.action == no_id) return 0;
                return static_cast<int>(
                    static_cast<std::uint64_t>(rules.code[rules.actions[scene.action].node].value) >> 35);
            case Op::in_combat: return evaluator.in_combat();
            case Op::own_turn: return is_present && evaluator.own_turn(self);
            case Op::distance:
                return read_distance(evaluator, context.viewpoint ? get_spatial_scene(evaluator, context) : scene);
            case Op::doing:
                return scene.action == node->ref ||
                       (scene.action != no_id && rules.is_like(scene.origin_action, node->ref));
            case Op::flag: {
                const auto flag = static_cast<Flag>(node->value);
                if (!spatial_flags.has(flag)) return scene.flags.has(flag);
                const Scene<Id> spatial_scene = get_spatial_scene(evaluator, context);
                if (flag == Flag::adjacent) (void)read_distance(evaluator, spatial_scene);
                return spatial_scene.flags.has(flag);
            }
            case Op::source_in_sight: return can_see(evaluator, self, context.instance->from(), scene.ignoring);
            case Op::other_in_sight: return can_see(evaluator, self, scene.other, scene.ignoring);
            case Op::other_is_ally:
                return scene.other && !(*scene.other == scene.bearer) && evaluator.world().contains(*scene.other) &&
                       !evaluator.conditions(*scene.other).dead &&
                       System::side(evaluator.load(*scene.other).sheet) ==
                           System::side(evaluator.load(scene.bearer).sheet);
            case Op::of: {
                const auto role = static_cast<Role>(node->value);
                const std::optional<Id> id = context.get_creature(role);
                if (!id) return 0;
                Context inner = context;
                if (role == Role::source || !(*id == self)) inner.viewpoint = self;
                inner.self = *id;
                inner.is_absent = !evaluator.world().contains(*id);
                return evaluate(evaluator, node + 1, inner);
            }
            case Op::ignoring: {
                Scene<Id> inner_scene = scene;
                inner_scene.ignoring = node->ref;
                Context inner = context;
                inner.scene = &inner_scene;
                return evaluate(evaluator, node + 1, inner);
            }
            case Op::native: {
                int stats[std::size(System::fields)];
                int amount = context.registers->amount;
                return is_present ? call_native(evaluator, *node, context, stats, amount) : 0;
            }
            default: return evaluate_ability_word(evaluator, node, context);
        }
    }

    /// The operations on origins, counters and the space around a creature.
    BESET_OUTLINE static int evaluate_ability_word(const Owner& evaluator, const Node* node, const Context& context) {
        const Rules& rules = evaluator.rules();
        const Scene<Id>& scene = *context.scene;
        const Id self = context.self;
        const bool is_present = !context.is_absent;
        const auto permit = static_cast<Permit>(node->value);
        switch (node->op) {
            case Op::typed: return evaluate(evaluator, node + 1, context);
            case Op::can_turn: return can_turn_result(evaluator, node + 1, context);
            case Op::save_against:
                return scene.applying != no_id && includes_condition(rules, scene.applying, node->ref);
            case Op::caused_by: return rules.is_like(scene.origin_action, node->ref);
            case Op::arg_default: return get_preset(rules, scene.origin_action, static_cast<Arg>(node->value));
            case Op::immune: return is_present && is_blocked(rules, evaluator.conditions(self), node->ref);
            case Op::lists: return is_present && evaluator.conditions(self).listed_actions.has(node->ref);
            case Op::uses_left: return is_present ? evaluator.count_uses_left(self, node->ref) : 0;
            case Op::budget_left: return is_present ? evaluator.count_left(self, permit) : 0;
            case Op::has_budget:
            case Op::spent: {
                if (!is_present) return 0;
                const bool is_size = node->op == Op::has_budget;
                const std::optional<int> sum =
                    sum_budget_counters(evaluator.conditions(self).counters,
                                        is_size ? CounterKind::budget_size : CounterKind::budget_spent, permit);
                return is_size ? sum.has_value() : sum.value_or(0);
            }
            case Op::end_distance: return scene.end_distance < 0 ? System::vocabulary.reach : scene.end_distance;
            case Op::ally:
            case Op::sees:
            case Op::distance_to: return evaluate_relation(evaluator, node, context);
            case Op::any_near:
            case Op::count_near: return is_present ? count_neighbours(evaluator, node, context) : 0;
            default:
                evaluator.fail(Errc::bad_rules,
                               {"a definition has something other than an amount where one is needed"});
                return 0;
        }
    }

    /// An operation on `context.self` and the creature in a role.
    static int evaluate_relation(const Owner& evaluator, const Node* node, const Context& context) {
        const std::optional<Id> id = context.get_creature(static_cast<Role>(node->value));
        if (node->op == Op::sees) return can_see(evaluator, context.self, id, context.scene->ignoring);
        if (!id || context.is_absent || !evaluator.world().contains(*id)) return node->op == Op::ally ? 0 : max_amount;
        if (node->op == Op::ally) {
            const int side = System::side(evaluator.load(*id).sheet);
            return side != 0 && !(*id == context.self) && side == System::side(evaluator.load(context.self).sheet);
        }
        Context pair = context;
        pair.viewpoint = id;
        return read_distance(evaluator, get_spatial_scene(evaluator, pair));
    }

    static int count_neighbours(const Owner& evaluator, const Node* node, const Context& context) {
        const int radius = evaluate(evaluator, node + 1, context);
        int count = 0;
        visit_neighbours(evaluator.world(), Population::everyone, {context.self}, radius, [&](Id id) {
            Context inner = context;
            if (focus_neighbour(evaluator, inner, id, radius) && evaluate(evaluator, after(node + 1), inner) != 0)
                ++count;
            if (evaluator.get_remaining_work() < 0)
                evaluator.fail(Errc::cascade, {"work limit exceeded by 'any-near' or 'count-near'"});
            return evaluator.failed() || (count != 0 && node->op == Op::any_near);
        });
        return count;
    }

    static bool can_turn_result(const Owner& evaluator, const Node* change, const Context& context) {
        const Outcome& outcome = context.registers->outcome;
        if (outcome.is_decided || outcome.target_number == unset) return false;
        Dice dice;
        add_amount(evaluator, dice, change, context);
        const Spread spread = compute_spread(dice);
        const std::int64_t margin = std::int64_t{outcome.total} + dice.flat - outcome.target_number;
        return !spread.is_bounded || (outcome.success ? margin + spread.min_total < 0 : margin + spread.max_total >= 0);
    }

    BESET_INLINE static int evaluate_stat(const Owner& evaluator, const Node* node, const Context& context) {
        const auto stat = static_cast<Stat>(node->value);
        if (context.is_absent) [[unlikely]]
            return 0;
        return node->op == Op::stat ? evaluator.stat(context.self, stat, context.scene)
                                    : evaluator.get_written_stat(context.self, stat);
    }

    /// As `evaluate`, without the dispatch for the commonest operands.
    BESET_INLINE static int evaluate_operand(const Owner& evaluator, const Node* node, const Context& context) {
        return node->op == Op::stat || node->op == Op::sheet_stat ? evaluate_stat(evaluator, node, context)
                                                                  : evaluate(evaluator, node, context);
    }

    BESET_OUTLINE static int evaluate_logic(const Owner& evaluator, const Node* node, const Context& context) {
        evaluator.add_work(1);
        const bool first = evaluate_node(evaluator, node + 1, context) != 0;
        if (node->op == Op::negate) return !first;
        return first == (node->op == Op::either) ? first : evaluate_node(evaluator, after(node + 1), context) != 0;
    }

    BESET_OUTLINE static int evaluate_binary(const Owner& evaluator, const Node* node, const Context& context) {
        evaluator.add_work(1);
        const std::int64_t a = evaluate_operand(evaluator, node + 1, context);
        const std::int64_t b = evaluate_operand(evaluator, after(node + 1), context);
        switch (node->op) {
            case Op::add: return saturate(a + b);
            case Op::subtract: return saturate(a - b);
            case Op::multiply: return saturate(a * b);
            case Op::divide: return saturate(floor_div(a, b));
            case Op::least: return saturate(lesser(a, b));
            case Op::most: return saturate(greater(a, b));
            case Op::equal: return a == b;
            case Op::less: return a < b;
            case Op::at_most: return a <= b;
            default: break;
        }
        Hasher hasher;
        hasher.add(static_cast<std::uint64_t>(a));
        hasher.add(static_cast<std::uint64_t>(b));
        return static_cast<int>(hasher.value() >> 35);
    }

    static int get_distance(const Scene<Id>& scene) {
        return scene.distance < 0 ? System::vocabulary.reach : scene.distance;
    }

    /// As `get_distance`, and it notes an assumed one for the explanation.
    static int read_distance(const Owner& evaluator, const Scene<Id>& scene) {
        if (scene.distance < 0 && scene.other && scene.other != scene.bearer) evaluator.note_assumed_reach();
        return get_distance(scene);
    }

    BESET_OUTLINE static int evaluate_value(const Owner& evaluator, const Context& context) {
        if (Context outer = context; const Node* value = find_part_value(evaluator.rules(), outer))
            return evaluate(evaluator, value, outer);
        if (context.instance->dice == 0) return context.instance->flat;
        evaluator.fail(Errc::bad_rules, {"the value of ", evaluator.rules()[context.instance->id()].name,
                                         " is dice, where a number is needed"});
        return context.instance->flat;
    }

    /// `expected` is the result of a `DiceEditor` function.
    BESET_INLINE static void require_dice_fit(const Owner& evaluator, const char* expected) {
        if (expected != nullptr)
            evaluator.fail(Errc::limit, {"the dice of one sum exceed a limit: expected ", expected});
    }

    BESET_OUTLINE static void add_dice_node(const Owner& evaluator, Dice& sum, const Node* node, const Context& context,
                                            bool is_negated) {
        const int count = evaluate(evaluator, node + 1, context);
        const int sides = evaluate(evaluator, after(node + 1), context);
        if (count > Term::max_count || sides > Term::max_sides)
            return evaluator.fail(Errc::limit, {"a rule rolls more than 1000 dice or 10000 sides"});
        if (count <= 0 || sides <= 0) return;
        Term term = d(count, sides);
        term.subtracted = is_negated;
        require_dice_fit(evaluator, add_node_term(sum, term, *node));
        evaluator.add_work(estimate_roll_work(sum, sum.size() - 1));
    }

    BESET_COLD static void add_dice(const Owner& evaluator, Dice& sum, const Dice& addend, bool is_negated) {
        DiceEditor editor{sum};
        const int first_term = sum.size();
        require_dice_fit(evaluator, editor.add_terms(addend));
        if (is_negated) editor.negate_terms(first_term);
        for (int index = 0; index < addend.size(); ++index) evaluator.add_work(estimate_roll_work(addend, index));
        sum.flat =
            clamp_to_int(std::int64_t{sum.flat} + (is_negated ? -addend.flat : addend.flat), -max_amount, max_amount);
    }

    /// `node` is a product or a quotient, and `dice_operand` its child that may have dice.
    BESET_COLD static void add_scaled_dice(const Owner& evaluator, Dice& sum, const Node* node,
                                           const Node* dice_operand, const Context& context, bool is_negated) {
        Dice scaled;
        add_amount(evaluator, scaled, dice_operand, context);
        const Node* number_operand = dice_operand == node + 1 ? after(dice_operand) : node + 1;
        require_dice_fit(evaluator, scale_dice(scaled, node->op, evaluate(evaluator, number_operand, context)));
        add_dice(evaluator, sum, scaled, is_negated);
    }
};

}  // namespace beset::detail
