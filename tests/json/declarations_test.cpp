#include <beset/detail/json/save/routine.hpp>
#include <beset/json/round_trip.hpp>
#include <beset/rulesets/kronorus.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/rulesets/srd52.hpp>
#include <beset/testing/conformance.hpp>
#include <beset/text/rules/difference.hpp>

#include "json/rule_text.hpp"
#include "script/scripts.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using namespace beset::dsl;

namespace {

enum class Element : std::uint8_t { earth, air };
constexpr const char* element_names[] = {"earth", "air"};

constexpr auto lantern_book = rulebook(
    declare(WordKind::argument, "power").range(1, 9).by_default(2), declare(WordKind::argument, "loud").boolean(),
    declare(WordKind::argument, "element").one_of(element_names).by_default(Element::air),
    declare(WordKind::instance_flag, "cursed"), declare(WordKind::instance_flag, "lit"),
    condition("lantern").accepts("lit").effect(modify(d20::stats::speed, 5).when(flagged("lit"))),
    action("shout").does(branch(is("loud") && is("element", Element::air), harm(arg("power")))));
constexpr const auto& lantern_rules = registry<d20::System, "lantern", d20::definitions::base, d20::definitions::srd,
                                               d20::definitions::srd52_additions, lantern_book>;

const std::string lantern_body = R"json("declare": {
    "power": {"kind": "argument", "min": 1, "max": 9, "default": 2},
    "loud": {"kind": "argument", "boolean": true},
    "element": {"kind": "argument", "values": ["earth", "air"], "default": "air"},
    "cursed": "instance-flag", "lit": "instance-flag"},
  "conditions": {"lantern": {"accepts": "lit", "effects": {"modify": "speed", "by": 5, "when": "flagged(lit)"}}},
  "actions": {"shout": {"does": {"if": "loud and element == air", "then": {"harm": "power"}}}})json";

/// Runs `script`, which must pass, under a rule file with the members `body` that extends `base`.
void require_passes_under(const std::string& body, const std::string& base, const std::string& script) {
    const TemporaryDirectory directory;
    const std::filesystem::path path = directory / "rules.json";
    std::ofstream{path} << R"({"version": 1, "extends": ")" << base << "\", " << body << '}';
    require_passes("rules \"" + path.generic_string() + "\"\n" + script);
}

std::string get_declaration_error(const std::string& declarations, const std::string& base = "srd52") {
    return get_error_message(parse_extension(R"("declare": {)" + declarations + "}", base));
}

/// `count` members such as `"word0": KIND`.
std::string make_declarations(int count, const std::string& kind) {
    std::string text;
    for (int i = 0; i < count; ++i)
        text += (i == 0 ? "\"word" : ", \"word") + std::to_string(i) + "\": \"" + kind + '"';
    return text;
}

