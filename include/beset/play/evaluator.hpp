// The read-only half of the engine. It answers from a creature's cache where that suffices, and otherwise folds
// effects.
#pragma once

#include <beset/detail/engine/effect_fold.hpp>
#include <beset/detail/engine/id_text.hpp>

namespace beset {

/// What a system's functions get as `oracle`. It borrows the rules and the world, and is cheap to construct. Ids given
/// to it must be in the world. After an error, such as a stat that depends on itself, `failed` is true and its answers
/// are unspecified. `scene`, where it is not null, is the situation that the query is part of; `reasons`, where it is
/// not null, receives the contributions.
template <GameSystem System, WorldView View>
class Evaluator {
public:
    /// The world's type of creature id.
    using Id = typename View::Id;
    /// The world's type of `Conditions`.
    using Component = ConditionsOf<View>;

    /// Both arguments must outlive it.
    Evaluator(const Rules& rules, const View& world) : rules_{rules}, world_{world} {}

    //! What it borrows.
    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const View& world() const { return world_; }
    /// The sheet as written, and the conditions.
    [[nodiscard]] BESET_INLINE decltype(auto) load(Id id) const { return world_.load(id); }
    /// A host's component that is for other rules is an error, and reads as a new one.
    [[nodiscard]] BESET_INLINE const Component& conditions(Id id) const {
        const Component& component = detail::load_conditions(world_, id);
        if constexpr (requires { View::has_unchecked_components; }) {
            if (!component.is_for(rules_)) [[unlikely]] {
                fail(detail::make_foreign_component_error(rules_, detail::format_id(id)));
                return detail::blank_component<Component>;
            }
        }
        return component;
    }
    /// Whether it is anyone's turn.
    [[nodiscard]] BESET_INLINE bool in_combat() const { return world_.turn().has_value(); }
    /// Whether it is the turn of `id`.
    [[nodiscard]] BESET_INLINE bool own_turn(Id id) const { return world_.turn() == id; }

    /// Zero if `condition` is not in force other than through `ignoring`; otherwise its stacks, and at least one.
    [[nodiscard]] BESET_INLINE int stacks(Id id, ConditionId condition, ConditionId ignoring = no_id) const {
        return conditions(id).cache.may_have(condition)
                   ? detail::count_stacks(rules_, conditions(id), condition, ignoring)
                   : 0;
    }
    /// Whether `stacks` is not zero.
    [[nodiscard]] BESET_INLINE bool has(Id id, ConditionId condition, ConditionId ignoring = no_id) const {
        return stacks(id, condition, ignoring) != 0;
    }

    /// A stat as effects leave it.
    [[nodiscard]] BESET_INLINE int stat(Id id, Stat which, const Scene<Id>* scene = nullptr,
                                        Contributions<Id>* reasons = nullptr) const {
        if (index_of(which) >= std::size(System::fields)) return compute_stat(id, which, scene, reasons);
        const auto& field = System::fields[index_of(which)];
        if (reasons != nullptr || field.get == nullptr || has_bit(conditions(id).cache.stats, index_of(which)))
            return compute_stat(id, which, scene, reasons);
        return field.get(load(id).sheet);
    }
    /// A stat as the sheet, the profile or the world's facts give it; zero for a derived one.
    [[nodiscard]] BESET_INLINE int get_written_stat(Id id, Stat which) const {
        return index_of(which) < std::size(System::fields) ? read_stat<System>(load(id).sheet, which)
                                                           : get_declared_stat(id, which);
    }

    /// A stat before the effects on it: as written, or as the system derives it.
    [[nodiscard]] int get_base_stat(Id id, Stat which) const {
        const bool is_derived =
            index_of(which) < std::size(System::fields) && System::fields[index_of(which)].get == nullptr;
        return is_derived ? System::derive(*this, id, which) : get_written_stat(id, which);
    }

    /// What is left of any budget, over all its levels.
    [[nodiscard]] int count_left(Id id, Permit budget) const {
        const ArgInfo* declared = rules_.vocabulary->find_declared_budget(budget);
        if (declared == nullptr) return System::left(*this, id, budget);
        std::int64_t sum = 0;
        for (int level = lesser(declared->level_count, 1); level <= declared->level_count; ++level)
            sum += count_left_at_level(id, budget, level);
        return clamp_to_int(sum, 0, max_amount);
    }

