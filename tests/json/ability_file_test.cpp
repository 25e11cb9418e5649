// Spells, features, reactions and auras in rule files, and what the tools on rules make of them.
#include <beset/text/rules/difference.hpp>

#include "json/rule_text.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

Result<LoadedRules> parse_file(const std::string& text) {
    return json::parse_rules(text, "f.json", cli::make_rule_library(cli::language().catalogue));
}

const Rules& get_pack_rules() {
    static const script::Ruleset ruleset = cli::language().catalogue.open("srd52+abilities").value();
    return *ruleset.rules;
}

/// `body` is the members of a file of the d20 system that extends nothing.
Result<LoadedRules> parse_bare(const std::string& body, int version = 1) {
    return parse_file(R"({"system": "d20", "version": )" + std::to_string(version) + ",\n" + body + "}");
}

std::string diff_bodies(const std::string& first, const std::string& second) {
    return to_string(differences(require_loaded(parse_bare(first)).rules(), require_loaded(parse_bare(second)).rules()),
                     "a", "b");
}

/// The export of `body`, which must load back to rules with the same export.
std::string export_body(const std::string& body) {
    std::string text = json::write_rules(require_loaded(parse_bare(body)).rules());
    CHECK(json::write_rules(require_loaded(parse_file(text)).rules()) == text);
    return text;
}

std::string define_action(const std::string& clauses) { return R"("actions": {"a": {)" + clauses + "}}"; }

std::string describe_steps(const std::string& steps) {
    const LoadedRules loaded =
        require_loaded(parse_bare(R"("conditions": {"c": {}}, )" + define_action(R"("does": )" + steps)));
    return describe(loaded.rules(), "a").value();
}

const std::string no_difference = "No difference in behaviour.\n";

}  // namespace

TEST_CASE("The pack exports to a rule file that loads with no difference") {
    const std::string text = json::write_rules(get_pack_rules());
    const LoadedRules loaded = require_loaded(parse_file(text));
    CHECK(to_string(differences(get_pack_rules(), loaded.rules()), "pack", "export") == no_difference);
    CHECK(json::write_rules(loaded.rules()) == text);
    CHECK(describe(loaded.rules()) == describe(get_pack_rules()));
    CHECK(loaded.rules().natives.empty());
    CHECK_THAT(text, contains(R"("version": 2)") && contains(R"("features": {)") && contains("SRD 5.2.1") &&
                         contains(R"("defaults": {"level": 1, "time": "bonus-action"})") &&
                         contains("kind of other == humanoid"));
}

TEST_CASE("A pack lies between the base and the file, once, however it is named") {
    const std::string header =
        GENERATE(as<std::string>{}, R"("extends": "srd52", "use": "abilities")", R"("extends": "abilities")",
                 R"("extends": "SRD52+Abilities", "use": ["abilities", "abilities"])");
    const LoadedRules loaded =
        require_loaded(parse_file(R"({"version": 2, "amend": {"blur": {"aliases": "hazy"}}, )" + header + "}"));
    CHECK(loaded.rules().find("hazy") == get_pack_rules().find("blur"));
    CHECK(loaded.rules().node_count == get_pack_rules().node_count + 1);
}

TEST_CASE("An unknown pack, or one for another system, is an error at its key") {
    CHECK_THAT(get_error_message(parse_file(R"({"version": 2, "extends": "srd52", "use": "abilites"})")),
               contains("f.json:1:43: use: unknown pack 'abilites'; did you mean 'abilities'?"));
    CHECK_THAT(get_error_message(parse_file(R"({"version": 2, "extends": "savage", "use": "abilities"})")),
               contains("use: the pack 'abilities' is for the d20 system, not for savage"));
}

TEST_CASE("One record defines the same entries as several") {
    const std::string effect = R"({"effects": {"modify": "ac", "by": 1}})";
    const std::string hook = R"({"on": "hit", "do": {"take": "ward"}})";
    CHECK(export_body(R"("actions": {"ward": {"leaves": )" + effect + R"(, "triggers": )" + hook + "}}") ==
          export_body(R"("actions": {"ward": {}}, "conditions": {"ward": )" + effect +
                      R"(, "ward-reaction": {"traits": "feature", "granted-by": "ward", "hooks": )" + hook + "}}"));
    CHECK(export_body(R"("conditions": {"ward": {"action": {"targets": 0}}})") ==
          export_body(R"("conditions": {"ward": {}}, "actions": {"ward": {"targets": 0}})"));
    CHECK(export_body(R"("features": {"ward": {"aura": {"within": 10, "gives": )" + effect + "}}}") ==
          export_body(R"("conditions": {"ward": {"traits": "feature", "aura": {"within": 10, "gives": "in-ward"}},)"
                      R"("in-ward": )" +
                      effect + "}"));
}

