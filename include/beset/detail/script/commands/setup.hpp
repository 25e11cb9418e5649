// The commands `rules`, `case`, `dice`, `seed`, `choose` and `undo`.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/choice_names.hpp>
#include <beset/script/session.hpp>

namespace beset::script {

/// How many faces, and how many choices, may wait in the queue.
inline constexpr std::size_t max_queued = 100'000;

namespace detail {

inline void choose_rules(Call& call) {
    const std::string_view name = call.argument("a ruleset or a rule file");
    if (!call.ready()) return;
    const Catalogue& catalogue = call.session.language().catalogue;
    const Result<Ruleset> ruleset = call.session.open_ruleset(name);
    if (!ruleset) return call.fail(ruleset.error());
    std::optional<SessionFight> fight = call.take(catalogue.new_fight(*ruleset));
    if (!fight) return;
    if (SessionFight* old = call.session.fight()) fight->game->dice() = old->game->dice();
    call.session.replace(std::move(*fight));
}

inline void start_case(Call& call) {
    call.reply.add("title", call.argument("a title"));
    call.session.restart();
}

inline void queue_faces(Call& call, const std::vector<int>& faces) {
    ScriptedDice& dice = call.game().dice();
    if (dice.faces_left() + faces.size() > max_queued) call.fail(Errc::limit, {"at most 100000 faces can be queued"});
    if (!call.ready()) return;
    for (const int face : faces) dice.queue(face);
}

inline void queue_dice(Call& call) {
    if (call.accept("clear")) {
        if (call.ready()) call.game().dice().clear();
        return;
    }
    std::vector<int> faces;
    do {
        faces.push_back(call.number("a face", 1, Term::max_sides));
    } while (call.has_next());
    queue_faces(call, faces);
}

inline void seed_dice(Call& call) {
    const std::string_view text = call.argument("a seed");
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error != std::errc{} || end != text.data() + text.size())
        call.fail(Errc::bad_value,
                  {"a seed must be a whole number from 0 to 18446744073709551615, not ", quote_input(text)});
    if (call.ready()) call.game().dice().set_fallback(Rng{seed});
}

}  // namespace detail

/// The names in the nodes of one kind: with `Op::tell`, a ruleset's notices.
inline void list_names(const Rules& rules, Op op, List& names) {
    for (const Node& node : std::span{rules.code, rules.node_count}) {
        if (node.op == op) add_once(names, node.text);
    }
}

namespace detail {

inline const std::string* find_in(const List& names, std::string_view name) {
    for (const std::string& known : names) {
        if (same_name(known, name)) return &known;
    }
    return nullptr;
}

/// Another ruleset's choice is no error, so that one script can compare rulesets.
inline void queue_choices(Call& call) {
    List known;
    list_choice_names(call.rules(), known);
    List chosen;
    do {
        const std::string_view name = call.argument("the name of a choice");
        for (const Rules* rules : call.session.language().catalogue.rulesets()) {
            if (find_in(known, name) == nullptr) list_choice_names(*rules, known);
        }
        const std::string* found = find_in(known, name);
        if (found == nullptr) return call.fail(unknown_among(name, known, "choice"));
        chosen.push_back(*found);
    } while (call.has_next());
    const auto answer = call.key("answer");
    const bool yes = !answer || call.as_boolean(*answer, "answer");
    ScriptedDice& dice = call.game().dice();
    if (dice.choices_left() + chosen.size() > max_queued)
        call.fail(Errc::limit, {"at most 100000 choices can be queued"});
    if (!call.ready()) return;
    for (const std::string& name : chosen) dice.queue_choice(name, yes);
}

inline void undo_commands(Call& call) {
    const auto count = static_cast<std::size_t>(call.has_next() ? call.number("the count", 1, max_amount) : 1);
    if (!call.ready()) return;
    const std::size_t depth = call.session.undo_depth();
    if (depth == 0) return call.fail(Errc::wrong_time, {"there is nothing to undo"});
    if (depth < count) return call.fail(Errc::wrong_time, {fmt::format("only {} can be undone", depth)});
    List undone;
    while (undone.size() < count) undone.push_back(call.session.undo().value_or(""));
    call.reply.add("done", true);
    call.reply.add("undone", std::move(undone));
}

}  // namespace detail

inline void add_setup_commands(Language& language) {
    language.add(
        {"rules", "rules NAME|FILE", "Choose the ruleset, and forget the encounter.", "", detail::choose_rules, false});
    language.add({"case", "case TITLE", "Start a test with an empty encounter.", "", detail::start_case, false});
    language.add(
        {"dice", "dice FACE...|clear", "Queue die faces, or forget all that is queued.", "", detail::queue_dice});
    language.add({"seed", "seed N", "Roll whatever is not queued.", "", detail::seed_dice});
    language.add({"choose", "choose CHOICE...", "Queue a yes to the next choice of each name.", "answer",
                  detail::queue_choices});
    language.add(
        {"undo", "undo [COUNT]", "Take back the last command that changed the encounter.", "", detail::undo_commands});
}

}  // namespace beset::script
