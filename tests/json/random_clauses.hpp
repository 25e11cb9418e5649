// Seeded effects, steps, hooks and actions for random rule files.
#pragma once

#include "random_expressions.hpp"

class RandomClauses : protected RandomExpressions {
protected:
    using RandomExpressions::RandomExpressions;

    RuleJson generate_effect() {
        is_in_effect_ = true;
        RuleJson effect;
        const int kind = draw_between(0, 9);
        const bool is_roll = kind < 3;
        const bool is_stat = kind >= 4 && kind < 8;
        const std::string subject = is_roll     ? pick_roll()
                                    : kind == 3 ? pick_permit()
                                    : is_stat   ? pick(focus_stats_)
                                                : pick({"damage-dealt", "damage-taken"});
        const bool changes_dice = kind != 3 && !is_stat && is_one_in(4);
        const std::string verb =
            changes_dice ? pick({"reroll-low", "min-face", "extra-roll"})
            : is_roll
                ? pick({"advantage", "disadvantage", "deny-advantage", "auto-fail", "auto-critical", "auto-succeed",
                        "deny-critical", "modify", "modify", "modify", "modify", "boost-dice", "widen-critical"})
            : kind == 3 ? pick({"forbid", "forbid", "allow"})
                        : pick({"replace", "replace", "modify", "modify", "scale", "scale-up", "halve", "double",
                                "zero", "cap", "floor"});
        effect[verb] = subject;
        if (verb == "modify" && !is_stat)
            effect["by"] = generate_rolled_amount();
        else if (verb == "modify" || verb == "replace" || verb == "boost-dice" || verb == "widen-critical")
            effect["by"] = generate_amount();
        if (verb == "cap" || verb == "floor" || verb == "min-face") effect["at"] = generate_amount();
        if (verb == "reroll-low") effect["at-most"] = generate_amount();
        if (verb == "extra-roll") effect["times"] = draw_between(1, 2);
        if (verb.starts_with("scale")) effect.update({{"times", draw_between(1, 4)}, {"over", draw_between(2, 3)}});
        if (is_roll && is_one_in(4)) effect["against-bearer"] = true;
        if (is_one_in(3)) effect["when"] = generate_test();
        if (is_one_in(6)) effect["each"] = true;
        if (is_one_in(5)) effect["group"] = "g";
        is_in_effect_ = false;
        return effect;
    }

    RuleJson generate_duration() {
        if (is_one_in(4)) return "this-turn";
        if (is_one_in(3)) return {{"rounds", generate_rolled_amount()}};
        return {{pick({"until-start", "until-end"}), pick_role()}};
    }

    RuleJson generate_application() {
        RuleJson step{{"apply", pick(conditions_)}};
        for (const char* key : {"stacks", "value", "dc", "tag"}) {
            if (is_one_in(4)) step[key] = generate_rolled_amount();
        }
        if (is_one_in(2)) step["from"] = pick_role();
        if (is_one_in(2)) step["lasts"] = generate_duration();
        if (is_one_in(4)) step["inherit"] = true;
        if (is_one_in(3)) step["to"] = pick_role();
        for (const char* key : {"save", "repeat-save"}) {
            if (is_one_in(5)) step[key] = pick_ability();
        }
        if (has_sustaining_ && is_one_in(6)) step["concentration"] = generate_test();
        if (is_one_in(8)) step["is"] = "magical";
        return step;
    }

    std::string generate_damage() {
        if (is_one_in(2)) return generate_rolled_amount();
        return concat({"1d6[", pick_type(), "] + 1", pick({"", " + 1d4[void]", " - 1d4"})});
    }

    RuleJson generate_deal() {
        RuleJson step{{"deal", generate_damage()}, {"to", pick({"targets", "other", "origin", "bearer"})}};
        if (is_one_in(4)) step["from"] = pick_role();
        if (is_one_in(4)) step["as-incoming"] = true;
        if (is_one_in(2)) return step;
        step.update({{"save", pick_ability()}, {"dc", generate_amount()}});
        if (is_one_in(3)) step["save-negates"] = true;
        return step;
    }

