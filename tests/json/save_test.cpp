#include <beset/detail/testing/command_generator.hpp>
#include <beset/json/save.hpp>
#include <beset/rulesets/kronorus.hpp>
#include <beset/rulesets/modular5e.hpp>
#include <beset/rulesets/savage.hpp>
#include <beset/rulesets/srd51.hpp>
#include <beset/text/narration.hpp>

#include "temporary_directory.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

namespace {

using namespace beset;

template <class System>
using ScriptedEncounter = Encounter<System, ScriptedDice>;

constexpr CreatureId first_id{0};
constexpr CreatureId second_id{1};

std::string read_fixture(const std::string& name) {
    return read_contents(BESET_SOURCE_DIR "/tests/json/saves/" + name);
}

template <class EncounterType>
Result<> restore_text(EncounterType& fight, const std::string& text) {
    auto save = json::Save::parse(text, "fight.json");
    return save ? save->restore(fight) : save.error();
}

template <class System>
ScriptedEncounter<System> load_encounter(const Registry<System>& rules, const std::string& text) {
    ScriptedEncounter<System> fight{rules};
    const Result<> result = restore_text(fight, text);
    if (!result) FAIL(result.error().message << '\n' << text);
    return fight;
}

template <class System>
testing::detail::CommandGenerator make_command_generator(const Registry<System>& rules, std::uint64_t seed) {
    typename System::Sheet default_sheet{};
    System::complete(default_sheet);
    std::vector<int> default_stats;
    for (unsigned i = 0; i < std::size(System::fields); ++i)
        default_stats.push_back(read_stat<System>(default_sheet, static_cast<Stat>(i)));
    return {rules, default_stats, Rng{seed}};
}

template <class System>
std::string play_command(ScriptedEncounter<System>& fight, const testing::detail::TestCommand& command) {
    if (*command.choice != '\0') fight.chance().queue_choice(command.choice);
    const testing::detail::CommandResult result = testing::detail::execute_command(fight, command);
    return result.error ? result.error->message : narrate(fight);
}

std::string replace_first(std::string text, const std::string& old_text, const std::string& new_text) {
    const std::size_t offset = text.find(old_text);
    REQUIRE(offset != std::string::npos);
    return text.replace(offset, old_text.size(), new_text);
}

/// The error from loading the d20 fixture with one edit, which must change nothing.
std::string get_edit_error(const std::string& old_text, const std::string& new_text) {
    ScriptedEncounter<d20::System> fight{modular5e::rules, ScriptedDice{4}};
    fight.add().value();
    const ScriptedEncounter<d20::System> before = fight;
    const Result<> result = restore_text(fight, replace_first(read_fixture("d20-v1.json"), old_text, new_text));
    CHECK((fight == before && fight.chance() == before.chance()));
    return result ? "it loaded" : result.error().message;
}

/// Replaces each scalar of the fixture `name` in turn. Each edited save that loads must play and round-trip.
template <class System>
void check_edits(const Registry<System>& rules, const std::string& name) {
    const std::string text = read_fixture(name);
    const std::vector<std::string> values{"0",    "1",  "-1", "255",   "70000",    "1e99",    "true",
                                          "null", "[]", "{}", R"("")", R"("ana")", R"("1d4")"};
    testing::detail::CommandGenerator generator = make_command_generator(rules, 1);
    int accepted_count = 0;
    for (std::size_t offset = text.find("\": "); offset != std::string::npos; offset = text.find("\": ", offset + 1)) {
        if (text[offset + 3] == '{' || text[offset + 3] == '[') continue;
        const std::size_t end = text.find_first_of(",}\n", offset);
        const std::string edited =
            text.substr(0, offset + 3) + values[generator.random_index(values.size())] + text.substr(end);
        INFO(edited);
        ScriptedEncounter<System> fight{rules};
        if (const Result<> result = restore_text(fight, edited); !result) {
            REQUIRE(result.error().message.starts_with("fight.json:"));
            continue;
        }
        ++accepted_count;
        for (int step = 0; step < 10; ++step) {
            generator.observe_state(fight.position());
            play_command(fight, generator.generate_command());
        }
        REQUIRE((load_encounter(rules, *json::save_text(fight)) == fight));
    }
    CHECK(accepted_count > 0);
}

}  // namespace

TEST_CASE("A version 1 save of d20 loads") {
    auto fight = load_encounter(modular5e::rules, read_fixture("d20-v1.json"));
    CHECK((fight.turn().who == first_id && fight.turn().round == 2));
    CHECK(*fight.stat(second_id, d20::stats::hp) == 7);
    CHECK(fight.ask(d20::attack(first_id, second_id))->dice() == Dice{d(1, 4)});
    CHECK((*fight.has(first_id, "clumsy") && !*fight.can(first_id, d20::permits::action)));
    REQUIRE(fight.next());
    REQUIRE(fight.next());
    CHECK_FALSE(*fight.has(first_id, "restrained"));
}

