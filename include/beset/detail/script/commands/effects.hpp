// The commands `apply`, `remove`, `damage` and `heal`.
#pragma once

#include <beset/detail/script/command_requests.hpp>
#include <beset/detail/script/keys.hpp>
#include <beset/detail/script/target_results.hpp>

namespace beset::script {

namespace detail {

/// The two sides of a value such as `end:orc`.
inline std::pair<std::string_view, std::string_view> split_at_colon(Call& call, std::string_view text,
                                                                    std::string_view form) {
    const std::size_t colon = text.find(':');
    if (colon != std::string_view::npos && colon != 0 && colon + 1 != text.size())
        return {text.substr(0, colon), text.substr(colon + 1)};
    call.fail(Errc::bad_value, {"expected ", form, ", not ", quote_input(text)});
    return std::pair{"", ""};
}

inline Clock<CreatureId> read_until(Call& call) {
    static constexpr const char* moments[] = {"start", "end"};
    const auto text = call.key("until");
    if (!text) return {};
    const auto [moment, owner_name] = split_at_colon(call, *text, "until=start:WHO or until=end:WHO");
    const bool start = call.as_enum(moment, moments, "moment") == 0;
    return start ? start_of_turn(call.as_creature(owner_name)) : end_of_turn(call.as_creature(owner_name));
}

/// `name=ABILITY:DC`.
inline std::optional<RepeatSave> read_save(Call& call, std::string_view name) {
    const auto text = call.key(name);
    if (!text) return std::nullopt;
    const auto [ability, dc] = split_at_colon(call, *text, fmt::format("{}=ABILITY:DC", name));
    return RepeatSave{static_cast<Ability>(call.as_enum(ability, call.vocabulary().abilities, "ability")),
                      call.as_number(dc, "the save's DC", 1, max_dc)};
}

inline std::optional<Stat> read_primary_stat(Call& call) {
    const auto text = call.key("stat");
    if (!text) return std::nullopt;
    std::vector<const char*> names;
    for (const StatInfo& stat : call.vocabulary().stats)
        names.push_back(stat.role == StatRole::primary ? stat.name : "");
    return static_cast<Stat>(call.as_enum(*text, names, "stat"));
}

inline ApplyRequest read_apply_request(Call& call) {
    static constexpr const char* concentrations[] = {"no", "yes", "same"};
    ApplyRequest request{read_distinct_creatures(call), call.condition(), {}};
    request.options = {.value = call.has_next() ? std::optional{call.dice("a value")} : std::nullopt,
                       .from = call.creature_key("from"),
                       .stacks = call.number_key("stacks").value_or(1),
                       .dc = call.number_key("dc"),
                       .type = read_type(call),
                       .at = read_place(call),
                       .stat = read_primary_stat(call),
                       .flags = read_instance_flags(call),
                       .until = read_until(call),
                       .rounds = call.number_key("rounds"),
                       .save = read_save(call, "save"),
                       .concentration = call.enum_key<Concentration>("concentration", concentrations, "concentration"),
                       .unless = read_save(call, "unless"),
                       .magical = call.flag("magical"),
                       .ability = call.enum_key<Ability>("ability", call.vocabulary().abilities, "ability"),
                       .skill = call.enum_key<Skill>("skill", call.vocabulary().skills, "skill"),
                       .centre = read_coordinates(call, "centre")};
    if (const auto part = call.key("without")) request.options.without = call.as_condition(*part);
    return request;
}

inline void apply_condition(Call& call) {
    const ApplyRequest request = read_apply_request(call);
    if (!call.ready()) return;
    const auto results = call.take(submit_request(call.game(), request));
    if (!results) return;
    report_any_done(call, "applied", *results);
    report_saves(call, *results);
}

inline void remove_condition(Call& call) {
    const std::vector<CreatureId> targets = read_distinct_creatures(call);
    const Key condition = call.condition();
    const Removal<CreatureId> removal{call.creature_key("from"), read_type(call), read_place(call),
                                      read_primary_stat(call), call.number_key("stacks")};
    if (!call.ready()) return;
    if (const auto results = call.take(call.game().remove_all(targets, condition, removal)))
        report_any_done(call, "done", *results);
}

inline std::optional<DamageSave> read_damage_save(Call& call) {
    static constexpr const char* outcomes[] = {"half", "none"};
    const std::optional<RepeatSave> save = read_save(call, "save");
    const auto outcome = call.key("on-save");
    if (outcome && !save) call.fail(Errc::missing_value, {"'on-save' needs save=ABILITY:DC"});
    if (!save) return std::nullopt;
    return DamageSave{save->ability, save->dc, outcome && call.as_enum(*outcome, outcomes, "value of on-save") == 1};
}

inline DamageRequest read_damage_request(Call& call) {
    DamageRequest request{read_distinct_creatures(call)};
    const std::string text = call.dice_text("an amount");
    (void)call.as_dice(text);  // An error in the amount comes before one in the keys.
    request.options = read_damage_options(call);
    request.options.save = read_damage_save(call);
    TypedDamage damage = parse_typed_damage(call, text, request.options.type);
    request.amount = damage.first.amount;
    request.options.type = damage.first.type;
    request.options.extra_damage = call.store_damage(std::move(damage.rest));
    return request;
}

inline void deal_damage(Call& call) {
    const DamageRequest request = read_damage_request(call);
    if (!call.ready()) return;
    const auto results = call.take(submit_request(call.game(), request));
    if (!results) return;
    call.reply.add("dealt", sum_amounts(*results));
    report_each_amount(call, "dealt", *results);
    report_saves(call, *results);
}

inline void heal_creatures(Call& call) {
    const std::vector<CreatureId> targets = read_distinct_creatures(call);
    const Dice amount = call.dice("an amount");
    const Healing<CreatureId> options{call.creature_key("from"), read_place(call), call.flag("temp")};
    if (!call.ready()) return;
    const auto results = call.take(call.game().heal_all(targets, amount, options));
    if (!results) return;
    call.reply.add("healed", sum_amounts(*results));
    report_each_amount(call, "healed", *results);
}

}  // namespace detail

inline void add_effect_commands(Language& language) {
    language.add({"apply", "apply WHO CONDITION [VALUE]", "Give a creature a condition.",
                  "from stacks dc type at stat FLAGS until rounds save concentration unless magical ability skill "
                  "centre without",
                  detail::apply_condition});
    language.add({"remove", "remove WHO CONDITION", "Take a condition away, or some of it.", "from type at stat stacks",
                  detail::remove_condition});
    language.add({"damage", "damage WHO AMOUNT", "Deal damage that is not an attack.",
                  "type at from magical spell crit area save on-save", detail::deal_damage});
    language.add({"heal", "heal WHO AMOUNT", "Restore health, or grant temporary health.", "from at temp",
                  detail::heal_creatures});
}

}  // namespace beset::script
