#include <beset/json/rule_writer.hpp>
#include <beset/rulesets/abilities.hpp>

#include "json/rule_text.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

/// The findings of a file that extends `base`. If there are several, the last is on a line of its own.
std::string lint_body(const std::string& body, const std::string& base = "modular5e") {
    std::vector<std::string> warnings;
    (void)require_loaded(parse_extension(body, base, &warnings));
    return grammar::join_list(warnings, "\n");
}

std::vector<std::string> lint_file(const std::string& path) {
    std::vector<std::string> warnings;
    (void)require_loaded(json::load_rules(BESET_SOURCE_DIR "/" + path, make_shipped_library(), &warnings));
    return warnings;
}

struct LintCase {
    const char* clauses;
    const char* message = "";
    const char* base = "modular5e";
};

/// Each case must get one finding, which contains its message.
void check_findings(std::initializer_list<LintCase> cases) {
    for (const LintCase& lint_case : cases) {
        const std::string findings = lint_body(define_condition_c(lint_case.clauses), lint_case.base);
        CAPTURE(lint_case.clauses, findings);
        CHECK_THAT(findings, contains(lint_case.message));
        CHECK(findings.find('\n') == std::string::npos);
    }
}

/// A body with the definition `c` among `key`, and entries for it to name.
std::string make_ability_body(const std::string& key, const std::string& clauses) {
    std::string body = R"j(
      "declare": {"focus": {"kind": "budget"}, "lit": "instance-flag"},
      "features": {"tough": {"effects": {"modify": "ac", "by": 1}} $features},
      "conditions": {"warded": {"accepts": "lit", "effects": {"modify": "ac", "by": "value"}},
                     "glowing": {"aura": {"gives": "prone", "within": 5}} $conditions},
      "actions": {"strike": {"is-trait": true, "makes": "attack", "spends": "focus"},
                  "smash": {"like": "strike", "demands": {"that": "other-in-sight", "reason": "no"}},
                  "blink": {"does": "teleport"} $actions})j";
    for (const std::string section : {"features", "conditions", "actions"})
        body.replace(body.find('$' + section), section.size() + 1, section == key ? R"(, "c": {)" + clauses + '}' : "");
    return body;
}

enum class Severity : std::uint8_t { error, advice };

/// Each case, defined among `key`, must get one finding of `severity`, which contains its message.
void check_ability_findings(const std::string& key, Severity severity, std::initializer_list<LintCase> cases) {
    for (const LintCase& lint_case : cases) {
        CAPTURE(lint_case.clauses);
        const LoadedRules loaded = require_loaded(parse_extension(make_ability_body(key, lint_case.clauses)));
        std::vector<std::string> messages;
        for (const Warning& warning : lint(loaded.rules(), *loaded.rules().code)) {
            messages.push_back(warning.message);
            CHECK(warning.is_advice == (severity == Severity::advice));
        }
        CHECK_THAT(grammar::join_list(messages, "\n"), contains(lint_case.message));
        CHECK(messages.size() == 1);
    }
}

}  // namespace

TEST_CASE("The pack gets no finding over any d20 ruleset, as a whole or as its unlinked layers") {
    for (const char* name : {"srd51", "srd52", "house5e", "modular5e"}) {
        const LoadedRules loaded = require_loaded(abilities::lay_over(get_shipped_rules(name)));
        std::vector<const Node*> layers{std::begin(abilities::layers), std::end(abilities::layers)};
        layers.push_back(loaded.rules().code);
        std::vector<std::string> messages;
        for (const Node* layer : layers) {
            for (const Warning& warning : lint(loaded.rules(), *layer)) messages.push_back(warning.message);
        }
        CAPTURE(name);
        CHECK(messages == std::vector<std::string>{});
    }
}

