#include "language.hpp"
#include "play/completion.hpp"
#include "play/screen.hpp"
#include "play_driver.hpp"
#include "temporary_directory.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

namespace {

using Candidates = std::vector<std::string>;

const std::string duel = "add ana hp=30 to-hit=4 damage=2d6\nadd orc hp=15 ac=13\n";
const PlayOptions seeded_options{.rules = "modular5e"};
const PlayOptions real_dice_options{.rules = "modular5e", .real_dice = true};

}  // namespace

TEST_CASE("Dice are rolled automatically by default, and equal seeds give equal output") {
    const std::string lines = duel + "start\nroll attack ana orc\ncase again\nadd bo\nroll check bo\n";
    const std::string first = run_play({.rules = "srd52", .seed = 1}, lines);
    CHECK_THAT(first, contains("ana's initiative: ") && contains("bo's str check: ") && !contains("error"));
    CHECK(first == run_play({.rules = "srd52", .seed = 1}, lines));
    CHECK(first != run_play({.rules = "srd52", .seed = 2}, lines));
}

TEST_CASE("An error or an interrupt neither ends play nor loses the fight") {
    const std::string screen = run_play(
        {.is_interactive = true}, duel + "damage orc 3\napply orc prne\nattack orc\n\"\n^C\ncase x\ncancel\ntable\n");
    CHECK_THAT(screen, contains("so this is modular5e") && contains("did you mean 'prone'?"));
    CHECK_THAT(screen, contains("it is an action: do WHO attack") && contains("orc  hp 12/15  ac 13"));
}

TEST_CASE("The table command shows the turn order, health, and when each condition ends") {
    CHECK_THAT(run_play(seeded_options, duel + "add Zoë\nstart orc ana\napply ana restrained until=end:orc\n"
                                               "apply ana poisoned save=con:12\nkill Zoë\ntable\n"),
               contains("modular5e, round 1\n"
                        "> orc  hp 15/15  ac 13\n"
                        "  ana  hp 30/30  ac 10  poisoned (DC 12 con save ends it)\n"
                        "                        restrained (until the end of orc's next turn)\n"
                        "  Zoë  hp 10/10  ac 10  dead\n"));
    CHECK_THAT(run_play({.rules = "kronorus"}, "add kor\ndamage kor 6 at=head\ntable\n"), contains("head 14/20"));
}

TEST_CASE("Real dice are prompted for one at a time, and again after an error") {
    CHECK_THAT(
        run_play(real_dice_options, duel + "roll attack ana orc\n21\nnext\n11\n2\n3 4\n"),
        contains("Roll 1d20 for ana's attack.\n"
                 "d20> 21\n"
                 "error: a d20 has no face '21'; type what each die shows, with nothing added, or auto, or cancel\n"
                 "Roll 1d20 for ana's attack.\n"
                 "The next face is for a d20.\n"
                 "d20> next\n"
                 "error: 'roll attack ana orc' is waiting for an answer; give it, or type cancel\n"
                 "Roll 1d20 for ana's attack.\n"
                 "The next face is for a d20.\n"
                 "d20> 11\n"
                 "Roll 2d6 for ana's damage.\n"
                 "d6> 2\n"
                 "And another d6.\n"
                 "d6> 3 4\n"
                 "ana's attack on orc: 15 (rolled 11) against 13, hit\n"
                 "orc takes 5 damage from ana\n") &&
            contains("'4' was not needed"));
}

TEST_CASE("The faces before an invalid one are kept, and the rest are reported as dropped") {
    const std::string lines = duel + "roll attack ana orc\n" + GENERATE("15 3 9 1", "dice 15 3 9 1") + "\n2\n";
    CHECK_THAT(
        run_play(real_dice_options, lines),
        contains("; kept '15 3'; dropped '9 1'\nRoll 2d6 for ana's damage.\n") && contains("orc takes 5 damage"));
    const auto replies = run_json(real_dice_options, lines);
    CHECK(replies.at(3)["pending"]["sides"] == 6);
    CHECK(replies.at(4)["dealt"] == 5);
}

TEST_CASE("With real dice, the seed command affects only auto rolls") {
    const auto roll_with_seed = [](std::uint64_t option_seed, const std::string& lines) {
        const auto replies = run_json({.rules = "srd52", .seed = option_seed, .real_dice = true}, lines + "auto\n");
        CHECK(replies.at(2).contains("pending"));
        return replies.at(3)["dealt"];
    };
    const auto expected = roll_with_seed(1, "add a hp=999\nseed 7\ndamage a 1d100\n");
    CHECK(expected.is_number());
    CHECK(roll_with_seed(2, "add a hp=999\nseed 7\ndamage a 1d100\n") == expected);
    CHECK(roll_with_seed(3, "add a hp=999\ndamage a 1d100\nseed 7\n") == expected);
}

TEST_CASE("The faces of a cancelled command are discarded") {
    for (const char* cancel_line : {"cancel", "undo", "^C"}) {
        CHECK_THAT(
            run_play(real_dice_options, duel + "roll attack ana orc\n20\n" + cancel_line + "\nroll check ana\n3\n"),
            contains("ana's str check: 3 against 10, failure"));
    }
}

