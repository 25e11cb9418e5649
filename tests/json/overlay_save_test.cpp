// Saves of fights under packs and used rule files, and `use`, which keeps a fight through a save.
#include <beset/json/save.hpp>
#include <beset/script/runner.hpp>

#include "command/play_driver.hpp"
#include "language.hpp"
#include "script/scripts.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

const std::string fixture_directory = BESET_SOURCE_DIR "/tests/json/saves";

/// Runs the lines of `script`, and checks their expectations.
void require_lines_pass(script::Session& session, const std::string& script) {
    std::istringstream lines{script};
    for (std::string text; std::getline(lines, text);) {
        const script::ParsedLine line = script::parse_line(text);
        const script::Reply reply = session.execute(line);
        INFO(text);
        REQUIRE(script::check_expectations(line, reply, session) == script::List{});
    }
}

std::string take_snapshot(script::Session& session) {
    const script::Reply reply = session.execute("snapshot");
    if (reply.error) FAIL(reply.error->message);
    return script::text_of(*reply.find("snapshot"));
}

/// The error message, or "loaded".
std::string restore_text(script::Session& session, const std::string& text) {
    const script::Reply reply = session.execute(script::ParsedLine{"restore", {text}, {}, {}, {}});
    return reply.error ? reply.error->message : "loaded";
}

/// A session with a directory of its own.
struct DirectorySession {
    TemporaryDirectory directory;
    script::Session session = open_session();

    [[nodiscard]] script::Session open_session() const {
        return script::Session{cli::language(), (directory / "").string()};
    }
    /// `members` follow the version.
    void write_rules(const char* name, const std::string& members) const {
        std::ofstream{directory / name} << R"({"version": 1, )" << members << '}';
    }
};

/// Replaces each `@` with a random creature and each `%` with random coordinates.
std::string fill_command(std::string_view pattern, Rng& rng) {
    const char* names[] = {"mage", "knight", "ghoul", "priest"};
    std::string command;
    for (const char c : pattern) {
        if (c == '%') command += std::to_string(5 * rng.die(6)) + ',';
        command += c == '@' ? names[rng.die(4) - 1] : c == '%' ? std::to_string(5 * rng.die(6)) : std::string{c};
    }
    return command;
}

}  // namespace

TEST_CASE("A save that has every kind of state opens whole, and is written again as it was") {
    script::Session session{cli::language(), fixture_directory};
    require_lines_pass(session, "load abilities-v1.json => rules=srd52+abilities+storm");
    const auto get_saved = [](const std::string& text, const char* key) { return nlohmann::json::parse(text)[key]; };
    const std::string fixture = read_contents(fixture_directory + "/abilities-v1.json");
    CHECK(get_saved(take_snapshot(session), "creatures") == get_saved(fixture, "creatures"));
    CHECK(get_saved(take_snapshot(session), "host") == get_saved(fixture, "host"));
    const PendingRequest request = session.pending().value();
    CHECK((request.trigger == "after-dice-against" && request.other == 2));
    CHECK((request.total == 12 && request.target_number == 10));

    require_lines_pass(session, R"(choose shield
roll attack ghoul mage => success=no
show mage => slots.1=3 slots.2=2 rank=3
show knight => uses.sneak-attack=0 mastery=vex
show ghoul => kind=undead uses.legendary-resistance=1
ask save mage ability=dex => why=aura-of-protection
place guard 60 60
show guard => has=in-webs
next
show knight => uses.sneak-attack=1)");
}

