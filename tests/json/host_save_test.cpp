// Saves of a host's world.
#include <beset/json/reload.hpp>

#include "homebrew_rules.hpp"
#include "play/grid_world.hpp"
#include "play/turn_world.hpp"
#include "temporary_directory.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using grid_world::Fixture;
using grid_world::Handle;
using grid_world::World;

namespace {

using GridReferee = Referee<d20::System, World>;

/// The map and the entities of `original`, with default components and coordinates.
World make_blank_world(const World& original) {
    World world;
    world.wall_x = original.wall_x;
    for (const auto& unit : original.units) world.units[unit.first] = {};
    return world;
}

template <class Game>
Result<json::RestoreReport> restore_text(const std::string& text, Game& referee,
                                         const json::HostRestoreOptions<typename Game::Id>& options = {}) {
    return json::Save::parse(text).value().restore(referee, options);
}

/// One random command. Returns what it gave, as a number.
int run_random_command(GridReferee& referee, World& world, std::span<const Handle> ids, Rng& rng) {
    const auto pick = [&](const auto& items) {
        return items[static_cast<std::size_t>(rng.die(static_cast<int>(std::size(items))) - 1)];
    };
    const auto encode = [](const auto& result) { return !result ? -1 : result->done() ? 1 : 0; };
    const Handle actor = pick(ids);
    const Handle target = pick(ids);
    const Handle current = referee.turn().who.value_or(actor);
    const Coordinates point{5 * rng.die(8), 5 * rng.die(4)};
    constexpr const char* conditions[] = {"jinxed", "quickened", "prone", "poisoned", "grappled", "frightened"};
    constexpr const char* spells[] = {"bless", "haste", "hold-person", "spirit-guardians", "guiding-bolt", "whisper"};
    switch (rng.die(12)) {
        case 1: return encode(referee.apply(target, pick(conditions), {.from = actor, .until = end_of_turn(actor)}));
        case 2: return encode(referee.apply(target, pick(conditions), {.from = actor, .rounds = 3}));
        case 3: return encode(referee.apply(target, "lantern", {.flags = referee.rules().find_flag("lit")}));
        case 4: return encode(referee.remove(target, pick(conditions)));
        case 5: return encode(referee.move_to(current, point));
        case 6: return encode(referee.act(pick(spells), by(current, target)));
        case 7: return referee.act_on("web", by(current), {.centre = point}).ok();
        case 8: return encode(referee.act("attack", d20::attack(current, target).dealing(d(1, 8))));
        case 9: return referee.damage(target, d(2, 6), {.type = referee.rules().find_type("void")}).ok();
        case 10:
            return rng.die(4) == 1 && referee.leave(target) ? static_cast<int>(world.units.erase(label(target))) : 0;
        default: return referee.next().ok();
    }
}

}  // namespace