    /// A step that acts on other creatures, or on the map.
    RuleJson generate_outward_step() {
        switch (draw_between(0, 10)) {
            case 0: return {{"attack", pick_role()}};
            case 1: return {{"attack", pick_role()}, {"damage", generate_damage()}};
            case 2:
                return {{"take", pick_action()},
                        {"to", pick_role()},
                        {"choice", generate_test()},
                        {"then", generate_step(true)}};
            case 3: return {{"push", draw_radius() - vocabulary_.reach}, {"from", pick_role()}};
            case 4: return {{"each-target", generate_steps(false)}, {"times", draw_between(1, 3)}};
            case 5: return {{"each-near", generate_radius()}, {"when", generate_test()}, {"do", generate_steps(false)}};
            case 6: return {{"repeat", "1d2"}, {"do", generate_steps(false)}};
            case 7: return pick({"teleport", "revive", "save-again", "save-again-with-advantage"});
            default: return generate_deal();
        }
    }

    /// A step that suits a hook on `event`, or null.
    RuleJson generate_phase_step(const std::string& event) {
        if (event.ends_with("ing-damage")) return {{"add-damage", generate_damage()}};
        if (event == "attacked" && is_one_in(3)) return {{"retarget", pick_role()}};
        if (event == "attacked" || event == "before-roll") return pick({"grant-advantage", "impose-disadvantage"});
        if (!event.starts_with("after-dice")) return nullptr;
        if (is_one_in(2)) return pick({"reroll", "reroll-keep-best", "succeed", "fail"});
        return {{pick({"boost", "raise-target", "shift-degree"}), generate_rolled_amount()}};
    }

    /// A step that raises few or no events.
    RuleJson generate_low_event_step() {
        switch (draw_between(0, 9)) {
            case 6: return {{"spend-uses", pick_entry_with_uses()}, {"amount", generate_amount()}};
            case 7:
                if (is_one_in(2)) return {{"end-each", generate_test()}};
                return {{"spend", "tiers"}, {"amount", generate_amount()}, {"level", draw_between(0, 4)}};
            case 0: return {{"let", "x"}, {"be", generate_rolled_amount()}};
            case 1: return {{"set-amount", generate_rolled_amount()}};
            case 2: return {{"boost", generate_rolled_amount()}};
            case 3: return {{"remove", pick(conditions_)}, {"stacks", draw_between(1, 2)}};
            case 4: return pick({"end", "end", "cancel", "postpone", "refill"});
            case 5: return {{"spend", pick_budget()}, {"amount", generate_amount()}};
            default: return {{"tell", pick({"t0", "t1"})}, {"amount", generate_rolled_amount()}};
        }
    }

    RuleJson generate_step(bool is_low_event) {
        switch (draw_between(0, is_low_event ? 7 : 23)) {
            case 18:
            case 19:
            case 20:
            case 21:
            case 22:
            case 23: return generate_outward_step();
            case 0:
                return {{"if", generate_test()},
                        {"then", generate_step(is_low_event)},
                        {"else", generate_steps(is_low_event)}};
            case 1: return {{"as", pick_role()}, {"do", generate_steps(is_low_event)}};
            case 2:
                if (is_one_in(3)) return {{"each-ally", generate_steps(is_low_event)}};
                if (is_one_in(3)) return {{"pick", "1d2"}, {"among", generate_steps(is_low_event)}};
                if (is_one_in(2)) {
                    const RuleJson low_row{{"row", 1}, {"to", 2}, {"do", generate_steps(is_low_event)}};
                    const RuleJson high_row{{"row", 4}, {"to", 4}, {"do", generate_step(is_low_event)}};
                    return {{"table", "1d4"}, {"rows", RuleJson::array({low_row, high_row})}};
                }
                return {{"ask", pick({"q0", "q1"})}, {"yes", generate_step(is_low_event)}};
            case 8:
            case 9:
            case 10: return generate_application();
            case 11:
            case 12: return {{pick({"harm", "harm", "lose", "heal", "shield"}), generate_rolled_amount()}};
            case 13:
            case 14: return {{pick({"restack", "set-value", "set-scratch"}), generate_rolled_amount()}};
            case 15: return {{"set", pick(sheet_stats_)}, {"to", generate_rolled_amount()}};
            case 16: return {{"roll", pick_roll()}, {"ability", pick_ability()}, {"dc", generate_amount()}};
            case 17: return is_one_in(2) ? generate_low_event_step() : RuleJson(pick({"die", "grant-turn"}));
            default: return generate_low_event_step();
        }
    }

