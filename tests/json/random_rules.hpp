// A seeded generator of rule files.
#pragma once

#include "random_clauses.hpp"

/// Every file loads. Some have rules that never converge, or that fail on some inputs.
class RandomRules : RandomClauses {
public:
    /// The file extends `base`, or starts from its system alone.
    RandomRules(const beset::Rules& base, std::uint64_t seed) : RandomClauses{base, seed}, base_{base} {}

    RuleJson generate_file() {
        is_extension_ = is_one_in(3);
        RuleJson file{{"version", 1}, {"name", "random"}};
        file[is_extension_ ? "extends" : "system"] = is_extension_ ? base_.name : vocabulary_.system;
        file["declare"] = generate_declarations();
        has_sustaining_ = is_extension_ ? base_.sustaining != beset::no_id : is_one_in(2);
        const int condition_count = draw_between(4, 8);
        for (int index = 0; index < condition_count; ++index) conditions_.push_back("c" + std::to_string(index));
        conditions_.insert(conditions_.end(), {"g0", "g1"});
        for (int count = 0; is_extension_ && count < 2; ++count)
            conditions_.emplace_back(base_[static_cast<unsigned>(draw_index(base_.condition_count))].name);
        for (int index = 0; index < condition_count + 2; ++index) {
            RuleJson condition = generate_condition(index, index < condition_count);
            if (index >= 4 && index < condition_count && is_one_in(2))
                condition[pick({"aura", "zone"})] = generate_aura();
            file["conditions"][conditions_[static_cast<std::size_t>(index)]] = condition;
        }
        for (const char* name : {"f0", "f1", "f2"}) file["features"][name] = generate_feature(name);
        file["conditions"]["allowance"] = {{"everyone", true}, {"uses", generate_uses()}};
        if (is_one_in(2)) {
            RuleJson redirect{{"stands-for", {{"condition", "c1"}, {"stacks", draw_between(1, 3)}}}};
            if (is_one_in(2)) redirect["accepts"] = pick({"dice", "number", "fuel", tag_input_});
            if (is_one_in(6)) redirect["derived"] = generate_state_test();
            file["conditions"]["redirect"] = redirect;
        }
        for (int count = draw_between(0, 2); count > 0; --count) {
            RuleJson rule{{"everyone", true}};
            add_list(rule, "effects", 2, [&] { return generate_effect(); });
            add_list(rule, "hooks", 2, [&] { return generate_hook(false, false); });
            file["conditions"]["rule" + std::to_string(count)] = rule;
        }
        file["actions"]["style"] = generate_action(false);
        file["actions"]["style"]["is-trait"] = true;
        for (const char* name : {"a0", "a1"}) file["actions"][name] = generate_action();
        if (!is_extension_) file["actions"]["move"] = {{"anytime", true}};
        if (is_one_in(2)) add_dependency_chain(file["conditions"]);
        if (is_extension_) file["amend"][conditions_.back()]["effects"] = RuleJson::array({generate_effect()});
        return file;
    }

private:
    /// Only the first four conditions are included, each by later ones, which keeps within the limit on parts.
    RuleJson generate_include(int index) {
        RuleJson include{{"condition", conditions_[draw_index(static_cast<std::size_t>(beset::lesser(index, 4)))]}};
        if (is_one_in(3)) include["when"] = is_one_in(2) ? generate_test() : generate_state_test();
        if (is_one_in(8)) include["always-present"] = true;
        if (is_one_in(5)) include["value"] = generate_rolled_amount();
        return include;
    }

    RuleJson generate_declarations() {
        return {{"morale", {{"kind", "stat"}, {"min", 0}, {"max", 20}, {"default", 8}}},
                {"charges", {{"kind", "budget"}, {"default", 2}, {"per", pick_period()}}},
                {"tiers", {{"kind", "budget"}, {"levels", 3}}},
                {"power", {{"kind", "argument"}, {"min", 0}, {"max", 5}, {"default", 1}}},
                {"lit", "instance-flag"},
                {"void", "damage-type"},
                {"known", "action-list"}};
    }

    std::string pick_period() {
        return pick({"long-rest", "short-rest", "day", "round", "round", "turn", "turn", "never"});
    }

    RuleJson generate_uses() {
        RuleJson uses{{"count", is_one_in(4) ? generate_amount() : draw_number(1, 3)}, {"per", pick_period()}};
        if (is_one_in(3)) uses.update({{"recharge", draw_between(2, 4)}, {"die", draw_between(4, 6)}});
        return uses;
    }

    /// The conditions that auras and zones give have none of their own, so there is no cycle.
    RuleJson generate_aura() {
        RuleJson aura{{"gives", pick({"g0", "g1"})}, {"within", generate_radius()}};
        if (is_one_in(2)) aura["when"] = is_one_in(2) ? generate_test() : "(" + generate_state_test() + ") of other";
        for (const char* key : {"value", "dc"}) {
            if (is_one_in(3)) aura[key] = generate_amount();
        }
        return aura;
    }

