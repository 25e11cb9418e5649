// Compares one condition, rule or action of two rulesets, apart from the order of its clauses.
#pragma once

#include <beset/detail/grammar/ruleset_pair.hpp>
#include <set>

namespace beset {

/// One condition, standing rule or action that is not the same in two rulesets.
struct Difference {
    std::string name;               ///< Of the entry.
    bool action = false;            ///< It is an action, and not a condition or a rule.
    std::array<bool, 2> present{};  ///< Whether the first ruleset has it, and whether the second does.
    /// What it does in each ruleset and not in the other; nothing if either lacks it.
    std::array<grammar::Lines, 2> only{};

    /// Whether the two rulesets agree on it.
    [[nodiscard]] bool is_empty() const { return present[0] == present[1] && only[0].empty() && only[1].empty(); }
};

namespace grammar::detail {

/// One clause of a condition or of its parts, reached by one path.
struct ReachedClause {
    const Node* clause;
    ConditionId owner;
    ConditionId anchor;       ///< The last condition on the path that both rulesets have, or else the root.
    TestList tests;           ///< Those on the path, then its own guards.
    TestList anchored_tests;  ///< Those that come after `anchor`.
    bool depends_on_path =
        false;  ///< An include after `anchor` gives a value, or its gate reads more than its instance.
    std::uint64_t differing = 0;  ///< The subjects on which the other ruleset does less.
};

class EntryComparer {
public:
    explicit EntryComparer(RulesetPair& pair) : pair_{pair} {
        for (std::size_t side = 0; side < 2; ++side) {
            const Rules& rules = pair.get_rules(side);
            for (const Node& node : std::span{rules.code, rules.code->size}) {
                const bool reads = node.op == Op::has || node.op == Op::stacks_of || node.op == Op::tagged_stacks ||
                                   node.op == Op::has_from || node.op == Op::immune_to || node.op == Op::suppresses;
                if (reads) tested_conditions_.insert(name_hash(rules[node.ref].name));
            }
            includers_[side].resize(rules.entry_count);
            for (unsigned id = 0; id < rules.condition_count; ++id) {
                for (unsigned slot = 1; slot < rules[id].part_count; ++slot)
                    includers_[side][rules.part(id, slot).condition].insert(id);
            }
        }
    }

    /// The exact pass decides whether there is a difference. The flattened pass gives a shorter report, if it finds
    /// one.
    [[nodiscard]] Difference compare_entry(const char* name) {
        Difference difference{name};
        const std::array ids{find_entry(get_rules(0), name), find_entry(get_rules(1), name)};
        difference.present = {ids[0] != no_id, ids[1] != no_id};
        if (!difference.present[0] || !difference.present[1]) return difference;
        for (std::size_t side = 0; side < 2; ++side) {
            if (get_rules(side).is_standing(ids[side]) && !get_rules(1 - side).is_standing(ids[1 - side]))
                difference.only[side].push_back({"in force for everyone"});
        }
        Difference exact = difference;
        if (pair_.is_same_system()) {
            compare_clauses(exact, ids, Pass::exact);
            if (exact.is_empty()) {
                compare_signatures(exact, ids);
                return exact;
            }
        }
        compare_clauses(difference, ids, Pass::flattened);
        return difference.is_empty() ? exact : difference;
    }

