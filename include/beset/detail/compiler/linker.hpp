// The compiler's second pass: names become ids, payloads are validated against the vocabulary, and each entry's
// clauses are summarised in its info.
#pragma once

#include <beset/detail/compiler/dice_nodes.hpp>
#include <beset/detail/compiler/read_set.hpp>
#include <beset/detail/compiler/table_check.hpp>
#include <beset/detail/compiler/workspace.hpp>
#include <beset/rules/definition.hpp>

namespace beset::detail {

constexpr bool is_own_event(std::int64_t event) {
    return event < std::ssize(event_info) && event_info[event].kind == EventKind::own;
}

/// An instance has one tag, so a condition may take at most one of `tag_inputs`.
constexpr bool has_one_tag(const ConditionInfo& info) {
    const std::uint32_t tags = info.allowed & tag_inputs;
    return (tags & (tags - 1)) == 0;
}

/// The first dice in a tree that stand where nothing is rolled, or null. Queries must have one answer, so dice stand
/// only in what a step or a modifier rolls: its sums, dividends, and one operand of each product. `is_rolled` says
/// whether `node` is such a node.
constexpr const Node* misplaced_dice(const Node& node, bool is_rolled = false) {
    const Op op = node.op;
    if (op == Op::dice && !is_rolled) return &node;
    const bool rolls_operands = get_info(op).rolls_dice || (op == Op::modify && node.aux != index_of(Scope::stats)) ||
                                (is_rolled && (op == Op::add || op == Op::subtract));
    for (const Node& child : children(node)) {
        const bool is_first = &child == &node + 1;
        const bool is_branch = (op == Op::choose || op == Op::lookup) && !is_first;
        const bool is_scaled = (op == Op::multiply && (is_first || !contains_dice((&node)[1]))) ||
                               ((op == Op::divide || op == Op::typed) && is_first);
        const bool is_operand = get_info(child.op).category != OpCategory::step;
        if (const Node* found =
                misplaced_dice(child, (rolls_operands && is_operand) || (is_rolled && (is_branch || is_scaled))))
            return found;
    }
    return nullptr;
}

class Linker {
public:
    constexpr explicit Linker(Compilation& compilation) : out_{compilation}, vocabulary_{compilation.vocabulary} {}

    constexpr bool link() {
        out_.summary.sustaining = no_id;
        for (std::uint32_t id = 0; id < out_.summary.entry_count; ++id) {
            out_.conditions[id].emitter = no_id;
            if (const Node* uses = find_child(out_.code[out_.conditions[id].node], Op::uses))
                out_.conditions[id].uses = out_.get_offset(*uses);
        }
        for (ConditionId id = 0; id < out_.summary.entry_count && !out_.error; ++id) link_condition(id);
        for (ActionId id = 0; id < out_.summary.action_count && !out_.error; ++id) link_action(out_.actions[id]);
        for (const ConditionInfo& info : std::span{out_.conditions, out_.error ? 0 : out_.summary.condition_count}) {
            if (info.stands_for != no_id && out_.conditions[info.stands_for].stands_for != no_id)
                out_.fail("stands for a condition that stands for another", out_.conditions[info.stands_for].name,
                          info.name);
        }
        return !out_.error;
    }

    /// Links an expression that is not part of the rules, and returns its read set. It only reads the compiled lists.
    constexpr Reads::Mask link_expression(Node& expression) { return link_tree(expression); }

private:
    constexpr void link_condition(ConditionId id) {
        ConditionInfo& info = out_.conditions[id];
        Node* entry = out_.code + info.node;
        entry_name_ = info.name;
        info.stands_for = no_id;
        info.stack_limit = 1;
        info.first_clause = out_.clause_count;
        for (Node *clause = entry + 1, *last = entry + entry->size; clause != last; clause += clause->size) {
            const OpCategory category = get_info(clause->op).category;
            if (category == OpCategory::prose) continue;
            const Reads::Mask reads = link_tree(*clause);
            if (out_.error) return;
            if (clause->op != Op::initial_value && clause->op != Op::initial_dc) info.reads |= reads;
            if (category == OpCategory::effect)
                link_effect(*clause, info);
            else if (clause->op == Op::hook)
                link_hook(*clause, reads, info);
            else if (entry->op == Op::rule && clause->op != Op::uses)
                fail("a standing rule has only effects, hooks, uses and prose");
            else
                link_clause(*clause, id);
        }
        info.last_clause = out_.clause_count;
        infer_inputs(info);
        if (find_child(*entry, Op::granted_by) != nullptr && !info.is(Trait::feature))
            fail("only a feature can be granted by an action");
    }

