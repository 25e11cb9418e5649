#include <beset/detail/json/document.hpp>

#include "json/rule_text.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using json::Document;

namespace {

std::string get_parse_error(const std::string& text, json::Limits limits = {}) {
    return get_error_message(Document::parse(text, "f.json", limits));
}

template <class Read>
std::string get_read_error(const std::string& text, Read read) {
    const Document document = *Document::parse(text, "f.json");
    read(document.root());
    return document.ok() ? "accepted" : document.error().message;
}

}  // namespace

TEST_CASE("A value reports its line, column and path, after any byte order mark, line ending or comment") {
    const std::string prefix = GENERATE("", "\xef\xbb\xbf");
    const std::string newline = GENERATE("\n", "\r\n", "\r");
    const Document document =
        *Document::parse(prefix + "{ // a: [" + newline + R"( "a": 12/* ] */, "é": ["ü", {"b": null}]})", "f.json");
    CHECK(document.root().format_location() == "f.json:1:1");
    CHECK(document.root().at("a").format_location() == "f.json:2:7: a");
    CHECK(document.root().at("É").format_location(true) == "f.json:2:18: é");
    std::vector<std::string> locations;
    for (const json::Value element : document.root().at("é").elements()) locations.push_back(element.format_location());
    CHECK(locations == std::vector<std::string>{"f.json:2:24: é[0]", "f.json:2:29: é[1]"});
    CHECK(document.ok());
}

TEST_CASE("Text that is not JSON is refused with its location and cause") {
    CHECK(get_parse_error(" \n") == "f.json:2:1: the file is empty");
    CHECK(get_parse_error(R"({"a": 1,})") == "f.json:1:8: not valid JSON: no comma may follow the last item");
    CHECK_THAT(get_parse_error("{\"a\": 1\n \"b\": 2}"), contains("f.json:2:2: not valid JSON: unexpected string"));
    CHECK_THAT(get_parse_error("{\"a\": \"\xe9\"}"), contains("UTF-8"));
    CHECK_THAT(get_parse_error(std::string{"{}\0{", 4}), contains("f.json:1:3: a zero byte"));
    CHECK_THAT(get_parse_error("{} /* open"), contains("comment"));
    CHECK(get_parse_error("{\"max hp\": 1,\n \"Max-HP\": 2}") ==
          "f.json:2:2: the key \"Max-HP\" is given twice; first at f.json:1:2");
}

TEST_CASE("Size and nesting are limited") {
    CHECK(get_parse_error("[1, 2]", {.bytes = 5}) == "f.json: larger than the limit of 5 bytes");
    CHECK(get_parse_error("[1, 2, null]", {.values = 3}) == "f.json:1:8: more than the limit of 3 values");
    CHECK(get_parse_error(std::string(64, '[') + std::string(64, ']')) == "accepted");
    CHECK(get_parse_error(std::string(1'000'000, '[')) == "f.json:1:65: nested deeper than the limit of 64");
}

TEST_CASE("An accessor's error names the expected value, and only the first error is kept") {
    using json::Value;
    const auto read_hp = [](Value root) { (void)root.only({"name", "hp"}).at("hp").integer(0, 99); };
    CHECK(get_read_error(R"({"HP": 7.0})", read_hp) == "accepted");
    CHECK(get_read_error(R"({"hp": 7.5})", read_hp) == "f.json:1:8: hp: expected a whole number from 0 to 99, not 7.5");
    CHECK(get_read_error(R"({"hp": "7"})", read_hp) ==
          "f.json:1:8: hp: expected a whole number from 0 to 99, not \"7\"");
    CHECK_THAT(get_read_error(R"({"hp": 18446744073709551615})", read_hp), contains("from 0 to 99"));
    CHECK(get_read_error(R"({"nmae": 1})", read_hp) == "f.json:1:2: nmae: unknown key 'nmae'; did you mean 'name'?");
    CHECK(get_read_error("{}", read_hp) == "f.json:1:1: the key 'hp' is missing");
    CHECK(get_read_error("[]", read_hp) == "f.json:1:1: expected an object, not a list");
}

TEST_CASE("Quoted text is valid UTF-8 with no control or bidirectional character") {
    CHECK(json::quote("caf\xe9 é\x7f\xc2\x9b\xe2\x80\xae\xe2\x81\xa9\xd8\x9c\xf0\x9f\x8e\xb2\xe2\x80") ==
          "\"caf\xef\xbf\xbd é\\u007f\\u009b\\u202e\\u2069\\u061c\xf0\x9f\x8e\xb2\xef\xbf\xbd\"");
}

TEST_CASE("An error message is one line, for any file name and key") {
    const Document document = *Document::parse(R"({"a\nb": 1})", "f\n.json");
    document.root().only({"x"});
    CHECK_THAT(document.error().message, contains(R"(f\u000a.json:1:2: a\u000ab: )") && !contains("\n"));
}

TEST_CASE("Quoted text round-trips through the parser") {
    std::string text = "\"\\ é";
    for (char c = 0; c < 0x30; ++c) text += c;
    CHECK(Document::parse(json::quote(text), "f.json")->root().string() == text);
}

}  // namespace BESET_TEST_FILE
