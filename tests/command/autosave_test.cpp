#include "play/autosave.hpp"

#include "language.hpp"
#include "play/state_directory.hpp"
#include "play_driver.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

namespace {

namespace fs = std::filesystem;

/// An autosave of an srd51 fight in which ana has 17 of 20 hit points.
struct SavedFight {
    TemporaryDirectory directory;
    std::string path = (directory / "fight-1.json").string();
    std::string text;

    SavedFight() {
        run_play({.rules = "srd51", .autosave = path}, "add ana hp=20\ndamage ana 3\n");
        text = read_contents(path);
    }

    [[nodiscard]] std::ptrdiff_t count_files() const {
        return std::distance(fs::directory_iterator{directory / ""}, {});
    }
};

const std::string ten_rolls = [] {
    std::string lines;
    for (int count = 0; count < 10; ++count) lines += "roll check ana\n";
    return lines;
}();

/// The totals of the rolls that `lines` make.
std::vector<int> roll_totals(const PlayOptions& options, const std::string& lines) {
    std::vector<int> totals;
    for (const nlohmann::json& reply : run_json(options, lines)) {
        CHECK(reply["ok"] == true);
        if (reply.contains("total")) totals.push_back(reply["total"]);
    }
    return totals;
}

}  // namespace

TEST_CASE("undo does not revert the load of the initial save") {
    const SavedFight saved;
    CHECK_THAT(run_play({.rules = GENERATE("", "srd51"), .autosave = saved.path}, "undo\nadd bo\n"),
               contains("nothing to undo"));
    CHECK_THAT(run_play({.autosave = saved.path}, "table\n"), contains("ana  hp 17/20") && contains("bo "));
    CHECK(saved.count_files() == 1);
}

TEST_CASE("A replaced fight is archived, and is not restored on restart") {
    const SavedFight saved;
    const std::string other_path = (saved.directory / "other.json").string();
    run_play({.rules = "srd51"}, "add bo\nsave \"" + other_path + "\"\n");
    const std::string snapshot = run_json({.rules = "srd51"}, "snapshot\n").at(0)["snapshot"];
    const std::string lines[] = {"rules srd51", "rules savage", "case x", "load \"" + other_path + '"',
                                 "restore " + snapshot};

    CHECK_THAT(run_play({.autosave = saved.path}, lines[GENERATE(0, 1, 2, 3, 4)]), contains("fight-1.earlier-1.json"));
    CHECK(read_contents(saved.directory / "fight-1.earlier-1.json") == saved.text);
    CHECK_THAT(run_play({.rules = "srd51", .autosave = saved.path}, "show ana\n"), contains("unknown creature"));
    CHECK(beset::cli::find_latest_autosave(saved.directory / "") == saved.path);
}

TEST_CASE("Each replaced fight has its own archive, also when undo replaces it") {
    const SavedFight saved;
    run_play({.autosave = saved.path}, "rules srd52\nrules savage\nadd bo\nundo 3\n");
    run_play({.autosave = saved.path}, "add cy\nrules srd52\n");
    CHECK(read_contents(saved.directory / "fight-1.earlier-1.json") == saved.text);
    CHECK_THAT(read_contents(saved.directory / "fight-1.earlier-2.json"), contains("\"bo\""));
    CHECK_THAT(read_contents(saved.directory / "fight-1.earlier-3.json"), contains("\"ana\"") && contains("\"cy\""));
    CHECK(saved.count_files() == 4);
}

TEST_CASE("An autosave that another program modified is archived") {
    const SavedFight saved;
    std::ofstream{saved.path} << "// my notes\n" << saved.text;
    run_play({.autosave = saved.path}, "add bo\n", 0, [&] { std::ofstream{saved.path} << "overwritten"; });
    CHECK_THAT(read_contents(saved.directory / "fight-1.earlier-1.json"), contains("my notes"));
    CHECK(read_contents(saved.directory / "fight-1.earlier-2.json") == "overwritten");
    CHECK_THAT(read_contents(saved.path), contains("\"bo\""));
}

