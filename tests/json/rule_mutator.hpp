// Seeded edits to a rule file: some preserve its behaviour, and some change it slightly.
#pragma once

#include "random_rules.hpp"

/// A mutated file may be unchanged, or may not load.
class RuleMutator : RandomSource {
public:
    using RandomSource::RandomSource;

    RuleJson mutate_file(RuleJson file) {
        RuleJson& conditions = file["conditions"];
        RuleJson& condition = pick_child(is_one_in(5) ? file["features"] : conditions);
        switch (draw_between(0, 11)) {
            case 0: swap_children(is_one_in(3) ? file["actions"] : conditions); break;
            case 1: inline_part(conditions, condition); break;
            case 2: move_clause(condition, pick_child(conditions)); break;
            case 3: split_guard(condition); break;
            case 4: wrap_steps(condition); break;
            case 5: repeat_or_erase_child(pick_container(condition)); break;
            case 6: change_number(pick_container(condition)); break;
            case 7:
            case 8: swap_children(pick_container(condition)); break;
            default: {
                const std::string key = pick({"effects", "effects", "hooks", "hooks", "includes", "offers"});
                if (condition.contains(key)) swap_children(condition[key]);
            }
        }
        return file;
    }

private:
    RuleJson& pick_child(RuleJson& parent) {
        return *std::next(parent.begin(), static_cast<std::ptrdiff_t>(draw_index(parent.size())));
    }

    RuleJson& pick_container(RuleJson& root) {
        std::vector<RuleJson*> containers{&root};
        for (std::size_t index = 0; index < containers.size(); ++index) {
            for (RuleJson& child : *containers[index]) {
                if (child.is_structured()) containers.push_back(&child);
            }
        }
        return *containers[draw_index(containers.size())];
    }

    /// One of the effects or the hooks of `condition`; null if it has none of the kind drawn.
    RuleJson* pick_clause_list(RuleJson& condition) {
        const char* key = is_one_in(2) ? "effects" : "hooks";
        return condition.contains(key) ? &condition[key] : nullptr;
    }

    void swap_children(RuleJson& parent) {
        if (parent.size() < 2) return;
        const std::size_t first = draw_index(parent.size());
        const std::size_t second = (first + 1 + draw_index(parent.size() - 1)) % parent.size();
        if (parent.is_array()) return std::swap(parent[first], parent[second]);
        std::vector<std::string> keys;
        for (const auto& member : parent.items()) keys.push_back(member.key());
        std::swap(keys[first], keys[second]);
        RuleJson reordered;
        for (const std::string& key : keys) reordered[key] = parent[key];
        parent = reordered;
    }

    void repeat_or_erase_child(RuleJson& parent) {
        if (parent.empty()) return;
        const auto child = std::next(parent.begin(), static_cast<std::ptrdiff_t>(draw_index(parent.size())));
        if (parent.is_array() && is_one_in(2))
            parent.push_back(RuleJson(*child));
        else
            parent.erase(child);
    }

    void change_number(RuleJson& parent) {
        for (RuleJson& child : parent) {
            if (child.is_number()) child = child.get<int>() + draw_between(0, 1);
        }
    }

    static void inline_part(const RuleJson& conditions, RuleJson& condition) {
        if (!condition.contains("includes")) return;
        const RuleJson part = conditions[condition["includes"][0]["condition"].get<std::string>()];
        condition["includes"].erase(0);
        for (const char* key : {"includes", "effects", "hooks"}) {
            for (const RuleJson& clause : part.value(key, RuleJson::array())) condition[key].push_back(clause);
        }
    }

    void move_clause(RuleJson& source, RuleJson& destination) {
        const char* key = is_one_in(2) ? "effects" : "hooks";
        if (!source.contains(key)) return;
        const RuleJson clause = source[key][0];
        source[key].erase(0);
        destination[key].push_back(clause);
    }

    /// Replaces a clause by two that apply in complementary cases.
    void split_guard(RuleJson& condition) {
        RuleJson* clauses = pick_clause_list(condition);
        if (clauses == nullptr) return;
        RuleJson& clause = pick_child(*clauses);
        RuleJson complement = clause;
        const std::string test = pick({"ranged", "has-source", "stacks >= 2", "has(c0)", "with(no-type)"});
        clause["unless"] = test;
        complement["unless"] = "not (" + test + ")";
        clauses->push_back(complement);
    }

    void wrap_steps(RuleJson& condition) {
        if (!condition.contains("hooks")) return;
        RuleJson& steps = pick_child(condition["hooks"])["do"];
        steps = is_one_in(2) ? RuleJson::array({steps}) : RuleJson{{"as", pick({"other", "self"})}, {"do", steps}};
    }
};