TEST_CASE("An error in a saved feature, counter, coordinate or overlay is refused with its location") {
    script::Session session{cli::language(), fixture_directory};
    require_lines_pass(session, "rules srd52+abilities\nuse storm-rules.json\nadd ana");
    const std::string before = take_snapshot(session);
    const auto fixture = nlohmann::json::parse(read_contents(fixture_directory + "/abilities-v1.json"));
    const auto check_edit = [&](const char* pointer, const char* value, const char* expected) {
        nlohmann::json edited = fixture;
        edited[nlohmann::json::json_pointer{pointer}] = nlohmann::json::parse(value);
        CHECK_THAT(restore_text(session, edited.dump()), contains("snapshot:1:") && contains(expected));
    };
    check_edit("/creatures/0/x", "500001", "creatures[0].x: expected a whole number from -500000 to 500000");
    check_edit("/creatures/3/y", "0", "creatures[3]: the key 'x' is missing");
    check_edit("/creatures/0/actions/0", R"("sheild")", "unknown action 'sheild'");
    check_edit("/creatures/0/declared/rnak", "1", "declared.rnak: unknown key 'rnak'; did you mean 'rank'?");
    check_edit("/creatures/0/declared/rank", "10", "declared.rank: expected a whole number from 0 to 9");
    check_edit("/creatures/0/declared/slots/10", "1", "a level of slots is a whole number from 1 to 9");
    check_edit("/creatures/0/spent/slots", "1", "spent.slots: expected an object");
    check_edit("/creatures/0/spent/focus", "-1", "spent.focus: expected a whole number from 0");
    check_edit("/creatures/0/used", R"({"prone": 1})", "unknown entry with uses 'prone'");
    check_edit("/creatures/1/spent-in-turn-of", R"("nobody")", "unknown creature 'nobody'");
    const char* instance = "/creatures/3/conditions/0";
    check_edit(instance, R"({"name": "brave"})", "conditions[0].name: brave is a feature");
    check_edit(instance, R"({"name": "prone", "source": {"kind": "feature"}})", "prone is a condition and not a");
    check_edit(instance, R"({"name": "in-aura-of-courage", "source": {"kind": "aura"}})", "needs its emitter");
    check_edit(instance, R"({"name": "prone", "x": 0, "y": 0})", "prone has no zone");
    check_edit(instance, R"({"name": "prone", "ignoring": "blinded"})", "prone does not include 'blinded'");
    check_edit(instance, R"({"name": "prone", "skill": "stealth"})", "prone does not take 'skill'");
    check_edit("/creatures/3/conditions/-", R"({"name": "prone", "source": {"age": 256}})", "from 0 to 127");
    check_edit("/creatures/1/conditions/-", R"({"name": "sneak-attack", "source": {"kind": "feature"}})", "twice");
    check_edit("/host/beset-script/use/0/pack", R"("spells")", "use[0].pack: unknown pack 'spells'");
    check_edit("/host/beset-script/use/0", "{}", R"(give either "pack" or "rule-file")");
    CHECK(take_snapshot(session) == before);
}

TEST_CASE("A fight with the pack continues identically after each load, also once its rules gain words and entries") {
    constexpr std::string_view patterns[] = {"do @ attack @",
                                             "do @ attack @",
                                             "next",
                                             "next",
                                             "move @ to=%",
                                             "do @ bless @",
                                             "do @ hex @ ability=dex",
                                             "do @ web centre=%",
                                             "do @ spirit-guardians",
                                             "do @ rage",
                                             "do @ hold-person @",
                                             "choose shield opportunity-attack",
                                             "damage @ 2d6[fire] save=dex:12"};
    DirectorySession reloaded;
    reloaded.write_rules("below.json", R"("extends": "srd52", "conditions": {"first": {}}, "actions": {"idle": {}},
        "declare": {"mood": "stat", "grit": "budget", "pitch": "argument"})");
    script::Session reference{cli::language()};
    const int seed = GENERATE(1, 2);
    const std::string setup = "rules srd52+abilities\nseed " + std::to_string(seed) + R"(
add mage hp=90 side=a level=9 spell-dc=14 slots=4,3,3 spells=shield,bless,hex,web,hold-person damage=1d4
add knight hp=90 side=a cha=16 damage=1d8 finesse=yes mastery=sap features=aura-of-protection,sneak-attack:1d6
add ghoul hp=90 side=b kind=undead damage=2d6 mastery=topple features=legendary-resistance:3
add priest hp=90 side=b level=9 spell-dc=13 slots=4,3,3 damage=1d6 features=halfling-luck
place mage 5 5
place knight 10 5
place ghoul 15 10
place priest 20 20
start mage knight ghoul priest)";
    require_lines_pass(reference, setup);
    require_lines_pass(reloaded.session, setup);
    Rng rng{static_cast<std::uint64_t>(seed)};
    int done_count = 0;
    for (int step = 0; step < 80; ++step) {
        const std::string snapshot = take_snapshot(reloaded.session);
        if (step == 40) require_lines_pass(reloaded.session, "rules below.json");
        REQUIRE(restore_text(reloaded.session, snapshot) == "loaded");
        if (step < 40) REQUIRE(reloaded.session.fight()->game->hash() == reference.fight()->game->hash());

        std::string command = fill_command(patterns[rng.die(int{std::size(patterns)}) - 1], rng);
        // An action or a move is legal only in its creature's turn.
        if (const std::size_t start = command.find(' ') + 1; command.starts_with("do") || command.starts_with("move"))
            command.replace(start, command.find(' ', start) - start,
                            reference.fight()->roster.name(reference.fight()->game->progress().current));
        INFO(command);
        const script::Reply expected = reference.execute(command);
        const script::Reply actual = reloaded.session.execute(command);
        REQUIRE(script::text_of(actual) == script::text_of(expected));
        REQUIRE(script::narrate_reply(actual, reloaded.session) == script::narrate_reply(expected, reference));
        done_count += script::text_of(expected).starts_with("done=yes") ? 1 : 0;
    }
    CHECK(done_count >= 10);
}

TEST_CASE("use fails and changes nothing if the new rules drop something that the encounter has") {
    DirectorySession test;
    test.write_rules("less.json", R"("drop": "brave")");
    require_lines_pass(test.session, R"(rules srd52+abilities
add ana features=brave
use less.json => error="unknown condition 'brave'"
show ana => features=brave
undo => undone=add
use less.json => rules=srd52+abilities+less)");
}

