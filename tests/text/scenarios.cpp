#include "text/scenarios.hpp"

#include <fmt/format.h>

#include <array>
#include <beset/dice/notation.hpp>
#include <beset/play/referee.hpp>
#include <beset/systems/d20.hpp>
#include <beset/systems/kronorus.hpp>
#include <beset/systems/savage.hpp>

namespace scenarios {

using namespace beset;

namespace {

constexpr int bearer = 0;
constexpr int opponent = 1;
constexpr int lethal_damage = 1000;
constexpr Coordinates destination{100, 0};

/// A `Referee` has no order of turns and deals no cards, so this deals one to a creature that enters or is revived.
struct CardDealingSystem : savage::System {
    template <class Run, class Id>
    static void entered(Run& run, Id id) {
        Ranked<Id> entry{id, 0};
        rank(run, std::span<Ranked<Id>>{&entry, 1});
    }
};

template <class System>
struct TestWorld {
    using Id = int;
    using Entry = Creature<System, int>;

    [[nodiscard]] static bool contains(int id) { return id == bearer || id == opponent; }
    [[nodiscard]] const Entry& load(int id) const { return creatures[static_cast<std::size_t>(id)]; }
    void store(int id, const Entry& creature) { creatures[static_cast<std::size_t>(id)].assign(creature); }
    [[nodiscard]] Sight sight(int from, int /*to*/) const { return sights[static_cast<std::size_t>(from)]; }
    [[nodiscard]] std::optional<Coordinates> get_coordinates(int id) const { return load(id).conditions.coordinates; }
    void set_coordinates(int id, Coordinates point) {
        creatures[static_cast<std::size_t>(id)].conditions.coordinates = point;
    }
    [[nodiscard]] int get_distance(const Location<int>& from, const Location<int>& to) const {
        return to.creature ? separation : beset::get_distance(from, to);
    }
    [[nodiscard]] std::optional<int> turn() const { return active_id; }
    template <class Visitor>
    void each(Visitor visit) const {
        visit(bearer);
        visit(opponent);
    }

    std::array<Entry, 2> creatures{};
    std::array<Sight, 2> sights{};  ///< By viewer.

    int separation = System::vocabulary.reach;
    std::optional<int> active_id;
};

/// Every die shows `percent` of its top face, and every card is a Joker. The choice "once" is taken once in a command,
/// which breaks any loop.
struct FixedChance {
    [[nodiscard]] int roll(const RollRequest& request) const {
        int total = request.dice.flat;
        // The text shows the modifiers that an effect on the dice adds.
        transcript->values.push_back(static_cast<int>(to_string(request.dice).size()));
        for (const Term& term : request.dice) {
            const int face = term.sides == savage::deck_size ? term.sides : greater(term.sides * percent / 100, 1);
            total += (term.keep != 0 ? term.keep : term.count) * face;
            transcript->values.insert(transcript->values.end(),
                                      {term.count, static_cast<int>(term.mode), request.times, request.boost});
        }
        return total;
    }
    bool choose(const ChoiceRequest& request) {
        return std::string_view{request.name} != "once" || !std::exchange(has_chosen, true);
    }

    Transcript* transcript;
    int percent;
    bool has_chosen = false;
};

template <class T>
int get_value(const Result<T>& result) {
    return result.ok() ? static_cast<int>(*result) : -1;
}

std::optional<Stat> find_stat(const Vocabulary& vocabulary, std::string_view name) {
    for (unsigned index = 0; index < vocabulary.stats.size(); ++index) {
        if (vocabulary.stats[index].name == name) return static_cast<Stat>(index);
    }
    return std::nullopt;
}

template <class System>
unsigned get_side_index() {
    static const unsigned index = index_of(find_stat(System::vocabulary, "side").value_or(Stat{}));
    return index;
}

template <class System>
class EpisodeRunner {
public:
    EpisodeRunner(const LoadedRules& loaded, Variant variant, Setup setup)
        : rules_{loaded.registry<System>()},
          variant_{variant},
          setup_{setup},
          holder_{setup == Setup::watcher ? opponent : bearer},
          other_{variant == Variant::self_target ? bearer : opponent},
          referee_{rules_, world_, FixedChance{&transcript_, get_face_percent()}} {}

    Transcript run(const std::string& condition, Episode episode) {
        set_up();
        condition_ = variant_ == Variant::as_part ? condition + "-parent" : condition;
        zone_ = condition + "-zone";
        if (rules_.find(Key{zone_}) == no_id) apply_probe(make_application(condition_));
        play(episode);
        if (world_.active_id) end_turn(false);
        return transcript_;
    }

private:
    static constexpr const Vocabulary& vocabulary = System::vocabulary;

