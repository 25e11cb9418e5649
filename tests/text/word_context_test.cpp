// Puts every word of the operation table in every context. A word must either change what a host can observe in one
// of the scenarios, or get a finding from `lint`, and never both.
#include <fmt/format.h>

#include <beset/json/rules.hpp>
#include <map>

#include "test.hpp"
#include "text/scenarios.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

using grammar::Form;
using grammar::FormCategory;
using grammar::Lexicon;
using grammar::SlotType;
using scenarios::Episode;
using scenarios::replace_all;
using scenarios::Setup;
using scenarios::Transcript;
using scenarios::Variant;

/// A guard, a step or an effect under test.
struct Probe {
    std::string text;
    Reads::Mask reads = 0;
    bool is_test = false;
    Op op = {};
};

/// The JSON members that define the condition `NAME`, with `$` in the position of the probe.
struct Context {
    std::string clauses;
    std::string helper = {};  ///< The clauses of a second condition, `NAME-helper`.
    Setup setup = Setup::standard;
};

/// The arguments to try in a slot that takes a token or a name. Each flag and each role is a word of its own.
std::vector<std::string> list_arguments(const Form& form, SlotType type, const Lexicon& lexicon) {
    std::vector<std::string> names;
    switch (form.op) {
        case Op::applying:
        case Op::save_against: return {"caster"};
        case Op::immune: return {"disease"};
        case Op::has_budget: return {"focus"};
        case Op::take: return {"look"};
        case Op::ally:
        case Op::sees:
        case Op::distance_to: return {"source", "other"};
        case Op::make_attack:
        case Op::retarget: return {"other"};
        default: break;
    }
    switch (type) {
        case SlotType::flag:
        case SlotType::role:
            for (const grammar::Token& token : lexicon[type]) names.emplace_back(token.name);
            return names;
        case SlotType::qualities:
            for (const grammar::Token& token : lexicon[type]) {
                if (token.op == form.op) names = {token.name};
            }
            return names;
        case SlotType::condition: return {"marker"};
        case SlotType::instance_flag: return {"fuel"};
        case SlotType::stat: return {"side"};
        case SlotType::permit: return {"speak"};
        case SlotType::budget: return {"move"};
        case SlotType::roll:
        case SlotType::rolls: return {"attack"};
        case SlotType::name: return {get_info(form.op).payload == Payload::action ? "try" : "side"};
        default: return {lexicon[type][0].name};
    }
}

/// The probe of a word whose operands must fit the scenarios; null for any other.
const char* find_special_probe(Op op) {
    switch (op) {
        case Op::can_turn: return "(can-turn(-1000) or can-turn(1000))";
        case Op::any_near: return "any-near(10, always)";
        case Op::count_near: return "count-near(10, always)";
        case Op::doing: return "doing(try, ability)";
        case Op::caused_by: return "(caused-by(try) or caused-by(ability))";
        case Op::table: return R"({"table": 2, "rows": {"row": 1, "to": 2, "do": {"tell": "inner"}}})";
        case Op::each_near: return R"({"each-near": 100, "do": {"tell": "inner"}})";
        default: return nullptr;
    }
}

/// Every amount and test but the constants, the dice, which the compiler rejects wherever they are not rolled, and
/// `typed`, whose value is that of its operand.
std::vector<Probe> list_expressions(const Lexicon& lexicon) {
    std::vector<Probe> probes;
    for (const Form& form : grammar::forms) {
        const Reads::Mask reads = get_info(form.op).reads;
        const bool has_operands = form.slot_count != 0 && form.slots().back().is_operand();
        if (!grammar::is_expression(form.op) || (reads == 0 && !has_operands) || (reads & Reads::random) != 0) continue;
        const bool is_test = form.category == FormCategory::test;
        if (form.op == Op::typed) continue;
        if (const char* text = find_special_probe(form.op)) {
            probes.push_back({text, reads, is_test, form.op});
        } else if (form.slot_count == 0) {
            probes.push_back({form.name, reads, is_test, form.op});
        } else if (!form.slots()[0].is_operand()) {
            for (const std::string& argument : list_arguments(form, form.slots()[0].type, lexicon)) {
                const char* pattern = has_operands ? "(side $)" : "$)";
                const std::string call = form.name + ((has_operands ? " " : "(") + argument);
                probes.push_back({replace_all(pattern, "$", call), reads, is_test, form.op});
            }
        } else {
            std::vector<std::string> operands;
            for (const grammar::Slot& slot : form.slots()) {
                const bool is_first_amount = std::count(operands.begin(), operands.end(), "side") == 0;
                operands.emplace_back(slot.type == SlotType::test      ? "has(marker)"
                                      : slot.type == SlotType::amounts ? "1, 2"
                                      : is_first_amount                ? "side"
                                                                       : "1");
            }
            const bool is_infix = form.is_operator() && operands.size() == 2;
            probes.push_back({is_infix ? fmt::format("({} {} {})", operands[0], form.name, operands[1])
                                       : fmt::format("({}({}))", form.name, grammar::join_list(operands, ", ")),
                              reads, is_test, form.op});
        }
    }
    return probes;
}