    /// `budget` must be declared, and `level` zero unless it has levels.
    [[nodiscard]] BESET_OUTLINE int count_left_at_level(Id id, Permit budget, int level) const {
        const ArgInfo& info = *rules_.vocabulary->find_declared_budget(budget);
        if (level < lesser(info.level_count, 1) || level > info.level_count) return 0;
        const Counters& counters = conditions(id).counters;
        const int size = counters.find(CounterKey::for_size(budget, level)).value_or(info.fallback);
        return greater(size - counters.find(CounterKey::for_spending(budget, level)).value_or(0), 0);
    }

    /// The uses that `entry`, a condition or a standing rule, has in all. Zero if the creature does not have it.
    [[nodiscard]] BESET_OUTLINE int count_uses(Id id, ConditionId entry) const {
        const bool is_standing = rules_.is_standing(entry);
        const Instance<Id>* instance =
            is_standing ? &detail::no_instance<Id> : detail::find_strongest(rules_, conditions(id), entry);
        if (rules_[entry].uses == 0 || instance == nullptr || !begin_query(rules_[entry].name)) return 0;
        const Scene<Id> scene{id};
        const auto slot = static_cast<unsigned>(is_standing ? 0 : detail::find_part(rules_, *instance, entry));
        const int count = evaluate(rules_.code + rules_[entry].uses + 1, detail::make_context(scene, *instance, slot));
        --depth_;
        return clamp_to_int(count, 0, max_amount);
    }
    /// `count_uses` less those spent, and at least zero.
    [[nodiscard]] int count_uses_left(Id id, ConditionId entry) const {
        return greater(count_uses(id, entry) - conditions(id).counters.find(CounterKey::for_uses(entry)).value_or(0),
                       0);
    }

    /// `base` as the effects on `which` leave it.
    [[nodiscard]] BESET_INLINE int adjusted(Id id, Stat which, int base, const Scene<Id>* scene = nullptr,
                                            Contributions<Id>* reasons = nullptr) const {
        if (reasons == nullptr && !has_bit(conditions(id).cache.stats, index_of(which))) [[likely]]
            return base;
        return fold_stat(id, which, base, scene, reasons);
    }

    /// Whether neither an effect nor death forbids `permit`.
    [[nodiscard]] BESET_INLINE bool may(Id id, Permit permit, const Scene<Id>* scene = nullptr,
                                        Contributions<Id>* reasons = nullptr) const {
        return is_allowed(id, permit, conditions(id).dead, scene, reasons);
    }
    /// Whether `permit` is neither forbidden nor spent.
    [[nodiscard]] bool can(Id id, Permit permit, const Scene<Id>* scene = nullptr) const {
        return may(id, permit, scene) && count_left(id, permit) > 0;
    }
    /// Whether an effect allows `permit`, or else neither an effect nor `is_forbidden` forbids it.
    [[nodiscard]] BESET_INLINE bool is_allowed(Id id, Permit permit, bool is_forbidden, const Scene<Id>* scene,
                                               Contributions<Id>* reasons = nullptr) const {
        const detail::CreatureCache& cache = conditions(id).cache;
        if (reasons == nullptr && !has_bit(cache.conditional_permits, index_of(permit))) [[likely]] {
            if (!has_bit(cache.forbidden_permits, index_of(permit))) return !is_forbidden;
            if (scene == nullptr || scene->ignoring == no_id) return false;
        }
        const EffectFlags flags = fold_permit(id, permit, scene, reasons);
        return flags.has(Op::allow) || !(flags.has(Op::forbid) || is_forbidden);
    }

    /// What a roll has from no rule: the request's own advantage, and the ban on attacks by the dead.
    [[nodiscard]] EffectFlags get_innate_flags(const Scene<Id>& scene) const {
        const bool is_forbidden = System::vocabulary.is_attack(scene.kind.index) && conditions(scene.bearer).dead;
        return detail::get_requested_flags(scene.flags).set(Op::forbid, is_forbidden);
    }

    /// Fills `modifiers`, which must be empty, with all that effects do to the roll of `scene`.
    BESET_INLINE void fold_roll(const Scene<Id>& scene, Modifiers& modifiers,
                                Contributions<Id>* reasons = nullptr) const {
        if (reasons != nullptr || !read_cached_roll(scene, detail::match_roll(rules_, scene), modifiers)) [[unlikely]]
            fold_roll_effects(Scene<Id>{scene}, modifiers, reasons);
    }

