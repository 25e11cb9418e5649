// The steps that deal damage, heal, and write a sheet.
#pragma once

#include <beset/detail/engine/step_scope.hpp>

namespace beset::detail {

using DamageParts = SmallList<ExtraDamage, 2>;

/// Appends the summands of `node` to `parts`, unrolled. One that is not `typed` has `fallback`, or without that, the
/// type of the summand before it.
template <class Context>
BESET_OUTLINE void collect_parts(const StepScope<Context>& scope, const Node* node, DamageType fallback,
                                 DamageParts& parts) {
    using Operations = Expressions<typename Context::System, typename Context::Transaction::View>;
    if (node->op == Op::add) {
        collect_parts(scope, node + 1, fallback, parts);
        return collect_parts(scope, after(node + 1), fallback, parts);
    }
    if (node->op == Op::choose || node->op == Op::lookup)
        return collect_parts(scope, Operations::select_branch(scope.context, node, scope.evaluation), fallback, parts);
    if (node->op == Op::subtract) collect_parts(scope, node + 1, fallback, parts);
    const Node* summand = node->op == Op::subtract ? after(node + 1) : node;
    DamageType type = fallback == DamageType::none && !parts.empty() ? parts[parts.size() - 1].type : fallback;
    if (summand->op == Op::typed)
        type = static_cast<DamageType>(clamp_to_int(scope.evaluate(after(summand + 1)), 0, 255));
    if (!scope.require_known({.type = type})) return;
    if (parts.empty() || parts[parts.size() - 1].type != type) parts.push_back({{}, type});
    Operations::add_amount(scope.context, parts[parts.size() - 1].amount, summand, scope.evaluation,
                           node->op == Op::subtract);
}

/// The scene has no other creature, so no effect on damage dealt applies. The bearer still counts as the killer.
template <class Context>
BESET_OUTLINE void run_harm(const StepScope<Context>& scope, const Node& step) {
    Context& context = scope.context;
    const int amount = clamp_to_int(scope.roll_amount(&step + 1), 0, max_amount);
    Scene<IdOf<Context>> scene{.bearer = scope.self, .flags = Flag::tick | Flag::adjacent};
    if (step.size > 1 + (&step)[1].size) {
        scene.type = scope.template roll_word<DamageType>(step, Op::with_type);
        scene.at = scope.template roll_word<Place>(step, Op::with_place);
        if (!scope.require_known({.type = scene.type, .at = scene.at})) return;
    }
    if (context.failed()) return;
    const ScopedValue dealer{context.queue.dealer, scope.evaluation.viewpoint};
    if (step.op == Op::lose) return lose_health(context, std::move(scene), amount);
    const Origin<IdOf<Context>> origin = scope.get_origin(scope.self);
    origin.mark_scene(scene);
    scene.origin = origin.source;
    (void)deal_amount(context, scene, amount);
}

/// `heal` and `shield`. Healing that is given `to` a creature has the step's source as its other creature.
template <class Context>
BESET_OUTLINE void run_heal(const StepScope<Context>& scope, const Node& step) {
    using Id = IdOf<Context>;
    Context& context = scope.context;
    const int amount = clamp_to_int(scope.roll_amount(&step + 1), 0, max_amount);
    const Situation situation{.at = scope.template roll_word<Place>(step, Op::with_place),
                              .flags = Flags{}.set(Flag::temporary, step.op == Op::shield)};
    if (!scope.require_known(situation)) return;
    const ScopedValue dealer{context.queue.dealer, scope.evaluation.viewpoint};
    const bool is_given = find_child(step, Op::to) != nullptr;
    for (const TargetResult<Id>& recipient : scope.list_recipients(step)) {
        std::optional<Id> healer = is_given ? scope.get_origin(recipient.id).source : std::nullopt;
        if (healer && !context.world().contains(*healer)) healer.reset();
        Scene<Id> scene = make_scene(context, recipient.id, healer, situation);
        scene.flags.set(Flag::tick, !is_given);
        (void)heal_creature(context, scene, amount);
    }
}

/// Appends, in the order of their ids, the other living creatures that are known to be within `radius` of a target.
template <class Context>
BESET_COLD void add_splash_targets(Context& context, int radius, TargetList<IdOf<Context>>& targets) {
    using Id = IdOf<Context>;
    IdList<Id> named;
    IdList<Id> caught;
    for (const TargetResult<Id>& target : targets) {
        named.push_back(target.id);
        for (const Id id : list_neighbours(context, Population::everyone, {target.id}, radius)) {
            const std::optional<int> distance =
                id == target.id ? std::nullopt : context.world().distance(target.id, id);
            if (distance && *distance <= radius && !context.conditions(id).dead &&
                !is_obstructed(context, {target.id}, id))
                caught.push_back(id);
        }
    }
    sort_ids(named);
    sort_ids(caught);
    for (const Id id : std::span{caught.begin(), std::unique(caught.begin(), caught.end())}) {
        if (!std::binary_search(named.begin(), named.end(), id, IdOrder{})) targets.push_back({{}, id});
    }
}

template <class Context>
BESET_OUTLINE void run_deal(const StepScope<Context>& scope, const Node& step) {
    using Id = IdOf<Context>;
    Context& context = scope.context;
    const Scene<Id>& scene = scope.frame.scene;
    TargetList<Id> targets = scope.list_recipients(step);
    if (targets.empty()) return;
    if (const Node* splash = find_child(step, Op::with_splash))
        add_splash_targets(context, clamp_to_int(scope.evaluate(splash + 1), 0, 2 * max_coordinate), targets);
    Origin<Id> origin = scope.get_origin(targets[0].id);
    auto type = scope.template roll_word<DamageType>(step, Op::with_type);
    if (find_child(step, Op::as_incoming) != nullptr) {
        origin.flags = origin.flags | (scene.flags & origin_flags);
        origin.args = scene.args;
        if (type == DamageType::none) type = scene.type;
    }
    origin.flags = origin.flags | scope.get_option_flags(step);
    if (const Node* from = find_child(step, Op::from)) origin.source = scope.get_creature(*from);
    if (origin.source && !context.world().contains(*origin.source)) origin.source.reset();
    DamageParts parts;
    collect_parts(scope, &step + 1, type, parts);
    if (context.failed()) return;
    Damage<Id> options{parts[0].type, scope.template roll_word<Place>(step, Op::with_place), origin.source,
                       origin.flags};
    options.extra_damage = {parts.begin() + 1, parts.end()};
    if (find_child(step, Op::with_save) != nullptr)
        options.save = {scope.template roll_word<Ability>(step, Op::with_save),
                        clamp_to_int(scope.roll_option(step, Op::with_dc, scope.frame.instance.dc), -max_request_number,
                                     max_request_number),
                        find_child(step, Op::save_negates) != nullptr};
    if (!scope.require_known({.ability = options.save.value_or(DamageSave{}).ability, .at = options.at})) return;
    const std::uint32_t first_job = context.queue.jobs.size();
    deal_damage(context, std::span{targets.begin(), targets.end()}, {parts[0].amount, options, origin});
    scope.resolve_jobs(first_job);
    std::int64_t dealt = 0;
    for (const TargetResult<Id>& target : targets) {
        scope.report_target(target);
        dealt += target.amount;
    }
    if (scope.frame.action != nullptr) scope.frame.registers.amount = saturate(dealt);
}

template <class Context>
BESET_OUTLINE void run_add_damage(const StepScope<Context>& scope, const Node& step) {
    const Frame<IdOf<Context>>& frame = scope.frame;
    if (frame.phase == nullptr || frame.phase->kind != Phase::Kind::riders) return;
    DamageParts parts;
    collect_parts(scope, &step + 1, scope.template roll_word<DamageType>(step, Op::with_type), parts);
    for (const ExtraDamage& part : parts)
        static_cast<RiderPhase*>(frame.phase)
            ->riders.push_back({part, static_cast<int>(frame.instance.age), scope.context.cause});
}

/// The bearer if the step acts on another; else whoever dealt the damage that led here; else the other creature.
template <class Context>
std::optional<IdOf<Context>> find_killer(const StepScope<Context>& scope) {
    const Scene<IdOf<Context>>& scene = scope.frame.scene;
    for (const std::optional<IdOf<Context>>& candidate :
         {std::optional{scene.bearer}, scope.context.queue.dealer, scene.other}) {
        if (candidate && !(*candidate == scope.self)) return candidate;
    }
    return std::nullopt;
}

template <class Context>
void write_stat(const StepScope<Context>& scope, typename Context::System::Sheet& sheet, std::size_t index, int value) {
    const auto& field = Context::System::fields[index];
    value = clamp_to_int(value, field.info.minimum, field.info.maximum);
    value = Context::System::limit(field.info, value, value);  // The system may allow only some values in the range.
    if (field.info.role == StatRole::derived || field.get(sheet) == value) return;
    field.set(sheet, value);
    if (field.info.role != StatRole::internal) scope.record(Happened::stat_set, value, field.info.name);
}

template <class Context>
BESET_COLD void write_declared_stat(const StepScope<Context>& scope, Stat stat, int value) {
    Context& context = scope.context;
    const StatInfo& info = context.rules().vocabulary->stats[index_of(stat)];
    const CounterKey key = CounterKey::for_stat(stat);
    value = clamp_to_int(value, info.minimum, info.maximum);
    if (context.conditions(scope.self).counters.find(key).value_or(info.fallback) == value) return;
    write_counter(context, scope.self, key, value != info.fallback ? std::optional{value} : std::nullopt);
    scope.record(Happened::stat_set, value, info.name);
    replace_sheet(context, scope.self, typename Context::System::Sheet{context.load(scope.self).sheet}, false);
}

/// `set` and `call`.
template <class Context>
BESET_OUTLINE void change_sheet(const StepScope<Context>& scope, const Node& step) {
    using System = typename Context::System;
    Context& context = scope.context;
    if (step.op == Op::set_stat && step.value >= std::ssize(System::fields))
        return write_declared_stat(scope, static_cast<Stat>(step.value), scope.roll_amount(&step + 1));
    typename System::Sheet sheet = context.load(scope.self).sheet;
    if (step.op == Op::set_stat) {
        write_stat(scope, sheet, static_cast<std::size_t>(step.value), scope.roll_amount(&step + 1));
    } else {
        int stats[std::size(System::fields)];
        int& amount = scope.frame.registers.amount;
        (void)Expressions<System, typename Context::Transaction::View>::call_native(context, step, scope.evaluation,
                                                                                    stats, amount);
        amount = clamp_to_int(amount, 0, max_amount);
        for (std::size_t index = 0; index < std::size(stats); ++index) {
            if (stats[index] != read_stat<System>(context.load(scope.self).sheet, static_cast<Stat>(index)))
                write_stat(scope, sheet, index, stats[index]);
        }
    }
    if (!(sheet == context.load(scope.self).sheet)) replace_sheet(context, scope.self, sheet, false);
}

}  // namespace beset::detail