TEST_CASE("Action cards are typed by name") {
    const std::string screen =
        run_play({.rules = "savage", .real_dice = true}, "add a\nadd b\nadd c\nstart\n2c\n2C\n3c 2d\ntable\n");
    CHECK_THAT(screen, contains("Deal b a card") && contains("dealt already") && contains("> b  parry"));
    CHECK(screen.find("\n  c  parry") < screen.find("\n  a  parry"));
}

TEST_CASE("A choice prompt follows the events that caused it, and no event is printed twice") {
    const std::string lines = "add ana\ndamage ana 9\n";
    CHECK_THAT(run_play({.rules = "savage", .asks_choices = true}, lines + "no\nundo\nundo\nundo\n"),
               contains("ana takes 9 damage\n  asked on ") &&
                   contains("\nDoes ana use soak? (yes or no)\nsoak? no\nana passes up soak") &&
                   contains("nothing to undo"));
    CHECK_THAT(run_play({.rules = "savage"}, lines), contains("ana passes up soak") && !contains("Does"));
}

TEST_CASE("A pending choice gives its trigger, the other creature and the roll so far") {
    const std::string lines =
        "use abilities\nadd mage ac=12 spells=shield\nadd orc\ndice 12\nroll attack orc mage bonus=4\n";
    CHECK_THAT(run_play({.rules = "srd52", .asks_choices = true}, lines),
               contains(", with orc; the total is 16 against 12\nDoes mage use shield?"));
    const auto pending = run_json({.rules = "srd52", .asks_choices = true}, lines).back()["pending"];
    CHECK((pending["who"] == "mage" && pending["other"] == "orc" && pending["total"] == 16 && pending["dc"] == 12));
}

TEST_CASE("The table and help list features apart from conditions") {
    const std::string lines = "use abilities\nadd pip features=brave slots=2\nplace pip 5 -10\napply pip prone\n";
    CHECK_THAT(run_play({.rules = "srd52"}, lines + "table\nhelp brave\nhelp features\n"),
               contains("at 5,-10  prone\n") && contains("[features: brave; left: slots.1 2]") &&
                   contains("set WHO features=brave") && contains("aura-of-protection, brave"));
    CHECK_THAT(run_play({.rules = "srd52"}, "use abilities\nhelp conditions\n"), !contains("brave"));
}

TEST_CASE("With --json, actions gives the targets or the reason of each action") {
    const auto reply = run_json({.rules = "srd52"}, duel + "actions ana\n").back();
    CHECK(reply["targets.attack"] == nlohmann::json::array({"orc"}));
    CHECK(reply["reason.stand"] == "it needs prone");
}

TEST_CASE("Prompting for a choice changes no roll") {
    const std::string setup_lines = "add ana\nadd orc\ndice 5 5\n";
    const std::string attack = "roll attack orc ana damage=2d6+8\n";
    const auto replies = run_json({.rules = "savage", .asks_choices = true}, setup_lines + attack + "yes\n");
    CHECK(replies.at(3)["pending"]["name"] == "soak");
    CHECK(replies.back() == run_json({.rules = "savage"}, setup_lines + "choose soak\n" + attack).back());
}

TEST_CASE("With --json each command gets one object, and a pending request can be read and answered") {
    const auto replies = run_json(
        real_dice_options, duel + "\n# quiet\nroll attack ana orc\nshow orc\ndice 25\ndice 11\n2 3\nfrob\xff\nhelp\n");
    REQUIRE(replies.size() == 9);
    CHECK(replies[2]["ok"] == false);
    CHECK(replies[2]["pending"] ==
          nlohmann::json::parse(R"({"kind": "roll", "name": "attack", "who": "ana", "dice": "1d20",
        "times": 1, "sides": 20, "line": "roll attack ana orc", "question": "Roll 1d20 for ana's attack."})"));
    CHECK((replies[3]["hp"] == 15 && replies[3]["pending"] == replies[2]["pending"]));
    CHECK((replies[4]["error"] == "the d20 of 1d20 for attack has no face 25" &&
           replies[4]["pending"] == replies[2]["pending"]));
    CHECK(replies[5]["pending"]["name"] == "damage");
    CHECK((replies[6]["command"] == "roll" && replies[6]["dealt"] == 5 && !replies[6].contains("pending")));
    CHECK((replies[7]["ok"] == false && replies[8]["story"].size() > 20));
}

TEST_CASE("A fight that exits with a pending roll resumes from its autosave") {
    const TemporaryDirectory directory;
    const std::string file = (directory / "auto.json").string();
    PlayOptions options = real_dice_options;
    options.autosave = file;
    options.is_interactive = true;
    CHECK_THAT(run_play(options, duel + "roll attack ana orc\n11 2\n"), contains("beset play --autosave " + file));
    CHECK_THAT(run_play({.autosave = file}, "3\n"),
               contains("Roll 2d6 for ana's damage.") && contains("orc takes 5 damage"));
}

