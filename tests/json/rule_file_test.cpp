#include <beset/dice/rng.hpp>
#include <beset/text/rules/difference.hpp>
#include <cstring>

#include "json/rule_text.hpp"
#include "script/scripts.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

void write_file(const std::filesystem::path& path, const std::string& text) {
    std::ofstream{path, std::ios::binary} << text;
}

void replace_all(std::string& text, const std::string& old_text, const std::string& new_text) {
    for (std::size_t offset = 0; (offset = text.find(old_text, offset)) != std::string::npos; offset += new_text.size())
        text.replace(offset, old_text.size(), new_text);
}

LoadedRules reload_rules(const Rules& rules) {
    return require_loaded(json::parse_rules(json::write_rules(rules), "f.json", make_shipped_library()));
}

/// The text of `c` after one round trip through the reader and the writer. Checks that a second changes nothing.
std::string rewrite_clauses(const std::string& clauses, const std::string& base = "srd52") {
    const LoadedRules loaded = require_loaded(parse_extension(define_condition_c(clauses), base));
    CHECK(json::write_rules(reload_rules(loaded.rules()).rules()) == json::write_rules(loaded.rules()));
    const Rules& rules = loaded.rules();
    std::string text =
        json::Output::list()
            .add(json::detail::RuleWriter{*rules.vocabulary}.entry(rules.code[rules[rules.find("c")].node]))
            .text();
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text.substr(2, text.size() - 4);
}

const std::filesystem::path source_directory{BESET_SOURCE_DIR};

}  // namespace

TEST_CASE("An exported shipped ruleset loads to the same tables as the original") {
    for (const Rules* original : make_shipped_library().rulesets) {
        CAPTURE(original->name);
        const LoadedRules loaded = reload_rules(*original);
        const Rules& copy = loaded.rules();
        CHECK(json::write_rules(copy) == json::write_rules(*original));
        CHECK(differences(*original, copy).empty());
        REQUIRE(copy.entry_count == original->entry_count);
        REQUIRE(copy.action_count == original->action_count);
        for (unsigned id = 0; id < copy.entry_count; ++id) {
            const auto get_fields = [&](const ConditionInfo& info) {
                return std::tuple{std::string{info.name}, info.masks.flags,      info.traits,    info.stacking,
                                  info.stack_limit,       info.required,         info.allowed,   info.default_tag,
                                  info.masks.events,      info.masks.conditions, info.own_events};
            };
            CHECK((get_fields(copy[id]) == get_fields((*original)[id])));
        }
        CHECK(std::memcmp(copy.roll_classes, original->roll_classes, sizeof *copy.roll_classes) == 0);
        for (unsigned kind = 0; kind < beset::detail::query_kind_count; ++kind) {
            const auto list_row_order = [&](const Rules& rules) {
                std::vector<std::pair<std::uint32_t, std::uint32_t>> rows;
                for (unsigned id = 0; id <= rules.condition_count; ++id) {
                    const auto& first_row = id < rules.condition_count ? rules[id].first_row : rules.standing.first_row;
                    for (auto i = first_row[kind]; i < first_row[kind + 1]; ++i)
                        rows.emplace_back(rules.rows[i].node, i);
                }
                std::sort(rows.begin(), rows.end());
                for (auto& row : rows) row.first = static_cast<std::uint32_t>(rules.rows[row.second].priority);
                return rows;
            };
            CHECK((list_row_order(copy) == list_row_order(*original)));
        }
    }
}

TEST_CASE("Exported rulesets pass the cases of the originals") {
    const TemporaryDirectory directory;
    for (const Rules* rules : make_shipped_library().rulesets)
        write_file((directory / rules->name).replace_extension(".json"), json::write_rules(*rules));
    for (const char* name : {"modular5e", "house5e", "srd", "savage", "kronorus"}) {
        std::string script = read_contents(source_directory / "tests/cases" / (name + std::string{".beset"}));
        const std::string original = script;
        for (const Rules* rules : make_shipped_library().rulesets)
            replace_all(script, std::string{"rules "} + rules->name, std::string{"rules "} + rules->name + ".json");
        REQUIRE(script != original);
        const ScriptRun run = run_script(script, cli::Report::failures, (directory / "cases.beset").string());
        CHECK(run.counts.failed == 0);
        CHECK(run.counts.passed > 0);
    }
}

