#ifndef _WIN32
#include <sys/stat.h>
#endif

#include "play_driver.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

namespace {

namespace fs = std::filesystem;

/// A directory `files`, and beside it a rule file that lines must not access.
struct BotDirectory {
    TemporaryDirectory root;
    std::string files = (root / "files").string();
    std::string outside = (root / "outside.json").string();

    BotDirectory() {
        fs::create_directory(files);
        std::ofstream{outside} << R"({"version": 1, "name": "hidden", "extends": "srd52"})";
    }
};

std::string get_error(const nlohmann::json& reply) { return reply.value("error", "no error"); }

/// A snapshot of an empty fight whose rule file is `reference`.
std::string make_snapshot(const std::string& reference) {
    return R"({"format": "beset-save", "version": 1, "system": "d20", "rules": "x", "creatures": [], )"
           R"("host": {"beset-script": {"rule-file": )" +
           nlohmann::json(reference).dump() + "}}}";
}

}  // namespace

TEST_CASE("With --json and no --files, no line can name a file") {
    const BotDirectory bot;
    for (const std::string command : {"save", "load", "rules", "bestiary"}) {
        const auto replies = run_json({.rules = "srd52"}, command + " \"" + bot.outside + "\"\n");
        CHECK_THAT(get_error(replies.at(0)), contains("no --files directory"));
    }
    CHECK_THAT(get_error(run_json({}, "restore " + make_snapshot(bot.outside)).at(0)),
               contains("no --files directory"));
    CHECK_THAT(get_error(run_json({}, "rules srd53\n").at(0)), contains("did you mean"));
}

TEST_CASE("With --files, no line accesses a path outside the directory, directly or through another file") {
    const BotDirectory bot;
    fs::create_symlink(bot.outside, bot.root / "files/link.json");
    fs::create_symlink("../absent.json", bot.root / "files/dangling.json");
    fs::create_directory_symlink("..", bot.root / "files/up");
    fs::create_directory(bot.root / "existing");
    fs::copy_file(bot.outside, bot.root / "files/ok.json");
    const std::string paths[] = {"../outside.json",
                                 "../absent.json",
                                 bot.outside,
                                 "link.json",
                                 "dangling.json",
                                 "up/outside.json",
                                 "absent/../link.json",
                                 "../existing/../files/ok.json",
                                 "../absent/../files/ok.json",
                                 "../files/ok.json",
                                 "up/files/ok.json",
                                 (bot.root / "existing/../files/ok.json").string()};
    for (const std::string& path : paths) {
        std::ofstream{bot.root / "files/extends.json"} << nlohmann::json{{"version", 1}, {"extends", path}};
        std::ofstream{bot.root / "files/save.json"} << make_snapshot(path);
        std::string lines = "load save.json\nrestore " + make_snapshot(path) + "\nrules extends.json\n";
        for (const std::string command : {"load", "rules", "bestiary", "rules srd52\nsave"})
            lines += command + " \"" + path + "\"\n";
        const auto replies = run_json({.files_directory = bot.files}, lines);
        REQUIRE(replies.size() == 8);
        for (const std::size_t index : {0U, 1U, 2U, 3U, 4U, 5U, 7U}) {
            INFO(path << ", reply " << index);
            CHECK_THAT(get_error(replies[index]), contains("outside the --files directory"));
        }
    }
    CHECK_FALSE(fs::exists(bot.root / "absent.json"));
}

#ifndef _WIN32
TEST_CASE("With --files, a FIFO is refused before it is opened") {
    const BotDirectory bot;
    REQUIRE(::mkfifo((bot.root / "files/pipe.json").c_str(), 0600) == 0);
    for (const std::string& line : {std::string{"load pipe.json"}, std::string{"rules pipe.json"},
                                    std::string{"bestiary pipe.json"}, "restore " + make_snapshot("pipe.json")})
        CHECK_THAT(get_error(run_json({.files_directory = bot.files}, line).at(0)), contains("not a regular file"));
}
#endif

TEST_CASE("A leading ~/ is the home directory, but not with --json") {
    const BotDirectory bot;
    CHECK_THAT(run_play({.rules = "srd52", .home_directory = bot.files}, "save ~/p.json\nload ~/p.json\n"),
               !contains("error"));
    CHECK(fs::exists(bot.root / "files/p.json"));
    const auto replies = run_json({.files_directory = bot.files, .home_directory = bot.files}, "load ~/p.json\n");
    CHECK_THAT(get_error(replies.at(0)), contains("'~' is not expanded"));
}

TEST_CASE("save keeps a copy of a save that has comments or other data, and of no other") {
    const BotDirectory bot;
    const PlayOptions options{.rules = "srd52", .files_directory = bot.files};
    for (const auto& reply :
         run_json(options, "add a//b\nsave p.json\nadd c\nsave p.json\nrules savage\nsave p.json\n"))
        CHECK((reply["ok"] == true && !reply.contains("copy")));
    const std::string prefix =
        R"({"format": "beset-save", "version": 1, "system": "d20", "rules": "srd52", "creatures": )";
    int copy_count = 0;
    for (const char* suffix : {"[]} // notes", "[/* notes */]}", R"([], "host": {"map": 1}})", R"([], "host": [1]})",
                               R"([{"name": "a", "notes": "x"}]})"}) {
        std::ofstream{bot.root / "files/p.json"} << prefix << suffix;
        const std::string copy = "p.earlier-" + std::to_string(++copy_count) + ".json";
        const auto replies = run_json(options, "save p.json\nsave p.json\n");
        CHECK(replies.at(0).value("copy", "") == copy);
        CHECK_FALSE(replies.at(1).contains("copy"));
        CHECK(read_contents(fs::path{bot.files} / copy) == prefix + suffix);
    }
}