TEST_CASE("A file of version 2 loads with advice, and not with a finding that is certain") {
    const auto parse = [](const std::string& clauses, std::vector<std::string>& warnings) {
        return json::parse_rules(R"({"version": 2, "extends": "srd52", )" + define_condition_c(clauses) + '}', "f.json",
                                 make_shipped_library(), &warnings);
    };
    std::vector<std::string> warnings;
    const LoadedRules loaded = require_loaded(parse(R"("uses": 1)", warnings));
    CHECK(warnings.size() == 1);
    CHECK_THAT(json::write_rules(loaded.rules()), contains(R"("version": 2)"));
    CHECK_THAT(get_error_message(parse(R"("uses": 0)", warnings)), contains("less than 1 use"));
}

TEST_CASE("The shipped rulesets and the example get no finding") {
    for (const Rules* rules : make_shipped_library().rulesets) {
        std::vector<std::string> warnings;
        (void)require_loaded(
            json::parse_rules(json::write_rules(*rules), rules->name, make_shipped_library(), &warnings));
        CHECK(warnings == std::vector<std::string>{});
        CHECK(lint(*rules, *rules->code).size() == warnings.size());
    }
    CHECK(lint_file("examples/homebrew/winter.json") == std::vector<std::string>{});
}

TEST_CASE("A finding names the location, the condition and the cause") {
    const std::vector<std::string> expected{
        "lint.json:6:30: conditions.inspired.inflicts: blessed needs a value, and inspired has none to pass on",
        "lint.json:7:30: conditions.withered.includes: 'restack' in the long-rest hook of exhaustion acts on withered",
        "conditions.feverish.hooks.do: 'restack' does nothing: the condition's stacks go up to 1",
        "conditions.fireproof.effects: an effect on 'resist' does not change play",
        "conditions.fireproof.effects.by: 'type(fire)' is a damage type, where a number is expected",
        "conditions.sluggish.hooks.do: 'spend' does nothing in a hook on turn-opening: the budget refills"};
    const std::vector<std::string> actual = lint_file("tests/cases/faults/lint.json");
    REQUIRE(actual.size() == expected.size());
    for (std::size_t index = 0; index < expected.size(); ++index) CHECK_THAT(actual[index], contains(expected[index]));
}

TEST_CASE("A warning about C++ definitions names their entry") {
    const LoadedRules loaded =
        require_loaded(parse_extension(define_condition_c(R"("hooks": {"on": "day", "do": "cancel"})")));
    const std::vector<Warning> warnings = lint(loaded.rules(), *loaded.rules().code);
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].node->op == Op::cancel);
    CHECK(std::string{warnings[0].entry_name} == "c");
}

TEST_CASE("Lint skips entries of an earlier layer that name a condition that a later layer dropped") {
    const LoadedRules loaded = require_loaded(parse_extension(R"("drop": ["fallen", "has-fallen"])", "modular5e"));
    std::vector<std::string> names;
    for (const Warning& warning : lint(loaded.rules(), *get_shipped_rules("modular5e").code))
        names.emplace_back(warning.entry_name);
    // Only the dropped conditions referred to them.
    CHECK(names == std::vector<std::string>{"effect", "tribute-to-ally"});
}

TEST_CASE("Lint finds words that their context does not supply") {
    check_findings({
        {R"("hooks": {"on": "turn-end", "do": {"heal": "amount"}})",
         "'amount' is constant here: a hook on turn-end has no amount"},
        {R"("hooks": {"on": "turn-end", "with": "fire", "do": "end"})", "a hook on turn-end has no damage type"},
        {R"("hooks": {"on": "turn-end", "do": [{"if": "success", "then": "end"}, {"roll": "save"}]})",
         "has no roll result at this point"},
        {R"("hooks": {"on": "day", "do": {"ask": "a", "yes": {"roll": "save"}, "no": {"heal": "total"}}})",
         "has no roll result at this point"},
        {R"("hooks": {"on": "turn-end", "do": {"let": "x", "be": "x + 1"}})", "'x' is always 0 here"},
        {R"("hooks": {"on": "turn-end", "do": {"as": "other", "do": "die"}})",
         "a hook on turn-end has no other creature"},
        {R"("hooks": {"on": "day", "do": {"apply": "charmed", "from": "other"}})", "do.from: 'other' is nobody here"},
        {R"("hooks": {"on": "day", "do": {"heal": "scratch"}})", "no \"set-scratch\" step sets it"},
        {R"("hooks": {"on": "day", "do": {"harm": 1, "type": "tag"}})", "does not take a type, a place, a stat"},
        {R"j("hooks": {"on": "before-apply", "when": "applying(failures)", "do": "cancel"})j",
         "an internal condition raises no before-apply"},
        {R"("hooks": {"on": "rolled", "do": {"heal": "raises"}})", "'raises' has no meaning in the d20 system"},
        {R"j("effects": {"zero": "speed", "when": "within(5)"})j", "an effect on speed has no distance", "srd52"},
        {R"("effects": {"forbid": "speak", "when": "other-is-source"})", "an effect on speak has no other creature"},
        {R"j("includes": {"condition": "slowed", "when": "within(5)"})j", "the situation of slowed has no distance"},
        {R"("lasts-while": "not ranged")", "\"lasts-while\" never has that flag"},
        {R"("derived": "stacks == 1")", "\"derived\" has none"},
        {R"("everyone": true, "effects": {"modify": "ac", "by": "stacks"})",
         "a rule or an action for everyone has none"},
        {R"("offers": {"a": {"makes": "attack", "when": "success"}})", "a check of an action has no roll result"},
    });
}