    /// An action that everyone has.
    [[nodiscard]] Difference compare_action(const char* name) const {
        Difference difference{name, true};
        const std::array actions{find_standing_action(get_rules(0), name), find_standing_action(get_rules(1), name)};
        difference.present = {actions[0] != nullptr, actions[1] != nullptr};
        if (actions[0] == nullptr || actions[1] == nullptr) return difference;
        const std::array texts{pair_.get_writer(0).write_node(*actions[0]),
                               pair_.get_writer(1).write_node(*actions[1])};
        if (pair_.is_same_system() && texts[0] == texts[1]) return difference;
        const std::array lines{pair_.get_english(0).describe_action(*actions[0], false),
                               pair_.get_english(1).describe_action(*actions[1], false)};
        for (std::size_t side = 0; side < 2; ++side) {
            std::multiset<std::string> other_texts;
            for (const Line& line : lines[1 - side]) other_texts.insert(flatten_lines({line}));
            for (const Line& line : lines[side]) {
                if (const auto match = other_texts.find(flatten_lines({line})); match != other_texts.end())
                    other_texts.erase(match);
                else
                    difference.only[side].push_back(line);
            }
        }
        if (!difference.is_empty() || !pair_.is_same_system()) return difference;
        const bool reads_same = flatten_lines(lines[0]) == flatten_lines(lines[1]);
        for (std::size_t side = 0; side < 2; ++side)
            difference.only[side] = {reads_same ? Line{exact_prefix + texts[side]}
                                                : Line{"in this order:", lines[side]}};
        return difference;
    }

private:
    static constexpr const char* exact_prefix = "exactly: ";

    enum class Pass : std::uint8_t {
        flattened,  ///< By English text, whichever part defines a clause.
        exact,      ///< By canonical text and defining part.
    };

    /// The behaviours of both sides that do one thing to one subject, each under its own tests.
    struct ClauseGroup {
        struct Member {
            ReachedClause* reached;
            const TestList* tests;
            std::uint64_t subject;
        };

        std::array<std::vector<Member>, 2> members;
        std::string_view roll;
        bool is_additive = false;  ///< Two clauses do more than one.
    };

    [[nodiscard]] const Rules& get_rules(std::size_t side) const { return pair_.get_rules(side); }

    static std::string flatten_lines(const Lines& lines) {
        std::string text;
        for (const Line& line : lines) text += fold_text(line.text) + '{' + flatten_lines(line.below) + '}';
        return text;
    }

    void compare_clauses(Difference& difference, std::array<ConditionId, 2> ids, Pass pass) {
        std::array clause_list{list_clauses(0, ids[0], pass), list_clauses(1, ids[1], pass)};
        std::map<std::string, ClauseGroup> groups;
        for (std::size_t side = 0; side < 2; ++side) {
            for (ReachedClause& reached : clause_list[side]) add_to_groups(groups, side, ids[side], reached, pass);
        }
        for (const auto& group : groups) compare_group(group.second);

        std::array<std::vector<std::pair<Line, const ReachedClause*>>, 2> reports;
        std::array<std::set<std::string>, 2> texts;
        for (std::size_t side = 0; side < 2; ++side) {
            std::set<std::string> reported;
            for (const ReachedClause& reached : clause_list[side]) {
                if (reached.differing == 0) continue;
                Line line = describe_reached(side, reached, reached.differing, reached.tests);
                if (!reported.insert(flatten_lines({line})).second) continue;
                if (reached.owner != ids[side])
                    line.text = std::string{"through "} + get_rules(side)[reached.owner].name + ": " + line.text;
                texts[side].insert(flatten_lines({line}));
                reports[side].emplace_back(std::move(line), &reached);
            }
        }
        for (std::size_t side = 0; side < 2; ++side) {
            const CanonicalWriter writer = pair_.get_writer(side);
            for (auto& [line, reached] : reports[side]) {
                if (texts[1 - side].contains(flatten_lines({line}))) {
                    const std::string guards = writer.write_guards(reached->tests);
                    line.below.push_back(
                        {exact_prefix + writer.write_node(*reached->clause) + (guards.empty() ? "" : ' ' + guards)});
                }
                difference.only[side].push_back(std::move(line));
            }
        }
    }

    /// The name and the inputs of a condition. Inputs are inferred from all clauses, even those with no effect.
    void compare_signatures(Difference& difference, std::array<ConditionId, 2> ids) const {
        const std::array signatures{describe_signature(0, ids[0]), describe_signature(1, ids[1])};
        for (std::size_t side = 0; side < 2; ++side) {
            for (const std::string& text : signatures[side]) {
                if (!signatures[1 - side].contains(text)) difference.only[side].push_back({text});
            }
        }
    }