TEST_CASE("A rule file is identified by its path, even if it has the name of other rules") {
    const BotDirectory bot;
    const std::string own_rules_path = (bot.root / "mine.json").string();
    const std::string other_rules_path = (bot.root / "other.json").string();
    const std::string autosave = (bot.root / "a.json").string();
    for (const std::string& path : {own_rules_path, other_rules_path})
        std::ofstream{path} << R"({"version": 1, "name": "srd52", "extends": "srd52", "conditions": {"soggy": {}}})";
    run_play({.rules = own_rules_path, .autosave = autosave}, "add ana\n");
    CHECK_THAT(run_play({.rules = "srd52", .autosave = autosave}, "", 1), contains("not the built-in 'srd52'"));
    CHECK_THAT(run_play({.rules = other_rules_path, .autosave = autosave}, "", 1), contains("not another rule file"));
    CHECK_THAT(run_play({.rules = other_rules_path, .load = autosave}, ""), contains("goes on in another rule file"));
    fs::create_symlink(own_rules_path, bot.root / "link.json");
    CHECK(run_play({.rules = (bot.root / "link.json").string(), .autosave = autosave}, "").empty());

    const std::string built_in_autosave = (bot.root / "b.json").string();
    run_play({.rules = "srd52", .autosave = built_in_autosave}, "add ana\n");
    CHECK_THAT(run_play({.rules = own_rules_path, .autosave = built_in_autosave}, "", 1),
               contains("in the built-in 'srd52'"));

    const auto replies =
        run_json({.rules = own_rules_path}, "snapshot\nrules srd51\nrules srd52\nadd ana\napply ana soggy\n");
    CHECK(replies.at(4)["ok"] == true);
    const std::string restore = "restore " + replies.at(0)["snapshot"].get<std::string>();
    CHECK_THAT(get_error(run_json({}, restore).at(0)), contains("choose its rule file"));
    CHECK_THAT(run_json({.rules = own_rules_path}, restore).at(0).dump(),
               contains("\"done\":true") && !contains("goes on in"));
    for (const std::string& rules : {other_rules_path, std::string{"srd52"}})
        CHECK_THAT(run_json({.rules = rules}, restore).at(0).dump(), contains("goes on in") && !contains(".json"));
}

TEST_CASE("With --files, lines name files relative to the directory") {
    const BotDirectory bot;
    fs::create_directory(bot.root / "files/sub");
    fs::copy_file(bot.outside, bot.root / "files/base.json");
    std::ofstream{bot.root / "files/sub/mine.json"} << R"({"version": 1, "extends": "../base.json"})";
    const PlayOptions options{.files_directory = bot.files};
    const std::string snapshot = run_json(options, "rules sub/mine.json\nsave a.json\nsnapshot\n").at(2)["snapshot"];
    CHECK(fs::exists(bot.root / "files/a.json"));
    CHECK(run_json(options, "load a.json\n").at(0)["rules"] == "mine");
    CHECK(run_json(options, "restore " + snapshot).at(0)["rules"] == "mine");
}

TEST_CASE("With --json, command-line files remain usable and no reply contains their paths") {
    const BotDirectory bot;
    const std::string autosave = (bot.root / "a.json").string();
    const auto replies =
        run_json({.rules = bot.outside, .autosave = autosave}, "rules srd51\nrules hidden\nadd ana\nsnapshot\n");
    CHECK(replies.at(1)["ok"] == true);
    CHECK_THAT(replies.at(3).dump(), contains("ana") && !contains("outside.json"));
    CHECK(run_json({.autosave = autosave}, "show ana\n").at(0)["ok"] == true);
    CHECK(run_json({.load = autosave}, "show ana\n").at(0)["ok"] == true);
}

TEST_CASE("A snapshot restores the whole fight in another process, including a pending roll") {
    const auto before =
        run_json({.rules = "srd52", .real_dice = true},
                 "add \"Zoë } # \\\" damage=2d6 side=red\nadd orc\nroll attack orc orc damage=1d4\nsnapshot\n");
    const std::string snapshot = before.at(3)["snapshot"];
    const auto after = run_json({.real_dice = true}, "restore " + snapshot + "\nsnapshot\n15 3\nrestore {\"a\n");
    CHECK(after.at(0)["pending"] == before.at(3)["pending"]);
    CHECK(after.at(1)["snapshot"] == snapshot);
    CHECK(after.at(2)["dealt"] == 3);
    CHECK_THAT(get_error(after.at(3)), contains("snapshot:1:"));
}

TEST_CASE("A snapshot that restore could not read is refused") {
    std::string lines;
    for (int index = 0; index < 2500; ++index) lines += "add c" + std::to_string(index) + '\n';
    CHECK_THAT(get_error(run_json({.rules = "srd52"}, lines + "snapshot\n").back()), contains("at most 1048576"));
}

}  // namespace BESET_TEST_FILE