TEST_CASE("Each homebrew example passes its script and the linter, and its guide's excerpts match it") {
    const auto [name, guide_path, case_count] = GENERATE(table<std::string, std::string, std::size_t>(
        {{"winter", "docs/homebrew.md", 9}, {"storm", "docs/abilities.md", 3}}));
    const std::filesystem::path script = source_directory / "examples/homebrew" / (name + ".beset");
    const std::filesystem::path file = source_directory / "examples/homebrew" / (name + ".json");
    const ScriptRun run = run_script(read_contents(script), cli::Report::failures, script.string());
    CHECK(run.output == "");
    CHECK(run.counts.passed == case_count);
    std::vector<std::string> warnings;
    CHECK(std::string{require_loaded(json::load_rules(file, make_shipped_library(), &warnings)).rules().name} == name);
    CHECK(warnings.empty());

    const auto remove_whitespace = [](std::string text) {
        std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '\r'; });
        return text;
    };
    const std::string guide = remove_whitespace(read_contents(source_directory / guide_path));
    const std::string rule_text = remove_whitespace(read_contents(file));
    const std::string fence = "```jsonc";
    int excerpt_count = 0;
    for (std::size_t offset = 0; (offset = guide.find(fence, offset)) != std::string::npos; ++excerpt_count) {
        offset += fence.size();
        CHECK_THAT(rule_text, contains(guide.substr(offset, guide.find("```", offset) - offset)));
    }
    CHECK(excerpt_count > 3);
}

TEST_CASE("The grammar has a form for every Op") {
    std::vector<Op> supported_ops{Op::number,     Op::arg_is,        Op::sequence,    Op::value_range,
                                  Op::value_name, Op::default_value, Op::level_count, Op::period};
    for (const grammar::Form& form : grammar::forms) {
        for (const grammar::Slot& slot : form.slots()) supported_ops.push_back(slot.option.value_or(form.op));
        supported_ops.push_back(form.op);
    }
    for (unsigned op = 0; op < std::size(op_info); ++op) {
        if (op_info[op].category == OpCategory::entry) continue;
        CAPTURE(op);
        CHECK(std::count(supported_ops.begin(), supported_ops.end(), static_cast<Op>(op)) > 0);
    }
}

