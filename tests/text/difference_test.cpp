#include <beset/text/rules/difference.hpp>

#include "json/rule_text.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

/// How two definitions of `c` differ.
std::string diff_clauses(const std::string& first, const std::string& second) {
    const LoadedRules first_rules = require_loaded(parse_extension(define_condition_c(first), "modular5e"));
    const LoadedRules second_rules = require_loaded(parse_extension(define_condition_c(second), "modular5e"));
    return to_string(differences(first_rules.rules(), second_rules.rules()), "a", "b");
}

std::string make_effects(const std::string& list) { return R"("effects": [)" + list + "]"; }

const std::string no_difference = "No difference in behaviour.\n";

/// How two files that extend modular5e differ: wholly, or in the entry `name`.
std::string diff_files(const std::string& first_body, const std::string& second_body, const char* name = nullptr) {
    const LoadedRules first = require_loaded(parse_extension(first_body, "modular5e"));
    const LoadedRules second = require_loaded(parse_extension(second_body, "modular5e"));
    return to_string(name != nullptr ? differences(first.rules(), second.rules(), name).value()
                                     : differences(first.rules(), second.rules()),
                     "a", "b");
}

std::string diff_swapped(const std::string& key, const std::string& first, const std::string& second) {
    const std::string prefix = '"' + key + "\": [";
    return diff_clauses(prefix + first + ',' + second + ']', prefix + second + ',' + first + ']');
}

std::string make_conditions(const std::string& members) { return R"("conditions": {)" + members + "}"; }

}  // namespace

TEST_CASE("Definitions with equal behaviour do not differ, regardless of their structure") {
    CHECK(diff_clauses(R"("summary": "One.", "rulings": "Two.", "includes": ["clumsy", "sickened"])",
                       R"("aliases": "cee", "includes": ["sickened", "clumsy", "clumsy"])") == no_difference);
    CHECK(diff_clauses(make_effects(R"j({"auto-critical": "attack", "when": "within(5)"})j"),
                       make_effects(R"({"auto-critical": "attack", "unless": "distance >= 6"})")) == no_difference);
    CHECK(diff_clauses(
              make_effects(R"({"advantage": "attack", "when": "ranged"}, {"advantage": "attack", "unless": "ranged"})"),
              make_effects(R"({"advantage": "attack"})")) == no_difference);
    CHECK(diff_clauses(
              make_effects(R"({"modify": "save", "by": 2, "with": "str"}, {"modify": "save", "by": 2, "with": "dex"})"),
              make_effects(R"({"modify": "save", "by": 2, "with": ["dex", "str"]})")) == no_difference);
    CHECK(diff_clauses(make_effects(R"j({"advantage": ["attack", "save"], "when": "rolling(save)"})j"),
                       make_effects(R"({"advantage": "save"})")) == no_difference);
    CHECK(diff_clauses(make_effects(R"j({"halve": "speed", "when": "has(Paralysed)"})j"),
                       make_effects(R"j({"halve": "speed", "when": "has(paralyzed)"})j")) == no_difference);
    CHECK(
        diff_clauses(
            R"("hooks": {"on": "hour", "when": "hp < 5", "priority": 0, "do": [[{"apply": "prone", "dc": 3, "stacks": 1}]]})",
            R"("hooks": {"on": "hour", "when": "hp <= 4", "do": {"apply": "Prone", "stacks": 1, "dc": 3}})") ==
        no_difference);
}

