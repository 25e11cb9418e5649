#include <beset/dice/notation.hpp>

#include "dice/samples.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

static_assert("2d6+3"_dice == d(2, 6) + 3);
static_assert("2*(1d4ro1+1)"_dice == "1d4ro1*2"_dice + 2 && std::is_trivially_copyable_v<Dice>);
static_assert("4D6KH3"_dice == Dice{d(4, 6, DiceMode::keep_highest, 3)});

namespace {

std::string normalize_notation(std::string_view text) {
    const auto dice = parse_dice(text);
    return dice ? to_string(*dice) : dice.error().message;
}

}  // namespace

TEST_CASE("Case, spaces, a leading sign and a missing count are accepted") {
    CHECK(normalize_notation("d20") == "1d20");
    CHECK(normalize_notation(" +2 D 6\t+ 3\r\n") == "2d6+3");
    CHECK(normalize_notation("-d4") == "-1d4");
    CHECK(normalize_notation("2d20 KL 1 - D6 !") == "2d20kl1-1d6!");
    CHECK(normalize_notation("0000000000000002d06") == "2d6");
}

TEST_CASE("Numbers are summed and written last") {
    CHECK(normalize_notation("3+1d8-5") == "1d8-2");
    CHECK(normalize_notation("1d8+2-2") == "1d8");
    CHECK(normalize_notation("-0") == "0");
}

TEST_CASE("The signed form gives every part its sign") {
    CHECK(to_signed_string("1d4-1d6"_dice) == "+1d4-1d6");
    CHECK(to_signed_string(-2) == "-2");
    CHECK(to_signed_string(0) == "+0");
}

TEST_CASE("A parse error gives the expected token, the actual token and the column") {
    CHECK(normalize_notation("2d6+x") == R"(bad dice "2d6+x": expected a number or a die, saw "x" at column 5)");
    CHECK(parse_dice("2d6+x").error().code == Errc::bad_value);
    CHECK_THAT(normalize_notation(""), contains("expected a number or a die, saw the end at column 1"));
    CHECK_THAT(normalize_notation("2d"), contains("sides, saw the end at column 3"));
    CHECK_THAT(normalize_notation("1 2"),
               contains(R"(expected an operator between two operands, saw "2" at column 3)"));
    CHECK_THAT(normalize_notation("2d6×2÷é"), contains(R"(saw "é" at column 7)"));
    CHECK_THAT(normalize_notation({"1d6\0", 4}), contains(R"(saw "?" at column 4)"));
}

TEST_CASE("All spellings of a modifier normalize to one form") {
    CHECK(normalize_notation("4d6k3+4D6DL1+4d6pl+4d6d1") == "4d6kh3+4d6kh3+4d6kh3+4d6kh3");
    CHECK(normalize_notation("2d20k+2d20kl+2d20dh+2d20PH1") == "2d20kh1+2d20kl1+2d20kl1+2d20kl1");
    CHECK(normalize_notation("5d6dl1dh1") == "5d6kh4kl3");
    CHECK(normalize_notation("d%+4df") == "1d100+4dF");
    CHECK(normalize_notation("2d6MI2 ma 5") == "2d6min2max5");
    CHECK(normalize_notation("2d6ro=1ro<=2rr>=5") == "2d6ro1ro<3rr>4");
    CHECK(normalize_notation("4dFrr-1min0") == "4dFrr-1min0");
    CHECK(normalize_notation("4d6!kh3min2") == "4d6!kh3min2");
}