TEST_CASE("Keys, words and names are read in any case and spacing") {
    CHECK(
        rewrite_clauses(
            R"j("Lasts While": "HAS( Prone )AND NOT Own_Turn", "EFFECTS": {"Auto Fail": "Death Save", "With": ["STR"]})j") ==
        R"j("lasts-while":"has(Prone)andnotown-turn","effects":[{"auto-fail":"death-save","with":"str"}])j");
    const LoadedRules loaded = require_loaded(parse_extension(
        R"j("conditions": {" Épuisé ": {}, "it's (a), b": {}, "c": {"includes": "ÉPUISÉ", "derived": "has('IT''S (A), B')"}})j"));
    CHECK(loaded.rules().part(loaded.rules().find("c"), 1).condition == loaded.rules().find("épuisé"));
    CHECK(differences(loaded.rules(), reload_rules(loaded.rules()).rules()).empty());
}

TEST_CASE("Short forms are equivalent to their long forms") {
    CHECK(rewrite_clauses(R"("stacking": {"policy": "shared", "most": 4})") == R"("stacks":4)");
    CHECK(rewrite_clauses(R"("stacking": "shared")") == R"("stacks":true)");
    CHECK(rewrite_clauses(R"("hooks": {"on": "healed", "each": true, "do": ["end"]})") == R"("ends-on":"healed")");
    CHECK(rewrite_clauses(R"("effects": {"forbid": ["move", "attack"]})") ==
          R"("effects":[{"forbid":"attack"},{"forbid":"move"}])");
    CHECK(rewrite_clauses(R"("offers": {"a": {"spends": {"budget": "action", "amount": 1}, "anytime": false}})") ==
          R"("offers":{"a":{"spends":"action"}})");
    CHECK(rewrite_clauses(R"("accepts": {"input": "stat", "default": "dex"})") ==
          R"("accepts":{"input":"stat","default":"dex"})");
}

TEST_CASE("Order-dependent clauses keep their order in an export") {
    const std::string mixed =
        R"("hooks":[{"on":"onset","do":"die"}],"inflicts":"prone","also":[{"hooks":[{"on":"onset","do":"refill"}]}])";
    CHECK(rewrite_clauses(mixed) == mixed);
    const std::string action =
        R"("offers":{"a":{"spends":"action","needs":"see","also":[{"spends":"move"}]}},"also":[{"offers":{"a":{}}}])";
    CHECK(rewrite_clauses(action) == action);
    const std::string dice = R"("hooks":[{"on":"hour","do":{"apply":"prone","lasts":{"rounds":"1d4"},"dc":"1d6"}}])";
    CHECK(rewrite_clauses(dice) == dice);
}

TEST_CASE("A file can replace, amend and drop, and extend another file") {
    const TemporaryDirectory directory;
    std::filesystem::create_directory(directory / "base");
    write_file(directory / "base/low.json",
               R"({"version": 1, "extends": "SRD52", "drop": "blessed", "drop-actions": ["interact"],
        "conditions": {"poisoned": {"effects": [{"halve": "speed"}]}}})");
    write_file(
        directory / "top.json",
        R"({"version": 1, "extends": "base/low.json", "amend": {"poisoned": {"effects": {"modify": "ac", "by": -1}}}})");
    const ScriptRun run = run_script(R"(rules top.json
        case It all adds up
        add ana
        add orc
        apply ana poisoned
        show ana => speed=15 ac=9
        ask attack ana orc => mode=normal
        apply ana blessed 1d4 => error=unknown
        do ana interact => error=unknown
        )",
                                     cli::Report::failures, (directory / "a.beset").string());
    CHECK(run.output == "");
    CHECK(run.counts.passed == 1);

    const auto get_load_error = [&] {
        return get_error_message(json::load_rules(directory / "top.json", make_shipped_library()));
    };
    write_file(directory / "base/low.json", R"({"version": 1, "extends": "../top.json"})");
    CHECK_THAT(get_load_error(), contains("low.json:1:27: extends: a cycle of files"));
    write_file(directory / "base/low.json",
               R"({"version": 1, "system": "d20", "conditions": {"poisoned": {"includes": "x"}}})");
    CHECK_THAT(get_load_error(),
               contains("low.json:1:73: conditions.poisoned.includes: in 'poisoned': unknown condition 'x'"));
    for (int i = 0; i < 20; ++i)
        write_file(directory / (i == 0 ? "top.json" : std::to_string(i)).c_str(),
                   R"({"version": 1, "extends": ")" + std::to_string(i + 1) + "\"}");
    CHECK_THAT(get_load_error(), contains("the limit of 16 files"));
    json::RuleLibrary no_files = make_shipped_library();
    no_files.files = false;
    CHECK_THAT(get_error_message(json::load_rules(directory / "top.json", no_files)), contains("unknown ruleset '1'"));
}

TEST_CASE("A file can call the host's functions") {
    const Native natives[] = {{"twice-the-stacks", [](NativeCall& call) { return 2 * call.stacks; }}};
    const std::string text =
        R"j({"version": 1, "system": "d20", "conditions": {"c": {"effects": {"modify": "ac", "by": "native(twice the stacks)"}}}})j";
    json::RuleLibrary library = make_shipped_library();
    CHECK_THAT(get_error_message(json::parse_rules(text, "f.json", library)),
               contains("effects.by: in 'c': unknown function"));
    library.natives = natives;
    CHECK(require_loaded(json::parse_rules(text, "f.json", library)).rules().natives.data() == natives);
}