TEST_CASE("A difference lists only the clauses that one side lacks") {
    CHECK(diff_clauses(R"("includes": ["clumsy", "impaired"])",
                       make_effects(R"({"disadvantage": ["attack", "save", "check"]})")) ==
          "c\n  only in a:\n    - Through impaired: disadvantage on its initiative rolls.\n  only in b:\n    - "
          "Disadvantage on its save rolls.\n");
    CHECK(diff_clauses(make_effects(R"({"halve": "speed", "when": "hp < 5"})"),
                       make_effects(R"({"halve": "speed", "when": "hp <= 5"})")) ==
          "c\n  only in b:\n    - Halves its speed, when its hp is at most 5.\n");
    const std::string penalty = R"({"modify": "ac", "by": -1})";
    CHECK(diff_clauses(make_effects(penalty), make_effects(penalty + ',' + penalty)) != no_difference);
    CHECK(diff_clauses(make_effects(R"({"modify": "ac", "by": "hp - 1"})"),
                       make_effects(R"({"modify": "ac", "by": "hp + 1"})")) != no_difference);
    CHECK(diff_clauses(make_effects(R"({"modify": "ac", "by": -1})"), make_effects(R"({"modify": "ac", "by": 1})")) !=
          no_difference);
    CHECK(diff_clauses(R"("ends-on": "healed")", R"("ends-on": "harmed")") != no_difference);
    CHECK(diff_clauses(R"("stacks": 2)", R"("stacks": 3)") != no_difference);
    CHECK_THAT(diff_clauses(R"("includes": "incapacitated")", ""), contains("Counts as incapacitated."));
}

TEST_CASE("Shipped rulesets can be compared by condition, even across systems") {
    const auto diff_prone = [](const char* ruleset_name) {
        return to_string(*differences(get_shipped_rules("srd52"), get_shipped_rules(ruleset_name), "Prone"), "a", "b");
    };
    CHECK(diff_prone("house5e") == no_difference);
    CHECK_THAT(diff_prone("modular5e"), contains("Through defenceless: advantage on attack rolls against it."));
    CHECK_THAT(diff_prone("savage"), contains("Changes its parry by -2."));
    CHECK(diff_prone("kronorus") == "Only a has Prone.\n");
    CHECK_THAT(get_error_message(differences(get_shipped_rules("srd52"), get_shipped_rules("house5e"), "dazd")),
               contains("did you mean 'dazed'?"));
}

TEST_CASE("Swapping clauses that commute is no difference") {
    const auto [key, first, second] = GENERATE(table<const char*, const char*, const char*>({
        {"effects", R"({"modify": "speed", "by": 5})", R"({"modify": "speed", "by": -10})"},
        {"effects", R"({"modify": "speed", "by": 5})", R"({"replace": "speed", "by": 10})"},
        {"effects", R"({"replace": "ac", "by": 5})", R"({"replace": "speed", "by": 10})"},
        {"effects", R"({"cap": "speed", "at": 5})", R"({"cap": "speed", "at": 10})"},
        {"effects", R"({"modify": "save", "by": "1d4"})", R"({"modify": "save", "by": 1})"},
        {"effects", R"({"widen-critical": "attack", "by": 1})", R"({"widen-critical": "attack", "by": 2})"},
        {"effects", R"({"advantage": "attack"})", R"({"disadvantage": "attack"})"},
        {"hooks", R"({"on": "hour", "do": {"harm": 1}})", R"({"on": "day", "do": {"heal": 1}})"},
        {"hooks", R"({"on": "hour", "priority": 1, "do": {"harm": 1}})", R"({"on": "hour", "do": {"heal": 1}})"},
    }));
    CAPTURE(first, second);
    CHECK(diff_swapped(key, first, second) == no_difference);
}

