#include <beset/detail/script/parsed_line.hpp>
#include <beset/dice/rng.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using beset::script::KeyValue;
using beset::script::parse_line;
using beset::script::ParsedLine;

namespace {

/// `command|argument|key=value|=>key=value`, or the error message.
std::string split_line(std::string_view text) {
    const ParsedLine line = parse_line(text);
    if (line.error) return line.error->message;
    std::string parts = line.command;
    for (const std::string& argument : line.arguments) parts += '|' + argument;
    for (const KeyValue& pair : line.keys) parts += '|' + pair.key + '=' + pair.value;
    for (const KeyValue& pair : line.expectations) parts += "|=>" + pair.key + '=' + pair.value;
    return parts;
}

}  // namespace

TEST_CASE("A line is a command, arguments, keys and expectations") {
    CHECK(split_line("roll attack ana orc bonus=4 damage=1d8+2 => success=yes dealt=8") ==
          "roll|attack|ana|orc|bonus=4|damage=1d8+2|=>success=yes|=>dealt=8");
    CHECK(split_line("apply from=orc ana prone") == "apply|ana|prone|from=orc");
    CHECK(split_line("apply ana restraned => error") == "apply|ana|restraned|=>error=");
    CHECK(split_line("show ana => has=prone has=dazed") == "show|ana|=>has=prone|=>has=dazed");
}

TEST_CASE("Comments and blank lines are ignored") {
    CHECK(split_line("").empty());
    CHECK(split_line(" \t # add ana \"").empty());
    CHECK(split_line("add ana# hp=3") == "add|ana");
    CHECK(split_line("add ana hp=3 # caf\xe9 => error") == "add|ana|hp=3");
}

TEST_CASE("A number sign starts a comment only at the start of a line, or before whitespace or the end") {
    for (const char* comment : {"#kill ana", "  #kill ana", "\xef\xbb\xbf#kill ana", "####"})
        CHECK(split_line(comment).empty());
    for (const char* comment : {"#", "#\r", " #\tx", "#\xc2\xa0x"}) {
        CHECK(split_line(std::string{"kill ana"} + comment) == "kill|ana");
        CHECK(split_line(std::string{"case One"} + comment) == "case|One");
    }
    CHECK(split_line("kill Goblin#2") == "kill|Goblin#2");
    CHECK(split_line("kill Goblin #2") == "kill|Goblin|#2");
    CHECK(split_line("apply a b until=end:orc#2 from=#1 => why=x,#y # z") ==
          "apply|a|b|until=end:orc#2|from=#1|=>why=x,#y");
    CHECK(split_line("case The \"a # b\" rule # aside") == "case|The \"a # b\" rule");
}

TEST_CASE("A relative change is not read as an assignment") {
    for (const char* change : {"hp+=5", "hp-=5", "hp += 5", "hp -= 5", "hp- =5"})
        CHECK_THAT(split_line(std::string{"set ana "} + change), contains("relative change"));
}

TEST_CASE("The JSON object after restore is one argument") {
    CHECK(split_line(R"(restore {"a": {"b": "\"} # =>"}} => done=yes # x)") ==
          R"(restore|{"a": {"b": "\"} # =>"}}|=>done=yes)");
    CHECK(split_line(R"(restore {"a\)") == R"(restore|{"a\)");
}

TEST_CASE("Double quotes escape spaces and delimiters, in any part of a token") {
    CHECK(split_line(R"(apply "Sir Ana" "Off Balance" until=end:"orc #2")") ==
          "apply|Sir Ana|Off Balance|until=end:orc #2");
    CHECK(split_line(R"(add "a=>b" side="x=y")") == "add|a=>b|side=x=y");
    CHECK(split_line(R"(show ana => has="off balance",prone)") == "show|ana|=>has=off balance,prone");
    CHECK(split_line(R"(save C:\fights\one.json)") == R"(save|C:\fights\one.json)");
}

TEST_CASE("Whitespace, quote style and a byte order mark do not change how a line parses") {
    const char* spelling = GENERATE("show \"a b\" x=1,2 => has=p,q", "\xef\xbb\xbfshow \"a b\" x=1,2 => has=p,q\r",
                                    "\tshow\t\"a b\"  x = 1 , 2=>has= p, q  ", "show \"a b\" x =1 ,2 =>has=p,q",
                                    "show\xc2\xa0\xe2\x80\x9c"
                                    "a b\xe2\x80\x9d x=1,2 => has=p,q");
    CHECK(split_line(spelling) == "show|a b|x=1,2|=>has=p,q");
}

TEST_CASE("A title is the rest of its line") {
    CHECK(split_line("case Dying's \"limit => hp=0, rule #4  # aside") == "case|Dying's \"limit => hp=0, rule #4");
    CHECK(split_line("CASE") == "CASE|");
}

TEST_CASE("The error of a malformed line names its cause") {
    CHECK(split_line("add \"ana") == "a double quote is not closed");
    CHECK(split_line("add ana hp=") == "'hp' needs a value, as in hp=VALUE");
    CHECK(split_line("add ana hp= ac=13") == "'hp' needs a value, as in hp=VALUE");
    CHECK(split_line("add ana hp=1 HP=2") == "'HP' is given twice");
    CHECK(split_line("add ana hp=1 =2 =3") == "'hp' needs a value, as in hp=VALUE");
    CHECK(split_line("=> hp=3") == "a line starts with a command");
    CHECK(split_line("show ana => dead") == "'dead' needs a value, as in dead=VALUE");
    CHECK_THAT(split_line("show ana =>"), contains("needs expectations"));
    CHECK_THAT(split_line("show ana => hp=1 => ac=1"), contains("only one"));
    for (const char* bytes : {"\xe9", "\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"})
        CHECK_THAT(split_line(std::string{"add zo"} + bytes), contains("UTF-8"));
    CHECK(split_line("\x1b[31madd ana") == "the line holds a control character (code 27)");
}

TEST_CASE("A malformed line keeps its expectations") {
    const ParsedLine line = parse_line("add ana hp= => error=hp");
    REQUIRE(line.error);
    REQUIRE(line.expectations.size() == 1);
    CHECK(line.expectations[0].value == "hp");
}

TEST_CASE("A line's size and its number of keys are limited") {
    CHECK(split_line(std::string(beset::script::max_line_size, ' ')).empty());
    CHECK_THAT(split_line(std::string(beset::script::max_line_size + 1, ' ')), contains("1048576"));
    std::string text = "add ana";
    for (std::size_t i = 0; i < beset::script::max_keys; ++i) text += " k" + std::to_string(i) + "=1";
    CHECK_FALSE(parse_line(text).error);
    CHECK_THAT(split_line(text + " more=1"), contains("256"));
}

TEST_CASE("Parsing random delimiters terminates, and every parsed key has a name and a value") {
    beset::Rng rng{1};
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text = "x ";
        for (int i = rng.die(16); i > 0; --i) text += "ab =>\",#\xc3\xa9"[rng.die(10) - 1];
        const ParsedLine line = parse_line(text);
        for (const KeyValue& pair : line.keys) REQUIRE((!pair.key.empty() && !pair.value.empty()));
    }
}

}  // namespace BESET_TEST_FILE
