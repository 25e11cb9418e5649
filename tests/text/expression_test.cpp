#include <beset/detail/grammar/english.hpp>
#include <beset/dice/rng.hpp>

#include "json/rule_text.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using grammar::SlotType;
using grammar::TreeBuilder;

namespace {

const grammar::Lexicon& get_d20_lexicon() {
    static const grammar::Lexicon lexicon{*get_shipped_rules("srd52").vocabulary};
    return lexicon;
}

/// `text` after parsing and formatting, or the error message.
std::string normalize_expression(const std::string& text, SlotType slot) {
    TreeBuilder tree;
    const Result<> result = grammar::read_expression(text, slot, get_d20_lexicon(), tree);
    return result ? grammar::write_expression(tree.nodes[0], slot, get_d20_lexicon()).text : result.error().message;
}

bool is_same_tree(std::span<const Node> a, std::span<const Node> b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Node& x, const Node& y) {
        return x.op == y.op && x.value == y.value && x.aux == y.aux && x.size == y.size;
    });
}

bool parses_to(const char* text, SlotType slot, const auto& expected) {
    TreeBuilder tree;
    return grammar::read_expression(text, slot, get_d20_lexicon(), tree) &&
           is_same_tree(tree.nodes, {expected.nodes, expected.nodes[0].size});
}

/// Appends a random form of the grammar to `tree`, with random values in its slots.
void add_random_expression(TreeBuilder& tree, bool is_test, int depth, const grammar::Lexicon& lexicon, Rng& rng) {
    const auto pick_item = [&](const auto& list) -> const auto& {
        return list[static_cast<std::size_t>(rng.die(static_cast<int>(list.size())) - 1)];
    };
    if (!is_test && rng.die(4) == 1) {
        tree.add(Op::number, rng.die(7) - 3);
        return;
    }
    const grammar::Form* form = nullptr;
    const bool has_operands = depth > 0 && rng.die(3) > 1;
    while (form == nullptr || (form->op == Op::flagged && lexicon[SlotType::instance_flag].empty()) ||
           (form->category != grammar::FormCategory::suffix &&
            form->category != (is_test ? grammar::FormCategory::test : grammar::FormCategory::amount)) ||
           has_operands != (form->slot_count > 0 && form->slots().back().is_operand()))
        form = &pick_item(grammar::forms);
    const std::size_t node = tree.add(form->op);
    for (const grammar::Slot& slot : form->slots()) {
        if (slot.is_operand())
            add_random_expression(
                tree, form->category == grammar::FormCategory::suffix ? is_test : slot.type == SlotType::test,
                depth - 1, lexicon, rng);
        else if (grammar::is_text(slot.type))
            tree.set_name(node, pick_item(std::array{"prone", "off balance", "it's (odd), no?", "and", "2nd-wind"}));
        else
            tree.nodes[node].value = grammar::is_token(slot.type) ? pick_item(lexicon[slot.type]).value : 1;
    }
    tree.close(node);
    if (form->op != Op::divide) return;
    // The reader rejects dice that are divided by a literal 0.
    Node& divisor = tree.nodes[node + 1 + tree.nodes[node + 1].size];
    if (divisor.op == Op::number && divisor.value == 0) divisor.value = 1;
}

}  // namespace

TEST_CASE("An expression parses to the same tree as its C++ equivalent") {
    using namespace dsl;
    CHECK(parses_to("-2 * stacks", SlotType::amount, -2 * stacks));
    CHECK(parses_to("d4+1-value/2", SlotType::amount, dice(1, 4) + 1 - value / 2));
    CHECK(parses_to("-value - 1", SlotType::amount, -value - 1));
    CHECK(parses_to("within(5) and not ranged or dead", SlotType::test, (within(5) && !is(Flag::ranged)) || dead));
    CHECK(parses_to("not stacks >= 2 && amount != 0", SlotType::test, !(stacks >= 2) && amount != 0));
    CHECK(parses_to("not (dead or has(prone)) of source", SlotType::test, !(dead || has("prone")).of(source)));
    CHECK(parses_to("doing(attack, cast)", SlotType::test, doing("attack", "cast")));
    CHECK(parses_to("lookup(stacks, 1, if(fresh, 2, 3))", SlotType::amount, lookup(stacks, 1, choose(fresh, 2, 3))));
}

TEST_CASE("A bare name is resolved by its slot type") {
    CHECK(normalize_expression("str", SlotType::amount) == "str");
    CHECK(normalize_expression("stat(str)", SlotType::amount) == "str");
    CHECK(normalize_expression("ability(str)", SlotType::ability_amount) == "str");
    CHECK(normalize_expression("if(stat(dex) < stat(str), ability(str), ability(dex))", SlotType::ability_amount) ==
          "if(dex < str, str, dex)");
    CHECK(normalize_expression("ability = ability(str)", SlotType::test) == "ability == str");
    CHECK(normalize_expression("arg(level) > stat(level)", SlotType::test) == "level < arg(level)");
    CHECK(normalize_expression("Time == Bonus_Action or flying > 0", SlotType::test) ==
          "time == bonus-action or flying");
    CHECK(normalize_expression("size of source >= large", SlotType::test) == "size of source >= 3");
    CHECK(normalize_expression("with(fire, str)", SlotType::test) == "with(str) or with(fire)");
}

