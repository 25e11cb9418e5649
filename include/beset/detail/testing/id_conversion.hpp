// Converts the ids in commands and records, to compare games whose ids differ. Each `convert` maps one id.
#pragma once

#include <beset/detail/engine/host_ids.hpp>
#include <beset/detail/testing/transcript.hpp>

namespace beset::testing::detail {

template <class Id, class Convert>
auto convert_optional(const std::optional<Id>& id, Convert convert) {
    return id ? std::optional{convert(*id)} : std::nullopt;
}

template <class Id, class Convert>
auto convert_list(const std::vector<Id>& ids, Convert convert) {
    std::vector<decltype(convert(Id{}))> converted(ids.size());
    std::transform(ids.begin(), ids.end(), converted.begin(), convert);
    return converted;
}

template <class Id, class Convert>
Application<Id> convert_application(const Application<CreatureId>& from, Convert convert) {
    const Clock<Id> until{from.until.kind, from.until.kind != ClockKind::none ? convert(from.until.owner) : Id{},
                          from.until.count};
    return {from.value,   convert_optional(from.from, convert),
            from.stacks,  from.dc,
            from.type,    from.at,
            from.stat,    from.flags,
            until,        from.rounds,
            from.save,    from.concentration,
            from.unless,  from.magical,
            from.ability, from.skill,
            from.centre,  from.without};
}

template <class Id, class Convert>
BESET_COLD BasicTestCommand<Id> convert_command(const TestCommand& from, Convert convert) {
    return {from.kind,
            from.name,
            beset::detail::convert_roll<Id>(from.request, convert),
            convert_application<Id>(from.application, convert),
            from.stats,
            from.immune,
            convert_list(from.order, convert),
            convert_optional(from.toward, convert),
            from.number,
            from.choice,
            convert_list(from.group, convert),
            from.point,
            from.extra_damage,
            from.save,
            from.profile,
            from.attack};
}

/// Every record of `events`, with all its reasons in order.
template <class Id, class Convert>
BESET_COLD std::string format_records(const Rules& rules, const Log<Id>& events, Convert convert) {
    LineBuilder line{*rules.vocabulary};
    for (const Record<Id>& record : events) {
        line.add_token("|").add_token(index_of(record.what)).add_token(record.text);
        if (record.what != Happened::round_began) line.add_token(convert(record.who));
        line.add_pair("other", convert_optional(record.other, convert)).add_token(record.amount);
        line.add_token(record.rolled).add_token(record.outcome.total).add_token(record.outcome.dealt);
        line.add_token(get_name_or_dash(rules, record.condition)).add_token(index_of(record.refusal.kind));
        line.add_token(get_name_or_dash(rules, record.cause.root)).add_token(index_of(record.cause.reason));
        for (const Contribution<Id>& reason : events.reasons(record)) {
            line.add_pair(rules[reason.row->root].name, static_cast<int>(reason.standing)).add_token(reason.number);
            line.add_token(convert(reason.bearer)).add_pair("aura", convert_optional(reason.aura_bearer, convert));
        }
    }
    return line.text;
}

/// The result of `list_actions`.
template <class Id, class Convert>
BESET_COLD std::string format_actions(const Rules& rules, const Result<std::vector<LegalAction<Id>>>& actions,
                                      Convert convert) {
    if (!actions) return actions.error().message;
    LineBuilder line{*rules.vocabulary};
    for (const LegalAction<Id>& action : *actions)
        line.add_pair(action.name, static_cast<int>(action.refusal.kind))
            .add_token(convert_list(action.targets, convert));
    return line.text;
}

}  // namespace beset::testing::detail
