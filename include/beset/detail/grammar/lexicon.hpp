// The words that fill the grammar's slots: the engine's own, and those of one vocabulary.
#pragma once

#include <beset/detail/compiler/reserved_names.hpp>
#include <beset/detail/grammar/grammar.hpp>
#include <beset/detail/text/choices.hpp>
#include <vector>

namespace beset::grammar {

struct Token {
    const char* name;
    std::int64_t value;
    const char* english;
    std::uint64_t hash;
    Op op;        ///< Its operation as a bare name in an expression.
    Scope scope;  ///< Of a subject.
};

using TokenList = std::vector<Token>;

namespace detail {

struct Description {
    const char* name;
    const char* english;
};

// clang-format off
inline constexpr Description role_descriptions[] = {
    {"self", "that creature"}, {"bearer", "the bearer"}, {"source", "the source"}, {"other", "the other creature"},
    {"origin", "the originator"}, {"third", "the third creature"},
    {"targets", "each target"}};
inline constexpr Description period_descriptions[] = {
    {"long-rest", "on a long rest"}, {"short-rest", "on any rest"}, {"day", "each day, or on a long rest"},
    {"round", "as its turn starts"}, {"turn", "as any turn ends"}, {"never", "only by a new application"}};
inline constexpr Description input_descriptions[] = {
    {"source", "a source"}, {"number", "a number as its value"}, {"dice", "dice as its value"}, {"dc", "a DC"},
    {"type", "a damage type as its tag"}, {"place", "a place as its tag"}, {"stat", "a stat as its tag"},
    {"ability", "an ability as its tag"}, {"skill", "a skill as its tag"}};
inline constexpr Description trait_descriptions[] = {
    {"internal", "bookkeeping, which lists of conditions leave out"},
    {"counter", "its stacks are shown under its name"},
    {"relentless", "its hooks, clocks and actions go on when the bearer's others have stopped, even in death"},
    {"sustaining", "what the bearer sustains ends with it"},
    {"feature", "a lasting trait of the creature"},
    {"decays", "when its clock expires, it loses one stack and the clock starts again"},
    {"unique", "a source has it on one creature at a time"},
    {"fallback", "defined only if the rules below lack it"}};
inline constexpr Description policy_descriptions[] = {
    {"separate", "each source and value is its own instance"}, {"exclusive", "a new application replaces the old"},
    {"cumulative", "every application is its own instance"}, {"shared", "its stacks add"},
    {"per-source", "its stacks add for each source"}};
inline constexpr Description local_descriptions[] = {{"x", "x"}, {"y", "y"}, {"z", "z"}, {"w", "w"}};

inline constexpr Description flag_descriptions[] = {
    {"sensed", "the other creature <has|lacks> true sight of the bearer"},
    {"unseen", "the other creature <has no|has> line of sight to the bearer"},
    {"sensing", "the bearer <has|lacks> true sight of the other creature"},
    {"unseeing", "the bearer <has no|has> line of sight to the other creature"},
    {"adjacent", "the other creature is <within|beyond> reach"},
    {"acting", "that <is|is not> part of taking an action"},
    {"has-args", "the request has <an|no> argument"},
    {"is-measured", "the world <knows|does not know> the distance"},
    {"ranged", "that <is|is not> ranged"},
    {"spell", "that <is|is not> a spell"},
    {"magical", "that <is|is not> magical"},
    {"needs-sight", "that <needs|does not need> sight"},
    {"needs-hearing", "that <needs|does not need> hearing"},
    {"social", "that <is|is not> social"},
    {"area", "that <is|is not> an area effect"},
    {"critical-hit", "that <is|is not> a critical hit"},
    {"with-advantage", "the host <gave|did not give> advantage"},
    {"with-disadvantage", "the host <gave|did not give> disadvantage"},
    {"temporary", "the healing <is|is not> temporary health"},
    {"from-attack", "that <is|is not> from an attack"},
    {"tick", "that <is|is not> dealt by a hook"},
    {"loss", "that <is|is not> a loss without damage"},
    {"skipped-turn", "the turn <is|is not> skipped"},
    {"extra-turn", "the turn <is|is not> an extra one"},
    {"rolled-advantage", "the roll <had|did not have> advantage"},
    {"rolled-disadvantage", "the roll <had|did not have> disadvantage"},
    {"save-made", "a save against that <succeeded|did not succeed>"},
    {"save-halves", "a save <halves|does not halve> that"},
    {"by-expiry", "its clock <ended|did not end> it"},
    {"by-concentration", "it <ended|did not end> with a concentration"},
    {"located", "the other creature <senses|does not sense> where the bearer is"},
    {"locating", "the bearer <senses|does not sense> where the other creature is"}};

inline constexpr Description event_descriptions[] = {
#define BESET_EVENT(event, spelling, english, ...) {spelling, english},
#include <beset/rules/events.inc>
};
// clang-format on

}  // namespace detail

class Lexicon {
public:
    /// `vocabulary` must outlive it.
    explicit Lexicon(const Vocabulary& vocabulary) : vocabulary_{&vocabulary} {
        add_described(SlotType::role, detail::role_descriptions);
        add_described(SlotType::input, detail::input_descriptions);
        add_all(SlotType::input, vocabulary.instance_flags, Op::number, first_flag_input);
        add_all(SlotType::instance_flag, vocabulary.instance_flags, Op::flagged);
        add_described(SlotType::trait, detail::trait_descriptions);
        add_described(SlotType::period, detail::period_descriptions);
        add_described(SlotType::policy, detail::policy_descriptions);
        add_described(SlotType::local, detail::local_descriptions, Op::local);
        add_all(SlotType::flag, flag_names, Op::flag, 0, detail::flag_descriptions);
        add_all(SlotType::event, engine_event_names, Op::number, 0, detail::event_descriptions);
        add_all(SlotType::event, vocabulary.events, Op::number, index_of(Event::first_of_system));
        add_all(SlotType::roll, vocabulary.rolls, Op::roll_in);
        add_all(SlotType::permit, vocabulary.permits, Op::number);
        add_all(SlotType::permit, engine_permit_names, Op::number, index_of(Permit::concentrate));
        for (unsigned i = 0; i < vocabulary.permits.size(); ++i) {
            if (vocabulary.is_budget(static_cast<Permit>(i)))
                add(SlotType::budget, vocabulary.permits[i], i, Op::number);
        }
        add_with_none(SlotType::ability, "no-ability", vocabulary.abilities, Op::ability_word, Op::ability_in);
        add_with_none(SlotType::skill, "no-skill", vocabulary.skills, Op::skill_word, Op::skill_in);
        add_with_none(SlotType::type, "no-type", vocabulary.types, Op::type_word, Op::type_in);
        add(SlotType::place, "no-place", 0, Op::place_word);
        add_all(SlotType::place, vocabulary.places.subspan(1), Op::place_word, 1);
        add(SlotType::place, "all", index_of(Place::all), Op::place_word);
        for (unsigned i = 0; i < vocabulary.args.size(); ++i) add(SlotType::arg, vocabulary.args[i].name, i, Op::arg);

        add_all(SlotType::tag_token, vocabulary.types.subspan(1), Op::type_word, 1);
        add_all(SlotType::tag_token, vocabulary.places.subspan(1), Op::place_word, 1);
        for (unsigned i = 0; i < vocabulary.stats.size(); ++i) {
            add(SlotType::stat, vocabulary.stats[i].name, i, Op::stat);
            if (vocabulary.stats[i].role == StatRole::primary)
                add(SlotType::tag_token, vocabulary.stats[i].name, i, Op::number);
        }

        add_subjects(SlotType::roll, Scope::own_rolls);
        add_subjects(SlotType::stat, Scope::stats);
        add_subjects(SlotType::permit, Scope::permits);
        add(SlotType::subjects, "damage-dealt", 0, Op::number, "the damage that it deals").scope = Scope::damage_dealt;
        add(SlotType::subjects, "damage-taken", 0, Op::number, "the damage that it takes").scope = Scope::damage_taken;
    }