TEST_CASE("The default key of an id converts back to that id") {
    enum class Entity : std::uint32_t {};
    struct Uuid {
        std::uint8_t bytes[19];
        bool operator==(const Uuid&) const = default;
    };
    CHECK(json::format_key(-12) == "-12");
    CHECK(json::format_key(Entity{4'000'000'000}) == "4000000000");
    CHECK(json::parse_key<Entity>("4000000000") == Entity{4'000'000'000});
    CHECK(json::parse_key<std::uint64_t>(json::format_key(~std::uint64_t{0})) == ~std::uint64_t{0});
    const Uuid uuid{{0xab, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 0xff}};
    CHECK(json::format_key(uuid) == "ab0102030405060708090a0b0c0d0e0f1011ff");
    CHECK((json::parse_key<Uuid>("AB0102030405060708090A0B0C0D0E0F1011FF") == uuid));
    for (const char* key : {"", "orc", "256", "-1", "1x", "0102030405060708090a0b0c0d0e0f1011ff-1"}) {
        CHECK_FALSE(json::parse_key<std::uint8_t>(key).has_value());
        CHECK_FALSE(json::parse_key<Uuid>(key).has_value());
    }
}

TEST_CASE("After random commands, a restored world has the same checksum and plays identically") {
    const auto& rules = homebrew_rules::get_original_rules();
    const auto& permuted_rules = homebrew_rules::get_permuted_rules();
    const Profile profile{.features = std::vector<Profile::Feature>{{"keen"}, {"stubborn"}, {"aura-of-courage"}},
                          .actions = std::vector<Key>{"shield", "shout"},
                          .immune = std::vector<Key>{"quickened"},
                          .values = {{"slots", {4, 3, 3}}, {"grit", {2}}, {"faction", {2}}, {"focus", {3}}},
                          .remainders = {{"stubborn", 1}, {"focus", 1}}};
    std::string all_saves;
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
        CAPTURE(seed);
        World world;
        world.wall_x = 32;
        GridReferee referee{rules, world, Rng{seed}};
        std::vector<Handle> ids;
        for (int index = 0; index < 5; ++index) {
            ids.push_back(world.add_unit({.hp = 40, .ac = 12, .spell_dc = 14, .side = 1 + index % 2}, {10 * index, 5}));
            referee.enter(ids.back(), index < 2 ? profile : Profile{.values = {{"slots", {4, 3, 3}}}}).value();
        }
        referee.start().value();
        Rng commands{seed + 100};
        for (int count = 0; count < 50; ++count) run_random_command(referee, world, ids, commands);

        // `nlohmann::json` sorts the keys of each object.
        const nlohmann::json file{{"state", nlohmann::json::parse(json::save_text(referee).value())}};
        all_saves += file.dump();
        World same_world = make_blank_world(world);
        World permuted_world = make_blank_world(world);
        GridReferee same{rules, same_world};
        GridReferee permuted{permuted_rules, permuted_world};
        CHECK(restore_text(file["state"].dump(), same).value().dropped.empty());
        CHECK(restore_text(file["state"].dump(), permuted).value().dropped.empty());
        REQUIRE(same.compute_checksum() == referee.compute_checksum());

        Rng same_commands = commands;
        Rng permuted_commands = commands;
        for (int count = 0; count < 30; ++count) {
            const int expected = run_random_command(referee, world, ids, commands);
            REQUIRE(run_random_command(same, same_world, ids, same_commands) == expected);
            REQUIRE(run_random_command(permuted, permuted_world, ids, permuted_commands) == expected);
            REQUIRE(same.compute_checksum() == referee.compute_checksum());
        }
        json::reload_rules(referee, permuted_rules).value();
        CHECK(permuted.compute_checksum() == referee.compute_checksum());
        CHECK((same.chance() == referee.chance() && permuted.chance() == referee.chance()));
    }
    for (const char* word : {"sustained", "aura", "gone", "until", "spent", "lit", "jinxed"})
        CHECK_THAT(all_saves, contains(json::quote(word)));
}

TEST_CASE_METHOD(Fixture, "Keys map to new ids in any order, including that of a creature that has left") {
    referee.start({knight, orc, mage}).value();
    referee.apply(knight, "poisoned", {.until = end_of_turn(orc)}).value();
    referee.apply(knight, "grappled", {.from = mage}).value();
    referee.leave(orc).value();
    world.units.erase(label(orc));
    // Keys are exact, though the names in a save are not.
    const auto get_key = [&](Handle id) { return id == mage ? "a" : id == knight ? "A" : "-a"; };
    const TemporaryDirectory directory;
    json::save_file(directory / "save.json", referee, {.names = get_key, .host = R"({"level": 3})"}).value();

    World new_world;
    const Handle new_orc{1, 0};
    const Handle new_knight = new_world.add_unit({}, {});
    const Handle new_mage = new_world.add_unit({}, {});
    const std::map<std::string_view, Handle> new_ids{{"a", new_mage}, {"A", new_knight}, {"-a", new_orc}};
    GridReferee restored{referee.rules(), new_world};
    json::Save save = json::Save::read(directory / "save.json").value();
    CHECK(save.host("level").integer(0, 9) == 3);
    save.restore(restored, {.find_id = [&](std::string_view key) { return new_ids.at(key); }}).value();
    CHECK(new_world.get_coordinates(new_knight) == Coordinates{25, 0});
    CHECK(restored.sheet(new_mage)->hp == 20);
    CHECK(restored.turn().who == new_knight);
    CHECK(*restored.has(new_knight, "poisoned"));
    CHECK(restored.next()->who == new_mage);
    CHECK_FALSE(*restored.has(new_knight, "poisoned"));
    CHECK(*restored.has(new_knight, "grappled") == *referee.has(knight, "grappled"));
    restored.leave(new_mage).value();
    CHECK_FALSE(*restored.has(new_knight, "grappled"));
}

TEST_CASE_METHOD(Fixture, "A restore adds nobody to the order of turns") {
    referee.apply(knight, "poisoned", {.from = orc}).value();
    referee.apply(knight, "frightened", {.from = orc}).value();
    referee.leave(orc).value();
    world.units.erase(label(orc));
    referee.start({knight, mage}).value();
    const Handle wolf = world.add_unit({}, {});
    World new_world = make_blank_world(world);
    GridReferee restored{referee.rules(), new_world};
    restore_text(json::save_text(referee).value(), restored).value();
    CHECK(restored.get_order().size() == referee.get_order().size());
    restored.enter(wolf).value();
    restored.next().value();
    CHECK(restored.next()->who == wolf);
}

TEST_CASE_METHOD(Fixture, "A restore follows the sight of the world that it is restored into") {
    const LoadedRules loaded = homebrew_rules::compile_rules(
        R"j("features": {"banner": {"aura": {"within": 30, "when": "sees(other)", "gives": {}}}})j");
    json::reload_rules(referee, loaded.registry<d20::System>()).value();
    referee.set_profile(mage, {.features = std::vector<Profile::Feature>{{"banner"}}}).value();
    REQUIRE(*referee.has(knight, "in-banner"));
    World new_world = make_blank_world(world);
    new_world.wall_x = GENERATE(12, 1000);
    GridReferee restored{referee.rules(), new_world};
    restore_text(json::save_text(referee).value(), restored).value();
    CHECK(*restored.has(knight, "in-banner") == (new_world.wall_x == 1000));
}

TEST_CASE_METHOD(Fixture, "A restore that fails says why, and stores nothing") {
    referee.start({knight, orc, mage}).value();
    const Handle wolf = world.add_unit({}, {});
    referee.enter(wolf).value();
    referee.leave(wolf).value();
    world.units.erase(label(wolf));
    std::string text = json::save_text(referee).value();
    referee.damage(mage, 3).value();
    referee.damage(orc, d(1, 6)).value();
    referee.next().value();

    json::HostRestoreOptions<Handle> options;
    std::string expected;
    SECTION("a stale id") {
        referee.leave(knight).value();
        world.units.erase(label(knight));
        expected = "which the world lacks";
    }
    SECTION("a key that find_id rejects") {
        options.find_id = [](std::string_view /*key*/) { return std::nullopt; };
        expected = "creatures[0].name: the key \"" + json::format_key(mage) + "\" has no id";
    }
    SECTION("two keys for one id") {
        options.find_id = [&](std::string_view key) {
            return key == json::format_key(orc) ? mage : json::parse_key<Handle>(key);
        };
        expected = "both map to";
    }
    SECTION("a live id for a creature that had left") {
        world.units[label(wolf)] = {};
        expected = "is of a creature that had left";
    }
    SECTION("an entered creature that the save lacks") {
        referee.enter(world.add_unit({}, {})).value();
        expected = "which the restored state lacks";
    }
    SECTION("a store that fails") {
        world.refusing_id = orc;
        expected = "could not store";
    }
    SECTION("a world that reports an error") {
        world.error = Error{Errc::io, "the map is not loaded"};
        expected = "the map is not loaded";
    }
    SECTION("another system") {
        text.replace(text.find("d20"), 3, "savage");
        expected = "this is a savage fight";
    }
    const std::uint64_t checksum = referee.compute_checksum();
    const Rng chance = referee.chance();
    CHECK_THAT(restore_text(text, referee, options).error().message, contains(expected));
    CHECK(referee.compute_checksum() == checksum);
    CHECK(referee.chance() == chance);
}

TEST_CASE_METHOD(Fixture, "A save fails if two creatures have one key") {
    CHECK_THAT(json::save_text(referee, {.names = [](Handle /*id*/) { return "orc"; }}).error().message,
               contains("gives the key \"orc\" to two creatures"));
}

TEST_CASE_METHOD(Fixture, "A pending request names its creature by the new id") {
    Referee scripted{referee.rules(), world, ScriptedDice{}};
    scripted.chance().queue_choice("shield");
    REQUIRE(scripted.roll(d20::attack(knight, orc)).error().code == Errc::no_answer);
    World new_world;
    for (const Handle id : {mage, knight, orc}) new_world.units[label(Handle{9 - id.index, 1})] = {};
    Referee restored{referee.rules(), new_world, ScriptedDice{}};
    const auto find_id = [](std::string_view key) {
        return Handle{9 - json::parse_key<Handle>(key).value_or(Handle{}).index, 1};
    };
    restore_text(json::save_text(scripted).value(), restored, {.find_id = find_id}).value();
    CHECK(restored.chance().pending().value_or(PendingRequest{}).who == label(Handle{9 - knight.index, 1}));
    CHECK(restored.chance().choices_left() == 1);
}

TEST_CASE("A world with its own turns continues from any point of a turn") {
    using Host = turn_world::Host;
    constexpr Host::Id ana = 70;
    constexpr Host::Id orc = 5'000'000'000;
    const auto& rules = homebrew_rules::get_original_rules();
    Host host;
    Referee referee{rules, host};
    REQUIRE((referee.enter(ana) && referee.enter(orc) && referee.begin_combat() && referee.begin_round(1)));
    host.current_turn = orc;
    Host new_host;
    new_host.current_turn = orc;
    Referee restored{rules, new_host};
    const auto transfer_state = [&] {
        restore_text(json::save_text(referee).value(), restored).value();
        CHECK(restored.compute_checksum() == referee.compute_checksum());
    };
    referee.apply(ana, "poisoned", {.until = end_of_turn(orc)}).value();
    referee.apply(orc, "quickened").value();

    SECTION("before it begins") {
        transfer_state();
        CHECK_FALSE(restored.end_turn(orc).ok());
        CHECK(*restored.begin_turn(orc));
    }
    SECTION("while it is open") {
        REQUIRE(*referee.begin_turn(orc));
        transfer_state();
        CHECK_FALSE(restored.begin_turn(orc).ok());
        CHECK(*restored.end_turn(orc));
        CHECK_FALSE(*restored.has(ana, "poisoned"));
    }
    SECTION("while an extra turn is due") {
        REQUIRE((*referee.begin_turn(orc) && *referee.end_turn(orc)));
        transfer_state();
        CHECK_THAT(restored.begin_round(2).error().message, contains("takes an extra turn next"));
        CHECK(*restored.begin_turn(orc, true));
    }
    SECTION("while it is skipped") {
        referee.kill(orc).value();
        REQUIRE_FALSE(*referee.begin_turn(orc));
        transfer_state();
        CHECK(json::save_text(restored).value() == json::save_text(referee).value());
        CHECK_THAT(json::save_text(restored).value(), contains("turn-skipped"));
        CHECK_FALSE(*restored.end_turn(orc));
    }
    SECTION("after its creature has left") {
        REQUIRE(*referee.begin_turn(orc));
        referee.leave(orc).value();
        host.members.erase(orc);
        new_host.members.erase(orc);
        transfer_state();
        CHECK(restored.end_turn(orc).ok());
        CHECK_FALSE(*restored.has(ana, "poisoned"));
    }
}

}  // namespace BESET_TEST_FILE
