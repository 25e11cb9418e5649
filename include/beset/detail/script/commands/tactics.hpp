// The command `tactic`. The roster stores each entry as the text that follows `tactic WHO`, which holds no ids.
#pragma once

#include <fmt/format.h>

#include <beset/detail/engine/action_pipeline.hpp>
#include <beset/detail/grammar/expression_reader.hpp>
#include <beset/detail/odds/tactic_linker.hpp>
#include <beset/detail/script/attack_keys.hpp>
#include <beset/script/print.hpp>
#include <memory>

namespace beset::script::detail {

inline constexpr const char* tactic_usage =
    "tactic WHO [ACTION|clear] [self|weakest-foe|strongest-foe|weakest-ally|foes|allies]";
inline constexpr const char* tactic_keys = "ROLL when";
/// By `Targeting`.
inline constexpr const char* targeting_names[] = {"self",         "weakest-foe", "strongest-foe",
                                                  "weakest-ally", "foes",        "allies"};

/// A tactic, with all that it borrows.
struct OwningTactic {
    Tactic tactic;
    grammar::TreeBuilder test;
    std::vector<ExtraDamage> extra_damage;
};

inline Targeting read_targeting(Call& call) {
    if (!call.has_next()) return Targeting::self;
    return static_cast<Targeting>(call.as_enum(call.argument("the targets"), targeting_names, "kind of targets"));
}

inline void read_tactic_test(Call& call, OwningTactic& entry) {
    const auto text = call.key("when");
    if (!text || call.failed()) return;
    const grammar::Lexicon lexicon{call.vocabulary()};
    if (const Result<> parsed = grammar::read_expression(*text, grammar::SlotType::test, lexicon, entry.test); !parsed)
        return call.fail(parsed.error().code, {"when: ", parsed.error().message});
    entry.tactic.when = TacticTest{entry.test.nodes.front()};
    if (const OptionalError error = beset::detail::link_tactic_test(call.rules(), entry.test.nodes))
        call.fail((*error).code, {"when: ", (*error).message});
}

/// Parses `text`, an entry of the list of `actor`, under the present rules.
inline Result<std::shared_ptr<const OwningTactic>> parse_tactic(const Call& outer, CreatureId actor,
                                                                std::string_view text) {
    const ParsedLine line = parse_line(fmt::format("tactic {}", text));
    Reply reply;
    reply.error = line.error;
    Call call{outer.session, &outer.fight(), line, tactic_usage, reply};
    const auto entry = std::make_shared<OwningTactic>();
    Tactic& tactic = entry->tactic;
    tactic.action = call.argument("an action");
    const ActionId action = call.rules().find_action(std::string_view{tactic.action});
    if (action == no_id) call.fail(unknown_action(call.rules(), tactic.action));
    tactic.targets = read_targeting(call);
    tactic.request.actor = actor;
    read_roll_keys(call, tactic.request);
    read_tactic_test(call, *entry);
    if (!call.ready()) return *reply.error;
    entry->extra_damage.assign(tactic.request.extra_damage.begin(), tactic.request.extra_damage.end());
    tactic.request.extra_damage = entry->extra_damage;
    // A fight gives the creature no routine if its sheet has only an attack's arguments.
    const Routine& attacks = call.roster()[actor].attacks;
    if (!attacks.empty() && !has_damage(attacks) && beset::detail::makes_own_attack(call.rules(), action))
        beset::detail::fill_from_attack(attacks.front(), tactic.request);
    return std::shared_ptr<const OwningTactic>{entry};
}

/// The rest of the line after `action`, with its own spelling of the action, the targets and the keys.
inline std::string read_tactic_text(Call& call, std::string_view action) {
    const ActionId id = call.rules().find_action(action);
    if (id == no_id) {
        call.fail(unknown_action(call.rules(), action));
        return {};
    }
    std::string text = quote_token(call.rules().actions[id].name);
    if (const Targeting targets = read_targeting(call); targets != Targeting::self)
        text += fmt::format(" {}", targeting_names[index_of(targets)]);
    const List keys = list_keys({"", "", "", tactic_keys, {}}, call.vocabulary());
    for (const std::string& key : keys) {
        if (const auto value = call.key(key)) text += fmt::format(" {}={}", key, quote_token(std::string{*value}));
    }
    (void)call.ready();  // It names the keys that were asked for, so it must not outlive them.
    return text;
}

inline void edit_tactics(Call& call) {
    const CreatureId actor = call.creature();
    if (call.failed()) return;
    Roster::Member member = call.roster()[actor];
    if (call.has_next()) {
        const std::string_view action = call.argument("an action");
        if (same_name(action, "clear") && !call.has_next()) {
            member.tactics.clear();
        } else {
            member.tactics.push_back(read_tactic_text(call, action));
            if (!call.failed()) (void)call.take(parse_tactic(call, actor, member.tactics.back()));
        }
        if (std::ssize(member.tactics) > max_tactics)
            call.fail(Errc::limit, {"a creature can have at most ", std::to_string(max_tactics), " tactics"});
    }
    if (!call.ready()) return;
    call.reply.add("entries", member.tactics.size());
    for (const std::string& text : member.tactics)
        call.reply.text.push_back(fmt::format("{}. {}", call.reply.text.size() + 1, text));
    if (member.tactics != call.roster()[actor].tactics) call.roster().replace(actor, std::move(member));
}

}  // namespace beset::script::detail