TEST_CASE("A second process cannot open an autosave that is in use") {
    const SavedFight saved;
    const std::string link = (saved.directory / "link.json").string();
    fs::create_symlink(saved.path, link);
    run_play({.autosave = saved.path}, "", 0, [&] {
        for (const std::string& path : {saved.path, link})
            CHECK_THAT(run_play({.autosave = path}, "add bo\n", 1), contains("open in another beset process"));
        CHECK_THAT(run_play({.load = saved.path}, "table\n"), contains("ana"));
    });
    CHECK(read_contents(saved.path) == saved.text);
    CHECK_THAT(run_play({.autosave = link}, "table\n"), contains("ana"));
}

TEST_CASE("A fight is not resumed under other rules, though a copy can be converted") {
    const SavedFight saved;
    CHECK_THAT(run_play({.rules = "srd52", .autosave = saved.path}, "add bo\n", 1), contains("'srd51', not 'srd52'"));
    run_play({.rules = "srd52", .load = saved.path, .resumes = true}, "", 1);
    CHECK_THAT(run_play({.rules = "srd52", .load = saved.path}, "add bo\n"), contains("goes on in srd52"));
    CHECK(read_contents(saved.path) == saved.text);
}

TEST_CASE("A session that enters no data writes no autosave") {
    const TemporaryDirectory directory;
    run_play({.autosave = (directory / "a.json").string(), .is_interactive = true}, "rules srd52\ntable\n");
    CHECK(fs::is_empty(directory / ""));
}

TEST_CASE("An autosave that could not be loaded does not replace one that can") {
    const SavedFight saved;
    beset::script::Session session{beset::cli::language()};
    session.execute("rules srd51");
    session.execute("add ana");
    session.fight()->roster.replace(beset::CreatureId{}, {.name = "a\"b"});
    const beset::cli::PlaySettings settings;
    const beset::Result<> written = beset::cli::Autosave{saved.path, session, settings}.write();
    REQUIRE_FALSE(written);
    CHECK_THAT(written.error().message, contains("could not be loaded"));
    CHECK(session.execute("save \"" + saved.path + '"').error);
    CHECK(read_contents(saved.path) == saved.text);
}

TEST_CASE("Resuming keeps real dice, asked choices and the bestiary, unless an option overrides them") {
    const TemporaryDirectory directory;
    fs::create_directory(directory / "before");
    const fs::path bestiary = directory / "before/monsters.json";
    fs::copy_file(BESET_SOURCE_DIR "/tests/odds/monsters.json", bestiary);
    const std::string index = nlohmann::json::parse(read_contents(bestiary), nullptr, true, true).at(0)["index"];
    run_play({.rules = "srd52", .autosave = (directory / "before/a.json").string(), .real_dice = true},
             "bestiary \"" + bestiary.string() + "\"\nadd ana\n");
    fs::rename(directory / "before", directory / "after");

    const std::string path = (directory / "after/a.json").string();
    const auto resumed = run_json({.autosave = path}, "add m like=" + index + "\nroll check ana\ncancel\n");
    CHECK(resumed.at(0)["ok"] == true);
    CHECK(resumed.at(1).contains("pending"));
    CHECK(roll_totals({.autosave = path, .real_dice = false}, "roll check ana\n").size() == 1);
    fs::remove(directory / "after/monsters.json");
    CHECK_THAT(run_play({.autosave = path}, "table\n"), contains("bestiary is unavailable") && contains("ana"));

    const std::string savage_path = (directory / "savage.json").string();
    run_play({.rules = "savage", .autosave = savage_path, .asks_choices = true}, "add ana\n");
    CHECK_THAT(run_play({.autosave = savage_path}, "damage ana 9\n"), contains("Does ana use soak?"));
}

TEST_CASE("A save with a pending roll resumes with real dice") {
    const TemporaryDirectory directory;
    const std::string path = (directory / "a.json").string();
    run_play({.rules = "srd52", .real_dice = true},
             "add ana damage=2d6\nadd orc\nroll attack ana orc\nsave \"" + path + "\"\n");
    CHECK_THAT(run_play({.load = path}, "15\n"), contains("Roll 2d6 for ana's damage."));
}

TEST_CASE("An add command with a pending roll can be resumed") {
    const TemporaryDirectory directory;
    const std::string path = (directory / "a.json").string();
    std::ofstream{directory / "rules.json"} << R"({"version": 1, "extends": "srd52", "conditions":
        {"warded": {"derived": true, "hooks": {"on": "onset", "do": {"shield": "1d4"}}}}})";
    run_play({.rules = (directory / "rules.json").string(), .autosave = path, .real_dice = true}, "add ana\n");
    CHECK_THAT(run_play({.autosave = path}, "3\nshow ana\n"), contains("Roll 1d4") && contains("temp=3"));
}

