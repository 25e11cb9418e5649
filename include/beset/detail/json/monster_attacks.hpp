// The actions of a monster in the 5e-bits format, as the attacks that it makes in a turn.
#pragma once

#include <fmt/format.h>

#include <beset/detail/json/document.hpp>
#include <beset/dice/mean.hpp>
#include <beset/dice/notation.hpp>
#include <beset/odds/fight.hpp>
#include <beset/systems/d20_sheet.hpp>
#include <charconv>

namespace beset::json {

/// One attack of a `Monster`.
struct MonsterAttack {
    std::string name;      ///< Of the action in the file.
    Attack attack;         ///< `Monster::under` sets the condition that it inflicts.
    std::string inflicts;  ///< The name of the condition that `attack.inflicts` is for, if any.
};

namespace detail {

using Notes = std::vector<std::string>;

inline bool contains_text(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Takes `start` off the front of `text`, if it is there.
inline bool consume_prefix(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    return true;
}

inline std::optional<int> consume_number(std::string_view& text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{}) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

/// The next run of characters that are neither spaces nor punctuation; empty at the end.
inline std::string_view consume_token(std::string_view& text) {
    constexpr std::string_view gaps = " \t\r\n,.;:()+-";
    text.remove_prefix(lesser(text.find_first_not_of(gaps), text.size()));
    const std::string_view token = text.substr(0, text.find_first_of(gaps));
    text.remove_prefix(token.size());
    return token;
}

inline std::string_view get_optional_string(Value object, std::string_view key) {
    const Value value = object.find(key);
    return value && !value.is(Type::null) ? value.string() : "";
}

template <class Visit>
void for_each_element(Value object, std::string_view key, Visit visit) {
    if (const Value list = object.find(key); list && !list.is(Type::null)) {
        for (const Value element : list.elements()) visit(element);
    }
}

/// Whether the text is only amounts and types of damage.
inline bool is_only_damage(std::string_view text) {
    for (std::string_view token = consume_token(text); !token.empty(); token = consume_token(text)) {
        const bool amount = token.find_first_not_of("0123456789d") == std::string_view::npos;
        if (!amount && token != "damage" && token != "plus" && !find_name(d20::type_names, token)) return false;
    }
    return true;
}

/// Reads the commonest sentences about a save against a condition. Returns whether that was all of `hit`, besides
/// its damage.
inline bool read_infliction(std::string_view hit, MonsterAttack& monster_attack) {
    constexpr std::string_view save_phrase = " must succeed on a DC ";
    const std::size_t at = hit.find(save_phrase);
    if (at == std::string_view::npos) return is_only_damage(hit);
    std::string_view rest = hit.substr(at + save_phrase.size());
    const std::optional<int> dc = consume_number(rest);
    const auto ability = find_name(d20::ability_names, consume_token(rest).substr(0, 3));
    if (!dc || *dc < 1 || *dc > max_dc || !ability || !consume_prefix(rest, " saving throw or be")) return false;
    consume_prefix(rest, "come");
    Infliction inflicts{.unless = RepeatSave{static_cast<Ability>(*ability), *dc}};
    if (consume_prefix(rest, " knocked prone.")) {
        monster_attack.inflicts = "prone";
    } else {
        const std::string_view condition = consume_token(rest);
        if (!consume_prefix(rest, " for 1 minute.")) return false;
        monster_attack.inflicts = condition;
        inflicts.how.rounds = 10;
        if (contains_text(rest, "repeat the saving throw at the end of each of its turns"))
            inflicts.how.save = inflicts.unless;
        if (consume_prefix(rest, " The target can repeat the saving throw at the end of each of its turns"))
            consume_prefix(rest, ", ending the effect on itself on a success.");
    }
    monster_attack.attack.inflicts = inflicts;
    const std::string_view before = hit.substr(0, at);
    for (const std::string_view subject : {"If the target is a creature, it", "and the target", "The target"}) {
        if (before.ends_with(subject)) return rest.empty() && is_only_damage(before.substr(0, at - subject.size()));
    }
    return false;
}

inline Dice parse_damage_dice(Value value) {
    const Result<Dice> dice = parse_dice(value.string());
    if (!dice) value.fail(dice.error());
    return dice ? *dice : Dice{};
}

struct ListedAction {
    MonsterAttack monster_attack;
    double mean_damage = 0;
    bool attacks = false;           ///< It is an attack roll that can be made every turn.
    bool is_fully_modelled = true;  ///< All that it does is modelled.
    bool used = false;
};

inline ListedAction read_action(Value action, bool magic_weapons) {
    ListedAction listed;
    listed.monster_attack.name = action.at("name").string();
    const Value bonus = action.find("attack_bonus");
    if (!bonus || action.find("usage")) return listed;
    Attack& attack = listed.monster_attack.attack;
    const std::string_view text = get_optional_string(action, "desc");
    const std::string_view kind = text.substr(0, text.find(':'));
    listed.attacks = true;
    attack.bonus = bonus.integer(-max_score, max_score);
    attack.situation.flags.set(Flag::ranged, contains_text(kind, "Ranged") && !contains_text(kind, "Melee"))
        .set(Flag::spell, contains_text(kind, "Spell"))
        .set(Flag::magical, magic_weapons);
    for_each_element(action, "damage", [&](Value damage) {
        if (const Value choice = damage.find("from"); choice && choice.at("options").size() > 0) {
            damage = *choice.at("options").elements().begin();
            listed.is_fully_modelled = false;
        }
        // Damage that is listed after the first, but not as "plus", depends on a save or comes later.
        if (damage.find("dc") || (attack.damage && !text.empty() && !contains_text(text, " plus "))) {
            listed.is_fully_modelled = false;
            return;
        }
        const Dice dice = parse_damage_dice(damage.at("damage_dice"));
        const auto type =
            static_cast<DamageType>(damage.at("damage_type").at("index").one_of(d20::type_names, "damage type"));
        listed.mean_damage += mean(dice);
        if (attack.damage) {
            attack.extra_damage.push_back({dice, type});
        } else {
            attack.damage = dice;
            attack.situation.type = type;
        }
    });
    const std::size_t hit = text.find("Hit:");
    if (hit != std::string_view::npos && !read_infliction(text.substr(hit + 4), listed.monster_attack))
        listed.is_fully_modelled = false;
    return listed;
}

/// Picks a monster's attacks: the multiattack, or else the one attack, that deals most in melee.
class RoutineReader {
public:
    static constexpr std::size_t max_actions = 1000;
    static constexpr int max_attacks = 100;

    RoutineReader(Value monster, bool magic_weapons) : monster_{monster} {
        if (monster.find("actions").size() > max_actions) monster.fail("a monster may have at most 1000 actions");
        for_each_element(monster, "actions", [&](Value action) {
            if (!monster.ok()) return;
            if (action.find("multiattack_type"))
                multiattacks_.push_back(action);
            else
                actions_.push_back(read_action(action, magic_weapons));
        });
    }

    std::vector<MonsterAttack> choose(Notes& notes) {
        Plan best;
        const auto consider = [&](Plan plan) {
            if (best.attacks.empty() || (!plan.attacks.empty() && score_plan(plan) > score_plan(best)))
                best = std::move(plan);
        };
        for (const Value multiattack : multiattacks_) {
            if (const Value options = multiattack.find("action_options"))
                for_each_element(options.at("from"), "options",
                                 [&](Value option) { consider(read_plan(option, "items")); });
            else
                consider(read_plan(multiattack, "actions"));
        }
        if (best.attacks.empty()) {
            if (!multiattacks_.empty()) notes.emplace_back("Multiattack");
            for (std::size_t i = 0; i < actions_.size(); ++i) {
                if (actions_[i].attacks) consider({{i}, {}});
            }
        }
        std::vector<MonsterAttack> routine;
        for (const std::size_t i : best.attacks) {
            routine.push_back(actions_[i].monster_attack);
            actions_[i].used = true;
        }
        notes.insert(notes.end(), best.notes.begin(), best.notes.end());
        for (const ListedAction& action : actions_) {
            if (!action.used)
                notes.push_back(fmt::format("{}{}", action.monster_attack.name,
                                            action.attacks ? " (an attack that it does not choose)" : ""));
            else if (!action.is_fully_modelled)
                notes.push_back(fmt::format("{} (some of its effects)", action.monster_attack.name));
        }
        return routine;
    }

private:
    struct Plan {
        std::vector<std::size_t> attacks;
        Notes notes;
    };

    [[nodiscard]] std::pair<bool, double> score_plan(const Plan& plan) const {
        std::pair<bool, double> sum{false, 0};
        for (const std::size_t i : plan.attacks) {
            sum.first = sum.first || !actions_[i].monster_attack.attack.situation.flags.has(Flag::ranged);
            sum.second += actions_[i].mean_damage;
        }
        return sum;
    }

    /// A multiattack may name "Claws" for "Claw (Oni Form Only)".
    static std::string_view stem(std::string_view name) {
        name = name.substr(0, name.find(" ("));
        return name.ends_with('s') ? name.substr(0, name.size() - 1) : name;
    }

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
        std::optional<std::size_t> similar_index;
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            if (same_name(actions_[i].monster_attack.name, name)) return i;
            if (!similar_index && same_name(stem(actions_[i].monster_attack.name), stem(name))) similar_index = i;
        }
        return similar_index;
    }