/// `form` as a JSON object with its required slots. `first_argument` fills the first, if that takes a token or a name.
std::string write_object(const Form& form, const std::string& first_argument) {
    std::vector<std::string> members;
    int number = form.op == Op::at_least ? 1000 : form.category == FormCategory::effect ? 3 : 2;
    for (std::size_t index = 0; index < form.slot_count; ++index) {
        const SlotType type = form.slots()[index].type;
        if (form.slots()[index].optional) continue;
        const std::string value = !form.slots()[index].is_operand() ? '"' + first_argument + '"'
                                  : grammar::is_amount(type)        ? std::to_string(number--)
                                  : type == SlotType::test          ? R"j("has(marker)")j"
                                  : type == SlotType::cases         ? R"([[], {"tell": "inner"}])"
                                                                    : R"({"tell": "inner"})";
        members.push_back(fmt::format(R"("{}": {})", form.key(index), value));
    }
    return '{' + grammar::join_list(members, ", ") + '}';
}

std::vector<Probe> list_steps(const Lexicon& lexicon) {
    std::vector<Probe> probes;
    for (const Form& form : grammar::forms) {
        // A row compiles only in a table, whose probe has one.
        if (form.category != FormCategory::step || form.op == Op::row) continue;
        if (const char* text = find_special_probe(form.op)) {
            probes.push_back({text});
        } else if (form.slot_count == 0) {
            probes.push_back({fmt::format(R"("{}")", form.name)});
        } else if (form.slots()[0].is_operand()) {
            probes.push_back({write_object(form, "")});
        } else {
            for (const std::string& argument : list_arguments(form, form.slots()[0].type, lexicon))
                probes.push_back({write_object(form, argument)});
        }
    }
    return probes;
}

/// Every effect on every kind of roll, on damage, on a stat and on a permit, where the grammar allows it.
std::vector<Probe> list_effects(const Lexicon& lexicon) {
    std::vector<Probe> probes;
    for (const Form& form : grammar::forms) {
        if (form.category != FormCategory::effect) continue;
        for (const grammar::Token& subject : lexicon[SlotType::subjects]) {
            const char* permit = form.op == Op::allow ? "speak" : "hear";
            const bool is_skipped = subject.scope == Scope::stats
                                        ? subject.value != index_of(scenarios::get_plain_stat(lexicon.vocabulary()))
                                        : subject.scope == Scope::permits && !same_name(subject.name, permit);
            if (is_skipped || !lexicon.can_apply(form.op, subject)) continue;
            const std::string object = write_object(form, subject.name);
            probes.push_back({object});
            if (subject.scope == Scope::own_rolls)
                probes.push_back({R"({"against-bearer": true, )" + object.substr(1)});
        }
    }
    return probes;
}

/// One ruleset, with the condition `pINDEX` for each probe in one context.
class ProbeRuleset {
public:
    ProbeRuleset(const Vocabulary& vocabulary, const Context& context, const std::vector<Probe>& probes)
        : setup_{context.setup}, loaded_{load(vocabulary, context, probes)} {}

    /// Empty if `lint` accepts the probe `index`.
    [[nodiscard]] std::string get_finding(std::size_t index) const {
        const auto finding = findings_.find(index);
        return finding != findings_.end() ? finding->second : "";
    }

    /// Only a probe that reads `Reads::part` has a parent.
    [[nodiscard]] bool can_run(std::size_t index, Variant variant) const {
        return variant != Variant::as_part || loaded_.rules().find(Key{fmt::format("p{}-parent", index)}) != no_id;
    }