TEST_CASE("The example of one record for one ability in the manual loads") {
    const std::string page = read_contents(BESET_SOURCE_DIR "/docs/rule-files.md");
    const std::size_t start = page.find('{', page.find("```json", page.find("### One record for one ability")));
    const LoadedRules loaded = require_loaded(parse_file(page.substr(start, page.find("```", start) - start)));
    CHECK(loaded.rules().find("frost-riposte-reaction") != no_id);
    CHECK(loaded.rules().find("in-shield-wall") != no_id);
}

TEST_CASE("An invalid record of an ability names its location and cause") {
    const auto [body, expected] = GENERATE(table<std::string, std::string>({
        {R"("conditions": {"c": {"leaves": {}}})", "conditions.c.leaves: a condition cannot have 'leaves'"},
        {define_action(R"("leafs": {})"), "did you mean 'leaves'?"},
        {define_action(R"("leaves": {"lasts": 3})"), "actions.a.leaves.lasts: expected a duration"},
        {R"("conditions": {"a": {}}, )" + define_action(R"("leaves": {})"), "actions.a.leaves: in 'a': duplicate name"},
        {R"("features": {"f": {"everyone": true}})", "a feature cannot be a rule for everyone"},
        {define_action(R"("defaults": {"levle": 1})"), "unknown argument 'levle'; did you mean 'level'?"},
        {define_action(R"("defaults": {"time": "reactoin"})"), "actions.a.defaults.time: unknown value 'reactoin'"},
        {define_action(R"("does": {"deal": "1d6[frie]"})"), "unknown damage type 'frie'; did you mean 'fire'?"},
        {R"("declare": {"ki": {"kind": "budget", "levels": 16}})", "declare.ki.levels: expected a whole number"},
        {R"("declare": {"ki": {"kind": "stat", "per": "day"}})", "declare.ki: in 'ki': only a budget has levels"},
        {R"("also": {"actions": {}})", "unknown key 'actions'"},
    }));
    CHECK_THAT(get_error_message(parse_bare(body)), contains("f.json:2:") && contains(expected));
}

TEST_CASE("A clause with no effect is a load error in version 2, and such rules export as version 1") {
    const std::string body = define_condition_c(R"("hooks": {"on": "turn-end", "do": "cancel"})");
    CHECK_THAT(get_error_message(parse_bare(body, 2)), contains("f.json:2:") && contains("hooks.do: 'cancel'"));
    CHECK_THAT(export_body(body), contains(R"("version": 1)"));
    const LoadedRules base = require_loaded(parse_bare(body));
    const Rules* rulesets[] = {&base.rules()};
    CHECK(json::parse_rules(R"({"version": 2, "extends": "f"})", "g.json", {rulesets}).ok());
}

TEST_CASE("A label is a damage type only in damage that has parts") {
    CHECK(export_body(define_action(R"("does": {"deal": "2 * 1d8[slashing] + 1d6[Fire] / 2 + 1[rage]"})")) ==
          export_body(define_action(R"("does": {"deal": "typed(2 * 1d8, slashing) + typed(1d6 / 2, fire) + 1"})")));
    CHECK(export_body(define_action(R"("does": {"harm": "1d6[fire]"})")) ==
          export_body(define_action(R"("does": {"harm": "1d6"})")));
}

TEST_CASE("The name of an ability is an ability as the tag of a condition that takes one, and otherwise a stat") {
    const auto define = [](const std::string& input, const std::string& tag) {
        return export_body(define_condition_c(R"("takes": ")" + input + R"(", "only-if": "tag == )" + tag + '"') + ',' +
                           define_action(R"("does": {"apply": "c", "tag": ")" + tag + "\"}"));
    };
    CHECK(define("ability", "wis") == define("ability", "ability(wis)"));
    CHECK(define("stat", "wis") != define("stat", "ability(wis)"));
    CHECK(define("skill", "stealth") == define("skill", "skill(stealth)"));
}

