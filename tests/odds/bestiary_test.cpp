#include <beset/json/bestiary.hpp>

#include "script/scripts.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

const std::string bestiary_setup =
    "bestiary \"" BESET_SOURCE_DIR "/tests/odds/monsters.json\" => monsters=3\nrules srd51\n";

std::string get_parse_error(const std::string& members) {
    const auto bestiary = json::Bestiary::parse(R"([{"index": "imp", "armor_class": 10, "strength": 1, "dexterity": 1,
        "constitution": 1, "intelligence": 1, "wisdom": 1, "charisma": 1)" +
                                                    members + "}]",
                                                "zoo.json");
    return bestiary ? "" : bestiary.error().message;
}

}  // namespace

TEST_CASE("A monster is added with its sheet, saves and defences") {
    require_passes(bestiary_setup + R"(
add kiln like="Kiln Warden"
show kiln => hp=40 max-hp=40 ac=16 speed=25 str=18 size=large monster=yes attacks=3 to-hit=7 level=5
odds save kiln ability=con dc=16 => success=0.55
odds save kiln ability=dex dc=16 => success=0.15
apply kiln poisoned => applied=no
damage kiln 4 type=fire magical=yes => dealt=0
damage kiln 4 type=cold => dealt=2
damage kiln 4 type=thunder => dealt=8
damage kiln 4 type=slashing => dealt=0
damage kiln 4 type=slashing magical=yes => dealt=4
add ana
odds attack ana kiln damage=4 type=piercing dc=0 => mean=0.00
odds attack ana kiln damage=4 type=piercing dc=0 material=adamantine => mean=3.80
)");
}

TEST_CASE("Adding a monster lists its unmodelled abilities") {
    require_passes(bestiary_setup +
                   "add kiln like=kiln-warden => unmodelled=\"Fist (some of its effects),"
                   "Hurl Coal (an attack that it does not choose),Bellow,Stoke (legendary),Flare (reaction),"
                   "AC 18 (spell),resistance to damage from hexes,perception skill,darkvision,"
                   "immunity to homesick (not in srd51)\"\n"
                   "add hound like=bog-hound => unmodelled=\"Mire Stride,swim speed\"");
}

TEST_CASE("A multiattack makes each of its melee attacks, with its own bonus and damage") {
    // All of 5 + 2, 3 and 3 must hit: 0.9 * 0.75 * 0.75.
    require_passes(bestiary_setup + R"(
add kiln like=kiln-warden side=a
add post side=b hp=13 resist-nonmagical=bludgeoning
start kiln post
odds fight round-limit=1 => wins.a=0.506250
)");
}

TEST_CASE("A monster's attack can inflict prone, explicit keys override, and one with no walking speed is flying") {
    require_passes(bestiary_setup + R"(
add hound like=bog-hound hp=20 damage=1d4 side=a
show hound => hp=20 max-hp=20 ac=12 damage=1d4 type=piercing inflicts=prone flying=no
add mote like=lamp-mote
show mote => speed=45 flying=yes damage=none
add x like=bog-hund => error=bog-hound
case The bestiary outlasts a case, but is for d20 alone
add hound like=bog-hound
rules savage
add hound like=bog-hound => error=d20
)");
    require_passes("rules srd51\nadd x like=imp => error=bestiary\nbestiary no-such-file.json => error=no-such-file");
}

TEST_CASE("An error in a bestiary names its source location") {
    CHECK(get_parse_error(R"(, "hit_points": 3)") == "");
    CHECK_THAT(get_parse_error(""), contains("zoo.json:1:") && contains("'hit_points' is missing"));
    CHECK_THAT(get_parse_error(R"(, "hit_points": 0)"), contains("hit_points") && contains("from 1"));
    CHECK_THAT(get_parse_error(R"(, "hit_points": 3, "speed": {"walk": "fast"})"), contains("30 ft."));
    CHECK_THAT(get_parse_error(R"(, "hit_points": 3, "actions": [{"name": "Nip", "attack_bonus": 1,
                                 "damage": [{"damage_type": {"index": "fier"}, "damage_dice": "1d4"}]}])"),
               contains("zoo.json:3:") && contains("fire"));
    CHECK_THAT(get_parse_error(R"(, "hit_points": 3, "actions": [{"name": "Nip", "attack_bonus": 1}, {"name": "All",
                                 "multiattack_type": "actions", "actions": [{"action_name": "Nip", "count": 101}]}])"),
               contains("100"));
}

}  // namespace BESET_TEST_FILE