TEST_CASE("An invalid expression is refused with its cause and position") {
    CHECK(normalize_expression("2 * stakcs", SlotType::amount) ==
          "unknown name 'stakcs'; did you mean 'stacks'? (at character 5)");
    CHECK_THAT(normalize_expression("restrained", SlotType::test), contains("has(NAME)"));
    CHECK_THAT(normalize_expression("stacks-distance", SlotType::amount), contains("put spaces around the '-'"));
    CHECK_THAT(normalize_expression("stealth", SlotType::amount),
               contains("not a number; test for it with with(stealth)"));
    CHECK_THAT(normalize_expression("stacks", SlotType::test), contains("expected a test, not an amount"));
    CHECK_THAT(normalize_expression("1 + dead", SlotType::amount), contains("expected an amount, not a test"));
    CHECK_THAT(normalize_expression("1 < stacks < 3", SlotType::test), contains("expected an amount, not a test"));
    CHECK_THAT(normalize_expression("size == hugee", SlotType::test), contains("did you mean 'huge'?"));
    CHECK_THAT(normalize_expression("dead of sorce", SlotType::test), contains("did you mean 'source'?"));
    CHECK_THAT(normalize_expression("has", SlotType::test), contains("needs arguments"));
    CHECK_THAT(normalize_expression("min(1)", SlotType::amount), contains("expected ',', not ')'"));
    CHECK_THAT(normalize_expression("(1", SlotType::amount), contains("expected ')', but the expression ends"));
    CHECK_THAT(normalize_expression("2 3", SlotType::amount), contains("expected an operator or the end"));
    CHECK_THAT(normalize_expression("", SlotType::amount), contains("expected a number, dice or a name"));
    CHECK_THAT(normalize_expression("1.5", SlotType::amount), contains("numbers are whole"));
    CHECK_THAT(normalize_expression("2d6r1", SlotType::amount), contains("a bare r is ambiguous (at character 4)"));
    CHECK_THAT(normalize_expression("1d6[fire", SlotType::amount), contains("] to close the label"));
    CHECK_THAT(normalize_expression("1d6 / 0", SlotType::amount), contains("dice cannot be divided by 0"));
    CHECK_THAT(normalize_expression("1d0", SlotType::amount), contains("1 to 10000 sides"));
    CHECK_THAT(normalize_expression("99999999999999999999999", SlotType::amount), contains("from 0 to 1000000000"));
}

TEST_CASE("An expression supports the whole dice notation") {
    CHECK(normalize_expression("4d6dl1 + 2D6RO<=2[fire] − dF", SlotType::amount) == "4d6kh3 + 2d6ro<3 - 1dF");
    CHECK(normalize_expression("2 × (d%[luck] + 1)[x] ÷ 3", SlotType::amount) == "2 * (1d100 + 1) / 3");
    CHECK(normalize_expression("1d6!min2-min(1, 2)", SlotType::amount) == "1d6!min2 - min(1, 2)");
    CHECK(normalize_expression("1d6<3", SlotType::test) == "1d6 < 3");
}

TEST_CASE("An expression's size and depth are limited") {
    const auto repeat_text = [](const char* piece, int count) {
        std::string text;
        while (count-- > 0) text += piece;
        return text;
    };
    CHECK(normalize_expression(repeat_text("(", 99) + "1" + repeat_text(")", 99), SlotType::amount) == "1");
    for (const char* piece : {"(", "-", "1+", "min(1,"})
        CHECK_THAT(normalize_expression(repeat_text(piece, 600) + "1", SlotType::amount), contains("limit of 100"));
    CHECK_THAT(normalize_expression("dead" + repeat_text(" of self", 400), SlotType::test), contains("limit of 100"));
    CHECK_THAT(normalize_expression(repeat_text(" ", 5000), SlotType::amount), contains("limit of 4096"));
}

TEST_CASE("Any expression tree round-trips through its text") {
    Rng rng{3};
    for (const char* name : {"srd52", "savage", "kronorus"}) {
        const grammar::English english{get_shipped_rules(name)};
        const grammar::Lexicon& lexicon = english.lexicon();
        for (int trial = 0; trial < 700; ++trial) {
            const SlotType slot = std::array{SlotType::test, SlotType::amount, SlotType::test, SlotType::ability_amount,
                                             SlotType::tag_amount}[static_cast<std::size_t>(trial % 5)];
            TreeBuilder tree;
            TreeBuilder reparsed;
            add_random_expression(tree, slot == SlotType::test, 3, lexicon, rng);
            const std::string text = grammar::write_expression(tree.nodes[0], slot, lexicon).text;
            CAPTURE(name, text);
            REQUIRE(get_error_message(grammar::read_expression(text, slot, lexicon, reparsed)) == "accepted");
            REQUIRE(is_same_tree(tree.nodes, reparsed.nodes));
            if (slot == SlotType::test)
                REQUIRE(english.describe_test(tree.nodes[0]) != english.describe_test(tree.nodes[0], false));
        }
    }
}

}  // namespace BESET_TEST_FILE