TEST_CASE("Lint finds words of the wrong type") {
    check_findings({
        {R"j("hooks": {"on": "day", "do": {"harm": 1, "type": "ability(dex)"}})j",
         "'ability(dex)' is an ability, where a damage type is expected"},
        {R"j("hooks": {"on": "day", "do": {"roll": "save", "ability": "if(flying, dex, stat(str))"}})j",
         "'str' is a number, where an ability is expected"},
        {R"j("hooks": {"on": "day", "do": {"apply": "burning", "value": 1, "tag": "skill(stealth)"}})j",
         "is a skill, where a damage type is expected"},
        {R"j("effects": {"modify": "attack", "by": "1 + ability(dex)"})j", "is an ability, where a number is expected"},
        {R"j("effects": {"advantage": "save", "when": "ability == type(fire)"})j", "where an ability is expected"},
        {R"("takes": "place", "hooks": {"on": "day", "do": {"harm": 1, "type": "tag"}})",
         "'tag' is a place, where a damage type is expected", "kronorus"},
        {R"("takes": "dice", "hooks": {"on": "turn-end", "do": {"harm": "max(2, value) + 1"}})", "the value is dice"},
    });
}

TEST_CASE("Lint finds steps that can have no effect") {
    check_findings({
        {R"("hooks": {"on": "damaged", "do": "cancel"})",
         "f.json:2:55: conditions.c.hooks.do: 'cancel' does nothing in a hook on damaged; it needs a hook on "
         "before-apply"},
        {R"("hooks": {"on": "before-roll", "do": {"set-amount": 1}})", "'set-amount' does nothing"},
        {R"("hooks": {"on": "rolled", "do": {"boost": 1}})", "it needs a hook on before-roll"},
        {R"("hooks": {"on": "before-damage", "do": "postpone"})", "'postpone' acts as 'cancel'"},
        {R"("hooks": {"on": "before-damage", "do": ["cancel", {"set-amount": 1}]})", "does nothing after 'cancel'"},
        {R"("stacks": 3, "hooks": {"on": "day", "do": ["end", {"restack": 1}]})", "does nothing after 'end'"},
        {R"("hooks": {"on": "removed", "do": "end"})", "the instance's only stack is gone"},
        {R"("hooks": {"on": "died", "do": {"heal": 5}})", "the bearer is dead"},
        {R"("hooks": {"on": "day", "do": {"harm": -2}})", "with an amount of less than 1"},
        {R"("hooks": {"on": "day", "do": {"let": "x", "be": "1d6"}})", "no step reads that local"},
        {R"("hooks": {"on": "day", "do": {"pick": "1d2", "among": ["end", "die", "refill"]}})",
         "among[2]: this never runs: '1d2' is never 3"},
        {R"("hooks": {"on": "day", "do": {"table": "2d6", "rows": {"row": 0, "to": 1, "do": "end"}}})",
         "rows: this never runs: '2d6' is never in its range"},
        {R"("hooks": {"on": "day", "do": {"table": "2d6", "rows": {"row": 13, "to": 20, "do": "end"}}})",
         "rows: this never runs: '2d6' is never in its range"},
        {R"("hooks": {"on": "day", "do": {"table": "2d6", "rows": {"row": 2, "to": 2, "do": {"harm": -2}}}})",
         "with an amount of less than 1"},
        {R"("hooks": {"on": "day", "do": {"roll": "save", "as-asked": true}})", "does nothing outside an action"},
        {R"("hooks": {"on": "day", "do": {"heal": "level / 0"}})", "this divides by 0"},
        {R"("hooks": {"on": "day", "do": {"remove": "bloodied"}})", "bloodied can never be applied"},
        {R"("hooks": {"on": "turn-end", "do": {"if": "hp > 5 and hp < 6", "then": "end"}})", "\"then\" never runs"},
        {R"("offers": {"a": {"does": {"report": true, "raises": 0}}})", "unless an action has made a roll"},
    });
}

