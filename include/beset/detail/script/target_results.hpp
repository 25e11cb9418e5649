// The results of a command for each creature that it affects: `dealt`, `dealt.WHO`, `healed.WHO` and `saved`.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/commands/verdict.hpp>
#include <unordered_map>

namespace beset::script {

using TargetResults = std::span<const TargetResult<CreatureId>>;

/// Adds `key=yes` if any of `results` is done, and otherwise `key=no` with the first one's reason.
inline void report_any_done(Call& call, const char* key, TargetResults results) {
    const auto done = std::find_if(results.begin(), results.end(), [](const Verdict& result) { return result.done(); });
    report(call, key, Result<Verdict>{Verdict{done != results.end() ? Refusal{} : results.front().refusal}});
}

inline std::int64_t sum_amounts(TargetResults results) {
    std::int64_t total = 0;
    for (const TargetResult<CreatureId>& result : results) total += result.amount;
    return total;
}

/// Adds `key.WHO` for each of `results`. It is zero for any other creature.
inline void report_each_amount(Call& call, const char* key, TargetResults results) {
    for (const TargetResult<CreatureId>& result : results)
        call.reply.add(fmt::format("{}.{}", key, call.roster().name(result.id)), result.amount,
                       list_if(results.size() > 1));
    call.reply.add_unlisted([key, &roster = call.roster()](std::string_view name) -> std::optional<Result<Value>> {
        const auto creature_name = key_after(name, key);
        if (!creature_name) return std::nullopt;
        return roster.find(*creature_name) ? Result{Value{std::int64_t{0}}} : roster.unknown(*creature_name);
    });
}

/// Adds `saved`. If no creature made a save, only expectations have it.
inline void report_saves(Call& call, TargetResults results) {
    List names;
    bool has_save = false;
    for (const TargetResult<CreatureId>& result : results) {
        has_save = has_save || result.saved.has_value();
        if (result.saved == true) names.push_back(call.roster().name(result.id));
    }
    if (has_save) return call.reply.add("saved", std::move(names));
    call.reply.add_unlisted([](std::string_view key) {
        return same_name(key, "saved") ? std::optional{Result{Value{List{}}}} : std::nullopt;
    });
}

/// The damage and the saves of the action or the roll that `actor` has just made, added to `results`: an entry for each
/// of `targets`, and for each other creature that took damage from it or made a save. Damage that others deal in
/// response is left out.
inline Game::Results collect_results(const Log<CreatureId>& log, CreatureId actor, TargetResults targets,
                                     Game::Results results = {}) {
    std::unordered_map<unsigned, std::size_t> indexes;
    for (std::size_t index = 0; index < results.size(); ++index) indexes.emplace(index_of(results[index].id), index);
    const auto get_result = [&](CreatureId creature_id) -> TargetResult<CreatureId>& {
        const auto [position, is_new] = indexes.try_emplace(index_of(creature_id), results.size());
        if (is_new) results.push_back({{}, creature_id});
        return results[position->second];
    };
    for (const TargetResult<CreatureId>& target : targets) get_result(target.id);
    for (const Record<CreatureId>& record : log) {
        const bool is_direct = record.cause.reason == Reason::command || record.cause.reason == Reason::action;
        if (record.what == Happened::saved) get_result(record.who).saved = record.amount != 0;
        if (record.what != Happened::damaged || (record.other ? *record.other != actor : !is_direct)) continue;
        int& amount = get_result(record.who).amount;
        amount = static_cast<int>(lesser<std::int64_t>(std::int64_t{amount} + record.amount, max_amount));
    }
    return results;
}

}  // namespace beset::script