    /// What the clauses read is required, unless it is accepted. A value is a number, unless dice were declared.
    constexpr void infer_inputs(ConditionInfo& info) {
        const auto get_bit = [&](Reads::Mask reads, Input input) {
            return (info.reads & reads) != 0 ? get_input_bit(input) : 0U;
        };
        const unsigned accepted = info.allowed;
        unsigned required =
            info.required | get_bit(Reads::source, Input::source) | get_bit(Reads::instance_dc, Input::dc);
        if (!info.needs(Input::dice) && !info.allows(Input::dice))
            required |= get_bit(Reads::instance_value, Input::number);
        info.required = required & ~accepted;
        info.allowed = required | accepted | get_input_bit(Input::source) | get_input_bit(Input::dc);
        if (!has_one_tag(info)) fail("takes more than one of a type, a place, a stat, an ability and a skill");
    }

    constexpr void link_effect(Node& effect, ConditionInfo& info) {
        if (effect.text != nullptr) {
            const bool is_stat = vocabulary_.find_word(WordKind::stat, effect.text).has_value();
            effect.aux = static_cast<std::uint8_t>(is_stat ? Scope::stats : Scope::permits);
            link_declared_word(effect, is_stat ? Payload::stat : Payload::permit);
            effect.value = static_cast<std::int64_t>(bit(static_cast<unsigned>(effect.value)));
        }
        const auto scope = static_cast<Scope>(effect.aux);
        const auto subjects = static_cast<std::uint64_t>(effect.value);
        const bool is_on_rolls = scope == Scope::own_rolls || scope == Scope::rolls_against;
        const bool needs_attacks = is_on_rolls && (get_info(effect.op).targets & Targets::on_rolls) == 0;
        std::uint64_t known = is_on_rolls ? get_low_bits(vocabulary_.rolls.size()) : 1;
        if (scope == Scope::stats) known = get_low_bits(vocabulary_.stats.size());
        if (scope == Scope::permits)
            known = get_low_bits(vocabulary_.permits.size()) | ~get_low_bits(index_of(Permit::concentrate));
        if (!is_valid_scope(effect.op, scope) || (needs_attacks && (subjects & ~vocabulary_.attack_rolls) != 0))
            fail("an effect that cannot apply to its subject");
        if ((subjects & ~known) != 0) out_.fail(unknown_word, "subject", entry_name_);
        info.query_kinds |= static_cast<std::uint8_t>(bit(effect.aux));
    }

    constexpr void link_hook(const Node& hook, Reads::Mask reads, ConditionInfo& info) {
        const auto event = static_cast<Event>(hook.value);
        const EventInfo& details = get_info(event, vocabulary_);
        // A roll is exact anyway if a hook can revise it.
        out_.summary.hooks_read_totals |=
            (reads & details.supplies & Reads::total) != 0 && (details.writes & Writes::result) == 0;
        if (info.uses == 0 && find_child(hook, Op::with_uses) != nullptr)
            fail("a hook spends uses, but it has no 'uses'");
        if (const Node* radius = find_child(hook, Op::watch_radius)) {
            if (radius[1].op != Op::number || radius[1].value < 0)
                fail("the radius of a hook must be a literal number that is not negative");
            if (is_own_event(hook.value))
                out_.fail("no other creature can watch this event", vocabulary_.name_of(event), entry_name_);
        }
        if (!is_own_event(hook.value)) {
            info.query_kinds |= static_cast<std::uint8_t>(bit(index_of(QueryKind::event)));
            return;
        }
        if (out_.code[info.node].op == Op::rule)
            out_.fail("a standing rule never has this event", vocabulary_.name_of(event), entry_name_);
        info.own_events |= static_cast<std::uint8_t>(bit(index_of(event)));
        out_.list_clause(hook);
    }