    [[nodiscard]] Transcript run(std::size_t index, Episode episode, Variant variant) const {
        return scenarios::run_episode(loaded_, fmt::format("p{}", index), episode, variant, setup_);
    }

private:
    /// An instance accepts every input. A word that compares the tag needs one in every variant.
    static std::string write_inputs(const Vocabulary& vocabulary, Reads::Mask reads) {
        std::string tag = (reads & Reads::place) != 0 ? R"("source")" : R"("stat")";
        if ((reads & Reads::subject) != 0) {
            tag = fmt::format(R"({{"input": "stat", "default": "{}"}})",
                              vocabulary.stats[index_of(scenarios::get_tagged_stat(vocabulary))].name);
        } else if ((reads & Reads::place) != 0 && vocabulary.places.size() > 1) {
            tag = fmt::format(R"({{"input": "place", "default": "{}"}})", vocabulary.places.back());
        }
        std::string clauses = R"("stacks": 9, "accepts": ["source", "number", "dc", "fuel", )" + tag + "], ";
        if ((reads & Reads::instance_scratch) != 0)
            clauses += R"("also": {"hooks": {"on": "onset", "priority": -1, "do": {"set-scratch": "value"}}}, )";
        return clauses;
    }

    LoadedRules load(const Vocabulary& vocabulary, const Context& context, const std::vector<Probe>& probes) {
        std::string conditions;
        for (std::size_t index = 0; index < probes.size(); ++index) {
            const Probe& probe = probes[index];
            std::string members = R"("NAME": {)" + write_inputs(vocabulary, probe.reads) + context.clauses + "},";
            if (!context.helper.empty()) members += R"("NAME-helper": {)" + context.helper + "},";
            if (context.clauses.find(R"("entered")") != std::string::npos) {
                members += R"("NAME-zone": {)" + write_inputs(vocabulary, probe.reads & ~Reads::instance_scratch) +
                           R"("zone": {"gives": "NAME", "within": 5, "value": "value", "dc": "dc"}},)";
            }
            if ((probe.reads & Reads::part) != 0) members += R"("NAME-parent": {"stacks": 9, "includes": "NAME"},)";
            conditions += replace_all(replace_all(members, "NAME", fmt::format("p{}", index)), "$", probe.text);
        }
        conditions.pop_back();
        std::vector<std::string> warnings;
        Result<LoadedRules> loaded = json::parse_rules(
            scenarios::make_rule_file(vocabulary, conditions), "probes.json",
            {.systems = scenarios::get_systems(), .natives = scenarios::get_natives(vocabulary)}, &warnings);
        if (!loaded) FAIL(loaded.error().message);
        for (const std::string& warning : warnings) {
            constexpr std::string_view prefix = "conditions.p";
            const std::size_t start = warning.find(prefix);
            // The last step of a step's context only makes locals and the running count observable.
            if (start == std::string::npos || warning.find("[1].amount") != std::string::npos) continue;
            const std::string suffix = warning.substr(start + prefix.size());
            std::size_t digit_count = 0;
            const std::size_t index = std::stoul(suffix, &digit_count);
            if (suffix.compare(digit_count, 5, "-zone") != 0) findings_[index] = warning;
        }
        return *std::move(loaded);
    }

    Setup setup_;
    std::map<std::size_t, std::string> findings_;
    LoadedRules loaded_;
};

/// What earlier checks found, which saves runs in later ones.
struct RunHints {
    /// By the text of a probe, the run in which it last had an effect. That run is tried first.
    std::map<std::string, std::pair<Episode, Variant>> effective_runs;
    /// By the clauses of a context, a bit for each episode that reaches it. The other episodes are not tried.
    std::map<std::string, unsigned> reaching_episodes;
};