TEST_CASE("Lint finds steps that the condition's own clauses, or the range of an argument, rule out") {
    check_findings({
        {R"("includes": "prone", "hooks": {"on": "turn-end", "do": {"remove": "prone"}})",
         "which this condition includes"},
        {R"("immune-to": "prone", "hooks": {"on": "turn-end", "do": {"apply": "prone"}})", "gives immunity to prone"},
        {R"("hooks": {"on": "turn-end", "do": {"table": "1d20", "rows": []}})", "does nothing with no rows"},
        {R"("hooks": {"on": "day", "do": {"pick": "food", "among": [{"harm": 1}, {"harm": 2}, {"harm": 3}]}})",
         "is never 3; its values count from 0"},
        {R"json("hooks": {"on": "day", "do": {"harm": 1, "type": "arg(food)"}})json",
         "where a damage type is expected"},
        {R"json("hooks": {"on": "damaged", "when": "with(fire) and with(cold)", "do": "end"})json",
         "cannot all be true"},
        {R"("takes": "fuel")", "a flag is always optional"},
    });
}

TEST_CASE("Lint finds applications that lack an input") {
    check_findings({
        {R"("hooks": {"on": "turn-end", "do": {"apply": "bleeding"}})", "bleeding needs \"value\""},
        {R"("hooks": {"on": "turn-end", "do": {"apply": "charmed"}})", "charmed needs \"from\""},
        {R"("hooks": {"on": "turn-end", "do": {"apply": "prone", "value": 2}})", "prone has no use for a value"},
        {R"("hooks": {"on": "turn-end", "do": {"apply": "prone", "stacks": 2}})", "stacks of prone go up to only 1"},
        {R"("hooks": {"on": "turn-end", "do": {"apply": "prone", "stacks": 0}})", "less than 1 stack"},
        {R"("inflicts": "charmed")", "charmed needs a source, and c has none to pass on"},
        {R"("inflicts": "bloodied")", "bloodied can never be applied"},
        {R"("takes": "source", "inflicts": "drained")", "drained needs a tag", "kronorus"},
        {R"("lasts": {"rounds": 0})", "the condition never expires"},
    });
}

TEST_CASE("Lint finds hooks that never run, and hooks that never stop") {
    check_findings({
        {R"("hooks": {"on": "turn-end", "do": []})", "this hook has no steps"},
        {R"("hooks": {"on": "day", "when": "dead", "do": "end"})", "the dead run no hooks but died"},
        {R"("lasts-while": "dead", "hooks": {"on": "day", "do": "end"})", "lasts only while 'dead', and the dead"},
        {R"("lasts-while": "not dead", "hooks": {"on": "died", "do": {"tell": "a"}})", "lasts only while 'not dead'"},
        {R"("effects": {"forbid": "hooks"}, "ends-on": "turn-end")", "its own entry forbids 'hooks'"},
        {R"("hooks": {"on": "turn-start", "unless": "own-turn", "do": "end"})", "'own-turn' is always true in a hook"},
        {R"("stands-for": "exhaustion", "hooks": {"on": "applied", "do": "die"})", "applies exhaustion instead"},
        {R"("hooks": {"on": "turn-end", "do": "grant-turn"}, "ends-on": "day")", "the extra turns never end"},
        {R"("hooks": {"on": "rolled", "do": {"roll": "save"}})", "'roll' raises rolled and so runs this hook again"},
    });
}

