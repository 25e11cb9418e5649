#include <beset/detail/script/keys.hpp>
#include <beset/systems/d20.hpp>

#include "language.hpp"
#include "script/scripts.hpp"

namespace BESET_TEST_FILE {

using namespace beset;
using script::Call;
using script::Reply;
using script::Session;

namespace {

/// The state of the fight that a script can observe, as text.
std::string take_snapshot(Session& session) {
    const script::SessionFight& fight = *session.fight();
    std::string text = std::to_string(fight.game->hash()) + ' ' + std::to_string(fight.roster.labels().size());
    for (const script::Roster::Member& member : fight.roster.members()) {
        text += '\n' + member.name;
        if (member.present) text += script::text_of(session.execute("show " + member.name));
    }
    return text;
}

/// Lines of every kind, many of them errors or refused.
class LineGenerator {
public:
    LineGenerator(const Rules& rules, std::uint64_t seed) : rules_{rules}, rng_{seed} {}

    std::string generate_line() {
        const std::string creature_name = pick_name();
        switch (rng_.die(16)) {
            case 1:
            case 2: return "add " + creature_name + " side=s" + draw_number(9) + " damage=1d" + draw_number(8);
            case 3: return "set " + creature_name + " side=s" + draw_number(9) + " damage=" + draw_number(2);
            case 4:
                return rng_.die(3) == 1   ? "leave " + creature_name
                       : rng_.die(2) == 1 ? "kill " + creature_name
                                          : "revive " + creature_name;
            case 5: return "sight " + creature_name + ' ' + pick_name() + (rng_.die(2) == 1 ? " blocked" : " clear");
            case 6:
            case 7:
                return "apply " + creature_name + ' ' + pick_condition() + " from=" + pick_name() +
                       " until=end:" + pick_name();
            case 8: return "apply " + creature_name + ' ' + pick_condition() + " 1d4";
            case 9: return "remove " + creature_name + ' ' + pick_condition();
            case 10: return (rng_.die(2) == 1 ? "damage " : "heal ") + creature_name + " 2d6";
            case 11: return "do " + creature_name + " attack " + pick_name();
            case 12: return rng_.die(6) == 1 ? "end" : "start";
            case 13: return rng_.die(2) == 1 ? "rest " + creature_name + " long" : "wait 1";
            default: return "next";
        }
    }

private:
    std::string draw_number(int max_value) { return std::to_string(rng_.die(max_value)); }
    std::string pick_name() { return 'c' + draw_number(4); }
    std::string pick_condition() {
        return rules_[static_cast<unsigned>(rng_.die(static_cast<int>(rules_.condition_count)) - 1)].name;
    }

