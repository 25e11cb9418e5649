// Checks of `Invariant::aura_membership` and `Invariant::spatial_index`, against scans of every creature.
#pragma once

#include <beset/detail/testing/fight_context.hpp>
#include <beset/detail/testing/transcript.hpp>

namespace beset::testing::detail {

/// Every instance that any aura or zone offers to `member`, before the strongest are selected.
template <class System, class State>
std::vector<Instance<CreatureId>> list_aura_offers(const Evaluator<System, State>& evaluator, CreatureId member) {
    std::vector<Instance<CreatureId>> offers;
    const std::optional<Coordinates> point = evaluator.conditions(member).coordinates;
    evaluator.world().each([&](CreatureId emitter) {
        const auto add_offer = [&](const Node& clause, const Instance<CreatureId>& parent, unsigned slot) {
            const bool is_zone = clause.op == Op::zone;
            const std::optional<Coordinates> centre =
                is_zone ? parent.get_centre() : evaluator.conditions(emitter).coordinates;
            const int assumed_distance = is_zone ? max_amount : emitter == member ? 0 : System::vocabulary.reach;
            const int distance = point && centre ? get_distance(*point, *centre) : assumed_distance;
            const Scene<CreatureId> scene = beset::detail::make_scene(evaluator, emitter, member);
            const auto evaluation = beset::detail::make_context(scene, parent, slot);
            if (distance > beset::detail::evaluate_radius(evaluator, emitter, clause, parent, slot) ||
                !evaluator.test_guards(clause, evaluation))
                return;
            const Instance<CreatureId> offer = beset::detail::make_aura_instance(evaluator, clause, evaluation);
            if (beset::detail::test_clauses(evaluator, Op::lasts_while, scene.seen_by(member), offer))
                offers.push_back(offer);
        };
        beset::detail::visit_emanations(evaluator, emitter, add_offer);
    });
    return offers;
}

/// `member` has one instance for each set of rival offers, and it is one of the strongest of them.
template <class System, class State>
BESET_COLD void check_aura_membership(FightLog& log, const Evaluator<System, State>& evaluator, CreatureId member) {
    using AnInstance = Instance<CreatureId>;
    const Rules& rules = evaluator.rules();
    const auto& conditions = evaluator.conditions(member);
    const std::vector<AnInstance> offers =
        rules.has_auras ? list_aura_offers(evaluator, member) : std::vector<AnInstance>{};
    const char* mismatch = nullptr;
    for (const AnInstance& instance : conditions) {
        const auto is_same = [&](const AnInstance& offer) {
            return offer.can_merge(instance, Stacking::separate) && offer.origin_action == instance.origin_action;
        };
        if (instance.get_kind() == InstanceKind::aura && std::none_of(offers.begin(), offers.end(), is_same))
            mismatch = rules[instance.id()].name;
    }
    for (const AnInstance& offer : offers) {
        const Stacking stacking = rules[offer.id()].stacking;
        const bool is_per_source = stacking == Stacking::cumulative || stacking == Stacking::per_source;
        int rival_count = 0;
        for (const AnInstance& instance : conditions) {
            if (instance.get_kind() != InstanceKind::aura || instance.id() != offer.id() || instance.tag != offer.tag ||
                (is_per_source && instance.source != offer.source))
                continue;
            ++rival_count;
            if (beset::detail::is_stronger(offer, instance)) mismatch = rules[offer.id()].name;
        }
        if (rival_count != 1) mismatch = rules[offer.id()].name;
    }
    log.check_invariant(Invariant::aura_membership, mismatch == nullptr || evaluator.failed(),
                        "a scan of all auras and zones disagrees about ",
                        mismatch == nullptr ? "" : mismatch + (" on " + LineBuilder::format_creature_id(member)));
}

/// Whether a search of `population` visits only its members, none twice, and each that is unplaced or in range.
template <class State>
bool is_search_exact(const State& state, beset::detail::Population population, std::optional<Coordinates> centre,
                     int radius) {
    std::vector<int> visit_counts(state.creatures.size() + 1);
    state.visit_near(population, centre, radius, [&](CreatureId creature_id) {
        ++visit_counts[lesser<std::size_t>(index_of(creature_id), state.creatures.size())];
        return false;
    });
    const bool is_emitters = population == beset::detail::Population::emitters;
    for (std::size_t index = 0; index < state.creatures.size(); ++index) {
        const auto& conditions = state.creatures[index].conditions;
        const std::optional<Coordinates> point = is_emitters ? conditions.emission.centre : conditions.coordinates;
        const bool is_member = beset::detail::is_in_population(conditions, population);
        const bool is_in_range =
            !point || !centre || get_distance(*point, *centre) <= (is_emitters ? conditions.emission.radius : radius);
        if (visit_counts[index] > int{is_member} || visit_counts[index] < int{is_member && is_in_range}) return false;
    }
    return visit_counts.back() == 0;
}

/// Searches around each creature, with the previous placed one on the edge of the radius.
template <class State>
BESET_COLD void check_spatial_indexes(FightLog& log, const State& state) {
    using enum beset::detail::Population;
    bool is_exact = true;
    Coordinates previous_point;
    for (const auto& creature : state.creatures) {
        const std::optional<Coordinates> centre = creature.conditions.coordinates;
        is_exact &= (creature.conditions.cache.watched_events & ~state.get_watched_events()) == 0 &&
                    (!centre || state.indexes.has_places);
        if (!centre && &creature != state.creatures.data()) continue;
        const int radius = centre ? get_distance(*centre, std::exchange(previous_point, *centre)) : 0;
        for (const beset::detail::Population population : {everyone, watchers, emitters})
            is_exact &= is_search_exact(state, population, centre, radius);
    }
    log.check_invariant(Invariant::spatial_index, is_exact, "an index of creatures differs from a scan");
}

}  // namespace beset::testing::detail