    [[nodiscard]] std::set<std::string> describe_signature(std::size_t side, ConditionId id) const {
        const ConditionInfo& info = get_rules(side)[id];
        std::set<std::string> texts;
        if (!pair_.is_common(side, id)) texts.insert("named " + normalize_name(info.name));
        if (get_rules(side).is_standing(id)) return texts;
        if (info.uses_scratch) texts.insert("keeps a running count");
        if (info.default_tag != 0) texts.insert("its tag is by default " + std::to_string(info.default_tag));
        for (const Token& token : pair_.get_english(side).lexicon()[SlotType::input]) {
            const auto input = static_cast<Input>(token.value);
            if (info.allows(input))
                texts.insert((info.needs(input) ? "must" : "may") + std::string{" be applied with "} + token.english);
        }
        return texts;
    }

    [[nodiscard]] bool is_relevant(std::size_t side, ConditionId owner, const Node& clause, Pass pass) const {
        const Rules& other = get_rules(1 - side);
        if (clause.op == Op::includes) {
            // A creature can be immune to any condition, so being a part always counts in the exact pass.
            const char* name = get_rules(side)[clause.ref].name;
            return other.find(name) != no_id && (pass == Pass::exact || tested_conditions_.contains(name_hash(name)));
        }
        if (clause.op == Op::alias) {
            const ConditionId target = find_entry(other, clause.text);
            return target != no_id && target != find_entry(other, get_rules(side)[owner].name);
        }
        const bool is_default =
            clause.op == Op::stacking && clause.aux == index_of(Stacking::separate) && clause.value == 1;
        const bool is_fallback = clause.op == Op::trait && clause.value == index_of(Trait::fallback);
        return !is_default && !is_fallback && clause.op != Op::summary && clause.op != Op::ruling;
    }

    [[nodiscard]] std::vector<ReachedClause> list_clauses(std::size_t side, ConditionId root, Pass pass) const {
        const Rules& rules = get_rules(side);
        std::vector<ReachedClause> clause_list;
        std::vector<ReachedClause> paths;
        for (unsigned slot = 0; slot < rules[root].part_count; ++slot) {
            const Part& part = rules.part(root, slot);
            ReachedClause path = slot == 0 ? ReachedClause{nullptr, root, root, {}, {}} : paths[part.parent];
            path.owner = part.condition;
            if (part.gate != 0 || part.qualifier != 0)
                add_test(path, rules.code + (part.gate != 0 ? part.gate : part.qualifier));
            path.depends_on_path |=
                part.value != 0 ||
                (part.gate != 0 && !beset::detail::reads_only(rules.code[part.gate], Reads::own_instance));
            if (pair_.is_common(side, part.condition)) path = {nullptr, part.condition, part.condition, path.tests, {}};
            for (const Clause& clause : sort_clauses(get_entry(rules, part.condition))) {
                if ((slot != 0 && !is_inherited(*clause.node)) ||
                    !is_relevant(side, part.condition, *clause.node, pass))
                    continue;
                ReachedClause& reached = clause_list.emplace_back(path);
                reached.clause = clause.node;
                for (const Node* test : English::list_guards(*clause.node)) add_test(reached, test);
            }
            paths.push_back(std::move(path));
        }
        return clause_list;
    }

    static void add_test(ReachedClause& reached, const Node* test) {
        reached.tests.push_back(test);
        reached.anchored_tests.push_back(test);
    }