/// Compares the probes of one context with two controls: one that does nothing, and one that always has an effect.
class ContextChecker {
public:
    /// The controls follow `probes`.
    ContextChecker(const Vocabulary& vocabulary, const Context& context, std::vector<Probe> probes,
                   const char* inactive_control, const char* active_control, RunHints& hints)
        : hints_{hints},
          inactive_index_{probes.size()},
          rules_{vocabulary, context, add_controls(std::move(probes), inactive_control, active_control)} {
        unsigned& episodes = hints.reaching_episodes.try_emplace(context.clauses + context.helper, ~0U).first->second;
        for (unsigned episode = 0; episode < scenarios::episode_count; ++episode) {
            if (!has_bit(episodes, episode)) continue;
            Run rich{static_cast<Episode>(episode), Variant::rich};
            REQUIRE(get_inactive(rich).error == "");
            if (get_inactive(rich) != rules_.run(inactive_index_ + 1, rich.episode, rich.variant))
                runs_.push_back(rich);
            else
                episodes &= ~(1U << episode);
        }
        REQUIRE(!runs_.empty());
        const std::size_t episode_count = runs_.size();
        for (unsigned variant = 1; variant < scenarios::variant_count; ++variant) {
            for (std::size_t index = 0; index < episode_count; ++index)
                runs_.push_back({runs_[index].episode, static_cast<Variant>(variant)});
        }
    }

    [[nodiscard]] std::string get_finding(std::size_t index) const { return rules_.get_finding(index); }

    /// Whether the probe `index`, which is `text`, differs from the inactive control in some run.
    [[nodiscard]] bool has_effect(std::size_t index, const std::string& text) {
        auto& [episode, variant] = hints_.effective_runs[text];
        std::vector<Run*> order;
        for (Run& run : runs_) order.push_back(&run);
        const auto get_rank = [hint = std::pair{episode, variant}](Run* run) {
            return std::tuple{run->variant != hint.second, run->episode != hint.first, run};
        };
        std::sort(order.begin(), order.end(),
                  [&](Run* first, Run* second) { return get_rank(first) < get_rank(second); });
        for (Run* run : order) {
            if (!is_effective(rules_, index, *run)) continue;
            episode = run->episode;
            variant = run->variant;
            return true;
        }
        return false;
    }

    /// The same for the only probe of other `rules` with the same context.
    [[nodiscard]] bool has_effect(const ProbeRuleset& rules) {
        return std::any_of(runs_.begin(), runs_.end(), [&](Run& run) { return is_effective(rules, 0, run); });
    }

    /// Whether it equals the active control in every run.
    [[nodiscard]] bool is_always_active(std::size_t index) const {
        return std::all_of(runs_.begin(), runs_.end(), [&](const Run& run) {
            return !rules_.can_run(index, run.variant) || rules_.run(index, run.episode, run.variant) ==
                                                              rules_.run(inactive_index_ + 1, run.episode, run.variant);
        });
    }

private:
    struct Run {
        Episode episode;
        Variant variant;
        std::optional<Transcript> inactive = {};
    };

    static std::vector<Probe> add_controls(std::vector<Probe> probes, const char* inactive, const char* active) {
        probes.push_back({inactive, Reads::part});
        probes.push_back({active, Reads::part});
        return probes;
    }

    const Transcript& get_inactive(Run& run) const {
        if (!run.inactive) run.inactive = rules_.run(inactive_index_, run.episode, run.variant);
        return *run.inactive;
    }

    bool is_effective(const ProbeRuleset& rules, std::size_t index, Run& run) const {
        return rules.can_run(index, run.variant) && rules.run(index, run.episode, run.variant) != get_inactive(run);
    }

    RunHints& hints_;
    std::size_t inactive_index_;
    ProbeRuleset rules_;
    std::vector<Run> runs_;  ///< Of the episodes that reach the context.
};

/// For each expression, a guard that is true when it differs from its value in a hook that is supplied nothing.
std::vector<Probe> make_guards(const Vocabulary& vocabulary) {
    std::vector<Probe> guards = list_expressions(Lexicon{vocabulary});
    std::vector<Probe> amounts = guards;
    for (Probe& amount : amounts) {
        if (amount.is_test) amount.text = "if(" + amount.text + ", 1, 0)";
    }
    const ProbeRuleset rules{
        vocabulary, {R"("hooks": {"on": "revived", "do": {"tell": "value", "amount": "$"}})"}, amounts};
    for (std::size_t index = 0; index < guards.size(); ++index) {
        const Transcript transcript = rules.run(index, Episode::death, Variant::plain);
        CAPTURE(guards[index].text, transcript.error);
        REQUIRE(!transcript.notice_amounts.empty());
        const int value = transcript.notice_amounts[0];
        std::string& text = guards[index].text;
        text = guards[index].is_test ? (value != 0 ? "not " : "") + text : fmt::format("{} != {}", text, value);
    }
    return guards;
}