    [[nodiscard]] const Vocabulary& vocabulary() const { return *vocabulary_; }

    /// The words of a slot that takes one, or a mask of them.
    [[nodiscard]] const TokenList& operator[](SlotType type) const {
        return lists_[index_of(type == SlotType::rolls ? SlotType::roll : type)];
    }

    /// Null if there is none.
    [[nodiscard]] const Token* find(SlotType type, std::string_view name) const {
        const std::uint64_t hash = name_hash(name);
        for (const Token& token : (*this)[type]) {
            if (token.hash == hash) return &token;
        }
        return nullptr;
    }

    /// The word that `node` holds for a slot that takes one.
    [[nodiscard]] const Token& get_token(SlotType type, const Node& node) const {
        const std::int64_t value = type == SlotType::policy ? node.aux : node.value;
        for (const Token& token : (*this)[type]) {
            if (token.value == value && (type != SlotType::tag_token || token.op == node.op)) return token;
        }
        beset::detail::broken_precondition("a definition has a word that its system lacks");
    }

    /// The words in the mask of an effect, or of a test on the roll, ability, skill or type.
    [[nodiscard]] std::vector<const Token*> list_tokens(const Node& node) const {
        const bool effect = is_effect(node.op);
        const Scope scope =
            node.aux == index_of(Scope::rolls_against) ? Scope::own_rolls : static_cast<Scope>(node.aux);
        std::vector<const Token*> tokens;
        for (const Token& token : (*this)[effect                   ? SlotType::subjects
                                          : node.op == Op::roll_in ? SlotType::roll
                                                                   : SlotType::qualities]) {
            if ((effect ? token.scope == scope : token.op == node.op) &&
                (static_cast<std::uint64_t>(node.value) >> token.value & 1U) != 0)
                tokens.push_back(&token);
        }
        return tokens;
    }

    /// Whether `effect` can apply to `subject`. Of the rolls, only attacks can be forbidden.
    [[nodiscard]] bool can_apply(Op effect, const Token& subject) const {
        const bool attack = (vocabulary_->attack_rolls >> subject.value & 1U) != 0;
        return is_valid_scope(effect, subject.scope) &&
               (effect != Op::forbid || subject.scope != Scope::own_rolls || attack);
    }