bool contains(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("A declared word belongs to its ruleset, and not to the system") {
    STATIC_REQUIRE(modular5e::rules.vocabulary->get_system() == &d20::System::vocabulary);
    STATIC_REQUIRE(index_of(modular5e::args::effect) == d20::System::vocabulary.args.size());
    STATIC_REQUIRE(index_of(srd52::rules.find_arg("effect")) == max_args);
    STATIC_REQUIRE(kronorus::System::vocabulary.instance_flags.empty());
    STATIC_REQUIRE(kronorus::fuel == 1);
    STATIC_REQUIRE(lantern_rules.find_flag("lit") == 2);
}

TEST_CASE("Scripts pass declared arguments and flags by name") {
    require_passes_under(lantern_body, "modular5e", R"(
        add ana hp=20 speed=30
        do ana shout power=5
        do ana shout loud=yes element=earth
        show ana => hp=20
        do ana shout loud=yes
        show ana => hp=18
        do ana shout loud=yes power=5
        apply ana lantern
        show ana => hp=13 speed=30
        apply ana lantern lit=yes
        apply ana lantern
        show ana => speed=35)");
}

TEST_CASE("A flag must be declared and accepted, and is saved by name") {
    Encounter fight{lantern_rules, ScriptedDice{}};
    const CreatureId ana = *fight.add({});
    CHECK(get_error_message(fight.apply(ana, "lantern", {.flags = lantern_rules.find_flag("cursed")})) ==
          "lantern does not take 'cursed'");
    CHECK(get_error_message(fight.apply(ana, "lantern", {.flags = lantern_rules.find_flag("dim")})) ==
          "`flags` has a flag that lantern does not declare");
    REQUIRE(fight.apply(ana, "lantern", {.flags = lantern_rules.find_flag("lit")}));
    const std::string text = *json::save_text(fight);
    CHECK(contains(text, R"("lit": true)"));

    // The index of the flag differs in these rules.
    const LoadedRules other = require_loaded(parse_extension(R"("declare": {"lit": "instance-flag"},
        "conditions": {"lantern": {"accepts": "lit"}})"));
    const auto other_rules = other.registry<d20::System>();
    Encounter restored{other_rules, ScriptedDice{}};
    REQUIRE(json::Save::parse(text)->restore(restored));
    CHECK(contains(*json::save_text(restored), R"("lit": true)"));

    const LoadedRules undeclared = require_loaded(parse_extension(R"("conditions": {"lantern": {}})"));
    const auto undeclared_rules = undeclared.registry<d20::System>();
    Encounter refused{undeclared_rules, ScriptedDice{}};
    CHECK(contains(get_error_message(json::Save::parse(text)->restore(refused)), "unknown key 'lit'"));
}

TEST_CASE("A request holds any 8 of 64 arguments, in any order") {
    Args ascending;
    Args descending;
    for (int i = 0; i < 8; ++i) {
        ascending.set(static_cast<Arg>(9 * i), -1).set(static_cast<Arg>(9 * i), i);
        descending.set(static_cast<Arg>(63 - 9 * i), 7 - i);
    }
    CHECK(ascending == descending);
    CHECK(ascending.value_or(Arg{63}, 0) == 7);
    CHECK(ascending.has(Arg{0}));
    CHECK_FALSE(ascending.has(Arg{1}));

    const LoadedRules loaded =
        require_loaded(parse_extension(R"("declare": {)" + make_declarations(57, "argument") + "}"));
    const auto loaded_rules = loaded.registry<d20::System>();
    Encounter fight{loaded_rules, ScriptedDice{}};
    const CreatureId ana = *fight.add({});
    CHECK(fight.ask(Roll<CreatureId>{d20::save, ana, {}, {.args = ascending}}));
    CHECK(get_error_message(fight.day(ana, ascending.set(Arg{1}, 0))) == "a request has at most 8 arguments");
    CHECK_FALSE(fight.day(ana, Args{}.set(loaded.rules().find_arg("missing"), 0)));
}

TEST_CASE("An invalid declaration is an error that names the word") {
    const std::pair<std::string, const char*> cases[] = {
        {R"("cover": "argument")", "in 'cover': the declared name is already a word of the system"},
        {R"("speed": "argument")", "in 'speed': the declared name is already a word of the system"},
        {R"("effect": "argument")", "in 'effect': the declaration conflicts with an earlier one"},
        {R"("effect": "instance-flag")", "in 'effect': the declaration conflicts with an earlier one"},
        {R"("total": "argument")", "in 'total': the declared name is reserved"},
        {R"("two words": "argument")", "in 'two words': a declared name must be letters"},
        {R"("a": "noun")", "unknown kind of word 'noun'"},
        {R"("a": {"kind": "argument", "min": 2, "max": 1})", "in 'a': its minimum is greater than its maximum"},
        {R"("a": {"kind": "argument", "max": 1, "default": 2})", "in 'a': its default is out of range"},
        {R"("a": {"kind": "argument", "max": 1, "values": "b"})", "give only one of"},
        {R"("a": {"kind": "argument", "values": ["b", "B"]})", "in 'a': two of its values have the same name"},
        {R"("a": {"kind": "argument", "values": []})", "the list is empty"},
        {R"("a": {"kind": "argument", "values": "b", "default": "c"})", "unknown value 'c'"},
        {R"("a": {"kind": "instance-flag", "max": 1})", "in 'a': an instance flag has no values"},
        {make_declarations(57, "argument"), "in 'word56': more than 64 arguments"},
        {make_declarations(9, "instance-flag"), "in 'word8': more than 8 instance flags"}};
    for (const auto& [declarations, expected] : cases) {
        const std::string error = get_declaration_error(declarations, "modular5e");
        CAPTURE(error, expected);
        CHECK(error.starts_with("f.json:2:"));
        CHECK(contains(error, expected));
    }
    CHECK(get_declaration_error(R"("Fuel": "instance-flag")", "kronorus") == "accepted");

    static constexpr auto book = rulebook(condition("c").accepts("lit"));
    const Node* const layers[] = {book.nodes};
    CHECK(get_error_message(LoadedRules::compile(d20::System::vocabulary, "test", layers)) ==
          "in 'c': undeclared instance flag 'lit'");
}

TEST_CASE("A declared word cannot have the name of a script key, or else it hides that key") {
    for (const char* name : {"apply", "do", "roll"}) {
        const script::Command& command = *cli::language().find(name, srd52::rules.vocabulary);
        for (const std::string& key : script::list_keys(command, *srd52::rules.vocabulary)) {
            CAPTURE(key);
            const bool is_declarable = key == "centre" || key == "without";
            CHECK((get_declaration_error('"' + key + R"(": "argument")") == "accepted") == is_declarable);
        }
    }
    require_passes_under(R"json("declare": {"centre": "argument", "without": "instance-flag"},
        "conditions": {"c": {"accepts": "without", "effects": {"zero": "speed", "when": "flagged(without)"}}},
        "actions": {"shout": {"does": {"harm": "centre"}}})json",
                         "srd52", R"(
        add ana hp=20
        do ana shout centre=3
        apply ana c without=yes
        show ana => hp=17 speed=0)");
}

TEST_CASE("Declarations survive an export, and compiled code links again after other declarations") {
    const LoadedRules exported =
        require_loaded(json::parse_rules(json::write_rules(lantern_rules), "f.json", make_shipped_library()));
    CHECK(json::write_rules(exported.rules()) == json::write_rules(lantern_rules));
    CHECK(contains(describe(exported.rules()), "'element' is an argument that is earth or air, by default air"));

    static constexpr auto earlier =
        rulebook(declare(WordKind::argument, "height"), declare(WordKind::instance_flag, "lit"));
    const Node* const layers[] = {earlier.nodes, exported.rules().code};
    const LoadedRules shifted = require_loaded(LoadedRules::compile(d20::System::vocabulary, "test", layers));
    CHECK(shifted.rules().find_flag("lit") == 1);
    CHECK(to_string(differences(lantern_rules, shifted.rules()), "a", "b") == "Only b has the word height.\n");
}

TEST_CASE("diff reports a changed default value") {
    const auto load_with_default = [](const char* default_value) {
        return require_loaded(parse_extension(std::string{R"("declare": {"a": {"kind": "argument", "default": )"} +
                                              default_value + "}}"));
    };
    const LoadedRules first = load_with_default("1");
    CHECK(differences(first.rules(), load_with_default("1").rules()).empty());
    CHECK(differences(first.rules(), load_with_default("2").rules()).size() == 1);
    CHECK(differences(first.rules(), load_with_default("2").rules(), "prone")->size() == 1);
}

TEST_CASE("A ruleset with declared words satisfies every invariant") {
    const testing::Report report =
        testing::conform(lantern_rules, {.fights = 2, .moves = 100}, json::save_and_load<d20::System>);
    INFO(report.text());
    CHECK(report.passed());
}

TEST_CASE("A version 1 file may use effect and fuel without declaring them") {
    const std::string fuel_body = R"json("conditions": {"torch": {"accepts": "fuel",
        "effects": {"modify": "speed", "by": 5, "when": "fuelled"}}})json";
    require_passes_under(fuel_body + R"(, "actions": {"gift": {"does": {"if": "effect == suffering",
                             "then": {"harm": "effect"}}}})",
                         "srd52", R"(
        add ana hp=20 speed=30
        do ana gift effect=remember-me
        do ana gift effect=suffering
        apply ana torch fuel=yes
        show ana => hp=16 speed=35)");
    for (const Rules* base : make_shipped_library().rulesets) {
        CAPTURE(base->name);
        const LoadedRules unused = require_loaded(parse_extension(define_condition_c(""), base->name));
        CHECK(unused.rules().vocabulary->args.size() == base->vocabulary->args.size());
        CHECK(unused.rules().find_flag("fuel") == base->find_flag("fuel"));
        CHECK(require_loaded(parse_extension(define_condition_c(R"("accepts": "fuel")"), base->name))
                  .rules()
                  .find_flag("fuel") == 1);
    }
    CHECK_FALSE(parse_extension(define_condition_c(R"("only-if": "effect > 0")"), "savage"));
}

