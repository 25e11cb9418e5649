// What `lint` needs to know about a condition, an action or a declared word from the rest of its ruleset.
#pragma once

#include <beset/text/rules/description.hpp>

namespace beset::grammar::detail {

/// What the instances that can bring one condition have: its own, and those of every condition that includes it.
struct InstanceProfile {
    int stack_limit = 0;
    unsigned allowed_inputs = 0;   ///< A bit for each `Input`.
    unsigned declared_inputs = 0;  ///< Those that are required, or that an `accepts` names.
    bool is_relentless = false;
    bool is_included = false;
    bool is_referenced = false;
    bool is_given_tag = false;  ///< A step applies it with a tag.
    bool is_given_dc = false;   ///< A step, an aura or a zone gives it a DC.
    bool sets_scratch = false;
    bool reads_dc = false;            ///< Of its own instances only.
    bool has_spent_uses = false;      ///< A hook, a step or an action spends its uses.
    bool can_be_applied = false;      ///< One of the instances can be neither a feature nor given by an aura or a zone.
    bool is_applied_by_rule = false;  ///< A step or a clause applies it.
    bool is_usually_applied = false;  ///< As `can_be_applied`, if the host applies nothing that only an aura gives.

    /// `inputs` has a bit for each `Input` that counts as a tag.
    [[nodiscard]] bool has_tag(unsigned inputs) const { return is_given_tag || (allowed_inputs & inputs) != 0; }
    [[nodiscard]] bool allows(Input input) const { return has_bit(allowed_inputs, index_of(input)); }
    [[nodiscard]] bool declares(Input input) const { return has_bit(declared_inputs, index_of(input)); }
};

constexpr bool has_op(const Node& tree, Op op) {
    return contains_node(tree, [op](const Node& node) { return node.op == op; });
}

/// Whether `node` is a literal of at most `limit`.
constexpr bool is_number_up_to(const Node& node, std::int64_t limit) {
    return node.op == Op::number && node.value <= limit;
}

constexpr bool is_zero(const Node& node) { return node.op == Op::number && node.value == 0; }

/// Whether `clause` is an `effect` on `Permit::hooks`.
constexpr bool affects_hooks(const Node& clause, Op effect) {
    return clause.op == effect && clause.aux == index_of(Scope::permits) &&
           has_bit(static_cast<std::uint64_t>(clause.value), index_of(Permit::hooks));
}

/// Whether `node` is a step or an option that acts on each target of an action.
constexpr bool visits_targets(const Node& node) {
    const bool takes_group = node.op == Op::to || node.op == Op::on || node.op == Op::make_attack;
    return node.op == Op::each_target || (takes_group && node.value == index_of(Role::targets));
}

/// Whether the condition `entry` has `"only-if": "never"`.
constexpr bool is_never_applied(const Node& entry) {
    const Node* test = find_child(entry, Op::only_if);
    return test != nullptr && is_zero(test[1]);
}

class RulesetIndex {
public:
    explicit RulesetIndex(const Rules& rules) : profiles_(rules.entry_count), heirs_(rules.action_count) {
        for (const Node& node : std::span{rules.code, rules.code->size}) add_node(node);
        for (unsigned id = 0; id < rules.entry_count; ++id)
            profiles_[id].has_spent_uses |= has_op(rules.code[rules[id].node], Op::with_uses);
        for (unsigned root = 0; root < rules.condition_count; ++root) add_root(rules, root);
        for (ActionId id = 0; id < static_cast<ActionId>(rules.action_count); ++id) {
            for (std::uint32_t index = rules.actions[id].first_option; index < rules.actions[id].first_clause;
                 ++index) {
                const Node& clause = rules.code[rules.clauses[index]];
                if (clause.op == Op::like) heirs_[clause.ref].push_back(id);
            }
        }
    }

    /// `id` is a condition or a standing rule.
    [[nodiscard]] const InstanceProfile& operator[](unsigned id) const { return profiles_[id]; }

    /// Whether some effect allows `Permit::hooks`, so that the dead may run any hook.
    [[nodiscard]] bool allows_hooks() const { return allows_hooks_; }

    /// The actions that are `like` the action `id`, directly or not. `id` may be `no_id`.
    [[nodiscard]] std::span<const ActionId> list_heirs(ActionId id) const {
        return id != no_id ? std::span<const ActionId>{heirs_[id]} : std::span<const ActionId>{};
    }

    /// Whether a rule reads the argument, instance flag, stat or permit `index`, or any action list.
    [[nodiscard]] bool is_word_read(WordKind kind, unsigned index) const {
        return has_bit(read_words_[index_of(kind)], index);
    }

    /// Whether an action has a default for the argument `index`.
    [[nodiscard]] bool has_preset(unsigned index) const { return has_bit(preset_args_, index); }