    [[nodiscard]] bool is_rich() const { return variant_ == Variant::rich; }
    [[nodiscard]] int get_face_percent() const { return is_rich() ? 100 : variant_ == Variant::lowest_dice ? 0 : 90; }

    void place_creatures() {
        for (const int id : {bearer, opponent}) world_.set_coordinates(id, {30 * id, 0});
    }

    void set_up() {
        if (is_rich()) world_.separation = 30;
        if (is_rich()) world_.sights.fill(Sight::piercing);
        if (variant_ == Variant::blocked) world_.sights = {Sight::sensed, Sight::blocked};
        if (variant_ == Variant::lowest_dice) world_.sights[opponent] = Sight::blocked;
        for (const int id : {bearer, opponent}) {
            world_.creatures[static_cast<std::size_t>(id)].sheet.side = variant_ == Variant::plain ? 0
                                                                        : is_rich()                ? 1
                                                                                                   : 2;
            observe(referee_.enter(id, id == holder_ && is_rich() ? rich_profile : Profile{}));
        }
        if (is_rich()) place_creatures();
        if (variant_ == Variant::plain) return;
        Application<int> marker = make_application("marker");
        marker.from = holder_;
        observe(referee_.apply(holder_, "marker", marker));
        world_.active_id = bearer;
        observe(referee_.begin_combat());
        observe(referee_.begin_turn(bearer));
    }

    [[nodiscard]] Application<int> make_application(const std::string& condition) const {
        Application<int> application;
        if (variant_ != Variant::plain) application.from = other_;
        if (!is_rich()) return application;
        const ConditionInfo& info = rules_[rules_.find(Key{condition})];
        application.stacks = 2;
        application.dc = 12;
        if (setup_ == Setup::repeat_save && condition == condition_) application.save = {get_ability(), 200};
        application.flags = info.get_allowed_flags();
        if (info.allows(Input::number)) application.value = 3;
        if (info.allows(Input::stat)) application.stat = get_tagged_stat(vocabulary);
        return application;
    }

    static Ability get_ability() { return static_cast<Ability>(vocabulary.abilities.size() - 1); }

    [[nodiscard]] Situation make_situation() const {
        Situation situation{.ability = get_ability()};
        if (variant_ == Variant::self_target) situation.flags = Flag::with_disadvantage;
        if (variant_ == Variant::blocked) situation.flags = Flag::with_advantage;
        if (!is_rich()) return situation;
        situation.skill = static_cast<Skill>(vocabulary.skills.size() - 1);
        situation.type = static_cast<DamageType>(vocabulary.types.size() - 1);
        situation.at = static_cast<Place>(vocabulary.places.size() - 1);
        situation.flags = Flag::ranged | Flag::spell | Flag::needs_sight | Flag::needs_hearing | Flag::social |
                          Flag::area | Flag::with_advantage | Flag::with_disadvantage;
        situation.args.set(Arg{}, vocabulary.args[0].fallback + 1);
        return situation;
    }

    template <class T>
    void observe(const Result<T>& result) {
        referee_.chance().has_chosen = false;
        if (!result.ok()) transcript_.error += result.error().message + '\n';
        std::vector<int>& values = transcript_.values;
        for (const Record<int>& record : referee_.events()) {
            if (record.what == Happened::shielded && record.amount == 0) continue;
            const Outcome& outcome = record.outcome;
            values.insert(values.end(), {static_cast<int>(record.what), record.who, record.amount, outcome.allowed,
                                         outcome.success, outcome.critical, outcome.total, outcome.raises});
            if (record.what == Happened::notice && std::string_view{record.text} == "value")
                transcript_.notice_amounts.push_back(record.amount);
        }
        values.push_back(get_value(referee_.left(bearer, move_budget)));
    }

    void act(const char* action, int actor, int target, std::optional<Dice> damage = {}) {
        Aim<int> aim{.toward = get_toward()};
        if (rules_.actions[rules_.find_action(Key{action})].needs_centre && actor == bearer) aim.centre = destination;
        const Result<AimedResult<int>> result = referee_.act_on(
            Key{action}, {.actor = actor, .target = target, .situation = make_situation(), .damage = damage}, aim);
        observe(result);
        if (!result) return;
        const Outcome outcome = result->roll.value_or(Outcome{});
        transcript_.values.insert(transcript_.values.end(), {result->done(), outcome.success, outcome.raises});
    }

    [[nodiscard]] std::optional<int> get_toward() const { return is_rich() ? std::optional{other_} : std::nullopt; }