void check_guards(const Vocabulary& vocabulary, const Context& context, const std::vector<Probe>& guards,
                  RunHints& hints) {
    CAPTURE(vocabulary.system, context.clauses, context.helper);
    ContextChecker checker{vocabulary, context, guards, "never", "always", hints};
    const auto reads_instance = [](const Probe& guard) {
        return (guard.reads & (Reads::instance | Reads::source | Reads::part)) != 0;
    };
    // The scenarios apply by a command, and give the instance its origin level only afterwards.
    const bool is_during_application = context.clauses.starts_with(R"("only-if")") ||
                                       context.clauses.starts_with(R"("lasts": {"rounds")") ||
                                       context.clauses.starts_with(R"("hooks": {"on": "onset")");
    std::string union_guard = "never";
    for (std::size_t index = 0; index < guards.size(); ++index) {
        if (is_during_application && guards[index].op == Op::origin_level) continue;
        if (checker.get_finding(index).empty()) {
            CAPTURE(guards[index].text);
            CHECK(checker.has_effect(index, guards[index].text));
        } else if (!reads_instance(guards[index])) {
            union_guard += " or " + guards[index].text;
        }
    }
    // A word that does not read its instance has one value wherever it is not supplied, so one run covers them all.
    const bool is_union_false = !checker.has_effect(ProbeRuleset{vocabulary, context, {{union_guard}}});
    for (std::size_t index = 0; index < guards.size(); ++index) {
        const std::string finding = checker.get_finding(index);
        if (finding.empty() || (is_union_false && !reads_instance(guards[index]))) continue;
        CAPTURE(guards[index].text, finding);
        const bool is_constant = !checker.has_effect(index, guards[index].text) || checker.is_always_active(index);
        CHECK(is_constant);
    }
}

void check_effectiveness(const Vocabulary& vocabulary, const Context& context, const std::vector<Probe>& probes,
                         const char* inactive_control, const char* active_control) {
    CAPTURE(vocabulary.system, context.clauses);
    RunHints hints;
    ContextChecker checker{vocabulary, context, probes, inactive_control, active_control, hints};
    const auto is_effective = [&](std::size_t index) {
        const std::string finding = checker.get_finding(index);
        return finding.empty() || finding.find("acts as") != std::string::npos;
    };
    // One run covers all the probes that should do nothing. They are run one by one only to name a failure.
    std::vector<std::string> inactive_texts;
    for (std::size_t index = 0; index < probes.size(); ++index) {
        if (!is_effective(index)) inactive_texts.push_back(probes[index].text);
    }
    const Probe union_probe{'[' + grammar::join_list(inactive_texts, ", ") + ']'};
    const bool is_union_active =
        !inactive_texts.empty() && checker.has_effect(ProbeRuleset{vocabulary, context, {union_probe}});
    CHECK(!is_union_active);
    for (std::size_t index = 0; index < probes.size(); ++index) {
        if (!is_effective(index) && !is_union_active) continue;
        CAPTURE(probes[index].text, checker.get_finding(index));
        CHECK(checker.has_effect(index, probes[index].text) == is_effective(index));
    }
}

Context make_hook_context(const char* event) {
    return {fmt::format(R"("hooks": {{"on": "{}", "when": "$", "do": {{"tell": "ran"}}}})", event)};
}

Context make_watcher_context(const char* event) {
    return {fmt::format(R"("hooks": {{"on": "{}", "within": 100, "when": "$", "do": {{"tell": "ran"}}}})", event), "",
            Setup::watcher};
}

Context make_effect_context(const std::string& effect) { return {R"("effects": {)" + effect + R"(, "when": "$"})"}; }