TEST_CASE("A declared word hides a built-in word that is not reserved") {
    const std::string declarations =
        R"("declare": {"target-number": "argument", "save-made": {"kind": "argument", "boolean": true}}, )";
    const auto define = [&](const std::string& test) {
        return export_body(declarations + define_action(R"("when": ")" + test + '"'));
    };
    CHECK(define("save-made and target-number > 1") == define("arg(save-made) and arg(target-number) > 1"));
    CHECK_THAT(define("flag(save-made) and target-number() > 1"), contains("flag(save-made) and target-number() > 1"));
}

TEST_CASE("diff sees each clause of an ability") {
    const auto [prefix, first, second, suffix] = GENERATE(table<std::string, std::string, std::string, std::string>({
        {R"("declare": {"ki": {"kind": "budget", "levels": )", "2", "3", "}}"},
        {R"("declare": {"ki": {"kind": "budget", "per": )", R"("day")", R"("turn")", "}}"},
        {R"("declare": {"ki": )", R"("stat")", R"("argument")", "}"},
        {R"("features": {"f": {"aura": {"gives": {}, "within": )", "5", "10", "}}}"},
        {R"("features": {"f": {"aura": {"gives": {}, "within": 5, "when": )", "true", R"j("ally(other)")j", "}}}"},
        {R"("features": {"f": {"uses": {"count": 1, "per": )", R"("day")", R"("round")", "}}}"},
        {R"("features": {"f": {"hooks": {"on": "rolled", "do": "die", "within": )", "5", "10", "}}}"},
        {R"("conditions": {"p": {}, "c": {"includes": {"condition": "p", "value": )", "1", "2", "}}}"},
        {R"("actions": {"p": {}, "q": {}, "a": {"like": )", R"("p")", R"("q")", "}}"},
        {R"("actions": {"a": {"defaults": {"level": )", "1", "2", "}}}"},
        {R"("actions": {"a": {"does": {"each-near": 5, "do": "die", "when": )", "true", R"("flying")", "}}}"},
    }));
    CHECK(diff_bodies(prefix + first + suffix, prefix + first + suffix) == no_difference);
    CHECK(diff_bodies(prefix + first + suffix, prefix + second + suffix) != no_difference);
}

TEST_CASE("diff matches declared stats by name, whatever the order of their declarations") {
    const std::string in_order = R"("declare": {"luck": "stat", "wit": "stat"}, )";
    const std::string reversed = R"("declare": {"wit": "stat", "luck": "stat"}, )";
    const std::string on_luck = define_condition_c(R"("effects": {"halve": "luck"})");
    CHECK(diff_bodies(in_order + on_luck, reversed + on_luck) == no_difference);
    CHECK(diff_bodies(in_order + on_luck, reversed + define_condition_c(R"("effects": {"halve": "wit"})")) !=
          no_difference);
}

TEST_CASE("diff knows that an action is also the one that it is like") {
    const auto define = [](int range, const std::string& test) {
        return R"("actions": {"p": {"range": )" + std::to_string(range) + R"(}, "a": {"like": "p"}}, )" +
               define_condition_c(R"("effects": {"advantage": "attack", "when": ")" + test + "\"}");
    };
    CHECK(diff_bodies(define(5, "doing(a) and doing(p)"), define(5, "never")) != no_difference);
    const LoadedRules first = require_loaded(parse_bare(define(5, "always")));
    const LoadedRules second = require_loaded(parse_bare(define(10, "always")));
    CHECK_THAT(to_string(differences(first.rules(), second.rules(), "a").value(), "a", "b"),
               contains("the action p") && contains("Has a range of 10."));
}

TEST_CASE("A spell is described with its condition, its reaction and what it inherits") {
    CHECK_THAT(describe(get_pack_rules(), "shield").value(),
               contains("Changes its ac by 5.") && contains("shield (the action)\n") &&
                   contains("  - Is like spell:\n    - Is like cast:\n") &&
                   contains("By default its time is reaction.") && contains("\nshield-reaction\n"));
}

TEST_CASE("The description of a step names whom it acts on") {
    CHECK_THAT(describe_steps(R"({"apply": "c", "to": "targets", "save": "wis", "is": "magical"})"),
               contains("it gives c to each target, unless the recipient makes a wis save, flagged 'magical'."));
    CHECK_THAT(describe_steps(R"({"deal": "1d6[fire]", "to": "other", "save": "dex", "save-negates": true})"),
               contains("it deals damage of 1d6 fire to the other creature, with a dex save for none."));
    CHECK_THAT(describe_steps(R"({"each-near": 5, "unless": "dead", "do": {"heal": 1}})"),
               contains("within 5 of it, if that creature is alive: that creature heals by 1."));
}

TEST_CASE("A graph draws an aura as a thick arrow, from either end") {
    const LoadedRules loaded = require_loaded(parse_bare(R"("features": {"f": {"aura": {"within": 5, "gives": {}}}})"));
    CHECK_THAT(graph(loaded.rules()), contains(R"(c0 ==>|"aura"| c1)"));
    CHECK(graph(loaded.rules(), "in-f").value() == graph(loaded.rules()));
}

}  // namespace BESET_TEST_FILE