    void apply_probe(const Application<int>& application) {
        observe(referee_.apply(holder_, Key{condition_}, application));
        set_origin_levels(holder_);
    }

    /// Only an action gives an instance a level, so the rich variant edits the component.
    void set_origin_levels(int id) {
        if (!is_rich()) return;
        for (Instance<int>& instance : world_.creatures[static_cast<std::size_t>(id)].conditions)
            instance.origin_level = 3;
        observe(referee_.report_change(id));
    }

    void reapply() {
        observe(referee_.remove(holder_, Key{condition_}));
        apply_probe(make_application(condition_));
    }

    void deal_damage(int target, int dealer) {
        const Situation situation = make_situation();
        observe(referee_.damage(target, 100,
                                {situation.type, situation.at, dealer, is_rich() ? Flag::critical_hit : Flags{}}));
    }

    void heal(int target, int healer, bool is_temporary = false) {
        observe(referee_.heal(target, d(1, 6), {healer, make_situation().at, is_temporary}));
    }

    /// Also plays the extra turn, if one follows.
    void end_turn(bool is_skipped) {
        for (const bool is_extra : {false, true}) {
            if (is_extra) observe(referee_.begin_turn(bearer, true));
            const Result<bool> has_extra_turn = referee_.end_turn(bearer, is_skipped);
            observe(has_extra_turn);
            transcript_.values.push_back(get_value(has_extra_turn));
            if (get_value(has_extra_turn) != 1) return;
        }
    }

    /// The second time, the bearer has no health left.
    template <class Command>
    void harm_twice(Command harm) {
        harm();
        harm();
        heal(bearer, other_);
    }

    void play(Episode episode) {
        switch (episode) {
            case Episode::attack: play_attack(); break;
            case Episode::attacked: harm_twice([&] { act("try", other_, bearer, d(2, 6) + 100); }); break;
            case Episode::host_damage:
                harm_twice([&] { deal_damage(bearer, other_); });
                heal(bearer, other_, true);
                break;
            case Episode::hook_damage:
                act("harm-self", bearer, other_);
                act("heal-self", bearer, other_);
                break;
            case Episode::hook_loss: harm_twice([&] { act("lose-health", bearer, other_); }); break;
            case Episode::application: play_application(); break;
            case Episode::death: play_death(); break;
            case Episode::turns: play_turns(); break;
            case Episode::time: play_time(); break;
            case Episode::rolls: play_rolls(); break;
            case Episode::queries: play_queries(); break;
            case Episode::step_damage:
                observe(referee_.apply(other_, "caster"));
                harm_twice([&] { act("blast", other_, bearer); });
                break;
            case Episode::step_attack: play_step_attack(); break;
            case Episode::miss: play_miss(); break;
            case Episode::removal: play_removal(); break;
            case Episode::movement: play_movement(); break;
        }
    }

    void play_step_attack() {
        for (const int id : {bearer, opponent}) observe(referee_.apply(id, "caster"));
        act("strike", other_, bearer);
        act("strike", bearer, other_);
        act("force-save", bearer, other_);
        act("blast", bearer, other_);
    }

    void play_miss() {
        for (const char* condition : {"caster", "clumsy"}) observe(referee_.apply(other_, Key{condition}));
        act("try", other_, bearer, d(2, 6));
        act("strike", other_, bearer);
    }

    void play_removal() {
        if (!is_rich()) return;
        Application<int> application = make_application(condition_);
        observe(referee_.remove(holder_, Key{condition_}));
        application.concentration = Concentration::yes;
        apply_probe(application);
        observe(referee_.remove(other_, "sustainer"));
        application.concentration = Concentration::no;
        application.until = {ClockKind::ending, bearer, 0};
        apply_probe(application);
        end_turn(false);
        observe(referee_.begin_turn(bearer));
        application.until = {};
        application.save = {get_ability(), 1};
        apply_probe(application);
    }

    void play_movement() {
        place_creatures();
        const bool has_zone = rules_.find(Key{zone_}) != no_id;
        if (has_zone) {
            Application<int> application = make_application(zone_);
            application.centre = destination;
            observe(referee_.apply(other_, Key{zone_}, application));
            set_origin_levels(other_);
        }
        observe(referee_.move_to(bearer, destination, {get_toward()}));
    }

    void play_attack() {
        act("try", bearer, other_, d(2, 6) + 4);
        deal_damage(other_, bearer);
        heal(other_, bearer);
        if (is_rich()) act("spend-focus", bearer, other_);
    }