TEST_CASE("Swapping clauses that do not commute is a difference") {
    const auto [key, first, second] = GENERATE(table<const char*, const char*, const char*>({
        {"effects", R"({"scale": "speed", "times": 1, "over": 4})", R"({"scale-up": "speed", "times": 3, "over": 2})"},
        {"effects", R"({"modify": "ac", "by": 2, "group": "g"})", R"({"modify": "ac", "by": -2, "group": "g"})"},
        {"effects", R"({"modify": "save", "by": "1d4"})", R"({"modify": "save", "by": "1d6", "against-bearer": true})"},
        {"effects", R"({"widen-critical": "attack", "by": -1})", R"({"widen-critical": "attack", "by": 2})"},
        {"hooks", R"({"on": "before-damage", "do": {"set-amount": "amount * 2"}})",
         R"({"on": "before-damage", "do": {"set-amount": "amount + 1"}})"},
        {"inflicts", R"("prone")", R"("blinded")"},
        {"also", R"({"offers": {"a": {"does": "end"}}})", R"({"offers": {"a": {"does": "die"}}})"},
        {"also", R"({"offers": {"a": {"does": "end"}}})", R"({"offers": {"b": {"does": "die"}}})"},
        {"also", R"({"inflicts": "prone"})", R"({"hooks": {"on": "onset", "do": {"remove": "prone"}}})"},
    }));
    CAPTURE(first, second);
    CHECK_THAT(diff_swapped(key, first, second), contains("In this order:"));
}

TEST_CASE("A difference of order shows both orders") {
    CHECK(diff_swapped("effects", R"({"replace": "speed", "by": 10})", R"({"replace": "speed", "by": 20})") == R"(c
  only in a:
    - In this order:
      - Replaces its speed with 10.
      - Replaces its speed with 20.
  only in b:
    - In this order:
      - Replaces its speed with 20.
      - Replaces its speed with 10.
)");
}

TEST_CASE("Definition order is a difference, but for one entry only if it reorders clauses") {
    CHECK(diff_files(make_conditions(R"("p": {}, "q": {})"), make_conditions(R"("q": {}, "p": {})")) ==
          "p\n  only in a:\n    - Defined before q.\n  only in b:\n    - Defined after q.\n");
    CHECK(diff_files(make_conditions(R"("p": {}, "q": {})"), make_conditions(R"("q": {}, "p": {})"), "p") ==
          no_difference);

    const std::string slow = R"("slow": {"effects": {"replace": "speed", "by": 10}})";
    const std::string fast = R"("fast": {"everyone": true, "effects": {"replace": "speed", "by": 60}})";
    for (const char* name : {static_cast<const char*>(nullptr), "slow", "fast"})
        CHECK_THAT(diff_files(make_conditions(slow + ',' + fast), make_conditions(fast + ',' + slow), name),
                   contains("In this order:"));
}

TEST_CASE("Include order is a difference if it breaks a tie in a group") {
    const std::string parts = R"("p": {"effects": {"modify": "ac", "by": 2, "group": "g"}},
                                 "q": {"effects": {"modify": "ac", "by": -2, "group": "g"}},)";
    CHECK_THAT(diff_files(make_conditions(parts + R"("c": {"includes": ["p", "q"]})"),
                          make_conditions(parts + R"("c": {"includes": ["q", "p"]})")),
               contains("In this order:"));
}

TEST_CASE("Inlining a part that both rulesets define is a difference") {
    // With weakened applied as well, the damage is halved once or twice; and a creature can be immune to clumsy.
    CHECK_THAT(
        diff_clauses(R"("includes": "weakened")",
                     make_effects(R"({"scale": "damage-dealt", "times": 1, "over": 2, "when": "spell or not area"})")),
        contains("Counts as weakened."));
    CHECK_THAT(diff_clauses(R"("includes": "clumsy")", make_effects(R"({"disadvantage": "attack"})")),
               contains("Counts as clumsy."));
}

TEST_CASE("A condition equals its flat form if the other ruleset lacks the part, unless an amount is shared") {
    const std::string penalty = make_effects(R"({"modify": "ac", "by": -1})");
    const std::string flat = R"("c": {)" + penalty + "}";
    const std::string composed = R"("part": {)" + penalty + R"(}, "c": {"includes": "part"})";
    CHECK(diff_files(make_conditions(composed), make_conditions(flat), "c") == no_difference);
    CHECK_THAT(diff_files(make_conditions(composed + R"(, "d": {"includes": "part"})"), make_conditions(flat), "c"),
               contains("Through part: changes its ac by -1."));
}