TEST_CASE("Signs, labels, brackets and typeset operators are accepted") {
    CHECK(normalize_notation("1d6--1+-+2") == "1d6-1");
    CHECK(normalize_notation("(1d8[a]+1 [b c] [+1d4])[é]") == "1d8+1");
    CHECK(normalize_notation("-(1d4-1d6+2)") == "-1d4+1d6-2");
    CHECK(normalize_notation("3 × (1d4 − 1) – 8÷3") == "1d4*3-5");
    CHECK(normalize_notation("1d6\xc2\xa0+\xe2\x80\x89(1)") == "1d6+1");
    CHECK(normalize_notation("2*3*1d6*-2") == "-1d6*12");
    CHECK(normalize_notation("2*(1d6+1)/3") == "(1d6*2+2)/3");
    CHECK(normalize_notation("1d6*1/1") == "1d6");
}

TEST_CASE("A sign binds more tightly than division") {
    CHECK(normalize_notation("-1d6/2") == "(-1d6)/2");
    CHECK(normalize_notation("0-1d6/2") == "-(1d6/2)");
    CHECK(normalize_notation("1d6/-2") == "(-1d6)/2");
    CHECK(normalize_notation("-7/2") == "-4");
}

TEST_CASE("An ambiguous or unsupported form is an error that names its cause") {
    const auto [text, cause] = GENERATE(table<const char*, const char*>({
        {"2d6r1", "a bare r is ambiguous"},
        {"1d6 2", "an operator between two operands"},
        {"2(1d6)", "an operator between two operands"},
        {"8d6 d4", "an operator between two terms"},
        {"1d6*(1d4+1)", "dice cannot be multiplied by dice"},
        {"6/1d4", "a constant divisor"},
        {"1d6/(2-2)", "a divisor other than 0"},
        {"1d6x2", "x is ambiguous"},
        {"1d6*1.5", "write a fraction as a division"},
        {"(1d6", "an operator or )"},
        {"1d6)", "an operator or the end"},
        {"(2)d6", "an operator or the end"},
        {"(4d6)kh3", "an operator or the end"},
        {"1d6[fire", "] to close the label"},
        {"2d6[fire]ro1", "an operator or the end"},
        {"1d6>3", "an operator or the end"},
        {"1d6!>4", "an operator or the end"},
        {"1d6!!", "at most one !"},
        {"4dF!", "dF"},
        {"2d6ro", "a face value"},
        {"2d6ro-1", "a face value"},
        {"2d6min", "a face value"},
        {"4d6d", "how many to drop"},
        {"4d6dl4", "fewer than the number of dice"},
        {"4d6kh2kh3", "how many to keep"},
        {"4d6kh3ro1kh2", "no second keep"},
        {"1d6rr>0", "reroll forever"},
        {"1d1rr1", "reroll forever"},
    }));
    CAPTURE(text);
    CHECK_THAT(normalize_notation(text), contains(cause) && contains(" at column "));
}