TEST_CASE("Lint finds effects, includes and entries that change nothing") {
    check_findings({
        {R"("effects": {"advantage": "attack", "when": "ranged", "unless": "ranged"})",
         "this never applies: its tests cannot all be true"},
        {R"j("effects": {"advantage": "attack", "when": "with(str) and with(dex)"})j", "cannot all be true"},
        {R"j("effects": {"advantage": "attack", "when": "rolling(save)"})j", "cannot all be true"},
        {R"("effects": {"advantage": "attack", "when": "adjacent and distance > 10"})", "cannot all be true"},
        {R"("effects": {"halve": "speed", "when": "stacks >= 2"})", "the condition's stacks go up to 1"},
        {R"("effects": {"modify": "speed", "by": "-speed / 3"})", "reads the stat that it changes"},
        {R"("effects": {"modify": "speed", "by": 0})", "a change of 0"},
        {R"("effects": {"scale": "speed", "times": 2, "over": 2})", "a factor of 1"},
        {R"("effects": {"modify": "hp", "by": 5})", "the d20 system reads it without effects"},
        {R"("effects": {"forbid": "follow-up"})", "no action needs or spends it"},
        {R"("effects": {"widen-critical": "save", "by": 1})", "no face of these rolls is critical"},
        {R"("effects": [{"halve": "speed"}, {"halve": "Speed"}])", "effects[1]: this repeats an earlier clause"},
        {R"("includes": "poisoned", "immune-to": "clumsy")", "one of its own parts"},
        {R"("includes": "bleeding")", "'end' in the healed hook of bleeding acts on c itself"},
        {R"j("includes": {"condition": "petrified", "when": "within(10) of source"})j",
         "'immune-to' of petrified does nothing"},
        {R"("includes": {"condition": "successes", "when": "ranged"})", "and successes has none"},
        {R"("offers": {"a": {"demands": {"that": "flying and not flying", "reason": "no"}}})",
         "this action can never be taken"},
        {"", "this is empty"},
    });
}