TEST_CASE("A version 1 save of savage loads") {
    auto fight = load_encounter(savage::rules, read_fixture("savage-v1.json"));
    CHECK((*fight.stacks(second_id, "wounded") == 2 && *fight.has(second_id, "shaken")));
    CHECK(*fight.stat(first_id, savage::stats::fighting) == 10);
    CHECK(fight.position().progress.redrawn);
    CHECK(fight.next());
}

TEST_CASE("A version 1 save of kronorus loads") {
    auto fight = load_encounter(kronorus::rules, read_fixture("kronorus-v1.json"));
    CHECK(*fight.stacks(second_id, "poison", kronorus::left_arm) == 3);
    CHECK(*fight.stat(second_id, kronorus::stats::hp(kronorus::head)) == 14);
    REQUIRE(fight.next());
    CHECK(*fight.stat(second_id, kronorus::stats::hp(kronorus::left_arm)) == 17);
}

TEST_CASE("A save reads the same with a byte order mark, CRLF, comments and other spellings") {
    std::string text = "\xef\xbb\xbf// Tuesday\r\n";
    for (const char c : read_fixture("d20-v1.json")) text += c == '\n' ? "\r\n" : std::string{c};
    text = replace_first(replace_first(text, "\"restrained\"", "\" Restrained\""), "\"max-hp\"", "\"Max_HP\"");
    text = replace_first(text, R"("turn": "ana")", R"("turn": "ANA")");
    CHECK((load_encounter(modular5e::rules, text) == load_encounter(modular5e::rules, read_fixture("d20-v1.json"))));
}

TEST_CASE("Conditions are found by name, so a save loads under other rules that have them") {
    ScriptedEncounter<d20::System> fight{modular5e::rules};
    fight.apply(*fight.add(), "prone").value();
    REQUIRE(srd51::rules.find("prone") != modular5e::rules.find("prone"));
    CHECK(*load_encounter(srd51::rules, *json::save_text(fight)).has(first_id, "prone"));

    fight.apply(first_id, "dazed").value();
    ScriptedEncounter<d20::System> other{srd51::rules};
    CHECK_THAT(restore_text(other, *json::save_text(fight)).error().message,
               contains("in srd51, unknown condition 'dazed'"));
    CHECK_THAT(restore_text(other, read_fixture("savage-v1.json")).error().message,
               contains("this is a savage fight, and srd51 is a d20 ruleset"));
}

TEST_CASE("An error in a save is refused with its location and cause, and changes nothing") {
    CHECK_THAT(get_edit_error("\"restrained\"", "\"restraned\""),
               contains("creatures[0].conditions[2].name: in modular5e, unknown condition 'restraned'; did you mean"));
    CHECK_THAT(get_edit_error("\"version\": 1", "\"version\": 2"),
               contains("fight.json:3:14: version: it is a version 2"));
    CHECK_THAT(get_edit_error("beset-save", "beset-rules"), contains("not a saved fight"));
    CHECK_THAT(get_edit_error("\"speed\"", "\"sped\""), contains("unknown key 'sped'; did you mean 'speed'?"));
    CHECK_THAT(get_edit_error("\"until\"", "\"untill\""), contains("did you mean 'until'?"));
    CHECK_THAT(get_edit_error("\"hp\": 7", "\"hp\": -7"), contains("sheet.hp: expected a whole number from 0"));
    CHECK_THAT(get_edit_error(R"("of": "orc")", R"("of": "ork")"), contains("unknown creature 'ork'"));
    CHECK_THAT(get_edit_error(R"("name": "orc")", R"("name": "Ana")"), contains("an earlier creature has this name"));
    CHECK_THAT(get_edit_error(R"(["ana", "orc")", R"(["ana", "ana")"), contains("'ana' is in the order twice"));
    CHECK_THAT(get_edit_error(R"(["ana", "orc")", R"(["ana")"), contains("it lacks 'orc'"));
    CHECK_THAT(get_edit_error(R"("generator": ")", R"("generator": "x)"), contains("16 hexadecimal digits"));

    const auto get_prone_error = [](const std::string& extra_members) {
        return get_edit_error("\"prone\"", "\"prone\", " + extra_members);
    };
    CHECK_THAT(get_prone_error(R"("stacks": 0)"), contains("expected a whole number from 1"));
    CHECK_THAT(get_prone_error(R"("value": "1d6")"), contains("prone takes no dice"));
    CHECK_THAT(get_prone_error(R"("type": "fire")"), contains("prone does not take 'type'"));
    CHECK_THAT(get_prone_error(R"("sustained": true)"), contains("needs a source"));
    CHECK_THAT(get_prone_error(R"("save": {"ability": "none", "dc": 9})"), contains("unknown ability 'none'"));
    CHECK_THAT(get_prone_error(R"("until": {"kind": "rounds", "of": "ana", "left": 0})"), contains("from 1 to 65535"));
    CHECK_THAT(get_prone_error(R"("dc": 1}, {"name": "exhaustion"}, {"name": "exhaustion")"), contains("listed twice"));
    std::string excess_instances = R"("dc": 1)";
    for (int i = 0; i < 32; ++i) excess_instances += R"(}, {"name": "prone")";
    CHECK_THAT(get_prone_error(excess_instances), contains("cannot apply prone"));
}