TEST_CASE("Splitting a clause is a difference if both halves can apply at once") {
    const auto diff_split = [](const std::string& key, const std::string& clause, const std::string& test) {
        const std::string prefix = '"' + key + "\": [{" + clause;
        return diff_clauses(prefix + "}]", prefix + R"(, "when": ")" + test + R"("}, {)" + clause + R"(, "unless": ")" +
                                               test + R"("}])");
    };
    CHECK(diff_split("effects", R"("modify": "save", "by": 1)", "magical") == no_difference);
    CHECK(diff_split("effects", R"("modify": "save", "by": 1)", "has-source") != no_difference);
    CHECK(diff_split("effects", R"("modify": "damage-taken", "by": 1)", "with(fire)") != no_difference);
    CHECK(diff_split("hooks", R"("on": "hour", "do": {"harm": 1})", "hp > 5") != no_difference);
}

TEST_CASE("Definitions with equal English descriptions are compared structurally") {
    CHECK_THAT(diff_clauses(R"("hooks": {"on": "harmed", "do": "end"})",
                            R"("hooks": {"on": "harmed", "do": {"as": "other", "do": "end"}})"),
               contains("Exactly: hooks(harmed, as(other, end))."));
    CHECK(diff_clauses(make_effects(R"j({"advantage": "save", "when": "not (dead of other)"})j"),
                       make_effects(R"j({"advantage": "save", "when": "(not dead) of other"})j")) != no_difference);
    CHECK(diff_clauses(R"("hooks": {"on": "hour", "do": {"apply": "bleeding", "stacks": "1d4", "dc": "1d6"}})",
                       R"("hooks": {"on": "hour", "do": {"apply": "bleeding", "dc": "1d6", "stacks": "1d4"}})") !=
          no_difference);
    CHECK(diff_clauses(R"("inflicts": "exhaustion")", R"("inflicts": ["exhaustion", "exhaustion"])") != no_difference);
    CHECK(diff_files(R"("actions": {"a": {"makes": ["save", "check"]}})",
                     R"("actions": {"a": {"makes": ["check", "save"]}})") != no_difference);
}

TEST_CASE("diff detects changes of inputs, alias targets, similarly named conditions and the system") {
    CHECK_THAT(diff_clauses(make_effects(R"({"halve": "speed"})"),
                            make_effects(R"({"halve": "speed", "when": "dc < 5 or dc >= 5"})")),
               contains("Must be applied with a DC."));
    CHECK_THAT(diff_files(make_conditions(R"("p": {"aliases": "r"}, "q": {})"),
                          make_conditions(R"("p": {}, "q": {"aliases": "r"})")),
               contains("Also called r."));
    CHECK(diff_files(make_conditions(R"("a b": {}, "ab": {"stacks": 2})"),
                     make_conditions(R"("a b": {}, "ab": {"stacks": 3})")) != no_difference);
    const LoadedRules d20 =
        require_loaded(json::parse_rules(R"({"version": 1, "system": "d20"})", "f.json", make_shipped_library()));
    const LoadedRules savage =
        require_loaded(json::parse_rules(R"({"version": 1, "system": "savage"})", "f.json", make_shipped_library()));
    CHECK_THAT(to_string(differences(d20.rules(), savage.rules()), "a", "b"), contains("The savage system."));
}

TEST_CASE("Damage types exclude each other in an effect, and not in a hook") {
    const std::string fire = R"j("when": "with(fire)")j";
    const std::string only_fire = R"j("when": "with(fire) and not with(cold)")j";
    const auto make_effect = [](const std::string& guard) {
        return make_effects(R"({"halve": "damage-taken", )" + guard + '}');
    };
    const auto make_hook = [](const std::string& guard) { return R"("ends-on": {"on": "harmed", )" + guard + '}'; };
    CHECK(diff_clauses(make_effect(fire), make_effect(only_fire)) == no_difference);
    CHECK(diff_clauses(make_hook(fire), make_hook(only_fire)) != no_difference);
}

}  // namespace BESET_TEST_FILE