/// The contexts that are not hooks.
std::vector<Context> list_query_contexts(const Vocabulary& vocabulary) {
    const auto modify_stat = [&](Stat stat) {
        return make_effect_context(fmt::format(R"("modify": "{}", "by": -2)", vocabulary.stats[index_of(stat)].name));
    };
    const auto make_action = [&](const char* key, const char* clauses) {
        return Context{fmt::format(R"("traits": "relentless", "effects": {{"allow": ["action", "move"]}}, )"
                                   R"("{}": {{"try": {{"anytime": true, {}, {}}}}})",
                                   key, scenarios::write_defaults(vocabulary), clauses)};
    };
    return {
        make_effect_context(R"("modify": "attack", "by": 1)"),
        make_effect_context(R"("modify": "attack", "by": 1, "against-bearer": true)"),
        make_effect_context(R"("modify": "damage-dealt", "by": 1)"),
        make_effect_context(R"("modify": "damage-taken", "by": 1)"),
        modify_stat(scenarios::get_tagged_stat(vocabulary)),
        modify_stat(scenarios::get_plain_stat(vocabulary)),
        make_effect_context(R"("forbid": "action")"),
        make_effect_context(R"("forbid": "see")"),
        make_effect_context(R"("forbid": "hear")"),
        {R"j("only-if": "not ($)")j"},
        {R"j("lasts-while": "not ($)")j"},
        {R"j("lasts": {"rounds": "if($, 1, 1000)"})j"},
        {R"("summary": "The helper is derived from it.")", R"j("derived": "has(NAME) and ($)")j"},
        {R"("includes": {"condition": "NAME-helper", "when": "$"})",
         R"("effects": {"modify": "attack", "by": 1, "against-bearer": true})"},
        make_action("offers", R"("when": "$", "does": {"tell": "ran"})"),
        make_action("offers", R"j("demands": {"that": "not ($)", "reason": "no"})j"),
        make_action("offers", R"j("spends": {"budget": "move", "amount": "if($, 2, 1)"})j"),
        make_action("offers", R"("does": {"if": "$", "then": {"tell": "ran"}})"),
        make_action("offers",
                    R"("makes": {"roll": "attack", "unless": "dead"}, "does": {"if": "$", "then": {"tell": "ran"}})"),
        make_action("invites", R"("does": {"if": "$", "then": {"tell": "ran"}})")};
}

const Vocabulary& get_first_system() { return *scenarios::get_systems()[0]; }

bool is_supported(const Vocabulary& vocabulary, const Probe& probe) {
    const std::span<const Op> ignored = vocabulary.usage.ignored_ops;
    return std::count(ignored.begin(), ignored.end(), probe.op) == 0 &&
           ((probe.reads & Reads::place) == 0 || vocabulary.places.size() > 1);
}

/// Whether `probe` reads only a sheet or conditions, which no event supplies or withholds.
bool reads_only_creature(const Probe& probe) {
    constexpr Reads::Mask creature_values = Reads::sheet | Reads::stat_effects | Reads::conditions;
    return (probe.reads & creature_values) != 0 && (probe.reads & ~(creature_values | Reads::turn)) == 0;
}

/// The first system has every context, and the others only the events of their own.
std::vector<const char*> list_events(const Vocabulary& vocabulary) {
    std::vector<const char*> events{vocabulary.events.begin(), vocabulary.events.end()};
    if (&vocabulary == &get_first_system())
        events.insert(events.end(), std::begin(engine_event_names), std::end(engine_event_names));
    return events;
}

}  // namespace

TEST_CASE("Every amount, test and flag varies in every context, or is constant and gets a finding") {
    RunHints hints;
    for (const Vocabulary* vocabulary : scenarios::get_systems()) {
        std::vector<Probe> guards = make_guards(*vocabulary);
        for (const char* event : vocabulary->events) check_guards(*vocabulary, make_hook_context(event), guards, hints);
        // An operator reads nothing but its operands, so the contexts above are enough for it.
        std::erase_if(guards, [](const Probe& guard) { return guard.reads == 0; });
        if (vocabulary != &get_first_system()) {
            check_guards(*vocabulary, make_hook_context("rolled"), guards, hints);
            // The contexts of the engine are alike in every system, so they are repeated only for the other words.
            std::erase_if(guards, [&](const Probe& guard) {
                return is_supported(get_first_system(), guard) || !is_supported(*vocabulary, guard);
            });
        }
        for (const char* event : engine_event_names) {
            std::vector<Probe> event_guards = guards;
            std::erase_if(event_guards, reads_only_creature);
            // Lint does not know that a save has no damage, and in d20 no fumble.
            if (same_name(event, "forced-save"))
                std::erase_if(event_guards, [](const Probe& guard) {
                    return guard.op == Op::has_damage || guard.op == Op::deals_damage || guard.op == Op::fumble;
                });
            check_guards(*vocabulary, make_hook_context(event), event_guards, hints);
        }
        for (const Context& context : list_query_contexts(*vocabulary)) {
            // Every change evaluates every `derived` test of a ruleset, so those are divided among small rulesets.
            const std::size_t batch_size = context.helper.starts_with(R"("derived")") ? 24 : guards.size();
            for (std::size_t first = 0; first < guards.size(); first += batch_size) {
                const auto batch = std::span{guards}.subspan(first, std::min(batch_size, guards.size() - first));
                check_guards(*vocabulary, context, {batch.begin(), batch.end()}, hints);
            }
        }
    }
}