TEST_CASE("A version 1 save may hold effect and fuel under rules that declare neither") {
    Encounter fight{srd52::rules, ScriptedDice{}};
    auto save = json::Save::parse(R"({"format": "beset-save", "version": 1, "system": "d20", "rules": "srd52",
        "creatures": [{"name": "ana", "sheet": {}, "conditions": [{"name": "prone", "fuel": true}]}],
        "host": [{"args": {"effect": 2, "cover": 5}}]})");
    const Routine routine = json::read_routine(save->host(), srd52::rules);
    REQUIRE(get_error_message(save->restore(fight)) == "accepted");
    CHECK(routine.at(0).situation.args == Args{}.set(d20::args::cover, 5));
    CHECK(contains(*json::save_text(fight), "prone"));
}

TEST_CASE("Input::fuel and fuelled are shorthands that declare and use a flag named fuel") {
    static constexpr auto shorthand_book = rulebook(condition("torch").accepts(Input::fuel).lasts_while(fuelled));
    static constexpr auto explicit_book = rulebook(declare(WordKind::instance_flag, "fuel"),
                                                   condition("torch").accepts("fuel").lasts_while(flagged("fuel")));
    const auto export_layer = [](const Node* layer) {
        return json::write_rules(
            require_loaded(LoadedRules::compile(d20::System::vocabulary, "t", {&layer, 1})).rules());
    };
    CHECK(export_layer(shorthand_book.nodes) == export_layer(explicit_book.nodes));
}