TEST_CASE("A used file brings the packs and files that it extends, each once, over the present rules") {
    DirectorySession test;
    test.write_rules("lower.json", R"("extends": "srd52+abilities",
        "amend": {"prone": {"effects": {"modify": "ac", "by": -1}}})");
    test.write_rules("left.json", R"("extends": "lower.json")");
    test.write_rules("right.json", R"("extends": "lower.json")");
    require_lines_pass(test.session, R"(rules modular5e
add ana
apply ana dazed
apply ana prone
use left.json => rules=modular5e+left
use right.json
use lower.json
use abilities => rules=modular5e+left+right
set ana features=brave
show ana => ac=9 has=dazed)");
}

TEST_CASE("Using a file again reads it again, and auras and granted features follow it") {
    DirectorySession test;
    test.write_rules("mine.json", R"("features": {"glow": {"aura": {"within": 10, "gives": {}}}})");
    require_lines_pass(test.session, R"(rules srd52+abilities
use mine.json
add ana features=glow spells=bless
show ana => has=in-glow ac=10)");
    test.write_rules("mine.json", R"("conditions": {"in-glow": {}},
        "features": {"glow": {}, "devout": {"granted-by": "bless", "effects": {"modify": "ac", "by": 2}}})");
    require_lines_pass(test.session, "use mine.json\nshow ana => lacks=in-glow ac=12");
}

TEST_CASE("load lays the save's overlays over the chosen rules, unless another file is used in their place") {
    DirectorySession test;
    test.write_rules("mine.json", R"("conditions": {"soggy": {}})");
    require_lines_pass(test.session, R"(rules srd52
use abilities
use mine.json
add ana features=brave
apply ana soggy
save fight.json
rules srd51
load fight.json => rules=srd51+abilities+mine)");
    std::filesystem::rename(test.directory / "mine.json", test.directory / "moved.json");
    script::Session later = test.open_session();
    require_lines_pass(later, R"(load fight.json => error="cannot read"
rules srd52
use moved.json
load fight.json => rules=srd52+moved+abilities
show ana => has=soggy features=brave)");
}

TEST_CASE("A save with no host data opens under the ruleset and the pack that its name gives") {
    script::Session session{cli::language()};
    REQUIRE(restore_text(session, R"({"format": "beset-save", "version": 1, "system": "d20",
        "rules": "srd51+abilities", "creatures": []})") == "loaded");
    CHECK(session.fight()->game->rules().name == std::string{"srd51+abilities"});
}

TEST_CASE("An unknown name gets no hint if the pack lacks it, is in use, or is for another system") {
    const auto get_error = [](const std::string& rules, const std::string& line) {
        return run_script("rules " + rules + "\nadd ana\n" + line).output;
    };
    CHECK_THAT(get_error("srd52", "apply ana hold-person"), contains("use abilities"));
    CHECK_THAT(get_error("srd52", "apply ana soggy"), contains("unknown") && !contains("use abilities"));
    CHECK_THAT(get_error("abilities", "apply ana fireball"), contains("unknown") && !contains("use abilities"));
    CHECK_THAT(get_error("savage", "apply ana hold-person"), contains("unknown") && !contains("use abilities"));
}

TEST_CASE("An autosave keeps its overlays, and neither use nor its undo archives the fight") {
    const TemporaryDirectory directory;
    const std::string path = (directory / "fight-1.json").string();
    CHECK_THAT(run_play({.rules = "srd52", .autosave = path},
                        "add ana\nuse abilities\nundo\nuse abilities\nset ana features=brave\n"),
               !contains("earlier"));
    for (const char* rules : {"", "srd52", "srd52+abilities"})
        CHECK_THAT(run_play({.rules = rules, .autosave = path}, "show ana\n"), contains("features=brave"));
    CHECK_THAT(run_play({.rules = "srd51+abilities", .autosave = path}, "", 1), contains("holds a fight in"));
}

TEST_CASE("With --files, use reads no file outside the directory, and a snapshot does not show one") {
    DirectorySession test;
    const std::string files = (test.directory / "files").string();
    std::filesystem::create_directory(files);
    test.write_rules("outside.json", R"("name": "extra", "extends": "srd52")");
    test.write_rules("files/inside.json", R"("extends": "../outside.json")");
    require_lines_pass(test.session, "rules srd52\nuse outside.json\nsave files/fight.json");
    test.session.restrict_files(files);
    const std::string snapshot = take_snapshot(test.session);
    CHECK_THAT(snapshot, !contains("outside"));
    CHECK(restore_text(test.session, snapshot) == "loaded");
    require_lines_pass(test.session, R"(rules srd52
use ../outside.json => error="outside the --files directory"
use inside.json => error="outside the --files directory"
load fight.json => error="outside the --files directory"
use abilities => rules=srd52+abilities)");
    CHECK_THAT(restore_text(test.session, snapshot), contains("'use FILE' first"));
}

}  // namespace BESET_TEST_FILE
