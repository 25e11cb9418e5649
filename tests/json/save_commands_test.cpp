#include "script/scripts.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

namespace {

/// Runs a script as a file of `directory`.
void require_passes_in(const TemporaryDirectory& directory, const std::string& script) {
    const ScriptRun run = run_script(script, beset::cli::Report::failures, (directory / "test.beset").string());
    REQUIRE(run.output == "");
    REQUIRE(run.counts.passed > 0);
}

}  // namespace

TEST_CASE("load restores names, sides, attacks and queued dice, and selects the rules if none are selected") {
    const TemporaryDirectory directory;
    require_passes_in(directory, R"(
rules srd52
add Zoë side=heroes to-hit=4 damage=1d8+2 type=fire
add rat
leave rat
add rat hp=20 side=vermin resist=fire
dice 11 6
save "my fight.json" => done=yes
dice clear)");
    require_passes_in(directory, R"(
load "my fight.json" => rules=srd52
show ZOË => side=heroes damage=1d8+2
roll attack Zoë rat => total=15 dealt=4
add bat side=vermin
show rat => side=vermin hp=16)");
}

TEST_CASE("A save keeps the condition that an attack inflicts") {
    const TemporaryDirectory directory;
    require_passes_in(directory, R"(
rules modular5e
add wolf damage=2d4 magical=yes extra-damage=1d6:cold inflicts="bleeding 1d4 unless=str:11 rounds=2 save=con:9"
save first.json
load first.json
show wolf => inflicts=bleeding magical=yes
save second.json)");
    CHECK(read_contents(directory / "first.json") == read_contents(directory / "second.json"));
    CHECK_THAT(read_contents(directory / "first.json"), contains(R"("unless": {"ability": "str", "dc": 11})"));
}

TEST_CASE("A load can be undone, and a failed load changes nothing") {
    const TemporaryDirectory directory;
    require_passes_in(directory, R"(
rules modular5e
add ana hp=20
apply ana dazed
save fight.json
damage ana 5
load fight.json
show ana => hp=20
undo
show ana => hp=15
load absent.json => error="cannot read"
save no/such/directory.json => error="cannot write"
rules srd51
add bo
load fight.json => error=dazed
show bo => hp=10
rules savage
load fight.json => error=modular5e)");
}

TEST_CASE("A save resolves its rule file relative to its own directory") {
    const TemporaryDirectory directory;
    std::filesystem::create_directories(directory / "before/saves");
    std::ofstream{directory / "before/mine.json"}
        << R"({"version": 1, "name": "mine", "extends": "srd52", "conditions": {"soggy": {}}})";
    require_passes_in(directory,
                      "rules before/mine.json\nadd ana\napply ana soggy\nsave before/saves/a.json => done=yes");
    std::filesystem::rename(directory / "before", directory / "after");
    require_passes_in(directory, "load after/saves/a.json => rules=mine\nshow ana => has=soggy");
}

TEST_CASE("A save finds its rule file through a symbolic link, and under a name that is not UTF-8") {
    const TemporaryDirectory directory;
    const std::filesystem::path rules = directory / GENERATE("real/mine.json", "real/caf\xe9.json");
    std::filesystem::create_directories(directory / "real/saves");
    std::ofstream{rules} << R"({"version": 1, "name": "mine", "extends": "srd52"})";
    // Some file systems refuse a name that is not UTF-8.
    if (!std::filesystem::exists(rules)) return;
    std::filesystem::create_symlink(rules, directory / "rules.json");
    std::filesystem::create_symlink("real/saves/a.json", directory / "link.json");
    std::filesystem::create_directory_symlink("real/saves", directory / "saves");
    require_passes_in(directory, "rules rules.json\nadd ana\nsave link.json => done=yes");
    for (const std::string path : {"link.json", "saves/a.json", "real/saves/a.json"})
        require_passes_in(directory, "load " + path + " => rules=mine");
}

TEST_CASE("save replaces only a save or an empty file") {
    const TemporaryDirectory directory;
    const std::string text =
        GENERATE("my notes", R"({"version": 1, "extends": "srd52"})", R"({"format": "beset-save", "version": 2})");
    std::ofstream{directory / "notes.txt"} << text;
    std::ofstream{directory / "empty.json"} << "";
    std::filesystem::create_symlink("notes.txt", directory / "link.json");
    require_passes_in(directory, R"(
rules srd52
save notes.txt => error="not a readable save"
save link.json => error="not a readable save"
save absent/../notes.txt => error="not a readable save"
save empty.json => done=yes
save empty.json => done=yes)");
    CHECK(read_contents(directory / "notes.txt") == text);
}

TEST_CASE("In a script, a loaded fight continues the saved generator") {
    const TemporaryDirectory directory;
    require_passes_in(directory, R"(
rules srd52
seed 1
add ana hp=9999
save start.json
damage ana 9d100
save first.json
seed 2
load start.json
damage ana 9d100
save second.json => done=yes)");
    CHECK(read_contents(directory / "first.json") == read_contents(directory / "second.json"));
}

TEST_CASE("An error in the script's host data is refused, and another program's host data is ignored") {
    const TemporaryDirectory directory;
    const auto require_load_result = [&](const std::string& host, const std::string& expected) {
        std::ofstream{directory / "a.json"}
            << R"({"format": "beset-save", "version": 1, "system": "d20", "rules": "srd52",
            "creatures": [{"name": "ana", "sheet": {"side": 1}}], "host": )"
            << host << '}';
        require_passes_in(directory, "load a.json => " + expected);
    };
    require_load_result("[1, 2]", "done=yes\nadd bo side=blue\nshow ana => side=1");
    require_load_result(R"({"beset-script": {"attacks": {"anna": []}}})", R"(error="did you mean 'ana'")");
    require_load_result(R"({"beset-script": {"attacks": {"ana": [{"damage": "d0"}]}}})", "error=attacks.ana[0].damage");
    require_load_result(R"({"beset-script": {"sides": ["red", "Red"]}})", "error=taken");
    require_load_result(R"({"beset-script": {"sides": [], "Sides": []}})", "error=twice");
    require_load_result(R"({"beset-script": {"waiting": "save b.json"}})", R"(error="cannot wait")");
}

}  // namespace BESET_TEST_FILE