TEST_CASE("Lint finds the steps and options of abilities that do nothing") {
    check_ability_findings(
        "conditions", Severity::error,
        {
            {R"("hooks": {"on": "after-dice", "do": "cancel"})", "'cancel' does nothing in a hook on after-dice"},
            {R"("hooks": {"on": "before-roll", "do": "reroll"})",
             "it needs a hook on after-dice or after-dice-against"},
            {R"("hooks": {"on": "attacked", "do": {"retarget": "bearer"}})", "is already the target"},
            {R"("hooks": {"on": "day", "do": "teleport"})", "does nothing outside an action"},
            {R"("hooks": {"on": "day", "do": {"deal": 1, "dc": 5}})", R"("dc" does nothing without "save")"},
            {R"("hooks": {"on": "day", "do": {"deal": 1, "save-negates": true}})", R"(does nothing without "save")"},
            {R"("hooks": {"on": "hour", "do": {"deal": 1, "as-incoming": true}})", "has no damage or roll"},
            {R"("everyone": true, "hooks": {"on": "day", "do": {"deal": 1, "save": "dex"}})", R"("save" needs a "dc")"},
            {R"("hooks": {"on": "day", "do": {"apply": "prone", "repeat-save": "dex"}})", R"(a save needs a "dc")"},
            {R"("hooks": {"on": "day", "do": {"apply": "prone", "without": "blinded"}})",
             "prone does not include blinded"},
            {R"("hooks": {"on": "day", "do": {"apply": "prone", "flag": "lit"}})", "prone does not accept that flag"},
            {R"("hooks": {"on": "day", "do": {"apply": "prone", "is": "ranged"}})", "an instance keeps only 'magical'"},
            {R"("hooks": {"on": "day", "do": {"apply": "tough"}})", "tough can never be applied: it is a feature"},
            {R"("hooks": {"on": "day", "do": {"remove": "tough"}})", "tough can never be applied"},
            {R"("hooks": {"on": "day", "do": {"take": "strike"}})", "strike is only a trait"},
            {R"("hooks": {"on": "day", "do": {"take": "blink"}})", "blink needs a centre"},
            {R"("hooks": {"on": "day", "do": {"repeat": 0, "do": "die"}})", "with an amount of less than 1"},
            {R"("hooks": {"on": "day", "do": {"push": 5, "from": "self"}})", "another creature to push from"},
            {R"j("hooks": {"on": "day", "do": {"harm": "typed(1d6, fire)"}})j", "is ignored: only a summand"},
            {R"j("hooks": {"on": "day", "do": {"deal": "min(typed(2, fire), level)"}})j", "is ignored: only a summand"},
            {R"j("hooks": {"on": "day", "do": {"deal": 1, "save": "type(fire)", "dc": 5}})j",
             "where an ability is expected"},
            {R"j("hooks": {"on": "day", "do": [{"deal": 1, "save": "dex", "dc": 5}, {"heal": "total"}]})j",
             "no roll total"},
            {R"j("hooks": {"on": "day", "when": "can-turn(2)", "do": "end"})j", "has no roll result"},
            {R"j("hooks": {"on": "day", "when": "ally(bearer)", "do": "end"})j", "relates a creature to itself"},
            {R"j("hooks": {"on": "day", "when": "has-budget(move)", "do": "end"})j", "only a declared budget"},
            {R"("hooks": {"on": "day", "within": 5, "do": {"heal": 1, "to": "third"}})", "'third' is nobody here"},
            {R"("hooks": {"on": "moved", "when": "end-distance > 5", "do": "end"})", R"(needs a hook with "within")"},
        });
    check_ability_findings(
        "conditions", Severity::advice,
        {
            {R"("hooks": {"on": "day", "do": {"deal": 1, "save": "dex"}})", "or a condition that takes one"},
            {R"("hooks": {"on": "harmed", "do": {"deal": 1}})", "runs this hook again"},
            {R"j("hooks": {"on": "day", "when": "lists(smash)", "do": "end"})j", "the rules declare no action list"},
        });
}

TEST_CASE("Lint finds the clauses of features, auras and uses that do nothing") {
    check_ability_findings(
        "features", Severity::error,
        {
            {R"("ends-on": "day")", "'end' does nothing in a feature"},
            {R"("effects": {"advantage": "attack", "when": "other-is-source"})", "it needs a source"},
            {R"("lasts": {"rounds": 2})", "a feature is never applied"},
            {R"("zone": {"gives": "prone", "within": 5})", "no centre"},
            {R"("granted-by": "smash", "includes": "warded")", "a granted feature gets no value"},
        });
    check_ability_findings("features", Severity::advice, {{R"("granted-by": "smash")", "declare no action list"}});
    check_ability_findings(
        "conditions", Severity::error,
        {
            {R"("hooks": {"on": "entered", "do": "die"})", "no aura or zone gives the condition"},
            {R"("aura": {"gives": "warded", "within": 5})", R"(warded needs "value", which this clause does not give)"},
            {R"("aura": {"gives": "prone", "within": 5, "value": 1})", "prone has no use for a value"},
            {R"("aura": {"gives": "prone", "within": "distance"})", "the radius of an aura or a zone has no distance"},
            {R"("aura": {"within": 5, "gives": {"only-if": "never", "ends-on": "day"}})",
             "that an aura or a zone gives"},
            {R"("includes": {"condition": "glowing", "when": "ranged"})", "and glowing has none"},
            {R"("includes": {"condition": "prone", "value": 1})", "prone has no use for a value"},
            {R"("traits": "decays")", "'decays' does nothing"},
            {R"("uses": {"count": 1, "recharge": 7}, "hooks": {"on": "day", "uses": 1, "do": "die"})", "never shows 7"},
            {R"("effects": {"min-face": "attack", "at": 1})", "does nothing with less than 2"},
            {R"("effects": {"deny-critical": "save"})", "none of these rolls is ever critical"},
        });
    check_ability_findings(
        "conditions", Severity::advice,
        {
            {R"("uses": 2)", "no hook, step or action spends these uses"},
            {R"("aura": {"gives": "prone", "within": 5, "dc": 10})", "prone has no use for a DC"},
            {R"("aura": {"within": 5, "gives": {"ends-on": "day"}})", "that an aura or a zone gives"},
            {R"("includes": {"condition": "c-part", "when": "ranged"}}, "c-part": {"includes": ["glowing", "poisoned"])",
             "'aura' of glowing does nothing"},
        });
    CHECK_THAT(lint_body(R"("declare": {"mood": {"kind": "stat"}})"),
               contains("no rule reads the declared word 'mood'"));
}