TEST_CASE("inflicts and inherit pass on the flags that the new condition accepts") {
    require_passes_under(R"json("declare": {"permanent": "instance-flag"}, "conditions": {
        "curse": {"accepts": "permanent", "stacking": "exclusive",
                  "ends-on": {"on": "long-rest", "when": "not flagged(permanent)"}},
        "hex": {"accepts": "permanent", "inflicts": "curse"},
        "omen": {"accepts": "permanent", "hooks": {"on": "applied", "do": {"apply": "curse", "inherit": true}}}})json",
                         "srd52", R"(
add ana
add bob
apply ana hex permanent=yes
apply bob omen permanent=yes
rest ana long
rest bob long
show ana => has=curse
show bob => has=curse
apply ana curse
rest ana long
show ana => lacks=curse
)");
}

TEST_CASE("A flag that is written as a test gets the hint flagged") {
    CHECK(contains(get_error_message(parse_extension(
                       R"("declare": {"lit": "instance-flag"}, "conditions": {"c": {"lasts-while": "lit"}})", "srd52")),
                   "test it with flagged(lit)"));
}

TEST_CASE("The bearer of a step that harms another creature is its killer") {
    const std::string step = GENERATE("harm", "lose");
    require_passes_under(R"("conditions": {
        "bounty": {"hooks": {"on": "died", "do": {"as": "other", "do": {"apply": "prone"}}}}},
        "actions": {"zap": {"does": {"as": "other", "do": {")" +
                             step + R"(": 40}}}})",
                         "srd52", R"(
add ana
add orc monster=yes
apply orc bounty
do ana zap orc
show ana => has=prone
)");
}

}  // namespace BESET_TEST_FILE