TEST_CASE("Quitting a fight that cannot be saved prints a warning") {
    const TemporaryDirectory directory;
    const PlayOptions options{
        .rules = "srd51", .autosave = (directory / "no/auto.json").string(), .is_interactive = true};
    CHECK_THAT(run_play(options, "add ana\nquit\nshow ana\n", 1),
               contains("The fight is not saved") && contains("name=ana"));
    CHECK_THAT(run_play({.rules = "srd53"}, "", 1), contains("beset: unknown ruleset 'srd53'"));
}

TEST_CASE("The expectations of a pending command are checked when it completes") {
    CHECK_THAT(run_play(real_dice_options, duel + "roll check ana => total=4\n3\n"), contains("expected total=4"));
}

TEST_CASE("help covers commands, conditions and actions, and its example runs in every system") {
    CHECK_THAT(run_play(seeded_options, "help apply\nhelp Restrained\nhelp stand\nhelp conditions\nhelp prne\n"),
               contains("apply WHO CONDITION [VALUE]") && contains("See also: ") && contains("do WHO stand") &&
                   contains("blinded, ") && contains("did you mean 'prone'?"));
    for (const char* rules : {"modular5e", "savage", "kronorus"}) {
        const std::string help = run_play({.rules = rules}, "help\n");
        CHECK_THAT(run_play({.rules = rules}, help.substr(help.find("  add ana"))),
                   contains("ana acts: attack") && contains("orc gains") && !contains("error"));
    }
}

TEST_CASE("Color is written only when the option is set") {
    CHECK_THAT(run_play({.rules = "srd51", .color = true}, "frob\n"), contains("\x1b[31merror: "));
    CHECK_THAT(run_play(seeded_options, duel + "start\ndamage orc 3\nfrob\n"), !contains("\x1b"));
}

TEST_CASE("A long line wraps, indented to the start of its last column") {
    std::ostringstream out;
    beset::cli::Screen screen{out, false};
    screen.set_width(24);
    screen.line("  ana  poisoned until it is cured");
    CHECK(out.str() == "  ana  poisoned until\n       it is cured\n");
}

TEST_CASE("Completion offers the candidates for the argument at the cursor") {
    beset::script::Session session{beset::cli::language()};
    const auto get_completions = [&](const char* line) {
        return beset::cli::find_completions(session, line).candidates;
    };
    CHECK(get_completions("app") == Candidates{"apply"});
    CHECK(get_completions("rules srd") == Candidates{"srd51", "srd52"});
    for (const char* line : {"rules modular5e", "add ana", "add \"big orc\""}) session.execute(line);
    CHECK(get_completions("apply ") == Candidates{"ana", "\"big orc\""});
    CHECK(get_completions("apply \"big o") == Candidates{"\"big orc\""});
    CHECK(get_completions("apply \"big orc\" RES") == Candidates{"restrained"});
    CHECK(get_completions("apply ana prone unt") == Candidates{"until="});
    CHECK(get_completions("apply ana prone until=e") == Candidates{"until=end:ana", "until=end:\"big orc\""});
    CHECK(get_completions("do ana att") == Candidates{"attack"});
    CHECK(get_completions("roll save ana ability=d") == Candidates{"ability=dex"});
    CHECK(get_completions("rest ana ") == Candidates{"long", "short"});
    CHECK(get_completions("frob ").empty());
    CHECK(get_completions("damage ana,b") == Candidates{"ana,\"big orc\""});
    CHECK(get_completions("use abil") == Candidates{"abilities"});
    session.execute("use abilities");
    CHECK(get_completions("set ana features=brave,eva") == Candidates{"features=brave,evasion"});
    CHECK(get_completions("set ana spells=fireb") == Candidates{"spells=fireball"});
    CHECK(get_completions("apply ana brav").empty());
    for (const char* line : {"add imp#1", "add \"imp#\"", "add x\xe2\x80\xae"}) session.execute(line);
    CHECK(get_completions("kill imp#") == Candidates{"\"imp#\"", "imp#1"});
    CHECK(get_completions("apply imp#1 RES") == Candidates{"restrained"});
    CHECK(get_completions("kill # an").empty());
    CHECK(get_completions("kill x").empty());
}

TEST_CASE("A loaded fight with a pending choice prints the events that caused it") {
    const TemporaryDirectory directory;
    const std::string file = (directory / "auto.json").string();
    run_play({.rules = "savage", .autosave = file, .asks_choices = true}, "add ana\ndamage ana 9\n");
    CHECK_THAT(run_play({.load = file}, "no\nshow ana\n"), contains("ana takes 9 damage\n  asked on ") &&
                                                               contains("Does ana use soak?") &&
                                                               contains("stacks.wounded=1"));
}

TEST_CASE("An interactive session prints odds to four decimals") {
    CHECK_THAT(run_play({.rules = "srd52", .is_interactive = true}, "odds dice 1d3 at-least=3\n"),
               contains("success=0.3333 "));
}

}  // namespace BESET_TEST_FILE