TEST_CASE("Lint finds targets and traits that an action does not use") {
    check_ability_findings(
        "actions", Severity::error,
        {
            {R"("area": 10, "does": [{"deal": 1, "to": "targets"}, {"apply": "prone", "to": "other"}])",
             "'other' is no target here"},
            {R"("does": {"push": 5})", "another creature to push from"},
        });
    check_ability_findings(
        "actions", Severity::advice,
        {
            {R"("targets": 3, "does": {"deal": 1, "to": "other"})", "no step uses 'targets'"},
            {R"("like": "smash", "area": 10, "does": {"deal": 1, "to": "targets"})",
             R"("demands" of smash is the actor)"},
            {R"("is-trait": true)", R"(no action is "like" it)"},
            {R"j("does": {"heal": "default(level)"})j", R"(no action has that argument in its "defaults")"},
        });
}

TEST_CASE("A correct ability gets no finding") {
    const std::pair<const char*, const char*> correct_rules[] = {
        {"conditions", R"j("hooks": {"on": "died", "within": 5, "unless": "dead", "do": {"heal": 1}})j"},
        {"conditions", R"j("hooks": {"on": "turn-opening", "within": 5, "unless": "own-turn", "do": "refill"})j"},
        {"conditions",
         R"j("hooks": {"on": "attacked", "within": 5, "when": "sees(third)", "do": {"retarget": "bearer"}})j"},
        {"conditions",
         R"j("hooks": {"on": "hit", "when": "dead", "do": {"deal": "1d6[fire] + 2[cold]", "to": "other"}})j"},
        {"conditions", R"j("hooks": {"on": "died", "do": ["revive", {"heal": 5}]})j"},
        {"conditions", R"j("hooks": {"on": "combat-end", "do": {"spend": "focus", "amount": -1}})j"},
        {"conditions", R"j("hooks": {"on": "acted", "when": "doing(strike) and doing(smash)", "do": "end"})j"},
        {"conditions",
         R"j("hooks": {"on": "day", "do": {"end-each": "magical and caused-by(smash) and ally(origin)"}})j"},
        {"conditions",
         R"j("hooks": {"on": "day", "do": {"each-near": 9, "when": "ally(bearer) and unseen", "do": "die"}})j"},
        {"conditions", R"j("hooks": {"on": "day", "do": {"take": "smash", "then": {"heal": "total"}}})j"},
        {"conditions", R"j("hooks": {"on": "day", "do": ["save-again", {"if": "success", "then": "die"}]})j"},
        {"conditions",
         R"j("hooks": {"on": "day", "do": {"repeat": 2, "do": [{"heal": "x"}, {"let": "x", "be": 1}]}})j"},
        {"conditions", R"j("immune-to": "prone", "hooks": {"on": "hit", "do": {"apply": "prone", "to": "other"}})j"},
        {"conditions", R"j("lasts-while": "any-near(5, ally(bearer) and not unseen)")j"},
        {"conditions", R"j("includes": {"condition": "warded", "value": "if(ranged, 2, 1)"})j"},
        {"conditions", R"j("effects": {"advantage": "attack", "when": "with(fire) and with(cold)"})j"},
        {"conditions",
         R"j("aura": {"within": 5, "gives": {"only-if": "never", "hooks": {"on": "applied", "do": "die"}}})j"},
        {"actions", R"j("like": "smash", "does": {"if": "success", "then": {"apply": "charmed", "to": "other"}})j"},
        {"actions",
         R"j("area": 10, "does": [{"deal": 9, "to": "targets", "save": "dex", "dc": 9}, {"each-target": {"if": "not success", "then": {"as": "other", "do": {"push": "amount"}}}}])j"},
        {"actions",
         R"j("area": {"within": 10, "unless": "ally(other)"}, "does": {"apply": "warded", "to": "targets", "value": "level of other"})j"},
        {"actions",
         R"j("is-trait": true, "does": [{"let": "x", "be": "total"}]}, "d": {"like": ["strike", "c"], "does": {"heal": "x"})j"},
    };
    for (const auto& [key, clauses] : correct_rules) {
        CAPTURE(clauses);
        CHECK(lint_body(make_ability_body(key, clauses), "srd52") == "");
    }
}