    /// As `fold_roll`, from the creatures' caches alone. False, with no change, if they do not suffice.
    BESET_INLINE bool read_cached_roll(const Scene<Id>& scene, const detail::RollMatch& match,
                                       Modifiers& modifiers) const {
        const Component& own = conditions(scene.bearer);
        const Id other = scene.other.value_or(scene.bearer);
        const detail::CreatureCache& other_cache = conditions(other).cache;
        const std::uint64_t classes =
            (own.cache.own_roll_classes | (scene.other ? other_cache.opposing_roll_classes : 0)) & match.classes;
        if (own.dead || (own.cache.summed_kinds & match.kind_bit) == 0) [[unlikely]]
            return false;
        EffectFlags flags = match.requested_flags;
        if (classes != 0) {
            const detail::RollClasses& tables = *rules_.roll_classes;
            const bool may_be_source = has_bit(own.cache.sources, detail::get_source_index(other)) ||
                                       has_bit(other_cache.sources, detail::get_source_index(scene.bearer));
            if ((classes & tables.uncached) != 0 || (may_be_source && (classes & tables.source_dependent) != 0))
                [[unlikely]]
                return false;
            flags.bits |= tables.get_effect_bits(classes);
        }
        modifiers.marks = flags;
        modifiers.added.set_simple(own.cache.summed_constant, own.cache.summed_term_count, own.cache.summed_terms);
        return true;
    }

    /// False only if no effect of the dealer or of the target applies to the damage of `scene`.
    [[nodiscard]] BESET_INLINE bool has_damage_effects(const Scene<Id>& scene) const {
        return (conditions(scene.bearer).cache.flags & detail::CacheFlags::damage_taken) != 0 ||
               (scene.other && (conditions(*scene.other).cache.flags & detail::CacheFlags::damage_dealt) != 0);
    }
    /// `amount` after the defences on the sheet of `scene.bearer`.
    [[nodiscard]] BESET_INLINE int apply_defences(const Scene<Id>& scene, int amount) const {
        return clamp_to_int(detail::apply_flags(System::defences(load(scene.bearer).sheet, scene), amount), 0,
                            max_amount);
    }

    /// The damage that `scene.bearer` takes from `amount`: the dealer's effects, a save for half, then the sheet's and
    /// the target's.
    [[nodiscard]] BESET_OUTLINE int fold_damage(const Scene<Id>& scene, int amount,
                                                const detail::DiceResolver& resolve_dice,
                                                Contributions<Id>* reasons = nullptr) const {
        const auto fold_side = [&](detail::QueryKind kind, const Scene<Id>& side_scene, EffectFlags flags, int base) {
            Fold fold{*this, 0, flags, reasons};
            fold.collect(kind, side_scene);
            return clamp_to_int(fold.combine_number(base, &resolve_dice), 0, max_amount);
        };
        int dealt = scene.other ? fold_side(detail::QueryKind::damage_dealt, scene.seen_by(*scene.other), {}, amount)
                                : greater(amount, 0);
        // The target's effects do not raise damage that the dealer's effects, or a save, cut to 0.
        if (scene.flags.has(Flag::save_made)) dealt /= 2;
        if (dealt == 0 && amount > 0) return 0;
        return fold_side(detail::QueryKind::damage_taken, scene, System::defences(load(scene.bearer).sheet, scene),
                         dealt);
    }

    /// The effects of the dealer and of the target on the dice of the damage of `scene`.
    [[nodiscard]] BESET_OUTLINE Modifiers fold_damage_dice(const Scene<Id>& scene) const {
        const Scene<Id> dealer_scene = scene.seen_by(scene.other.value_or(scene.bearer));
        Fold fold{*this, 0, {}, nullptr};
        if (scene.other) fold.collect(detail::QueryKind::damage_dealt, dealer_scene);
        fold.collect(detail::QueryKind::damage_taken, scene);
        Modifiers modifiers;
        fold.combine_dice_effects(modifiers);
        return modifiers;
    }

    /// Whether an answer so far took the distance of two creatures to be the system's reach.
    [[nodiscard]] bool has_assumed_reach() const { return has_assumed_reach_; }
    /// Internal: sets `has_assumed_reach`.
    void note_assumed_reach() const { has_assumed_reach_ = true; }

    //! Internal: the expressions of the rules; see detail/engine/expressions.hpp.
    [[nodiscard]] BESET_INLINE int evaluate(const Node* node, const detail::EvaluationContext<Id>& context) const {
        return detail::Expressions<System, View>::evaluate(*this, node, context);
    }
    [[nodiscard]] BESET_INLINE bool test_guards(const Node& clause,
                                                const detail::EvaluationContext<Id>& context) const {
        return detail::Expressions<System, View>::test_guards(*this, clause, context);
    }
    BESET_INLINE void add_amount(Dice& sum, const Node* node, const detail::EvaluationContext<Id>& context) const {
        detail::Expressions<System, View>::add_amount(*this, sum, node, context);
    }

