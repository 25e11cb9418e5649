// Seeded names, amounts and tests for random rule files. A seed gives the same file on every compiler, so no expression
// of the generators makes two random draws in an unspecified order.
#pragma once

#include <beset/dice/rng.hpp>
#include <beset/rules/tables.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

using RuleJson = nlohmann::ordered_json;

class RandomSource {
public:
    explicit RandomSource(std::uint64_t seed) : rng_{seed} {}

    int draw_between(int min_value, int max_value) { return min_value + rng_.die(max_value - min_value + 1) - 1; }
    std::size_t draw_index(std::size_t count) {
        return static_cast<std::size_t>(rng_.die(static_cast<int>(count)) - 1);
    }
    bool is_one_in(int count) { return rng_.die(count) == 1; }

    std::string pick(const std::vector<std::string>& items) { return items[draw_index(items.size())]; }

private:
    beset::Rng rng_;
};

/// Besides the words of the system, it uses those that `RandomRules` declares and defines.
class RandomExpressions : protected RandomSource {
protected:
    RandomExpressions(const beset::Rules& base, std::uint64_t seed)
        : RandomSource{seed}, vocabulary_{*base.vocabulary} {
        for (const beset::StatInfo& stat : vocabulary_.stats) {
            stats_.emplace_back(stat.name);
            if (stat.role != beset::StatRole::derived) sheet_stats_.emplace_back(stat.name);
        }
        stats_.emplace_back("morale");
        sheet_stats_.emplace_back("morale");
        for (const char* event : vocabulary_.events) reactive_events_.emplace_back(event);
        // A few stats and events for each file, so that its clauses interact.
        for (int count = 0; count < 3; ++count) focus_stats_.push_back(pick(stats_));
        focus_stats_.push_back(stats_[0]);
        if (is_one_in(2)) focus_stats_.emplace_back("morale");
        focus_events_ = {pick(timed_events_), pick(before_events_), pick(reactive_events_), "turn-start"};
        tag_input_ = vocabulary_.places.size() > 1 && is_one_in(2)  ? "place"
                     : vocabulary_.types.size() > 1 && is_one_in(2) ? "type"
                                                                    : pick({"stat", "ability"});
    }

    static std::string concat(std::initializer_list<std::string> pieces) {
        std::string text;
        for (const std::string& piece : pieces) text += piece;
        return text;
    }

    std::string draw_number(int min_value, int max_value) { return std::to_string(draw_between(min_value, max_value)); }
    std::string pick_name(beset::Names names) { return names[draw_index(names.size())]; }
    std::string pick_budget() {
        if (is_one_in(4)) return "charges";
        return pick_name(vocabulary_.permits.first(beset::lesser<std::size_t>(vocabulary_.permits.size(), 4)));
    }
    std::string pick_permit() {
        return is_one_in(5) ? pick({"turn", "hooks", "concentrate"}) : pick_name(vocabulary_.permits);
    }
    std::string pick_role() {
        return is_one_in(4) ? pick({"origin", "third", "targets"}) : pick({"bearer", "source", "other"});
    }
    std::string pick_action() { return pick({"a0", "a1"}); }
    std::string pick_entry_with_uses() { return pick({"c0", "f0", "allowance"}); }
    std::string pick_type() {
        return vocabulary_.types.size() < 2 || is_one_in(2) ? "void" : vocabulary_.types[1 + draw_index(2)];
    }
    int draw_radius() { return vocabulary_.reach * draw_between(0, 4); }
    std::string generate_radius() { return is_one_in(6) ? generate_amount() : std::to_string(draw_radius()); }

    std::string pick_roll() { return pick_name(vocabulary_.rolls.first(2)); }
    std::string pick_ability() { return pick_name(vocabulary_.abilities.subspan(1)); }

    template <class Generate>
    void add_list(RuleJson& object, const char* key, int max_count, Generate generate) {
        for (int count = draw_between(0, max_count); count > 0; --count) object[key].push_back(generate());
    }

    /// An effect that reads a stat may read the one that it changes, so those are rare.
    std::string generate_stat_read() {
        return is_in_effect_ && !is_one_in(10) ? "sheet(" + pick(sheet_stats_) + ")"
                                               : "stat(" + pick(focus_stats_) + ")";
    }

    /// What is left of a budget may depend on any stat, so an effect seldom reads it.
    std::string generate_counter_read() {
        if (is_in_effect_ && !is_one_in(5)) return "spent(charges)";
        return is_one_in(2) ? "uses-left(" + pick_entry_with_uses() + ")" : pick({"left(charges)", "left(tiers)"});
    }