TEST_CASE("A correct rule gets no finding") {
    const char* const correct_rules[] = {
        R"j("effects": {"zero": "speed", "when": "within(5) of source"})j",
        R"j("effects": {"modify": "ac", "by": 2, "when": "ranged and not within(30)"})j",
        R"j("effects": {"modify": "step-cost", "by": 1, "when": "toward-source"})j",
        R"j("effects": {"modify": "hp", "by": 5}, "lasts-while": "hp > 5")j",
        R"j("stacks": 2, "includes": {"condition": "petrified", "when": "stacks > 1"})j",
        R"j("stacks": 6, "includes": "exhaustion")j",
        R"j("includes": "bleeding", "ends-on": "healed")j",
        R"j("takes": "dice", "inflicts": "blessed")j",
        R"j("accepts": "source", "inflicts": "charmed")j",
        R"j("traits": "relentless", "hooks": {"on": "day", "when": "dead", "do": "end"})j",
        R"j("hooks": {"on": "day", "when": "dead of source", "do": "end"})j",
        R"j("hooks": {"on": "died", "do": {"each-ally": {"if": "within(10)", "then": {"heal": 5}}}})j",
        R"j("hooks": {"on": "turn-opening", "do": {"as": "source", "do": {"spend": "reaction", "amount": 1}}})j",
        R"j("hooks": {"on": "turn-end", "unless": "extra-turn", "do": "grant-turn"})j",
        R"j("hooks": {"on": "turn-start", "do": "grant-turn"}, "ends-on": "turn-end")j",
        R"j("hooks": {"on": "turn-start", "when": "own-turn", "do": "end"})j",
        R"j("hooks": {"on": "harmed", "when": "with(fire) and with(cold)", "do": "end"})j",
        R"j("hooks": {"on": "harmed", "do": [{"harm": 2}, "end"]})j",
        R"j("hooks": {"on": "before-damage", "do": ["cancel", {"heal": "amount"}, "end", {"tell": "absorbed"}]})j",
        R"j("hooks": {"on": "day", "do": [{"ask": "a", "yes": "end"}, {"restack": -1}]})j",
        R"j("hooks": {"on": "day", "do": {"each-ally": [{"heal": "x + 1"}, {"let": "x", "be": "level"}]}})j",
        R"j("hooks": {"on": "day", "do": [{"let": "x", "be": "type(fire)"}, {"harm": 1, "type": "x"}]})j",
        R"j("hooks": {"on": "day", "do": {"harm": 1, "type": "lookup(level, fire, cold)"}})j",
    };
    for (const char* clauses : correct_rules) {
        CAPTURE(clauses);
        CHECK(lint_body(define_condition_c(clauses)) == "");
    }
}

TEST_CASE("A part is checked with the instances of the conditions that include it") {
    CHECK(lint_body(R"("conditions": {
        "part": {"effects": {"halve": "speed", "when": "stacks >= 2"},
                 "hooks": {"on": "day", "when": "direct", "do": "end"}},
        "decay": {"traits": "internal", "ends-on": "hour"},
        "whole": {"stacks": 2, "includes": ["part", "decay"]}})") == "");
}

}  // namespace BESET_TEST_FILE