    constexpr void link_clause(const Node& clause, ConditionId id) {
        ConditionInfo& info = out_.conditions[id];
        RulesSummary& summary = out_.summary;
        switch (clause.op) {
            case Op::takes: info.required |= get_input_bit(static_cast<Input>(clause.value)); return;
            case Op::accepts:
                info.allowed |= get_input_bit(static_cast<Input>(clause.value));
                if (clause.size > 1) info.default_tag = static_cast<std::uint8_t>((&clause)[1].value);
                return;
            case Op::lasts: info.default_clock = out_.get_offset(clause) + 1; return;
            case Op::stands_for:
                info.stands_for = clause.ref;
                info.stands_for_stacks = clause.aux;
                return;
            case Op::stacking:
                if (clause.value < 1 || clause.value > max_stacks) fail("the stack limit must be from 1 to 32767");
                info.stacking = static_cast<Stacking>(clause.aux);
                info.stack_limit = static_cast<std::uint16_t>(clause.value);
                return;
            case Op::trait:
                info.traits |= static_cast<std::uint8_t>(1U << clause.value);
                if (clause.value != index_of(Trait::sustaining)) return;
                if (summary.sustaining != no_id && summary.sustaining != id) fail("a second sustaining condition");
                summary.sustaining = id;
                return;
            case Op::initial_value:
            case Op::initial_dc: info.has_defaults = true; return;
            case Op::uses:
                if (out_.get_offset(clause) != info.uses) fail("it has 'uses' twice");
                return;
            case Op::zone: info.masks.flags |= CacheFlags::zone; [[fallthrough]];
            case Op::aura:
                info.masks.flags |= CacheFlags::emitter;
                summary.has_auras = true;
                if (out_.conditions[clause.ref].emitter == no_id) out_.conditions[clause.ref].emitter = id;
                break;
            case Op::inflicts: info.own_events |= std::uint8_t{bit(index_of(Event::onset))}; break;
            case Op::immune_to:
            case Op::suppresses: info.masks.blocked_conditions |= get_filter_bit(clause.ref); break;
            case Op::only_if:
            case Op::lasts_while: info.has_precondition = true; break;
            case Op::derived:
                if (summary.derived_count == 0 || out_.derived[summary.derived_count - 1] != id)
                    out_.derived[summary.derived_count++] = id;
                break;
            default: return;
        }
        out_.list_clause(clause);
    }

    constexpr void link_action(ActionInfo& info) {
        Node& action = out_.code[info.node];
        entry_name_ = info.name;
        // An offered action was linked with the condition that offers it.
        info.reads_totals =
            ((info.owner == no_id ? link_tree(action) : out_.conditions[info.owner].reads) & Reads::total) != 0;
    }

    /// Resolves every payload in `tree`, and returns its read set.
    constexpr Reads::Mask link_tree(Node& tree) {
        bool has_table = false;
        for (Node *node = &tree, *last = node + tree.size; node != last; ++node) {
            const Payload payload = op_info[static_cast<unsigned>(node->op)].payload;
            if (payload != Payload::none) link_payload(*node, payload);
            has_table |= node->op == Op::table || node->op == Op::row;
        }
        if (const char* table_problem = has_table ? find_table_error(tree).problem : nullptr) fail(table_problem);
        const Reads::Mask reads = out_.error ? 0 : ReadSet{}.add(tree, vocabulary_).mask;
        if ((reads & Reads::random) != 0 && misplaced_dice(tree) != nullptr) fail(problem::misplaced_dice);
        return reads;
    }

    constexpr void link_payload(Node& node, Payload payload) {
        if (node.text != nullptr && is_declarable(payload)) link_declared_word(node, payload);
        const auto index = static_cast<std::uint64_t>(node.value);
        const auto require = [&](bool is_known, const char* word) {
            return is_known || out_.fail(unknown_word, word, entry_name_);
        };
        switch (payload) {
            case Payload::condition:
                return link_name(node, Namespace::condition, out_.summary.condition_count, problem::unknown_condition);
            case Payload::counted:
                link_name(node, Namespace::condition, out_.summary.entry_count, problem::unknown_condition);
                if (!out_.error && out_.conditions[node.ref].uses == 0)
                    out_.fail("there is no 'uses' clause in", node.text, entry_name_);
                return;
            case Payload::flag:
                if (node.op != Op::flag && engine_flags.has(static_cast<Flag>(index)))
                    out_.fail("only the engine sets the flag", flag_names[index], entry_name_);
                return;
            case Payload::action:
                return link_name(node, Namespace::action, out_.summary.action_count, problem::unknown_action);
            case Payload::function: return link_function(node);
            case Payload::stat: require(index < vocabulary_.stats.size(), "stat"); return;
            case Payload::written_stat:
                if (require(index < vocabulary_.stats.size(), "stat") &&
                    vocabulary_.stats[index].role == StatRole::derived)
                    out_.fail("a derived stat cannot be set", vocabulary_.stats[index].name, entry_name_);
                return;
            case Payload::arg: return link_word(node, WordKind::argument, 0);
            case Payload::instance_flag: return link_word(node, WordKind::instance_flag, 0);
            case Payload::input:
                if (index >= first_flag_input) link_word(node, WordKind::instance_flag, first_flag_input);
                return;
            case Payload::roll: require(index < vocabulary_.rolls.size(), "roll"); return;
            case Payload::ability: require(index < vocabulary_.abilities.size(), "ability"); return;
            case Payload::budget:
                if (require(vocabulary_.is_budget(static_cast<Permit>(index)), "budget")) check_level(node);
                return;
            case Payload::permit: require(vocabulary_.has_permit(index), "permit"); return;
            case Payload::event:
                require(index < std::size(event_info) ||
                            index - index_of(Event::first_of_system) < vocabulary_.events.size(),
                        "event");
                return;
            case Payload::local: require(index < max_locals, "local"); return;
            default: return;
        }
    }