    /// For a count such as "Number of Heads": the five of a trait that says "has five heads".
    [[nodiscard]] int find_count_in_traits(std::string_view noun) const {
        static constexpr const char* numbers[] = {"no",  "one",   "two",   "three", "four", "five",
                                                  "six", "seven", "eight", "nine",  "ten"};
        int count = 1;
        for_each_element(monster_, "special_abilities", [&](Value trait) {
            std::string_view text = get_optional_string(trait, "desc");
            text.remove_prefix(lesser(text.find(" has "), text.size()));
            const auto number = consume_prefix(text, " has ") ? find_name(numbers, consume_token(text)) : std::nullopt;
            if (number && same_name(consume_token(text), noun)) count = static_cast<int>(*number);
        });
        return count;
    }

    int read_count(Value count, const std::string& name, Notes& notes) const {
        if (!count.is(Type::string)) return count.integer(0, max_attacks);
        std::string_view text = count.string();
        const Result<Dice> dice = parse_dice(text);
        const int fixed = dice ? clamp_to_int(static_cast<std::int64_t>(mean(*dice)), 0, max_attacks)
                          : consume_prefix(text, "Number of ") ? find_count_in_traits(text)
                                                               : 1;
        if (!dice || !dice->is_constant())
            notes.push_back(fmt::format("the changing count of {} attacks (it makes {})", name, fixed));
        return fixed;
    }

    [[nodiscard]] Plan read_plan(Value option, std::string_view list) const {
        Plan plan;
        const auto add = [&](Value item) {
            const std::string name{item.at("action_name").string()};
            const std::optional<std::size_t> found = find(name);
            if (!found) plan.notes.push_back(fmt::format("{} (in its multiattack)", name));
            if (!found || !actions_[*found].attacks) return;
            const auto count = static_cast<std::size_t>(read_count(item.at("count"), name, plan.notes));
            if (plan.attacks.size() + count > max_attacks)
                return item.fail("a multiattack may make at most 100 attacks");
            plan.attacks.insert(plan.attacks.end(), count, *found);
        };
        if (option.find("action_name"))
            add(option);
        else
            for_each_element(option, list, add);
        return plan;
    }

    Value monster_;
    std::vector<ListedAction> actions_;
    std::vector<Value> multiattacks_;
};

}  // namespace detail
}  // namespace beset::json