    [[nodiscard]] Line describe_reached(std::size_t side, const ReachedClause& reached, std::uint64_t subjects,
                                        std::span<const Node* const> tests) const {
        const English& english = pair_.get_english(side);
        const Node& clause = *reached.clause;
        if (is_effect(clause.op)) return {english.describe_effect(clause, subjects, tests)};
        if (clause.op == Op::hook) return english.describe_clause(clause, tests);
        Line line = clause.op == Op::includes ? Line{std::string{"counts as "} + get_rules(side)[clause.ref].name}
                                              : english.describe_clause(clause, {});
        if (clause.op == Op::offers || clause.op == Op::invites)
            line.below = english.describe_action((&clause)[1], false);
        if (!tests.empty()) line.text += ", " + english.describe_guards(tests);
        return line;
    }

    template <class Predicate>
    static bool tests_contain(const ReachedClause& reached, Predicate predicate) {
        return std::any_of(reached.anchored_tests.begin(), reached.anchored_tests.end(),
                           [&](const Node* test) { return contains_node(*test, predicate); });
    }

    static bool reads_instance(const Node& node) {
        const OpInfo& info = get_info(node.op);
        if (info.payload == Payload::role) return node.value == index_of(Role::source);
        return (info.reads & (Reads::instance | Reads::source | Reads::part)) != 0 || info.payload == Payload::function;
    }

    /// Whether repeating `clause` changes play.
    static bool is_cumulative(const Node& clause) {
        const Op op = clause.op;
        return is_effect(op) ? !is_mark(op)
                             : op == Op::hook || op == Op::inflicts || op == Op::offers || op == Op::invites;
    }

    /// Whether one clause equals two whose guards partition its own. It does not if two instances can each pass one
    /// guard, or two damage types of one attack can, or if one clause can change what the other's guard reads.
    [[nodiscard]] bool is_splittable(const ReachedClause& reached) const {
        const Node& clause = *reached.clause;
        if (!is_cumulative(clause)) return clause.op != Op::includes;
        const bool is_damage =
            clause.aux == index_of(Scope::damage_dealt) || clause.aux == index_of(Scope::damage_taken);
        return is_effect(clause.op) && !is_damage && find_child(clause, Op::group) == nullptr &&
               pair_.get_order_class(clause).empty() && !tests_contain(reached, reads_instance);
    }

    /// Whether a clause of a part that the other side lacks does what it would do in its anchor.
    [[nodiscard]] bool is_inlinable(std::size_t side, const ReachedClause& reached) const {
        const Node& clause = *reached.clause;
        if (clause.op == Op::note || clause.op == Op::includes) return true;
        const auto is_direct = [](const Node& node) { return node.op == Op::direct; };
        if (!is_effect(clause.op) || reached.depends_on_path || tests_contain(reached, is_direct)) return false;
        // An amount from a shared part counts once for all the conditions that include it.
        return is_mark(clause.op) || (is_splittable(reached) && !contains_node(clause, is_direct) &&
                                      includers_[side][reached.owner].size() == 1);
    }

    [[nodiscard]] std::string make_exact_key(std::size_t side, ConditionId root, const ReachedClause& reached) {
        const Node& clause = *reached.clause;
        const ConditionId definer = is_inlinable(side, reached) ? reached.anchor : reached.owner;
        std::string key = (definer == root ? "" : normalize_name(get_rules(side)[definer].name)) + ' ';
        const auto reads_situation = [](const Node& node) {
            return (get_info(node.op).reads & ~Reads::own_state) != 0;
        };
        // A test of the situation makes an include a qualifier, and the part is then never fully in force.
        if (clause.op == Op::includes && tests_contain(reached, reads_situation)) key += "qualified ";
        if (is_effect(clause.op)) key += std::to_string(clause.aux) + ' ';
        return key + (is_splittable(reached) ? pair_.get_writer(side).write_node(clause)
                                             : pair_.identify_clause(side, clause, reached.anchored_tests));
    }

