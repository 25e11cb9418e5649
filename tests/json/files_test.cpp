#include <beset/json/save.hpp>
#include <beset/rulesets/modular5e.hpp>

#include "json/rule_text.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

namespace fs = std::filesystem;

std::ptrdiff_t count_entries(const fs::path& directory) { return std::distance(fs::directory_iterator{directory}, {}); }

}  // namespace

TEST_CASE("A write through a dangling link creates the link's target") {
    const TemporaryDirectory directory;
    fs::create_directory(directory / "real");
    fs::create_symlink("real/fight.json", directory / "inner");
    fs::create_symlink("inner", directory / "outer");
    REQUIRE(json::write_atomically(directory / "outer", "text"));
    CHECK(fs::is_symlink(directory / "outer"));
    CHECK(fs::is_symlink(directory / "inner"));
    CHECK(read_contents(directory / "real/fight.json") == "text");

    fs::create_symlink("loop", directory / "loop");
    CHECK_THAT(get_error_message(json::write_atomically(directory / "loop", "text")), contains("cannot write"));
    CHECK(fs::is_symlink(directory / "loop"));
}

TEST_CASE("A write deletes the temporary files of killed processes, and no others") {
    const TemporaryDirectory directory;
    for (int index = 1; index < 20; ++index)
        std::ofstream{json::detail::get_temporary_path(directory / "", index)} << "{";
    const json::LockedFile in_use{directory / ".beset-0.tmp", json::LockedFile::OpenMode::create_new};
    REQUIRE_FALSE(in_use.get_error());
    REQUIRE(json::write_atomically(directory / "fight.json", "text"));
    CHECK(fs::exists(directory / ".beset-0.tmp"));
    CHECK(count_entries(directory / "") == 2);
    CHECK_THAT(get_error_message(json::write_atomically(directory / ".beset-5.tmp", "text")), contains("reserved"));
}

TEST_CASE("A rule file reached through a link extends the file beside its target") {
    const TemporaryDirectory directory;
    fs::create_directories(directory / "real/rules");
    std::ofstream{directory / "real/base.json"} << R"({"version": 1, "extends": "srd52", "conditions": {"soggy": {}}})";
    std::ofstream{directory / "real/rules/top.json"} << R"({"version": 1, "extends": "../base.json"})";
    std::ofstream{directory / "base.json"} << R"({"version": 1, "extends": "srd52"})";
    fs::create_symlink("real/rules/top.json", directory / "top.json");
    fs::create_directory_symlink("real/rules", directory / "rules");
    for (const char* path : {"top.json", "rules/top.json"})
        CHECK(require_loaded(json::load_rules(directory / path, make_shipped_library())).rules().find("soggy") !=
              no_id);
}

TEST_CASE("A ruleset that is named after its file can be exported and loaded again") {
    for (const std::string& stem :
         {std::string{"caf\xe9"}, std::string{"a\x1b"}, std::string{"--"}, std::string(99, 'x')}) {
        const LoadedRules loaded = require_loaded(
            json::parse_rules(R"({"version": 1, "system": "d20"})", stem + ".json", make_shipped_library()));
        const Result<std::string> exported = json::write_rules(loaded.rules());
        CHECK(get_error_message(json::parse_rules(*exported, "again.json", make_shipped_library())) == "accepted");
    }
}

TEST_CASE("A file scope contains only paths that resolve inside its directory") {
    const TemporaryDirectory directory;
    fs::create_directories(directory / "files/sub");
    fs::create_directory(directory / "files-other");
    fs::create_directory_symlink("../files-other", directory / "files/out");
    fs::create_symlink("../absent.json", directory / "files/dangling");
    fs::create_directory_symlink("files", directory / "alias");
    const json::FileScope scope{directory / GENERATE("files", "files/", "alias")};
    for (const char* path : {"files/a.json", "files/sub/../a.json"}) CHECK(scope.contains(directory / path));
    CHECK(json::FileScope{directory / "alias"}.contains(directory / "alias/sub/a.json"));
    CHECK_FALSE(scope.contains(directory / "files/../files/a.json"));
    for (const char* path : {"a.json", "files/../a.json", "files-other/a.json", "files/out/a.json", "files/dangling",
                             "files/out/../a.json", "files/absent/../out/a.json", "files/absent/../dangling"})
        CHECK_FALSE(scope.contains(directory / path));
    CHECK_FALSE(scope.contains((directory / "files/out/a").string() + '\0' + "/../../a.json"));
    CHECK_FALSE(json::FileScope{""}.contains("a.json"));
}

TEST_CASE("Host JSON round-trips unchanged") {
    const Encounter fight{modular5e::rules};
    const auto reload = [&](const std::string& host) {
        return *json::Save::parse(*json::save_text(fight, {.host = host}));
    };
    for (const char* host : {R"({"id":1,"_id":2})", R"([{"a": {"A": 1.50, "a": "\u00e9"}}])", "12", "null", R"("x")"})
        CHECK(reload(host).host().get_source_text() == host);
    CHECK(reload("\xef\xbb\xbf[1] // comment").host().get_source_text() == "[1]");

    const json::Save save = reload(R"({"id":1,"_id":2})");
    CHECK(save.host("id").integer(0, 9) == 1);
    CHECK(save.host("_id").integer(0, 9) == 2);
    CHECK_THAT(get_error_message(json::save_text(fight, {.host = R"({"id":1,"id":2})"})), contains("given twice"));
}

}  // namespace BESET_TEST_FILE