TEST_CASE("An error in the header or among the entries names its location and cause") {
    const auto get_header_error = [](const char* text) {
        return get_error_message(json::parse_rules(text, "f.json", make_shipped_library()));
    };
    CHECK(get_header_error(R"({"extends": "srd52"})") == "f.json:1:1: add \"version\": 2");
    CHECK_THAT(get_header_error(R"({"version": 3, "novelty": 1})"), contains("needs a newer version of beset"));
    CHECK_THAT(get_header_error(R"({"version": "1"})"), contains("version: expected a whole number from 1 to 2"));
    CHECK_THAT(get_header_error(R"({"version": 1})"), contains("give either \"extends\""));
    CHECK_THAT(get_header_error(R"({"version": 1, "system": "d2O"})"),
               contains("1:26: system: unknown system 'd2O'; did you mean 'd20'?"));
    CHECK_THAT(get_header_error(R"({"version": 1, "extends": "srd53"})"),
               contains("unknown ruleset 'srd53'; did you mean 'srd5"));
    CHECK_THAT(get_header_error(R"({"version": 1, "extends": "./none.json"})"),
               contains("there is no file \"none.json\""));
    CHECK_THAT(get_header_error("[]"), contains("expected an object"));

    const auto get_body_error = [](const char* text) { return get_error_message(parse_extension(text)); };
    CHECK_THAT(get_body_error(R"("condition": {})"),
               contains("2:1: condition: unknown key 'condition'; did you mean 'conditions'?"));
    CHECK_THAT(get_body_error(R"("drop": ["prone", "blesed"])"),
               contains("2:19: drop[1]: in 'blesed': unknown condition 'blesed'; did you mean 'blessed'?"));
    CHECK_THAT(get_body_error(R"("drop": ["baned", "prone"])"), contains("2:19: drop[1]: 'prone' is dropped, but '"));
    CHECK_THAT(get_body_error(R"("amend": {"pron": {}})"),
               contains("amend.pron: in 'pron': unknown condition 'pron'; did you mean 'prone'?"));
    CHECK_THAT(get_body_error(R"("amend": {"incapacitated": {"includes": "stunned"}})"),
               contains("amend.incapacitated"));
    CHECK_THAT(get_body_error(R"("conditions": {"a": {"includes": "b"}, "b": {"includes": "a"}})"),
               contains("2:58: conditions.b.includes: in 'b': a cycle of includes through 'a'"));
    CHECK_THAT(get_body_error(R"("conditions": {"a": {}, "A": {}})"), contains("given twice"));
    CHECK_THAT(get_body_error(R"("conditions": {"a": {"aliases": ["prone"]}})"),
               contains("conditions.a.aliases[0]: in 'a': duplicate name 'prone'"));
    CHECK_THAT(get_body_error(R"("conditions": {"--": {}})"), contains("a name cannot be empty"));
    CHECK_THAT(get_body_error(R"("conditions": {"a\u0000b": {}})"), contains("control character"));
    CHECK_THAT(get_body_error(R"("conditions": {"a": ["prone"]})"),
               contains("conditions.a: expected an object, not a list"));
}