TEST_CASE("Only a resumed fight continues its generator") {
    const TemporaryDirectory directory;
    const std::string path = (directory / "party.json").string();
    const auto uninterrupted = roll_totals({.rules = "srd52", .seed = 1}, "add ana\n" + ten_rolls);
    const auto with_seed_2 = roll_totals({.rules = "srd52", .seed = 2}, "add ana\n" + ten_rolls);
    REQUIRE(uninterrupted != with_seed_2);
    run_play({.rules = "srd52", .autosave = path, .seed = 1}, "add ana\n");

    CHECK(roll_totals({.load = path, .seed = 2}, ten_rolls) == with_seed_2);
    CHECK(roll_totals({.rules = "srd52", .load = path, .seed = 2}, ten_rolls) == with_seed_2);
    const PlayOptions at_prompt{.seed = 2, .files_directory = (directory / "").string()};
    CHECK(roll_totals(at_prompt, "load party.json\n" + ten_rolls) == with_seed_2);
    CHECK(roll_totals(at_prompt, "load party.json\n" + ten_rolls + "load party.json\n" + ten_rolls) ==
          roll_totals({.load = path, .seed = 2}, ten_rolls + ten_rolls));
    CHECK(roll_totals({.load = path, .seed = 2, .resumes = true}, ten_rolls) == uninterrupted);
    CHECK(roll_totals({.autosave = path, .seed = 2}, ten_rolls) == uninterrupted);
}

TEST_CASE("Only a resumed fight keeps queued faces that no pending command needs") {
    const TemporaryDirectory directory;
    const std::string path = (directory / "party.json").string();
    run_play({.rules = "srd52", .autosave = path}, "add ana\ndice 20 20\n");
    const auto expected = roll_totals({.rules = "srd52", .seed = 2}, "add ana\n" + ten_rolls);
    CHECK(roll_totals({.load = path, .seed = 2}, ten_rolls) == expected);
    CHECK(roll_totals({.seed = 2, .files_directory = (directory / "").string()}, "load party.json\n" + ten_rolls) ==
          expected);
    CHECK(roll_totals({.autosave = path}, "roll check ana\nroll check ana\n") == std::vector{20, 20});
}

TEST_CASE("In a saved pending line, every # outside quotes starts a comment") {
    const TemporaryDirectory directory;
    const std::string path = (directory / "a.json").string();
    run_play({.rules = "srd51", .autosave = path, .real_dice = true},
             "add imp#1\nadd \"b # 2\"\nroll attack imp#1 \"b # 2\" damage=1d6 # note\n15\n");
    nlohmann::json save = nlohmann::json::parse(read_contents(path));
    nlohmann::json& pending_line = save["host"]["beset-script"]["waiting"];
    CHECK(pending_line == "roll attack imp\"#\"1 \"b # 2\" damage=1d6");
    pending_line = pending_line.get<std::string>() + GENERATE("", " #sneak", "#sneak \"");
    std::ofstream{path} << save;
    const auto replies = run_json({.load = path}, "table\n4\n");
    CHECK(replies.at(0)["pending"]["line"] == "roll attack imp#1 \"b # 2\" damage=1d6");
    CHECK(replies.at(1)["dealt"] == 4);
}

TEST_CASE("A loaded command with a pending choice keeps its rolls, and later commands use the new seed") {
    const TemporaryDirectory directory;
    const std::string path = (directory / "a.json").string();
    run_play({.rules = "savage", .autosave = path, .asks_choices = true}, "add ana\ndamage ana 1d100+20\n");
    std::string lines = "no\nadd bo\n";
    for (int count = 0; count < 10; ++count) lines += "roll trait bo trait=agility\n";
    const auto first = run_json({.load = path, .seed = 1, .asks_choices = false}, lines);
    const auto second = run_json({.load = path, .seed = 2, .asks_choices = false}, lines);
    CHECK(first.at(0)["command"] == "damage");
    CHECK(first.at(0) == second.at(0));
    CHECK(first != second);
}

}  // namespace BESET_TEST_FILE