    void play_application() {
        observe(referee_.apply(bearer, "marker", make_application("marker")));
        observe(referee_.apply(bearer, "no-maximum"));
        act("curse", other_, bearer);
        observe(referee_.remove(holder_, Key{condition_}, {.stacks = 1}));
        if (is_rich()) apply_probe(make_application(condition_));
        observe(referee_.remove(holder_, Key{condition_}));
    }

    void play_death() {
        act("try", other_, bearer, d(2, 6) + lethal_damage);
        observe(referee_.kill(bearer));
        play_attack();
        act("try", other_, bearer, d(2, 6));
        play_queries();
        observe(referee_.revive(bearer));
        observe(referee_.kill(bearer));
        reapply();
        observe(referee_.revive(bearer));
        observe(referee_.rest(bearer, Rest::short_rest));
    }

    void play_turns() {
        if (world_.active_id) {
            end_turn(false);
            reapply();  // The instance is fresh as the round and the turn begin.
        }
        world_.active_id = bearer;
        observe(referee_.begin_round(1));
        observe(referee_.begin_turn(bearer, true));
        end_turn(true);
        observe(referee_.begin_turn(bearer));
        reapply();
        world_.active_id.reset();
        observe(referee_.end_combat());
    }

    void play_time() {
        const Args args = make_situation().args;
        observe(referee_.rest(bearer, Rest::short_rest, args));
        observe(referee_.rest(bearer, Rest::long_rest, args));
        observe(referee_.day(bearer, args));
    }

    void play_rolls() {
        for (unsigned index = 0; index < vocabulary.rolls.size(); ++index) {
            if (has_bit(vocabulary.usage.amount_rolls, index)) continue;
            const RollKind kind{static_cast<std::uint8_t>(index)};
            observe(referee_.roll({kind, bearer, other_, make_situation()}));
            observe(referee_.roll({kind, other_, bearer, make_situation()}));
        }
    }

    void play_queries() {
        act("look", bearer, other_);
        for (const char* name : {"speak", "hear"}) {
            const auto permit = static_cast<Permit>(find_name(vocabulary.permits, name).value_or(0));
            transcript_.values.push_back(get_value(referee_.can(bearer, permit)));
        }
        for (const Stat stat : {get_plain_stat(vocabulary), get_tagged_stat(vocabulary)})
            transcript_.values.push_back(get_value(referee_.stat(bearer, stat)));
    }

    static constexpr auto move_budget = static_cast<Permit>(find_name(vocabulary.permits, "move").value_or(0));

    static inline const Profile rich_profile{
        .actions = std::vector<Key>{"try"}, .immune = std::vector<Key>{"disease"}, .values = {{"focus", {1}}}};

