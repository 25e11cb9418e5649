#include "output_filter.hpp"

#include "play/screen.hpp"
#include "play_driver.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("The output filter escapes control characters, however the writes split them") {
    const std::string text = "é\x1b[2J\r\t\x7f\xc2\x9b\xe2\x80\xae\xe2\x81\xa6\xe2\x80\x8f\xd8\x9c\xff\n\xe2\x80";
    for (std::size_t size = 1; size <= text.size(); ++size) {
        std::ostringstream out;
        {
            const beset::cli::OutputFilter filter{out};
            for (std::size_t offset = 0; offset < text.size(); offset += size)
                out << text.substr(offset, size) << std::flush;
        }
        CHECK(out.str() ==
              "é\\u001b[2J\\u000d\\u0009\\u007f\\u009b\\u202e\\u2066\\u200f\\u061c\xef\xbf\xbd\n"
              "\xef\xbf\xbd\xef\xbf\xbd");
    }
}

TEST_CASE("The output filter passes the color codes of Screen, and escapes those in its text") {
    std::ostringstream out;
    const beset::cli::OutputFilter filter{out};
    beset::cli::Screen{out, true}.line("\x1b[32m", beset::cli::Screen::TextStyle::red);
    CHECK(out.str() == "\x1b[31m\\u001b[32m\x1b[0m\n");
}

TEST_CASE("A line feed in a file cannot start a line of output") {
    const TemporaryDirectory directory;
    nlohmann::json monster = nlohmann::json::parse(read_contents(BESET_SOURCE_DIR "/tests/odds/monsters.json")).at(0);
    monster["special_abilities"] = nlohmann::json::parse(R"([{"name": "a\nforged", "desc": "x"}])");
    std::ofstream{directory / "m.json"} << monster;
    CHECK_THAT(run_play({.rules = "srd52", .files_directory = (directory / "").string()},
                        "bestiary m.json\nadd a like=bog-hound side=x\nadd b side=y damage=1\nstart\nsimulate 2\n"),
               contains("leave out: a\\u000aforged") && !contains("\nforged"));
}

TEST_CASE("The prompt, which the line editor prints, is escaped") {
    CHECK_THAT(run_play({.rules = "srd52"}, "add a\xe2\x80\xae\nstart\ntable\n"), contains("a\\u202e> table"));
}

}  // namespace BESET_TEST_FILE