    /// A bit for each kind of roll that an effect or a step can make critical.
    [[nodiscard]] std::uint64_t get_promoted_rolls() const { return promoted_rolls_; }

private:
    void add_node(const Node& node) {
        const Payload payload = get_info(node.op).payload;
        const auto index = static_cast<unsigned>(node.value);
        const auto mark_read = [&](WordKind kind, unsigned word) { read_words_[index_of(kind)] |= bit(word); };
        allows_hooks_ = allows_hooks_ || affects_hooks(node, Op::allow);
        if (node.op == Op::auto_critical) promoted_rolls_ |= static_cast<std::uint64_t>(node.value);
        if (node.op == Op::shift_degree) promoted_rolls_ = ~std::uint64_t{0};
        if (node.op == Op::lists || node.op == Op::granted_by) mark_read(WordKind::action_list, 0);
        switch (payload) {
            case Payload::arg:
                if (node.op == Op::preset)
                    preset_args_ |= bit(index);
                else
                    mark_read(WordKind::argument, index);
                break;
            case Payload::stat: mark_read(WordKind::stat, index); break;
            case Payload::budget:
            case Payload::permit: mark_read(WordKind::budget, index); break;
            case Payload::instance_flag: mark_read(WordKind::instance_flag, index); break;
            case Payload::input:
                if (index >= first_flag_input) mark_read(WordKind::instance_flag, index - first_flag_input);
                break;
            case Payload::condition:
            case Payload::counted: add_reference(node); break;
            default: break;
        }
    }

    void add_reference(const Node& node) {
        InstanceProfile& profile = profiles_[node.ref];
        profile.is_referenced = true;
        profile.is_given_tag |= node.op == Op::apply && find_child(node, Op::with_tag) != nullptr;
        profile.is_given_dc |= find_child(node, Op::with_dc) != nullptr;
        profile.is_applied_by_rule |= node.op == Op::apply || node.op == Op::inflicts || node.op == Op::stands_for;
        profile.has_spent_uses |= node.op == Op::spend_uses || node.op == Op::spends_uses;
    }

    /// A `deal` whose save has no "dc" uses that of the instance, and `inflicts` may pass it on.
    static bool reads_dc(const Node& node) {
        return node.op == Op::dc || node.op == Op::inflicts ||
               (node.op == Op::deal && find_child(node, Op::with_dc) == nullptr &&
                find_child(node, Op::with_save) != nullptr);
    }

    void add_root(const Rules& rules, unsigned root) {
        const ConditionInfo& info = rules[root];
        unsigned declared_inputs = info.required;
        const Node& root_entry = get_entry(rules, root);
        if (info.emitter != no_id) declared_inputs |= get_input_bit(Input::source);
        if (find_child(root_entry, Op::initial_dc) != nullptr) declared_inputs |= get_input_bit(Input::dc);
        const bool is_derived = find_child(root_entry, Op::derived) != nullptr;
        const bool is_emitted = info.emitter != no_id;
        const bool can_be_applied =
            is_derived || !(info.is(Trait::feature) || (is_emitted && is_never_applied(root_entry)));
        const bool is_usually_applied =
            can_be_applied && (is_derived || !is_emitted || profiles_[root].is_applied_by_rule);
        bool sets_scratch = false;
        for (unsigned slot = 0; slot < info.part_count; ++slot) {
            const Node& entry = get_entry(rules, rules.part(root, slot).condition);
            // An action that it offers may have the step from a trait.
            sets_scratch =
                sets_scratch || (info.uses_scratch && has_op(entry, Op::set_scratch)) || has_op(entry, Op::like);
            profiles_[root].reads_dc |= contains_node(entry, reads_dc);
            for (const Node& clause : children(entry)) {
                if (clause.op == Op::accepts) declared_inputs |= 1U << clause.value;
            }
        }
        for (unsigned slot = 0; slot < info.part_count; ++slot) {
            InstanceProfile& profile = profiles_[rules.part(root, slot).condition];
            profile.stack_limit = greater<int>(profile.stack_limit, info.stack_limit);
            profile.allowed_inputs |= info.allowed;
            profile.declared_inputs |= declared_inputs;
            profile.is_relentless |= info.is(Trait::relentless);
            profile.is_included |= slot != 0;
            profile.is_given_tag |= profiles_[root].is_given_tag;
            profile.is_given_dc |= profiles_[root].is_given_dc;
            profile.sets_scratch |= sets_scratch;
            profile.can_be_applied |= can_be_applied;
            profile.is_usually_applied |= is_usually_applied;
        }
    }

    std::vector<InstanceProfile> profiles_;
    std::vector<std::vector<ActionId>> heirs_;
    std::array<std::uint64_t, word_kind_count> read_words_{};
    std::uint64_t preset_args_ = 0;
    std::uint64_t promoted_rolls_ = 0;
    bool allows_hooks_ = false;
};

}  // namespace beset::grammar::detail