    RuleJson generate_steps(bool is_low_event) {
        RuleJson steps = RuleJson::array();
        for (int count = draw_between(1, 2); count > 0; --count) steps.push_back(generate_step(is_low_event));
        return steps;
    }

    RuleJson generate_hook(bool has_instance, bool has_uses) {
        const std::string event = is_one_in(2) ? pick(focus_events_)
                                  : has_instance && is_one_in(3)
                                      ? pick({"onset", "ended", "applied", "removed", "entered"})
                                  : is_one_in(2) ? pick(timed_events_)
                                                 : pick(is_one_in(2) ? before_events_ : reactive_events_);
        // A hook that raises its own event never stops, so most that could get only low-event steps.
        const bool is_timed = std::find(timed_events_.begin(), timed_events_.end(), event) != timed_events_.end();
        const bool is_change_event = event.ends_with("changed");
        RuleJson hook{{"on", event}};
        if (is_one_in(3)) hook["when"] = generate_test();
        if (is_one_in(4)) hook["each"] = true;
        if (is_one_in(5)) hook["priority"] = draw_between(-1, 1);
        const bool is_own_event =
            event == "onset" || event == "ended" || event == "applied" || event == "removed" || event == "entered";
        if (!is_own_event && is_one_in(4)) hook["within"] = draw_radius();
        if (is_one_in(5)) hook["choice"] = generate_test();
        if (is_one_in(5)) hook["spends"] = pick_budget();
        if (has_uses && is_one_in(2)) hook["uses"] = draw_between(1, 2);
        hook["do"] = generate_steps((!is_timed || event == "acted") && (is_change_event || !is_one_in(3)));
        if (const RuleJson step = generate_phase_step(event); !step.is_null()) hook["do"].push_back(step);
        return hook;
    }

    /// A trait, which other actions are `like`, has no guard and no trait of its own.
    RuleJson generate_action(bool is_concrete = true) {
        RuleJson action = RuleJson::object();
        if (is_concrete && is_one_in(4)) action["when"] = generate_test();
        if (is_concrete && is_one_in(4)) action["like"] = "style";
        if (is_one_in(4)) action["is"] = pick({"spell", "magical", "ranged"});
        if (is_one_in(4)) action["defaults"] = {{"power", draw_between(0, 5)}};
        if (is_one_in(3)) action["targets"] = is_one_in(4) ? generate_amount() : draw_number(0, 4);
        if (is_one_in(3)) action["range"] = generate_radius();
        if (is_one_in(4)) action["area"] = {{"within", generate_radius()}};
        if (action.contains("area") && is_one_in(3)) action["area"]["when"] = generate_test();
        if (has_sustaining_ && is_one_in(4)) action["concentration"] = true;
        if (is_one_in(5)) action["spends-uses"] = {{"of", pick_entry_with_uses()}};
        if (is_one_in(4)) action["demands"] = {{"that", generate_test()}, {"reason", "the test failed"}};
        if (is_one_in(4)) action["needs"] = pick_permit();
        if (is_one_in(2)) action["spends"] = {{"budget", pick_budget()}, {"amount", generate_amount()}};
        if (is_one_in(6)) action["spends"] = {{"budget", "tiers"}, {"level", "arg(power)"}};
        if (is_one_in(2)) action["anytime"] = true;
        if (is_one_in(4)) action["makes"] = "attack";
        action["does"] = generate_steps(false);
        return action;
    }
};