TEST_CASE("A hook that watches another creature has that creature and the values of its event, and nothing else") {
    const Vocabulary& vocabulary = get_first_system();
    std::vector<Probe> guards = make_guards(vocabulary);
    // The words that read only the bearer are as in any other hook.
    std::erase_if(guards, [](const Probe& guard) {
        constexpr Reads::Mask bearer_values = Reads::own_state | Reads::source | Reads::turn | Reads::part;
        return (guard.reads & bearer_values) != 0 || guard.reads == 0;
    });
    RunHints hints;
    for (const char* event : {"attacked", "before-move", "turn-start"})
        check_guards(vocabulary, make_watcher_context(event), guards, hints);
}

TEST_CASE("Every event that is not a condition's own can be watched") {
    for (const Vocabulary* vocabulary : scenarios::get_systems()) {
        const Lexicon lexicon{*vocabulary};
        std::vector<Probe> probes;
        for (const char* name : list_events(*vocabulary)) {
            const auto event = static_cast<Event>(lexicon.find(SlotType::event, name)->value);
            if (get_info(event, *vocabulary).kind != EventKind::own)
                probes.push_back({fmt::format(R"({{"on": "{}", "within": 100, "do": {{"tell": "ran"}}}})", name)});
        }
        if (probes.empty()) continue;
        check_effectiveness(*vocabulary, {R"("hooks": $)", "", Setup::watcher}, probes, "[]",
                            R"({"on": "onset", "do": {"tell": "ran"}})");
    }
}

TEST_CASE("Every step has an effect in every hook and action, or has none and gets a finding") {
    const std::string steps = R"([{"ask": "once", "yes": $}, {"tell": "state", "amount": "scratch + x"}])";
    for (const Vocabulary* vocabulary : scenarios::get_systems()) {
        std::vector<Context> contexts{{R"("offers": {"try": {"does": )" + steps + "}}"},
                                      {R"("offers": {"try": {"makes": "attack", "does": )" + steps + "}}"}};
        for (const char* event : list_events(*vocabulary))
            contexts.push_back({fmt::format(R"("hooks": {{"on": "{}", "do": {}}})", event, steps)});
        for (Context& context : contexts) context.setup = Setup::repeat_save;
        const std::vector<Probe> probes = list_steps(Lexicon{*vocabulary});
        for (const Context& context : contexts)
            check_effectiveness(*vocabulary, context, probes, "[]", R"({"tell": "ran"})");
    }
}

TEST_CASE("Every effect changes each kind of subject, or does not and gets a finding") {
    for (const Vocabulary* vocabulary : scenarios::get_systems()) {
        check_effectiveness(*vocabulary, {R"("effects": $)"}, list_effects(Lexicon{*vocabulary}), "[]",
                            R"([{"modify": ["attack", "damage-taken"], "by": 1}, {"forbid": "hear"}])");
    }
}

TEST_CASE("A stat that its system reads without effects, or without another creature, does not change play that way") {
    for (const Vocabulary* vocabulary : scenarios::get_systems()) {
        const SystemUsage& usage = vocabulary->usage;
        std::vector<Probe> probes;
        for (unsigned index = 0; index < vocabulary->stats.size(); ++index) {
            if (has_bit(usage.roll_stats | usage.damage_stats, index)) continue;
            const char* guard = has_bit(usage.unmodified_stats, index) ? "always" : "other-is-source";
            probes.push_back(
                {fmt::format(R"({{"modify": "{}", "by": 2, "when": "{}"}})", vocabulary->stats[index].name, guard)});
        }
        check_effectiveness(*vocabulary, {R"("effects": $)"}, probes, "[]",
                            R"({"modify": ["attack", "damage-taken"], "by": 1})");
    }
}

}  // namespace BESET_TEST_FILE