TEST_CASE("Each limit of operations is accepted, and one past it is rejected") {
    const std::string twelve_modifiers = "1d6ro1ro1ro1ro1ro1ro1+1d6ro1ro1ro1ro1ro1ro1";
    CHECK(normalize_notation(twelve_modifiers) == twelve_modifiers);
    CHECK_THAT(normalize_notation(twelve_modifiers + "*2"), contains("at most 12 modifiers"));
    CHECK(normalize_notation("(1d6*1000+1000000)/1000000*1000") == "(1d6*1000+1000000)/1000000*1000");
    CHECK_THAT(normalize_notation("1d6*1000/7*1001"), contains("product is at most 1000000"));
    CHECK_THAT(normalize_notation("1d6/1000001"), contains("divisor within 1000000"));
    CHECK_THAT(normalize_notation("(1d6+1000001)/2"), contains("constant is within 1000000"));
    CHECK_THAT(normalize_notation("(1d6+1001)*1000000"), contains("within 1000000000"));
    CHECK_THAT(normalize_notation("1d6min10001"), contains("at most 10000"));
    CHECK(normalize_notation(std::string(32, '(') + "d6" + std::string(32, ')')) == "1d6");
    CHECK_THAT(normalize_notation(std::string(100'000, '(')), contains("at most 32 levels of brackets"));
}

TEST_CASE("An equals sign belongs to dice only in a comparison or a label") {
    for (const char* text : {"2d6ro", "2D6RR<", "d%ro>", "3*(1+dFrr", "4d6kh3ro<", "2d6r<", "1d6[a"})
        CHECK(detail::is_equals_in_dice(text));
    for (const char* text : {"", "ro", "zero", "2d6", "1d6[a]", "stacks.d4r", "dc"})
        CHECK_FALSE(detail::is_equals_in_dice(text));
}

TEST_CASE("Dice with operations round-trip through their text") {
    Rng rng{4};
    int parsed_count = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        const std::string text = testing::generate_expression(rng, {5, 8, 20});
        const Result<Dice> dice = parse_dice(text);
        if (!dice.ok()) continue;
        CAPTURE(text, to_string(*dice));
        REQUIRE(is_valid(*dice));
        REQUIRE(*parse_dice(to_string(*dice)) == *dice);
        REQUIRE(*parse_dice(to_signed_string(*dice)) == *dice);
        ++parsed_count;
    }
    CHECK(parsed_count > 2000);
}

TEST_CASE("Each limit is accepted, and one past it is rejected") {
    CHECK(parse_dice("1000d10000kh1000+1000000000").ok());
    CHECK(parse_dice("d2!+d4+d4+d4+d4+d4+d4+d4-1000000000").ok());
    CHECK_THAT(normalize_notation("0d6"), contains("1 to 1000 dice"));
    CHECK_THAT(normalize_notation("1001d6"), contains("1 to 1000 dice"));
    CHECK_THAT(normalize_notation("1000000000d6"), contains(R"(1 to 1000 dice, saw "1000000000")"));
    CHECK_THAT(normalize_notation("1d0"), contains("1 to 10000 sides"));
    CHECK_THAT(normalize_notation("1d10001"), contains("1 to 10000 sides"));
    CHECK_THAT(normalize_notation("1d1!"), contains("at least 2 sides"));
    CHECK_THAT(normalize_notation("4d6kh0"), contains("how many to keep"));
    CHECK_THAT(normalize_notation("4d6kl5"), contains("how many to keep"));
    CHECK_THAT(normalize_notation("d4+d4+d4+d4+d4+d4+d4+d4+d4"), contains("at most 8 terms"));
    CHECK_THAT(normalize_notation("1000000000+1"), contains("within 1000000000"));
    CHECK_THAT(normalize_notation("-1000000001"), contains("within 1000000000"));
}

TEST_CASE("An oversized number is rejected with a short message") {
    const std::string digits(100'000, '9');
    for (const std::string& text : {digits, digits + "d6", "d" + digits, "2d6kh" + digits}) {
        CHECK(parse_dice(text).error().message.size() < 200);
    }
}

TEST_CASE("Dice round-trip through their text") {
    Rng rng{1};
    for (int trial = 0; trial < 2000; ++trial) {
        const Dice dice = testing::generate_dice(rng, {Dice::max_terms, Term::max_count, Term::max_sides});
        CAPTURE(to_string(dice));
        REQUIRE(*parse_dice(to_string(dice)) == dice);
        REQUIRE(*parse_dice(to_signed_string(dice)) == dice);
    }
}

TEST_CASE("Any text is rejected or parses to valid dice") {
    constexpr std::string_view alphabet = "01112699dddDkhl!+-*/()roF \xc3\x97";
    Rng rng{2};
    int accepted_count = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        std::string text(static_cast<std::size_t>(rng.die(9)), ' ');
        for (char& c : text) c = alphabet[rng.next() % alphabet.size()];
        const auto dice = parse_dice(text);
        CAPTURE(text);
        REQUIRE((dice ? is_valid(*dice) : dice.error().code == Errc::bad_value));
        accepted_count += dice ? 1 : 0;
    }
    CHECK(accepted_count > 1000);
}

}  // namespace BESET_TEST_FILE