TEST_CASE("A save past the limits of size or nesting is refused") {
    CHECK(json::Save::parse(std::string(100'000, '[')).error().code == Errc::limit);
    CHECK(json::Save::parse(std::string(json::Limits{}.bytes + 1, ' ')).error().code == Errc::limit);
}

TEST_CASE("An edited save is refused with a source location, or loads to a playable fight") {
    check_edits(modular5e::rules, "d20-v1.json");
    check_edits(savage::rules, "savage-v1.json");
    check_edits(kronorus::rules, "kronorus-v1.json");
}

TEST_CASE("Names and host data round-trip, including duplicate names") {
    ScriptedEncounter<d20::System> fight{modular5e::rules};
    const std::vector<std::string> names{"orc", "Orc", "Orc #1", "Zoë \"{}\"\n"};
    for (std::size_t i = 0; i < names.size(); ++i)
        fight.apply(*fight.add(), "prone", {.from = CreatureId(i / 2)}).value();
    auto save = json::Save::parse(*json::save_text(fight, {names, R"({"map": "cave"})"}));
    CHECK(save->names() == names);
    CHECK(save->host().at("map").string() == "cave");
    ScriptedEncounter<d20::System> restored{modular5e::rules};
    CHECK((save->restore(restored) && restored == fight));

    CHECK_THAT(json::save_text(fight, {{"\xff"}}).error().message, contains("not UTF-8"));
    CHECK_THAT(json::save_text(fight, {.host = "{"}).error().message, contains("host:1:"));
}

TEST_CASE("A loaded generator has the saved state") {
    Encounter fight{modular5e::rules, Rng{7}};
    fight.chance().next();
    Encounter restored{modular5e::rules};
    REQUIRE(restore_text(restored, *json::save_text(fight)));
    CHECK(restored.chance() == fight.chance());
    const ScriptedEncounter<d20::System> scripted{modular5e::rules, ScriptedDice{4}};
    CHECK_THAT(restore_text(restored, *json::save_text(scripted)).error().message, contains("queued answers"));
}

TEST_CASE("A pending roll can be answered after a save and a load") {
    ScriptedEncounter<d20::System> fight{modular5e::rules, ScriptedDice{15}};
    fight.add().value();
    fight.add().value();
    const auto attack_roll = d20::attack(first_id, second_id).dealing(d(1, 8));
    REQUIRE(fight.roll(attack_roll).error().code == Errc::no_answer);

    auto restored = load_encounter(modular5e::rules, *json::save_text(fight));
    REQUIRE(restored.chance().pending());
    CHECK((restored.chance().pending()->name == "damage" && restored.chance().pending()->sides == 8));
    restored.chance().queue(6);
    CHECK(restored.roll(attack_roll)->dealt == 6);
}

TEST_CASE("save_file replaces a file atomically, or leaves it unchanged") {
    namespace fs = std::filesystem;
    const TemporaryDirectory directory;
    const fs::path path = directory / "fight.json";
    ScriptedEncounter<d20::System> fight{modular5e::rules};
    REQUIRE(json::save_file(path, fight));
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(path, directory / "link.json");
    fight.add().value();
    REQUIRE(json::save_file(directory / "link.json", fight, {{"ana"}}));
    CHECK(fs::is_symlink(directory / "link.json"));
    CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));

    CHECK_FALSE(json::save_file(path, fight, {.host = "{"}));
    CHECK_THAT(json::save_file(directory / "no/such.json", fight).error().message, contains("cannot write"));
    CHECK_THAT(json::save_file(directory / "", fight).error().message, contains("not a regular file"));
    fs::permissions(path, fs::perms::owner_read);
    CHECK_THAT(json::save_file(path, fight).error().message, contains("read-only"));

    ScriptedEncounter<d20::System> restored{modular5e::rules};
    CHECK(*json::load_file(path, restored) == std::vector<std::string>{"ana"});
    CHECK(std::distance(fs::directory_iterator{directory / ""}, {}) == 2);
    CHECK(json::load_file(directory / "absent.json", restored).error().code == Errc::io);
}

}  // namespace BESET_TEST_FILE