    /// Whether it holds an error.
    [[nodiscard]] BESET_INLINE bool failed() const { return BESET_UNLIKELY(static_cast<bool>(error_)); }
    /// Keeps the first error.
    BESET_COLD void fail(OptionalError error) const {
        if (!failed()) error_ = std::move(error);
    }
    BESET_COLD void fail(Error error) const { fail(OptionalError{std::move(error)}); }
    BESET_COLD void fail(Errc code, std::initializer_list<std::string_view> parts) const {
        fail(make_error(code, parts));
    }
    /// True if `error` is empty. Otherwise it fails with it.
    BESET_INLINE bool require(OptionalError error) const {
        if (!error) return true;
        fail(std::move(error));
        return false;
    }
    /// Afterwards `failed` is false. `take_error` requires that it was true.
    [[nodiscard]] OptionalError take_optional_error() const { return std::move(error_); }
    /// As `take_optional_error`, for when `failed` is true.
    [[nodiscard]] BESET_COLD Error take_error() const { return *take_optional_error(); }

    /// The work units that are left, from `max_work_units`. Negative once the limit is exceeded.
    [[nodiscard]] std::int64_t get_remaining_work() const { return remaining_work_; }
    /// Charges `units` to the remaining work.
    BESET_INLINE void add_work(std::int64_t units) const { remaining_work_ -= units; }

private:
    using Fold = detail::EffectFold<System, View>;

    BESET_OUTLINE int compute_stat(Id id, Stat which, const Scene<Id>* scene, Contributions<Id>* reasons) const {
        return adjusted(id, which, get_base_stat(id, which), scene, reasons);
    }

    [[nodiscard]] BESET_OUTLINE int get_declared_stat(Id id, Stat which) const {
        const StatInfo& info = rules_.vocabulary->stats[index_of(which)];
        if constexpr (requires { world_.get_fact(id, std::string_view{}); }) {
            if (const std::optional<int> fact = world_.get_fact(id, std::string_view{info.name}))
                return clamp_to_int(*fact, info.minimum, info.maximum);
        }
        return conditions(id).counters.find(CounterKey::for_stat(which)).value_or(info.fallback);
    }

    /// Counts one more query inside the present one. False if that exceeds a limit; otherwise decrement `depth_` after.
    [[nodiscard]] bool begin_query(const char* subject) const {
        query_count_ = depth_ == 0 ? 1 : query_count_ + 1;
        add_work(detail::work_cost::query);
        const bool is_within_limits = depth_ < max_query_depth && query_count_ < max_nested_queries && !failed();
        if (is_within_limits)
            ++depth_;
        else
            fail(Errc::cascade, {"'", subject, "' depends on itself, or on too many other stats and permits"});
        return is_within_limits;
    }

    BESET_OUTLINE int fold_stat(Id id, Stat which, int base, const Scene<Id>* scene, Contributions<Id>* reasons) const {
        const StatInfo& info = rules_.vocabulary->stats[index_of(which)];
        if (base == unset || !begin_query(info.name)) return base;
        const Scene<Id> own_scene = detail::get_scene_for(id, scene);
        Fold fold{*this, index_of(which), {}, reasons};
        fold.collect(detail::QueryKind::stat, own_scene);
        const std::int64_t result = fold.combine_number(base, nullptr);
        --depth_;
        return System::limit(info, base, result);
    }

    BESET_OUTLINE EffectFlags fold_permit(Id id, Permit permit, const Scene<Id>* scene,
                                          Contributions<Id>* reasons) const {
        if (!begin_query(rules_.vocabulary->name_of(permit))) return EffectFlags{}.set(Op::forbid);
        const Scene<Id> own_scene = detail::get_scene_for(id, scene);
        Fold fold{*this, index_of(permit), {}, reasons};
        fold.collect(detail::QueryKind::permit, own_scene);
        --depth_;
        return fold.combine_flags();
    }

    BESET_OUTLINE void fold_roll_effects(const Scene<Id>& scene, Modifiers& modifiers,
                                         Contributions<Id>* reasons) const {
        const Scene<Id> target_scene = scene.seen_by(scene.other.value_or(scene.bearer));
        Fold fold{*this, scene.kind.index, get_innate_flags(scene), reasons};
        fold.collect(detail::QueryKind::own_roll, scene);
        if (scene.other) fold.collect(detail::QueryKind::roll_against, target_scene);
        fold.combine_modifiers(modifiers);
    }

    const Rules& rules_;
    const View& world_;
    mutable OptionalError error_;
    mutable std::int64_t remaining_work_ = max_work_units;
    mutable int depth_ = 0;
    mutable int query_count_ = 0;
    mutable bool has_assumed_reach_ = false;
};

}  // namespace beset