    static constexpr bool is_declarable(Payload payload) {
        return payload == Payload::stat || payload == Payload::written_stat || payload == Payload::budget ||
               payload == Payload::permit || payload == Payload::damage_type;
    }

    /// Replaces the name of a stat, a permit or a damage type with its index, which later layers do not change.
    constexpr void link_declared_word(Node& node, Payload payload) {
        const bool is_stat = payload == Payload::stat || payload == Payload::written_stat;
        const std::optional<unsigned> index =
            is_stat ? vocabulary_.find_word(WordKind::stat, node.text)
                    : find_name(payload == Payload::damage_type ? vocabulary_.types : vocabulary_.permits, node.text);
        if (!index) out_.fail("undeclared word", node.text, entry_name_);
        node.text = nullptr;
        node.value = static_cast<std::int64_t>(node.op == Op::type_in ? bit(index.value_or(0)) : index.value_or(0));
    }

    /// A payment from a budget gives a level exactly if the budget has levels.
    constexpr void check_level(const Node& node) {
        if (node.op != Op::spend && node.op != Op::spends && node.op != Op::pays) return;
        const auto permit = static_cast<Permit>(node.value);
        const ArgInfo* budget = vocabulary_.find_declared_budget(permit);
        const bool has_levels = budget != nullptr && budget->level_count != 0;
        if (has_levels != (find_child(node, Op::with_level) != nullptr))
            out_.fail(has_levels ? "a 'level' is needed to spend" : "there are no levels in the budget",
                      vocabulary_.name_of(permit), entry_name_);
    }

    constexpr void link_name(Node& node, Namespace name_space, std::uint32_t id_count, const char* problem) {
        const NameSlot& slot = out_.find_name_slot(out_.names, name_space, node);
        if (slot.name == nullptr || slot.id >= id_count) out_.fail(problem, node.text, entry_name_);
        node.ref = static_cast<std::uint16_t>(slot.id);
    }

    /// Leaves both the name and `offset` plus the index in `node`, so that it links again after other declarations.
    constexpr void link_word(Node& node, WordKind kind, unsigned offset) {
        const bool is_arg = kind == WordKind::argument;
        auto index = static_cast<std::size_t>(node.value) - offset;
        if (node.text != nullptr) index = vocabulary_.find_word(kind, node.text).value_or(max_args);
        if (index < vocabulary_.count_words(kind)) {
            node.text = vocabulary_.get_word(kind, index).name;
            node.value = static_cast<std::int64_t>(offset + index);
        } else if (node.text != nullptr) {
            out_.fail(is_arg ? "undeclared argument" : "undeclared instance flag", node.text, entry_name_);
        } else {
            out_.fail(unknown_word, is_arg ? "argument" : "instance flag", entry_name_);
        }
    }

    constexpr void link_function(Node& node) {
        for (node.ref = 0; node.ref < out_.natives.size() && node.ref < no_id; ++node.ref) {
            if (same_name(out_.natives[node.ref].name, node.text)) return;
        }
        out_.fail(problem::unknown_function, node.text, entry_name_);
    }

    constexpr void fail(const char* problem) { out_.fail(problem, entry_name_, entry_name_); }

    static constexpr std::uint64_t get_low_bits(std::size_t count) {
        return count >= 64 ? ~std::uint64_t{0} : bit(static_cast<unsigned>(count)) - 1;
    }

    static constexpr const char* unknown_word = "a word that this system lacks";

    Compilation& out_;
    const Vocabulary& vocabulary_;
    const char* entry_name_ = "";
};

}  // namespace beset::detail