    RuleJson generate_feature(const std::string& name) {
        RuleJson feature{{"accepts", pick({"number", "dice"})}};
        if (name == "f0") feature["uses"] = generate_uses();
        if (is_one_in(3)) feature["granted-by"] = pick_action();
        if (is_one_in(3)) feature["default-value"] = generate_amount();
        if (is_one_in(3)) feature["aura"] = generate_aura();
        if (is_one_in(3)) feature["includes"].push_back(generate_include(4));
        add_list(feature, "effects", 2, [&] { return generate_effect(); });
        add_list(feature, "hooks", 2, [&] { return generate_hook(true, name == "f0"); });
        return feature;
    }

    /// Without `may_be_derived`, it is one that auras give.
    RuleJson generate_condition(int index, bool may_be_derived) {
        RuleJson condition = RuleJson::object();
        if (is_one_in(3)) condition["traits"].push_back(pick({"relentless", "counter", "internal", "decays"}));
        if (index == 3 && !is_extension_ && has_sustaining_) condition["traits"].push_back("sustaining");
        if (index == 0) condition["uses"] = generate_uses();
        for (const char* key : {"default-value", "default-dc"}) {
            if (is_one_in(8)) condition[key] = generate_amount();
        }
        add_list(condition, "accepts", 3, [&] {
            return pick({"dice", "dice", "number", "dc", "source", "fuel", "lit", tag_input_});
        });
        if (is_one_in(8)) condition["takes"] = pick({"source", "number", "dice", "dc", tag_input_});
        if (!is_one_in(3)) {
            condition["stacking"] = {
                {"policy", pick({"separate", "exclusive", "cumulative", "shared", "shared", "per-source"})},
                {"most", is_one_in(2) ? 1 : draw_between(2, 30)}};
        }
        if (is_one_in(5)) condition["lasts"] = generate_duration();
        if (is_one_in(8)) condition["only-if"] = generate_state_test();
        if (may_be_derived && is_one_in(5))
            condition["derived"] = generate_limit_test();
        else if (is_one_in(may_be_derived ? 4 : 12))
            condition["lasts-while"] = generate_limit_test();
        if (index > 0 && is_one_in(2)) add_list(condition, "includes", 2, [&] { return generate_include(index); });
        if (index >= 4 && is_one_in(3)) {
            const std::string key = pick({"immune-to", "suppresses"});
            condition[key] = conditions_[draw_index(4)];
        }
        if (index > 0 && is_one_in(5)) condition["inflicts"] = conditions_[draw_index(static_cast<std::size_t>(index))];
        add_list(condition, "effects", 4, [&] { return generate_effect(); });
        add_list(condition, "hooks", 3, [&] { return generate_hook(true, index == 0); });
        if (is_one_in(6)) condition["ends-on"] = pick(focus_events_);
        for (const char* key : {"offers", "invites"}) {
            for (const char* name : {"a0", "a2"}) {
                if (is_one_in(5)) condition[key][name] = generate_action();
            }
        }
        return condition;
    }

    /// Adds a test that depends on the turn or on another creature only through an effect on a stat or a permit.
    void add_dependency_chain(RuleJson& conditions) {
        const std::string stat = pick(focus_stats_);
        const std::string permit = pick_permit();
        const bool uses_stat = is_one_in(2);
        RuleJson effect = uses_stat ? RuleJson{{"replace", stat}, {"by", 1000}} : RuleJson{{"forbid", permit}};
        const std::string guard = is_one_in(2)
                                      ? generate_external_test()
                                      : concat({"(",
                                                pick({"has(c0)", "has(c1)", "dead",
                                                      "sheet(" + sheet_stats_[0] + ") < 9", "may(" + permit + ")"}),
                                                ") of source"});
        if (is_one_in(4)) {
            conditions["chain-part"] = {{"effects", RuleJson::array({effect})}};
            conditions["chain-cause"]["includes"].push_back({{"condition", "chain-part"}, {"when", guard}});
        } else {
            effect["when"] = guard;
            conditions["chain-cause"]["effects"].push_back(effect);
        }
        const std::string test = uses_stat ? "stat(" + stat + ") < 12" : "may(" + permit + ")";
        switch (draw_between(0, 3)) {
            case 0: conditions["chain-result"]["derived"] = test; break;
            case 1: conditions["chain-cause"]["lasts-while"] = test; break;
            case 2: conditions["chain-result"]["lasts-while"] = "(" + test + ") of source"; break;
            default:
                conditions["chain-result"] = RuleJson::object();
                conditions["chain-cause"]["includes"].push_back({{"condition", "chain-result"}, {"when", test}});
        }
    }

    const beset::Rules& base_;
    bool is_extension_ = false;
};