TEST_CASE("An error in a condition names its location and cause") {
    const auto [clauses, message] = GENERATE(table<const char*, const char*>({
        {R"("include": "prone")", "2:22: conditions.c.include: unknown key 'include'; did you mean 'includes'?"},
        {R"("includes": ["prone", "blindd"])",
         "2:44: conditions.c.includes[1]: in 'c': unknown condition 'blindd'; did you mean 'blinded'?"},
        {R"("disadvantage": "attack")", "'disadvantage' is an effect; put it in the list under \"effects\""},
        {R"("spends": "action")", "a condition cannot have 'spends'"},
        {R"("everyone": true, "stacks": 2)", "a rule for everyone cannot have 'stacks'"},
        {R"("stacks": 0)", "c.stacks: expected a whole number from 1 to 32767, not 0"},
        {R"("summary": "\u001b[2J")", "control character"},
        {R"("accepts": {"input": "dc", "default": "fire"})", "has a default, which must be one of its kind"},
        {R"("lasts": 3)", "expected a duration, such as {\"rounds\": 3}, not 3"},
        {R"("effects": [{"when": "ranged", "disadvantge": "attack"}])",
         "unknown effect 'disadvantge'; did you mean 'disadvantage'?"},
        {R"("effects": [{"advantage": "atack"}])",
         "effects[0].advantage: unknown subject 'atack'; did you mean 'attack'?"},
        {R"("effects": [{"advantage": "speed"}])",
         "'advantage' cannot apply to 'speed'; expected one of: attack, check"},
        {R"("effects": [{"forbid": "save"}])", "'forbid' cannot apply to 'save'"},
        {R"("effects": [{"halve": "fire"}])", "narrow one with \"with\": \"fire\""},
        {R"("effects": [{"advantage": []}])", "the list is empty"},
        {R"("effects": [{"advantage": "attack", "halve": "speed"}])", "each need an object of their own"},
        {R"("effects": [{"advantage": "attack", "by": 2}])", "unknown key 'by'"},
        {R"("effects": [{"modify": "attack"}])", "effects[0]: the key 'by' is missing"},
        {R"("effects": [{"modify": "attack", "by": 1.5}])", "expected a whole number"},
        {R"("effects": [{"modify": "ac", "by": 1, "against-bearer": true}])", "only a roll can be against the bearer"},
        {R"("effects": [{"halve": "damage-taken", "with": "frie"}])", "did you mean 'fire'?"},
        {R"("effects": [{"halve": "speed", "when": 1}])", "expected a test"},
        {R"("effects": [{"halve": "speed"}, {"modify": "ac", "by": "1d4"}])",
         "effects[1].by: dice where nothing is rolled"},
        {R"("hooks": [{"on": "turn-ends", "do": "end"}])",
         "hooks[0].on: unknown event 'turn-ends'; did you mean 'turn-end'?"},
        {R"("hooks": [{"on": "hour", "do": "harm"}])", "this step is written {\"harm\": …}"},
        {R"("hooks": [{"on": "hour", "do": {"end": true}}])", "this step is written as just \"end\""},
        {R"("hooks": [{"on": "hour", "do": {"harm": 1, "type": "str"}}])", "unknown damage type 'str'"},
        {R"("hooks": [{"on": "hour", "do": {"set": "movement", "to": 1}}])",
         "hooks[0].do: in 'c': a derived stat cannot be set"},
        {R"("hooks": [{"on": "hour", "do": {"if": "dead"}}])", "the key 'then' is missing"},
        {R"j("hooks": [{"on": "hour", "when": "doing(atack)", "do": "end"}])j",
         "hooks[0].when: in 'c': unknown action 'atack'; did you mean 'attack'?"},
    }));
    CHECK_THAT(get_error_message(parse_extension(define_condition_c(clauses))), contains(message));
}

TEST_CASE("A corrupted file is refused with a source location, or loads to rules that can be exported and described") {
    Rng rng{11};
    int loaded_count = 0;
    int refused_count = 0;
    for (const char* name : {"savage", "kronorus", "house5e"}) {
        const std::string rule_text = json::write_rules(get_shipped_rules(name));
        const auto pick_string_range = [&] {
            const std::size_t end =
                rule_text.find_first_of(",}]\n", rule_text.find("\": \"", static_cast<std::size_t>(rng.die(9000))));
            const std::size_t start = rule_text.rfind(": ", end) + 2;
            return std::pair{start, end - start};
        };
        for (int trial = 0; trial < 12; ++trial) {
            const auto [target_offset, target_size] = pick_string_range();
            const auto [source_offset, source_size] = pick_string_range();
            const std::string text =
                std::string{rule_text}.replace(target_offset, target_size, rule_text, source_offset, source_size);
            std::vector<std::string> warnings;
            const Result<LoadedRules> rules = json::parse_rules(text, "f.json", make_shipped_library(), &warnings);
            ++(rules ? loaded_count : refused_count);
            if (rules)
                CHECK(describe(reload_rules(rules->rules()).rules()) == describe(rules->rules()));
            else
                CHECK((rules.error().message.starts_with("f.json:") && grammar::is_digit(rules.error().message[7])));
        }
    }
    CHECK((loaded_count > 0 && refused_count > 0));
}

}  // namespace BESET_TEST_FILE