    /// The lists in which a bare name in an expression is looked up. An ability, a skill, a type or a
    /// place is a number only where one is expected, and there no stat can be mistaken for it.
    static std::vector<SlotType> get_bare_name_lists(SlotType slot) {
        switch (slot) {
            case SlotType::ability_amount: return {SlotType::ability, SlotType::local};
            case SlotType::skill_amount: return {SlotType::skill, SlotType::local};
            case SlotType::type_amount: return {SlotType::type, SlotType::local};
            case SlotType::place_amount: return {SlotType::place, SlotType::local};
            case SlotType::tag_amount:
                return {SlotType::tag_token, SlotType::local, SlotType::ability, SlotType::skill};
            default: return {SlotType::local, SlotType::flag, SlotType::stat, SlotType::arg};
        }
    }

    /// The meaning in `slot` of a bare name that is not a form; null if it has none.
    [[nodiscard]] const Token* find_bare_name(std::string_view name, SlotType slot) const {
        const Token* unreserved_flag = nullptr;
        for (const SlotType type : get_bare_name_lists(slot)) {
            const Token* token = find(type, name);
            if (token == nullptr) continue;
            if (type != SlotType::flag || beset::detail::is_reserved_name(name)) return token;
            unreserved_flag = token;
        }
        return unreserved_flag;
    }

    /// Whether a stat or an argument hides the word `form`, which is then written with empty brackets.
    [[nodiscard]] bool is_hidden(const Form& form) const {
        return form.slot_count == 0 && !beset::detail::is_reserved_name(form.name) &&
               (find(SlotType::stat, form.name) != nullptr || find(SlotType::arg, form.name) != nullptr);
    }

    /// The names of the values of the stat or the argument that `node` reads or sets, if it has any.
    [[nodiscard]] Names get_value_names(const Node& node) const { return get_word_info(node).words; }

    /// Whether `node` reads a stat or an argument that is a yes or no.
    [[nodiscard]] bool is_boolean(const Node& node) const {
        return node.op != Op::arg_is && get_word_info(node).notation == Notation::boolean;
    }

    [[nodiscard]] BESET_COLD Error make_unknown_error(SlotType type, std::string_view name) const {
        std::vector<std::string_view> names;
        for (const Token& token : (*this)[type]) names.emplace_back(token.name);
        return unknown_among(name, names, get_noun(type));
    }

    static constexpr const char* get_noun(SlotType type) {
        constexpr const char* nouns[] = {"role",  "stat",          "argument",        "permit", "budget",
                                         "roll",  "event",         "input",           "trait",  "local",
                                         "flag",  "instance flag", "ability",         "skill",  "damage type",
                                         "place", "period",        "stacking policy", "tag"};
        if (is_token(type)) return nouns[index_of(type)];
        return type == SlotType::rolls      ? "roll"
               : type == SlotType::subjects ? "subject"
                                            : "ability, skill or damage type";
    }

private:
    /// Of the stat or the argument that `node` refers to; empty if it refers to neither.
    [[nodiscard]] ArgInfo get_word_info(const Node& node) const {
        if (node.op == Op::of || node.op == Op::ignoring) return get_word_info((&node)[1]);
        const Payload payload = get_info(node.op).payload;
        if (payload != Payload::stat && payload != Payload::written_stat && payload != Payload::arg) return {};
        return vocabulary_->get_word(payload == Payload::arg ? WordKind::argument : WordKind::stat,
                                     static_cast<std::size_t>(node.value));
    }

    Token& add(SlotType type, const char* name, std::int64_t value, Op op, const char* english = nullptr) {
        return lists_[index_of(type)].emplace_back(
            Token{name, value, english != nullptr ? english : name, name_hash(name), op, {}});
    }

    void add_described(SlotType type, std::span<const detail::Description> descriptions, Op op = Op::number) {
        std::int64_t value = 0;
        for (const detail::Description& description : descriptions)
            add(type, description.name, value++, op, description.english);
    }

    void add_all(SlotType type, Names names, Op op, std::int64_t value = 0,
                 std::span<const detail::Description> descriptions = {}) {
        for (const char* name : names) {
            Token& token = add(type, name, value++, op);
            for (const detail::Description& description : descriptions) {
                if (std::string_view{description.name} == name) token.english = description.english;
            }
        }
    }

    /// Every such list starts with "none", which needs a name of its own where the lists meet.
    void add_with_none(SlotType type, const char* none, Names names, Op bare_op, Op mask_op) {
        add(type, none, 0, bare_op, "none");
        add_all(type, names.subspan(1), bare_op, 1);
        add(SlotType::qualities, none, 0, mask_op, "none");
        add_all(SlotType::qualities, names.subspan(1), mask_op, 1);
    }

    void add_subjects(SlotType type, Scope scope) {
        for (const Token& token : (*this)[type])
            add(SlotType::subjects, token.name, token.value, Op::number).scope = scope;
    }

    const Vocabulary* vocabulary_;
    std::array<TokenList, index_of(SlotType::qualities) + 1> lists_;
};

}  // namespace beset::grammar