    Registry<System> rules_;
    Variant variant_;
    Setup setup_;
    int holder_;  ///< The creature that has the condition under test.
    int other_;
    std::string condition_;
    std::string zone_;
    Transcript transcript_;
    TestWorld<System> world_;
    Referee<System, TestWorld<System>, FixedChance> referee_;
};

template <class System>
constexpr Native side_native[] = {{"side", [](NativeCall& call) { return call.stats[get_side_index<System>()]++; }}};

/// Calls `visit(System{})` for the system of `vocabulary`.
template <class Visitor>
auto visit_system(const Vocabulary& vocabulary, Visitor visit) {
    if (&vocabulary == &d20::System::vocabulary) return visit(d20::System{});
    if (&vocabulary == &savage::System::vocabulary) return visit(CardDealingSystem{});
    return visit(kronorus::System{});
}

}  // namespace

std::span<const Vocabulary* const> get_systems() {
    static constexpr const Vocabulary* systems[] = {&d20::System::vocabulary, &savage::System::vocabulary,
                                                    &kronorus::System::vocabulary};
    return systems;
}

std::string replace_all(std::string text, std::string_view pattern, const std::string& replacement) {
    for (std::size_t index = text.find(pattern); index != std::string::npos;
         index = text.find(pattern, index + replacement.size()))
        text.replace(index, pattern.size(), replacement);
    return text;
}

std::string write_defaults(const Vocabulary& vocabulary) {
    const ArgInfo& argument = vocabulary.args[0];
    return fmt::format(R"("defaults": {{"{}": {}}})", argument.name, argument.fallback + 1);
}

std::string make_rule_file(const Vocabulary& vocabulary, const std::string& conditions) {
    std::string event_hooks;
    for (const char* event : vocabulary.events)
        event_hooks += fmt::format(R"(, {{"on": "{}", "do": {{"tell": "event", "amount": "amount"}}}})", event);
    std::string roll_effects;
    for (unsigned index = 0; index < vocabulary.rolls.size(); ++index) {
        roll_effects += replace_all(has_bit(vocabulary.usage.amount_rolls, index)
                                        ? R"(, {"advantage": "$"})"
                                        : R"(, {"auto-critical": "$"}, {"auto-critical": "$", "against-bearer": true})",
                                    "$", vocabulary.rolls[index]);
    }
    const char* saving_roll = visit_system(
        vocabulary, []<class System>(System) { return System::vocabulary.rolls[System::saving_roll.index]; });
    return fmt::format(R"j({{"version": 1, "system": "{system}",
      "declare": {{"focus": {{"kind": "budget"}}, "spells": "action-list"}},
      "actions": {{
        "try": {{"needs": "action", "anytime": true, "makes": "attack", {defaults}, "does": {{"tell": "tried"}}}},
        "ability": {{"is-trait": true, "anytime": true, {defaults}}},
        "curse": {{"like": "ability", "is": "spell", "does": {{"apply": "caster", "to": "other"}}}},
        "move": {{"anytime": true}},
        "spend-focus": {{"anytime": true, "spends": "focus"}},
        "look": {{"does": {{"tell": "seen", "amount": "if(other-in-sight, 1, 0) + if(sensing, 2, 0)"}}}},
        "harm-self": {{"does": [{{"harm": 100}}, {{"harm": 100}}]}},
        "heal-self": {{"does": {{"heal": 2}}}},
        "lose-health": {{"does": {{"lose": 100}}}}}},
      "conditions": {{
        "observer": {{"everyone": true,
                     "hooks": [{{"on": "harmed", "when": "amount >= {lethal}", "do": "die"}}{event_hooks}]}},
        "no-maximum": {{"effects": {{"zero": "{maximum}"}}}},
        "disease": {{}},
        "clumsy": {{"effects": [{{"modify": "attack", "by": -100}}, {{"auto-fail": "attack", "when": "ranged"}}]}},
        "sustainer": {{"traits": "sustaining"}},
        "caster": {{"offers": {{
          "blast": {{"like": "ability", "does": {{"deal": 201, "to": "other", "save": "{ability}", "dc": 1}}}},
          "strike": {{"like": "ability", "does": {{"attack": "other", "damage": "1d4", "is": "with-disadvantage"}}}},
          "force-save": {{"like": "ability", "does": {{"as": "other", "do":
            [{{"roll": "{saving_roll}", "against": "bearer", "as-asked": true}},
             {{"roll": "{saving_roll}", "ability": "{ability}", "is": "with-disadvantage"}}]}}}}}}}},
        "marker": {{"stacks": 9, "uses": 3, "accepts": {{"input": "stat", "default": "{tag}"}},
                   "effects": [{{"forbid": "speak"}}{roll_effects}],
                   "hooks": {{"on": "turn-start", "priority": -1, "do": {{"spend": "move", "amount": 1}}}}}},
        {conditions}}}}})j",
                       fmt::arg("system", vocabulary.system), fmt::arg("lethal", lethal_damage),
                       fmt::arg("event_hooks", event_hooks),
                       fmt::arg("maximum", find_stat(vocabulary, "max-hp") ? "max-hp" : "side"),
                       fmt::arg("tag", vocabulary.stats[index_of(get_tagged_stat(vocabulary))].name),
                       fmt::arg("roll_effects", roll_effects), fmt::arg("defaults", write_defaults(vocabulary)),
                       fmt::arg("ability", vocabulary.abilities.back()), fmt::arg("saving_roll", saving_roll),
                       fmt::arg("conditions", conditions));
}

std::span<const Native> get_natives(const Vocabulary& vocabulary) {
    return visit_system(vocabulary, []<class System>(System) { return std::span<const Native>{side_native<System>}; });
}

Stat get_tagged_stat(const Vocabulary& vocabulary) {
    std::size_t index = vocabulary.stats.size() - 1;
    while (vocabulary.stats[index].role != StatRole::primary) --index;
    return static_cast<Stat>(index);
}

Stat get_plain_stat(const Vocabulary& vocabulary) {
    return &vocabulary == &d20::System::vocabulary      ? d20::stats::speed
           : &vocabulary == &savage::System::vocabulary ? savage::stats::pace
                                                        : kronorus::stats::max_ap;
}

Transcript run_episode(const LoadedRules& loaded, const std::string& condition, Episode episode, Variant variant,
                       Setup setup) {
    return visit_system(*loaded.rules().vocabulary->get_system(), [&]<class System>(System) {
        return EpisodeRunner<System>{loaded, variant, setup}.run(condition, episode);
    });
}

}  // namespace scenarios