    void add_to_groups(std::map<std::string, ClauseGroup>& groups, std::size_t side, ConditionId root,
                       ReachedClause& reached, Pass pass) {
        const Node& clause = *reached.clause;
        const bool is_exact = pass == Pass::exact;
        const std::string exact_key = is_exact ? make_exact_key(side, root, reached) : "";
        // The index of a declared word depends on the order of the declarations, so the key has its name.
        const auto add = [&](std::uint64_t subject, std::string_view subject_name) -> ClauseGroup& {
            ClauseGroup& group = groups[is_exact ? normalize_name(subject_name) + ' ' + exact_key
                                                 : flatten_lines({describe_reached(side, reached, subject, {})})];
            group.members[side].push_back({&reached, is_exact ? &reached.anchored_tests : &reached.tests, subject});
            group.is_additive = is_cumulative(clause);
            return group;
        };
        // A part may count as present even if its guard never holds.
        if (is_exact && clause.op == Op::includes)
            groups["(part) " + exact_key].members[side].push_back({&reached, &no_tests_, 1});
        if (!is_effect(clause.op)) {
            add(1, "");
            return;
        }
        for (const Token* subject : pair_.get_english(side).lexicon().list_tokens(clause)) {
            ClauseGroup& group = add(std::uint64_t{1} << subject->value, subject->name);
            if (subject->scope == Scope::own_rolls) group.roll = subject->name;
        }
    }

    /// Marks each member that counts in a case where its side does more than the other.
    void compare_group(const ClauseGroup& group) const {
        CaseEnumerator cases;
        const auto& members = group.members[group.members[0].empty() ? 1 : 0];
        cases.has_several_types = !is_effect(members[0].reached->clause->op);
        std::array<std::vector<Formula>, 2> formulas;
        for (std::size_t side = 0; side < 2; ++side) {
            for (const ClauseGroup::Member& member : group.members[side])
                formulas[side].push_back(cases.add(*member.tests, pair_.get_english(side), group.roll));
        }
        const std::optional<bool> is_enumerated = cases.has_case([&] {
            std::array<std::vector<const ClauseGroup::Member*>, 2> active;
            for (std::size_t side = 0; side < 2; ++side) {
                for (std::size_t index = 0; index < formulas[side].size(); ++index) {
                    if (cases.evaluate(formulas[side][index])) active[side].push_back(&group.members[side][index]);
                }
            }
            mark_excess(group, active);
            return false;
        });
        if (!is_enumerated) compare_guard_texts(group);
    }

    /// For tests with too many cases to try.
    void compare_guard_texts(const ClauseGroup& group) const {
        std::map<std::string, std::array<std::vector<const ClauseGroup::Member*>, 2>> members_by_guard;
        for (std::size_t side = 0; side < 2; ++side) {
            for (const ClauseGroup::Member& member : group.members[side])
                members_by_guard[pair_.get_writer(side).write_guards(*member.tests)][side].push_back(&member);
        }
        for (const auto& entry : members_by_guard) mark_excess(group, entry.second);
    }

    /// Marks the `active` members of the side that has more distinct clauses among them, if either has.
    static void mark_excess(const ClauseGroup& group,
                            const std::array<std::vector<const ClauseGroup::Member*>, 2>& active) {
        std::array<std::size_t, 2> counts{};
        for (std::size_t side = 0; side < 2; ++side) {
            std::set<const Node*> clauses;
            for (const ClauseGroup::Member* member : active[side]) clauses.insert(member->reached->clause);
            counts[side] = group.is_additive ? clauses.size() : std::size_t{!clauses.empty()};
        }
        if (counts[0] == counts[1]) return;
        for (const ClauseGroup::Member* member : active[counts[1] > counts[0] ? 1 : 0])
            member->reached->differing |= member->subject;
    }

    RulesetPair& pair_;
    TestList no_tests_;
    std::set<std::uint64_t> tested_conditions_;                 ///< The conditions that some rule looks for.
    std::array<std::vector<std::set<unsigned>>, 2> includers_;  ///< By side, then by part.
};

}  // namespace grammar::detail
}  // namespace beset