    std::string generate_amount() {
        switch (draw_between(0, 17)) {
            case 7: return generate_counter_read();
            case 8:
                if (is_one_in(3))
                    return concat({"count-near(", std::to_string(draw_radius()), ", ", generate_state_test(), ")"});
                if (is_one_in(3)) return "distance-to(" + pick_role() + ")";
                return pick({"target-number", "other-natural", "end-distance", "arg(power)", "default(power)"});
            case 0: return "stacks";
            case 1: return pick({"scratch", "dc", "tag", "amount", "x"});
            case 2: return generate_stat_read();
            case 3: return concat({pick({"stacks-of(", "stacks-of(", "tagged-stacks("}), pick(conditions_), ")"});
            case 4: return concat({"(", generate_amount(), pick({" + ", " - ", " * ", " / "}), generate_amount(), ")"});
            case 5: return concat({"if(", generate_test(), ", ", generate_amount(), ", ", generate_amount(), ")"});
            case 6: return is_one_in(3) ? pick({"255", "-300", "32767", "70000", "1000000000"}) : draw_number(-5, 0);
            default: return draw_number(1, 7);
        }
    }

    std::string generate_rolled_amount() {
        if (is_one_in(8)) return "value";
        if (!is_one_in(3)) return generate_amount();
        return pick({"1d4", "1d6", "2d8 + 1", "-1d4", "1d6 - 1d4", "dice(stacks, 6)"});
    }

    std::string generate_state_test() {
        switch (draw_between(0, 10)) {
            case 6: return pick({"has(f0)", "has(f1)", "lists(a0)", "immune(c0)", "has-budget(tiers)", "flagged(lit)"});
            case 0: return concat({"(", generate_state_test(), pick({" and ", " or "}), generate_state_test(), ")"});
            case 1: return "not (" + generate_state_test() + ")";
            case 2:
            case 3: return "has(" + pick(conditions_) + ")";
            case 4: return pick({"stacks >= 2", "has-source", "fuelled", "not dead", "scratch < 3"});
            case 5: return is_in_effect_ ? "not dead" : "may(" + pick_permit() + ")";
            default: return concat({generate_stat_read(), pick({" < ", " >= "}), draw_number(1, 14)});
        }
    }

    /// A test that a change of turn, or another creature, can change.
    std::string generate_external_test() {
        switch (draw_between(0, 6)) {
            case 3: return generate_counter_read() + " > 1";
            case 4: return concat({"any-near(", std::to_string(draw_radius()), ", ", generate_state_test(), ")"});
            case 5: return concat({pick({"ally(", "sees("}), pick({"source", "other"}), ")"});
            case 0: return pick({"own-turn", "not own-turn", "in-combat", "not in-combat", "not fresh"});
            case 1: return "spent(" + pick_budget() + ") < 1";
            case 2: return pick({"source-in-sight", "other-in-sight", "within(10) of source"});
            default: return "(" + generate_state_test() + ") of source";
        }
    }

    std::string generate_test() {
        switch (draw_between(0, 8)) {
            case 4:
                return pick({"against(c0)", "caused-by(a0)", "doing(style)", "can-turn(1d4)", "success", "save-made",
                             "by-expiry", "with(void)", "ally(origin)"});
            case 0: return concat({"(", generate_test(), pick({" and ", " or "}), generate_test(), ")"});
            case 1: return pick({"ranged", "not ranged", "within(5)", "magical", "other-is-source", "direct"});
            case 2: return "with(" + pick_ability() + ")";
            case 3: return generate_external_test();
            default: return generate_state_test();
        }
    }

    std::string generate_limit_test() { return is_one_in(3) ? generate_external_test() : generate_state_test(); }

    const beset::Vocabulary& vocabulary_;
    std::vector<std::string> timed_events_{"round-start", "turn-opening", "turn-start", "turn-end", "combat-end",
                                           "short-rest",  "long-rest",    "hour",       "day",      "acted"};
    std::vector<std::string> before_events_{"before-apply",       "before-damage",  "before-heal",   "before-death",
                                            "before-roll",        "before-hit",     "before-action", "before-move",
                                            "targeted",           "attacked",       "after-dice",    "after-dice",
                                            "after-dice-against", "dealing-damage", "taking-damage"};
    std::vector<std::string> reactive_events_{"changed", "health-changed", "damaged", "harmed", "healed",      "died",
                                              "revived", "rolled",         "hit",     "missed", "forced-save", "moved"};
    std::vector<std::string> stats_;
    std::vector<std::string> sheet_stats_;
    std::vector<std::string> focus_stats_;
    std::vector<std::string> focus_events_;
    std::vector<std::string> conditions_;
    std::string tag_input_;
    bool has_sustaining_ = false;
    bool is_in_effect_ = false;
};