    const Rules& rules_;
    Rng rng_;
};

}  // namespace

TEST_CASE("undo reverts random play, one step for each command that changed the state") {
    for (const Rules* rules : cli::language().catalogue.rulesets()) {
        Session session{cli::language()};
        session.execute(std::string{"rules "} + rules->name);
        session.execute("seed 5");
        LineGenerator generator{*rules, 11};
        Rng rng{3};
        std::vector<std::string> snapshots{take_snapshot(session)};
        const auto require_undo = [&] {
            snapshots.pop_back();
            REQUIRE_FALSE(session.execute("undo").error);
            REQUIRE(take_snapshot(session) == snapshots.back());
        };
        for (int i = 0; i < 250; ++i) {
            const std::string line = generator.generate_line();
            INFO(rules->name << ": " << line);
            const bool has_failed = session.execute(line).error.has_value();
            if (std::string current_snapshot = take_snapshot(session); current_snapshot != snapshots.back()) {
                REQUIRE_FALSE(has_failed);
                snapshots.push_back(std::move(current_snapshot));
            }
            REQUIRE(session.undo_depth() == snapshots.size() - 1);
            if (snapshots.size() > 1 && rng.die(8) == 1) require_undo();
        }
        CHECK(snapshots.size() > 30);
        while (snapshots.size() > 1) require_undo();
        CHECK(session.execute("undo").error);
    }
}

TEST_CASE("A line with a pending roll completes when it is repeated with a queued face") {
    Session session{cli::language()};
    for (const char* line : {"rules srd52", "add ana", "add orc"}) session.execute(line);
    const std::string attack = "roll attack ana orc damage=1d8";
    for (const int sides : {20, 8}) {
        REQUIRE(session.execute(attack).error->code == Errc::no_answer);
        CHECK(session.pending()->sides == sides);
        session.fight()->game->dice().queue(sides - 1);
    }
    const Reply reply = session.execute(attack);
    CHECK(script::text_of(*reply.find("dealt")) == "7");
    CHECK_FALSE(reply.log.empty());
    CHECK(session.execute("show orc").log.empty());
}

TEST_CASE("A host-defined command is atomic, and is one undo step") {
    script::Language language = cli::language();
    language.add({"volley", "volley WHO...", "Hurt each in turn.", "", [](Call& call) {
                      while (call.has_next()) {
                          const CreatureId creature_id = call.creature();
                          if (!call.failed()) call.take(call.game().damage(creature_id, d(1, 4), {}));
                      }
                  }});
    Session session{language};
    for (const char* line : {"rules srd52", "add ana", "add orc", "dice 3 4"}) session.execute(line);
    const std::string before = take_snapshot(session);
    CHECK(session.execute("volley ana bob").error);
    CHECK(session.execute("volley ana orc twice=yes").error);
    CHECK(take_snapshot(session) == before);
    CHECK_FALSE(session.execute("volley ana orc").error);
    CHECK(script::text_of(*session.execute("show orc").find("hp")) == "6");
    CHECK(session.undo() == "volley");
    CHECK(take_snapshot(session) == before);
}

TEST_CASE("Loaded rules are freed only when no fight or undo history references them") {
    script::Language language = cli::language();
    std::string requested_path;
    language.catalogue.loader = [&](const std::string& file,
                                    const script::Catalogue& catalogue) -> Result<LoadedRules> {
        requested_path = file;
        if (!file.ends_with("mine.json")) return make_error(Errc::io, {"no such file"});
        const Node* layers[] = {catalogue.find("srd52")->code};
        return LoadedRules::compile(d20::System::vocabulary, "mine", layers);
    };
    Session session{language, "directory"};
    for (const char* line : {"rules mine.json", "add ana", "apply ana prone"}) CHECK_FALSE(session.execute(line).error);
    CHECK(requested_path == "directory/mine.json");
    const std::weak_ptr<const Rules> loaded = session.fight()->ruleset.rules;
    CHECK(session.execute("rules /other.json").error->message == "no such file");
    CHECK(requested_path == "/other.json");
    CHECK_THAT(session.execute("rules savge").error->message, contains("did you mean 'savage'"));

    for (const char* line : {"rules savage", "undo"}) session.execute(line);
    CHECK(script::text_of(*session.execute("show ana").find("has")) == "prone");
    for (const char* line : {"rules savage", "case another"}) session.execute(line);
    CHECK(loaded.expired());
}

TEST_CASE("A command accepts every key that it lists") {
    const std::pair<const char*, const char*> invocations[] = {
        {"add", "bob"},      {"set", "ana"},          {"apply", "ana stunned"}, {"remove", "ana stunned"},
        {"damage", "ana 1"}, {"heal", "ana 1"},       {"ask", "attack ana"},    {"do", "ana action"},
        {"move", "ana 1"},   {"why", "ana damage 1"}, {"rest", "ana long"},     {"day", "ana"}};
    for (const Rules* rules : cli::language().catalogue.rulesets()) {
        Session session{cli::language()};
        session.execute(std::string{"rules "} + rules->name);
        session.execute("add ana");
        for (const auto& [name, arguments] : invocations) {
            const script::Command& command = *cli::language().find(name, rules->vocabulary);
            for (const std::string& key : script::list_keys(command, *rules->vocabulary)) {
                const Reply reply = session.execute(command.name + ' ' + arguments + ' ' + key + "=?");
                INFO(rules->name << ": " << name << ' ' << key);
                CHECK_FALSE((reply.error && reply.error->message.starts_with("unknown key")));
                if (!reply.error && session.undo_depth() > 1) session.undo();
            }
        }
    }
}

}  // namespace BESET_TEST_FILE
